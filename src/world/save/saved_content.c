// What a save must agree with: the world's kinds, routes and places, each known by its name.
#include "world/save/saved.h"

// Returns whether it is as it was saved.
static bool code_named(wits_world_save_job* job, const char* what, const wits_names* names, int saved_number,
                       uint64_t (*digest_of)(const wits_world* world, int number), wits_saved_name* found) {
    wits_coder* coder = job->coder;
    const char* name = coder->out ? names->list.items[saved_number] : "";
    uint64_t digest = coder->out ? digest_of(job->world, saved_number) : 0;
    wits_code_name(coder, &name);
    wits_code_bits(coder, &digest);
    found->number = wits_names_find(names, name, strlen(name));
    if (found->number < 0) {
        return wits_coder_fail(coder, WITS_INVALID,
                               "this %s is for other content: it has the %s '%s', which is not here", coder->name, what,
                               name);
    }
    found->is_edited = digest != digest_of(job->world, found->number);
    return !found->is_edited || job->fit == WITS_FIT_EDITED ||
           wits_coder_fail(coder, WITS_INVALID, "the %s '%s' has been edited since this %s", what, name, coder->name);
}

static void code_names(wits_world_save_job* job, const char* what, const wits_names* names,
                       uint64_t (*digest_of)(const wits_world* world, int number), wits_saved_names* found) {
    wits_coder* coder = job->coder;
    int count = names->list.count;
    wits_code_count(coder, &count, INT32_MAX);
    wits_coder_had_memory(coder, WITS_RESERVE(coder->allocator, *found, count));
    for (; !coder->status && found->count < count; found->count++) {
        wits_saved_name* next = &found->items[found->count];
        code_named(job, what, names, found->count, digest_of, next);
        if (next->number != found->count && job->fit != WITS_FIT_EDITED) {
            wits_coder_fail(coder, WITS_INVALID, "the %ss are in another order than in this %s", what, coder->name);
        }
        for (int i = 0; i < found->count; i++) {
            wits_coder_require(coder, found->items[i].number != next->number, "a name comes twice");
        }
    }
    if (count < names->list.count && job->fit != WITS_FIT_EDITED) {
        wits_coder_fail(coder, WITS_INVALID, "this %s is for other content: it lacks the %s '%s'", coder->name, what,
                        names->list.items[count]);
    }
}

static uint64_t digest_of_kind(const wits_world* world, int kind) {
    return world->kinds.items[kind].digest ^ world->kinds.items[kind].prey_digest;
}

// The game sets places as it goes, so they are state, and the save's replace the world's.
static void code_places(wits_coder* coder, wits_places* places) {
    int count = places->points.count;
    wits_code_count(coder, &count, INT32_MAX);
    for (int i = 0; !coder->status && i < count; i++) {
        const char* name = coder->out ? places->names.list.items[i] : "";
        wits_code_name(coder, &name);
        int number = wits_places_keep(places, coder->allocator, name);
        if (!wits_coder_had_memory(coder, number >= 0) ||
            !wits_coder_require(coder, number == i, "a name comes twice")) {
            return;
        }
        bool is_everyones = !isnan(places->points.items[i].x);
        wits_code_bool(coder, &is_everyones);
        if (is_everyones) {
            wits_code_vec3(coder, &places->points.items[i]);
        }
    }
}

static void add_places_of_patch(wits_coder* coder, wits_places* places, const wits_places* first) {
    for (int i = 0; !coder->status && i < first->points.count; i++) {
        int number = wits_places_keep(places, coder->allocator, first->names.list.items[i]);
        if (wits_coder_had_memory(coder, number >= 0) && isnan(places->points.items[number].x)) {
            places->points.items[number] = first->points.items[i];
        }
    }
}

void wits_code_world_content(wits_world_save_job* job) {
    code_names(job, "kind", &job->world->kind_names, digest_of_kind, &job->kinds);
    code_names(job, "route", &job->world->route_names, wits_route_digest, &job->routes);
    code_places(job->coder, &job->state->places);
    if (job->fit == WITS_FIT_EDITED && !job->coder->is_raw) {
        add_places_of_patch(job->coder, &job->state->places, &job->world->first_places);
    }
}
