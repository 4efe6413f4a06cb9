// Saving and loading an index, and running out of memory.
#include "support/nav/grids.h"

#include "nav/hub_labels/saved.h"

#include <stdlib.h>

#define RADIUS 0.25f

typedef struct saved_index {
    uint8_t* bytes; // Exactly as many as `size`, so that a sanitizer sees a read past them.
    size_t size;
} saved_index;

static wits_level* small_level(const wits_allocator* allocator) {
    static const char* const rows[] = {".......", ".#..##.", "....#..", "##.....", ".#..#.."};
    wits_level_options options;
    wits_level_options_init(&options);
    options.allocator = allocator;
    return wits_level_from_rows(rows, WITS_COUNT_OF(rows), &options, NULL);
}

static saved_index save_index(const wits_level* level, float radius) {
    wits_buffer* buffer = wits_buffer_create(NULL, NULL);
    assert_int_equal(wits_level_save_index(level, radius, buffer, NULL), WITS_OK);
    saved_index saved = {malloc(wits_buffer_size(buffer)), wits_buffer_size(buffer)};
    memcpy(saved.bytes, wits_buffer_bytes(buffer), saved.size);
    wits_buffer_destroy(buffer);
    return saved;
}

static saved_index small_index(void) {
    wits_level* level = small_level(NULL);
    assert_int_equal(wits_level_build_index(level, RADIUS, NULL), WITS_OK);
    saved_index saved = save_index(level, RADIUS);
    wits_level_destroy(level);
    return saved;
}

static void check_saves_as(const wits_level* level, float radius, saved_index wanted) {
    saved_index saved = save_index(level, radius);
    assert_int_equal(saved.size, wanted.size);
    assert_memory_equal(saved.bytes, wanted.bytes, wanted.size);
    free(saved.bytes);
}

static const wits_path* random_path(wits_path_finder* finder, wits_level* level, float radius, wits_random* random) {
    wits_vec3 size;
    wits_level_bounds(level, NULL, &size);
    float shares[4];
    for (int i = 0; i < 4; i++) {
        shares[i] = wits_random_unit(random);
    }
    const wits_path* path =
        wits_find_path(finder, wits_level_mesh(level, radius, NULL), at(shares[0] * size.x, shares[1] * size.z),
                       at(shares[2] * size.x, shares[3] * size.z), NULL);
    assert_non_null(path);
    return path;
}

TEST(a_loaded_index_has_the_same_bytes_and_the_same_paths) {
    wits_path_finder* finders[] = {wits_path_finder_create(NULL, NULL), wits_path_finder_create(NULL, NULL)};
    for (int seed = 0; seed < case_count(40); seed++) {
        wits_random random = wits_random_stream(63, (uint64_t)seed);
        test_grid grid = random_grid(&random);
        float radius = seed % 2 ? random_between(&random, 0, 0.6f) : 0;
        wits_random same = random;
        wits_level* built = level_with_random_tiles(&grid, &random);
        wits_level* loaded = level_with_random_tiles(&grid, &same);
        assert_int_equal(wits_level_build_index(built, radius, NULL), WITS_OK);
        saved_index saved = save_index(built, radius);
        assert_int_equal(wits_level_load_index(loaded, radius, saved.bytes, saved.size, NULL), WITS_OK);
        check_saves_as(loaded, radius, saved);
        for (int i = 0; i < 100; i++) {
            const wits_path* wanted = random_path(finders[0], built, radius, &random);
            const wits_path* path = random_path(finders[1], loaded, radius, &same);
            assert_int_equal(path->point_count, wanted->point_count);
            assert_memory_equal(path->points, wanted->points, (size_t)path->point_count * sizeof(wits_vec3));
        }
        free(saved.bytes);
        wits_level_destroy(built);
        wits_level_destroy(loaded);
    }
    wits_path_finder_destroy(finders[0]);
    wits_path_finder_destroy(finders[1]);
}

TEST(only_a_radius_that_has_an_index_is_saved) {
    wits_level* level = small_level(NULL);
    assert_int_equal(wits_level_build_index(level, RADIUS, NULL), WITS_OK);
    assert_true(has_index(level, RADIUS) && !has_index(level, 2 * RADIUS));
    assert_int_equal(wits_level_save_index(level, RADIUS, NULL, NULL), WITS_INVALID);
    wits_level_destroy(level);
}

static void check_refused(wits_level* level, float radius, saved_index saved, const char* reason) {
    wits_error error;
    assert_int_equal(wits_level_load_index(level, radius, saved.bytes, saved.size, &error), WITS_INVALID);
    assert_contains(error.message, reason);
}

static void mend_checksum(saved_index saved) {
    uint64_t sum = wits_checksum(saved.bytes, saved.size - 8);
    for (size_t i = 0; i < 8; i++) {
        saved.bytes[saved.size - 8 + i] = (uint8_t)(sum >> 8 * i);
    }
}

TEST(an_index_of_another_level_radius_or_version_is_refused) {
    saved_index saved = small_index();
    wits_level* other = LEVEL_OF(".......", ".#..##.", "....#..", "##.....", ".#.#...");
    check_refused(other, RADIUS, saved, "another level or radius");
    wits_level* level = small_level(NULL);
    check_refused(level, 0.3f, saved, "another level or radius");
    saved.bytes[8]++;
    mend_checksum(saved);
    check_refused(level, RADIUS, saved, "another version");
    saved.bytes[0]++;
    check_refused(level, RADIUS, saved, "not an index");
    free(saved.bytes);
    wits_level_destroy(other);
    wits_level_destroy(level);
}

TEST(damaged_or_cut_bytes_are_refused_and_the_old_index_stays) {
    saved_index saved = small_index();
    wits_level* level = small_level(NULL);
    assert_int_equal(wits_level_load_index(level, RADIUS, saved.bytes, saved.size, NULL), WITS_OK);
    for (size_t i = 0; i < saved.size; i += i < 64 || i + 64 > saved.size ? 1 : 53) {
        saved.bytes[i] ^= (uint8_t)(1 << i % 8);
        check_refused(level, RADIUS, saved, "cannot be used");
        saved.bytes[i] ^= (uint8_t)(1 << i % 8);
        saved_index cut = {memcpy(malloc(i + 1), saved.bytes, i + 1), i};
        check_refused(level, RADIUS, cut, "cannot be used");
        if (i >= WITS_SAVED_HEADER_SIZE + 8) {
            mend_checksum(cut);
            check_refused(level, RADIUS, cut, "size is wrong");
        }
        free(cut.bytes);
    }
    check_saves_as(level, RADIUS, saved);
    free(saved.bytes);
    wits_level_destroy(level);
}

TEST(bytes_that_were_changed_and_given_a_right_checksum_do_no_harm) {
    saved_index saved = small_index();
    saved_index changed = small_index();
    wits_level* level = small_level(NULL);
    wits_path_finder* finder = wits_path_finder_create(NULL, NULL);
    int taken = 0;
    for (int seed = 0; seed < case_count(1500); seed++) {
        wits_random random = wits_random_stream(64, (uint64_t)seed);
        memcpy(changed.bytes, saved.bytes, saved.size);
        for (int left = random_int(&random, 1, 3); left > 0; left--) {
            int place = random_int(&random, 20, (int)saved.size - 1);
            changed.bytes[place] += (uint8_t)(seed % 2 ? random_int(&random, -2, 2) : random_int(&random, 0, 255));
        }
        mend_checksum(changed);
        wits_status status = wits_level_load_index(level, RADIUS, changed.bytes, changed.size, NULL);
        assert_true(status == WITS_OK || status == WITS_INVALID);
        taken += status == WITS_OK;
        for (int i = 0; status == WITS_OK && i < 60; i++) {
            assert_true(isfinite(random_path(finder, level, RADIUS, &random)->length));
        }
    }
    assert_between(taken, 0.1 * case_count(1500), 0.9 * case_count(1500));
    wits_path_finder_destroy(finder);
    wits_level_destroy(level);
    free(changed.bytes);
    free(saved.bytes);
}

static wits_status give_index(wits_level* level, saved_index saved, bool is_loading) {
    return is_loading ? wits_level_load_index(level, RADIUS, saved.bytes, saved.size, NULL)
                      : wits_level_build_index(level, RADIUS, NULL);
}

TEST(each_allocation_of_building_and_loading_may_fail) {
    saved_index saved = small_index();
    for (int is_loading = 0; is_loading < 2; is_loading++) {
        wits_status status = WITS_NO_MEMORY;
        for (int call = 1; status; call++) {
            counting_allocator counter;
            counting_allocator_init(&counter, 0);
            wits_level* level = small_level(&counter.allocator);
            counter.refuse_call = counter.calls + call;
            status = give_index(level, saved, is_loading);
            assert_int_equal(status, counter.calls >= counter.refuse_call ? WITS_NO_MEMORY : WITS_OK);
            if (status) {
                assert_false(has_index(level, RADIUS));
                assert_int_equal(give_index(level, saved, is_loading), WITS_OK);
            }
            check_saves_as(level, RADIUS, saved);
            wits_level_destroy(level);
            assert_int_equal(counter.live_bytes, 0);
        }
    }
    free(saved.bytes);
}

TEST(queries_allocate_nothing_once_the_finder_has_grown) {
    counting_allocator counter;
    counting_allocator_init(&counter, 0);
    wits_level* level = small_level(&counter.allocator);
    wits_path_finder* finder = wits_path_finder_create(&counter.allocator, NULL);
    assert_int_equal(wits_level_build_index(level, RADIUS, NULL), WITS_OK);
    wits_random random = wits_random_stream(65, 0);
    int calls = 0;
    for (int i = 0; i < 1000; i++) {
        random_path(finder, level, RADIUS, &random);
        calls = i < 50 ? counter.calls : calls;
    }
    assert_int_equal(counter.calls, calls);
    wits_path_finder_destroy(finder);
    wits_level_destroy(level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_loaded_index_has_the_same_bytes_and_the_same_paths),
        cmocka_unit_test(only_a_radius_that_has_an_index_is_saved),
        cmocka_unit_test(an_index_of_another_level_radius_or_version_is_refused),
        cmocka_unit_test(damaged_or_cut_bytes_are_refused_and_the_old_index_stays),
        cmocka_unit_test(bytes_that_were_changed_and_given_a_right_checksum_do_no_harm),
        cmocka_unit_test(each_allocation_of_building_and_loading_may_fail),
        cmocka_unit_test(queries_allocate_nothing_once_the_finder_has_grown),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
