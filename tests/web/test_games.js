// Moves in the arena.
'use strict';
const {PHONE} = require('./tab');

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

// One thumb leads the hero, and the other works the buttons.
async function arenaWithTwoThumbs(tab) {
    await tab.resize(PHONE);
    await tab.play('arena');
    for (const [label, answer] of [['Strike', /^arena hero 0 swings/], ['Sneak', /^arena player .* sneaking$/]]) {
        const {x, y} = await tab.find('target', label);
        await tab.touch('touchStart', [150, 330]);
        await tab.frames(2);
        await tab.touch('touchStart', [150, 330], [x + 20, y + 20]);
        await tab.touch('touchEnd');
        await tab.expect(answer);
    }
}

module.exports = {arena, arenaWithTwoThumbs};
