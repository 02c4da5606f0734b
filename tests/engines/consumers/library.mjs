// Compares the library that stands for Unity's includes with the includes themselves, which --unity names. Each
// expression is evaluated by `glint render` on the one, and by FXC and Direct3D 11 on the other.
import path from 'node:path';
import { Compilers } from '../support/compilers.mjs';
import { builtInGroups } from '../support/library/built_in.mjs';
import { GlintPainter, UnityPainter } from '../support/library/painters.mjs';
import { evaluate, inputCount } from '../support/library/sheet.mjs';
import { givenByGlint } from '../support/library/stage.mjs';
import { urpGroups } from '../support/library/urp.mjs';
import { workFolder } from '../support/places.mjs';
import { Includes } from '../support/unity/includes.mjs';
import { buildProgram, WineServer } from '../support/wine.mjs';

export const targets = {};

const toleranceAt = value => 1e-5 + 1e-4 * Math.abs(value);

/** Gives the largest difference as a `share` of the tolerance, and a sentence on it. What Unity leaves undefined is not compared. */
function largestDifference(ours, theirs) {
    const shares = theirs.map((value, i) => Number.isNaN(value) ? 0 : Number.isNaN(ours[i]) ? Infinity : Math.abs(ours[i] - value) / toleranceAt(value));
    const share = Math.max(...shares);
    const at = shares.indexOf(share);
    return { share, sentence: `${shares.filter(one => one > 1).length} numbers differ; for input ${at >> 2}, `
        + `${'xyzw'[at % 4]} is ${ours[at].toPrecision(7)} in Glint and ${theirs[at].toPrecision(7)} in Unity` };
}

/** Faults that leave nothing to compare. */
function evaluationFaults(ours, theirs) {
    if (ours.refusal || theirs.refusal)
        return [ours.refusal, theirs.refusal].filter(Boolean);
    if (theirs.numbers.filter(Number.isNaN).length > inputCount / 4)
        return ['Unity\'s value is too often not finite'];
    return theirs.numbers.some(Boolean) ? [] : ['Unity\'s value is always 0'];
}

function faultsOf(ours, theirs, report = null) {
    const faults = evaluationFaults(ours, theirs);
    if (faults.length > 0)
        return faults;
    const { share, sentence } = largestDifference(ours.numbers, theirs.numbers);
    report?.measure('largest difference, as a share of the tolerance', share, ours.expression);
    return share <= 1 ? [] : [sentence];
}

/** A listed difference must be there, so that the list stays true. */
function listingFaults(ours, theirs) {
    const faults = evaluationFaults(ours, theirs);
    return faults.length === 0 && faultsOf(ours, theirs).length === 0 ? ['it is listed as different, and is not'] : faults;
}

async function compareGroup(group, { glint, unity, name, version }, report) {
    const entries = group.entries.map(entry => typeof entry === 'string' ? { code: entry } : entry)
        .filter(({ since = 0, until = Infinity }) => since <= version && version <= until);
    const restated = entries.filter(entry => entry.equals);
    const ours = await evaluate(glint, group, entries.map(entry => entry.code));
    const theirs = await evaluate(unity, group, [...entries.map(entry => entry.code), ...restated.map(entry => entry.equals)]);
    for (const [i, entry] of entries.entries()) {
        const what = `${entry.code} [${name}, ${group.name}]`;
        report.add(what, entry.differs ? listingFaults(ours[i], theirs[i]) : faultsOf(ours[i], theirs[i], report));
        if (entry.equals)
            report.add(`${what}, as ${entry.equals}`, faultsOf(ours[i], theirs[entries.length + restated.indexOf(entry)], report));
    }
    return entries;
}

async function runControls(group, { glint, unity }, report) {
    const known = [-1234.5625, 0, 2 ** -20, 0.75];
    const [exact, sound] = await evaluate(unity, group, [`float4(${known})`, 'Luminance(A.rgb)']);
    const [alsoExact, stronger, missing] = await evaluate(glint, group, [`float4(${known})`, '1.0003 * Luminance(A.rgb)', 'NoSuchFunction(a)']);
    const isExact = ({ numbers }) => numbers.every((number, i) => number === known[i % 4]);
    report.add('known numbers pass through both pictures', [exact, alsoExact].every(isExact) ? [] : ['they came out changed']);
    report.control('a function that gives 0.03 % more', faultsOf(stronger, sound));
    report.control('a function that the library lacks', faultsOf(missing, sound));
    report.control('a listed difference that is none', listingFaults(alsoExact, exact));
}

async function checkInputs(group, { glint, unity }, report) {
    const inputs = ['float4(a, b, c, d)', ...'ABCPQNTLV'];
    const [ours, theirs] = [await evaluate(glint, group, inputs), await evaluate(unity, group, inputs)];
    const unlike = inputs.filter((_, i) => `${ours[i].numbers}` !== `${theirs[i].numbers}`);
    report.add('the inputs are the same to the bit', unlike.map(input => `${input} differs`));
}

async function examine(includes, painters, report) {
    const groups = includes.target === 'unity' ? builtInGroups : urpGroups;
    const sides = { ...painters, name: includes.name, version: Number(/^URP (\d+)/.exec(includes.name)?.[1] ?? 0) };
    await runControls(groups[0], sides, report);
    await checkInputs(groups[0], sides, report);
    const entries = [];
    for (const group of groups)
        entries.push(...await compareGroup(group, sides, report));
    const different = entries.filter(entry => entry.differs);
    report.measure(`expressions against ${includes.name}`, entries.length, `${inputCount} inputs each; ${different.length} listed as different`);
    for (const reason of new Set(different.map(entry => entry.differs)))
        report.measure(`  unlike ${includes.name}, as ${reason}`, different.filter(entry => entry.differs === reason).length, 'listed');
}

export async function check({ report, options }) {
    if (options.unity.length === 0) {
        report.skip('no folder of Unity\'s includes was given with --unity');
        return;
    }
    const folder = path.join(workFolder, 'library');
    const glint = new GlintPainter(folder);
    const given = await givenByGlint(glint);
    const compilers = new Compilers();
    const device = new WineServer(buildProgram('draw', { libraries: ['d3d11', 'd3dcompiler_47', 'dxguid', 'ole32', 'windowscodecs'] }));
    try {
        for (const [index, source] of options.unity.entries()) {
            const includes = new Includes(source, path.join(folder, `${index}`));
            await examine(includes, { glint, unity: new UnityPainter(includes, compilers, device, given) }, report);
        }
    } finally {
        compilers.close();
        device.close();
    }
}
