// The shipped three-sided fight.
#include "support/support.h"

#include <wits/load_scene.h>

#include <string.h>

#define OUTPOST WITS_CONTENT "/outpost.yaml"

static bool is_a(const wits_world* world, wits_agent_id agent, const char* kind) {
    return strcmp(wits_world_kind_name(world, wits_world_kind_of(world, agent)), kind) == 0;
}

typedef struct tally {
    int from_above, bites, smith_blows, smith_wounds;
} tally;

static void count_hit(tally* seen, wits_world* world, const wits_world_event* hit) {
    const wits_crowd* crowd = wits_world_crowd(world);
    float fall = wits_crowd_position(crowd, hit->other).y - wits_crowd_position(crowd, hit->agent).y;
    seen->from_above += is_a(world, hit->other, "rifleman") && is_a(world, hit->agent, "beast") && fall > 3;
    seen->bites += is_a(world, hit->other, "beast");
    seen->smith_wounds += is_a(world, hit->agent, "smith");
    seen->smith_blows += is_a(world, hit->other, "smith");
    assert_true(seen->smith_wounds > 0 || seen->smith_blows == 0);
    assert_false(is_a(world, hit->other, "beast") && fall < -3);
    assert_int_not_equal(wits_world_kind_of(world, hit->agent), wits_world_kind_of(world, hit->other));
}

TEST(rifles_fire_down_beasts_bite_and_the_smith_strikes_only_when_hurt) {
    wits_scene* scene = wits_load_scene(OUTPOST, NULL, NULL);
    wits_world* world = wits_scene_world(scene);
    tally seen = {0};
    for (int tick = 0; tick < 30 * 30; tick++) {
        assert_int_equal(wits_world_step(world, WITS_SECOND / 30, NULL), WITS_OK);
        int count = 0;
        const wits_world_event* events = wits_world_events(world, &count);
        for (int i = 0; i < count; i++) {
            if (events[i].kind == WITS_WORLD_HIT) {
                count_hit(&seen, world, &events[i]);
            }
        }
    }
    assert_true(seen.from_above > 10 && seen.bites > 10 && seen.smith_blows > 0);
    wits_scene_destroy(scene);
}

TEST(its_check_finds_nothing) {
    wits_check* check = wits_check_scene(OUTPOST, NULL, NULL, NULL);
    assert_true(wits_check_is_proved(check));
    assert_int_equal(wits_check_count(check), 0);
    wits_check_destroy(check);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rifles_fire_down_beasts_bite_and_the_smith_strikes_only_when_hurt),
        cmocka_unit_test(its_check_finds_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
