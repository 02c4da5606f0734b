// In the page: what web developers do with a material. Most uses are judged by one of three.js's own materials.
import * as THREE from 'three';
import { loadMaterial, panorama, pickedColor, renderer } from './stage.mjs';

const caseColor = pickedColor([0.8, 0.35, 0.2]);
const lambert = (parameters = {}) => new THREE.MeshLambertMaterial({ color: caseColor, ...parameters });

function placed(object, x, y, z, members = {}) {
    object.position.set(x, y, z);
    return Object.assign(object, members);
}

/** A ball over a floor. Its geometry is three.js's own, with neither tangents nor colours. */
class Stage {
    scene = new THREE.Scene();
    camera = placed(new THREE.PerspectiveCamera(40, 1, 0.1, 50), 1, 2.5, 5);
    sun = placed(new THREE.DirectionalLight(0xffffff, 2), -2, 4, 1);

    constructor(material) {
        this.material = material;
        this.mesh = new THREE.Mesh(new THREE.SphereGeometry(0.8, 48, 24), material);
        this.floor = placed(new THREE.Mesh(new THREE.PlaneGeometry(6, 6).rotateX(-Math.PI / 2), lambert()), 0, -1.2, 0);
        this.scene.add(this.mesh, this.floor, this.sun, new THREE.AmbientLight(0xffffff, 0.3));
        this.camera.lookAt(0, -0.3, 0);
        Object.assign(renderer, { toneMapping: THREE.NoToneMapping, outputColorSpace: THREE.SRGBColorSpace, clippingPlanes: [] });
        Object.assign(renderer.shadowMap, { enabled: true, type: THREE.PCFShadowMap });
    }

    replaceMesh(mesh) {
        this.scene.remove(this.mesh).add(mesh);
        this.mesh = mesh;
        return mesh;
    }

    castShadowsFrom(light) {
        this.scene.remove(this.sun).add(light);
        light.castShadow = this.mesh.castShadow = this.floor.receiveShadow = true;
    }

    draw() {
        renderer.render(this.scene, this.camera);
        const gl = renderer.getContext();
        const pixels = new Uint8Array(4 * gl.drawingBufferWidth * gl.drawingBufferHeight);
        gl.readPixels(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
        return pixels;
    }
}

function picture(material, ...changes) {
    const stage = new Stage(material);
    for (const change of changes)
        change(stage);
    return stage.draw();
}

const drawOnce = stage => stage.draw();
const casters = {
    directional: () => placed(new THREE.DirectionalLight(0xffffff, 2), -2, 4, 1),
    point: () => placed(new THREE.PointLight(0xffffff, 50), -2, 4, 1),
    spot: () => placed(new THREE.SpotLight(0xffffff, 50), -2, 4, 1),
};
if (THREE.ShaderChunk.lights_pars_begin.includes('SunLight')) {
    const { SunLight } = await import('./lights/SunLight.js');
    casters.sun = () => placed(new SunLight(0xffffff, 2), -2, 4, 1);
}

function instances(stage) {
    const mesh = stage.replaceMesh(new THREE.InstancedMesh(stage.mesh.geometry, stage.material, 3));
    for (const i of [0, 1, 2]) {
        mesh.setMatrixAt(i, new THREE.Matrix4().makeRotationZ(i).scale(new THREE.Vector3(0.3, 0.8, 0.5)).setPosition(i - 1, 0, 0));
        mesh.setColorAt(i, new THREE.Color().setHSL(i / 3, 0.5, 0.7));
    }
}

function batch(stage) {
    const { geometry } = stage.mesh;
    const mesh = stage.replaceMesh(new THREE.BatchedMesh(2, geometry.attributes.position.count, geometry.index.count, stage.material));
    const shape = mesh.addGeometry(geometry);
    for (const i of [0, 1])
        mesh.setMatrixAt(mesh.addInstance(shape), new THREE.Matrix4().makeRotationZ(i).scale(new THREE.Vector3(0.4, 1, 1)).setPosition(i - 0.5, 0, 0));
}

function skin(stage) {
    const { geometry } = stage.mesh;
    const heights = Array.from({ length: geometry.attributes.position.count }, (_, i) => 0.5 + geometry.attributes.position.getY(i) / 1.6);
    geometry.setAttribute('skinIndex', new THREE.Uint16BufferAttribute(heights.flatMap(() => [0, 1, 0, 0]), 4));
    geometry.setAttribute('skinWeight', new THREE.Float32BufferAttribute(heights.flatMap(up => [1 - up, up, 0, 0]), 4));
    const bones = [new THREE.Bone(), new THREE.Bone()];
    stage.replaceMesh(new THREE.SkinnedMesh(geometry, stage.material)).add(...bones).bind(new THREE.Skeleton(bones));
    placed(bones[1], 0.8, 0.3, 0).rotateZ(-0.8);
}

function morph(stage) {
    const { geometry } = stage.mesh;
    const { position, normal } = geometry.clone().scale(1.8, 0.4, 1).attributes;
    geometry.morphAttributes = { position: [position], normal: [normal] };
    stage.mesh.updateMorphTargets();
    stage.mesh.morphTargetInfluences[0] = 0.7;
}

/** Each is made after a first frame. */
const changes = {
    'a hemisphere light': ({ scene }) => scene.add(new THREE.HemisphereLight(0x88aaff, 0x44ff00, 1.5)),
    'a point light': ({ scene }) => scene.add(placed(new THREE.PointLight(0x88ff88, 6, 5, 1), 2, 0, 2)),
    'a spot light with a map': ({ scene }) => scene.add(placed(new THREE.SpotLight(0xffffff, 40, 0, 0.2, 0.6), 1, 0, 4,
        { map: panorama((u, v) => [u, v, 1 - u]) })),
    'a light removed': ({ scene, sun }) => scene.remove(sun),
    'Fog': ({ scene }) => scene.fog = new THREE.Fog(0x8899ff, 3, 7),
    'FogExp2': ({ scene }) => scene.fog = new THREE.FogExp2(0x8899ff, 0.15),
    'tone mapping': ({ sun }) => [renderer.toneMapping, sun.intensity] = [THREE.ACESFilmicToneMapping, 12],
    'linear output': () => renderer.outputColorSpace = THREE.LinearSRGBColorSpace,
    'clipping planes': () => renderer.clippingPlanes = [new THREE.Plane(new THREE.Vector3(1, 0, 0))],
    'variance shadow maps': stage => {
        renderer.shadowMap.type = THREE.VSMShadowMap;
        stage.floor.material = stage.material;
        stage.castShadowsFrom(casters.directional());
    },
    'instances': instances,
    'a batch': batch,
    'a skin': skin,
    'morph targets': morph,
    'a mirrored mesh': ({ mesh }) => mesh.scale.set(-1.5, 0.7, 1),
    'back faces': ({ material }) => Object.assign(material, { side: THREE.BackSide, needsUpdate: true }),
    'flat shading': ({ material }) => Object.assign(material, { flatShading: true, needsUpdate: true }),
    'opacity': ({ material }) => Object.assign(material, { transparent: true, opacity: 0.4, needsUpdate: true }),
};
for (const [kind, makeLight] of Object.entries(casters)) {
    changes[`the shadow of a ${kind} light`] = stage => {
        stage.floor.material = stage.material;
        stage.castShadowsFrom(makeLight());
    };
}
if (THREE.ShaderChunk.lights_fragment_begin.includes('getLightProbeIrradiance')) {
    changes['a light probe'] = ({ scene }) =>
        scene.add(new THREE.LightProbe(new THREE.SphericalHarmonics3().fromArray(Array.from({ length: 27 }, (_, i) => 0.6 / (1 + i)))));
}

/**
 * By name. `pictures(load)` gives three: the export's, one that it must match, and one that it must not.
 * `needs` is a text of the module without which the use must fail.
 */
const uses = {};

const needs = {
    'Fog': '#include <fog_fragment>',
    'tone mapping': '#include <tonemapping_fragment>',
    'a skin': '#include <skinnormal_vertex>',
    'instances': 'worldFromObject *= instanceMatrix;',
    'the shadow of a spot light': ' * unshadowed',
};
for (const [use, change] of Object.entries(changes)) {
    uses[use] = {
        caseName: 'effect-lambert',
        needs: needs[use],
        pictures: async load => [picture(await load(), drawOnce, change), picture(lambert(), drawOnce, change), picture(lambert())],
    };
}

for (const [kind, makeLight] of Object.entries(casters)) {
    const cast = stage => stage.castShadowsFrom(makeLight());
    uses[`an effect's holes in the shadow of a ${kind} light`] = {
        caseName: 'effect-dissolve',
        needs: kind === 'point' ? 'followMaterial(mesh, "customDistanceMaterial", renderer);' : undefined,
        async pictures(load) {
            const gone = (await load()).clone();
            gone.uniforms._Amount.value = 1;
            const unseen = lambert({ colorWrite: false, depthWrite: false });
            return [picture(gone, skin, cast, drawOnce), picture(lambert({ visible: false }), cast), picture(unseen, skin, cast)];
        },
    };
    for (const [frame, earlier] of Object.entries({ first: [], second: [drawOnce] })) {
        uses[`a cut-out's ${frame} shadow from a ${kind} light`] = {
            caseName: 'mode-two-sided-cut-out',
            async pictures(load) {
                const material = await load();
                material.uniforms._SpecColor.value.set('black');
                const stock = { color: 'white', side: THREE.DoubleSide, map: material.uniforms._MainTex.value.clone() };
                const tilt = ({ mesh }) => mesh.rotateX(2.5);
                return [picture(material, tilt, cast, ...earlier), picture(lambert({ ...stock, alphaTest: 0.6 }), tilt, cast),
                    picture(lambert(stock), tilt, cast)];
            },
        };
    }
}

const box = ({ mesh }) => mesh.rotateY(0.9).geometry = new THREE.BoxGeometry(1.5, 1.5, 1.5).applyMatrix4(new THREE.Matrix4().makeRotationX(0.4));
const addTangents = ({ mesh }) => mesh.geometry.computeTangents();
const mirror = ({ mesh }) => mesh.scale.x = -1;

function turnVOver({ mesh }) {
    const { uv } = mesh.geometry.attributes;
    for (let i = 0; i < uv.count; i++)
        uv.setY(i, 1 - uv.getY(i));
}

const evenly = ({ scene }) => scene.add(new THREE.AmbientLight(new THREE.Color(0.2, 0.4, 0.6), Math.PI));
const noFloor = ({ scene, floor }) => scene.remove(floor);

/** Its colour towards a direction is 0.5 + 0.2 * direction, once it has been turned half round. */
function onlyEnvironment({ scene, mesh }) {
    scene.clear().add(mesh);
    scene.environment = panorama((u, v) => new THREE.Vector3()
        .setFromSphericalCoords(0.4, Math.PI * (1 - v), Math.PI / 2 - 2 * Math.PI * u).addScalar(1).toArray());
    scene.environmentRotation.y = Math.PI;
    scene.environmentIntensity = 0.5;
}

/** A perfect mirror in that environment, for a mesh at the origin. */
const idealMirror = () => new THREE.ShaderMaterial({
    vertexShader: `varying vec3 place, outwards;
        void main() { place = position; outwards = normal; gl_Position = projectionMatrix * viewMatrix * vec4(place, 1); }`,
    fragmentShader: `varying vec3 place, outwards;
        void main() {
            vec3 mirrored = reflect(normalize(place - cameraPosition), normalize(outwards));
            gl_FragColor = linearToOutputTexel(vec4(0.5 + 0.2 * mirrored, 1));
        }`,
});

Object.assign(uses, {
    'a normal map without tangents': {
        caseName: 'mode-mirrored',
        needs: 'vSurfaceTangent == vec4(0.0) ? derived : ',
        pictures: async load => [picture(await load(), box, mirror), picture(await load(), box, mirror, addTangents),
            picture(await load(), box, mirror, addTangents, turnVOver)],
    },
    'glTF\'s V': {
        caseName: 'mode-mirrored',
        pictures: async load => [picture(await load({ flipV: true }), box, turnVOver), picture(await load(), box, addTangents),
            picture(await load(), box, turnVOver)],
    },
    'vertex colours without the attribute': {
        caseName: 'mode-vertex-colours',
        pictures: async load => [picture(await load()), picture(lambert({ color: 'white' })), picture(lambert({ color: 'black' }))],
    },
    'an even environment': {
        caseName: 'effect-lambert',
        needs: 'isMeshStandardMaterial = true;',
        pictures: async load => [picture(await load(), noFloor, drawOnce, ({ scene }) => scene.environment = panorama(() => [0.2, 0.4, 0.6])),
            picture(lambert(), noFloor, evenly), picture(lambert(), noFloor)],
    },
    'a mirror\'s environment, after cloning': {
        caseName: 'effect-ggx',
        async pictures(load) {
            const material = await load();
            material.uniforms._Color.value = new THREE.Color('white');
            material.uniforms._Metallic.value = material.uniforms._Smoothness.value = 1;
            picture(material, onlyEnvironment);
            return [picture(material.clone(), onlyEnvironment), picture(idealMirror(), noFloor),
                picture(material, onlyEnvironment, ({ scene }) => scene.environmentRotation.y = 0)];
        },
    },
    'a clone with its own values': {
        caseName: 'effect-lambert',
        async pictures(load) {
            const [first, other] = [await load(), await load()];
            const clone = first.clone();
            first.uniforms._Color.value.set('teal');
            other.uniforms._Color.value.set('teal');
            return [picture(clone), picture(lambert()), picture(first)];
        },
    },
    'an orthographic camera': {
        caseName: 'effect-blinn-phong',
        needs: 'isOrthographic ? vec3(0.0, 0.0, 1.0) : ',
        async pictures(load) {
            const from = z => stage => stage.camera = placed(new THREE.OrthographicCamera(-1, 1, 1, -1, 0.1, 50), 0, 0, z);
            return [picture(await load(), from(1.2)), picture(await load(), from(30)), picture(lambert(), from(30))];
        },
    },
    'time': {
        caseName: 'effect-dissolve',
        async pictures(load) {
            const [running, set, still] = [await load(), await load(), await load()];
            running.time = 2;
            set.uniforms._Time.value.set(0.1, 2, 4, 6);
            return [picture(running), picture(set), picture(still)];
        },
    },
});

export const listUses = () => Object.entries(uses).map(([use, { caseName, needs }]) => ({ use, caseName, needs }));

function countDifferent(first, second, tolerance) {
    let count = 0;
    for (let at = 0; at < first.length; at += 4)
        count += [0, 1, 2].some(channel => Math.abs(first[at + channel] - second[at + channel]) > tolerance) ? 1 : 0;
    return count;
}

/** Gives the faults. A few pixels may lie on an edge that rounding has moved. */
export async function tryUse(use, folder, tolerance) {
    const [drawn, expected, other] = await uses[use].pictures(options => loadMaterial(folder, options));
    const [wrong, shown] = [drawn, other].map(pixels => countDifferent(pixels, expected, tolerance));
    if (shown < 500)
        return [`it shows in only ${shown} pixels`];
    return wrong <= 10 ? [] : [`${wrong} pixels differ`];
}
