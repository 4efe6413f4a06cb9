// Past a limit, the answer is WITS_TOO_LARGE and a message with the figure. docs/limits.md lists them.
#include "support/misuse.h"

#include <wits/load_chart.h>
#include <wits/load_level.h>
#include <wits/load_scene.h>

#include <stdio.h>
#include <unistd.h>

static void assert_too_large(const char* figure) {
    assert_contains(complaint.message, figure);
    assert_int_equal(complaint.status, WITS_TOO_LARGE);
    complaint = (wits_error){0};
}

// `line` may print its number.
static const char* write_lines(const char* name, const char* head, const char* line, int count) {
    FILE* file = fopen(write_file(name, head), "ab");
    for (int i = 0; i < count; i++) {
        fprintf(file, line, i);
    }
    assert_int_equal(fclose(file), 0);
    return name;
}

// Points round a circle, each `turn` of the way on from the last, and every other one at the inner radius.
static wits_shape make_star(int count, double turn, double inner) {
    static wits_vec3 points[WITS_MAX_SHAPE_POINTS];
    for (int i = 0; i < count; i++) {
        double radius = i % 2 ? inner : 1000;
        points[i] = (wits_vec3){(float)(radius * cos(6.283185307 * turn * i)), 0,
                                (float)(radius * sin(6.283185307 * turn * i))};
    }
    return wits_polygon_shape(points, count);
}

TEST(a_tangled_polygon_is_refused_before_any_memory_is_taken) {
    counting_allocator counter;
    counting_allocator_init(&counter, 0);
    wits_level_options options;
    wits_level_options_init(&options);
    options.allocator = &counter.allocator;
    wits_level* level = make_open_floor();
    EACH_OF (int, count, 3000, WITS_MAX_SHAPE_POINTS) {
        wits_shape shape = make_star(count, 0.381966, 900);
        assert_null(wits_level_from_shapes(&shape, 1, &options, &complaint));
        assert_too_large("crosses itself over 10000 times");
        assert_false(wits_level_add_obstacle(level, shape, &complaint).generation);
        assert_too_large("crosses itself");
    }
    wits_shape spiky = make_star(WITS_MAX_SHAPE_POINTS, 1.0 / WITS_MAX_SHAPE_POINTS, 100);
    assert_null(wits_level_from_shapes(&spiky, 1, &options, &complaint));
    assert_too_large("spikes");
    assert_int_equal(counter.calls, 0);
    wits_level_destroy(level);
}

TEST(a_polygon_may_cross_itself_up_to_the_limit_and_a_plain_one_may_have_the_most_points) {
    // A star of n points, joined every k, has n times k - 1 crossings.
    wits_shape shape = make_star(1000, 11 / 1000.0, 1000);
    wits_level* level = wits_level_from_shapes(&shape, 1, NULL, NULL);
    assert_non_null(level);
    wits_level_destroy(level);
    shape = make_star(1001, 12 / 1001.0, 1000);
    assert_null(wits_level_from_shapes(&shape, 1, NULL, &complaint));
    assert_too_large("crosses itself");

    level = make_open_floor();
    assert_true(
        wits_level_add_obstacle(level, make_star(WITS_MAX_SHAPE_POINTS, 1.0 / WITS_MAX_SHAPE_POINTS, 999.9), NULL)
            .generation);
    wits_level_destroy(level);
}

TEST(grids_meshes_and_links) {
    static const char tiles[WITS_MAX_GRID_SIDE + 1];
    assert_null(wits_level_from_tiles(tiles, 1, WITS_MAX_GRID_SIDE + 1, 1, NULL, &complaint));
    assert_too_large("4096");
    wits_level* level = make_open_floor();
    for (int i = 0; i <= WITS_MAX_LINKS; i++) {
        assert_int_equal(
            wits_level_add_link(level, (wits_vec3){1, 0, 1}, (wits_vec3){5, 0, 5}, NULL, &complaint).generation != 0,
            i < WITS_MAX_LINKS);
    }
    assert_too_large("16384");
    wits_level_destroy(level);

    level = make_open_floor();
    for (int i = 0; i < WITS_MAX_MESHES; i++) {
        assert_non_null(wits_level_mesh(level, (float)i / 1024, NULL));
    }
    assert_null(wits_level_mesh(level, 2, &complaint));
    assert_too_large("1024 meshes");
    wits_area_rules rules;
    wits_area_rules_init(&rules);
    rules.mask = 1;
    assert_null(wits_level_mesh_for(level, 0.5f, &rules, &complaint));
    assert_too_large("1024 meshes");
    assert_non_null(wits_level_mesh(level, 0.5f, NULL));
    wits_level_destroy(level);
}

TEST(kinds_routes_and_agents) {
    wits_level* level = make_open_floor();
    wits_world* world = wits_world_create(level, NULL, NULL);
    for (int i = 0; i <= WITS_MAX_KINDS; i++) {
        char name[16];
        snprintf(name, sizeof name, "k%d", i);
        assert_int_equal(wits_world_add_kind(world, name, NULL, &complaint), i < WITS_MAX_KINDS ? i : -1);
    }
    assert_too_large("4096 kinds");
    assert_int_equal(wits_world_add_route(world, "long", &(wits_vec3){0}, WITS_MAX_ROUTE_POINTS + 1, &complaint), -1);
    assert_too_large("1000000 points");
    wits_world_destroy(world);
    wits_level_destroy(level);

    const char* head = "scene: s\nlevel: {rows: ['...']}\nkinds:\n";
    assert_null(wits_load_scene(write_lines("kinds.yaml", head, "  k%d: {}\n", WITS_MAX_KINDS + 1), NULL, &complaint));
    assert_int_equal(complaint.line, 4 + WITS_MAX_KINDS);
    assert_too_large("4096 kinds");
    head = "scene: s\nlevel: {rows: ['...']}\nkinds: {k: {}}\nagents:\n";
    assert_null(
        wits_load_scene(write_lines("agents.yaml", head, "  - {kind: k, count: 1000000}\n", 5), NULL, &complaint));
    assert_too_large("4000000 agents");
}

TEST(states_and_their_depth) {
    assert_null(wits_load_chart(write_lines("states.yaml", "chart: c\nstates:\n", "  s%d:\n", WITS_MAX_STATES + 1),
                                NULL, &complaint));
    assert_too_large("30000 states");
    wits_chart_builder* builder = wits_chart_builder_create("deep", NULL);
    char name[WITS_MAX_STATE_DEPTH + 2] = "";
    char parent[sizeof name] = "";
    for (int depth = 0; depth <= WITS_MAX_STATE_DEPTH; parent[depth++] = 's') {
        name[depth] = 's';
        wits_chart_add_state(builder, name, depth ? parent : NULL);
    }
    assert_null(wits_chart_compile(builder, NULL, &complaint));
    assert_too_large("64 deep");
    wits_chart_builder_destroy(builder);
}

TEST(a_file_that_is_too_long_is_not_read) {
    counting_allocator counter;
    counting_allocator_init(&counter, 0);
    wits_buffer* buffer = wits_buffer_create(&counter.allocator, NULL);
    assert_int_equal(truncate(write_file("holes.yaml", ""), WITS_MAX_BUFFER_SIZE + 1), 0);
    counter.refuse_call = counter.calls + 1;
    wits_buffer_read_file(buffer, "holes.yaml", &complaint);
    assert_too_large("2000000000 bytes");
    assert_null(wits_load_chart_builder("holes.yaml", &counter.allocator, &complaint));
    assert_too_large("256 MiB");
    remove("holes.yaml");
    wits_buffer_destroy(buffer);
}

TEST(a_stream_without_end_is_refused) {
    wits_buffer* buffer = wits_buffer_create(NULL, NULL);
    wits_buffer_read_file(buffer, "/dev/zero", &complaint);
    assert_too_large("400000000 bytes, the most from a pipe");
    assert_int_equal(wits_buffer_size(buffer), 0);
    wits_buffer_destroy(buffer);
}

TEST(a_long_file_takes_its_room_once) {
    counting_allocator counter;
    counting_allocator_init(&counter, 0);
    wits_buffer* buffer = wits_buffer_create(&counter.allocator, NULL);
    assert_int_equal(truncate(write_file("long.save", ""), 10000000), 0);
    counter.refuse_call = counter.calls + 2;
    assert_int_equal(wits_buffer_read_file(buffer, "long.save", NULL), WITS_OK);
    assert_int_equal(wits_buffer_size(buffer), 10000000);
    remove("long.save");
    wits_buffer_destroy(buffer);
}

TEST(what_a_text_file_holds) {
    assert_null(wits_load_chart(write_lines("wide.csv", "state,event,next", ",", 100000), NULL, &complaint));
    assert_too_large("100000 cells");
    assert_null(wits_load_chart(write_lines("deep.yaml", "chart: c\nstates: ", "[", 200), NULL, &complaint));
    assert_too_large("160 deep");
    assert_null(wits_load_chart(write_lines("deep.scxml", "<scxml>", "<state>", 200), NULL, &complaint));
    assert_too_large("200 deep");
    assert_null(wits_load_level(write_lines("many.tmj", "[\"\\\"\",", "[],[],[],[],[],[],[],[],[],[],", 400000), NULL,
                                &complaint));
    assert_too_large("4000000 keys");
    remove("many.tmj");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tangled_polygon_is_refused_before_any_memory_is_taken),
        cmocka_unit_test(a_polygon_may_cross_itself_up_to_the_limit_and_a_plain_one_may_have_the_most_points),
        cmocka_unit_test(grids_meshes_and_links),
        cmocka_unit_test(kinds_routes_and_agents),
        cmocka_unit_test(states_and_their_depth),
        cmocka_unit_test(a_file_that_is_too_long_is_not_read),
        cmocka_unit_test(a_stream_without_end_is_refused),
        cmocka_unit_test(a_long_file_takes_its_room_once),
        cmocka_unit_test(what_a_text_file_holds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
