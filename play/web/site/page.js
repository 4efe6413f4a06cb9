// What the game asks of the page, through bridge.js.

export {announce} from './address.js';
export {askForFile, takeFile} from './files.js';
export {drawLetter, measureLetter} from './letters.js';

const root = document.documentElement;
let hasHadGesture = false;
let isTouched = false;
let findAudio = () => null;

function noteGesture(event) {
    hasHadGesture = hasHadGesture || event.key !== 'Escape'; // Browsers do not count that one.
    // Safari starts a context only from within a gesture, and a phone stops one when it is locked.
    const audio = findAudio();
    if (audio && audio.state !== 'running') {
        audio.resume().catch(() => {});
    }
}

window.addEventListener('keydown', noteGesture);
window.addEventListener('pointerup', noteGesture);
window.addEventListener('pointerdown', event => (isTouched = event.pointerType === 'touch'));
window.addEventListener('pointerup', () => (isTouched = false));

// `find` gives the AudioContext, once there is one.
export function allowsSound(find) {
    findAudio = find;
    return hasHadGesture && (!navigator.userActivation || navigator.userActivation.hasBeenActive);
}

export function allowsFullScreen() {
    return Boolean(document.fullscreenEnabled);
}

export function toggleFullScreen() {
    if (isTouched) {
        // A touch is a gesture only when it ends.
        window.addEventListener('pointerup', toggleFullScreen, {once: true});
    } else if (document.fullscreenElement) {
        document.exitFullscreen();
    } else {
        root.requestFullscreen().catch(() => {});
    }
}

export function download(name, bytes) {
    const href = URL.createObjectURL(new Blob([bytes], {type: 'application/octet-stream'}));
    Object.assign(document.createElement('a'), {href, download: name}).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
}

// Storage throws if the player has forbidden it.
export function readKept(name) {
    try {
        return localStorage.getItem(name);
    } catch (error) {
        return null;
    }
}

export function writeKept(name, text) {
    try {
        localStorage.setItem(name, text);
    } catch (error) {
        console.warn(`${name} was not kept: ${error.message}`);
    }
}
