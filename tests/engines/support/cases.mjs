import fs from 'node:fs';
import path from 'node:path';

/** Whether only some cases were asked for. If not, a case that a check needs must be there. */
export const isFiltered = process.argv.some(word => word.startsWith('--only'));

/** One folder that glint_engine_cases wrote. Its material is called M. */
export class Case {
    constructor(folder) {
        this.folder = folder;
        this.name = path.basename(folder);
    }

    path(...names) {
        return path.join(this.folder, ...names);
    }

    bytes(...names) {
        return fs.readFileSync(this.path(...names));
    }

    text(...names) {
        return this.bytes(...names).toString();
    }

    /** The bytes of a target's export, by file name. */
    files(target) {
        return Object.fromEntries(fs.readdirSync(this.path(target)).map(name => [name, this.bytes(target, name)]));
    }

    mesh() {
        const buffer = name => Uint8Array.from(this.bytes(name)).buffer;
        return { vertices: new Float32Array(buffer('vertices.bin')), indices: new Uint32Array(buffer('indices.bin')) };
    }

    /** The camera, lights and settings of Glint's picture for a target. */
    scene(target) {
        return JSON.parse(this.text(`${target}.json`));
    }
}

/** Changes a text for a negative control, which must not pass for lack of something to change. */
export function damaged(text, pattern, replacement) {
    const changed = text.replace(pattern, replacement);
    if (changed === text)
        throw new Error(`the control found no ${pattern} to damage`);
    return changed;
}
