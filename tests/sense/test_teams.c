// Teams, grudges, targets and the searches for enemies, with no world.
#include "support/support.h"

#include <wits/save.h>

#include "base/random.h"
#include "sense/teams.h"

#define TICK (WITS_SECOND / 30)

enum {
    MOB = 400
};

static wits_agent_id id(int index) {
    return (wits_agent_id){(uint32_t)index, 2};
}

// Kind k is in team k. Agent i is of kind i, and stands at xs[i].
static wits_senses* line_up(float sight_range, const float* xs, int count) {
    wits_senses* senses = wits_senses_create(NULL, NULL, NULL);
    wits_perception perception;
    wits_perception_init(&perception);
    perception.sight_range = sight_range;
    perception.sight_angle = 2;
    for (int i = 0; i < count; i++) {
        perception.team = i;
        wits_senses_add_kind(senses, &perception, NULL);
        assert_int_equal(wits_senses_add(senses, id(i), i, (wits_vec3){xs[i], 0, 0}, NULL), WITS_OK);
        wits_senses_place(senses, id(i), (wits_vec3){xs[i], 0, 0}, (wits_vec3){1, 0, 0}, 0);
    }
    return senses;
}

static int target_after_a_while(wits_senses* senses, int index, wits_target_reason wanted) {
    for (int tick = 0; tick < 9; tick++) {
        assert_int_equal(wits_senses_step(senses, TICK, NULL), WITS_OK);
    }
    wits_target_reason reason;
    wits_agent_id target = wits_senses_target(senses, id(index), &reason);
    assert_int_equal(reason, wanted);
    return target.generation ? (int)target.index : -1;
}

static void move_to(wits_senses* senses, int index, float x) {
    wits_senses_place(senses, id(index), (wits_vec3){x, 0, 0}, (wits_vec3){0}, 0);
}

TEST(hostility_goes_one_way_and_changes_during_play) {
    wits_senses* senses = line_up(0, (const float[]){0, 9, 2}, 3);
    wits_senses_set_hostile(senses, 0, 1, true);
    assert_int_equal(target_after_a_while(senses, 0, WITS_TARGET_REACHABLE), 1);
    assert_int_equal(target_after_a_while(senses, 1, WITS_TARGET_NONE), -1);
    assert_true(wits_senses_is_hostile(senses, id(0), id(1)) && !wits_senses_is_hostile(senses, id(1), id(0)));
    wits_senses_set_team(senses, id(2), 1);
    assert_int_equal(target_after_a_while(senses, 0, WITS_TARGET_REACHABLE), 2);
    wits_senses_set_team(senses, id(2), -1);
    assert_int_equal(target_after_a_while(senses, 0, WITS_TARGET_REACHABLE), 1);
    wits_senses_set_hostile(senses, 0, 1, false);
    assert_int_equal(target_after_a_while(senses, 0, WITS_TARGET_NONE), -1);
    wits_senses_set_grudge(senses, id(0), id(2), true);
    assert_int_equal(target_after_a_while(senses, 0, WITS_TARGET_REACHABLE), 2);
    wits_senses_set_grudge(senses, id(0), id(2), false);
    assert_int_equal(target_after_a_while(senses, 0, WITS_TARGET_NONE), -1);
    wits_senses_destroy(senses);
}

TEST(a_target_is_set_else_seen_else_remembered_else_nearest) {
    wits_senses* senses = line_up(10, (const float[]){0, 8, -2, -30}, 4);
    wits_senses_set_hostile(senses, 0, 1, true);
    wits_senses_set_hunts(senses, 0, 2, true);
    wits_senses_set_target(senses, id(0), id(3));
    assert_int_equal(target_after_a_while(senses, 0, WITS_TARGET_SET), 3);
    assert_false(wits_senses_sees_target(senses, 0));
    wits_senses_remove(senses, id(3));
    assert_int_equal(target_after_a_while(senses, 0, WITS_TARGET_SEEN), 1);
    move_to(senses, 1, 50);
    assert_int_equal(target_after_a_while(senses, 0, WITS_TARGET_REMEMBERED), 1);
    wits_senses_step(senses, 20 * WITS_SECOND, NULL);
    assert_int_equal(target_after_a_while(senses, 0, WITS_TARGET_REACHABLE), 2);
    wits_senses_destroy(senses);
}

TEST(a_target_is_kept_until_another_is_a_fifth_nearer) {
    wits_senses* senses = line_up(0, (const float[]){0, 10, -11}, 3);
    wits_senses_set_hostile(senses, 0, 1, true);
    wits_senses_set_hostile(senses, 0, 2, true);
    assert_int_equal(target_after_a_while(senses, 0, WITS_TARGET_REACHABLE), 1);
    move_to(senses, 2, -8.1f);
    assert_int_equal(target_after_a_while(senses, 0, WITS_TARGET_REACHABLE), 1);
    move_to(senses, 2, -7.9f);
    assert_int_equal(target_after_a_while(senses, 0, WITS_TARGET_REACHABLE), 2);
    wits_senses_destroy(senses);
}

static wits_vec3 random_spot(wits_random* random) {
    float far = wits_random_below(random, 50) ? 0 : 9000;
    return (wits_vec3){far + (float)wits_random_below(random, 40), (float)wits_random_below(random, 3),
                       (float)wits_random_below(random, 40)};
}

// Makes a call that returns a status, twice if it ran out of memory.
#define INSIST(call) assert_true((call) != WITS_NO_MEMORY || (call) != WITS_NO_MEMORY)

static void stir(wits_senses* senses, wits_random* random, int changes) {
    uint32_t kinds = (uint32_t)senses->kinds.count;
    for (int i = 0; i < changes; i++) {
        wits_agent_id one = id((int)wits_random_below(random, (uint32_t)senses->count));
        wits_agent_id other = id((int)wits_random_below(random, (uint32_t)senses->count));
        int first = (int)wits_random_below(random, kinds);
        int second = (int)wits_random_below(random, kinds);
        wits_vec3 facing = {wits_random_unit(random) - 0.5f, 0, wits_random_unit(random) - 0.5f};
        wits_senses_place(senses, one, random_spot(random), facing, 0);
        switch (wits_random_below(random, 12)) {
        case 0: INSIST(wits_senses_set_hunts(senses, first, second, i % 3)); break;
        case 1: INSIST(wits_senses_set_team(senses, one, first - 1)); break;
        case 2: INSIST(wits_senses_set_grudge(senses, one, other, true)); break;
        case 3: INSIST(wits_senses_set_target(senses, one, other)); break;
        default: INSIST(wits_senses_set_hostile(senses, first, second, i % 3));
        }
    }
}

static wits_senses* make_mob(const wits_senses_options* options, int kinds, int count) {
    wits_senses* senses = NULL;
    PERSIST(senses = wits_senses_create(NULL, options, &starved));
    wits_perception perception;
    wits_perception_init(&perception);
    perception.sight_range = 9;
    for (int i = 0; i < kinds; i++) {
        perception.team = i;
        perception.sight_angle = 0.05f + (float)(i % 8) * WITS_PI / 3.5f;
        PERSIST(wits_senses_add_kind(senses, &perception, &starved) >= 0);
    }
    wits_random random = wits_random_stream(9, 9);
    for (int i = 0; i < count; i++) {
        wits_vec3 spot = random_spot(&random);
        PERSIST(!wits_senses_add(senses, id(i), i % kinds, spot, &starved));
    }
    return senses;
}

typedef struct visits {
    int last;
    float squared;
    bool is_in_order;
    int times[MOB];
} visits;

static bool note_visit(void* context, int other, float squared) {
    visits* self = context;
    self->is_in_order &= squared > self->squared || (squared == self->squared && other > self->last);
    self->last = other;
    self->squared = squared;
    self->times[other]++;
    return true;
}

static void check_searches(const wits_senses* senses, int index, wits_whom whom, float range) {
    visits ordered = {.last = -1, .is_in_order = true};
    visits unordered = {0};
    wits_vec3 centre = senses->positions[index];
    wits_agent_search search = {index, whom, centre, range, .is_in_cone = index % 3, .visit = note_visit};
    search.context = &ordered;
    wits_senses_visit_nearest(senses, &search);
    search.context = &unordered;
    wits_senses_visit_around(senses, &search);
    assert_true(ordered.is_in_order);
    float cosine = search.is_in_cone ? wits_senses_kind_at(senses, index)->least_alignment : -2;
    for (int other = 0; other < MOB; other++) {
        wits_vec2 apart = wits_sub(wits_ground(senses->positions[other]), wits_ground(centre));
        bool is_wanted = (whom == WITS_ENEMIES ? wits_senses_is_enemy : wits_senses_is_ally)(senses, index, other) &&
                         wits_distance_squared_3d(senses->positions[other], centre) <= range * range &&
                         wits_dot(apart, senses->poses[index].facing) >= cosine * wits_length(apart);
        assert_int_equal(ordered.times[other], is_wanted);
        assert_int_equal(unordered.times[other], is_wanted);
    }
}

static int nearest_by_trying_all(const wits_senses* senses, int index) {
    int best = -1;
    float least = INFINITY;
    for (int other = 0; other < MOB; other++) {
        float squared = wits_distance_squared_3d(senses->positions[other], senses->positions[index]);
        if (squared < least && wits_senses_is_enemy(senses, index, other)) {
            best = other;
            least = squared;
        }
    }
    return best;
}

TEST(searches_find_what_trying_all_finds) {
    for (int kinds = 2; kinds <= 54; kinds *= 3) {
        wits_random random = wits_random_stream(1, (uint64_t)kinds);
        wits_senses* senses = make_mob(NULL, kinds, MOB);
        for (int round = 0; round < 6; round++) {
            stir(senses, &random, round == 4 ? 3 * kinds * kinds : round % 2 * 30);
            move_to(senses, round, 20);
            assert_int_equal(wits_senses_step(senses, TICK, NULL), WITS_OK);
            for (int i = 0; i < MOB; i++) {
                assert_int_equal(senses->targets[i].index, nearest_by_trying_all(senses, i));
                check_searches(senses, i, i % 5 ? WITS_ENEMIES : WITS_ALLIES, i % 7 ? 12 : INFINITY);
            }
        }
        assert_true(kinds < 54 || senses->teams.items[0].searches_everyone);
        wits_senses_destroy(senses);
    }
}

static uint64_t hash_after_stirring(wits_senses* senses, uint64_t seed) {
    wits_random random = wits_random_stream(2, seed);
    for (int tick = 0; tick < 12; tick++) {
        stir(senses, &random, 40);
        assert_int_equal(wits_senses_step(senses, TICK, NULL), WITS_OK);
    }
    return wits_senses_hash(senses);
}

TEST(a_save_goes_on_the_same_with_any_number_of_threads) {
    wits_senses_options options;
    wits_senses_options_init(&options);
    options.workers = make_workers(3);
    wits_senses* alone = make_mob(NULL, 6, 3000);
    wits_senses* spread = make_mob(&options, 6, 0);
    wits_buffer* save = wits_buffer_create(NULL, NULL);
    uint64_t hash = hash_after_stirring(alone, 1);
    assert_int_equal(wits_senses_save(alone, save, NULL), WITS_OK);
    assert_int_equal(wits_senses_load(spread, wits_buffer_bytes(save), wits_buffer_size(save), NULL), WITS_OK);
    assert_true(wits_senses_hash(spread) == hash);
    assert_true(hash_after_stirring(spread, 2) == hash_after_stirring(alone, 2));
    wits_buffer_destroy(save);
    wits_senses_destroy(spread);
    wits_senses_destroy(alone);
    wits_workers_destroy(options.workers);
}

// A step that ran out of memory may have missed enemies, so the digest is of the nearest ones after another.
static uint64_t stir_a_small_mob(counting_allocator* counter) {
    wits_senses_options options;
    wits_senses_options_init(&options);
    options.allocator = &counter->allocator;
    wits_senses* senses = make_mob(&options, 4, 60);
    wits_random random = wits_random_stream(3, 3);
    stir(senses, &random, 60);
    INSIST(wits_senses_step(senses, TICK, NULL));
    wits_buffer* save = wits_buffer_create(NULL, NULL);
    assert_int_equal(wits_senses_save(senses, save, NULL), WITS_OK);
    PERSIST(!wits_senses_load(senses, wits_buffer_bytes(save), wits_buffer_size(save), &starved));
    INSIST(wits_senses_step(senses, TICK, NULL));
    uint64_t digest = 0;
    for (int i = 0; i < senses->count; i++) {
        digest = 31 * digest + wits_senses_nearest(senses, id(i), NULL).index;
    }
    wits_buffer_destroy(save);
    wits_senses_destroy(senses);
    return digest;
}

TEST(any_allocation_may_fail) {
    refuse_each_allocation(stir_a_small_mob);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hostility_goes_one_way_and_changes_during_play),
        cmocka_unit_test(a_target_is_set_else_seen_else_remembered_else_nearest),
        cmocka_unit_test(a_target_is_kept_until_another_is_a_fifth_nearer),
        cmocka_unit_test(searches_find_what_trying_all_finds),
        cmocka_unit_test(a_save_goes_on_the_same_with_any_number_of_threads),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
