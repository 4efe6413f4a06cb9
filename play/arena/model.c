#include "arena/model.h"

#include <wits/load_scene.h>

#include "arena/model_hero.h"
#include "arena/model_names.h"
#include "common/basics.h"
#include "common/vector.h"

#include <stdio.h>

#define DOOR_REACH 1.7f

// The hero's inputs that say where it is.
static const struct {
    const char *place, *input;
    float reach;
} spots[] = {{"key", "at_key", 1.3f}, {"exit", "at_exit", 1.5f}, {"fountain", "at_fountain", 2.6f}};

static bool lacks(const arena_model* self, const char* what, const char* name, wits_error* error) {
    if (error) {
        *error = (wits_error){.status = WITS_INVALID};
        snprintf(error->message, sizeof error->message, "%s needs %s '%s'", self->path, what, name);
    }
    return false;
}

static bool find_agent(const arena_model* self, const char* name, wits_agent_id* agent, wits_error* error) {
    int kind = wits_world_find_kind(self->world, name, NULL);
    for (int i = 0; kind >= 0 && i < wits_world_index_count(self->world); i++) {
        *agent = wits_world_agent_at(self->world, i);
        if (wits_world_kind_of(self->world, *agent) == kind) {
            return true;
        }
    }
    return lacks(self, "an agent of the kind", name, error);
}

static bool find_parts(arena_model* self, wits_error* error) {
    for (int i = 0; i < COUNT_OF(spots); i++) {
        if (!wits_world_place(self->world, (wits_agent_id){0}, spots[i].place, NULL)) {
            return lacks(self, "the place", spots[i].place, error);
        }
    }
    if (!wits_scene_door(self->scene, "gate").generation) {
        return lacks(self, "the door", "gate", error);
    }
    return find_agent(self, "hero", &self->hero, error) && find_agent(self, "door", &self->door, error) &&
           wits_level_mesh(wits_scene_level(self->scene), 0, error);
}

arena_model* arena_model_create(const char* content, uint64_t seed, wits_error* error) {
    wits_scene_options options;
    wits_scene_options_init(&options);
    options.seed = seed;
    arena_model* self = NEW(arena_model, 1);
    self->path = text_of("%s/arena.yaml", content);
    self->scene = wits_load_scene(self->path, &options, error);
    self->world = wits_scene_world(self->scene);
    if (!self->scene || !find_parts(self, error)) {
        arena_model_destroy(self);
        return NULL;
    }
    return self;
}

void arena_model_destroy(arena_model* self) {
    if (self) {
        wits_scene_destroy(self->scene);
        arrfree(self->news);
        free(self->path);
        free(self);
    }
}

static void tell_hero_where_it_is(const arena_model* self) {
    wits_vec3 at = arena_position(self, self->hero);
    for (int i = 0; i < COUNT_OF(spots); i++) {
        float distance = length_of(minus(arena_place(self, spots[i].place), at));
        set_named_input(self->world, self->hero, spots[i].input, distance <= spots[i].reach);
    }
    float distance = length_of(minus(arena_position(self, self->door), at));
    set_named_input(self->world, self->hero, "at_door", distance <= DOOR_REACH);
}

static wits_status carry_out(const arena_model* self, const wits_world_event* event, wits_error* error) {
    bool opens = is_report_of(event, WITS_REPORT_START, "stand_open");
    if (opens || is_report_of(event, WITS_REPORT_STOP, "stand_open")) {
        return wits_level_switch(wits_scene_level(self->scene), wits_scene_door(self->scene, "gate"), !opens, error);
    }
    if (is_report_of(event, WITS_REPORT_CALL, "turn_key")) {
        send_named(self->world, self->door, "key");
    } else if (is_report_of(event, WITS_REPORT_CALL, "push_door")) {
        send_named(self->world, self->door, "hand");
    } else if (is_report_of(event, WITS_REPORT_CALL, "heal") && argument_of(event, 0) > 0) {
        wits_world_hurt(self->world, event->agent, -argument_of(event, 0), (wits_agent_id){0});
    } else if (is_report_of(event, WITS_REPORT_CALL, "deal_blow") && event->agent.index == self->hero.index) {
        hero_deal_blow(self, argument_of(event, 0), argument_of(event, 1));
    }
    return WITS_OK;
}

wits_status arena_model_tick(void* model, const tick_input* input, wits_time elapsed, wits_error* error) {
    arena_model* self = model;
    if (wits_world_is_alive(self->world, self->hero)) {
        tell_hero_where_it_is(self);
        hero_obey(self, arena_orders_read(input));
    }
    wits_status status = wits_world_step(self->world, elapsed, error);
    looks_note_step(self->looks, &self->news, self->world);
    int count = 0;
    const wits_world_event* events = wits_world_events(self->world, &count);
    for (int i = 0; i < count; i++) {
        wits_status outcome = carry_out(self, &events[i], error);
        status = outcome ? outcome : status;
    }
    return status;
}

static void rebuild_looks(void* model) {
    arena_model* self = model;
    looks_rebuild(self->looks, self->world);
}

simulation arena_simulation(arena_model* self) {
    return (simulation){self->scene, self->path,         self,         arena_model_tick,
                        self->looks, sizeof self->looks, rebuild_looks};
}

// A hero whose chart has finished is dead to the world, though it has won.
arena_phase arena_phase_of(const arena_model* self) {
    return is_in_named(self->world, self->hero, "won")        ? ARENA_WON
           : !wits_world_is_alive(self->world, self->hero)    ? ARENA_LOST
           : is_in_named(self->world, self->hero, "escaping") ? ARENA_ESCAPING
           : is_in_named(self->world, self->hero, "has_key")  ? ARENA_CARRYING
                                                              : ARENA_SEEKING;
}

arena_mood arena_mood_of(const arena_model* self, wits_agent_id agent) {
    return (arena_mood)(int)clamped(named_value(self->world, agent, WITS_VAR, "shown", MOOD_NONE), MOOD_NONE,
                                    MOOD_BERSERK);
}

const char* arena_mood_name(arena_mood mood) {
    static const char* const names[MOODS] = {"uncaring", "annoyed", "mad", "rage", "berserk"};
    return mood == MOOD_NONE ? "none" : names[mood];
}

arena_tally arena_tally_of(const arena_model* self) {
    const arena_look* hero = &self->looks[self->hero.index % MOST_LOOKS];
    float end = hero->last[MOMENT_DEATH].at;
    arena_tally tally = {end > 0 ? (int)end : -1, .is_partial = hero->is_partial};
    for (int i = 0; i < wits_world_index_count(self->world); i++) {
        wits_agent_id agent = wits_world_agent_at(self->world, i);
        tally.felled += agent.index != self->hero.index && arena_has_fallen(self, agent);
        tally.alarmed += self->looks[i % MOST_LOOKS].last[MOMENT_SHOUT].at > 0;
    }
    return tally;
}

bool arena_has_fallen(const arena_model* self, wits_agent_id agent) {
    return agent.index == self->hero.index ? arena_phase_of(self) == ARENA_LOST
                                           : !wits_world_is_alive(self->world, agent);
}

bool arena_is_sneaking(const arena_model* self) {
    return is_in_named(self->world, self->hero, "sneaking");
}

bool arena_is_door_shut(const arena_model* self) {
    return wits_level_is_on(wits_scene_level(self->scene), wits_scene_door(self->scene, "gate"));
}

bool arena_is_foe(const arena_model* self, wits_agent_id agent) {
    return wits_world_is_alive(self->world, agent) && agent.index != self->hero.index &&
           agent.index != self->door.index;
}

wits_vec3 arena_position(const arena_model* self, wits_agent_id agent) {
    return wits_crowd_position(wits_world_crowd(self->world), agent);
}

wits_vec3 arena_place(const arena_model* self, const char* name) {
    wits_vec3 point = {0};
    wits_world_place(self->world, (wits_agent_id){0}, name, &point);
    return point;
}
