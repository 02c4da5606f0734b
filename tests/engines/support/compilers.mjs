import fs from 'node:fs';
import { buildProgram, windowsPath, WineServer } from './wine.mjs';

/** Of the processor's time, for one shader. */
const allowedSeconds = 2;
const secondsUntilHung = 30;
export const backwardsCompatibility = 1 << 12;

/** Microsoft's compilers, under Wine. Close it after use. */
export class Compilers {
    #server = new WineServer(buildProgram('compile', { libraries: ['d3dcompiler_47'] }));

    /**
     * Compiles a file with 'fxc' or 'dxc'. An effect's profile takes the entry ''. Gives {isCompiled, seconds,
     * messages, listing, codeFile}; the last two are FXC's alone.
     */
    async compile(compiler, file, entry, profile, flags = 0) {
        const stem = `${file}.${entry}.${profile}`;
        const answer = await this.#server.ask([compiler, windowsPath(file), windowsPath(stem), entry, profile, flags], secondsUntilHung);
        if (!answer)
            return { isCompiled: false, seconds: 0, messages: 'the compiler crashed or hung', listing: '' };
        const read = ending => fs.readFileSync(`${stem}.${ending}`, 'utf8').split('\0')[0].replaceAll('\r', '');
        return {
            isCompiled: answer[0] === '1',
            seconds: Number(answer[1]),
            messages: read('messages').replace(/^Z:.*\\/gm, '').trim(),
            listing: read('listing'),
            codeFile: `${stem}.code`,
        };
    }

    close() {
        this.#server.close();
    }
}

/** The faults of a compilation: any error or warning, and slowness. With a report, it also records the time. */
export function compilerFaults(result, what, report = null) {
    report?.measure('most seconds for one shader', result.seconds, what);
    const faults = result.isCompiled && !result.messages ? [] : [result.messages.split('\n').slice(0, 6).join('\n') || 'it failed'];
    return result.seconds < allowedSeconds ? faults : [...faults, `it took ${result.seconds.toFixed(1)} s`];
}

/** Writes a text beside a file, for a variant or a control, and gives its path. */
export function writeVariant(file, name, text) {
    const variant = `${file}.${name}`;
    fs.writeFileSync(variant, text);
    return variant;
}
