// Symbolic values, as intervals. A symbolic value is an input, the event's value, or one random draw. It starts as the
// interval of all the values that it could have.
//
// When the interpreter reads one, the checker looks at what the expression does with it. If the expression is monotonic
// up to a comparison, the interval is split where the answer changes, found by bisection with the real evaluator, and
// the run takes one piece. Any other use needs a concrete value: each in turn if there are few, and otherwise samples,
// which prove nothing.
#include "check/explore/checker.h"

#include "chart/built_ins.h"

#include "base/error.h"

enum {
    MAX_ENUMERATED = 256,
    MAX_INPUT_SAMPLES = 6 + 2 * WITS_MAX_SAMPLE_CONSTANTS,
};

typedef struct symbolic_value {
    wits_checker* checker;
    const wits_frame* frame;
    int leaf; // The node that reads it.
    int cell; // Or -1 if a call gives the value.
    wits_type type;
    wits_input_interval* interval;
    bool is_unbounded;   // It has no declared range, so it is assumed too small to overflow.
    wits_cell candidate; // While probing.
    double origin, rise; // For finding where a node's value has moved `rise` away from `origin`.
} symbolic_value;

int32_t wits_rank_of(wits_cell value, wits_type type) {
    return type == WITS_FLOAT && value.i < 0 ? -(value.i & INT32_MAX) : value.i;
}

wits_cell wits_value_of_rank(int32_t rank, wits_type type) {
    return (wits_cell){type == WITS_FLOAT && rank < 0 ? INT32_MIN - rank : rank};
}

wits_type wits_bound_type(const wits_chart* chart, int cell) {
    const wits_program* program = &chart->program;
    return cell == program->starts.count ? WITS_FLOAT : program->symbols.items[wits_symbol_of_cell(program, cell)].type;
}

static wits_input_interval whole_domain(wits_type type) {
    // `wits step` takes no event value beyond this.
    int32_t most = type == WITS_FLOAT ? (wits_cell){.f = 1e38f}.i : INT32_MAX;
    return type == WITS_BOOL ? (wits_input_interval){0, 1} : (wits_input_interval){-most - (type == WITS_INT), most};
}

static bool is_never_negative(const wits_chart* chart, const char* input) {
    int number = wits_chart_find(chart, WITS_INPUT, input, NULL);
    return wits_has_fact(wits_chart_built_in(chart, WITS_INPUT, number), WITS_NEVER_NEGATIVE);
}

void wits_find_domains(wits_checker* checker) {
    const wits_program* program = &checker->chart->program;
    wits_frame starts = {.cells = program->starts.items, .stride = 1};
    for (int i = 0; i < program->symbols.count; i++) {
        const wits_symbol* symbol = &program->symbols.items[i];
        for (int cell = symbol->cell;
             symbol->reads == WITS_READS_OUTSIDE && cell < symbol->cell + wits_symbol_cells(symbol); cell++) {
            wits_limits range = wits_frame_range(&starts, symbol);
            checker->domains[cell] = symbol->has_range ? (wits_input_interval){wits_rank_of(range.low, symbol->type),
                                                                               wits_rank_of(range.high, symbol->type)}
                                                       : whole_domain(symbol->type);
            checker->domains[cell].low =
                is_never_negative(checker->chart, program->names.list.items[i]) ? 0 : checker->domains[cell].low;
        }
    }
    checker->domains[program->starts.count] = whole_domain(WITS_FLOAT);
}

static int make_choice_of(wits_checker* checker, wits_choice first_time) {
    if (checker->choices_made == checker->choices.count &&
        !wits_checker_had_room(checker, WITS_PUSH(checker->allocator, checker->choices, first_time))) {
        return first_time.chosen;
    }
    return checker->choices.items[checker->choices_made++].chosen;
}

int wits_checker_choose(wits_checker* checker, int count) {
    return count > 1 ? make_choice_of(checker, (wits_choice){0, count}) : 0;
}

int wits_checker_decide(wits_checker* checker, int decision) {
    return make_choice_of(checker, (wits_choice){decision, 0});
}

bool wits_checker_next_run(wits_checker* checker) {
    for (; checker->choices.count > 0; checker->choices.count--) {
        wits_choice* last = &checker->choices.items[checker->choices.count - 1];
        if (++last->chosen < last->count) {
            return true;
        }
    }
    return false;
}

void wits_checker_doubt(wits_checker* checker, wits_source source, const char* format, ...) {
    checker->is_sampled = true;
    if (!checker->doubt.status) {
        va_list values;
        va_start(values, format);
        wits_fail_with(&checker->doubt, WITS_FAILED, source, format, values);
        va_end(values);
    }
}

static int32_t clamp_rank(wits_input_interval interval, int32_t rank) {
    return rank < interval.low ? interval.low : rank > interval.high ? interval.high : rank;
}

// Any value of the interval would do.
static wits_cell value_within(wits_input_interval interval, wits_type type) {
    return wits_value_of_rank(clamp_rank(interval, 0), type);
}

static wits_cell event_value_of(const wits_checker* checker) {
    return checker->run.event_value == 0
               ? (wits_cell){0}
               : value_within(checker->intervals[checker->chart->program.starts.count], WITS_FLOAT);
}

static wits_fault answer_probe(const wits_frame* frame, int function, wits_cell a, wits_cell b, wits_cell* result) {
    const symbolic_value* self = frame->context;
    if (frame->calling_node == self->leaf || function == WITS_FUNCTION_EVENT_VALUE) {
        *result = frame->calling_node == self->leaf ? self->candidate : event_value_of(self->checker);
        return WITS_FAULT_NONE;
    }
    return wits_is_draw(&frame->program->nodes.items[frame->calling_node])
               ? WITS_FAULT_UNAVAILABLE
               : wits_run_function(&self->checker->run.frame, function, a, b, result);
}

// A node's value if the symbolic value had this rank, or NaN if evaluation would fail.
static double probe(symbolic_value* self, int node, int32_t rank) {
    wits_frame frame = *self->frame;
    frame.touch = NULL;
    frame.call = answer_probe;
    frame.context = self;
    frame.fault = WITS_FAULT_NONE;
    self->candidate = wits_value_of_rank(rank, self->type);
    if (self->cell >= 0) {
        *wits_frame_cell(&frame, self->cell) = self->candidate;
    }
    double value = wits_evaluate_number(&frame, node);
    return frame.fault ? NAN : value;
}

/// Classifies a node's value. The class changes at most twice as the rank rises, and never changes back.
typedef int classifier_fn(symbolic_value* self, int node, int32_t rank);

static int sign_at(symbolic_value* self, int node, int32_t rank) {
    double value = probe(self, node, rank);
    return (value > 0) - (value < 0);
}

static int answer_at(symbolic_value* self, int node, int32_t rank) {
    const wits_node* comparison = &self->frame->program->nodes.items[node];
    if (wits_plain_op(comparison->op) < WITS_OP_INT_EQUAL) {
        return probe(self, node, rank) > 0;
    }
    double a = probe(self, comparison->a, rank);
    double b = probe(self, comparison->b, rank);
    return (a > b) - (a < b);
}

static int is_number_at(symbolic_value* self, int node, int32_t rank) {
    return !isnan(probe(self, node, rank));
}

static int is_finite_at(symbolic_value* self, int node, int32_t rank) {
    return isfinite(probe(self, node, rank)) != 0;
}

// Bisection: the rank nearest to `far` that is in the same class as `near`.
static int32_t last_alike(symbolic_value* self, classifier_fn* classify, int node, int32_t near, int32_t far) {
    int wanted = classify(self, node, near);
    if (classify(self, node, far) == wanted) {
        return far;
    }
    for (int32_t middle = 0; (middle = (int32_t)(near + ((int64_t)far - near) / 2)) != near;) {
        *(classify(self, node, middle) == wanted ? &near : &far) = middle;
    }
    return near;
}

static void split_by(symbolic_value* self, classifier_fn* classify, int node) {
    wits_input_interval pieces[3];
    int count = 0;
    for (int64_t low = self->interval->low; low <= self->interval->high; low = (int64_t)pieces[count++].high + 1) {
        int32_t high =
            count == 2 ? self->interval->high : last_alike(self, classify, node, (int32_t)low, self->interval->high);
        pieces[count] = (wits_input_interval){(int32_t)low, high};
    }
    if (count > 1) {
        *self->interval = pieces[wits_checker_choose(self->checker, count)];
    }
}

// Whether a node has a value throughout the interval. An unbounded interval first loses the ends at which the node
// overflows.
static bool is_sound_throughout(symbolic_value* self, classifier_fn* is_sound, int node) {
    wits_input_interval* interval = self->interval;
    bool is_low_sound = is_sound(self, node, interval->low);
    bool is_high_sound = is_sound(self, node, interval->high);
    if ((is_low_sound && is_high_sound) || !self->is_unbounded) {
        return is_low_sound && is_high_sound;
    }
    int32_t anchor = is_low_sound ? interval->low : is_high_sound ? interval->high : clamp_rank(*interval, 0);
    if (!is_sound(self, node, anchor)) {
        return false;
    }
    *interval = (wits_input_interval){last_alike(self, is_sound, node, anchor, interval->low),
                                      last_alike(self, is_sound, node, anchor, interval->high)};
    return true;
}

static int has_risen_at(symbolic_value* self, int node, int32_t rank) {
    return fabs(probe(self, node, rank) - self->origin) >= self->rise;
}

// Takes a piece in which a rounding has one value, as for a die made of Math.random(). False if there are too many
// pieces.
static bool split_at_steps(symbolic_value* self, int rounding) {
    wits_input_interval* interval = self->interval;
    self->origin = probe(self, rounding, interval->low);
    double steps = fabs(probe(self, rounding, interval->high) - self->origin);
    if (!(steps < MAX_ENUMERATED)) {
        return false;
    }
    self->rise = wits_checker_choose(self->checker, (int)steps + 1);
    interval->low = last_alike(self, has_risen_at, rounding, interval->high, interval->low);
    self->rise = fabs(probe(self, rounding, interval->low) - self->origin) + 1;
    interval->high = last_alike(self, has_risen_at, rounding, interval->low, interval->high);
    return true;
}

enum {
    HAS_DRAW = 1,
    HAS_SYMBOLIC_VALUE = 2,
};

static unsigned find_symbolic_values(const wits_checker* checker, int number) {
    const wits_node* node = &checker->chart->program.nodes.items[number];
    bool is_event_value =
        node->op == WITS_OP_HOST && node->value.i == WITS_FUNCTION_EVENT_VALUE && checker->run.event_value != 0;
    int cell = is_event_value ? checker->chart->program.starts.count : node->op == WITS_OP_CELL ? node->value.i : -1;
    bool is_input_element =
        node->op == WITS_OP_ELEMENT && checker->chart->program.symbols.items[node->value.i].reads == WITS_READS_OUTSIDE;
    unsigned found = wits_is_draw(node) ? HAS_DRAW : 0;
    found |= is_input_element || (cell >= 0 && checker->intervals[cell].low < checker->intervals[cell].high)
                 ? HAS_SYMBOLIC_VALUE
                 : 0;
    for (int position = 0; position < 3; position++) {
        found |= wits_operand(node, position) < 0 ? 0 : find_symbolic_values(checker, wits_operand(node, position));
    }
    return found;
}

static bool is_small(const symbolic_value* self) {
    return (int64_t)self->interval->high - self->interval->low < MAX_ENUMERATED;
}

// Makes the other operand concrete, by evaluating it ahead of its turn. False if this value must become concrete
// instead.
static bool make_operand_concrete(const symbolic_value* self, int node) {
    wits_checker* checker = self->checker;
    unsigned found = node < 0 ? 0 : find_symbolic_values(checker, node);
    if (found != HAS_SYMBOLIC_VALUE || checker->is_nested || is_small(self)) {
        return found == 0;
    }
    wits_frame frame = *self->frame;
    checker->is_nested = true;
    wits_evaluate_number(&frame, node);
    checker->is_nested = false;
    return true;
}

// Whether a node is monotonic in one of its operands, once the interval has been split at any turning point.
static bool is_monotonic_in(symbolic_value* self, const wits_node* node, int operand) {
    if (node->op == WITS_OP_IF) {
        return !(find_symbolic_values(self->checker, node->a) & HAS_DRAW);
    }
    int op = wits_plain_op(node->op);
    if (op == WITS_OP_WIDEN || wits_is_rounding(node->op)) {
        return true;
    }
    if (op < WITS_OP_TO_FLOAT || op == WITS_OP_INT_REMAINDER || op == WITS_OP_INT_POWER ||
        !make_operand_concrete(self, operand == node->a ? node->b : node->a)) {
        return false;
    }
    bool turns_at_zero = op == WITS_OP_INT_ABS || (op == WITS_OP_INT_DIVIDE && operand == node->b);
    if ((turns_at_zero || wits_is_comparison(op)) && !is_sound_throughout(self, is_number_at, operand)) {
        return false;
    }
    if (turns_at_zero) {
        split_by(self, sign_at, operand);
    }
    return true;
}

static bool is_never_read(const wits_checker* checker, const wits_use_root* root) {
    const wits_node* node = &checker->chart->program.nodes.items[root->node];
    return root->role == WITS_ROLE_ARGUMENT ||
           (node->op == WITS_OP_STORE && checker->ignores_irrelevant && checker->uses.is_irrelevant[node->value.i]);
}

// The whole of the root expression is monotonic in the symbolic value.
static bool narrow_for_root(symbolic_value* self, const wits_use_root* root, int node) {
    wits_checker* checker = self->checker;
    bool is_random_duration = root->role == WITS_ROLE_AFTER && self->type == WITS_FLOAT &&
                              wits_is_draw(&self->frame->program->nodes.items[self->leaf]);
    if ((!is_never_read(checker, root) && root->role != WITS_ROLE_WEIGHT && !is_random_duration) ||
        !is_sound_throughout(self, is_finite_at, node)) {
        return false;
    }
    if (root->role == WITS_ROLE_WEIGHT) {
        split_by(self, sign_at, node);
    } else if (is_random_duration) {
        checker->has_time_range = true;
        checker->time_range[0] = (float)probe(self, node, self->interval->low);
        checker->time_range[1] = (float)probe(self, node, self->interval->high);
    }
    return true;
}

// True if the run now goes the same way for every value of the interval.
static bool narrow(symbolic_value* self) {
    const wits_uses* uses = &self->checker->uses;
    const wits_node* nodes = self->frame->program->nodes.items;
    const wits_use_root* root = &uses->roots.items[uses->root_of[self->leaf]];
    if (is_never_read(self->checker, root) && !root->can_fail && !root->can_overflow) {
        return is_sound_throughout(self, is_finite_at,
                                   nodes[root->node].op == WITS_OP_STORE ? nodes[root->node].b : root->node) ||
               (find_symbolic_values(self->checker, root->node) & HAS_DRAW);
    }
    int rounding = -1;
    for (int node = self->leaf; self->type != WITS_BOOL; node = uses->parents[node]) {
        int parent = uses->parents[node];
        rounding = wits_is_rounding(nodes[node].op) ? node : rounding;
        bool is_whole_value = parent < 0 || nodes[parent].op == WITS_OP_STORE;
        if (is_whole_value || !is_monotonic_in(self, &nodes[parent], node)) {
            return (is_whole_value && narrow_for_root(self, root, node)) ||
                   (rounding >= 0 && split_at_steps(self, rounding));
        }
        if (wits_is_comparison(nodes[parent].op)) {
            split_by(self, answer_at, parent);
            return true;
        }
    }
    return false;
}

static int add_sample(const symbolic_value* self, int32_t* samples, int count, double number) {
    wits_cell value;
    wits_cell_from_number(self->type == WITS_INT ? floor(number) : number, self->type, &value);
    samples[count] = clamp_rank(*self->interval, wits_rank_of(value, self->type));
    int same = 0;
    while (samples[same] != samples[count]) {
        same++;
    }
    return count + (same == count);
}

static int32_t pick_sample(symbolic_value* self) {
    const wits_uses* uses = &self->checker->uses;
    const wits_snippet* snippet = uses->roots.items[uses->root_of[self->leaf]].snippet;
    double low = wits_cell_number(wits_value_of_rank(self->interval->low, self->type), self->type);
    double high = wits_cell_number(wits_value_of_rank(self->interval->high, self->type), self->type);
    const double plain[] = {0, 1, self->is_unbounded ? -1 : low, self->is_unbounded ? 1000 : high,
                            self->is_unbounded ? 0.5 : (low + high) / 2};
    int32_t samples[MAX_INPUT_SAMPLES];
    int count = 0;
    for (int i = 0; i < WITS_COUNT_OF(plain); i++) {
        count = add_sample(self, samples, count, plain[i]);
    }
    for (int i = 0; i < 2 * uses->constant_count; i++) {
        count = add_sample(self, samples, count, uses->constants[i / 2] + i % 2);
    }
    wits_checker_doubt(self->checker, snippet->source,
                       "only some values were tried for the input or random number in '%s', which "
                       "is not just compared with a threshold",
                       snippet->text);
    return samples[wits_checker_choose(self->checker, count)];
}

static wits_cell resolve(symbolic_value* self) {
    wits_input_interval* interval = self->interval;
    if (interval->low < interval->high && !narrow(self) && interval->low < interval->high) {
        int32_t rank = is_small(self)
                           ? interval->low + wits_checker_choose(self->checker, interval->high - interval->low + 1)
                           : pick_sample(self);
        *interval = (wits_input_interval){rank, rank};
    }
    return value_within(*interval, self->type);
}

static wits_checker* checker_of(const wits_frame* frame) {
    return ((const wits_run*)frame->context)->context;
}

void wits_checker_touch(const wits_frame* frame, int node, int cell, bool is_write) {
    wits_checker* checker = checker_of(frame);
    if (is_write || checker->domains[cell].low == checker->domains[cell].high) {
        return;
    }
    const wits_symbol* symbol = &frame->program->symbols.items[wits_symbol_of_cell(frame->program, cell)];
    symbolic_value input = {
        checker, frame, node, cell, symbol->type, &checker->intervals[cell], .is_unbounded = !symbol->has_range};
    wits_cell value = resolve(&input);
    *wits_frame_cell(frame, cell) = value;
}

wits_fault wits_checker_call(const wits_frame* frame, int function, wits_cell a, wits_cell b, wits_cell* result) {
    wits_checker* checker = checker_of(frame);
    const wits_node* node = &frame->program->nodes.items[frame->calling_node];
    wits_fault fault = wits_run_function(frame, function, a, b, result);
    wits_input_interval drawn = {wits_rank_of(a, node->type), wits_rank_of(b, node->type)};
    symbolic_value value = {checker, frame, frame->calling_node, -1, node->type, &drawn, .is_unbounded = false};
    if (function == WITS_FUNCTION_EVENT_VALUE && result->f != 0) {
        value.interval = &checker->intervals[frame->program->starts.count];
        value.is_unbounded = true;
        *result = resolve(&value);
    } else if (wits_is_draw(node) && !fault && !checker->uses_real_draws) {
        checker->has_drawn = true;
        *result = resolve(&value);
    }
    return fault;
}
