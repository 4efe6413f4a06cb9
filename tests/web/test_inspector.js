// The inspector's input, and what it and the arena show on the ground.
'use strict';
const assert = require('assert/strict');
const {labels, pause} = require('./arena');
const {PHONE} = require('./tab');

async function scrollSetsNoBreak(tab) {
    await tab.resize(PHONE);
    await tab.play('arena', '&follow=6&inspect');
    await pause(tab);
    const before = await tab.find('target', 'watching');
    await tab.drag([before.x + 40, before.y + 20], [before.x + 40, before.y - 40]);
    assert.ok((await tab.find('target', 'watching')).y < before.y - 20, 'the chart did not scroll');
    assert.deepEqual(tab.lines.filter(line => /^break at/.test(line)), []);
    await tab.tap('watching');
    await tab.expect(/^break at watching for the agent/);
}

async function restartKeepsBreaks(tab) {
    await tab.play('arena', '&follow=0&inspect');
    await tab.tap('sneaking');
    await tab.expect(/^break at sneaking/);
    await tab.tap('Restart');
    await tab.expect(/^arena begins/);
    await tab.tap('Sneak');
    await tab.expect(/^Break: hero 0 entered sneaking/);
}

async function pausedButtons(tab) {
    await tab.play('arena');
    await pause(tab);
    await tab.find('disabled', 'Strike');
    await tab.find('disabled', 'Sneak');
    await tab.press('c');
    await tab.frames(2);
    await tab.press('p');
    await tab.find('target', 'Strike');
    await tab.expectNew(/^arena player/);
    assert.match((await tab.expectNew(/^arena player.*/))[0], /running$/);
}

async function holdingGoesBack(tab) {
    await tab.play('courtyard', '&inspect');
    await tab.find('text', /^[3-9]\.\d+ s +tick/);
    const ticks = [];
    for (const autoRepeat of [false, true, true]) {
        await tab.send('Input.dispatchKeyEvent', {type: 'keyDown', key: '[', code: 'BracketLeft', autoRepeat});
        ticks.push(Number((await tab.expect(/^at tick (\d+)/))[1]));
    }
    assert.deepEqual(ticks, [ticks[0], ticks[0] - 60, ticks[0] - 120]);
}

async function followedIsInspected(tab) {
    await tab.play('courtyard');
    await pause(tab);
    await tab.tap('Next');
    await tab.tap('Inspect');
    await tab.find('text', /^\w+ 0$/);
    await tab.tap('Next');
    await tab.expect(/^following 1/);
    await tab.find('text', /^\w+ 1$/);
    await tab.tap('All');
    await tab.expect(/^overview/);
    assert.ok(!(await labels(tab)).some(label => /^health/.test(label)), 'an agent is still inspected');
}

async function cameraLetsGo(tab) {
    for (const letGo of [() => tab.click(640, 370), () => tab.tap('Inspect')]) {
        await tab.play('arena', '&follow=6&inspect');
        await pause(tab);
        await tab.expectNew(/^arena camera on 6 /);
        await letGo();
        await tab.expect(/^arena camera on 0 /);
    }
}

// The hero starts at 9.5, 38, in a level that is 44 deep.
async function lookingHasALimit(tab) {
    await tab.resize(PHONE);
    await tab.play('arena');
    await pause(tab);
    for (let i = 0; i < 2; i++) {
        await tab.touch('touchStart', [40, 460], [120, 460]);
        await tab.frames(2);
        await tab.touch('touchMove', [240, 160], [320, 160]);
        await tab.frames(2);
        await tab.touch('touchEnd');
    }
    await tab.expect(/^arena camera on 0 at -?0\.0 44\.0/);
}

// How many pixels of the picture's middle are near to a colour.
async function countPixels(tab, colour) {
    await tab.frames(2);
    const {data} = await tab.send('Page.captureScreenshot', {clip: {x: 0, y: 130, width: 360, height: 300, scale: 1}});
    return tab.evaluate(`(async () => {
        const picture = await createImageBitmap(new Blob([Uint8Array.from(atob('${data}'), c => c.charCodeAt(0))]));
        const pen = new OffscreenCanvas(picture.width, picture.height).getContext('2d');
        pen.drawImage(picture, 0, 0);
        const bytes = pen.getImageData(0, 0, picture.width, picture.height).data;
        const isNear = at => [${colour}].every((value, i) => Math.abs(bytes[at + i] - value) < 16);
        return bytes.filter((_, at) => at % 4 === 0 && isNear(at)).length;
    })()`);
}

async function ringsShow(tab) {
    await tab.drawPictures();
    await tab.resize(PHONE);
    const [hearing, wanderArea] = [[224, 166, 255], [212, 255, 106]];
    const cases = [['arena', 6, hearing], ['arena', 10, wanderArea], ['viaduct', 5, wanderArea]];
    for (const [game, agent, colour] of cases) {
        await tab.play(game, `&follow=${agent}&inspect`);
        await tab.tap('Chart');
        await tab.until(async () => await countPixels(tab, colour) > 150, `a line round agent ${agent} of ${game}`);
    }
    await tab.tap('Layers');
    await tab.find('text', 'wander area');
    await tab.play('arena');
    await tab.tap('Rings');
    await tab.find('text', /^A sentry hears/);
}

module.exports = {
    scrollSetsNoBreak, restartKeepsBreaks, pausedButtons, holdingGoesBack, followedIsInspected, cameraLetsGo,
    lookingHasALimit, ringsShow,
};
