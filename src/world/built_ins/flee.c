// The `flee` activity. A short Dijkstra search over the nearest polygons finds a room's door, and not only its far
// corner. Path lengths are rough, since each segment just goes to the nearest point of the next portal.
#include "world/built_ins/behaviour.h"

#include "crowd/orders.h"
#include "nav/polygon.h"

#define RETREAT_PERIOD (WITS_SECOND / 2)
#define RETREAT_RADII 40.0f
#define RETREAT_SECONDS 4.0f
// These weigh against a unit of distance from the threat.
#define RETREAT_WALK_COST 0.1f
#define RETREAT_DANGER_COST 3.0f // For each unit by which the path first nears the threat.
#define RETREAT_AHEAD_GAIN 0.1f  // For each unit in the direction that the agent faces, against dithering.

enum {
    MAX_RETREAT_NODES = 64
};

typedef struct retreat_node {
    int polygon;
    wits_vec2 entry;
    float walked;
    float closest; // To the threat, on the way here.
} retreat_node;

typedef struct retreat {
    const wits_crowd_agent* body;
    wits_vec2 threat;
    float reach;
    retreat_node nodes[MAX_RETREAT_NODES];
    int count;
    float best_score;
    wits_location best;
} retreat;

static wits_vec2 nearest_on_way(wits_vec2 from, wits_vec2 to, wits_vec2 point) {
    return wits_point_along(from, to, wits_nearest_fraction(from, to, point));
}

static retreat_node retreat_node_after(const retreat* self, retreat_node from, int polygon, wits_vec2 point) {
    float closest = wits_distance(nearest_on_way(from.entry, point, self->threat), self->threat);
    return (retreat_node){polygon, point, from.walked + wits_distance(from.entry, point),
                          wits_minf(from.closest, closest)};
}

static void score_retreat_to(retreat* self, retreat_node from, wits_vec2 point) {
    const wits_crowd_agent* body = self->body;
    point = wits_add(from.entry, wits_clamp_length(wits_sub(point, from.entry), self->reach - from.walked));
    retreat_node end = retreat_node_after(self, from, from.polygon, point);
    float score = wits_distance(point, self->threat) - RETREAT_WALK_COST * end.walked +
                  RETREAT_DANGER_COST * end.closest +
                  RETREAT_AHEAD_GAIN * wits_dot(wits_sub(point, body->at.point), body->facing);
    if (score > self->best_score) {
        self->best_score = score;
        self->best = wits_location_in(body->mesh, from.polygon, point);
    }
}

static void reach_polygon(retreat* self, int first_open, retreat_node node) {
    for (int i = 0; i < self->count; i++) {
        if (self->nodes[i].polygon == node.polygon) {
            self->nodes[i] = i >= first_open && node.walked < self->nodes[i].walked ? node : self->nodes[i];
            return;
        }
    }
    if (self->count < MAX_RETREAT_NODES && node.walked < self->reach) {
        self->nodes[self->count++] = node;
    }
}

static void expand_retreat_node(retreat* self, int number) {
    const wits_mesh* mesh = self->body->mesh;
    retreat_node node = self->nodes[number];
    wits_vec2 away = wits_sub(node.entry, self->threat);
    away = wits_length(away) > 0 ? wits_scale(away, 1 / wits_length(away)) : self->body->facing;
    wits_vec2 far = wits_add_scaled(node.entry, away, self->reach - node.walked);
    score_retreat_to(self, node, wits_closest_location(mesh, wits_polygon_closest(mesh, node.polygon, far), far).point);
    wits_polygon shape = mesh->polygons.items[node.polygon];
    for (int edge = shape.first_edge; edge < shape.first_edge + shape.edge_count; edge++) {
        wits_edge side = mesh->edges.items[edge];
        score_retreat_to(self, node, side.start);
        if (side.neighbour != WITS_NO_POLYGON) {
            wits_vec2 entry = nearest_on_way(side.start, wits_edge_end(mesh, node.polygon, edge), node.entry);
            reach_polygon(self, number + 1, retreat_node_after(self, node, side.neighbour, entry));
        }
    }
}

// The point within a few seconds' run that is farthest from the threat, and can be reached without passing it.
static wits_vec3 find_retreat(const wits_crowd_agent* body, wits_vec2 threat) {
    retreat self = {body, threat, .count = 1, .best = body->at};
    self.reach = wits_maxf(RETREAT_RADII * body->radius, RETREAT_SECONDS * body->speed * body->pace);
    self.nodes[0] = (retreat_node){body->at.polygon, body->at.point, 0, wits_distance(body->at.point, threat)};
    self.best_score = (1 + RETREAT_DANGER_COST) * self.nodes[0].closest + body->radius;
    for (int number = 0; number < self.count; number++) {
        for (int i = number + 1; i < self.count; i++) {
            if (self.nodes[i].walked < self.nodes[number].walked) {
                retreat_node nearer = self.nodes[i];
                self.nodes[i] = self.nodes[number];
                self.nodes[number] = nearer;
            }
        }
        expand_retreat_node(&self, number);
    }
    return wits_location_position(body->mesh, self.best);
}

static wits_activity_status step_flee(wits_world* world, wits_world_agent* agent, const wits_crowd_agent* body) {
    wits_agent_id threat = wits_world_target(world, agent->id);
    if (!threat.generation) {
        wits_crowd_halt(world->crowd, (int)agent->id.index);
    } else if (!wits_agent_is_away(body) && (agent->is_starting || agent->replan_at <= world->time)) {
        wits_vec3 refuge = find_retreat(body, wits_ground(world->senses->positions[threat.index]));
        wits_crowd_pursue(world->crowd, (int)agent->id.index, refuge);
        agent->replan_at = world->time + RETREAT_PERIOD;
    }
    return WITS_ACTIVITY_RUNNING;
}

const wits_behaviour wits_flee_activity = {.start = wits_start_at_pace, .step = step_flee};
