#include "spawn/waves.h"

#include "base/error.h"

static const char* keep_waves_text(wits_waves_builder* builder, const char* text) {
    const char* kept = text ? wits_names_keep(&builder->texts, &builder->allocator, text) : NULL;
    if (text && !kept) {
        wits_fail_memory(&builder->fault);
    }
    return kept;
}

// `is_whole` is whether the caller gave all the texts that it must.
static void add_setting(wits_waves_builder* builder, bool is_whole, wits_written_setting setting) {
    if (!builder || builder->fault.status) {
        return;
    }
    if (!is_whole || (setting.kind && !setting.kind[0])) {
        wits_fail_at(&builder->fault, WITS_INVALID, builder->source, "a name or an expression is missing");
        return;
    }
    const char** texts[] = {&setting.kind, &setting.name, &setting.low, &setting.high};
    for (int i = 0; i < WITS_COUNT_OF(texts); i++) {
        *texts[i] = keep_waves_text(builder, *texts[i]);
    }
    setting.source = builder->source;
    if (!WITS_PUSH(&builder->allocator, builder->settings, setting)) {
        wits_fail_memory(&builder->fault);
    }
}

wits_waves_builder* wits_waves_builder_create(const char* title, const wits_allocator* allocator) {
    wits_allocator chosen = wits_allocator_or_default(allocator);
    wits_waves_builder* builder = WITS_NEW(&chosen, wits_waves_builder, 1);
    if (builder) {
        builder->allocator = chosen;
        builder->title = keep_waves_text(builder, title ? title : "waves");
    }
    return builder;
}

void wits_waves_builder_destroy(wits_waves_builder* builder) {
    if (builder) {
        wits_names_release(&builder->texts, &builder->allocator);
        wits_release(&builder->allocator, builder->settings.items);
        wits_release(&builder->allocator, builder);
    }
}

void wits_waves_builder_at(wits_waves_builder* builder, wits_source source) {
    if (builder && !builder->fault.status) {
        builder->source = (wits_source){keep_waves_text(builder, source.file), source.line, source.column};
        builder->top = builder->top.file ? builder->top : builder->source;
    }
}

void wits_waves_add_param(wits_waves_builder* builder, const char* name, const char* value) {
    add_setting(builder, name && value, (wits_written_setting){WITS_SETS_PARAM, .name = name, .low = value});
}

void wits_waves_set_rounds(wits_waves_builder* builder, const char* rounds) {
    add_setting(builder, rounds != NULL, (wits_written_setting){WITS_SETS_ROUNDS, .low = rounds});
}

void wits_waves_add_rule(wits_waves_builder* builder, const char* first_round) {
    add_setting(builder, first_round != NULL, (wits_written_setting){WITS_SETS_RULE, .low = first_round});
}

void wits_waves_set_trials(wits_waves_builder* builder, const char* low, const char* high) {
    add_setting(builder, low != NULL, (wits_written_setting){WITS_SETS_TRIALS, .low = low, .high = high});
}

void wits_waves_set_launches(wits_waves_builder* builder, const char* low, const char* high) {
    add_setting(builder, low != NULL, (wits_written_setting){WITS_SETS_LAUNCHES, .low = low, .high = high});
}

void wits_waves_set_weight(wits_waves_builder* builder, const char* kind, const char* weight) {
    add_setting(builder, kind != NULL, (wits_written_setting){WITS_SETS_WEIGHT, .kind = kind, .low = weight});
}

void wits_waves_set_value(wits_waves_builder* builder, const char* kind, const char* name, const char* low,
                          const char* high) {
    add_setting(builder, name && low, (wits_written_setting){WITS_SETS_VALUE, kind, name, low, .high = high});
}
