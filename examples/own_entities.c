// A chart drives the game's own entities. The game writes what each knows, and does what each asks for.
#include <stdio.h>
#include <wits/wits.h>

typedef struct turret {
    float distance; // To the player.
    bool is_firing;
    wits_instance_id mind;
} turret;

static wits_chart* turret_chart(wits_error* error) {
    wits_chart_builder* rules = wits_chart_builder_create("turret", NULL);
    wits_chart_declare(rules, WITS_INPUT, "distance", "100.0");
    wits_chart_declare(rules, WITS_ACTION, "fire", NULL);
    wits_chart_add_state(rules, "asleep", NULL);
    wits_chart_set(rules, wits_chart_add_state(rules, "firing", NULL), WITS_KEY_DURING, "fire()");
    wits_chart_set(rules, wits_chart_add_transition(rules, "asleep", NULL, "distance < 10", "firing"), WITS_KEY_HELD,
                   "0.5");
    wits_chart_set(rules, wits_chart_add_transition(rules, "firing", NULL, NULL, "asleep"), WITS_KEY_AFTER, "1");
    wits_chart* chart = wits_chart_compile(rules, NULL, error);
    wits_chart_builder_destroy(rules);
    return chart;
}

int main(void) {
    wits_error error;
    wits_chart* chart = turret_chart(&error);
    if (!chart) {
        puts(error.message);
        return 1;
    }
    int distance = wits_chart_find(chart, WITS_INPUT, "distance", NULL);
    wits_instances* minds = wits_instances_create(chart, NULL, NULL);
    turret turrets[] = {{.distance = 5}, {.distance = 14}};
    for (int i = 0; i < 2; i++) {
        turrets[i].mind = wits_instances_add(minds, (uint64_t)i, NULL); // Its index is i.
    }

    for (int tick = 1; tick <= 20; tick++) {
        for (turret* each = turrets; each < turrets + 2; each++) {
            each->distance -= 0.5f;
            wits_instances_set(minds, each->mind, WITS_INPUT, distance, 0, each->distance, NULL);
        }
        wits_instances_step(minds, WITS_SECOND / 10, NULL);
        int count = 0;
        for (const wits_report* report = wits_instances_take_reports(minds, &count); count-- > 0; report++) {
            if (report->kind == WITS_REPORT_START || report->kind == WITS_REPORT_STOP) {
                turret* asker = &turrets[report->instance.index];
                asker->is_firing = report->kind == WITS_REPORT_START;
                printf("tick %d: turret %u %s\n", tick, report->instance.index, asker->is_firing ? "fires" : "stops");
            }
        }
    }
    wits_instances_destroy(minds);
    wits_chart_destroy(chart);
}

// It prints:
//     tick 5: turret 0 fires
//     tick 13: turret 1 fires
//     tick 15: turret 0 stops
//     tick 20: turret 0 fires
