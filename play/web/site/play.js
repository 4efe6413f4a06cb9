// Starts the game that the address names, runs its frames, and says so if it cannot go on.
/* global createWits */
import {listenToFiles} from './files.js';
import {listenToKeys} from './keys.js';
import * as page from './page.js';
import {listenToPointer} from './pointer.js';

const FILES = ['content.pack', 'DejaVuSans.ttf', 'DejaVuSans-Bold.ttf'];
const MOST_PIXELS = 3840 * 2160;

const canvas = document.querySelector('canvas');
const running = new AbortController();
let complaints = []; // What the game has written to stderr in this frame.

function fail(reason) {
    if (!running.signal.aborted) {
        running.abort();
        document.querySelector('#reason').textContent = [...complaints, reason].join('\n').trim();
        document.body.className = 'failed';
    }
}

function complain(line) {
    complaints.push(line);
    console.error(line);
}

async function fetchBytes(name) {
    const response = await fetch(name);
    if (!response.ok) {
        throw new Error(`${name} could not be fetched: ${response.status} ${response.statusText}`);
    }
    return new Uint8Array(await response.arrayBuffer());
}

async function load() {
    // Emscripten would fetch this itself, but complains if a server does not know its type.
    const [wasmBinary, ...files] = await Promise.all(['wits.wasm', ...FILES].map(fetchBytes));
    const wits = await createWits({wasmBinary, page, printErr: complain});
    FILES.forEach((name, i) => wits.FS.writeFile(name, files[i]));
    return wits;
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

function start(wits) {
    const asked = new URLSearchParams(location.search);
    const whole = (name, otherwise) => (/^\d{1,15}$/.test(asked.get(name)) ? Number(asked.get(name)) : otherwise);
    fitCanvas();
    return wits.ccall('web_start', 'boolean', ['string', 'number', 'number', 'boolean', 'boolean'], [
        asked.get('game') || '', whole('seed', Date.now()), Math.min(whole('follow', -1), 1e9), asked.has('inspect'),
        asked.has('trace'),
    ]);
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
            fail('');
        }
    });
}

async function play() {
    const {signal} = running;
    const wits = await load();
    if (!start(wits)) {
        fail('');
        return;
    }
    listenToKeys(wits, signal);
    listenToPointer(wits, canvas, signal);
    listenToFiles(signal);
    if (new URLSearchParams(location.search).has('trace')) {
        window.survey = () => wits.ccall('web_survey', 'string');
    }
    window.addEventListener('pagehide', () => {
        running.abort();
        wits._web_stop();
    }, {signal});
    document.body.className = 'playing';
    runFrames(wits, performance.now());
}

window.addEventListener('error', event => fail(event.message));
window.addEventListener('unhandledrejection', event => fail(String(event.reason)));
window.addEventListener('pageshow', event => event.persisted && location.reload()); // The game closed when it was left.
canvas.addEventListener('webglcontextlost', () => fail('The browser has taken its graphics away from this page.'));
document.querySelector('#enlarge').hidden = !document.fullscreenEnabled;
document.querySelector('#enlarge').addEventListener('click', page.toggleFullScreen);
play().catch(error => fail(error.message || String(error)));
