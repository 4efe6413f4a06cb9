// The functions that the C code calls in the page. These only convert values: site/play.js gives `Module.page`.
/* global mergeInto, LibraryManager, Module, AL, FS, HEAP32, HEAPU8, UTF8ToString, allocateUTF8, _malloc */
mergeInto(LibraryManager.library, {
    host_allows_full_screen: function () {
        return Module.page.allowsFullScreen();
    },

    host_toggle_full_screen: function () {
        Module.page.toggleFullScreen();
    },

    host_announce: function (name, title) {
        Module.page.announce(UTF8ToString(name), UTF8ToString(title));
    },

    host_allows_sound__deps: ['$AL'],
    host_allows_sound: function () {
        return Module.page.allowsSound(() => AL.currentCtx && AL.currentCtx.audioCtx);
    },

    host_hand_over__deps: ['$FS'],
    host_hand_over: function (path) {
        const name = UTF8ToString(path);
        Module.page.download(name, FS.readFile(name));
        FS.truncate(name, 0); // The name stays taken, so that the next file has another.
    },

    host_ask_for_file: function (ending) {
        Module.page.askForFile(UTF8ToString(ending));
        return true;
    },

    host_take_file__deps: ['$FS'],
    host_take_file: function () {
        const file = Module.page.takeFile();
        if (!file) {
            return 0;
        }
        // It has a folder to itself, so it keeps its name whatever that is.
        FS.mkdirTree('given');
        FS.readdir('given').filter(name => !/^\.\.?$/.test(name)).forEach(name => FS.unlink(`given/${name}`));
        FS.writeFile(`given/${file.name}`, file.bytes);
        return allocateUTF8(`given/${file.name}`);
    },

    kept_read: function (path) {
        const text = Module.page.readKept(UTF8ToString(path));
        return text === null ? 0 : allocateUTF8(text);
    },

    kept_write: function (path, text) {
        Module.page.writeKept(UTF8ToString(path), UTF8ToString(text));
    },

    page_measure_letter: function (letter) {
        return Module.page.measureLetter(String.fromCodePoint(letter));
    },

    page_draw_letter: function (size, letter, box) {
        const drawn = Module.page.drawLetter(String.fromCodePoint(letter), size);
        const pixels = _malloc(drawn.pixels.length);
        if (pixels) {
            HEAPU8.set(drawn.pixels, pixels);
            HEAP32.set([drawn.left, drawn.top, drawn.width, drawn.height], box >> 2);
        }
        return pixels;
    },
});
