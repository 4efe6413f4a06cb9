// A short Dijkstra search over the nearest polygons finds a room's door, and not only its far
// corner. Path lengths are rough, since each segment just goes to the nearest point of the next portal.
#include "world/built_ins/retreat.h"

#include "nav/polygon.h"

#define RETREAT_RADII 40.0f
#define RETREAT_SECONDS 4.0f
// These weigh against a unit of distance from the threat.
#define RETREAT_WALK_COST 0.1f
#define RETREAT_DANGER_COST 3.0f // For each unit by which the path first nears the threat.
#define RETREAT_AHEAD_GAIN 0.1f  // For each unit in the direction that the agent faces, against dithering.
#define WAY_OUT_GAIN 1.0f // For each unit of a run that meets no dead end, and passes the threats at a safe distance.
// That distance is the greater of these radii and this share of the nearest threat's distance.
#define WAY_OUT_RADII 4.0f
#define WAY_OUT_SHARE 0.3f

enum {
    MAX_RETREAT_NODES = 64,
    RETREAT_BEARINGS = 12,
    NODES_WITH_BEARINGS = 4, // Where there are more polygons than this, their corners give directions enough.
};

typedef struct retreat_node {
    int polygon;
    wits_vec2 entry;
    float walked;
    float closest; // To any threat, on the way here.
} retreat_node;

typedef struct retreat {
    const wits_crowd_agent* body;
    const wits_threat* threats;
    int threat_count;
    float reach;
    float safe_distance;
    retreat_node nodes[MAX_RETREAT_NODES];
    int count;
    float best_score;
    wits_location best;
} retreat;

static wits_vec2 nearest_on_way(wits_vec2 from, wits_vec2 to, wits_vec2 point) {
    return wits_point_along(from, to, wits_nearest_fraction(from, to, point));
}

static float distance_to_threat(const wits_threat* threat, wits_vec2 point) {
    return wits_distance(point, threat->place) + threat->slack;
}

static const wits_threat* nearest_threat(const retreat* self, wits_vec2 point) {
    const wits_threat* nearest = self->threats;
    for (const wits_threat* next = nearest + 1; next < self->threats + self->threat_count; next++) {
        nearest = distance_to_threat(next, point) < distance_to_threat(nearest, point) ? next : nearest;
    }
    return nearest;
}

static float safety_at(const retreat* self, wits_vec2 point) {
    return distance_to_threat(nearest_threat(self, point), point);
}

static retreat_node retreat_node_after(const retreat* self, retreat_node from, int polygon, wits_vec2 point) {
    float closest = from.closest;
    for (const wits_threat* threat = self->threats; threat < self->threats + self->threat_count; threat++) {
        closest = wits_minf(closest, distance_to_threat(threat, nearest_on_way(from.entry, point, threat->place)));
    }
    return (retreat_node){polygon, point, from.walked + wits_distance(from.entry, point), closest};
}

static void score_retreat_to(retreat* self, retreat_node from, wits_vec2 point) {
    const wits_crowd_agent* body = self->body;
    point = wits_add(from.entry, wits_clamp_length(wits_sub(point, from.entry), self->reach - from.walked));
    retreat_node end = retreat_node_after(self, from, from.polygon, point);
    float score = safety_at(self, point) - RETREAT_WALK_COST * end.walked + RETREAT_DANGER_COST * end.closest +
                  RETREAT_AHEAD_GAIN * wits_dot(wits_sub(point, body->at.point), body->facing);
    // A cornered agent can dart past one hunter. Several shut it in, so it must get out while it can.
    if (self->threat_count > 1 && end.walked >= 0.99f * self->reach && end.closest >= self->safe_distance) {
        score += WAY_OUT_GAIN * self->reach;
    }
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

static void score_retreat_along(retreat* self, retreat_node node, wits_vec2 direction) {
    const wits_mesh* mesh = self->body->mesh;
    wits_vec2 far = wits_add_scaled(node.entry, direction, self->reach - node.walked);
    score_retreat_to(self, node, wits_closest_location(mesh, wits_polygon_closest(mesh, node.polygon, far), far).point);
}

// With several threats, the best way is seldom straight away from one of them.
static void expand_retreat_node(retreat* self, int number) {
    const wits_mesh* mesh = self->body->mesh;
    retreat_node node = self->nodes[number];
    wits_vec2 away = wits_sub(node.entry, nearest_threat(self, node.entry)->place);
    away = wits_length(away) > 0 ? wits_scale(away, 1 / wits_length(away)) : self->body->facing;
    score_retreat_along(self, node, away);
    for (int i = 1; self->threat_count > 1 && number < NODES_WITH_BEARINGS && i < RETREAT_BEARINGS; i++) {
        float angle = WITS_PI * ((float)(2 * i) / RETREAT_BEARINGS - (2 * i > RETREAT_BEARINGS ? 2.0f : 0));
        score_retreat_along(self, node, wits_rotate(away, wits_rotation(angle)));
    }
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

float wits_retreat_reach(const wits_crowd_agent* body) {
    return wits_maxf(RETREAT_RADII * body->radius, RETREAT_SECONDS * body->speed * body->pace);
}

wits_vec3 wits_find_retreat(const wits_crowd_agent* body, const wits_threat* threats, int count) {
    retreat self = {body, threats, count, wits_retreat_reach(body), .count = 1, .best = body->at};
    self.nodes[0] = (retreat_node){body->at.polygon, body->at.point, 0, safety_at(&self, body->at.point)};
    self.safe_distance = wits_maxf(WAY_OUT_RADII * body->radius, WAY_OUT_SHARE * self.nodes[0].closest);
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
