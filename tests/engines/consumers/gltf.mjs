// Khronos's validator reads each case as `glint save` writes it into a GLB.
import validator from 'gltf-validator';

export const targets = { glb: {} };

async function errorsIn(bytes) {
    const { issues } = await validator.validateBytes(new Uint8Array(bytes), { maxIssues: 0 });
    return issues.messages.filter(({ severity }) => severity === 0).map(({ pointer, message }) => `${pointer}: ${message}`);
}

export async function check({ cases, report }) {
    for (const engineCase of cases)
        report.add(engineCase.name, await errorsIn(engineCase.bytes('glb', 'M.glb')));
    const bytes = cases[0].bytes('glb', 'M.glb');
    bytes.write('"VEC2"', bytes.indexOf('"VEC3"'));
    report.control('positions of two numbers', await errorsIn(bytes));
}
