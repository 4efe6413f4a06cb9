// A fixture replaces only the polygons that it touches, and the mesh is as sound as one built whole.
#include "support/nav/town.h"

#include "base/hash.h"
#include "nav/path/path_finder.h"
#include "nav/polygon.h"

enum {
    FIXTURE_COUNT = 60
};

static wits_level* town_with_tiles(uint64_t seed, float side) {
    wits_level_options options;
    wits_level_options_init(&options);
    options.patch_size = side;
    return make_town(seed, &options);
}

TEST(a_moved_crate_hides_a_few_polygons_and_leaves_other_overlays_alone) {
    wits_level* level = town_with_tiles(1, TOWN_SIDE);
    const wits_mesh* mesh = wits_level_mesh(level, 0.4f, NULL);
    wits_level_add_obstacle(level, wits_box_shape(at(3.5f, 3.5f), 1, 1), NULL);
    const wits_tile* tile = &mesh->tiles[0];
    wits_overlay first = tile->overlays.items[0];
    wits_fixture_id crate = wits_level_add_obstacle(level, wits_box_shape(at(80.5f, 81.5f), 1, 1), NULL);
    assert_int_equal(wits_level_move(level, crate, at(50.5f, 62.5f), 1, NULL), WITS_OK);
    assert_int_equal(tile->overlays.count, 2);
    assert_between(tile->hidden_count, 2, mesh->base_count / 20.0);
    assert_true(tile->overlays.items[0].hidden.items == first.hidden.items ||
                tile->overlays.items[1].hidden.items == first.hidden.items);
    check_mesh(mesh);
    wits_level_destroy(level);
}

// All that a query can see of a mesh, but for how its polygons are numbered.
static uint64_t digest_of(const wits_mesh* mesh) {
    uint64_t hash = 0;
    for (int tile = 0; tile < mesh->eroded->tile_count; tile++) {
        for (wits_tile_walk walk = wits_walk_tile(mesh, tile); wits_tile_walk_next(mesh, &walk);) {
            wits_polygon shape = mesh->polygons.items[walk.polygon];
            const wits_mesh_part* part = &mesh->parts.items[shape.part];
            hash = wits_hash_int(wits_hash_int(hash, shape.part - mesh->tiles[tile].parts.first),
                                 part->box.low.x + 3 * part->box.high.z);
            hash = wits_hash_float(wits_hash_float(hash, (float)part->area),
                                   (float)mesh->parts.items[part->island].island_area);
            for (int i = shape.first_edge; i < shape.first_edge + shape.edge_count; i++) {
                hash =
                    wits_hash_float(wits_hash_float(hash, mesh->edges.items[i].start.x), mesh->edges.items[i].start.z);
                hash = wits_hash_int(hash, 2 * (mesh->edges.items[i].neighbour < 0) + (mesh->corners.items[i] < 0));
            }
        }
    }
    return hash;
}

// A border that the two sides cut differently would be a wall with floor right behind it.
static void assert_no_false_wall(const wits_mesh* mesh) {
    for (int tile = 0; tile < mesh->eroded->tile_count; tile++) {
        WITS_EACH_PATCH (patch, &mesh->tiles[tile]) {
            for (const wits_border_edge* own = patch->border; own < patch->border + patch->border_count; own++) {
                wits_vec2 from = mesh->edges.items[own->edge].start;
                wits_vec2 to = wits_edge_end(mesh, own->polygon, own->edge);
                wits_vec2 out = wits_scale((wits_vec2){to.z - from.z, from.x - to.x}, 1e-5f / wits_distance(from, to));
                assert_true(!wits_is_in_use(mesh, own->polygon) || mesh->edges.items[own->edge].neighbour >= 0 ||
                            wits_distance(from, to) < 16 * mesh->step ||
                            wits_polygon_on_layer(mesh, 0, wits_add(wits_point_along(from, to, 0.5), out)) < 0);
            }
        }
    }
}

// Within a few steps of the lattice from a vertex, where rounding has the most to do.
static wits_vec3 awkward_place(const wits_mesh* mesh, wits_random* random) {
    wits_location location;
    assert_true(awkward_location(mesh, random, &location));
    float x = location.point.x + (float)random_int(random, -3, 3) * mesh->step +
              (float)random_int(random, -1, 1) * (0.5f + mesh->radius);
    return at(x, location.point.z + (float)random_int(random, -3, 3) * mesh->step);
}

TEST(any_history_of_awkward_changes_gives_the_mesh_that_is_built_at_once) {
    for (int seed = 0; seed < case_count(10); seed++) {
        wits_random random = wits_random_stream(1, (uint64_t)seed);
        wits_level* level = town_with_tiles((uint64_t)seed, seed % 2 ? 8 : 21.3f);
        float radius = seed % 4 < 2 ? 0.4f : 0;
        const wits_mesh* mesh = wits_level_mesh(level, radius, NULL);
        wits_fixture_id fixtures[FIXTURE_COUNT];
        for (int i = 0; i < FIXTURE_COUNT; i++) {
            wits_shape shape = shape_in_town(&random, 5);
            fixtures[i] =
                i % 3 ? wits_level_add_obstacle(level, shape, NULL) : wits_level_add_area(level, shape, 1, 2, NULL);
        }
        for (int change = 0; change < 300; change++) {
            wits_fixture_id fixture = fixtures[random_int(&random, 0, FIXTURE_COUNT - 1)];
            wits_vec3 place = awkward_place(mesh, &random);
            float angle = change % 2 ? random_between(&random, 0, 3) : 1e-5f * (float)random_int(&random, -2, 2);
            assert_int_equal(change % 7 ? wits_level_move(level, fixture, place, angle, NULL)
                                        : wits_level_switch(level, fixture, change % 3, NULL),
                             WITS_OK);
            if (change % 20 == 0) {
                check_mesh(mesh);
                assert_no_false_wall(mesh);
            }
        }
        uint64_t digest = digest_of(mesh);
        assert_int_equal(wits_level_release_mesh(level, mesh, NULL), WITS_OK);
        assert_true(digest_of(wits_level_mesh(level, radius, NULL)) == digest);
        wits_level_destroy(level);
    }
}

// With a floor that far off, a step is a sixty-fourth of a unit, and the gaps between these walls are a few steps wide.
TEST(a_coarse_lattice_bends_rims_and_the_mesh_stays_sound) {
    for (int seed = 0; seed < case_count(30); seed++) {
        wits_random random = wits_random_stream(2, (uint64_t)seed);
        wits_shape shapes[80];
        for (int i = 0; i < WITS_COUNT_OF(shapes); i++) {
            float x = random_between(&random, 12, 28);
            shapes[i] = wits_box_shape(at(x, random_between(&random, 19.5f, 20.5f)), i < 60 ? 3 : 0.1f, 0.04f);
            shapes[i].angle = random_between(&random, -0.03f, 0.03f);
        }
        wits_level_options options;
        wits_level_options_init(&options);
        options.patch_size = 20;
        options.walls = shapes;
        options.wall_count = 60;
        wits_shape floors[] = {wits_box_shape(at(20, 20), 40, 40), wits_box_shape(at(7e4f, 20), 10, 10)};
        wits_level* level = wits_level_from_shapes(floors, 2, &options, NULL);
        const wits_mesh* mesh = wits_level_mesh(level, 0, NULL);
        for (int i = options.wall_count; i < WITS_COUNT_OF(shapes); i++) {
            assert_true(wits_level_add_obstacle(level, shapes[i], NULL).generation);
            check_mesh(mesh);
            assert_no_false_wall(mesh);
        }
        uint64_t digest = digest_of(mesh);
        assert_int_equal(wits_level_release_mesh(level, mesh, NULL), WITS_OK);
        assert_true(digest_of(wits_level_mesh(level, 0, NULL)) == digest);
        wits_level_destroy(level);
    }
}

// Only one allocation is refused, so a second try succeeds.
#define TWICE(succeeds) assert_true((succeeds) || (succeeds))

static uint64_t furnish_a_hall(counting_allocator* counter) {
    bool pillars[30][30] = {{false}};
    for (int i = 0; i < 49; i++) {
        pillars[2 + 4 * (i / 7)][2 + 4 * (i % 7)] = true;
    }
    wits_level_options options;
    wits_level_options_init(&options);
    options.allocator = &counter->allocator;
    options.patch_size = 15;
    wits_level* level = NULL;
    const wits_mesh* mesh = NULL;
    wits_path_finder* finder = NULL;
    TWICE(level = wits_level_from_tiles(pillars, sizeof(bool), 30, 30, &options, NULL));
    TWICE(mesh = wits_level_mesh(level, 0.2f, NULL));
    TWICE(finder = wits_path_finder_create(&counter->allocator, NULL));
    assert_true(mesh->landmark_unit > 0);
    for (int i = 0; i < 3; i++) {
        TWICE(wits_level_add_area(level, wits_disc_shape(at(8 + 7 * (float)i, 4.5f), 1), 1, i ? 3 : 0.5f, NULL)
                  .generation);
        check_mesh(mesh);
    }
    float distance = 0;
    TWICE(wits_find_path(finder, mesh, at(0.5f, 4.5f), at(28, 4.5f), NULL));
    TWICE(wits_find_reach(finder, mesh, at(1, 1), 5, 1, NULL));
    TWICE(!wits_find_distances(finder, mesh, at(1, 1), &(wits_vec3){11, 0, 13.5f}, 1, INFINITY, &distance, NULL));
    uint64_t digest = wits_hash_float(wits_hash_float(digest_of(mesh), distance), (float)finder->path.cost);
    wits_path_finder_destroy(finder);
    wits_level_destroy(level);
    return digest;
}

TEST(any_allocation_may_fail) {
    refuse_each_allocation(furnish_a_hall);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_moved_crate_hides_a_few_polygons_and_leaves_other_overlays_alone),
        cmocka_unit_test(any_history_of_awkward_changes_gives_the_mesh_that_is_built_at_once),
        cmocka_unit_test(any_allocation_may_fail),
        cmocka_unit_test(a_coarse_lattice_bends_rims_and_the_mesh_stays_sound),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
