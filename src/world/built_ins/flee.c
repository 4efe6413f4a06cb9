// Spreads over the nearest polygons, so that it finds the door of a room and not only its far corner. The lengths are
// rough, since each leg just goes to the nearest point of the next portal.
#include "world/built_ins/behaviour.h"

#include "crowd/orders.h"
#include "nav/polygon.h"

#define RETREAT_PERIOD (WITS_SECOND / 2)
#define RETREAT_RADII 40.0f
#define RETREAT_SECONDS 4.0f
// These weigh against a unit of distance from the threat.
#define RETREAT_WALK_COST 0.1f
#define RETREAT_PERIL_COST 3.0f // For each unit by which it first gets nearer.
#define RETREAT_AHEAD_GAIN 0.1f // For each unit in the way that it faces, so that it does not dither.

enum {
    MOST_RETREAT_STAGES = 64
};

typedef struct retreat_stage {
    int polygon;
    wits_vec2 entry;
    float walked;
    float closest; // To the threat, on the way here.
} retreat_stage;

typedef struct retreat {
    const wits_crowd_agent* body;
    wits_vec2 threat;
    float reach;
    retreat_stage stages[MOST_RETREAT_STAGES];
    int count;
    float best_score;
    wits_location best;
} retreat;

static wits_vec2 nearest_on_leg(wits_vec2 from, wits_vec2 to, wits_vec2 point) {
    return wits_point_along(from, to, wits_nearest_fraction(from, to, point));
}

static retreat_stage stage_after(const retreat* self, retreat_stage from, int polygon, wits_vec2 point) {
    float closest = wits_distance(nearest_on_leg(from.entry, point, self->threat), self->threat);
    return (retreat_stage){polygon, point, from.walked + wits_distance(from.entry, point),
                           wits_minf(from.closest, closest)};
}

static void weigh_running_to(retreat* self, retreat_stage from, wits_vec2 point) {
    const wits_crowd_agent* body = self->body;
    point = wits_add(from.entry, wits_clamp_length(wits_sub(point, from.entry), self->reach - from.walked));
    retreat_stage end = stage_after(self, from, from.polygon, point);
    float score = wits_distance(point, self->threat) - RETREAT_WALK_COST * end.walked +
                  RETREAT_PERIL_COST * end.closest +
                  RETREAT_AHEAD_GAIN * wits_dot(wits_sub(point, body->at.point), body->facing);
    if (score > self->best_score) {
        self->best_score = score;
        self->best = wits_location_in(body->mesh, from.polygon, point);
    }
}

static void reach_polygon(retreat* self, int first_open, retreat_stage stage) {
    for (int i = 0; i < self->count; i++) {
        if (self->stages[i].polygon == stage.polygon) {
            self->stages[i] = i >= first_open && stage.walked < self->stages[i].walked ? stage : self->stages[i];
            return;
        }
    }
    if (self->count < MOST_RETREAT_STAGES && stage.walked < self->reach) {
        self->stages[self->count++] = stage;
    }
}

static void explore_stage(retreat* self, int number) {
    const wits_mesh* mesh = self->body->mesh;
    retreat_stage stage = self->stages[number];
    wits_vec2 away = wits_sub(stage.entry, self->threat);
    away = wits_length(away) > 0 ? wits_scale(away, 1 / wits_length(away)) : self->body->facing;
    wits_vec2 far = wits_add_scaled(stage.entry, away, self->reach - stage.walked);
    weigh_running_to(self, stage,
                     wits_closest_location(mesh, wits_polygon_closest(mesh, stage.polygon, far), far).point);
    wits_polygon shape = mesh->polygons.items[stage.polygon];
    for (int edge = shape.first_edge; edge < shape.first_edge + shape.edge_count; edge++) {
        wits_edge side = mesh->edges.items[edge];
        weigh_running_to(self, stage, side.start);
        if (side.neighbour != WITS_NO_POLYGON) {
            wits_vec2 entry = nearest_on_leg(side.start, wits_edge_end(mesh, stage.polygon, edge), stage.entry);
            reach_polygon(self, number + 1, stage_after(self, stage, side.neighbour, entry));
        }
    }
}

// The point within a few seconds' run that is farthest from the threat, and can be reached without passing it.
static wits_vec3 find_retreat(const wits_crowd_agent* body, wits_vec2 threat) {
    retreat self = {body, threat, .count = 1, .best = body->at};
    self.reach = wits_maxf(RETREAT_RADII * body->radius, RETREAT_SECONDS * body->speed * body->pace);
    self.stages[0] = (retreat_stage){body->at.polygon, body->at.point, 0, wits_distance(body->at.point, threat)};
    self.best_score = (1 + RETREAT_PERIL_COST) * self.stages[0].closest + body->radius;
    for (int number = 0; number < self.count; number++) {
        for (int i = number + 1; i < self.count; i++) {
            if (self.stages[i].walked < self.stages[number].walked) {
                retreat_stage nearer = self.stages[i];
                self.stages[i] = self.stages[number];
                self.stages[number] = nearer;
            }
        }
        explore_stage(&self, number);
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
