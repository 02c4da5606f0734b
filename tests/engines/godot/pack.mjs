import { createHash } from 'node:crypto';

const headerBytes = 112;
const words = (...numbers) => Buffer.from(Uint32Array.from(numbers).buffer);
const wide = number => words(number, 0);

/** Godot's .pck archive, version 3: a header, the files' contents, and an index of them. */
export function makePack(files) {
    const contents = Object.values(files).map(content => Buffer.from(content));
    let offset = 0;
    const entries = Object.keys(files).map((name, i) => {
        const padded = Buffer.concat([Buffer.from(name)], 4 * Math.ceil(Buffer.byteLength(name) / 4));
        const digest = createHash('md5').update(contents[i]).digest();
        const entry = Buffer.concat([words(padded.length), padded, wide(offset), wide(contents[i].length), digest, words(0)]);
        offset += contents[i].length;
        return entry;
    });
    const [format, engine, offsetsAreRelative] = [3, [4, 6, 0], 2];
    const header = [Buffer.from('GDPC'), words(format, ...engine, offsetsAreRelative), wide(headerBytes), wide(headerBytes + offset)];
    return Buffer.concat([Buffer.concat(header, headerBytes), ...contents, words(entries.length), ...entries]);
}
