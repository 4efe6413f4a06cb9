// Gives the game the keys that it can use, by the numbers of engine/ui.h, and leaves the rest to the browser.

const [RELEASED, PRESSED, REPEATED] = [0, 1, 2];
const NAMED = {Escape: 256, Enter: 257, ArrowRight: 262, ArrowLeft: 263, ArrowDown: 264, ArrowUp: 265, F12: 301};
const SIGNS = {Space: ' ', Comma: ',', Period: '.', BracketLeft: '[', BracketRight: ']', Minus: '-', Equal: '='};

// A letter is the one on the key. In a layout with another alphabet, it is the one that a US keyboard has there.
function numberOf({key, code}) {
    const place = /^(?:Key|Digit)(.)$/.exec(code);
    const sign = /^[a-z0-9 ,.[\]]$/i.test(key) ? key.toUpperCase() : place ? place[1] : SIGNS[code];
    return NAMED[key] || (sign ? sign.charCodeAt(0) : 0);
}

export function listenToKeys(wits, signal) {
    const held = new Map(); // By place, since Shift may change a key's name while it is down.

    function release(code) {
        if (held.has(code)) {
            wits._web_take_key(held.get(code), RELEASED);
            held.delete(code);
        }
    }

    function releaseAll() {
        [...held.keys()].forEach(release);
    }

    function press(event) {
        const number = numberOf(event);
        if (event.ctrlKey || event.altKey || event.metaKey) {
            releaseAll(); // A Mac reports no releases while Command is down.
        } else if (number && !(event.key === 'Enter' && event.target.closest?.('a'))) {
            event.preventDefault();
            if (!held.has(event.code)) {
                held.set(event.code, number);
            }
            wits._web_take_key(held.get(event.code), event.repeat ? REPEATED : PRESSED);
        }
    }

    window.addEventListener('keydown', press, {signal});
    window.addEventListener('keyup', event => release(event.code), {signal});
    window.addEventListener('blur', releaseAll, {signal});
}
