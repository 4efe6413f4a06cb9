// The expression language, with no chart around it.
#include "support/support.h"

#include "base/random.h"
#include "expr/declare.h"
#include "expr/evaluate.h"
#include "expr/parser.h"

#include <stdio.h>
#include <string.h>

typedef struct outcome {
    wits_status status; ///< WITS_FAILED if it compiled, and then had a fault.
    wits_error error;
    wits_type type;
    double value;
    bool is_folded;
    wits_cell cells[16];
} outcome;

static wits_program sample_program(void) {
    static const wits_declaration declarations[] = {
        {{.text = "limit"}, {.text = "10"}, .reads = 0},
        {{.text = "minutes"}, {.text = "[1, 2, 5, limit]"}, .reads = 0},
        {{.text = "zero"}, {.text = "0"}, .reads = WITS_READS_STATE, .is_writable = true},
        {{.text = "seven"},
         {.text = "7"},
         {.text = "0"},
         {.text = "limit"},
         .reads = WITS_READS_STATE,
         .is_writable = true},
        {{.text = "half"}, {.text = "0.5"}, .reads = WITS_READS_STATE, .is_writable = true},
        {{.text = "yes"}, {.text = "true"}, .reads = WITS_READS_STATE, .is_writable = true},
        {{.text = "squares"},
         {.text = "index * index"},
         .size = {.text = "4"},
         .reads = WITS_READS_STATE,
         .is_writable = true},
        {{.text = "거리"}, {.text = "2.5"}, .reads = WITS_READS_OUTSIDE},
    };
    wits_program program = {.allocator = wits_allocator_or_default(NULL)};
    wits_error error;
    for (int i = 0; i < WITS_COUNT_OF(declarations); i++) {
        assert_int_equal(wits_declare(&program, &declarations[i], &error), WITS_OK);
    }
    return program;
}

static outcome run_text(const char* text, bool is_assignment) {
    outcome result = {0};
    wits_program program = sample_program();
    memcpy(result.cells, program.starts.items, (size_t)program.starts.count * sizeof(wits_cell));
    wits_parser parser = wits_parser_begin(&program, (wits_snippet){.text = text}, &result.error);
    int node =
        is_assignment ? wits_parse_assignment(&parser, wits_parser_take(&parser)) : wits_parse_expression(&parser);
    result.status = wits_parser_end(&parser);
    if (!result.status) {
        wits_frame frame = {.program = &program, .cells = result.cells, .stride = 1};
        result.type = wits_node_type(&parser, node);
        result.is_folded = program.nodes.items[node].op == WITS_OP_CONSTANT;
        result.value = wits_cell_number(wits_evaluate(&frame, node), result.type);
        result.status = frame.fault ? wits_fail_fault(&frame, WITS_FAILED, (wits_source){0}, &result.error) : WITS_OK;
    }
    wits_program_release(&program);
    return result;
}

static void expect_result(const char* text, wits_type type, double value) {
    outcome result = run_text(text, false);
    if (result.status || result.type != type || result.value != value) {
        fail_msg("%s gave %s %.9g %s", text, wits_type_text(result.type), result.value, result.error.message);
    }
}

static void expect_error(const char* text, bool is_assignment, wits_status status, const char* words) {
    outcome result = run_text(text, is_assignment);
    if (result.status != status || !strstr(result.error.message, words)) {
        fail_msg("%.80s gave '%s': %s", text, wits_status_text(result.status), result.error.message);
    }
}

static void expect_refusal(const char* text, const char* words) {
    expect_error(text, false, WITS_INVALID, words);
}

static void expect_fault(const char* text, const char* words) {
    expect_error(text, false, WITS_FAILED, words);
}

TEST(operators_bind_as_in_arithmetic) {
    expect_result("1 + 2 * seven", WITS_INT, 15);
    expect_result("(1 + 2) * seven", WITS_INT, 21);
    expect_result("seven - 2 - 1", WITS_INT, 4);
    expect_result("-seven * -2", WITS_INT, 14);
    expect_result("seven-1", WITS_INT, 6);
    expect_result("seven\xC2\xA0-\xC2\xA0 seven", WITS_INT, 0);
    expect_result("yes or yes and false", WITS_BOOL, 1);
    expect_result("not seven < 3 and yes", WITS_BOOL, 1);
    expect_result("!yes || seven >= 7 && seven != 8", WITS_BOOL, 1);
    expect_result("false == !yes", WITS_BOOL, 1);
    expect_result("거리 * 2\n  > 4", WITS_BOOL, 1);
}

TEST(ints_truncate_as_in_c_and_widen_to_floats) {
    expect_result("-seven / 2", WITS_INT, -3);
    expect_result("-seven % 3", WITS_INT, -1);
    expect_result("seven / 2.0", WITS_FLOAT, 3.5);
    expect_result("seven % 2.5", WITS_FLOAT, 2);
    expect_result("seven > half", WITS_BOOL, 1);
    expect_result("int(-3.9 * half)", WITS_INT, -1);
    expect_result("int(yes) + float(yes)", WITS_FLOAT, 2);
    expect_result("-2147483648 % (zero - 1)", WITS_INT, 0);
}

TEST(numbers_read_as_the_nearest_float) {
    expect_result("0.1", WITS_FLOAT, 0.1f);
    expect_result(".5 + 5.", WITS_FLOAT, 5.5);
    expect_result("12.5e-3", WITS_FLOAT, 12.5e-3f);
    expect_result("1E3", WITS_FLOAT, 1000);
    expect_result("16777217.0000001", WITS_FLOAT, 16777218);
    expect_result("010", WITS_INT, 10);
    expect_refusal("2147483648", "too large for an int");
    expect_refusal("1e39", "too large for a float");
}

TEST(functions_keep_ints_as_ints) {
    expect_result("min(seven, 9, 3)", WITS_INT, 3);
    expect_result("max(seven, half)", WITS_FLOAT, 7);
    expect_result("abs(zero - 4)", WITS_INT, 4);
    expect_result("clamp(seven, 0, 5)", WITS_INT, 5);
    expect_result("clamp(-half, 0, 5)", WITS_FLOAT, 0);
    expect_result("pow(seven, 3)", WITS_INT, 343);
    expect_result("pow(zero - 1, 2000000001)", WITS_INT, -1);
    expect_result("pow(-2.0, seven)", WITS_FLOAT, -128);
    expect_result("pow(16, half)", WITS_FLOAT, 4);
    expect_result("if(yes, 1, half)", WITS_FLOAT, 1);
}

TEST(pow_is_within_one_rounding_of_the_true_value) {
    wits_random random = wits_random_stream(1, 0);
    for (int i = 0; i < 20000; i++) {
        float base = 100 * wits_random_unit(&random) + 0.001f;
        float exponent = 20 * wits_random_unit(&random) - 10;
        wits_cell power;
        assert_int_equal(wits_float_power(base, exponent, &power), WITS_FAULT_NONE);
        assert_near(power.f / pow((double)base, (double)exponent), 1, 6.1e-8);
    }
}

TEST(loops_include_both_ends_and_may_be_empty) {
    expect_result("sum(i, 0, 3, squares[i])", WITS_INT, 14);
    expect_result("sum(i, 1, 2, half * i)", WITS_FLOAT, 1.5);
    expect_result("sum(i, 1, 3, sum(j, 1, i, minutes[j]))", WITS_INT, 26);
    expect_result("sum(seven, 1, 2, seven) + seven", WITS_INT, 10);
    expect_result("all(i, 1, 3, squares[i] > squares[i - 1])", WITS_BOOL, 1);
    expect_result("any(i, 0, 3, squares[i] == 5)", WITS_BOOL, 0);
    expect_result("all(i, 1, zero, false) and not any(i, 1, zero, true)", WITS_BOOL, 1);
    expect_result("all(i, 2147483646, 2147483647, yes)", WITS_BOOL, 1);
}

TEST(what_is_not_needed_cannot_fail) {
    expect_result("zero == 0 or 1 / zero > 0", WITS_BOOL, 1);
    expect_result("zero != 0 and squares[9] > 0", WITS_BOOL, 0);
    expect_result("if(yes, 1, 1 / 0)", WITS_INT, 1);
    expect_result("any(i, 0, 9, squares[i] == 4)", WITS_BOOL, 1);
    expect_fault("1 / zero > 0 or true", "division by zero");
}

TEST(faults_are_reported) {
    expect_fault("seven % zero", "division by zero");
    expect_fault("half / zero", "division by zero");
    expect_fault("2147483647 + seven", "overflow");
    expect_fault("-2147483648 / (zero - 1)", "overflow");
    expect_fault("abs(zero - 2147483647 - 1)", "overflow");
    expect_fault("pow(seven, 12)", "overflow");
    expect_fault("int(half * 1e10)", "overflow");
    expect_fault("sum(i, 0, seven, 2000000000)", "overflow");
    expect_fault("pow(seven, -1)", "negative power");
    expect_fault("pow(-2, half)", "fractional power");
    expect_fault("squares[seven]", "index 7 is out of bounds: 'squares' goes from 0 to 3");
    expect_fault("minutes[zero - 1]", "index -1");
    expect_fault("all(i, 0, 2000000000, all(j, 0, 9, yes))", "loop");
}

TEST(constants_are_folded) {
    assert_true(run_text("limit * 2 + minutes[2]", false).is_folded);
    assert_true(run_text("sum(i, 0, 3, minutes[i]) > 3.5", false).is_folded);
    assert_true(run_text("limit < 5 and yes", false).is_folded);
    assert_false(run_text("limit + zero", false).is_folded);
}

TEST(a_dropped_fraction_cannot_be_used_as_a_float) {
    expect_refusal("seven / 2 * half", "drops the fraction");
    expect_refusal("half < 1 / 2 + 1", "drops the fraction");
    expect_refusal("float(seven / 2)", "drops the fraction");
    expect_refusal("if(true, 1, 1 / 2) + half", "drops the fraction");
    expect_result("int(seven / 2) * half", WITS_FLOAT, 1.5);
    expect_result("squares[seven / 2] * half", WITS_FLOAT, 4.5);
}

TEST(bools_may_be_spelt_as_in_yaml) {
    expect_result("True and TRUE", WITS_BOOL, 1);
    expect_result("False or FALSE", WITS_BOOL, 0);
    expect_result("sum(TRUE, 1, 3, TRUE)", WITS_INT, 6);
    expect_refusal("tRUE", "did you mean 'true'");
}

TEST(mistakes_are_named) {
    expect_refusal("sevn + 1", "did you mean 'seven'");
    expect_refusal("clmap(1, 2, 3)", "did you mean 'clamp'");
    expect_refusal("seven +", "expected a value");
    expect_refusal("(seven", "expected ')'");
    expect_refusal("seven $ 2", "unexpected '$'");
    expect_refusal("yes and seven – 2 > 0", "write '-' in place of the dash '–'");
    expect_refusal("seven = 7", "write '=='");
    expect_refusal("1 < seven < 9", "do not chain");
    expect_refusal("yes + 1", "cannot mix");
    expect_refusal("yes < yes", "needs numbers");
    expect_refusal("seven and yes", "needs a bool");
    expect_refusal("squares + 1", "needs an index");
    expect_refusal("seven[0]", "not an array");
    expect_refusal("squares[half]", "needs an int");
    expect_refusal("clamp(1, 2)", "too few arguments");
    expect_refusal("abs(1, 2)", "too many arguments");
    expect_refusal("sum(i, 0, 3, yes)", "needs a number");
    expect_refusal("sum(i, 0, 3, i) + i", "unknown name 'i'");
}

TEST(assignments_keep_types_and_ranges) {
    assert_int_equal(run_text("seven -= 3", true).cells[1].i, 4);
    assert_true(run_text("half += seven", true).cells[2].f == 7.5f);
    assert_int_equal(run_text("squares[seven - 5] += 1", true).cells[6].i, 5);
    assert_int_equal(run_text("seven += 4", true).cells[1].i, 7);
    expect_error("seven += 4", true, WITS_FAILED, "'seven' cannot be 11, which is outside its range of 0 to 10");
    expect_error("half = half * 1e30 * 1e30", true, WITS_FAILED, "infinite");
    expect_error("zero = half", true, WITS_INVALID, "'zero' needs an int");
    expect_error("yes += true", true, WITS_INVALID, "is a bool");
    expect_error("limit = 1", true, WITS_INVALID, "a constant");
    expect_error("거리 = 1", true, WITS_INVALID, "an input");
}

static const char* repeated(const char* piece, int times, const char* end) {
    static char text[200000];
    size_t used = 0;
    for (int i = 0; i <= times; i++) {
        used += (size_t)snprintf(text + used, sizeof text - used, "%s", i < times ? piece : end);
    }
    return text;
}

TEST(depth_and_length_are_limited) {
    expect_result(repeated("seven + ", 100, "1"), WITS_INT, 701);
    expect_refusal(repeated("seven + ", 200, "1"), "deep");
    expect_refusal(repeated("(", 50000, "1"), "deep");
    expect_refusal(repeated("-", 50000, "seven"), "deep");
    expect_refusal(repeated("sum(i, 0, 1, ", 9, "1)))))))))"), "loops can be up to 8 deep");
    expect_error(repeated("1 + ", 20000, "1"), false, WITS_TOO_LARGE, "bytes long");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(operators_bind_as_in_arithmetic),
        cmocka_unit_test(ints_truncate_as_in_c_and_widen_to_floats),
        cmocka_unit_test(numbers_read_as_the_nearest_float),
        cmocka_unit_test(functions_keep_ints_as_ints),
        cmocka_unit_test(pow_is_within_one_rounding_of_the_true_value),
        cmocka_unit_test(loops_include_both_ends_and_may_be_empty),
        cmocka_unit_test(what_is_not_needed_cannot_fail),
        cmocka_unit_test(faults_are_reported),
        cmocka_unit_test(constants_are_folded),
        cmocka_unit_test(a_dropped_fraction_cannot_be_used_as_a_float),
        cmocka_unit_test(bools_may_be_spelt_as_in_yaml),
        cmocka_unit_test(mistakes_are_named),
        cmocka_unit_test(assignments_keep_types_and_ranges),
        cmocka_unit_test(depth_and_length_are_limited),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
