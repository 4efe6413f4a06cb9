// Reading glTF: what the specification allows, what exporters write, and what is refused.
#include "support/nav/gltf_files.h"

#include <wits/load_pack.h>

#include <meshoptimizer.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

// It faces up.
#define CORNERS 0, 0, 0, 0, 0, 2, 1, 0, 0
#define TRIANGLE VIEW(float, CORNERS)
#define PLAIN "0 0 0,0 0 2,1 0 0;"
#define IN_BASE64 "AAAAAAAAAAAAAAAAAAAAAAAAAAAAAABAAACAPwAAAAAAAAAA"
#define PRIMITIVE(more) "'meshes':[{'primitives':[{'attributes':{'POSITION':0}" more "}]}]"
#define MESH PRIMITIVE("") ",'accessors':[" FLOATS(0, VEC3, 3) "]"
#define NODE "'nodes':[{'mesh':0}]"
#define INDEXES(view, type, count) \
    "{'bufferView':" #view ",'componentType':" #type ",'type':'SCALAR','count':" #count "}"

static const char* read_glb(const gltf_view* views, const char* keys) {
    return read_corners(write_glb("level.glb", views, keys), NULL);
}

// `keys` win over one triangle in one node.
static const char* read_with(const char* keys) {
    char all[4096];
    snprintf(all, sizeof all, MESH "," NODE ",%s", keys);
    return read_glb(VIEWS(TRIANGLE), all);
}

static const char* read_with_uri(const char* uri) {
    char json[1024];
    snprintf(json, sizeof json,
             "{'asset':{'version':'2.0'},'buffers':[{'byteLength':36,'uri':'%s'}],"
             "'bufferViews':[{'buffer':0,'byteLength':36}]," MESH "," NODE "}",
             uri);
    return read_corners(write_json("level.gltf", json), NULL);
}

TEST(a_node_scales_then_rotates_then_translates) {
    assert_string_equal(read_with("'nodes':[{'mesh':0,'scale':[3,1,1],'rotation':[0,0.70710678,0,0.70710678],"
                                  "'translation':[10,20,30]}]"),
                        "10 20 30,12 20 30,10 20 27;");
    assert_string_equal(read_with("'nodes':[{'mesh':0,'matrix':[0,0,-3,0, 0,1,0,0, 1,0,0,0, 10,20,30,1]}]"),
                        "10 20 30,12 20 30,10 20 27;");
    assert_string_equal(read_with("'nodes':[{'mesh':0,'rotation':[0.5,0.5,0.5,0.5]}]"), "0 0 0,2 0 0,0 1 0;");
}

TEST(a_child_is_placed_within_its_parent_in_doubles) {
    assert_string_equal(read_with("'nodes':[{'mesh':0,'translation':[1,0,0]},{'children':[0],'scale':[2,2,2]}]"),
                        "2 0 0,2 0 4,4 0 0;");
    assert_string_equal(read_with("'nodes':[{'children':[1],'translation':[6378137.125,0,0]},"
                                  "{'mesh':0,'translation':[-6378137,0,0]}]"),
                        "0.125 0 0,0.125 0 2,1.125 0 0;");
}

TEST(a_mirrored_floor_still_faces_up) {
    assert_string_equal(read_with("'nodes':[{'mesh':0,'scale':[-1,1,1]}]"), "0 0 0,-1 0 0,0 0 2;");
    assert_string_equal(read_with("'nodes':[{'children':[1],'scale':[1,1,-1]},{'mesh':0,'scale':[-1,1,1]}]"),
                        "0 0 0,0 0 -2,-1 0 0;");
}

#define TWO_NODES "'nodes':[{'mesh':0},{'mesh':0,'translation':[0,5,0]}]"
#define RAISED "0 5 0,0 5 2,1 5 0;"

TEST(only_the_default_scene_is_read) {
    assert_string_equal(read_with(TWO_NODES ",'scenes':[{'nodes':[0]},{'nodes':[1]}],'scene':1"), RAISED);
    assert_string_equal(read_with(TWO_NODES ",'scenes':[{'nodes':[0]},{'nodes':[1]}]"), PLAIN);
    assert_string_equal(read_with(TWO_NODES), PLAIN RAISED);
    assert_contains(read_with("'scenes':[{}]"), "its scene has no triangles");
}

#define INSTANCED(attributes) "'extensions':{'EXT_mesh_gpu_instancing':{'attributes':{" attributes "}}}"

TEST(gpu_instances_are_placed_within_their_node) {
    const char* keys = PRIMITIVE(
        "") ",'extensionsRequired':['EXT_mesh_gpu_instancing'],"
            "'accessors':[" FLOATS(0, VEC3, 3) "," FLOATS(1, VEC3, 2) "," FLOATS(
                2, VEC3,
                2) ","
                   "{'bufferView':3,'componentType':5120,'normalized':true,'type':'VEC4','count':2}],"
                   "'nodes':[{'mesh':0,'scale':[2,2,2]," INSTANCED("'TRANSLATION':1,'SCALE':2,'ROTATION':3") "}]";
    assert_string_equal(read_glb(VIEWS(TRIANGLE, VIEW(float, 0, 1, 0, 5, 0, 0), VIEW(float, -1, 1, 1, 1, 1, 1),
                                       VIEW(int8_t, 0, 0, 0, 127, 0, 127, 0, 0)),
                                 keys),
                        "0 2 0,-2 2 0,0 2 4;10 0 0,10 0 -4,8 0 0;");
}

#define IN_MODE(mode) PRIMITIVE(",'mode':" #mode) ",'accessors':[" FLOATS(0, VEC3, 4) "]," NODE

TEST(strips_and_fans_keep_one_winding) {
    assert_string_equal(read_glb(VIEWS(VIEW(float, CORNERS, 1, 0, 2)), IN_MODE(5)), PLAIN "0 0 2,1 0 2,1 0 0;");
    assert_string_equal(read_glb(VIEWS(VIEW(float, CORNERS, 0, 0, -2)), IN_MODE(6)),
                        "0 0 2,1 0 0,0 0 0;1 0 0,0 0 -2,0 0 0;");
}

TEST(points_lines_and_primitives_with_no_positions_are_skipped) {
    assert_string_equal(read_with("'meshes':[{'primitives':[{'attributes':{'POSITION':0},'mode':0},"
                                  "{'attributes':{'POSITION':0},'mode':3},{'attributes':{'NORMAL':0}},"
                                  "{'attributes':{'POSITION':0}}]}]"),
                        PLAIN);
}

#define INDEXED(type) PRIMITIVE(",'indices':1") ",'accessors':[" FLOATS(0, VEC3, 3) "," INDEXES(1, type, 3) "]," NODE

TEST(indexes_of_each_size) {
    const char* turned = "1 0 0,0 0 0,0 0 2;";
    assert_string_equal(read_glb(VIEWS(TRIANGLE, VIEW(uint8_t, 2, 0, 1)), INDEXED(5121)), turned);
    assert_string_equal(read_glb(VIEWS(TRIANGLE, VIEW(uint16_t, 2, 0, 1)), INDEXED(5123)), turned);
    assert_string_equal(read_glb(VIEWS(TRIANGLE, VIEW(uint32_t, 2, 0, 1)), INDEXED(5125)), turned);
    assert_contains(read_glb(VIEWS(TRIANGLE, VIEW(uint8_t, 3, 0, 1)), INDEXED(5121)),
                    "at /meshes/0/primitives/0: there is no vertex 3; it has 3");
    assert_contains(read_glb(VIEWS(TRIANGLE, VIEW(float, 2, 0, 1)), INDEXED(5126)), "must be unsigned integers");
}

#define POSITIONS(keys) PRIMITIVE("") "," NODE ",'accessors':[{'type':'VEC3','count':3," keys "}]"

TEST(positions_may_be_interleaved_and_quantised) {
    const int16_t shorts[] = {9, -32768, 0, 0, 9, 0, 0, 32767, 9, 0, 16384, 0};
    const gltf_view* views = VIEWS({shorts, sizeof shorts, 8});
    assert_string_equal(read_glb(views, POSITIONS("'bufferView':0,'byteOffset':2,'componentType':5122")),
                        "-32768 0 0,0 0 32767,0 16384 0;");
    assert_string_equal(read_glb(views, "'extensionsRequired':['KHR_mesh_quantization']," POSITIONS(
                                            "'bufferView':0,'byteOffset':2,'componentType':5122,'normalized':true")),
                        "-1 0 0,0 0 1,0 0.5 0;");
    assert_string_equal(read_glb(VIEWS({(uint8_t[]){255, 0, 0, 9, 0, 51, 0, 9, 0, 0, 255}, 11, 4}),
                                 POSITIONS("'bufferView':0,'componentType':5121,'normalized':true")),
                        "1 0 0,0 0.2 0,0 0 1;");
}

#define SPARSE                                                                                                         \
    "'componentType':5126,'sparse':{'count':2,'indices':{'bufferView':1,'componentType':5121},'values':{'bufferView':" \
    "2}}"

TEST(a_sparse_accessor_replaces_values_or_zeros) {
    const gltf_view* views = VIEWS(TRIANGLE, VIEW(uint8_t, 0, 2), VIEW(float, 1, 2, 3, 4, 5, 6));
    assert_string_equal(read_glb(views, POSITIONS("'bufferView':0," SPARSE)), "1 2 3,0 0 2,4 5 6;");
    assert_string_equal(read_glb(views, POSITIONS(SPARSE)), "1 2 3,0 0 0,4 5 6;");
    assert_contains(read_glb(VIEWS(TRIANGLE, VIEW(uint8_t, 2, 0), views[2]), POSITIONS(SPARSE)), "they must rise");
    assert_contains(read_glb(VIEWS(TRIANGLE, VIEW(uint8_t, 0, 3), views[2]), POSITIONS(SPARSE)), "stay under 3");
}

TEST(sparse_indexes_need_no_buffer_view) {
    const char* keys = PRIMITIVE(",'indices':1") "," NODE ",'accessors':[" FLOATS(
        0, VEC3, 3) ","
                    "{'type':'SCALAR','count':3,'componentType':5121,"
                    "'sparse':{'count':2,'indices':{'bufferView':1,'componentType':5121},'values':{'bufferView':2}}}]";
    assert_string_equal(read_glb(VIEWS(TRIANGLE, VIEW(uint8_t, 0, 2), VIEW(uint8_t, 2, 1)), keys),
                        "1 0 0,0 0 0,0 0 2;");
}

TEST(morph_targets_have_their_default_weights) {
    const char* mesh =
        "'meshes':[{'weights':[0.5],'primitives':[{'attributes':{'POSITION':0},'targets':[{'POSITION':0}]}]}]";
    char keys[512];
    snprintf(keys, sizeof keys, "%s,'nodes':[{'mesh':0},{'mesh':0,'weights':[1]}]", mesh);
    assert_string_equal(read_with(keys), "0 0 0,0 0 3,1.5 0 0;0 0 0,0 0 4,2 0 0;");
}

TEST(a_skinned_mesh_follows_its_joints_and_not_its_node) {
    const char* keys =
        "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'JOINTS_0':1,'WEIGHTS_0':2}}]}],"
        "'accessors':[" FLOATS(0, VEC3, 3) ",{'bufferView':1,'componentType':5121,'type':'VEC4','count':3}," FLOATS(
            2, VEC4, 3) "," FLOATS(3, MAT4, 2) "],'skins':[{'joints':[1,2],'inverseBindMatrices':3}],"
                                               "'nodes':[{'mesh':0,'skin':0,'translation':[9,9,9]},{'translation':[0,1,"
                                               "0]},{'translation':[0,7,0]}]";
#define LOWERED 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -1, 0, 1
    assert_string_equal(
        read_glb(VIEWS(TRIANGLE, VIEW(uint8_t, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0),
                       VIEW(float, 1, 0, 0, 0, 1, 0, 0, 0, 0.5f, 0.5f, 0, 0), VIEW(float, LOWERED, LOWERED)),
                 keys),
        "0 0 0,0 6 2,1 3 0;");
}

static const char* read_compressed(const gltf_view* views, int vertex_stride) {
    char keys[2048];
    snprintf(
        keys, sizeof keys,
        INDEXED(
            5123) ",'extensionsRequired':['EXT_meshopt_compression'],'buffers':[{'byteLength':%zu},"
                  "{'byteLength':44,'extensions':{'EXT_meshopt_compression':{'fallback':true}}}],'bufferViews':["
                  "{'buffer':1,'byteLength':36,'extensions':{'EXT_meshopt_compression':{'buffer':0,'byteLength':%zu,"
                  "'byteStride':%d,'count':3,'mode':'ATTRIBUTES','filter':'EXPONENTIAL'}}},"
                  "{'buffer':1,'byteOffset':36,'byteLength':6,'extensions':{'EXT_meshopt_compression':{'buffer':0,"
                  "'byteOffset':%zu,'byteLength':%zu,'byteStride':2,'count':3,'mode':'TRIANGLES'}}}]",
        (views[0].size + 3) / 4 * 4 + views[1].size, views[0].size, vertex_stride, (views[0].size + 3) / 4 * 4,
        views[1].size);
    return read_glb(views, keys);
}

TEST(meshopt_compression_is_read_and_draco_is_refused_by_name) {
    uint32_t filtered[9];
    unsigned char vertices[1024], indexes[256];
    meshopt_encodeFilterExp(filtered, 3, 12, 20, (float[]){CORNERS});
    const gltf_view* views =
        VIEWS({vertices, meshopt_encodeVertexBuffer(vertices, sizeof vertices, filtered, 3, 12), 0},
              {indexes, meshopt_encodeIndexBuffer(indexes, sizeof indexes, (unsigned[]){0, 1, 2}, 3), 0});
    assert_string_equal(read_compressed(views, 12), PLAIN);
    assert_contains(read_compressed(views, 13), "at /bufferViews/0: its EXT_meshopt_compression is damaged");
    assert_contains(
        read_with("'extensionsRequired':['KHR_draco_mesh_compression']"),
        "it needs the extension KHR_draco_mesh_compression, which is not read; export it without compression");
    assert_contains(read_with("'extensionsRequired':['EXT_unheard_of']"), "EXT_unheard_of");
    assert_string_equal(read_with("'extensionsUsed':['KHR_draco_mesh_compression']"), PLAIN);
}

TEST(a_buffer_is_a_data_uri_or_a_file_beside) {
    assert_string_equal(read_with_uri("data:application/octet-stream;base64," IN_BASE64), PLAIN);
    assert_string_equal(read_with_uri("data:application/gltf-buffer;base64," IN_BASE64), PLAIN);
    write_bytes("a b+\xC3\xA9 5%.bin", (float[]){CORNERS, 7}, 40); // It is longer than it need be.
    assert_string_equal(read_with_uri("a%20b%2B%C3%A9%205%25.bin"), PLAIN);
    assert_string_equal(read_with_uri("./a b+\xC3\xA9 5%.bin"), PLAIN);
    assert_contains(read_with_uri("gone.bin"), "its buffer gone.bin: cannot open it");
    write_bytes("short.bin", (float[]){CORNERS}, 30);
    assert_contains(read_with_uri("short.bin"), "its buffer short.bin is cut short: it has 30 of its 36 bytes");
    assert_contains(read_with_uri("https://example.com/a.bin"), "is neither a file's path nor base64");
    assert_contains(read_with_uri("data:application/octet-stream;base64,AAAA"),
                    "at /buffers/0: its 'uri' does not hold");
}

static wits_status open_in_archive(const char* path, const void** bytes, size_t* size, void* others) {
    static const float corners[] = {0, 0, 0, 0, 0, 20, 10, 0, 0};
    static const char json[] =
        "{\"asset\":{\"version\":\"2.0\"},\"buffers\":[{\"byteLength\":36,\"uri\":\"../data/a%20b.bin\"}],"
        "\"images\":[{\"uri\":\"wall.png\"}],\"bufferViews\":[{\"buffer\":0,\"byteLength\":36}],\"nodes\":[{\"mesh\":0}"
        "],"
        "\"accessors\":[{\"bufferView\":0,\"componentType\":5126,\"type\":\"VEC3\",\"count\":3}],"
        "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0}}]}]}";
    bool is_json = strcmp(path, "levels/a.gltf") == 0, is_known = is_json || strcmp(path, "data/a b.bin") == 0;
    *bytes = is_json ? (const void*)json : corners;
    *size = is_json ? sizeof json - 1 : sizeof corners;
    *(int*)others += !is_known;
    return is_known ? WITS_OK : WITS_IO;
}

TEST(buffers_come_through_the_games_files_and_images_are_never_opened) {
    int others = 0;
    wits_pack_options options;
    wits_pack_options_init(&options);
    options.files = &(wits_files){open_in_archive, NULL, &others};
    wits_buffer* pack = wits_buffer_create(NULL, NULL);
    assert_int_equal(wits_pack_files((const char*[]){"levels/a.gltf"}, 1, &options, pack, NULL), WITS_OK);
    assert_int_equal(wits_file_format_of(options.files, "levels/a.gltf"), WITS_FILE_FORMAT_GLTF);
    assert_int_equal(others, 0);
    wits_buffer_destroy(pack);
}

TEST(broken_textures_materials_and_animations_do_no_harm) {
    assert_string_equal(
        read_with("'images':[{'uri':'gone.png'},{'bufferView':0,'mimeType':'image/png'},{}],"
                  "'materials':[7],'animations':[{'channels':[{}]}],'cameras':[{}],"
                  "'extensionsRequired':['KHR_texture_basisu','KHR_materials_unlit','KHR_lights_punctual']"),
        PLAIN);
}

TEST(quirks_of_exporters) {
    assert_string_equal(read_with("'nodes':[{'mesh':0.0,'extras':{'id':123456789012345678901234567890}}]"), PLAIN);
    assert_string_equal(read_with("'nodes':[{'mesh':0,'children':[],'rotation':[0,0,0,0]}]"), PLAIN);
    assert_string_equal(read_with("'nodes':[{'mesh':0,'rotation':[0,0.707,0,0.707]}]"), "0 0 0,2 0 0,0 0 -1;");
    assert_string_equal(read_with("'nodes':[{'children':[1]},{'mesh':0}],'scenes':[{'nodes':[0,1,0]}]"), PLAIN);
    assert_string_equal(read_with("'meshes':[{'primitives':[{'attributes':{'POSITION':0}}]},{'primitives':[]}],"
                                  "'nodes':[{'mesh':1},{'mesh':0}]"),
                        PLAIN);
    assert_string_equal(read_corners(write_glb("binary.GLTF", VIEWS(TRIANGLE), MESH "," NODE), NULL), PLAIN);
    FILE* padded = fopen(write_glb("padded.glb", VIEWS(TRIANGLE), MESH "," NODE), "ab");
    fputs("what a download left", padded);
    fclose(padded);
    assert_string_equal(read_corners("padded.glb", NULL), PLAIN);
}

TEST(faults_are_named_with_their_place) {
    static const char* const cases[][2] = {
        {"'nodes':[{'children':[1]},{'children':[0,2]},{'mesh':0}]", "its nodes form a cycle"},
        {"'nodes':[{'children':[0]}]", "/nodes/0 is its own ancestor"},
        {"'nodes':[{'children':[2]},{'children':[2]},{}]", "/nodes/2 is a child of both /nodes/0 and /nodes/1"},
        {"'nodes':[{'mesh':1}]", "at /nodes/0/mesh: there is no /meshes/1; the file has 1"},
        {"'nodes':[{'children':[-1]}]", "at /nodes/0/children/0: -1 is not a whole number"},
        {"'nodes':[{'mesh':0,'translation':[null,0,0]}]", "at /nodes/0/translation/0: expected a number"},
        {"'nodes':[{'mesh':0,'matrix':[1,0,0]}]", "at /nodes/0/matrix: expected a list of 16 numbers"},
        {"'nodes':[{'mesh':0,'scale':[1e300,1,1]}]", "it must be within 1e9"},
        {"'scene':0", "there is no /scenes/0"},
        {"'meshes':[{'primitives':[{}]}]", "/meshes/0/primitives/0/attributes is missing"},
        {PRIMITIVE(",'mode':7"), "'mode' must be from 0 to 6"},
        {"'accessors':[" FLOATS(0, VEC3, 4) "]", "at /accessors/0: it runs past the end of /bufferViews/0"},
        {"'accessors':[" FLOATS(0, VEC2, 3) "]", "a 'type' of 3 components"},
        {POSITIONS("'bufferView':0,'componentType':5130"), "5130 is not a 'componentType'"},
        {"'bufferViews':[{'buffer':0,'byteOffset':4,'byteLength':36}]", "it runs past the end of /buffers/0"},
        {"'bufferViews':[{'buffer':0,'byteStride':4,'byteLength':36}]", "longer than the stride"},
        {"'buffers':[{'byteLength':40}]", "its binary chunk is cut short"},
        {"'asset':{'version':'1.0'}", "this is glTF 1.0"},
        {"'accessors':[" FLOATS(0, VEC3, 3) ",{'componentType':5126,'type':'VEC3','count':2000000000}],"
                                            "'nodes':[{'mesh':0,'name':'grass'," INSTANCED("'TRANSLATION':1") "}]",
         "it has 2000000000 triangles with every instance, and at most"},
    };
    for (int i = 0; i < (int)(sizeof cases / sizeof cases[0]); i++) {
        assert_contains(read_with(cases[i][0]), cases[i][1]);
    }
}

TEST(a_fault_of_syntax_has_its_file_and_line) {
    wits_error error;
    assert_null(
        wits_load_level(write_json("bad.gltf", "{\n 'asset': {'version': '2.0'},\n 'nodes': [,]\n}"), NULL, &error));
    assert_string_equal(error.file, "bad.gltf");
    assert_int_equal(error.line, 3);
    assert_null(wits_load_level(write_file("pointer.glb", "version 1\noid sha256:0\n"), NULL, &error));
    assert_string_equal(error.file, "pointer.glb");
    assert_contains(error.message, "this is not a .glb");
    assert_contains(run_wits("run pointer.glb")->err, "this is a level; give it to 'wits path'");
}

TEST(a_file_that_is_cut_anywhere_is_refused) {
    FILE* file = fopen(write_glb("cut.glb", VIEWS(TRIANGLE), MESH "," NODE), "rb");
    fseek(file, 0, SEEK_END);
    for (long size = ftell(file) - 1; size >= 0; size--) {
        assert_int_equal(truncate("cut.glb", size), 0);
        assert_contains(read_corners("cut.glb", NULL), size < 12 ? "this is not a .glb" : "it is cut short");
    }
    fclose(file);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_node_scales_then_rotates_then_translates),
        cmocka_unit_test(a_child_is_placed_within_its_parent_in_doubles),
        cmocka_unit_test(a_mirrored_floor_still_faces_up),
        cmocka_unit_test(only_the_default_scene_is_read),
        cmocka_unit_test(gpu_instances_are_placed_within_their_node),
        cmocka_unit_test(strips_and_fans_keep_one_winding),
        cmocka_unit_test(points_lines_and_primitives_with_no_positions_are_skipped),
        cmocka_unit_test(indexes_of_each_size),
        cmocka_unit_test(positions_may_be_interleaved_and_quantised),
        cmocka_unit_test(a_sparse_accessor_replaces_values_or_zeros),
        cmocka_unit_test(sparse_indexes_need_no_buffer_view),
        cmocka_unit_test(morph_targets_have_their_default_weights),
        cmocka_unit_test(a_skinned_mesh_follows_its_joints_and_not_its_node),
        cmocka_unit_test(meshopt_compression_is_read_and_draco_is_refused_by_name),
        cmocka_unit_test(a_buffer_is_a_data_uri_or_a_file_beside),
        cmocka_unit_test(buffers_come_through_the_games_files_and_images_are_never_opened),
        cmocka_unit_test(broken_textures_materials_and_animations_do_no_harm),
        cmocka_unit_test(quirks_of_exporters),
        cmocka_unit_test(faults_are_named_with_their_place),
        cmocka_unit_test(a_fault_of_syntax_has_its_file_and_line),
        cmocka_unit_test(a_file_that_is_cut_anywhere_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
