// One page, used as a player would use it. Places are in the game's units, as its trace gives them.
'use strict';
const fs = require('fs');
const {setTimeout: sleep} = require('timers/promises');

// Drawing in software is slow, so the screens are small.
const DESKTOP = {width: 512, height: 288, deviceScaleFactor: 1, mobile: false};
const PHONE = {width: 320, height: 180, deviceScaleFactor: 1.5, mobile: true};

class Tab {
    constructor(browser, site) {
        Object.assign(this, {browser, site, lines: [], seen: 0, faults: []});
    }

    async attach() {
        const {targetId} = await this.browser.send('Target.createTarget', {url: 'about:blank'});
        const {sessionId} = await this.browser.send('Target.attachToTarget', {targetId, flatten: true});
        Object.assign(this, {targetId, sessionId});
        const listen = (name, take) => this.browser.on(name, (event, from) => from === sessionId && take(event));
        listen('Runtime.consoleAPICalled', ({type, args}) =>
            (type === 'log' ? this.lines : this.faults).push(args.map(each => each.value).join(' ')));
        listen('Runtime.exceptionThrown', ({exceptionDetails: {text, exception = {}}}) =>
            this.faults.push(exception.description || text));
        // WebGL's errors and refused sounds are only warnings. A picture that is read back is slow, but no fault.
        listen('Log.entryAdded', ({entry: {level, text, url = ''}}) =>
            /error|warning/.test(level) && !/GPU stall/.test(text) && this.faults.push(`${text} ${url}`));
        await Promise.all(['Runtime', 'Log', 'Page'].map(domain => this.send(`${domain}.enable`)));
        await this.resize(DESKTOP);
    }

    close() {
        return this.browser.send('Target.closeTarget', {targetId: this.targetId});
    }

    send(method, params) {
        return this.browser.send(method, params, this.sessionId);
    }

    async resize(screen) {
        this.screen = screen;
        await this.send('Emulation.setDeviceMetricsOverride', screen);
        await this.send('Emulation.setTouchEmulationEnabled', {enabled: screen.mobile, maxTouchPoints: 5});
    }

    async visit(address) {
        await this.send('Page.navigate', {url: this.site + address});
        await this.until(() => this.evaluate('document.readyState === "complete"'), `${address} to load`);
    }

    async play(game, more = '') {
        await this.visit(`play.html?game=${game}&seed=1&trace${more}`);
        await this.expect(/^opening/);
        await this.frames(2);
    }

    async evaluate(expression) {
        const {result} = await this.send('Runtime.evaluate', {expression, awaitPromise: true, returnByValue: true});
        return result.value;
    }

    async frames(count) {
        for (let i = 0; i < count; i++) {
            await this.evaluate('new Promise(requestAnimationFrame)');
        }
    }

    // Returns what `find` first gives that is not false.
    async until(find, what) {
        for (const deadline = Date.now() + 60000; Date.now() < deadline; await sleep(10)) {
            const found = await find();
            if (found) {
                return found;
            }
        }
        throw new Error(`waited in vain for ${what}`);
    }

    // Waits for a line of the trace after the one that was last expected, and returns the match.
    expect(pattern) {
        return this.until(() => {
            const at = this.lines.findIndex((line, i) => i >= this.seen && pattern.test(line));
            this.seen = at >= 0 ? at + 1 : this.lines.length;
            return at >= 0 && pattern.exec(this.lines[at]);
        }, pattern);
    }

    // The same, for a line that has not been written yet.
    expectNew(pattern) {
        this.seen = this.lines.length;
        return this.expect(pattern);
    }

    place(x, y) {
        const scale = Math.min(this.screen.width / 1280, this.screen.height / 720);
        return {x: x * scale, y: y * scale};
    }

    // A tap, on a phone.
    click(x, y) {
        const mouse = type =>
            this.send('Input.dispatchMouseEvent', {type, ...this.place(x, y), button: 'left', clickCount: 1});
        return Promise.all(this.screen.mobile ? [this.touch('touchStart', [x, y]), this.touch('touchEnd')]
            : [mouse('mousePressed'), mouse('mouseReleased')]);
    }

    touch(type, ...places) {
        const touchPoints = places.map(([x, y], id) => ({id, ...this.place(x, y)}));
        return this.send('Input.dispatchTouchEvent', {type, touchPoints});
    }

    key(type, key) {
        const code = /^[a-z]$/.test(key) ? `Key${key.toUpperCase()}` : {'.': 'Period'}[key] || key;
        const windowsVirtualKeyCode = {Escape: 27, Enter: 13, F12: 123}[key] || key.toUpperCase().charCodeAt(0);
        return this.send('Input.dispatchKeyEvent', {type, key, code, windowsVirtualKeyCode});
    }

    press(key) {
        return Promise.all([this.key('keyDown', key), this.key('keyUp', key)]);
    }

    async photograph(path) {
        fs.writeFileSync(path, (await this.send('Page.captureScreenshot')).data, 'base64');
    }
}

module.exports = {DESKTOP, PHONE, Tab};
