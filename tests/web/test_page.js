// The landing page, and what the page does for any game.
'use strict';
const assert = require('assert/strict');
const {execFileSync} = require('child_process');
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
    await tab.drawPictures();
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

async function noFullScreen(tab) {
    await tab.send('Page.addScriptToEvaluateOnNewDocument', {source: 'delete Document.prototype.fullscreenEnabled'});
    await tab.play('');
    await tab.find('target', 'Mute');
    assert.ok(!(await tab.liveTargets()).includes('Full screen'));
}

// Each page that the landing page leads to is there, with its pictures and the heading that a link names.
async function manual(tab) {
    await tab.resize(PHONE);
    await tab.visit('');
    const {count, broken} = await tab.evaluate(`(async () => {
        const pages = new Map();
        const broken = [];
        const links = new Set([location.href]);
        for (const link of links) {
            const [address, anchor] = link.split('#');
            if (!pages.has(address)) {
                const response = await fetch(address);
                const text = response.headers.get('Content-Type') === 'text/html' ? await response.text() : '';
                const page = response.ok && new DOMParser().parseFromString(text, 'text/html');
                pages.set(address, page);
                for (const each of page ? page.querySelectorAll('a[href], img') : []) {
                    const {href, origin} = new URL(each.getAttribute('href') ?? each.getAttribute('src'), address);
                    origin === location.origin && links.add(href);
                }
            }
            if (!pages.get(address) || (anchor && !pages.get(address).getElementById(anchor))) {
                broken.push(link);
            }
        }
        return {count: pages.size, broken};
    })()`);
    assert.deepEqual(broken, []);
    assert.ok(count > fs.readdirSync(path.join(__dirname, '../../docs')).length);
    for (const [label, heading] of [['Install', 'Adding Wits'], ['Contents', 'Wits'], ['Games', ' Wits']]) {
        await tab.pressLink(label);
        await tab.until(() => tab.evaluate(`document.readyState === 'complete' &&
            document.querySelector('h1').textContent.startsWith('${heading}')`), heading);
        assert.equal(await tab.evaluate('document.documentElement.scrollWidth'), PHONE.width);
    }
}

async function menu(tab) {
    const expectPlace = (title, query) => tab.until(async () =>
        await tab.evaluate('document.title + location.search') === title + query, `${title} at ${query}`);
    await tab.resize({...PHONE, deviceScaleFactor: 3});
    await tab.visit('play.html?trace&game=ufo&inspect');
    await tab.find('target', 'Menu');
    await tab.checkLayout('three pixels to one');
    await tab.resize(PHONE);
    await tab.frames(2);
    await expectPlace('Wits: Hit UFO', '?trace&game=ufo&inspect');
    await tab.tap('Menu');
    await expectPlace('Wits', '?trace=');
    await tab.checkPhones('the menu');

    const {x, y} = await tab.find('target', 'Hit UFO');
    await tab.drag([x + 20, y + 10], [x + 120, y + 10]);
    await tab.tap('The courtyard'); // It is still there, so the drag was no tap.
    await expectPlace('Wits: The courtyard', '?trace=&game=courtyard');
    for (const [steps, opened, ...place] of [[-1, 'menu', 'Wits', '?trace='],
        [-1, 'ufo', 'Wits: Hit UFO', '?trace&game=ufo&inspect'], [1, 'menu', 'Wits', '?trace=']]) {
        await Promise.all([tab.expectNew(new RegExp(`^opening ${opened}`)), tab.evaluate(`history.go(${steps})`)]);
        await expectPlace(...place);
    }
    await tab.pressLink('← Home');
    await expectPlace('Wits: game AI for C', '');
}

async function failures(tab, {work}) {
    async function expectNotice(pattern) {
        await tab.expectNotice(pattern);
        await tab.until(() => tab.evaluate('document.readyState === "complete"'), 'the page');
        tab.faults.splice(0);
    }
    await tab.resize(PHONE);
    await tab.visit('play.html?game=hoard');
    await expectNotice(/no such game/);
    assert.match(await tab.evaluate('document.querySelector("#details").textContent'), /unknown scene 'hoard'/);

    await tab.send('Network.enable');
    await tab.send('Network.setCacheDisabled', {cacheDisabled: true});
    const block = urls => tab.send('Network.setBlockedURLs', {urls});
    const faults = [
        ...['content.pack', 'wits.js', 'keys.js'].map(name =>
            [/Check your connection/, () => block([`*/${name}`]), () => block([])]),
        ...['content.pack', 'wits.wasm', 'DejaVuSans.ttf'].map(name => path.join(work, name)).map(file =>
            [/arrived damaged/, () => fs.writeFileSync(file, '<p>Log in to use this network'), () => fs.rmSync(file)]),
    ];
    for (const [words, cause, mend] of faults) {
        await cause();
        await tab.visit('play.html?game=river&trace');
        await expectNotice(words);
        await mend();
        await tab.pressLink('Try again');
        await tab.find('target', 'Next');
        tab.faults.splice(0);
    }

    await tab.send('Page.addScriptToEvaluateOnNewDocument',
        {source: 'HTMLCanvasElement.prototype.getContext = () => null'});
    await tab.visit('play.html?game=river');
    await expectNotice(/need WebGL 2/);
}

// One game's rules fail in play, and another's files are missing. The player is told, and the page goes on.
async function brokenContent(tab, {work, wits}) {
    const content = path.join(__dirname, '../../content');
    const flow = path.join(work, 'ufo_flow.yaml');
    fs.writeFileSync(flow, fs.readFileSync(path.join(content, 'ufo_flow.yaml'), 'utf8')
        .replace('lives -= 1', 'lives = lives / (lives - most_lives)'));
    execFileSync(wits, ['pack', flow, path.join(content, 'ufo_waves.yaml'), '--output',
        path.join(work, 'content.pack')]);
    await tab.resize(PHONE);
    await tab.play('');
    await tab.tap('Priests and Devils');
    await tab.find('text', 'Priests and Devils cannot run');
    await tab.checkPhones('a game that cannot run');
    await tab.tap('Try again');
    await tab.expect(/^failed river/);
    await tab.expect(/^failed river/);
    await tab.tap('Close');

    await tab.tap('Hit UFO');
    await tab.tap('Play');
    await tab.expect(/^notice ufo_flow.yaml:\d+: /);
    await tab.until(async () => {
        await tab.press('Enter');
        return (await tab.expectNew(/^ufo (lost|announcing|flying)/))[1] !== 'lost';
    }, 'another game');
    assert.deepEqual(tab.faults.splice(0).filter(fault => !/no puzzle|ufo_flow/.test(fault)), []);
}

module.exports = {landing, resizing, noFullScreen, manual, menu, failures, brokenContent};
