#include "inspector/overlays.h"

#include "engine/sketch.h"
#include "inspector/legend.h"

#define HEIGHT_IN_RADII 6.0f // Of a figure, with its hat.

enum {
    MOST_OVERLAID = 40,
    MOST_OUTLINED_IN_A_CROWD = 4, // The others have only their labels.
};

typedef struct drawing {
    const overlays* settings;
    stage* on;
    sketch sketch;
    float height; // Of the agent that is being drawn.
    bool is_chosen;
    float strength;
    int agent_count; // That are overlaid.
} drawing;

// It readies the sketch for the role, too.
static mark_style take_style(drawing* self, wits_draw_role role) {
    mark_style style = mark_style_of(role);
    self->sketch.casing = faded(style.casing, self->strength * self->strength);
    // A line with a casing is thinned and not faded, since the casing would show through it.
    style.width *= style.casing ? self->strength : 1;
    style.line = faded(style.line, style.casing ? 1 : self->strength);
    // Many fields of view would add up to one opaque sheet.
    bool is_shared = role == WITS_DRAW_SIGHT && !self->is_chosen && self->agent_count > MOST_OUTLINED_IN_A_CROWD;
    style.fill =
        faded(style.fill, self->strength * (is_shared ? MOST_OUTLINED_IN_A_CROWD / (float)self->agent_count : 1));
    return style;
}

static void draw_line(wits_vec3 from, wits_vec3 to, wits_draw_role role, void* context) {
    mark_style style = take_style(context, role);
    sketch_line(&((drawing*)context)->sketch, from, to, style.width, style.line);
}

static void draw_arc(const wits_vec3* points, int count, wits_draw_role role, void* context) {
    for (int i = 1; i < count; i++) {
        draw_line(points[i - 1], points[i], role, context);
    }
}

static void draw_polygon(const wits_vec3* corners, int count, wits_draw_role role, void* context) {
    sketch_polygon(&((drawing*)context)->sketch, corners, count, take_style(context, role).fill);
}

static void draw_circle(wits_vec3 centre, float radius, wits_draw_role role, void* context) {
    drawing* self = context;
    float unit = self->settings->unit;
    mark_style style = take_style(self, role);
    if (role == WITS_DRAW_WAYPOINT) {
        renderer_draw(self->on->renderer, self->settings->ball, (placement){centre, .scale = unit, WHITE, 0.3f});
    } else {
        sketch_ring(&self->sketch, centre, radius > 0 ? radius : 0.3f * unit, style.width, style.line);
    }
}

static void draw_label(wits_vec3 position, const char* text, int line, wits_draw_role role, void* context) {
    const drawing* self = context;
    ui* screen = &self->on->ui;
    type style = {12, self->is_chosen ? INK : CREAM, ALIGN_CENTRE, .is_bold = true};
    point at;
    if (role == WITS_DRAW_STATE && sketch_place(&self->sketch, plus(position, xyz(0, self->height, 0)), &at)) {
        float width = ui_text_width(screen, style, text) + 12;
        at.y -= 14 + 19 * (float)line;
        ui_box(screen, (rect){at.x - width / 2, at.y - 9, width, 18}, 9, self->is_chosen ? GOLD : PANEL);
        ui_text(screen, at, style, "%s", text);
    }
}

overlays overlays_make(renderer* into, float unit) {
    shape ball = {0};
    shape_ball(&ball, (solid){{0, 0.1f, 0}, {0.6f, 0.6f, 0.6f}, .colour = TINTED}, 12, 0);
    overlays made = {.unit = unit, renderer_add_mesh(into, &ball, false)};
    for (int i = 0; i < OVERLAYS; i++) {
        made.is_shown[i] = i != OVERLAY_MESH;
    }
    return made;
}

typedef struct candidate {
    wits_agent_id agent;
    float distance;
} candidate;

static int by_distance(const void* left, const void* right) {
    float more = ((const candidate*)left)->distance - ((const candidate*)right)->distance;
    return (more > 0) - (more < 0);
}

// An stb_ds array, with the chosen one first.
static candidate* agents_to_overlay(const stage* on, wits_world* world, wits_agent_id chosen) {
    candidate* found = NULL;
    for (int i = 0; i < wits_world_index_count(world); i++) {
        wits_agent_id agent = wits_world_agent_at(world, i);
        bool is_chosen = chosen.generation && agent.index == chosen.index;
        float distance = length_of(minus(wits_crowd_position(wits_world_crowd(world), agent), on->camera.target));
        if (is_chosen || wits_world_is_alive(world, agent)) {
            arrput(found, ((candidate){agent, is_chosen ? -1 : distance}));
        }
    }
    if (found) {
        qsort(found, arrlenu(found), sizeof *found, by_distance);
    }
    CUT_TO(found, MOST_OVERLAID);
    return found;
}

static void draw_mesh(wits_scene* scene, wits_agent_id agent, const wits_draw* draw) {
    wits_agent_options body;
    wits_agent_options_init(&body);
    wits_crowd_get_options(wits_world_crowd(wits_scene_world(scene)), agent, &body);
    wits_mesh_draw(wits_level_mesh_for(wits_scene_level(scene), body.radius, body.areas, NULL), draw);
}

static void draw_agent(wits_world* world, wits_agent_id agent, overlay layer, const wits_draw* draw) {
    switch (layer) {
    case OVERLAY_PATHS: wits_crowd_draw_path(wits_world_crowd(world), agent, draw); break;
    case OVERLAY_RADII: wits_world_draw_radii(world, agent, draw); break;
    case OVERLAY_SENSES: wits_senses_draw(wits_world_senses(world), agent, draw); break;
    case OVERLAY_ACTIVITIES: wits_world_draw_activity(world, agent, draw); break;
    case OVERLAY_STATES: wits_world_draw_states(world, agent, draw); break;
    default: break;
    }
}

void overlays_draw(const overlays* self, stage* on, wits_scene* scene, wits_agent_id chosen) {
    wits_world* world = wits_scene_world(scene);
    const wits_crowd* crowd = wits_world_crowd(world);
    drawing pen = {self, on, sketch_through(&on->camera, &on->ui), .strength = 1};
    wits_draw draw;
    wits_draw_init(&draw);
    draw = (wits_draw){draw.size, &pen, draw_line, draw_polygon, draw_circle, draw_label, draw_arc};
    if (self->is_shown[OVERLAY_MESH]) {
        draw_mesh(scene, chosen.generation ? chosen : wits_world_agent_at(world, 0), &draw);
    }
    if (self->is_shown[OVERLAY_ROUTES]) {
        wits_world_draw_routes(world, &draw);
    }
    if (chosen.generation) {
        sketch_ring(&pen.sketch, wits_crowd_position(crowd, chosen), 1.7f * wits_crowd_radius(crowd, chosen), 4, GOLD);
    }
    candidate* agents = agents_to_overlay(on, world, chosen);
    pen.agent_count = LENGTH_OF(agents);
    for (int layer = 0; layer < OVERLAYS; layer++) {
        bool is_thinned = layer != OVERLAY_STATES && LENGTH_OF(agents) == MOST_OVERLAID;
        for (int i = (is_thinned ? MOST_OUTLINED_IN_A_CROWD : LENGTH_OF(agents)) - 1; self->is_shown[layer] && i >= 0;
             i--) {
            pen.height = HEIGHT_IN_RADII * wits_crowd_radius(crowd, agents[i].agent);
            pen.is_chosen = agents[i].distance < 0;
            pen.strength = pen.is_chosen || !chosen.generation ? 1 : 0.65f;
            draw_agent(world, agents[i].agent, (overlay)layer, &draw);
        }
    }
    arrfree(agents);
}

void overlays_offer(overlays* self, stage* on, rect area, overlay layer) {
    static const char* const names[OVERLAYS] = {"Mesh", "Paths", "Routes", "Radii", "Senses", "Zones", "States"};
    bool* is_shown = &self->is_shown[layer];
    if (ui_button(&on->ui, area, names[layer], '1' + (int)layer, *is_shown ? BUTTON_MAIN : BUTTON_PLAIN)) {
        *is_shown = !*is_shown;
        stage_trace(on, "overlay %s %s", names[layer], *is_shown ? "on" : "off");
    }
}

void overlays_draw_legend(const overlays* self, ui* screen, rect area) {
    mark_style shown[MARK_ROLES];
    int count = 0;
    for (int role = 0; role < MARK_ROLES; role++) {
        shown[count] = mark_style_of((wits_draw_role)role);
        count += shown[count].meaning && self->is_shown[shown[count].layer];
    }
    legend_draw(screen, area, shown, count);
}

static int agent_near_pointer(stage* on, wits_world* world) {
    const wits_crowd* crowd = wits_world_crowd(world);
    sketch pen = sketch_through(&on->camera, &on->ui);
    float nearest = 0.6f * LEAST_TARGET;
    int found = -1;
    for (int i = 0; i < wits_world_index_count(world); i++) {
        wits_agent_id agent = wits_world_agent_at(world, i);
        wits_vec3 waist = plus(wits_crowd_position(crowd, agent), xyz(0, 2 * wits_crowd_radius(crowd, agent), 0));
        point at;
        bool is_seen = agent.generation && sketch_place(&pen, waist, &at);
        float miss = is_seen ? hypotf(at.x - on->ui.input.pointer.x, at.y - on->ui.input.pointer.y) : INFINITY;
        found = miss < nearest ? i : found;
        nearest = fminf(nearest, miss);
    }
    return found;
}

wits_agent_id agent_under_pointer(stage* on, wits_world* world) {
    const wits_crowd* crowd = wits_world_crowd(world);
    pick found = pick_along(camera_ray(&on->camera, on->ui.input.pointer));
    for (int i = 0; i < wits_world_index_count(world); i++) {
        wits_agent_id agent = wits_world_agent_at(world, i);
        wits_vec3 foot = wits_crowd_position(crowd, agent);
        float radius = wits_crowd_radius(crowd, agent);
        float reach = fmaxf(1.5f * radius, 0.012f * length_of(minus(foot, on->camera.eye))); // A speck can be hit.
        for (int level = 0; agent.generation && level < 3; level++) {
            pick_ball(&found, i, plus(foot, xyz(0, radius * (0.7f + 1.5f * (float)level), 0)), reach);
        }
    }
    return wits_world_agent_at(world,
                               found.thing < 0 && ui_is_small(&on->ui) ? agent_near_pointer(on, world) : found.thing);
}
