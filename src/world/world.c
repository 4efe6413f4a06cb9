// Creates a world with its kinds (archetypes) and patrol routes, and runs its step.
#include "world/weapons/weapons.h"

#include "base/error.h"
#include "base/options.h"
#include "base/span.h"
#include "crowd/level_changes.h"
#include "nav/level/level.h"
#include "nav/query/floors.h"

static const wits_world_options default_world = {.seed = 1, .search_budget = WITS_AUTO};
static const wits_kind_options default_kind = {
    .health = 100, .waypoint_tolerance = 0.5f, .footsteps = 1, .near_radius = WITS_DEFAULT_NEAR_RADIUS};

void wits_world_options_fill(wits_world_options* options, size_t size) {
    wits_options_give(options, size, &default_world, sizeof default_world);
}

void wits_kind_options_fill(wits_kind_options* options, size_t size) {
    wits_options_give(options, size, &default_kind, sizeof default_kind);
}

static bool make_crowd_and_senses(wits_world* world, const wits_world_options* given, wits_error* error) {
    wits_crowd_options crowd;
    wits_crowd_options_init(&crowd);
    crowd.allocator = given->allocator;
    crowd.workers = given->workers;
    crowd.search_budget = given->search_budget;
    wits_senses_options senses;
    wits_senses_options_init(&senses);
    if (wits_options_take(&senses, sizeof senses, given->senses, "wits_senses_options", error)) {
        return false;
    }
    senses.allocator = given->allocator;
    senses.workers = given->workers;
    world->crowd = wits_crowd_create(world->level, &crowd, error);
    world->senses = world->crowd ? wits_senses_create(world->level, &senses, error) : NULL;
    return world->senses != NULL;
}

wits_world* wits_world_create(wits_level* level, const wits_world_options* options, wits_error* error) {
    wits_world_options given = default_world;
    if (wits_options_take(&given, sizeof given, options, "wits_world_options", error)) {
        return NULL;
    }
    wits_allocator allocator = wits_allocator_or_default(given.allocator);
    wits_world* world = WITS_NEW(&allocator, wits_world, 1);
    if (!world) {
        wits_fail_memory(error);
        return NULL;
    }
    world->allocator = allocator;
    world->workers = given.workers;
    world->level = level;
    if (!make_crowd_and_senses(world, &given, error)) {
        wits_world_destroy(world);
        return NULL;
    }
    wits_crowd_set_owned(world->crowd, true);
    wits_senses_set_owned(world->senses, true);
    wits_senses_set_owner(world->senses, wits_world_as_owner(world));
    world->is_unstarted = true;
    world->seed = given.seed;
    world->reported_kinds = WITS_REPORTS_DEFAULT;
    world->random = wits_random_stream(given.seed, UINT64_MAX);
    return world;
}

// While the world owns them, calls to destroy them do nothing.
static void destroy_crowd_and_senses(wits_world* world) {
    if (world->crowd && world->senses) {
        wits_crowd_set_owned(world->crowd, false);
        wits_senses_set_owned(world->senses, false);
    }
    wits_crowd_destroy(world->crowd);
    wits_senses_destroy(world->senses);
}

void wits_world_destroy(wits_world* world) {
    if (!world) {
        return;
    }
    const wits_allocator* allocator = &world->allocator;
    for (int i = 0; i < world->routes.count; i++) {
        wits_release(allocator, world->routes.items[i].points);
    }
    for (int i = 0; i < world->bindings.count; i++) {
        wits_binding_release(&world->bindings.items[i], allocator);
    }
    for (int i = 0; i < world->floors.count; i++) {
        wits_floors_release(&world->floors.items[i], allocator);
    }
    for (int i = 0; i < world->kinds.count; i++) {
        wits_target_score_destroy(world->kinds.items[i].target_score, allocator);
    }
    wits_release(allocator, world->teams.items);
    wits_names_release(&world->team_names, allocator);
    wits_names_release(&world->kind_names, allocator);
    wits_names_release(&world->route_names, allocator);
    wits_names_release(&world->weapon_names, allocator);
    wits_shots_release(&world->shots, allocator);
    wits_release(allocator, world->loadouts.items);
    wits_places_release(&world->places, allocator);
    wits_places_release(&world->first_places, allocator);
    wits_places_release(&world->scene_places, allocator);
    wits_places_release(&world->place_origins, allocator);
    wits_event_queue_release(&world->pending, allocator);
    wits_event_queue_release(&world->published, allocator);
    wits_mobs_release(&world->mobs, allocator);
    destroy_crowd_and_senses(world);
    void* blocks[] = {
        world->kinds.items,       world->routes.items, world->bindings.items,  world->agents.items, world->flags.items,
        world->lists.nodes.items, world->hits.items,   world->user_data.items, world->floors.items, world};
    for (int i = 0; i < WITS_COUNT_OF(blocks); i++) {
        wits_release(allocator, blocks[i]);
    }
}

static wits_status check_new_name(const wits_names* names, const char* what, const char* name, wits_error* error) {
    if (!names || !name) {
        return wits_fail(error, WITS_INVALID, "a %s needs a world and a name", what);
    }
    if (wits_names_find(names, name, strlen(name)) >= 0) {
        return wits_fail(error, WITS_INVALID, "there is already a %s '%s'", what, name);
    }
    return WITS_OK;
}

static wits_status describe_kind(wits_world* world, wits_kind* kind, const wits_chart** chart,
                                 const wits_kind_options* options, wits_error* error) {
    wits_kind_options given = default_kind;
    wits_status status = wits_options_take(&given, sizeof given, options, "wits_kind_options", error);
    *chart = given.chart;
    *kind = (wits_kind){.health = given.health,
                        .waypoint_tolerance = given.waypoint_tolerance,
                        .footsteps = given.footsteps,
                        .retaliates = given.retaliates,
                        .near_radius = given.near_radius};
    status = status ? status : wits_agent_options_take(&kind->body, given.body, error);
    status = status ? status : wits_area_rules_take(&kind->areas, kind->body.areas, error);
    kind->body.areas = NULL;
    status = status ? status : wits_armoury_from(world, &kind->armoury, &given, error);
    status = status ? status : wits_check_setting("health", given.health, WITS_SMALLEST_SETTING, error);
    status = status ? status : wits_check_setting("waypoint_tolerance", given.waypoint_tolerance, 0, error);
    status = status ? status : wits_check_setting("near_radius", given.near_radius, 0, error);
    status = status ? status : wits_check_setting("footsteps", given.footsteps, 0, error);
    return status ? status
                  : wits_senses_prepare_kind(world->senses, given.perception, wits_chart_wants_sight(*chart), error);
}

int wits_world_add_kind(wits_world* world, const char* name, const wits_kind_options* options, wits_error* error) {
    wits_kind kind;
    const wits_chart* chart = NULL;
    if (check_new_name(world ? &world->kind_names : NULL, "kind", name, error) || !world || !name ||
        describe_kind(world, &kind, &chart, options, error)) {
        return -1;
    }
    kind.binding = chart ? wits_world_prepare_binding(world, chart, error) : -1;
    if (chart && kind.binding < 0) {
        return -1;
    }
    if (!WITS_RESERVE(&world->allocator, world->kinds, world->kinds.count + 1) ||
        wits_names_add(&world->kind_names, &world->allocator, name, strlen(name)) < 0) {
        if (chart) {
            wits_binding_release(&world->bindings.items[kind.binding], &world->allocator);
        }
        wits_fail_memory(error);
        return -1;
    }
    world->bindings.count += chart != NULL;
    kind.digest = wits_kind_digest(&kind, &world->senses->kinds.items[wits_senses_commit_kind(world->senses)].given);
    wits_senses_set_retaliation(world->senses, world->kinds.count, kind.retaliates);
    world->kinds.items[world->kinds.count] = kind;
    return world->kinds.count++;
}

static bool is_kind(const wits_world* world, int kind) {
    return kind >= 0 && kind < wits_world_kind_count(world);
}

wits_status wits_world_set_prey(wits_world* world, int kind, int prey) {
    return wits_senses_set_prey(wits_world_senses(world), kind, prey);
}

int wits_world_kind_count(const wits_world* world) {
    return world ? world->kinds.count : 0;
}

const char* wits_world_kind_name(const wits_world* world, int kind) {
    return is_kind(world, kind) ? world->kind_names.list.items[kind] : NULL;
}

const wits_chart* wits_world_kind_chart(const wits_world* world, int kind) {
    int binding = is_kind(world, kind) ? world->kinds.items[kind].binding : -1;
    return binding < 0 ? NULL : world->bindings.items[binding].chart;
}

int wits_world_find_kind(const wits_world* world, const char* name, wits_error* error) {
    return wits_names_look_up_given(world ? &world->kind_names : NULL, name, "kind", error);
}

int wits_world_find_team(const wits_world* world, const char* name, wits_error* error) {
    int found = wits_names_look_up_given(world ? &world->team_names : NULL, name, "team", error);
    return found < 0 || !world ? -1 : world->teams.items[found].number;
}

const char* wits_world_team_name(const wits_world* world, int team) {
    for (int i = 0; world && i < world->teams.count; i++) {
        if (world->teams.items[i].number == team) {
            return world->team_names.list.items[i];
        }
    }
    return NULL;
}

int wits_world_add_route(wits_world* world, const char* name, const wits_vec3* points, int count, wits_error* error) {
    if (check_new_name(world ? &world->route_names : NULL, "route", name, error) || !world || !name) {
        return -1;
    }
    if (world->routes.count == WITS_MAX_ROUTES || count > WITS_MAX_ROUTE_POINTS) {
        wits_fail(error, WITS_TOO_LARGE, "a world holds at most %d routes, of up to %d points each", WITS_MAX_ROUTES,
                  WITS_MAX_ROUTE_POINTS);
        return -1;
    }
    bool is_valid = points && count > 0;
    for (int i = 0; is_valid && i < count; i++) {
        is_valid = wits_is_finite(points[i]);
    }
    if (!is_valid) {
        wits_fail(error, WITS_INVALID, "the route '%s' needs at least one point, and all of them finite", name);
        return -1;
    }
    wits_vec3* copy = WITS_NEW(&world->allocator, wits_vec3, count);
    if (!copy || !WITS_RESERVE(&world->allocator, world->routes, world->routes.count + 1) ||
        wits_names_add(&world->route_names, &world->allocator, name, strlen(name)) < 0) {
        wits_release(&world->allocator, copy);
        wits_fail_memory(error);
        return -1;
    }
    memcpy(copy, points, (size_t)count * sizeof *copy);
    world->routes.items[world->routes.count] = (wits_patrol_route){copy, count};
    return world->routes.count++;
}

int wits_world_find_route(const wits_world* world, const char* name, wits_error* error) {
    return wits_names_look_up_given(world ? &world->route_names : NULL, name, "route", error);
}

bool wits_world_had_memory(wits_world* world, bool has_memory) {
    if (!has_memory && !world->first_error.status) {
        wits_fail_memory(&world->first_error);
    }
    return has_memory;
}

int wits_world_next_flagged(const wits_world* world, int first, uint8_t flag) {
    return wits_next_flagged(world->flags.items, first, world->agents.count, flag);
}

static void run_world_step(wits_world* world, wits_time elapsed) {
    wits_crowd_catch_up(world->crowd);
    wits_world_deliver(world); // The game may have sent events to the charts.
    wits_world_sense(world, elapsed);
    for (int i = 0; i < world->bindings.count; i++) {
        wits_status status = wits_instances_step(world->bindings.items[i].instances, elapsed, NULL);
        wits_world_had_memory(world, status != WITS_NO_MEMORY);
        wits_world_handle_reports(world, i);
    }
    // Hits land before anyone moves, at the distances that the charts have just read.
    wits_world_swing(world, world->time + elapsed);
    world->mobs.elapsed = elapsed;
    wits_world_step_activities(world);
    wits_world_order_mobs(world);
    wits_world_had_memory(world, wits_crowd_run_step(world->crowd, elapsed) == WITS_OK);
    wits_world_end_activities(world);
    world->time += elapsed;
    world->step_count++;
    world->recheck_turn++;
}

// Every run starts with a step of no time, in which the charts enter their first states and give their first orders.
// That step is taken here unless the game has taken it, so that the run is the same either way.
static void run_first_steps(wits_world* world, wits_time elapsed) {
    run_world_step(world, 0);
    wits_sense_event_list earlier = wits_senses_take_events(world->senses);
    run_world_step(world, elapsed);
    wits_world_had_memory(world, wits_senses_merge_events(world->senses, &earlier));
}

wits_status wits_world_step(wits_world* world, wits_time elapsed, wits_error* error) {
    if (!world || elapsed < 0 || elapsed > INT64_MAX / 2 - world->time) {
        return wits_fail(error, WITS_INVALID, "a step needs a world, and a time from 0 to about 200 years in all");
    }
    world->shots.events.count = 0;
    if (world->is_unstarted && elapsed > 0) {
        run_first_steps(world, elapsed);
    } else {
        run_world_step(world, elapsed);
    }
    world->is_unstarted = false;
    wits_world_publish(world);

    wits_status status = world->first_error.status;
    if (status && error) {
        *error = world->first_error;
    }
    world->first_error.status = WITS_OK;
    return status;
}

wits_crowd* wits_world_crowd(wits_world* world) {
    return world ? world->crowd : NULL;
}

wits_senses* wits_world_senses(wits_world* world) {
    return world ? world->senses : NULL;
}

wits_time wits_world_time(const wits_world* world) {
    return world ? world->time : 0;
}
