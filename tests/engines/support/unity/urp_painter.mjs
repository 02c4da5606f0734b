// Draws the forward pass of a URP export with Direct3D 11, on URP's own functions for lights, ambient light and fog.
import fs from 'node:fs';
import path from 'node:path';
import { PNG } from 'pngjs';
import { damaged } from '../cases.mjs';
import { pictureSide } from '../pictures.mjs';
import { windowsPath } from '../wine.mjs';
import { materialValues, sceneValues } from './urp_values.mjs';

/** The device has one sampler, and its images start at their top row. */
const sampling = `SamplerState deviceSampler : register(s0);
#undef SAMPLE_TEXTURE2D
#undef SAMPLE_TEXTURE2D_GRAD
#undef SAMPLE_TEXTURE2D_LOD
#undef SAMPLE_TEXTURE2D_BIAS
#define SAMPLE_TEXTURE2D_LOD(map, state, uv, level) map.SampleLevel(deviceSampler, (uv) * float2(1.0, -1.0), level)
#define SAMPLE_TEXTURE2D_BIAS(map, state, uv, bias) map.SampleBias(deviceSampler, (uv) * float2(1.0, -1.0), bias)
#define SAMPLE_TEXTURE2D(map, state, uv) map.Sample(deviceSampler, (uv) * float2(1.0, -1.0))
#define SAMPLE_TEXTURE2D_GRAD(map, state, uv, dx, dy) map.SampleGrad(deviceSampler, (uv) * float2(1.0, -1.0), dx, dy)
`;
/** No importer packs the normal maps, so they are read as on the platforms that keep all three channels. */
const plainNormalMaps = '#define UNITY_NO_DXT5nm\n';

/** The pass between Unity's model importer and an sRGB target. */
function drawingSource(source, scene, isMirrored) {
    const entry = stage => new RegExp(`#pragma ${stage} (\\w+)`).exec(source)[1];
    const attributes = /struct Attributes \{[^}]*\}/.exec(source)[0];
    const attribute = (name, value) => attributes.includes(` ${name} : `) ? `imported.${name} = ${value};` : '';
    return `${plainNormalMaps}${damaged(source, 'CBUFFER_START(UnityPerMaterial)', `\n${sampling}$&`)}
#line 1 "drawing"
Interpolators DrawnVertex(float3 position : POSITION, float3 normal : NORMAL, float2 uv : TEXCOORD0, float2 uv2 : TEXCOORD1, float4 tangent : TANGENT, float4 color : COLOR) {
    const float4 mirror = float4(-1.0, 1.0, 1.0, -1.0);
    Attributes imported = (Attributes)0;
    imported.positionOS = float4(position * mirror.xyz, 1.0);
    imported.normalOS = normal * mirror.xyz;
    ${attribute('tangentOS', 'tangent * mirror')}
    ${attribute('uv', 'uv')}
    imported.staticLightmapUV = uv2;
    ${attribute('color', 'color')}
    return ${entry('vertex')}(imported);
}

float4 DrawnFragment(Interpolators input, bool isFront : SV_IsFrontFace) : SV_Target {
    float4 color = saturate(${entry('fragment')}(input${source.includes('FRONT_FACE_SEMANTIC') ? `, isFront != ${isMirrored}` : ''}));
    return float4(${scene.isLinear ? 'LinearToSRGB' : ''}(color.rgb), color.a);
}
`;
}

/** The device binds each buffer to both stages at once, so they must agree on its place. */
function withFixedBuffers(text) {
    let place = 0;
    return text.replace(/\bcbuffer \w+/g, buffer => `${buffer} : register(b${++place})`);
}

export class UrpPainter {
    #builder;
    #device;
    #white;

    constructor(builder, device, folder) {
        this.#builder = builder;
        this.#device = device;
        this.#white = path.join(folder, 'white.png');
        fs.writeFileSync(this.#white, PNG.sync.write({ width: 1, height: 1, data: Buffer.alloc(4, 255) }));
    }

    /** Gives the picture. It throws if the pass cannot be compiled or drawn. */
    async draw(engineCase, pass, densityFactor) {
        const scene = engineCase.scene('unity-urp');
        const shader = engineCase.text('unity-urp', 'M.shader');
        const material = materialValues(engineCase.text('unity-urp', 'M.mat'), shader, scene);
        const values = { ...sceneValues(scene, densityFactor), ...material.values };
        const isMirrored = values.unity_WorldTransformParams[3] < 0;
        const stages = await this.#compile(pass, scene, isMirrored);

        const file = (...names) => windowsPath(engineCase.path(...names));
        const variables = stages.flatMap(stage => [...stage.listing.matchAll(/ (\w+)(?:\[\d+\])?;\s*\/\/ Offset/g)].map(found => found[1]));
        const blends = shader.includes('Blend SrcAlpha');
        const culling = /^ {8}Cull Off/m.test(shader) ? 'none' : isMirrored ? 'front' : 'back';
        const steps = [
            ...[...new Set(variables)].map(name => ['uniform', name, ...values[name] ?? []]),
            ...Object.entries(material.textures).map(([name, guid]) => ['texture', name, ...this.#image(engineCase, guid, scene).toReversed()]),
            ['clear', ...scene.background],
            ['state', blends, 'lequal', !blends, true],
            ['program', ...stages.map(stage => windowsPath(stage.codeFile))],
            ['draw', file('vertices.bin'), file('second_uvs.bin'), file('indices.bin'), culling],
            ['save', file('unity-urp.rgba')],
        ];
        for (const step of steps) {
            const answer = await this.#device.ask(step);
            if (answer?.[0] !== 'done')
                throw new Error(`${answer ?? 'Direct3D crashed'}`);
        }
        return { width: pictureSide, height: pictureSide, data: engineCase.bytes('unity-urp.rgba') };
    }

    async #compile(pass, scene, isMirrored) {
        const variant = pass.variant(['_ADDITIONAL_LIGHTS', `FOG_${scene.fog.mode.toUpperCase()}`, scene.isLinear ? '' : 'UNITY_COLORSPACE_GAMMA']);
        const stages = [];
        for (const [stage, entry] of [['vertex', 'DrawnVertex'], ['fragment', 'DrawnFragment']]) {
            const program = pass.program(stage, variant, source => drawingSource(source, scene, isMirrored));
            const compiled = await this.#builder.compile({ ...program, text: withFixedBuffers(program.text), entry });
            if (!compiled.isCompiled)
                throw new Error(compiled.faults.join('\n'));
            stages.push(compiled);
        }
        return stages;
    }

    /** Gives the file, and whether Unity's importer would have it decoded from sRGB. */
    #image(engineCase, guid, scene) {
        if (!guid)
            return [windowsPath(this.#white), false];
        const [meta, settings] = Object.entries(engineCase.files('unity-urp'))
            .find(([name, bytes]) => name.endsWith('.meta') && bytes.includes(guid));
        return [windowsPath(engineCase.path('unity-urp', path.basename(meta, '.meta'))), scene.isLinear && settings.includes('sRGBTexture: 1')];
    }
}
