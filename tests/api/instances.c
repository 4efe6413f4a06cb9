#include "api.h"

enum {
    RESTING,
    WORKING
}; // States.
enum {
    NEED,
    ORDERS
}; // Inputs.

static wits_chart* make_worker(const char* patience) {
    wits_chart_builder* builder = wits_chart_builder_create("worker", NULL);
    wits_chart_declare(builder, WITS_INPUT, "need", "0.0");
    wits_chart_declare(builder, WITS_INPUT, "orders", "0");
    wits_chart_declare(builder, WITS_ACTION, "work", "pace");
    wits_chart_declare(builder, WITS_EVENT, "bell", NULL);
    wits_chart_add_state(builder, "resting", NULL);
    wits_chart_set(builder, wits_chart_add_state(builder, "working", NULL), WITS_KEY_DURING, "work(2)");
    wits_chart_add_transition(builder, "resting", "bell", "need > 1", "working");
    wits_chart_add_transition(builder, "working", "finished", NULL, "resting");
    wits_chart_set(builder, wits_chart_add_transition(builder, "working", NULL, NULL, "resting"), WITS_KEY_AFTER,
                   patience);
    wits_chart* chart = wits_chart_compile(builder, NULL, NULL);
    wits_chart_builder_destroy(builder);
    return chart;
}

static int rule_with(const wits_chart* chart, const char* word) {
    wits_rule_info rule;
    wits_rule_info_init(&rule);
    int number = 0;
    while (wits_chart_rule(chart, number, &rule) && !strstr(rule.label, word)) {
        number++;
    }
    return number;
}

static void work_once(wits_instances* workers, wits_instance_id id) {
    const wits_chart* chart = wits_instances_chart(workers);
    EXPECT(wits_instances_condition(workers, id, rule_with(chart, "bell")) == WITS_CONDITION_FALSE);
    EXPECT_OK(wits_instances_set(workers, id, WITS_INPUT, NEED, 0, 2, NULL));
    EXPECT(wits_instances_floats(workers, NEED, 0)[id.index] == 2);
    wits_instances_ints(workers, ORDERS, 0)[id.index] = 3;
    EXPECT(wits_instances_get(workers, id, WITS_INPUT, ORDERS, 0) == 3);

    int count = 0;
    EXPECT(wits_instances_take_reports(workers, &count)->kind == WITS_REPORT_ENTER && count == 1);
    wits_instances_set_reports(workers, 1U << WITS_REPORT_START);
    wits_reply reply;
    EXPECT_OK(wits_instances_send(workers, id, wits_chart_find(chart, WITS_EVENT, "bell", NULL), 0, &reply, NULL));
    EXPECT(reply.is_taken && reply.state == WORKING && wits_instances_is_in(workers, id, WORKING));
    const wits_report* start = wits_instances_take_reports(workers, &count);
    EXPECT(count == 1 && start->arguments[0] == 2 && start->token == wits_instances_token(workers, id, WORKING));
    EXPECT_OK(wits_instances_end_activity(workers, id, start->token, true, NULL));
    EXPECT(wits_instances_state(workers, id) == RESTING);
}

static void wait_for_the_timer(wits_instances* workers, wits_instance_id id) {
    EXPECT_OK(wits_instances_force(workers, id, WORKING, NULL));
    EXPECT_OK(wits_instances_step(workers, WITS_SECOND, NULL));
    EXPECT_OK(wits_instances_pause(workers, id, true));
    EXPECT_OK(wits_instances_step(workers, WITS_SECOND, NULL));
    EXPECT(wits_instances_is_paused(workers, id));
    EXPECT(wits_instances_time_left(workers, id, rule_with(wits_instances_chart(workers), "after")) == 4 * WITS_SECOND);
    EXPECT_OK(wits_instances_pause(workers, id, false));
    EXPECT_OK(wits_instances_step(workers, 5 * WITS_SECOND, NULL));
    int leaf = -1;
    EXPECT(wits_instances_leaves(workers, id, &leaf, 1) == 1 && leaf == RESTING);
}

static void save_and_reload(wits_instances* workers, const wits_chart* edited) {
    wits_buffer* save = wits_buffer_create(NULL, NULL);
    uint64_t hash = wits_instances_hash(workers);
    EXPECT_OK(wits_instances_save(workers, save, NULL));
    EXPECT_OK(wits_instances_step(workers, WITS_SECOND, NULL));
    EXPECT_OK(wits_instances_load(workers, wits_buffer_bytes(save), wits_buffer_size(save), WITS_FIT_EXACT, NULL));
    EXPECT(wits_instances_hash(workers) == hash && !wits_instances_saved_chart(workers));

    EXPECT_OK(wits_instances_reload(workers, edited, NULL));
    EXPECT_OK(wits_instances_load(workers, wits_buffer_bytes(save), wits_buffer_size(save), WITS_FIT_EDITED, NULL));
    EXPECT(wits_instances_chart(workers) == edited && wits_instances_saved_chart(workers));
    wits_buffer_destroy(save);
}

void use_instances(void) {
    wits_chart* chart = make_worker("5");
    wits_chart* edited = make_worker("9");
    wits_instances_options options;
    wits_instances_options_init(&options);
    options.seed = 7;
    wits_instances* workers = wits_instances_create(chart, &options, NULL);
    wits_instance_id id = wits_instances_add(workers, 0, NULL);
    EXPECT_OK(wits_instances_step(workers, 0, NULL));
    work_once(workers, id);
    wait_for_the_timer(workers, id);

    int bell = wits_chart_find(chart, WITS_EVENT, "bell", NULL);
    wits_change change;
    int count = 0;
    EXPECT_OK(wits_instances_send_each(workers, &bell, NULL, 1, &change, &count, NULL));
    EXPECT(count == 1 && change.from == RESTING && change.to == WORKING);
    save_and_reload(workers, edited);

    EXPECT_OK(wits_instances_failure(workers, id, NULL));
    EXPECT_OK(wits_instances_remove(workers, id, NULL));
    EXPECT(wits_instances_remove(workers, id, NULL) == WITS_STALE_ID);
    wits_instances_destroy(workers);
    wits_chart_destroy(edited);
    wits_chart_destroy(chart);
}
