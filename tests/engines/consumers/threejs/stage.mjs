// In the page: builds a case's scene as the manual says to, and draws it.
import * as THREE from 'three';

const side = 256;
export const renderer = new THREE.WebGLRenderer({ preserveDrawingBuffer: true });
renderer.setSize(side, side);

export const pickedColor = numbers => new THREE.Color().setRGB(...numbers, THREE.SRGBColorSpace);

export async function loadMaterial(folder, options) {
    return (await import(`./${folder}/M.js`)).default(options);
}

/** A panorama whose linear colour is `colorAt(u, v)`. */
export function panorama(colorAt) {
    const [width, height] = [128, 64];
    const texels = Array.from({ length: width * height },
        (_, i) => [...colorAt((i % width + 0.5) / width, (Math.floor(i / width) + 0.5) / height), 1].map(THREE.DataUtils.toHalfFloat));
    const texture = new THREE.DataTexture(new Uint16Array(texels.flat()), width, height, THREE.RGBAFormat, THREE.HalfFloatType);
    return Object.assign(texture, {
        mapping: THREE.EquirectangularReflectionMapping, magFilter: THREE.LinearFilter, minFilter: THREE.LinearFilter, needsUpdate: true,
    });
}

async function loadGeometry(folder) {
    const load = async name => (await fetch(`${folder}/${name}`)).arrayBuffer();
    const vertices = new THREE.InterleavedBuffer(new Float32Array(await load('vertices.bin')), 16);
    const geometry = new THREE.BufferGeometry().setIndex(new THREE.BufferAttribute(new Uint32Array(await load('indices.bin')), 1));
    let offset = 0;
    for (const [name, size] of Object.entries({ position: 3, normal: 3, uv: 2, tangent: 4, color: 4 })) {
        geometry.setAttribute(name, new THREE.InterleavedBufferAttribute(vertices, size, offset));
        offset += size;
    }
    return geometry.setAttribute('uv1', new THREE.BufferAttribute(new Float32Array(await load('second_uvs.bin')), 2));
}

function lightOf({ type, color, intensity, position, direction, radius, falloff }) {
    if (type === 'directional') {
        const sun = new THREE.DirectionalLight(pickedColor(color), Math.PI * intensity);
        sun.position.fromArray(direction).negate();
        return sun;
    }
    const [distance, decay] = { urp: [radius, 2], none: [0, 0] }[falloff];
    const lamp = new THREE.PointLight(pickedColor(color), Math.PI * intensity, distance, decay);
    lamp.position.fromArray(position);
    return lamp;
}

/** Gives a PNG in base 64. */
export async function drawCase(folder, { camera: eye, background, ambient, sky, lights, worldFromModel }) {
    const mesh = new THREE.Mesh(await loadGeometry(folder), await loadMaterial(folder));
    mesh.matrixAutoUpdate = false;
    mesh.matrix.fromArray(worldFromModel);
    const scene = new THREE.Scene().add(mesh, new THREE.AmbientLight(pickedColor(ambient), Math.PI), ...lights.map(lightOf));
    scene.background = pickedColor(background);
    if (sky.enabled) {
        scene.environment = panorama(() => pickedColor(sky.horizon)); // the case's sky has one colour
        scene.environmentIntensity = sky.intensity;
    }
    const camera = new THREE.PerspectiveCamera(eye.fov, 1, 0.1, 100);
    camera.position.fromArray(eye.position);
    camera.lookAt(...eye.target);

    renderer.render(scene, camera);
    for (const used of [mesh.geometry, mesh.material, scene.environment])
        used?.dispose();
    return renderer.domElement.toDataURL().split(',')[1];
}
