// Whether Glint knows every name that a folder of includes takes.
import fs from 'node:fs';
import path from 'node:path';
import { sourceFolder } from '../places.mjs';

/** What no effect can declare in any target, what every material has, and this harness's own. */
const beyondEffects = /^((half|fixed|uint|min1[06](float|uint))(\d(x\d)?)?|sampler\d\w+|tex(\dD|CUBE|RECT)\w*|Texture(\d|Cube)\w+|as(float|uint)|rcp|__\w+|_Time|_SpecColor|Light)$/;

/** The variables, functions and types that preprocessed HLSL declares outside any function. */
function globalsOf(text) {
    let outline = text.replace(/^#.*/gm, '').replace(/\bcbuffer\s+\w+[^{]*\{([^}]*)\}/g, '$1');
    for (let before; before !== outline;) {
        before = outline;
        outline = outline.replace(/\{[^{}]*\}/g, ';').replace(/\([^()]*\)/g, '@');
    }
    return [...outline.matchAll(/[\w>]\s+([A-Za-z_]\w*)\s*(?=[;@[=:])/g)].map(found => found[1]);
}

function knownNames(target) {
    const read = name => fs.readFileSync(path.join(sourceFolder, 'presets/exports/unity/names', `${name}.regex`), 'utf8');
    const pattern = `${read('everywhere')}|${read(target === 'unity' ? 'built_in' : 'urp')}`;
    return new RegExp(`^(${pattern.replace(/#.*|\s/g, '')})$`);
}

/** The names that a variant of a pass declares, but for those of the effect and its host, which Glint keeps apart. */
export function declaredNames(pass, variant) {
    const { text } = pass.program('fragment', variant);
    const fromIncludes = text.split(/^(?=#line)/m).filter(part => !/^#line \d+ "M\.shader"/.test(part)).join('');
    const macros = pass.program('fragment', variant, undefined, ['-dM']).text.matchAll(/^#define (\w+)\b(?!\()/gm);
    return [...globalsOf(fromIncludes), ...[...macros].map(found => found[1])];
}

export function nameFaults(names, target) {
    const known = knownNames(target);
    const unknown = [...new Set(names)].filter(name => !known.test(name) && !beyondEffects.test(name));
    return unknown.length === 0 ? [] : [`presets/exports/unity/names lacks ${unknown.join(' ')}`];
}
