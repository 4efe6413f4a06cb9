// Walks greedily from portal to portal, down the distance that the landmarks give.
#include "nav/path/lead.h"

#include "nav/path/funnel.h"

#define STEP_WEIGHT 0.6f // Under 1, so that of two steps that look as good it takes the longer.

enum {
    SETTING_OUT_WORK = 10,
    STEP_WORK = 2,
    TELEPORTER_WORK = 4,
};

typedef struct descent {
    const wits_mesh* mesh;
    wits_location goal;
    wits_goal_ranks goal_ranks;
    wits_landmark_bounds goal_bounds;
} descent;

typedef struct descent_step {
    const wits_portal* portal;
    wits_vec2 point;
    float rest;
} descent_step;

// It keeps off dearer ground, and away from obstacles, whose corners have no rows.
static descent_step choose_step(const descent* self, wits_location here, int came_from) {
    const wits_mesh* mesh = self->mesh;
    descent_step best = {0};
    float least = INFINITY;
    float unit_cost = mesh->polygons.items[here.polygon].unit_cost;
    wits_portal_list portals = wits_portals_towards(mesh, here.polygon, self->goal_ranks);
    for (const wits_portal* portal = portals.begin; portal < portals.end; portal++) {
        if (portal->polygon == came_from ||
            (mesh->is_weighted && mesh->polygons.items[portal->polygon].unit_cost > unit_cost)) {
            continue;
        }
        for (int end = 0; end < 2; end++) {
            wits_vec2 point = end ? portal->left.point : portal->right.point;
            int row = mesh->edge_rows.items[end ? wits_edge_after(mesh, here.polygon, portal->edge) : portal->edge];
            float rest = wits_maxf(wits_landmark_distance(mesh, row, &self->goal_bounds),
                                   wits_distance(point, self->goal.point));
            float estimate = rest + STEP_WEIGHT * wits_distance(here.point, point);
            if (row && estimate < least) {
                least = estimate;
                best = (descent_step){portal, point, rest};
            }
        }
    }
    return best;
}

static void pull_lead(const wits_gate* gates, int count, wits_vec2 apex, wits_path_lead* lead) {
    wits_location end = lead->path.end;
    int corner_count = 0;
    for (int gate = -1; (gate = wits_funnel_turn(gates, gate + 1, count, end.point, &apex)) < count &&
                        !wits_same_point(apex, end.point);) {
        lead->corners[corner_count++] =
            (wits_corner){apex, wits_same_point(apex, gates[gate].ends[1]) ? 1 : -1, 0, NULL};
    }
    lead->corners[corner_count++] = (wits_corner){end.point, 0, 0, NULL};
    lead->path.corners = lead->corners;
    lead->path.corner_count = corner_count;
}

static double least_walking_cost(const wits_mesh* mesh, wits_location from, wits_location to) {
    if (wits_location_island(mesh, from) != wits_location_island(mesh, to)) {
        return INFINITY;
    }
    wits_landmark_bounds ends[] = {wits_landmark_bounds_at(mesh, from), wits_landmark_bounds_at(mesh, to)};
    int most = wits_landmark_gap(&ends[0].low, &ends[0].high, &ends[1]);
    return mesh->rules.costs[0] * wits_maxf((float)most * mesh->landmark_unit, wits_distance(from.point, to.point));
}

// The goal, or the teleporter that seems to bring it nearest.
static wits_location choose_aim(const wits_mesh* mesh, wits_location start, wits_location goal, int* work) {
    wits_location aim = goal;
    double least = mesh->first_teleporter ? least_walking_cost(mesh, start, goal) : 0;
    for (int i = mesh->first_teleporter; i; i = mesh->links.items[i - 1].next_teleporter) {
        const wits_link* link = &mesh->links.items[i - 1];
        float straight =
            wits_distance(start.point, link->ends[0].point) + wits_distance(link->ends[1].point, goal.point);
        if (link->cost + mesh->rules.costs[0] * straight < least) {
            double cost = least_walking_cost(mesh, start, link->ends[0]) + link->cost +
                          least_walking_cost(mesh, link->ends[1], goal);
            aim = cost < least ? link->ends[0] : aim;
            least = fmin(least, cost);
            *work += TELEPORTER_WORK;
        }
    }
    return aim;
}

void wits_find_lead(const wits_mesh* mesh, wits_location start, wits_location goal, wits_path_lead* lead) {
    lead->path = (wits_mesh_path){.work = SETTING_OUT_WORK};
    goal = choose_aim(mesh, start, goal, &lead->path.work);
    descent self = {mesh, goal, wits_goal_ranks_of(mesh, goal.polygon), wits_landmark_bounds_at(mesh, goal)};
    wits_gate gates[WITS_MOST_LEAD_PORTALS];
    wits_location here = start;
    float least = INFINITY;
    int kept = 0;
    for (int count = 0, came_from = WITS_NO_POLYGON; count < WITS_MOST_LEAD_PORTALS && here.polygon != goal.polygon;) {
        descent_step step = choose_step(&self, here, came_from);
        if (!step.portal) {
            break;
        }
        gates[count++] = (wits_gate){{step.portal->right.point, step.portal->left.point}};
        came_from = here.polygon;
        here = (wits_location){step.portal->polygon, step.point, 0};
        lead->path.work += STEP_WORK;
        if (step.rest < least || here.polygon == goal.polygon) {
            least = step.rest;
            lead->path.end = here.polygon == goal.polygon ? goal : here;
            kept = count;
        }
    }
    if (kept > 0) {
        pull_lead(gates, kept, start.point, lead);
    }
}
