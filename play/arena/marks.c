#include "arena/marks.h"

#include "engine/sketch.h"
#include "inspector/legend.h"

#define EARSHOT_SHOWN 10.0f // From the hero.
#define EDGE_WIDTH 0.07f
#define CALM_SIGHT 0xffdc5060U

typedef enum alertness {
    ALERT_CALM,
    ALERT_DOUBTING,
    ALERT_HOSTILE,
} alertness;

typedef struct marker {
    sketch pen;
    colour sight;
    float earshot; // The share of an agent's hearing in which the hero's steps are heard, or 0 to show none.
} marker;

// One who only edges towards its prey is not yet sure of it.
static alertness alertness_of(const arena_look* look) {
    bool chases = look->started[DOING_CHASE].at > 0;
    if (look->started[DOING_ATTACK].at > 0 || (chases && look->started[DOING_CHASE].amount >= 0.5f)) {
        return ALERT_HOSTILE;
    }
    return chases || look->started[DOING_SEARCH].at > 0 ? ALERT_DOUBTING : ALERT_CALM;
}

static void fill(const wits_vec3* corners, int count, wits_draw_role what, void* context) {
    const marker* self = context;
    sketch_polygon(&self->pen, corners, count,
                   what == WITS_DRAW_SIGHT         ? self->sight
                   : what == WITS_DRAW_DAMAGE_ZONE ? faded(RED, 0.7f)
                   : what == WITS_DRAW_CLOSED_ZONE ? faded(RED, 0.25f)
                                                   : 0);
}

// It is a strip and not a line, so that hedges hide it.
static void edge(wits_vec3 from, wits_vec3 to, wits_draw_role what, void* context) {
    const marker* self = context;
    wits_vec3 way = minus(to, from);
    if (what == WITS_DRAW_SIGHT && length_of(way) > 0) {
        wits_vec3 side = times(xyz(way.z, 0, -way.x), EDGE_WIDTH / 2 / length_of(way));
        const wits_vec3 corners[] = {plus(from, side), plus(to, side), minus(to, side), minus(from, side)};
        sketch_polygon(&self->pen, corners, COUNT_OF(corners), (self->sight & ~0xffU) | 0xc0);
    }
}

static void ring(wits_vec3 centre, float radius, wits_draw_role what, void* context) {
    marker* self = context;
    mark_style style = mark_style_of(what);
    if (what == WITS_DRAW_HEARING && self->earshot > 0) {
        self->pen.casing = style.casing;
        sketch_ring(&self->pen, centre, radius * self->earshot, style.width, style.line);
    }
}

static void draw_ground_marks(const arena_view* view, stage* on, wits_agent_id agent) {
    static const colour sights[] = {CALM_SIGHT, 0xff963c70U, 0xff404058U};
    wits_world* world = view->model->world;
    wits_crowd* crowd = wits_world_crowd(world);
    alertness alert = alertness_of(view_look(view, agent));
    marker self = {sketch_through(&on->camera, &on->ui), sights[alert], 0};
    wits_agent_options hero;
    wits_agent_options_init(&hero);
    wits_crowd_get_options(crowd, view->model->hero, &hero);
    if (alert == ALERT_CALM && length_of(minus(view_foot(view, agent), view->camera.focus)) < EARSHOT_SHOWN) {
        self.earshot = length_of(wits_crowd_velocity(crowd, view->model->hero)) / fmaxf(hero.speed, 0.01f);
    }
    wits_draw draw;
    wits_draw_init(&draw);
    draw.context = &self;
    draw.polygon = fill;
    draw.line = edge;
    draw.circle = ring;
    if (arena_mood_of(view->model, agent) <= MOOD_UNCARING) {
        wits_senses_draw(wits_world_senses(world), agent, &draw);
    }
    wits_world_draw_activity(world, agent, &draw);
}

static void draw_bar(ui* screen, point at, float width, float share, colour paint) {
    ui_box(screen, (rect){at.x - width / 2 - 2, at.y - 5, width + 4, 10}, 5, faded(INK, 0.8f));
    ui_box(screen, (rect){at.x - width / 2, at.y - 3, fmaxf(6, width * clamped(share, 0, 1)), 6}, 3, paint);
}

static void draw_badge(ui* screen, point at, colour paint, const char* text) {
    type style = {16, INK, ALIGN_CENTRE, .is_bold = true};
    float width = fmaxf(26, ui_text_width(screen, style, text) + 18);
    ui_box(screen, (rect){at.x - width / 2 - 2, at.y - 15, width + 4, 30}, 15, faded(INK, 0.8f));
    ui_box(screen, (rect){at.x - width / 2, at.y - 13, width, 26}, 13, paint);
    ui_text(screen, at, style, "%s", text);
}

static bool find_overhead(const arena_view* view, stage* on, wits_agent_id agent, point* at) {
    sketch pen = sketch_through(&on->camera, &on->ui);
    return sketch_place(&pen, plus(view_foot(view, agent), xyz(0, view_height(view, agent) + 0.7f, 0)), at);
}

static void draw_overhead(const arena_view* view, stage* on, wits_agent_id agent) {
    float health = wits_world_health(view->model->world, agent) / view_costume(view, agent)->full_health;
    alertness alert = alertness_of(view_look(view, agent));
    arena_mood mood = arena_mood_of(view->model, agent);
    point at;
    if (!find_overhead(view, on, agent, &at)) {
        return;
    }
    if (health < 1) {
        draw_bar(&on->ui, at, mood == MOOD_NONE ? 44 : 90, health, RED);
    }
    if (mood != MOOD_NONE) {
        draw_badge(&on->ui, (point){at.x, at.y - 22}, blended(colour_of_mood(mood), WHITE, 0.2f),
                   arena_mood_name(mood));
    } else if (alert != ALERT_CALM) {
        draw_badge(&on->ui, (point){at.x, at.y - 22}, alert == ALERT_HOSTILE ? 0xff6a5cffU : GOLD,
                   alert == ALERT_HOSTILE ? "!" : "?");
    }
}

static void draw_hero_marks(const arena_view* view, stage* on) {
    const arena_model* model = view->model;
    const wits_crowd* crowd = wits_world_crowd(model->world);
    sketch pen = sketch_through(&on->camera, &on->ui);
    trace_of_event fumble = view_look(view, model->hero)->started[DOING_FUMBLE];
    wits_vec3 goal;
    point at;
    // It shows where the hero is when the monster stands in front.
    sketch_ring(&pen, view_foot(view, model->hero), 0.62f, 2, faded(GOLD, 0.8f));
    if (wits_crowd_goal(crowd, model->hero, &goal) && wits_crowd_move_state(crowd, model->hero) == WITS_MOVE_MOVING &&
        length_of(minus(goal, view_foot(view, model->hero))) > 1) {
        sketch_ring(&pen, goal, 0.4f + 0.06f * sinf(8 * view->now), 3, faded(WHITE, 0.85f));
    }
    if (fumble.at > 0 && find_overhead(view, on, model->door, &at)) {
        draw_badge(&on->ui, (point){at.x, at.y - 112}, CREAM, "Unlocking");
        draw_bar(&on->ui, (point){at.x, at.y - 88}, 100, view_since(view, fumble) / fmaxf(fumble.amount, 0.01f), GOLD);
    } else if (arena_is_door_shut(model) &&
               view_since(view, view_look(view, model->hero)->last[MOMENT_PUSH_DOOR]) < 2 &&
               find_overhead(view, on, model->door, &at)) {
        draw_badge(&on->ui, (point){at.x, at.y - 100}, CREAM, "Locked");
    }
}

void arena_marks_draw(const arena_view* view, stage* on) {
    for (int pass = 0; pass < 2; pass++) {
        for (int i = 0; i < wits_world_index_count(view->model->world); i++) {
            wits_agent_id agent = wits_world_agent_at(view->model->world, i);
            if (arena_is_foe(view->model, agent)) {
                (pass ? draw_overhead : draw_ground_marks)(view, on, agent);
            }
        }
    }
    draw_hero_marks(view, on);
}

void arena_marks_draw_legend(ui* screen, rect area) {
    const mark_style marks[] = {{GOLD, .meaning = "You"},
                                {WHITE, .meaning = "Where you are going"},
                                {mark_style_of(WITS_DRAW_HEARING).line, .meaning = "A sentry hears you in here"},
                                {.fill = CALM_SIGHT, .meaning = "A foe sees you in here"},
                                {.fill = RED, .meaning = "A blow lands here"}};
    legend_draw(screen, area, marks, COUNT_OF(marks));
}
