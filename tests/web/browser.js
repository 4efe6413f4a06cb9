// Starts headless Chromium, and talks to it in the DevTools protocol over a pipe, which needs no package.
'use strict';
const {spawn} = require('child_process');
const {EventEmitter, once} = require('events');

const FLAGS = [
    '--headless', '--remote-debugging-pipe', '--use-angle=swiftshader', '--enable-unsafe-swiftshader', '--mute-audio',
    '--no-first-run', '--disable-quic', '--disable-background-networking', '--disable-component-update',
    '--disable-sync', '--disable-dev-shm-usage',
];

// It emits each of the protocol's events, with its parameters and its session.
class Browser extends EventEmitter {
    constructor(profile) {
        super();
        this.setMaxListeners(0); // Each tab adds its own.
        const asRoot = process.getuid() === 0 ? ['--no-sandbox'] : [];
        this.child = spawn(process.env.CHROMIUM || 'chromium', [...FLAGS, ...asRoot, `--user-data-dir=${profile}`],
            {stdio: ['ignore', 'ignore', 'pipe', 'pipe', 'pipe']});
        // Its other processes outlive it, and write to the profile. They share its stderr, which closes with the last.
        this.child.stderr.resume();
        this.ended = once(this.child, 'close');
        this.lastId = 0;
        let unread = '';
        this.child.stdio[4].setEncoding('utf8').on('data', text => {
            const messages = (unread + text).split('\0');
            unread = messages.pop();
            for (const message of messages.map(each => JSON.parse(each))) {
                this.emit(message.method || `reply ${message.id}`, message.params || message, message.sessionId);
            }
        });
    }

    async send(method, params = {}, sessionId = undefined) {
        const id = ++this.lastId;
        this.child.stdio[3].write(`${JSON.stringify({id, method, params, sessionId})}\0`);
        const [{result, error}] = await once(this, `reply ${id}`, {signal: AbortSignal.timeout(60000)}).catch(() => {
            throw new Error(`Chromium did not answer ${method}`);
        });
        if (error) {
            throw new Error(`${method}: ${error.message}`);
        }
        return result;
    }

    async close() {
        this.child.kill();
        await this.ended;
    }
}

module.exports = {Browser};
