// The two that draw a sheet. Each gives its rows of RGBA, or throws a Refusal.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { PNG } from 'pngjs';
import { decodePng, pictureSide } from '../pictures.mjs';
import { buildFolder } from '../places.mjs';
import { Builder } from '../unity/builder.mjs';
import { Pass } from '../unity/passes.mjs';
import { windowsPath } from '../wine.mjs';
import { Refusal } from './sheet.mjs';
import { glintScene, specularColor, unityValues } from './stage.mjs';

const refusalOf = (message, place, text) => new Refusal(message.trim(), text.split('\n')[place.exec(message)?.[1] - 1]);

/** `glint render`, on Glint's library. */
export class GlintPainter {
    #folder;

    constructor(folder) {
        this.#folder = folder;
        fs.mkdirSync(folder, { recursive: true });
    }

    draw(program, group) {
        const isUrp = group.includes[0].startsWith('Packages/');
        const [language, pipeline, mode] = isUrp ? ['HLSL', 'UniversalPipeline', 'UniversalForward'] : ['CG', '', 'ForwardBase'];
        const shader = `Shader "Sheet" {
Properties { _SpecColor ("", Color) = (${specularColor}) }
SubShader { Tags { "RenderPipeline" = "${pipeline}" } Pass { Tags { "LightMode" = "${mode}" } Cull Off
${language}PROGRAM
${group.isGamma ? '' : '#define SHEET_IS_ENCODED'}
${program}
END${language}
} } }`;
        const [shaderFile, scene, picture] = ['shader', 'glint', 'png'].map(ending => path.join(this.#folder, `sheet.${ending}`));
        fs.writeFileSync(shaderFile, shader);
        fs.writeFileSync(scene, JSON.stringify(glintScene(group, 'sheet.shader')));
        const run = spawnSync(path.join(buildFolder, 'bin', 'glint'),
            ['render', scene, '-o', picture, '--size', `${pictureSide}x${pictureSide}`, '--samples', '1'], { encoding: 'utf8' });
        if (run.status !== 0 || run.stderr.includes('warning'))
            throw refusalOf(run.stderr || `glint failed: ${run.error ?? run.signal}`, /sheet\.shader:(\d+)/, shader);
        return decodePng(fs.readFileSync(picture)).data;
    }
}

/** FXC and Direct3D 11, on Unity's includes. `given` is from givenByGlint(). */
export class UnityPainter {
    #includes;
    #builder;
    #device;
    #given;

    constructor(includes, compilers, device, given) {
        this.#includes = includes;
        this.#builder = new Builder(compilers, includes.scratch);
        this.#device = device;
        this.#given = given;
        const vertices = [[0, 0], [2, 0], [0, 2]].flatMap(uv => [...Array(6).fill(0), ...uv, ...Array(8).fill(0)]);
        fs.writeFileSync(this.#file('vertices.bin'), new Float32Array(vertices));
        fs.writeFileSync(this.#file('indices.bin'), new Uint32Array([0, 1, 2]));
        fs.writeFileSync(this.#file('black.png'), PNG.sync.write({ width: 1, height: 1, data: Buffer.from([0, 0, 0, 255]) }));
    }

    async draw(program, group) {
        const stages = await this.#compile(program, group);
        const values = unityValues(group, this.#given);
        const file = name => windowsPath(this.#file(name));
        const found = pattern => [...stages[1].listing.matchAll(pattern)];
        const steps = [
            ...found(/ (\w+)(?:\[\d+\])?;\s*\/\/ Offset/g).map(([, name]) => ['uniform', name, ...values[name] ?? []]),
            ...found(/^\/\/ (\w+) +texture +\w+ +(\w+)/gm)
                .map(([, name, shape]) => ['texture', name, false, ...Array(shape === 'cube' ? 6 : 1).fill(file('black.png'))]),
            ['clear', 1, 1, 1],
            ['state', false, 'always', false, true],
            ['program', ...stages.map(stage => windowsPath(stage.codeFile))],
            ['draw', file('vertices.bin'), file('vertices.bin'), file('indices.bin'), 'none'],
            ['save', file('sheet.rgba')],
        ];
        for (const step of steps) {
            const answer = await this.#device.ask(step);
            if (answer?.[0] !== 'done')
                throw new Error(`${answer ?? 'Direct3D crashed'}`);
        }
        return fs.readFileSync(this.#file('sheet.rgba'));
    }

    async #compile(program, group) {
        const ofPass = this.#includes.target === 'unity' ? ['UNITY_PASS_FORWARDBASE', 'DIRECTIONAL', 'LIGHTPROBE_SH'] : [];
        const source = `${ofPass.map(name => `#define ${name} 1\n`).join('')}#line 1 "sheet"\n${program}`;
        const pass = new Pass({ name: 'sheet', source }, this.#includes);
        const variant = pass.variant([`FOG_${group.fog?.toUpperCase()}`, group.isGamma ? 'UNITY_COLORSPACE_GAMMA' : '']);
        const stages = [];
        for (const stage of ['fragment', 'vertex']) {
            const compiled = await this.#builder.compile(pass.program(stage, variant));
            if (!compiled.isCompiled)
                throw refusalOf(compiled.faults[0], /sheet[(:](\d+)/, program);
            stages.unshift(compiled);
        }
        return stages;
    }

    #file(name) {
        return path.join(this.#includes.scratch, name);
    }
}
