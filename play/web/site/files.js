// Files that the player drops on the page or chooses. Each waits here until the game's next frame takes it.

const chooser = document.querySelector('input[type=file]');
let given = null;

async function give(file) {
    if (file) {
        // A folder cannot be read. The game then refuses it as it does an empty file.
        given = {name: file.name, bytes: new Uint8Array(await file.arrayBuffer().catch(() => 0))};
    }
}

export function askForFile(ending) {
    // A phone greys out every file whose ending it does not know.
    chooser.accept = matchMedia('(pointer: coarse)').matches ? '' : ending;
    chooser.value = ''; // Or else choosing the same file again is no change.
    chooser.click();
}

export function takeFile() {
    const file = given;
    given = null;
    return file;
}

export function listenToFiles(signal) {
    chooser.addEventListener('change', () => give(chooser.files[0]), {signal});
    window.addEventListener('dragover', event => event.preventDefault(), {signal});
    window.addEventListener('drop', event => {
        event.preventDefault();
        give(event.dataTransfer.files[0]);
    }, {signal});
}
