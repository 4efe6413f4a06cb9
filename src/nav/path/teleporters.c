// Bounds the two ends of a path by teleporters. What lies between the first and the last may be free.
#include "nav/path/teleporters.h"

enum {
    MOST_MEASURED = 32 // With more, one of them is probably near anyway.
};

double wits_cost_from_teleporters(const wits_mesh* mesh, wits_vec2 goal) {
    double least = INFINITY;
    for (int i = mesh->first_teleporter; i; i = mesh->links.items[i - 1].next_teleporter) {
        const wits_link* link = &mesh->links.items[i - 1];
        least = fmin(least, link->cost + mesh->min_unit_cost * wits_exact_distance(link->ends[1].point, goal));
    }
    return least;
}

double wits_cost_to_teleporters(const wits_mesh* mesh, wits_vec2 point) {
    if (mesh->teleporter_count > MOST_MEASURED) {
        return 0;
    }
    float least = INFINITY;
    for (int i = mesh->first_teleporter; i; i = mesh->links.items[i - 1].next_teleporter) {
        least = wits_minf(least, wits_distance_squared(mesh->links.items[i - 1].ends[0].point, point));
    }
    return (1 - 1e-6) * mesh->min_unit_cost * sqrtf(least);
}
