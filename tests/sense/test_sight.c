// Sight in three dimensions, held against rays that are cast at everything in turn.
#include "support/nav/grids.h"
#include "support/nav/solids.h"

#include <wits/save.h>
#include <wits/senses.h>

enum {
    AGENT_COUNT = 60,
    MOST_BLOCKS = 700,
    SIDE = 24,
};

typedef struct block {
    wits_vec3 low, high;
    float tops[2]; // For sight and for shots.
} block;

typedef struct block_list {
    block items[MOST_BLOCKS];
    int count;
} block_list;

static double first_block(const block_list* blocks, wits_ray_kind kind, wits_vec3 from, wits_vec3 to) {
    double first = INFINITY;
    for (const block* next = blocks->items; next < blocks->items + blocks->count; next++) {
        const double axes[3][4] = {{from.x, to.x, next->low.x, next->high.x},
                                   {from.y, to.y, next->low.y, next->tops[kind]},
                                   {from.z, to.z, next->low.z, next->high.z}};
        double enter = 0;
        double leave = 1;
        for (int i = 0; i < 3; i++) {
            double a = (axes[i][2] - axes[i][0]) / (axes[i][1] - axes[i][0]);
            double b = (axes[i][3] - axes[i][0]) / (axes[i][1] - axes[i][0]);
            enter = fmax(enter, fmin(a, b));
            leave = fmin(leave, fmax(a, b));
        }
        first = enter <= leave ? fmin(first, enter) : first;
    }
    return first;
}

static wits_agent_id agent_at(int index) {
    return (wits_agent_id){(uint32_t)index, 1};
}

static wits_senses* senses_of_one_kind(wits_level* level, float height) {
    wits_senses* senses = wits_senses_create(level, NULL, NULL);
    wits_perception perception;
    wits_perception_init(&perception);
    perception.height = height;
    wits_senses_add_kind(senses, &perception, NULL);
    wits_senses_set_prey(senses, 0, 0);
    return senses;
}

static void check_cast(const wits_level* level, const block_list* blocks, wits_ray_kind kind, wits_vec3 from,
                       wits_vec3 to) {
    double first = first_block(blocks, kind, from, to);
    wits_level_hit hit;
    assert_int_equal(wits_level_cast(level, kind, from, to, NULL), first <= 1);
    assert_int_equal(wits_level_cast(level, kind, from, to, &hit), first <= 1);
    assert_near(hit.fraction, fmin(first, 1), 1e-3);
    float facing = hit.normal.x * (to.x - from.x) + hit.normal.y * (to.y - from.y) + hit.normal.z * (to.z - from.z);
    assert_true(first > 1 || facing < 0);
}

static void check_sight(wits_level* level, const block_list* blocks, wits_random* random, int storeys) {
    wits_senses* senses = senses_of_one_kind(level, 2);
    wits_vec3 feet[AGENT_COUNT];
    float heights[AGENT_COUNT];
    for (int i = 0; i < AGENT_COUNT; i++) {
        // Every block keeps clear of the cells in even rows and even columns.
        feet[i] = xyz((float)(2 * random_int(random, 0, SIDE / 2 - 1)) + random_between(random, 0.1f, 0.9f),
                      4 * (float)random_int(random, 0, storeys - 1),
                      (float)(2 * random_int(random, 0, SIDE / 2 - 1)) + random_between(random, 0.1f, 0.9f));
        heights[i] = i % 3 ? 2 : 1;
        wits_senses_add(senses, agent_at(i), 0, feet[i], NULL);
        wits_senses_crouch(senses, agent_at(i), 1 - heights[i] / 2);
    }
    wits_senses_step(senses, WITS_SECOND, NULL);
    for (int i = 0; i < AGENT_COUNT; i++) {
        wits_vec3 eye = xyz(feet[i].x, feet[i].y + 0.9f * heights[i], feet[i].z);
        int nearest = -1;
        for (int k = 0; k < AGENT_COUNT; k++) {
            wits_vec3 head = xyz(feet[k].x, feet[k].y + 0.9f * heights[k], feet[k].z);
            wits_vec3 middle = xyz(feet[k].x, feet[k].y + heights[k] / 2, feet[k].z);
            int shown = (first_block(blocks, WITS_RAY_SIGHT, eye, head) > 1) +
                        (first_block(blocks, WITS_RAY_SIGHT, eye, middle) > 1);
            if (k != i) {
                assert_near(wits_senses_exposure(senses, agent_at(i), agent_at(k)), shown / 2.0, 0);
                check_cast(level, blocks, (wits_ray_kind)(k % 2), eye, middle);
                bool is_nearer = nearest < 0 || wits_distance_squared_3d(feet[i], feet[k]) <
                                                    wits_distance_squared_3d(feet[i], feet[nearest]);
                nearest = shown && is_nearer ? k : nearest;
            }
        }
        wits_agent_id seen = wits_senses_seen(senses, agent_at(i));
        assert_int_equal(seen.generation ? (int)seen.index : -1, nearest);
    }
    wits_senses_destroy(senses);
}

static const wits_legend_entry legend[] = {
    {"~", {0, 0}}, {"=", {0, WITS_AUTO}}, {"-", {1.25f, 1.25f}}, {"#", {WITS_AUTO, WITS_AUTO}}};

static block flat_block(int x, int z, wits_cover cover) {
    return (block){xyz((float)x, -1, (float)z),
                   xyz((float)x + 1, 0, (float)z + 1),
                   {cover.sight < 0 ? 99 : cover.sight, cover.shots < 0 ? 99 : cover.shots}};
}

// A third of the walls are obstacles, and half of those are switched off or removed again.
static wits_level* random_flat_level(wits_random* random, block_list* blocks) {
    char cells[SIDE][SIDE + 1] = {0};
    const char* rows[SIDE];
    wits_shape shapes[SIDE * SIDE];
    int kinds[SIDE * SIDE];
    int shape_count = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        int x = i % SIDE, z = i / SIDE, kind = (x | z) & 1 ? random_int(random, 0, 5) : 4;
        bool is_obstacle = kind < 4 && random_int(random, 0, 2) == 0;
        rows[z] = cells[z];
        cells[z][x] = *(kind < 4 && !is_obstacle ? legend[kind].name : ".");
        if (kind < 4 && (!is_obstacle || shape_count % 2 == 0)) {
            blocks->items[blocks->count++] = flat_block(x, z, legend[kind].cover);
        }
        shapes[shape_count] = wits_box_shape(at((float)x + 0.5f, (float)z + 0.5f), 1, 1);
        kinds[shape_count] = kind;
        shape_count += is_obstacle;
    }
    wits_level_options options;
    wits_level_options_init(&options);
    options.legend = legend;
    options.legend_count = WITS_COUNT_OF(legend);
    wits_level* level = wits_level_from_rows(rows, SIDE, &options, NULL);
    for (int i = 0; i < shape_count; i++) {
        wits_fixture_id id = wits_level_add_cover(level, shapes[i], legend[kinds[i]].cover, NULL);
        assert_int_equal(
            i % 4 == 1 ? wits_level_remove(level, id, NULL) : wits_level_switch(level, id, i % 2 == 0, NULL), WITS_OK);
    }
    return level;
}

TEST(sight_on_flat_levels_agrees_with_brute_force) {
    for (int seed = 0; seed < case_count(8); seed++) {
        wits_random random = wits_random_stream((uint64_t)seed, 0);
        block_list blocks = {0};
        wits_level* level = random_flat_level(&random, &blocks);
        check_sight(level, &blocks, &random, 1);
        wits_level_destroy(level);
    }
}

// With regions, each box is one.
static wits_level* random_baked_level(wits_random* random, block_list* blocks, bool has_regions) {
    solids all = {0};
    blocks->items[blocks->count++] = (block){xyz(0, -1, 0), xyz(SIDE, 0, SIDE), {0, 0}};
    blocks->items[blocks->count++] = (block){xyz(0, 3.5f, 0), xyz(SIDE / 2.0f, 4, SIDE), {4, 4}};
    for (int i = 0; i < 150; i++) {
        wits_vec3 low = xyz((float)random_int(random, 0, SIDE - 1), 4 * (float)(i % 2),
                            (float)(2 * random_int(random, 0, SIDE / 2 - 1) + 1));
        float top = low.y + random_between(random, 0.5f, 3);
        blocks->items[blocks->count++] = (block){low, xyz(low.x + 1, top, low.z + 1), {top, top}};
    }
    wits_bake_options bake;
    wits_bake_options_init(&bake);
    bake.low = xyz(-1, -1, -1);
    bake.high = xyz(SIDE + 1, 8, SIDE + 1);
    for (int i = 0; i < (has_regions ? 1 : blocks->count); i++) {
        add_box(&all, blocks->items[i].low, blocks->items[i].high);
    }
    wits_triangles triangles = triangles_of(&all);
    wits_level* level = wits_bake_level(&triangles, &bake, NULL, NULL);
    for (int i = 1; has_regions && i < blocks->count; i++) {
        solids one = {0};
        add_box(&one, blocks->items[i].low, blocks->items[i].high);
        triangles = triangles_of(&one);
        assert_int_equal(wits_level_set_region(level, i % 2 ? i : -i, &triangles, NULL), WITS_OK);
        solids_release(&one);
    }
    solids_release(&all);
    return level;
}

TEST(sight_on_baked_levels_agrees_with_brute_force) {
    for (int seed = 0; seed < case_count(8); seed++) {
        wits_random random = wits_random_stream((uint64_t)seed, 0);
        block_list blocks = {0};
        wits_level* level = random_baked_level(&random, &blocks, seed % 2);
        check_sight(level, &blocks, &random, 2);
        wits_level_destroy(level);
    }
}

TEST(an_obstacle_with_no_height_fills_its_own_storey) {
    solids house = two_storeys();
    wits_triangles triangles = triangles_of(&house);
    wits_level* level = wits_bake_level(&triangles, NULL, NULL, NULL);
    wits_fixture_id door = wits_level_add_obstacle(level, wits_box_shape(xyz(5, 0, 7), 1, 2), NULL);
    wits_level_hit hit;
    assert_true(wits_level_cast(level, WITS_RAY_SIGHT, xyz(2, 2.6f, 7), xyz(8, 2.6f, 7), &hit));
    assert_true(hit.fixture.index == door.index && hit.fixture.generation == door.generation);
    assert_true(hit.point.x == 4.5f && hit.normal.x == -1);
    assert_false(wits_level_cast(level, WITS_RAY_SIGHT, xyz(2, 3.5f, 7), xyz(8, 3.5f, 7), NULL));
    wits_level_move(level, door, xyz(5, 3, 7), 0, NULL);
    assert_false(wits_level_cast(level, WITS_RAY_SIGHT, xyz(2, 2.6f, 7), xyz(8, 2.6f, 7), NULL));
    assert_true(wits_level_cast(level, WITS_RAY_SIGHT, xyz(2, 30, 7), xyz(8, 30, 7), NULL));
    wits_level_destroy(level);
    solids_release(&house);
}

static float show_the_far_one(wits_agent_id viewer, wits_agent_id target, wits_vec3 eye, wits_vec3 head, void* share) {
    (void)eye, (void)head;
    return viewer.index == 0 && target.index == 1 ? *(float*)share : 0;
}

TEST(a_hidden_crowd_hides_nobody_and_the_game_has_the_last_word) {
    wits_level* level = LEVEL_OF("....................", "####................", "....................");
    wits_senses* senses = senses_of_one_kind(level, WITS_AUTO);
    for (int i = 0; i < 500; i++) {
        wits_senses_add(senses, agent_at(i), 0,
                        i == 0   ? at(0.5f, 0.5f)
                        : i == 1 ? at(19, 0.5f)
                                 : at(0.5f + (float)i / 200, 2.5f),
                        NULL);
    }
    wits_senses_step(senses, WITS_SECOND, NULL);
    assert_int_equal(wits_senses_seen(senses, agent_at(0)).index, 1);
    float share = 0.25f;
    wits_senses_set_sight_test(senses, show_the_far_one, &share, false);
    assert_near(wits_senses_exposure(senses, agent_at(0), agent_at(1)), 0.25, 0);
    assert_near(wits_senses_exposure(senses, agent_at(1), agent_at(0)), 0, 0);
    wits_senses_place(senses, agent_at(1), at(0.5f, 2.5f), at(0, 0), 0);
    assert_near(wits_senses_exposure(senses, agent_at(0), agent_at(1)), 0, 0);
    wits_senses_set_sight_test(senses, show_the_far_one, &share, true);
    assert_near(wits_senses_exposure(senses, agent_at(0), agent_at(1)), 0.25, 0);
    wits_senses_destroy(senses);
    wits_level_destroy(level);
}

TEST(heights_and_crouches_are_saved) {
    wits_senses* senses = senses_of_one_kind(NULL, 3);
    wits_senses* other = senses_of_one_kind(NULL, WITS_AUTO);
    wits_senses_add(senses, agent_at(2), 0, at(1, 1), NULL);
    uint64_t upright = wits_senses_hash(senses);
    assert_int_equal(wits_senses_crouch(senses, agent_at(2), NAN), WITS_INVALID);
    wits_senses_crouch(senses, agent_at(2), 0.5f);
    assert_true(wits_senses_hash(senses) != upright);
    wits_buffer* save = wits_buffer_create(NULL, NULL);
    wits_senses_save(senses, save, NULL);
    assert_int_equal(wits_senses_load(other, wits_buffer_bytes(save), wits_buffer_size(save), NULL), WITS_OK);
    wits_posture posture;
    assert_true(wits_senses_posture(other, agent_at(2), &posture));
    assert_near(posture.height, 1.5, 0);
    assert_near(posture.eye.y, 1.35, 1e-6);
    wits_buffer_destroy(save);
    wits_senses_destroy(senses);
    wits_senses_destroy(other);
}

// The least and the greatest x that are drawn as seen on one floor.
typedef struct drawn_span {
    float y, least, greatest;
} drawn_span;

static void note_cone(const wits_vec3* corners, int count, wits_draw_role role, void* context) {
    drawn_span* span = context;
    for (int i = 0; role == WITS_DRAW_SIGHT && i < count; i++) {
        if (fabsf(corners[i].y - span->y) < 0.1f) {
            span->least = wits_minf(span->least, corners[i].x);
            span->greatest = wits_maxf(span->greatest, corners[i].x);
        }
    }
}

static drawn_span draw_cone_in_house(wits_vec3 feet, float facing_x, float floor_y) {
    solids house = two_storeys();
    wits_triangles triangles = triangles_of(&house);
    wits_level* level = wits_bake_level(&triangles, NULL, NULL, NULL);
    wits_senses* senses = wits_senses_create(level, NULL, NULL);
    wits_perception perception;
    wits_perception_init(&perception);
    perception.sight_range = 30;
    perception.sight_angle = 0.02f;
    wits_senses_add_kind(senses, &perception, NULL);
    wits_senses_add(senses, agent_at(0), 0, feet, NULL);
    wits_senses_place(senses, agent_at(0), feet, at(facing_x, 0), 0);
    drawn_span span = {floor_y, INFINITY, -INFINITY};
    wits_senses_draw(senses, agent_at(0), &(wits_draw){sizeof(wits_draw), &span, .polygon = note_cone});
    wits_senses_destroy(senses);
    wits_level_destroy(level);
    solids_release(&house);
    return span;
}

TEST(the_cone_from_a_balcony_shows_the_ground_beyond_its_edge) {
    drawn_span ground = draw_cone_in_house(xyz(5, 3, 7), 1, 0);
    assert_near(ground.least, 10 + 5 * (3 - 1.62) / 1.62, 0.05);
    assert_near(ground.greatest, 20, 0.05);
}

TEST(the_cone_from_the_ground_shows_the_balcony_and_the_floor_under_it) {
    drawn_span balcony = draw_cone_in_house(xyz(15, 0, 7), -1, 3);
    assert_near(balcony.least, 10 - 5 * 1.62 / (3 - 1.62), 0.05);
    assert_near(balcony.greatest, 10, 0.05);
    drawn_span ground = draw_cone_in_house(xyz(15, 0, 7), -1, 0);
    assert_near(ground.least, 0, 0.05);
    assert_near(ground.greatest, 15, 0.05);
}

static uint64_t make_covers(counting_allocator* counter) {
    wits_level_options options;
    wits_level_options_init(&options);
    options.allocator = &counter->allocator;
    options.legend = legend;
    options.legend_count = WITS_COUNT_OF(legend);
    options.walls = (wits_shape[]){wits_box_shape(at(0.5f, 0.5f), 0.5f, 0.5f)};
    options.wall_covers = &legend[2].cover;
    options.wall_count = 1;
    wits_level* level = NULL;
    PERSIST((level = wits_level_from_rows((const char*[]){".~=.", ".~-#"}, 2, &options, &starved)));
    PERSIST(wits_level_add_cover(level, wits_disc_shape(at(3.5f, 0.5f), 0.2f), legend[1].cover, &starved).generation);
    uint64_t hash =
        wits_covers_hash(&level->covers, wits_level_cast(level, WITS_RAY_SHOT, at(3.1f, 0.5f), at(3.9f, 0.5f), NULL));
    wits_level_destroy(level);
    return hash;
}

TEST(covers_survive_each_allocation_failing) {
    refuse_each_allocation(make_covers);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sight_on_flat_levels_agrees_with_brute_force),
        cmocka_unit_test(sight_on_baked_levels_agrees_with_brute_force),
        cmocka_unit_test(an_obstacle_with_no_height_fills_its_own_storey),
        cmocka_unit_test(a_hidden_crowd_hides_nobody_and_the_game_has_the_last_word),
        cmocka_unit_test(heights_and_crouches_are_saved),
        cmocka_unit_test(the_cone_from_a_balcony_shows_the_ground_beyond_its_edge),
        cmocka_unit_test(the_cone_from_the_ground_shows_the_balcony_and_the_floor_under_it),
        cmocka_unit_test(covers_survive_each_allocation_failing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
