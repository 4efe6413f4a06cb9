// The game moves its agents once, after the last pass. A pass has checked only its own short part of such a step, and
// against neighbours that later passes may have moved. So each step is checked again, whole, once all others stand
// still.
#include "crowd/contact/game_steps.h"

#include "base/span.h"
#include "crowd/contact/room.h"
#include "crowd/step/bodies.h"

typedef struct step_fitter {
    wits_crowd* crowd;
    float range; // How much farther than its own radius and step an agent's neighbours may be.
} step_fitter;

static int next_awaiting(const wits_crowd* crowd, int slot) {
    return wits_next_flagged(crowd->step_flags, slot, crowd->slots.generations.count, WITS_STEP_AWAITS_GAME);
}

static wits_vec2 wanted_step(const wits_crowd* crowd, int slot) {
    bool awaits = (crowd->step_flags[slot] & WITS_STEP_AWAITS_GAME) && wits_agent_is_on_mesh(&crowd->agents[slot]);
    return awaits ? wits_scale(crowd->agents[slot].velocity, crowd->seconds) : (wits_vec2){0, 0};
}

static float search_range(const step_fitter* fitter, int slot) {
    return fitter->crowd->radii[slot] + wits_length(wanted_step(fitter->crowd, slot)) + fitter->range;
}

// False if the two cannot touch, however their steps are trimmed.
static bool find_contact(const wits_crowd* crowd, int body, int other, wits_agent_contact* contact) {
    int slots[] = {wits_slot_of_body(crowd, body), wits_slot_of_body(crowd, other)};
    wits_vec2 apart = wits_sub(crowd->points[slots[1]], crowd->points[slots[0]]);
    float distance = wits_length(apart);
    float radii = crowd->radii[slots[0]] + crowd->radii[slots[1]];
    if (!(distance > 0) ||
        distance - radii > wits_length(crowd->pass.steps[body]) + wits_length(crowd->pass.steps[other])) {
        return false;
    }
    *contact = (wits_agent_contact){body, other, wits_scale(apart, 1 / distance), distance - radii, radii, 0};
    const wits_crowd_agent* agents[] = {&crowd->agents[slots[0]], &crowd->agents[slots[1]]};
    return agents[0]->is_solid && agents[1]->is_solid &&
           fabsf(agents[0]->height - agents[1]->height) <= crowd->floor_separation;
}

// Trimming for one neighbour may turn a step towards another, so the last round only shortens it.
static wits_vec2 fit_among_neighbours(const step_fitter* fitter, int body, wits_vec2 step, bool may_turn) {
    const wits_crowd* crowd = fitter->crowd;
    const wits_cells* cells = &crowd->pass.cells;
    int slot = wits_slot_of_body(crowd, body);
    for (wits_runs runs = wits_cells_around(cells, crowd->points[slot], search_range(fitter, slot));
         wits_runs_next(cells, &runs);) {
        for (int other = runs.begin; other < runs.end; other++) {
            wits_agent_contact contact;
            if (find_contact(crowd, body, other, &contact)) {
                float room = wits_own_room(crowd->pass.steps, &contact);
                step = may_turn ? wits_trim_to_room(&contact, room, step)
                                : wits_scale(step, wits_share_in_room(&contact, room, step));
            }
        }
    }
    return step;
}

// The game moves its agent in a straight line, so a slide round a corner is cut short at the wall.
static wits_vec2 fit_between_walls(const wits_crowd_agent* agent, wits_vec2 step) {
    wits_location end = wits_mesh_slide(agent->mesh, agent->at, step);
    if (wits_same_point(end.point, wits_add(agent->at.point, step))) {
        return step;
    }
    wits_mesh_walk(agent->mesh, agent->at, end.point, &end);
    return wits_clamp_length(wits_sub(end.point, agent->at.point), wits_length(step));
}

static void fit_range(void* context, wits_range range) {
    const step_fitter* fitter = context;
    const wits_crowd* crowd = fitter->crowd;
    for (int body = range.begin; body < range.end; body++) {
        wits_vec2 step = crowd->pass.steps[body];
        if (!wits_same_point(step, (wits_vec2){0, 0})) {
            wits_crowd_agent* agent = wits_agent_of_body(crowd, body);
            step = fit_among_neighbours(fitter, body, fit_among_neighbours(fitter, body, step, true), true);
            step = fit_among_neighbours(fitter, body, fit_between_walls(agent, step), false);
            agent->velocity = wits_scale(step, 1 / crowd->seconds);
        }
    }
}

static bool sort_neighbours(const step_fitter* fitter) {
    wits_crowd* crowd = fitter->crowd;
    if (!wits_crowd_clear_marks(crowd)) {
        return false;
    }
    for (int slot = 0; (slot = next_awaiting(crowd, slot)) >= 0; slot++) {
        wits_coarse_map_mark(&crowd->pass.map, crowd->agents[slot].at.point, search_range(fitter, slot), 1);
    }
    return wits_crowd_sort_marked(crowd);
}

bool wits_crowd_fit_game_steps(wits_crowd* crowd) {
    float longest = 0;
    for (int slot = 0; crowd->game_moved_count > 0 && (slot = next_awaiting(crowd, slot)) >= 0; slot++) {
        longest = wits_maxf(longest, wits_length(wanted_step(crowd, slot)));
    }
    step_fitter fitter = {crowd, longest + wits_crowd_largest_radius(crowd)};
    if (longest == 0 || !sort_neighbours(&fitter)) {
        return longest == 0;
    }
    for (int body = 0; body < crowd->pass.cells.order.count; body++) {
        crowd->pass.steps[body] = wanted_step(crowd, wits_slot_of_body(crowd, body));
    }
    wits_parallel_for(crowd->workers, crowd->pass.cells.order.count, WITS_CROWD_GRAIN, fit_range, &fitter);
    return true;
}
