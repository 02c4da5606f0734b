// The uniforms that URP would set for a case, in Unity's world, whose X is mirrored. Matrices go by column.

const mirrored = ([x, y, z]) => [-x, y, z];
const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const cross = (a, b) => [0, 1, 2].map(i => a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3]);
const scaled = (vector, factor) => vector.map(number => number * factor);
const normalized = vector => scaled(vector, 1 / Math.hypot(...vector));
const fromRows = rows => [0, 1, 2, 3].flatMap(column => rows.map(row => row[column]));
const decoded = value => value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4;
const working = (color, scene) => color.map((value, i) => scene.isLinear && i < 3 ? decoded(value) : value);

/** The least that Unity's inspector takes. */
const nearestPlane = 0.01;

function objectValues(scene) {
    const world = scene.worldFromModel.map((number, i) => (i % 4 === 0) === (i < 4) ? number : -number);
    const [x, y, z, place] = [0, 4, 8, 12].map(first => world.slice(first, first + 3));
    const determinant = dot(x, cross(y, z));
    const inverse = [cross(y, z), cross(z, x), cross(x, y)].map(row => scaled(row, 1 / determinant));
    return {
        unity_ObjectToWorld: world,
        unity_WorldToObject: fromRows([...inverse.map(row => [...row, -dot(row, place)]), [0, 0, 0, 1]]),
        unity_WorldTransformParams: [0, 0, 0, Math.sign(determinant)],
    };
}

function cameraValues({ position, target, fov }) {
    const back = normalized(position.map((number, i) => number - target[i]));
    const right = normalized(cross([0, 1, 0], back));
    const [x, y, z] = [right, cross(back, right), back].map(axis => [...mirrored(axis), -dot(axis, position)]);
    const zoom = 1 / Math.tan(fov * Math.PI / 360);
    const depth = scaled(z, -1);
    return {
        _WorldSpaceCameraPos: mirrored(position),
        _ProjectionParams: [1, nearestPlane, 1000, 0.001],
        _ScaledScreenParams: [256, 256, 1, 1],
        unity_MatrixV: fromRows([x, y, z, [0, 0, 0, 1]]),
        unity_MatrixVP: fromRows([scaled(x, zoom), scaled(y, zoom), depth.with(3, depth[3] - 0.1), depth]),
    };
}

function attenuationOf(light) {
    const range = [1 / light.radius ** 2, 0];
    if (light.type !== 'spot')
        return [...light.type === 'point' ? range : [0, 1], 0, 1];
    const [inner, outer] = [light.innerAngle, light.outerAngle].map(angle => Math.cos(angle * Math.PI / 180));
    const steepness = 1 / Math.max(inner - outer, 0.001);
    return [...range, steepness, -outer * steepness];
}

function lightValues(scene) {
    const main = scene.lights.find(light => light.type === 'directional');
    const others = scene.lights.filter(light => light !== main);
    const colorOf = light => [...scaled(working(light.color, scene), light.intensity), 1];
    const towards = light => [...mirrored(scaled(light.direction, -1)), 0];
    const [red, green, blue] = scene.ambient.map(value => [0, 0, 0, decoded(value)]); // probes are linear in any project
    return {
        _MainLightPosition: main ? towards(main) : [0, 0, 1, 0],
        _MainLightColor: main ? colorOf(main) : [0, 0, 0, 1],
        _AdditionalLightsCount: [8],
        _AdditionalLightsPosition: others.flatMap(light => light.type === 'directional' ? towards(light) : [...mirrored(light.position), 1]),
        _AdditionalLightsColor: others.flatMap(colorOf),
        _AdditionalLightsAttenuation: others.flatMap(attenuationOf),
        _AdditionalLightsSpotDir: others.flatMap(towards),
        unity_LightData: [0, others.length, 1, 0],
        unity_LightIndices: [0, 1, 2, 3, 4, 5, 6, 7],
        unity_SHAr: red,
        unity_SHAg: green,
        unity_SHAb: blue,
    };
}

/** `densityFactor` is what the scene's exponential fog's density is multiplied by, for Unity's Lighting window. */
export function sceneValues(scene, densityFactor) {
    const { mode, color, start, end } = scene.fog;
    const density = scene.fog.density * (mode === 'exp' ? densityFactor : 1);
    return {
        ...objectValues(scene),
        ...cameraValues(scene.camera),
        ...lightValues(scene),
        unity_FogColor: working(color, scene),
        unity_FogParams: [density / Math.sqrt(Math.LN2), density / Math.LN2, -1 / (end - start), (end - nearestPlane) / (end - start)],
    };
}

/** Gives {values, textures} from a .mat and its shader's Properties. A texture is its image's GUID, if it has one. */
export function materialValues(material, shader, scene) {
    const values = {};
    const textures = {};
    for (const [, name, entry] of material.matchAll(/^ {4}- (\w+):(.*(?:\n {6}.*)*)/gm)) {
        const numbers = entry.replace(/m_Texture.*/, '').match(/-?[\d.]+/g).map(Number);
        const declaration = new RegExp(`^.*\\b${name} \\(".*`, 'm').exec(shader)[0];
        if (entry.includes('m_Texture')) {
            textures[name] = /guid: (\w+)/.exec(entry)?.[1];
            values[`${name}_ST`] = numbers;
        } else {
            values[name] = declaration.includes('", Color)') && !declaration.includes('[HDR]') ? working(numbers, scene) : numbers;
        }
    }
    return { values, textures };
}
