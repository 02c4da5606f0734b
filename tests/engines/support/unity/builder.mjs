import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { backwardsCompatibility } from '../compilers.mjs';

/** Has FXC compile the programs of passes, as Unity does for Direct3D 11, and each text only once. */
export class Builder {
    #compilers;
    #folder;
    #results = new Map();
    seconds = 0;

    constructor(compilers, folder) {
        this.#compilers = compilers;
        this.#folder = folder;
    }

    /** Gives what Compilers.compile() does, and `faults`: any error, and any warning at a line of the export. */
    async compile({ text, errors, entry, profile }) {
        if (errors || !entry)
            return { isCompiled: false, seconds: 0, faults: [errors || 'the pass names no function for this stage'] };
        const key = createHash('sha1').update([entry, profile, text.replace(/^#line.*/gm, '').replace(/\s+/g, ' ')].join()).digest('hex');
        if (!this.#results.has(key)) {
            const file = path.join(this.#folder, `${key}.hlsl`);
            fs.writeFileSync(file, text);
            const result = await this.#compilers.compile('fxc', file, entry, profile, backwardsCompatibility);
            this.seconds += result.seconds;
            const faults = result.messages.split('\n').filter(line => /^M\.shader\(|\berror\b/.test(line)).slice(0, 6);
            if (faults.length === 0)
                fs.rmSync(file);
            this.#results.set(key, { ...result, faults: result.isCompiled || faults.length > 0 ? faults : [result.messages] });
        }
        return this.#results.get(key);
    }

    get count() {
        return this.#results.size;
    }
}
