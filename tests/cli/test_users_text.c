// Whatever a user calls things stays text in all that the command writes, and XML reads nothing but its own file.
#include "support/support.h"

#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Each mark is followed by a word that would show if it got out. These are one text: as it is, in YAML and in XML.
#define ODD "q\" <b>&amp; \\N */ ?\?/\n#error é漢字 %s %n ]]> ';--> \\"
#define ODD_YAML "\"q\\\" <b>&amp; \\\\N */ ?\?/\\n#error é漢字 %s %n ]]> ';--> \\\\\""
#define ODD_CSV "\"q\"\" <b>&amp; \\N */ ?\?/\n#error é漢字 %s %n ]]> ';--> \\\""
#define ODD_XML "q&quot;&lt;b>&amp;amp;\\N*/?\?/é漢字%s]]&gt;';\\"
#define ODD_EVENT "q&quot;&lt;b>&amp;\\N*/?\?/é漢字%s]]&gt;'\\" // A semicolon would part two events.

// A file's name, without its ending, and the same in a shell's single quotes.
#define ODD_FILE "q\" <b>& \\N ?\?\n#error é漢字 %s"

static int write_content(void** unused) {
    (void)unused;
    write_file("chart.yaml",
               "chart: " ODD_YAML "\nevents: [go]\nstates: {a: {transitions: [{on: go, to: b}]}, b: {}}\n");
    write_file("table.csv", "state,event,next\n" ODD_CSV "," ODD_CSV ",b\nb,go," ODD_CSV "\nb,stop,c\n");
    write_file("ids.scxml", "<scxml xmlns='http://www.w3.org/2005/07/scxml' name=\"" ODD_XML "\"><state id=\"" ODD_XML
                            "\"><onentry><log label=\"" ODD_XML "\"/></onentry><transition event=\"go " ODD_EVENT
                            "\" target='b'/></state><state id='b'/></scxml>");
    write_file(ODD_FILE ".csv", "state,event,next\na,go,b\n");
    write_file("puzzle.yaml", "puzzle: " ODD_YAML "\nlabel: " ODD_YAML "\nvars: {lit: false}\nwin: lit\n"
                              "moves: {flip: {label: " ODD_YAML ", do: [lit = not lit]}}\n");
    write_file("waves.yaml",
               "waves: " ODD_YAML "\nrounds: 1\nrules: [{trials: 1, kinds: {" ODD_YAML ": {weight: 1}}}]\n");
    write_file("scene.yaml", "scene: " ODD_YAML "\nlevel: {rows: ['....#.', '....#.']}\nroutes: {" ODD_YAML
                             ": [[1, 1], [5.5, 1]]}\nkinds: {" ODD_YAML ": {chart: table.csv}}\n"
                             "agents: [{kind: " ODD_YAML ", at: [1, 1], route: " ODD_YAML "}]\n");
    write_file(ODD_FILE ".map", "....\n....\n");
    return 0;
}

static const char* const charts[] = {"chart.yaml", "table.csv", "ids.scxml", "'" ODD_FILE ".csv'"};

// The command prints lines of JSON, in which the other script is still there if `shows_name`.
static void assert_json(const command_result* result, bool shows_name) {
    assert_string_equal(result->err, "");
    assert_true(result->status <= 1 && result->out[0]);
    bool is_shown = false;
    for (const char* next = result->out; *next; next += strspn(next, "\n")) {
        json_error_t error;
        json_t* value = json_loads(next, JSON_DISABLE_EOF_CHECK, &error);
        if (!value) {
            fail_msg("%s in: %s", error.text, next);
        }
        char* again = json_dumps(value, 0);
        is_shown |= strstr(again, "q\\\"") && strstr(again, "é漢字");
        free(again);
        json_decref(value);
        next += error.position;
    }
    assert_true(is_shown || !shows_name);
}

TEST(json) {
    for (int i = 0; i < 4; i++) {
        assert_json(run_wits("step %s go --json", charts[i]), i == 1 || i == 2);
        assert_json(run_wits("check %s --json --unhandled", charts[i]), i > 0);
        assert_json(run_wits("graph %s --json", charts[i]), true);
        assert_json(run_wits("header %s --json", charts[i]), i == 1 || i == 2);
        assert_json(run_wits("pack %s --output all.pack --json", charts[i]), i == 3);
    }
    assert_json(run_wits("solve puzzle.yaml --json"), false);
    assert_json(run_wits("graph puzzle.yaml --json"), true);
    assert_json(run_wits("waves waves.yaml --json"), true);
    assert_json(run_wits("check scene.yaml --json"), true);
    assert_json(run_wits("run scene.yaml --seconds 0.1 --json"), true);
    assert_json(run_wits("run scene.yaml --seconds 0.1 --json --trace -"), true);

    json_t* summary = json_loads(run_wits("run scene.yaml --seconds 0.1 --json")->out, 0, NULL);
    assert_non_null(json_object_get(json_object_get(summary, "entries"), ODD));
    json_decref(summary);
}

static void assert_no_markup(const char* out) {
    assert_null(strstr(out, "<b>&"));
    assert_null(strstr(out, "\n#error"));
    assert_null(strstr(out, "]]>"));
}

TEST(dot_and_mermaid) {
    for (int i = 0; i < 5; i++) {
        const char* file = i < 4 ? charts[i] : "puzzle.yaml";
        const char* out = run_wits("graph %s --format dot", file)->out;
        assert_contains(out, "q&quot;");
        assert_no_markup(out);
        out = run_wits("graph %s --format mermaid", file)->out;
        assert_contains(out, i == 0 || i == 3 ? "stateDiagram" : "q#34;");
        assert_no_markup(out);
        assert_null(strstr(out, ";-->"));
    }
}

// The SCXML reader has all of a file parsed before it finds that it is no chart.
static void assert_sound_xml(const char* path) {
    assert_int_equal(rename(path, "picture.scxml"), 0);
    assert_contains(run_wits("step picture.scxml")->err, "the outermost element needs");
}

TEST(pictures) {
    assert_int_equal(run_wits("run scene.yaml --seconds 0.1 --picture run.svg")->status, 0);
    assert_sound_xml("run.svg");
    assert_int_equal(run_wits("path '%s.map' --from 1,1 --to 3,1 --picture path.svg", ODD_FILE)->status, 0);
    assert_sound_xml("path.svg");
    if (system("dot -V 2>/dev/null") != 0) {
        skip();
    }
    for (int i = 0; i < 5; i++) {
        const command_result* result = run_wits("graph %s --format svg", i < 4 ? charts[i] : "puzzle.yaml");
        assert_string_equal(result->err, "");
        assert_contains(result->out, "&lt;b&gt;&amp;");
        assert_no_markup(result->out);
        assert_sound_xml(write_file("graph.svg", result->out));
    }
}

#define COMPILE "'" WITS_COMPILER "' -std=c11 -Wall -Werror -fsyntax-only "

TEST(generated_c_compiles) {
    for (int i = 0; i < 4; i++) {
        assert_int_equal(run_wits("header %s --output names.h", charts[i])->status, 0);
        assert_int_equal(system(COMPILE "names.h"), 0);
    }
    assert_int_equal(run_wits("header table.csv --prefix '%s' --output names.h", ODD_FILE)->status, 0);
    assert_int_equal(system(COMPILE "names.h"), 0);
    assert_int_equal(run_wits("pack scene.yaml puzzle.yaml --output '%s.c'", ODD_FILE)->status, 0);
    assert_int_equal(system(COMPILE "'" ODD_FILE ".c'"), 0);
}

TEST(a_files_name_in_another_encoding_and_characters_that_cannot_be_seen) {
    const char* file = write_file("caf\xE9.csv", "state,event,next\na\xEF\xBF\xBFz,go,b\xE2\x80\xAEy\x01\n");
    assert_json(run_wits("graph %s --json", file), false);
    assert_contains(run_wits("pack %s --output all.pack --json", file)->out, "\"caf\xEF\xBF\xBD\"");
    assert_int_equal(run_wits("header %s --output names.h", file)->status, 0);
    assert_int_equal(system(COMPILE "names.h"), 0);
    const char* dot = run_wits("graph %s", file)->out;
    assert_contains(dot, "<b>caf\xEF\xBF\xBD</b>");
    assert_contains(dot, "<b>a z</b>");
}

static void assert_xml_refused(const char* doctype, const char* use, const char* reason) {
    char text[2048];
    snprintf(text, sizeof text, "%s<scxml xmlns='http://www.w3.org/2005/07/scxml'><state id='a'>%s</state></scxml>",
             doctype, use);
    const command_result* result = run_wits("step %s", write_file("entity.scxml", text));
    assert_int_equal(result->status, 2);
    assert_contains(result->err, reason);
    snprintf(text, sizeof text,
             "%s<map orientation='orthogonal' width='1' height='1' tilewidth='8' tileheight='8'>"
             "<layer name='w' width='1' height='1'><data encoding='csv'>%s</data></layer></map>",
             doctype, use);
    result = run_wits("path %s --solid w --from 0.5,0.5 --to 0.5,0.5", write_file("entity.tmx", text));
    assert_int_equal(result->status, 2);
    assert_contains(result->err, reason);
}

TEST(xml_entities_read_no_file_and_do_not_expand) {
    write_file("other.txt", "0");
    write_file("other.dtd", "<!ENTITY e '0'>");
    assert_xml_refused("<!DOCTYPE x [<!ENTITY e SYSTEM 'other.txt'>]>", "&e;", "write the entities out");
    assert_xml_refused("<!DOCTYPE x [<!ENTITY % p SYSTEM 'other.dtd'>%p;]>", "&e;", "write the entities out");
    assert_xml_refused("<!DOCTYPE x [<!ENTITY a '0'><!ENTITY e '&a;&a;&a;'>]>", "&e;", "write the entities out");
    assert_xml_refused("<!DOCTYPE x SYSTEM 'other.dtd'>", "&e;", "write the entities out");
    assert_xml_refused("", "<include xmlns='http://www.w3.org/2001/XInclude' href='other.txt'/>", "XInclude");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(json),
        cmocka_unit_test(dot_and_mermaid),
        cmocka_unit_test(pictures),
        cmocka_unit_test(generated_c_compiles),
        cmocka_unit_test(a_files_name_in_another_encoding_and_characters_that_cannot_be_seen),
        cmocka_unit_test(xml_entities_read_no_file_and_do_not_expand),
    };
    return cmocka_run_group_tests(tests, write_content, NULL);
}
