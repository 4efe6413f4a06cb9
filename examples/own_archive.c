// A scene, its level and its chart, loaded from memory. Link libwits-yaml or libwits-load.
#include <stdio.h>
#include <string.h>
#include <wits/load_scene.h>

// It stands for the game's own archive: a zip file, say, or data that is compiled in.
static const char* const archive[][2] = {
    {"scenes/yard.yaml", "scene: yard\n"
                         "level: ../levels/yard.map\n"
                         "kinds: {guard: {chart: guard.yaml}}\n"
                         "agents: [{kind: guard, count: 3}]\n"},
    {"scenes/guard.yaml", "chart: guard\nstates: {idle: {}}\n"},
    {"levels/yard.map", "......\n..##..\n......\n"},
};

static wits_status open_in_archive(const char* path, const void** bytes, size_t* size, void* context) {
    (void)context;
    for (size_t i = 0; i < sizeof archive / sizeof archive[0]; i++) {
        if (strcmp(path, archive[i][0]) == 0) {
            *bytes = archive[i][1];
            *size = strlen(archive[i][1]);
            return WITS_OK;
        }
    }
    return WITS_IO;
}

int main(void) {
    wits_files files = {.open = open_in_archive}; // If `open` unpacks a file into new memory, free that in `close`.
    wits_scene_options options;
    wits_scene_options_init(&options);
    options.files = &files;
    wits_error error;
    wits_scene* scene = wits_load_scene("scenes/yard.yaml", &options, &error);
    if (!scene) {
        printf("%s:%d: %s\n", error.file, error.line, error.message);
        return 1;
    }
    printf("%s has %d agents\n", wits_scene_title(scene), wits_world_index_count(wits_scene_world(scene)));
    wits_scene_destroy(scene);
    return 0;
}

// It prints:
//     yard has 3 agents
