// Gives the game the mouse, and fingers as if they were one: a tap clicks, one finger drags, and two pinch for the
// wheel and drag for the right button. On a button, or in a game that has no pinch, each new finger takes over and
// presses at once.

const SECOND_FINGER_WAIT = 90; // Milliseconds. The first finger of a pinch must not click.
const SLIP = 8; // CSS pixels that a finger may wander and still not be dragging.
const NOTCH_ZOOM = 1 / 0.85;
const NOTCH_SIZES = [100, 3, 1]; // In pixels, lines and pages.

function distance(a, b) {
    return Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
}

class Fingers {
    constructor(game) {
        this.game = game;
        this.down = new Map();
        this.state = 'none'; // Or waiting, pressing, dragging, pinching, or spent until all have been lifted.
    }

    press() {
        if (this.state === 'waiting') {
            this.state = 'pressing';
            this.game.buttons(true, false);
        }
    }

    // Returns how far apart the two are.
    followPair() {
        const [a, b] = this.down.values();
        this.game.move({clientX: (a.clientX + b.clientX) / 2, clientY: (a.clientY + b.clientY) / 2});
        return Math.max(1, distance(a, b));
    }

    add(event) {
        const isAtOnce = this.game.pressesAtOnce(event);
        if (isAtOnce) {
            this.down.clear();
        }
        this.down.set(event.pointerId, event);
        this.game.cancel();
        clearTimeout(this.timer);
        this.state = ['waiting', 'pinching'][this.down.size - 1] || 'spent';
        if (this.state === 'waiting') {
            this.first = event;
            this.game.move(event);
            if (isAtOnce) {
                this.press();
            } else {
                this.timer = setTimeout(() => this.press(), SECOND_FINGER_WAIT);
            }
        } else if (this.state === 'pinching') {
            this.spread = this.followPair();
            this.game.buttons(false, true);
        }
    }

    move(event) {
        if (!this.down.has(event.pointerId)) {
            return;
        }
        this.down.set(event.pointerId, event);
        if (this.state === 'pinching') {
            const spread = this.followPair();
            this.game.wheel(Math.log(spread / this.spread) / Math.log(NOTCH_ZOOM));
            this.spread = spread;
        } else if (this.state === 'dragging' || (this.state !== 'spent' && distance(event, this.first) > SLIP)) {
            this.press();
            this.state = 'dragging';
            this.game.move(event);
        }
    }

    lift(event) {
        if (!this.down.has(event.pointerId)) {
            return;
        }
        if (event.type === 'pointerup') {
            this.press();
        } else {
            this.game.cancel();
        }
        this.down.delete(event.pointerId);
        this.state = this.down.size ? 'spent' : 'none';
        this.game.buttons(false, false);
        this.game.lose();
    }
}

export function listenToPointer(wits, canvas, signal) {
    const pixelOf = ({clientX, clientY}) =>
        [clientX * canvas.width / canvas.clientWidth, clientY * canvas.height / canvas.clientHeight];
    const game = {
        move: event => wits._web_take_pointer(...pixelOf(event)),
        buttons: wits._web_take_buttons,
        wheel: wits._web_take_wheel,
        lose: wits._web_lose_pointer,
        pressesAtOnce: event => wits._web_presses_at_once(...pixelOf(event)),
        cancel: () => {
            game.lose();
            game.buttons(false, false);
        },
    };
    const fingers = new Fingers(game);
    const listen = (name, take) => canvas.addEventListener(name, take, {signal, passive: false});
    const listenToBoth = (name, finger, mouse) =>
        listen(name, event => (event.pointerType === 'touch' ? finger(event) : mouse(event)));

    function followMouse(event) {
        game.move(event);
        game.buttons((event.buttons & 1) !== 0, (event.buttons & 6) !== 0);
    }

    listenToBoth('pointerdown', event => fingers.add(event), event => {
        canvas.setPointerCapture(event.pointerId); // So that a drag ends even outside the window.
        followMouse(event);
    });
    listenToBoth('pointermove', event => fingers.move(event), followMouse);
    listenToBoth('pointerup', event => fingers.lift(event), followMouse);
    listenToBoth('pointercancel', event => fingers.lift(event), game.cancel);
    listenToBoth('pointerleave', () => {}, game.cancel);
    listen('contextmenu', event => event.preventDefault());
    listen('wheel', event => {
        event.preventDefault();
        // A pinch on a touchpad comes as small turns with Control.
        const boost = event.ctrlKey && Math.abs(event.deltaY) < 30 ? 6 : 1;
        game.wheel(-boost * event.deltaY / NOTCH_SIZES[event.deltaMode]);
    });
}
