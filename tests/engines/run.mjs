// Puts the corpus in front of each consumer. README.md describes the parts; ./dev engines starts it.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { Case } from './support/cases.mjs';
import { buildFolder, harnessFolder, workFolder } from './support/places.mjs';
import { Report } from './support/report.mjs';

const { values: options, positionals: wanted } = parseArgs({
    allowPositionals: true,
    options: { only: { type: 'string', default: '' }, unity: { type: 'string', multiple: true, default: [] } },
});

async function loadConsumers() {
    const known = fs.readdirSync(path.join(harnessFolder, 'consumers'))
        .filter(file => file.endsWith('.mjs')).map(file => path.basename(file, '.mjs'));
    const unknown = wanted.find(name => !known.includes(name));
    if (unknown) {
        console.error(`engines: there is no consumer "${unknown}"; try ${known.join(', ')}`);
        process.exit(2);
    }
    const names = wanted.length > 0 ? wanted : known;
    return Promise.all(names.map(async name => ({ name, ...await import(`./consumers/${name}.mjs`) })));
}

function writeCases(consumers, report) {
    const targets = {};
    for (const consumer of consumers) {
        for (const [target, wishes] of Object.entries(consumer.targets))
            targets[target] = { ...targets[target], ...wishes };
    }
    const folder = path.join(workFolder, 'cases');
    fs.rmSync(folder, { recursive: true, force: true });
    fs.mkdirSync(folder, { recursive: true });
    const writer = spawnSync(path.join(buildFolder, 'bin', 'glint_engine_cases'),
        [folder, JSON.stringify({ only: options.only, targets })], { encoding: 'utf8' });
    const cases = fs.readdirSync(folder).map(name => new Case(path.join(folder, name)));
    report.add('exporting', writer.status === 0 && cases.length > 0 ? [] : [writer.stderr || 'no case was written']);
    return cases;
}

const consumers = await loadConsumers();
const reports = [new Report('corpus')];
const needsCases = consumers.some(consumer => Object.keys(consumer.targets).length > 0);
const cases = needsCases ? writeCases(consumers, reports[0]) : [];
for (const consumer of consumers) {
    const report = new Report(consumer.name);
    reports.push(report);
    try {
        const isExported = one => Object.keys(consumer.targets).every(target => fs.existsSync(one.path(target)));
        await consumer.check({ cases: cases.filter(isExported), report, options });
    } catch (error) {
        report.add('the consumer itself', [error.stack]);
    }
    console.log(report.finish());
}
const failures = reports.reduce((sum, report) => sum + report.failures, 0);
console.log(`engines: ${cases.length} cases, ${failures} failures. The files are in ${workFolder}`);
process.exit(failures > 0 ? 1 : 0);
