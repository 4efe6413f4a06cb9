// Keeps the address and the title in step with the game, so that a link, a reload and Back lead where they seem to.

let isOpening = false;

// What the address asks for.
export function readAddress() {
    const asked = new URLSearchParams(location.search);
    const whole = (name, otherwise) => (/^\d{1,15}$/.test(asked.get(name)) ? Number(asked.get(name)) : otherwise);
    return {
        game: asked.get('game') || '',
        seed: whole('seed', Date.now()),
        followed: Math.min(whole('follow', -1), 1e9),
        inspects: asked.has('inspect'),
        isTracing: asked.has('trace'),
    };
}

// Returns whether it opened.
export function openAddress(wits) {
    const {game, followed, inspects} = readAddress();
    isOpening = true;
    const isOpen = wits.ccall('web_go', 'boolean', ['string', 'number', 'boolean'], [game, followed, inspects]);
    isOpening = false;
    return isOpen;
}

// The game has opened, which is the menu if it has no name.
export function announce(game, title) {
    const left = readAddress().game;
    if (!isOpening && game !== left) {
        const address = new URL(location);
        if (left) {
            ['game', 'follow', 'inspect'].forEach(name => address.searchParams.delete(name));
        }
        if (game) {
            address.searchParams.set('game', game);
        }
        history.pushState(null, '', address);
    }
    document.title = title;
    document.querySelector('#home').hidden = game !== '';
}
