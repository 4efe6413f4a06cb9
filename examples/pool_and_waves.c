// Waves say what to launch in each round, and a pool lends the objects for it.
#include <stdio.h>
#include <wits/wits.h>

typedef struct rock {
    float speed;
} rock;

static wits_waves* falling_rocks(wits_error* error) {
    wits_waves_builder* rules = wits_waves_builder_create("rocks", NULL);
    wits_waves_set_rounds(rules, "3");
    wits_waves_set_trials(rules, "1", NULL);
    wits_waves_set_launches(rules, "round + 1", NULL);
    wits_waves_set_weight(rules, "pebble", "1");
    wits_waves_set_value(rules, NULL, "speed", "round", "2 * round");
    wits_waves_add_rule(rules, "2"); // From this round on.
    wits_waves_set_weight(rules, "boulder", "1");
    wits_waves* waves = wits_waves_compile(rules, NULL, error);
    wits_waves_builder_destroy(rules);
    return waves;
}

int main(void) {
    const uint64_t seed = 1;
    wits_error error;
    wits_waves* waves = falling_rocks(&error);
    wits_pool* pool = waves ? wits_pool_create(sizeof(rock), NULL, &error) : NULL;
    if (!pool) {
        puts(error.message);
        return 1;
    }

    for (int round = 1; round <= wits_waves_round_count(waves); round++) {
        printf("round %d:", round);
        for (int launch = 1; launch <= wits_waves_launch_count(waves, seed, round, 1, NULL); launch++) {
            rock* thrown = wits_pool_get(pool, wits_pool_acquire(pool, 0, NULL));
            int kind = wits_waves_launch(waves, seed, round, 1, launch, &thrown->speed, 1, NULL);
            printf(" %s at %.1f", wits_waves_kind_name(waves, kind), thrown->speed);
        }
        putchar('\n');
        while (wits_pool_count(pool, 0, WITS_POOL_USED) > 0) { // They have all landed.
            wits_pool_release(pool, wits_pool_used(pool, 0, 0), NULL);
        }
    }
    printf("%d made, and reused %d times\n", (int)wits_pool_count(pool, 0, WITS_POOL_MADE),
           (int)wits_pool_count(pool, 0, WITS_POOL_REUSED));
    wits_pool_destroy(pool);
    wits_waves_destroy(waves);
}

// It prints:
//     round 1: pebble at 2.0 pebble at 1.3
//     round 2: pebble at 3.7 boulder at 2.4 boulder at 3.4
//     round 3: pebble at 4.5 boulder at 4.4 boulder at 3.4 boulder at 5.9
//     4 made, and reused 5 times
