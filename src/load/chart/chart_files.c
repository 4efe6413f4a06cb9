// The public chart loaders, which pick a reader by the file's extension.
#include "load/chart/chart_files.h"

#include <wits/load_chart.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/options.h"
#include "load/optional_formats.h"
#include "load/pack_file.h"

#include <string.h>
#include <strings.h>

static const char* base_name(const char* path) {
    const char* slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

// With its dot, or "".
static const char* extension_of(const char* path) {
    const char* dot = strrchr(base_name(path), '.');
    return dot && dot != base_name(path) ? dot : path + strlen(path);
}

static bool is_one_of(const char* extension, const char* const* list) {
    while (*list && strcasecmp(*list, extension) != 0) {
        list++;
    }
    return *list != NULL;
}

wits_chart_builder* wits_builder_named_after(const char* path, const wits_allocator* allocator) {
    char* title = wits_copy_text(allocator, base_name(path), (size_t)(extension_of(path) - base_name(path)));
    wits_chart_builder* builder = title ? wits_chart_builder_create(title, allocator) : NULL;
    wits_release(allocator, title);
    return builder;
}

wits_chart_builder* wits_read_chart_file(const wits_include_chain* chain, const wits_allocator* allocator,
                                         wits_error* error) {
    static const char* const tables[] = {".csv", ".tsv", ".txt", NULL};
    static const char* const documents[] = {".scxml", ".xml", NULL};
    static const char* const workbooks[] = {".xlsx", ".xls", ".ods", ".numbers", NULL};
    if (wits_is_pack(chain->files, chain->path)) {
        return wits_load_packed_chart(chain->files, chain->path, allocator, error);
    }
    const char* extension = extension_of(chain->path);
    if (is_one_of(extension, workbooks)) {
        wits_fail_at(error, WITS_INVALID, (wits_source){.file = chain->path},
                     "this is a workbook; save the sheet as CSV in UTF-8");
        return NULL;
    }
    bool is_table = is_one_of(extension, tables);
    bool is_yaml = !is_table && !is_one_of(extension, documents);
    const wits_optional_formats* optional = is_yaml ? NULL : wits_optional_formats_for(chain->path, error);
    wits_chart_builder* builder =
        is_yaml ? wits_read_chart_yaml(chain, allocator, error)
        : !optional
            ? NULL
            : (is_table ? optional->read_table : optional->read_scxml)(chain->files, chain->path, allocator, error);
    // What the game adds to the builder was not written in the file.
    wits_chart_builder_at(builder, (wits_source){0});
    return builder;
}

wits_chart_builder* wits_load_chart_builder_from(const wits_files* files, const char* path,
                                                 const wits_allocator* allocator, wits_error* error) {
    if (!path) {
        wits_fail(error, WITS_INVALID, "no file was named");
        return NULL;
    }
    wits_allocator chosen = wits_allocator_or_default(allocator);
    wits_error spare;
    return wits_read_chart_file(&(wits_include_chain){files, path, NULL}, &chosen, error ? error : &spare);
}

wits_chart_builder* wits_load_chart_builder(const char* path, const wits_allocator* allocator, wits_error* error) {
    return wits_load_chart_builder_from(NULL, path, allocator, error);
}

wits_chart* wits_load_chart(const char* path, const wits_chart_options* options, wits_error* error) {
    wits_chart_options given = {0};
    if (wits_options_take(&given, sizeof given, options, "wits_chart_options", error)) {
        return NULL;
    }
    wits_chart_builder* builder = wits_load_chart_builder_from(given.files, path, given.allocator, error);
    wits_chart* chart = builder ? wits_chart_compile(builder, options, error) : NULL;
    wits_chart_builder_destroy(builder);
    return chart;
}
