#include "inspector/model_mind.h"

#include "common/basics.h"
#include "inspector/model_edits.h"

#include <wits/explain.h>

#include <math.h>

enum {
    MOST_ELEMENTS = 8,
    MOST_LISTED_TRANSITIONS = 12,
    MOST_LISTED = 100, // Of rules, and of the values of one kind.
};

// It takes the texts.
static void add_line(mind_line** lines, line_role role, char* text, char* aside, tone shade) {
    arrput(*lines, ((mind_line){role, text, aside, shade, -1}));
}

void mind_release(mind_line** lines) {
    for (int i = 0; i < LENGTH_OF(*lines); i++) {
        free((*lines)[i].text);
        free((*lines)[i].aside);
    }
    arrfree(*lines);
}

// Both texts are taken. The first may be NULL.
static char* joined(char* start, const char* gap, char* end) {
    char* whole = text_of("%s%s%s", start ? start : "", start ? gap : "", end);
    free(start);
    free(end);
    return whole;
}

static const char* reason_in_words(wits_reason reason) {
    switch (reason) {
    case WITS_REASON_DEAD: return "it is dead";
    case WITS_REASON_OFF_MESH: return "it stands on no floor";
    case WITS_REASON_PAUSED: return "the game has paused it";
    case WITS_REASON_NO_GOAL: return "it has no goal";
    case WITS_REASON_ARRIVED: return "it has arrived";
    case WITS_REASON_NO_PATH: return "no path leads nearer to its goal";
    case WITS_REASON_WAITING_FOR_GAME: return "it waits for the game to move it";
    case WITS_REASON_NO_SPEED: return "its speed or its pace is 0";
    case WITS_REASON_WAITING_FOR_PATH: return "it waits for a path";
    case WITS_REASON_MAKING_WAY: return "it lets another by";
    case WITS_REASON_TURNING: return "it is turning";
    case WITS_REASON_BLOCKED: return "others are in its way";
    default: return wits_reason_text(reason);
    }
}

static char* agent_in_words(const wits_world* world, wits_agent_id agent) {
    const char* kind = wits_world_kind_name(world, wits_world_kind_of(world, agent));
    return text_of("%s %u", kind ? kind : "agent", agent.index);
}

static void tell_target(mind_line** lines, const wits_world* world, const wits_agent_info* body) {
    static const char* const reasons[] = {[WITS_TARGET_SET] = "set by the game",
                                          [WITS_TARGET_SEEN] = "in sight",
                                          [WITS_TARGET_REMEMBERED] = "remembered",
                                          [WITS_TARGET_REACHABLE] = "unseen, can be reached",
                                          [WITS_TARGET_NEAREST] = "unseen, cannot be reached"};
    if (body->team_name && strcmp(body->team_name, wits_world_kind_name(world, body->kind)) != 0) {
        add_line(lines, LINE_ITEM, text_of("Team: %s", body->team_name), NULL, TONE_PLAIN);
    }
    if (body->target.generation) {
        add_line(lines, LINE_ITEM, joined(text_of("Target:"), " ", agent_in_words(world, body->target)),
                 text_of("%s", reasons[body->target_reason]),
                 body->target_reason == WITS_TARGET_SEEN ? TONE_YES : TONE_PLAIN);
    }
    if (body->awareness > 0 && body->awareness < 1) {
        add_line(lines, LINE_ITEM, text_of("Awareness"), text_of("%.0f%%", 100 * body->awareness), TONE_WAITING);
    }
}

static void tell_memories(mind_line** lines, wits_world* world, wits_agent_id agent) {
    static const char* const verbs[] = {[WITS_SENSE_SEEN] = "Saw",
                                        [WITS_SENSE_HEARD] = "Heard",
                                        [WITS_SENSE_CALLED] = "Was told of",
                                        [WITS_SENSE_HURT] = "Was hurt by",
                                        [WITS_SENSE_GLIMPSED] = "Glimpsed"};
    wits_memory memories[WITS_MAX_MEMORIES];
    int count = wits_senses_memories(wits_world_senses(world), agent, memories, WITS_MAX_MEMORIES);
    for (const wits_memory* each = memories; each < memories + count; each++) {
        char* about = each->about.generation ? agent_in_words(world, each->about) : text_of("something");
        add_line(lines, LINE_DETAIL, joined(text_of("%s", verbs[each->source]), " ", about),
                 text_of("%.1f s ago", each->age), TONE_PLAIN);
    }
}

// A kind's only weapon needs no line, unless it has a magazine.
static void tell_weapon(mind_line** lines, const wits_agent_info* body) {
    bool is_named = body->weapon_name && *body->weapon_name;
    if (is_named || body->rounds >= 0) {
        add_line(lines, LINE_ITEM, is_named ? text_of("Weapon: %s", body->weapon_name) : text_of("Weapon"),
                 body->is_reloading  ? text_of("reloading")
                 : body->rounds >= 0 ? text_of("%d round%s", body->rounds, body->rounds == 1 ? "" : "s")
                                     : NULL,
                 body->is_reloading ? TONE_WAITING : TONE_PLAIN);
    }
}

void mind_tell_body(mind_line** lines, wits_world* world, wits_agent_id agent) {
    wits_agent_info body;
    wits_agent_info_init(&body);
    if (!wits_world_explain(world, agent, &body)) {
        return;
    }
    bool has_finished = body.reason == WITS_REASON_DEAD && body.health > 0;
    char* text = body.reason
                     ? text_of("Not moving: %s", has_finished ? "its chart has finished" : reason_in_words(body.reason))
                     : text_of("Moving at %.1f, with %.1f to go", body.speed, body.remaining);
    add_line(lines, LINE_ITEM, text, body.move == WITS_MOVE_STUCK ? text_of("stuck") : NULL, TONE_NO);
    if (body.crouch > 0) {
        add_line(lines, LINE_DETAIL, text_of("It crouches, to a height of %.3g", body.height), NULL, TONE_PLAIN);
    }
    tell_weapon(lines, &body);
    tell_target(lines, world, &body);
    tell_memories(lines, world, agent);
}

typedef struct subject {
    const wits_instances* instances;
    wits_instance_id id;
    const wits_chart* chart;
} subject;

static char* value_in_words(subject of, wits_name_kind kind, int number) {
    int length = wits_chart_length(of.chart, kind, number);
    wits_type type = wits_chart_type(of.chart, kind, number);
    char* list = NULL;
    for (int i = 0; i < CLAMP(length, 1, MOST_ELEMENTS); i++) {
        double value = wits_instances_get(of.instances, of.id, kind, number, i);
        list = joined(list, ", ",
                      type == WITS_BOOL     ? text_of("%s", value != 0 ? "true" : "false")
                      : type == WITS_INT    ? text_of("%.0f", value)
                      : value == WITS_FAR   ? text_of("far")
                      : fabs(value) >= 1000 ? text_of("%.1f", value)
                                            : text_of("%.4g", value));
    }
    return length ? joined(joined(text_of("["), "", list), "", text_of(length > MOST_ELEMENTS ? ", …]" : "]")) : list;
}

// The names are shown as the rule has them, without the prefix that an included chart's names get.
static char* values_read(subject of, int rule) {
    wits_value_ref values[MOST_LISTED];
    int count = MIN(wits_chart_rule_reads(of.chart, rule, values, MOST_LISTED), MOST_LISTED);
    char* list = NULL;
    for (int i = 0; i < count; i++) {
        const char* name = wits_chart_name(of.chart, values[i].kind, values[i].number);
        const char* slash = strrchr(name, '/');
        list = joined(list, ",  ",
                      joined(text_of("%s", slash ? slash + 1 : name), "\u00a0=\u00a0",
                             value_in_words(of, values[i].kind, values[i].number)));
    }
    return list;
}

static char* place_in_words(const char* file, int line) {
    return file && line ? text_of("%s:%d", base_name(file), line) : NULL;
}

static void tell_rule(mind_line** lines, subject of, int number, const wits_rule_info* rule) {
    static const char* const words[] = {NULL, "false", "true", "not known yet", "would fail"};
    static const tone tones[] = {TONE_PLAIN, TONE_NO, TONE_YES, TONE_WAITING, TONE_NO};
    wits_wait_info wait;
    wits_wait_info_init(&wait);
    wits_instances_explain_rule(of.instances, of.id, number, &wait);
    wits_condition condition = wait.condition;
    wits_time left = wait.time_left;
    char* standing = words[condition] ? text_of("%s", words[condition]) : NULL;
    if (condition == WITS_CONDITION_TRUE && wait.is_at_target) {
        standing = joined(standing, ", ", text_of("and there already"));
    }
    standing = left > 0 ? joined(standing, ", ", text_of("%.2f s left", wits_time_to_seconds(left))) : standing;
    add_line(lines, LINE_ITEM,
             rule->to < 0 ? text_of("stays") : text_of("→ %s", wits_chart_name(of.chart, WITS_STATE, rule->to)),
             standing, left > 0 && condition != WITS_CONDITION_FALSE ? TONE_WAITING : tones[condition]);
    add_line(lines, LINE_DETAIL, text_of("%s", rule->label), place_in_words(rule->source.file, rule->source.line),
             TONE_PLAIN);
    char* values = values_read(of, number);
    if (values) {
        add_line(lines, LINE_VALUES, values, NULL, TONE_PLAIN);
    }
}

static void tell_rules(mind_line** lines, subject of) {
    wits_rule_info rule;
    wits_rule_info_init(&rule);
    add_line(lines, LINE_HEADING, text_of("Waiting for"), NULL, TONE_PLAIN);
    int rules[MOST_LISTED];
    int count = wits_instances_waiting_rules(of.instances, of.id, rules, MOST_LISTED);
    for (int i = 0; i < MIN(count, MOST_LISTED); i++) {
        wits_chart_rule(of.chart, rules[i], &rule);
        tell_rule(lines, of, rules[i], &rule);
    }
    if (count == 0) {
        add_line(lines, LINE_DETAIL, text_of("Nothing: no active state has a transition"), NULL, TONE_PLAIN);
    }
}

// A world writes only those of its inputs that a chart reads.
static void tell_values(mind_line** lines, subject of, wits_name_kind kind, const char* heading) {
    for (int i = 0, count = 0; i < wits_chart_count(of.chart, kind) && count < MOST_LISTED; i++) {
        if (wits_chart_is_built_in(of.chart, kind, i) && !wits_chart_is_used(of.chart, kind, i, NULL)) {
            continue;
        }
        if (count++ == 0) {
            add_line(lines, LINE_HEADING, text_of("%s", heading), NULL, TONE_PLAIN);
        }
        add_line(lines, LINE_ITEM, text_of("%s", wits_chart_name(of.chart, kind, i)), value_in_words(of, kind, i),
                 TONE_PLAIN);
    }
}

static void tell_activities(mind_line** lines, subject of) {
    for (int state = 0; state < wits_chart_count(of.chart, WITS_STATE); state++) {
        const char* activity = wits_chart_activity(of.chart, state);
        if (activity && wits_instances_is_in(of.instances, of.id, state)) {
            bool has_ended = !wits_instances_token(of.instances, of.id, state);
            add_line(lines, LINE_ITEM, text_of("Doing %s", activity), has_ended ? text_of("has ended") : NULL, TONE_NO);
        }
    }
}

void mind_tell_chart(mind_line** lines, const wits_instances* instances, wits_instance_id id) {
    subject of = {instances, id, wits_instances_chart(instances)};
    wits_error failure;
    if (wits_instances_failure(instances, id, &failure) == WITS_FAILED) {
        add_line(lines, LINE_FAULT, text_of("Its chart has failed: %s", failure.message),
                 place_in_words(failure.file, failure.line), TONE_PLAIN);
    }
    tell_activities(lines, of);
    tell_values(lines, of, WITS_INPUT, "Inputs");
    tell_values(lines, of, WITS_VAR, "Variables");
    tell_rules(lines, of);
}

static char* cause_in_words(const transition* taken) {
    SCOPED char* plain = text_of("on %s", taken->event ? taken->event : "");
    return taken->event && strcmp(plain, taken->label) != 0 ? text_of("%s came: %s", taken->event, taken->label)
                                                            : text_of("%s", *taken->label ? taken->label : "at once");
}

void mind_tell_past(mind_line** lines, const transition* latest, int count) {
    add_line(lines, LINE_HEADING, text_of(count ? "Last transitions" : "No transitions yet"), NULL, TONE_PLAIN);
    for (const transition* each = latest; each < latest + count; each++) {
        add_line(lines, LINE_ITEM,
                 each->to ? text_of("%s → %s", each->from, each->to) : text_of("%s stayed", each->from),
                 text_of("%.2f s", wits_time_to_seconds(each->time)), TONE_PLAIN);
        arrlast(*lines).tick = each->tick;
        add_line(lines, LINE_DETAIL, cause_in_words(each), place_in_words(each->file, each->line), TONE_PLAIN);
        arrlast(*lines).tick = each->tick;
    }
}

void mind_tell_history(mind_line** lines, const history* kept, wits_agent_id agent, int tick) {
    transition latest[MOST_LISTED_TRANSITIONS];
    int count = history_find(kept, agent, tick, latest, MOST_LISTED_TRANSITIONS);
    if (count > 0 || !kept->is_partial) {
        mind_tell_past(lines, latest, count);
    } else {
        add_line(lines, LINE_HEADING, text_of("Last transitions"), NULL, TONE_PLAIN);
    }
    if (kept->is_partial && count < MOST_LISTED_TRANSITIONS) {
        add_line(lines, LINE_DETAIL, text_of("Those from earlier in the run are not known"), NULL, TONE_PLAIN);
    }
}
