// Perception settings for each kind of agent: sight, hearing, memory and team (faction).
#include "base/error.h"
#include "base/options.h"
#include "nav/level/level.h"
#include "sense/memory.h"
#include "sense/owner.h"

#define DEFAULT_LOSE_SHARE 1.25f
#define DEFAULT_HEIGHT_SHARE 0.9f // Of the headroom for a height, and of the height for an eye.
#define FLAT_HEADROOM 2.0f

static const wits_perception default_perception = {.sight_range = WITS_AUTO,
                                                   .lose_range = WITS_AUTO,
                                                   .sight_angle = 2 * WITS_PI,
                                                   .memory = 10,
                                                   .team = -1,
                                                   .height = WITS_AUTO,
                                                   .eye_height = WITS_AUTO,
                                                   .memory_count = WITS_DEFAULT_MEMORY_COUNT,
                                                   .calm_time = WITS_DEFAULT_CALM_TIME};

void wits_perception_fill(wits_perception* perception, size_t size) {
    wits_options_give(perception, size, &default_perception, sizeof default_perception);
}

static wits_status check_range(const char* name, float range, wits_error* error) {
    return range == WITS_AUTO ? WITS_OK : wits_check_setting(name, range, 0, error);
}

static wits_status take_perception(wits_perception* ours, const wits_perception* theirs, wits_error* error) {
    *ours = default_perception;
    if (wits_options_take(ours, sizeof *ours, theirs, "wits_perception", error) ||
        check_range("sight_range", ours->sight_range, error) || check_range("lose_range", ours->lose_range, error) ||
        wits_check_setting("sight_angle", ours->sight_angle, 0, error) ||
        (ours->height != WITS_AUTO && wits_check_setting("height", ours->height, WITS_SMALLEST_SETTING, error)) ||
        (ours->eye_height != WITS_AUTO &&
         wits_check_setting("eye_height", ours->eye_height, WITS_SMALLEST_SETTING, error)) ||
        wits_check_setting("hearing", ours->hearing, 0, error) ||
        wits_check_setting("memory", ours->memory, 0, error) ||
        wits_check_setting("notice_time", ours->notice_time, 0, error) ||
        wits_check_setting("calm_time", ours->calm_time, 0, error)) {
        return WITS_INVALID;
    }
    ours->size = sizeof *ours;
    if (ours->memory_count < 1 || ours->memory_count > WITS_MAX_MEMORIES) {
        return wits_fail(error, WITS_INVALID, "memory_count must be from 1 to %d, not %d", WITS_MAX_MEMORIES,
                         ours->memory_count);
    }
    if (ours->lose_range != WITS_AUTO && (ours->sight_range == WITS_AUTO || ours->lose_range < ours->sight_range)) {
        return wits_fail(error, WITS_INVALID, "lose_range needs a range of sight, and must be at least that");
    }
    return ours->team >= -1 ? WITS_OK : wits_fail(error, WITS_INVALID, "team must be -1 or more, not %d", ours->team);
}

static void set_kind_heights(wits_senses* senses, wits_sense_kind* kind) {
    bool is_baked = senses->level && wits_is_baked(&senses->level->geometry);
    float headroom = is_baked ? senses->level->geometry.settings.height : FLAT_HEADROOM;
    kind->height = kind->given.height != WITS_AUTO ? kind->given.height : DEFAULT_HEIGHT_SHARE * headroom;
    kind->eye_height =
        kind->given.eye_height != WITS_AUTO ? kind->given.eye_height : DEFAULT_HEIGHT_SHARE * kind->height;
    senses->shortest = senses->shortest > 0 ? wits_minf(senses->shortest, kind->height) : kind->height;
    senses->tallest = wits_maxf(senses->tallest, wits_maxf(kind->height, kind->eye_height));
}

// After a failure the kind is unchanged.
static wits_status describe_senses(wits_senses* senses, int number, const wits_perception* perception,
                                   bool is_sight_wanted, wits_error* error) {
    wits_perception given;
    wits_status status = take_perception(&given, perception, error);
    float range = given.sight_range != WITS_AUTO ? given.sight_range : is_sight_wanted ? INFINITY : 0;
    if (status) {
        return status;
    }
    wits_sense_kind* kind = &senses->kinds.items[number];
    kind->given = given;
    set_kind_heights(senses, kind);
    kind->is_sight_wanted = is_sight_wanted;
    kind->sight_range = range;
    kind->lose_range = given.lose_range != WITS_AUTO && range > 0 ? given.lose_range : DEFAULT_LOSE_SHARE * range;
    kind->least_alignment = wits_cone_cosine(given.sight_angle);
    kind->memory = wits_time_from_seconds(given.memory);
    int team = given.team >= 0 ? given.team : wits_lone_team_of_kind(number);
    senses->has_new_relations |= team != kind->team;
    kind->team = team;
    return WITS_OK;
}

wits_status wits_senses_prepare_kind(wits_senses* senses, const wits_perception* perception, bool is_sight_wanted,
                                     wits_error* error) {
    if (senses->kinds.count == WITS_MAX_KINDS) {
        return wits_fail(error, WITS_TOO_LARGE, "there can be up to %d kinds of agent", WITS_MAX_KINDS);
    }
    if (!WITS_RESERVE(&senses->allocator, senses->kinds, senses->kinds.count + 1)) {
        return wits_fail_memory(error);
    }
    senses->kinds.items[senses->kinds.count] = (wits_sense_kind){0};
    return describe_senses(senses, senses->kinds.count, perception, is_sight_wanted, error);
}

int wits_senses_add_kind(wits_senses* senses, const wits_perception* perception, wits_error* error) {
    if (!senses || senses->is_owned) {
        wits_fail(error, WITS_INVALID,
                  senses ? "these senses are a world's; use wits_world_add_kind" : "a kind needs senses");
        return -1;
    }
    return wits_senses_prepare_kind(senses, perception, true, error) ? -1 : wits_senses_commit_kind(senses);
}

static bool has_sense_kind(const wits_senses* senses, int kind) {
    return senses && kind >= 0 && kind < senses->kinds.count;
}

wits_status wits_senses_set_kind(wits_senses* senses, int kind, const wits_perception* perception, wits_error* error) {
    return has_sense_kind(senses, kind)
               ? describe_senses(senses, kind, perception, senses->kinds.items[kind].is_sight_wanted, error)
               : wits_fail(error, WITS_INVALID, "there is no kind %d", kind);
}

wits_status wits_senses_want_sight(wits_senses* senses, int kind, bool is_wanted, wits_error* error) {
    return describe_senses(senses, kind, &senses->kinds.items[kind].given, is_wanted, error);
}
