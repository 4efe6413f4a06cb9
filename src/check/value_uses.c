// Finds what each expression of a chart is for, and which vars can affect a decision.
#include "check/value_uses.h"

int wits_symbol_of_cell(const wits_program* program, int cell) {
    int low = 0;
    for (int high = program->symbols.count - 1; low < high;) {
        int middle = (low + high + 1) / 2;
        *(program->symbols.items[middle].cell <= cell ? &low : &high) =
            program->symbols.items[middle].cell <= cell ? middle : middle - 1;
    }
    return low;
}

static bool add_use_root(wits_uses* uses, const wits_allocator* allocator, int node, wits_role role,
                         const wits_snippet* snippet) {
    return node < 0 || WITS_PUSH(allocator, uses->roots, (wits_use_root){node, role, .snippet = snippet});
}

static bool add_statement_roots(wits_uses* uses, const wits_chart* chart, const wits_allocator* allocator,
                                const wits_statement* statement) {
    bool has_node = statement->kind == WITS_STATEMENT_ASSIGN || statement->kind >= WITS_STATEMENT_IF;
    bool has_room =
        !has_node || add_use_root(uses, allocator, statement->subject, WITS_ROLE_OTHER, &statement->snippet);
    for (int i = statement->arguments.first; has_room && i < statement->arguments.end; i++) {
        has_room = add_use_root(uses, allocator, chart->numbers.items[i], WITS_ROLE_ARGUMENT, &statement->snippet);
    }
    return has_room;
}

static bool list_roots(wits_uses* uses, const wits_chart* chart, const wits_allocator* allocator) {
    bool has_room = true;
    for (int i = 0; has_room && i < chart->rules.count; i++) {
        const wits_rule* rule = &chart->rules.items[i];
        wits_role role = chart->states[rule->source].is_by_score ? WITS_ROLE_OTHER : WITS_ROLE_WEIGHT;
        has_room = add_use_root(uses, allocator, rule->when.node, WITS_ROLE_OTHER, &rule->when.snippet) &&
                   add_use_root(uses, allocator, rule->amount.node, role, &rule->amount.snippet);
    }
    for (int i = 0; has_room && i < chart->nevers.count; i++) {
        has_room = add_use_root(uses, allocator, chart->nevers.items[i].node, WITS_ROLE_OTHER,
                                &chart->nevers.items[i].snippet);
    }
    for (int i = 0; has_room && i < chart->timers.count; i++) {
        const wits_timer* timer = &chart->timers.items[i];
        has_room =
            add_use_root(uses, allocator, timer->time.node,
                         timer->kind == WITS_TIMER_AFTER ? WITS_ROLE_AFTER : WITS_ROLE_OTHER, &timer->time.snippet);
    }
    for (int i = 0; has_room && i < chart->statements.count; i++) {
        has_room = add_statement_roots(uses, chart, allocator, &chart->statements.items[i]);
    }
    return has_room;
}

static bool can_fail(const wits_program* program, const wits_node* node) {
    const wits_node* nodes = program->nodes.items;
    bool has_constant_b = node->b >= 0 && nodes[node->b].op == WITS_OP_CONSTANT;
    switch (wits_plain_op(node->op)) {
    case WITS_OP_INT_DIVIDE:
    case WITS_OP_INT_REMAINDER: return !has_constant_b || wits_constant_of(program, &nodes[node->b]) == 0;
    case WITS_OP_HOST:
        return wits_is_draw(node) && (!has_constant_b || nodes[node->a].op != WITS_OP_CONSTANT ||
                                      wits_cell_number(nodes[node->a].value, node->type) >
                                          wits_cell_number(nodes[node->b].value, node->type));
    case WITS_OP_ELEMENT:
    case WITS_OP_ALL:
    case WITS_OP_ANY:
    case WITS_OP_SUM:
    case WITS_OP_TO_INT:
    case WITS_OP_NARROW:
    case WITS_OP_SQRT:
    case WITS_OP_INT_POWER: return true;
    default: return false;
    }
}

static void note_constant(wits_uses* uses, double value) {
    for (int i = 0; i < uses->constant_count; i++) {
        if (uses->constants[i] == value) {
            return;
        }
    }
    if (uses->constant_count < WITS_MAX_SAMPLE_CONSTANTS) {
        uses->constants[uses->constant_count++] = value;
    }
}

static void survey_node(wits_uses* uses, const wits_program* program, int number, int root) {
    const wits_node* nodes = program->nodes.items;
    const wits_node* node = &nodes[number];
    int op = wits_plain_op(node->op == WITS_OP_STORE ? node->c : node->op);
    bool is_arithmetic = op >= WITS_OP_INT_ADD && op != WITS_OP_INT_MIN && op != WITS_OP_INT_MAX;
    uses->root_of[number] = root;
    uses->roots.items[root].can_fail |= can_fail(program, node);
    uses->roots.items[root].has_arithmetic |= is_arithmetic;
    uses->roots.items[root].can_overflow |= is_arithmetic && node->type == WITS_INT && !node->is_wide;
    for (int position = 0; position < 3; position++) {
        int operand = wits_operand(node, position);
        if (operand >= 0) {
            uses->parents[operand] = number;
            survey_node(uses, program, operand, root);
        }
        if (operand >= 0 && wits_is_comparison(node->op) && nodes[operand].op == WITS_OP_CONSTANT) {
            note_constant(uses, wits_constant_of(program, &nodes[operand]));
        }
    }
}

// Counts a node's mentions of irrelevant vars. With `marks_relevant`, those vars become relevant.
static int count_irrelevant(wits_uses* uses, const wits_program* program, int number, bool marks_relevant) {
    const wits_node* node = &program->nodes.items[number];
    int symbol = node->op == WITS_OP_CELL      ? wits_symbol_of_cell(program, node->value.i)
                 : node->op == WITS_OP_ELEMENT ? node->value.i
                                               : -1;
    int count = symbol >= 0 && uses->is_irrelevant[symbol];
    if (count && marks_relevant) {
        uses->is_irrelevant[symbol] = false;
    }
    for (int position = 0; position < 3; position++) {
        count += wits_operand(node, position) < 0
                     ? 0
                     : count_irrelevant(uses, program, wits_operand(node, position), marks_relevant);
    }
    return count;
}

static bool leads_nowhere(const wits_uses* uses, const wits_program* program, const wits_use_root* root) {
    const wits_node* node = &program->nodes.items[root->node];
    return !root->can_fail &&
           (root->role == WITS_ROLE_ARGUMENT || (node->op == WITS_OP_STORE && uses->is_irrelevant[node->value.i]));
}

static void find_irrelevant_vars(wits_uses* uses, const wits_program* program) {
    for (int i = 0; i < program->symbols.count; i++) {
        uses->is_irrelevant[i] = program->symbols.items[i].is_writable && !program->symbols.items[i].has_range;
    }
    for (int marked = 1; marked > 0;) {
        marked = 0;
        for (const wits_use_root* root = uses->roots.items; root < uses->roots.items + uses->roots.count; root++) {
            marked += leads_nowhere(uses, program, root) ? 0 : count_irrelevant(uses, program, root->node, true);
        }
    }
    for (int i = uses->roots.count - 1; i >= 0; i--) {
        const wits_use_root* root = &uses->roots.items[i];
        const wits_node* node = &program->nodes.items[root->node];
        bool is_store = node->op == WITS_OP_STORE;
        int mentions = count_irrelevant(uses, program, root->node, false);
        uses->has_irrelevant |= mentions > 0;
        // A plain assignment mentions its var without reading it.
        if (mentions > (is_store && node->c < 0) && (is_store ? root->has_arithmetic : root->can_overflow)) {
            uses->growth = root;
        }
    }
}

bool wits_uses_find(wits_uses* uses, const wits_chart* chart, const wits_allocator* allocator) {
    const wits_program* program = &chart->program;
    uses->parents = WITS_NEW(allocator, int, program->nodes.count);
    uses->root_of = WITS_NEW(allocator, int, program->nodes.count);
    uses->is_irrelevant = WITS_NEW(allocator, bool, program->symbols.count);
    if (!uses->parents || !uses->root_of || !uses->is_irrelevant || !list_roots(uses, chart, allocator)) {
        return false;
    }
    for (int root = 0; root < uses->roots.count; root++) {
        uses->parents[uses->roots.items[root].node] = -1;
        survey_node(uses, program, uses->roots.items[root].node, root);
    }
    find_irrelevant_vars(uses, program);
    return true;
}

void wits_uses_release(wits_uses* uses, const wits_allocator* allocator) {
    wits_release(allocator, uses->roots.items);
    wits_release(allocator, uses->parents);
    wits_release(allocator, uses->root_of);
    wits_release(allocator, uses->is_irrelevant);
}
