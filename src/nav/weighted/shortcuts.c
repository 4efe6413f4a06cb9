// Sums what the patches of cheap ground can save, and leaves out those that are too far aside for that to pay.
#include "nav/weighted/shortcuts.h"

#include "nav/links.h"

enum {
    NARROWING_ROUNDS = 3
};

static float gap_to_cheap_ground(const wits_mesh* mesh, wits_lattice_box box, wits_vec2 point) {
    wits_vec2 low = wits_from_lattice(box.low, mesh->step);
    wits_vec2 high = wits_from_lattice(box.high, mesh->step);
    return wits_distance(point, (wits_vec2){wits_clampf(point.x, low.x, high.x), wits_clampf(point.z, low.z, high.z)});
}

// Of the cheap ground that a path of at most this length can touch.
static float saving_within(const wits_mesh* mesh, wits_vec2 start, wits_vec2 goal, double length) {
    float saving = 0;
    for (int tile = 0; tile < mesh->eroded->tile_count; tile++) {
        const wits_overlays* overlays = &mesh->tiles[tile].overlays;
        for (int i = 0; mesh->tiles[tile].min_unit_cost < mesh->rules.costs[0] && i < overlays->count; i++) {
            const wits_patch* patch = &overlays->items[i].patch;
            if (patch->saving > 0 &&
                gap_to_cheap_ground(mesh, patch->cheap_box, start) + gap_to_cheap_ground(mesh, patch->cheap_box, goal) <
                    length) {
                saving += patch->saving;
            }
        }
    }
    return saving;
}

wits_shortcuts wits_find_shortcuts(const wits_mesh* mesh, wits_vec2 start, wits_vec2 goal, double cost) {
    wits_shortcuts found = {0, wits_may_link_beat(mesh, start, goal, cost)};
    double plain = wits_plain_unit_cost(mesh);
    if (plain <= mesh->min_unit_cost) {
        return found;
    }
    double longest = found.has_links && mesh->teleporter_count > 0 ? INFINITY : cost / mesh->min_unit_cost;
    found.saving = saving_within(mesh, start, goal, longest);
    for (int round = 0; round < NARROWING_ROUNDS && !found.has_links && (cost + found.saving) / plain < longest;
         round++) {
        longest = (cost + found.saving) / plain;
        found.saving = saving_within(mesh, start, goal, longest);
    }
    return found;
}
