// three.js in Chromium draws each `threejs` export, and then uses some as a web developer would.
import fs from 'node:fs';
import path from 'node:path';
import { withBrowser } from '../support/browser.mjs';
import { damaged, isFiltered } from '../support/cases.mjs';
import { decodePng, pictureFaults } from '../support/pictures.mjs';
import { packageFile } from '../support/places.mjs';

export const targets = { threejs: { picture: true, roundsVertices: true, without: ['spots'] } };

const tolerance = 2;
/** The newest and the oldest that the manual names. */
const packages = ['three', 'three-r172'];

function pageFiles(three) {
    const files = { 'index.html': '<link rel="icon" href="data:,"><script type="importmap">{"imports": {"three": "./three.module.js"}}</script>' };
    for (const name of ['three.module.js', 'three.core.js'])
        files[name] = fs.readFileSync(packageFile(`${three}/build/${name}`));
    for (const name of fs.readdirSync(packageFile(`${three}/examples/jsm/lights`)))
        files[`lights/${name}`] = fs.readFileSync(packageFile(`${three}/examples/jsm/lights/${name}`));
    for (const name of ['stage.mjs', 'uses.mjs'])
        files[name] = fs.readFileSync(path.join(import.meta.dirname, 'threejs', name));
    return files;
}

function caseFiles(engineCase, folder = engineCase.name) {
    const files = { ...engineCase.files('threejs'), ...Object.fromEntries(['vertices.bin', 'second_uvs.bin', 'indices.bin'].map(name => [name, engineCase.bytes(name)])) };
    return Object.fromEntries(Object.entries(files).map(([name, bytes]) => [`${folder}/${name}`, bytes]));
}

/** Gives a function that calls one of the page's modules. It gives {value, faults}; a warning is a fault too. */
function callerOf(page) {
    const complaints = [];
    page.on('console', message => {
        if (['warning', 'error'].includes(message.type()) && !message.text().includes('GPU stall due to ReadPixels'))
            complaints.push(message.text().slice(0, 1500));
    });
    return async (module, name, ...words) => {
        const value = await page.evaluate(async call => (await import(call.module))[call.name](...call.words), { module, name, words })
            .catch(error => void complaints.push(error.message));
        return { value, faults: complaints.splice(0) };
    };
}

async function drawingFaults(call, engineCase, folder, report = null) {
    const { value, faults } = await call('./stage.mjs', 'drawCase', folder, engineCase.scene('threejs'));
    return faults.length > 0 ? faults : pictureFaults(decodePng(Buffer.from(value, 'base64')), engineCase, 'threejs', tolerance, report);
}

async function useFaults(call, use, folder) {
    const { value, faults } = await call('./uses.mjs', 'tryUse', use, folder, tolerance);
    return [...faults, ...value ?? []];
}

/** Serves a case again, with something taken out of its module, and gives the folder. */
function serveDamaged(files, engineCase, text) {
    const folder = `damaged-${engineCase.name}-${Object.keys(files).length}`;
    Object.assign(files, caseFiles(engineCase, folder));
    files[`${folder}/M.js`] = damaged(engineCase.text('threejs', 'M.js'), text, '');
    return folder;
}

async function checkRelease(three, cases, report) {
    const files = Object.assign(pageFiles(three), ...cases.map(engineCase => caseFiles(engineCase)));
    await withBrowser(files, async (page, url) => {
        const call = callerOf(page);
        await page.goto(`${url}index.html`);
        for (const engineCase of cases)
            report.add(`${three}: ${engineCase.name}`, await drawingFaults(call, engineCase, engineCase.name, report));
        report.control(`${three}: no sRGB`,
            await drawingFaults(call, cases[0], serveDamaged(files, cases[0], '#include <colorspace_fragment>')));

        for (const { use, caseName, needs } of (await call('./uses.mjs', 'listUses')).value) {
            const engineCase = cases.find(each => each.name === caseName);
            if (!engineCase && isFiltered)
                continue;
            report.add(`${three}: ${use}`, await useFaults(call, use, caseName));
            if (needs)
                report.control(`${three}: ${use}, without ${needs}`, await useFaults(call, use, serveDamaged(files, engineCase, needs)));
        }
    });
}

export async function check({ cases, report }) {
    for (const three of packages)
        await checkRelease(three, cases, report);
}
