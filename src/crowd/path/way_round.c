// Searches round the standers that a path runs into, and again round any more that the new path runs into.
#include "crowd/path/way_round.h"

#include "crowd/step/rank.h"

enum {
    MOST_SEARCHES = 6,
    TESTS_IN_A_NODE = 32, // Of discs, for the search budget.
};

typedef struct round_search {
    const wits_crowd* crowd;
    const wits_crowd_agent* agent;
    wits_roadmap* roadmap;
    int64_t test_count;
} round_search;

static bool would_stand_firm(const wits_crowd* crowd, const wits_crowd_agent* other, const wits_crowd_agent* agent) {
    float usual = crowd->pass.usual_radius;
    return wits_agent_is_immovable(other) || other->is_moved_by_game ||
           wits_weight_of(other, usual) > wits_weight_of(agent, usual);
}

bool wits_stands_firm_against(const wits_crowd* crowd, const wits_crowd_agent* other, const wits_crowd_agent* agent) {
    return other->is_solid && (wits_agent_is_immovable(other) || other->locomotion == WITS_LOCOMOTION_RESTING) &&
           would_stand_firm(crowd, other, agent);
}

static wits_keep_out disc_of(const round_search* self, int slot) {
    return (wits_keep_out){wits_lift(self->crowd->points[slot], self->crowd->agents[slot].height),
                           self->crowd->radii[slot] + self->agent->radius};
}

// One that stands on the goal is for arriving beside. Whether a stander is still at rest is not asked, since that
// depends on how many routes have been delivered so far, and so on the number of threads.
static void add_keep_out(round_search* self, int slot) {
    wits_roadmap* roadmap = self->roadmap;
    const wits_crowd_agent* other = &self->crowd->agents[slot];
    wits_keep_out disc = disc_of(self, slot);
    bool is_new = other != self->agent && would_stand_firm(self->crowd, other, self->agent) &&
                  wits_distance(other->at.point, wits_agent_destination(self->agent).point) > other->radius;
    for (int i = 0; is_new && i < roadmap->disc_count; i++) {
        is_new = wits_distance_squared_3d(roadmap->discs[i].centre, disc.centre) > 0;
    }
    if (is_new && roadmap->disc_count < WITS_MOST_KEEP_OUTS) {
        roadmap->discs[roadmap->disc_count++] = disc;
    }
}

static void add_discs_on_leg(round_search* self, wits_location from, wits_location to) {
    const wits_crowd* crowd = self->crowd;
    const wits_mesh* mesh = self->agent->mesh;
    wits_vec3 start = wits_location_position(mesh, from);
    wits_vec3 end = wits_location_position(mesh, to);
    self->test_count += crowd->path_queue.standers.count;
    for (int i = 0; i < crowd->path_queue.standers.count; i++) {
        int slot = crowd->path_queue.standers.items[i];
        if (wits_keep_out_blocks(disc_of(self, slot), start, end, crowd->floor_separation)) {
            add_keep_out(self, slot);
        }
    }
}

// A row is found whole, and not one search for each of its members.
static void add_joined_discs(round_search* self, int first) {
    const wits_crowd* crowd = self->crowd;
    for (int k = first; k < self->roadmap->disc_count; k++) {
        wits_keep_out known = self->roadmap->discs[k];
        self->test_count += crowd->path_queue.standers.count;
        for (int i = 0; i < crowd->path_queue.standers.count; i++) {
            int slot = crowd->path_queue.standers.items[i];
            float reach = known.radius + crowd->radii[slot] + self->agent->radius;
            if (wits_distance_squared(crowd->points[slot], wits_ground(known.centre)) < reach * reach &&
                fabsf(crowd->agents[slot].height - known.centre.y) <= crowd->floor_separation) {
                add_keep_out(self, slot);
            }
        }
    }
}

// Returns whether there were any.
static bool add_discs_on(round_search* self, const wits_mesh_path* way) {
    int known = self->roadmap->disc_count;
    wits_location from = self->agent->at;
    for (int i = 0; i < way->corner_count; i++) {
        wits_location to = {WITS_NO_POLYGON, way->corners[i].point, way->corners[i].layer};
        if (i == 0 || !way->corners[i - 1].link) {
            add_discs_on_leg(self, from, to);
        }
        from = to;
    }
    add_joined_discs(self, known);
    return self->roadmap->disc_count > known;
}

bool wits_find_way_round(const wits_crowd* crowd, const wits_crowd_agent* agent, wits_roadmap* roadmap,
                         wits_mesh_path* way, uint8_t* routing) {
    round_search self = {crowd, agent, roadmap, 0};
    wits_mesh_path found = *way;
    int work = way->work;
    roadmap->disc_count = 0;
    roadmap->floor_separation = crowd->floor_separation;
    for (int i = 0; i < MOST_SEARCHES && found.corner_count > 0 && add_discs_on(&self, &found); i++) {
        if (!wits_roadmap_search(roadmap, &crowd->allocator, agent->mesh, agent->at, way->end, &found)) {
            return false;
        }
        work += found.work;
    }
    *routing = roadmap->disc_count == 0 ? 0 : found.corner_count > 0 ? WITS_ROUTING_ROUND : WITS_ROUTING_SHUT;
    *way = *routing == WITS_ROUTING_ROUND ? found : *way;
    way->work = work + (int)(self.test_count / TESTS_IN_A_NODE);
    return true;
}
