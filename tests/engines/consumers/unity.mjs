// FXC compiles every pass of `unity` and `unity-urp` against Unity's own includes, which --unity names, and
// Direct3D 11 draws URP's forward pass.
import path from 'node:path';
import { damaged, isFiltered } from '../support/cases.mjs';
import { Compilers } from '../support/compilers.mjs';
import { pictureFaults } from '../support/pictures.mjs';
import { workFolder } from '../support/places.mjs';
import { Builder } from '../support/unity/builder.mjs';
import { Includes } from '../support/unity/includes.mjs';
import { declaredNames, nameFaults } from '../support/unity/names.mjs';
import { Pass, surfacePasses, writtenPasses } from '../support/unity/passes.mjs';
import { UrpPainter } from '../support/unity/urp_painter.mjs';
import { buildProgram, WineServer } from '../support/wine.mjs';

export const targets = { 'unity': {}, 'unity-urp': { picture: true, without: ['sky'], blendsEncoded: true } };

const tolerance = 2;
/** What the manual says to multiply the density of exponential fog by. */
const densityFactor = 1.2;
const reflects = /Glossy/;
/** The first case whose shader has each of these is compiled in many variants, and every other in the usual one. */
const traits = [reflects, /LightVertex/, /^ {8}Cull Off/m];
/**
 * The painter draws one pass, with 2D images that repeat and with no other state than alpha blending. And Unity does not draw a
 * transparent mesh's back first, as Glint does.
 */
const undrawable = [reflects, /TEXTURECUBE|SRPDefaultUnlit|ZTest|Blend (?!SrcAlpha OneMinus)|\[Gradient\]|"wrap"/, /"Queue" = "Transparent".*\s+Cull Off/];

/** Unity's own lighting model, to show that the generated passes are sound. */
const standardShader = `CGPROGRAM
#pragma surface surf Standard addshadow
#pragma target 3.5
#include "UnityPBSLighting.cginc"
struct Input { float3 worldPos; };
void surf(Input IN, inout SurfaceOutputStandard o) { o.Albedo = frac(IN.worldPos); }
ENDCG`;

/** The checks against one folder of includes. */
class Examination {
    constructor(includes, compilers, report) {
        this.includes = includes;
        this.builder = new Builder(compilers, includes.scratch);
        this.report = report;
        this.isUrp = includes.target === 'unity-urp';
    }

    shaderOf(engineCase) {
        return engineCase.text(this.includes.target, 'M.shader');
    }

    passesOf(shader, file = 'M.shader') {
        return (this.isUrp ? writtenPasses : surfacePasses)(shader, file).map(pass => new Pass(pass, this.includes));
    }

    async faultsOf(passes, isThorough = false) {
        const faults = new Map();
        for (const pass of passes) {
            // The other passes share the vertex function of the main one.
            const stages = isThorough || !/^(Shadow|Depth(Only|Normals)|Meta|FORWARDADD)/i.test(pass.name) ? ['vertex', 'fragment'] : ['fragment'];
            for (const stage of stages) {
                for (const variant of isThorough ? pass.variants(stage) : [pass.variant()]) {
                    const compiled = await this.builder.compile(pass.program(stage, variant));
                    compiled.faults.forEach(fault => faults.set(fault, faults.get(fault) ?? [pass.name, stage, ...variant].join(' ')));
                }
            }
        }
        return passes.length === 0 ? ['it has no pass'] : [...faults].map(([fault, where]) => `${fault} [${where}]`);
    }

    async compile(cases) {
        const thorough = traits.map(trait => cases.find(engineCase => trait.test(this.shaderOf(engineCase))));
        for (const engineCase of cases) {
            const faults = await this.faultsOf(this.passesOf(this.shaderOf(engineCase)), thorough.includes(engineCase));
            this.report.add(`${engineCase.name}, ${this.includes.name}`, faults);
        }
        this.report.measure(`compilations against ${this.includes.name}`, this.builder.count, `${Math.round(this.builder.seconds)} s in FXC`);
    }

    async runControls(engineCase) {
        const stock = this.passesOf(this.isUrp ? this.includes.universalFile('Shaders/SimpleLit.shader') : standardShader, 'stock')
            .filter(pass => /^(Forward|Shadow|Depth|Meta)/i.test(pass.name));
        this.report.add(`Unity's own shader, ${this.includes.name}`, await this.faultsOf(stock));
        const clashing = damaged(this.shaderOf(engineCase), 'float4 _EmissionColor;', '$& float _ScreenParams;');
        const faults = await this.faultsOf(this.passesOf(clashing).slice(0, 1));
        this.report.control('a property that Unity declares too', faults.filter(fault => fault.includes('_ScreenParams')));
    }

    checkNames(engineCase) {
        const { target, name } = this.includes;
        const names = this.passesOf(this.shaderOf(engineCase))
            .flatMap(pass => [pass.variant(), ...pass.fullestVariants()].flatMap(variant => declaredNames(pass, variant)));
        this.report.add(`the names that ${name} takes`, nameFaults(names, target));
        this.report.control('the other pipeline\'s names', nameFaults(names, this.isUrp ? 'unity' : 'unity-urp'));
    }

    async draw(cases, device) {
        const painter = new UrpPainter(this.builder, device, this.includes.scratch);
        const faultsOf = (engineCase, factor, report) => painter.draw(engineCase, this.passesOf(this.shaderOf(engineCase))[0], factor)
            .then(picture => pictureFaults(picture, engineCase, 'unity-urp', tolerance, report));
        const drawable = cases.filter(engineCase => !undrawable.some(trait => trait.test(this.shaderOf(engineCase))));
        for (const engineCase of drawable) {
            const faults = await faultsOf(engineCase, densityFactor, this.report).catch(error => [error.message]);
            this.report.add(`${engineCase.name}, drawn on ${this.includes.name}`, faults);
        }
        const foggy = drawable.find(engineCase => engineCase.scene('unity-urp').fog.mode === 'exp');
        if (foggy || !isFiltered)
            this.report.control('exponential fog of the scene\'s own density', await faultsOf(foggy, 1));
    }
}

export async function check({ cases, report, options }) {
    if (options.unity.length === 0) {
        report.skip('no folder of Unity\'s includes was given with --unity');
        return;
    }
    const compilers = new Compilers();
    const device = new WineServer(buildProgram('draw', { libraries: ['d3d11', 'd3dcompiler_47', 'dxguid', 'ole32', 'windowscodecs'] }));
    try {
        for (const [index, folder] of options.unity.entries()) {
            const examination = new Examination(new Includes(folder, path.join(workFolder, 'unity', `${index}`)), compilers, report);
            await examination.runControls(cases[0]);
            examination.checkNames(cases[0]);
            await examination.compile(cases);
            if (examination.isUrp)
                await examination.draw(cases, device);
        }
    } finally {
        compilers.close();
        device.close();
    }
}
