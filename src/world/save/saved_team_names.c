// Fits a save's hostility to a world whose kinds and teams may have been edited, and so renumbered.
#include "world/save/saved.h"

enum {
    UNNAMED_TEAM = -2
};

// Whether the save holds a team's number anywhere but in its kinds.
static bool needs_team_names(const wits_world* world) {
    return world->teams.count > 0 && (world->has_team_table || wits_senses_has_more_than_hunts(world->senses) ||
                                      world->senses->sounds.count > 0 || world->shots.flights.count > 0);
}

// By a saved team's number. One that has no name keeps its number, and one that has gone gets -1.
static bool reserve_team_fits(wits_world_save_job* job, int count) {
    if (!wits_serializer_had_memory(job->stream, WITS_RESERVE(job->stream->allocator, job->teams, count))) {
        return false;
    }
    for (; job->teams.count < count; job->teams.count++) {
        job->teams.items[job->teams.count] = (wits_saved_name){UNNAMED_TEAM, false};
    }
    return true;
}

static void refuse_edited_team(const wits_world_save_job* job, const char* name) {
    if (job->fit != WITS_FIT_EDITED) {
        wits_serializer_fail(job->stream, WITS_INVALID, "the team '%s' has been edited since this %s", name,
                             job->stream->name);
    }
}

static void fit_saved_team(wits_world_save_job* job, const char* name, wits_named_team saved) {
    int found = wits_names_find(&job->world->team_names, name, strlen(name));
    wits_named_team present = found < 0 ? (wits_named_team){-1, 0} : job->world->teams.items[found];
    if (reserve_team_fits(job, saved.number + 1)) {
        job->teams.items[saved.number] = (wits_saved_name){present.number, present.digest != saved.digest};
    }
    if (present.digest != saved.digest || (found >= 0 && present.number != saved.number)) {
        refuse_edited_team(job, name);
    }
}

static void serialize_named_teams(wits_serializer* stream, void* context) {
    wits_world_save_job* job = context;
    int count = job->world->teams.count;
    wits_serialize_count(stream, &count, WITS_MAX_TEAMS);
    for (int i = 0; !stream->status && i < count; i++) {
        const char* name = wits_is_reading(stream) ? "" : job->world->team_names.list.items[i];
        wits_named_team team = wits_is_reading(stream) ? (wits_named_team){0} : job->world->teams.items[i];
        wits_serialize_name(stream, &name);
        wits_serialize_int(stream, &team.number, 0, WITS_MAX_TEAMS - 1);
        wits_serialize_bits(stream, &team.digest);
        if (wits_is_reading(stream)) {
            fit_saved_team(job, name, team);
        }
    }
}

void wits_serialize_team_names(wits_world_save_job* job) {
    WITS_UNHASHED(job->stream, wits_serialize_section(job->stream, WITS_SECTION_TEAM_NAMES,
                                                      needs_team_names(job->world), serialize_named_teams, job));
}

static int fit_of_number(const wits_saved_names* fits, int number) {
    return number < fits->count && fits->items[number].number != UNNAMED_TEAM ? fits->items[number].number : number;
}

// The game's changes come from the save, except for the parties in `takes_present`, which are new or have been edited.
static bool fit_parties(wits_parties* saved, const wits_parties* present, const wits_saved_names* fits,
                        const bool* takes_present, const wits_allocator* allocator) {
    wits_parties fitted = {0};
    bool has_room = true;
    for (int number = 0; number < saved->count; number++) {
        int own = fit_of_number(fits, number);
        for (int i = 0; own >= 0 && !takes_present[own] && i < saved->items[number].foes.count; i++) {
            int other = fit_of_number(fits, saved->items[number].foes.items[i]);
            has_room &= other < 0 || wits_parties_relate(&fitted, allocator, own, other, true);
        }
    }
    for (int number = 0; number < present->count; number++) {
        for (int i = 0; takes_present[number] && i < present->items[number].foes.count; i++) {
            has_room &= wits_parties_relate(&fitted, allocator, number, present->items[number].foes.items[i], true);
        }
    }
    WITS_SWAP(*saved, fitted);
    wits_parties_release(&fitted, allocator);
    return has_room;
}

static bool fit_hunters(const wits_world_save_job* job, bool* takes_present) {
    memset(takes_present, true, (size_t)job->world->kinds.count);
    for (int i = 0; i < job->kinds.count; i++) {
        takes_present[job->kinds.items[i].number] = job->kinds.items[i].is_edited;
    }
    return fit_parties(&job->state->senses->hunters, &job->world->senses->hunters, &job->kinds, takes_present,
                       job->stream->allocator);
}

// Only a team whose scene gives it enemies has anything to bring that the save may lack.
static bool fit_teams(const wits_world_save_job* job, bool* takes_present) {
    memset(takes_present, false, WITS_MAX_TEAMS);
    for (int i = 0; i < job->world->teams.count; i++) {
        takes_present[job->world->teams.items[i].number] = job->world->teams.items[i].digest != 0;
    }
    for (int i = 0; i < job->teams.count; i++) {
        wits_saved_name fit = job->teams.items[i];
        if (fit.number >= 0) {
            takes_present[fit.number] = fit.is_edited;
        }
    }
    for (int i = 0; i < job->world->teams.count; i++) {
        if (takes_present[job->world->teams.items[i].number]) {
            refuse_edited_team(job, job->world->team_names.list.items[i]);
        }
    }
    return fit_parties(&job->state->senses->teams, &job->world->senses->teams, &job->teams, takes_present,
                       job->stream->allocator);
}

// Where the team has gone, as when it is renamed, the team of `kind` stands in. That may be -1, for none.
static int fit_of_team(const wits_world_save_job* job, int team, int kind) {
    int own_kind = wits_kind_of_lone_team(team);
    if (own_kind >= 0 && own_kind < job->kinds.count) {
        return wits_lone_team_of_kind(job->kinds.items[own_kind].number);
    }
    int fitted = team < 0 ? team : fit_of_number(&job->teams, team);
    return team >= 0 && fitted < 0 && kind >= 0 ? job->world->senses->kinds.items[kind].team : fitted;
}

static void fit_sounds_and_flights(const wits_world_save_job* job) {
    const wits_senses* saved = job->state->senses;
    for (int i = 0; i < saved->sounds.count; i++) {
        wits_sound* sound = &saved->sounds.items[i];
        int kind = wits_senses_hold(saved, sound->maker) ? saved->kinds_of[sound->maker.index] : -1;
        sound->team = fit_of_team(job, sound->team, kind);
    }
    for (int i = 0; i < job->state->shots.flights.count; i++) {
        wits_flight* flight = &job->state->shots.flights.items[i];
        flight->team = fit_of_team(job, flight->team, flight->fired.kind);
    }
}

void wits_fit_hostility(const wits_world_save_job* job) {
    bool takes_present[WITS_MAX_TEAMS];
    wits_serializer_had_memory(job->stream, fit_hunters(job, takes_present) && fit_teams(job, takes_present));
    fit_sounds_and_flights(job);
    wits_senses* saved = job->state->senses;
    for (int i = 0; i < saved->allegiances.count; i++) {
        wits_allegiance* own = &saved->allegiances.items[i];
        int team = own->has_team ? fit_of_number(&job->teams, own->team) : -1;
        own->has_team = team >= 0;
        own->team = wits_maxi(team, 0);
    }
}
