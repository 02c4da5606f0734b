import http from 'node:http';
import path from 'node:path';
import { chromium } from 'playwright-core';
import fs from 'node:fs';
import { pictureSide } from './pictures.mjs';

const mediaTypes = {
    '.html': 'text/html', '.js': 'text/javascript', '.mjs': 'text/javascript', '.wasm': 'application/wasm',
    '.png': 'image/png', '.jpg': 'image/jpeg',
};

function findChromium() {
    const places = process.env.PATH.split(path.delimiter).map(folder => path.join(folder, 'chromium'));
    const found = process.env.GLINT_CHROMIUM ?? places.find(place => fs.existsSync(place));
    if (!found)
        throw new Error('there is no chromium on the PATH; GLINT_CHROMIUM can name it');
    return found;
}

async function serve(files) {
    const server = http.createServer((request, response) => {
        const name = decodeURIComponent(new URL(request.url, 'http://127.0.0.1').pathname.slice(1));
        const isKnown = Object.hasOwn(files, name);
        response.writeHead(isKnown ? 200 : 404, { 'content-type': mediaTypes[path.extname(name)] ?? 'application/octet-stream' });
        response.end(isKnown ? files[name] : undefined);
    });
    await new Promise(resolve => server.listen(0, '127.0.0.1', resolve));
    return server;
}

/**
 * Calls `use(page, url)` with a page of headless Chromium, which has WebGL 2 in software. `files` maps paths to
 * contents, may be added to meanwhile, and is served at `url`. The page can reach nothing else.
 */
export async function withBrowser(files, use) {
    const server = await serve(files);
    const url = `http://127.0.0.1:${server.address().port}/`;
    const browser = await chromium.launch({
        executablePath: findChromium(),
        args: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader', '--disable-gpu-watchdog', '--disable-quic',
            '--no-first-run', '--disable-background-networking', '--disable-component-update', '--disable-sync'],
    });
    try {
        const page = await browser.newPage({ viewport: { width: pictureSide, height: pictureSide } });
        page.setDefaultTimeout(120_000);
        await page.route(address => address.protocol.startsWith('http') && !address.href.startsWith(url), route => route.abort());
        return await use(page, url);
    } finally {
        await browser.close();
        server.close();
    }
}
