// Runs the browser's tests, each in a new tab: node tests/web/run.js BUILD [TEST or FILE...]
// They are what the files test_*.js export. With no names, it runs them all.
// One that fails leaves its picture in BUILD, which shows the game only if it called drawPictures.
'use strict';
const assert = require('assert/strict');
const fs = require('fs');
const os = require('os');
const path = require('path');
const {Browser} = require('./browser');
const {serve} = require('./server');
const {Tab} = require('./tab');

const files = Object.fromEntries(fs.readdirSync(__dirname).filter(name => /^test_.*\.js$/.test(name))
    .map(name => [name, require(`./${name}`)]));
const names = Object.values(files).flatMap(Object.keys);
const tests = Object.assign({}, ...Object.values(files));
assert.deepEqual(Object.keys(tests), names, 'two tests have one name');
const [build, ...asked] = process.argv.slice(2);

function namesIn(testOrFile) {
    const file = files[path.basename(testOrFile)];
    return file ? Object.keys(file) : [testOrFile];
}

async function runTest(browser, name, work) {
    const started = Date.now();
    fs.mkdirSync(work);
    // A test may put files of its own in front of the site's.
    const tab = new Tab(browser, await serve([work, path.join(build, 'web')]));
    await tab.attach();
    await browser.send('Browser.setDownloadBehavior', {behavior: 'allow', downloadPath: work});
    try {
        await tests[name](tab, {work, wits: path.join(build, 'wits')});
        assert.deepEqual(tab.faults, []);
        console.log(`ok ${name} (${Math.round((Date.now() - started) / 1000)} s)`);
    } catch (error) {
        process.exitCode = 1;
        console.error([`FAILED ${name}: ${error.stack}`, ...tab.faults, ...tab.lines.slice(-10)].join('\n'));
        await tab.photograph(path.join(build, `web-${name}.png`));
    }
    await tab.close();
}

// Takes tests from the queue until there are none.
async function runQueue(queue) {
    const work = fs.mkdtempSync(path.join(os.tmpdir(), 'wits-web-'));
    const browser = new Browser(path.join(work, 'profile'));
    try {
        for (let name; (name = queue.shift());) {
            await runTest(browser, name, path.join(work, name));
        }
    } finally {
        await browser.close();
        fs.rmSync(work, {recursive: true, maxRetries: 10});
    }
}

// Most tests wait for a game's own time, so two run at once. A browser gives frames only to its front tab.
function main() {
    const queue = asked.length ? [...new Set(asked.flatMap(namesIn))] : [...names];
    queue.forEach(name => assert.ok(tests[name], `there is no test '${name}'; there are: ${names.join(' ')}`));
    return Promise.all([runQueue(queue), runQueue(queue)]);
}

main();
