// Writes the README, and all that its links lead to, as pages: node play/web/manual.js FOLDER
// A file's page is its path with .html added, so links between pages are as they are between the files.
/* eslint-env node */
'use strict';
const {execFileSync} = require('child_process');
const fs = require('fs');
const path = require('path');

const ROOT = path.join(__dirname, '../..');
const [folder] = process.argv.slice(2);
const wanted = new Set(['README.md']);

function escaped(text) {
    return text.replace(/[&<>"]/g, sign => `&#${sign.charCodeAt(0)};`);
}

function isPicture(file) {
    return file.endsWith('.png');
}

function outputOf(file) {
    return `${file}.${isPicture(file) ? 'webp' : 'html'}`;
}

function linkTo(file, from) {
    wanted.add(file);
    return path.relative(path.dirname(from), outputOf(file));
}

// They are named as GitHub names them, since the docs' links are written for that.
function withAnchors(html) {
    return html.replace(/<(h\d)>(.*)<\/h\d>/g, (_, tag, inner) => {
        const name = inner.replace(/<.*?>|&.*?;/g, '').toLowerCase().replace(/[^\p{L}\d _-]/gu, '').replace(/ /g, '-');
        return `<${tag} id="${name}">${inner}</${tag}>`;
    });
}

function renderMarkdown(file) {
    const html = execFileSync('cmark-gfm', ['--extension', 'table', path.join(ROOT, file)], {encoding: 'utf8'});
    return withAnchors(html).replace(/(<a href|<img src)="(?!\w+:|#)([^"#]*)/g,
        (_, start, target) => `${start}="${linkTo(path.join(path.dirname(file), target).replace(/\/$/, ''), file)}`);
}

function renderFolder(file) {
    const items = fs.readdirSync(path.join(ROOT, file)).map(name => (/\.(c|h|csv|json|txt|yaml)$/.test(name)
        ? `<li><a href="${escaped(linkTo(path.join(file, name), file))}">${escaped(name)}</a></li>`
        : `<li>${escaped(name)}</li>`));
    return `<ul>\n${items.join('\n')}\n</ul>`;
}

function render(file) {
    const source = path.join(ROOT, file);
    if (file.endsWith('.md')) {
        return renderMarkdown(file);
    }
    return `<h1>${escaped(file)}</h1>\n${fs.statSync(source).isDirectory() ? renderFolder(file)
        : `<pre>${escaped(fs.readFileSync(source, 'utf8'))}</pre>`}`;
}

function pageOf(file) {
    const body = render(file);
    const site = path.relative(path.dirname(file), '..');
    const [, title = ''] = /<h1.*?>(.*)<\/h1>/.exec(body) || [];
    return `<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Wits manual: ${title.replace(/<.*?>/g, '')}</title>
<link rel="icon" href="${site}/icon.svg">
<link rel="stylesheet" href="${site}/style.css">
<main class="manual">
<nav>
<a class="button" href="${site}/">Games</a>
<a class="button" href="${linkTo('README.md', file)}#manual">Contents</a>
<a class="button" href="${linkTo('docs/installing.md', file)}">Install</a>
</nav>
<article>
${body}
</article>
</main>
</html>
`;
}

// The set grows as it is gone through.
for (const file of wanted) {
    const output = path.join(folder, outputOf(file));
    fs.mkdirSync(path.dirname(output), {recursive: true});
    if (isPicture(file)) {
        execFileSync('cwebp', ['-quiet', '-q', '85', path.join(ROOT, file), '-o', output]);
    } else {
        fs.writeFileSync(output, pageOf(file));
    }
}
