// wits pack: files into one pack, as bytes or as C, or a list of what a pack holds.
#include "common/command.h"
#include "common/json.h"
#include "common/level_options.h"
#include "common/output.h"
#include "common/threads.h"

#include <wits/load_pack.h>

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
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
#include <string.h>
    if (!is_header) {
        fprintf(out, "extern const unsigned char %s[];\nextern const size_t %s_size;\n\n", name, name);
    }
    const char* linkage = is_header ? "static " : "";
    fprintf(out, "%sconst unsigned char %s[] = {", linkage, name);
    const unsigned char* items = wits_buffer_bytes(bytes);
    for (size_t i = 0; i < wits_buffer_size(bytes); i++) {
        fprintf(out, "%s%d,", i % 28 ? "" : "\n    ", items[i]);
    }
    fprintf(out, "\n};\n%sconst size_t %s_size = sizeof %s;\n", linkage, name, name);
}

// Replaces a pack's bytes with C source that holds them.
static exit_status turn_into_c(wits_buffer* buffer, const char* path, bool is_header) {
    char* text = NULL;
    size_t size = 0;
    FILE* out = open_memstream(&text, &size);
    bool is_whole = false;
    if (out) {
        print_array(out, buffer, path, is_header);
        is_whole = !ferror(out);
        is_whole &= fclose(out) == 0;
    }
    wits_error error;
    exit_status status = !is_whole                                        ? refuse("out of memory")
                         : wits_buffer_assign(buffer, text, size, &error) ? report(&error)
                                                                          : EXIT_DONE;
    free(text);
    return status;
}

static exit_status write_pack(wits_buffer* bytes, const char* path) {
    const char* dot = strrchr(path, '.');
    bool is_header = dot && strcasecmp(dot, ".h") == 0;
    bool is_c = is_header || (dot && strcasecmp(dot, ".c") == 0);
    exit_status status = is_c ? turn_into_c(bytes, path, is_header) : EXIT_DONE;
    wits_error error;
    return !status && wits_buffer_write_file(bytes, path, &error) ? report(&error) : status;
}

static void print_entries(const wits_pack* pack, bool is_json) {
    fputs(is_json ? "{\"entries\": [" : "", stdout);
    for (int i = 0; i < wits_pack_count(pack); i++) {
        const char* kind = wits_entry_kind_text(wits_pack_kind(pack, i));
        if (is_json) {
            printf("%s{\"kind\": \"%s\"", i ? ", " : "", kind);
            print_json_name(stdout, "name", wits_pack_name(pack, i));
            printf(", \"bytes\": %zu}", wits_pack_size(pack, i));
        } else {
            printf("%-6s %10zu bytes  %s\n", kind, wits_pack_size(pack, i), wits_pack_name(pack, i));
        }
    }
    fputs(is_json ? "]}\n" : "", stdout);
}

static exit_status pack_files(const arguments* args, const wits_pack_options* options) {
    const char* path = option_text(args, "output");
    wits_error error;
    wits_buffer* bytes = wits_buffer_create(NULL, &error);
    wits_pack* pack =
        bytes && !wits_pack_files((const char* const*)args->words, args->word_count, options, bytes, &error)
            ? wits_pack_open(wits_buffer_bytes(bytes), wits_buffer_size(bytes), NULL, &error)
            : NULL;
    exit_status status = !pack ? report(&error) : path ? write_pack(bytes, path) : EXIT_DONE;
    if (!status) {
        print_entries(pack, option_text(args, "json") != NULL);
    }
    wits_pack_destroy(pack);
    wits_buffer_destroy(bytes);
    return status;
}

static void print_warning(const wits_error* warning, void* context) {
    (void)context;
    report_warning(warning);
}

// `radii` has room for every option.
static bool option_radii(const arguments* args, float* radii, int* count) {
    for (int i = 0; i < args->option_count; i++) {
        arguments alone = {.options = &args->options[i], .option_count = 1};
        double radius = -1;
        if (!option_number(&alone, "radius", 0, 1e6, &radius)) {
            return false;
        }
        radii[*count] = (float)radius;
        *count += radius >= 0;
    }
    return true;
}

static exit_status check_pack_usage(const arguments* args) {
    output out = {.path = option_text(args, "output")};
    bool are_all_packs = true;
    for (int i = 0; i < args->word_count; i++) {
        are_all_packs &= wits_file_format_of(NULL, args->words[i]) == WITS_FILE_FORMAT_PACK;
    }
    if (are_all_packs && (option_text(args, "radius") || option_text(args, "index"))) {
        return refuse("--radius and --index do not change a pack; give them with the files that it was made from");
    }
    if (!out.path) {
        return are_all_packs ? EXIT_DONE : refuse("say where to write the pack, as in --output game.pack");
    }
    return strcmp(out.path, "-") == 0 ? refuse_output(&out, "a pack is written to a file")
                                      : check_output_name(out.path);
}

static exit_status run_pack(const arguments* args) {
    if (check_pack_usage(args)) {
        return EXIT_BAD_INPUT;
    }
    level_options loading;
    if (!option_level(args, args->word_count, &loading)) {
        release_level_options(&loading);
        return EXIT_BAD_INPUT;
    }
    float* radii = calloc((size_t)args->option_count + 1, sizeof *radii);
    wits_pack_options options;
    wits_pack_options_init(&options);
    options.loading = &loading.load;
    options.radii = radii;
    options.has_index = option_text(args, "index") != NULL;
    options.warn = print_warning;
    loading.bake.workers = option_workers(args, NULL);
    loading.bake.progress = show_bake_progress;
    exit_status status = !loading.bake.workers                              ? EXIT_BAD_INPUT
                         : !radii                                           ? refuse("out of memory")
                         : option_radii(args, radii, &options.radius_count) ? pack_files(args, &options)
                                                                            : EXIT_BAD_INPUT;
    wits_workers_destroy(loading.bake.workers);
    free(radii);
    release_level_options(&loading);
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
            {"output", "FILE", "The pack to write; a name that ends in .c or .h gives a C array"},
            {"radius", "R", "Bake and index for this radius, beside those of a scene's kinds; may be repeated (0.4)"},
            {"index", NULL, "Give each level a path index for each radius"},
            SOLID_OPTION,
            BAKE_OPTIONS,
            THREADS_OPTION,
            SEED_OPTION,
            {"json", NULL, "Print the entries as JSON"},
            {0},
        },
    .run = run_pack,
};
