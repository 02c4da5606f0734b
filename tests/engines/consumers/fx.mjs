// FXC and DXC compile each profile of the `monogame` and `gamestudio` effects, as their engines would have them do.
import { damaged } from '../support/cases.mjs';
import { backwardsCompatibility, compilerFaults, Compilers, writeVariant } from '../support/compilers.mjs';

export const targets = { monogame: {}, gamestudio: {} };

/** What every card with shader model 3 has. */
const leastSlots = 512;

/** MonoGame turns model 3's code into GLSL with MojoShader, which prints constants with six decimals in 32 bytes. */
function mojoShaderFaults(listing) {
    const constants = [...listing.matchAll(/^\s*def c\d+, (.*)/gm)].flatMap(line => line[1].split(', ').map(Number));
    const guards = [...listing.matchAll(/^\s*def (c\d+), (.*)/gm)].flatMap(([, register, numbers]) =>
        numbers.split(', ').filter((number, i) => Number(number) !== 0 && Math.abs(number) < 0.99e-6
            && new RegExp(`^\\s*(max|min|add|cmp|slt|sge)\\S* .*\\b${register}(\\.[xyzw]*${'xyzw'[i]}|,|$)`, 'm').test(listing)));
    return [
        ...constants.filter(number => !(Math.abs(number) <= 1.01e18)).map(number => `MojoShader cannot print ${number}`),
        ...guards.map(number => `MojoShader prints the guard ${number} as 0`),
        .../^\s*vs_3_0/m.test(listing) && /\bc\d+\[/.test(listing) ? ['a vertex shader indexes its constants'] : [],
    ];
}

function slotFaults(listing, engineCase, report) {
    const slots = Number(/approximately (\d+) instruction slots/.exec(listing)?.[1]);
    if (!/^(effect|preset|mode)-/.test(engineCase.name))
        return [];
    report?.measure('most instruction slots of a built-in effect for Gamestudio', slots, engineCase.name);
    return slots <= leastSlots ? [] : [`it takes ${slots} instruction slots`];
}

const profiles = [
    { name: 'OpenGL', target: 'monogame', macros: ['OPENGL', 'GLSL'], model: '3_0', listingFaults: mojoShaderFaults },
    { name: 'DirectX 11', target: 'monogame', macros: ['SM4', 'HLSL'], model: '4_0' },
    { name: 'Vulkan', target: 'monogame', macros: ['SM6', 'VULKAN'], model: '6_0' },
    { name: 'XNA', target: 'monogame', macros: [], isWhole: true },
    { name: 'Gamestudio', target: 'gamestudio', macros: [], model: '3_0', listingFaults: slotFaults },
    { name: 'Gamestudio, DXLIGHTING', target: 'gamestudio', macros: ['DXLIGHTING'], model: '3_0', listingFaults: slotFaults },
    { name: 'Gamestudio, whole', target: 'gamestudio', macros: [], isWhole: true },
];

/** Each compilation of a profile: the whole effect, or the entries of its passes without the technique. */
async function compileProfile(compilers, engineCase, profile, effect) {
    const macros = effect.includes(`\n#define ${profile.macros[0]}`) ? [] : profile.macros;
    const write = text => writeVariant(engineCase.path(profile.target, 'M.fx'), profile.name.replace(/\W+/g, '-'),
        `${macros.map(macro => `#define ${macro} 1\n`).join('')}#line 1\n${text}`);
    if (profile.isWhole) {
        const result = await compilers.compile('fxc', write(effect), '', 'fx_2_0');
        return [{ ...result, messages: result.messages.replace(/^.*X4717.*\n?/m, '') }]; // "effects are deprecated"
    }
    const file = write(effect.replace(/^technique [^]*?^\}/gm, ''));
    const entries = new Map([...effect.matchAll(/(Vertex|Pixel)Shader = compile \w+ (\w+)\(/g)]
        .map(([, stage, entry]) => [entry, `${stage === 'Vertex' ? 'vs' : 'ps'}_${profile.model}`]));
    const results = [];
    for (const [entry, stage] of entries)
        results.push(await compilers.compile(profile.model === '6_0' ? 'dxc' : 'fxc', file, entry, stage, backwardsCompatibility));
    return results;
}

async function profileFaults(compilers, engineCase, profile, effect, report = null) {
    const results = await compileProfile(compilers, engineCase, profile, effect);
    const faults = results.flatMap(result => [
        ...compilerFaults(result, `${engineCase.name}, ${profile.name}`, report),
        ...result.isCompiled && profile.listingFaults ? profile.listingFaults(result.listing, engineCase, report) : [],
    ]);
    return results.length > 0 ? [...new Set(faults)] : ['it has no pass'];
}

export async function check({ cases, report }) {
    const compilers = new Compilers();
    for (const engineCase of cases) {
        for (const profile of profiles) {
            const effect = engineCase.text(profile.target, 'M.fx');
            report.add(`${engineCase.name}, ${profile.name}`, await profileFaults(compilers, engineCase, profile, effect, report));
        }
    }

    const control = async (what, profile, pattern, replacement) => report.control(`${profile.name}: ${what}`, await profileFaults(
        compilers, cases[0], profile, damaged(cases[0].text(profile.target, 'M.fx'), pattern, replacement)));
    const vertexEntry = /^PixelIn MeshVertex.*/m;
    for (const profile of profiles)
        await control('a warning', profile, vertexEntry, '$& float2 cut = input.normal;');
    await control('a huge constant', profiles[0], vertexEntry, '$& input.normal = min(input.normal, 1e30);');
    await control('a tiny guard', profiles[0], vertexEntry, '$& input.normal = max(input.normal, 1e-9);');
    compilers.close();
}
