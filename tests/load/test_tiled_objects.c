// The objects of Tiled maps as walls. Each map is 12 by 12 tiles, and a tile is 10 pixels wide and 20 high.
#include "support/nav/grids.h"

#include <wits/load_level.h>

#define MAP_OF(layers) "<map width='12' height='12' tilewidth='10' tileheight='20'>" layers "</map>"
#define MAP(objects) MAP_OF("<objectgroup name='w'>\n" objects "</objectgroup>")
#define JSON_MAP(objects)                                                                                    \
    "{\"type\": \"map\", \"width\": 12, \"height\": 12, \"tilewidth\": 10, \"tileheight\": 20, \"layers\": " \
    "[{\"type\": \"objectgroup\", \"name\": \"w\", \"objects\": [" objects "]}]}"

static wits_level* load_with(const char* text, const wits_level_options* level, wits_error* error) {
    wits_load_level_options options;
    wits_load_level_options_init(&options);
    options.level = level;
    options.solid = (const char* const[]){"w"};
    options.solid_count = 1;
    return wits_load_level(write_file(text[0] == '{' ? "map.json" : "map.tmx", text), &options, error);
}

static wits_level* load(const char* text) {
    wits_error error = {0};
    wits_level* level = load_with(text, NULL, &error);
    assert_string_equal(error.message, "");
    return level;
}

static void add_area(const wits_vec3* corners, int count, wits_draw_role role, void* area) {
    (void)role;
    double twice = 0;
    for (int i = 0; i < count; i++) {
        twice += (double)corners[i].x * corners[(i + 1) % count].z - (double)corners[i].z * corners[(i + 1) % count].x;
    }
    *(double*)area += fabs(twice) / 2;
}

static bool is_floor(wits_level* level, float x, float z) {
    wits_vec3 found;
    return wits_mesh_nearest_point(wits_level_mesh(level, 0, NULL), at(x, z), 0, &found);
}

// The walls must cover this area, to within 2% over, and a point near one end of them.
static void check_walls(const char* text, double area, float x, float z) {
    wits_level* level = load(text);
    double floor_area = 0;
    wits_draw draw;
    wits_draw_init(&draw);
    draw.context = &floor_area;
    draw.polygon = add_area;
    wits_mesh_draw(wits_level_mesh(level, 0, NULL), &draw);
    assert_between(144 - floor_area, area - 1e-3, 1.02 * area + 1e-3);
    assert_true(is_floor(level, x, z) == (area == 0));
    wits_level_destroy(level);
}

TEST(rectangles_turn_clockwise_about_their_corner_in_pixels) {
    check_walls(MAP("<object x='20' y='40' width='40' height='20'/>"), 4, 5.9f, 2.9f);
    check_walls(MAP("<object x='40' y='40' width='40' height='20' rotation='90' visible='0'/>"), 4, 2.1f, 3.9f);
    check_walls(MAP("<object x='40' y='40' width='50' height='20' rotation='-323.1301'/>"), 5, 7.9f, 3.5f);
    check_walls(JSON_MAP("{\"x\": 40, \"y\": 40, \"width\": 40, \"height\": 20, \"rotation\": 90, \"ellipse\": false}"),
                4, 2.1f, 3.9f);
    check_walls(MAP("<object x='-900' y='-20' width='920' height='40'/><object x='1e8' width='9' height='9'/>"), 2,
                1.9f, 0.9f);
    check_walls(MAP("<object x='110' y='0' width='1e8' height='20'/>"), 1, 11.9f, 0.9f);
}

TEST(round_objects_cover_their_curve) {
    check_walls(MAP("<object x='20' y='40' width='60' height='40'><ellipse/></object>"), 3 * WITS_PI, 7.99f, 3);
    check_walls(MAP("<object x='60' y='40' width='60' height='40' rotation='90'><ellipse/></object>"), 3 * WITS_PI, 4,
                4.99f);
    check_walls(JSON_MAP("{\"x\": 20, \"y\": 40, \"width\": 60, \"height\": 40, \"ellipse\": true}"), 3 * WITS_PI, 5,
                2.01f);
    check_walls(MAP("<object x='20' y='40' width='60' height='20'><capsule/></object>"), 4 + WITS_PI / 2, 3, 2.01f);
}

TEST(polygons_may_be_hollow_or_cross_themselves) {
    check_walls(MAP("<object x='20' y='40'><polygon points='0,0 40,0 40,20 10,20 10,60 0,60'/></object>"), 6, 2.9f,
                4.9f);
    check_walls(MAP("<object x='20' y='40'><polygon points='0,0 40,40 40,0 0,40'/></object>"), 4, 5.9f, 3);
    check_walls(JSON_MAP("{\"x\": 40, \"y\": 40, \"polygon\": [{\"x\": 0, \"y\": 0}, {\"x\": -20, \"y\": 0}, "
                         "{\"x\": 0, \"y\": 40.0}]}"),
                2, 2.2f, 2.1f);
}

TEST(points_text_and_empty_objects_block_nothing) {
    check_walls(MAP("<object x='20' y='40' width='9' height='9'><point/></object><object x='20' y='40'/>"
                    "<object x='20' y='40' width='40' height='40'><text>Exit</text></object>"
                    "<object><ellipse/></object><object><polygon points=''/></object>"
                    "<object><polyline points='5,5 5,5'/></object>"),
                0, 2.5f, 2.2f);
    check_walls(JSON_MAP("{\"width\": 40, \"height\": 40, \"text\": {}}, {\"polygon\": []}"), 0, 1, 1);
}

static wits_path_status status_across(const char* text) {
    wits_level* level = load(text);
    wits_path_finder* finder = wits_path_finder_create(NULL, NULL);
    wits_path_status status =
        wits_find_path(finder, wits_level_mesh(level, 0, NULL), at(1, 1), at(1, 11), NULL)->status;
    wits_path_finder_destroy(finder);
    wits_level_destroy(level);
    return status;
}

TEST(lines_are_thin_walls_and_walls_that_meet_leave_no_crack) {
    static const char* const shut[] = {
        MAP("<object y='100'><polyline points='0,0 33,-47 71,52 120,0'/></object>"),
        MAP("<object y='100' width='120'/>"),
        MAP("<object y='100'><polygon points='0,0 60,6 120,12'/></object>"),
        MAP("<object y='100' width='33.3' height='9'/><object x='33.3' y='100' width='90' height='9'/>"),
        MAP("<object y='100' width='60' height='20'/><object x='60' y='120' width='60' height='20'/>"),
        MAP("<object y='100' width='70' height='20'/><object x='120' y='100' width='20' height='50' rotation='90'/>"),
        JSON_MAP("{\"y\": 100, \"polyline\": [{\"x\": 0, \"y\": 0}, {\"x\": 120, \"y\": 9}]}"),
    };
    for (int i = 0; i < WITS_COUNT_OF(shut); i++) {
        assert_int_equal(status_across(shut[i]), WITS_PATH_PARTIAL);
    }
    assert_int_equal(status_across(MAP("<object y='100'><polyline points='0,0 110,0 0,60'/></object>")),
                     WITS_PATH_COMPLETE);
    check_walls(MAP("<object x='20' y='40'><polyline points='0,0 40,0 40,80'/></object>"), 8 / 32.0, 6, 5);
}

#define TILESETS                                                                           \
    "<tileset firstgid='1' tilewidth='20' tileheight='20'><tile id='1'><image width='10' " \
    "height='20'/></tile></tileset>"                                                       \
    "<tileset firstgid='9' source='centred.tsj'/>"                                         \
    "<tileset firstgid='20' source='absent.tsx'/>"
#define TILE_MAP(object) MAP_OF(TILESETS "<objectgroup name='w'>\n" object "</objectgroup>")

static void write_sources(void) {
    write_file("centred.tsj", "{\"type\": \"tileset\", \"objectalignment\": \"center\", \"tilewidth\": 20, "
                              "\"tileheight\": 40, \"tileoffset\": {\"x\": 10, \"y\": 0}}");
    write_file("pond.tx", "<template><object width='60' height='40' rotation='90'><ellipse/></object></template>");
    write_file("tree.tj", "{\"type\": \"template\", \"tileset\": {\"firstgid\": 1, \"source\": \"centred.tsj\"}, "
                          "\"object\": {\"gid\": 1, \"width\": 20, \"height\": 40}}");
}

TEST(a_tile_object_is_placed_as_its_tileset_says) {
    write_sources();
    check_walls(TILE_MAP("<object gid='2147483656' x='20' y='80' width='30' height='40'/>"), 6, 4.9f, 2.1f);
    check_walls(TILE_MAP("<object gid='1' x='20' y='80'/>"), 2, 3.9f, 3.1f);
    check_walls(TILE_MAP("<object gid='1' x='20' y='80' width='40' height='20' rotation='90'/>"), 4, 3.9f, 5.9f);
    check_walls(TILE_MAP("<object gid='9' x='50' y='100' width='20' height='40'/>"), 4, 6.9f, 5.9f);
    check_walls(TILE_MAP("<object gid='9' x='50' y='100' width='60' height='40'/>"), 12, 10.9f, 5.9f);
    check_walls(TILE_MAP("<object gid='2' x='20' y='80'/>"), 1, 2.9f, 3.1f);
}

TEST(a_template_gives_what_its_object_leaves_out) {
    write_sources();
    check_walls(MAP("<object template='pond.tx' x='60' y='40'/>"), 3 * WITS_PI, 4, 4.99f);
    check_walls(JSON_MAP("{\"template\": \"pond.tx\", \"x\": 20, \"y\": 40, \"width\": 20, \"rotation\": 0}"), WITS_PI,
                3.99f, 3);
    check_walls(MAP("<object template='tree.tj' x='50' y='100'/><object template='tree.tj' x='50' y='20'/>"), 8, 6.9f,
                5.9f);
}

#define SHIFTED                                                                                                        \
    "<group name='w' offsetx='5'><layer width='2' height='2' offsety='10'><data encoding='csv'>1,1,0,1</data></layer>" \
    "<objectgroup offsety='100'><object width='10' height='20'/></objectgroup></group>"

TEST(offsets_of_part_of_a_tile_move_tiles_and_objects) {
    check_walls(MAP_OF(SHIFTED), 4, 2.4f, 2.4f);
    check_walls(MAP_OF(SHIFTED), 4, 1.4f, 5.9f);
}

TEST(the_callers_walls_and_scale_are_kept) {
    wits_shape wall = wits_box_shape(at(120, 20), 2, 2);
    wits_level_options options;
    wits_level_options_init(&options);
    options.origin = at(100, 0);
    options.cell_size = 2;
    options.walls = &wall;
    options.wall_count = 1;
    wits_level* level = load_with(MAP("<object x='20' y='40' width='10' height='20'/>"), &options, NULL);
    assert_false(is_floor(level, 120, 20) || is_floor(level, 105.9f, 5.9f));
    assert_true(is_floor(level, 106.1f, 5) && is_floor(level, 103.9f, 5));
    wits_level_destroy(level);
}

static void check_fault(const char* text, const char* file, int line, const char* words) {
    wits_error error;
    assert_null(load_with(text, NULL, &error));
    assert_contains(error.message, words);
    assert_string_equal(error.file, file);
    assert_int_equal(error.line, line);
}

TEST(faults_name_the_file_that_has_them) {
    check_fault(MAP("<object x='1e39'/>"), "map.tmx", 2, "'x' must be a number");
    check_fault(MAP("<object>\n<polygon points='0,0 1;1'/></object>"), "map.tmx", 3, "point 2 is not");
    check_fault(JSON_MAP("{}, {\"polygon\": [{\"x\": true}]}"), "map.json", 0, "at /layers/0/objects/1/polygon/0: 'x'");
    check_fault(MAP("<object template='absent.tx'/>"), "map.tmx", 2, "the template absent.tx: cannot open");
    check_fault(TILE_MAP("<object gid='20'/>"), "map.tmx", 1, "the tileset absent.tsx: cannot open");
    check_fault(MAP("<object template='map.tmx'/>"), "map.tmx", 1, "a Tiled map, not a template");
    write_file("bad.tx", "<template>\n\n<object width='wide'/></template>");
    check_fault(MAP("<object template='bad.tx'/>"), "bad.tx", 3, "not 'wide'");
    write_file("bad.tx", "<template/>");
    check_fault(MAP("<object template='bad.tx'/>"), "bad.tx", 1, "needs an 'object'");
}

TEST(any_allocation_may_fail) {
    write_sources();
    const char* text = MAP_OF(TILESETS SHIFTED
                              "<objectgroup name='w'><object template='tree.tj' x='50' y='100'/>"
                              "<object template='pond.tx' x='90'/></objectgroup><layer name='w' width='1' "
                              "height='1'><data encoding='base64' compression='zlib'>eJxjZGBgAAAACAAC</data></layer>");
    for (int refused = 1;; refused++) {
        counting_allocator counter;
        counting_allocator_init(&counter, refused);
        wits_level_options options;
        wits_level_options_init(&options);
        options.allocator = &counter.allocator;
        wits_error error;
        wits_level* level = load_with(text, &options, &error);
        assert_true(level ? counter.calls < refused : error.status == WITS_NO_MEMORY);
        wits_level_destroy(level);
        assert_int_equal(counter.live_bytes, 0);
        if (counter.calls < refused) {
            break;
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rectangles_turn_clockwise_about_their_corner_in_pixels),
        cmocka_unit_test(round_objects_cover_their_curve),
        cmocka_unit_test(polygons_may_be_hollow_or_cross_themselves),
        cmocka_unit_test(points_text_and_empty_objects_block_nothing),
        cmocka_unit_test(lines_are_thin_walls_and_walls_that_meet_leave_no_crack),
        cmocka_unit_test(a_tile_object_is_placed_as_its_tileset_says),
        cmocka_unit_test(a_template_gives_what_its_object_leaves_out),
        cmocka_unit_test(offsets_of_part_of_a_tile_move_tiles_and_objects),
        cmocka_unit_test(the_callers_walls_and_scale_are_kept),
        cmocka_unit_test(faults_name_the_file_that_has_them),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
