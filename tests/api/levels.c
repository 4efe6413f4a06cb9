#include "api.h"

#include <wits/bake.h>

wits_level* make_hall(void) {
    static const char tiles[10][20] = {{0}};
    return wits_level_from_tiles(tiles, 1, 20, 10, NULL, NULL);
}

static void ask_the_mesh(const wits_mesh* mesh) {
    wits_vec3 point;
    wits_mesh_hit hit;
    float height = 1;
    uint64_t seed = 1;
    EXPECT(wits_mesh_nearest_point(mesh, at(-2, 5), INFINITY, &point));
    EXPECT_NEAR(point.x, 0.5);
    EXPECT(wits_mesh_height(mesh, at(5, 5), &height) && height == 0);
    EXPECT(wits_mesh_raycast(mesh, at(5, 5), at(30, 5), &hit) && hit.is_at_wall);
    EXPECT_NEAR(hit.distance, 14.5);
    EXPECT(wits_mesh_move(mesh, at(5, 5), at(5, 30), &point));
    EXPECT_NEAR(point.z, 9.5);
    EXPECT(wits_mesh_nearest_wall(mesh, at(2, 5), 10, &hit));
    EXPECT_NEAR(hit.normal.x, 1);
    EXPECT(wits_mesh_random_point(mesh, at(5, 5), at(1, 1), at(2, 2), &seed, &point) && point.x >= 1 && point.x <= 2);

    int shapes;
    wits_draw draw = counting_draw(&shapes);
    wits_vec3 corners[6];
    EXPECT(wits_mesh_draw(mesh, &draw) == WITS_OK && shapes >= 5);
    EXPECT(wits_mesh_triangles(mesh, corners, 6) >= 6 && wits_mesh_lines(mesh, corners, 6) >= 8);
}

static void change_the_level(wits_level* level, const wits_mesh* mesh) {
    wits_fixture_id door = wits_level_add_obstacle(level, wits_box_shape(at(10, 5), 1, 12), NULL);
    EXPECT(wits_level_is_on(level, door) && !wits_mesh_can_reach(mesh, at(2, 5), at(18, 5)));
    EXPECT_OK(wits_level_switch(level, door, false, NULL));
    EXPECT(wits_mesh_can_reach(mesh, at(2, 5), at(18, 5)));

    wits_link_options options;
    wits_link_options_init(&options);
    options.is_two_way = false;
    wits_level_begin_changes(level);
    EXPECT_OK(wits_level_switch(level, door, true, NULL));
    EXPECT_OK(wits_level_move(level, door, at(12, 5), 0, NULL));
    wits_fixture_id link = wits_level_add_link(level, at(10, 5), at(14, 5), &options, NULL);
    EXPECT_OK(wits_level_end_changes(level, NULL));
    EXPECT(wits_mesh_has_link(mesh, link));
    EXPECT(wits_mesh_can_reach(mesh, at(2, 5), at(18, 5)) && !wits_mesh_can_reach(mesh, at(18, 5), at(2, 5)));
    EXPECT_OK(wits_level_remove(level, door, NULL));
    EXPECT_OK(wits_level_remove(level, link, NULL));

    wits_area_rules rules;
    wits_area_rules_init(&rules);
    rules.mask = 1;
    EXPECT(wits_level_add_area(level, wits_disc_shape(at(10, 5), 6), 1, 2, NULL).generation != 0);
    const wits_mesh* dry = wits_level_mesh_for(level, 0.5f, &rules, NULL);
    EXPECT(dry && !wits_mesh_can_reach(dry, at(2, 5), at(18, 5)));
}

static void find_paths(void) {
    const char* rows[] = {".....", ".###.", "....."};
    wits_level* level = wits_level_from_rows(rows, 3, NULL, NULL);
    wits_level* twin = wits_level_from_rows(rows, 3, NULL, NULL);
    wits_buffer* index = wits_buffer_create(NULL, NULL);
    EXPECT_OK(wits_level_build_index(level, 0, NULL));
    EXPECT_OK(wits_level_save_index(level, 0, index, NULL));
    EXPECT_OK(wits_level_load_index(twin, 0, wits_buffer_bytes(index), wits_buffer_size(index), NULL));

    const wits_mesh* mesh = wits_level_mesh(twin, 0, NULL);
    wits_path_finder* finder = wits_path_finder_create(NULL, NULL);
    const wits_path* path = wits_find_path(finder, mesh, at(1.5f, 0.5f), at(1.5f, 2.5f), NULL);
    EXPECT_TEXT(wits_path_status_text(path->status), "complete");
    EXPECT_NEAR(path->length, 1 + sqrt(2));
    EXPECT_OK(wits_path_begin(finder, mesh, at(1.5f, 0.5f), at(1.5f, 2.5f), NULL));
    while ((path = wits_path_continue(finder, 1, NULL))->status == WITS_PATH_PENDING) {
    }
    EXPECT(path->point_count == 4);
    wits_vec3 goal = at(1.5f, 2.5f);
    float distance = 0;
    EXPECT_OK(wits_find_distances(finder, mesh, at(1.5f, 0.5f), &goal, 1, 10, &distance, NULL));
    EXPECT_NEAR(distance, 1 + sqrt(2));
    EXPECT(wits_find_reach(finder, mesh, at(0.5f, 0.5f), 1.1f, 1, NULL)->point_count == 3);
    EXPECT_OK(wits_level_release_mesh(twin, mesh, NULL));
    EXPECT_OK(wits_level_release_index(twin, 0));
    wits_path_finder_destroy(finder);
    wits_buffer_destroy(index);
    wits_level_destroy(twin);
    wits_level_destroy(level);
}

static void make_other_levels(void) {
    wits_vec3 corners[] = {at(0, 0), at(0, 12), at(12, 0)};
    wits_shape floor = wits_polygon_shape(corners, 3);
    wits_level_options options;
    wits_level_options_init(&options);
    options.patch_size = 8;
    wits_level* level = wits_level_from_shapes(&floor, 1, &options, NULL);
    wits_vec3 low, high;
    wits_level_bounds(level, &low, &high);
    EXPECT(low.x == 0 && high.z == 12);
    wits_level_destroy(level);

    wits_bake_options bake;
    wits_bake_options_init(&bake);
    bake.height = 1.8f;
    level = wits_bake_level(&(wits_triangles){.vertices = corners, .vertex_count = 3}, &bake, NULL, NULL);
    int count = 0;
    EXPECT(wits_level_triangles(level, &count) && count == 3);
    EXPECT(!wits_level_warning(level, 0));
    EXPECT(wits_mesh_can_reach(wits_level_mesh(level, 0.5f, NULL), at(2, 2), at(2, 7)));
    wits_level_destroy(level);
}

static void stream_a_region(void) {
    wits_bake_options bake;
    wits_bake_options_init(&bake);
    bake.high = at(100, 100);
    wits_level* level = wits_bake_level(NULL, &bake, NULL, NULL);
    const wits_mesh* mesh = wits_level_mesh(level, 0.5f, NULL);
    wits_vec3 corners[] = {at(0, 0), at(0, 12), at(12, 0)};
    EXPECT(!wits_level_set_region(level, 1, &(wits_triangles){.vertices = corners, .vertex_count = 3}, NULL));
    EXPECT(wits_mesh_can_reach(mesh, at(2, 2), at(2, 7)));
    wits_level_destroy(level);
}

void use_levels(void) {
    stream_a_region();
    wits_level* level = make_hall();
    const wits_mesh* mesh = wits_level_mesh(level, 0.5f, NULL);
    ask_the_mesh(mesh);
    change_the_level(level, mesh);
    wits_level_destroy(level);
    find_paths();
    make_other_levels();
}
