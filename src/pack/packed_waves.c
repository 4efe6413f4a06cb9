// An entry of waves is its builder's settings. They are read through the builder's own calls, which check them.
#include "pack/pack.h"

#include "base/options.h"
#include "spawn/waves.h"

typedef struct waves_head {
    const char *file, *title;
    wits_source top;
    int setting_count;
} waves_head;

static void code_waves_head(wits_coder* coder, waves_head* head) {
    wits_code_name(coder, &head->file);
    wits_code_name(coder, &head->title);
    wits_code_place(coder, &head->top, head->file);
    wits_code_count(coder, &head->setting_count, INT32_MAX);
}

static void code_setting(wits_coder* coder, wits_written_setting* setting, const char* file) {
    WITS_CODE_WHOLE(coder, wits_setting_kind, setting->sets, 0, WITS_SETS_VALUE);
    wits_code_text(coder, &setting->kind);
    wits_code_text(coder, &setting->name);
    wits_code_text(coder, &setting->low);
    wits_code_text(coder, &setting->high);
    wits_code_place(coder, &setting->source, file);
}

void wits_write_packed_waves(wits_coder* coder, const wits_waves_builder* builder, const char* file) {
    code_waves_head(coder, &(waves_head){file, builder->title, builder->top, builder->settings.count});
    for (int i = 0; i < builder->settings.count; i++) {
        wits_written_setting setting = builder->settings.items[i];
        code_setting(coder, &setting, file);
    }
}

static void add_read_setting(wits_waves_builder* builder, const wits_written_setting* read) {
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
    wits_coder coder = wits_pack_read_entry(pack, WITS_ENTRY_WAVES, name, NULL, error);
    waves_head head = {0};
    code_waves_head(&coder, &head);
    wits_waves_builder* builder = wits_waves_builder_create(head.title, allocator);
    wits_coder_had_memory(&coder, builder != NULL);
    wits_waves_builder_at(builder, head.top);
    for (int i = 0; !coder.status && i < head.setting_count; i++) {
        wits_written_setting setting = {0};
        code_setting(&coder, &setting, head.file);
        add_read_setting(builder, &setting);
    }
    if (wits_coder_close(&coder)) {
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
