// Two crowds get the same random orders. One has threads and keeps loading its own save, which must change nothing.
#include "support/crowd/crowd_trial.h"
#include "support/support.h"

#include "base/maths.h"
#include "base/random.h"

#include <wits/save.h>

enum {
    SIDE = 20,
    AGENT_COUNT = 70,
    ORDER_KINDS = 10,
};

typedef struct twin {
    wits_level* level;
    wits_crowd* crowd;
    wits_fixture_id door;
    wits_agent_id agents[AGENT_COUNT];
    wits_random random;
} twin;

static bool is_wall_or_pillar(int x, int z) {
    return x == SIDE / 2 ? z != 3 && z != 4 : x % 6 == 2 && z % 7 == 5;
}

static wits_vec3 random_place(twin* self) {
    float x = wits_random_float(&self->random, 0, SIDE);
    return (wits_vec3){x, 0, wits_random_float(&self->random, 0, SIDE)};
}

static wits_agent_id add_random_agent(twin* self) {
    wits_agent_options body;
    wits_agent_options_init(&body);
    uint32_t sort = wits_random_below(&self->random, 12);
    body.radius = sort == 0 ? 0.8f : sort == 1 ? 0.2f : 0.4f;
    body.speed = sort == 2 ? 0 : body.speed;
    body.priority = sort == 3 ? 90 : body.priority;
    body.is_moved_by_game = sort == 4;
    wits_agent_id agent = wits_crowd_add(self->crowd, random_place(self), &body, NULL);
    wits_crowd_set_detail(self->crowd, agent, (wits_detail)wits_random_below(&self->random, 3));
    wits_crowd_set_goal(self->crowd, agent, random_place(self));
    return agent;
}

static twin start_twin(uint64_t seed, wits_workers* workers) {
    twin self = {.level = make_level(SIDE, SIDE, is_wall_or_pillar, 1), .random = wits_random_stream(seed, 0)};
    self.door = wits_level_add_obstacle(self.level, wits_box_shape((wits_vec3){10.5f, 0, 4}, 1, 2), NULL);
    wits_level_add_link(self.level, (wits_vec3){9, 0, 15}, (wits_vec3){12, 0, 15}, NULL, NULL);
    wits_crowd_options options;
    wits_crowd_options_init(&options);
    options.workers = workers;
    self.crowd = wits_crowd_create(self.level, &options, NULL);
    for (int i = 0; i < AGENT_COUNT; i++) {
        self.agents[i] = add_random_agent(&self);
    }
    return self;
}

static void give_random_order(twin* self) {
    wits_agent_id* agent = &self->agents[wits_random_below(&self->random, AGENT_COUNT)];
    wits_vec3 place = random_place(self);
    bool coin = wits_random_below(&self->random, 2);
    switch (wits_random_below(&self->random, ORDER_KINDS)) {
    case 0: wits_crowd_clear_goal(self->crowd, *agent); break;
    case 1: wits_crowd_pause(self->crowd, *agent, coin); break;
    case 2: wits_crowd_warp(self->crowd, *agent, place); break;
    case 3: wits_crowd_follow(self->crowd, *agent, self->agents[0]); break;
    case 4: wits_crowd_set_pace(self->crowd, *agent, coin ? 0 : 1.5f); break;
    case 5: wits_level_switch(self->level, self->door, coin, NULL); break;
    case 6:
        wits_crowd_remove(self->crowd, *agent);
        *agent = add_random_agent(self);
        break;
    default: wits_crowd_set_goal(self->crowd, *agent, place); break;
    }
}

static void run_twins(uint64_t seed, wits_workers* workers, wits_buffer* save) {
    twin twins[] = {start_twin(seed, NULL), start_twin(seed, workers)};
    for (int tick = 0; tick < 200; tick++) {
        assert_int_equal(wits_crowd_save(twins[1].crowd, save, NULL), WITS_OK);
        assert_int_equal(wits_crowd_load(twins[1].crowd, wits_buffer_bytes(save), wits_buffer_size(save), NULL),
                         WITS_OK);
        for (int i = 0; i < 2; i++) {
            give_random_order(&twins[i]);
            assert_int_equal(wits_crowd_step(twins[i].crowd, WITS_SECOND / (seed % 3 ? 30 : 7), NULL), WITS_OK);
        }
        assert_true(wits_crowd_hash(twins[0].crowd) == wits_crowd_hash(twins[1].crowd));
    }
    for (int i = 0; i < 2; i++) {
        wits_crowd_destroy(twins[i].crowd);
        wits_level_destroy(twins[i].level);
    }
}

TEST(threads_and_loads_change_no_bit_under_random_orders) {
    wits_workers_options threads;
    wits_workers_options_init(&threads);
    threads.count = 2;
    wits_workers* workers = wits_workers_create(&threads, NULL);
    wits_buffer* save = wits_buffer_create(NULL, NULL);
    for (uint64_t seed = 0; seed < 24; seed++) {
        run_twins(seed, workers, save);
    }
    wits_buffer_destroy(save);
    wits_workers_destroy(workers);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_and_loads_change_no_bit_under_random_orders),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
