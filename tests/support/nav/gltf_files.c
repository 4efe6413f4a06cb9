#include "support/nav/gltf_files.h"

#include "load/level/model.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    ROOM = 1 << 16
};

const char* write_bytes(const char* name, const void* bytes, size_t size) {
    FILE* file = fopen(name, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    fclose(file);
    return name;
}

static char* with_double_quotes(char* json) {
    for (char* quote = strchr(json, '\''); quote; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    return json;
}

const char* write_json(const char* name, const char* json) {
    static char copy[ROOM];
    snprintf(copy, sizeof copy, "%s", json);
    return write_file(name, with_double_quotes(copy));
}

const char* write_glb(const char* name, const gltf_view* views, const char* keys) {
    static char binary[ROOM], listed[ROOM / 4], file[2 * ROOM];
    size_t size = 0;
    int length = 0;
    for (const gltf_view* view = views; view->bytes; size += (view++->size + 3) / 4 * 4) {
        memcpy(binary + size, view->bytes, view->size);
        length += snprintf(listed + length, sizeof listed - (size_t)length,
                           "%s{'buffer':0,'byteOffset':%zu,'byteLength':%zu,'byteStride':%d}", length ? "," : "", size,
                           view->size, view->stride);
    }
    char* json = file + 20;
    length = snprintf(json, ROOM, "{'asset':{'version':'2.0'},'buffers':[{'byteLength':%zu}],'bufferViews':[%s],%s}   ",
                      size, listed, keys);
    uint32_t json_size = (uint32_t)length / 4 * 4, total = 28 + json_size + (uint32_t)size;
    with_double_quotes(json);
    memcpy(file, (uint32_t[]){0x46546C67, 2, total, json_size, 0x4E4F534A}, 20);
    memcpy(json + json_size, (uint32_t[]){(uint32_t)size, 0x004E4942}, 8);
    memcpy(json + json_size + 8, binary, size);
    return write_bytes(name, file, total);
}

static double tidied(float value) {
    return round(1000.0 * value) / 1000 + 0.0;
}

const char* read_corners(const char* path, const wits_load_level_options* options) {
    static char text[ROOM];
    wits_load_level_options usual;
    wits_load_level_options_init(&usual);
    wits_model model;
    wits_error error = {0};
    size_t length = 0;
    if (wits_model_read(&model, path, options ? options : &usual, &error)) {
        snprintf(text, sizeof text, "error: %s", error.message);
    }
    for (int i = 0; !error.status && i < model.corners.count && length < ROOM - 100; i++) {
        wits_vec3 at = model.corners.items[i];
        length += (size_t)snprintf(text + length, 100, "%.9g %.9g %.9g%c", tidied(at.x), tidied(at.y), tidied(at.z),
                                   i % 3 == 2 ? ';' : ',');
    }
    wits_model_release(&model);
    return text;
}
