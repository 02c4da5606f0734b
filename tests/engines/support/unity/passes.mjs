// The passes of a ShaderLab file, and the variants of each.
import fs from 'node:fs';
import path from 'node:path';

/** The keywords that Unity's shorthands stand for. Those of the built-in pipeline's passes are in surface.hlsl. */
const shorthands = {
    multi_compile_fog: ['_', 'FOG_LINEAR', 'FOG_EXP', 'FOG_EXP2'],
    multi_compile_instancing: ['_', 'INSTANCING_ON'],
};
/** What a project's settings switch on in every shader. */
const projectSets = [['_', 'STEREO_INSTANCING_ON'], ['_', 'UNITY_COLORSPACE_GAMMA']].map(keywords => ({ keywords }));
/** A sun that casts shadows, some lamps and fog. */
const usualKeywords = ['_MAIN_LIGHT_SHADOWS', '_ADDITIONAL_LIGHTS', 'FOG_EXP2', 'SHADOWS_SCREEN', 'LIGHTPROBE_SH'];

/** The texts between two words, each with a directive that gives its lines their numbers in the file. */
function blocksOf(shader, file, opening, closing) {
    return [...shader.matchAll(new RegExp(`^\\s*${opening}\\b([^]*?)^\\s*${closing}\\b`, 'gmd'))].map(block => {
        const before = shader.slice(0, block.indices[1][0]);
        return { name: [...before.matchAll(/Name "(\w+)"/g)].at(-1)?.[1], code: `#line ${before.split('\n').length} "${file}"\n${block[1]}\n` };
    });
}

/** Gives [{name, source}] for a shader whose passes are written out. */
export function writtenPasses(shader, file) {
    const shared = blocksOf(shader, file, 'HLSLINCLUDE', 'ENDHLSL').map(block => block.code).join('');
    return blocksOf(shader, file, 'HLSLPROGRAM', 'ENDHLSL').map(({ name, code }) => ({ name, source: shared + code }));
}

/** The same for a surface shader, whose passes Unity generates. */
export function surfacePasses(shader, file) {
    return blocksOf(shader, file, 'CGPROGRAM', 'ENDCG').flatMap(passesOfSurfaceProgram);
}

function passesOfSurfaceProgram({ code }) {
    const [, surface, model, options] = /#pragma surface (\w+) (\w+)(.*)/.exec(code);
    const vertex = /vertex:(\w+)/.exec(options)?.[1];
    const input = /struct Input \{([^}]*)\}/.exec(code)[1];
    const filled = { worldPos: 'pixel.worldPos', worldNormal: 'pixel.worldNormal', COLOR: 'pixel.color', VFACE: 'face' };
    const members = [...input.matchAll(/(\w+) (\w+)(?: : (\w+))?;/g)]
        .map(([, type, name, semantic]) => ({ type, name, value: filled[semantic ?? name] }));
    const custom = members.filter(member => !member.value);
    const macros = {
        SURFACE: surface,
        OUTPUT: new RegExp(`void ${surface}\\(Input \\w+, inout (\\w+)`).exec(code)[1],
        LIGHTING: `Lighting${model}`,
        LIGHTING_GI: `Lighting${model}_GI`,
        CUSTOM_MEMBERS: custom.map(({ type, name }, i) => `${type} ${name} : TEXCOORD${7 + i};`).join(' '),
        CUSTOM_VERTEX: vertex ? `Input given; ${vertex}(v, given); ${custom.map(({ name }) => `pixel.${name} = given.${name};`).join(' ')}` : '',
        FILL_INPUT: members.map(({ name, value }) => `given.${name} = ${value ?? `pixel.${name}`};`).join(' '),
    };
    const definitions = Object.entries(macros).map(([name, text]) => `#define GENERATED_${name} ${text}\n`).join('');
    const [before, after] = fs.readFileSync(path.join(import.meta.dirname, 'surface.hlsl'), 'utf8').split('// THE SURFACE SHADER\n');
    return ['FORWARDBASE', 'FORWARDADD', ...options.includes('addshadow') ? ['SHADOWCASTER'] : [], 'META'].map(name => ({
        name,
        source: `#define UNITY_PASS_${name}\n${definitions}${before}${code}#line 1 "surface.hlsl"\n${after}`,
    }));
}

const isKeyword = word => !/^_*$/.test(word);

/** A pass as its directives describe it. A variant is a list of the keywords that are on. */
export class Pass {
    #includes;
    #source;
    #pragmas;
    #sets;

    constructor({ name, source }, includes) {
        this.name = name;
        this.#includes = includes;
        this.#source = source;
        this.#pragmas = includes.pragmasOf(source);
        const sets = this.#pragmas.filter(([kind]) => /^(multi_compile|shader_feature)/.test(kind)).map(([kind, ...words]) => ({
            keywords: shorthands[kind] ?? (kind.startsWith('shader_feature') ? ['_', ...words] : words),
            stage: /_(vertex|fragment)$/.exec(kind)?.[1],
        }));
        this.#sets = [...sets, ...projectSets];
    }

    /** The variant with the first of `wanted` that each set has, else with the set's first keyword. */
    variant(wanted = usualKeywords) {
        return this.#sets.map(({ keywords }) => wanted.find(keyword => keywords.includes(keyword)) ?? keywords[0] ?? '_').filter(isKeyword);
    }

    /** Those that differ for a stage, of: the barest, the usual with each keyword in turn, and the two fullest. */
    variants(stage) {
        const all = this.#keywordsOf(stage);
        const variants = [[], ...all.map(keyword => [keyword, ...usualKeywords])].map(wanted => this.variant(wanted));
        return [...new Map([...variants, ...this.fullestVariants()].map(variant => [`${variant}`, variant])).values()];
    }

    /** With the first keyword of every set, and with the last. */
    fullestVariants() {
        const all = this.#sets.flatMap(set => set.keywords).filter(isKeyword);
        return [this.variant(all), this.variant(all.toReversed())];
    }

    /** Gives {text, errors, entry, profile} for the stage 'vertex' or 'fragment'. `edit` may change the source first. */
    program(stage, variant, edit = source => source, options = []) {
        const keywords = this.#keywordsOf(stage);
        const isOn = keyword => variant.includes(keyword);
        const declared = keywords.filter(keyword => !projectSets.some(set => set.keywords.includes(keyword)));
        const target = 10 * Math.max(2.5, ...this.#pragmas.filter(([kind, , ...conditions]) =>
            kind === 'target' && (conditions.length === 0 || conditions.some(isOn))).map(pragma => pragma[1]));
        // Unity lets `if` test a keyword that is off, too.
        const off = declared.filter(keyword => !isOn(keyword)).map(keyword => `static const bool ${keyword} = false;\n`);
        const defines = [...keywords.filter(isOn), ...declared.map(keyword => `${keyword}_KEYWORD_DECLARED`),
            `SHADER_TARGET=${target}`, `SHADER_STAGE_${stage.toUpperCase()}`];
        const { text, errors } = this.#includes.preprocess(off.join('') + edit(this.#source), defines, options);
        return {
            text: text.replace(/^ *#pragma (?!warning).*/gm, ''),
            errors,
            entry: this.#pragmas.find(([kind]) => kind === stage)?.[1],
            profile: `${stage === 'vertex' ? 'vs' : 'ps'}_${target >= 45 ? 5 : 4}_0`,
        };
    }

    #keywordsOf(stage) {
        const sets = this.#sets.filter(set => (set.stage ?? stage) === stage);
        return [...new Set(sets.flatMap(set => set.keywords).filter(isKeyword))];
    }
}
