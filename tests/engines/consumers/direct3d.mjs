// FXC and DXC compile the `hlsl` export, and Direct3D 11 draws FXC's code with the values of the export's JSON.
import fs from 'node:fs';
import { damaged } from '../support/cases.mjs';
import { compilerFaults, Compilers, writeVariant } from '../support/compilers.mjs';
import { pictureFaults, pictureSide } from '../support/pictures.mjs';
import { buildProgram, windowsPath, WineServer } from '../support/wine.mjs';

export const targets = { hlsl: { picture: true } };

const tolerance = 2;

async function compileStages(compilers, compiler, file) {
    const model = compiler === 'fxc' ? '5_0' : '6_0';
    return [await compilers.compile(compiler, file, 'VSMain', `vs_${model}`),
        await compilers.compile(compiler, file, 'PSMain', `ps_${model}`)];
}

async function draw(device, engineCase, stages) {
    const setup = JSON.parse(engineCase.text('hlsl', 'M.json'));
    const file = (...names) => windowsPath(engineCase.path(...names));
    const culling = setup.blend && setup.cull === 'none' ? ['front', 'back'] : [setup.cull];
    const steps = [
        ...Object.entries(setup.uniforms).map(([name, value]) => ['uniform', name, ...[value].flat()]),
        ...Object.entries(setup.textures).map(([name, image]) => ['texture', name, file('hlsl', image.file), image.srgb]),
        ['state', setup.blend],
        ['program', ...stages.map(stage => windowsPath(stage.codeFile))],
        ['draw', file('vertices.bin'), file('indices.bin'), file('hlsl.rgba'), ...setup.background, ...culling],
    ];
    for (const step of steps) {
        const answer = await device.ask(step);
        if (answer?.[0] !== 'done')
            throw new Error(`${engineCase.name}: ${answer ?? 'Direct3D crashed'}`);
    }
    return { width: pictureSide, height: pictureSide, data: engineCase.bytes('hlsl.rgba') };
}

async function runControls(compilers, device, engineCase, report) {
    const file = engineCase.path('hlsl', 'M.hlsl');
    const variant = (pattern, replacement) =>
        writeVariant(file, 'control', damaged(fs.readFileSync(file, 'utf8'), pattern, replacement));
    const truncating = variant(/^PixelIn VSMain.*/m, '$& float2 cut = input.position;');
    for (const compiler of ['fxc', 'dxc']) {
        const stages = await compileStages(compilers, compiler, truncating);
        report.control(`a warning of ${compiler}`, stages.flatMap(stage => compilerFaults(stage)));
    }
    const darker = await compileStages(compilers, 'fxc', variant('return shadePixel(', 'return 0.95 * shadePixel('));
    report.control('a picture that is 5 % darker', pictureFaults(await draw(device, engineCase, darker), engineCase, 'hlsl', tolerance));
}

export async function check({ cases, report }) {
    const compilers = new Compilers();
    const device = new WineServer(buildProgram('draw', { libraries: ['d3d11', 'd3dcompiler_47', 'dxguid', 'ole32', 'windowscodecs'] }));
    for (const engineCase of cases) {
        const file = engineCase.path('hlsl', 'M.hlsl');
        const faultsOf = stages => [...new Set(stages.flatMap(stage => compilerFaults(stage, engineCase.name, report)))];
        report.add(`${engineCase.name}, DXC`, faultsOf(await compileStages(compilers, 'dxc', file)));
        const stages = await compileStages(compilers, 'fxc', file);
        report.add(`${engineCase.name}, FXC`, faultsOf(stages));
        if (stages.every(stage => stage.isCompiled)) {
            const picture = await draw(device, engineCase, stages);
            report.add(`${engineCase.name}, drawn`, pictureFaults(picture, engineCase, 'hlsl', tolerance, report));
        }
    }
    await runControls(compilers, device, cases[0], report);
    compilers.close();
    device.close();
}
