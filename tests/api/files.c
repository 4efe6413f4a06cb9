#include "api.h"

#include <wits/load_chart.h>
#include <wits/load_level.h>
#include <wits/load_puzzle.h>
#include <wits/load_scene.h>
#include <wits/load_waves.h>

static void load_charts(void) {
    write_text("door.csv", "state,event,next\nclosed,hand,open\nopen,hand,closed\n");
    wits_chart* chart = wits_load_chart("door.csv", NULL, NULL);
    EXPECT(wits_chart_count(chart, WITS_STATE) == 2);
    EXPECT_TEXT(wits_chart_file(chart, 0), "door.csv");
    EXPECT(!wits_chart_warning(chart, 0));
    wits_chart_destroy(chart);

    write_text("door.scxml", "<scxml xmlns='http://www.w3.org/2005/07/scxml'><state id='shut'/></scxml>");
    wits_chart_builder* builder = wits_load_chart_builder("door.scxml", NULL, NULL);
    EXPECT(wits_chart_find_part(builder, WITS_STATE, "shut").generation != 0);
    wits_chart_builder_destroy(builder);

    wits_error error;
    EXPECT(!wits_load_chart(write_text("typo.yaml", "chart: typo\nstaets: {}\n"), NULL, &error));
    EXPECT(error.status == WITS_INVALID && error.line == 2 && error.column == 1);
}

static void load_puzzles_and_waves(void) {
    write_text("switch.yaml", "puzzle: switch\nvars: {lit: false}\nmoves: {flip: {do: [lit = not lit]}}\nwin: lit\n");
    wits_puzzle* puzzle = wits_load_puzzle("switch.yaml", NULL, NULL);
    EXPECT(wits_puzzle_move_count(puzzle) == 1);
    wits_puzzle_destroy(puzzle);
    wits_puzzle_builder* builder = wits_load_puzzle_builder("switch.yaml", NULL, NULL);
    EXPECT(builder != NULL);
    wits_puzzle_builder_destroy(builder);

    write_text("rocks.yaml", "waves: rocks\nrounds: 3\nrules: [{trials: 2, kinds: {rock: {weight: 1}}}]\n");
    wits_waves* waves = wits_load_waves("rocks.yaml", NULL, NULL);
    EXPECT(wits_waves_round_count(waves) == 3);
    wits_waves_destroy(waves);
}

static void load_a_level(void) {
    write_text("yard.tmx", "<map orientation='orthogonal' width='3' height='1' tilewidth='8' tileheight='8'>"
                           "<layer name='walls' width='3' height='1'><data encoding='csv'>0,1,0</data></layer></map>");
    wits_load_level_options options;
    wits_load_level_options_init(&options);
    options.solid = (const char*[]){"walls"};
    options.solid_count = 1;
    wits_level* level = wits_load_level("yard.tmx", &options, NULL);
    const wits_mesh* mesh = wits_level_mesh(level, 0.25f, NULL);
    EXPECT(mesh && !wits_mesh_can_reach(mesh, at(0.5f, 0.5f), at(2.5f, 0.5f)));
    wits_level_destroy(level);
}

static void load_a_scene(void) {
    write_text("idler.yaml", "chart: idler\nstates: {a: {transitions: [{after: 1, to: a}]}}\n");
    write_text("yard.map", "......\n......\n");
    write_text("yard.yaml", "scene: yard\nlevel: yard.map\ndoors: {gate: {box: [[3, 0], [4, 2]]}}\n"
                            "kinds: {idler: {chart: idler.yaml}}\nagents: [{kind: idler, at: [1, 1]}]\n");
    wits_scene_options options;
    wits_scene_options_init(&options);
    options.seed = 7;
    wits_check* check = wits_check_scene("yard.yaml", &options, NULL, NULL);
    EXPECT(wits_check_is_proved(check));
    wits_check_destroy(check);
    wits_scene* scene = wits_load_scene("yard.yaml", &options, NULL);
    EXPECT_TEXT(wits_scene_title(scene), "yard");
    EXPECT(wits_level_is_on(wits_scene_level(scene), wits_scene_door(scene, "gate")));
    EXPECT(!wits_scene_link(scene, "gate").generation);

    write_text("idler.yaml", "chart: idler\nstates: {a: {transitions: [{after: 1, to: a}]}, b: {}}\n");
    check = wits_scene_check_edits(scene, NULL, NULL);
    EXPECT(wits_check_fault_count(check) > 0);
    wits_check_destroy(check);
    EXPECT_OK(wits_scene_reload(scene, NULL));
    EXPECT(wits_chart_count(wits_world_kind_chart(wits_scene_world(scene), 0), WITS_STATE) == 2);
    wits_scene_destroy(scene);
}

void use_files(void) {
    load_charts();
    load_puzzles_and_waves();
    load_a_level();
    load_a_scene();
}
