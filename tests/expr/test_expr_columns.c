// Random conditions give the same answers and faults over columns as they do one instance at a time.
#include "support/support.h"

#include "base/random.h"
#include "expr/declare.h"
#include "expr/evaluate.h"
#include "expr/parser.h"

#include <stdio.h>
#include <string.h>

enum {
    WORDS = 3,
    INSTANCES = 64 * WORDS,
    FLOAT_CELLS = 2,
    CELLS = 8,
};

// In a form, B, I and F stand for a smaller expression of that type. Those that have none come first.
static const char* const bool_forms[] = {"p",
                                         "true",
                                         "(x < 1.0)",
                                         "(n >= 2)",
                                         "(B and B)",
                                         "(B or B)",
                                         "(not B)",
                                         "(B == B)",
                                         "(B != p)",
                                         "(F < F)",
                                         "(F <= F)",
                                         "(F > F)",
                                         "(F >= F)",
                                         "(F == F)",
                                         "(F != F)",
                                         "(I < I)",
                                         "(I <= I)",
                                         "(I > I)",
                                         "(I >= I)",
                                         "(I == I)",
                                         "(I != I)",
                                         "if(B, B, B)",
                                         "any(k, 0, m % 4, row[k] > I)"};
static const char* const int_forms[] = {"n",
                                        "m",
                                        "2",
                                        "row[1]",
                                        "(I + I)",
                                        "(I - I)",
                                        "(I * I)",
                                        "int(I / I)",
                                        "(I % I)",
                                        "min(I, I)",
                                        "max(I, I)",
                                        "abs(I)",
                                        "(-I)",
                                        "pow(I, I)",
                                        "int(F)",
                                        "int(B)",
                                        "row[I]",
                                        "if(B, I, I)",
                                        "sum(k, 0, 2, I * k)"};
static const char* const float_forms[] = {"x",       "y",         "0.0",      "1.0",       "(F + F)",    "(F - F)",
                                          "(F * F)", "(F / F)",   "(F % F)",  "min(F, F)", "max(F, F)",  "abs(F)",
                                          "(-F)",    "pow(F, F)", "float(I)", "(F * I)",   "if(B, F, F)"};

static void write_expression(FILE* out, wits_random* random, char type, int depth) {
    const char* const* forms = type == 'B' ? bool_forms : type == 'I' ? int_forms : float_forms;
    int count = type == 'B'   ? WITS_COUNT_OF(bool_forms)
                : type == 'I' ? WITS_COUNT_OF(int_forms)
                              : WITS_COUNT_OF(float_forms);
    for (const char* next = forms[wits_random_below(random, depth > 0 ? (uint64_t)count : 4)]; *next; next++) {
        if (strchr("BIF", *next)) {
            write_expression(out, random, *next, depth - 1 - (int)wits_random_below(random, 2));
        } else {
            fputc(*next, out);
        }
    }
}

static wits_program declare_columns(void) {
    static const char* const names[][2] = {{"x", "0.0"}, {"y", "0.0"},   {"n", "0"},
                                           {"m", "0"},   {"p", "false"}, {"row", "[0, 0, 0]"}};
    wits_program program = {.allocator = wits_allocator_or_default(NULL)};
    wits_error error;
    for (int i = 0; i < WITS_COUNT_OF(names); i++) {
        wits_declaration declaration = {{.text = names[i][0]}, {.text = names[i][1]}, .reads = WITS_READS_OUTSIDE};
        assert_int_equal(wits_declare(&program, &declaration, &error), WITS_OK);
    }
    assert_int_equal(program.starts.count, CELLS);
    return program;
}

static void fill_columns(wits_cell* cells, wits_random* random) {
    static const float floats[] = {0, -0.0f, 1, 1, -1, 0.5f, 2, 3.25f, -7, 1e30f, INFINITY, NAN};
    static const int32_t ints[] = {0, 0, 1, 1, 2, 2, 3, -1, -5, 40000, INT32_MAX, INT32_MIN};
    for (int i = 0; i < CELLS * INSTANCES; i++) {
        uint32_t pick = wits_random_below(random, WITS_COUNT_OF(ints));
        cells[i] = i < FLOAT_CELLS * INSTANCES ? (wits_cell){.f = floats[pick]} : (wits_cell){ints[pick]};
    }
}

// Counts the answers that were false, true and faults.
static void compare_ways(wits_frame frame, int node, const char* text, wits_random* random, int* answers) {
    uint64_t wanted[WORDS] = {UINT64_MAX, 0, wits_random_next(random)};
    uint64_t holds[WORDS] = {0};
    uint64_t faults[WORDS] = {0};
    wits_test_columns(&frame, node, (wits_batch){0, WORDS, wanted, holds, faults});
    for (int i = 0; i < INSTANCES; i++) {
        frame.instance = i;
        frame.fault = WITS_FAULT_NONE;
        int single = wits_evaluate(&frame, node).i;
        single = !(wanted[i / 64] >> i % 64 & 1) ? 0 : frame.fault ? 2 : single;
        int in_columns = (int)(holds[i / 64] >> i % 64 & 1) + 2 * (int)(faults[i / 64] >> i % 64 & 1);
        if (single != in_columns) {
            fail_msg("instance %d: %d singly, %d in columns, for %s", i, single, in_columns, text);
        }
        answers[in_columns]++;
    }
}

TEST(columns_agree_with_single_evaluation) {
    static wits_cell cells[CELLS * INSTANCES];
    wits_random random = wits_random_stream(7, 0);
    wits_program program = declare_columns();
    int answers[4] = {0};
    for (int round = 0; round < 4000; round++) {
        char text[16384] = "";
        FILE* out = fmemopen(text, sizeof text - 1, "w");
        assert_non_null(out);
        write_expression(out, &random, 'B', 1 + round % 6);
        fclose(out);

        wits_error error;
        wits_parser parser = wits_parser_begin(&program, (wits_snippet){.text = text}, &error);
        int node = wits_parse_as(&parser, WITS_BOOL, "a condition");
        if (wits_parser_end(&parser)) {
            fail_msg("%s", error.message);
        }
        fill_columns(cells, &random);
        compare_ways((wits_frame){.program = &program, .cells = cells, .stride = INSTANCES}, node, text, &random,
                     answers);
    }
    assert_true(answers[1] > 50000 && answers[2] > 20000);
    wits_program_release(&program);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(columns_agree_with_single_evaluation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
