// Glint's own code for Windows runs under Wine, and its FXC serves the baking that the viewport and `verify` do there.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import readline from 'node:readline';
import { setTimeout } from 'node:timers/promises';
import { buildFolder, sourceFolder, workFolder } from '../support/places.mjs';
import { linkageFaults } from '../support/signatures.mjs';
import { buildProgram, windowsPath, WineServer } from '../support/wine.mjs';

export const targets = {};

const sources = ['app/windows/utf8_console.cpp', 'core/windows/change_time.cpp', 'render/windows/direct3d.cpp'];
const modes = ['plain', 'maps', 'per vertex, gamma', 'two-sided cut-out'];
/** The checker lets through nothing that FXC is known to refuse, so the number in line 5 is spoiled on the way. */
const effect = `Properties { _Steps ("Steps", Range(1, 8)) = 3 }
void lighting(Surface s, Light l, out float3 diffuse, out float3 specular) {
    diffuse = l.color;
    for (int i = 0; i < _Steps; ++i)
        diffuse *= 0.8125;
    specular = 0;
}`;

const unless = (isRight, fault) => isRight ? [] : [fault];

async function compile(wine, hlsl, profile) {
    const file = path.join(workFolder, 'windows', 'shader.hlsl');
    fs.writeFileSync(file, hlsl);
    if (!await wine.ask(['fxc', windowsPath(file), profile]))
        throw new Error('FXC crashed or hung');
    return { bytecode: fs.readFileSync(`${file}.code`, 'hex'), log: fs.readFileSync(`${file}.log`, 'utf8') };
}

/** Gives what glint_engine_baking says of each program, the effect's first. */
async function bakePrograms(wine) {
    const baker = spawn(path.join(buildFolder, 'bin', 'glint_engine_baking'), [effect, ...modes],
        { stdio: ['pipe', 'pipe', 'inherit'] });
    const ended = once(baker, 'close');
    const programs = [];
    for await (const line of readline.createInterface(baker.stdout)) {
        const message = JSON.parse(line);
        if (message.name) {
            programs.push(message);
            continue;
        }
        const hlsl = programs.length === 0 ? message.hlsl.replace('0.8125f', 'spoiled') : message.hlsl;
        baker.stdin.write(`${JSON.stringify(await compile(wine, hlsl, message.profile))}\n`);
    }
    if ((await ended)[0] !== 0)
        throw new Error('glint_engine_baking failed');
    return programs;
}

function programFaults({ problem, vertex, pixel }) {
    return problem ? [problem] : linkageFaults(Buffer.from(vertex, 'hex'), Buffer.from(pixel, 'hex'));
}

async function checkBaking(wine, report) {
    const [{ problem }, ...programs] = await bakePrograms(wine);
    report.add('a refusal names its line',
        unless(/\.geffect:5: Direct3D cannot compile it: undeclared identifier 'spoiled'$/.test(problem), `it says: ${problem}`));
    for (const program of programs)
        report.add(program.name, programFaults(program));

    const padded = programs.find(program => program.pixelHlsl?.includes('glintUnread'));
    const { bytecode } = await compile(wine, padded.pixelHlsl.replace(/^.*glintUnread.*\n/gm, ''), 'ps_5_0');
    report.control('a pixel shader without its unread inputs', programFaults({ ...padded, pixel: bytecode }));
}

async function checkChangeTime(wine, report) {
    const file = path.join(workFolder, 'windows', 'größe.txt');
    const stamp = async () => (await wine.ask(['stamp', windowsPath(file)]))[0];
    const write = text => {
        fs.writeFileSync(file, text);
        fs.utimesSync(file, 1e9, 1e9);
    };
    write('one');
    const first = await stamp();
    const faults = async () => unless(await stamp() !== first, `the change time is still ${first}`);
    report.control('a file that was left alone', await faults());
    await setTimeout(50); // file times move in ticks
    write('two');
    report.add('a file that changed, but kept its size and modification time', await faults());
}

export async function check({ report }) {
    const wine = new WineServer(buildProgram('platform',
        { sources: sources.map(file => path.join(sourceFolder, file)), libraries: ['d3dcompiler_47', 'd3d11'] }));
    try {
        await checkBaking(wine, report);
        await checkChangeTime(wine, report);
        for (const [request, expected] of [['device', 'sound'], ['console', '437 65001 437']]) {
            const [answer] = await wine.ask([request]) ?? [];
            report.add(request, unless(answer === expected, `expected "${expected}", not "${answer}"`));
        }
    } finally {
        wine.close();
    }
}
