// Reads who is hostile to whom: a scene's `teams`, and each kind's `team`, `hunts` and `target_score`.
#include "scene/scene.h"

#include "base/error.h"
#include "base/hash.h"
#include "world/import.h"

// A team's number is that of the first kind in it. A kind that names none is in the team of its own name.
wits_status wits_scene_read_team(wits_scene_reader* reader, int kind, int* team) {
    const wits_value* teams = wits_value_find(&reader->tree.root, "teams");
    const wits_value* node = wits_value_find(&reader->kinds->items[kind], "team");
    const char* name = reader->kinds->items[kind].key;
    if (wits_value_map(teams, NULL, reader->error) || wits_value_text(node, &name, reader->error)) {
        return WITS_INVALID;
    }
    if (teams && node && !wits_value_find(teams, name)) {
        wits_guess guess = {.wrong = name, .length = strlen(name)};
        for (int i = 0; i < teams->count; i++) {
            wits_guess_offer(&guess, teams->items[i].key);
        }
        return wits_fail_unknown(reader->error, node->source, "team", &guess);
    }
    *team = wits_world_name_team(reader->scene->world, name, kind);
    return *team < 0 ? wits_fail_memory(reader->error) : WITS_OK;
}

// Reads a name or a list of names, of teams or of kinds. `digest` does not depend on their order.
static wits_status read_foes(wits_scene_reader* reader, const wits_value* node, int own, bool are_teams,
                             uint64_t* digest) {
    wits_world* world = reader->scene->world;
    bool is_list = node && node->kind == WITS_VALUE_LIST;
    for (int i = 0; i < (is_list ? node->count : node != NULL); i++) {
        const wits_value* item = is_list ? &node->items[i] : node;
        const char* name = NULL;
        if (wits_value_text(item, &name, reader->error)) {
            return WITS_INVALID;
        }
        int other = (are_teams ? wits_world_find_team : wits_world_find_kind)(world, name, reader->error);
        if (other < 0) {
            return wits_scene_locate_error(reader, item);
        }
        if ((are_teams ? wits_senses_set_hostile : wits_senses_set_hunts)(wits_world_senses(world), own, other, true)) {
            return wits_fail_memory(reader->error);
        }
        *digest += wits_hash_text(0, name, strlen(name));
    }
    return WITS_OK;
}

static wits_status read_team_table(wits_scene_reader* reader) {
    static const char* const keys[] = {"hostile", NULL};
    const wits_value* teams = wits_value_find(&reader->tree.root, "teams");
    wits_world* world = reader->scene->world;
    int count = wits_value_count(teams);
    if (wits_value_map(teams, NULL, reader->error)) {
        return WITS_INVALID;
    }
    if (count > WITS_MAX_TEAMS - WITS_MAX_KINDS) {
        return wits_fail_at(reader->error, WITS_TOO_LARGE, teams->items[WITS_MAX_TEAMS - WITS_MAX_KINDS].key_source,
                            "a scene can have up to %d teams", WITS_MAX_TEAMS - WITS_MAX_KINDS);
    }
    for (int i = 0; i < count; i++) {
        if (wits_world_name_team(world, teams->items[i].key, wits_value_count(reader->kinds) + i) < 0) {
            return wits_fail_memory(reader->error);
        }
    }
    for (int i = 0; i < count; i++) {
        const wits_value* node = &teams->items[i];
        uint64_t digest = 0;
        if (wits_value_map(node, keys, reader->error) ||
            read_foes(reader, wits_value_find(node, "hostile"), wits_world_find_team(world, node->key, NULL), true,
                      &digest)) {
            return reader->error->status;
        }
        wits_world_note_scene_team(world, node->key, digest);
    }
    return WITS_OK;
}

wits_status wits_scene_read_hostility(wits_scene_reader* reader) {
    wits_world* world = reader->scene->world;
    for (int kind = 0; kind < wits_value_count(reader->kinds); kind++) {
        const wits_value* node = &reader->kinds->items[kind];
        const wits_value* score = wits_value_find(node, "target_score");
        const char* expression = NULL;
        uint64_t digest = 0;
        if (read_foes(reader, wits_value_find(node, "hunts"), kind, false, &digest) ||
            wits_value_text(score, &expression, reader->error)) {
            return reader->error->status;
        }
        wits_world_note_scene_prey(world, kind, digest);
        if (score && wits_world_score_targets(world, kind, expression, reader->error)) {
            return wits_scene_locate_error(reader, score);
        }
    }
    return read_team_table(reader);
}
