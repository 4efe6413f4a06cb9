// Baked levels in packs: whole, streamed, damaged and forged.
#include "support/nav/arcs.h"
#include "support/nav/grids.h"
#include "support/pack_reader.h"

#include <wits/load_pack.h>
#include <wits/wits.h>

#include "base/random.h"
#include "nav/query/footing.h"
#include "pack/packed_geometry.h"
#include "world/world.h"

#include <stdio.h>

#define RADIUS 0.4f

typedef struct packed {
    wits_buffer* bytes;
    pack_reader reader;
    wits_pack* pack;
    wits_level* baked; // From the level's own file.
} packed;

static void write_obj(const char* path, solids made) {
    FILE* file = fopen(path, "w");
    for (int i = 0; i < made.count; i++) {
        fprintf(file, "v %.9g %.9g %.9g\n%s", made.corners[i].x, made.corners[i].y, made.corners[i].z,
                i % 3 == 2 ? "f -3 -2 -1\n" : "");
    }
    fclose(file);
    solids_release(&made);
}

static void pack_level(packed* self, solids made, float tile_side, bool has_index) {
    write_obj("level.obj", made);
    wits_level_options level;
    wits_load_level_options loading;
    wits_pack_options options;
    wits_level_options_init(&level);
    wits_load_level_options_init(&loading);
    wits_pack_options_init(&options);
    level.patch_size = tile_side;
    loading.level = &level;
    options.loading = &loading;
    options.has_index = has_index;
    self->bytes = wits_buffer_create(NULL, NULL);
    assert_int_equal(wits_pack_files(&(const char*){"level.obj"}, 1, &options, self->bytes, NULL), WITS_OK);
    self->reader = (pack_reader){.bytes = wits_buffer_bytes(self->bytes), .size = wits_buffer_size(self->bytes)};
    self->pack = open_on_demand(&self->reader, NULL, NULL);
    self->baked = wits_load_level("level.obj", &loading, NULL);
    assert_true(self->pack && self->baked);
}

static void unpack(packed* self) {
    wits_level_destroy(self->baked);
    wits_pack_destroy(self->pack);
    wits_buffer_destroy(self->bytes);
}

// A plain of two triangles with a house in each square of 16, and a ramp up to its roof.
static solids town(int side) {
    solids made = {0};
    add_slope(&made, xyz(0, 0, 0), xyz((float)side, 0, (float)side));
    for (int i = 0; i < side * side / 256; i++) {
        float x = (float)(i % (side / 16) * 16 + i * 7 % 5);
        float z = (float)(i / (side / 16) % 1000 * 16 + i * 3 % 7); // NOLINT(bugprone-integer-division): a row
        add_box(&made, xyz(x + 6, -1, z + 1), xyz(x + 11.5f, 3, z + 8));
        add_slope(&made, xyz(x + 1, 0, z + 2), xyz(x + 6, 3, z + 5));
    }
    return made;
}

// A solid of 30 by 10, which stands in the ground.
static solids long_block(void) {
    solids made = {0};
    add_slope(&made, xyz(0, 0, 0), xyz(40, 0, 20));
    add_box(&made, xyz(5, -1, 5), xyz(35, 6, 15));
    return made;
}

static wits_status stream_box(const packed* self, wits_level* level, wits_vec3 low, wits_vec3 high, wits_error* error) {
    return wits_pack_stream(self->pack, level, (wits_vec3[]){low, high}, 1, error);
}

// INFINITY unless the path is complete.
static double walk(wits_level* level, float radius, wits_vec3 start, wits_vec3 goal) {
    wits_path_finder* finder = wits_path_finder_create(NULL, NULL);
    wits_error error = {0};
    const wits_path* path = wits_find_path(finder, wits_level_mesh(level, radius, NULL), start, goal, &error);
    assert_string_equal(error.message, "");
    double length = path->status == WITS_PATH_COMPLETE ? path->length : INFINITY;
    wits_path_finder_destroy(finder);
    return length;
}

static uint64_t floor_digest(wits_level* level, float radius) {
    return wits_level_eroded_outline(level, radius, NULL)->digest;
}

TEST(a_whole_level_is_the_one_that_was_packed_for_any_radius) {
    packed game;
    pack_level(&game, town(64), 20, true);
    wits_level* level = wits_pack_level(game.pack, NULL, NULL, NULL);
    assert_true(has_index(level, RADIUS));
    assert_true(wits_level_hash(level) == wits_level_hash(game.baked));
    int counts[2];
    const wits_vec3* corners = wits_level_triangles(level, &counts[0]);
    const wits_vec3* wanted = wits_level_triangles(game.baked, &counts[1]);
    assert_int_equal(counts[0], counts[1]);
    assert_memory_equal(corners, wanted, (size_t)counts[0] * sizeof *corners);
    const float radii[] = {RADIUS, 0, 0.7f, 2.5f};
    for (int i = 0; i < 4; i++) {
        assert_true(floor_digest(level, radii[i]) == floor_digest(game.baked, radii[i]));
    }
    wits_level_destroy(level);
    unpack(&game);
}

// No bake could find floor with this much headroom under the roof, so what is there came from the pack.
TEST(a_packed_radius_is_not_baked_again) {
    packed game;
    pack_level(&game, two_storeys(), 6, false);
    for (int is_streamed = 0; is_streamed < 2; is_streamed++) {
        wits_level* level = (is_streamed ? wits_pack_streamed_level : wits_pack_level)(game.pack, NULL, NULL, NULL);
        level->geometry.settings.height = 4;
        assert_true(!is_streamed || !stream_box(&game, level, xyz(0, 0, 0), xyz(20, 0, 10), NULL));
        assert_near(walk(level, RADIUS, xyz(2, 0, 6), xyz(8, 0, 6)), 6, 1e-4);
        assert_true(isinf(walk(level, 0.3f, xyz(2, 0, 6), xyz(8, 0, 6))));
        wits_level_destroy(level);
    }
    unpack(&game);
}

TEST(a_walk_across_loaded_parts_is_the_walk_on_the_whole_level) {
    packed game;
    pack_level(&game, town(128), 20, false);
    wits_level* level = wits_pack_streamed_level(game.pack, NULL, NULL, NULL);
    assert_int_equal(wits_mesh_triangles(wits_level_mesh(level, RADIUS, NULL), NULL, 0), 0);
    for (int i = 0; i < 24; i++) {
        wits_vec3 start = xyz((float)(i * 4 % 64) + 0.5f, 0, (float)(i * 16 % 80) + 15.5f);
        wits_vec3 goal = xyz(start.x + 37, 0, start.z + 32);
        assert_int_equal(
            stream_box(&game, level, xyz(start.x - 12, 0, start.z - 12), xyz(goal.x + 12, 0, goal.z + 12), NULL),
            WITS_OK);
        assert_between(walk(level, RADIUS, start, goal), 48, 60);
        assert_near(walk(level, RADIUS, start, goal), walk(game.baked, RADIUS, start, goal), 0);
        assert_near(walk(level, 0.9f, start, goal), walk(game.baked, 0.9f, start, goal), 0.01);
    }
    assert_int_equal(stream_box(&game, level, xyz(-INFINITY, 0, INFINITY), xyz(INFINITY, 0, -INFINITY), NULL), WITS_OK);
    assert_true(floor_digest(level, RADIUS) == floor_digest(game.baked, RADIUS));
    assert_true(wits_level_hash(level) == wits_level_hash(game.baked));
    assert_int_equal(wits_pack_stream(game.pack, level, NULL, 0, NULL), WITS_OK);
    assert_int_equal(wits_mesh_triangles(wits_level_mesh(level, RADIUS, NULL), NULL, 0), 0);
    wits_error error;
    assert_null(wits_level_mesh(level, 2.5f, &error));
    assert_contains(error.message, "--radius 2.5");
    wits_level_destroy(level);
    unpack(&game);
}

TEST(drops_and_jumps_come_and_go_with_the_parts) {
    solids made = {0};
    for (int i = 0; i < 12; i++) {
        add_box(&made, xyz(5 * (float)i, -9, 0), xyz(5 * (float)i + 3.5f, (float)(i % 3), 8));
    }
    packed game;
    pack_level(&game, made, 9, false);
    wits_level* level = wits_pack_streamed_level(game.pack, NULL, NULL, NULL);
    const wits_mesh* mesh = jumping_mesh(level, 3, 1.2f, 2.5f);
    int whole = count_arcs(jumping_mesh(game.baked, 3, 1.2f, 2.5f));
    assert_int_equal(stream_box(&game, level, xyz(0, 0, 0), xyz(20, 0, 8), NULL), WITS_OK);
    assert_in_range(count_arcs(mesh), 8, whole - 8);
    assert_int_equal(stream_box(&game, level, xyz(0, 0, 0), xyz(60, 0, 8), NULL), WITS_OK);
    assert_int_equal(count_arcs(mesh), whole);
    assert_int_equal(wits_pack_stream(game.pack, level, NULL, 0, NULL), WITS_OK);
    assert_int_equal(count_arcs(mesh), 0);
    wits_level_destroy(level);
    unpack(&game);
}

static bool has_floor_at(wits_level* level, float radius, wits_vec3 point) {
    wits_vec3 found;
    return wits_mesh_nearest_point(wits_level_mesh(level, radius, NULL), point, 0, &found) &&
           fabsf(found.y - point.y) < 0.1f;
}

TEST(a_solid_stays_closed_in_a_part_that_has_none_of_its_sides) {
    packed game;
    pack_level(&game, long_block(), 4, false);
    wits_level* level = wits_pack_streamed_level(game.pack, NULL, NULL, NULL);
    assert_int_equal(stream_box(&game, level, xyz(21, 0, 10), xyz(22, 0, 10), NULL), WITS_OK);
    const float radii[] = {RADIUS, 0.3f};
    for (int i = 0; i < 2; i++) {
        assert_true(has_floor_at(level, radii[i], xyz(21, 6, 10)));
        assert_false(has_floor_at(level, radii[i], xyz(21, 0, 10)));
        assert_false(has_floor_at(level, radii[i], xyz(26, 6, 10)));
    }
    wits_level_destroy(level);
    unpack(&game);
}

TEST(regions_and_fixtures_of_the_game_apply_to_parts_that_come_later) {
    packed game;
    pack_level(&game, long_block(), 8, false);
    wits_level* level = wits_pack_streamed_level(game.pack, NULL, NULL, NULL);
    assert_non_null(wits_level_mesh(level, RADIUS, NULL));
    solids wall = {0};
    add_box(&wall, xyz(20, -1, 0), xyz(21, 3, 5));
    wits_triangles triangles = triangles_of(&wall);
    assert_int_equal(wits_level_set_region(level, -1, &triangles, NULL), WITS_OK);
    wits_fixture_id gate = wits_level_add_obstacle(level, wits_box_shape(xyz(20, 0, 17.5f), 1, 5), NULL);
    assert_int_equal(stream_box(&game, level, xyz(0, 0, 0), xyz(40, 0, 20), NULL), WITS_OK);
    assert_true(isinf(walk(level, RADIUS, xyz(10, 0, 2), xyz(30, 0, 2))));
    wits_level_remove(level, gate, NULL);
    assert_between(walk(level, RADIUS, xyz(10, 0, 2), xyz(30, 0, 2)), 60, 70);
    assert_int_equal(wits_level_set_region(level, -1, NULL, NULL), WITS_OK);
    assert_near(walk(level, RADIUS, xyz(10, 0, 2), xyz(30, 0, 2)), 20, 1e-4);
    solids_release(&wall);
    wits_level_destroy(level);
    unpack(&game);
}

TEST(an_agent_walks_across_a_world_that_is_loaded_round_it) {
    packed game;
    pack_level(&game, town(128), 16, false);
    wits_level* level = wits_pack_streamed_level(game.pack, NULL, NULL, NULL);
    wits_vec3 at = xyz(1, 0, 15.5f);
    assert_int_equal(stream_box(&game, level, at, at, NULL), WITS_OK);
    wits_crowd* crowd = wits_crowd_create(level, NULL, NULL);
    wits_agent_id agent = wits_crowd_add(crowd, at, NULL, NULL);
    for (int tick = 0; tick < 1000; tick++) {
        at = wits_crowd_position(crowd, agent);
        assert_int_equal(stream_box(&game, level, xyz(at.x - 20, 0, at.z - 20), xyz(at.x + 20, 0, at.z + 20), NULL),
                         WITS_OK);
        if (tick == 0) {
            assert_int_equal(wits_crowd_set_goal(crowd, agent, xyz(120, 0, 111.5f)), WITS_OK);
        }
        assert_int_equal(wits_crowd_step(crowd, WITS_SECOND / 10, NULL), WITS_OK);
    }
    assert_near(hypotf(at.x - 120, at.z - 111.5f), 0, 0.5);
    assert_false(has_floor_at(level, RADIUS, xyz(1, 0, 15.5f)));
    wits_crowd_destroy(crowd);
    wits_level_destroy(level);
    unpack(&game);
}

// The long triangles of a deck are each in many parts, and those of its top and its bottom not in the same ones.
TEST(a_triangle_that_is_in_several_parts_counts_once) {
    solids made = {0};
    add_slope(&made, xyz(0, 0, 0), xyz(40, 0, 40));
    const wits_vec3 tips[] = {xyz(2, 4, 2), xyz(2, 4, 38), xyz(38, 4, 38), xyz(38, 4, 2)};
    for (int i = 0; i < 4; i++) {
        add_triangle(&made, tips[i], tips[(i + 1) % 4], xyz(30, 5, 20));
        add_triangle(&made, tips[(i + 1) % 4], tips[i], xyz(10, 3, 20));
    }
    packed game;
    pack_level(&game, made, 8, false);
    wits_level* level = wits_pack_streamed_level(game.pack, NULL, NULL, NULL);
    assert_int_equal(stream_box(&game, level, xyz(0, 0, 0), xyz(40, 0, 40), NULL), WITS_OK);
    for (int x = 1; x < 40; x += 3) {
        for (int z = 1; z < 40; z += 3) {
            wits_vec3 at = xyz((float)x, 0, (float)z);
            assert_int_equal(wits_footing_at(level, at).stance, WITS_STANCE_STANDING);
        }
    }
    wits_level_destroy(level);
    unpack(&game);
}

static void assert_waits_at(const wits_crowd* crowd, wits_agent_id agent, wits_vec3 place) {
    wits_vec3 position = wits_crowd_position(crowd, agent);
    assert_memory_equal(&position, &place, sizeof place);
    assert_int_equal(wits_crowd_move_state(crowd, agent), WITS_MOVE_OFF_MESH);
}

TEST(an_agent_waits_for_its_part_however_near_another_is) {
    packed game;
    pack_level(&game, long_block(), 8, false);
    wits_level* level = wits_pack_streamed_level(game.pack, NULL, NULL, NULL);
    assert_int_equal(stream_box(&game, level, xyz(0, 0, 0), xyz(40, 0, 20), NULL), WITS_OK);
    wits_world* world = wits_world_create(level, NULL, NULL);
    wits_crowd* crowd = wits_world_crowd(world);
    wits_vec3 post = xyz(19, 0, 2);
    wits_agent_id agent = wits_world_spawn(world, wits_world_add_kind(world, "guard", NULL, NULL), post, NULL, NULL);
    wits_crowd_set_goal(crowd, agent, xyz(30, 0, 2));
    wits_buffer* save = wits_buffer_create(NULL, NULL);
    assert_int_equal(wits_world_save(world, save, NULL), WITS_OK);

    assert_int_equal(stream_box(&game, level, xyz(0, 0, 0), xyz(15, 0, 20), NULL), WITS_OK);
    assert_int_equal(wits_world_step(world, WITS_SECOND / 10, NULL), WITS_OK);
    assert_waits_at(crowd, agent, post);
    assert_int_equal(wits_world_load(world, wits_buffer_bytes(save), wits_buffer_size(save), WITS_FIT_EDITED, NULL),
                     WITS_OK);
    assert_waits_at(crowd, agent, post);
    assert_near(world->agents.items[agent.index].home.x, post.x, 0);

    assert_int_equal(stream_box(&game, level, xyz(0, 0, 0), xyz(40, 0, 20), NULL), WITS_OK);
    for (int tick = 0; tick < 100; tick++) {
        assert_int_equal(wits_world_step(world, WITS_SECOND / 10, NULL), WITS_OK);
    }
    assert_near(wits_crowd_position(crowd, agent).x, 30, 0.1);
    wits_buffer_destroy(save);
    wits_world_destroy(world);
    wits_level_destroy(level);
    unpack(&game);
}

typedef struct cost {
    size_t bytes_read, memory;
} cost;

static cost cost_of_loading(packed* game, bool is_whole) {
    counting_allocator counter;
    counting_allocator_init(&counter, 0);
    pack_reader reader = {.bytes = game->reader.bytes, .size = game->reader.size};
    wits_pack* pack = open_on_demand(&reader, &counter.allocator, NULL);
    wits_level* level = (is_whole ? wits_pack_level : wits_pack_streamed_level)(pack, NULL, &counter.allocator, NULL);
    wits_vec3 box[] = {xyz(140, 0, 140), xyz(160, 0, 160)};
    assert_true(is_whole || !wits_pack_stream(pack, level, box, 1, NULL));
    assert_between(walk(level, RADIUS, xyz(141, 0, 143.5f), xyz(159, 0, 159.5f)), 24, 32);
    cost spent = {reader.bytes_read, counter.live_bytes};
    assert_true(is_whole || !wits_pack_stream(pack, level, box, 1, NULL));
    assert_int_equal(reader.bytes_read, spent.bytes_read);
    for (int i = 0; !is_whole && i < 64; i++) {
        box[0].x = box[1].x = (float)(i * 128 % 512 + 64);
        box[0].z = box[1].z = (float)(i / 4 % 4 * 128 + 64); // NOLINT(bugprone-integer-division): a row
        assert_int_equal(wits_pack_stream(pack, level, box, 1, NULL), WITS_OK);
        assert_true(counter.live_bytes < 6 * spent.memory); // A change holds the old part and the new.
    }
    wits_level_destroy(level);
    wits_pack_destroy(pack);
    assert_int_equal(counter.live_bytes, 0);
    return spent;
}

TEST(memory_and_reading_follow_the_part_and_not_the_world) {
    cost parts[2];
    for (int i = 0; i < 2; i++) {
        packed game;
        pack_level(&game, town(512 << i), WITS_AUTO, false);
        parts[i] = cost_of_loading(&game, false);
        cost whole = cost_of_loading(&game, true);
        assert_true(parts[i].bytes_read * (10U << 2 * i) < whole.bytes_read);
        assert_true(parts[i].memory * (5U << 2 * i) < whole.memory);
        unpack(&game);
    }
    assert_true(parts[1].bytes_read < parts[0].bytes_read * 11 / 10 && parts[1].memory < parts[0].memory * 11 / 10);
}

TEST(a_damaged_part_changes_nothing_and_the_others_still_load) {
    packed game;
    pack_level(&game, long_block(), 10, false);
    wits_level* level = wits_pack_streamed_level(game.pack, NULL, NULL, NULL);
    assert_int_equal(stream_box(&game, level, xyz(1, 0, 1), xyz(15, 0, 1), NULL), WITS_OK);
    uint64_t before = floor_digest(level, RADIUS);
    game.bytes->bytes.items[game.reader.size - 5] ^= 1;
    wits_error error;
    assert_int_equal(stream_box(&game, level, xyz(25, 0, 1), xyz(40, 0, 20), &error), WITS_INVALID);
    assert_contains(error.message, "checksum");
    assert_null(wits_pack_level(game.pack, NULL, NULL, NULL));
    game.reader.refuse_call = game.reader.calls + 2;
    assert_int_equal(stream_box(&game, level, xyz(25, 0, 1), xyz(35, 0, 1), NULL), WITS_IO);
    assert_true(floor_digest(level, RADIUS) == before);
    assert_int_equal(stream_box(&game, level, xyz(25, 0, 1), xyz(35, 0, 1), NULL), WITS_OK);
    assert_near(walk(level, RADIUS, xyz(22, 0, 2), xyz(38, 0, 2)), 16, 1e-4);
    assert_int_equal(stream_box(&game, game.baked, xyz(0, 0, 0), xyz(1, 1, 1), &error), WITS_INVALID);
    assert_contains(error.message, "not from wits_pack_streamed_level");
    wits_level_destroy(level);
    unpack(&game);
}

static packed small_game;

static uint64_t stream_while_starved(counting_allocator* counter) {
    wits_level* level = NULL;
    PERSIST((level = wits_pack_level(small_game.pack, NULL, &counter->allocator, &starved)) != NULL);
    wits_level_destroy(level);
    PERSIST((level = wits_pack_streamed_level(small_game.pack, NULL, &counter->allocator, &starved)) != NULL);
    PERSIST(!stream_box(&small_game, level, xyz(1, 0, 1), xyz(1, 0, 1), &starved));
    PERSIST(wits_level_mesh(level, RADIUS, &starved) != NULL);
    uint64_t before = floor_digest(level, RADIUS);
    wits_error error;
    if (stream_box(&small_game, level, xyz(15, 0, 1), xyz(25, 0, 1), &error)) {
        assert_int_equal(error.status, WITS_NO_MEMORY);
        assert_true(floor_digest(level, RADIUS) == before && has_floor_at(level, RADIUS, xyz(2, 0, 2)));
        assert_int_equal(stream_box(&small_game, level, xyz(15, 0, 1), xyz(25, 0, 1), NULL), WITS_OK);
    }
    assert_false(has_floor_at(level, RADIUS, xyz(2, 0, 2)));
    uint64_t digest = (uint64_t)(1000 * walk(level, RADIUS, xyz(12, 0, 2), xyz(28, 0, 3)));
    wits_level_destroy(level);
    return digest;
}

TEST(every_allocation_may_fail) {
    pack_level(&small_game, long_block(), 10, false);
    refuse_each_allocation(stream_while_starved);
    unpack(&small_game);
}

// Whether the level was refused. It destroys the level.
static bool use_forged(wits_level* level, const wits_error* error) {
    wits_error cause = *error;
    const wits_mesh* mesh = level ? wits_level_mesh(level, RADIUS, &cause) : NULL;
    if (mesh) {
        wits_level_add_obstacle(level, wits_disc_shape(xyz(10, 3, 3), 1), NULL);
        wits_path_finder* finder = wits_path_finder_create(NULL, NULL);
        assert_true(wits_find_path(finder, mesh, xyz(2, 0, 6), xyz(2, 3, 6), &cause) || cause.status);
        wits_path_finder_destroy(finder);
        wits_mesh_triangles(mesh, NULL, 0);
        wits_mesh_lines(mesh, NULL, 0);
    }
    assert_true(mesh || (cause.status && cause.message[0]));
    wits_level_destroy(level);
    return !mesh;
}

// A pack in memory has had its checksums checked, so bytes that are changed afterwards are as good as forged.
TEST(forged_tiles_work_or_give_a_reason) {
    packed game;
    pack_level(&game, two_storeys(), 10, false);
    wits_pack* pack = wits_pack_open(game.reader.bytes, game.reader.size, NULL, NULL);
    uint8_t* bytes = (uint8_t*)pack->entries.items[0].bytes;
    int refusals = 0;
    for (size_t at = 0; at < wits_pack_size(pack, 0); at++) {
        uint8_t sound = bytes[at];
        const uint8_t values[] = {(uint8_t)(sound ^ 2), sound ? 0 : 1, at % 2 ? 0x7F : 0xFF};
        for (int i = 0; i < WITS_COUNT_OF(values); i++) {
            bytes[at] = values[i];
            wits_error error = {0};
            refusals += use_forged(wits_pack_level(pack, NULL, NULL, &error), &error);
        }
        bytes[at] = sound;
    }
    assert_true(refusals > (int)wits_pack_size(pack, 0) / 2);
    wits_pack_destroy(pack);
    unpack(&game);
}

static int pick(wits_random* random, int count) {
    return (int)wits_random_below(random, (uint64_t)count);
}

// Adds a loop of random points on a coarse grid, so that they meet each other and the tile's borders.
static void forge_loop(wits_level* level, wits_ready_tile* ready, wits_random* random) {
    wits_lattice_box box = wits_packed_tile_box(level, ready->tile);
    wits_lattice_point points[4];
    for (int i = 0; i < 4; i++) {
        points[i] = (wits_lattice_point){box.low.x + (box.high.x - box.low.x) / 4 * pick(random, 5),
                                         box.low.z + (box.high.z - box.low.z) / 4 * pick(random, 5)};
    }
    int16_t layer = (int16_t)pick(random, ready->baked.heights.roots.count);
    for (int i = 0; i < 4; i++) {
        wits_segment side = {points[i], points[(i + 1) % 4]};
        bool is_seam = (side.from.x == side.to.x || side.from.z == side.to.z) && pick(random, 4);
        wits_boundary_edge edge = {side, 0, layer, is_seam ? WITS_ANY_LAYER : WITS_NO_LAYER};
        assert_true(wits_lattice_equal(side.from, side.to) ||
                    WITS_PUSH(&level->allocator, ready->baked.boundaries, edge));
    }
}

// Changed bytes seldom get past the checks. These tiles do, though no bake would give them.
TEST(forged_floors_that_are_well_formed_still_give_a_sound_mesh) {
    packed game;
    pack_level(&game, two_storeys(), 5, false);
    for (int seed = 0; seed < case_count(300); seed++) {
        wits_random random = wits_random_stream((uint64_t)seed, 0);
        wits_level* level = wits_pack_level(game.pack, NULL, NULL, NULL);
        const wits_ready_tiles* ready = &level->geometry.tags.items[0].ready;
        for (int i = 0; i <= seed % 40; i++) {
            wits_ready_tile* tile = &ready->items[pick(&random, ready->count)];
            wits_height_tree* tree = &tile->baked.heights;
            forge_loop(level, tile, &random);
            int root = tree->roots.items[pick(&random, tree->roots.count)];
            if (root < 0) {
                tree->nodes.items[~root].plane.offset = (float)pick(&random, 4);
            }
        }
        assert_false(use_forged(level, &(wits_error){0}));
    }
    unpack(&game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_whole_level_is_the_one_that_was_packed_for_any_radius),
        cmocka_unit_test(a_packed_radius_is_not_baked_again),
        cmocka_unit_test(a_walk_across_loaded_parts_is_the_walk_on_the_whole_level),
        cmocka_unit_test(drops_and_jumps_come_and_go_with_the_parts),
        cmocka_unit_test(a_solid_stays_closed_in_a_part_that_has_none_of_its_sides),
        cmocka_unit_test(regions_and_fixtures_of_the_game_apply_to_parts_that_come_later),
        cmocka_unit_test(an_agent_walks_across_a_world_that_is_loaded_round_it),
        cmocka_unit_test(a_triangle_that_is_in_several_parts_counts_once),
        cmocka_unit_test(an_agent_waits_for_its_part_however_near_another_is),
        cmocka_unit_test(memory_and_reading_follow_the_part_and_not_the_world),
        cmocka_unit_test(a_damaged_part_changes_nothing_and_the_others_still_load),
        cmocka_unit_test(every_allocation_may_fail),
        cmocka_unit_test(forged_tiles_work_or_give_a_reason),
        cmocka_unit_test(forged_floors_that_are_well_formed_still_give_a_sound_mesh),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
