#include "arena/effects.h"

#define EARSHOT 14.0f
#define SPRAYS_A_SECOND 14

static void tell_hit(const arena_view* view, stage* on, arena_news news, wits_vec3 chest) {
    role victim = view_costume(view, news.agent)->role;
    colour paint = victim == ROLE_HERO ? RED : victim == ROLE_ZOMBIE ? LIME : GOLD;
    sound_play(on->sound, victim == ROLE_HERO ? SOUND_HURT : SOUND_THUD, victim == ROLE_MONSTER ? 0.7f : 1);
    particles_burst(&on->particles, (burst){chest, {0, 2, 0}, 12, paint, 4, 0.2f, 0.5f, 9, 0.6f});
}

static void tell_blow(const arena_view* view, stage* on, arena_news news) {
    const costume* dress = view_costume(view, news.agent);
    wits_vec3 foot = arena_position(view->model, news.agent);
    wits_vec3 facing = wits_crowd_facing(wits_world_crowd(view->model->world), news.agent);
    if (dress->weapon == WEAPON_HAMMER) {
        sound_play(on->sound, SOUND_BURST, 0.9f / dress->scale);
        particles_burst(
            &on->particles,
            (burst){plus(foot, times(facing, 1.3f * dress->scale)), {0, 2, 0}, 18, SAND, 4, 0.3f, 0.6f, 10, 0});
        return;
    }
    sound_play(on->sound, SOUND_SWISH, dress->role == ROLE_HERO ? 1.1f : 0.8f);
    for (int i = -7; dress->role == ROLE_HERO && i <= 7; i++) {
        float angle = atan2f(facing.x, facing.z) + 0.17f * (float)i;
        wits_vec3 out = xyz(sinf(angle), 0, cosf(angle));
        particles_burst(&on->particles, (burst){plus(foot, plus(times(out, 1.4f), xyz(0, 1, 0))), times(out, 3), 2,
                                                WHITE, 0.2f, 0.26f, 0.22f, 0, 1});
    }
}

static void trace(const arena_view* view, const stage* on, arena_news news) {
    static const char* const words[MOMENTS] = {
        [MOMENT_SWING] = "swings", [MOMENT_HIT] = "is hit",           [MOMENT_DEATH] = "is out",
        [MOMENT_SHOUT] = "shouts", [MOMENT_TAKE_KEY] = "has the key", [MOMENT_DOOR_MOVES] = "moves",
        [MOMENT_ROAR] = "roars"};
    const wits_world* world = view->model->world;
    if (words[news.kind]) {
        stage_trace(on, "arena %s %u %s", wits_world_kind_name(world, wits_world_kind_of(world, news.agent)),
                    news.agent.index, words[news.kind]);
    }
}

void arena_effects_tell(const arena_view* view, stage* on, arena_news news) {
    wits_vec3 chest = plus(arena_position(view->model, news.agent), xyz(0, 0.65f * view_height(view, news.agent), 0));
    trace(view, on, news);
    if (length_of(minus(chest, view->camera.focus)) > EARSHOT) {
        return;
    }
    switch (news.kind) {
    case MOMENT_BLOW: tell_blow(view, on, news); break;
    case MOMENT_HIT: tell_hit(view, on, news, chest); break;
    case MOMENT_HEAL:
        particles_burst(&on->particles, (burst){chest, {0, 2, 0}, 6, LIME, 1.5f, 0.2f, 0.9f, 0, 1});
        break;
    case MOMENT_SHOUT: sound_play(on->sound, SOUND_ALARM, 1); break;
    case MOMENT_PUSH_DOOR: sound_play(on->sound, SOUND_THUD, 0.6f); break;
    case MOMENT_DOOR_MOVES: sound_play(on->sound, SOUND_LAUNCH, 0.5f); break;
    case MOMENT_ROAR:
        sound_play(on->sound, SOUND_ROAR, 0.7f + 0.15f * clamped(news.amount, 0, MOODS));
        particles_burst(
            &on->particles,
            (burst){
                chest, {0, 2, 0}, 30, colour_of_mood(arena_mood_of(view->model, news.agent)), 6, 0.3f, 0.7f, 3, 0.7f});
        break;
    case MOMENT_TAKE_KEY:
    case MOMENT_CHEER:
        sound_play(on->sound, news.kind == MOMENT_CHEER ? SOUND_WIN : SOUND_CHIME, 1);
        particles_burst(&on->particles, (burst){chest, {0, 5, 0}, 60, GOLD, 5, 0.25f, 1.4f, 8, 0.8f});
        break;
    case MOMENT_DEATH:
        if (news.agent.index == view->model->hero.index && arena_phase_of(view->model) == ARENA_LOST) {
            sound_play(on->sound, SOUND_LOSE, 1);
        }
        break;
    default: break;
    }
}

void arena_effects_idle(const arena_view* view, stage* on) {
    int count = (int)(view->now * SPRAYS_A_SECOND) - (int)((view->now - on->seconds) * SPRAYS_A_SECOND);
    wits_vec3 spout = plus(arena_place(view->model, "fountain"), xyz(0, 1.5f, 0));
    particles_burst(&on->particles, (burst){spout, {0, 3.4f, 0}, 3 * count, 0xbdeeffffU, 1.1f, 0.16f, 1.1f, 8, 0.5f});
    if (arena_phase_of(view->model) == ARENA_SEEKING) {
        wits_vec3 key = plus(arena_place(view->model, "key"), xyz(0, 1.2f, 0));
        particles_burst(&on->particles, (burst){key, {0, 0.8f, 0}, count, GOLD, 1, 0.12f, 1.2f, 0, 1});
    }
}
