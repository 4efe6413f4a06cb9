// Draws agents' marks, and the legend of their colours and shapes.
#include "render/legend.h"

#include <wits/explain.h>

#include <glib.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_ROWS = 24, // Of states, and of kinds.
};

#define DEAD_RGB 0x8A8F98

// An agent with no chart state is named after its move state.
static const char* state_name(wits_world* world, wits_agent_id agent) {
    wits_instance_id instance;
    const wits_instances* instances = wits_world_instance(world, agent, &instance);
    const wits_chart* chart = wits_world_kind_chart(world, wits_world_kind_of(world, agent));
    const char* name = instances ? wits_chart_name(chart, WITS_STATE, wits_instances_state(instances, instance)) : NULL;
    return name ? name : wits_move_text(wits_crowd_move_state(wits_world_crowd(world), agent));
}

static int state_number(agent_legend* legend, const char* name) {
    const int* known = g_hash_table_lookup(legend->state_numbers, name);
    if (known) {
        return *known;
    }
    int number = (int)legend->states->len;
    g_hash_table_insert(legend->state_numbers, (char*)name, g_memdup2(&number, sizeof number));
    g_ptr_array_add(legend->states, (char*)name);
    return number;
}

// Colours follow the charts' order, not who is in what, so that two pictures of one scene agree.
static void number_chart_states(agent_legend* legend) {
    for (int kind = 0; kind < wits_world_kind_count(legend->world); kind++) {
        const wits_chart* chart = wits_world_kind_chart(legend->world, kind);
        for (int state = 0; state < wits_chart_count(chart, WITS_STATE); state++) {
            if (wits_chart_state_kind(chart, state) == WITS_STATE_LEAF) {
                state_number(legend, wits_chart_name(chart, WITS_STATE, state));
            }
        }
    }
}

bool legend_start(agent_legend* legend, wits_world* world) {
    int count = wits_world_index_count(world);
    *legend = (agent_legend){.world = world,
                             .states = g_ptr_array_new(),
                             .state_numbers = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free),
                             .state_of = calloc((size_t)count + 1, sizeof(int)),
                             .kind_counts = calloc((size_t)wits_world_kind_count(world) + 1, sizeof(int))};
    if (!legend->state_of || !legend->kind_counts) {
        return false;
    }
    number_chart_states(legend);
    for (int i = 0; i < count; i++) {
        wits_agent_id agent = wits_world_agent_at(world, i);
        legend->state_of[i] = wits_world_is_alive(world, agent) ? state_number(legend, state_name(world, agent)) : -1;
        legend->kind_counts[wits_world_kind_of(world, agent)]++;
    }
    legend->state_counts = calloc((size_t)legend->states->len + 1, sizeof(int));
    for (int i = 0; legend->state_counts && i < count; i++) {
        ++*(legend->state_of[i] >= 0 ? &legend->state_counts[legend->state_of[i]] : &legend->dead_count);
    }
    return legend->state_counts != NULL;
}

void legend_release(agent_legend* legend) {
    g_clear_pointer(&legend->states, g_ptr_array_unref);
    g_clear_pointer(&legend->state_numbers, g_hash_table_unref);
    free(legend->state_of);
    free(legend->state_counts);
    free(legend->kind_counts);
}

static colour state_colour(int state) {
    static const uint32_t palette[] = {0x2F6FDE, 0xF28E1C, 0xD7263D, 0xC9B400, 0x2BA84A, 0x8A3FC9,
                                       0xF06BB0, 0x17A9B8, 0x7A4B22, 0x1B2A6B, 0x0F5C3A, 0xA9A0F5};
    if (state < 0) {
        return colour_from(DEAD_RGB, 1);
    }
    colour paint = colour_from(palette[state % COUNT_OF(palette)], 1);
    int lap = state / COUNT_OF(palette);
    double shade = 1 / (1 + 0.6 * lap);
    return (colour){paint.red * shade, paint.green * shade, paint.blue * shade, 1};
}

colour agent_colour(const agent_legend* legend, int index) {
    return state_colour(legend->state_of[index]);
}

static void trace_shape(cairo_t* cr, int kind, double x, double y, double radius) {
    // The second radius, at every other corner, makes a star.
    static const struct {
        int corners;
        double turn, outer, inner;
    } shapes[] = {{24, 0, 1, 1},     {4, 0.5, 1.2, 1.2}, {3, 0, 1.3, 1.3},   {4, 0, 1.25, 1.25},
                  {10, 0, 1.4, 0.6}, {3, 0.5, 1.3, 1.3}, {5, 0, 1.15, 1.15}, {8, 0, 1.4, 0.55}};
    int shape = kind % COUNT_OF(shapes);
    for (int i = 0; i < shapes[shape].corners; i++) {
        double angle = FULL_TURN * (i + shapes[shape].turn) / shapes[shape].corners;
        double reach = radius * (i % 2 ? shapes[shape].inner : shapes[shape].outer);
        cairo_line_to(cr, x + reach * sin(angle), y - reach * cos(angle));
    }
    cairo_close_path(cr);
}

static void draw_mark(cairo_t* cr, int kind, colour paint, double x, double y, double radius) {
    trace_shape(cr, kind, x, y, radius);
    set_colour(cr, paint);
    cairo_fill_preserve(cr);
    if (radius >= 3.5) {
        set_colour(cr, colour_from(0x14171C, 0.8));
        cairo_set_line_width(cr, 1);
        cairo_stroke(cr);
    }
    cairo_new_path(cr);
}

static void draw_hollow_mark(cairo_t* cr, int kind, colour paint, double x, double y, double radius) {
    trace_shape(cr, kind, x, y, radius);
    set_colour(cr, paint);
    cairo_set_line_width(cr, fmin(radius / 2, 2.5));
    cairo_stroke(cr);
}

void draw_agent(cairo_t* cr, const agent_legend* legend, int index, double x, double y, double radius,
                bool is_covered) {
    int kind = wits_world_kind_of(legend->world, wits_world_agent_at(legend->world, index));
    (is_covered ? draw_hollow_mark : draw_mark)(cr, kind, agent_colour(legend, index), x, y, radius);
}

static void add_state_row(column* rows, int state, const char* name, int count) {
    add_swatch_row(rows, state_colour(state), name, count);
}

static void add_states(column* rows, const agent_legend* legend) {
    add_row(rows, TEXT_HEADING, "State, by colour", -1);
    bool shows_empty = (int)legend->states->len <= MAX_ROWS;
    int shown = 0;
    for (int state = 0; state < (int)legend->states->len; state++) {
        if ((shows_empty || legend->state_counts[state] > 0) && shown++ < MAX_ROWS) {
            add_state_row(rows, state, legend->states->pdata[state], legend->state_counts[state]);
        }
    }
    if (shown > MAX_ROWS) {
        add_row(rows, TEXT_PLAIN, "states not listed", shown - MAX_ROWS);
    }
    if (legend->dead_count) {
        add_state_row(rows, -1, "dead", legend->dead_count);
    }
}

static void add_kinds(column* rows, const agent_legend* legend) {
    int count = wits_world_kind_count(legend->world);
    add_row(rows, TEXT_HEADING, "Kind, by shape", -1);
    for (int kind = 0; kind < count && kind < MAX_ROWS; kind++) {
        if (add_row(rows, TEXT_PLAIN, wits_world_kind_name(legend->world, kind), legend->kind_counts[kind])) {
            draw_mark(rows->cr, kind, colour_from(0xFFFFFF, 1), rows->left + 12, rows->middle, 7);
        }
    }
    if (count > MAX_ROWS) {
        add_row(rows, TEXT_PLAIN, "kinds not listed", count - MAX_ROWS);
    }
    if (legend->covered_count && add_row(rows, TEXT_PLAIN, "under a floor", legend->covered_count)) {
        draw_hollow_mark(rows->cr, 0, colour_from(DEAD_RGB, 1), rows->left + 12, rows->middle, 7);
    }
}

static void add_teams(column* rows, const agent_legend* legend) {
    g_autofree int* counts = g_new0(int, WITS_MAX_TEAMS);
    g_autofree int* living = g_new0(int, WITS_MAX_TEAMS);
    wits_agent_info info;
    wits_agent_info_init(&info);
    for (int i = 0; i < wits_world_index_count(legend->world); i++) {
        if (wits_world_explain(legend->world, wits_world_agent_at(legend->world, i), &info) && info.team_name) {
            counts[info.team]++;
            living[info.team] += legend->state_of[i] >= 0;
        }
    }
    add_row(rows, TEXT_HEADING, "Alive, by team", -1);
    for (int team = 0, shown = 0; team < WITS_MAX_TEAMS && shown < MAX_ROWS; team++) {
        if (counts[team] > 0) {
            g_autofree char* name =
                g_strdup_printf("%s, of %d", wits_world_team_name(legend->world, team), counts[team]);
            add_row(rows, TEXT_PLAIN, name, living[team]);
            shown++;
        }
    }
}

static void add_lines(column* rows, const agent_legend* legend) {
    static const struct {
        wits_draw_role role;
        const char* name;
    } lines[] = {{WITS_DRAW_ROUTE, "route"},
                 {WITS_DRAW_CHASE_RADIUS, "chase radius"},
                 {WITS_DRAW_ATTACK_RADIUS, "attack radius"},
                 {WITS_DRAW_SIGHT, "sight"},
                 {WITS_DRAW_HEARING, "hearing"},
                 {WITS_DRAW_MEMORY, "memory"},
                 {WITS_DRAW_TARGET, "target"},
                 {WITS_DRAW_PROJECTILE, "projectile"}};
    bool is_sample = legend->trail_count < wits_world_index_count(legend->world);
    add_row(rows, TEXT_HEADING, is_sample ? "Lines, for a few agents" : "Lines", -1);
    if (add_row(rows, TEXT_PLAIN, "trail", -1)) {
        set_colour(rows->cr, colour_from(0x22262E, 0.6));
        cairo_set_line_width(rows->cr, 1.5);
        stroke_sample(rows);
    }
    for (int i = 0; i < COUNT_OF(lines); i++) {
        if ((legend->roles >> lines[i].role & 1) && add_row(rows, TEXT_PLAIN, lines[i].name, -1)) {
            use_role(rows->cr, lines[i].role);
            stroke_sample(rows);
        }
    }
}

void add_agent_rows(column* rows, const agent_legend* legend) {
    add_states(rows, legend);
    add_kinds(rows, legend);
    if (legend->dead_count) {
        add_teams(rows, legend);
    }
    add_lines(rows, legend);
}
