// FXC compiles the HLSL that the viewport hands to Direct3D 11.
import fs from 'node:fs';
import { damaged } from '../support/cases.mjs';
import { compilerFaults, Compilers, writeVariant } from '../support/compilers.mjs';

export const targets = { viewport: {} };

export async function check({ cases, report }) {
    const compilers = new Compilers();
    const seen = new Set();
    for (const engineCase of cases) {
        for (const name of fs.readdirSync(engineCase.path('viewport'))) {
            const text = engineCase.text('viewport', name);
            if (seen.has(text))
                continue;
            seen.add(text);
            const profile = name.endsWith('.vs.hlsl') ? 'vs_5_0' : 'ps_5_0';
            const result = await compilers.compile('fxc', engineCase.path('viewport', name), 'main', profile);
            report.add(`${engineCase.name}/${name}`, compilerFaults(result, engineCase.name, report));
        }
    }

    const file = cases[0].path('viewport', 'plain.ps.hlsl');
    const text = damaged(fs.readFileSync(file, 'utf8'), /^void frag_main\(\)\s*\{/m, '$& float Pass = 0;');
    const result = await compilers.compile('fxc', writeVariant(file, 'control', text), 'main', 'ps_5_0');
    report.control('a variable called Pass', compilerFaults(result));
    compilers.close();
}
