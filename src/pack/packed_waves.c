// An entry of waves is its builder's settings. They are read through the builder's own calls, which check them.
#include "pack/pack.h"

#include "base/options.h"
#include "spawn/waves.h"

typedef struct waves_head {
    const char *file, *title;
    wits_source top;
    int setting_count;
} waves_head;

static void serialize_waves_head(wits_serializer* stream, waves_head* head) {
    wits_serialize_name(stream, &head->file);
    wits_serialize_name(stream, &head->title);
    wits_serialize_line_column(stream, &head->top, head->file);
    wits_serialize_count(stream, &head->setting_count, INT32_MAX);
}

static void serialize_setting(wits_serializer* stream, wits_wave_source_setting* setting, const char* file) {
    WITS_SERIALIZE_WHOLE(stream, wits_setting_kind, setting->sets, 0, WITS_SETS_VALUE);
    wits_serialize_text(stream, &setting->kind);
    wits_serialize_text(stream, &setting->name);
    wits_serialize_text(stream, &setting->low);
    wits_serialize_text(stream, &setting->high);
    wits_serialize_line_column(stream, &setting->source, file);
}

void wits_write_packed_waves(wits_serializer* stream, const wits_waves_builder* builder, const char* file) {
    wits_snippet title = builder->core.parts.items[0].name;
    serialize_waves_head(stream, &(waves_head){file, title.text, title.source, builder->settings.count});
    for (int i = 0; i < builder->settings.count; i++) {
        wits_wave_source_setting setting = builder->settings.items[i];
        serialize_setting(stream, &setting, file);
    }
}

static void add_read_setting(wits_waves_builder* builder, const wits_wave_source_setting* read) {
    wits_waves_builder_at(builder, read->source);
    switch (read->sets) {
    case WITS_SETS_PARAM: wits_waves_add_param(builder, read->name, read->low); break;
    case WITS_SETS_ROUNDS: wits_waves_set_rounds(builder, read->low); break;
    case WITS_SETS_RULE: wits_waves_add_rule(builder, read->low); break;
    case WITS_SETS_TRIALS: wits_waves_set_trials(builder, read->low, read->high); break;
    case WITS_SETS_LAUNCHES: wits_waves_set_launches(builder, read->low, read->high); break;
    case WITS_SETS_WEIGHT: wits_waves_set_weight(builder, read->kind, read->low); break;
    case WITS_SETS_VALUE: wits_waves_set_value(builder, read->kind, read->name, read->low, read->high); break;
    }
}

wits_waves_builder* wits_pack_waves_builder(const wits_pack* pack, const char* name, const wits_allocator* allocator,
                                            wits_error* error) {
    wits_block_reader reader;
    wits_serializer* stream = wits_pack_read_entry(&reader, pack, WITS_ENTRY_WAVES, name, allocator, error);
    waves_head head = {0};
    serialize_waves_head(stream, &head);
    wits_waves_builder* builder = wits_waves_builder_create(head.title, allocator);
    wits_serializer_had_memory(stream, builder != NULL);
    wits_waves_builder_at(builder, head.top);
    for (int i = 0; !stream->status && i < head.setting_count; i++) {
        wits_wave_source_setting setting = {0};
        serialize_setting(stream, &setting, head.file);
        add_read_setting(builder, &setting);
    }
    if (wits_block_reader_close(&reader)) {
        wits_waves_builder_destroy(builder);
        return NULL;
    }
    return builder;
}

wits_waves* wits_pack_waves(const wits_pack* pack, const char* name, const wits_waves_options* options,
                            wits_error* error) {
    wits_waves_options given = {0};
    if (wits_options_take(&given, sizeof given, options, "wits_waves_options", error)) {
        return NULL;
    }
    wits_waves_builder* builder = wits_pack_waves_builder(pack, name, given.allocator, error);
    wits_waves* waves = builder ? wits_waves_compile(builder, options, error) : NULL;
    wits_waves_builder_destroy(builder);
    return waves;
}
