// One page, used as a player would use it. Places are in the game's units, as its trace gives them.
'use strict';
const assert = require('assert/strict');
const fs = require('fs');
const {setTimeout: sleep} = require('timers/promises');
const {faultsOf, readSurvey} = require('./survey');

// Drawing in software is slow, so the screens have few pixels. On each of these, a unit is a CSS pixel.
const DESKTOP = {width: 1280, height: 720, deviceScaleFactor: 0.4, mobile: false};
const PHONE = {width: 360, height: 640, deviceScaleFactor: 1, mobile: true};
const SIDEWAYS = {...PHONE, width: 640, height: 360};
// The last two are the least that each shape has.
const PHONES = [[360, 640], [640, 360], [390, 844], [844, 390], [320, 500], [600, 300]]
    .map(([width, height]) => ({...PHONE, width, height}));
const SKIP_PICTURES = `for (const name of ['drawArrays', 'drawArraysInstanced', 'clear', 'bufferData']) {
    WebGL2RenderingContext.prototype[name] = () => {};
}`;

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
            /error|warning/.test(level) && !/GPU stall|loseContext/.test(text) && this.faults.push(`${text} ${url}`));
        await Promise.all(['Runtime', 'Log', 'Page'].map(domain => this.send(`${domain}.enable`)));
        this.skipping = await this.send('Page.addScriptToEvaluateOnNewDocument', {source: SKIP_PICTURES});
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

    // In software, drawing is most of a frame's time, and a survey needs none. So WebGL draws nothing, until the next
    // page after this is called.
    drawPictures() {
        return this.send('Page.removeScriptToEvaluateOnNewDocument', this.skipping);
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
            const found = await Promise.resolve(find()).catch((error) => {
                // A page that a link is just replacing cannot answer, but the next one will.
                if (!/navigated or closed|context was destroyed/.test(error.message)) {
                    throw error;
                }
            });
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

    // A tap, on a phone.
    click(x, y) {
        const mouse = type =>
            this.send('Input.dispatchMouseEvent', {type, x, y, button: 'left', clickCount: 1});
        return Promise.all(this.screen.mobile ? [this.touch('touchStart', [x, y]), this.touch('touchEnd')]
            : [mouse('mousePressed'), mouse('mouseReleased')]);
    }

    // The places are of all the fingers that are down, in the order in which they came. 'touchEnd' lifts them all.
    touch(type, ...places) {
        const touchPoints = places.map(([x, y], id) => ({id, x, y}));
        return this.send('Input.dispatchTouchEvent', {type, touchPoints});
    }

    // With a finger on a phone, and otherwise the left button. Frames pass on the way.
    async drag([x, y], [toX, toY]) {
        const send = (touch, type, share) => {
            const at = {x: x + (toX - x) * share, y: y + (toY - y) * share};
            return this.screen.mobile ? this.touch(touch, ...(touch === 'touchEnd' ? [] : [[at.x, at.y]]))
                : this.send('Input.dispatchMouseEvent', {type, ...at, button: 'left'});
        };
        await send('touchStart', 'mousePressed', 0);
        for (const share of [0.25, 0.5, 1]) {
            await this.frames(2);
            await send('touchMove', 'mouseMoved', share);
        }
        await this.frames(2);
        await send('touchEnd', 'mouseReleased', 1);
        await this.frames(2);
    }

    // All that the last frame drew: see survey.js.
    async survey() {
        return readSurvey(await this.evaluate('window.survey ? survey() : ""'));
    }

    // Waits for a 'target', a 'disabled' button or a 'text' whose label is or matches `label`, and returns it.
    find(kind, label) {
        const fits = each => each.kind === kind && (label.test ? label.test(each.label) : each.label === label);
        return this.until(async () => (await this.survey()).find(fits), `the ${kind} ${label}`);
    }

    // The labels of all that can be pressed, in order.
    async liveTargets() {
        return (await this.survey()).filter(each => each.kind === 'target').map(each => each.label).sort();
    }

    // Clicks or taps a link or a button of the page itself.
    async pressLink(label) {
        const {x, y} = await this.until(() => this.evaluate(`{
            const link = [...document.querySelectorAll('a, button')]
                .find(each => each.offsetHeight && each.textContent === ${JSON.stringify(label)});
            link?.scrollIntoView();
            link?.getBoundingClientRect().toJSON();
        }`), `the link ${label}`);
        await this.click(x + 8, y + 8);
    }

    // Waits for the page to say that the game cannot go on.
    async expectNotice(pattern) {
        assert.match(await this.until(() => this.evaluate('document.querySelector(".failed #failed")?.innerText'),
            'the notice'), pattern);
    }

    // Clicks or taps a button, or another target, by its label, once it has come to rest.
    async tap(label) {
        const {x, y, width, height} = await this.until(async () => {
            const before = await this.find('target', label);
            await this.frames(1);
            const after = await this.find('target', label);
            return before.x === after.x && before.y === after.y && after;
        }, `${label} to rest`);
        await this.click(x + width / 2, y + height / 2);
        await this.frames(2);
    }

    // Fails if text is under 12 CSS pixels or a target under 40, or if any overlaps another or is off the screen.
    // `floating` matches the labels of text that follows things in the picture, and so may be anywhere.
    async checkLayout(what, floating = undefined) {
        await this.frames(2);
        assert.deepEqual(faultsOf(await this.survey(), this.screen, floating), [],
            `${what} at ${this.screen.width} by ${this.screen.height}`);
    }

    // The same on each of the phones, ending on the screen that it began on.
    async checkPhones(what, floating = undefined) {
        const {screen} = this;
        for (const phone of PHONES) {
            await this.resize(phone);
            await this.checkLayout(what, floating);
        }
        await this.resize(screen);
        await this.frames(2);
    }

    async drop(file) {
        for (const type of ['dragEnter', 'dragOver', 'drop']) {
            await this.send('Input.dispatchDragEvent',
                {type, x: 99, y: 99, data: {items: [], files: [file], dragOperationsMask: 1}});
        }
    }

    // Taps a button that asks for a file, and gives it one.
    async choose(label, file) {
        let asked;
        await this.send('Page.setInterceptFileChooserDialog', {enabled: true});
        this.browser.once('Page.fileChooserOpened', event => (asked = event));
        await this.tap(label);
        const {backendNodeId} = await this.until(() => asked, 'the dialog');
        await this.send('DOM.setFileInputFiles', {files: [file], backendNodeId});
    }

    // As a phone does to a tab that is out of sight.
    async loseContext() {
        await this.evaluate(`new Promise(done => {
            const canvas = document.querySelector('canvas');
            canvas.addEventListener('webglcontextlost', () => done());
            canvas.getContext('webgl2').getExtension('WEBGL_lose_context').loseContext();
        })`);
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

module.exports = {DESKTOP, PHONE, PHONES, SIDEWAYS, Tab};
