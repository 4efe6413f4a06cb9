// Writes a chart's source as bytes, and reads it back into a builder.
#include "chart/source_codec.h"

// Most snippets come from the same file as the one before, so the file's name is not repeated.
static void serialize_snippet(wits_serializer* stream, wits_snippet* snippet, const char** last_file) {
    wits_serialize_text(stream, &snippet->text);
    wits_serialize_text(stream, &snippet->scope);
    wits_serialize_bool(stream, &snippet->is_script);
    if (stream->omits_sources) {
        return;
    }
    bool is_same_file = snippet->source.file == *last_file;
    wits_serialize_bool(stream, &is_same_file);
    wits_source source = {is_same_file ? NULL : snippet->source.file, snippet->source.line, snippet->source.column};
    wits_serialize_source(stream, &source);
    *last_file = is_same_file ? *last_file : source.file;
    snippet->source = (wits_source){*last_file, source.line, source.column};
}

// All of a part but its settings.
static void serialize_part(wits_serializer* stream, wits_described* part, wits_snippet* replacement,
                           const char** last_file) {
    wits_serialize_int(stream, &part->kind, 0, WITS_PART_TOP);
    serialize_snippet(stream, &part->name, last_file);
    wits_serialize_text(stream, &part->owner);
    wits_serialize_bool(stream, &part->is_row);
    wits_serialize_bool(stream, &part->is_external);
    bool is_replaced = replacement->text != NULL;
    wits_serialize_bool(stream, &is_replaced);
    if (is_replaced) {
        serialize_snippet(stream, replacement, last_file);
    }
}

// Each list ends with a false.
static bool serialize_more(wits_serializer* stream, bool has_more) {
    wits_serialize_bool(stream, &has_more);
    return has_more;
}

void wits_write_chart_builder(wits_serializer* stream, const wits_chart_builder* builder) {
    const char* last_file = NULL;
    for (int i = 0; i < builder->core.parts.count; i++) {
        wits_described part = builder->core.parts.items[i];
        if (part.kind == WITS_PART_REMOVED) {
            continue;
        }
        wits_snippet replacement =
            part.replacement >= 0 ? builder->core.settings.items[part.replacement].snippet : (wits_snippet){0};
        serialize_more(stream, true);
        serialize_part(stream, &part, &replacement, &last_file);
        for (int next = part.keys ? part.first_setting : -1; serialize_more(stream, next >= 0);) {
            wits_setting setting = builder->core.settings.items[next];
            wits_serialize_int(stream, &setting.key, 0, WITS_KEY_ALLOW);
            serialize_snippet(stream, &setting.snippet, &last_file);
            next = setting.next;
        }
    }
    serialize_more(stream, false);
}

static void speak_as(wits_chart_builder* builder, wits_snippet snippet) {
    builder->core.origin =
        (wits_snippet){NULL, snippet.source, wits_builder_keep(builder, snippet.scope), snippet.is_script};
    builder->core.origin.source.file = wits_builder_keep(builder, snippet.source.file);
}

static void read_part(wits_serializer* stream, wits_chart_builder* builder, const char** last_file) {
    wits_described read = {0};
    wits_snippet replacement = {0};
    serialize_part(stream, &read, &replacement, last_file);
    bool is_rule = read.kind == WITS_PART_TRANSITION || read.kind == WITS_PART_CHOICE;
    bool is_declared = read.kind <= WITS_ENUM || read.kind == WITS_PART_TOP;
    if (!wits_serializer_require(
            stream, (read.kind == WITS_PART_TOP) == (builder->core.parts.count == 0) && (is_rule || is_declared),
            "a chart has a part that cannot be")) {
        return;
    }
    speak_as(builder, read.name);
    wits_part part = wits_builder_add(builder, read.kind, is_rule ? NULL : read.name.text, read.owner);
    speak_as(builder, replacement);
    int replaced_by =
        replacement.text ? wits_builder_add_setting(&builder->core, WITS_KEY_VALUE, replacement.text) : -1;
    wits_described* added = wits_builder_part(builder, part);
    if (added) {
        added->is_row = read.is_row;
        added->is_external = read.is_external;
        added->replacement = replaced_by;
    }
    while (serialize_more(stream, false)) {
        int key = 0;
        wits_snippet snippet = {0};
        wits_serialize_int(stream, &key, 0, WITS_KEY_ALLOW);
        serialize_snippet(stream, &snippet, last_file);
        speak_as(builder, snippet);
        wits_chart_set(builder, part, (wits_key)key, snippet.text);
    }
}

wits_chart_builder* wits_read_chart_builder(wits_serializer* stream) {
    wits_chart_builder* builder = wits_chart_builder_create_empty(stream->allocator);
    if (!wits_serializer_had_memory(stream, builder != NULL) || !builder) {
        wits_chart_builder_destroy(builder);
        return NULL;
    }
    const char* last_file = NULL;
    while (wits_builder_is_sound(&builder->core) && serialize_more(stream, false)) {
        read_part(stream, builder, &last_file);
    }
    builder->core.origin = (wits_snippet){0};
    if (stream->status || !wits_serializer_note(stream, wits_chart_builder_status(builder, stream->error)) ||
        !wits_serializer_require(stream, builder->core.parts.count > 0, "a chart has no parts")) {
        wits_chart_builder_destroy(builder);
        return NULL;
    }
    return builder;
}

static void serialize_override(wits_serializer* stream, wits_override* param) {
    wits_serialize_text(stream, &param->name);
    wits_serialize_text(stream, &param->text);
    if (!param->text) {
        wits_serialize_double(stream, &param->number);
    }
}

static void write_source_and_options(wits_serializer* stream, const wits_chart_builder* builder,
                                     const wits_chart_options* options) {
    int override_count = options->overrides ? wits_maxi(options->override_count, 0) : 0;
    int varying_count = options->varying_params ? wits_maxi(options->varying_count, 0) : 0;
    wits_serialize_count(stream, &(int){override_count}, INT32_MAX);
    wits_serialize_count(stream, &(int){varying_count}, INT32_MAX);
    for (int i = 0; i < override_count; i++) {
        wits_override param = options->overrides[i];
        serialize_override(stream, &param);
    }
    for (int i = 0; i < varying_count; i++) {
        wits_serialize_text(stream, &(const char*){options->varying_params[i]});
    }
    wits_write_chart_builder(stream, builder);
}

bool wits_chart_encode_source(wits_chart* chart, const wits_chart_builder* builder, const wits_chart_options* options) {
    chart->encoded_source.allocator = chart->program.allocator;
    wits_serializer stream = wits_serializer_onto(&chart->encoded_source, NULL);
    stream.omits_sources = true;
    write_source_and_options(&stream, builder, options);
    chart->fingerprint = wits_checksum(chart->encoded_source.bytes.items, (size_t)chart->encoded_source.bytes.count);
    chart->encoded_source.bytes.count = 0;
    stream.omits_sources = false;
    write_source_and_options(&stream, builder, options);
    return !stream.status;
}

wits_chart* wits_chart_from_encoded_source(wits_serializer* stream, const void* bytes, size_t size) {
    wits_serializer own = wits_serializer_from(bytes, size, stream->name, stream->allocator, stream->error);
    own.status = stream->status;
    wits_chart_options options;
    wits_chart_options_init(&options);
    wits_serialize_count(&own, &options.override_count, INT32_MAX);
    wits_serialize_count(&own, &options.varying_count, INT32_MAX);
    wits_override* overrides = WITS_NEW(own.allocator, wits_override, options.override_count);
    const char** varying = WITS_NEW(own.allocator, const char*, options.varying_count);
    for (int i = 0; overrides && i < options.override_count; i++) {
        serialize_override(&own, &overrides[i]);
    }
    for (int i = 0; varying && i < options.varying_count; i++) {
        wits_serialize_text(&own, &varying[i]);
    }
    options.allocator = own.allocator;
    options.overrides = overrides;
    options.varying_params = varying;
    wits_chart_builder* builder =
        wits_serializer_had_memory(&own, overrides && varying) ? wits_read_chart_builder(&own) : NULL;
    wits_error cause = {0};
    wits_chart* chart = builder && !wits_serializer_close(&own) ? wits_chart_compile(builder, &options, &cause) : NULL;
    if (cause.status) {
        wits_serializer_fail(&own, cause.status, "the chart in this %s cannot be compiled: %s", own.name,
                             cause.message);
    }
    wits_serializer_note(stream, own.status);
    wits_chart_builder_destroy(builder);
    wits_release(own.allocator, overrides);
    wits_release(own.allocator, (void*)varying);
    return chart;
}
