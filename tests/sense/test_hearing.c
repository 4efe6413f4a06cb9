// Many sounds at once, held against a scan of them all.
#include "support/nav/grids.h"

#include <wits/senses.h>

#include "base/maths.h"

enum {
    LISTENERS = 600,
    TEAMS = 5
};

typedef struct speaker {
    wits_vec3 place;
    int team;
    float shout, noise; // Its radius and its loudness, or -1 for none.
} speaker;

// The kind of an agent is its index modulo the teams, and the first kind is deaf to noises.
static float hearing_of(int index) {
    return (float)(index % TEAMS) * 4;
}

static bool reaches(const speaker* all, int from, int to, bool is_shout) {
    float distance = sqrtf(wits_distance_squared_3d(all[from].place, all[to].place));
    float reach = is_shout ? all[from].shout : hearing_of(to) * all[from].noise;
    return from != to && (all[from].team == all[to].team) == is_shout && distance <= reach && (is_shout || reach > 0);
}

static float nearest_sound(const speaker* all, int listener, bool is_shout) {
    float least = INFINITY;
    for (int i = 0; i < LISTENERS; i++) {
        if (reaches(all, i, listener, is_shout)) {
            least = wits_minf(least, wits_distance_squared_3d(all[i].place, all[listener].place));
        }
    }
    return least;
}

// The layouts are a scatter on several storeys, a lattice full of ties, and a scatter with one far off.
static void make_sounds(wits_senses* senses, speaker* all, int round, wits_random* random) {
    for (int i = 0; i < LISTENERS; i++) {
        wits_agent_id agent = {(uint32_t)i, 1};
        wits_vec3 place = {random_between(random, 0, 90), (float)random_int(random, 0, 2) * 4,
                           random_between(random, 0, 60)};
        place = round % 3 == 1 ? at(floorf(place.x / 6), floorf(place.z / 6)) : place;
        place.x += round % 3 == 2 && i == 1 ? 1e6f : 0;
        bool is_heard = random_int(random, 0, round / 3 * round) == 0;
        float size = random_between(random, 0, 1);
        all[i] = (speaker){place, all[i].team, is_heard ? 100 * size * size * size : -1, is_heard ? size : -1};
        if (random_int(random, 0, 30) == 0) {
            all[i].team = random_int(random, 0, TEAMS + 1);
            assert_int_equal(wits_senses_set_team(senses, agent, all[i].team), WITS_OK);
        }
        wits_senses_place(senses, agent, place, at(0, 0), 0);
        if (is_heard) {
            wits_senses_shout(senses, agent, all[i].shout);
            wits_senses_make_noise(senses, place, all[i].noise, agent);
        }
    }
}

static void expect_the_nearest_sounds(const wits_senses* senses, const speaker* all) {
    int count = 0;
    const wits_sense_event* event = wits_senses_events(senses, &count);
    const wits_sense_event* end = event + count;
    assert_true(count > 0);
    for (int i = 0; i < 2 * LISTENERS; i++) {
        bool is_shout = i % 2;
        float least = nearest_sound(all, i / 2, is_shout);
        if (least < INFINITY) {
            assert_true(event < end && (int)event->agent.index == i / 2);
            assert_int_equal(event->kind, is_shout ? WITS_SENSE_CALLED : WITS_SENSE_HEARD);
            assert_true(reaches(all, (int)event->other.index, i / 2, is_shout));
            assert_true(wits_distance_squared_3d(all[event->other.index].place, all[i / 2].place) == least);
            event++;
        }
    }
    assert_true(event == end);
}

TEST(each_hears_the_nearest_noise_and_shout_that_reach_it_as_teams_change) {
    static speaker all[LISTENERS];
    wits_senses* senses = wits_senses_create(NULL, NULL, NULL);
    for (int i = 0; i < LISTENERS; i++) {
        wits_perception perception;
        wits_perception_init(&perception);
        perception.team = all[i].team = i % TEAMS;
        perception.hearing = hearing_of(i);
        assert_true(i >= TEAMS || wits_senses_add_kind(senses, &perception, NULL) == i);
        wits_senses_add(senses, (wits_agent_id){(uint32_t)i, 1}, i % TEAMS, at(0, 0), NULL);
    }
    wits_random random = wits_random_stream(3, 0);
    for (int round = 0; round < 24; round++) {
        make_sounds(senses, all, round, &random);
        assert_int_equal(wits_senses_step(senses, WITS_SECOND / 30, NULL), WITS_OK);
        expect_the_nearest_sounds(senses, all);
    }
    wits_senses_destroy(senses);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_hears_the_nearest_noise_and_shout_that_reach_it_as_teams_change),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
