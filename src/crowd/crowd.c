// Making a crowd, and adding and removing its agents.
#include "crowd/crowd.h"

#include "base/error.h"
#include "base/options.h"
#include "crowd/route.h"

static const wits_crowd_options default_crowd = {.search_budget = WITS_AUTO};

static const wits_agent_options default_agent = {
    .radius = 0.4f, .speed = 3.5f, .acceleration = WITS_AUTO, .turn_rate = 4 * WITS_PI};

void wits_crowd_options_fill(wits_crowd_options* options, size_t size) {
    wits_options_give(options, size, &default_crowd, sizeof default_crowd);
}

void wits_agent_options_fill(wits_agent_options* options, size_t size) {
    wits_options_give(options, size, &default_agent, sizeof default_agent);
}

wits_crowd* wits_crowd_create(wits_level* level, const wits_crowd_options* options, wits_error* error) {
    wits_crowd_options given = default_crowd;
    if (wits_options_take(&given, sizeof given, options, "wits_crowd_options", error)) {
        return NULL;
    }
    if (!level || (given.search_budget < 1 && given.search_budget != WITS_AUTO)) {
        wits_fail(error, WITS_INVALID,
                  level ? "search_budget must be 1 or more, or WITS_AUTO" : "a crowd needs a level");
        return NULL;
    }
    wits_allocator allocator = wits_allocator_or_default(given.allocator);
    wits_crowd* crowd = WITS_NEW(&allocator, wits_crowd, 1);
    if (crowd) {
        *crowd = (wits_crowd){.allocator = allocator, .level = level, .workers = given.workers};
    }
    if (!crowd || !wits_searches_create(crowd, given.search_budget)) {
        wits_crowd_destroy(crowd);
        wits_fail_memory(error);
        return NULL;
    }
    return crowd;
}

void wits_crowd_destroy(wits_crowd* crowd) {
    if (!crowd) {
        return;
    }
    const wits_allocator* allocator = &crowd->allocator;
    for (int i = 0; i < wits_range_count(crowd->capacity, WITS_CROWD_GRAIN); i++) {
        wits_release(allocator, crowd->ranges[i].contacts.items);
    }
    wits_searches_destroy(crowd);
    wits_slots_release(&crowd->slots, allocator);
    wits_cells_release(&crowd->cells, allocator);
    void* blocks[] = {
        crowd->sizes.items, crowd->events.items, crowd->walkers,    crowd->points, crowd->news, crowd->bodies,
        crowd->columns.x,   crowd->steps,        crowd->next_steps, crowd->ranges, crowd};
    for (int i = 0; i < WITS_COUNT_OF(blocks); i++) {
        wits_release(allocator, blocks[i]);
    }
}

static bool grow_crowd(wits_crowd* crowd) {
    const wits_allocator* allocator = &crowd->allocator;
    int capacity = crowd->capacity + crowd->capacity / 2 + 16;
    int padded = capacity + 8;
    if (!WITS_RESIZE(allocator, crowd->walkers, capacity) || !WITS_RESIZE(allocator, crowd->points, capacity) ||
        !WITS_RESIZE(allocator, crowd->news, capacity) || !WITS_RESIZE(allocator, crowd->searches.behind, capacity) ||
        !WITS_RESIZE(allocator, crowd->bodies, capacity) || !WITS_RESIZE(allocator, crowd->steps, capacity) ||
        !WITS_RESIZE(allocator, crowd->next_steps, capacity) || !WITS_RESERVE(allocator, crowd->events, capacity) ||
        !WITS_RESIZE(allocator, crowd->ranges, wits_range_count(capacity, WITS_CROWD_GRAIN)) ||
        !WITS_RESIZE(allocator, crowd->columns.x, 6 * padded)) {
        return false;
    }
    float* x = crowd->columns.x;
    crowd->columns = (wits_body_columns){x, x + padded, x + 2 * padded, x + 3 * padded, x + 4 * padded, x + 5 * padded};
    crowd->capacity = capacity;
    return true;
}

// NULL if the radius is new and there is no memory.
static wits_size_class* size_class_of(wits_crowd* crowd, float radius) {
    for (int i = 0; i < crowd->sizes.count; i++) {
        if (crowd->sizes.items[i].radius == radius) {
            return &crowd->sizes.items[i];
        }
    }
    bool is_added = WITS_PUSH(&crowd->allocator, crowd->sizes, (wits_size_class){radius, 0});
    return is_added ? &crowd->sizes.items[crowd->sizes.count - 1] : NULL;
}

wits_status wits_check_setting(const char* name, double value, double least, wits_error* error) {
    return value >= least && value <= WITS_LARGEST_SETTING
               ? WITS_OK
               : wits_fail(error, WITS_INVALID, "%s must be from %g to %g, not %g", name, least, WITS_LARGEST_SETTING,
                           value);
}

wits_status wits_agent_options_take(wits_agent_options* ours, const wits_agent_options* theirs, wits_error* error) {
    *ours = default_agent;
    bool is_wrong = wits_options_take(ours, sizeof *ours, theirs, "wits_agent_options", error) ||
                    wits_check_setting("radius", ours->radius, WITS_SMALLEST_SETTING, error) ||
                    wits_check_setting("speed", ours->speed, 0, error) ||
                    wits_check_setting("turn_rate", ours->turn_rate, WITS_SMALLEST_SETTING, error) ||
                    wits_check_setting("stopping_distance", ours->stopping_distance, 0, error) ||
                    (ours->acceleration != WITS_AUTO &&
                     wits_check_setting("acceleration", ours->acceleration, WITS_SMALLEST_SETTING, error));
    ours->size = sizeof *ours;
    return is_wrong ? WITS_INVALID : WITS_OK;
}

static wits_walker new_walker(const wits_mesh* mesh, wits_vec3 position, const wits_agent_options* options) {
    wits_walker walker = {
        .mesh = mesh,
        .at = {WITS_NO_POLYGON, wits_ground(position), 0},
        .height = position.y,
        .facing = {0, 1},
        .radius = options->radius,
        .speed = options->speed,
        .acceleration = options->acceleration == WITS_AUTO ? 4 * options->speed : options->acceleration,
        .turn_rate = options->turn_rate,
        .stopping_distance = options->stopping_distance,
        .pace = 1,
        .move = WITS_MOVE_OFF_MESH,
    };
    if (wits_mesh_locate(mesh, position, mesh->reach, WITS_ANY_ISLAND, &walker.at)) {
        walker.height = wits_location_height(mesh, walker.at);
        walker.move = WITS_MOVE_IDLE;
    }
    wits_route_rest(&walker);
    return walker;
}

static wits_status check_newcomer(const wits_crowd* crowd, wits_vec3 position, wits_error* error) {
    if (!wits_is_finite(position)) {
        return wits_fail(error, WITS_INVALID, "an agent needs a finite position");
    }
    if (wits_slots_next(&crowd->slots) >= WITS_MAX_AGENTS) {
        return wits_fail(error, WITS_TOO_LARGE, "a crowd holds at most %d agents", WITS_MAX_AGENTS);
    }
    return WITS_OK;
}

wits_agent_id wits_crowd_admit(wits_crowd* crowd, wits_vec3 position, const wits_agent_options* options,
                               wits_error* error) {
    wits_agent_options given;
    if (wits_agent_options_take(&given, options, error) || check_newcomer(crowd, position, error)) {
        return (wits_agent_id){0};
    }
    const wits_mesh* mesh = wits_level_mesh(crowd->level, given.radius, error);
    if (!mesh) {
        return (wits_agent_id){0};
    }
    wits_size_class* size = size_class_of(crowd, given.radius);
    bool has_room = size && (wits_slots_next(&crowd->slots) < crowd->capacity || grow_crowd(crowd));
    int slot = has_room ? wits_slots_take(&crowd->slots, &crowd->allocator) : -1;
    if (slot < 0) {
        wits_fail_memory(error);
        return (wits_agent_id){0};
    }
    size->count++;
    wits_walker* walker = &crowd->walkers[slot];
    *walker = new_walker(mesh, position, &given);
    crowd->points[slot] = walker->move == WITS_MOVE_OFF_MESH ? WITS_NOWHERE : walker->at.point;
    return (wits_agent_id){(uint32_t)slot, crowd->slots.generations.items[slot]};
}

wits_status wits_crowd_dismiss(wits_crowd* crowd, wits_agent_id agent) {
    if (!wits_crowd_holds(crowd, agent)) {
        return WITS_STALE_ID;
    }
    size_class_of(crowd, crowd->walkers[agent.index].radius)->count--;
    crowd->walkers[agent.index] = (wits_walker){0};
    crowd->points[agent.index] = WITS_NOWHERE;
    wits_slots_vacate(&crowd->slots, (int)agent.index, &crowd->allocator);
    return WITS_OK;
}

wits_agent_id wits_crowd_add(wits_crowd* crowd, wits_vec3 position, const wits_agent_options* options,
                             wits_error* error) {
    if (!crowd || crowd->is_owned) {
        wits_fail(error, WITS_INVALID,
                  crowd ? "this crowd is a world's; use wits_world_spawn" : "an agent needs a crowd");
        return (wits_agent_id){0};
    }
    return wits_crowd_admit(crowd, position, options, error);
}

wits_status wits_crowd_remove(wits_crowd* crowd, wits_agent_id agent) {
    return !crowd ? WITS_STALE_ID : crowd->is_owned ? WITS_INVALID : wits_crowd_dismiss(crowd, agent);
}
