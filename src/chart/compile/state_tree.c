// Builds the tree of states: their document order and their kinds.
#include "chart/compile/compile.h"

#include "base/error.h"
#include "expr/declare.h"

#include <string.h>

typedef struct part_list {
    int first, last; // Parts, linked through the compiler's `next_parts`. 0, the top, means none.
} part_list;

typedef struct part_node {
    int part;
    part_list children, rules;
} part_node;

// The builder's states in the order they were added, after the top.
typedef struct part_tree {
    wits_names names;
    WITS_ARRAY(part_node) nodes;
} part_tree;

static void append_part(wits_compiler* compiler, part_list* list, int part) {
    *(list->first ? &compiler->next_parts[list->last] : &list->first) = part;
    list->last = part;
    compiler->next_parts[part] = -1;
}

// 0, the top's, if no state has the name.
static int node_named(const part_tree* tree, const char* name) {
    return wits_names_find(&tree->names, name, strlen(name)) + 1;
}

static part_node* find_owner(wits_compiler* compiler, const part_tree* tree, const wits_described* part) {
    int owner = part->owner ? node_named(tree, part->owner) : 0;
    if (part->owner && !owner) {
        wits_guess guess = {.wrong = part->owner, .length = strlen(part->owner)};
        wits_guess_offer_all(&guess, &tree->names);
        wits_fail_unknown(&compiler->error, part->name.source, part->kind == WITS_STATE ? "parent" : "state", &guess);
        return NULL;
    }
    return &tree->nodes.items[owner];
}

static bool link_state(wits_compiler* compiler, part_tree* tree, int number) {
    const wits_described* part = &compiler->builder->parts.items[number];
    if (node_named(tree, part->name.text)) {
        return wits_refuse(compiler, part->name.source,
                           "there is already a state '%s'; names are unique in the whole chart", part->name.text);
    }
    if (tree->names.list.count == WITS_MAX_STATES) {
        wits_fail_at(&compiler->error, WITS_TOO_LARGE, part->name.source, "a chart can have up to %d states",
                     WITS_MAX_STATES);
        return false;
    }
    part_node* parent = find_owner(compiler, tree, part);
    if (!parent) {
        return false;
    }
    append_part(compiler, &parent->children, number);
    const char* name = part->name.text;
    return wits_has_room(compiler, WITS_PUSH(compiler->allocator, tree->nodes, (part_node){.part = number}) &&
                                       wits_names_add(&tree->names, compiler->allocator, name, strlen(name)) >= 0);
}

static bool link_parts(wits_compiler* compiler, part_tree* tree) {
    const wits_builder* builder = compiler->builder;
    for (int i = 0; i < builder->parts.count; i++) {
        if (builder->parts.items[i].kind == WITS_STATE && !link_state(compiler, tree, i)) {
            return false;
        }
    }
    for (int i = 0; i < builder->parts.count; i++) {
        const wits_described* part = &builder->parts.items[i];
        if (part->kind == WITS_PART_TRANSITION || part->kind == WITS_PART_CHOICE) {
            part_node* owner = find_owner(compiler, tree, part);
            if (!owner) {
                return false;
            }
            append_part(compiler, &owner->rules, i);
        }
    }
    return tree->names.list.count > 0 ||
           wits_refuse(compiler, builder->parts.items[0].name.source, "a chart needs at least one state");
}

static bool number_children(wits_compiler* compiler, const part_tree* tree, const part_node* node, int parent,
                            int depth) {
    wits_chart* chart = compiler->chart;
    for (int part = node->children.first; part > 0; part = compiler->next_parts[part]) {
        wits_snippet name = compiler->builder->parts.items[part].name;
        if (depth > WITS_MAX_STATE_DEPTH) {
            wits_fail_at(&compiler->error, WITS_TOO_LARGE, name.source, "states can be nested up to %d deep",
                         WITS_MAX_STATE_DEPTH);
            return false;
        }
        const part_node* child = &tree->nodes.items[node_named(tree, name.text)];
        int state = chart->entries[WITS_STATE].count;
        chart->states[state] = (wits_state){.parent = parent, .done_event = -1, .activity = -1, .history = WITS_NONE};
        compiler->origins[state] = (wits_origin){part, child->rules.first ? child->rules.first : -1};
        if (!wits_add_entry(compiler, WITS_STATE, name, (wits_entry){.symbol = -1}) ||
            !number_children(compiler, tree, child, state, depth + 1)) {
            return false;
        }
    }
    chart->states[parent].end = chart->entries[WITS_STATE].count;
    return true;
}

static bool number_states(wits_compiler* compiler, const part_tree* tree) {
    wits_state* states = WITS_NEW(compiler->allocator, wits_state, tree->nodes.count);
    compiler->chart->states = states ? states + 1 : NULL;
    compiler->origins = WITS_NEW(compiler->allocator, wits_origin, tree->nodes.count);
    if (!states || !compiler->origins) {
        return wits_has_room(compiler, false);
    }
    states[0] = (wits_state){
        .kind = WITS_STATE_COMPOUND, .parent = WITS_NONE, .done_event = -1, .activity = -1, .history = WITS_NONE};
    return number_children(compiler, tree, &tree->nodes.items[0], WITS_TOP, 1);
}

static bool read_flag(wits_compiler* compiler, int state, wits_key key, const char* what, bool* flag) {
    wits_snippet snippet = wits_setting_snippet(compiler->builder, wits_part_of(compiler, state), (int)key);
    wits_cell value = {0};
    if (snippet.text &&
        wits_read_constant(&compiler->chart->program, snippet, WITS_BOOL, what, &value, &compiler->error)) {
        return false;
    }
    *flag = value.i;
    return true;
}

// Why a state's keys contradict each other, or NULL.
static const char* find_contradiction(const wits_compiler* compiler, int state, bool is_final, bool is_parallel) {
    const wits_chart* chart = compiler->chart;
    bool has_children = !wits_is_leaf(chart, state);
    bool has_choices = false;
    bool has_transitions = false;
    for (int part = compiler->origins[state].first_rule; part >= 0; part = compiler->next_parts[part]) {
        *(compiler->builder->parts.items[part].kind == WITS_PART_CHOICE ? &has_choices : &has_transitions) = true;
    }
    bool is_region = chart->states[chart->states[state].parent].kind == WITS_STATE_PARALLEL;
    bool has_activity = wits_setting_first(compiler->builder, wits_part_of(compiler, state), WITS_KEY_DURING);
    if (is_final && (has_children || has_choices || has_transitions)) {
        return "is final, so it can have no 'states', 'transitions' or 'choose'";
    }
    if (has_choices && (has_children || has_transitions || has_activity)) {
        return "is left at once by its 'choose', so it can have no 'states', 'transitions' or 'during'";
    }
    if (is_region && (is_final || has_choices)) {
        return "is a region of a parallel state, so it cannot be final or have 'choose'; give it a child that does";
    }
    return is_parallel && !has_children ? "is parallel, so it needs 'states'" : NULL;
}

// Why a state cannot be a history, or NULL.
static const char* find_fault_of_history(const wits_compiler* compiler, int state) {
    const wits_chart* chart = compiler->chart;
    const unsigned allowed = 1U << WITS_KEY_HISTORY | 1U << WITS_KEY_INITIAL | 1U << WITS_KEY_ALSO | 1U << WITS_KEY_DO |
                             1U << WITS_KEY_ALLOW;
    if (chart->states[state].parent == WITS_TOP) {
        return "is a history, so it belongs among the 'states' of the state that it remembers";
    }
    if (!wits_is_leaf(chart, state) || (wits_part_of(compiler, state)->keys & ~allowed)) {
        return "is a history, which is never active, so it can have only an 'initial' or one transition";
    }
    return NULL;
}

static bool find_history_kind(wits_compiler* compiler, int number, wits_snippet depth) {
    wits_state* state = &compiler->chart->states[number];
    wits_snippet name = wits_part_of(compiler, number)->name;
    const char* fault = find_fault_of_history(compiler, number);
    if (strcmp(depth.text, "shallow") != 0 && strcmp(depth.text, "deep") != 0) {
        return wits_refuse(compiler, depth.source, "'history' takes 'shallow' or 'deep', not '%s'", depth.text);
    }
    if (fault) {
        return wits_refuse(compiler, name.source, "'%s' %s", name.text, fault);
    }
    state->kind = strcmp(depth.text, "deep") == 0 ? WITS_STATE_DEEP_HISTORY : WITS_STATE_HISTORY;
    state->history = compiler->chart->states[state->parent].history;
    compiler->chart->states[state->parent].history = number;
    compiler->chart->has_history = true;
    return true;
}

static bool find_kind(wits_compiler* compiler, int state) {
    wits_snippet depth = wits_setting_snippet(compiler->builder, wits_part_of(compiler, state), WITS_KEY_HISTORY);
    if (depth.text) {
        return find_history_kind(compiler, state, depth);
    }
    bool is_final = false;
    bool is_parallel = false;
    if (!read_flag(compiler, state, WITS_KEY_FINAL, "'final'", &is_final) ||
        !read_flag(compiler, state, WITS_KEY_PARALLEL, "'parallel'", &is_parallel)) {
        return false;
    }
    const char* contradiction = find_contradiction(compiler, state, is_final, is_parallel);
    wits_snippet name = wits_part_of(compiler, state)->name;
    if (contradiction) {
        return wits_refuse(compiler, name.source, "'%s' %s", name.text, contradiction);
    }
    int rule = compiler->origins[state].first_rule;
    bool has_choices = rule >= 0 && compiler->builder->parts.items[rule].kind == WITS_PART_CHOICE;
    compiler->chart->states[state].kind = is_final                               ? WITS_STATE_FINAL
                                          : is_parallel                          ? WITS_STATE_PARALLEL
                                          : has_choices                          ? WITS_STATE_CHOOSE
                                          : wits_is_leaf(compiler->chart, state) ? WITS_STATE_LEAF
                                                                                 : WITS_STATE_COMPOUND;
    return true;
}

static bool read_allowed(wits_compiler* compiler, int state) {
    const wits_setting* allow = wits_setting_first(compiler->builder, wits_part_of(compiler, state), WITS_KEY_ALLOW);
    for (; allow; allow = wits_setting_next(compiler->builder, allow)) {
        wits_guess guess = {.wrong = allow->snippet.text, .length = strlen(allow->snippet.text)};
        int kind = 0;
        for (; wits_finding_names[kind] && strcmp(wits_finding_names[kind], guess.wrong) != 0; kind++) {
            wits_guess_offer(&guess, wits_finding_names[kind]);
        }
        if (!wits_finding_names[kind]) {
            wits_fail_unknown(&compiler->error, allow->snippet.source, "kind of finding", &guess);
            return false;
        }
        compiler->chart->states[state].allowed |= (uint8_t)(1U << kind);
    }
    return true;
}

bool wits_compile_tree(wits_compiler* compiler) {
    part_tree tree = {0};
    compiler->next_parts = WITS_NEW(compiler->allocator, int, compiler->builder->parts.count);
    bool is_sound =
        wits_has_room(compiler, compiler->next_parts && WITS_PUSH(compiler->allocator, tree.nodes, (part_node){0})) &&
        link_parts(compiler, &tree) && number_states(compiler, &tree) && read_allowed(compiler, WITS_TOP);
    wits_names_release(&tree.names, compiler->allocator);
    wits_release(compiler->allocator, tree.nodes.items);
    for (int state = 0; is_sound && state < compiler->chart->states[WITS_TOP].end; state++) {
        is_sound = find_kind(compiler, state) && read_allowed(compiler, state);
    }
    return is_sound;
}
