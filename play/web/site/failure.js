// Tells the player that the game cannot go on, and what to do about it.

const WORDS = {
    download: ['The game did not load', 'Part of it could not be downloaded. Check your connection, and try again.'],
    damage: ['The game did not load', 'One of its files arrived damaged. Trying again downloads it afresh.'],
    name: ['There is no such game', 'The address may be mistyped. The list of games has all that there are.'],
    graphics: ['This browser cannot show the game',
        'The games need WebGL 2. Switch on hardware acceleration in its settings, or try another browser.'],
    context: ['The game was interrupted',
        'The browser took its graphics away, as it may when it is short of memory. Your best score is safe.'],
    crash: ['The game has stopped', 'Something went wrong inside it. Your best score is safe.'],
};

// `cause` is one of those above. The details are for whoever put the site up.
export function showFailure(cause, details) {
    [document.querySelector('#failed h1').textContent, document.querySelector('#reason').textContent] = WORDS[cause];
    document.querySelector('#details').textContent = details;
    document.querySelector('#failed details').hidden = !details;
    document.body.className = 'failed';
}
