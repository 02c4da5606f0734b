// Chromium opens the page of each `glsl-es` export.
import { withBrowser } from '../support/browser.mjs';
import { damaged } from '../support/cases.mjs';
import { decodePng, pictureFaults } from '../support/pictures.mjs';

export const targets = { 'glsl-es': { picture: true, roundsVertices: true } };

const tolerance = 2;

/** Runs in the page. Glint's picture has one sample, and shows time 0. */
function holdStill() {
    const getContext = HTMLCanvasElement.prototype.getContext;
    HTMLCanvasElement.prototype.getContext = function (kind, wishes) {
        return getContext.call(this, kind, { ...wishes, antialias: false, preserveDrawingBuffer: true });
    };
    const drawElements = WebGL2RenderingContext.prototype.drawElements;
    WebGL2RenderingContext.prototype.drawElements = function (...words) {
        drawElements.apply(this, words);
        // After the frame's last pass.
        queueMicrotask(() => window.drawn ??= { error: this.getError(), png: this.canvas.toDataURL().split(',')[1] });
    };
    performance.now = () => 0;
}

/** Runs in the page, which puts the cause of a failure in place of its caption. */
function outcome() {
    const caption = document.querySelector('p').textContent;
    return caption.endsWith('drag to turn it') ? window.drawn : { error: caption };
}

export async function check({ cases, report }) {
    const files = {};
    await withBrowser(files, async (page, url) => {
        const faultsOf = async (html, engineCase, keptIn = null) => {
            files['M.html'] = html;
            await page.goto(`${url}M.html`);
            const { error, png } = await (await page.waitForFunction(outcome, null, { polling: 50 })).jsonValue();
            return error ? [`WebGL says ${error}`] : pictureFaults(decodePng(Buffer.from(png, 'base64')), engineCase, 'glsl-es', tolerance, keptIn);
        };
        await page.addInitScript(holdStill);
        for (const engineCase of cases)
            report.add(engineCase.name, await faultsOf(engineCase.text('glsl-es', 'M.html'), engineCase, report));
        const html = cases[0].text('glsl-es', 'M.html');
        report.control('a darker picture', await faultsOf(damaged(html, /fragColor = shadePixel/, 'fragColor = 0.9 * shadePixel'), cases[0]));
        report.control('a shader that does not compile', await faultsOf(damaged(html, /out vec4 fragColor/, 'out vec5 fragColor'), cases[0]));
    });
}
