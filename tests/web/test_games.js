// Walks in the arena.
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

module.exports = {arena};
