// Entering, crossing and leaving off-mesh links.
#include "crowd/links/crossing.h"

#include "crowd/crowd.h"
#include "crowd/level_changes.h"
#include "crowd/links/landing.h"
#include "crowd/path/route.h"
#include "nav/level/level.h"
#include "nav/links.h"

#define LEAST_CROSSING_COST 1e-9f // So that no speed is infinite.

static wits_arc_line polyline_of_crossing(const wits_crossing* crossing) {
    wits_link_arc arc = crossing->arc;
    arc.to = crossing->to;
    return wits_trace_arc(&arc, crossing->from);
}

wits_vec3 wits_crossing_position(const wits_crossing* crossing) {
    wits_arc_line line = polyline_of_crossing(crossing);
    return wits_arc_line_at(&line, crossing->share);
}

float wits_crossing_length(const wits_crossing* crossing) {
    wits_arc_line line = polyline_of_crossing(crossing);
    return wits_arc_line_length(&line);
}

// Keeps WITS_ROUTING_ROUND. If the link is the way round those who stand firm, a plain search from its far end would
// lead back over it.
static void end_route(wits_crowd_agent* agent) {
    uint8_t routing = agent->routing & WITS_ROUTING_ROUND;
    wits_route_rest(agent);
    agent->routing = routing;
}

bool wits_crowd_board_link(wits_crowd* crowd, int slot, const wits_link* link) {
    wits_crowd_agent* agent = &crowd->agents[slot];
    wits_vec3 position = wits_lift(agent->at.point, agent->height);
    if ((!crowd->crossings && !WITS_RESIZE(&crowd->allocator, crowd->crossings, crowd->capacity)) ||
        !WITS_PUSH(&crowd->allocator, crowd->slots_on_links, slot)) {
        return false;
    }
    wits_location end = link->ends[1];
    wits_link_arc arc = wits_arc_of_link(agent->mesh, link);
    crowd->crossings[slot] = (wits_crossing){link->id, position, arc.to, end, 0, link->is_crossed_by_game, arc};
    crowd->points[slot] = WITS_NOWHERE;
    agent->last_remaining = agent->route.past_end;
    if (arc.is_curved) {
        agent->last_remaining += wits_crossing_length(&crowd->crossings[slot]) - (float)link->length;
    }
    end_route(agent);
    agent->move = WITS_MOVE_ON_LINK;
    agent->is_on_link = true;
    agent->has_new_goal = true;
    wits_vec2 ahead = wits_sub(end.point, agent->at.point);
    agent->facing = wits_length(ahead) > agent->radius ? wits_scale(ahead, 1 / wits_length(ahead)) : agent->facing;
    return true;
}

void wits_crowd_leave_link(wits_crowd* crowd, int slot, bool is_across) {
    wits_crowd_agent* agent = &crowd->agents[slot];
    const wits_crossing* crossing = &crowd->crossings[slot];
    WITS_ASSERT(agent->is_on_link);
    bool goes_on = is_across && agent->has_new_goal;
    wits_vec2 velocity = agent->velocity;
    agent->at = is_across ? crossing->end : agent->at;
    agent->height = is_across ? crossing->to.y : crossing->from.y;
    agent->move = goes_on ? WITS_MOVE_PENDING : WITS_MOVE_IDLE;
    agent->is_on_link = false;
    wits_crowd_relocate(crowd, slot);
    wits_crowd_set_tier(crowd, slot, WITS_DETAIL_FULL);
    end_route(agent);
    agent->target = agent->at;
    agent->has_new_goal = goes_on;
    if (agent->move == WITS_MOVE_PENDING) {
        agent->locomotion = WITS_LOCOMOTION_BRAKING;
        agent->velocity = wits_clamp_length(velocity, 1.001f * agent->speed * agent->pace);
    }
}

float wits_crowd_crossing_speed(const wits_crowd* crowd, int slot) {
    const wits_fixtures* fixtures = &crowd->level->fixtures;
    wits_fixture_id link = crowd->crossings[slot].link;
    float cost =
        wits_slots_holds(&fixtures->slots, link.index, link.generation) ? fixtures->by_slot.items[link.index].cost : 1;
    return crowd->agents[slot].speed * crowd->agents[slot].pace / wits_clampf(cost, LEAST_CROSSING_COST, 1);
}

bool wits_crowd_cross_on(wits_crowd* crowd, int slot, float least_left) {
    wits_crowd_agent* agent = &crowd->agents[slot];
    wits_crossing* crossing = &crowd->crossings[slot];
    float length = wits_crossing_length(crossing);
    float left = (1 - crossing->share) * length;
    float stride = wits_crowd_crossing_speed(crowd, slot) * crowd->seconds;
    if (least_left == 0 && stride >= left) {
        crossing->share = 1;
        return true;
    }
    wits_vec2 before = wits_ground(wits_crossing_position(crossing));
    crossing->share =
        wits_minf(crossing->share + wits_clampf(left - least_left, 0, stride) / wits_maxf(length, 1e-20f), 1);
    agent->velocity = wits_scale(wits_sub(wits_ground(wits_crossing_position(crossing)), before), 1 / crowd->seconds);
    return false;
}

wits_fixture_id wits_crowd_link(const wits_crowd* crowd, wits_agent_id agent, wits_vec3* from, wits_vec3* to) {
    wits_crossing crossing =
        wits_crowd_move_state(crowd, agent) == WITS_MOVE_ON_LINK ? crowd->crossings[agent.index] : (wits_crossing){0};
    if (from) {
        *from = crossing.from;
    }
    if (to) {
        *to = crossing.to;
    }
    return crossing.link;
}

int wits_crowd_link_arc(const wits_crowd* crowd, wits_agent_id agent, wits_vec3* points, int capacity) {
    if (wits_crowd_move_state(crowd, agent) != WITS_MOVE_ON_LINK) {
        return 0;
    }
    wits_arc_line line = polyline_of_crossing(&crowd->crossings[agent.index]);
    return wits_arc_line_copy(&line, points, capacity);
}

static wits_status end_crossing(wits_crowd* crowd, wits_agent_id agent, bool is_across) {
    if (wits_crowd_move_state(crowd, agent) != WITS_MOVE_ON_LINK) {
        return wits_crowd_holds(crowd, agent) ? WITS_INVALID : WITS_STALE_ID;
    }
    if (!is_across) {
        wits_crossing* crossing = &crowd->crossings[agent.index];
        crossing->end = crowd->agents[agent.index].at;
        crossing->to = crossing->from;
        crowd->agents[agent.index].has_new_goal = false;
    }
    wits_crowd_land_now(crowd, (int)agent.index);
    return is_across ? WITS_OK : wits_crowd_clear_goal(crowd, agent);
}

wits_status wits_crowd_finish_link(wits_crowd* crowd, wits_agent_id agent) {
    return end_crossing(crowd, agent, true);
}

wits_status wits_crowd_cancel_link(wits_crowd* crowd, wits_agent_id agent) {
    return end_crossing(crowd, agent, false);
}
