// The crowd's validation pass, and what its hash covers.
#include "support/crowd/one_agent.h"
#include "support/nav/grids.h"

#include <wits/save.h>

#include "crowd/validate.h"

// One agent on its way round a wall, and a vacant slot.
static walk start_round_wall(void) {
    walk self = start_walk(LEVEL_OF(".....#.....", ".....#.....", "...........", "..........."), 1, 0.5f, NULL);
    wits_crowd_remove(self.crowd, wits_crowd_add(self.crowd, at(3, 3), NULL, NULL));
    send_to(&self, 10, 0.5f);
    run_ticks(&self, 5);
    assert_true(self.crowd->agents[0].route.stop > self.crowd->agents[0].route.next);
    return self;
}

// Runs `check` while a field holds another value.
#define WITH(field, value, check)              \
    do {                                       \
        char kept[sizeof(field)];              \
        memcpy(kept, &(field), sizeof(field)); \
        (field) = (value);                     \
        check;                                 \
        memcpy(&(field), kept, sizeof(field)); \
    } while (0)

static void assert_fault(const wits_crowd* crowd, const char* words) {
    const char* fault = wits_crowd_validate(crowd);
    assert_non_null(fault);
    assert_non_null(strstr(fault, words));
}

TEST(validation_finds_a_corrupt_agent) {
    walk self = start_round_wall();
    wits_crowd* crowd = self.crowd;
    wits_crowd_agent* agent = &crowd->agents[0];
    WITH(agent->radius, 2, assert_fault(crowd, "another radius"));
    WITH(agent->is_on_link, true, assert_fault(crowd, "link flag"));
    WITH(agent->is_dead, true, assert_fault(crowd, "dead agent"));
    WITH(agent->move, WITS_MOVE_OFF_MESH, assert_fault(crowd, "walks"));
    WITH(agent->at.point.x, NAN, assert_fault(crowd, "not its position"));
    WITH(agent->target.polygon, WITS_NO_POLYGON, assert_fault(crowd, "no polygon"));
    WITH(agent->route.stop, crowd->corners.count + 1, assert_fault(crowd, "corners"));
    WITH(agent->partner, 2, assert_fault(crowd, "partner"));
    assert_null(wits_crowd_validate(crowd));
    end_walk(&self);
}

TEST(validation_finds_a_corrupt_table) {
    walk self = start_round_wall();
    wits_crowd* crowd = self.crowd;
    WITH(crowd->capacity, 1, assert_fault(crowd, "room"));
    WITH(crowd->slots.generations.items[1], 3, assert_fault(crowd, "generation"));
    WITH(crowd->points[1].x, 1, assert_fault(crowd, "has a point"));
    WITH(crowd->path_queue.is_queued[0], true, assert_fault(crowd, "path queue"));
    WITH(crowd->path_queue.slots.count, 1, assert_fault(crowd, "path queue"));
    WITH(crowd->sizes.items[0].count, 2, assert_fault(crowd, "count"));
    WITH(crowd->tiers[0], WITS_TIER_ASLEEP, assert_fault(crowd, "sleeps"));
    WITH(crowd->agents[0].is_moved_by_game, true, assert_fault(crowd, "count"));
    assert_null(wits_crowd_validate(crowd));
    end_walk(&self);
}

static uint64_t checksum_of_save(wits_crowd* crowd) {
    wits_buffer* save = wits_buffer_create(NULL, NULL);
    assert_int_equal(wits_crowd_save(crowd, save, NULL), WITS_OK);
    uint64_t checksum = 0;
    memcpy(&checksum, (const char*)wits_buffer_bytes(save) + wits_buffer_size(save) - sizeof checksum, sizeof checksum);
    wits_buffer_destroy(save);
    return checksum;
}

// Flips a bit in each byte of an object in turn, and returns how many of the flips changed the save.
static int assert_hashed_if_saved(wits_crowd* crowd, void* begin, const void* end) {
    uint64_t hash = wits_crowd_hash(crowd);
    uint64_t checksum = checksum_of_save(crowd);
    int saved_count = 0;
    for (uint8_t* byte = begin; byte < (const uint8_t*)end; byte++) {
        *byte ^= 1;
        bool is_saved = checksum_of_save(crowd) != checksum;
        assert_int_equal(wits_crowd_hash(crowd) != hash, is_saved);
        saved_count += is_saved;
        *byte ^= 1;
    }
    return saved_count;
}

TEST(the_hash_covers_what_a_save_holds_except_polygons) {
    walk self = start_round_wall();
    wits_crowd* crowd = self.crowd;
    wits_crowd_agent* agent = &crowd->agents[0];
    wits_route_corner* corner = &crowd->corners.items[agent->route.next];
    assert_true(assert_hashed_if_saved(crowd, &agent->height, &agent->move) > 0);
    assert_true(assert_hashed_if_saved(crowd, &agent->locomotion, &agent->route) > 0);
    assert_true(assert_hashed_if_saved(crowd, &agent->route.link, &agent->route.end) > 0);
    assert_true(assert_hashed_if_saved(crowd, &agent->route.past_end, &agent->mesh) > 0);
    assert_true(assert_hashed_if_saved(crowd, &agent->look_direction, &agent->target) > 0);
    assert_true(assert_hashed_if_saved(crowd, &agent->observed_velocity, &agent->is_on_link) > 0);
    assert_int_equal(assert_hashed_if_saved(crowd, corner, corner + 1), sizeof *corner);
    uint64_t hash = wits_crowd_hash(crowd);
    WITH(agent->at.polygon, agent->at.polygon + 1, assert_true(wits_crowd_hash(crowd) == hash));
    end_walk(&self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(validation_finds_a_corrupt_agent),
        cmocka_unit_test(validation_finds_a_corrupt_table),
        cmocka_unit_test(the_hash_covers_what_a_save_holds_except_polygons),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
