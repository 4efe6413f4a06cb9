// SIMD evaluation for 64 instances at a time. A bool is then one word, and a number is a row of 64 cells.
//
// Each node gets a mask of the instances that need it. So `and`, `or` and `if` short-circuit work and faults, as in
// scalar evaluation.
#include "expr/evaluate.h"

enum {
    ROW_LENGTH = 64
};

typedef struct column_pass {
    wits_frame frame; // For the scalar fallback.
    const wits_node* nodes;
    int first; // The instance of bit 0.
    uint64_t faults;
} column_pass;

typedef struct cell_row {
    wits_cell at[ROW_LENGTH];
} cell_row;

// A bool's column may hold any int for true, so it must be normalised before use.
static bool is_number_column(const wits_node* node) {
    return node->op == WITS_OP_CELL && node->type != WITS_BOOL;
}

static const wits_cell* column_of(const column_pass* pass, const wits_node* node) {
    return &pass->frame.cells[(size_t)node->value.i * pass->frame.stride + (size_t)pass->first];
}

// For loops, computed indexes and the host's functions, whose control flow differs between instances.
static void evaluate_singly(column_pass* pass, int node, uint64_t wanted, cell_row* row) {
    *row = (cell_row){0};
    for (; wanted; wanted &= wanted - 1) {
        int bit = wits_lowest_bit(wanted);
        pass->frame.instance = pass->first + bit;
        pass->frame.fault = WITS_FAULT_NONE;
        row->at[bit] = wits_evaluate(&pass->frame, node);
        pass->faults |= (uint64_t)(pass->frame.fault != WITS_FAULT_NONE) << bit;
    }
}

// For operations that must be checked one at a time, such as those that can overflow. `a` or `b` may be the row.
static void apply_singly(column_pass* pass, wits_op op, const wits_cell* a, const wits_cell* b, uint64_t wanted,
                         cell_row* row) {
    cell_row results = {0};
    for (; wanted; wanted &= wanted - 1) {
        int bit = wits_lowest_bit(wanted);
        pass->faults |= (uint64_t)(wits_apply(op, a[bit], b[bit], &results.at[bit]) != WITS_FAULT_NONE) << bit;
    }
    *row = results;
}

#define WITS_KERNEL_FILE "expr/columns.inl"
#include "base/platform/simd_kernels.inl"

void wits_test_columns(const wits_frame* frame, int node, wits_batch batch) {
    column_pass pass = {.frame = *frame, .nodes = frame->program->nodes.items};
    WITS_BEST_KERNEL(test_batch)(&pass, node, batch);
}
