// What the tests of the arena and the inspector share.
'use strict';
const {execFileSync} = require('child_process');
const fs = require('fs');
const path = require('path');

const CONTENT = path.join(__dirname, '../../content');

// Serves an arena whose hero ends by itself, as 'won' or 'lost', after so many seconds. Returns the scene's file.
function serveArenaThatEnds({work, wits}, ending, seconds) {
    const folder = path.join(work, 'content');
    fs.cpSync(CONTENT, folder, {recursive: true});
    const chart = path.join(folder, 'arena_hero.yaml');
    const rule = '      - {on: died, to: lost}\n';
    const added = `      - {after: ${seconds}, to: ${ending}}\n`;
    fs.writeFileSync(chart, fs.readFileSync(chart, 'utf8').replace(rule, rule + added));
    execFileSync(wits, ['pack', path.join(folder, 'arena.yaml'), '--output', path.join(work, 'content.pack')]);
    return path.join(folder, 'arena.yaml');
}

// Returns the recording's file.
function record({work, wits}, scene, seconds) {
    const file = path.join(work, `${path.parse(scene).name}.rec`);
    execFileSync(wits,
        ['run', path.resolve(CONTENT, scene), '--seconds', `${seconds}`, '--hz', '60', '--record', file]);
    return file;
}

async function pause(tab) {
    await tab.press('p');
    await tab.expect(/^paused/);
    await tab.frames(2);
}

// Drags the timeline to its end, and returns the tick there.
async function jumpToEnd(tab) {
    const {x, y, width, height} = await tab.find('target', 'timeline');
    await tab.click(x + width - 2, y + height / 2);
    return Number((await tab.expect(/^at tick (\d+)/))[1]);
}

async function labels(tab) {
    await tab.frames(2);
    return (await tab.survey()).map(each => each.label);
}

module.exports = {jumpToEnd, labels, pause, record, serveArenaThatEnds};
