// Reading .obj files.
#include "support/nav/solids.h"

#include <wits/load_level.h>

#include <math.h>
#include <stdio.h>
#include <string.h>

#define SQUARE "v 0 1 0\nv 0 1 4\nv 4 1 4\nv 4 1 0\n"

static wits_level* load_text(const char* text, const wits_level_options* level, wits_error* error) {
    wits_load_level_options options;
    wits_load_level_options_init(&options);
    options.level = level;
    return wits_load_level(write_file("level.obj", text), &options, error);
}

// Every triangle must face up, so that any that strays outside a face adds to the area.
static void check_floor(const char* text, double area) {
    wits_error error;
    wits_level* level = load_text(text, NULL, &error);
    if (!level) {
        fail_msg("%d:%d: %s", error.line, error.column, error.message);
    }
    int count = 0;
    const wits_vec3* corners = wits_level_triangles(level, &count);
    double sum = 0;
    for (const wits_vec3* c = corners; c < corners + count; c += 3) {
        double twice = (c[1].z - c[0].z) * (c[2].x - c[0].x) - (c[1].x - c[0].x) * (c[2].z - c[0].z);
        assert_true(twice > 0);
        assert_near(c[0].y + c[1].y + c[2].y, 3, 1e-6);
        sum += twice / 2;
    }
    assert_near(sum, area, 1e-4 * area);
    wits_level_destroy(level);
}

TEST(files_are_read_as_exporters_write_them) {
    check_floor(SQUARE "f 1 2 3\nf 1 3 4", 16);
    check_floor(SQUARE "f -4 -3 -2 -1\n" SQUARE "f -4 -3 -2\nv 9 9 9\n", 24);
    check_floor("f 1 2 3 4\n" SQUARE, 16);
    check_floor(SQUARE "vt 0 0\nvn 0 1 0\nf 1/1/1 2//1 3/1 4/-1/\n", 16);
    check_floor("mtllib absent.mtl\no Büro\n" SQUARE "g a b\nusemtl x\ns off\nf 1 2 3\ng\nl 1 2\np 1\nf 1 3 4\n", 16);
    check_floor("\xEF\xBB\xBFv 0 1 0\r\nv 0 1 4\r\nv 4 1 4\r\n\r\nf 1 2 3\r\n\x1A", 8);
    check_floor("v 0 1 0\rv 0 1 4\rv 4 1 4\rf 1 2 3\r", 8);
    check_floor("  v\t-0 +1. .0 1\nv  0 10E-1 4e+0 0.5 0.5 0.5  \nv 4.000 1 4 # far\n\tf\t1  2 3 # a face\n", 8);
    check_floor("# from C:\\levels\\\n" SQUARE "g long \\\n Name\nf 1 2 \\\r\n 3\\ \n4\n", 16);
}

TEST(concave_faces_keep_their_shape) {
    const char* faces[] = {"f 1 2 3 4", "f 2 3 4 1", "f 3 4 1 2", "f 4 1 2 3"};
    for (int i = 0; i < 4; i++) {
        char text[256];
        snprintf(text, sizeof text, "v -1 1 0\nv 0 1 9\nv 1 1 0\nv 0 1 3\n%s\n", faces[i]);
        check_floor(text, 6);
    }
    check_floor("v 0 1 0\nv 0 1 2\nv 0 1 4\nv 1 1 4\nv 1 1 1\nv 3 1 1\nv 3 1 4\nv 4 1 4\nv 4 1 0\nf 1 2 3 4 5 6 7 8 9",
                10);
    check_floor(SQUARE "v 1 1 1\nv 3 1 1\nv 3 1 3\nv 1 1 3\nf 1 2 3 4 1 5 6 7 8 5\n", 12);
}

static const char* star_of(int corners) {
    static char text[1 << 18];
    size_t used = 0;
    for (int i = 0; i < corners; i++) {
        double angle = 6.283185307 * i / corners;
        double radius = i % 2 ? 10 : 20;
        used += (size_t)snprintf(text + used, 64, "v %.5f 1 %.5f\n", radius * sin(angle), radius * cos(angle));
    }
    for (int i = 0; i < corners; i++) {
        used += (size_t)snprintf(text + used, 64, i ? " %d" : "f %d", i + 1);
    }
    return text;
}

TEST(a_face_may_have_hundreds_of_corners) {
    check_floor(star_of(600), 600 * 100 * sin(6.283185307 / 600));
    wits_error error;
    assert_null(load_text(star_of(4097), NULL, &error));
    assert_int_equal(error.status, WITS_TOO_LARGE);
}

TEST(faces_that_cross_themselves_or_have_no_area_give_an_answer) {
    wits_level* level = load_text(SQUARE "f 1 2 3\nf 1 3 2 4\nf 1 1 1 1 1\nf 1 2 1 2\nf 1 3 2 4 1 3 4 2\n", NULL, NULL);
    assert_non_null(level);
    wits_level_destroy(level);
}

static void check_fault(const char* text, int line, int column, const char* words) {
    wits_error error;
    assert_null(load_text(text, NULL, &error));
    assert_contains(error.message, words);
    assert_string_equal(error.file, "level.obj");
    assert_int_equal(error.line, line);
    assert_int_equal(error.column, column);
}

TEST(comments_and_names_may_be_in_any_code_page) {
    check_floor("# caf\xE9\no T\xFCr\nusemtl \xCF\xEE\xEB\n" SQUARE "f 1 2 3 4\n", 16);
    check_floor("o \x95\x5C\n" SQUARE "f 1 2 3 4\n", 16); // In Shift JIS it ends in the byte of a backslash.
    check_floor(SQUARE "\xEF\xBB\xBF"
                       "f 1 2 3 4\n",
                16);
}

TEST(faults_have_a_line_and_a_column) {
    check_fault(SQUARE "f 1 2 3\n# f\nf 1 2 5\n", 7, 7, "no vertex 5; the file has 4");
    check_fault(SQUARE "f 1 \\\r\n 0/1 2\n", 6, 2, "numbered from 1");
    check_fault(SQUARE "f -5 1 2\n" SQUARE, 5, 3, "only 4 come before");
    check_fault(SQUARE "f 1 2 4294967299\n", 5, 7, "'4294967299' is not the number of a vertex");
    check_fault(SQUARE "f 1 2.0 3\n", 5, 5, "'2.0' is not the number");
    check_fault(SQUARE "f 1 2\n", 5, 1, "three corners");
    check_fault("v 0 0 0\nv 1 2\n", 2, 1, "three numbers");
    check_fault("v 0 nan 0\n", 1, 5, "'nan' is not a number");
    check_fault("v 0 1.#QNAN 0\n", 1, 5, "is not a number");
    check_fault("v 0 0 1.5x\n", 1, 7, "'1.5x' is not a number");
    check_fault("v 0,5 0 0\n", 1, 3, "decimals with a point");
    check_fault("v 0 0 -1e39\n", 1, 7, "too large");
    check_fault("v1 2 3\n", 1, 1, "'v1' is not a statement");
    check_fault("V 1 2 3\n", 1, 1, "'V' is not a statement");
    check_fault("v 1 2 3\n\xFF\xFE", 2, 1, "'?\?' is not a statement");
    check_fault("v 1 2\xB5 3\n", 1, 5, "'2?' is not a number");
    check_fault(SQUARE, 1, 1, "4 vertices and no faces");
    check_fault("", 1, 1, "no faces");
    check_fault(SQUARE "f 4 3 2 1\n", 0, 0, "flip the winding");
}

TEST(any_allocation_may_fail) {
    wits_level* level = NULL;
    for (int refused = 1; !level; refused++) {
        counting_allocator counter;
        counting_allocator_init(&counter, refused);
        wits_level_options options;
        wits_level_options_init(&options);
        options.allocator = &counter.allocator;
        wits_error error;
        level = load_text(SQUARE "f 1 2 3 4\n", &options, &error);
        assert_true(level ? counter.calls < refused : error.status == WITS_NO_MEMORY);
        wits_level_destroy(level);
        assert_int_equal(counter.live_bytes, 0);
    }
}

// Saves hold a digest of the vertices. Each of these is all but halfway between two floats, and strtof picks the other.
TEST(vertices_are_the_floats_that_stored_saves_expect) {
    wits_level* level = load_text("v -0.020991525612771511 0 0.0022856773575767875\n"
                                  "v -8.2968067727051675e-04 0 4\nv 4 0 -2.6170614175498486e-02\nf 1 2 3\n",
                                  NULL, NULL);
    const wits_vec3* corners = wits_level_triangles(level, &(int){0});
    assert_true(corners[0].x == -0x1.57ecd8p-6f && corners[0].z == 0x1.2b969ap-9f);
    assert_true(corners[1].x == -0x1.b2fddcp-11f && corners[2].z == -0x1.acc782p-6f);
    wits_level_destroy(level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(files_are_read_as_exporters_write_them),
        cmocka_unit_test(concave_faces_keep_their_shape),
        cmocka_unit_test(a_face_may_have_hundreds_of_corners),
        cmocka_unit_test(faces_that_cross_themselves_or_have_no_area_give_an_answer),
        cmocka_unit_test(faults_have_a_line_and_a_column),
        cmocka_unit_test(any_allocation_may_fail),
        cmocka_unit_test(comments_and_names_may_be_in_any_code_page),
        cmocka_unit_test(vertices_are_the_floats_that_stored_saves_expect),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
