import fs from 'node:fs';
import { PNG } from 'pngjs';

export const pictureSide = 256;
/** Of the pixels that the mesh covers, one in this many may show an edge that has moved. */
const coveredPerEdgePixel = 100;

/** A picture is {width, height, data}, with rows of RGBA from the top. */
export const decodePng = bytes => PNG.sync.read(bytes);

const channels = [0, 1, 2];
const inside = at => Math.min(Math.max(at, 0), pictureSide - 1);
const valueAt = (picture, x, y, channel) => picture.data[4 * (inside(y) * pictureSide + inside(x)) + channel];
const around = (x, y) => [-1, 0, 1].flatMap(dy => [-1, 0, 1].map(dx => [x + dx, y + dy]));

/** The same pixel of each of the pictures that stand one below the other. */
const stackedValues = (pictures, x, y, channel) => Array.from({ length: pictures.height / pictureSide },
    (_, i) => pictures.data[4 * ((i * pictureSide + y) * pictureSide + x) + channel]);

/** Whether the drawn pixel's colour lies among those that Glint draws at the next pixels, or in any shifted pictures. */
function isMovedEdge(drawn, { expected, shifted }, x, y, tolerance) {
    return channels.every(channel => {
        const near = around(x, y).map(at => valueAt(expected, ...at, channel));
        if (shifted)
            near.push(...stackedValues(shifted, x, y, channel));
        const value = valueAt(drawn, x, y, channel);
        return value >= Math.min(...near) - tolerance && value <= Math.max(...near) + tolerance;
    });
}

/** Measures two pictures off the outline, where rasterisers differ in which pixels they fill. */
function measure(drawn, expected, shifted, tolerance) {
    const isBackground = (x, y) => channels.every(c => valueAt(expected, x, y, c) === valueAt(expected, 0, 0, c));
    const found = { covered: 0, edges: 0, rounded: 0, wrong: 0, largest: 0, sum: 0 };
    for (let y = 0; y < pictureSide; y++) {
        for (let x = 0; x < pictureSide; x++) {
            const near = around(x, y).filter(at => isBackground(...at)).length;
            if (near > 0 && near < 9)
                continue;
            const differences = channels.map(c => Math.abs(valueAt(drawn, x, y, c) - valueAt(expected, x, y, c)));
            const difference = Math.max(...differences);
            found.covered += near === 0 ? 1 : 0;
            found.sum += near === 0 || difference > tolerance ? (differences[0] + differences[1] + differences[2]) / 3 : 0;
            if (difference > tolerance && isMovedEdge(drawn, { expected, shifted }, x, y, tolerance)) {
                found.edges += 1;
                found.rounded += isMovedEdge(drawn, { expected }, x, y, tolerance) ? 0 : 1;
                continue;
            }
            found.wrong += difference > tolerance ? 1 : 0;
            found.largest = Math.max(found.largest, difference);
        }
    }
    return found;
}

/**
 * The faults of a picture that a consumer drew of a case, against Glint's for that target. With a report, it also
 * records the figures, and keeps the picture as TARGET.drawn.png.
 */
export function pictureFaults(drawn, engineCase, target, tolerance, report = null) {
    if (drawn.width !== pictureSide || drawn.height !== pictureSide)
        return [`the picture is ${drawn.width} by ${drawn.height}`];
    if (report)
        fs.writeFileSync(engineCase.path(`${target}.drawn.png`), PNG.sync.write(drawn));
    const expected = decodePng(engineCase.bytes(`${target}.png`));
    const shiftedName = `${target}.shifted.png`;
    const shifted = fs.existsSync(engineCase.path(shiftedName)) ? decodePng(engineCase.bytes(shiftedName)) : null;
    const found = measure(drawn, expected, shifted, tolerance);
    if (found.covered < pictureSide * pictureSide / 50)
        return ['Glint\'s own picture shows too little'];

    // Under a normal map, single pixels of a highlight differ between any two renderers.
    if (engineCase.scene(target).hasNormalMap) {
        const mean = found.sum / found.covered;
        report?.measure('largest mean difference under a normal map', mean, engineCase.name);
        return mean <= tolerance / 2 ? [] : [`it differs by ${mean.toFixed(2)}/255 on average`];
    }
    report?.measure('largest difference', found.largest, engineCase.name);
    report?.measure('most pixels on moved edges', found.edges, engineCase.name);
    if (shifted)
        report?.measure('most of them that only rounded vertices explain', found.rounded, engineCase.name);
    if (found.wrong > 0)
        return [`it differs by up to ${found.largest}/255, in ${found.wrong} pixels`];
    return found.edges <= found.covered / coveredPerEdgePixel ? [] : [`${found.edges} pixels on edges differ`];
}
