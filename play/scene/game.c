// Shows any scene as it runs.
#include <wits/load_scene.h>

#include "engine/stage.h"
#include "inspector/inspector.h"
#include "scene/floors.h"
#include "scene/grounds.h"
#include "scene/hud.h"
#include "scene/tracers.h"

#include <stdio.h>
#include <unistd.h>

#define SWING_SECONDS 0.7f
#define RECOIL_SECONDS 0.2f
#define AIM_SECONDS 1.5f  // For which a rifle stays raised after a shot.
#define SPECK_DISTANCE 90 // In heights of a figure.

enum {
    MOST_WITHOUT_SPECKS = 200,
    MOST_THREADS = 8,
};

// What a figure's motion needs, beyond what the world keeps. The moments are the world's seconds, or 0 for never.
typedef struct actor_look {
    float swung_at, hit_at, died_at;
} actor_look;

typedef struct viewer {
    wits_workers* workers; // Or NULL.
    wits_scene* scene;
    wits_world* world;
    grounds grounds;
    lookout lookout;
    actor_look* looks; // By agent's index. A recording may have more agents than the scene, and those share.
    int look_count;
    figure_kind* kinds; // By kind.
    char* path;
    inspector* inspector;
    wits_vec3* blows; // Where they have fallen since the last frame.
    float now;        // The world's seconds, with those since its last tick.
    tracers tracers;
} viewer;

static bool uses_action(const wits_chart* chart, const char* name) {
    return wits_chart_is_used(chart, WITS_ACTION, wits_chart_find(chart, WITS_ACTION, name, NULL), NULL);
}

static bool is_gun(const wits_world* world, int kind, int number) {
    wits_weapon weapon;
    wits_weapon_init(&weapon);
    return wits_world_kind_weapon_at(world, kind, number, &weapon) && weapon.hits == WITS_HITS_TARGET;
}

// A scene does not say how its agents look, so that is told from what they do.
static figure_kind figure_for(const wits_world* world, int kind) {
    const wits_chart* chart = wits_world_kind_chart(world, kind);
    bool can_shoot = false;
    for (int weapon = 0; weapon < WITS_MAX_WEAPONS; weapon++) {
        can_shoot |= is_gun(world, kind, weapon);
    }
    return !chart                         ? FIGURE_HERO
           : can_shoot                    ? FIGURE_SOLDIER
           : uses_action(chart, "wander") ? (uses_action(chart, "flee") ? FIGURE_HERO : FIGURE_ZOMBIE)
           : uses_action(chart, "attack") && !uses_action(chart, "patrol") ? FIGURE_MONSTER
                                                                           : FIGURE_GUARD;
}

// The scene's lengths are its own, so scenery is sized by its first agent.
static float first_radius(wits_world* world) {
    return wits_world_index_count(world) ? wits_crowd_radius(wits_world_crowd(world), wits_world_agent_at(world, 0))
                                         : USUAL_RADIUS;
}

static bool has_agent_to_follow(const wits_world* world, int followed, wits_error* error) {
    if (followed < wits_world_index_count(world)) {
        return true;
    }
    *error = (wits_error){.status = WITS_INVALID};
    snprintf(error->message, sizeof error->message, "there is no agent %d to follow; the scene has %d, numbered from 0",
             followed, wits_world_index_count(world));
    return false;
}

static void close_viewer(void* data) {
    viewer* self = data;
    inspector_close(self->inspector);
    wits_scene_destroy(self->scene);
    wits_workers_destroy(self->workers);
    arrfree(self->blows);
    free(self->path);
    free(self->looks);
    free(self->kinds);
    free(self);
}

static wits_status run_tick(void* data, const tick_input* input, wits_time elapsed, wits_error* error) {
    viewer* self = data;
    (void)input;
    wits_status status = wits_world_step(self->world, elapsed, error);
    const wits_crowd* crowd = wits_world_crowd(self->world);
    float now = (float)wits_time_to_seconds(wits_world_time(self->world));
    int count = 0;
    const wits_world_event* events = wits_world_events(self->world, &count);
    for (const wits_world_event* event = events; event < events + count; event++) {
        actor_look* look = &self->looks[event->agent.index % (uint32_t)self->look_count];
        look->swung_at = event->kind == WITS_WORLD_SWING ? now : look->swung_at;
        look->died_at = event->kind == WITS_WORLD_DIED ? now : look->died_at;
        if (event->kind == WITS_WORLD_HIT) {
            look->hit_at = now;
            arrput(self->blows, wits_crowd_position(crowd, event->agent));
        }
    }
    tracers_take_shots(&self->tracers, self->world, now);
    return status;
}

// The inspector comes before the grounds, whose meshes must be the last.
static bool furnish(viewer* self, stage* on, wits_error* error) {
    float radius = first_radius(self->world);
    self->look_count = MAX(1, wits_world_index_count(self->world));
    self->looks = NEW(actor_look, self->look_count);
    self->kinds = NEW(figure_kind, wits_world_kind_count(self->world));
    for (int kind = 0; kind < wits_world_kind_count(self->world); kind++) {
        self->kinds[kind] = figure_for(self->world, kind);
    }
    simulation subject = {self->scene, self->path,  self,
                          run_tick,    self->looks, .looks_size = (size_t)self->look_count * sizeof(actor_look)};
    self->inspector = inspector_open(on, subject, radius > 0 ? radius / USUAL_RADIUS : 1, error);
    return self->inspector && grounds_make(&self->grounds, wits_scene_level(self->scene), radius, on->renderer, error);
}

static wits_workers* start_workers(void) {
    wits_workers_options options;
    wits_workers_options_init(&options);
    options.count = MIN((int)sysconf(_SC_NPROCESSORS_ONLN), MOST_THREADS);
    return wits_workers_create(&options, NULL);
}

// The window has nothing to show until the level is baked.
static bool print_progress(int tiles_done, int tile_count, void* context) {
    (void)context;
    if (isatty(STDERR_FILENO)) {
        fputs("\033[K", stderr);
        if (tiles_done < tile_count) {
            fprintf(stderr, "Baking tile %d of %d\r", tiles_done + 1, tile_count);
        }
    }
    return true;
}

static void* open_viewer(stage* on, const char* file, wits_error* error) {
    wits_scene_options options;
    wits_scene_options_init(&options);
    options.seed = on->seed;
    options.level = on->level;
    on->level = NULL;
    viewer* self = NEW(viewer, 1);
    self->path = text_of("%s", file);
    options.workers = self->workers = start_workers();
    options.bake_progress = print_progress;
    self->scene = wits_load_scene(file, &options, error);
    self->world = wits_scene_world(self->scene);
    if (!self->scene || !has_agent_to_follow(self->world, on->followed, error) || !furnish(self, on, error)) {
        close_viewer(self);
        return NULL;
    }
    self->lookout = lookout_over(&self->grounds, on->followed);
    return self;
}

static bool pass_time(viewer* self, stage* on, wits_error* error) {
    progress made;
    bool is_sound = inspector_advance(self->inspector, on, &(tick_input){{0}}, &made, error);
    for (int i = 0; !made.has_jumped && i < LENGTH_OF(self->blows); i++) {
        particles_burst(&on->particles,
                        (burst){plus(self->blows[i], xyz(0, 1.2f, 0)), {0, 2, 0}, 8, GOLD, 3, 0.18f, 0.5f, 9, 0.8f});
    }
    CUT_TO(self->blows, 0);
    self->now = (float)wits_time_to_seconds(wits_world_time(self->world)) + made.ahead;
    return is_sound;
}

static float since(const viewer* self, float moment) {
    return moment > 0 ? self->now - moment : 9;
}

static wits_vec3 foot_of(const wits_crowd* crowd, wits_agent_id agent, float unit) {
    wits_vec3 foot = wits_crowd_position(crowd, agent);
    wits_vec3 from;
    wits_vec3 to;
    wits_crowd_link(crowd, agent, &from, &to);
    float length = length_of(minus(to, from));
    bool is_straight = wits_crowd_link_arc(crowd, agent, NULL, 0) == 2;
    return is_straight && length > 0 ? leap_between(from, to, length_of(minus(foot, from)) / length, unit) : foot;
}

static void arm_soldier(const viewer* self, wits_agent_id agent, float since_swing, pose* how) {
    bool has_gun = is_gun(self->world, wits_world_kind_of(self->world, agent), wits_world_weapon(self->world, agent));
    how->weapon = has_gun ? WEAPON_RIFLE : WEAPON_SWORD;
    if (has_gun) {
        how->strike = 0;
        how->recoil = fmaxf(0, 1 - since_swing / RECOIL_SECONDS);
        how->menace = clamped(4 * (AIM_SECONDS - since_swing), 0, 1);
    }
}

static void draw_agent(viewer* self, stage* on, wits_agent_id agent) {
    const wits_crowd* crowd = wits_world_crowd(self->world);
    const actor_look* look = &self->looks[agent.index % (uint32_t)self->look_count];
    int kind = wits_world_kind_of(self->world, agent);
    wits_vec3 facing = wits_crowd_facing(crowd, agent);
    float scale = wits_crowd_radius(crowd, agent) / 0.42f;
    bool is_alive = wits_world_is_alive(self->world, agent);
    wits_posture posture = {0};
    wits_senses_posture(wits_world_senses(self->world), agent, &posture);
    pose how = {foot_of(crowd, agent, self->grounds.unit),
                atan2f(facing.x, facing.z),
                scale,
                blended(colour_of_agent(self->world, agent), STONE, is_alive ? 0 : 0.55f),
                .glow = 1 - 5 * since(self, look->hit_at),
                self->now + 9 * scatter((int)agent.index),
                length_of(wits_crowd_velocity(crowd, agent)) / scale,
                .strike = fminf(1, since(self, look->swung_at) / SWING_SECONDS),
                .fall = is_alive ? 0 : 2 * since(self, look->died_at),
                .kneel = fminf(1, 2 * posture.crouch)};
    if (self->kinds[kind] == FIGURE_SOLDIER) {
        arm_soldier(self, agent, since(self, look->swung_at), &how);
    }
    bool is_speck = wits_world_index_count(self->world) > MOST_WITHOUT_SPECKS &&
                    length_of(minus(how.foot, on->camera.eye)) > SPECK_DISTANCE * scale;
    // It goes with the floor that it stands on.
    if (!cutaway_removes(&self->lookout.cut, on->camera.eye, how.foot)) {
        figures_draw(&on->figures, on->renderer, is_speck ? FIGURE_DISTANT : self->kinds[kind], how);
    }
}

static bool run_viewer(void* data, stage* on, wits_error* error) {
    viewer* self = data;
    bool is_sound = pass_time(self, on, error);
    wits_agent_id followed = selection_followed(*inspector_selection(self->inspector), self->world, (wits_agent_id){0});
    lookout_steer(&self->lookout, self->world, followed, on);
    camera_shift(&on->camera, inspector_picture_shift(self->inspector, &on->ui));
    grounds_draw(&self->grounds, on->renderer);
    for (int i = 0; i < wits_world_index_count(self->world); i++) {
        wits_agent_id agent = wits_world_agent_at(self->world, i);
        if (agent.generation) {
            draw_agent(self, on, agent);
        }
    }
    tracers_draw(&self->tracers, self->world, sketch_through(&on->camera, &on->ui), self->now,
                 self->now - (float)wits_time_to_seconds(wits_world_time(self->world)));
    inspector_draw_overlays(self->inspector, on);
    scene_hud_draw(on, self->scene, &self->lookout, self->inspector);
    inspector_draw_panels(self->inspector, on);
    return is_sound;
}

const game scene_game = {"scene", "Scene", "", open_viewer, close_viewer, run_viewer, .has_inspector = true};
