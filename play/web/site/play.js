// Starts the game that the address names, runs its frames, and says so if it cannot go on.
/* global createWits */
import {openAddress, readAddress} from './address.js';
import {showFailure} from './failure.js';
import {listenToFiles} from './files.js';
import {listenToKeys} from './keys.js';
import * as page from './page.js';
import {listenToPointer} from './pointer.js';

const FILES = ['content.pack', 'DejaVuSans.ttf', 'DejaVuSans-Bold.ttf'];
const MOST_PIXELS = 3840 * 2160;

const canvas = document.querySelector('canvas');
const running = new AbortController();
const isRetry = performance.getEntriesByType('navigation').some(each => each.type === 'reload');
let complaints = []; // What the game has written to stderr in this frame.

function fail(cause, detail = '') {
    if (!running.signal.aborted) {
        running.abort();
        showFailure(cause, [...complaints, detail].join('\n').trim());
    }
}

function complain(line) {
    complaints.push(line);
    console.error(line);
}

async function fetchBytes(name) {
    const response = await fetch(name, {cache: isRetry ? 'reload' : 'default'});
    if (!response.ok) {
        throw new Error(`${name} could not be fetched: ${response.status} ${response.statusText}`);
    }
    return new Uint8Array(await response.arrayBuffer());
}

// Null if it has failed.
async function load() {
    let cause = 'download';
    try {
        const create = createWits;
        // Emscripten would fetch its code itself, but complains if a server does not know the type.
        const [wasmBinary, ...files] = await Promise.all(['wits.wasm', ...FILES].map(fetchBytes));
        cause = 'damage';
        const wits = await create({wasmBinary, page, printErr: complain});
        FILES.forEach((name, i) => wits.FS.writeFile(name, files[i]));
        return wits;
    } catch (error) {
        fail(cause, error.message);
        return null;
    }
}

// No event tells of every change of the pixel ratio, so each frame looks.
function fitCanvas() {
    const {width, height} = canvas.getBoundingClientRect();
    const ratio = Math.min(window.devicePixelRatio, Math.sqrt(MOST_PIXELS / (width * height)));
    const [across, down] = [width, height].map(length => Math.max(1, Math.round(length * ratio)));
    if (canvas.width !== across || canvas.height !== down) {
        Object.assign(canvas, {width: across, height: down});
    }
}

function go(wits) {
    if (!openAddress(wits)) {
        fail(complaints.some(line => line.includes('unknown scene')) ? 'name' : 'damage');
    }
}

function start(wits) {
    const {seed, isTracing} = readAddress();
    fitCanvas();
    if (!wits._web_start(seed, isTracing)) {
        fail(canvas.getContext('webgl2') ? 'damage' : 'graphics');
        return;
    }
    if (isTracing) {
        window.survey = () => wits.ccall('web_survey', 'string');
    }
    go(wits);
}

function runFrames(wits, before) {
    requestAnimationFrame(now => {
        if (running.signal.aborted) {
            return;
        }
        complaints = [];
        fitCanvas();
        if (wits._web_frame(Math.max(0, now - before) / 1000)) {
            runFrames(wits, now);
        } else {
            fail('crash');
        }
    });
}

async function play() {
    const {signal} = running;
    const wits = await load();
    if (!signal.aborted) {
        start(wits);
    }
    if (signal.aborted) {
        return;
    }
    listenToKeys(wits, signal);
    listenToPointer(wits, canvas, signal);
    listenToFiles(signal);
    window.addEventListener('popstate', () => go(wits), {signal});
    window.addEventListener('pagehide', () => {
        running.abort();
        wits._web_stop();
    }, {signal});
    document.body.className = 'playing';
    runFrames(wits, performance.now());
}

window.addEventListener('error', event => fail('crash', event.message));
window.addEventListener('unhandledrejection', event => fail('crash', String(event.reason)));
window.addEventListener('pageshow', event => event.persisted && location.reload()); // The game closed when it was left.
window.addEventListener('popstate', () => running.signal.aborted && location.reload());
canvas.addEventListener('webglcontextlost', () => fail('context'));
play();
