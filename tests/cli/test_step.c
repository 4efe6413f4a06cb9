// The command `wits step`.
#include "support/support.h"

#include <string.h>

#define GUARD "'" WITS_CONTENT "/guard.yaml'"
#define ZOMBIE "'" WITS_CONTENT "/zombie.yaml'"

static const char* write_meter(void) {
    return write_file("meter.yaml", "chart: meter\n"
                                    "events: [noise]\n"
                                    "inputs: {gain: 1, on: false, bias: [0.0, 0.0]}\n"
                                    "vars: {level: 0.0, big: 2000000001, flags: [true, false]}\n"
                                    "actions: {ring: [loudness, times]}\n"
                                    "states:\n"
                                    "  'say \"hi\"':\n"
                                    "    transitions:\n"
                                    "      - on: noise\n"
                                    "        when: on\n"
                                    "        do: ['level += event_value / gain + bias[1]', 'ring(level, 2)']\n");
}

TEST(json_has_one_line_for_the_start_and_one_a_step) {
    const command_result* result = run_wits("step %s --json gain=2,on=true,bias[1]=1 noise:0.2", write_meter());
    assert_int_equal(result->status, 0);
    assert_contains(result->out,
                    "\"log\": [\"enter say \\\"hi\\\"\"], \"calls\": [], \"transitions\": [], \"messages\": []}\n{");
    assert_string_equal(strrchr(result->out, ']') + 1, "}\n");
    assert_contains(
        result->out,
        "\n{\"states\": [\"say \\\"hi\\\"\"], \"vars\": {\"level\": 1.1, \"big\": 2000000001, "
        "\"flags\": [true, false]}, "
        "\"log\": [\"call ring\"], \"calls\": [{\"name\": \"ring\", \"args\": [1.1, 2]}], "
        "\"transitions\": [{\"time\": 0, \"from\": \"say \\\"hi\\\"\", \"to\": null, \"rule\": \"on noise when on\", "
        "\"file\": \"meter.yaml\", \"line\": 9, \"cause\": \"event\", \"event\": \"noise\"}], \"messages\": []}\n");
}

TEST(people_see_each_step_and_what_it_did) {
    assert_string_equal(run_wits("step " GUARD " target_distance=8 hit")->out,
                        "(start) -> patrolling\n"
                        "    enter alive\n"
                        "    enter patrolling\n"
                        "    start patrol(0.5)\n"
                        "target_distance=8 -> chasing\n"
                        "  patrolling: when target_distance <= chase_radius (line 16)\n"
                        "    stop patrol\n"
                        "    exit patrolling\n"
                        "    enter chasing\n"
                        "    start chase(1)\n"
                        "hit -> chasing\n"
                        "    no transition takes hit\n");
}

TEST(set_overrides_params_and_finished_ends_an_activity) {
    const char* walker = "step " ZOMBIE " --set walk_weight=1000000 --set run_weight=0 --set walk_pace=2";
    assert_contains(run_wits("%s finished", walker)->out, "walking: on finished, failed (line 30)\n    stop wander\n");
    assert_contains(run_wits("%s failed@walking", walker)->out,
                    "start wander(2, 5, 5)\nfailed@walking -> walking\n  walking: on");
    assert_null(strstr(run_wits("%s finished@running", walker)->out, "stop"));
}

TEST(the_seed_fixes_all_chance) {
    static command_result first;
    const char* steps = "+9 finished +9 finished +9 finished +9 finished +9 finished +9 finished +9 finished";
    first = *run_wits("step " ZOMBIE " %s", steps);
    assert_string_equal(run_wits("step " ZOMBIE " --seed 1 %s", steps)->out, first.out);
    assert_string_not_equal(run_wits("step " ZOMBIE " --seed 2 %s", steps)->out, first.out);
}

static void expect_bad_input(const char* words, const char* message) {
    const command_result* result = run_wits("step %s %s", write_meter(), words);
    assert_int_equal(result->status, 2);
    assert_contains(result->err, message);
}

TEST(bad_steps_exit_with_two_and_say_why) {
    expect_bad_input("nosie", "did you mean 'noise'");
    expect_bad_input("noise:loud", "must be a number");
    expect_bad_input("gian=1", "did you mean 'gain'");
    expect_bad_input("gain=1.5", "needs an int");
    expect_bad_input("gain=1,5", "expected INPUT=VALUE");
    expect_bad_input("on=1", "true or false");
    expect_bad_input("bias=1", "needs an index");
    expect_bad_input("bias[2]=1", "[0] to [1]");
    expect_bad_input("+soon", "seconds");
    expect_bad_input("noise@a", "only 'finished' and 'failed'");
    expect_bad_input("--set gain", "NAME=VALUE");
    expect_bad_input("--set gain=1", "unknown param 'gain'");
}

TEST(a_chart_that_fails_exits_with_one_and_its_place) {
    const command_result* result = run_wits("step %s gain=0,on=true noise noise", write_meter());
    assert_int_equal(result->status, 1);
    assert_contains(result->err, "meter.yaml:11:14: error: ");
    assert_contains(result->err, "division by zero");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(json_has_one_line_for_the_start_and_one_a_step),
        cmocka_unit_test(people_see_each_step_and_what_it_did),
        cmocka_unit_test(set_overrides_params_and_finished_ends_an_activity),
        cmocka_unit_test(the_seed_fixes_all_chance),
        cmocka_unit_test(bad_steps_exit_with_two_and_say_why),
        cmocka_unit_test(a_chart_that_fails_exits_with_one_and_its_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
