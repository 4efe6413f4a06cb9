// An activity of the game's own in a world: a smith walks to the anvil, and the game does the forging.
#include <stdio.h>
#include <wits/wits.h>

// What the game keeps while an agent forges.
typedef struct forging {
    uint32_t token; // Of the activity, or 0 if none is under way.
    int blows_left;
} forging;

static wits_chart* smith_chart(wits_error* error) {
    wits_chart_builder* rules = wits_chart_builder_create("smith", NULL);
    wits_chart_set(rules, wits_chart_top(rules), WITS_KEY_USES, "agent");
    wits_chart_declare(rules, WITS_PLACE, "anvil", NULL);
    wits_chart_declare(rules, WITS_ACTION, "forge", "blows");
    wits_chart_set(rules, wits_chart_add_state(rules, "walking", NULL), WITS_KEY_DURING, "go_to(anvil, 1.0)");
    wits_chart_set(rules, wits_chart_add_state(rules, "forging", NULL), WITS_KEY_DURING, "forge(3)");
    wits_chart_add_state(rules, "resting", NULL);
    wits_chart_add_transition(rules, "walking", "finished", NULL, "forging");
    wits_chart_add_transition(rules, "forging", "finished", NULL, "resting");
    wits_chart* chart = wits_chart_compile(rules, NULL, error);
    wits_chart_builder_destroy(rules);
    return chart;
}

// The chart starts the activity, and stops it whenever its state is left.
static void read_reports(const wits_world* world, int forge, forging* work) {
    int count = 0;
    for (const wits_world_event* event = wits_world_events(world, &count); count-- > 0; event++) {
        const wits_report* report = event->kind == WITS_WORLD_CHART ? event->report : NULL;
        if (report && report->kind == WITS_REPORT_START && report->subject == forge) {
            *work = (forging){report->token, (int)report->arguments[0]};
        } else if (report && report->kind == WITS_REPORT_STOP && report->subject == forge) {
            work->token = 0;
        } else if (report && report->kind == WITS_REPORT_ENTER) {
            puts(wits_chart_name(event->chart, WITS_STATE, report->state));
        }
    }
}

// The game does the work, and tells the chart when it has finished.
static void strike(wits_world* world, wits_agent_id smith, forging* work) {
    puts("clang");
    if (--work->blows_left == 0) {
        wits_instance_id instance;
        wits_instances* instances = wits_world_instance(world, smith, &instance);
        wits_instances_end_activity(instances, instance, work->token, true, NULL);
    }
}

int main(void) {
    wits_error error;
    wits_chart* chart = smith_chart(&error);
    if (!chart) {
        puts(error.message);
        return 1;
    }
    wits_level* level = wits_level_from_rows((const char* const[]){"......", "......"}, 2, NULL, NULL);
    wits_world* world = wits_world_create(level, NULL, NULL);
    wits_kind_options smiths;
    wits_kind_options_init(&smiths);
    smiths.chart = chart;
    wits_world_set_place(world, (wits_agent_id){0}, "anvil", (wits_vec3){5, 0, 1}, NULL);
    int kind = wits_world_add_kind(world, "smith", &smiths, NULL);
    wits_agent_id smith = wits_world_spawn(world, kind, (wits_vec3){1, 0, 1}, NULL, NULL);

    int forge = wits_chart_find(chart, WITS_ACTION, "forge", NULL);
    forging work = {0};
    for (int tick = 0; tick < 50; tick++) {
        wits_world_step(world, WITS_SECOND / 10, NULL);
        read_reports(world, forge, &work);
        if (work.token) {
            strike(world, smith, &work);
        }
    }
    wits_world_destroy(world);
    wits_level_destroy(level);
    wits_chart_destroy(chart);
}

// It prints:
//     walking
//     forging
//     clang
//     clang
//     clang
//     resting
