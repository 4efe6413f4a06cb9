// Scaling a model, and leaving out its nodes or making them areas, by name.
#include "support/nav/gltf_files.h"

#include <wits/load_scene.h>

#include <math.h>
#include <stdio.h>
#include <string.h>

#define NAMES(...) (const char*[]){__VA_ARGS__}, (int)(sizeof((const char*[]){__VA_ARGS__}) / sizeof(char*))

static const char* read_without(const char* path, const char* const* names, int count) {
    wits_load_level_options options;
    wits_load_level_options_init(&options);
    options.ignore = names;
    options.ignore_count = count;
    return read_corners(path, &options);
}

#define AT(y) "0 " #y " 0,0 " #y " 2,1 " #y " 0;"

TEST(nodes_are_left_out_by_name_with_their_children) {
    const char* path = write_glb(
        "nodes.glb", VIEWS(VIEW(float, 0, 0, 0, 0, 0, 2, 1, 0, 0)),
        "'accessors':[" FLOATS(
            0, VEC3,
            3) "],'meshes':[{'name':'Slab','primitives':[{'attributes':{'POSITION':0}}]}],"
               "'nodes':[{'name':'Props','children':[1]},{'name':'Crate [1].001','mesh':0,'translation':[0,1,0]},"
               "{'name':'Floor','mesh':0},{'mesh':0,'translation':[0,2,0]}]");
    assert_string_equal(read_without(path, NAMES("Props")), AT(0) AT(2));
    assert_string_equal(read_without(path, NAMES("Crate [1]*", "Slab")), AT(0));
    assert_string_equal(read_without(path, NAMES("*o*r")), AT(1) AT(2));
    assert_contains(read_without(path, NAMES("Flor")), "unknown node 'Flor'; did you mean 'Floor'?");
    assert_contains(read_without(path, NAMES("Vegetation*")), "Crate [1].001");
    assert_contains(read_without(path, NAMES("*")), "no triangle is left");
    assert_contains(read_without(path, NULL, 1), "and no NULL");
}

#define FACE_AT(y) "v 0 " #y " 0\nv 0 " #y " 2\nv 1 " #y " 0\nf -3 -2 -1\n"

TEST(objects_and_groups_of_an_obj_are_nodes) {
    const char* path = write_file("nodes.obj", FACE_AT(0) "o Caf\xC3\xA9 hall \r\n" FACE_AT(1) "g roof tiles\n" FACE_AT(
                                                   2) "g\n" FACE_AT(3) "o Gr\xFCn\n" FACE_AT(4));
    assert_string_equal(read_without(path, NAMES("Caf\xC3\xA9 hall")), AT(0) AT(4));
    assert_string_equal(read_without(path, NAMES("tiles", "Gr*n")), AT(0) AT(1) AT(3));
    assert_string_equal(read_without(path, NAMES("roof tiles")), AT(0) AT(1) AT(3) AT(4));
    assert_contains(read_without(path, NAMES("elsewhere")), "Gr?n");
}

static FILE* obj;
static bool is_z_up_in_centimetres;

static void add_vertex(double x, double y, double z) {
    bool is = is_z_up_in_centimetres;
    fprintf(obj, "v %.9g %.9g %.9g\n", is ? 100 * x : x, is ? -100 * z : y, is ? 100 * y : z);
}

// It rises along x.
static void add_floor(double x0, double y0, double z0, double x1, double y1, double z1) {
    add_vertex(x0, y0, z0), add_vertex(x0, y0, z1), add_vertex(x1, y1, z1), add_vertex(x1, y1, z0);
    fputs("f -4 -3 -2 -1\n", obj);
}

// Ground of 40 by 10, on which lie a ring of mud, with a deck over it, and a pool. A muddy ramp rises over the ground.
static const char* write_yard(bool is_converted) {
    is_z_up_in_centimetres = is_converted;
    obj = fopen("yard.obj", "w");
    fputs("o Ground\n", obj);
    add_floor(0, 0, 0, 40, 0, 10), add_floor(0, 3, 0, 10, 3, 10);
    fputs("o Mud.001\n", obj);
    add_floor(2, 0, 2, 8, 0, 4), add_floor(2, 0, 6, 8, 0, 8), add_floor(2, 0, 4, 4, 0, 6), add_floor(6, 0, 4, 8, 0, 6);
    fputs("o Mud.002\n", obj);
    add_floor(12, 0, 2, 28, 8, 8);
    fputs("o Pool\n", obj);
    add_floor(32, 1.5, 2, 38, 1.5, 8);
    fclose(obj);
    return "yard.obj";
}

static wits_level* load_yard(const wits_allocator* allocator, wits_error* error) {
    wits_level_options level;
    wits_level_options_init(&level);
    level.allocator = allocator;
    wits_bake_options bake;
    wits_bake_options_init(&bake);
    wits_load_level_options options;
    wits_load_level_options_init(&options);
    bake.up = is_z_up_in_centimetres ? WITS_UP_Z : WITS_UP_Y;
    options.scale = is_z_up_in_centimetres ? 0.01f : 1;
    options.level = &level;
    options.bake = &bake;
    options.ignore = (const char*[]){"Pool"};
    options.ignore_count = 1;
    options.areas = (const wits_node_area[]){{"Mud*", 1, 4}, {"Pool", 2, 9}};
    options.area_count = 2;
    return wits_load_level("yard.obj", &options, error);
}

static double cost_at(wits_level* level, float x, float y, float z) {
    wits_path_finder* finder = wits_path_finder_create(NULL, NULL);
    const wits_path* path = wits_find_path(finder, wits_level_mesh(level, 0.4f, NULL), (wits_vec3){x, y, z},
                                           (wits_vec3){x, y, z + 0.05f}, NULL);
    assert_true(path && path->status == WITS_PATH_COMPLETE && fabsf(path->points[0].y - y) < 0.3f);
    double cost = path->cost / path->length;
    wits_path_finder_destroy(finder);
    return cost;
}

static void check_yard(wits_level* level) {
    assert_non_null(level);
    static const float probes[][4] = {
        {3, 0, 5, 4},  {7, 0, 3, 4},     {5, 0, 7, 4},     {5, 0, 5, 1},  {1, 0, 5, 1},  {3, 3, 5, 1}, {13, 0.5f, 5, 4},
        {20, 4, 5, 4}, {27, 7.5f, 5, 4}, {17.5f, 0, 5, 1}, {26, 0, 5, 1}, {35, 0, 5, 9}, {39, 0, 5, 1}};
    for (size_t i = 0; i < sizeof probes / sizeof probes[0]; i++) {
        assert_near(cost_at(level, probes[i][0], probes[i][1], probes[i][2]), probes[i][3], 0.01);
    }
}

TEST(an_area_has_its_nodes_holes_and_keeps_to_their_floor) {
    for (int is_converted = 0; is_converted < 2; is_converted++) {
        write_yard(is_converted);
        wits_level* level = load_yard(NULL, NULL);
        check_yard(level);
        wits_level_destroy(level);
    }
}

static uint64_t load_yard_persistently(counting_allocator* counter) {
    wits_level* level = NULL;
    PERSIST((level = load_yard(&counter->allocator, &starved)));
    int count = 0;
    wits_level_triangles(level, &count);
    wits_level_destroy(level);
    return (uint64_t)count;
}

TEST(any_allocation_may_fail) {
    write_yard(false);
    refuse_each_allocation(load_yard_persistently);
}

// Its tiles meet at T-junctions, on lines that the lattice cannot hold.
TEST(no_path_slips_through_a_seam_of_an_area) {
    is_z_up_in_centimetres = false;
    obj = fopen("band.obj", "w");
    add_floor(0, 0, 0, 30, 0, 10);
    fputs("o Mud\n", obj);
    for (int row = 0; row < 12; row++) {
        for (int count = 2 + row % 3, i = 0; i < count; i++) {
            double a = 10.0 * i / count, b = 10.0 * (i + 1) / count;
            add_vertex(10 + a, 0, row - 1 + a / 17), add_vertex(10 + a, 0, row + a / 17);
            add_vertex(10 + b, 0, row + b / 17), add_vertex(10 + b, 0, row - 1 + b / 17);
            fputs("f -4 -3 -2 -1\n", obj);
        }
    }
    fclose(obj);
    wits_load_level_options options;
    wits_load_level_options_init(&options);
    options.areas = &(wits_node_area){"Mud", 1, 100};
    options.area_count = 1;
    wits_level* level = wits_load_level("band.obj", &options, NULL);
    wits_path_finder* finder = wits_path_finder_create(NULL, NULL);
    const wits_mesh* mesh = wits_level_mesh(level, 0.4f, NULL);
    assert_near(wits_find_path(finder, mesh, (wits_vec3){5, 0, 5}, (wits_vec3){25, 0, 5}, NULL)->cost, 1010, 1);
    wits_path_finder_destroy(finder);
    wits_level_destroy(level);
}

#define YARD_SCENE(level)                                                                                           \
    "scene: yard\nlevel: " level "\nareas:\n  mud: {nodes: 'Mud*', cost: 4}\n  water: [{nodes: [Pool], cost: 9}]\n" \
    "kinds: {cat: {avoids: [water]}}\nagents: [{kind: cat, at: [30, 5], goal: [39.3, 5]}]\n"

TEST(areas_come_from_a_scene_and_outlast_a_pack_and_a_save) {
    write_yard(true);
    write_file("yard.yaml", YARD_SCENE("{file: yard.obj, up: z, scale: 0.01, ignore: Pool}"));
    assert_string_equal(run_wits("pack yard.yaml --index --output yard.pack")->err, "");
    assert_string_equal(run_wits("run yard.yaml --seconds 1 --save yard.save")->err, "");
    assert_string_equal(run_wits("run yard.pack --load yard.save --seconds 1")->err, "");
    for (int i = 0; i < 2; i++) {
        wits_scene* scene = wits_load_scene(i ? "yard.pack" : "yard.yaml", NULL, NULL);
        check_yard(wits_scene_level(scene));
        wits_scene_destroy(scene);
    }
    write_file("flat.yaml", YARD_SCENE("{rows: ['..']}"));
    assert_contains(run_wits("run flat.yaml")->err, "flat.yaml:4:9: error: 'nodes' is only for .obj files and glTF");
    write_file("wrong.yaml", YARD_SCENE("{file: yard.obj, ignore: Poll}"));
    assert_contains(run_wits("run wrong.yaml")->err, "did you mean 'Pool'?");
}

TEST(a_patch_to_the_model_replaces_the_areas_of_a_save) {
    write_yard(false);
    write_file("yard.yaml", YARD_SCENE("{file: yard.obj, ignore: Pool}"));
    assert_string_equal(run_wits("run yard.yaml --seconds 0 --save yard.save")->err, "");
    obj = fopen("yard.obj", "a");
    add_floor(38.5, 1.5, -1, 41, 1.5, 11); // The pool covers the cat's goal.
    fclose(obj);
    assert_int_equal(run_wits("run yard.yaml --load yard.save --seconds 1")->status, 2);
    const char* out = run_wits("run yard.yaml --load yard.save --edited --seconds 20")->out;
    assert_contains(out, "cat: 1 agent");
    assert_null(strstr(out, "1 arrived"));
    write_yard(false);
    assert_contains(run_wits("run yard.yaml --load yard.save --seconds 20")->out, "1 arrived");
}

TEST(areas_come_from_the_command_line) {
    write_yard(true);
    assert_string_equal(run_wits("pack yard.obj --up z --scale 0.01 --ignore Pool --area 'Mud*=1,4' --area Pool=2,9 "
                                 "--output level.pack")
                            ->err,
                        "");
    wits_level* level = wits_load_level("level.pack", NULL, NULL);
    check_yard(level);
    wits_level_destroy(level);
    static const char* const wrong[] = {"Mud", "Mud=1", "=1,2", "Mud=32,2", "Mud=1,0", "Mud=1,2x", "Mud=,2"};
    for (size_t i = 0; i < sizeof wrong / sizeof wrong[0]; i++) {
        assert_contains(run_wits("path yard.obj --from 1,1 --to 2,2 --area %s", wrong[i])->err, "--area takes a name");
    }
    assert_contains(run_wits("path level.pack --from 1,1 --to 2,2 --scale 2")->err, "--scale is only for");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nodes_are_left_out_by_name_with_their_children),
        cmocka_unit_test(objects_and_groups_of_an_obj_are_nodes),
        cmocka_unit_test(an_area_has_its_nodes_holes_and_keeps_to_their_floor),
        cmocka_unit_test(any_allocation_may_fail),
        cmocka_unit_test(no_path_slips_through_a_seam_of_an_area),
        cmocka_unit_test(areas_come_from_a_scene_and_outlast_a_pack_and_a_save),
        cmocka_unit_test(a_patch_to_the_model_replaces_the_areas_of_a_save),
        cmocka_unit_test(areas_come_from_the_command_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
