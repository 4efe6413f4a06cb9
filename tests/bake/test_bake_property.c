// Random levels, whose paths are held against the triangles, and whose refusals are held against a flood fill.
// WITS_TEST_EFFORT multiplies the number of levels. WITS_TEST_SEED is the first, or by itself the only one.
#include "support/bake/clearance.h"
#include "support/bake/verdict.h"
#include "support/nav/grids.h"

#include <stdio.h>
#include <stdlib.h>

TEST(what_fits_gets_through_and_nothing_else_does) {
    const char* first_text = getenv("WITS_TEST_SEED");
    int first = first_text ? (int)strtol(first_text, NULL, 10) : 0;
    int count = first_text && !getenv("WITS_TEST_EFFORT") ? 1 : case_count(40);
    int faults = 0;
    verdict total = {0};
    for (int seed = first; seed < first + count && faults < 20; seed++) {
        wits_random random = wits_random_stream(16, (uint64_t)seed);
        bake_trial trial = random_trial(&random);
        verdict found = judge_trial(&trial);
        if (found.fault) {
            char name[32];
            snprintf(name, sizeof name, "seed_%d", seed);
            report_trial(&trial, name);
            faults++;
        }
        total.climbing_path_count += found.climbing_path_count;
        total.near_goal_count += found.near_goal_count;
        total.joined_count += found.joined_count;
        solids_release(&trial.shape);
    }
    assert_int_equal(faults, 0);
    assert_true(count == 1 || (total.climbing_path_count > count / 2 && total.joined_count > 500 * count &&
                               total.near_goal_count > count));
}

// Faults that depend on how a whole level's corners were rounded, and on the walker that judges it.
TEST(the_levels_that_found_rare_faults_pass) {
    const int seeds[] = {1055, 1583, 1609, 2386, 3165, 3228, 3240, 3505, 3546, 3578, 3673, 4228};
    for (size_t i = 0; i < sizeof seeds / sizeof *seeds; i++) {
        wits_random random = wits_random_stream(16, (uint64_t)seeds[i]);
        bake_trial trial = random_trial(&random);
        const char* fault = judge_trial(&trial).fault;
        solids_release(&trial.shape);
        if (fault) {
            fail_msg("%s, with seed %d", fault, seeds[i]);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_fits_gets_through_and_nothing_else_does),
        cmocka_unit_test(the_levels_that_found_rare_faults_pass),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
