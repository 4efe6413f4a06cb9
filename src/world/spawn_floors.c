// The main floor is found by a vote among the points that the world is known to be played at. A box then uses that
// floor, unless it is plainly drawn round another.
#include "world/spawn_floors.h"

#include "nav/query/footing.h"
#include "nav/query/locate.h"
#include "world/world.h"

enum {
    MOST_BALLOTS = 64, // From each source of them.
    PROBES_OF_A_BOX = 32,
    SLIVER_SHARE = 8, // The main floor is a sliver of a box in which another floor is this many times larger.
    MOST_FLOOR_DRAWS = 4096,
};

// A world keeps the floors of each mesh that it has spawned on. NULL if there is no memory.
static const wits_floors* floors_of_mesh(wits_world* world, const wits_mesh* mesh) {
    int i = 0;
    while (i < world->floors.count && world->floors.items[i].mesh && world->floors.items[i].mesh != mesh) {
        i++;
    }
    bool has_room = i < world->floors.count || WITS_PUSH(&world->allocator, world->floors, (wits_floors){0});
    return has_room && wits_floors_update(&world->floors.items[i], mesh, &world->allocator) ? &world->floors.items[i]
                                                                                            : NULL;
}

static int floor_near(const wits_floors* floors, wits_vec3 point) {
    wits_location location;
    return wits_mesh_locate_on_base(floors->mesh, point, &location) ? wits_floor_at(floors, location) : -1;
}

bool wits_world_shares_floor(wits_world* world, const wits_mesh* mesh, wits_vec3 point, wits_vec3 other) {
    const wits_floors* floors = floors_of_mesh(world, mesh);
    return !floors || floor_near(floors, point) == floor_near(floors, other);
}

typedef struct floor_vote {
    const wits_floors* floors;
    int ballots[4 * MOST_BALLOTS];
    int count;
} floor_vote;

static void vote_at(floor_vote* vote, wits_vec3 point) {
    int floor =
        wits_is_finite(point) && vote->count < WITS_COUNT_OF(vote->ballots) ? floor_near(vote->floors, point) : -1;
    if (floor >= 0 && wits_floor_could_be_main(vote->floors, floor)) {
        vote->ballots[vote->count++] = floor;
    }
}

static void vote_at_each(floor_vote* vote, const wits_vec3* points, int count) {
    for (int i = 0; i < count; i += 1 + count / MOST_BALLOTS) {
        vote_at(vote, points[i]);
    }
}

static int votes_for(const floor_vote* vote, int floor) {
    int votes = 0;
    for (int i = 0; i < vote->count; i++) {
        votes += vote->ballots[i] == floor;
    }
    return votes;
}

// A tie goes to the earlier ballot. -1 if there are none.
static int winner_of(const floor_vote* vote) {
    int winner = -1;
    for (int i = 0, most = 0; 2 * most <= vote->count && i < vote->count; i++) {
        int votes = votes_for(vote, vote->ballots[i]);
        winner = votes > most ? vote->ballots[i] : winner;
        most = wits_maxi(most, votes);
    }
    return winner;
}

static int elect_main_floor(const wits_world* world, const wits_floors* floors, const wits_room* room) {
    floor_vote vote = {.floors = floors};
    vote_at_each(&vote, room->destinations, room->destination_count);
    if (vote.count > 0) {
        return winner_of(&vote);
    }
    vote_at_each(&vote, room->landmarks, room->landmark_count);
    vote_at_each(&vote, world->places.points.items, world->places.points.count);
    for (int i = 0; i < world->agents.count; i += 1 + world->agents.count / MOST_BALLOTS) {
        if (wits_agent_is_on_mesh(&world->crowd->agents[i])) {
            vote_at(&vote, wits_crowd_position_at(world->crowd, i));
        }
    }
    for (int i = 0; i < wits_mini(world->routes.count, MOST_BALLOTS); i++) {
        vote_at(&vote, world->routes.items[i].points[0]);
    }
    int winner = winner_of(&vote);
    return votes_for(&vote, winner) > 4 * votes_for(&vote, floors->main) ? winner : floors->main;
}

static bool area_holds_floor(const wits_spawn_area* area, const wits_floor* floor) {
    wits_lattice_box box = {wits_to_lattice(wits_ground(area->low), area->mesh->step),
                            wits_to_lattice(wits_ground(area->high), area->mesh->step)};
    return wits_lattice_box_holds(box, floor->box.low) && wits_lattice_box_holds(box, floor->box.high) &&
           (!(area->low.y < area->high.y) || (floor->height >= area->low.y && floor->height <= area->high.y));
}

// Probes the box with a stream of its own, so that the same box always means the same floors.
static void choose_floors_in_box(wits_spawn_area* area) {
    bool has_heights = area->low.y < area->high.y;
    wits_random random = wits_random_stream(1, 0);
    floor_vote others = {.floors = area->floors};
    int on_main = 0;
    wits_location probe;
    for (int i = 0; i < PROBES_OF_A_BOX &&
                    wits_mesh_random_location(area->mesh, area->low, area->high, WITS_ANY_ISLAND, &random, &probe);
         i++) {
        int floor = wits_floor_at(area->floors, probe);
        on_main += floor == area->main;
        if (floor >= 0 && floor != area->main && (has_heights || !wits_floor_is_roof(area->floors, floor))) {
            others.ballots[others.count++] = floor;
        }
    }
    bool uses_main = on_main > 0 && SLIVER_SHARE * on_main >= votes_for(&others, winner_of(&others));
    area->floor = uses_main ? area->main : -1;
    area->takes_roofs = has_heights || others.count == 0;
}

// One height names the floor that a point at that height stands on. It is ignored where there is no such floor.
static void widen_heights(wits_spawn_area* area, bool has_height) {
    float headroom = area->mesh->terrain->headroom;
    wits_spawn_area wide = *area;
    bool is_level = area->low.y == area->high.y;
    wide.low.y -= headroom * (is_level ? 0.7f : WITS_FOOT_TOLERANCE);
    wide.high.y += headroom * (is_level ? WITS_MOST_SUNK : WITS_FOOT_TOLERANCE);
    wits_random random = wits_random_stream(1, 0);
    if (!is_level ||
        ((has_height || area->low.y != 0) &&
         wits_mesh_random_location(area->mesh, wide.low, wide.high, WITS_ANY_ISLAND, &random, &(wits_location){0}))) {
        *area = wide;
    }
}

static void shrink_to_floor(wits_spawn_area* area) {
    wits_lattice_box box = area->floors->all.items[area->floor].box;
    wits_vec2 low = wits_from_lattice(box.low, area->mesh->step);
    wits_vec2 high = wits_from_lattice(box.high, area->mesh->step);
    area->low = (wits_vec3){wits_maxf(area->low.x, low.x), area->low.y, wits_maxf(area->low.z, low.z)};
    area->high = (wits_vec3){wits_minf(area->high.x, high.x), area->high.y, wits_minf(area->high.z, high.z)};
}

bool wits_spawn_area_choose(wits_spawn_area* area, wits_world* world, const wits_mesh* mesh, const wits_room* room) {
    wits_vec3 a = room->corners[0];
    wits_vec3 b = room->corners[1];
    *area = (wits_spawn_area){mesh,
                              {wits_minf(a.x, b.x), wits_minf(a.y, b.y), wits_minf(a.z, b.z)},
                              .high = {wits_maxf(a.x, b.x), wits_maxf(a.y, b.y), wits_maxf(a.z, b.z)}};
    bool is_endless = isinf(a.x) && isinf(a.z) && isinf(b.x) && isinf(b.z);
    if (!mesh->terrain && !is_endless) {
        return true; // A box on a flat level says all that there is to say.
    }
    if (mesh->terrain) {
        widen_heights(area, room->has_height);
    }
    const wits_floors* floors = floors_of_mesh(world, mesh);
    if (!floors || floors->count < 2) {
        return floors != NULL;
    }
    area->floors = floors;
    area->floor = area->main = elect_main_floor(world, floors, room);
    if (mesh->terrain && !area_holds_floor(area, &floors->all.items[area->main])) {
        choose_floors_in_box(area);
    }
    if (area->floor >= 0) {
        shrink_to_floor(area);
    }
    return true;
}

static bool area_takes_floor(const wits_spawn_area* area, int floor) {
    if (area->floor >= 0 || floor < 0) {
        return floor >= 0 && floor == area->floor;
    }
    return floor != area->main && (area->takes_roofs || !wits_floor_is_roof(area->floors, floor));
}

bool wits_spawn_area_draw(const wits_spawn_area* area, wits_random* random, wits_location* found) {
    for (int i = 0; i < MOST_FLOOR_DRAWS &&
                    wits_mesh_random_location(area->mesh, area->low, area->high, WITS_ANY_ISLAND, random, found);
         i++) {
        if (!area->floors || area_takes_floor(area, wits_floor_at(area->floors, *found))) {
            return true;
        }
    }
    return false;
}
