// Where a chart's states and arrows go. Each state has a row, within its parent's frame. All the arrows to one state
// share a lane beside the rows, so none crosses a state, however large the chart is.
#pragma once

#include <wits/chart.h>

#define MOST_LANES 64

typedef struct laid_state {
    int depth;
    int end;         ///< The state after its last descendant.
    int closings;    ///< How many frames end above its row.
    int lane;        ///< Of the arrows to it, or -1 if there are none.
    int top, bottom; ///< The rows that its lane reaches.
} laid_state;

typedef struct laid_arrow {
    int from, to;
} laid_arrow;

typedef struct layout {
    laid_state* states; ///< By number, which is also the row. One more follows the last.
    int count;
    laid_arrow* arrows;
    int lane_count;
} layout;

layout layout_of(const wits_chart* chart);
void layout_release(layout* self);
