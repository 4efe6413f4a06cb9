// A scene's faults are named, with their lines.
#include "support/support.h"
#include "support/world/scene_run.h"

#include "base/core.h"

typedef struct fault {
    const char* text;
    int line;
    const char* words;
} fault;

#define HEAD "scene: s\nlevel: {rows: ['....', '....']}\n"
#define AGENT(entry) HEAD "kinds: {walker: {}}\nroutes: {rounds: [[1, 1]]}\nagents:\n  - " entry "\n"
#define KIND(keys) HEAD "kinds:\n  walker: {" keys "}\n"

#define VILLAGER(own)                                                                                 \
    HEAD "places: {well: [1, 1], inn: [2, 1]}\nkinds: {k: {chart: " WITS_CONTENT "/villager.yaml}}\n" \
         "agents: [{kind: k, at: [1, 1], places: " own "}]\n"

static const fault faults[] = {
    {"chart: c\nstates: {a: {}}\n", 1, "a chart, not a scene"},
    {"puzzle: p\nwin: true\n", 1, "a puzzle, not a scene; try it with wits solve"},
    {"scene: s\n", 1, "level"},
    {"scene: s\nlevel: absent.map\n", 2, "absent.map"},
    {"scene: s\nlevel:\n  rows:\n    - '..'\n    - '.?'\n", 5, "?"},
    {"scene: s\nlevel:\n  rows:\n    - '..'\n    - '...'\n", 5, "3"},
    {"scene: s\nlevel:\n  rows:\n    - ####\n", 4, "quotes"},
    {"scene: s\nlevel: {rows: ['.'], file: a.map}\n", 2, "{outlines: [...]}"},
    {"scene: s\nlevel: {rows: ['.'], solid: w}\n", 2, "'solid' is only for Tiled maps"},
    {"scene: s\nlevel: {rows: ['.'], holes: []}\n", 2, "'holes' is only for 'outlines'"},
    {"scene: s\nlevel: {file: a.tmx, climb: 1}\n", 2, "'climb' is only for .obj"},
    {"scene: s\nlevel: {file: a.obj, cell_size: 1}\n", 2, "'cell_size' is only for rows"},
    {"scene: s\nlevel: {file: a.obj, slope: 100}\n", 2, "from 0 to 90"},
    {"scene: s\nlevel: {file: a.txt, slope: 10}\n", 2, "must end in"},
    {"scene: s\nlevel: {outlines: [[0, 0], [1, 0], [0, 1]]}\n", 2, "a list of polygons"},
    {"scene: s\nlevel: {outlines: [[[0, 0], [1, 0]]]}\n", 2, "three points"},
    {"scene: s\nlevel: {outlines: []}\n", 2, "at least one"},
    {HEAD "obstacles: [{}]\n", 3, "one of 'box', 'disc' and 'polygon'"},
    {HEAD "obstacles: [{box: [1, 1]}]\n", 3, "two corners"},
    {HEAD "obstacles: [{box: [[1, 1], [1, 2]]}]\n", 3, "no area"},
    {HEAD "obstacles: [{disc: [1, 1]}]\n", 3, "'radius'"},
    {HEAD "obstacles: [{disc: [1, 1], radius: 1, angle: 3}]\n", 3, "only for a box"},
    {HEAD "obstacles: [{box: [[1, 1], [2, 2]], radius: 1}]\n", 3, "only for a disc"},
    {HEAD "doors: [{disc: [1, 1], radius: 1}]\n", 3, "a map"},
    {HEAD "doors: {a: {disc: [1, 1], radius: 1, opne: true}}\n", 3, "'open'"},
    {HEAD "areas: {mud: {disc: [1, 1], radius: 1, cost: 0}}\n", 3, "'cost'"},
    {HEAD "links: [{from: [1, 1]}]\n", 3, "'to'"},
    {HEAD "areas: {rope: []}\nlinks: [{from: [1, 1], to: [3, 1], area: rop}]\n", 4, "did you mean 'rope'"},
    {KIND("avoids: [mud]"), 4, "unknown area 'mud'"},
    {KIND("costs: {mud: 2}"), 4, "unknown area 'mud'"},
    {HEAD "agnets: []\n", 3, "'agents'"},
    {HEAD "routes: {rounds: []}\n", 3, "at least one point"},
    {HEAD "routes: {rounds: [1, 1]}\n", 3, "[x, z]"},
    {KIND("sped: 1"), 4, "'speed'"},
    {KIND("radius: 0"), 4, "radius"},
    {KIND("speed: fast"), 4, "fast"},
    {KIND("hunts: walkre"), 4, "did you mean 'walker'"},
    {KIND("weapon: {arc: 400}"), 4, "arc"},
    {KIND("chart: absent.yaml"), 4, "absent.yaml"},
    {KIND("params: {slack: 1}"), 4, "no chart"},
    {KIND("team: [red]"), 4, "'team'"},
    {KIND("sight: 10"), 4, "'sight'"},
    {KIND("sight: {rnage: 10}"), 4, "'range'"},
    {KIND("sight: {lose_range: 10}"), 4, "'range'"},
    {KIND("sight: {range: 10, lose_range: 9}"), 4, "from 10"},
    {KIND("priority: 100"), 4, "from 0 to 99"},
    {HEAD "places: {well: 3}\n", 3, "[x, z]"},
    {HEAD "kinds: {k: {}}\nagents: [{kind: k, at: [1, 1], facing: [0, 0]}]\n", 4, "direction"},
    {HEAD "kinds: {k: {}}\nagents: [{kind: k, at: [1, 1], goal: [[1, 1]]}]\n", 4, "two corners"},
    {HEAD "kinds: {k: {}}\nagents: [{kind: k, at: [1, 1], places: {a: [1, 1]}}]\n", 4, "has a chart"},
    {VILLAGER("{}"), 5, "needs the place 'field'"},
    {VILLAGER("{feild: well}"), 5, "did you mean 'field'"},
    {VILLAGER("{field: wel}"), 5, "did you mean 'well'"},
    {KIND(GUARD_CHART ", params: {slak: 1}"), 4, "'slack'"},
    {KIND(GUARD_CHART ", params: {slack: true}"), 4, "slack"},
    {AGENT("{kind: wakler, at: [1, 1]}"), 6, "did you mean 'walker'"},
    {AGENT("{kind: walker, at: [1, 1], route: round}"), 6, "did you mean 'rounds'"},
    {AGENT("{kind: walker}"), 6, "either 'at', or 'count'"},
    {AGENT("{kind: walker, at: [1, 1], count: 2}"), 6, "either 'at', or 'count'"},
    {AGENT("{at: [1, 1]}"), 6, "kind"},
    {AGENT("{kind: walker, count: -3}"), 6, "count"},
    {AGENT("{kind: walker, count: 2000000000}"), 6, "count"},
    {AGENT("{kind: walker, count: 3000000}\n  - {kind: walker, count: 3000000}"), 7, "at most"},
    {AGENT("{kind: walker, count: 1, area: [1, 2]}"), 6, "two corners"},
    {AGENT("{kind: walker, count: 1, area: [[8, 8], [9, 9]]}"), 6, "no floor"},
    {AGENT("{kind: walker, at: [1, 1], goal: [1, .nan]}"), 6, "goal"},
};

TEST(each_fault_has_its_line_and_cause) {
    for (int i = 0; i < WITS_COUNT_OF(faults); i++) {
        wits_error error = {0};
        assert_null(wits_load_scene(write_file("bad.yaml", faults[i].text), NULL, &error));
        assert_contains(error.message, faults[i].words);
        assert_string_equal(error.file, "bad.yaml");
        assert_int_equal(error.line, faults[i].line);
        assert_null(wits_load_scene("bad.yaml", NULL, NULL));
    }
}

TEST(a_fault_in_a_chart_points_into_the_chart) {
    wits_error error;
    write_file("scene.yaml", KIND("chart: timid.yaml"));
    write_file("timid.yaml", "chart: timid\nuses: agent\nstates:\n  a:\n    transitions: [{on: hit, to: b}]\n");
    assert_null(wits_load_scene("scene.yaml", NULL, &error));
    assert_string_equal(error.file, "timid.yaml");
    assert_int_equal(error.line, 5);
}

static double walk_weight(wits_scene* scene, const char* kind) {
    const wits_world* world = wits_scene_world(scene);
    const wits_chart* chart = wits_world_kind_chart(world, wits_world_find_kind(world, kind, NULL));
    return wits_chart_value(chart, WITS_PARAM, wits_chart_find(chart, WITS_PARAM, "walk_weight", NULL), 0);
}

TEST(the_callers_overrides_win_for_all_kinds_or_one) {
    wits_override overrides[] = {{.name = "walk_weight", .number = 1}, {.name = "fierce.walk_weight", .text = "2"}};
    wits_scene_options options;
    wits_scene_options_init(&options);
    options.overrides = overrides;
    options.override_count = 2;
    wits_scene* scene = wits_load_scene(WITS_CONTENT "/courtyard.yaml", &options, NULL);
    assert_true(walk_weight(scene, "lazy") == 1 && walk_weight(scene, "fierce") == 2);
    wits_scene_destroy(scene);

    const char* const wrong[][2] = {{"slak", "'slack'"}, {"gaurd.slack", "'guard'"}, {"guard.reach", "param 'reach'"}};
    for (int i = 0; i < WITS_COUNT_OF(wrong); i++) {
        wits_error error;
        overrides[1].name = wrong[i][0];
        assert_null(wits_load_scene(WITS_CONTENT "/courtyard.yaml", &options, &error));
        assert_contains(error.message, wrong[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_fault_has_its_line_and_cause),
        cmocka_unit_test(a_fault_in_a_chart_points_into_the_chart),
        cmocka_unit_test(the_callers_overrides_win_for_all_kinds_or_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
