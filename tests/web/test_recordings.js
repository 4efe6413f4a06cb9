// Opening recordings, sound and unsound, and moving about in them.
'use strict';
const assert = require('assert/strict');
const fs = require('fs');
const path = require('path');
const {jumpToEnd, labels, pause, record, serveArenaThatEnds} = require('./arena');
const {PHONE} = require('./tab');

async function refusedRecordings(tab, tools) {
    const bytes = fs.readFileSync(record(tools, 'arena.yaml', 1));
    bytes[bytes.length - 20] ^= 1;
    const [damaged, text] = ['damaged.rec', 'notes.txt'].map(name => path.join(tools.work, name));
    fs.writeFileSync(damaged, bytes);
    fs.writeFileSync(text, 'This is no recording.');
    const cases = [[damaged, /damaged/], [text, /not a recording/], [record(tools, 'watch.yaml', 1), /other content/]];
    for (const game of ['arena', 'courtyard']) {
        await tab.play(game, '&inspect');
        await tab.press('.');
        const [before] = await tab.expect(/^at tick.*/);
        for (const [file, cause] of cases) {
            await tab.drop(file);
            assert.match((await tab.expect(new RegExp(`^notice ${path.basename(file)}: (.*)`)))[1], cause);
            await tab.find('text', 'The recording was not opened');
            await tab.tap('×');
        }
        await tab.press(',');
        await tab.expect(/^at tick/);
        await tab.press('.');
        assert.equal((await tab.expect(/^at tick.*/))[0], before);
    }
}

async function replayIsKept(tab, tools) {
    await tab.resize(PHONE);
    await tab.play('arena', '&inspect');
    await tab.tap('Files');
    await tab.choose('Open recording', record(tools, 'arena.yaml', 600));
    await tab.expect(/^opened arena.rec/);
    await tab.find('disabled', 'Strike');
    await tab.click(40, 330);
    await tab.tap('Inspect');
    await tab.click(40, 330);
    await Promise.all([...'wcr'].map(key => tab.press(key)));
    await tab.frames(3);
    await tab.tap('Inspect');
    assert.equal(await jumpToEnd(tab), 600 * 60);

    await tab.tap('−1 s');
    await tab.tap('Take over');
    await tab.key('keyDown', 'w');
    await tab.tap('Step');
    await tab.key('keyUp', 'w');
    await tab.find('disabled', '+1 s');
}

async function jumpInLongRecording(tab, tools) {
    const file = record(tools, serveArenaThatEnds(tools, 'won', 70.5), 125);
    await tab.play('arena', '&follow=0');
    await tab.drop(file);
    await tab.expect(/^opened/);
    assert.equal(await jumpToEnd(tab), 125 * 60);
    await tab.find('text', 'playing → won');
    assert.ok(!(await labels(tab)).includes('No transitions yet'));
    await tab.tap('Inspect');
    await tab.find('text', 'You got out');
    await tab.find('text', '1:10');
}

async function cutRecording(tab, tools) {
    const file = record(tools, 'courtyard.yaml', 1);
    fs.truncateSync(file, fs.statSync(file).size - 5);
    await tab.play('courtyard');
    await tab.tap('Inspect');
    await tab.choose('Open recording', file);
    await tab.find('text', /^The recording was cut short here/);
    await tab.press('[');
    await tab.find('text', 'A recording that was cut short');
    await jumpToEnd(tab);
    await tab.find('text', /^The recording was cut short here/);
}

// A click that misses an agent is no move, in a game's own past either.
async function pastIsKept(tab) {
    await tab.play('arena', '&inspect');
    await tab.find('text', /^[4-9]\.\d+ s +tick/);
    await pause(tab);
    const last = await jumpToEnd(tab);
    await tab.tap('1×');
    await tab.tap('½×');
    await tab.tap('¼×');
    const {x, y} = await tab.find('target', 'timeline');
    await tab.click(x + 10, y + 16);
    await tab.expect(/^at tick 0 /);
    await tab.press('p');
    await tab.expect(/^resumed/);
    await tab.click(500, 450);
    await tab.frames(4);
    assert.ok(await jumpToEnd(tab) >= last);
}

module.exports = {refusedRecordings, replayIsKept, jumpInLongRecording, cutRecording, pastIsKept};
