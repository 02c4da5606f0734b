// The scene in which the expressions are evaluated, and the uniforms that Unity would set for it.
import { sceneValues } from '../unity/urp_values.mjs';
import { evaluate } from './sheet.mjs';

const camera = { position: [1.5, 2, 5], target: [0.2, -0.1, 0], fov: 40 };
const ambient = [0.3, 0.4, 0.5];
const fogOf = group => ({ mode: group.fog ?? 'off', color: [0.5, 0.6, 0.7], start: 2, end: 9, density: 0.15 });
const lights = [
    { type: 'directional', color: [1, 0.9, 0.7], intensity: 1.25, direction: [-0.48, -0.8, -0.36] },
    { type: 'point', color: [0.9, 0.5, 0.3], intensity: 2, radius: 5, position: [1, 2, 0.5], direction: [0, 0, -1] },
    { type: 'spot', color: [0.3, 0.6, 1], intensity: 3, radius: 7, position: [-1, 3, 1], direction: [0, -0.8, -0.6], innerAngle: 20, outerAngle: 45 },
];

/** The mesh is mirrored and unevenly scaled, so that a normal's matrix is not a direction's. */
export function glintScene(group, shaderFile) {
    return {
        glint: 1,
        colorSpace: group.isGamma ? 'gamma' : 'linear',
        camera,
        ambient,
        fog: fogOf(group),
        materials: { M: shaderFile },
        nodes: [
            { mesh: 'builtin:plane', material: 'M', position: [0.3, -0.2, 0.1], rotation: [25, 40, 10], scale: [-1.5, 0.75, 1.25] },
            ...lights.map(({ position, ...light }) => ({ position, light: { ...light, falloff: 'urp' } })),
        ],
    };
}

const matrices = ['unity_ObjectToWorld', 'unity_WorldToObject', 'unity_MatrixV', 'unity_MatrixInvV', 'unity_MatrixVP', 'unity_MatrixInvVP',
    'unity_MatrixInvP', 'glstate_matrix_projection', 'unity_CameraProjection'];
const vectors = ['unity_WorldTransformParams', '_ProjectionParams', '_ScreenParams', '_ZBufferParams', 'unity_FogParams'];

/** Glint chooses the camera's planes, so the matrices and what follows from them are read from its own picture. */
export async function givenByGlint(painter) {
    const columns = matrices.flatMap(name => [0, 1, 2, 3].map(column => `transpose(${name})[${column}]`));
    const results = await evaluate(painter, { includes: ['UnityCG.cginc'], fog: 'linear' }, [...columns, ...vectors]);
    const numbers = results.flatMap(result => result.numbers.slice(0, 4));
    return Object.fromEntries([...matrices.map(name => [name, numbers.splice(0, 16)]), ...vectors.map(name => [name, numbers.splice(0, 4)])]);
}

/** Lights, colours and the camera's place are worked out here, and not taken from Glint. */
export function unityValues(group, given) {
    const worldFromModel = given.unity_ObjectToWorld;
    const values = sceneValues({ camera, ambient, lights, worldFromModel, fog: fogOf(group), isLinear: !group.isGamma }, 1);
    return {
        ...values,
        ...given,
        _ScaledScreenParams: given._ScreenParams,
        _ScaleBiasRt: [1, 0, 1, 1],
        _WorldSpaceLightPos0: values._MainLightPosition,
        _LightColor0: values._MainLightColor,
        _SpecColor: specularColor,
        unity_SpecCube0_BoxMin: [0, 0, 0, 1],
    };
}

/** Of 0 and 1 only, which are the same in both colour spaces. */
export const specularColor = [1, 0, 1, 1];
