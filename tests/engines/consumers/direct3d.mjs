// FXC and DXC compile the `hlsl` export, and Direct3D 11 draws FXC's code with the values of the export's JSON.
import fs from 'node:fs';
import { FloatType } from 'three';
import { HDRLoader } from 'three/addons/loaders/HDRLoader.js';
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

function setupOf(engineCase) {
    const setup = JSON.parse(engineCase.text('hlsl', 'M.json'));
    return { ...setup, passes: setup.passes ?? [{ ...setup, shader: 'M' }] };
}

/** Another program's reader turns a Radiance file into floats. */
function floatTextureStep(name, file) {
    const { width, height, data } = new HDRLoader().setDataType(FloatType).parse(Uint8Array.from(fs.readFileSync(file)).buffer);
    fs.writeFileSync(`${file}.bin`, data);
    return ['floats', name, width, height, windowsPath(`${file}.bin`)];
}

/** `programs` has the two compiled stages of each pass. */
async function draw(device, engineCase, programs) {
    const setup = setupOf(engineCase);
    const file = (...names) => windowsPath(engineCase.path(...names));
    const stepsOf = ({ cull, blend, depthTest = 'lequal', depthWrite = !blend, colorWrite = true }, index) => [
        ...Object.entries(setup.uniforms).map(([name, value]) => ['uniform', name, ...[value].flat()]),
        ...Object.entries(setup.textures).map(([name, image]) => image.hdr ? floatTextureStep(name, engineCase.path('hlsl', image.file))
            : ['texture', name, image.srgb, ...(image.faces ?? [image.file]).map(one => file('hlsl', one))]),
        ['state', blend, depthTest, depthWrite, colorWrite],
        ['program', ...programs[index].map(stage => windowsPath(stage.codeFile))],
        ['draw', file('vertices.bin'), file('second_uvs.bin'), file('indices.bin'), ...blend && cull === 'none' ? ['front', 'back'] : [cull]],
    ];
    const steps = [['clear', ...setup.background], ...setup.passes.flatMap(stepsOf), ['save', file('hlsl.rgba')]];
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
    report.control('a picture that is 5 % darker', pictureFaults(await draw(device, engineCase, [darker]), engineCase, 'hlsl', tolerance));
}

export async function check({ cases, report }) {
    const compilers = new Compilers();
    const device = new WineServer(buildProgram('draw', { libraries: ['d3d11', 'd3dcompiler_47', 'dxguid', 'ole32', 'windowscodecs'] }));
    for (const engineCase of cases) {
        const faultsOf = programs => [...new Set(programs.flat().flatMap(stage => compilerFaults(stage, engineCase.name, report)))];
        const compileAll = async compiler => {
            const programs = [];
            for (const { shader } of setupOf(engineCase).passes)
                programs.push(await compileStages(compilers, compiler, engineCase.path('hlsl', `${shader}.hlsl`)));
            return programs;
        };
        report.add(`${engineCase.name}, DXC`, faultsOf(await compileAll('dxc')));
        const programs = await compileAll('fxc');
        report.add(`${engineCase.name}, FXC`, faultsOf(programs));
        if (programs.flat().every(stage => stage.isCompiled)) {
            const picture = await draw(device, engineCase, programs);
            report.add(`${engineCase.name}, drawn`, pictureFaults(picture, engineCase, 'hlsl', tolerance, report));
        }
    }
    await runControls(compilers, device, cases.find(one => setupOf(one).passes.length === 1), report);
    compilers.close();
    device.close();
}
