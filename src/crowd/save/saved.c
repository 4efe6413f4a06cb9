#include "crowd/save/saved.h"

#include <wits/save.h>

#include "base/serialize/save.h"
#include "crowd/path/route.h"
#include "nav/level/saved.h"

#define FARTHEST_MOVE 16 // Out of a wall that a save did not have, in reaches of the mesh.

// Returns the table's count if it is not there.
static int number_of_mesh(const wits_mesh_table* table, const wits_mesh* was) {
    int number = 0;
    while (number < table->count && table->items[number].was != was) {
        number++;
    }
    return number;
}

static void code_meshes(wits_coder* coder, wits_crowd* crowd, wits_mesh_table* table) {
    for (int slot = 0; coder->out && slot < crowd->slots.generations.count; slot++) {
        const wits_mesh* mesh = crowd->agents[slot].mesh;
        if (mesh && number_of_mesh(table, mesh) == table->count) {
            wits_coder_had_memory(coder, WITS_PUSH(coder->allocator, *table, (wits_mesh_entry){mesh, mesh}));
        }
    }
    WITS_CODE_ARRAY(coder, *table, WITS_MAX_AGENTS);
    for (wits_mesh_entry* entry = table->items; entry < table->items + table->count; entry++) {
        wits_code_mesh(coder, crowd->level, &entry->mesh);
        (void)WITS_CODE_RAW(coder, &entry->was, 1);
        if (wits_is_reading(coder) && entry->mesh) {
            wits_coder_had_memory(coder, wits_crowd_make_size(crowd, entry->mesh->radius));
        }
    }
}

static bool stands_on_mesh(const wits_crowd_agent* agent) {
    return agent->mesh && !agent->is_retired && !wits_agent_is_away(agent);
}

// Whether the level has changed under a place since the crowd caught up. Its polygon is found again when it next does.
static bool is_out_of_date(const wits_crowd* crowd, const wits_crowd_agent* agent, wits_location place) {
    return crowd->level_version != crowd->level->fixtures.version &&
           wits_mesh_was_cut_since(agent->mesh, place.point, crowd->level_version);
}

// A snapshot keeps the numbers of base polygons, which never change.
static void turn_polygons_to_hints(const wits_crowd* crowd, wits_crowd_agent* agent, bool is_raw) {
    wits_location* places[] = {&agent->at, &agent->target, &agent->route.end};
    for (int i = 0; i < WITS_COUNT_OF(places); i++) {
        if (!stands_on_mesh(agent) || is_out_of_date(crowd, agent, *places[i])) {
            places[i]->polygon = WITS_NO_POLYGON;
        } else if (!is_raw || places[i]->polygon >= agent->mesh->base_count) {
            places[i]->polygon = wits_hint_of(agent->mesh, *places[i]);
        }
    }
}

static void code_bends(wits_coder* coder, wits_crowd* crowd, wits_crowd_agent* agent) {
    wits_route* route = &agent->route;
    int count = route->stop - route->first;
    int passed = route->next - route->first;
    wits_code_count(coder, &count, INT32_MAX);
    wits_code_int(coder, &passed, 0, count);
    if (wits_is_reading(coder) && wits_coder_had_memory(coder, WITS_RESERVE(coder->allocator, crowd->bends,
                                                                            (int64_t)crowd->bends.count + count))) {
        route->first = crowd->bends.count;
        route->next = route->first + passed;
        route->stop = crowd->bends.count += count;
    }
    for (int i = route->first; i < route->stop; i++) {
        wits_code_bend(coder, agent->mesh, &crowd->bends.items[i]);
    }
}

static void code_agent_by_fields(wits_coder* coder, wits_crowd* crowd, const wits_mesh_table* table, int slot) {
    wits_crowd_agent agent = crowd->agents[slot];
    int number = number_of_mesh(table, agent.mesh);
    wits_code_int(coder, &number, 0, table->count - 1);
    if (coder->status || !table->items) {
        return;
    }
    agent.mesh = table->items[number].mesh;
    if (coder->out) {
        turn_polygons_to_hints(crowd, &agent, false);
    }
    wits_code_agent(coder, &agent, crowd->slots.generations.count);
    code_bends(coder, crowd, &agent);
    if (wits_is_reading(coder)) {
        crowd->agents[slot] = agent;
    }
}

static void code_agents_whole(wits_coder* coder, wits_crowd* crowd, const wits_mesh_table* table) {
    WITS_CODE_ARRAY(coder, crowd->bends, INT32_MAX);
    (void)WITS_CODE_RAW(coder, crowd->bends.items, crowd->bends.count);
    for (int slot = 0; !coder->status && slot < crowd->slots.generations.count; slot++) {
        if (coder->out) {
            wits_crowd_agent agent = crowd->agents[slot];
            turn_polygons_to_hints(crowd, &agent, true);
            wits_code_bytes(coder, &agent, sizeof agent);
        } else {
            wits_crowd_agent* agent = &crowd->agents[slot];
            wits_code_bytes(coder, agent, sizeof *agent);
            agent->mesh = agent->mesh && table->items ? table->items[number_of_mesh(table, agent->mesh)].mesh : NULL;
        }
    }
}

// Few agents follow or are on links, and a crowd has those columns only once one does.
static void code_extras(wits_coder* coder, wits_crowd* crowd, int slot, bool has_leaders) {
    const wits_crowd_agent* agent = &crowd->agents[slot];
    if (has_leaders) {
        WITS_CODE_ID(coder, crowd->leaders[slot]);
    }
    if (agent->is_on_link &&
        wits_coder_had_memory(coder,
                              crowd->crossings || WITS_RESIZE(coder->allocator, crowd->crossings, crowd->capacity))) {
        wits_code_crossing(coder, agent->mesh, &crowd->crossings[slot]);
    }
}

static void code_agents(wits_coder* coder, wits_crowd* crowd, const wits_mesh_table* table) {
    bool has_leaders = false;
    for (int slot = 0; crowd->leaders && slot < crowd->slots.generations.count; slot++) {
        has_leaders |= crowd->leaders[slot].generation != 0;
    }
    wits_code_bool(coder, &has_leaders);
    wits_coder_had_memory(coder, !has_leaders || crowd->leaders ||
                                     WITS_RESIZE(coder->allocator, crowd->leaders, crowd->capacity));
    if (coder->is_raw) {
        code_agents_whole(coder, crowd, table);
    }
    for (int slot = 0; !coder->status && slot < crowd->slots.generations.count; slot++) {
        if (!wits_slots_is_live(&crowd->slots, slot)) {
            continue;
        }
        if (!coder->is_raw) {
            code_agent_by_fields(coder, crowd, table, slot);
        }
        code_extras(coder, crowd, slot, has_leaders);
    }
}

static void code_budgets(wits_coder* coder, wits_crowd* crowd) {
    wits_code_float(coder, &crowd->seconds, 0, 1e10f);
    wits_code_int(coder, &crowd->flood_debt, 0, INT32_MAX / 2);
    wits_code_i64(coder, &crowd->searches.debt, 0, INT64_MAX / 2);
    WITS_CODE_ARRAY(coder, crowd->searches.queue, crowd->slots.generations.count);
    for (int i = 0; i < crowd->searches.queue.count; i++) {
        wits_code_int(coder, &crowd->searches.queue.items[i], 0, crowd->slots.generations.count - 1);
    }
}

void wits_write_crowd(wits_coder* coder, wits_crowd_save_job* job) {
    code_meshes(coder, job->crowd, &job->meshes);
    wits_code_slots(coder, &job->crowd->slots, WITS_MAX_AGENTS);
    code_agents(coder, job->crowd, &job->meshes);
    code_budgets(coder, job->crowd);
}

static bool find_floor_on_other_level(const wits_crowd* crowd, int slot, wits_location* nearest) {
    const wits_crowd_agent* agent = &crowd->agents[slot];
    wits_vec3 position = agent->is_on_link ? crowd->crossings[slot].to : wits_crowd_position_at(crowd, slot);
    return wits_mesh_locate(agent->mesh, position, FARTHEST_MOVE * agent->mesh->reach, WITS_ANY_ISLAND, nearest);
}

// A level that was read otherwise still has floor near each agent.
static void require_a_like_level(wits_coder* coder, const wits_crowd* staged) {
    for (int slot = 0; !coder->status && slot < staged->slots.generations.count; slot++) {
        if (stands_on_mesh(&staged->agents[slot]) && !find_floor_on_other_level(staged, slot, &(wits_location){0})) {
            wits_coder_fail(coder, WITS_INVALID, "this %s is of another level", coder->name);
        }
    }
}

void wits_read_crowd(wits_coder* coder, wits_crowd_save_job* job) {
    wits_crowd* crowd = job->crowd;
    wits_crowd* staged = job->staged = WITS_NEW(&crowd->allocator, wits_crowd, 1);
    if (!staged) {
        wits_coder_had_memory(coder, false);
        return;
    }
    staged->allocator = crowd->allocator;
    code_meshes(coder, crowd, &job->meshes);
    job->has_other_level = coder->has_other_level;
    wits_code_slots(coder, &staged->slots, WITS_MAX_AGENTS);
    int count = staged->slots.generations.count;
    if (wits_coder_had_memory(coder, wits_crowd_make_room(crowd, count) &&
                                         WITS_RESIZE(coder->allocator, staged->agents, crowd->capacity))) {
        staged->capacity = crowd->capacity;
        code_agents(coder, staged, &job->meshes);
        code_budgets(coder, staged);
        if (job->has_other_level) {
            require_a_like_level(coder, staged);
        }
        staged->capacity = 0; // It has no ranges to release.
    }
    wits_coder_had_memory(coder, !staged->crossings || WITS_RESERVE(coder->allocator, crowd->crossers, count));
}

static void code_level_changes(wits_coder* coder, void* context) {
    wits_crowd_save_job* job = context;
    wits_code_changed_boxes(coder, job->crowd->level, job->crowd->level_version, &job->changes);
    for (int i = 0; !coder->status && i < job->meshes.count; i++) {
        wits_code_rebuilt_tiles(coder, job->meshes.items[i].mesh, job->crowd->level_version, &job->changes);
    }
}

void wits_code_crowd_sections(wits_coder* coder, wits_crowd_save_job* job) {
    bool is_behind = job->crowd->level_version != job->crowd->level->fixtures.version;
    wits_code_section(coder, WITS_SECTION_LEVEL_CHANGES, is_behind, code_level_changes, job);
}

void wits_crowd_save_job_release(wits_crowd_save_job* job, const wits_allocator* allocator) {
    wits_release(allocator, job->meshes.items);
    wits_release(allocator, job->changes.tiles.items);
    wits_crowd_destroy(job->staged);
}

// Only a forged save, or one from a release that cuts meshes otherwise, has places that are not there.
static void settle_on_mesh(wits_crowd* crowd, int slot) {
    wits_crowd_agent* agent = &crowd->agents[slot];
    wits_location* places[] = {&agent->at, &agent->target, &agent->route.end};
    for (int i = 0; i < WITS_COUNT_OF(places); i++) {
        if (places[i]->polygon < 0 && !is_out_of_date(crowd, agent, *places[i]) &&
            !wits_follow_hint(agent->mesh, places[i])) {
            wits_crowd_place(crowd, slot, wits_lift(agent->at.point, agent->height));
            return;
        }
    }
    crowd->points[slot] = agent->at.point;
}

// On another level, only where an agent stood and what it wanted still mean anything. It moves to the nearest floor.
static void move_to_other_level(wits_crowd* crowd, int slot) {
    wits_crowd_agent* agent = &crowd->agents[slot];
    if (agent->is_retired) {
        agent->at.layer = 0;
        agent->target = agent->at;
        wits_route_rest(agent);
        return;
    }
    wits_location nearest;
    bool is_near = agent->move != WITS_MOVE_OFF_MESH && find_floor_on_other_level(crowd, slot, &nearest);
    wits_crowd_place(crowd, slot,
                     is_near ? wits_location_position(agent->mesh, nearest) : wits_crowd_position_at(crowd, slot));
}

static void forget_agents(wits_crowd* crowd) {
    for (int i = 0; i < crowd->sizes.count; i++) {
        crowd->sizes.items[i].count = 0;
    }
    for (int i = 0; i < crowd->searches.queue.count; i++) {
        crowd->searches.is_queued[crowd->searches.queue.items[i]] = false;
    }
    crowd->unusual_count = crowd->led_count = 0;
    crowd->searches.queue.count = crowd->crossers.count = crowd->events.count = 0;
}

void wits_crowd_adopt(wits_crowd_save_job* job) {
    wits_crowd* crowd = job->crowd;
    wits_crowd* staged = job->staged;
    forget_agents(crowd);
    WITS_SWAP(crowd->slots, staged->slots);
    WITS_SWAP(crowd->agents, staged->agents);
    WITS_SWAP(crowd->leaders, staged->leaders);
    WITS_SWAP(crowd->crossings, staged->crossings);
    WITS_SWAP(crowd->bends, staged->bends);
    crowd->level_version = crowd->level->fixtures.version;
    wits_level_repeat_changes(crowd->level, &job->changes);
    crowd->seconds = staged->seconds;
    crowd->flood_debt = staged->flood_debt;
    crowd->searches.debt = staged->searches.debt;
    for (int i = 0; i < staged->searches.queue.count; i++) {
        wits_searches_join(&crowd->searches, staged->searches.queue.items[i]);
    }
    for (int slot = 0; slot < crowd->slots.generations.count; slot++) {
        const wits_crowd_agent* agent = &crowd->agents[slot];
        crowd->points[slot] = WITS_NOWHERE;
        if (agent->mesh && job->has_other_level) {
            move_to_other_level(crowd, slot);
        } else if (stands_on_mesh(agent)) {
            settle_on_mesh(crowd, slot);
        } else if (agent->is_on_link) {
            crowd->crossers.items[crowd->crossers.count++] = slot;
        }
        if (agent->mesh) {
            wits_crowd_count_agent(crowd, agent, 1);
        }
    }
}

wits_status wits_crowd_save(wits_crowd* crowd, wits_buffer* save, wits_error* error) {
    wits_coder coder = wits_save_begin(crowd, WITS_SAVE_OF_CROWD, save, error);
    if (!coder.status) {
        wits_crowd_save_job job = {.crowd = crowd};
        wits_code_level(&coder, crowd->level, NULL);
        wits_write_crowd(&coder, &job);
        wits_code_crowd_sections(&coder, &job);
        wits_crowd_save_job_release(&job, coder.allocator);
    }
    return wits_coder_end(&coder);
}

wits_status wits_crowd_load(wits_crowd* crowd, const void* bytes, size_t size, wits_error* error) {
    wits_coder coder =
        wits_save_open(crowd && !crowd->is_owned ? &crowd->allocator : NULL, WITS_SAVE_OF_CROWD, bytes, size, error);
    if (coder.status || !crowd) {
        return coder.status;
    }
    wits_fixtures fixtures = {0};
    wits_code_level(&coder, crowd->level, &fixtures);
    wits_crowd_save_job job = {.crowd = crowd};
    wits_read_crowd(&coder, &job);
    wits_code_crowd_sections(&coder, &job);
    if (!wits_save_close(&coder) && wits_coder_had_memory(&coder, wits_level_adopt_fixtures(crowd->level, &fixtures))) {
        wits_crowd_adopt(&job);
    }
    wits_crowd_save_job_release(&job, coder.allocator);
    wits_fixtures_release(&fixtures, &crowd->level->allocator);
    return coder.status;
}
