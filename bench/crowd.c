// Ten thousand agents cross a field with sixteen boxes, against DetourCrowd.
#include "crowd.h"

#include "crowd_sides.h"

#include "base/maths.h"

#include <wits/world.h>

#include <stdlib.h>

enum {
    AGENT_COUNT = 10000,
    SIDE = 320, // With the boxes, this leaves ten square units each.
    BOX_SIDE = 12,
    BOX_SPACING = SIDE / 4,
    ROUNDS = 9, // Of a second each, after one to warm up.
};

struct field {
    bool walls[SIDE * SIDE];
    wits_vec3 starts[AGENT_COUNT], goals[AGENT_COUNT];
    wits_level* level;
    crowd_work work;
    crowd_side sides[FIELD_SIDE_COUNT];
};

static bool is_in_box(int along) {
    return abs(2 * (along % BOX_SPACING) + 1 - BOX_SPACING) < BOX_SIDE;
}

// Starts are clear of each other, and goals are too far off to be reached before the end.
static bool plan_trips(field* self) {
    wits_agent_options body = crowd_body(&self->work);
    wits_vec3 low = {0};
    wits_vec3 high = {SIDE, 0, SIDE};
    wits_kind_options kind;
    wits_kind_options_init(&kind);
    kind.body = &body;
    wits_world* world = wits_world_create(self->level, NULL, NULL);
    bool is_planned = wits_world_add_kind(world, "walker", &kind, NULL) == 0 &&
                      wits_world_find_room(world, 0, low, high, self->starts, AGENT_COUNT, NULL) == WITS_OK;
    wits_world_destroy(world);
    const wits_mesh* mesh = wits_level_mesh(self->level, body.radius, NULL);
    uint64_t seed = 1;
    for (int i = 0; is_planned && i < AGENT_COUNT;) {
        is_planned = wits_mesh_random_point(mesh, self->starts[i], low, high, &seed, &self->goals[i]);
        i +=
            wits_distance(wits_ground(self->starts[i]), wits_ground(self->goals[i])) > 1.5f * body.speed * (ROUNDS + 1);
    }
    return is_planned;
}

static bool set_up(field* self) {
    for (int i = 0; i < SIDE * SIDE; i++) {
        self->walls[i] = is_in_box(i % SIDE) && is_in_box(i / SIDE);
    }
    self->level = wits_level_from_tiles(self->walls, sizeof(bool), SIDE, SIDE, NULL, NULL);
    self->work = crowd_work_on_grid(self->walls, SIDE, self->starts, self->goals, AGENT_COUNT);
    wits_crowd_options options;
    wits_crowd_options_init(&options);
    options.search_budget = INT32_MAX; // So that all have their paths at once, as the peer's do.
    return self->level && plan_trips(self) &&
           crowd_side_open_ours(&self->sides[FIELD_WITS], &self->work, self->level, &options) &&
           crowd_side_open_peer(&self->sides[FIELD_LOW_PEER], &self->work, PEER_LOW) &&
           crowd_side_open_peer(&self->sides[FIELD_MEDIUM_PEER], &self->work, PEER_MEDIUM);
}

static double walk_for_a_second(void* side) {
    double seconds = 0;
    for (int tick = 0; tick < CROWD_HZ; tick++) {
        seconds += crowd_side_step(side);
    }
    return seconds / CROWD_HZ / AGENT_COUNT;
}

contender field_contender(field* self, field_side side) {
    return (contender){.round = walk_for_a_second, .context = &self->sides[side]};
}

bool field_judge(const bench* run, const field* self, field_side which, const contender* racer) {
    const crowd_side* side = &self->sides[which];
    float full_distance = self->work.speed * (float)(racer->rounds + 1);
    double gained = 0;
    int under_way = 0;
    for (int i = 0; i < AGENT_COUNT; i++) {
        wits_vec2 start = wits_ground(self->starts[i]);
        wits_vec2 goal = wits_ground(self->goals[i]);
        wits_vec2 end = crowd_side_position(side, i);
        gained += wits_distance(start, goal) - wits_distance(end, goal);
        under_way += wits_distance(start, end) > 0.25f * full_distance;
    }
    double progress = gained / AGENT_COUNT / full_distance;
    bench_note(run,
               "%-20s %5.0f ns an agent a tick; neared goals at %.0f%% of full speed; worst overlap %.0f%%, "
               "and %.0f%% in the last tick",
               side->name, 1e9 * bench_time(racer), 100 * progress, 100 * side->worst_overlap, 100 * side->overlap);
    return (!side->has_failed && progress > 0.7 && under_way > AGENT_COUNT * 99 / 100) ||
           bench_fail(run, "%s failed a step, or got only %d agents under way", side->name, under_way);
}

static bool race(const bench* run, field* self) {
    contender racers[FIELD_SIDE_COUNT];
    for (field_side side = 0; side < FIELD_SIDE_COUNT; side++) {
        racers[side] = field_contender(self, side);
    }
    bench_race(racers, FIELD_SIDE_COUNT, ROUNDS);
    for (field_side side = 0; side < FIELD_SIDE_COUNT; side++) {
        if (!field_judge(run, self, side, &racers[side])) {
            return false;
        }
    }
    bench_report(run, "DetourCrowd", NULL, bench_ratio(&racers[FIELD_WITS], &racers[FIELD_LOW_PEER]));
    bench_report(run, "DetourCrowd", "with medium avoidance",
                 bench_ratio(&racers[FIELD_WITS], &racers[FIELD_MEDIUM_PEER]));
    return true;
}

field* field_create(void) {
    field* self = calloc(1, sizeof *self);
    if (self && !set_up(self)) {
        field_destroy(self);
        return NULL;
    }
    return self;
}

void field_destroy(field* self) {
    if (self) {
        for (field_side side = 0; side < FIELD_SIDE_COUNT; side++) {
            crowd_side_close(&self->sides[side]);
        }
        wits_level_destroy(self->level);
        free(self);
    }
}

bool bench_crowd(const bench* run) {
    field* self = field_create();
    bool is_done = self ? race(run, self) : bench_fail(run, "the field could not be set up");
    field_destroy(self);
    return is_done;
}
