// What tilesets say of their tiles: collision shapes, properties and sizes. A cell is 16 by 16 pixels.
#include "support/nav/grids.h"

#include <wits/load_level.h>

#include <stdio.h>
#include <string.h>

#define H 0x80000000u
#define V 0x40000000u
#define D 0x20000000u

#define MAP_OF(attributes, parts) "<map tilewidth='16' tileheight='16' " attributes ">" parts "</map>"
#define MAP(parts) MAP_OF("width='8' height='8'", parts)
#define ROW(parts) MAP_OF("width='4' height='1'", parts)
#define LAYER(name, gids) "<layer name='" name "'><data encoding='csv'>" gids "</data></layer>"
#define OBJECTS(objects) "<objectgroup name='w'>" objects "</objectgroup>"
#define TILESET(attributes, parts) "<tileset firstgid='1' " attributes ">" parts "</tileset>"
#define TILE(id, parts) "<tile id='" #id "'>" parts "</tile>"
#define SHAPES(objects) "<objectgroup>" objects "</objectgroup>"
#define PROPERTY(attributes) "<properties><property " attributes "/></properties>"
#define MARK(name, value) PROPERTY("name='" name "' type='bool' value='" #value "'")
#define JSON_ROW(tileset)                                                                                       \
    "{'width': 4, 'height': 1, 'tilewidth': 16, 'tileheight': 16, 'tilesets': [{'firstgid': 1, " tileset "}], " \
    "'layers': [{'type': 'tilelayer', 'name': 'w', 'data': [1, 2, 3, 0]}]}"

// One tile in column 2 of row 3, whose gid is a number to fill in.
#define ONE_TILE "<layer name='w' x='2' y='3' width='1' height='1'><data><tile gid='%u'/></data></layer>"
#define WHOLE "<object width='16' height='16'/>"
#define CORNER "<object width='8' height='4'/>"
#define LARGE "tilewidth='32' tileheight='64'"

// JSON's single quotes become double ones.
static const char* write_tiled(const char* name, const char* text) {
    char copy[4096];
    snprintf(copy, sizeof copy, "%s", text);
    for (char* quote = copy; text[0] == '{' && (quote = strchr(quote, '\'')) != NULL;) {
        *quote = '"';
    }
    return write_file(name, copy);
}

// `solid` may be NULL.
static wits_level* load_with(const char* text, const char* solid, const wits_level_options* level, wits_error* error) {
    wits_load_level_options options;
    wits_load_level_options_init(&options);
    options.level = level;
    options.solid = solid ? &solid : NULL;
    options.solid_count = solid != NULL;
    return wits_load_level(write_tiled(text[0] == '{' ? "map.tmj" : "map.tmx", text), &options, error);
}

static wits_level* load(const char* text, const char* solid) {
    wits_error error = {0};
    wits_level* level = load_with(text, solid, NULL, &error);
    assert_string_equal(error.message, "");
    return level;
}

static bool is_wall(wits_level* level, float x, float z) {
    wits_vec3 found;
    return !wits_mesh_nearest_point(wits_level_mesh(level, 0, NULL), at(x, z), 0, &found);
}

// `cells` has a # for each cell of a row whose middle is blocked.
static void check_row(const char* text, const char* solid, const char* cells) {
    wits_level* level = load(text, solid);
    char found[5] = "";
    for (int i = 0; i < 4; i++) {
        found[i] = is_wall(level, (float)i + 0.5f, 0.5f) ? '#' : '.';
    }
    assert_string_equal(found, cells);
    wits_level_destroy(level);
}

// All that blocks is this box, in pixels. `format` may take the gid.
static void check_box(const char* format, unsigned gid, float x, float z, float width, float depth) {
    char text[4096];
    snprintf(text, sizeof text, format, gid);
    wits_level* level = load(text, "w");
    assert_between(256 * (64 - area_of(wits_level_mesh(level, 0, NULL))), width * depth - 0.01, width * depth + 0.01);
    assert_true(is_wall(level, (x + 0.1f) / 16, (z + 0.1f) / 16));
    assert_true(is_wall(level, (x + width - 0.1f) / 16, (z + depth - 0.1f) / 16));
    wits_level_destroy(level);
}

static uint64_t hash_of(const char* text) {
    wits_level* level = load(text, "w");
    uint64_t hash = wits_level_hash(level);
    wits_level_destroy(level);
    return hash;
}

static void check_fault(const char* text, const char* solid, const char* file, int line, const char* words) {
    wits_error error;
    assert_null(load_with(text, solid, NULL, &error));
    assert_contains(error.message, words);
    assert_string_equal(error.file, file);
    assert_int_equal(error.line, line);
}

TEST(shapes_flip_diagonally_and_then_across_and_down) {
    static const char* const maps[] = {
        MAP(TILESET("", TILE(0, SHAPES(CORNER))) ONE_TILE),
        MAP(TILESET("", TILE(0, SHAPES("<object x='8' width='4' height='8' rotation='90'/>"))) ONE_TILE),
        MAP(TILESET("", TILE(0, SHAPES("<object><polygon points='0,0 3,0 8,0 8,4 0,4'/></object>"))) ONE_TILE),
    };
    for (int i = 0; i < WITS_COUNT_OF(maps); i++) {
        check_box(maps[i], 1, 32, 48, 8, 4);
        check_box(maps[i], 1 | H, 40, 48, 8, 4);
        check_box(maps[i], 1 | V, 32, 60, 8, 4);
        check_box(maps[i], 1 | H | V, 40, 60, 8, 4);
        check_box(maps[i], 1 | D, 32, 48, 4, 8);
        check_box(maps[i], 1 | D | H, 44, 48, 4, 8);
        check_box(maps[i], 1 | D | V, 32, 56, 4, 8);
        check_box(maps[i], 1 | D | H | V | 0x10000000, 44, 56, 4, 8);
    }
}

#define SHAPED(objects) \
    MAP(TILESET("",     \
                TILE(0, SHAPES(objects))) "<layer name='w' width='1' height='1'><data><tile gid='1'/></data></layer>")

TEST(every_kind_of_shape_blocks_its_outline) {
    write_tiled("post.tx", "<template><object width='8' height='4'/></template>");
    static const struct {
        const char* map;
        double pixels;
    } shapes[] = {
        {SHAPED("<object width='16' height='8'><ellipse/></object>"), 32 * WITS_PI},
        {SHAPED("<object width='16' height='8'><capsule/></object>"), 64 + 16 * WITS_PI},
        {SHAPED("<object><polygon points='0,0 16,0 0,16'/></object>"), 128},
        {SHAPED("<object x='4' y='4'><polyline points='0,0 8,0 8,8'/></object>"), 8.25},
        {SHAPED("<object x='8' width='8' height='5' rotation='30'/>"), 40},
        {SHAPED(CORNER "<object y='8' width='40' height='2'/><object><point/></object>"), 112},
        {SHAPED("<object width='16' height='8'/><object width='8' height='16'/>"), 192},
        {SHAPED(WHOLE "<object x='16' width='4' height='4'/>"), 272},
        {SHAPED("<object template='post.tx' x='3'/>"), 32},
        {SHAPED("<object x='3'><point/></object><object x='5'/>"), 256},
    };
    for (int i = 0; i < WITS_COUNT_OF(shapes); i++) {
        wits_level* level = load(shapes[i].map, "w");
        assert_between(256 * (64 - area_of(wits_level_mesh(level, 0, NULL))), shapes[i].pixels - 0.01,
                       1.02 * shapes[i].pixels);
        wits_level_destroy(level);
    }
}

TEST(a_picture_stands_on_the_bottom_left_corner_of_its_cell) {
    check_box(MAP(TILESET(LARGE, "") ONE_TILE), 1 | H, 32, 0, 32, 64);
    check_box(MAP(TILESET(LARGE, "") ONE_TILE), 1 | D, 32, 32, 64, 32);
    check_box(MAP(TILESET("tilewidth='8' tileheight='4'", "") ONE_TILE), 1 | V, 32, 60, 8, 4);
    check_box(MAP(TILESET("tilewidth='900' tileheight='800'", "") ONE_TILE), 1, 32, 0, 96, 64);
    check_box(MAP(TILESET("objectalignment='top'", "<tileoffset x='-3' y='5'/>") ONE_TILE), 1 | H | D, 29, 53, 16, 16);
    check_box(MAP(TILESET(LARGE, TILE(0, SHAPES(CORNER))) ONE_TILE), 1 | D | H, 92, 32, 4, 8);
}

#define COLLECTION                                                                                                \
    TILESET(LARGE,                                                                                                \
            TILE(4, "<image width='20' height='10'/>") "<tile id='2' x='50' y='70' width='24' height='8'><image " \
                                                       "width='99' height='99'/>" SHAPES(CORNER) "</tile>")

TEST(tiles_of_a_collection_have_their_own_sizes) {
    check_box(MAP(COLLECTION ONE_TILE), 5, 32, 54, 20, 10);
    check_box(MAP(COLLECTION ONE_TILE), 3 | H, 48, 56, 8, 4);
}

#define FITTED LARGE " tilerendersize='grid' fillmode='preserve-aspect-fit'"

TEST(a_tileset_may_draw_at_the_size_of_the_grid) {
    check_box(MAP(TILESET(LARGE " tilerendersize='grid'", "") ONE_TILE), 1, 32, 48, 16, 16);
    check_box(MAP(TILESET(LARGE " tilerendersize='grid'", TILE(0, SHAPES(CORNER))) ONE_TILE), 1, 32, 48, 4, 1);
    check_box(MAP(TILESET(FITTED, "") ONE_TILE), 1, 36, 48, 8, 16);
    check_box(MAP(TILESET(FITTED, "<tileoffset x='8' y='4'/>") ONE_TILE), 1 | D, 34, 53, 16, 8);
}

#define SPRITE(attributes) OBJECTS("<object gid='%u' x='64' y='64' " attributes "/>")

TEST(shapes_scale_flip_and_turn_with_a_tile_object) {
    const char* scaled = MAP(TILESET("", TILE(0, SHAPES(CORNER))) SPRITE("width='32' height='48'"));
    check_box(scaled, 1, 64, 16, 16, 12);
    check_box(scaled, 1 | H | V, 80, 52, 16, 12);
    check_box(MAP(TILESET("", TILE(0, SHAPES(CORNER))) SPRITE("rotation='90'")), 1 | H, 76, 72, 4, 8);
    check_box(MAP(TILESET("objectalignment='center'", "<tileoffset x='2' y='1'/>" TILE(0, SHAPES(CORNER)))
                      SPRITE("width='32' height='32'")),
              1 | H, 68, 50, 16, 8);
    check_box(MAP(TILESET(FITTED, "") SPRITE("width='48' height='32'")), 1, 80, 32, 16, 32);
}

#define MARKED(tiles) ROW(TILESET("", tiles) LAYER("w", "1,2,3,0"))

TEST(properties_say_which_tiles_block) {
    check_row(MARKED(TILE(1, MARK("collides", true))), "w", ".#..");
    check_row(MARKED(TILE(2, MARK("collision", true)) TILE(0, MARK("Solid", true))), "w", "#.#.");
    check_row(MARKED(TILE(0, MARK("solid", false)) TILE(1, SHAPES(WHOLE))), "w", ".#..");
    check_row(MARKED(TILE(0, MARK("solid", false) SHAPES(WHOLE)) TILE(1, MARK("solid", true) SHAPES(CORNER))), "w",
              "....");
    check_row(MARKED(TILE(0, SHAPES(CORNER))), "w", ".##.");
    check_row(MARKED(TILE(0, PROPERTY("name='collides' value='true'"))), "w", "#...");
    check_row(MARKED(TILE(0, PROPERTY("name='collision' value='water'")) TILE(1, MARK("wet", true))), "w", "###.");
    check_row(MARKED(TILE(0, "<properties><property name='collides' type='bool' value='true'/>"
                             "<property name='solid' type='bool' value='false'/></properties>")),
              "w", "#...");
    check_row(ROW("<tileset firstgid='3'/>" TILESET("", TILE(0, MARK("solid", true))) LAYER("w", "1,2,3,0")), "w",
              "#.#.");
}

TEST(json_tilesets_of_every_age_are_read) {
    check_row(JSON_ROW("'tiles': [{'id': 2, 'objectgroup': {'objects': [{'width': 9, 'height': 9}]}}, "
                       "{'id': 0, 'properties': [{'name': 'collides', 'type': 'bool', 'value': true}]}]"),
              NULL, "#.#.");
    check_row(JSON_ROW("'tileproperties': {'0': {'collides': true}, '1': {'collides': false}}, 'tiles': {"
                       "'1': {'objectgroup': {'objects': [{'width': 9, 'height': 9, 'properties': {}}]}}, "
                       "'2': {'objectgroup': {'objects': [{'width': 9, 'height': 9}]}}}"),
              "w", "#.#.");
    check_row(JSON_ROW("'tileproperties': {'1': {'solid': 'true', 'wet': false}, '2': {'wet': true}}"), "w", ".#..");
}

TEST(with_no_layer_named_what_is_marked_blocks_in_every_layer) {
    const char* map = ROW(TILESET("", TILE(1, SHAPES(WHOLE))) LAYER("ground", "2,1,1,1") //
                          "<group>" LAYER("roof", "1,2,0,0") "</group>"                  //
                          OBJECTS("<object gid='2' x='32' y='16'/><object gid='1' x='48' y='16'/>" WHOLE));
    check_row(map, NULL, "###.");
    check_row(map, "roof", "##..");
    check_fault(MARKED(TILE(0, MARK("solid", false)) TILE(7, SHAPES(WHOLE))), NULL, "map.tmx", 1,
                "or a scene's 'solid'. The map has 'w' (tiles)");
}

TEST(an_objects_property_overrides_its_templates_and_its_tiles) {
    write_tiled("ghost.tx", "<template><object width='16' height='16'>" MARK("solid", false) "</object></template>");
    const char* map = ROW(
        TILESET("", TILE(0, MARK("solid", true)) TILE(1, MARK("solid", false))) //
        OBJECTS("<object gid='1' y='16'>" MARK(
            "solid", false) "</object>" //
                            "<object gid='2' x='16' y='16'>" MARK(
                                "solid", true) "</object>"                            //
                                               "<object template='ghost.tx' x='32'/>" //
                                               "<object template='ghost.tx' x='48'>" MARK("solid", true) "</object>"));
    check_row(map, "w", ".#.#");
    check_row(map, NULL, ".#.#");
}

static void write_sources(void) {
    write_tiled("rocks.tsx", "<tileset tilewidth='16' tileheight='16'>" TILE(1, SHAPES(CORNER)) "</tileset>");
    write_tiled("rocks.tsj", "{'type': 'tileset', 'tilewidth': 16, 'tileheight': 16, 'tiles': "
                             "[{'id': 1, 'objectgroup': {'objects': [{'width': 8, 'height': 4}]}}]}");
    write_tiled("rock.tx", "<template><tileset firstgid='1' source='rocks.tsj'/><object gid='2'/></template>");
    write_tiled("rock.tj", "{'type': 'template', 'tileset': {'firstgid': 1, 'source': 'rocks.tsx'}, 'object': "
                           "{'gid': 2147483650}}");
}

#define EXTERNAL                                                                            \
    "<tileset firstgid='1' source='absent.tsx'/><tileset firstgid='5' source='rocks.tsx'/>" \
    "<tileset firstgid='9' source='rocks.tsj'/>"

TEST(a_tileset_in_another_file_is_needed_only_for_its_tiles) {
    write_sources();
    check_box(MAP(EXTERNAL ONE_TILE), 6, 32, 48, 8, 4);
    check_box(MAP(EXTERNAL ONE_TILE), 10, 32, 48, 8, 4);
    const char* map = ROW("\n" EXTERNAL LAYER("ground", "1,1,1,1") LAYER("w", "5,0,9,0"));
    check_row(map, "w", "#.#.");
    check_row(map, "ground", "####");
    wits_level* level = load_with(map, "ground", NULL, NULL);
    assert_contains(wits_level_warning(level, 0)->message, "the tileset absent.tsx: cannot open");
    assert_int_equal(wits_level_warning(level, 0)->line, 2);
    assert_null(wits_level_warning(level, 1));
    wits_level_destroy(level);
    check_fault(map, NULL, "map.tmx", 2, "the tileset absent.tsx: cannot open");
}

TEST(a_named_layer_in_which_nothing_blocks_is_warned_of) {
    const char* map = JSON_ROW("'tiles': [{'id': 7, 'properties': [{'name': 'solid', 'value': false}]}]");
    wits_level* level = load_with(map, "w", NULL, NULL);
    assert_contains(wits_level_warning(level, 0)->message, "no tile of the layer 'w' blocks");
    wits_level_destroy(level);
    check_row(JSON_ROW("'tiles': [{'id': 1, 'properties': [{'name': 'solid', 'type': 'int', 'value': 1}]}]"), "w",
              ".#..");
}

TEST(a_template_has_its_own_tileset_and_an_instance_its_own_shape) {
    write_sources();
    write_tiled("wedge.tx",
                "<template><object width='8' height='4'><polygon points='0,0 9,0 9,9'/></object></template>");
    write_tiled("spot.tx", "<template><object><point/></object></template>");
    check_box(MAP(EXTERNAL OBJECTS("<object template='rock.tx' y='32'/>")), 0, 0, 16, 8, 4);
    check_box(MAP(EXTERNAL OBJECTS("<object template='rock.tj' y='32' width='32' height='32'/>")), 0, 16, 0, 16, 8);
    check_box(MAP(EXTERNAL OBJECTS("<object template='rock.tx' gid='%u' y='32'/>")), 6 | V, 0, 28, 8, 4);
    check_box(MAP(EXTERNAL OBJECTS("<object template='wedge.tx' gid='%u' y='32'/>")), 5, 0, 28, 8, 4);
    check_box(MAP(OBJECTS("<object template='wedge.tx' x='8' y='8'><polyline points='0,0 40,0'/></object>")), 0, 7.75f,
              7.75f, 40.5f, 0.5f);
    static const char* const ellipses[] = {
        MAP(OBJECTS("<object template='wedge.tx'><ellipse/></object>")),
        MAP(OBJECTS("<object template='rock.tx' width='8' height='4'><ellipse/></object>")),
        MAP(OBJECTS("<object template='spot.tx' width='8' height='4'><ellipse/></object>")),
    };
    for (int i = 0; i < WITS_COUNT_OF(ellipses); i++) {
        assert_true(hash_of(ellipses[i]) == hash_of(MAP(OBJECTS("<object width='8' height='4'><ellipse/></object>"))));
    }
    assert_true(hash_of(MAP(OBJECTS("<object template='wedge.tx'><point/></object>"))) == hash_of(MAP(OBJECTS(""))));
}

// A whole cell, a bar with six-digit ends, a slanted bar, an ellipse and a line, in a row that ends at the map's edges.
#define FENCE                                                                                                         \
    TILESET("",                                                                                                       \
            TILE(1, SHAPES("<object y='6' width='3' height='4'/><object x='2.66667' y='6' width='13.3333' "           \
                           "height='4'/>")) TILE(2, SHAPES("<object><polygon points='0,4 16,7 16,9 0,9'/></object>")) \
                TILE(3, SHAPES("<object width='16' height='16'><ellipse/></object>"))                                 \
                    TILE(4, SHAPES("<object y='8'><polyline points='0,0 16,0'/></object>")))

TEST(shapes_that_meet_across_tiles_leave_no_crack) {
    wits_random random = wits_random_stream(1, 0);
    wits_path_finder* finder = wits_path_finder_create(NULL, NULL);
    for (int trial = 0; trial < 60; trial++) {
        int column = random_int(&random, -40, 8);
        char text[2048];
        snprintf(text, sizeof text,
                 MAP_OF("infinite='1'", FENCE LAYER("w", "<chunk x='%d' width='10' height='3'>0,0,0,0,0,0,0,0,0,0,"
                                                         "2,1,3,2147483650,1,4,2,5,1,%d,0,0,0,0,0,0,0,0,0,0</chunk>")),
                 column, trial ? 2 : 0);
        wits_level_options options;
        wits_level_options_init(&options);
        float cell = options.cell_size = random_between(&random, 0.1f, 3);
        wits_level* level = load_with(text, "w", &options, NULL);
        float x = cell * ((float)column + 5);
        const wits_path* path =
            wits_find_path(finder, wits_level_mesh(level, 0, NULL), at(x, cell / 2), at(x, 2.5f * cell), NULL);
        assert_int_equal(path->status, trial ? WITS_PATH_PARTIAL : WITS_PATH_COMPLETE);
        wits_level_destroy(level);
    }
    wits_path_finder_destroy(finder);
}

#define MIXED                                                                          \
    LAYER("w", "1,2147483650,0,536870914")                                             \
    "<layer name='w' offsety='5'><data encoding='csv'>2,1,2,0</data></layer>" OBJECTS( \
        "<object gid='2147483650' x='3' y='14' width='20' height='9' rotation='10'/>")

#define AROUND_CORNER "<object x='8' width='8' height='9'/><object y='4' width='16' height='12'/>"
#define SAVED_HASH 0x1A68C12D63AF4B5Fu

// Saves hold a level's digest, so these must be the same level and not only cover the same ground.
TEST(shapes_that_fill_their_tile_give_the_level_of_plain_tiles) {
    assert_true(hash_of(ROW(TILESET("", TILE(1, SHAPES(CORNER WHOLE))) MIXED)) == SAVED_HASH);
    assert_true(hash_of(ROW(TILESET("", TILE(1, SHAPES(CORNER AROUND_CORNER))) MIXED)) == SAVED_HASH);
    assert_true(hash_of(ROW(TILESET("", TILE(1, SHAPES(AROUND_CORNER))) MIXED)) != SAVED_HASH);
    assert_true(hash_of(ROW(MIXED)) == SAVED_HASH);
    assert_true(hash_of(ROW(TILESET(LARGE, TILE(0, SHAPES("<object y='48' width='32' height='16'/>")))
                                LAYER("w", "0,1,0,0"))) == hash_of(ROW(LAYER("w", "0,1,1,0"))));
}

TEST(faults_of_tilesets_have_their_place_and_cause) {
    check_fault(MARKED(TILE(0, "\n" MARK("solid", yes))), "w", "map.tmx", 2, "'solid' must be true or false");
    check_fault(MARKED("\n<tile/>"), "w", "map.tmx", 2, "'id' is missing");
    check_fault(MARKED(TILE(1, "") TILE(1, "")), "w", "map.tmx", 1, "lists tile 1 twice");
    check_fault(MARKED(TILE(0, SHAPES("\n<object gid='1'/>"))), "w", "map.tmx", 2, "cannot be a tile");
    check_fault(MARKED("\n<grid orientation='isometric'/>" TILE(0, SHAPES(CORNER))), "w", "map.tmx", 2, "isometric");
    check_fault(JSON_ROW("'fillmode': 'tile'"), "w", "map.tmj", 0, "at /tilesets/0: unknown fillmode 'tile'");
    check_fault(JSON_ROW("'tileproperties': {'rock': {}}"), "w", "map.tmj", 0, "'rock' is not");
    write_tiled("bad.tsx", "<tileset>" TILE(0, SHAPES("\n\n<object x='left'/>")) "</tileset>");
    check_fault(ROW(TILESET("source='bad.tsx'", "") LAYER("w", "1,0,0,0")), "w", "bad.tsx", 3, "not 'left'");
    check_fault(MAP_OF("width='4096' height='4096'",
                       TILESET("tilewidth='65536' tileheight='65536'",
                               "") "<layer name='w' y='4095' width='17' "
                                   "height='1'><data encoding='csv'>1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1</data></layer>"),
                "w", "map.tmx", 1, "may cover 268435456 cells");
}

TEST(any_allocation_may_fail) {
    write_sources();
    const char* text = ROW(FENCE "<tileset firstgid='9' source='rocks.tsx'/>" LAYER("w", "2,3,5,10")
                               OBJECTS("<object template='rock.tx' y='16'/>"));
    counting_allocator counter = {0};
    for (int refused = 1; counter.calls >= refused - 1; refused++) {
        counting_allocator_init(&counter, refused);
        wits_level_options options;
        wits_level_options_init(&options);
        options.allocator = &counter.allocator;
        wits_error error;
        wits_level* level = load_with(text, NULL, &options, &error);
        assert_true(level ? counter.calls < refused : error.status == WITS_NO_MEMORY);
        wits_level_destroy(level);
        assert_int_equal(counter.live_bytes, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shapes_flip_diagonally_and_then_across_and_down),
        cmocka_unit_test(every_kind_of_shape_blocks_its_outline),
        cmocka_unit_test(a_picture_stands_on_the_bottom_left_corner_of_its_cell),
        cmocka_unit_test(tiles_of_a_collection_have_their_own_sizes),
        cmocka_unit_test(a_tileset_may_draw_at_the_size_of_the_grid),
        cmocka_unit_test(shapes_scale_flip_and_turn_with_a_tile_object),
        cmocka_unit_test(properties_say_which_tiles_block),
        cmocka_unit_test(json_tilesets_of_every_age_are_read),
        cmocka_unit_test(with_no_layer_named_what_is_marked_blocks_in_every_layer),
        cmocka_unit_test(an_objects_property_overrides_its_templates_and_its_tiles),
        cmocka_unit_test(a_tileset_in_another_file_is_needed_only_for_its_tiles),
        cmocka_unit_test(a_template_has_its_own_tileset_and_an_instance_its_own_shape),
        cmocka_unit_test(shapes_that_meet_across_tiles_leave_no_crack),
        cmocka_unit_test(shapes_that_fill_their_tile_give_the_level_of_plain_tiles),
        cmocka_unit_test(faults_of_tilesets_have_their_place_and_cause),
        cmocka_unit_test(any_allocation_may_fail),
        cmocka_unit_test(a_named_layer_in_which_nothing_blocks_is_warned_of),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
