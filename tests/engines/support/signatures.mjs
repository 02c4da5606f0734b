/** The entries of a chunk of Direct3D's bytecode, 'ISGN' for inputs or 'OSGN' for outputs, but for system values. */
function signature(bytecode, chunk) {
    const offsets = Array.from({ length: bytecode.readUInt32LE(28) }, (_, i) => bytecode.readUInt32LE(32 + 4 * i));
    const data = bytecode.subarray(offsets.find(at => bytecode.toString('latin1', at, at + 4) === chunk) + 8);
    return Array.from({ length: data.readUInt32LE(0) }, (_, i) => data.subarray(8 + 24 * i))
        .filter(entry => entry.readUInt32LE(8) === 0)
        .map(entry => {
            const name = entry.readUInt32LE(0);
            return {
                semantic: data.toString('latin1', name, data.indexOf(0, name)) + entry.readUInt32LE(4),
                place: `register ${entry.readUInt32LE(16)}, mask ${entry[20]}`,
            };
        });
}

/** Direct3D joins the stages by register: each input must lie where the output of its name does. */
export function linkageFaults(vertexBytecode, pixelBytecode) {
    const outputs = new Map(signature(vertexBytecode, 'OSGN').map(({ semantic, place }) => [semantic, place]));
    return signature(pixelBytecode, 'ISGN').filter(({ semantic, place }) => outputs.get(semantic) !== place)
        .map(({ semantic, place }) => `${semantic} is read from ${place}, and written to ${outputs.get(semantic)}`);
}
