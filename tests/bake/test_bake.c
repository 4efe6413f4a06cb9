// The floors of baked meshes, and the reasons for refusing to bake.
#include "support/nav/solids.h"

#include "nav/query/locate.h"

#include <math.h>
#include <string.h>

#define DEGREES (3.14159265f / 180)

static wits_bake_options usual_options(void) {
    wits_bake_options options;
    wits_bake_options_init(&options);
    return options;
}

typedef struct baked {
    wits_level* level;
    const wits_mesh* mesh;
} baked;

static baked try_bake(wits_triangles triangles, const wits_bake_options* options, float radius,
                      const wits_allocator* allocator, wits_error* error) {
    wits_level_options level_options;
    wits_level_options_init(&level_options);
    level_options.allocator = allocator;
    wits_level* level = wits_bake_level(&triangles, options, &level_options, error);
    return (baked){level, level ? wits_level_mesh(level, radius, error) : NULL};
}

static baked surface_of(const solids* level, const wits_bake_options* options, float radius) {
    wits_error error;
    baked surface = try_bake(triangles_of(level), options, radius, NULL, &error);
    if (!surface.mesh) {
        fail_msg("%s", error.message);
    }
    return surface;
}

// The highest floor at a point's x and z, or -INFINITY.
static float surface_under(const baked* surface, wits_vec3 point) {
    const wits_mesh* mesh = surface->mesh;
    float highest = -INFINITY;
    for (int polygon = 0; mesh && polygon < mesh->base_count; polygon++) {
        if (wits_polygon_holds(mesh, polygon, wits_ground(point))) {
            highest = fmaxf(highest, wits_location_height(mesh, wits_location_in(mesh, polygon, wits_ground(point))));
        }
    }
    return highest;
}

// The worst gap between a surface and the faces under it, along a line that it must cover.
static float worst_height_error(const solids* level, float radius, wits_vec3 from, wits_vec3 to) {
    baked surface = surface_of(level, NULL, radius);
    float worst = 0;
    for (int i = 0; i < 997; i++) {
        float share = ((float)i + 0.37f) / 997;
        wits_vec3 point = xyz(from.x + share * (to.x - from.x), from.y, from.z + share * (to.z - from.z));
        worst = fmaxf(worst, fabsf(surface_under(&surface, point) - face_under(level->corners, level->count, point)));
    }
    wits_level_destroy(surface.level);
    return worst;
}

TEST(heights_follow_ramps_at_every_radius) {
    const float radii[] = {0, 0.05f, 0.3f, 0.6f, 1.5f};
    for (int degrees = 5; degrees <= 45; degrees += 20) {
        float top = 0.07f + 10 * tanf((float)degrees * DEGREES);
        solids level = {0};
        add_slope(&level, xyz(0, 0.07f, 0), xyz(16, 0.07f, 8));
        add_slope(&level, xyz(5, 0.07f, 0), xyz(15, top, 8));
        add_slope(&level, xyz(15, top, 0), xyz(21, top, 8));
        for (int i = 0; i < WITS_COUNT_OF(radii); i++) {
            assert_near(worst_height_error(&level, radii[i], xyz(2.5f, 20, 3), xyz(18.5f, 20, 5)), 0, 0.021);
        }
        solids_release(&level);
    }
}

TEST(stairs_keep_their_steps) {
    const int steps[] = {4, 9, 17};
    for (int i = 0; i < WITS_COUNT_OF(steps); i++) {
        solids level = {0};
        add_slope(&level, xyz(0, 0, 0), xyz(15, 0, 6));
        add_stairs(&level, xyz(4.03f, 0, 0), xyz(9.1f, 3, 6), steps[i]);
        add_box(&level, xyz(9.1f, 2.8f, 0), xyz(15, 3, 6));
        assert_near(worst_height_error(&level, 0.4f, xyz(1, 9, 2), xyz(14, 9, 4)), 0, 0.001);
        solids_release(&level);
    }
}

TEST(heights_follow_rolling_ground) {
    solids level = {0};
    for (int i = 0; i < 40 * 40; i++) {
        wits_vec3 c[4];
        for (int k = 0; k < 4; k++) {
            int column = i % 40 + k / 2;
            int row = i / 40 + (k == 1 || k == 2);
            c[k] = xyz((float)column / 2, sinf((float)column / 5) * cosf((float)row / 4), (float)row / 2);
        }
        add_quad(&level, c[0], c[1], c[2], c[3]);
    }
    assert_near(worst_height_error(&level, 0.4f, xyz(1, 9, 2), xyz(19, 9, 17)), 0, 0.03);
    solids_release(&level);
}

TEST(feet_do_not_sink_between_planks) {
    solids level = {0};
    add_slope(&level, xyz(0, 0, 0), xyz(10, 0, 4));
    for (int i = 0; i < 20; i++) {
        add_box(&level, xyz(0.5f * (float)i, 0.3f, 0), xyz(0.5f * (float)i + 0.47f, 0.4f, 4));
    }
    baked surface = surface_of(&level, NULL, 0.4f);
    for (int i = 100; i < 900; i++) {
        assert_near(surface_under(&surface, xyz((float)i / 100 + 0.003f, 9, 2.01f)), 0.4, 0.001);
    }
    wits_level_destroy(surface.level);
    solids_release(&level);
}

TEST(a_level_floor_is_not_cut_up) {
    solids level = {0};
    for (int i = 0; i < 100; i++) {
        int row = i / 10;
        add_slope(&level, xyz((float)(i % 10), 1, (float)row), xyz((float)(i % 10 + 1), 1, (float)row + 1));
    }
    baked surface = surface_of(&level, NULL, 0.4f);
    assert_int_equal(surface.mesh->base_count, 1);
    assert_int_equal(surface.mesh->terrain->tiles[0].heights.nodes.count, 1);
    assert_near(surface_under(&surface, xyz(5, 9, 5)), 1, 0);
    wits_level_destroy(surface.level);
    solids_release(&level);
}

TEST(small_platforms_are_kept) {
    for (int tenths = 14; tenths <= 24; tenths++) {
        float half = (float)tenths / 20;
        solids level = {0};
        add_slope(&level, xyz(0, 0, 0), xyz(10, 0, 10));
        add_box(&level, xyz(5.1f - half, 0, 5.1f - half), xyz(5.1f + half, 1.5f, 5.1f + half));
        baked surface = surface_of(&level, NULL, 0.4f);
        assert_near(surface_under(&surface, xyz(5.1f, 9, 5.1f)), 1.5, 0.001);
        wits_level_destroy(surface.level);
        solids_release(&level);
    }
}

TEST(cell_sizes_have_no_effect) {
    solids level = two_storeys();
    wits_bake_options options = usual_options();
    options.cell_size = 9;
    options.cell_height = 1;
    baked plain = surface_of(&level, NULL, 0.4f);
    baked coarse = surface_of(&level, &options, 0.4f);
    assert_true(plain.mesh && coarse.mesh && plain.mesh->eroded->digest == coarse.mesh->eroded->digest);
    wits_level_destroy(plain.level);
    wits_level_destroy(coarse.level);
    solids_release(&level);
}

TEST(vertices_may_have_a_stride_and_indexes) {
    const struct {
        float x, y, z, u, v;
    } vertices[] = {{0, 2, 0, 9, 9}, {0, 2, 5, 9, 9}, {5, 2, 5, 9, 9}, {5, 2, 0, 9, 9}, {NAN, 0, 0, 9, 9}};
    const uint16_t narrow[] = {0, 1, 2, 0, 2, 3, 1, 1, 2};
    const uint32_t wide[] = {0, 1, 2, 0, 2, 3, 3, 3, 3};
    const wits_triangles ways[] = {{vertices, sizeof vertices[0], 5, narrow, sizeof narrow[0], 9},
                                   {vertices, sizeof vertices[0], 5, wide, 0, 9}};
    for (int i = 0; i < WITS_COUNT_OF(ways); i++) {
        baked surface = try_bake(ways[i], NULL, 0.4f, NULL, NULL);
        assert_non_null(surface.mesh);
        assert_near(surface_under(&surface, xyz(1, 9, 4)), 2, 0);
        assert_near(surface_under(&surface, xyz(4, 9, 1)), 2, 0);
        wits_level_destroy(surface.level);
    }
}

static void check_lists_refused(wits_triangles triangles, const wits_bake_options* options, float radius,
                                wits_status status, const char* words) {
    wits_error error;
    baked surface = try_bake(triangles, options, radius, NULL, &error);
    assert_null(surface.mesh);
    assert_contains(error.message, words);
    assert_int_equal(error.status, status);
    wits_level_destroy(surface.level);
}

// Leaves the level empty.
static void check_refused(solids* level, float radius, wits_status status, const char* words) {
    check_lists_refused(triangles_of(level), NULL, radius, status, words);
    solids_release(level);
}

TEST(bad_lists_are_refused) {
    wits_vec3 v[] = {{0, 0, 0}, {0, 0, 5}, {5, 0, 5}, {0, NAN, 0}, {INFINITY, 0, 0}, {0, 0, 3e38f}};
    const struct {
        wits_triangles triangles;
        const char* words;
    } cases[] = {
        {{0}, "no triangles"},
        {{v, 0, -3, NULL, 0, 0}, "no triangles"},
        {{v, 0, 2, NULL, 0, 0}, "2 vertices and no indexes"},
        {{v, 3, 3, NULL, 0, 0}, "counts bytes"},
        {{v, 0, 3, NULL, 0, 3}, "indexes is NULL"},
        {{v, 0, 3, (uint32_t[]){0, 1, 2}, 3, 3}, "2 or 4"},
        {{v, 0, 3, (uint32_t[]){0, 1, 2, 0}, 0, 4}, "4 indexes"},
        {{v, 0, 3, (uint32_t[]){0, 1, 2, 1, 2, 3}, 0, 6}, "triangle 1 names vertex 3"},
        {{v, 0, 6, (uint32_t[]){0, 1, 3}, 0, 3}, "vertex 3 is at"},
        {{v, 0, 6, (uint32_t[]){0, 1, 4}, 0, 3}, "vertex 4 is at"},
        {{v, 0, 6, (uint32_t[]){0, 1, 5}, 0, 3}, "vertex 5 is at"},
        {{v, 0, 3, (uint32_t[]){0, 1, 1, 2, 2, 2}, 0, 6}, "none of the 2 triangles has any area"},
    };
    for (int i = 0; i < WITS_COUNT_OF(cases); i++) {
        check_lists_refused(cases[i].triangles, NULL, 0.4f, WITS_INVALID, cases[i].words);
    }
    check_lists_refused((wits_triangles){v, 0, 3, v, 0, 3 * WITS_MAX_BAKE_TRIANGLES + 3}, NULL, 0.4f, WITS_TOO_LARGE,
                        "at most 4000000");
}

TEST(bad_settings_are_refused) {
    wits_bake_options options;
    const struct {
        float* field;
        float value;
        const char* words;
    } cases[] = {
        {&options.height, NAN, "the height for"}, {&options.height, 0.9f, "under the height"},
        {&options.climb, NAN, "the climb must"},  {&options.slope, 45, "45 radians"},
        {&options.slope, NAN, "the slope must"},  {&options.high.x, 5, "low must be below high"},
        {&options.low.y, NAN, "the bounds run"},
    };
    solids level = two_storeys();
    for (int i = 0; i < WITS_COUNT_OF(cases); i++) {
        options = usual_options();
        *cases[i].field = cases[i].value;
        check_lists_refused(triangles_of(&level), &options, 0.4f, WITS_INVALID, cases[i].words);
    }
    check_lists_refused(triangles_of(&level), &(wits_bake_options){0}, 0.4f, WITS_INVALID, "wits_bake_options_init");
    check_refused(&level, NAN, WITS_INVALID, "a radius must");
}

TEST(a_lost_floor_has_a_reason) {
    solids level = {0};
    add_quad(&level, xyz(0, 0, 0), xyz(9, 0, 0), xyz(9, 0, 9), xyz(0, 0, 9));
    check_refused(&level, 0.4f, WITS_INVALID, "flip the winding");
    add_quad(&level, xyz(0, 0, 0), xyz(9, 0, 0), xyz(9, 9, 0), xyz(0, 9, 0));
    check_refused(&level, 0.4f, WITS_INVALID, "again with y up");
    add_quad(&level, xyz(0, 0, 0), xyz(0, 9, 0), xyz(0, 9, 9), xyz(0, 0, 9));
    check_refused(&level, 0.4f, WITS_INVALID, "walls but no floor");
    add_slope(&level, xyz(0, 0, 0), xyz(10, 10 * tanf(50 * DEGREES), 9));
    check_refused(&level, 0.4f, WITS_INVALID, "the gentlest slopes at 50.0 degrees");
    add_slope(&level, xyz(0, 0, 0), xyz(9, 0, 9));
    add_quad(&level, xyz(0, 1.5f, 0), xyz(9, 1.5f, 0), xyz(9, 1.5f, 9), xyz(0, 1.5f, 9));
    check_refused(&level, 0.4f, WITS_INVALID, "no floor has headroom for a height of 2");
    add_slope(&level, xyz(0, 0, 0), xyz(9, 0, 9));
    check_refused(&level, 1e30f, WITS_INVALID, "the whole level is 9 by 9");
    add_slope(&level, xyz(0, 0, 0), xyz(2, 0, 9));
    add_slope(&level, xyz(7, 0, 0), xyz(9, 0, 9));
    check_refused(&level, 1, WITS_INVALID, "wide enough for a radius of 1,");
}

TEST(a_level_too_far_from_the_origin_is_refused) {
    solids level = {0};
    add_slope(&level, xyz(100000, 0, 0), xyz(100100, 0, 100));
    check_refused(&level, 0.4f, WITS_TOO_LARGE, "far from");
}

TEST(seventy_storeys_are_all_kept) {
    solids level = {0};
    for (int i = 0; i < 70; i++) {
        add_slope(&level, xyz(0, 3 * (float)i, 0), xyz(3, 3 * (float)i, 3));
    }
    baked surface = surface_of(&level, NULL, 0.4f);
    assert_int_equal(surface.mesh->base_count, 70);
    wits_level_destroy(surface.level);
    solids_release(&level);
}

TEST(a_tiny_radius_suits_a_long_level) {
    solids level = {0};
    add_slope(&level, xyz(0, 0, 0), xyz(4000, 0, 4));
    baked surface = surface_of(&level, NULL, 1e-20f);
    assert_near(surface_under(&surface, xyz(3990, 1, 1)), 0, 0);
    assert_near(surface_under(&surface, xyz(3990, 1, 3)), 0, 0);
    wits_level_destroy(surface.level);
    solids_release(&level);
}

TEST(a_winding_corridor_is_kept_whole) {
    solids level = {0};
    for (int i = 0; i < 50; i++) {
        float z = 3 * (float)i;
        add_slope(&level, xyz(0, 0, z), xyz(100, 0, z + 2));
        add_slope(&level, xyz(i % 2 ? 0 : 98, 0, z), xyz(i % 2 ? 2 : 100, 0, z + 3));
    }
    baked surface = surface_of(&level, NULL, 0.4f);
    for (int i = 0; i < 50; i++) {
        assert_near(surface_under(&surface, xyz(50, 1, 3 * (float)i + 1)), 0, 0);
    }
    wits_level_destroy(surface.level);
    solids_release(&level);
}

TEST(any_allocation_may_fail) {
    solids level = two_storeys();
    bool is_baked = false;
    for (int refused = 1; !is_baked; refused++) {
        counting_allocator counter;
        counting_allocator_init(&counter, refused);
        wits_error error;
        baked surface = try_bake(triangles_of(&level), NULL, 0.4f, &counter.allocator, &error);
        is_baked = surface.mesh != NULL;
        assert_true(is_baked ? counter.calls < refused : error.status == WITS_NO_MEMORY);
        wits_level_destroy(surface.level);
        assert_int_equal(counter.live_bytes, 0);
    }
    solids_release(&level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(heights_follow_ramps_at_every_radius),
        cmocka_unit_test(stairs_keep_their_steps),
        cmocka_unit_test(heights_follow_rolling_ground),
        cmocka_unit_test(feet_do_not_sink_between_planks),
        cmocka_unit_test(a_level_floor_is_not_cut_up),
        cmocka_unit_test(small_platforms_are_kept),
        cmocka_unit_test(cell_sizes_have_no_effect),
        cmocka_unit_test(vertices_may_have_a_stride_and_indexes),
        cmocka_unit_test(bad_lists_are_refused),
        cmocka_unit_test(bad_settings_are_refused),
        cmocka_unit_test(a_lost_floor_has_a_reason),
        cmocka_unit_test(a_level_too_far_from_the_origin_is_refused),
        cmocka_unit_test(seventy_storeys_are_all_kept),
        cmocka_unit_test(a_tiny_radius_suits_a_long_level),
        cmocka_unit_test(a_winding_corridor_is_kept_whole),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
