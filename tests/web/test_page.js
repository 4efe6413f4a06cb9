// The landing page, and what the page does for any game.
'use strict';
const assert = require('assert/strict');
const fs = require('fs');
const path = require('path');
const {DESKTOP, PHONE} = require('./tab');

async function landing(tab) {
    await tab.resize({...PHONE, height: 640});
    await tab.visit('');
    assert.ok(await tab.evaluate('[...document.images].every(image => image.naturalWidth > 0)'));
    assert.equal(await tab.evaluate('document.documentElement.scrollWidth'), PHONE.width);
    const links = await tab.evaluate('[...document.links].map(link => link.href)');
    assert.deepEqual(links.filter(link => !link.startsWith(tab.site)), []);
    await tab.resize(DESKTOP);
    for (const link of links.filter(each => /inspect|horde|viaduct/.test(each))) {
        await tab.visit(link.slice(tab.site.length));
        await tab.until(() => tab.evaluate('document.body.className === "playing"'), `${link} to play`);
    }
}

async function resizing(tab, {work}) {
    await tab.send('Page.addScriptToEvaluateOnNewDocument',
        {source: 'AudioContext = class extends AudioContext { constructor() { super(); window.audio = this; } }'});
    await tab.play('');
    assert.ok(await tab.evaluate('!window.audio'), 'sound started before a gesture');
    for (const screen of [{...PHONE, deviceScaleFactor: 1.5}, {...DESKTOP, deviceScaleFactor: 0.5}]) {
        await tab.resize(screen);
        await tab.frames(2);
        assert.deepEqual(await tab.evaluate('(({width, height}) => [width, height])(document.querySelector("canvas"))'),
            [screen.width, screen.height].map(length => length * screen.deviceScaleFactor));
        await tab.tap(/^Mute/);
        await tab.expect(/muted/);
    }
    await tab.until(() => tab.evaluate('audio.state === "running"'), 'sound');

    await tab.press('F12');
    const file = path.join(work, 'wits-001.png');
    await tab.until(() => fs.existsSync(file) && fs.statSync(file).size > 10000, 'the picture');
    assert.deepEqual([16, 20].map(at => fs.readFileSync(file).readUInt32BE(at)), [640, 360]);

    await tab.tap('Full screen');
    await tab.until(() => tab.evaluate('!!document.fullscreenElement'), 'full screen');
    await tab.press('f');
    await tab.until(() => tab.evaluate('!document.fullscreenElement'), 'the end of full screen');
}

async function failures(tab) {
    async function expectNotice(pattern) {
        await tab.until(() => tab.evaluate('document.querySelector("#failed").offsetHeight'), 'the notice');
        assert.match(await tab.evaluate('document.querySelector("#reason").textContent'), pattern);
        assert.deepEqual(tab.faults.splice(0).filter(fault => !pattern.test(fault)), []);
    }
    await tab.visit('play.html?game=hoard');
    await expectNotice(/unknown scene 'hoard'/);
    await tab.send('Page.addScriptToEvaluateOnNewDocument',
        {source: 'HTMLCanvasElement.prototype.getContext = () => null'});
    await tab.visit('play.html?game=river');
    await expectNotice(/need WebGL 2/);
}

module.exports = {landing, resizing, failures};
