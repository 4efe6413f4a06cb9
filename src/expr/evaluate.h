// Evaluates compiled expressions, for one instance or for columns of them.
//
// Cell n of instance i is `cells[n * stride + i]`, so each cell is a column. A lone instance has a stride of 1.
#pragma once

#include "expr/operations.h"

typedef struct wits_frame wits_frame;

/// Answers a call of one of the host's functions, for the frame's instance.
typedef wits_fault wits_host_fn(const wits_frame* frame, int function, wits_cell a, wits_cell b, wits_cell* result);

/// A hook that runs just before a node reads or writes a cell. The host may change what will be read.
typedef void wits_touch_fn(const wits_frame* frame, int node, int cell, bool is_write);

struct wits_frame {
    const wits_program* program;
    wits_cell* cells;
    size_t stride;
    int instance;
    wits_host_fn* call;
    void* context;        // The host's.
    wits_touch_fn* touch; // Or NULL. Columns do not call it.
    int calling_node;     // During a call of the host's.

    int32_t locals[WITS_MAX_LOOP_NESTING];
    int open_loops;
    int64_t work;       // The operations of all loops so far.
    int64_t work_limit; // The `work` at which the running loops fail.

    wits_fault fault; // The first runtime error. Until the host clears it, it stops all stores and calls.
    int fault_symbol;
    double fault_value;
};

static inline wits_cell* wits_frame_cell(const wits_frame* frame, int cell) {
    return &frame->cells[(size_t)cell * frame->stride + (size_t)frame->instance];
}

static inline wits_limits wits_frame_range(const wits_frame* frame, const wits_symbol* symbol) {
    int cell = symbol->range_cell;
    return cell < 0 ? symbol->range : (wits_limits){*wits_frame_cell(frame, cell), *wits_frame_cell(frame, cell + 1)};
}

static inline double wits_frame_number(const wits_frame* frame, const wits_symbol* symbol, int element) {
    return wits_read_number(symbol, wits_frame_cell(frame, wits_element_cell(symbol, element)), frame->stride);
}

static inline void wits_frame_put(const wits_frame* frame, const wits_symbol* symbol, int element, double number) {
    wits_write_number(symbol, wits_frame_cell(frame, wits_element_cell(symbol, element)), frame->stride, number);
}

/// The value of a node that is not wide. The value is meaningless if the frame then has a fault.
wits_cell wits_evaluate(wits_frame* frame, int node);

/// The same for any node.
double wits_evaluate_number(wits_frame* frame, int node);

/// Fails with the reason for the frame's fault.
wits_status wits_fail_fault(const wits_frame* frame, wits_status status, wits_source source, wits_error* error);

/// A run of instances, as bit sets of 64-bit words.
typedef struct wits_batch {
    int first; // The instance of the first bit. Columns must reach to the end of the last word.
    int word_count;
    const uint64_t* wanted; // The instances to test.
    uint64_t* holds;        // Bits are set where the condition is true.
    uint64_t* faults;       // Bits are set where it has a fault. May be the same array as `holds`.
} wits_batch;

/// Tests a condition for many instances, with the results that wits_evaluate would give one by one.
void wits_test_columns(const wits_frame* frame, int node, wits_batch batch);

// What evaluate.c and wide.c share.

static inline void wits_note_fault(wits_frame* frame, wits_fault fault, int symbol, double value) {
    if (!frame->fault) {
        frame->fault = fault;
        frame->fault_symbol = symbol;
        frame->fault_value = value;
    }
}

/// Enters a loop. The caller leaves it by decrementing `open_loops`.
static inline void wits_open_loop(wits_frame* frame) {
    if (frame->open_loops++ == 0) {
        frame->work_limit = frame->work + WITS_MAX_LOOP_WORK;
    }
}

static inline void wits_begin_pass(wits_frame* frame, const wits_node* loop, int32_t counter) {
    frame->work += loop->value.i;
    if (frame->work > frame->work_limit) {
        wits_note_fault(frame, WITS_FAULT_LONG_LOOP, -1, 0);
    }
    frame->locals[loop->counter] = counter;
}

/// Evaluates an element node's index. An index that is out of bounds is a fault, and gives the first element.
int wits_find_index(wits_frame* frame, const wits_node* node);

/// For WITS_OP_WIDE_LESS to WITS_OP_NARROW.
wits_cell wits_evaluate_from_wide(wits_frame* frame, const wits_node* node);

void wits_store_wide(wits_frame* frame, const wits_node* node);
