// The validation pass accepts sound meshes, and names each kind of corruption.
#include "support/nav/grids.h"

#include "nav/portals.h"
#include "nav/validate.h"

// Two rooms that do not meet, over several tiles, with an obstacle in the first.
static wits_level* two_rooms(void) {
    const wits_shape floors[] = {wits_box_shape(at(10, 10), 20, 20), wits_box_shape(at(30, 10), 10, 20)};
    wits_level_options options;
    wits_level_options_init(&options);
    options.patch_size = 8;
    wits_level* level = wits_level_from_shapes(floors, 2, &options, NULL);
    wits_shape crate = wits_box_shape(at(4, 4), 2, 2);
    assert_true(wits_level_add_obstacle(level, crate, NULL).generation);
    return level;
}

static int polygon_at(const wits_mesh* mesh, float x, float z) {
    wits_location found;
    assert_true(wits_mesh_locate(mesh, at(x, z), 0, WITS_ANY_ISLAND, &found));
    return found.polygon;
}

// What the corruptions change: a square that fills a tile in the middle of the first room.
typedef struct victim {
    wits_mesh* mesh;
    int polygon;
    wits_edge* edges;
} victim;

static void assert_defect(void (*corrupt)(victim), wits_mesh_defect_kind wanted) {
    wits_level* level = two_rooms();
    wits_mesh* mesh = (wits_mesh*)wits_level_mesh(level, 0.5f, NULL);
    int polygon = polygon_at(mesh, 12, 12);
    assert_int_equal(mesh->polygons.items[polygon].edge_count, 4);
    assert_int_equal(wits_mesh_validate(mesh).kind, WITS_MESH_VALID);
    wits_mesh sound = *mesh;
    corrupt((victim){mesh, polygon, &mesh->edges.items[mesh->polygons.items[polygon].first_edge]});
    assert_int_equal(wits_mesh_validate(mesh).kind, wanted);
    *mesh = sound; // Destroying a mesh frees its ranges.
    wits_level_destroy(level);
}

static void point_twin_elsewhere(victim v) {
    v.edges[0].twin = wits_edge_after(v.mesh, v.edges[0].neighbour, v.edges[0].twin);
}

static void lead_out_of_bounds(victim v) {
    v.edges[0].neighbour = 1 << 20;
}

TEST(edges_must_agree_with_their_twins) {
    assert_defect(point_twin_elsewhere, WITS_MESH_BAD_TWIN);
    assert_defect(lead_out_of_bounds, WITS_MESH_BAD_TWIN);
}

static void move_portal(victim v) {
    v.mesh->portals.items[v.mesh->exits.items[v.polygon].first_portal].left.point.x += 1;
}

static void invent_corner(victim v) {
    v.mesh->portals.items[v.mesh->exits.items[v.polygon].first_portal].right.corner = 0;
}

static void lose_portal(victim v) {
    v.mesh->exits.items[v.polygon].end_portal--;
}

TEST(portals_must_match_edges) {
    assert_defect(move_portal, WITS_MESH_BAD_PORTAL);
    assert_defect(invent_corner, WITS_MESH_BAD_PORTAL);
    assert_defect(lose_portal, WITS_MESH_BAD_PORTAL);
}

static void split_island(victim v) {
    int part = v.mesh->polygons.items[v.polygon].part;
    v.mesh->parts.items[part].island = part;
}

static void name_no_island(victim v) {
    for (int part = 0; part < v.mesh->part_spans.end; part++) {
        v.mesh->parts.items[part].island = -1;
    }
}

TEST(neighbours_must_share_an_island) {
    assert_defect(split_island, WITS_MESH_BAD_ISLAND);
    assert_defect(name_no_island, WITS_MESH_BAD_ISLAND);
}

static void leak_range(victim v) {
    v.mesh->edge_spans.end++;
}

static void overrun_array(victim v) {
    v.mesh->polygon_spans.end--;
}

TEST(ranges_must_add_up_and_stay_in_bounds) {
    assert_defect(leak_range, WITS_MESH_BAD_RANGE);
    assert_defect(overrun_array, WITS_MESH_BAD_RANGE);
}

TEST(a_polygon_must_be_anticlockwise_convex_and_within_its_patch) {
    wits_level* level = LEVEL_OF("....", "....", "....");
    wits_mesh* mesh = (wits_mesh*)wits_level_mesh(level, 0.25f, NULL);
    wits_edge* edges = mesh->edges.items;
    assert_int_equal(mesh->polygons.items[0].edge_count, 4);

    WITS_SWAP(edges[1], edges[3]);
    wits_mesh_defect defect = wits_mesh_validate(mesh);
    assert_int_equal(defect.kind, WITS_MESH_BAD_WINDING);
    assert_int_equal(defect.tile, 0);
    assert_int_equal(defect.polygon, 0);
    WITS_SWAP(edges[1], edges[3]);
    assert_int_equal(wits_mesh_validate(mesh).kind, WITS_MESH_VALID);

    edges[0].start = wits_point_along(edges[0].start, edges[2].start, 0.75);
    assert_int_equal(wits_mesh_validate(mesh).kind, WITS_MESH_NOT_CONVEX);

    mesh->polygons.items[0].edge_count = 1000;
    assert_int_equal(wits_mesh_validate(mesh).kind, WITS_MESH_BAD_RANGE);
    wits_level_destroy(level);
}

TEST(two_rooms_that_nothing_joins_must_be_two_islands) {
    wits_level* level = LEVEL_OF("..#..", "..#..");
    wits_mesh* mesh = (wits_mesh*)wits_level_mesh(level, 0.25f, NULL);
    assert_int_equal(wits_mesh_validate(mesh).kind, WITS_MESH_VALID);
    mesh->parts.items[1].island = 0;
    assert_int_equal(wits_mesh_validate(mesh).kind, WITS_MESH_BAD_ISLAND);
    wits_level_destroy(level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(edges_must_agree_with_their_twins),
        cmocka_unit_test(portals_must_match_edges),
        cmocka_unit_test(neighbours_must_share_an_island),
        cmocka_unit_test(ranges_must_add_up_and_stay_in_bounds),
        cmocka_unit_test(a_polygon_must_be_anticlockwise_convex_and_within_its_patch),
        cmocka_unit_test(two_rooms_that_nothing_joins_must_be_two_islands),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
