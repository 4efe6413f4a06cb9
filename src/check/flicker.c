// Finds the thresholds in two guards, and whether the guards share one from opposite sides.
#include "check/flicker.h"

#include "check/value_uses.h"
#include "expr/evaluate.h"

enum {
    MAX_THRESHOLDS = 8
};

/// A condition that holds on one side of a value.
typedef struct flicker_bound {
    int node;
    double value;
    bool is_above;
} flicker_bound;

typedef struct threshold_list {
    flicker_bound items[MAX_THRESHOLDS];
    int count;
} threshold_list;

static bool reads_only_params(const wits_node* node) {
    return !(node->reads & ~WITS_READS_PARAM);
}

static void add_threshold(const wits_program* program, const wits_node* node, bool is_negated, threshold_list* list) {
    const wits_node* nodes = program->nodes.items;
    bool is_on_left = reads_only_params(&nodes[node->b]);
    int moving = is_on_left ? node->a : node->b;
    int fixed = is_on_left ? node->b : node->a;
    if (!reads_only_params(&nodes[fixed]) || !(nodes[moving].reads & WITS_READS_OUTSIDE) ||
        list->count == MAX_THRESHOLDS) {
        return;
    }
    int op = wits_plain_op(node->op);
    wits_frame frame = {program, program->starts.items, .stride = 1};
    double value = wits_evaluate_number(&frame, fixed);
    bool is_above = (op == WITS_OP_INT_MORE || op == WITS_OP_INT_AT_LEAST) == is_on_left;
    // A comparison of ints changes its answer halfway between two values.
    if (nodes[fixed].type == WITS_INT && nodes[moving].type == WITS_INT) {
        value += is_above == (op == WITS_OP_INT_MORE || op == WITS_OP_INT_LESS) ? 0.5 : -0.5;
    }
    list->items[list->count++] = (flicker_bound){moving, value, is_above != is_negated};
}

static void list_thresholds(const wits_program* program, int number, bool is_negated, threshold_list* list) {
    const wits_node* node = &program->nodes.items[number];
    if (node->op == WITS_OP_AND || node->op == WITS_OP_OR || node->op == WITS_OP_NOT) {
        list_thresholds(program, node->a, is_negated != (node->op == WITS_OP_NOT), list);
        if (node->b >= 0) {
            list_thresholds(program, node->b, is_negated, list);
        }
    } else if (wits_is_comparison(node->op) && wits_plain_op(node->op) < WITS_OP_INT_EQUAL) {
        add_threshold(program, node, is_negated, list);
    }
}

static bool are_same_nodes(const wits_program* program, int a, int b) {
    const wits_node* nodes = program->nodes.items;
    if (a < 0 || b < 0) {
        return a == b;
    }
    if (nodes[a].op == WITS_OP_CONSTANT && nodes[b].op == WITS_OP_CONSTANT) {
        return wits_constant_of(program, &nodes[a]) == wits_constant_of(program, &nodes[b]);
    }
    return nodes[a].op == nodes[b].op && nodes[a].value.i == nodes[b].value.i && !wits_is_draw(&nodes[a]) &&
           are_same_nodes(program, nodes[a].a, nodes[b].a) && are_same_nodes(program, nodes[a].b, nodes[b].b) &&
           are_same_nodes(program, nodes[a].c, nodes[b].c);
}

static bool is_at_or_within(const wits_chart* chart, int state, int ancestor) {
    return state == ancestor || wits_is_within(chart, state, ancestor);
}

// Whether a rule is taken as soon as its guard holds, exits its source, and enters `state`.
static bool leads_straight_to(const wits_chart* chart, const wits_rule* rule, int state) {
    if (rule->target < 0 || rule->when.node < 0 || rule->events.end > rule->events.first ||
        rule->timers.end > rule->timers.first || is_at_or_within(chart, state, rule->source) ||
        is_at_or_within(chart, rule->source, state)) {
        return false;
    }
    int target = wits_is_history(chart, rule->target) ? chart->states[rule->target].parent : rule->target;
    return is_at_or_within(chart, target, state) || wits_is_within(chart, state, target);
}

static bool has_partner(const wits_program* program, const threshold_list* list, flicker_bound wanted) {
    for (int i = 0; i < list->count; i++) {
        flicker_bound other = list->items[i];
        if (other.value == wanted.value && other.is_above != wanted.is_above &&
            are_same_nodes(program, other.node, wanted.node)) {
            return true;
        }
    }
    return false;
}

bool wits_rules_flicker(const wits_chart* chart, const wits_rule* there, const wits_rule* back, double* value) {
    if (!leads_straight_to(chart, there, back->source) || !leads_straight_to(chart, back, there->source)) {
        return false;
    }
    threshold_list lists[2] = {0};
    list_thresholds(&chart->program, there->when.node, false, &lists[0]);
    list_thresholds(&chart->program, back->when.node, false, &lists[1]);
    for (int i = 0; i < lists[0].count; i++) {
        if (has_partner(&chart->program, &lists[1], lists[0].items[i])) {
            bool is_int = chart->program.nodes.items[lists[0].items[i].node].type == WITS_INT;
            *value = is_int ? floor(lists[0].items[i].value) : lists[0].items[i].value;
            return true;
        }
    }
    return false;
}
