// The search of the zone graph, in order of the number of steps to each node (Dijkstra's algorithm).
#include "check/explore/checker.h"

#include "base/error.h"

// Consecutive waits count as one step. Writing inputs before the start is tried only after all else.
#define STEP_COST 16.0
#define FURTHER_WAIT_COST 1.0
#define EARLY_WRITE_COST 1e12

enum {
    DEFAULT_MAX_NODES = 200000,
    WORK_FOR_EACH_NODE = 100,
};

bool wits_checker_init(wits_checker* checker, const wits_chart* chart, const wits_check* check) {
    int cells = chart->program.starts.count;
    *checker = (wits_checker){chart,
                              .allocator = &checker->budget.allocator,
                              .visited = wits_state_set_of(1),
                              .keys = wits_state_set_of(wits_key_words(chart)),
                              .valuations = wits_state_set_of(cells / 2 + 1),
                              .key_facts = wits_chunk_array_of(sizeof(wits_key_facts)),
                              .nodes = wits_chunk_array_of(sizeof(wits_check_node)),
                              .edges = wits_chunk_array_of(sizeof(wits_check_edge)),
                              .firings = wits_chunk_array_of(sizeof(wits_firing)),
                              .predecessors = wits_chunk_array_of(sizeof(wits_predecessor)),
                              .expanding = -1};
    wits_budget_init(&checker->budget, &check->allocator, check->options.max_bytes);
    const wits_allocator* allocator = checker->allocator;
    checker->max_nodes = check->options.max_states > 0 ? check->options.max_states : DEFAULT_MAX_NODES;
    checker->run = (wits_run){.hooks = &wits_checker_hooks,
                              .context = checker,
                              .log = &checker->log,
                              .reported_kinds = 1U << WITS_REPORT_ENTER | 1U << WITS_REPORT_TRANSITION};
    bool has_run = wits_run_init(&checker->run, chart, allocator);
    checker->run.frame.cells = WITS_NEW(allocator, wits_cell, cells);
    checker->run.frame.stride = 1;
    checker->run.frame.call = wits_checker_call;
    checker->run.frame.touch = wits_checker_touch;
    checker->timers = WITS_NEW(allocator, wits_abstract_timer, wits_timer_count(chart) + WITS_MAX_CHECKED_SENDS);
    checker->domains = WITS_NEW(allocator, wits_input_interval, cells + 1);
    checker->intervals = WITS_NEW(allocator, wits_input_interval, cells + 1);
    checker->scratch = WITS_NEW(allocator, uint64_t, checker->keys.words);
    checker->to_states = WITS_NEW(allocator, wits_check_trace, chart->states[WITS_TOP].end + chart->rules.count);
    if (!has_run || !checker->run.frame.cells || !checker->timers || !checker->domains || !checker->intervals ||
        !checker->scratch || !checker->to_states || !wits_uses_find(&checker->uses, chart, allocator)) {
        return false;
    }
    checker->to_rules = checker->to_states + chart->states[WITS_TOP].end;
    for (int i = 0; i < chart->states[WITS_TOP].end + chart->rules.count; i++) {
        checker->to_states[i] = (wits_check_trace){-1, -1, 0};
    }
    wits_find_domains(checker);
    if (cells > 0) {
        memcpy(checker->scratch, chart->program.starts.items, (size_t)cells * sizeof(wits_cell));
    }
    return wits_state_set_keep(&checker->valuations, allocator, checker->scratch) == 0;
}

void wits_checker_release(wits_checker* checker) {
    const wits_allocator* allocator = checker->allocator;
    wits_chunk_array* chunk_arrays[] = {&checker->key_facts, &checker->nodes, &checker->edges, &checker->firings,
                                        &checker->predecessors};
    void* blocks[] = {checker->run.frame.cells, checker->timers,         checker->domains,
                      checker->intervals,       checker->scratch,        checker->to_states,
                      checker->choices.items,   checker->bounds.items,   checker->origins.items,
                      checker->zones.items,     checker->frontier.items, checker->violations.items};
    for (int i = 0; i < WITS_COUNT_OF(chunk_arrays); i++) {
        wits_chunk_array_release(chunk_arrays[i], allocator);
    }
    for (int i = 0; i < WITS_COUNT_OF(blocks); i++) {
        wits_release(allocator, blocks[i]);
    }
    wits_state_set_release(&checker->visited, allocator);
    wits_state_set_release(&checker->keys, allocator);
    wits_state_set_release(&checker->valuations, allocator);
    wits_uses_release(&checker->uses, allocator);
    wits_log_release(&checker->log, allocator);
    wits_run_release(&checker->run);
}

static bool holds_value(wits_input_interval interval, wits_type type, wits_cell value) {
    return wits_rank_of(value, type) >= interval.low && wits_rank_of(value, type) <= interval.high;
}

wits_cell wits_round_value(wits_input_interval interval, wits_type type, wits_cell wanted) {
    bool rises = wits_rank_of(wanted, type) < interval.low;
    wits_cell end =
        holds_value(interval, type, wanted) ? wanted : wits_value_of_rank(rises ? interval.low : interval.high, type);
    double scale = 1;
    for (int places = 0; type == WITS_FLOAT && end.i != wanted.i && places < 7; places++, scale *= 10) {
        // As a float, 0.1 is a little over a tenth, so the nearest round value is tried before the next one inward.
        double nearest = floor(end.f * scale + 0.5);
        const wits_cell rounds[] = {{.f = (float)(nearest / scale + 0.0)},
                                    {.f = (float)((nearest + (rises ? 1 : -1)) / scale)}};
        if (holds_value(interval, type, rounds[0]) || holds_value(interval, type, rounds[1])) {
            return rounds[!holds_value(interval, type, rounds[0])];
        }
    }
    return end;
}

static bool needs_write(const wits_checker* checker, int inputs, const wits_check_edge* edge) {
    for (int i = edge->bounds.first; i < edge->bounds.end; i++) {
        wits_bound bound = checker->bounds.items[i];
        if (bound.cell < checker->chart->program.starts.count &&
            !holds_value(bound.interval, wits_bound_type(checker->chart, bound.cell),
                         wits_input_at(checker, inputs, bound.cell))) {
            return true;
        }
    }
    return false;
}

int wits_inputs_after(wits_checker* checker, int inputs, const wits_check_edge* edge) {
    if (!needs_write(checker, inputs, edge)) {
        return inputs;
    }
    memcpy(checker->scratch, wits_state_at(&checker->valuations, inputs),
           (size_t)checker->valuations.words * sizeof(uint64_t));
    for (int i = edge->bounds.first; i < edge->bounds.end; i++) {
        wits_bound bound = checker->bounds.items[i];
        if (bound.cell < checker->chart->program.starts.count) {
            wits_cell value = wits_round_value(bound.interval, wits_bound_type(checker->chart, bound.cell),
                                               wits_input_at(checker, inputs, bound.cell));
            memcpy((char*)checker->scratch + (size_t)bound.cell * sizeof value, &value, sizeof value);
        }
    }
    return wits_state_set_keep(&checker->valuations, checker->allocator, checker->scratch);
}

wits_check_trace wits_trace_through(const wits_checker* checker, int edge) {
    const wits_check_edge* taken = wits_check_edge_at(checker, edge);
    if (checker->expanding < 0) {
        return (wits_check_trace){-1, edge, needs_write(checker, 0, taken) ? EARLY_WRITE_COST : 0};
    }
    const wits_check_node* from = wits_node_at(checker, checker->expanding);
    bool writes = needs_write(checker, from->inputs, taken);
    bool waits_on = !writes && taken->move.kind == WITS_MOVE_TIME &&
                    wits_check_edge_at(checker, from->trace.edge)->move.kind == WITS_MOVE_TIME;
    double cost = waits_on ? FURTHER_WAIT_COST : STEP_COST * (1 + (writes && taken->move.kind != WITS_MOVE_WRITE));
    return (wits_check_trace){checker->expanding, edge, from->trace.cost + cost};
}

static bool set_trace(wits_checker* checker, int number, wits_check_trace trace) {
    int inputs = wits_inputs_after(checker, trace.node < 0 ? 0 : wits_node_at(checker, trace.node)->inputs,
                                   wits_check_edge_at(checker, trace.edge));
    if (inputs < 0 || !wits_frontier_add(&checker->frontier, checker->allocator, (wits_lead){trace.cost, number})) {
        return false;
    }
    wits_node_at(checker, number)->trace = trace;
    wits_node_at(checker, number)->inputs = inputs;
    return true;
}

// Returns the node's number, or -1.
static int add_explored_node(wits_checker* checker, int key, const wits_zone* zone, wits_check_trace trace) {
    int size = zone->size * zone->size;
    bool has_room = checker->nodes.count < checker->max_nodes &&
                    WITS_RESERVE(checker->allocator, checker->zones, (int64_t)checker->zones.count + size);
    wits_check_node* node = has_room ? wits_chunk_array_add(&checker->nodes, checker->allocator) : NULL;
    if (!node) {
        return -1;
    }
    *node = (wits_check_node){trace, key, .zone = checker->zones.count,
                              .next_of_key = wits_facts_of(checker, key)->first_node, .first_predecessor = -1};
    memcpy(&checker->zones.items[checker->zones.count], zone->bounds, (size_t)size * sizeof(wits_time));
    checker->zones.count += size;
    wits_facts_of(checker, key)->first_node = checker->nodes.count - 1;
    return set_trace(checker, checker->nodes.count - 1, trace) ? checker->nodes.count - 1 : -1;
}

// Subsumption: a node whose zone includes this one stands for it, unless that node costs more to reach. Returns -1 if
// there is no room.
static int reach_node(wits_checker* checker, int key, const wits_zone* zone, wits_check_trace trace) {
    int compared = 0;
    int found = wits_facts_of(checker, key)->first_node;
    for (; found >= 0; found = wits_node_at(checker, found)->next_of_key, compared++) {
        const wits_check_node* node = wits_node_at(checker, found);
        const wits_time* bounds = &checker->zones.items[node->zone];
        if (wits_zone_is_within(zone, bounds) &&
            (node->trace.cost <= trace.cost ||
             memcmp(zone->bounds, bounds, (size_t)(zone->size * zone->size) * sizeof *bounds) == 0)) {
            break;
        }
    }
    checker->work_left -= 1 + compared / 16;
    if (found < 0) {
        return add_explored_node(checker, key, zone, trace);
    }
    return wits_node_at(checker, found)->trace.cost <= trace.cost || set_trace(checker, found, trace) ? found : -1;
}

static void follow_check_edge(wits_checker* checker, const wits_zone* zone, int number) {
    const wits_check_edge* edge = wits_check_edge_at(checker, number);
    wits_check_node* from = checker->expanding < 0 ? NULL : wits_node_at(checker, checker->expanding);
    int to = -1;
    if (edge->key >= 0) {
        wits_zone after;
        int count = edge->origins.end - edge->origins.first;
        wits_zone_follow(zone, count ? &checker->origins.items[edge->origins.first] : NULL, count, &after);
        if (checker->is_untimed) {
            wits_zone_unconstrain(&after);
        }
        wits_zone_wait(&after, 1);
        to = reach_node(checker, edge->key, &after, wits_trace_through(checker, number));
        wits_checker_had_room(checker, to >= 0);
    }
    if (from && edge->changes) {
        from->can_change = true;
    } else if (from && !from->can_change && to >= 0 && to != checker->expanding) {
        wits_predecessor* predecessor = wits_chunk_array_add(&checker->predecessors, checker->allocator);
        if (wits_checker_had_room(checker, predecessor != NULL) && predecessor) {
            *predecessor = (wits_predecessor){checker->expanding, wits_node_at(checker, to)->first_predecessor};
            wits_node_at(checker, to)->first_predecessor = checker->predecessors.count - 1;
        }
    }
}

static void follow_check_edges(wits_checker* checker, const wits_zone* zone, wits_index_range edges) {
    for (int i = edges.first; i < edges.end && !checker->has_stopped; i++) {
        follow_check_edge(checker, zone, i);
    }
}

static wits_index_range edges_of_firing(wits_checker* checker, int key, uint32_t fired) {
    for (int i = wits_facts_of(checker, key)->first_firing; i >= 0;
         i = WITS_CHUNK_ARRAY_ITEM(wits_firing, checker->firings, i).next) {
        if (WITS_CHUNK_ARRAY_ITEM(wits_firing, checker->firings, i).fired == fired) {
            return WITS_CHUNK_ARRAY_ITEM(wits_firing, checker->firings, i).edges;
        }
    }
    int first = checker->edges.count;
    wits_run_move(checker, key, (wits_chart_move){WITS_MOVE_TIME, .fired = fired});
    wits_firing* firing = wits_chunk_array_add(&checker->firings, checker->allocator);
    if (wits_checker_had_room(checker, firing != NULL) && firing) {
        *firing = (wits_firing){fired, {first, checker->edges.count}, wits_facts_of(checker, key)->first_firing};
        wits_facts_of(checker, key)->first_firing = checker->firings.count - 1;
    }
    return (wits_index_range){first, checker->edges.count};
}

// Follows each set of timers that can fall due first, at the same moment. The timers before `timer` are already
// decided.
static void follow_firings(wits_checker* checker, const wits_zone* zone, int timer, uint32_t fired) {
    checker->has_stopped |= --checker->work_left < 0;
    if (timer == zone->size && fired) {
        follow_check_edges(checker, zone,
                           edges_of_firing(checker, wits_node_at(checker, checker->expanding)->key, fired));
    }
    for (int fires = 0; timer < zone->size && fires < 2 && !checker->has_stopped; fires++) {
        wits_zone part;
        wits_zone_load(&part, zone->size, zone->bounds);
        if (fires ? wits_zone_limit(&part, timer, 0, 0) : wits_zone_limit(&part, 0, timer, -1)) {
            follow_firings(checker, &part, timer + 1, fired | (uint32_t)fires << (timer - 1));
        }
    }
}

static void load_zone_of(const wits_checker* checker, int node, wits_zone* zone) {
    wits_index_range origins = wits_check_edge_at(checker, wits_node_at(checker, node)->trace.edge)->origins;
    wits_zone_load(zone, origins.end - origins.first + 1, &checker->zones.items[wits_node_at(checker, node)->zone]);
}

static void expand_node(wits_checker* checker, int number) {
    wits_check_node* node = wits_node_at(checker, number);
    wits_key_facts* facts = wits_facts_of(checker, node->key);
    checker->expanding = number;
    checker->is_sampled = facts->is_sampled;
    if (!facts->has_edges) {
        facts->edges.first = checker->edges.count;
        wits_run_plain_moves(checker, node->key);
        facts->edges.end = checker->edges.count;
        facts->has_edges = true;
    }
    wits_zone zone;
    load_zone_of(checker, number, &zone);
    follow_check_edges(checker, &zone, facts->edges);
    wits_zone_wait(&zone, 0);
    follow_firings(checker, &zone, 1, 0);
    facts->is_sampled = checker->is_sampled;
    node->is_expanded = !checker->has_stopped;
}

void wits_checker_explore(wits_checker* checker) {
    checker->work_left = (int64_t)WORK_FOR_EACH_NODE * checker->max_nodes + 100000;
    wits_run_move(checker, -1, (wits_chart_move){.kind = WITS_MOVE_START});
    follow_check_edges(checker, &(wits_zone){.size = 1}, (wits_index_range){0, checker->edges.count});
    while (checker->frontier.count > 0 && !checker->has_stopped) {
        int node = wits_frontier_take(&checker->frontier).state;
        if (!wits_node_at(checker, node)->is_expanded) {
            expand_node(checker, node);
        }
    }
    wits_propagate_can_change(checker);
}
