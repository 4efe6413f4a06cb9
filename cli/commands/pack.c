// wits pack: files into one pack, as bytes or as C, or a list of what a pack holds.
#include "common/command.h"
#include "common/json.h"
#include "common/level_options.h"
#include "common/output.h"

#include "load/pack_file.h"
#include "load/packer.h"

#include <ctype.h>
#include <stdlib.h>
#include <strings.h>

// The name of the file as an identifier. It ends in _pack, so it is no keyword, and it opens with a letter.
static void name_array(const char* path, char name[FILENAME_MAX]) {
    const char* slash = strrchr(path, '/');
    const char* file = slash ? slash + 1 : path;
    int length = (int)(strrchr(file, '.') - file);
    bool has_ending = length > 5 && strncmp(file + length - 4, "pack", 4) == 0 && !isalnum((uint8_t)file[length - 5]);
    snprintf(name, FILENAME_MAX, "%s%.*s%s", isalpha((uint8_t)file[0]) ? "" : "the_", length, file,
             has_ending ? "" : "_pack");
    for (char* next = name; *next; next++) {
        *next = isalnum((uint8_t)*next) ? *next : '_';
    }
}

// Only numbers and the identifier go in, so nothing that a user wrote can be read as code.
static void print_array(FILE* out, const wits_buffer* bytes, const char* path, bool is_header) {
    char name[FILENAME_MAX];
    name_array(path, name);
    fprintf(out, "// Written by wits pack. Open it with wits_pack_open(%s, %s_size, NULL, &error).\n", name, name);
    fprintf(out, "%s#include <stddef.h>\n\n", is_header ? "#pragma once\n\n" : "");
    if (!is_header) {
        fprintf(out, "extern const unsigned char %s[];\nextern const size_t %s_size;\n\n", name, name);
    }
    const char* linkage = is_header ? "static " : "";
    fprintf(out, "%sconst unsigned char %s[] = {", linkage, name);
    for (int i = 0; i < bytes->bytes.count; i++) {
        fprintf(out, "%s%d,", i % 28 ? "" : "\n    ", bytes->bytes.items[i]);
    }
    fprintf(out, "\n};\n%sconst size_t %s_size = sizeof %s;\n", linkage, name, name);
}

static wits_status turn_into_c(wits_buffer* buffer, const char* path, bool is_header, wits_error* error) {
    char* text = NULL;
    size_t size = 0;
    FILE* out = open_memstream(&text, &size);
    wits_serializer stream = wits_serializer_onto(buffer, error);
    if (wits_serializer_had_memory(&stream, out != NULL) && out) {
        print_array(out, buffer, path, is_header);
        bool is_whole = !ferror(out);
        wits_serializer_had_memory(&stream, fclose(out) == 0 && is_whole);
    }
    buffer->bytes.count = 0;
    wits_serialize_bytes(&stream, text, size);
    free(text);
    return stream.status;
}

static exit_status write_pack(const wits_pack* pack, const char* path) {
    const char* dot = strrchr(path, '.');
    bool is_header = dot && strcasecmp(dot, ".h") == 0;
    bool is_c = is_header || (dot && strcasecmp(dot, ".c") == 0);
    wits_error error;
    wits_buffer* buffer = wits_buffer_create(NULL, &error);
    bool has_failed = !buffer || wits_pack_write(pack, buffer, &error) ||
                      (is_c && turn_into_c(buffer, path, is_header, &error)) ||
                      wits_buffer_write_file(buffer, path, &error);
    wits_buffer_destroy(buffer);
    return has_failed ? report(&error) : EXIT_DONE;
}

static void print_entries(const wits_pack* pack, bool is_json) {
    fputs(is_json ? "{\"entries\": [" : "", stdout);
    for (int i = 0; i < pack->entries.count; i++) {
        const wits_pack_entry* entry = &pack->entries.items[i];
        if (is_json) {
            printf("%s{\"kind\": \"%s\"", i ? ", " : "", wits_entry_kind_text(entry->kind));
            print_json_name(stdout, "name", entry->name);
            printf(", \"bytes\": %zu}", entry->size);
        } else {
            printf("%-6s %10zu bytes  %s\n", wits_entry_kind_text(entry->kind), entry->size, entry->name);
        }
    }
    fputs(is_json ? "]}\n" : "", stdout);
}

static exit_status pack_files(const arguments* given, const wits_pack_settings* settings) {
    const char* path = option_text(given, "output");
    wits_error error;
    wits_pack* pack = wits_pack_create(NULL, &error);
    exit_status status = pack ? EXIT_DONE : report(&error);
    for (int i = 0; !status && i < given->word_count; i++) {
        status = wits_pack_add_file(pack, given->words[i], settings, &error) ? report(&error) : EXIT_DONE;
    }
    status = status || !path ? status : write_pack(pack, path);
    if (!status && pack) {
        print_entries(pack, option_text(given, "json") != NULL);
    }
    wits_pack_destroy(pack);
    return status;
}

// `radii` has room for every option.
static bool option_radii(const arguments* given, float* radii, int* count) {
    for (int i = 0; i < given->option_count; i++) {
        arguments alone = {.options = &given->options[i], .option_count = 1};
        double radius = -1;
        if (!option_number(&alone, "radius", 0, 1e6, &radius)) {
            return false;
        }
        radii[*count] = (float)radius;
        *count += radius >= 0;
    }
    return true;
}

static exit_status check_pack_usage(const arguments* given) {
    output out = {.path = option_text(given, "output")};
    bool are_all_packs = true;
    for (int i = 0; i < given->word_count; i++) {
        are_all_packs &= wits_is_pack(given->words[i]);
    }
    if (are_all_packs && (option_text(given, "radius") || option_text(given, "index"))) {
        return refuse("--radius and --index do not change a pack; give them with the files that it was made from");
    }
    if (!out.path) {
        return are_all_packs ? EXIT_DONE : refuse("say where to write the pack, as in --output game.pack");
    }
    return strcmp(out.path, "-") == 0 ? refuse_output(&out, "a pack is written to a file")
                                      : check_output_name(out.path);
}

static exit_status run_pack(const arguments* given) {
    wits_bake_options bake;
    if (check_pack_usage(given) || !level_options_apply(given, given->word_count) || !option_bake(given, &bake)) {
        return EXIT_BAD_INPUT;
    }
    wits_load_level_options loading;
    wits_load_level_options_init(&loading);
    loading.bake = &bake;
    loading.solid = option_list(given, "solid", &loading.solid_count);
    float* radii = calloc((size_t)given->option_count + 1, sizeof *radii);
    wits_pack_settings settings = {&loading, radii, .has_index = option_text(given, "index") != NULL, report_warning};
    exit_status status = !radii                                               ? refuse("out of memory")
                         : option_radii(given, radii, &settings.radius_count) ? pack_files(given, &settings)
                                                                              : EXIT_BAD_INPUT;
    free(radii);
    return status;
}

const command pack_command = {
    .name = "pack",
    .words = "FILE...",
    .summary = "Turn charts, puzzles, waves, levels and scenes into one file that libwits loads alone",
    .details =
        "A scene brings its charts and its level. Every command takes a pack, and FILE#NAME is one entry of it.\n"
        "With a pack and no --output, this lists its entries.\n\n"
        "Examples:\n  wits pack content/courtyard.yaml content/water_jugs.yaml --output game.pack\n"
        "  wits step game.pack#guard target_distance=2\n"
        "  wits pack content/viaduct.obj --radius 0.4 --radius 1 --output viaduct.h\n",
    .options =
        (const command_option[]){
            {"output", "FILE", "Where to write it: a C array if this ends in .c or .h"},
            {"radius", "R", "Bake and index for this radius, beside those of a scene's kinds; may be repeated (0.4)"},
            {"index", NULL, "Give each level a path index for each radius"},
            SOLID_OPTION,
            BAKE_OPTIONS,
            SEED_OPTION,
            {"json", NULL, "Print the entries as JSON"},
            {0},
        },
    .run = run_pack,
};
