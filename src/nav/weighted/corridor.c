// A* over labels that carry a funnel from polygon to polygon, so that paths run at any angle, as in Theta* (Nash and
// others 2007).
//
// Area borders are crossed at chosen points, the Steiner points of Lanthier, Maheshwari and Sack 1997, "Approximating
// weighted shortest paths on polyhedral surfaces".
#include "base/invariant.h"
#include "nav/weighted/labels.h"

#define STRETCHES_IN_A_PATH 24.0f
#define SHORTEST_STRETCH 0.25f // In the level's `unit`.

static bool clear_records(wits_corridor_search* search) {
    const wits_mesh* mesh = search->mesh;
    if (!WITS_RESERVE(search->allocator, search->places,
                      (int64_t)mesh->polygon_spans.end + mesh->links.count + mesh->edge_spans.end)) {
        return false;
    }
    if (++search->number == 0) {
        memset(search->places.items, 0, (size_t)search->places.capacity * sizeof *search->places.items);
        search->number = 1;
    }
    search->labels.count = search->open.count = search->records.count = search->turns.count = 0;
    search->is_out_of_memory = false;
    return wits_corridor_add_records(search, 1) == 0;
}

void wits_corridor_begin(wits_corridor_search* search, const wits_mesh* mesh, wits_location start, wits_location goal,
                         wits_shortcuts shortcuts, double bound) {
    WITS_ASSERT(mesh->is_weighted);
    search->mesh = mesh;
    search->goal = goal;
    search->goal_ranks = wits_goal_ranks_of(mesh, goal.polygon);
    search->shortcuts = shortcuts;
    search->least_unit_cost = (float)mesh->min_unit_cost;
    // A link need not cost what plain ground does.
    search->plain_unit_cost = (float)(shortcuts.has_links ? mesh->min_unit_cost : wits_plain_unit_cost(mesh));
    search->after_teleporter = shortcuts.has_links ? wits_cost_from_teleporters(mesh, goal.point) : INFINITY;
    search->uses_landmarks = mesh->landmark_unit > 0 && !shortcuts.has_links;
    if (search->uses_landmarks) {
        search->goal_bounds = wits_landmark_bounds_at(mesh, goal);
    }
    float distance = wits_maxf(wits_distance(start.point, goal.point),
                               wits_corridor_landmark_distance(search, mesh->polygons.items[start.polygon].first_edge));
    search->spacing = wits_maxf(distance / STRETCHES_IN_A_PATH, SHORTEST_STRETCH * mesh->eroded->unit);
    search->best_cost = (float)bound;
    search->best_label = -1;
    search->is_out_of_memory = !clear_records(search);
    if (!search->is_out_of_memory) {
        wits_corridor_open_anchor(
            search, (wits_corridor_label){.polygon = start.polygon, .parent = -1, .border = -1, .records = {0}},
            start.point, 0, 0);
    }
}

bool wits_corridor_run(wits_corridor_search* search, int64_t last_work) {
    while (search->open.count > 0 && !search->is_out_of_memory &&
           (int32_t)(search->open.items[0] >> 32) < wits_float_bits(search->best_cost)) {
        if (search->work >= last_work) {
            return false;
        }
        wits_corridor_expand(search, wits_heap_pop(search->open.items, --search->open.count));
    }
    return true;
}

void wits_corridor_release(wits_corridor_search* search) {
    void* blocks[] = {search->labels.items, search->open.items,   search->places.items,   search->records.items,
                      search->turns.items,  search->funnel.items, search->vertices.items, search->chain.items,
                      search->gates.items,  search->taut.items};
    for (int i = 0; i < WITS_COUNT_OF(blocks); i++) {
        wits_release(search->allocator, blocks[i]);
    }
}
