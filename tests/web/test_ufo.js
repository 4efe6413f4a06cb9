// Hit UFO.
'use strict';
const assert = require('assert/strict');
const {PHONE} = require('./tab');

const RISING = /^(\+\d+|−♥)$/;

// Tabs share their storage, and there may be a best score in it.
async function begin(tab) {
    await tab.visit('');
    await tab.evaluate('localStorage.clear()');
    await tab.play('ufo');
    await tab.expect(/^ufo title score 0 best 0 /);
    await tab.tap('Play');
}

// A disc may have moved on by the time that a shot lands, so this aims at each new picture. Returns the score.
async function score(tab, shoot) {
    await tab.until(async () => {
        const [line, x, y] = await tab.expectNew(/^ufo (?:disc (\S+) (\S+)|lost)/);
        await (line === 'ufo lost' ? tab.tap('Play again') : shoot(Number(x), Number(y)));
        await tab.frames(1);
        return tab.lines.some(each => each.startsWith('ufo hit'));
    }, 'a hit');
    return (await tab.expectNew(/^ufo \w+ score \d+ best ([1-9]\d*)/))[1];
}

async function ufo(tab) {
    await tab.drawPictures();
    await begin(tab);
    const best = await score(tab, (x, y) => tab.click(x, y));
    await tab.loseContext();
    await tab.expectNotice(/interrupted.*best score is safe/s);
    await tab.pressLink('Try again');
    await tab.expect(new RegExp(`^ufo title score 0 best ${best} `));
}

async function ufoByTouch(tab) {
    await tab.resize(PHONE);
    await begin(tab);
    const resting = [20, 500];
    const best = await score(tab, async (x, y) => {
        await tab.touch('touchStart', resting);
        await tab.touch('touchStart', resting, [x, y]);
        await tab.touch('touchEnd');
    });
    // A tab that is discarded is told nothing, so the score must be there already.
    assert.equal(await tab.evaluate('localStorage["wits/ufo_best"]'), `${best}\n`);
}

// With timers stopped, fingers that are still down have each fired by the next frame.
async function ufoFiresAtOnce(tab) {
    await tab.resize(PHONE);
    await begin(tab);
    await tab.expect(/^ufo announcing .* shots 0/);
    await tab.evaluate(`window.setTimeout = () => {};
        for (const pointerId of [7, 8, 9]) {
            document.querySelector('canvas').dispatchEvent(
                new PointerEvent('pointerdown', {pointerType: 'touch', pointerId, clientX: 99, clientY: 300}));
        }`);
    assert.equal((await tab.expect(/^ufo .* shots ([1-9])/))[1], '3');
}

async function ufoLayout(tab) {
    await tab.resize(PHONE);
    await tab.play('ufo');
    await tab.checkPhones('the rules');
    await tab.tap('Endless');
    await tab.expect(/^ufo disc/);
    await tab.tap('Pause');
    await tab.find('disabled', 'Restart');
    assert.deepEqual(await tab.liveTargets(), ['Inspect', 'Menu', 'Mute', 'Pause']);
    await tab.checkPhones('a pause', RISING);
    await tab.tap('Inspect');
    await tab.checkPhones('the inspector', RISING);
    await tab.tap('Inspect');
    await tab.tap('Pause');
    await tab.find('target', 'Play again');
    await tab.checkPhones('the end', RISING);
    assert.match(tab.lines.filter(line => line.startsWith('ufo lost')).pop(), /shots 0$/, 'a button fired a shot');
}

async function ufoInspectorPauses(tab) {
    await tab.resize(PHONE);
    await begin(tab);
    await tab.tap('Inspect');
    await tab.tap('Inspect');
    await tab.find('text', 'Paused');
    await tab.tap('Pause');
    await tab.expect(/^resumed/);
}

module.exports = {ufo, ufoByTouch, ufoFiresAtOnce, ufoLayout, ufoInspectorPauses};
