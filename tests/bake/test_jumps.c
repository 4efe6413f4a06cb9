// Which drops and jumps are found from a level's triangles.
#include "support/nav/arcs.h"
#include "support/nav/grids.h"

#include <wits/load_level.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const wits_vec3 west = {2, 0, 5};

// Two floors side by side, from z = 0 to 10. The west one ends at x = 10, and its top is at 0.
static solids two_floors(float gap, float east_height) {
    solids made = {0};
    add_box(&made, xyz(0, -8, 0), xyz(10, 0, 10));
    add_box(&made, xyz(10 + gap, -8, 0), xyz(22, east_height, 10));
    return made;
}

typedef struct way {
    bool is_complete;
    double length;
    int counts[WITS_LINK_JUMP + 1];
    test_arc arc; // Of its last link.
    wits_fixture_id link;
} way;

static way way_between(const wits_mesh* mesh, wits_vec3 from, wits_vec3 to) {
    wits_path_finder* finder = wits_path_finder_create(NULL, NULL);
    const wits_path* path = wits_find_path(finder, mesh, from, to, NULL);
    way found = {path->status == WITS_PATH_COMPLETE, .length = path->length};
    for (int i = 0; i < path->point_count; i++) {
        found.counts[wits_link_kind_of(path->links[i])]++;
        if (path->links[i].generation) {
            found.link = path->links[i];
            found.arc.count =
                wits_mesh_link_arc(mesh, found.link, path->points[i], found.arc.points, WITS_MAX_ARC_POINTS);
            assert_near(found.arc.points[0].x, path->points[i].x, 1e-3);
            assert_near(found.arc.points[found.arc.count - 1].y, path->points[i + 1].y, 1e-3);
        }
    }
    assert_int_equal(wits_mesh_can_reach(mesh, from, to), found.is_complete);
    wits_path_finder_destroy(finder);
    return found;
}

// How an agent with these limits gets from the west floor to a point. It releases the solids.
static wits_link_kind crossing_to(wits_vec3 goal, solids made, float drop, float height, float distance) {
    wits_level* level = level_of_solids(&made, WITS_AUTO, NULL);
    way found = way_between(jumping_mesh(level, drop, height, distance), west, goal);
    assert_int_equal(found.is_complete, found.link.generation != 0);
    assert_true(is_arc_clear(level, &found.arc, 0.4f, 0));
    wits_level_destroy(level);
    return wits_link_kind_of(found.link);
}

static wits_link_kind crossing_of(float gap, float east_height, float drop, float height, float distance) {
    return crossing_to(xyz(20, east_height, 5), two_floors(gap, east_height), drop, height, distance);
}

TEST(each_limit_is_kept) {
    assert_int_equal(crossing_of(0, -3, 3, 0, 0), WITS_LINK_DROP);
    assert_int_equal(crossing_of(0, -3.1f, 3, 1.2f, 2.5f), WITS_LINK_NONE);
    assert_int_equal(crossing_of(0, 1.2f, 0, 1.2f, 0), WITS_LINK_JUMP);
    assert_int_equal(crossing_of(0, -1.2f, 0, 1.2f, 0), WITS_LINK_DROP);
    assert_int_equal(crossing_of(0, 1.25f, 3, 1.2f, 2.5f), WITS_LINK_NONE);
    assert_int_equal(crossing_of(2.5f, 0, 0, 0, 2.5f), WITS_LINK_JUMP);
    assert_int_equal(crossing_of(2.5f, 1.2f, 0, 1.2f, 2.5f), WITS_LINK_JUMP);
    assert_int_equal(crossing_of(2.5f, -3, 3, 0, 2.5f), WITS_LINK_JUMP);
    assert_int_equal(crossing_of(2.7f, 0, 3, 1.2f, 2.5f), WITS_LINK_NONE);
    assert_int_equal(crossing_of(0.5f, 0, 3, 0, 0), WITS_LINK_NONE);
}

TEST(a_drop_is_one_way_and_only_for_those_who_ask) {
    solids made = two_floors(0, -3);
    wits_level* level = level_of_solids(&made, WITS_AUTO, NULL);
    const wits_mesh* mesh = jumping_mesh(level, 3, 1.2f, 2.5f);
    const wits_mesh* plain = wits_level_mesh(level, 0.4f, NULL);
    way down = way_between(mesh, west, xyz(20, -3, 5));
    assert_true(down.is_complete && wits_mesh_has_link(mesh, down.link));
    assert_near(top_of_arc(&down.arc), 0, 1e-3);
    assert_false(way_between(mesh, xyz(20, -3, 5), west).is_complete);
    assert_false(way_between(plain, west, xyz(20, -3, 5)).is_complete || wits_mesh_has_link(plain, down.link));
    assert_int_equal(wits_level_switch(level, down.link, false, NULL), WITS_STALE_ID);
    wits_level_destroy(level);
}

static solids with_box(solids made, wits_vec3 low, wits_vec3 high) {
    add_box(&made, low, high);
    return made;
}

static solids railed(float east_height, float rail) {
    return with_box(two_floors(0, east_height), xyz(9.9f, -1, -1), xyz(10, rail, 11));
}

TEST(a_low_rail_is_jumped_and_a_high_one_is_not) {
    assert_int_equal(crossing_to(xyz(20, 0, 5), railed(0, 1.1f), 0, 1.2f, 0), WITS_LINK_JUMP);
    assert_int_equal(crossing_to(xyz(20, 0, 5), railed(0, 1.3f), 3, 1.2f, 2.5f), WITS_LINK_NONE);
    assert_int_equal(crossing_to(xyz(20, -3, 5), railed(-3, 1.1f), 3, 1.2f, 0), WITS_LINK_JUMP);
    assert_int_equal(crossing_to(xyz(20, -3, 5), railed(-3, 1.1f), 3, 0, 0), WITS_LINK_NONE);
}

static solids with_window(float width, float height) {
    solids made = with_box(railed(0, 1), xyz(9.9f, 1 + height, -1), xyz(10, 9, 11));
    add_box(&made, xyz(9.9f, 0, -1), xyz(10, 9, 4));
    add_box(&made, xyz(9.9f, 0, 4 + width), xyz(10, 9, 11));
    return made;
}

TEST(a_window_must_fit_the_body) {
    assert_int_equal(crossing_to(xyz(20, 0, 5), with_window(1.2f, 2.1f), 0, 1.2f, 2.5f), WITS_LINK_JUMP);
    assert_int_equal(crossing_to(xyz(20, 0, 5), with_window(0.75f, 2.1f), 0, 1.2f, 2.5f), WITS_LINK_NONE);
    assert_int_equal(crossing_to(xyz(20, 0, 5), with_window(3, 1.9f), 0, 1.2f, 2.5f), WITS_LINK_NONE);
}

static solids roofed(solids made, float ceiling) {
    return with_box(made, xyz(0, ceiling, -1), xyz(22, ceiling + 5, 11));
}

TEST(a_ceiling_flattens_a_jump_or_stops_it) {
    assert_int_equal(crossing_to(xyz(20, 0, 5), roofed(two_floors(2, 0), 2.1f), 0, 1.2f, 2.5f), WITS_LINK_JUMP);
    assert_int_equal(crossing_to(xyz(20, 0, 5), roofed(railed(0, 1), 2.9f), 0, 1.2f, 2.5f), WITS_LINK_NONE);
}

TEST(a_balcony_is_left_and_reached_where_the_floor_below_has_no_edge) {
    solids made = with_box(two_floors(0, 0), xyz(14, 2.3f, 3), xyz(18, 2.5f, 7));
    wits_level* level = level_of_solids(&made, WITS_AUTO, NULL);
    const wits_mesh* mesh = jumping_mesh(level, 0, 2.5f, 0);
    way up = way_between(mesh, xyz(16, 0, 5), xyz(16, 2.5f, 5));
    way down = way_between(mesh, xyz(16, 2.5f, 5), xyz(16, 0, 5));
    assert_true(up.counts[WITS_LINK_JUMP] == 1 && is_arc_clear(level, &up.arc, 0.4f, 0));
    assert_true(down.counts[WITS_LINK_DROP] == 1 && is_arc_clear(level, &down.arc, 0.4f, 0));
    wits_level_destroy(level);
}

TEST(stepping_stones_are_jumped_from_corner_to_corner) {
    solids made = {0};
    for (int i = 0; i < 4; i++) {
        add_box(&made, xyz(2.6f * (float)i, -5, 2.6f * (float)i),
                xyz(2.6f * (float)i + 1.1f, 0, 2.6f * (float)i + 1.1f));
    }
    wits_level* level = level_of_solids(&made, WITS_AUTO, NULL);
    const wits_mesh* mesh = jumping_mesh(level, 0, 0, 2.5f);
    assert_int_equal(way_between(mesh, xyz(0.5f, 0, 0.5f), xyz(8.3f, 0, 8.3f)).counts[WITS_LINK_JUMP], 3);
    assert_int_equal(way_between(mesh, xyz(8.3f, 0, 8.3f), xyz(0.5f, 0, 0.5f)).counts[WITS_LINK_JUMP], 3);
    wits_level_destroy(level);
}

TEST(links_are_few_and_paths_are_near_the_best) {
    solids made = two_floors(0, -2);
    wits_level* level = level_of_solids(&made, WITS_AUTO, NULL);
    const wits_mesh* mesh = jumping_mesh(level, 3, 1.2f, 2.5f);
    assert_in_range(count_arcs(mesh), 3, 5);
    for (int z = 1; z < 10; z++) {
        assert_between(way_between(mesh, xyz(5, 0, (float)z), xyz(15, -2, (float)z)).length, 9.99, 10.6);
    }
    wits_level_destroy(level);

    made = with_box(two_floors(0, 0), xyz(9.9f, 0, 4), xyz(10, 1, 6));
    level = level_of_solids(&made, WITS_AUTO, NULL);
    assert_int_equal(count_arcs(jumping_mesh(level, 3, 1.2f, 2.5f)), 0);
    wits_level_destroy(level);
}

TEST(a_shut_door_in_the_air_between_two_ends_closes_a_jump) {
    for (int is_door_first = 0; is_door_first < 2; is_door_first++) {
        solids made = two_floors(2, 0);
        wits_level* level = level_of_solids(&made, 6, NULL);
        const wits_mesh* mesh = is_door_first ? NULL : jumping_mesh(level, 0, 1.2f, 2.5f);
        wits_fixture_id door = wits_level_add_obstacle(level, wits_box_shape(xyz(11, 0, 5), 0.1f, 12), NULL);
        mesh = mesh ? mesh : jumping_mesh(level, 0, 1.2f, 2.5f);
        assert_false(way_between(mesh, west, xyz(20, 0, 5)).is_complete);
        assert_int_equal(wits_level_switch(level, door, false, NULL), WITS_OK);
        assert_true(way_between(mesh, west, xyz(20, 0, 5)).is_complete);
        assert_int_equal(wits_level_switch(level, door, true, NULL), WITS_OK);
        assert_int_equal(count_arcs(mesh), 0);
        assert_int_equal(wits_level_move(level, door, xyz(11, -4, 5), 0, NULL), WITS_OK);
        assert_true(way_between(mesh, west, xyz(20, 0, 5)).is_complete);
        wits_level_destroy(level);
    }
}

TEST(added_links_come_and_go_among_found_ones) {
    solids made = two_floors(0, -3);
    wits_level* level = level_of_solids(&made, WITS_AUTO, NULL);
    const wits_mesh* mesh = jumping_mesh(level, 3, 0, 0);
    int found_count = count_arcs(mesh);
    wits_fixture_id ladder = wits_level_add_link(level, xyz(11, -3, 1), xyz(9, 0, 1), NULL, NULL);
    assert_int_equal(way_between(mesh, xyz(20, -3, 9), west).counts[WITS_LINK_ADDED], 1);
    assert_int_equal(way_between(mesh, xyz(5, 0, 9), xyz(20, -3, 9)).counts[WITS_LINK_DROP], 1);
    assert_int_equal(wits_level_remove(level, ladder, NULL), WITS_OK);
    assert_int_equal(count_arcs(mesh), found_count);
    assert_false(way_between(mesh, xyz(20, -3, 9), west).is_complete);
    wits_level_destroy(level);
}

TEST(an_index_does_not_hide_a_short_cut) {
    solids made = two_storeys();
    wits_level* level = level_of_solids(&made, WITS_AUTO, NULL);
    assert_int_equal(wits_level_build_index(level, 0.4f, NULL), WITS_OK);
    way down = way_between(jumping_mesh(level, 3, 0, 0), xyz(8, 3, 8), xyz(12, 0, 8));
    assert_true(down.counts[WITS_LINK_DROP] == 1 && down.length < 6);
    wits_level_destroy(level);
}

TEST(limits_that_make_no_sense_are_refused) {
    solids made = two_floors(0, 0);
    wits_level* level = level_of_solids(&made, WITS_AUTO, NULL);
    const wits_area_rules wrong[] = {jumping_rules(-1, 0, 0), jumping_rules(0, NAN, 0), jumping_rules(0, 0, 33)};
    const char* const messages[] = {"drop must be", "jump_height must be", "at most 32"};
    for (int i = 0; i < 3; i++) {
        wits_error error;
        assert_null(wits_level_mesh_for(level, 0.4f, &wrong[i], &error));
        assert_contains(error.message, messages[i]);
    }
    assert_int_equal(count_arcs(jumping_mesh(level, 1e7f, 1e7f, 32)), 0);
    wits_level_destroy(level);
}

// Without ramps, every top is a whole number high, so that no step is within the climb.
static solids random_blocks(wits_random* random, bool has_ramps) {
    solids made = {0};
    add_box(&made, xyz(0, -1, 0), xyz(24, 0, 24));
    for (int i = 0; i < 16; i++) {
        wits_vec3 low = {random_between(random, 0, 20), 0, random_between(random, 0, 20)};
        wits_vec3 high = {low.x + random_between(random, 0.1f, 6), (float)random_int(random, 1, 4),
                          low.z + random_between(random, 0.1f, 6)};
        int style = random_int(random, 0, has_ramps ? 5 : 3);
        low.y = style == 0 ? high.y - 0.2f : 0;
        if (style == 4) {
            add_slope(&made, low, high);
        } else if (style == 5) {
            add_stairs(&made, low, high, 6);
        } else {
            add_box(&made, low, high);
        }
    }
    wits_vec2 turn = wits_rotation(random_between(random, -3, 3));
    for (int i = 0; i < made.count; i++) {
        made.corners[i] = wits_lift(wits_rotate(wits_ground(made.corners[i]), turn), made.corners[i].y);
    }
    return made;
}

static void check_found_arc(const wits_level* level, const wits_mesh* mesh, const test_arc* arc, bool has_ramps) {
    wits_vec3 ends[] = {arc->points[0], arc->points[arc->count - 1]};
    assert_true(is_arc_clear(level, arc, 0.4f, has_ramps ? 1.3f : 0));
    assert_between(ends[1].y - ends[0].y, -3.06, 1.24);
    assert_true(top_of_arc(arc) <= ends[0].y + (has_ramps ? 2.6f : 1.21f));
    for (int end = 0; end < 2; end++) {
        wits_vec3 nearest;
        assert_true(wits_mesh_nearest_point(mesh, ends[end], 1e-3f, &nearest));
        assert_near(nearest.y, ends[end].y, 1e-3);
    }
    assert_true(wits_mesh_can_reach(mesh, ends[0], ends[1]));
}

TEST(on_random_levels_each_arc_is_clear_and_within_the_limits) {
    int total = 0;
    for (uint64_t seed = 1; seed <= 24; seed++) {
        wits_random random = {seed};
        solids made = random_blocks(&random, seed % 2);
        wits_level* level = level_of_solids(&made, seed % 3 ? WITS_AUTO : 9, NULL);
        const wits_mesh* mesh = jumping_mesh(level, 3, 1.2f, 2.5f);
        test_arcs arcs = list_arcs(mesh);
        for (int i = 0; i < arcs.count; i++) {
            check_found_arc(level, mesh, &arcs.items[i], seed % 2);
        }
        total += arcs.count;
        free(arcs.items);
        wits_level_destroy(level);
    }
    assert_true(total > 300);
}

TEST(so_is_each_arc_of_the_real_levels) {
    const char* const names[] = {"meshes/dungeon.obj", "meshes/nav_test.obj", "levels/zdm2.glb"};
    for (int i = 0; i < 3; i++) {
        wits_level* level = wits_load_level(data_file(names[i]), NULL, NULL);
        const wits_mesh* mesh = jumping_mesh(level, 3, 1.2f, 2.5f);
        test_arcs arcs = list_arcs(mesh);
        assert_in_range(arcs.count, 5, 200);
        for (int k = 0; k < arcs.count; k++) {
            check_found_arc(level, mesh, &arcs.items[k], true);
        }
        free(arcs.items);
        wits_level_destroy(level);
    }
}

static uint64_t digest_of_arcs(const wits_mesh* mesh) {
    test_arcs arcs = list_arcs(mesh);
    uint64_t digest = (uint64_t)arcs.count;
    for (int i = 0; i < arcs.count; i++) {
        digest = wits_hash_text(digest, (const char*)&arcs.items[i], sizeof arcs.items[i]);
    }
    free(arcs.items);
    return digest;
}

TEST(the_links_do_not_depend_on_what_was_made_before) {
    uint64_t digests[2];
    for (int is_late = 0; is_late < 2; is_late++) {
        solids made = random_blocks(&(wits_random){7}, true);
        wits_level* level = level_of_solids(&made, 8, NULL);
        jumping_mesh(level, is_late ? 2 : 3, 1.2f, 2.5f);
        wits_fixture_id crate = wits_level_add_obstacle(level, wits_box_shape(xyz(0, 0, 0), 6, 60), NULL);
        const wits_mesh* mesh = jumping_mesh(level, 3, 1.2f, 2.5f);
        digests[is_late] = digest_of_arcs(mesh);
        assert_int_equal(wits_level_remove(level, crate, NULL), WITS_OK);
        assert_int_not_equal(digest_of_arcs(mesh), digests[is_late]);
        digests[is_late] ^= wits_mix(digest_of_arcs(mesh));
        wits_level_destroy(level);
    }
    assert_int_equal(digests[0], digests[1]);
}

static void set_box_region(wits_level* level, int region, wits_vec3 low, wits_vec3 high) {
    solids made = with_box((solids){0}, low, high);
    wits_triangles triangles = triangles_of(&made);
    PERSIST(!wits_level_set_region(level, region, &triangles, &starved));
    solids_release(&made);
}

TEST(a_region_opens_and_closes_jumps_even_where_no_floor_changes) {
    solids made = two_floors(2, 0);
    wits_level* level = level_of_solids(&made, 4, NULL);
    const wits_mesh* mesh = jumping_mesh(level, 0, 1.2f, 2.5f);
    uint64_t before = digest_of_arcs(mesh);
    set_box_region(level, 1, xyz(10.95f, 0, 0), xyz(11.05f, 5, 10));
    assert_false(way_between(mesh, west, xyz(20, 0, 5)).is_complete);
    assert_int_equal(wits_level_set_region(level, 1, NULL, NULL), WITS_OK);
    assert_int_equal(digest_of_arcs(mesh), before);
    wits_level_destroy(level);
}

TEST(after_regions_change_the_links_are_those_of_a_new_mesh) {
    for (uint64_t seed = 1; seed <= 4; seed++) {
        uint64_t digests[2];
        for (int is_late = 0; is_late < 2; is_late++) {
            wits_random random = {seed};
            solids made = {0};
            add_box(&made, xyz(-10, -1, -10), xyz(130, 0, 20));
            wits_level* level = level_of_solids(&made, seed % 2 ? 10 : 50, NULL);
            jumping_mesh(level, is_late ? 0 : 3, is_late ? 0 : 1.2f, 2.5f);
            wits_level_add_obstacle(level, wits_box_shape(xyz(30, 0, 5), 40, 1), NULL);
            wits_level_add_link(level, xyz(-5, 0, 0), xyz(-5, 0, 5), NULL, NULL);
            for (int i = 0; i < 24; i++) {
                wits_vec3 low = {random_between(&random, 0, 115), 0, random_between(&random, 0, 6)};
                set_box_region(level, 1 + i % 18, low, xyz(low.x + 5, random_between(&random, 1, 3), low.z + 4));
            }
            digests[is_late] = digest_of_arcs(jumping_mesh(level, 3, 1.2f, 2.5f));
            assert_true(count_arcs(jumping_mesh(level, 3, 1.2f, 2.5f)) > 30);
            wits_level_destroy(level);
        }
        assert_int_equal(digests[0], digests[1]);
    }
}

enum {
    PILLAR_ROWS = 12,
    PILLARS = PILLAR_ROWS * PILLAR_ROWS,
};

// Warshall's method, over the pillars that each arc starts and ends on.
static void close_over_pillars(const wits_mesh* mesh, bool leads[PILLARS][PILLARS]) {
    test_arcs arcs = list_arcs(mesh);
    for (int i = 0; i < arcs.count; i++) {
        wits_vec3 from = arcs.items[i].points[0];
        wits_vec3 to = arcs.items[i].points[arcs.items[i].count - 1];
        leads[(int)(from.x / 3) * PILLAR_ROWS + (int)(from.z / 3)][(int)(to.x / 3) * PILLAR_ROWS + (int)(to.z / 3)] =
            true;
    }
    free(arcs.items);
    for (int i = 0; i < PILLARS * PILLARS * PILLARS; i++) {
        int by = i / PILLARS / PILLARS;
        leads[i / PILLARS % PILLARS][i % PILLARS] |= leads[i / PILLARS % PILLARS][by] && leads[by][i % PILLARS];
    }
}

TEST(many_islands_lead_to_just_those_that_a_chain_of_links_does) {
    wits_random random = {3};
    solids made = {0};
    wits_vec3 tops[PILLARS];
    for (int i = 0; i < PILLARS; i++) {
        int column = i / PILLAR_ROWS;
        tops[i] = xyz(3 * (float)column + 1, (float)random_int(&random, 1, 9), 3 * (float)(i % PILLAR_ROWS) + 1);
        add_box(&made, xyz(tops[i].x - 1, 0, tops[i].z - 1), xyz(tops[i].x + 1, tops[i].y, tops[i].z + 1));
    }
    wits_level* level = level_of_solids(&made, 11, NULL);
    const wits_mesh* mesh = jumping_mesh(level, 5, 1, 1.5f);
    static bool leads[PILLARS][PILLARS];
    close_over_pillars(mesh, leads);
    int count = 0;
    for (int from = 0; from < PILLARS; from++) {
        for (int to = 0; to < PILLARS; to++) {
            assert_int_equal(wits_mesh_can_reach(mesh, tops[from], tops[to]), from == to || leads[from][to]);
            count += leads[from][to];
        }
    }
    assert_in_range(count, 4 * PILLARS, PILLARS * PILLARS / 2);
    wits_level_destroy(level);
}

TEST(workers_find_the_same_links) {
    uint64_t digests[2];
    for (int i = 0; i < 2; i++) {
        solids made = random_blocks(&(wits_random){5}, true);
        wits_bake_options bake;
        wits_bake_options_init(&bake);
        bake.workers = make_workers(1 + 2 * i);
        wits_level_options options;
        wits_level_options_init(&options);
        options.patch_size = 5;
        wits_triangles triangles = triangles_of(&made);
        wits_level* level = wits_bake_level(&triangles, &bake, &options, NULL);
        digests[i] = digest_of_arcs(jumping_mesh(level, 3, 1.2f, 2.5f));
        wits_level_destroy(level);
        wits_workers_destroy(bake.workers);
        solids_release(&made);
    }
    assert_true(digests[0] != 0 && digests[0] == digests[1]);
}

static uint64_t find_with_little_memory(counting_allocator* counter) {
    solids made = with_box(two_floors(0, 0), xyz(9.9f, 0, 1.5f), xyz(10, 1, 11));
    wits_level* level = level_of_solids(&made, WITS_AUTO, &counter->allocator);
    const wits_mesh* mesh = jumping_mesh(level, 3, 1.2f, 2.5f);
    set_box_region(level, 1, xyz(15, 0, 4), xyz(17, 1, 6));
    uint64_t digest = digest_of_arcs(mesh);
    wits_level_destroy(level);
    return digest;
}

TEST(any_allocation_may_fail) {
    refuse_each_allocation(find_with_little_memory);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_limit_is_kept),
        cmocka_unit_test(a_drop_is_one_way_and_only_for_those_who_ask),
        cmocka_unit_test(a_low_rail_is_jumped_and_a_high_one_is_not),
        cmocka_unit_test(a_window_must_fit_the_body),
        cmocka_unit_test(a_ceiling_flattens_a_jump_or_stops_it),
        cmocka_unit_test(a_balcony_is_left_and_reached_where_the_floor_below_has_no_edge),
        cmocka_unit_test(stepping_stones_are_jumped_from_corner_to_corner),
        cmocka_unit_test(links_are_few_and_paths_are_near_the_best),
        cmocka_unit_test(a_shut_door_in_the_air_between_two_ends_closes_a_jump),
        cmocka_unit_test(added_links_come_and_go_among_found_ones),
        cmocka_unit_test(an_index_does_not_hide_a_short_cut),
        cmocka_unit_test(limits_that_make_no_sense_are_refused),
        cmocka_unit_test(on_random_levels_each_arc_is_clear_and_within_the_limits),
        cmocka_unit_test(so_is_each_arc_of_the_real_levels),
        cmocka_unit_test(the_links_do_not_depend_on_what_was_made_before),
        cmocka_unit_test(a_region_opens_and_closes_jumps_even_where_no_floor_changes),
        cmocka_unit_test(after_regions_change_the_links_are_those_of_a_new_mesh),
        cmocka_unit_test(many_islands_lead_to_just_those_that_a_chain_of_links_does),
        cmocka_unit_test(workers_find_the_same_links),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
