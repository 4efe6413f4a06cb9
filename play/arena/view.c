#include "arena/view.h"

#define FOLLOW_THROUGH 0.3f // Seconds of a swing after its blow.
#define BLOW_SHARE 0.68f    // How far through a figure's strike the blow lands.

arena_view arena_view_make(const arena_model* model, const arena_model* spare, stage* on) {
    arena_view made = {model, .cast = cast_of(spare)};
    wits_vec3 low;
    wits_vec3 high;
    wits_level_bounds(wits_scene_level(model->scene), &low, &high);
    made.scenery = arena_scenery_make(spare, made.cast, on->renderer);
    made.watched = on->followed >= 0 ? wits_world_agent_at(model->world, on->followed) : model->hero;
    made.camera = follow_camera_make(low, high, arena_position(model, made.watched));
    return made;
}

void arena_view_release(arena_view* self) {
    arena_scenery_release(&self->scenery);
    arrfree(self->cast);
}

const costume* view_costume(const arena_view* self, wits_agent_id agent) {
    return &self->cast[MAX(0, wits_world_kind_of(self->model->world, agent))];
}

const arena_look* view_look(const arena_view* self, wits_agent_id agent) {
    return &self->model->looks[agent.index % MOST_LOOKS];
}

float view_since(const arena_view* self, trace_of_event event) {
    return event.at > 0 ? self->now - event.at : 1000;
}

wits_vec3 view_foot(const arena_view* self, wits_agent_id agent) {
    wits_vec3 velocity = wits_crowd_velocity(wits_world_crowd(self->model->world), agent);
    return plus(arena_position(self->model, agent), times(velocity, self->ahead));
}

static float scale_of(const arena_view* self, wits_agent_id agent) {
    return view_costume(self, agent)->scale * (1 + 0.1f * (float)MAX(0, arena_mood_of(self->model, agent)));
}

float view_height(const arena_view* self, wits_agent_id agent) {
    return 1.9f * scale_of(self, agent);
}

static void move_camera(arena_view* self, stage* on, wits_agent_id watched) {
    follow_camera* rig = &self->camera;
    point drag = on->ui.input.other_drag;
    bool is_walking = length_of(wits_crowd_velocity(wits_world_crowd(self->model->world), self->model->hero)) > 1;
    rig->pan = times(rig->pan, watched.index != self->watched.index ? 0 : is_walking ? expf(-4 * on->seconds) : 1);
    self->watched = watched;
    follow_camera_zoom(rig, on->ui.input.wheel);
    follow_camera_move(rig, view_foot(self, watched), times(xyz(drag.x, 0, drag.y), -camera_unit_length(&on->camera)),
                       on->real_seconds);
    float shock = fmaxf(0, 1 - view_since(self, view_look(self, self->model->hero)->last[MOMENT_HIT]) / 0.25f);
    on->camera.target = plus(rig->focus, xyz(0.12f * shock * sinf(70 * self->now), 0.8f, -0.6f));
    on->camera.eye = plus(on->camera.target, times(xyz(0, 0.77f, 0.64f), rig->distance));
    on->camera.view = on->ui.shape == SCREEN_UPRIGHT ? 0.34f : 0.62f; // So that figures are about as large either way.
    camera_shift(&on->camera, self->shift);
}

// A swing is cut short if the attack is given up before its blow.
static float strike_of(const arena_view* self, wits_agent_id agent) {
    const arena_look* look = view_look(self, agent);
    float age = view_since(self, look->last[MOMENT_SWING]);
    float windup = look->last[MOMENT_SWING].amount;
    bool goes_on = view_costume(self, agent)->role == ROLE_HERO || look->started[DOING_ATTACK].at > 0;
    if (age >= windup) {
        bool has_landed = look->last[MOMENT_BLOW].at >= look->last[MOMENT_SWING].at;
        return goes_on || has_landed ? fminf(1, BLOW_SHARE + (1 - BLOW_SHARE) * (age - windup) / FOLLOW_THROUGH) : 0;
    }
    return goes_on ? BLOW_SHARE * age / windup : 0;
}

static float share_of(const arena_look* look, activity doing) {
    return look->started[doing].at > 0 ? 1.0f : 0.0f;
}

static pose pose_of(const arena_view* self, wits_agent_id agent) {
    wits_world* world = self->model->world;
    const arena_look* look = view_look(self, agent);
    const costume* dress = view_costume(self, agent);
    wits_vec3 facing = wits_crowd_facing(wits_world_crowd(world), agent);
    bool is_alive = wits_world_is_alive(world, agent);
    bool has_won = !is_alive && !arena_has_fallen(self->model, agent);
    float outcry = fminf(view_since(self, look->last[MOMENT_ROAR]), view_since(self, look->last[MOMENT_SHOUT]));
    pose how = {
        .foot = view_foot(self, agent),
        .yaw = has_won ? 0 : atan2f(facing.x, facing.z),
        .scale = scale_of(self, agent),
        .tint = dress->tint,
        .glow = 1 - 5 * view_since(self, look->last[MOMENT_HIT]),
        .clock = self->now + 9 * scatter((int)agent.index),
        .speed = length_of(wits_crowd_velocity(wits_world_crowd(world), agent)) / dress->scale,
        .strike = is_alive ? strike_of(self, agent) : 0,
        .cheer = has_won ? 1 : 0.8f * sinf(PI * clamped(outcry / 0.6f, 0, 1)),
        .fall = is_alive || has_won ? 0 : 2.5f * view_since(self, look->last[MOMENT_DEATH]),
        .weapon = dress->weapon,
        .crouch = fmaxf(share_of(look, DOING_CREEP), share_of(look, DOING_DOZE)),
        .menace = fmaxf(share_of(look, DOING_CHASE), fmaxf(share_of(look, DOING_ATTACK), share_of(look, DOING_FUMBLE))),
    };
    if (dress->role == ROLE_MONSTER) {
        arena_mood mood = arena_mood_of(self->model, agent);
        how.tint = is_alive ? colour_of_mood(mood) : STONE;
        how.glow = fmaxf(how.glow, is_alive && mood == MOOD_BERSERK ? 0.25f + 0.25f * sinf(14 * self->now) : 0);
    }
    return how;
}

static void draw_key(const arena_view* self, stage* on) {
    arena_phase phase = arena_phase_of(self->model);
    const arena_look* look = view_look(self, self->model->hero);
    wits_vec3 resting = plus(arena_place(self->model, "key"), xyz(0, 1.5f + 0.15f * sinf(2.5f * self->now), 0));
    wits_vec3 held = plus(view_foot(self, self->model->hero), xyz(0, 3, 0));
    if (phase == ARENA_SEEKING || phase == ARENA_CARRYING) {
        float taken = phase == ARENA_SEEKING ? 0 : eased(view_since(self, look->last[MOMENT_TAKE_KEY]) / 0.4f);
        renderer_draw(on->renderer, self->scenery.key,
                      (placement){between(resting, held, taken), 2 * self->now, .roll = 0.4f, 1.5f - 0.7f * taken,
                                  .glow = 0.45f});
    }
}

// It rattles when it is pushed in vain.
static float openness_of_door(const arena_view* self) {
    float moved = eased(view_since(self, view_look(self, self->model->door)->last[MOMENT_DOOR_MOVES]) / 0.5f);
    float pushed = view_since(self, view_look(self, self->model->hero)->last[MOMENT_PUSH_DOOR]);
    return arena_is_door_shut(self->model) ? 1 - moved + 0.05f * fmaxf(0, 1 - 2 * pushed) * sinf(40 * pushed) : moved;
}

void arena_view_draw(arena_view* self, stage* on, wits_agent_id watched, float ahead) {
    wits_world* world = self->model->world;
    self->ahead = ahead;
    self->now = (float)wits_time_to_seconds(wits_world_time(world)) + ahead;
    move_camera(self, on, watched);
    arena_scenery_draw(&self->scenery, on, openness_of_door(self));
    draw_key(self, on);
    for (int i = 0; i < wits_world_index_count(world); i++) {
        wits_agent_id agent = wits_world_agent_at(world, i);
        if (agent.generation && view_costume(self, agent)->role != ROLE_DOOR) {
            figures_draw(&on->figures, on->renderer, view_costume(self, agent)->figure, pose_of(self, agent));
        }
    }
}
