// The loaders' libraries have no build for the browser, so here their calls give entries of the pack that the page has
// fetched. An entry is named after its file, and so no game need know.
#include <wits/buffer.h>
#include <wits/load_chart.h>
#include <wits/load_puzzle.h>
#include <wits/load_scene.h>
#include <wits/load_waves.h>
#include <wits/pack.h>

#include "common/basics.h"

// It is opened once, and lasts as long as the page.
static const wits_pack* content(wits_error* error) {
    static wits_pack* pack;
    if (!pack) {
        wits_buffer* file = wits_buffer_create(NULL, error);
        if (file && !wits_buffer_read_file(file, "content.pack", error)) {
            pack = wits_pack_open(wits_buffer_bytes(file), wits_buffer_size(file), NULL, error);
        }
        wits_buffer_destroy(file);
    }
    return pack;
}

static char* stem_of(const char* path) {
    const char* slash = strrchr(path, '/');
    const char* name = slash ? slash + 1 : path;
    const char* dot = strrchr(name, '.');
    return text_of("%.*s", dot ? (int)(dot - name) : (int)strlen(name), name);
}

wits_chart* wits_load_chart(const char* path, const wits_chart_options* options, wits_error* error) {
    SCOPED char* name = stem_of(path);
    const wits_pack* pack = content(error);
    return pack ? wits_pack_chart(pack, name, options, error) : NULL;
}

wits_puzzle* wits_load_puzzle(const char* path, const wits_puzzle_options* options, wits_error* error) {
    SCOPED char* name = stem_of(path);
    const wits_pack* pack = content(error);
    return pack ? wits_pack_puzzle(pack, name, options, error) : NULL;
}

wits_scene* wits_load_scene(const char* path, const wits_scene_options* options, wits_error* error) {
    SCOPED char* name = stem_of(path);
    const wits_pack* pack = content(error);
    return pack ? wits_pack_scene(pack, name, options, error) : NULL;
}

wits_waves* wits_load_waves(const char* path, const wits_waves_options* options, wits_error* error) {
    SCOPED char* name = stem_of(path);
    const wits_pack* pack = content(error);
    return pack ? wits_pack_waves(pack, name, options, error) : NULL;
}
