// Searches for passing places, and for the way out of a dead end.
#include "crowd/passing/passing_place.h"

// Of the sum of two radii. A body that comes nearer than this to another is passing through it.
#define THROUGH 0.6f
#define ROOM_PERIOD 5.0f // Seconds.

typedef struct obstacle {
    const wits_crowd_agent* body;
    const wits_vec2* barred; // Or NULL.
    float radii;             // The sum of its radius and the agent's.
} obstacle;

void wits_polyline_of_route(wits_polyline* polyline, const wits_crowd_agent* agent, const wits_route_corner* corners) {
    const wits_route* route = &agent->route;
    polyline->count = 0;
    polyline->places[polyline->count++] = agent->at;
    for (int i = route->next; i <= route->stop && polyline->count < WITS_LONGEST_POLYLINE; i++) {
        polyline->places[polyline->count++].point = i < route->stop ? corners[i].point : route->end.point;
    }
}

float wits_polyline_distance(const wits_polyline* polyline, wits_vec2 point) {
    float least = wits_distance_squared(polyline->places[0].point, point);
    for (int i = 1; i < polyline->count; i++) {
        wits_vec2 from = polyline->places[i - 1].point;
        wits_vec2 along = wits_sub(polyline->places[i].point, from);
        float reached = wits_dot(wits_sub(point, from), along);
        if (reached > 0) {
            float share = wits_minf(reached / wits_dot(along, along), 1);
            least = wits_minf(wits_distance_squared(wits_add_scaled(from, along, share), point), least);
        }
    }
    return sqrtf(least);
}

// A jam of several agents can undo the same plan again and again, so the room varies for as long as the jam lasts.
float wits_passing_room(const wits_crowd_agent* a, const wits_crowd_agent* b) {
    int round = (int)wits_minf(wits_maxf(a->stall_time, b->stall_time) / ROOM_PERIOD, 1e6f);
    return 1.1f * (a->radius + b->radius) * (float)(1 + round % 3);
}

// An agent that is only touched can be pushed aside, if the walls leave room.
static bool can_get_by(const wits_flood* flood, wits_vec2 point) {
    const obstacle* self = flood->context;
    const wits_crowd_agent* other = self->body;
    float distance = wits_distance(point, other->at.point);
    if (distance < THROUGH * self->radii ||
        (self->barred && wits_distance(point, *self->barred) < THROUGH * self->radii)) {
        return false;
    }
    if (distance >= self->radii) {
        return true;
    }
    wits_vec2 shove = wits_scale(wits_sub(other->at.point, point), 1.5f * (self->radii - distance) / distance);
    return wits_distance(point, wits_mesh_slide(other->mesh, other->at, shove).point) > 0.97f * self->radii;
}

static void trace_back(const wits_flood* flood, int node, wits_polyline* way) {
    WITS_ASSERT(flood->nodes[node].depth < WITS_LONGEST_POLYLINE);
    way->count = flood->nodes[node].depth + 1;
    for (int i = way->count - 1; i >= 0; i--, node = flood->nodes[node].parent) {
        way->places[i] = flood->nodes[node].at;
    }
}

bool wits_find_passing_place(wits_flood_work* effort, const wits_crowd_agent* agent, const wits_crowd_agent* other,
                             const wits_polyline* passing, const wits_vec2* barred, wits_polyline* way) {
    obstacle in_the_way = {other, barred, agent->radius + other->radius};
    float room = wits_passing_room(agent, other);
    wits_flood flood;
    wits_flood_begin(&flood, effort, agent, can_get_by, &in_the_way);
    for (int node = 0; node < flood.count; node++) {
        wits_vec2 point = flood.nodes[node].at.point;
        if (wits_polyline_distance(passing, point) >= room && !wits_flood_is_taken(&flood, point)) {
            trace_back(&flood, node, way);
            return true;
        }
        wits_flood_spread(&flood, node);
    }
    return false;
}

bool wits_find_way_out(wits_flood_work* effort, const wits_crowd_agent* agent, const wits_crowd_agent* other,
                       wits_polyline* way) {
    wits_flood flood;
    wits_flood_begin(&flood, effort, agent, NULL, NULL);
    bool is_through[WITS_MOST_FLOOD_NODES] = {false};
    int last = 0;
    for (int node = 0; node < flood.count; node++) {
        float distance = wits_distance(flood.nodes[node].at.point, other->at.point);
        is_through[node] = is_through[flood.nodes[node].parent] || distance < THROUGH * (agent->radius + other->radius);
        last = is_through[node] ? node : last;
        wits_flood_spread(&flood, node);
    }
    trace_back(&flood, last, way);
    return last > 0;
}
