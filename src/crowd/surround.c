// Spreads a mob round its target, as attack slots do, but with nothing stored.
//
// Each call hands out the places afresh, nearest member first, so whoever stands on a place keeps it and a place is
// free as soon as it is left. The members without one wait as a cluster, which the rest of the crowd joins as usual.
#include "crowd/surround.h"

#include "crowd/orders.h"

// In a member's radii.
#define RING_INSET 0.4f // Inside its reach, so that a nudge leaves it in range.
#define SPACING 2.2f    // Between places.
#define ON_PLACE 0.2f
#define LANE_STRIDE 5.0f

#define FORESIGHT 0.25f         // Seconds. A member sets out this long before its target would leave its reach.
#define BYSTANDER_PATIENCE 1.5f // Seconds.
#define STILL 0.1f              // Of a member's speed. A slower target counts as standing.

enum {
    MOST_PACKED_PLACES = 24, // A longer ring has room to spare between members that stand anywhere.
    MOST_PLACES = 1024,
    FARTHEST_TURN = 40,  // Places tried to each side.
    MOST_COMPARED = 192, // Of the places taken, the latest. Earlier ones are on rings farther in.
};

typedef struct mob_plan {
    wits_crowd* crowd;
    const wits_crowd_agent* target;
    wits_vec3 centre;
    wits_vec2 velocity;
    wits_mob_member* members;
    wits_mob_place* taken;
    int taken_count;
    float widest; // The largest radius of those who have places.
    int near_count;
    bool has_latecomer;    // One that is near is out of its reach. Without one, nobody need make room.
    const wits_mesh* mesh; // The one that `hub` was last found on.
    wits_location hub;     // The target's location, or else one with no polygon.
} mob_plan;

// Evenly spaced bearings, fixed in the world so that every member of one size finds the same.
typedef struct mob_lattice {
    int count;
    wits_vec2 turn, nearest;
} mob_lattice;

static const wits_crowd_agent* body_of_member(const mob_plan* plan, const wits_mob_member* member) {
    return &plan->crowd->agents[member->slot];
}

static wits_vec2 bearing_of_member(const wits_mob_member* member) {
    return member->distance > 0 ? wits_scale(member->offset, 1 / member->distance) : (wits_vec2){1, 0};
}

static float touching_distance(const mob_plan* plan, const wits_crowd_agent* body) {
    return body->radius + plan->target->radius;
}

// How fast the target draws away, or 0.
static float receding_speed(const mob_plan* plan, const wits_mob_member* member) {
    float speed = -wits_dot(plan->velocity, bearing_of_member(member));
    return speed > STILL * body_of_member(plan, member)->speed ? speed : 0;
}

static int places_on_ring(float ring, float radius) {
    return (int)wits_clampf(2 * WITS_PI * ring / (SPACING * radius), 3, MOST_PLACES);
}

static mob_lattice lattice_for(const wits_mob_member* member) {
    int count = member->place_count;
    mob_lattice lattice = {count, wits_rotation(2 * WITS_PI / (float)count), {1, 0}};
    wits_vec2 bearing = lattice.nearest;
    for (int i = 1; i < count; i++) {
        bearing = wits_rotate(bearing, lattice.turn);
        bool is_nearer = wits_dot(bearing, member->offset) > wits_dot(lattice.nearest, member->offset);
        lattice.nearest = is_nearer ? bearing : lattice.nearest;
    }
    return lattice;
}

// Members that stand anywhere on a short ring leave gaps that nobody fits, so a full ring keeps to the lattice.
static bool is_packed(const mob_plan* plan, const wits_mob_member* member) {
    const wits_crowd_agent* body = body_of_member(plan, member);
    int count = member->place_count;
    return plan->has_latecomer && count <= MOST_PACKED_PLACES && 2 * plan->near_count > count &&
           wits_length(plan->velocity) <= STILL * body->speed;
}

// With a long reach there is room for several rows. The first to come go forward, to leave the outer row to the last.
static void measure_member(const mob_plan* plan, wits_mob_member* member, int behind) {
    const wits_crowd_agent* body = body_of_member(plan, member);
    float touching = touching_distance(plan, body);
    float ring = wits_maxf(member->reach - RING_INSET * body->radius, 0.5f * (member->reach + touching));
    int count = places_on_ring(ring, body->radius);
    int rows = plan->has_latecomer && count > MOST_PACKED_PLACES ? 2 * behind / count : 0;
    ring -= wits_minf((float)rows * WITS_LANE_RADII * body->radius, 0.6f * (ring - touching));
    // A chaser goes on inwards, but keeps to the strikers' lattice until it is well inside their ring.
    bool is_inside = member->role == WITS_MOB_CLOSES && member->distance < ring - RING_INSET * body->radius;
    member->place_count =
        places_on_ring(is_inside ? wits_maxf(member->distance - body->radius, touching) : ring, body->radius);
    if (member->role == WITS_MOB_CLOSES && member->distance < ring + ON_PLACE * body->radius) {
        ring = member->distance - body->radius;
    }
    member->ring = wits_maxf(ring, wits_maxf(touching, member->role == WITS_MOB_CLOSES ? body->stopping_distance : 0));
    member->has_orders = false;
}

// Whether the member could walk straight to the target. It then has a hub to measure places from.
static bool find_hub(mob_plan* plan, const wits_crowd_agent* body) {
    if (plan->mesh != body->mesh) {
        plan->mesh = body->mesh;
        plan->hub = plan->target->at;
        if (body->mesh != plan->target->mesh || plan->target->is_on_link) {
            plan->hub.polygon = WITS_NO_POLYGON;
            wits_mesh_locate(body->mesh, plan->centre, body->mesh->reach, WITS_ANY_ISLAND, &plan->hub);
        }
    }
    return plan->hub.polygon != WITS_NO_POLYGON && wits_mesh_sees(body->mesh, body->at, plan->hub);
}

// Walls move a place along them, and towards the target.
static wits_location locate_offset(const mob_plan* plan, wits_vec2 offset) {
    return wits_mesh_slide_to(plan->mesh, plan->hub, wits_add(wits_ground(plan->centre), offset));
}

// Whether a taken place is within `share` of touching the member, somewhere on a line between two offsets.
static bool meets_taken_place(const mob_plan* plan, const wits_crowd_agent* body, wits_vec2 from, wits_vec2 to,
                              float share) {
    wits_vec2 line = wits_sub(to, from);
    float squared = wits_dot(line, line);
    float near = sqrtf(squared) + share * (body->radius + plan->widest);
    const wits_mob_place* first = plan->taken + wits_maxi(plan->taken_count - MOST_COMPARED, 0);
    for (const wits_mob_place* end = plan->taken + plan->taken_count; end > first; end--) {
        const wits_mob_place* place = end - 1;
        if (fabsf(place->offset.x - from.x) > near || fabsf(place->offset.z - from.z) > near || place->holder == body) {
            continue;
        }
        float along = squared > 0 ? wits_clampf(wits_dot(wits_sub(place->offset, from), line) / squared, 0, 1) : 0;
        float room = share * (body->radius + place->holder->radius);
        if (wits_distance_squared(place->offset, wits_add_scaled(from, line, along)) < room * room) {
            return true;
        }
    }
    return false;
}

static void take_place(mob_plan* plan, wits_mob_member* member, wits_vec2 place) {
    const wits_crowd_agent* body = body_of_member(plan, member);
    member->has_orders = true;
    if (body->is_solid) {
        plan->taken[plan->taken_count++] = (wits_mob_place){place, body};
        plan->widest = wits_maxf(plan->widest, body->radius);
    }
}

static void stand_in_mob(mob_plan* plan, wits_mob_member* member) {
    wits_crowd_halt(plan->crowd, member->slot);
    wits_crowd_look_along(plan->crowd, member->slot, wits_scale(member->offset, -1));
    take_place(plan, member, member->offset);
}

static bool is_content(const mob_plan* plan, const wits_mob_member* member) {
    const wits_crowd_agent* body = body_of_member(plan, member);
    float receding = receding_speed(plan, member);
    bool is_walking = wits_agent_is_travelling(body);
    if (member->role == WITS_MOB_STANDS || !wits_agent_can_walk(body)) {
        return true;
    }
    if (member->role == WITS_MOB_CLOSES) {
        float gap = (is_walking ? 0.5f : 1) * ON_PLACE * wits_minf(body->radius, plan->target->radius);
        return receding == 0 &&
               member->distance <= wits_maxf(touching_distance(plan, body), body->stopping_distance) + gap;
    }
    float farthest = member->ring + (is_walking ? ON_PLACE / 2 : RING_INSET) * body->radius;
    if ((is_walking && receding > 0) || member->distance + FORESIGHT * receding > wits_minf(farthest, member->reach)) {
        return false;
    }
    return !is_packed(plan, member) || member->distance < member->ring - body->radius ||
           fabsf(wits_cross(lattice_for(member).nearest, member->offset)) <=
               (is_walking ? 0.5f : 1) * ON_PLACE * body->radius;
}

static bool is_bearing_free(const mob_plan* plan, const wits_mob_member* member, wits_vec2 bearing, wits_vec2* place) {
    const wits_crowd_agent* body = body_of_member(plan, member);
    float touching = touching_distance(plan, body);
    float ring = member->ring - 0.5f * FORESIGHT * receding_speed(plan, member);
    ring = wits_maxf(wits_minf(ring, member->distance), touching);
    *place = wits_sub(locate_offset(plan, wits_scale(bearing, ring)).point, wits_ground(plan->centre));
    return wits_length(*place) >= 0.95f * touching && wits_length(*place) <= wits_maxf(member->reach, 1.01f * ring) &&
           !(body->is_solid && meets_taken_place(plan, body, *place, *place, 0.95f));
}

static float lane_of_member(const mob_plan* plan, const wits_mob_member* member) {
    return member->ring + (RING_INSET + WITS_LANE_RADII) * body_of_member(plan, member)->radius;
}

// Tries the lattice to both sides in turn. A side ends where a wall leaves no way past a place that is not free.
static bool find_place_aside(const mob_plan* plan, const wits_mob_member* member, wits_vec2* place) {
    mob_lattice lattice = lattice_for(member);
    float side = wits_cross(lattice.nearest, member->offset) < 0 ? -1 : 1;
    wits_vec2 turns[2] = {{lattice.turn.x, side * lattice.turn.z}, {lattice.turn.x, -side * lattice.turn.z}};
    wits_vec2 bearings[2] = {lattice.nearest, wits_rotate(lattice.nearest, turns[1])};
    bool is_open[2] = {true, true};
    float passing = member->ring + 2 * body_of_member(plan, member)->radius;
    for (int i = 0; i <= wits_mini(lattice.count, 2 * FARTHEST_TURN); i++) {
        int way = i == 0 ? 0 : (i + 1) % 2;
        if (!is_open[way]) {
            continue;
        }
        if (is_bearing_free(plan, member, bearings[way], place)) {
            return true;
        }
        wits_vec2 past = wits_add_scaled(wits_ground(plan->centre), bearings[way], passing);
        is_open[way] = i == 0 || wits_mesh_walk(plan->mesh, plan->hub, past, NULL);
        bearings[way] = wits_rotate(bearings[way], turns[way]);
    }
    return false;
}

// Straight to the place if nobody is in the way, or else some way along the lane towards it.
static wits_vec2 way_to_place(const mob_plan* plan, const wits_mob_member* member, wits_vec2 place) {
    const wits_crowd_agent* body = body_of_member(plan, member);
    wits_vec2 bearing = bearing_of_member(member);
    wits_vec2 wanted = wits_scale(place, 1 / wits_length(place));
    float across = wits_cross(bearing, wanted);
    float cosine = wits_dot(bearing, wanted);
    bool is_in_line = cosine > 0 && fabsf(across) * member->ring < body->radius;
    wits_vec2 beyond = wits_add_scaled(place, wanted, -body->radius);
    if (is_in_line && member->role == WITS_MOB_CLOSES &&
        !meets_taken_place(plan, body, member->offset, beyond, 0.95f)) {
        // Its chart stops it at a distance that is not known here.
        float nearest = wits_maxf(touching_distance(plan, body), body->stopping_distance) - body->radius / 16;
        return wits_scale(wanted, nearest);
    }
    if (is_in_line || (cosine > 0.5f && !meets_taken_place(plan, body, member->offset, place, 0.9f))) {
        return place;
    }
    float lane = lane_of_member(plan, member);
    wits_vec2 turn = wits_rotation(wits_minf(LANE_STRIDE * body->radius / lane, 0.7f) * (across < 0 ? -1.0f : 1.0f));
    return wits_scale(cosine > turn.x ? wanted : wits_rotate(bearing, turn), lane);
}

static void go_to_place(mob_plan* plan, wits_mob_member* member, wits_vec2 place) {
    const wits_crowd_agent* body = body_of_member(plan, member);
    // An agent brakes for its goal, so it keeps level with a moving place by aiming its braking distance ahead.
    float lead = wits_length(plan->velocity) / (2 * WITS_BRAKING_SHARE * body->acceleration);
    wits_vec2 way = way_to_place(plan, member, place);
    way = wits_add_scaled(way, plan->velocity, receding_speed(plan, member) > 0 ? lead : 0);
    wits_crowd_send(plan->crowd, member->slot, wits_location_position(plan->mesh, locate_offset(plan, way)));
    bool faces = member->role == WITS_MOB_STRIKES && member->distance < member->reach + 2 * body->radius;
    wits_crowd_use_footwork(plan->crowd, member->slot, WITS_FOOTWORK_EXACT | (faces ? WITS_FOOTWORK_FACES : 0));
    wits_crowd_look_along(plan->crowd, member->slot, wits_scale(member->offset, -1));
    take_place(plan, member, place);
}

// False if the place straight ahead is not free.
static bool take_place_ahead(mob_plan* plan, wits_mob_member* member) {
    bool is_on_lattice = is_packed(plan, member);
    wits_vec2 place;
    if (!is_bearing_free(plan, member, is_on_lattice ? lattice_for(member).nearest : bearing_of_member(member),
                         &place)) {
        return false;
    }
    const wits_crowd_agent* body = body_of_member(plan, member);
    bool is_lone_chaser = member->role == WITS_MOB_CLOSES && plan->near_count == 1 && !wits_agent_is_in_cluster(body);
    if (is_lone_chaser && member->distance > touching_distance(plan, body) + body->radius) {
        wits_crowd_pursue(plan->crowd, member->slot, plan->centre);
        take_place(plan, member, place);
    } else {
        go_to_place(plan, member, place);
    }
    return true;
}

// Across a pit or from a ledge, a striker steps as near as its own floor allows. If that is too far, it walks round.
static void approach_without_hub(mob_plan* plan, wits_mob_member* member) {
    const wits_crowd_agent* body = body_of_member(plan, member);
    if (member->role == WITS_MOB_CLOSES) {
        wits_crowd_pursue(plan->crowd, member->slot, plan->centre);
        return;
    }
    wits_vec2 step = wits_scale(bearing_of_member(member), wits_minf(member->ring - member->distance, 0));
    wits_location end = wits_mesh_slide(body->mesh, body->at, step);
    if (wits_distance(end.point, wits_ground(plan->centre)) > member->reach &&
        wits_mesh_leads_to(body->mesh, body->at, plan->centre)) {
        wits_crowd_pursue(plan->crowd, member->slot, plan->centre);
    } else if (wits_distance(end.point, body->at.point) < ON_PLACE * body->radius) {
        stand_in_mob(plan, member);
    } else {
        wits_crowd_send(plan->crowd, member->slot, wits_location_position(body->mesh, end));
        wits_crowd_use_footwork(plan->crowd, member->slot, WITS_FOOTWORK_EXACT);
    }
}

static void go_without_place(mob_plan* plan, wits_mob_member* member) {
    const wits_crowd_agent* body = body_of_member(plan, member);
    float waiting = wits_maxf(member->reach, member->ring) + WITS_WAITING_RADII * body->radius;
    if (member->role == WITS_MOB_STRIKES) {
        wits_crowd_halt(plan->crowd, member->slot);
    } else if (member->distance <= waiting + wits_dot(body->velocity, body->velocity) / (2 * body->acceleration)) {
        wits_crowd_wait_in_cluster(plan->crowd, member->slot, plan->centre, plan->hub);
    } else {
        wits_crowd_pursue(plan->crowd, member->slot, plan->centre);
    }
    wits_crowd_look_along(plan->crowd, member->slot, wits_scale(member->offset, -1));
}

// A search that failed would fail for the next member of that size on that side too, and a large mob has many.
static bool is_search_hopeless(const mob_plan* plan, const wits_mob_member* member, const wits_mob_member* failed) {
    return failed && failed->ring == member->ring && body_of_member(plan, failed)->mesh == plan->mesh;
}

static int octant_of_member(const wits_mob_member* member) {
    wits_vec2 offset = member->offset;
    return (offset.x < 0) + 2 * (offset.z < 0) + 4 * (fabsf(offset.x) < fabsf(offset.z));
}

static void place_latecomers(mob_plan* plan, int count) {
    const wits_mob_member* failed[8] = {0};
    for (wits_mob_member* member = plan->members; member < plan->members + count; member++) {
        if (member->has_orders) {
            continue;
        }
        if (!find_hub(plan, body_of_member(plan, member))) {
            approach_without_hub(plan, member);
            continue;
        }
        wits_vec2 place;
        int octant = octant_of_member(member);
        bool may_find = !is_search_hopeless(plan, member, failed[octant]);
        if (may_find && take_place_ahead(plan, member)) {
            continue;
        }
        if (may_find && find_place_aside(plan, member, &place)) {
            go_to_place(plan, member, place);
        } else {
            failed[octant] = may_find ? member : failed[octant];
            go_without_place(plan, member);
        }
    }
}

// A member never pushes the target, nor a member that has a place unless it stalls on the way to its own. It does push
// a bystander that holds it up.
static void defer_within_mob(const mob_plan* plan, const wits_mob_member* member) {
    const wits_crowd_agent* body = body_of_member(plan, member);
    if (!wits_agent_is_travelling(body) ||
        member->distance > member->reach + (WITS_WAITING_RADII + WITS_LANE_RADII) * body->radius) {
        return;
    }
    bool is_level = fabsf(body->height - plan->centre.y) <= plan->crowd->floor_separation;
    if ((is_level && member->distance < touching_distance(plan, body) + body->radius) ||
        (plan->near_count > 1 && body->stall_time < 2 * BYSTANDER_PATIENCE &&
         (body->wait_time < BYSTANDER_PATIENCE ||
          meets_taken_place(plan, body, member->offset, member->offset, 1.3f)))) {
        wits_crowd_use_footwork(plan->crowd, member->slot, WITS_FOOTWORK_DEFERS);
    }
}

void wits_crowd_surround(wits_crowd* crowd, int target, wits_vec2 velocity, wits_mob_member* members, int count,
                         wits_mob_place* taken) {
    mob_plan plan = {crowd,
                     &crowd->agents[target],
                     wits_crowd_position_at(crowd, target),
                     velocity,
                     .members = members,
                     .taken = taken,
                     .hub.polygon = WITS_NO_POLYGON};
    for (wits_mob_member* member = members; member < members + count; member++) {
        const wits_crowd_agent* body = body_of_member(&plan, member);
        member->offset = wits_sub(body->at.point, wits_ground(plan.centre));
        member->distance = wits_length(member->offset);
        bool is_near = member->distance <= member->reach + WITS_MOB_RADII * body->radius;
        plan.near_count += is_near;
        plan.has_latecomer |= is_near && member->distance > member->reach;
    }
    for (int i = 0; i < count; i++) {
        measure_member(&plan, &members[i], wits_maxi(plan.near_count - 1 - i, 0));
        // A chaser that touches its target through a thin wall has not reached it.
        if (is_content(&plan, &members[i]) &&
            (members[i].role != WITS_MOB_CLOSES || find_hub(&plan, body_of_member(&plan, &members[i])))) {
            stand_in_mob(&plan, &members[i]);
        }
    }
    // A free place goes to one who is waiting in front of it, before one who would have to walk round.
    for (wits_mob_member* member = members; member < members + count; member++) {
        float waiting = member->reach + (WITS_WAITING_RADII + 1) * body_of_member(&plan, member)->radius;
        if (!member->has_orders && member->distance <= waiting && find_hub(&plan, body_of_member(&plan, member))) {
            take_place_ahead(&plan, member);
        }
    }
    place_latecomers(&plan, count);
    for (int i = 0; i < count; i++) {
        defer_within_mob(&plan, &members[i]);
    }
}
