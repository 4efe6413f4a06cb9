// Saving, loading, snapshots and hashing of a crowd.
#include "crowd/save/saved.h"

#include <wits/save.h>

#include "base/serialize/save.h"
#include "crowd/path/route.h"
#include "crowd/validate.h"
#include "nav/level/saved.h"

// Returns the table's count if the mesh is not in the table.
static int number_of_mesh(const wits_mesh_table* table, const wits_mesh* was) {
    int number = 0;
    while (number < table->count && table->items[number].was != was) {
        number++;
    }
    return number;
}

static void serialize_meshes(wits_serializer* stream, wits_crowd* crowd, wits_mesh_table* table) {
    for (int slot = 0; !wits_is_reading(stream) && slot < crowd->slots.generations.count; slot++) {
        const wits_mesh* mesh = crowd->agents[slot].mesh;
        if (mesh && number_of_mesh(table, mesh) == table->count) {
            wits_serializer_had_memory(stream, WITS_PUSH(stream->allocator, *table, (wits_mesh_entry){mesh, mesh}));
        }
    }
    WITS_SERIALIZE_ARRAY(stream, *table, WITS_MAX_AGENTS);
    for (wits_mesh_entry* entry = table->items; entry < table->items + table->count; entry++) {
        wits_serialize_mesh(stream, crowd->level, &entry->mesh);
        (void)WITS_SERIALIZE_RAW(stream, &entry->was, 1);
        if (wits_is_reading(stream) && entry->mesh) {
            wits_serializer_had_memory(stream, wits_crowd_make_size(crowd, entry->mesh->radius));
        }
    }
}

// Whether the level has changed under a location since the crowd caught up. The next catch-up finds its polygon again.
static bool is_out_of_date(const wits_crowd* crowd, const wits_crowd_agent* agent, wits_location place) {
    return crowd->level_version != crowd->level->fixtures.version &&
           wits_mesh_was_rebuilt_since(agent->mesh, place.point, crowd->level_version);
}

// A snapshot keeps the numbers of base polygons, which never change in a flat level.
static void turn_polygons_to_hints(const wits_crowd* crowd, wits_crowd_agent* agent, bool is_raw) {
    agent->clearance = 0;
    wits_location* places[] = {&agent->at, &agent->target, &agent->route.end};
    for (int i = 0; i < WITS_COUNT_OF(places); i++) {
        if (!wits_agent_is_on_mesh(agent) || is_out_of_date(crowd, agent, *places[i])) {
            places[i]->polygon = WITS_NO_POLYGON;
        } else if (!is_raw || agent->mesh->terrain || places[i]->polygon >= agent->mesh->base_count) {
            places[i]->polygon = wits_hint_of(agent->mesh, *places[i]);
        }
    }
}

static void serialize_corners(wits_serializer* stream, wits_crowd* crowd, wits_crowd_agent* agent) {
    wits_route* route = &agent->route;
    int count = route->stop - route->first;
    int passed = route->next - route->first;
    wits_serialize_count(stream, &count, INT32_MAX);
    wits_serialize_int(stream, &passed, 0, count);
    if (wits_is_reading(stream) &&
        wits_serializer_had_memory(
            stream, WITS_RESERVE(stream->allocator, crowd->corners, (int64_t)crowd->corners.count + count))) {
        route->first = crowd->corners.count;
        route->next = route->first + passed;
        route->stop = crowd->corners.count += count;
    }
    for (int i = route->first; i < route->stop; i++) {
        wits_serialize_corner(stream, agent->mesh, &crowd->corners.items[i]);
    }
}

// Saves name a mesh by its number in the table. Hashing makes no table, and knows a mesh by what its rules allow.
static void serialize_mesh_of(wits_serializer* stream, const wits_mesh_table* table, wits_crowd_agent* agent) {
    if (wits_is_hashing(stream)) {
        wits_serialize_u64(stream, &(uint64_t){wits_hash_jump_rules(agent->mesh->rules.mask, &agent->mesh->rules)});
        return;
    }
    int number = number_of_mesh(table, agent->mesh);
    wits_serialize_int(stream, &number, 0, table->count - 1);
    if (wits_is_reading(stream) && !stream->status && table->items) {
        agent->mesh = table->items[number].mesh;
    }
}

static void serialize_agent_by_fields(wits_serializer* stream, wits_crowd* crowd, const wits_mesh_table* table,
                                      int slot) {
    wits_crowd_agent* agent = &crowd->agents[slot];
    serialize_mesh_of(stream, table, agent);
    if (stream->status || !agent->mesh) {
        return;
    }
    wits_crowd_agent with_hints;
    if (stream->mode == WITS_WRITING) {
        with_hints = *agent;
        agent = &with_hints;
        turn_polygons_to_hints(crowd, agent, false);
    }
    wits_serialize_agent(stream, agent, crowd->slots.generations.count);
    serialize_corners(stream, crowd, agent);
}

static void serialize_agents_whole(wits_serializer* stream, wits_crowd* crowd, const wits_mesh_table* table) {
    WITS_SERIALIZE_ARRAY(stream, crowd->corners, INT32_MAX);
    (void)WITS_SERIALIZE_RAW(stream, crowd->corners.items, crowd->corners.count);
    for (int slot = 0; !stream->status && slot < crowd->slots.generations.count; slot++) {
        if (!wits_is_reading(stream)) {
            wits_crowd_agent agent = crowd->agents[slot];
            turn_polygons_to_hints(crowd, &agent, true);
            wits_serialize_bytes(stream, &agent, sizeof agent);
        } else {
            wits_crowd_agent* agent = &crowd->agents[slot];
            wits_serialize_bytes(stream, agent, sizeof *agent);
            agent->mesh = agent->mesh && table->items ? table->items[number_of_mesh(table, agent->mesh)].mesh : NULL;
        }
    }
}

// Few agents follow or cross links, so a crowd has those columns only once an agent needs them.
static void serialize_extras(wits_serializer* stream, wits_crowd* crowd, int slot, bool has_leaders) {
    const wits_crowd_agent* agent = &crowd->agents[slot];
    if (has_leaders) {
        WITS_SERIALIZE_ID(stream, crowd->leaders[slot]);
    }
    if (agent->is_on_link &&
        wits_serializer_had_memory(stream, crowd->crossings ||
                                               WITS_RESIZE(stream->allocator, crowd->crossings, crowd->capacity))) {
        wits_serialize_crossing(stream, agent->mesh, &crowd->crossings[slot]);
    }
}

static void serialize_agents(wits_serializer* stream, wits_crowd* crowd, const wits_mesh_table* table) {
    bool has_leaders = false;
    for (int slot = 0; crowd->leaders && slot < crowd->slots.generations.count; slot++) {
        has_leaders |= crowd->leaders[slot].generation != 0;
    }
    wits_serialize_bool(stream, &has_leaders);
    wits_serializer_had_memory(stream, !has_leaders || crowd->leaders ||
                                           WITS_RESIZE(stream->allocator, crowd->leaders, crowd->capacity));
    bool is_raw = stream->is_raw;
    if (is_raw) {
        serialize_agents_whole(stream, crowd, table);
    }
    for (int slot = 0; !stream->status && slot < crowd->slots.generations.count; slot++) {
        if (!wits_slots_is_live(&crowd->slots, slot)) {
            continue;
        }
        if (!is_raw) {
            serialize_agent_by_fields(stream, crowd, table, slot);
        }
        serialize_extras(stream, crowd, slot, has_leaders);
    }
}

static void serialize_budgets(wits_serializer* stream, wits_crowd* crowd) {
    wits_serialize_float(stream, &crowd->seconds, 0, 1e10f);
    wits_serialize_int(stream, &crowd->flood_debt, 0, INT32_MAX / 2);
    wits_serialize_i64(stream, &crowd->path_queue.debt, 0, INT64_MAX / 2);
    WITS_SERIALIZE_ARRAY(stream, crowd->path_queue.slots, crowd->slots.generations.count);
    for (int i = 0; i < crowd->path_queue.slots.count; i++) {
        wits_serialize_int(stream, &crowd->path_queue.slots.items[i], 0, crowd->slots.generations.count - 1);
    }
}

void wits_write_crowd(wits_serializer* stream, wits_crowd_save_job* job) {
    WITS_UNHASHED(stream, serialize_meshes(stream, job->crowd, &job->meshes));
    wits_serialize_slots(stream, &job->crowd->slots, WITS_MAX_AGENTS);
    serialize_agents(stream, job->crowd, &job->meshes);
    serialize_budgets(stream, job->crowd);
}

void wits_read_crowd(wits_serializer* stream, wits_crowd_save_job* job) {
    wits_crowd* crowd = job->crowd;
    wits_crowd* staged = job->staged = WITS_NEW(&crowd->allocator, wits_crowd, 1);
    if (!staged) {
        wits_serializer_had_memory(stream, false);
        return;
    }
    staged->allocator = crowd->allocator;
    serialize_meshes(stream, crowd, &job->meshes);
    wits_serialize_slots(stream, &staged->slots, WITS_MAX_AGENTS);
    int count = staged->slots.generations.count;
    if (wits_serializer_had_memory(stream, wits_crowd_make_room(crowd, count) &&
                                               WITS_RESIZE(stream->allocator, staged->agents, crowd->capacity) &&
                                               WITS_RESIZE(stream->allocator, staged->tiers, crowd->capacity))) {
        staged->capacity = crowd->capacity;
        serialize_agents(stream, staged, &job->meshes);
        serialize_budgets(stream, staged);
    }
    wits_serializer_had_memory(stream,
                               !staged->crossings || WITS_RESERVE(stream->allocator, crowd->slots_on_links, count));
}

static void serialize_level_changes(wits_serializer* stream, void* context) {
    wits_crowd_save_job* job = context;
    wits_serialize_changed_boxes(stream, job->crowd->level, job->crowd->level_version, &job->changes);
    for (int i = 0; !stream->status && i < job->meshes.count; i++) {
        wits_serialize_rebuilt_tiles(stream, job->meshes.items[i].mesh, job->crowd->level_version, &job->changes);
    }
}

static void serialize_origins(wits_serializer* stream, void* context) {
    wits_crowd_save_job* job = context;
    wits_serialize_origins(stream, job->crowd->level, &job->origins);
}

static bool has_known_island(const void* owner, int slot) {
    const wits_crowd* crowd = ((const wits_crowd_save_job*)owner)->crowd;
    const wits_crowd_agent* agent = &crowd->agents[slot];
    return wits_agent_is_on_mesh(agent) && !is_out_of_date(crowd, agent, agent->at);
}

static void serialize_island_area(wits_serializer* stream, void* owner, int slot) {
    wits_crowd_save_job* job = owner;
    const wits_crowd_agent* agent = &job->crowd->agents[slot];
    float area = wits_is_reading(stream) ? 0 : (float)wits_location_island_area(agent->mesh, agent->at);
    wits_serialize_float(stream, &area, 0, INFINITY);
    if (wits_is_reading(stream) &&
        wits_serializer_had_memory(
            stream, WITS_RESERVE(stream->allocator, job->refit.island_areas, job->staged->slots.generations.count))) {
        job->refit.island_areas.items[slot] = area;
    }
}

// What a load needs only if the level has been edited. Reading applies the edits to the fixtures that it has read.
static void serialize_for_edits(wits_serializer* stream, wits_crowd_save_job* job) {
    static const wits_agent_section islands = {WITS_SECTION_ISLANDS, has_known_island,
                                               .serialize = serialize_island_area};
    const wits_slots* slots = job->staged ? &job->staged->slots : &job->crowd->slots;
    wits_serialize_section(stream, WITS_SECTION_ORIGINS, job->crowd->level->authored.count > 0, serialize_origins, job);
    wits_serialize_agent_section(stream, &islands, job, slots->generations.items, slots->generations.count);
    if (wits_is_reading(stream) && !stream->status) {
        wits_merge_fixtures(stream, job->crowd->level, &job->origins, &job->fixtures);
    }
}

static void serialize_schedule(wits_serializer* stream, void* context) {
    wits_crowd* crowd = context;
    wits_serialize_int(stream, &crowd->clock, 0, WITS_CLOCK_PERIOD - 1);
    if (!WITS_SERIALIZE_RAW(stream, crowd->tiers, crowd->slots.generations.count)) {
        for (int slot = 0; slot < crowd->slots.generations.count; slot++) {
            wits_serialize_byte(stream, &crowd->tiers[slot], WITS_TIER_ASLEEP);
        }
    }
}

void wits_serialize_crowd_sections(wits_serializer* stream, wits_crowd_save_job* job) {
    bool is_behind = job->crowd->level_version != job->crowd->level->fixtures.version;
    // These say only which agents to look at again. The fixtures themselves are in the level's hash.
    WITS_UNHASHED(stream,
                  wits_serialize_section(stream, WITS_SECTION_LEVEL_CHANGES, is_behind, serialize_level_changes, job));
    if (!stream->status) {
        wits_crowd* owner = wits_is_reading(stream) ? job->staged : job->crowd;
        wits_serialize_agent_section(stream, &wits_remainder_section, owner, owner->slots.generations.items,
                                     owner->slots.generations.count);
        wits_serialize_section(stream, WITS_SECTION_SCHEDULE, true, serialize_schedule, owner);
        wits_serialize_agent_section(stream, &wits_plans_section, owner, owner->slots.generations.items,
                                     owner->slots.generations.count);
        wits_serialize_section(stream, WITS_SECTION_LONG_SEARCH, owner->path_queue.long_search.work > 0,
                               wits_serialize_long_search, owner);
    }
    if (!stream->status && !stream->is_raw && !wits_is_hashing(stream)) {
        serialize_for_edits(stream, job);
    }
}

void wits_crowd_save_job_release(wits_crowd_save_job* job, const wits_allocator* allocator) {
    wits_release(allocator, job->meshes.items);
    wits_release(allocator, job->changes.tiles.items);
    wits_release(allocator, job->origins.items);
    wits_fixtures_release(&job->fixtures, &job->crowd->level->allocator);
    wits_refit_release(&job->refit, &job->crowd->allocator);
    wits_crowd_destroy(job->staged);
}

// Only a forged save, or one from a release that builds flat meshes differently, has locations that are not on the
// mesh.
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

static void forget_agents(wits_crowd* crowd) {
    wits_crowd_count_no_agents(crowd);
    for (int i = 0; i < crowd->path_queue.slots.count; i++) {
        crowd->path_queue.is_queued[crowd->path_queue.slots.items[i]] = false;
    }
    crowd->path_queue.slots.count = crowd->slots_on_links.count = crowd->events.count = 0;
    crowd->displacements.count = 0;
}

static void adopt_agents(wits_crowd_save_job* job) {
    wits_crowd* crowd = job->crowd;
    wits_crowd* staged = job->staged;
    forget_agents(crowd);
    WITS_SWAP(crowd->slots, staged->slots);
    WITS_SWAP(crowd->agents, staged->agents);
    WITS_SWAP(crowd->tiers, staged->tiers);
    WITS_SWAP(crowd->leaders, staged->leaders);
    WITS_SWAP(crowd->crossings, staged->crossings);
    WITS_SWAP(crowd->corners, staged->corners);
    crowd->level_version = crowd->level->fixtures.version;
    crowd->seconds = staged->seconds;
    crowd->clock = staged->clock;
    crowd->flood_debt = staged->flood_debt;
    crowd->path_queue.debt = staged->path_queue.debt;
    WITS_SWAP(crowd->path_queue.long_search, staged->path_queue.long_search);
    WITS_SWAP(crowd->path_queue.long_search.finder, staged->path_queue.long_search.finder);
    for (int i = 0; i < staged->path_queue.slots.count; i++) {
        wits_path_queue_add(&crowd->path_queue, staged->path_queue.slots.items[i]);
    }
    for (int slot = 0; slot < crowd->slots.generations.count; slot++) {
        crowd->points[slot] = WITS_NOWHERE;
        crowd->has_news[slot] = true;
        if (crowd->agents[slot].mesh) {
            wits_crowd_count_agent(crowd, slot, 1);
            crowd->agents[slot].clearance = 0;
        }
        // Only a forged save has such a sleeper.
        if (wits_agent_is_on_mesh(&crowd->agents[slot]) && !wits_agent_can_sleep(&crowd->agents[slot])) {
            wits_crowd_wake(crowd, slot);
        }
    }
}

static void settle_agents(wits_crowd_save_job* job) {
    wits_crowd* crowd = job->crowd;
    wits_level_repeat_changes(crowd->level, &job->changes);
    for (int slot = 0; slot < crowd->slots.generations.count; slot++) {
        if (wits_agent_is_on_mesh(&crowd->agents[slot])) {
            settle_on_mesh(crowd, slot);
        } else if (crowd->agents[slot].is_on_link) {
            WITS_ASSERT(crowd->slots_on_links.count < crowd->slots_on_links.capacity);
            crowd->slots_on_links.items[crowd->slots_on_links.count++] = slot;
        }
    }
}

void wits_crowd_stage_options(wits_serializer* stream, wits_crowd_save_job* job, int slot,
                              const wits_agent_options* options) {
    wits_crowd_agent* agent = &job->staged->agents[slot];
    wits_agent_options given;
    const wits_mesh* mesh = NULL;
    if (wits_serializer_note(stream, wits_crowd_prepare_for(job->crowd, options, &given, &mesh, stream->error))) {
        wits_agent_take_options(agent, &given);
        agent->mesh = mesh;
    }
}

bool wits_crowd_adopt(wits_serializer* stream, wits_crowd_save_job* job) {
    wits_crowd* crowd = job->crowd;
    if (!stream->status && stream->has_other_mesh) {
        wits_refit_prepare(stream, &job->refit, crowd, job->staged);
    }
    if (stream->status ||
        !wits_serializer_had_memory(stream, wits_level_adopt_fixtures(crowd->level, &job->fixtures))) {
        return false;
    }
    adopt_agents(job);
    crowd->level_match = stream->has_other_level  ? WITS_LEVEL_EDITED
                         : stream->has_other_mesh ? WITS_LEVEL_REBAKED
                                                  : WITS_LEVEL_SAME;
    if (stream->has_other_mesh) {
        crowd->path_queue.long_search.is_outdated = true;
        wits_refit_crowd(&job->refit, crowd);
    } else {
        settle_agents(job);
    }
    WITS_ASSERT(!wits_crowd_validate(crowd));
    return true;
}

wits_status wits_crowd_save(wits_crowd* crowd, wits_buffer* save, wits_error* error) {
    wits_serializer stream = wits_save_begin(crowd, WITS_SAVE_OF_CROWD, save, error);
    if (!stream.status) {
        wits_crowd_save_job job = {.crowd = crowd};
        wits_serialize_level(&stream, crowd->level, NULL);
        wits_write_crowd(&stream, &job);
        wits_serialize_crowd_sections(&stream, &job);
        wits_crowd_save_job_release(&job, stream.allocator);
    }
    return wits_serializer_end(&stream);
}

uint64_t wits_crowd_hash(const wits_crowd* crowd) {
    if (!crowd) {
        return 0;
    }
    // The search budget shapes a run, but is an option of the crowd and so is not saved.
    wits_serializer stream = wits_serializer_hashing(wits_level_hash(crowd->level));
    wits_serialize_int(&stream, &(int){crowd->path_queue.budget}, WITS_AUTO, INT32_MAX);
    wits_crowd_save_job job = {.crowd = (wits_crowd*)crowd};
    wits_write_crowd(&stream, &job);
    wits_serialize_crowd_sections(&stream, &job);
    return wits_serializer_hash(&stream);
}

wits_status wits_crowd_load_with_fit(wits_crowd* crowd, const void* bytes, size_t size, wits_fit fit,
                                     wits_error* error) {
    wits_serializer stream =
        wits_save_open(crowd && !crowd->is_owned ? &crowd->allocator : NULL, WITS_SAVE_OF_CROWD, bytes, size, error);
    wits_take_fit(&stream, fit);
    if (stream.status || !crowd) {
        return stream.status;
    }
    wits_crowd_save_job job = {.crowd = crowd};
    wits_serialize_level(&stream, crowd->level, &job.fixtures);
    wits_read_crowd(&stream, &job);
    wits_serialize_crowd_sections(&stream, &job);
    wits_save_close(&stream);
    wits_crowd_adopt(&stream, &job);
    wits_crowd_save_job_release(&job, stream.allocator);
    return stream.status;
}

wits_status wits_crowd_load(wits_crowd* crowd, const void* bytes, size_t size, wits_error* error) {
    return wits_crowd_load_with_fit(crowd, bytes, size, WITS_FIT_EXACT, error);
}
