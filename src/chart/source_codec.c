#include "chart/source_codec.h"

// Most phrases are of the same file as the one before, which is then not repeated.
static void code_phrase(wits_coder* coder, wits_phrase* phrase, const char** last_file) {
    wits_code_text(coder, &phrase->text);
    wits_code_text(coder, &phrase->scope);
    wits_code_bool(coder, &phrase->is_script);
    if (coder->omits_sources) {
        return;
    }
    bool is_same_file = phrase->source.file == *last_file;
    wits_code_bool(coder, &is_same_file);
    wits_source source = {is_same_file ? NULL : phrase->source.file, phrase->source.line, phrase->source.column};
    wits_code_source(coder, &source);
    *last_file = is_same_file ? *last_file : source.file;
    phrase->source = (wits_source){*last_file, source.line, source.column};
}

// All of a part but its settings.
static void code_part(wits_coder* coder, wits_described* part, wits_phrase* replacement, const char** last_file) {
    wits_code_int(coder, &part->kind, 0, WITS_PART_TOP);
    code_phrase(coder, &part->name, last_file);
    wits_code_text(coder, &part->owner);
    wits_code_bool(coder, &part->is_row);
    wits_code_bool(coder, &part->is_external);
    bool is_replaced = replacement->text != NULL;
    wits_code_bool(coder, &is_replaced);
    if (is_replaced) {
        code_phrase(coder, replacement, last_file);
    }
}

// Each list ends with a false.
static bool code_more(wits_coder* coder, bool has_more) {
    wits_code_bool(coder, &has_more);
    return has_more;
}

void wits_write_chart_builder(wits_coder* coder, const wits_chart_builder* builder) {
    const char* last_file = NULL;
    for (int i = 0; i < builder->parts.count; i++) {
        wits_described part = builder->parts.items[i];
        if (part.kind == WITS_PART_REMOVED) {
            continue;
        }
        wits_phrase replacement =
            part.replacement >= 0 ? builder->settings.items[part.replacement].phrase : (wits_phrase){0};
        code_more(coder, true);
        code_part(coder, &part, &replacement, &last_file);
        for (int next = part.keys ? part.first_setting : -1; code_more(coder, next >= 0);) {
            wits_setting setting = builder->settings.items[next];
            wits_code_int(coder, &(int){(int)setting.key}, 0, WITS_KEY_ALLOW);
            code_phrase(coder, &setting.phrase, &last_file);
            next = setting.next;
        }
    }
    code_more(coder, false);
}

static void speak_as(wits_chart_builder* builder, wits_phrase phrase) {
    builder->origin = (wits_phrase){NULL, phrase.source, wits_builder_keep(builder, phrase.scope), phrase.is_script};
    builder->origin.source.file = wits_builder_keep(builder, phrase.source.file);
}

static void read_part(wits_coder* coder, wits_chart_builder* builder, const char** last_file) {
    wits_described read = {0};
    wits_phrase replacement = {0};
    code_part(coder, &read, &replacement, last_file);
    bool is_rule = read.kind == WITS_PART_TRANSITION || read.kind == WITS_PART_CHOICE;
    bool is_declared = read.kind <= WITS_ENUM || read.kind == WITS_PART_TOP;
    if (!wits_coder_require(coder,
                            (read.kind == WITS_PART_TOP) == (builder->parts.count == 0) && (is_rule || is_declared),
                            "a chart has a part that cannot be")) {
        return;
    }
    speak_as(builder, read.name);
    wits_part part = wits_builder_add(builder, read.kind, is_rule ? NULL : read.name.text, read.owner);
    speak_as(builder, replacement);
    int replaced_by = replacement.text ? wits_builder_add_setting(builder, WITS_KEY_VALUE, replacement.text) : -1;
    wits_described* added = wits_builder_part(builder, part);
    if (added) {
        added->is_row = read.is_row;
        added->is_external = read.is_external;
        added->replacement = replaced_by;
    }
    while (code_more(coder, false)) {
        int key = 0;
        wits_phrase phrase = {0};
        wits_code_int(coder, &key, 0, WITS_KEY_ALLOW);
        code_phrase(coder, &phrase, last_file);
        speak_as(builder, phrase);
        wits_chart_set(builder, part, (wits_key)key, phrase.text);
    }
}

wits_chart_builder* wits_read_chart_builder(wits_coder* coder) {
    wits_chart_builder* builder = WITS_NEW(coder->allocator, wits_chart_builder, 1);
    if (!wits_coder_had_memory(coder, builder != NULL) || !builder) {
        wits_release(coder->allocator, builder);
        return NULL;
    }
    builder->allocator = *coder->allocator;
    const char* last_file = NULL;
    while (wits_builder_is_sound(builder) && code_more(coder, false)) {
        read_part(coder, builder, &last_file);
    }
    builder->origin = (wits_phrase){0};
    if (coder->status || !wits_coder_note(coder, wits_chart_builder_status(builder, coder->error)) ||
        !wits_coder_require(coder, builder->parts.count > 0, "a chart has no parts")) {
        wits_chart_builder_destroy(builder);
        return NULL;
    }
    return builder;
}

static void code_override(wits_coder* coder, wits_override* param) {
    wits_code_text(coder, &param->name);
    wits_code_text(coder, &param->text);
    if (!param->text) {
        wits_code_double(coder, &param->number);
    }
}

static void write_recipe(wits_coder* coder, const wits_chart_builder* builder, const wits_chart_options* options) {
    int override_count = options->overrides ? wits_maxi(options->override_count, 0) : 0;
    int varying_count = options->varying_params ? wits_maxi(options->varying_count, 0) : 0;
    wits_code_count(coder, &(int){override_count}, INT32_MAX);
    wits_code_count(coder, &(int){varying_count}, INT32_MAX);
    for (int i = 0; i < override_count; i++) {
        wits_override param = options->overrides[i];
        code_override(coder, &param);
    }
    for (int i = 0; i < varying_count; i++) {
        wits_code_text(coder, &(const char*){options->varying_params[i]});
    }
    wits_write_chart_builder(coder, builder);
}

bool wits_chart_keep_recipe(wits_chart* chart, const wits_chart_builder* builder, const wits_chart_options* options) {
    chart->recipe.allocator = chart->program.allocator;
    wits_coder coder = wits_coder_onto(&chart->recipe, NULL);
    coder.omits_sources = true;
    write_recipe(&coder, builder, options);
    chart->fingerprint = wits_checksum(chart->recipe.bytes.items, (size_t)chart->recipe.bytes.count);
    chart->recipe.bytes.count = 0;
    coder.omits_sources = false;
    write_recipe(&coder, builder, options);
    return !coder.status;
}

wits_chart* wits_chart_from_recipe(wits_coder* coder, const void* bytes, size_t size) {
    wits_coder own = wits_coder_from(bytes, size, coder->name, coder->allocator, coder->error);
    own.status = coder->status;
    wits_chart_options options;
    wits_chart_options_init(&options);
    wits_code_count(&own, &options.override_count, INT32_MAX);
    wits_code_count(&own, &options.varying_count, INT32_MAX);
    wits_override* overrides = WITS_NEW(own.allocator, wits_override, options.override_count);
    const char** varying = WITS_NEW(own.allocator, const char*, options.varying_count);
    for (int i = 0; overrides && i < options.override_count; i++) {
        code_override(&own, &overrides[i]);
    }
    for (int i = 0; varying && i < options.varying_count; i++) {
        wits_code_text(&own, &varying[i]);
    }
    options.allocator = own.allocator;
    options.overrides = overrides;
    options.varying_params = varying;
    wits_chart_builder* builder =
        wits_coder_had_memory(&own, overrides && varying) ? wits_read_chart_builder(&own) : NULL;
    wits_error cause = {0};
    wits_chart* chart = builder && !wits_coder_close(&own) ? wits_chart_compile(builder, &options, &cause) : NULL;
    if (cause.status) {
        wits_coder_fail(&own, cause.status, "the chart in this %s cannot be compiled: %s", own.name, cause.message);
    }
    wits_coder_note(coder, own.status);
    wits_chart_builder_destroy(builder);
    wits_release(own.allocator, overrides);
    wits_release(own.allocator, (void*)varying);
    return chart;
}
