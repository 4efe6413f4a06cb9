// Lays the columns out in one block.
#include "chart/instances/instances.h"

#include <string.h>

typedef struct column_mover {
    char* block; // NULL while it only measures.
    uint64_t used;
    size_t old_words, new_words;
} column_mover;

// Gives a place to `count` columns of which each word of instances takes `word_size` bytes, and copies the old ones.
static void* move_columns(column_mover* mover, const void* old, int count, size_t word_size) {
    char* moved = mover->block ? mover->block + mover->used : NULL;
    for (size_t i = 0; moved && old && i < (size_t)count; i++) {
        memcpy(moved + i * mover->new_words * word_size, (const char*)old + i * mover->old_words * word_size,
               mover->old_words * word_size);
    }
    mover->used += (uint64_t)count * mover->new_words * word_size;
    return count ? moved : NULL;
}

static void move_all_columns(column_mover* mover, wits_columns* columns, const wits_chart* chart) {
#define MOVE(column, count, per_word) \
    columns->column = move_columns(mover, columns->column, count, (per_word) * sizeof *columns->column)
    int timers = wits_timer_count(chart);
    bool can_trigger = timers > 0 || chart->has_sends;
    MOVE(cells, chart->program.starts.count, WITS_WORD_BITS);
    MOVE(deadlines, timers, WITS_WORD_BITS);
    MOVE(next_deadlines, can_trigger, WITS_WORD_BITS);
    MOVE(randoms, chart->uses_random, WITS_WORD_BITS);
    MOVE(failures, chart->can_fail, WITS_WORD_BITS);
    MOVE(send_queues, chart->has_sends, WITS_WORD_BITS);
    MOVE(leaves, wits_chart_needs(chart, WITS_REGIONS), WITS_WORD_BITS);
    MOVE(lifecycles, 1, WITS_WORD_BITS);
    MOVE(unsettled, 1, 1);
    MOVE(poll_masks, chart->polled_guards.count, 1);
    MOVE(word_deadlines, can_trigger, 1);
#undef MOVE
}

bool wits_columns_grow(wits_columns* columns, const wits_chart* chart, const wits_allocator* allocator, int capacity) {
    column_mover mover = {.old_words = (size_t)columns->capacity / WITS_WORD_BITS,
                          .new_words = (size_t)capacity / WITS_WORD_BITS};
    move_all_columns(&mover, &(wits_columns){0}, chart);

    // A wide load that straddles two cache lines costs as much as two.
    const size_t line = 64;
    char* block = mover.used < SIZE_MAX / 2 ? wits_allocate(allocator, (size_t)mover.used + line, 1) : NULL;
    if (!block) {
        return false;
    }
    mover.block = block + (line - (uintptr_t)block % line);
    mover.used = 0;
    move_all_columns(&mover, columns, chart);
    wits_release(allocator, columns->block);
    columns->block = block;
    columns->capacity = capacity;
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
