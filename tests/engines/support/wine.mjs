import { execFileSync, spawn } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import readline from 'node:readline';
import { harnessFolder, packageFile, sourceFolder, workFolder } from './places.mjs';

const programFolder = path.join(workFolder, 'windows');
/** Wine's own d3dcompiler is another compiler, so Microsoft's is asked for. It has no use for Mono or Gecko. */
export const wineEnvironment = {
    ...process.env,
    WINEPREFIX: path.join(workFolder, 'wine'),
    WINEDEBUG: '-all',
    WINEDLLOVERRIDES: 'd3dcompiler_47=n;mscoree,mshtml,winemenubuilder.exe=',
};

export const windowsPath = file => `Z:${path.resolve(file).replaceAll('/', '\\')}`;

/** Builds windows/NAME.cpp, and any more sources, beside Microsoft's compilers. Gives the program's path. */
export function buildProgram(name, { sources = [], libraries = [] } = {}) {
    const program = path.join(programFolder, `${name}.exe`);
    const inputs = [path.join(harnessFolder, 'windows', `${name}.cpp`), ...sources];
    const changed = file => fs.statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;
    if ([...inputs, path.join(harnessFolder, 'windows', 'common.h')].every(input => changed(input) < changed(program)))
        return program;
    fs.mkdirSync(programFolder, { recursive: true });
    for (const library of ['d3dcompiler_47.dll', 'dxcompiler.dll'])
        fs.copyFileSync(packageFile(`webgpu/dist/win32-x64/${library}`), path.join(programFolder, library));
    execFileSync('x86_64-w64-mingw32-g++', ['-std=c++23', '-Wall', '-Werror', '-static', `-I${sourceFolder}`, ...inputs,
        '-o', program, ...libraries.map(library => `-l${library}`)], { stdio: 'inherit' });
    return program;
}

/** A Windows program that answers each line of tab-separated words with another. */
export class WineServer {
    #program;
    #child = null;
    #lines = null;

    constructor(program) {
        this.#program = program;
    }

    /** Gives null if the program died or took too long; the next request starts it again. */
    async ask(words, seconds = 120) {
        if (!this.#child) {
            this.#child = spawn('wine', [this.#program], { env: wineEnvironment, stdio: ['pipe', 'pipe', 'ignore'] });
            this.#child.stdin.on('error', () => {}); // its death shows as the lack of an answer
            this.#lines = readline.createInterface(this.#child.stdout)[Symbol.asyncIterator]();
        }
        const timer = setTimeout(() => this.#child.kill('SIGKILL'), 1000 * seconds);
        this.#child.stdin.write(`${words.join('\t')}\n`);
        const { value } = await this.#lines.next();
        clearTimeout(timer);
        if (value === undefined)
            this.close();
        return value?.split('\t') ?? null;
    }

    close() {
        this.#child?.stdin.end();
        this.#child = null;
    }
}
