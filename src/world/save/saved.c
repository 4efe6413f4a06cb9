// Saves, loads, snapshots and hashes a world.
#include "world/save/saved.h"

#include "base/error.h"
#include "chart/save/saved.h"
#include "nav/level/saved.h"
#include "sense/saved.h"

static void serialize_clock_and_random(wits_serializer* stream, wits_world* state) {
    wits_serialize_i64(stream, &state->time, 0, INT64_MAX / 2);
    wits_serialize_bits(stream, &state->seed);
    wits_serialize_u64(stream, &state->spawn_count);
    wits_serialize_bits(stream, &state->random.state);
    wits_serialize_byte(stream, &state->recheck_turn, UINT8_MAX);
}

static void serialize_unstarted(wits_serializer* stream, void* context) {
    if (wits_is_reading(stream)) {
        ((wits_world*)context)->is_unstarted = true;
    }
}

static void serialize_place_origins(wits_serializer* stream, void* origins) {
    wits_serialize_places(stream, origins);
}

static void serialize_world_sections(wits_world_save_job* job) {
    wits_serializer* stream = job->stream;
    wits_world* state = job->state;
    const wits_slots* slots = &state->crowd->slots;
    WITS_UNHASHED(stream,
                  wits_serialize_section(stream, WITS_SECTION_PLACE_ORIGINS, state->place_origins.points.count > 0,
                                         serialize_place_origins, &state->place_origins));
    wits_serialize_team_names(job);
    wits_serialize_section(stream, WITS_SECTION_UNSTARTED, state->is_unstarted, serialize_unstarted, state);
    WITS_UNHASHED(stream, wits_serialize_agent_section(stream, &wits_user_value_section, state,
                                                       slots->generations.items, slots->generations.count));
    wits_serialize_weapon_sections(job);
}

static void release_job(wits_world_save_job* job) {
    wits_crowd_save_job_release(&job->crowd, job->stream->allocator);
    wits_release(job->stream->allocator, job->kinds.items);
    wits_release(job->stream->allocator, job->routes.items);
    wits_release(job->stream->allocator, job->teams.items);
}

static void write_world(wits_serializer* stream, wits_world* world) {
    wits_world_save_job job = {stream, world, .state = world, .crowd.crowd = world->crowd};
    stream->allocator = &world->allocator;
    wits_serialize_user_data(stream, world);
    wits_serialize_world_content(&job);
    wits_serialize_level(stream, world->level, NULL);
    serialize_clock_and_random(stream, world);
    wits_write_crowd(stream, &job.crowd);
    wits_write_senses(stream, world->senses);
    for (int kind = 0; kind < world->kinds.count; kind++) {
        int binding = world->kinds.items[kind].binding;
        wits_serialize_bool(stream, &(bool){binding >= 0});
        if (binding >= 0) {
            wits_write_instances(stream, world->bindings.items[binding].instances);
        }
    }
    if (!stream->status) {
        wits_serialize_world_agents(&job);
        wits_serialize_pending_events(&job);
        wits_serialize_crowd_sections(stream, &job.crowd);
        wits_serialize_senses_sections(stream, world->senses);
        serialize_world_sections(&job);
    }
    release_job(&job);
}

static void read_binding(const wits_world_save_job* job, int kind) {
    wits_serializer* stream = job->stream;
    int number = job->world->kinds.items[kind].binding;
    bool has_chart = false;
    wits_serialize_bool(stream, &has_chart);
    if (has_chart != (number >= 0)) {
        wits_serializer_fail(stream, WITS_INVALID, "the kind '%s' has %s chart in this %s",
                             wits_world_kind_name(job->world, kind), has_chart ? "a" : "no", stream->name);
    } else if (has_chart) {
        job->state->bindings.items[number].instances =
            wits_read_instances(stream, job->world->bindings.items[number].instances, job->fit);
    }
}

// A kind that is newer than the save has no agents, and its instances take the save's time.
static void complete_binding(const wits_world_save_job* job, int number) {
    wits_serializer* stream = job->stream;
    const wits_chart_binding* present = &job->world->bindings.items[number];
    wits_chart_binding* binding = &job->state->bindings.items[number];
    if (!binding->instances) {
        binding->instances = wits_instances_like(stream, present->instances, present->chart);
        if (!binding->instances) {
            return;
        }
        binding->instances->now = job->state->time;
        binding->instances->seed = job->state->seed;
    }
    binding->kind = present->kind;
    binding->chart = binding->instances->chart;
    binding->actions = WITS_NEW(stream->allocator, uint8_t, wits_chart_count(binding->chart, WITS_ACTION));
    int count = binding->instances->slots.generations.count;
    if (wits_serializer_had_memory(stream,
                                   binding->actions && WITS_RESERVE(stream->allocator, binding->members, count))) {
        binding->members.count = count;
        wits_binding_bind_names(binding);
    }
    wits_serializer_require(
        stream, binding->instances->now == job->state->time && (count == 0 || job->state->senses->count > 0),
        "a chart is not of its world");
}

static void read_world(wits_world_save_job* job) {
    wits_serializer* stream = job->stream;
    wits_world* world = job->world;
    wits_world* state = job->state;
    wits_serialize_level(stream, world->level, &job->crowd.fixtures);
    serialize_clock_and_random(stream, state);
    wits_read_crowd(stream, &job->crowd);
    state->crowd = job->crowd.staged;
    state->senses = wits_read_senses(stream, world->senses);
    if (!wits_serializer_had_memory(stream, WITS_RESERVE(stream->allocator, state->bindings, world->bindings.count)) ||
        !wits_serializer_require(stream, state->senses->kinds.count == job->kinds.count, "its kinds disagree")) {
        return;
    }
    state->bindings.count = world->bindings.count;
    for (int i = 0; !stream->status && i < job->kinds.count; i++) {
        read_binding(job, job->kinds.items[i].number);
    }
    for (int i = 0; !stream->status && i < world->bindings.count; i++) {
        complete_binding(job, i);
    }
    if (!stream->status) {
        wits_serialize_world_agents(job);
        wits_serialize_pending_events(job);
        wits_serialize_crowd_sections(stream, &job->crowd);
        wits_serialize_senses_sections(stream, state->senses);
        serialize_world_sections(job);
    }
    if (!stream->status) {
        wits_fit_hostility(job);
    }
    if (!stream->status && job->fit == WITS_FIT_EDITED && !stream->is_raw) {
        wits_follow_moved_places(job);
    }
}

// The game's changes to a kind's perception come from the save, unless the kind itself has been edited.
static void adopt_senses(const wits_world_save_job* job) {
    wits_senses* senses = job->world->senses;
    wits_senses_adopt(senses, job->state->senses);
    for (int i = 0; i < job->kinds.count; i++) {
        const wits_sense_kind* saved = &job->state->senses->kinds.items[i];
        int kind = job->kinds.items[i].number;
        if (!job->kinds.items[i].is_edited) {
            wits_senses_set_kind(senses, kind, &saved->given, NULL);
        }
    }
}

static void adopt_world(wits_world_save_job* job) {
    wits_world* world = job->world;
    wits_world* state = job->state;
    world->time = state->time;
    world->seed = state->seed;
    world->spawn_count = state->spawn_count;
    world->random = state->random;
    world->recheck_turn = state->recheck_turn;
    world->is_unstarted = state->is_unstarted;
    world->first_error.status = WITS_OK;
    WITS_SWAP(world->places, state->places);
    WITS_SWAP(world->place_origins, state->place_origins);
    WITS_SWAP(world->user_data, state->user_data);
    adopt_senses(job);
    for (int i = 0; i < world->bindings.count; i++) {
        // The game may hold a pointer to the instances, so those keep their address.
        wits_instances_adopt(world->bindings.items[i].instances, state->bindings.items[i].instances);
        WITS_SWAP(world->bindings.items[i], state->bindings.items[i]);
        WITS_SWAP(world->bindings.items[i].instances, state->bindings.items[i].instances);
    }
    WITS_SWAP(world->agents, state->agents);
    WITS_SWAP(world->flags, state->flags);
    WITS_SWAP(world->lists, state->lists);
    WITS_SWAP(world->loadouts, state->loadouts);
    WITS_SWAP(world->shots, state->shots);
    WITS_SWAP(world->pending, state->pending);
    world->published.events.count = 0;
}

static wits_agent_options body_of_kind(const wits_world* world, int kind) {
    wits_agent_options body = world->kinds.items[kind].body;
    body.areas = &world->kinds.items[kind].areas;
    return body;
}

// What is floor for an agent depends on its kind as it is today. A patch may even have renumbered the areas.
static void stage_edited_bodies(wits_world_save_job* job) {
    for (int i = 0; i < job->kinds.count; i++) {
        int kind = job->kinds.items[i].number;
        for (int slot = 0; job->kinds.items[i].is_edited && slot < job->state->agents.count; slot++) {
            const wits_world_agent* agent = &job->state->agents.items[slot];
            if (!job->stream->status && agent->id.generation && agent->kind == kind) {
                wits_agent_options body = body_of_kind(job->world, kind);
                wits_crowd_stage_options(job->stream, &job->crowd, slot, &body);
            }
        }
    }
}

static wits_status apply_edited_kind(wits_world* world, int kind, wits_error* error) {
    wits_agent_options body = body_of_kind(world, kind);
    wits_status status = WITS_OK;
    for (wits_world_agent* agent = world->agents.items; !status && agent < world->agents.items + world->agents.count;
         agent++) {
        if (agent->id.generation && agent->kind == kind) {
            agent->health = wits_minf(agent->health, world->kinds.items[kind].health);
            wits_agent_write_health(world, agent);
            status = wits_crowd_set_options(world->crowd, agent->id, &body, error);
        }
    }
    return status;
}

// After the swap, `state` has the world's former bindings, and so the charts to reload to.
static void apply_edits(const wits_world_save_job* job) {
    wits_serializer* stream = job->stream;
    for (int i = 0; i < job->world->bindings.count; i++) {
        const wits_chart_binding* present = &job->state->bindings.items[i];
        const wits_chart* wanted = present->awaited ? present->awaited : present->chart;
        if (job->world->bindings.items[i].chart != wanted) {
            job->world->bindings.items[i].awaited = wanted;
            wits_serializer_note(
                stream, wits_world_reload(job->world, present->kind, wanted, stream->status ? NULL : stream->error));
        }
    }
    for (int i = 0; i < job->kinds.count; i++) {
        if (job->kinds.items[i].is_edited) {
            wits_serializer_note(stream, apply_edited_kind(job->world, job->kinds.items[i].number,
                                                           stream->status ? NULL : stream->error));
        }
    }
}

static bool keeps_its_numbers(const wits_saved_names* names) {
    int same = 0;
    while (same < names->count && names->items[same].number == same) {
        same++;
    }
    return same == names->count;
}

static wits_status load_world(wits_serializer* stream, wits_world* world, wits_fit fit) {
    wits_world* state = WITS_NEW(&world->allocator, wits_world, 1);
    if (!state) {
        return wits_fail_memory(stream->error);
    }
    state->allocator = world->allocator;
    wits_world_save_job job = {stream, world, state, .fit = fit, .crowd.crowd = world->crowd};
    wits_serialize_user_data(stream, state);
    wits_serialize_world_content(&job);
    if (stream->is_raw && !(keeps_its_numbers(&job.kinds) && keeps_its_numbers(&job.routes))) {
        wits_serializer_fail(stream, WITS_INVALID, "this snapshot is of another world");
    }
    if (!stream->status) {
        read_world(&job);
    }
    if (!wits_save_close(stream) && stream->has_other_mesh) {
        stage_edited_bodies(&job);
    }
    if (wits_crowd_adopt(stream, &job.crowd)) {
        adopt_world(&job);
        if (stream->has_other_mesh) {
            wits_world_refit_minds(world);
        }
        apply_edits(&job);
    }
    state->crowd = NULL; // The job destroys it.
    release_job(&job);
    wits_world_destroy(state);
    return stream->status;
}

wits_status wits_world_save(wits_world* world, wits_buffer* save, wits_error* error) {
    wits_serializer stream = wits_save_begin(world, WITS_SAVE_OF_WORLD, save, error);
    if (!stream.status) {
        write_world(&stream, world);
    }
    return wits_serializer_end(&stream);
}

wits_status wits_world_load(wits_world* world, const void* bytes, size_t size, wits_fit fit, wits_error* error) {
    wits_serializer stream = wits_save_open(world ? &world->allocator : NULL, WITS_SAVE_OF_WORLD, bytes, size, error);
    wits_take_fit(&stream, fit);
    return stream.status || !world ? stream.status : load_world(&stream, world, fit);
}

wits_status wits_world_snapshot(wits_world* world, wits_buffer* snapshot, wits_error* error) {
    if (!world || !snapshot) {
        return wits_fail(error, WITS_INVALID, "a snapshot needs a world and a buffer");
    }
    snapshot->bytes.count = 0;
    wits_serializer stream = wits_serializer_onto(snapshot, error);
    stream.is_raw = true;
    write_world(&stream, world);
    snapshot->is_snapshot = !stream.status;
    snapshot->bytes.count = stream.status ? 0 : snapshot->bytes.count;
    return stream.status;
}

wits_status wits_world_restore(wits_world* world, const wits_buffer* snapshot, wits_error* error) {
    if (!world || !snapshot || !snapshot->is_snapshot) {
        return wits_fail(error, WITS_INVALID, "restoring needs a world, and a buffer that holds a snapshot");
    }
    wits_serializer stream = wits_serializer_from(snapshot->bytes.items, (size_t)snapshot->bytes.count, "snapshot",
                                                  &world->allocator, error);
    stream.is_raw = true;
    wits_take_fit(&stream, WITS_FIT_EDITED);
    return load_world(&stream, world, WITS_FIT_EDITED);
}

// The crowd, the senses and the instances hash themselves. Names, user data and unpublished events decide nothing, so
// they are left out.
uint64_t wits_world_hash(const wits_world* world) {
    if (!world) {
        return 0;
    }
    wits_serializer stream = wits_serializer_hashing(wits_crowd_hash(world->crowd));
    wits_serialize_bits(&stream, &(uint64_t){wits_senses_hash(world->senses)});
    for (int i = 0; i < world->bindings.count; i++) {
        wits_serialize_bits(&stream, &(uint64_t){wits_instances_hash(world->bindings.items[i].instances)});
    }
    for (int i = 0; i < world->kinds.count; i++) {
        wits_serialize_bits(&stream, &(uint64_t){world->kinds.items[i].digest ^ world->kinds.items[i].score_digest});
    }
    for (int i = 0; i < world->routes.count; i++) {
        wits_serialize_bits(&stream, &(uint64_t){wits_route_digest(world, i)});
    }
    wits_world* state = (wits_world*)world; // Hashing only reads.
    wits_world_save_job job = {.stream = &stream, .world = state, .state = state};
    wits_serialize_places(&stream, &state->places);
    serialize_clock_and_random(&stream, state);
    wits_serialize_world_agents(&job);
    serialize_world_sections(&job);
    return wits_serializer_hash(&stream);
}
