// Priests and Devils.
'use strict';
const assert = require('assert/strict');
const {PHONE, SIDEWAYS} = require('./tab');

async function river(tab) {
    await tab.play('river');
    for (let crossings = 0; crossings < 11; crossings++) {
        await tab.expect(new RegExp(`^river waiting .* crossings ${crossings} `));
        await tab.tap('Next');
    }
    await tab.expect(/^river won 0P0D .* crossings 11 /);
}

async function tapAll(tab, ...labels) {
    for (const label of labels) {
        await tab.tap(label);
    }
}

// `counter` is 0 for priests, 1 for devils and 2 for seats.
async function addOne(tab, counter) {
    await tab.find('text', 'Seats');
    const {x, y} = (await tab.survey()).filter(each => each.kind !== 'text' && each.label === '+')[counter];
    await tab.click(x + 20, y + 20);
    await tab.frames(2);
}

function placeOf(tab, thing) {
    return tab.lines.filter(line => line.startsWith(`${thing} at `)).pop().split(' ').slice(2).map(Number);
}

async function riverByTouch(tab) {
    await tab.resize(PHONE);
    await tab.play('river');
    await tab.checkPhones('the start');
    await tab.tap('The graph');
    await tab.find('text', '0P0D');
    await tab.checkPhones('the whole graph');
    await tapAll(tab, 'Close', 'New');
    await addOne(tab, 2);
    await tab.expect(/fewest 5/);
    await tab.checkPhones('a new game');
    await tapAll(tab, 'Close', '+Priest', '+Devil', '+Devil', 'Cross');
    await tab.expect(/^refused: By the rules, devils may not outnumber priests in the boat/);
    await tab.checkPhones('a refusal');
    await tapAll(tab, 'Land', '+Priest', 'Cross');
    await tab.expect(/^river outnumbered 2P3D/);
    await tab.checkPhones('a loss');
    await tapAll(tab, 'Play again', 'Auto');
    await tab.expect(/^river won/);
    await tab.checkPhones('a win');
}

// Each of the largest party stands clear of the panels, and answers a tap beside it, while another finger rests.
async function riverFigures(tab) {
    for (const screen of [PHONE, SIDEWAYS]) {
        await tab.resize(screen);
        await tab.play('river');
        await tab.tap('New');
        for (const counter of [2, 2, 0, 0, 0, 1, 1, 1]) {
            await addOne(tab, counter);
        }
        await tab.tap('Close');
        await tab.checkLayout('the largest party');
        const resting = [screen.width / 2, 80];
        for (const thing of ['priest1', 'priest6', 'devil1', 'devil6']) {
            await tab.touch('touchStart', resting);
            await tab.touch('touchStart', resting, placeOf(tab, thing));
            await tab.expect(/^river waiting .* aboard 1/);
            await tab.touch('touchEnd');
            assert.ok(Math.abs(placeOf(tab, thing)[0] - placeOf(tab, 'boat')[0]) < 60, `${thing} is not aboard`);
            await tab.tap('Land');
            await tab.expect(/^river waiting .* aboard 0/);
        }
    }
}

async function riverPaused(tab) {
    await tab.resize(PHONE);
    await tab.play('river');
    await tab.tap('Pause');
    await tab.find('disabled', 'Next');
    assert.deepEqual(await tab.liveTargets(), ['Menu', 'Mute', 'Pause']);
    await tab.checkPhones('a pause');
    await tapAll(tab, 'Pause', '+Devil');
    await tab.expect(/^river waiting .* aboard 1/);
}

module.exports = {river, riverByTouch, riverFigures, riverPaused};
