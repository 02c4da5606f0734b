// The program that draws the values of expressions, and the reading of its picture. sheet.hlsl has the layout.
import fs from 'node:fs';
import path from 'node:path';

export const inputCount = 128;
const expressionsPerSheet = 64;

/** A program that did not compile. `line` is the text of the line that was blamed. */
export class Refusal extends Error {
    constructor(message, line = '') {
        super(message);
        this.index = Number(/^float4 value(\d+)\(/.exec(line)?.[1] ?? -1);
    }
}

/** Statements may stand before an expression. */
function functionOf(expression, index) {
    const start = expression.lastIndexOf(';') + 1;
    return `float4 value${index}() { ${expression.slice(0, start)} return padded(${expression.slice(start)}); }`;
}

function programOf({ includes, keywords = [], helpers = '' }, expressions) {
    const choices = expressions.map((_, i) => `    if (index == ${i}) return value${i}();`);
    const values = [helpers, ...expressions.map(functionOf), 'float4 valueOf(int index) {', ...choices, '    return 0.0;', '}'];
    return [
        ...['vertex sheetVertex', 'fragment sheetFragment', 'target 3.5', 'multi_compile_fog'].map(words => `#pragma ${words}`),
        ...keywords.map(keyword => `#pragma multi_compile ${keyword}`),
        ...includes.map(name => `#include "${name}"`),
        fs.readFileSync(path.join(import.meta.dirname, 'sheet.hlsl'), 'utf8').replace('// THE EXPRESSIONS', () => values.join('\n')),
    ].join('\n');
}

function numbersOf(pixels, index) {
    return Array.from({ length: 4 * inputCount }, (_, i) => {
        const start = 8 * (4 * inputCount * index + i);
        const [kind, exponent, first, , ...others] = pixels.subarray(start, start + 7);
        const fraction = [first, ...others].reduceRight((sum, digit) => (sum + digit) / 256, 0);
        return ([1, -1][kind] ?? NaN) * fraction * 2 ** (exponent - 128);
    });
}

/** For each expression, gives {numbers}, four for each input, or the {refusal} of the painter's compiler. */
export async function evaluate(painter, group, expressions) {
    const results = expressions.map(expression => ({ expression }));
    for (let waiting = results; waiting.length > 0; waiting = results.filter(result => !result.numbers && !result.refusal)) {
        const sheet = waiting.slice(0, expressionsPerSheet);
        try {
            const pixels = await painter.draw(programOf(group, sheet.map(result => result.expression)), group);
            sheet.forEach((result, index) => result.numbers = numbersOf(pixels, index));
        } catch (error) {
            if (!(error instanceof Refusal) || error.index < 0)
                throw error;
            sheet[error.index].refusal = error.message;
        }
    }
    return results;
}
