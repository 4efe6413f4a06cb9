// Runs the browser's tests, or those that are named, each in a new tab: node tests/web/run.js BUILD [TEST...]
// One that fails leaves its picture in BUILD.
'use strict';
const assert = require('assert/strict');
const fs = require('fs');
const os = require('os');
const path = require('path');
const {Browser} = require('./browser');
const {serve} = require('./server');
const {Tab} = require('./tab');

const tests = {...require('./test_page'), ...require('./test_games'), ...require('./test_scenes')};
const [build, ...asked] = process.argv.slice(2);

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

async function main() {
    const work = fs.mkdtempSync(path.join(os.tmpdir(), 'wits-web-'));
    const browser = new Browser(path.join(work, 'profile'));
    try {
        for (const name of asked.length ? asked : Object.keys(tests)) {
            assert.ok(tests[name], `there is no test '${name}'; there are: ${Object.keys(tests).join(' ')}`);
            await runTest(browser, name, path.join(work, name));
        }
    } finally {
        await browser.close();
        fs.rmSync(work, {recursive: true, maxRetries: 10});
    }
}

main();
