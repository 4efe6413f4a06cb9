// The scene viewer and the inspector.
'use strict';
const assert = require('assert/strict');
const {execFileSync} = require('child_process');
const fs = require('fs');
const path = require('path');
const {DESKTOP} = require('./tab');

async function inspector(tab, {work}) {
    await tab.play('courtyard', '&follow=1');
    await tab.press('p');
    await tab.expect(/^paused/);
    await tab.tap('Inspect');
    await tab.expect(/^inspector open/);
    await tab.find('text', /^\w+ 1$/);
    await tab.click(640, 360); // Where the agent that is followed is.
    await tab.expect(/^chose none/);
    await tab.press('.');
    await tab.expect(/^at tick/);
    await tab.press('b');
    const file = path.join(work, 'wits-001.rec');
    await tab.until(() => fs.existsSync(file) && fs.statSync(file).size > 0, 'the recording');
}

// What the desktop has recorded comes to the same hash here.
async function replay(tab, {work, wits}) {
    const file = path.join(work, 'yard.rec');
    const [, hash] = /^Hash: (\w+)/m.exec(execFileSync(wits,
        ['run', path.join(__dirname, '../../content/courtyard.yaml'), '--seconds', '1', '--record', file]));
    await tab.play('courtyard');
    await tab.drop(file);
    await tab.expect(/^The recording ends here/);
    await tab.expect(new RegExp(`^at tick \\d+ hash ${hash}`));
}

// While a scene is paused, only input changes its picture. Returns a call that tells whether it has since the last.
async function watchPausedScene(tab) {
    await tab.drawPictures();
    const pictures = [];
    async function hasChanged() {
        await tab.frames(2);
        pictures.unshift((await tab.send('Page.captureScreenshot')).data);
        return pictures[0] !== pictures[1];
    }
    await tab.play('courtyard');
    await tab.press('p');
    await tab.expect(/^paused/);
    await hasChanged();
    return hasChanged;
}

async function mouse(tab) {
    const hasChanged = await watchPausedScene(tab);
    const send = (type, x, more) => tab.send('Input.dispatchMouseEvent', {type, x, y: 400, ...more});
    await send('mouseWheel', 500, {deltaX: 0, deltaY: -200});
    assert.ok(await hasChanged(), 'the wheel did not zoom');
    await send('mousePressed', 500, {button: 'right'});
    await send('mouseMoved', 700, {button: 'right'});
    await send('mouseReleased', 700, {button: 'right'});
    assert.ok(await hasChanged(), 'a drag did not slide the scene');
}

async function touch(tab) {
    await tab.resize({...DESKTOP, mobile: true});
    const hasChanged = await watchPausedScene(tab);
    for (const answer of [/^muted/, /^unmuted/]) {
        await tab.click(1216, 34);
        await tab.expect(answer);
    }
    assert.ok(!await hasChanged(), 'a button stayed lit after a tap');

    await tab.touch('touchStart', [500, 400]);
    for (const x of [600, 700]) { // In the frame of a press it is not yet known whether a panel takes the drag.
        await tab.touch('touchMove', [x, 400]);
        await tab.frames(2);
    }
    await tab.touch('touchEnd');
    assert.ok(await hasChanged(), 'a drag did not turn the scene');

    await tab.touch('touchStart', [540, 400], [740, 400]);
    await tab.touch('touchMove', [340, 400], [940, 400]);
    await tab.touch('touchEnd');
    assert.ok(await hasChanged(), 'a pinch did not zoom');
    assert.deepEqual(await tab.evaluate('[scrollX, scrollY, visualViewport.scale]'), [0, 0, 1]);
}

async function names(tab, {work, wits}) {
    execFileSync(wits, ['pack', path.join(__dirname, 'names.yaml'), '--output', path.join(work, 'content.pack')]);
    await tab.send('Page.addScriptToEvaluateOnNewDocument', {source: `{
        const {fillText} = CanvasRenderingContext2D.prototype;
        window.drawn = new Set();
        CanvasRenderingContext2D.prototype.fillText = function (letter, x, y) {
            fillText.call(this, letter, x, y);
            if (this.getImageData(0, 0, this.canvas.width, this.canvas.height).data.some(Boolean)) drawn.add(letter);
        };
    }`});
    await tab.play('names');
    assert.deepEqual(new Set(await tab.evaluate('[...drawn]')), new Set('庭院안뜰守卫경비병'));
}

module.exports = {inspector, replay, mouse, touch, names};
