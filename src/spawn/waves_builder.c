// The calls that add settings to a waves builder.
#include "spawn/waves.h"

// `is_complete` is whether the caller gave all the texts that the setting requires.
static void add_setting(wits_waves_builder* builder, bool is_complete, wits_wave_source_setting setting) {
    wits_builder* core = WITS_CORE(builder);
    if (!is_complete || (setting.kind && !setting.kind[0])) {
        wits_builder_fail(core, WITS_INVALID, "a name or an expression is missing");
    }
    if (!wits_builder_is_sound(core)) {
        return;
    }
    const char** texts[] = {&setting.kind, &setting.name, &setting.low, &setting.high};
    for (int i = 0; i < WITS_COUNT_OF(texts); i++) {
        *texts[i] = wits_builder_intern(core, *texts[i]);
    }
    setting.source = core->origin.source;
    wits_builder_had_memory(core, WITS_PUSH(&core->allocator, builder->settings, setting));
}

wits_waves_builder* wits_waves_builder_create(const char* title, const wits_allocator* allocator) {
    wits_waves_builder* builder = wits_builder_create(sizeof *builder, NULL, allocator);
    wits_builder_add_part(WITS_CORE(builder), 0, title ? title : "waves", NULL);
    return builder;
}

void wits_waves_builder_destroy(wits_waves_builder* builder) {
    if (builder) {
        wits_release(&builder->core.allocator, builder->settings.items);
        wits_builder_destroy(&builder->core);
    }
}

void wits_waves_builder_at(wits_waves_builder* builder, wits_source source) {
    wits_builder_at(WITS_CORE(builder), source);
}

void wits_waves_add_param(wits_waves_builder* builder, const char* name, const char* value) {
    add_setting(builder, name && value, (wits_wave_source_setting){WITS_SETS_PARAM, .name = name, .low = value});
}

void wits_waves_set_rounds(wits_waves_builder* builder, const char* rounds) {
    add_setting(builder, rounds != NULL, (wits_wave_source_setting){WITS_SETS_ROUNDS, .low = rounds});
}

void wits_waves_add_rule(wits_waves_builder* builder, const char* first_round) {
    add_setting(builder, first_round != NULL, (wits_wave_source_setting){WITS_SETS_RULE, .low = first_round});
}

void wits_waves_set_trials(wits_waves_builder* builder, const char* low, const char* high) {
    add_setting(builder, low != NULL, (wits_wave_source_setting){WITS_SETS_TRIALS, .low = low, .high = high});
}

void wits_waves_set_launches(wits_waves_builder* builder, const char* low, const char* high) {
    add_setting(builder, low != NULL, (wits_wave_source_setting){WITS_SETS_LAUNCHES, .low = low, .high = high});
}

void wits_waves_set_weight(wits_waves_builder* builder, const char* kind, const char* weight) {
    add_setting(builder, kind != NULL, (wits_wave_source_setting){WITS_SETS_WEIGHT, .kind = kind, .low = weight});
}

void wits_waves_set_value(wits_waves_builder* builder, const char* kind, const char* name, const char* low,
                          const char* high) {
    add_setting(builder, name && low, (wits_wave_source_setting){WITS_SETS_VALUE, kind, name, low, .high = high});
}
