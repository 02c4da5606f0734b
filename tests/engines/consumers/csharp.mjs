// Mono's compiler builds the classes of all `monogame` exports as one project, in XNA's C# 4, and runs them.
// MonoGame itself is not there: ../csharp/Xna.cs stands in for it. What the classes upload is compared with the
// uniforms of the `hlsl` export, which Direct3D draws.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { damaged } from '../support/cases.mjs';
import { harnessFolder, workFolder } from '../support/places.mjs';

export const targets = { monogame: {}, hlsl: {} };

const supportFile = 'GlintSupport.cs';
const folder = path.join(workFolder, 'csharp');
/** In the order of Glint.LightFalloff. */
const laws = ['soft', 'exponential', 'linear', 'directx', 'unity', 'urp', 'none'];
const fogModes = ['off', 'linear', 'exp', 'exp2'];

function run(program, words) {
    const { status, stdout, stderr, error } = spawnSync(program, words, { cwd: folder, encoding: 'utf8', maxBuffer: 1e8 });
    if (error)
        throw error;
    return { stdout, faults: status === 0 && stderr === '' ? [] : [stdout.slice(0, 2000) + stderr] };
}

/** Compiles and runs one of ../csharp with the cases' classes. `edit` may change each exported text first. */
function runWith(program, cases, edit = text => text) {
    fs.rmSync(folder, { recursive: true, force: true });
    fs.mkdirSync(folder, { recursive: true });
    const classes = cases.map((engineCase, i) =>
        [`${engineCase.name}.cs`, engineCase.text('monogame', 'M.cs').replace(/\bMMaterial\b/g, `Case${i}Material`)]);
    const sources = [...classes, [supportFile, cases[0].text('monogame', supportFile)]];
    for (const [name, text] of sources)
        fs.writeFileSync(path.join(folder, name), edit(text, name));
    const own = ['Xna.cs', `${program}.cs`].map(name => path.join(harnessFolder, 'csharp', name));
    const built = run('mcs', ['-langversion:4', '-codepage:utf8', '-warnaserror', '-doc:comments.xml', '-nowarn:1591',
        '-r:System.Numerics', `-out:${program}.exe`, ...own, ...sources.map(([name]) => name)]);
    return built.faults.length > 0 ? built : run('mono', [`${program}.exe`, ...cases.map(one => one.path('monogame'))]);
}

/** What the effect's AddLamp should get, from the `hlsl` export's arrays for each kind of light. */
function expectedLights(lights, uniforms) {
    const counts = {};
    return lights.flatMap((light, slot) => {
        const isSun = light.type === 'directional';
        const law = light.falloff === 'none' ? 'steady' : light.falloff;
        const kind = isSun ? 'sun' : law + (light.type === 'spot' ? 'Spot' : 'Point');
        const index = counts[kind] = (counts[kind] ?? -1) + 1;
        const part = (name, size) => Array.from({ length: size }, (_, i) => uniforms[kind + name]?.[index * size + i]);
        const [inner, outer] = light.type === 'spot' ? part('Cone', 2) : [-1, -2];
        return [
            [`Light${slot}Position`, isSun ? [undefined, undefined, undefined, 0] : part('Position', 4)],
            [`Light${slot}Direction`, [...part('Direction', 3), inner]],
            [`Light${slot}Color`, [...part('Color', 3), outer]],
            [`Light${slot}Falloff`, [...part('Terms', 3), laws.indexOf(isSun ? 'none' : light.falloff)]],
        ];
    });
}

/** Pairs of a parameter and its numbers. A number is undefined where the `hlsl` export has no use for it. */
function expectedValues(engineCase) {
    const { uniforms } = JSON.parse(engineCase.text('hlsl', 'M.json'));
    const { lights, fog, sky } = engineCase.scene('monogame');
    const named = (pattern, rename) => Object.entries(uniforms).filter(([name]) => pattern.test(name))
        .map(([name, value]) => [rename(name), [value].flat()]);
    return [
        ...named(/^_/, name => name),
        // MonoGame has the gradient in place of a sky's image.
        ...named(/^((ambient|fog)[A-Z]|sky(Zenith|Horizon|Ground))/, name => name[0].toUpperCase() + name.slice(1)),
        ...sky.enabled ? [] : ['SkyZenith', 'SkyHorizon', 'SkyGround'].map(name => [name, [0, 0, 0]]),
        ['FogMode', [fogModes.indexOf(fog.mode)]],
        ['LightCount', [lights.length]],
        ...expectedLights(lights, uniforms),
    ];
}

function valueFaults(engineCase, uploaded) {
    const isIdle = name => Number(/^Light(\d)/.exec(name)?.[1]) >= uploaded.LightCount[0];
    const differs = (found, expected) => expected !== undefined
        && !(Math.abs(found - expected) <= 1e-5 * Math.max(Math.abs(expected), 1e-2));
    return [
        ...Object.keys(uploaded).filter(name => !uploaded[name] && !isIdle(name)).map(name => `${name} is never set`),
        ...expectedValues(engineCase)
            .filter(([name, numbers]) => numbers.some((number, i) => differs(uploaded[name]?.[i], number)))
            .map(([name, numbers]) => `${name} is ${uploaded[name]}, and not ${numbers}`),
    ];
}

/** A list of faults for each case. */
function uploadFaults(cases, edit) {
    const { stdout, faults } = runWith('Uploads', cases, edit);
    const lines = stdout.split('\n');
    return faults.length > 0 ? [faults] : cases.map((engineCase, i) => valueFaults(engineCase, JSON.parse(lines[i])));
}

function gameFaults(engineCase, edit) {
    const { stdout, faults } = runWith('Game', [engineCase], edit);
    return faults.length > 0 ? faults : stdout.split('\n').filter(Boolean);
}

export function check({ cases, report }) {
    const [first] = cases;
    const inSupport = (pattern, replacement) => (text, name) => name === supportFile ? damaged(text, pattern, replacement) : text;
    report.control('a broken comment', uploadFaults([first], inSupport('</summary>', '</sum>'))[0]);
    report.control('no intensity', uploadFaults([first], inSupport(' * light.Intensity', ''))[0]);
    report.control('a mistyped parameter', uploadFaults([first], inSupport('"FogEnd"', '"FogEnds"'))[0]);
    report.control('no limit', gameFaults(first, inSupport('Count == Limit', 'Count < 0')));

    const supports = new Set(cases.map(engineCase => engineCase.text('monogame', supportFile)));
    report.add(supportFile, supports.size === 1 ? [] : ['it differs between exports']);
    report.add('a game', gameFaults(first));
    uploadFaults(cases).forEach((faults, i) => report.add(cases[i].name, faults));
}
