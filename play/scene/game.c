// Shows any scene as it runs.
#include <wits/load_scene.h>

#include "engine/stage.h"
#include "scene/grounds.h"
#include "scene/lookout.h"

#include <stdio.h>

#define TICK (WITS_SECOND / 60)
#define SWING_SECONDS 0.7f
#define SPECK_DISTANCE 90 // In heights of a figure.

enum {
    MOST_LISTED_KINDS = 12
};

// What a figure's motion needs, beyond what the world keeps. The moments are on the stage's clock.
typedef struct actor_look {
    float swung_at, hit_at, died_at;
    float speed;
} actor_look;

typedef struct viewer {
    wits_scene* scene;
    wits_world* world;
    grounds grounds;
    lookout lookout;
    actor_look* looks;  // By agent's index.
    figure_kind* kinds; // By kind.
    wits_time owed;
    wits_error failure; // Of the first chart that failed.
} viewer;

static colour colour_of(int kind) {
    static const colour colours[] = {GOLD, BLUE, RED, PLUM, TEAL, ORANGE, LIME, CREAM};
    return colours[kind % COUNT_OF(colours)];
}

// A scene does not say how its agents look, so that is told from what they do.
static figure_kind figure_for(const wits_chart* chart) {
    int wander = chart ? wits_chart_find(chart, WITS_ACTION, "wander", NULL) : -1;
    return !chart                                                                ? FIGURE_HERO
           : wander >= 0 && wits_chart_is_used(chart, WITS_ACTION, wander, NULL) ? FIGURE_ZOMBIE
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
    wits_scene_destroy(self->scene);
    g_free(self->looks);
    g_free(self->kinds);
    g_free(self);
}

static void* open_viewer(stage* on, const char* file, wits_error* error) {
    wits_scene_options options;
    wits_scene_options_init(&options);
    options.seed = on->seed;
    viewer* self = g_new0(viewer, 1);
    self->scene = wits_load_scene(file, &options, error);
    self->world = self->scene ? wits_scene_world(self->scene) : NULL;
    if (!self->scene || !has_agent_to_follow(self->world, on->followed, error) ||
        !grounds_make(&self->grounds, wits_scene_level(self->scene), first_radius(self->world), on->renderer, error)) {
        close_viewer(self);
        return NULL;
    }
    self->lookout = lookout_over(&self->grounds, on->followed);
    self->looks = g_new(actor_look, (gsize)wits_world_index_count(self->world));
    for (int i = 0; i < wits_world_index_count(self->world); i++) {
        self->looks[i] = (actor_look){-9, -9, -9, 0};
    }
    self->kinds = g_new(figure_kind, (gsize)wits_world_kind_count(self->world));
    for (int kind = 0; kind < wits_world_kind_count(self->world); kind++) {
        self->kinds[kind] = figure_for(wits_world_kind_chart(self->world, kind));
    }
    return self;
}

static void note_events(viewer* self, stage* on) {
    int count = 0;
    const wits_world_event* events = wits_world_events(self->world, &count);
    for (const wits_world_event* event = events; event < events + count; event++) {
        if (event->kind == WITS_WORLD_SWING) {
            self->looks[event->agent.index].swung_at = on->clock;
        } else if (event->kind == WITS_WORLD_DIED) {
            self->looks[event->agent.index].died_at = on->clock;
        } else if (event->kind == WITS_WORLD_HIT) {
            self->looks[event->agent.index].hit_at = on->clock;
            wits_vec3 chest = plus(wits_crowd_position(wits_world_crowd(self->world), event->agent), xyz(0, 1.2f, 0));
            particles_burst(&on->particles, (burst){chest, {0, 2, 0}, 8, GOLD, 3, 0.18f, 0.5f, 9, 0.8f});
        }
    }
}

static bool pass_time(viewer* self, stage* on, wits_error* error) {
    for (self->owed += on->elapsed; self->owed >= TICK; self->owed -= TICK) {
        wits_status status = wits_world_step(self->world, TICK, error);
        if (status && status != WITS_FAILED) {
            return false;
        }
        if (status && !self->failure.status) {
            self->failure = *error;
            on->has_failed = true;
            print_fault(error);
        }
        note_events(self, on);
    }
    return true;
}

static void draw_agent(viewer* self, stage* on, wits_agent_id agent) {
    const wits_crowd* crowd = wits_world_crowd(self->world);
    actor_look* look = &self->looks[agent.index];
    int kind = wits_world_kind_of(self->world, agent);
    wits_vec3 facing = wits_crowd_facing(crowd, agent);
    float scale = wits_crowd_radius(crowd, agent) / 0.42f;
    look->speed += (length_of(wits_crowd_velocity(crowd, agent)) / scale - look->speed) * fminf(1, 8 * on->seconds);
    pose how = {wits_crowd_position(crowd, agent),
                atan2f(facing.x, facing.z),
                scale,
                colour_of(kind),
                .glow = 1 - 5 * (on->clock - look->hit_at),
                on->clock + 9 * scatter((int)agent.index),
                look->speed,
                .strike = fminf(1, (on->clock - look->swung_at) / SWING_SECONDS),
                .fall = wits_world_is_alive(self->world, agent) ? 0 : 2 * (on->clock - look->died_at)};
    bool is_speck = length_of(minus(how.foot, on->camera.eye)) > SPECK_DISTANCE * scale;
    if (how.foot.y <= self->lookout.ceiling) {
        figures_draw(&on->figures, on->renderer, is_speck ? FIGURE_DISTANT : self->kinds[kind], how);
    }
}

static void draw_legend(const viewer* self, ui* screen, const int* living) {
    int kinds = MIN(wits_world_kind_count(self->world), MOST_LISTED_KINDS);
    type title = {22, CREAM, .is_bold = true};
    type label = {.size = 16, CREAM};
    float width = ui_text_width(screen, title, wits_scene_title(self->scene));
    for (int kind = 0; kind < kinds; kind++) {
        width = fmaxf(width, ui_text_width(screen, label, wits_world_kind_name(self->world, kind)));
    }
    width += 130;
    ui_panel(screen, (rect){16, 16, width, 62 + 26 * (float)kinds});
    ui_text(screen, (point){32, 43}, title, "%s", wits_scene_title(self->scene));
    ui_text(screen, (point){width, 45}, (type){15, MIST, .align = ALIGN_RIGHT}, "%.0f s",
            wits_time_to_seconds(wits_world_time(self->world)));
    for (int kind = 0; kind < kinds; kind++) {
        float y = 78 + 26 * (float)kind;
        ui_box(screen, (rect){32, y - 7, 14, 14}, 7, colour_of(kind));
        ui_text(screen, (point){56, y}, label, "%s", wits_world_kind_name(self->world, kind));
        ui_text(screen, (point){width, y}, (type){16, MIST, .align = ALIGN_RIGHT}, "%d", living[kind]);
    }
    const char* note = self->failure.status ? self->failure.message : lookout_help(&self->lookout);
    type small = {15, self->failure.status ? ORANGE : CREAM, .align = ALIGN_CENTRE};
    width = ui_text_width(screen, small, note) + 36;
    ui_panel(screen, (rect){(screen->size.x - width) / 2, screen->size.y - 52, width, 36});
    ui_text(screen, (point){screen->size.x / 2, screen->size.y - 34}, small, "%s", note);
}

static bool run_viewer(void* data, stage* on, wits_error* error) {
    viewer* self = data;
    int living[MOST_LISTED_KINDS] = {0};
    bool is_sound = pass_time(self, on, error);
    lookout_steer(&self->lookout, self->world, on);
    grounds_draw(&self->grounds, on->renderer);
    for (int i = 0; i < wits_world_index_count(self->world); i++) {
        wits_agent_id agent = wits_world_agent_at(self->world, i);
        int kind = wits_world_kind_of(self->world, agent);
        draw_agent(self, on, agent);
        if (kind < MOST_LISTED_KINDS) {
            living[kind] += wits_world_is_alive(self->world, agent);
        }
    }
    draw_legend(self, &on->ui, living);
    return is_sound;
}

const game scene_game = {"scene", "Scene", "", open_viewer, close_viewer, run_viewer};
