// Serves folders on localhost as the plainest of hosts would, with no header but a few types.
'use strict';
const {once} = require('events');
const fs = require('fs');
const http = require('http');
const path = require('path');

const TYPES = {'.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css', '.svg': 'image/svg+xml'};

// A file comes from the first of the folders that has it. The site is below the root, as it often is on a host.
async function serve(folders) {
    const server = http.createServer((request, response) => {
        const asked = /^\/games\/((?:\w[\w-]*\/)*(?:\w[\w.-]*)?)(\?|$)/.exec(request.url);
        const file = asked && folders.map(folder => path.join(folder, asked[1] || 'index.html')).find(fs.existsSync);
        response.writeHead(file ? 200 : 404, {'Content-Type': TYPES[path.extname(file || '')] || 'text/plain'});
        response.end(file ? fs.readFileSync(file) : '');
    });
    await once(server.listen(0, '127.0.0.1').unref(), 'listening');
    return `http://127.0.0.1:${server.address().port}/games/`;
}

module.exports = {serve};
