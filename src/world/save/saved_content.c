// Serializes the content that a save must fit: the world's kinds, routes and places, each known by its name.
#include "world/save/saved.h"

// Returns whether the kind or route fits the save.
static bool serialize_named(wits_world_save_job* job, const char* what, const wits_names* names, int saved_number,
                            uint64_t (*digest_of)(const wits_world* world, int number), wits_saved_name* found) {
    wits_serializer* stream = job->stream;
    const char* name = !wits_is_reading(stream) ? names->list.items[saved_number] : "";
    uint64_t digest = !wits_is_reading(stream) ? digest_of(job->world, saved_number) : 0;
    wits_serialize_name(stream, &name);
    wits_serialize_bits(stream, &digest);
    found->number = wits_names_find(names, name, strlen(name));
    if (found->number < 0) {
        return wits_serializer_fail(stream, WITS_INVALID,
                                    "this %s is for other content: it has the %s '%s', which is not here", stream->name,
                                    what, name);
    }
    found->is_edited = digest != digest_of(job->world, found->number);
    return !found->is_edited || job->fit == WITS_FIT_EDITED ||
           wits_serializer_fail(stream, WITS_INVALID, "the %s '%s' has been edited since this %s", what, name,
                                stream->name);
}

static void serialize_names(wits_world_save_job* job, const char* what, const wits_names* names,
                            uint64_t (*digest_of)(const wits_world* world, int number), wits_saved_names* found) {
    wits_serializer* stream = job->stream;
    int count = names->list.count;
    wits_serialize_count(stream, &count, INT32_MAX);
    wits_serializer_had_memory(stream, WITS_RESERVE(stream->allocator, *found, count));
    for (; !stream->status && found->count < count; found->count++) {
        wits_saved_name* next = &found->items[found->count];
        serialize_named(job, what, names, found->count, digest_of, next);
        if (next->number != found->count && job->fit != WITS_FIT_EDITED) {
            wits_serializer_fail(stream, WITS_INVALID, "the %ss are in another order than in this %s", what,
                                 stream->name);
        }
        for (int i = 0; i < found->count; i++) {
            wits_serializer_require(stream, found->items[i].number != next->number, "a name comes twice");
        }
    }
    if (count < names->list.count && job->fit != WITS_FIT_EDITED) {
        wits_serializer_fail(stream, WITS_INVALID, "this %s is for other content: it lacks the %s '%s'", stream->name,
                             what, names->list.items[count]);
    }
}

static uint64_t digest_of_kind(const wits_world* world, int kind) {
    return world->kinds.items[kind].digest ^ world->kinds.items[kind].prey_digest ^
           world->kinds.items[kind].score_digest;
}

// The game sets places as it goes, so they are state, and the save's replace the world's.
void wits_serialize_places(wits_serializer* stream, wits_places* places) {
    int count = places->points.count;
    wits_serialize_count(stream, &count, INT32_MAX);
    for (int i = 0; !stream->status && i < count; i++) {
        const char* name = !wits_is_reading(stream) ? places->names.list.items[i] : "";
        wits_serialize_name(stream, &name);
        int number = wits_places_keep(places, stream->allocator, name);
        if (!wits_serializer_had_memory(stream, number >= 0) ||
            !wits_serializer_require(stream, number == i, "a name comes twice")) {
            return;
        }
        bool is_everyones = !isnan(places->points.items[i].x);
        wits_serialize_bool(stream, &is_everyones);
        if (is_everyones) {
            wits_serialize_vec3(stream, &places->points.items[i]);
        }
    }
}

static void add_new_places(wits_serializer* stream, wits_places* places, const wits_places* first) {
    for (int i = 0; !stream->status && i < first->points.count; i++) {
        int number = wits_places_keep(places, stream->allocator, first->names.list.items[i]);
        if (wits_serializer_had_memory(stream, number >= 0) && isnan(places->points.items[number].x)) {
            places->points.items[number] = first->points.items[i];
        }
    }
}

static bool is_at_origin(wits_vec3 point, wits_vec3 origin) {
    return point.x == origin.x && point.y == origin.y && point.z == origin.z;
}

// Where the scene puts a place today, if that place was at `point` when the save took it from the scene.
static bool follow_place(const wits_world_save_job* job, int origin, wits_vec3* point) {
    const wits_places* origins = &job->state->place_origins;
    const wits_places* present = &job->world->scene_places;
    if (origin < 0 || !is_at_origin(*point, origins->points.items[origin])) {
        return false;
    }
    const char* name = origins->names.list.items[origin];
    int number = wits_names_find(&present->names, name, strlen(name));
    *point = number < 0 ? *point : present->points.items[number];
    return number >= 0;
}

// An agent's own place that names one of the scene's is a copy of its point.
static void follow_own_places(const wits_world_save_job* job, const wits_world_agent* agent) {
    const wits_list_pool* lists = &job->state->lists;
    for (wits_list list = agent->places; list; list = wits_list_first(lists, list)->next) {
        int origin = 0;
        while (origin < job->state->place_origins.points.count &&
               !follow_place(job, origin, &wits_list_first(lists, list)->place.point)) {
            origin++;
        }
    }
}

void wits_follow_moved_places(const wits_world_save_job* job) {
    wits_world* state = job->state;
    for (int i = 0; i < state->places.points.count; i++) {
        const char* name = state->places.names.list.items[i];
        follow_place(job, wits_names_find(&state->place_origins.names, name, strlen(name)),
                     &state->places.points.items[i]);
    }
    for (int i = 0; i < state->agents.count; i++) {
        if (state->agents.items[i].id.generation) {
            follow_own_places(job, &state->agents.items[i]);
        }
    }
    const wits_places* present = &job->world->scene_places;
    for (int i = 0; !job->stream->status && i < present->points.count; i++) {
        wits_serializer_had_memory(job->stream,
                                   wits_places_set(&state->place_origins, job->stream->allocator,
                                                   present->names.list.items[i], present->points.items[i]));
    }
}

void wits_serialize_world_content(wits_world_save_job* job) {
    serialize_names(job, "kind", &job->world->kind_names, digest_of_kind, &job->kinds);
    serialize_names(job, "route", &job->world->route_names, wits_route_digest, &job->routes);
    wits_serialize_places(job->stream, &job->state->places);
    if (job->fit == WITS_FIT_EDITED && !job->stream->is_raw) {
        add_new_places(job->stream, &job->state->places, &job->world->first_places);
    }
}
