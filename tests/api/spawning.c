#include "api.h"

static wits_waves* make_rocks(void) {
    wits_waves_builder* builder = wits_waves_builder_create("rocks", NULL);
    wits_waves_builder_at(builder, (wits_source){"rocks.c", 1, 1});
    wits_waves_add_param(builder, "pace", "1.0");
    wits_waves_set_rounds(builder, "10");
    wits_waves_set_trials(builder, "5", NULL);
    wits_waves_set_weight(builder, "rock", "3");
    wits_waves_set_value(builder, NULL, "speed", "pace * round", NULL);
    wits_waves_add_rule(builder, "4");
    wits_waves_set_launches(builder, "2", NULL);
    wits_waves_set_weight(builder, "comet", "1");
    wits_waves_options options;
    wits_waves_options_init(&options);
    options.overrides = &(wits_override){.name = "pace", .text = "2.5"};
    options.override_count = 1;
    wits_waves* waves = wits_waves_compile(builder, &options, NULL);
    wits_waves_builder_destroy(builder);
    return waves;
}

static void use_waves(void) {
    wits_waves* waves = make_rocks();
    EXPECT_TEXT(wits_waves_title(waves), "rocks");
    EXPECT(wits_waves_round_count(waves) == 10 && wits_waves_trial_count(waves, 1, 1, NULL) == 5);
    EXPECT(wits_waves_launch_count(waves, 1, 4, 1, NULL) == 2);
    EXPECT(wits_waves_kind_count(waves) == 2 && wits_waves_value_count(waves) == 1);
    EXPECT_TEXT(wits_waves_kind_name(waves, 1), "comet");
    EXPECT_TEXT(wits_waves_value_name(waves, 0), "speed");

    float values[WITS_MAX_WAVE_VALUES];
    int kind = wits_waves_launch(waves, 1, 2, 1, 1, values, WITS_MAX_WAVE_VALUES, NULL);
    EXPECT(kind == 0 && kind == wits_waves_find_kind(waves, "rock", NULL));
    EXPECT(values[wits_waves_find_value(waves, "speed", NULL)] == 5);
    wits_waves_destroy(waves);
}

static void use_pools(void) {
    wits_pool_options options;
    wits_pool_options_init(&options);
    options.kind_count = 2;
    wits_pool* pool = wits_pool_create(sizeof(int), &options, NULL);
    wits_pool_id id = wits_pool_acquire(pool, 1, NULL);
    int* object = wits_pool_get(pool, id);
    EXPECT(object && *object == 0 && wits_pool_kind(pool, id) == 1);
    EXPECT(wits_pool_get(pool, wits_pool_used(pool, WITS_ALL_KINDS, 0)) == object);

    EXPECT_OK(wits_pool_release(pool, id, NULL));
    EXPECT(wits_pool_get(pool, wits_pool_acquire(pool, 1, NULL)) == object && !wits_pool_get(pool, id));
    EXPECT(wits_pool_count(pool, 1, WITS_POOL_REUSED) == 1);
    wits_pool_destroy(pool);
}

void use_spawning(void) {
    use_waves();
    use_pools();
}
