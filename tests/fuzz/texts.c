// The targets that people write: expressions, and each loader's files.
#include "fuzz.h"

#include <wits/load_chart.h>
#include <wits/load_level.h>
#include <wits/load_puzzle.h>
#include <wits/load_scene.h>
#include <wits/load_waves.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char* file_of(sample given, const char* name) {
    FILE* file = fopen(name, "wb");
    if (!file || fwrite(given.bytes, 1, given.size, file) != given.size || fclose(file) != 0) {
        perror(name);
        exit(2);
    }
    return name;
}

static wits_chart_options chart_options(void) {
    wits_chart_options options;
    wits_chart_options_init(&options);
    options.allocator = &bounded;
    return options;
}

// The first byte says where the rest is put.
void fuzz_expression(sample given) {
    static const wits_key keys[] = {WITS_KEY_WHEN, WITS_KEY_DO, WITS_KEY_AFTER, WITS_KEY_VALUE};
    char* text = strndup((const char*)given.bytes + (given.size > 0), given.size - (given.size > 0));
    wits_key key = keys[given.size ? given.bytes[0] % 4 : 0];
    wits_chart_builder* builder = wits_chart_builder_create("c", &bounded);
    wits_chart_declare(builder, WITS_INPUT, "x", "0.5");
    wits_chart_declare(builder, WITS_INPUT, "n", "3");
    wits_chart_declare(builder, WITS_INPUT, "b", "true");
    wits_chart_declare(builder, WITS_PARAM, "p", "[1, 2, 3]");
    wits_chart_declare(builder, WITS_VAR, "a", "[4, 5]");
    wits_chart_declare(builder, WITS_ACTION, "act", "x, n");
    wits_part var = wits_chart_declare(builder, WITS_VAR, "v", "0");
    wits_chart_add_rule(builder, "s", "e", "t");
    wits_part rule = wits_chart_add_transition(builder, "t", key == WITS_KEY_DO ? "e" : NULL, NULL, "s");
    wits_chart_set(builder, key == WITS_KEY_VALUE ? var : rule, key, text);
    wits_chart_options options = chart_options();
    use_chart(wits_chart_compile(builder, &options, &fault));
    wits_chart_builder_destroy(builder);
    free(text);
}

static void fuzz_chart_file(sample given, const char* name) {
    wits_chart_options options = chart_options();
    use_chart(wits_load_chart(file_of(given, name), &options, &fault));
}

void fuzz_chart(sample given) {
    fuzz_chart_file(given, "sample.yaml");
}

void fuzz_table(sample given) {
    fuzz_chart_file(given, "sample.csv");
}

void fuzz_scxml(sample given) {
    fuzz_chart_file(given, "sample.scxml");
}

void fuzz_puzzle(sample given) {
    wits_puzzle_options options;
    wits_puzzle_options_init(&options);
    options.allocator = &bounded;
    use_puzzle(wits_load_puzzle(file_of(given, "sample.yaml"), &options, &fault));
}

void fuzz_waves(sample given) {
    wits_waves_options options;
    wits_waves_options_init(&options);
    options.allocator = &bounded;
    use_waves(wits_load_waves(file_of(given, "sample.yaml"), &options, &fault));
}

void fuzz_scene(sample given) {
    wits_scene_options options;
    wits_scene_options_init(&options);
    options.allocator = &bounded;
    use_scene(wits_load_scene(file_of(given, "sample.yaml"), &options, &fault));
}

static void fuzz_level_file(sample given, const char* name, int name_count) {
    wits_level_options level;
    wits_level_options_init(&level);
    level.allocator = &bounded;
    wits_load_level_options options;
    wits_load_level_options_init(&options);
    options.level = &level;
    options.solid = (const char* const[]){"walls"};
    options.solid_count = options.ignore_count = options.area_count = name_count;
    options.ignore = options.solid;
    options.areas = &(wits_node_area){"*s", 1, 2};
    use_level(wits_load_level(file_of(given, name), &options, &fault));
}

void fuzz_grid(sample given) {
    fuzz_level_file(given, "sample.map", 0);
}

void fuzz_obj(sample given) {
    fuzz_level_file(given, "sample.obj", 0);
    fuzz_level_file(given, "sample.obj", 1);
}

// A .glb is known by its first bytes.
void fuzz_gltf(sample given) {
    fuzz_level_file(given, "sample.gltf", 0);
    fuzz_level_file(given, "sample.gltf", 1);
}

void fuzz_tiled(sample given) {
    const char* name = given.size && given.bytes[0] == '{' ? "sample.tmj" : "sample.tmx";
    fuzz_level_file(given, name, 1);
    fuzz_level_file(given, name, 0);
}
