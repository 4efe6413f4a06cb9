// The memory of a pass. It follows the most bodies that a pass has had of late, so sleeping agents take none.
#include "crowd/step/pass.h"

enum {
    LEAST_TRIMMED = 8192 // Bodies, which take about a megabyte.
};

bool wits_pass_make_room(wits_crowd_pass* pass, const wits_allocator* allocator, int count) {
    pass->busiest = wits_maxi(pass->busiest, count);
    if (count <= pass->capacity) {
        return true;
    }
    int capacity = wits_maxi(pass->capacity + pass->capacity / 4 + 32, count);
    int padded = (capacity + 8 + 15) / 16 * 16;
    if (!WITS_RESIZE(allocator, pass->bodies, capacity) || !WITS_RESIZE(allocator, pass->ranks, capacity) ||
        !WITS_RESIZE(allocator, pass->traits, capacity) || !WITS_RESIZE(allocator, pass->hold_ups, capacity) ||
        !WITS_RESIZE(allocator, pass->steps, padded) || !WITS_RESIZE(allocator, pass->next_steps, padded) ||
        !WITS_RESERVE(allocator, pass->ranges, wits_range_count(capacity, WITS_CROWD_GRAIN)) ||
        !WITS_RESIZE(allocator, pass->columns.x, 11 * padded)) {
        return false;
    }
    float* x = pass->columns.x;
    pass->columns = (wits_body_columns){x,
                                        x + padded,
                                        x + 2 * padded,
                                        x + 3 * padded,
                                        x + 4 * padded,
                                        x + 5 * padded,
                                        x + 6 * padded,
                                        x + 7 * padded,
                                        x + 8 * padded,
                                        x + 9 * padded,
                                        x + 10 * padded};
    pass->capacity = capacity;
    return true;
}

void wits_pass_trim(wits_crowd_pass* pass, const wits_allocator* allocator) {
    if (pass->capacity > LEAST_TRIMMED && pass->busiest < pass->capacity / 8) {
        wits_pass_release(pass, allocator);
        *pass = (wits_crowd_pass){0};
    }
    pass->busiest = 0;
}

void wits_pass_release(wits_crowd_pass* pass, const wits_allocator* allocator) {
    for (int i = 0; i < pass->ranges.capacity; i++) {
        wits_release(allocator, pass->ranges.items[i].contacts.items);
        wits_release(allocator, pass->ranges.items[i].requests.items);
    }
    wits_sorter_release(&pass->members, allocator);
    wits_sorter_release(&pass->places, allocator);
    wits_cells_release(&pass->cells, allocator);
    void* blocks[] = {pass->listed.items,    pass->listed_points.items,
                      pass->columns.x,       pass->bodies,
                      pass->ranks,           pass->traits,
                      pass->hold_ups,        pass->steps,
                      pass->next_steps,      pass->ranges.items,
                      pass->map.blocks.items};
    for (int i = 0; i < WITS_COUNT_OF(blocks); i++) {
        wits_release(allocator, blocks[i]);
    }
}
