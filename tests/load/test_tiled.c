// Reading Tiled maps: layers of tiles, and faults.
#include "support/nav/grids.h"

#include <wits/load_level.h>

#include <stdio.h>
#include <string.h>

#define TMX_OF(attributes, layers) "<map tilewidth='16' tileheight='8' " attributes ">\n" layers "\n</map>\n"
#define TMX(layers) TMX_OF("orientation='orthogonal' width='3' height='2'", layers)
#define DATA(attributes, text) \
    TMX("<layer name='w' width='3' height='2'>\n<data " attributes ">" text "</data></layer>")
#define CSV(attributes, text) "<layer " attributes "><data encoding='csv'>" text "</data></layer>"
#define TMJ_OF(members, layers) "{'tilewidth': 16, 'tileheight': 8, " members ",\n'layers': [" layers "]}"
#define TMJ(layers) TMJ_OF("'type': 'map', 'width': 3, 'height': 2, 'infinite': false", layers)
#define TILES(members) TMJ("{'type': 'tilelayer', 'name': 'w', " members "}")

// Each stands for 0, 0, 1 flipped, 256, no tile with all four flags, 0.
#define PLAIN "AAAAAAAAAAABAACAAAEAAAAAAPAAAAAA"
#define ZLIB "eJxjYIAARgaGBhABBB9ABAALYwFz"
#define GZIP "H4sIAAAAAAACA2NggABGBoYGEAEEH0AEADvxeSQYAAAA"
#define ZSTD "KLUv/QRYwQAAAAAAAAAAAAABAACAAAEAAAAAAPAAAAAA0dhj/g=="

// Each stands for 10,000 zeros.
#define LONG_ZLIB "eJztwQENAAAAwqD3T20ON6AAAAAAAAAAAADg3wAnEAAB"
#define LONG_ZSTD "KLUv/QRYTQAAEAAAAQALhwdYAUTjEA=="

// A text that opens with a brace is JSON, and its single quotes become double ones.
static const char* write_map(const char* text) {
    char copy[4096];
    snprintf(copy, sizeof copy, "%s", text);
    for (char* quote = copy; text[0] == '{' && (quote = strchr(quote, '\'')) != NULL;) {
        *quote = '"';
    }
    return write_file(text[0] == '{' ? "map.tmj" : "map.tmx", copy);
}

// `solid` ends with NULL.
static wits_level* load(const char* path, const char* const* solid, const wits_level_options* level,
                        wits_error* error) {
    wits_load_level_options options;
    wits_load_level_options_init(&options);
    options.level = level;
    options.solid = solid;
    while (solid[options.solid_count]) {
        options.solid_count++;
    }
    return wits_load_level(path, &options, error);
}

#define SOLID(...) ((const char* const[]){__VA_ARGS__, NULL})

// `cells` has a # for each tile that blocks, and a space after each row.
static void check_cells(const char* text, const char* const* solid, float x, float z, const char* cells) {
    wits_error error = {0};
    wits_level* level = load(write_map(text), solid, NULL, &error);
    assert_string_equal(error.message, "");
    wits_vec3 low;
    wits_vec3 high;
    wits_level_bounds(level, &low, &high);
    assert_true(low.x == x && low.z == z);
    const wits_mesh* mesh = wits_level_mesh(level, 0, NULL);
    char found[256] = "";
    size_t used = 0;
    for (int row = 0; row < (int)(high.z - z); row++, found[used++] = ' ') {
        for (int column = 0; column < (int)(high.x - x); column++) {
            wits_vec3 middle = at(x + (float)column + 0.5f, z + (float)row + 0.5f);
            found[used++] = wits_mesh_nearest_point(mesh, middle, 0, &middle) ? '.' : '#';
        }
    }
    assert_string_equal(found, cells);
    wits_level_destroy(level);
}

TEST(every_encoding_gives_the_same_cells) {
    static const char* const forms[] = {
        DATA("", "<tile/><tile gid='0'/><tile gid='2147483649'/><tile gid='256'/><tile gid='4026531840'/><tile/>"),
        DATA("encoding='csv'", "\r\n0,0,2147483649,\r\n256,4026531840,0\r\n"),
        DATA("encoding='csv'", "0, 0, 1\n 2, 0, 0,"),
        DATA("encoding='base64'", "\n   " PLAIN "\n  "),
        DATA("encoding='base64' compression='zlib'", ZLIB),
        DATA("encoding='base64' compression='gzip'", GZIP),
        DATA("encoding='base64' compression='zstd'", ZSTD),
        TMX_OF("xmlns='http://mapeditor.org' width='3' height='2'", CSV("name='w'", "0,0,1,1,0,0")),
        TILES("'data': [0, 0, 2147483649, 256, 4026531840, 0]"),
        TILES("'encoding': 'csv', 'data': [0, 0, 1.0, 1, 0, 0]"),
        TILES("'encoding': 'base64', 'compression': '', 'data': '" PLAIN "'"),
        TILES("'encoding': 'base64', 'compression': 'zlib', 'data': '" ZLIB "'"),
        TILES("'encoding': 'base64', 'compression': 'gzip', 'data': '" GZIP "'"),
        TILES("'encoding': 'base64', 'compression': 'zstd', 'data': '" ZSTD "'"),
        TMJ_OF("'width': 3, 'height': 2", "{'type': 'tilelayer', 'name': 'w', 'data': [0, 0, 1, 1, 0, 0]}"),
    };
    for (int i = 0; i < WITS_COUNT_OF(forms); i++) {
        check_cells(forms[i], SOLID("w"), 0, 0, "..# #.. ");
    }
}

TEST(names_pick_layers_and_groups_whether_hidden_or_repeated) {
    const char* map = TMX(CSV("name='floor'", "1,1,1,1,1,1") CSV("name='w' visible='0'", "1,0,0,0,0,0") //
                          "<group name='house'>" CSV("name='w'", "0,1,0,0,0,0")                         //
                          "<group name='loft'>" CSV("name='beam'", "0,0,1,0,0,0") "</group></group>"    //
                          CSV("name='a/b'", "0,0,0,1,0,0"));
    check_cells(map, SOLID("w"), 0, 0, "##. ... ");
    check_cells(map, SOLID("house"), 0, 0, ".## ... ");
    check_cells(map, SOLID("house/w", "a/b"), 0, 0, ".#. #.. ");
    check_cells(map, SOLID("house/loft/beam", "beam"), 0, 0, "..# ... ");
}

TEST(offsets_add_up_and_what_leaves_the_map_is_dropped) {
    check_cells(TMX("<group name='g' offsetx='24'>" CSV("name='w' offsetx='-8' offsety='8'", "1,0,1,1,1,1") "</group>"),
                SOLID("w"), 0, 0, "... .#. ");
    check_cells(TMJ("{'type': 'group', 'name': 'g', 'offsetx': -16, 'layers': [{'type': 'tilelayer', 'name': 'w', "
                    "'offsety': -8, 'data': [1, 1, 1, 1, 1, 0]}]}"),
                SOLID("g"), 0, 0, "#.. ... ");
}

TEST(an_infinite_map_covers_the_chunks_of_every_layer) {
    check_cells(TMX_OF("infinite='1' width='9000' height='1'",
                       CSV("name='floor'", "<chunk x='0' y='0' width='2' height='1'>1,1</chunk>") CSV("name='w'", "")
                           CSV("name='w'", "<chunk x='-2' y='-1' width='2' height='2'>1,0,0,1</chunk>")),
                SOLID("w"), -2, -1, "#... .#.. ");
    check_cells(TMJ_OF("'infinite': true",
                       "{'type': 'tilelayer', 'name': 'w', 'encoding': 'base64', 'compression': 'zstd', 'startx': -3, "
                       "'chunks': [{'x': -3, 'y': 5, 'width': 3, 'height': 2, 'data': '" ZSTD "'}, "
                       "{'x': 0, 'y': 5, 'width': 3, 'height': 2, 'data': '" ZSTD "'}]}"),
                SOLID("w"), -3, 5, "..#..# #..#.. ");
}

TEST(the_callers_origin_and_cell_size_hold) {
    wits_level_options options;
    wits_level_options_init(&options);
    options.origin = (wits_vec3){100, 3, 200};
    options.cell_size = 16;
    const char* map = TMX_OF("infinite='1'", CSV("name='w'", "<chunk x='-2' y='1' width='2' height='1'>1,0</chunk>"));
    wits_level* level = load(write_map(map), SOLID("w"), &options, NULL);
    wits_vec3 low;
    wits_vec3 high;
    wits_level_bounds(level, &low, &high);
    assert_true(low.x == 68 && low.y == 3 && low.z == 216 && high.x == 100 && high.z == 232);
    wits_level_destroy(level);
}

static const struct {
    const char* text;
    int line;
    const char* words;
} faults[] = {
    {TMX_OF("orientation='isometric'", ""), 1, "is isometric"},
    {TMX_OF("orientation='staggered'", ""), 1, "is staggered"},
    {TMJ_OF("'orientation': 'hexagonal'", ""), 0, "is hexagonal"},
    {"<tileset name='t'/>", 1, "a Tiled tileset, not a map"},
    {"{'tilewidth': 16, 'name': 't'}", 0, "a Tiled tileset, not a map"},
    {"{'type': 'template'}", 0, "a Tiled template, not a map"},
    {"\n<svg xmlns='http://www.w3.org/2000/svg'/>", 2, "not a Tiled map"},
    {"{'name': 'a package'}", 0, "not a Tiled map"},
    {"<map>\n<layer>\n</map>", 3, "not valid XML"},
    {"{'a': 1,\n'b': }", 2, "not valid JSON"},
    {"{'a': 1,\n'a': 2}", 2, "duplicate"},
    {"<map width='3' height='2'/>", 1, "'tilewidth' is missing"},
    {TMX_OF("width='3'", ""), 1, "'height' is missing"},
    {TMX_OF("width='2000000000' height='2000000000'", ""), 1, "from 1 to 4096, not '2000000000'"},
    {TMJ_OF("'width': 3, 'height': -1", ""), 0, "'height' must be a whole number from 1 to 4096, not '-1'"},
    {TMX(CSV("name='w' width='5000'", "")), 2, "4096"},
    {TMX(CSV("name='w' offsetx='1,5'", "")), 2, "'offsetx' must be a number"},
    {TMX("<layer name='w' data='1'/>"), 2, "'data' is missing"},
    {TMX("<imagelayer name='w'/>"), 2, "image layer"},
    {TMX(CSV("name='W'", "") "<group name='g'><objectgroup name='o'/></group>"), 1,
     "unknown layer 'w'; did you mean 'W'? The map has 'W' (tiles), 'g' (group), 'o' (objects)"},
    {TMX_OF("infinite='1'",
            CSV("name='w'", "<chunk x='-3000' width='1' height='1'/><chunk x='3000' width='1' height='1'/>")),
     1, "at most 4096 by 4096 tiles, and this one runs from -3000, 0 to 3001, 1"},
    {DATA("encoding='csv'", "0,0,1,1,0"), 3, "there are 5 tiles, but 3 by 2 needs 6"},
    {DATA("encoding='csv'", "0,0,1,1,0,0,0"), 3, "there are 7 tiles"},
    {DATA("encoding='csv'", "0,0,1,1,-1,0"), 3, "column 1 of row 1"},
    {DATA("encoding='csv'", "0,,1,1,0,0"), 3, "column 1 of row 0"},
    {DATA("encoding='csv'", "0,0,4294967296,1,0,0"), 3, "column 2 of row 0"},
    {DATA("", "0,0,1,1,0,0"), 3, "need an 'encoding'"},
    {DATA("", "\n<tile gid='x'/>"), 4, "'gid' must be a whole number"},
    {DATA("encoding='hex'", "00"), 3, "unknown encoding 'hex'"},
    {DATA("encoding='base64'", "AA*A"), 3, "not valid base64"},
    {DATA("encoding='base64'", "AAA"), 3, "not valid base64"},
    {DATA("encoding='base64'", "AB=="), 3, "not valid base64"},
    {DATA("encoding='base64'", "AA==AAAA"), 3, "not valid base64"},
    {DATA("encoding='base64'", "AAAA="), 3, "not valid base64"},
    {DATA("encoding='base64'", "AAAA"), 3, "take 3 bytes"},
    {DATA("encoding='base64' compression='lz4'", ZLIB), 3, "unknown compression 'lz4'"},
    {DATA("encoding='base64' compression='zlib'", ZSTD), 3, "damaged"},
    {DATA("encoding='base64' compression='zlib'", "eJxj"), 3, "end too soon"},
    {DATA("encoding='base64' compression='zstd'", ZLIB), 3, "damaged"},
    {DATA("encoding='base64' compression='zlib'", LONG_ZLIB), 3, "more than the 6 tiles"},
    {DATA("encoding='base64' compression='zstd'", LONG_ZSTD), 3, "more than the 6 tiles"},
    {TILES("'data': [0, 0, 1, 1, 0.5, 0]"), 0, "at /layers/0: the tile in column 1 of row 1"},
    {TILES("'chunks': [{'width': 1, 'height': 1, 'data': [1]}, {'width': 1}]"), 0,
     "at /layers/0/chunks/1: 'height' is missing"},
    {TILES("'offsety': null"), 0, "not 'null'"},
    {TMJ("3"), 0, "'layers' must be a list of objects"},
    {TMJ("{'type': 'group', 'layers': [{'type': 'tiles'}]}"), 0, "at /layers/0/layers/0: a layer's 'type'"},
    {TMJ("{'type': 'group', 'name': 7}"), 0, "'name' must be text"},
};

TEST(each_fault_has_its_file_place_and_cause) {
    for (int i = 0; i < WITS_COUNT_OF(faults); i++) {
        wits_error error = {0};
        const char* path = write_map(faults[i].text);
        assert_null(load(path, SOLID("w"), NULL, &error));
        assert_contains(error.message, faults[i].words);
        assert_string_equal(error.file, path);
        assert_int_equal(error.line, faults[i].line);
        assert_null(load(path, SOLID("w"), NULL, NULL));
    }
}

TEST(with_no_solid_layer_the_layers_are_listed) {
    wits_error error;
    assert_null(wits_load_level(write_map(TMX(CSV("name='a'", "") "<objectgroup name='b'/>")), NULL, &error));
    assert_contains(error.message, "--solid");
    assert_contains(error.message, "'a' (tiles), 'b' (objects)");
}

TEST(a_level_that_cannot_be_made_names_its_file) {
    wits_error error;
    const char* far = TMX_OF("infinite='1'", CSV("name='w'", "<chunk x='900000000' width='1' height='1'>0</chunk>"));
    assert_null(load(write_map(far), SOLID("w"), NULL, &error));
    assert_int_equal(error.status, WITS_TOO_LARGE);
    assert_string_equal(error.file, "map.tmx");
}

static uint64_t hash_of_real(const char* name, const char* solid) {
    wits_level* level = load(data_file(name), SOLID(solid), NULL, NULL);
    assert_non_null(level);
    uint64_t hash = wits_level_hash(level);
    wits_level_destroy(level);
    return hash;
}

TEST(real_maps_agree_across_their_formats) {
    uint64_t ground = hash_of_real("tiled/phaser/examples/post-4/assets/tilemaps/simple-map.tmx", "Ground");
    assert_true(ground == hash_of_real("tiled/phaser/examples/post-4/assets/tilemaps/simple-map.json", "Ground"));
    uint64_t tiles = hash_of_real("tiled/rs-tiled/assets/tiled_csv.tmx", "Tile Layer 1");
    assert_true(tiles == hash_of_real("tiled/rs-tiled/assets/tiled_base64_zlib.tmx", "Tile Layer 1"));
    assert_true(tiles != ground);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_encoding_gives_the_same_cells),
        cmocka_unit_test(names_pick_layers_and_groups_whether_hidden_or_repeated),
        cmocka_unit_test(offsets_add_up_and_what_leaves_the_map_is_dropped),
        cmocka_unit_test(an_infinite_map_covers_the_chunks_of_every_layer),
        cmocka_unit_test(the_callers_origin_and_cell_size_hold),
        cmocka_unit_test(each_fault_has_its_file_place_and_cause),
        cmocka_unit_test(with_no_solid_layer_the_layers_are_listed),
        cmocka_unit_test(a_level_that_cannot_be_made_names_its_file),
        cmocka_unit_test(real_maps_agree_across_their_formats),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
