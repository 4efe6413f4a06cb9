// `wits pack`, and the other commands on what it writes.
#include "support/support.h"

#include <wits/load_pack.h>
#include <wits/load_scene.h>

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define CONTENT "'" WITS_CONTENT "'/"

static void pack(const char* words) {
    const command_result* result = run_wits("pack %s", words);
    assert_string_equal(result->err, "");
    assert_int_equal(result->status, 0);
}

static void assert_refused(const char* words, const char* reason) {
    const command_result* result = run_wits("%s", words);
    assert_contains(result->err, reason);
    assert_int_equal(result->status, 2);
}

static void assert_alike(const char* command, const char* source, const char* packed, const char* options) {
    const command_result* result = run_wits("%s '%s' %s", command, source, options);
    assert_int_equal(result->status, 0);
    char* wanted = strdup(result->out);
    result = run_wits("%s '%s' %s", command, packed, options);
    assert_string_equal(result->err, "");
    assert_string_equal(result->out, wanted);
    free(wanted);
}

TEST(every_shipped_file_packs_and_behaves_as_its_source) {
    // A pack names its sources without their folder, so these are read without one too.
    assert_int_equal(system("rm -f *.yaml *.csv *.c && cp " CONTENT "* ."), 0);
    glob_t files;
    assert_int_equal(glob("*.[yc]*", 0, NULL, &files), 0);
    assert_true(files.gl_pathc > 20);
    for (size_t i = 0; i < files.gl_pathc; i++) {
        const char* file = files.gl_pathv[i];
        assert_int_equal(run_wits("pack '%s' --output one.pack", file)->status, 0);
        assert_int_equal(wits_file_content_of(NULL, "one.pack"), wits_file_content_of(NULL, file));
        switch (wits_file_content_of(NULL, file)) {
        case WITS_ENTRY_CHART:
            assert_alike("graph", file, "one.pack", "--format dot");
            assert_alike("header", file, "one.pack", "");
            assert_alike("step", file, "one.pack", "+1 +5 +20 --json --seed 3");
            break;
        case WITS_ENTRY_PUZZLE: assert_alike("solve", file, "one.pack", "--json"); break;
        case WITS_ENTRY_SCENE: assert_alike("run", file, "one.pack", "--seconds 2 --json"); break;
        case WITS_ENTRY_WAVES: assert_alike("waves", file, "one.pack", "--json"); break;
        case WITS_ENTRY_LEVEL: fail_msg("%s is no level", file);
        }
    }
    globfree(&files);
    pack(CONTENT "viaduct.obj --radius 0.3 --radius 0.6 --climb 0.6 --output one.pack");
    const char* const walks[] = {"--radius 0.6 --from 15,0,5.5 --to 15,3.5,5.5", "--from 15,0,5.5 --to 15,3.5,5.5"};
    for (int i = 0; i < 2; i++) {
        char* wanted = strdup(run_wits("path " CONTENT "viaduct.obj --climb 0.6 %s --json", walks[i])->out);
        assert_contains(wanted, "complete");
        assert_string_equal(run_wits("path one.pack %s --json", walks[i])->out, wanted);
        free(wanted);
    }
}

TEST(a_packed_scene_takes_a_seed_params_and_a_level_and_is_checked) {
    write_file("open.map", "....\n....\n....\n....\n");
    write_file("free.yaml", "scene: free\nlevel: {cell_size: 5, rows: ['...']}\n"
                            "kinds: {z: {chart: '" WITS_CONTENT "/zombie.yaml'}}\nagents: [{kind: z, count: 9}]\n");
    pack("free.yaml " CONTENT "courtyard.yaml --output two.pack");
    assert_alike("run", "free.yaml", "two.pack#free", "--seconds 5 --seed 7 --set z.walk_weight=99 --json");
    assert_alike("run", "free.yaml", "two.pack#free", "--seconds 5 --level open.map --json");
    assert_contains(run_wits("check two.pack#courtyard")->out, "proved sound");
    const command_result* result = run_wits("check two.pack#courtyard --set slack=0");
    assert_contains(result->out, "guard.yaml:21:13: warning: flicker");
    assert_contains(result->out, "wits step 'two.pack#guard' --set slack=0");
    assert_refused("run two.pack", "more than one scene");
    assert_refused("step two.pack#gaurd", "did you mean 'guard'?");
    assert_refused("solve two.pack", "two.pack: error: this pack has no puzzle");
    assert_refused("path two.pack#free --from 1,1 --to 2,2 --height 3", "only for .obj");
}

TEST(libwits_alone_runs_a_packed_scene_to_the_hash_of_wits_run) {
    pack(CONTENT "viaduct.yaml --output scene.pack");
    assert_int_equal(system("'" WITS_RUN_PACK "' scene.pack 10 2 scene.save >hash.txt"), 0);
    char line[64] = "";
    FILE* file = fopen("hash.txt", "r");
    assert_non_null(fgets(line, sizeof line, file));
    fclose(file);
    assert_contains(line, "Hash: ");
    assert_contains(run_wits("run " CONTENT "viaduct.yaml --seconds 10")->out, line);
}

TEST(the_bytes_do_not_depend_on_where_the_files_are) {
    assert_int_equal(system("rm -rf elsewhere && cp -r " CONTENT " elsewhere"), 0);
    pack(CONTENT "lair.yaml " CONTENT "viaduct.yaml " CONTENT "water_jugs.yaml " CONTENT
                 "ufo_waves.yaml --output a.pack");
    pack("elsewhere/lair.yaml ./elsewhere/viaduct.yaml elsewhere/water_jugs.yaml elsewhere/ufo_waves.yaml --output "
         "b.pack");
    assert_int_equal(system("cmp a.pack b.pack"), 0);

    write_file("outer.yaml", "chart: outer\nstates: {a: {include: '" WITS_CONTENT "/door.yaml'}}\n");
    write_file("far.yaml", "scene: far\nlevel: '" WITS_CONTENT "/viaduct.obj'\n"
                           "kinds: {z: {chart: '" WITS_CONTENT "/zombie.yaml'}}\n");
    pack("outer.yaml far.yaml --output far.pack");
    assert_int_equal(system("grep -q door.yaml far.pack && ! grep -q content/ far.pack"), 0);
}

TEST(namesakes_are_shared_numbered_or_refused) {
    mkdir("other", 0777);
    write_file("other/guard.yaml", "chart: statue\nstates: {still: {}}\n");
    write_file("both.yaml",
               "scene: both\nlevel: {rows: ['....']}\nagents: [{kind: a, count: 1}, {kind: b, count: 1}]\n"
               "kinds: {a: &a {chart: other/guard.yaml}, b: {chart: '" WITS_CONTENT "/guard.yaml'}, c: *a}\n");
    pack("both.yaml other/guard.yaml --output both.pack");
    assert_alike("run", "both.yaml", "both.pack", "--seconds 1 --json");
    const char* listed = run_wits("pack both.pack --json")->out;
    assert_contains(listed, "{\"entries\": [{\"kind\": \"chart\", \"name\": \"guard\", \"bytes\": ");
    assert_contains(listed, "\"guard-2\"");
    assert_null(strstr(listed, "guard-3"));
    assert_refused("pack other/guard.yaml " CONTENT "guard.yaml --output x.pack", "another chart named 'guard'");
}

TEST(a_level_brings_its_index_only_when_asked) {
    write_file("wall.map", ".....\n..#..\n.....\n");
    pack("wall.map --output plain.pack");
    pack("wall.map --index --radius 0.25 --output indexed.pack");
    struct stat plain;
    struct stat indexed;
    assert_int_equal(stat("plain.pack", &plain) | stat("indexed.pack", &indexed), 0);
    assert_true(indexed.st_size > 2 * plain.st_size);
    assert_alike("path", "wall.map", "indexed.pack", "--from 0.5,1.2 --to 4.5,1.2 --radius 0.25 --json");
    assert_refused("pack plain.pack --index --output x.pack", "do not change a pack");
}

TEST(a_c_array_compiles_and_holds_the_same_bytes) {
    write_file("odd.yaml", "chart: '*/ ?\?/ \"'\nstates: {a: {}}\n");
    pack("odd.yaml --output odd.pack");
    pack("odd.pack --output '3d game.c'");
    pack("odd.yaml --output int.h");
    write_file("user.c", "#include \"int.h\"\n#include \"int.h\"\n#include <stdio.h>\n"
                         "extern const unsigned char the_3d_game_pack[];\nextern const size_t the_3d_game_pack_size;\n"
                         "int main(void) {\n    fwrite(int_pack, 1, int_pack_size, stdout);\n"
                         "    fwrite(the_3d_game_pack, 1, the_3d_game_pack_size, stdout);\n}\n");
    assert_int_equal(system("'" WITS_COMPILER "' -std=c11 -Wall -Wextra -Wpedantic -Werror user.c '3d game.c' -o user"
                            " && ./user >twice.bin && cat odd.pack odd.pack | cmp - twice.bin"),
                     0);
}

TEST(a_fault_is_found_when_packing_and_leaves_the_old_pack) {
    pack(CONTENT "door.yaml --output kept.pack");
    write_file("bad.yaml", "chart: bad\nstates:\n  a:\n    transitions:\n      - {after: 1, to: nowhere}\n");
    write_file("bad_scene.yaml", "scene: s\nlevel: {rows: ['..']}\nkinds: {k: {chart: bad.yaml}}\n");
    write_file("bad_puzzle.yaml", "puzzle: p\nvars: {n: true}\nmoves: {m: {do: n = false}}\nwin: q\n");
    assert_refused("pack bad.yaml --output kept.pack", "bad.yaml:5:");
    assert_refused("pack bad_scene.yaml --output kept.pack", "bad.yaml:5:");
    assert_refused("pack bad_puzzle.yaml --output kept.pack", "bad_puzzle.yaml:4:");
    assert_refused("pack absent.yaml --output kept.pack", "absent.yaml: error: cannot open it");
    assert_refused("pack bad.yaml", "--output");
    assert_refused("pack kept.pack --output bad.yaml", "choose another ending");
    assert_contains(run_wits("step kept.pack key")->out, "closed");
    assert_int_equal(system("head -c 100 kept.pack >cut.pack"), 0);
    assert_refused("check cut.pack", "cut.pack: error: this pack is damaged: it has been cut short");
}

TEST(an_scxml_chart_keeps_its_dialect) {
    write_file("lamp.scxml", "<scxml xmlns='http://www.w3.org/2005/07/scxml' version='1.0'>\n"
                             "<state id='off'><transition event='press' target='on'/></state>\n"
                             "<state id='on'><onentry><raise event='blow'/></onentry>\n"
                             "<transition event='blow' target='broken'/></state><state id='broken'/></scxml>\n");
    pack("lamp.scxml --output lamp.pack");
    assert_alike("step", "lamp.scxml", "lamp.pack", "press.hard --json");
    assert_contains(run_wits("step lamp.pack press.hard")->out, "broken");
}

TEST(a_scene_from_a_packs_file_reloads_and_every_allocation_may_fail) {
    write_file("lone.yaml", "scene: lone\nlevel: {rows: ['..']}\nkinds: {k: {chart: 'charts.pack#door'}}\n");
    pack(CONTENT "door.yaml --output charts.pack");
    pack("lone.yaml --output lone.pack");
    wits_scene* scene = NULL;
    counting_allocator counter;
    wits_scene_options options;
    wits_scene_options_init(&options);
    options.allocator = &counter.allocator;
    for (int call = 1; !scene; call++) {
        counting_allocator_init(&counter, call);
        wits_error error = {0};
        scene = wits_load_scene("lone.pack", &options, &error);
        assert_true(scene || (error.status == WITS_NO_MEMORY && counter.live_bytes == 0));
    }
    counter.refuse_call = 0;
    write_file("door.yaml", "chart: curtain\nstates: {drawn: {}}\n");
    pack("door.yaml --output lone.pack");
    assert_int_equal(wits_scene_reload(scene, NULL), WITS_OK);
    assert_string_equal(wits_chart_title(wits_world_kind_chart(wits_scene_world(scene), 0)), "curtain");
    wits_scene_destroy(scene);
    assert_int_equal(counter.live_bytes, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_shipped_file_packs_and_behaves_as_its_source),
        cmocka_unit_test(a_packed_scene_takes_a_seed_params_and_a_level_and_is_checked),
        cmocka_unit_test(libwits_alone_runs_a_packed_scene_to_the_hash_of_wits_run),
        cmocka_unit_test(the_bytes_do_not_depend_on_where_the_files_are),
        cmocka_unit_test(namesakes_are_shared_numbered_or_refused),
        cmocka_unit_test(a_level_brings_its_index_only_when_asked),
        cmocka_unit_test(a_c_array_compiles_and_holds_the_same_bytes),
        cmocka_unit_test(a_fault_is_found_when_packing_and_leaves_the_old_pack),
        cmocka_unit_test(an_scxml_chart_keeps_its_dialect),
        cmocka_unit_test(a_scene_from_a_packs_file_reloads_and_every_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
