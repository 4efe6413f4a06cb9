// The arena, the scene viewer and the inspector on phones, by touch alone.
'use strict';
const fs = require('fs');
const path = require('path');
const {serveArenaThatEnds} = require('./arena');
const {PHONE} = require('./tab');

const BADGES = /^(uncaring|annoyed|[!?])$/;

// With the names of states switched off, no text follows the agents.
async function checkInspector(tab) {
    await tab.tap('Layers');
    await tab.tap('States');
    await tab.checkPhones('the layers');
    for (const page of ['Files', 'Agent', 'Chart', 'Chart']) {
        await tab.tap(page);
        await tab.checkPhones(`the page ${page}`);
    }
}

async function arenaOnPhones(tab, {work}) {
    await tab.resize(PHONE);
    await tab.play('arena');
    await tab.tap('Strike');
    await tab.expect(/^arena hero 0 swings/);
    await tab.tap('Rings');
    await tab.tap('Pause');
    await tab.checkPhones('the arena', BADGES);
    await tab.tap('Inspect');
    await tab.frames(2);
    const [, x, y] = await tab.expectNew(/^arena player at \S+ \S+ screen (\S+) (\S+)/);
    await tab.click(Number(x) + 16, Number(y));
    await tab.expect(/^chose 0/);
    await checkInspector(tab);

    fs.writeFileSync(path.join(work, 'wrong.rec'), 'wrong');
    await tab.drop(path.join(work, 'wrong.rec'));
    await tab.find('target', '×');
    await tab.checkPhones('a refusal');
    await tab.tap('×');
}

async function cardsOnPhones(tab, tools) {
    await tab.resize(PHONE);
    for (const [ending, title] of [['won', 'You got out'], ['lost', 'You have fallen']]) {
        serveArenaThatEnds(tools, ending, 0.1);
        await tab.play('arena');
        await tab.find('target', 'Play again');
        await tab.find('text', title);
        await tab.checkPhones(`the card for ${ending}`, BADGES);
        await tab.tap('Play again');
        await tab.expect(/^arena begins/);
    }
}

async function sceneOnPhones(tab) {
    await tab.resize(PHONE);
    await tab.play('viaduct');
    await tab.tap('Pause');
    await tab.checkPhones('a scene');
    const steps = [['Cut ↓', /^cut at/], ['Cut ↑', /^not cut/], ['Next', /^following 0/], ['Next', /^following 1/]];
    for (const [button, answer] of steps) {
        await tab.tap(button);
        await tab.expect(answer);
    }
    await tab.tap('Inspect');
    await checkInspector(tab);
}

module.exports = {arenaOnPhones, cardsOnPhones, sceneOnPhones};
