// SCXML's expressions. The expected values are those that Node.js gives.
#include "support/chart/charts.h"

#include "base/core.h"

#include <wits/check.h>

#include <stdio.h>
#include <string.h>

typedef struct script_case {
    const char* text;
    double value;
} script_case;

static const char* write_chart(const char* states) {
    static char text[4096];
    snprintf(text, sizeof text,
             "<scxml><datamodel><data id='r'/><data id='a' expr='7'/><data id='b' expr='-2.5'/><data id='z' expr='0'/>"
             "<data id='big' expr='20000001'/><data id='t' expr='true'/><data id='f' expr='false'/>"
             "<data id='p' expr='0.1'/><data id='list'>[1, 0.5, -3]</data></datamodel>\n%s</scxml>",
             states);
    return write_file("c.scxml", text);
}

static test_instance start_chart(const char* states) {
    wits_error error;
    wits_chart* chart = wits_load_chart(write_chart(states), NULL, &error);
    if (!chart) {
        fail_msg("%s", error.message);
    }
    test_instance self = instance_of(chart);
    instance_wait(&self, 0);
    return self;
}

static const char* state_that_assigns(const char* expression) {
    static char state[1024];
    snprintf(state, sizeof state,
             "<state id='s'><onentry><assign location='r'><![CDATA[%s]]></assign></onentry></state>", expression);
    return state;
}

static void expect_values(const script_case* cases, int count) {
    for (int i = 0; i < count; i++) {
        char test[256];
        snprintf(test, sizeof test, "(%s) == %.17g", cases[i].text, cases[i].value);
        test_instance self = start_chart(state_that_assigns(test));
        if (instance_var(&self, "r") != 1) {
            fail_msg("%s is false. %s", test, self.error.message);
        }
        release_instance(&self);
    }
}

TEST(operators_bind_as_in_ecmascript) {
    static const script_case cases[] = {
        {"!a == 1", false},
        {"!z == 1", true},
        {"!a < 1", true},
        {"!z + 1", 2},
        {"a < 9 == b < 0", true},
        {"a == 7 < 9", false},
        {"t || f && f", true},
        {"- -a", 7},
        {"a - -1", 8},
        {"+t + +a", 8},
        {"2 ** 3 ** 2", 512},
        {"2 * 3 ** 2", 18},
        {"(-2) ** 3", -8},
        {"2 ** -2", 0.25},
        {"a > 1 ? 1 : 0", 1},
        {"z ? 1 : f ? 2 : 3", 3},
        {"t ? z ? 1 : 2 : 3", 2},
        {"z || t ? 4 : 5", 4},
        {"t?.5:1", 0.5},
    };
    expect_values(cases, WITS_COUNT_OF(cases));
}

TEST(numbers_are_doubles) {
    static const script_case cases[] = {
        {"5 / 2", 2.5},
        {"big / 2", 10000000.5},
        {"big + 0.5", 20000001.5},
        {"big * big", 400000040000001},
        {"2147483647 + a", 2147483654},
        {"p + 0.2", 0.30000000000000004},
        {"p + 0.2 == 0.3", false},
        {"p * 10 === 1", true},
        {"1 / 3", 0.3333333333333333},
        {"-a % 3", -1},
        {"a % -3", 1},
        {"a % b", 2},
        {"5.5 % 2", 1.5},
        {"big > 20000000.5", true},
        {"list[a - 6] + list[4 / 2]", -2.5},
        {"list.length", 3},
    };
    expect_values(cases, WITS_COUNT_OF(cases));
}

TEST(literals_are_read_as_in_ecmascript) {
    static const script_case cases[] = {
        {"0x1F + 0XaB", 202}, {"0b101 + 0o17", 20},       {"017", 15},       {"019", 19}, {"1e3 + 2E-2", 1000.02},
        {".5 + 5.", 5.5},     {"4294967296", 4294967296}, {"1e300", 1e+300}, {"0", 0},
    };
    expect_values(cases, WITS_COUNT_OF(cases));
}

TEST(bools_and_numbers_convert_as_in_ecmascript) {
    static const script_case cases[] = {
        {"t == 1", true},
        {"t === 1", false},
        {"!z !== 1", true},
        {"f == z", true},
        {"a == t", false},
        {"t + t", 2},
        {"-t", -1},
        {"t > f", true},
        {"!!b", true},
        {"a && 3", 3},
        {"z && 3", 0},
        {"z || b", -2.5},
        {"a || 1 / z", 7},
        {"+(t && a)", 7},
        {"+(f && a)", 0},
        {"!(a && f)", true},
        {"(a || 0) == 7", true},
        {"(z && t) == f", true},
        {"Math.max(t, 0.5)", 1},
    };
    expect_values(cases, WITS_COUNT_OF(cases));
}

TEST(the_functions_of_math_give_what_they_do_in_ecmascript) {
    static const script_case cases[] = {
        {"Math.floor(b)", -3},
        {"Math.floor(a / 2)", 3},
        {"Math.ceil(b)", -2},
        {"Math.trunc(b)", -2},
        {"Math.round(b)", -2},
        {"Math.round(2.5)", 3},
        {"Math.round(-0.5)", 0},
        {"Math.round(0.49999999999999994)", 0},
        {"Math.round(2 ** 52 + 1)", 4503599627370497},
        {"Math.sign(b)", -1},
        {"Math.sign(z)", 0},
        {"Math.abs(b)", 2.5},
        {"Math.sqrt(2)", 1.4142135623730951},
        {"Math.min(a)", 7},
        {"Math.min(a, b, z, 3)", -2.5},
        {"Math.max(b, a, z)", 7},
        {"Math.hypot(3, -4)", 5},
        {"Math.hypot(1, 2, 2)", 3},
        {"Math.pow(a, 18)", 1628413597910449},
        {"Math.pow(10, 22)", 1e+22},
        {"Math.pow(10, -2)", 0.01},
        {"Math.pow(27, 1 / 3)", 3},
        {"Math.pow(1.1, a)", 1.9487171000000012},
        {"Math.pow(b, 3)", -15.625},
        {"Math.pow(z, z)", 1},
        {"Math.pow(p, 400)", 0},
        {"Math.PI", 3.141592653589793},
        {"Math.E * Math.LN2 * Math.LN10", 4.338460339414255},
        {"Math.SQRT2 * Math.SQRT1_2", 1.0000000000000002},
        {"Math.LOG2E + Math.LOG10E", 1.8769895227922153},
    };
    expect_values(cases, WITS_COUNT_OF(cases));
}

TEST(any_value_is_a_condition_and_a_statement_may_end_with_a_semicolon) {
    test_instance self = start_chart("<state id='s'><transition cond='z || f' target='wrong'/>"
                                     "<transition cond='b &amp;&amp; t' target='right'><if cond='p'>"
                                     "<assign location='list[Math.floor(p)]' expr='a + 1;'/></if></transition></state>"
                                     "<state id='wrong'/><state id='right'/>");
    assert_string_equal(instance_states(&self), "right");
    assert_true(instance_var(&self, "list") == 8);
    release_instance(&self);
}

TEST(the_words_and_functions_of_other_charts_keep_their_meaning) {
    static const script_case cases[] = {
        {"not a == 1", true},        {"t and not f", true},         {"int(b) + float(a)", 5},
        {"clamp(big, 0, 2.5)", 2.5}, {"if(t, big, 0.5)", 20000001}, {"random_int(a, a)", 7},
        {"since(s) < 1 / 3", true},  {"!since(s) > 2", true},       {"sum(i, 0, 2, big + list[i])", 60000001.5}};
    expect_values(cases, WITS_COUNT_OF(cases));
}

TEST(what_would_differ_from_ecmascript_is_refused_by_name) {
    static const char* const faults[][2] = {
        {"1 < a < 3", "do not chain"},
        {"a == z == f", "do not chain"},
        {"-2 ** 2", "(-a) ** b"},
        {"a === true", "'===' never takes a bool"},
        {"(f && a) !== 0", "'!==' never takes a bool"},
        {"t && a", "a bool at some times"},
        {"a | 0", "'|' needs a script engine"},
        {"a >>> 1", "'>>>' needs"},
        {"~a", "'~' needs"},
        {"a ?? 1", "'?\?' needs"},
        {"t ? 1", "needs its ':'"},
        {"Math.sin(a)", "no Math.sin"},
        {"Math.flor(a)", "'floor'"},
        {"Math.floor(a, 2)", "too many arguments"},
        {"Date.now()", "'Date' needs"},
        {"a.length", "'a.length' needs"},
        {"Infinity", "'Infinity' needs"},
        {"typeof a", "'typeof' needs"},
        {"1e999", "too large"},
        {"0x20000000000001", "too large"},
        {"list[t]", "an index needs an int"},
    };
    for (int i = 0; i < WITS_COUNT_OF(faults); i++) {
        wits_error error;
        assert_null(wits_load_chart(write_chart(state_that_assigns(faults[i][0])), NULL, &error));
        assert_contains(error.message, faults[i][1]);
        assert_int_equal(error.line, 2);
    }
}

TEST(what_ecmascript_has_no_number_for_fails_the_instance) {
    static const char* const faults[][2] = {{"a / z", "division by zero"},      {"a % z", "division by zero"},
                                            {"Math.sqrt(b)", "no square root"}, {"b ** 0.5", "fractional power"},
                                            {"a ** 400", "overflow"},           {"a * 1e308 > 0", "overflow"},
                                            {"list[p]", "a whole number"},      {"list[a]", "out of bounds"}};
    for (int i = 0; i < WITS_COUNT_OF(faults); i++) {
        test_instance self = start_chart(state_that_assigns(faults[i][0]));
        assert_int_equal(wits_instances_failure(self.instances, self.id, &self.error), WITS_FAILED);
        assert_contains(self.error.message, faults[i][1]);
        release_instance(&self);
    }
}

TEST(a_float_from_the_game_equals_the_decimal_that_it_was_written_as) {
    test_instance self =
        start_chart("<state id='s'><transition event='e' cond='event_value >= 0.7 &amp;&amp; "
                    "event_value * 10 == a &amp;&amp; event_value != 0.70000001' target='same'/></state>"
                    "<state id='same'/>");
    wits_instances_send(self.instances, self.id, number_of(self.chart, WITS_EVENT, "e"), 0.7f, NULL, NULL);
    assert_string_equal(instance_states(&self), "same");
    release_instance(&self);
}

TEST(math_random_rolls_every_side_of_a_die) {
    test_instance self =
        start_chart("<state id='s'><transition event='roll'>"
                    "<assign location='r' expr='Math.floor(Math.random() * 6)'/></transition></state>");
    unsigned seen = 0;
    for (int i = 0; i < 200; i++) {
        instance_send(&self, "roll");
        seen |= 1U << (int)instance_var(&self, "r");
    }
    assert_int_equal(seen, 0x3F);
    release_instance(&self);
}

// A step tests the waiting conditions of many instances at once.
TEST(an_included_chart_waits_on_an_input_in_each_instance) {
    write_chart("<state id='far'><transition cond='Math.round(range * a) + big == 20000005 || range === 9.1' "
                "target='near'/></state><state id='near'/>");
    test_instance self = start_instance("inputs: {range: 0.0}\nstates: {x: {include: c.scxml}}\n");
    wits_instance_id ids[100];
    for (int i = 0; i < WITS_COUNT_OF(ids); i++) {
        ids[i] = wits_instances_add(self.instances, 0, NULL);
    }
    instance_wait(&self, 0);
    for (int i = 0; i < WITS_COUNT_OF(ids); i++) {
        wits_instances_set(self.instances, ids[i], WITS_INPUT, 0, 0, i / 10.0, NULL);
    }
    instance_wait(&self, 0.1);
    for (int i = 0; i < WITS_COUNT_OF(ids); i++) {
        assert_int_equal(wits_instances_is_in(self.instances, ids[i], number_of(self.chart, WITS_STATE, "x/near")),
                         i == 5 || i == 6 || i == 91);
    }
    release_instance(&self);
}

TEST(the_checker_follows_fractions_roundings_and_dice) {
    static const struct {
        const char* transition;
        const char* condition;
        const char* fault;
    } cases[] = {
        {"><assign location='r' expr='Math.floor(Math.random() * 6) + 1'/>", "r == 6", NULL},
        {"><assign location='r' expr='Math.floor(Math.random() * 6) + 1'/>", "r == 7", "'end'"},
        {"><assign location='r' expr='list[Math.floor(Math.random() * 3)]'/>", "r == -3", NULL},
        {"><assign location='r' expr='list[Math.round(Math.random() * 3)]'/>", "r == -3", "out of bounds"},
        {"cond='Math.ceil(event_value / 3) == a'><assign location='r' expr='1'/>", "r", NULL},
        {"cond='Math.ceil(event_value) == b'><assign location='r' expr='1'/>", "r", "'end'"},
        {"cond='event_value == p'><assign location='r' expr='big + p > big ? 1 : 0'/>", "r", NULL},
    };
    for (int i = 0; i < WITS_COUNT_OF(cases); i++) {
        char states[512];
        snprintf(states, sizeof states,
                 "<state id='s'><transition event='e' target='s' %s</transition>"
                 "<transition cond='%s' target='end'/></state><final id='end'/>",
                 cases[i].transition, cases[i].condition);
        test_instance self = start_chart(states);
        wits_check* check = wits_check_chart(self.chart, NULL, NULL);
        bool is_found = false;
        for (int k = 0; cases[i].fault && k < wits_check_fault_count(check); k++) {
            is_found |= strstr(wits_check_finding(check, k)->message, cases[i].fault) != NULL;
        }
        if (!wits_check_is_proved(check) || (cases[i].fault ? !is_found : wits_check_fault_count(check) > 0)) {
            fail_msg("case %d has %d faults; %s", i, wits_check_fault_count(check), wits_check_doubt(check, NULL));
        }
        wits_check_destroy(check);
        release_instance(&self);
    }
}

TEST(the_checker_finds_the_root_of_a_negative_number) {
    test_instance self =
        start_chart("<state id='s'><transition event='e' cond='Math.sqrt(event_value) > 0' target='end'/>"
                    "</state><final id='end'/>");
    wits_check* check = wits_check_chart(self.chart, NULL, NULL);
    assert_int_equal(wits_check_fault_count(check), 1);
    assert_contains(wits_check_finding(check, 0)->message, "no square root");
    wits_check_destroy(check);
    release_instance(&self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(operators_bind_as_in_ecmascript),
        cmocka_unit_test(numbers_are_doubles),
        cmocka_unit_test(literals_are_read_as_in_ecmascript),
        cmocka_unit_test(bools_and_numbers_convert_as_in_ecmascript),
        cmocka_unit_test(the_functions_of_math_give_what_they_do_in_ecmascript),
        cmocka_unit_test(any_value_is_a_condition_and_a_statement_may_end_with_a_semicolon),
        cmocka_unit_test(the_words_and_functions_of_other_charts_keep_their_meaning),
        cmocka_unit_test(what_would_differ_from_ecmascript_is_refused_by_name),
        cmocka_unit_test(what_ecmascript_has_no_number_for_fails_the_instance),
        cmocka_unit_test(a_float_from_the_game_equals_the_decimal_that_it_was_written_as),
        cmocka_unit_test(math_random_rolls_every_side_of_a_die),
        cmocka_unit_test(an_included_chart_waits_on_an_input_in_each_instance),
        cmocka_unit_test(the_checker_follows_fractions_roundings_and_dice),
        cmocka_unit_test(the_checker_finds_the_root_of_a_negative_number),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
