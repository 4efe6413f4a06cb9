// Plays the three games.
'use strict';
const {PHONE} = require('./tab');

async function river(tab) {
    await tab.play('river');
    for (let crossings = 0; crossings < 11; crossings++) {
        await tab.expect(new RegExp(`^river waiting .* crossings ${crossings} `));
        await tab.click(936, 609); // Next
    }
    await tab.expect(/^river won 0P0D .* crossings 11 /);
}

async function ufo(tab) {
    await tab.play('ufo');
    await tab.expect(/^ufo title score 0 best 0 /);
    await tab.press('Enter');
    // A disc may have moved on by the time that a click lands, so this aims at each new picture.
    await tab.until(async () => {
        const [, x, y] = await tab.expectNew(/^ufo disc (\S+) (\S+)/);
        await tab.click(Number(x), Number(y));
        return tab.lines.some(line => line.startsWith('ufo hit'));
    }, 'a hit');
    await tab.frames(3);
    const [, score] = await tab.expectNew(/^ufo \w+ score ([1-9]\d*)/);
    await tab.play('ufo');
    await tab.expect(new RegExp(`^ufo title score 0 best ${score} `));
}

async function findPlayer(tab) {
    const [x, z, across, down] = (await tab.expectNew(/^arena player at (\S+) (\S+) screen (\S+) (\S+)/))
        .slice(1).map(Number);
    return {x, z, across, down};
}

// Returns where the player has come to rest.
function rest(tab) {
    return tab.until(async () => {
        const [before, after] = [await findPlayer(tab), await findPlayer(tab)];
        return before.x === after.x && before.z === after.z && after;
    }, 'the player to stand still');
}

async function walkNorthByClick(tab) {
    const start = await rest(tab);
    await tab.click(start.across, start.down - 90);
    await tab.until(async () => (await findPlayer(tab)).z < start.z - 1.5, 'the player to walk north');
}

async function arena(tab) {
    await tab.play('arena');
    await walkNorthByClick(tab);

    // The first key is never let go, as when the player turns to another window. If it stuck, it would cancel the next.
    const start = await rest(tab);
    await tab.key('keyDown', 's');
    await tab.until(async () => (await findPlayer(tab)).z > start.z + 0.5, 'the player to walk south');
    await tab.evaluate('window.dispatchEvent(new Event("blur"))');
    await tab.key('keyDown', 'w');
    await tab.until(async () => (await findPlayer(tab)).z < start.z, 'the player to walk back');
    await tab.key('keyUp', 'w');

    await tab.resize(PHONE);
    await tab.play('arena');
    await walkNorthByClick(tab);
}

module.exports = {river, ufo, arena};
