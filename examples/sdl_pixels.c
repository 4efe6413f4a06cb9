// A game in pixels, with the debug overlay: click to walk, and keep away from the guard. SDL's y is Wits's z.
// With a number, it ends after so many frames.
#include <SDL.h>
#include <wits/wits.h>

static void draw_line(wits_vec3 from, wits_vec3 to, wits_draw_role role, void* screen) {
    Uint8 grey = role == WITS_DRAW_PORTAL ? 55 : 220;
    SDL_SetRenderDrawColor(screen, role == WITS_DRAW_PATH ? 60 : grey, grey, role == WITS_DRAW_SIGHT ? 0 : grey, 255);
    SDL_RenderDrawLineF(screen, from.x, from.z, to.x, to.z);
}

static wits_chart* guard_chart(void) {
    wits_chart_builder* rules = wits_chart_builder_create("guard", NULL);
    wits_chart_set(rules, wits_chart_top(rules), WITS_KEY_USES, "agent");
    wits_chart_set(rules, wits_chart_add_state(rules, "roaming", NULL), WITS_KEY_DURING, "wander(0.5, 400, 400)");
    wits_chart_set(rules, wits_chart_add_state(rules, "chasing", NULL), WITS_KEY_DURING, "chase(0.8)");
    wits_chart_add_transition(rules, "roaming", "finished", NULL, "roaming");
    wits_chart_add_transition(rules, "roaming", "target_seen", NULL, "chasing");
    wits_chart_add_transition(rules, "chasing", "target_lost", NULL, "roaming");
    wits_chart* chart = wits_chart_compile(rules, NULL, NULL);
    wits_chart_builder_destroy(rules);
    return chart;
}

// Each is the one agent of a kind of its own. Only sizes and speeds need to know about pixels.
static wits_agent_id add_agent(wits_world* world, const char* name, const wits_chart* chart, wits_vec3 at) {
    wits_agent_options body;
    wits_perception eyes;
    wits_kind_options kind;
    wits_agent_options_init(&body);
    wits_perception_init(&eyes);
    wits_kind_options_init(&kind);
    body.radius = 12, body.speed = 160;
    eyes.sight_range = chart ? 180 : 0, eyes.sight_angle = 1.8f;
    kind.chart = chart, kind.body = &body, kind.perception = &eyes;
    return wits_world_spawn(world, wits_world_add_kind(world, name, &kind, NULL), at, NULL, NULL);
}

static void draw_world(SDL_Renderer* screen, wits_level* level, wits_world* world) {
    wits_draw draw;
    wits_draw_init(&draw);
    draw.context = screen, draw.line = draw_line;
    SDL_SetRenderDrawColor(screen, 20, 24, 36, 255);
    SDL_RenderClear(screen);
    wits_mesh_draw(wits_level_mesh(level, 0, NULL), &draw);
    for (int i = 0; i < 2; i++) {
        wits_agent_id agent = wits_world_agent_at(world, i);
        wits_vec3 at = wits_crowd_position(wits_world_crowd(world), agent);
        wits_crowd_draw_path(wits_world_crowd(world), agent, &draw);
        wits_senses_draw(wits_world_senses(world), agent, &draw);
        SDL_SetRenderDrawColor(screen, i ? 230 : 70, 110, i ? 70 : 240, 255);
        SDL_RenderFillRectF(screen, &(SDL_FRect){at.x - 9, at.z - 9, 18, 18});
    }
    SDL_RenderPresent(screen);
}

int main(int argc, char** argv) {
    SDL_Window* window;
    SDL_Renderer* screen;
    if (SDL_CreateWindowAndRenderer(640, 384, 0, &window, &screen)) {
        SDL_Log("%s", SDL_GetError());
        return 1;
    }
    const char* const rows[] = {"..........", ".##...#...", "......#.#.", "...#......", "...#..###.", ".........."};
    wits_level_options tiles;
    wits_level_options_init(&tiles);
    tiles.cell_size = 64;
    wits_level* level = wits_level_from_rows(rows, 6, &tiles, NULL);
    wits_world* world = wits_world_create(level, NULL, NULL);
    wits_chart* chart = guard_chart();
    wits_agent_id player = add_agent(world, "player", NULL, (wits_vec3){32, 0, 32});
    wits_world_set_prey(world, wits_world_kind_of(world, add_agent(world, "guard", chart, (wits_vec3){340, 0, 220})),
                        0);

    wits_status status = WITS_OK;
    for (int frame = 0; !status && !SDL_QuitRequested() && (argc < 2 || frame < SDL_atoi(argv[1])); frame++) {
        for (SDL_Event event; SDL_PollEvent(&event);) {
            if (event.type == SDL_MOUSEBUTTONDOWN) {
                wits_crowd_set_goal(wits_world_crowd(world), player,
                                    (wits_vec3){(float)event.button.x, 0, (float)event.button.y});
            }
        }
        status = wits_world_step(world, WITS_SECOND / 60, NULL);
        draw_world(screen, level, world);
        SDL_Delay(16);
    }
    wits_world_destroy(world);
    wits_chart_destroy(chart);
    wits_level_destroy(level);
    SDL_DestroyRenderer(screen);
    SDL_DestroyWindow(window);
    SDL_Quit();
    return (int)status;
}
