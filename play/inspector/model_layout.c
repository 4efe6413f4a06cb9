#include "inspector/model_layout.h"

#include "common/basics.h"

static void nest_states(layout* self, const wits_chart* chart) {
    wits_state_info info;
    wits_state_info_init(&info);
    for (int state = 0; wits_chart_state(chart, state, &info); state++) {
        int depth = info.parent < 0 ? 0 : self->states[info.parent].depth + 1;
        self->states[state] = (laid_state){depth, info.end, .lane = -1, state, state};
    }
    for (int state = 1; state <= self->count; state++) {
        const laid_state* above = &self->states[state - 1];
        self->states[state].closings = above->closings + MAX(0, above->depth - self->states[state].depth);
    }
}

static void list_arrows(layout* self, const wits_chart* chart) {
    wits_rule_info rule;
    wits_rule_info_init(&rule);
    for (int i = 0; wits_chart_rule(chart, i, &rule); i++) {
        if (rule.from >= 0 && rule.to >= 0) {
            laid_state* target = &self->states[rule.to];
            arrput(self->arrows, ((laid_arrow){rule.from, rule.to}));
            target->lane = 0;
            target->top = MIN(target->top, rule.from);
            target->bottom = MAX(target->bottom, rule.from);
        }
    }
}

static int by_length_of_lane(const void* left, const void* right) {
    const laid_state* a = *(const laid_state* const*)left;
    const laid_state* b = *(const laid_state* const*)right;
    int longer = (a->bottom - a->top) - (b->bottom - b->top);
    return longer ? longer : (int)(a - b);
}

// The short ones go nearest, so that few are crossed. Past MOST_LANES, the last lane is shared.
static void deal_lanes(layout* self) {
    SCOPED laid_state** order = NEW(laid_state*, self->count);
    SCOPED uint64_t* used = NEW(uint64_t, self->count);
    int count = 0;
    for (int state = 0; state < self->count; state++) {
        order[count] = &self->states[state];
        count += self->states[state].lane == 0;
    }
    qsort(order, (size_t)count, sizeof *order, by_length_of_lane);
    for (int i = 0; i < count; i++) {
        uint64_t taken = 0;
        for (int row = order[i]->top; row <= order[i]->bottom; row++) {
            taken |= used[row];
        }
        order[i]->lane = __builtin_ctzll(~taken | (uint64_t)1 << (MOST_LANES - 1));
        for (int row = order[i]->top; row <= order[i]->bottom; row++) {
            used[row] |= (uint64_t)1 << order[i]->lane;
        }
        self->lane_count = MAX(self->lane_count, order[i]->lane + 1);
    }
}

layout layout_of(const wits_chart* chart) {
    int count = wits_chart_count(chart, WITS_STATE);
    layout made = {NEW(laid_state, count + 1), .count = count};
    nest_states(&made, chart);
    list_arrows(&made, chart);
    deal_lanes(&made);
    return made;
}

void layout_release(layout* self) {
    free(self->states);
    arrfree(self->arrows);
    *self = (layout){0};
}
