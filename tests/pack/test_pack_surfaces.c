// Baked levels of format 1, whose settings must be recovered from their surfaces.
#include "support/nav/grids.h"
#include "support/nav/solids.h"

#include <wits/wits.h>

#include "nav/level/level.h"
#include "pack/packed_geometry.h"

typedef struct old_level {
    float headroom, climb;
    solids triangles, surface;
    bool has_index;
} old_level;

static void write_corners(wits_serializer* stream, solids* corners) {
    wits_serialize_count(stream, &corners->count, INT32_MAX);
    wits_serialize_corners(stream, corners->corners, corners->count);
}

// Its surface has only the triangles that give heights. It releases the solids.
static wits_level* open_old_level(old_level old) {
    wits_buffer* surface = wits_buffer_create(NULL, NULL);
    wits_serializer stream = wits_serializer_onto(surface, NULL);
    wits_serialize_bytes(&stream, (uint8_t[6]){0}, 6);
    write_corners(&stream, &old.surface);
    wits_serialize_count(&stream, &(int){0}, 0);

    wits_buffer* entry = wits_buffer_create(NULL, NULL);
    stream = wits_serializer_onto(entry, NULL);
    wits_serialize_bool(&stream, &(bool){true});
    wits_serialize_finite(&stream, &(float){WITS_AUTO});
    wits_serialize_bounds(&stream, &(wits_aabb){{0, -1, 0}, {30, 20, 30}});
    wits_serialize_finite(&stream, &old.headroom);
    wits_serialize_finite(&stream, &old.climb);
    write_corners(&stream, &old.triangles);
    wits_serialize_count(&stream, &(int){1}, 1);
    wits_serialize_finite(&stream, &(float){0});
    wits_serialize_blob(&stream, &(const void*){wits_buffer_bytes(surface)}, &(size_t){wits_buffer_size(surface)});
    wits_serialize_count(&stream, &(int){old.has_index}, 1);
    if (old.has_index) {
        wits_serialize_finite(&stream, &(float){0.4f});
        wits_serialize_name(&stream, &(const char*){"an index of another mesh"});
    }

    wits_pack* pack = wits_pack_create(NULL, NULL);
    wits_pack_add(pack,
                  (wits_pack_entry){WITS_ENTRY_LEVEL, "old", wits_buffer_bytes(entry), .size = wits_buffer_size(entry)},
                  NULL);
    wits_level* level = wits_pack_level(pack, NULL, NULL, NULL);
    assert_non_null(level);
    wits_pack_destroy(pack);
    wits_buffer_destroy(entry);
    wits_buffer_destroy(surface);
    solids_release(&old.triangles);
    solids_release(&old.surface);
    return level;
}

// A yard, and beside it the first of some ramps of 20, 35, 52 and 65 degrees.
static solids yard_with_ramps(int count) {
    const float rises[] = {0.364f, 0.7f, 1.28f, 2.145f};
    solids made = {0};
    add_slope(&made, xyz(0, 0, 0), xyz(10, 0, 30));
    for (int i = 0; i < count; i++) {
        add_slope(&made, xyz(10, 0, 7 * (float)i), xyz(15, 5 * rises[i], 7 * (float)i + 4));
    }
    return made;
}

static int count_walkable_ramps(wits_level* level) {
    int count = 0;
    for (int i = 0; i < 4; i++) {
        wits_vec3 middle = xyz(12.5f, 0, 7 * (float)i + 2);
        uint64_t seed = 1;
        count +=
            wits_mesh_random_point(wits_level_mesh(level, 0.4f, NULL), xyz(5, 0, 5), middle, middle, &seed, &middle);
    }
    wits_level_destroy(level);
    return count;
}

TEST(the_slopes_that_were_walked_are_walked_and_no_others) {
    for (int count = 0; count <= 4; count++) {
        old_level old = {2, 1, yard_with_ramps(4), yard_with_ramps(count), false};
        assert_int_equal(count_walkable_ramps(open_old_level(old)), count);
    }
}

TEST(the_bevel_of_a_kerb_opens_no_cliff) {
    old_level old = {2, 1, yard_with_ramps(4), yard_with_ramps(2), false};
    add_slope(&old.triangles, xyz(10, 0, 26), xyz(10.2f, 0.6f, 30));
    add_slope(&old.surface, xyz(10, 0, 26), xyz(10.2f, 0.6f, 30));
    assert_int_equal(count_walkable_ramps(open_old_level(old)), 2);
}

TEST(default_settings_come_back_exactly_and_an_index_is_built_again) {
    wits_level* level = open_old_level((old_level){2, 1, yard_with_ramps(2), yard_with_ramps(2), true});
    solids made = yard_with_ramps(2);
    wits_triangles triangles = triangles_of(&made);
    wits_level* baked = wits_bake_level(&triangles, NULL, NULL, NULL);
    assert_true(wits_level_hash(level) == wits_level_hash(baked));
    assert_true(has_index(level, 0.4f));
    solids_release(&made);
    wits_level_destroy(baked);
    wits_level_destroy(level);
}

// A climb of 0.3 in cells of 0.05 was stored as 0.35.
TEST(a_step_that_was_climbed_is_climbed_and_the_stored_height_is_not) {
    const float steps[] = {0.3f, 0.35f};
    for (int i = 0; i < 2; i++) {
        old_level old = {1.8f, 0.35f, yard_with_ramps(0), yard_with_ramps(0), false};
        add_box(&old.triangles, xyz(2, -1, 2), xyz(8, steps[i], 8));
        wits_level* level = open_old_level(old);
        wits_path_finder* finder = wits_path_finder_create(NULL, NULL);
        const wits_path* path =
            wits_find_path(finder, wits_level_mesh(level, 0.4f, NULL), xyz(5, 0, 20), xyz(5, steps[i], 5), NULL);
        assert_int_equal(path->status == WITS_PATH_COMPLETE, i == 0);
        wits_path_finder_destroy(finder);
        wits_level_destroy(level);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_slopes_that_were_walked_are_walked_and_no_others),
        cmocka_unit_test(the_bevel_of_a_kerb_opens_no_cliff),
        cmocka_unit_test(default_settings_come_back_exactly_and_an_index_is_built_again),
        cmocka_unit_test(a_step_that_was_climbed_is_climbed_and_the_stored_height_is_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
