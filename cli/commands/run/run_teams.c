// Counts each team's hits, kills and survivors.
#include "commands/run/run_teams.h"

#include "common/json.h"

#include <wits/explain.h>

#include <inttypes.h>

typedef struct team_score {
    int64_t hits, kills;
    double damage;
    int agents, alive; // These two and the health are counted at the end.
    double health;
} team_score;

GArray* team_scores_create(void) {
    return g_array_new(FALSE, TRUE, sizeof(team_score));
}

// NULL for an agent that is in no team, or is gone.
static team_score* score_of(GArray* scores, const wits_world* world, wits_agent_id agent) {
    wits_agent_info info;
    wits_agent_info_init(&info);
    if (!wits_world_explain(world, agent, &info) || !info.team_name) {
        return NULL;
    }
    g_array_set_size(scores, MAX(scores->len, (guint)info.team + 1));
    return &g_array_index(scores, team_score, info.team);
}

// A death follows the hit that caused it. Null if there was none.
static wits_agent_id killer_of(const wits_world* world, const wits_world_event* events, int death) {
    wits_agent_id victim = events[death].agent;
    for (int i = death - 1; i >= 0 && wits_world_health(world, victim) <= 0; i--) {
        if (events[i].kind == WITS_WORLD_HIT && events[i].agent.index == victim.index) {
            return events[i].other;
        }
    }
    return (wits_agent_id){0};
}

void team_scores_step(GArray* scores, const wits_world* world) {
    int count = 0;
    const wits_world_event* events = wits_world_events(world, &count);
    for (int i = 0; i < count; i++) {
        team_score* score = NULL;
        if (events[i].kind == WITS_WORLD_HIT && (score = score_of(scores, world, events[i].other))) {
            score->hits++;
            score->damage += events[i].damage;
        } else if (events[i].kind == WITS_WORLD_DIED &&
                   (score = score_of(scores, world, killer_of(world, events, i)))) {
            score->kills++;
        }
    }
}

static GArray* final_scores(const GArray* scores, const wits_world* world) {
    GArray* ended = g_array_append_vals(team_scores_create(), scores->data, scores->len);
    for (int i = 0; i < wits_world_index_count(world); i++) {
        wits_agent_id agent = wits_world_agent_at(world, i);
        team_score* score = score_of(ended, world, agent);
        if (score) {
            score->agents++;
            score->alive += wits_world_is_alive(world, agent);
            score->health += wits_world_is_alive(world, agent) ? wits_world_health(world, agent) : 0;
        }
    }
    return ended;
}

void print_teams_json(const GArray* scores, const wits_world* world) {
    g_autoptr(GArray) ended = final_scores(scores, world);
    putchar('{');
    for (int team = 0, count = 0; team < (int)ended->len; team++) {
        const team_score* score = &g_array_index(ended, team_score, team);
        if (score->agents || score->hits) {
            fputs(count++ ? ", " : "", stdout);
            print_json_text(stdout, wits_world_team_name(world, team));
            printf(": {\"agents\": %d, \"alive\": %d, \"health\": %.3f, \"hits\": %" PRId64
                   ", \"damage\": %.3f, \"kills\": %" PRId64 "}",
                   score->agents, score->alive, score->health, score->hits, score->damage, score->kills);
        }
    }
    putchar('}');
}

void print_teams_table(const GArray* scores, const wits_world* world) {
    if (scores->len == 0) {
        return;
    }
    g_autoptr(GArray) ended = final_scores(scores, world);
    printf("\n%8s %7s %9s %7s %9s %7s  team\n", "agents", "alive", "health", "hits", "damage", "kills");
    for (int team = 0; team < (int)ended->len; team++) {
        const team_score* score = &g_array_index(ended, team_score, team);
        if (score->agents || score->hits) {
            printf("%8d %7d %9.1f %7" PRId64 " %9.1f %7" PRId64 "  %s\n", score->agents, score->alive, score->health,
                   score->hits, score->damage, score->kills, wits_world_team_name(world, team));
        }
    }
}
