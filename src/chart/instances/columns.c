// The memory layout of instances: all their columns in one block.
#include "chart/instances/instances.h"

#include <string.h>

typedef struct column_mover {
    char* block; // NULL during the pass that only measures.
    uint64_t used;
    size_t old_words, new_words;
} column_mover;

void wits_columns_visit(wits_columns* columns, const wits_chart* chart, wits_column_visitor* visit, void* context) {
#define VISIT(column, count, items_per_word, owns_memory) \
    columns->column = visit(                              \
        context, (wits_column_group){columns->column, count, sizeof *columns->column, items_per_word, owns_memory})
    int timers = wits_timer_count(chart);
    bool has_deadlines = timers > 0 || chart->has_sends;
    VISIT(cells, chart->program.starts.count, WITS_WORD_BITS, false);
    VISIT(deadlines, timers, WITS_WORD_BITS, false);
    VISIT(next_deadlines, has_deadlines, WITS_WORD_BITS, false);
    VISIT(randoms, chart->uses_random, WITS_WORD_BITS, false);
    VISIT(failures, chart->can_fail, WITS_WORD_BITS, true);
    VISIT(send_queues, chart->has_sends, WITS_WORD_BITS, true);
    VISIT(leaves, wits_chart_needs(chart, WITS_REGIONS), WITS_WORD_BITS, false);
    VISIT(lifecycles, 1, WITS_WORD_BITS, false);
    VISIT(unsettled, 1, 1, false);
    VISIT(poll_masks, chart->polled_guards.count, 1, false);
    VISIT(word_deadlines, has_deadlines, 1, false);
#undef VISIT
}

// Gives a group its place in the new block, and copies its items there.
static void* move_columns(void* context, wits_column_group group) {
    column_mover* mover = context;
    size_t word_size = (size_t)group.items_per_word * group.item_size;
    char* moved = mover->block ? mover->block + mover->used : NULL;
    for (size_t i = 0; moved && group.items && i < (size_t)group.count; i++) {
        memcpy(moved + i * mover->new_words * word_size, (const char*)group.items + i * mover->old_words * word_size,
               mover->old_words * word_size);
    }
    mover->used += (uint64_t)group.count * mover->new_words * word_size;
    return group.count ? moved : NULL;
}

bool wits_columns_grow(wits_columns* columns, const wits_chart* chart, const wits_allocator* allocator, int capacity) {
    WITS_ASSERT(capacity % WITS_WORD_BITS == 0 && capacity >= columns->capacity);
    column_mover mover = {.old_words = (size_t)columns->capacity / WITS_WORD_BITS,
                          .new_words = (size_t)capacity / WITS_WORD_BITS};
    wits_columns_visit(&(wits_columns){0}, chart, move_columns, &mover);

    // A wide load that straddles two cache lines costs as much as two.
    const size_t line = 64;
    char* block = mover.used < SIZE_MAX / 2 ? wits_allocate(allocator, (size_t)mover.used + line, 1) : NULL;
    if (!block) {
        return false;
    }
    mover.block = block + (line - (uintptr_t)block % line);
    mover.used = 0;
    wits_columns_visit(columns, chart, move_columns, &mover);
    wits_release(allocator, columns->block);
    columns->block = block;
    columns->capacity = capacity;
    return true;
}

bool wits_columns_copy(wits_columns* copy, const wits_columns* columns, const wits_chart* chart,
                       const wits_allocator* allocator) {
    wits_columns moved = *columns;
    moved.block = NULL; // The old block is not this copy's to release.
    if (!wits_columns_grow(&moved, chart, allocator, columns->capacity)) {
        return false;
    }
    *copy = moved;
    return true;
}

void wits_columns_reset(const wits_columns* columns, const wits_chart* chart, int index) {
    for (int cell = 0; cell < chart->program.starts.count; cell++) {
        columns->cells[wits_column_at(columns, cell, index)] = chart->program.starts.items[cell];
    }
    for (int region = 0; region < wits_chart_needs(chart, WITS_REGIONS); region++) {
        columns->leaves[wits_column_at(columns, region, index)] = WITS_NO_LEAF;
    }
    for (int timer = 0; timer < wits_timer_count(chart); timer++) {
        columns->deadlines[wits_column_at(columns, timer, index)] = WITS_LONG_AGO;
    }
    if (columns->next_deadlines) {
        columns->next_deadlines[index] = WITS_NEVER;
    }
    columns->lifecycles[index] = WITS_LIFECYCLE_NEW;
    wits_unsettle(columns, index);
}

void wits_columns_vacate(const wits_columns* columns, const wits_allocator* allocator, int index) {
    if (columns->failures) {
        wits_release(allocator, columns->failures[index]);
        columns->failures[index] = NULL;
    }
    if (columns->send_queues) {
        wits_release(allocator, columns->send_queues[index]);
        columns->send_queues[index] = NULL;
    }
    if (columns->next_deadlines) {
        columns->next_deadlines[index] = WITS_NEVER;
    }
    columns->lifecycles[index] = WITS_LIFECYCLE_VACANT;
    columns->unsettled[index / WITS_WORD_BITS] &= ~wits_bit_of(index);
}
