// A flat machine in code: a door that is locked, closed or open.
#include <stdio.h>
#include <wits/wits.h>

int main(void) {
    wits_chart_builder* rules = wits_chart_builder_create("door", NULL);
    wits_chart_add_rule(rules, "locked", "key", "closed");
    wits_chart_add_rule(rules, "closed", "key", "locked");
    wits_chart_add_rule(rules, "closed", "hand", "open");
    wits_chart_add_rule(rules, "open", "hand", "closed");
    wits_error error;
    wits_chart* chart = wits_chart_compile(rules, NULL, &error);
    wits_chart_builder_destroy(rules);
    if (!chart) {
        puts(error.message);
        return 1;
    }

    wits_instances* doors = wits_instances_create(chart, NULL, NULL);
    wits_instance_id door = wits_instances_add(doors, 0, NULL);
    const char* const tries[] = {"hand", "key", "hand"};
    for (int i = 0; i < 3; i++) {
        wits_reply reply = {0};
        wits_instances_send(doors, door, wits_chart_find(chart, WITS_EVENT, tries[i], NULL), 0, &reply, NULL);
        printf("%s: %s %s\n", tries[i], reply.is_taken ? "now" : "still",
               wits_chart_name(chart, WITS_STATE, reply.state));
    }
    wits_instances_destroy(doors);
    wits_chart_destroy(chart);
}

// It prints:
//     hand: still locked
//     key: now closed
//     hand: now open
