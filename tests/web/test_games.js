// Plays the three games.
'use strict';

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

module.exports = {river, ufo};
