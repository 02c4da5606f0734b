// A folder of Unity's own includes, and the preprocessing that Unity does before it calls FXC.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

const universal = 'com.unity.render-pipelines.universal';

/** What Unity defines for Direct3D 11 on a desktop, in its default tier. */
const platform = ['SHADER_API_D3D11', 'SHADER_API_DESKTOP', 'UNITY_ENABLE_REFLECTION_BUFFERS', 'UNITY_PBS_USE_BRDF1',
    'UNITY_SPECCUBE_BOX_PROJECTION', 'UNITY_SPECCUBE_BLENDING', 'UNITY_LIGHT_PROBE_PROXY_VOLUME', 'UNITY_LIGHTMAP_FULL_HDR'];

/** UNITY_VERSION of a release's first version: 202230 for 2022.3, and 60010000 for 6000.1. */
function versionNumber(release) {
    const [major, minor] = release.split('.').map(Number);
    return major >= 6000 ? 10000 * (major + minor) : 100 * major + 10 * minor;
}

/** Unity's preprocessor, unlike that of C, expands two macros before it pastes them. */
const pasting = ['GENERATED_PASTED(a,b)=a##b', 'GENERATED_PASTE(a,b)=GENERATED_PASTED(a,b)'];
const forC = source => source.replaceAll('#include_with_pragmas', '#include').replace(/\w+(?: *## *\w+)+/g,
    words => words.split('##').reduce((left, right) => `GENERATED_PASTE(${left},${right})`));

function copyIncludes(from, to) {
    for (const name of fs.readdirSync(from, { recursive: true }).filter(name => /\.(hlsl|cginc)$/.test(name))) {
        fs.mkdirSync(path.dirname(path.join(to, name)), { recursive: true });
        fs.writeFileSync(path.join(to, name), forC(fs.readFileSync(path.join(from, name), 'utf8')));
    }
}

export class Includes {
    #universalFolder;
    #pragmas = new Map();
    #defines = [...platform, ...pasting];

    /** `folder` is an editor's CGIncludes, or holds URP's packages. `scratch` is emptied, and takes what is written. */
    constructor(folder, scratch) {
        fs.rmSync(scratch, { recursive: true, force: true });
        this.scratch = scratch;
        if (fs.existsSync(path.join(folder, 'UnityCG.cginc'))) {
            this.target = 'unity';
            this.name = path.resolve(folder);
            copyIncludes(folder, scratch);
            return;
        }
        // A package cache puts @ and a version after each name, and includes name a package without it.
        const packages = new Map(fs.readdirSync(folder).filter(name => name.startsWith('com.unity.render-pipelines.'))
            .map(name => [name.split('@')[0], path.join(folder, name)]));
        this.#universalFolder = packages.get(universal);
        if (!this.#universalFolder)
            throw new Error(`${folder} holds neither UnityCG.cginc nor the package ${universal}`);
        packages.forEach((from, name) => copyIncludes(from, path.join(scratch, 'Packages', name)));
        const manifest = JSON.parse(this.universalFile('package.json'));
        this.target = 'unity-urp';
        this.name = `URP ${manifest.version}`;
        this.#defines.push(`UNITY_VERSION=${versionNumber(manifest.unity)}`);
    }

    universalFile(name) {
        return fs.readFileSync(path.join(this.#universalFolder, name), 'utf8');
    }

    /** The words of each #pragma that is in force. Many shaders have the same directives. */
    pragmasOf(source) {
        const directives = source.match(/^\s*#(?!line).*/gm).join('\n');
        if (!this.#pragmas.has(directives)) {
            const { text } = this.preprocess(directives, ['SHADER_TARGET=35']);
            this.#pragmas.set(directives, [...text.matchAll(/^\s*#pragma (.*)/gm)].map(found => found[1].trim().split(/\s+/)));
        }
        return this.#pragmas.get(directives);
    }

    /** Gives {text, errors}. FXC's own preprocessor cannot read URP 17, so that of C is used. */
    preprocess(source, defines, options = []) {
        const run = spawnSync('x86_64-w64-mingw32-cpp', ['-undef', '-nostdinc', '-w',
            `-I${this.scratch}`, ...[...this.#defines, ...defines].map(name => `-D${name}`), ...options, '-'],
        { input: forC(source), encoding: 'utf8', maxBuffer: 1 << 26 });
        if (run.error)
            throw run.error;
        const text = run.stdout.replace(/^# (\d+) "(?:.*\/)?(.*)".*/gm, (_, line, file) => `#line ${Math.max(line, 1)} "${file}"`);
        // HLSL lets a macro paste any two tokens. C complains, and does the same.
        return { text, errors: run.stderr.split('\n').filter(line => /\berror: (?!pasting)/.test(line)).join('\n') };
    }
}
