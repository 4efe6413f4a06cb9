#include "api.h"

#include <wits/load_chart.h>

enum {
    GUARDS,
    THIEVES
};

static wits_chart* make_guard(void) {
    wits_chart_builder* builder = wits_chart_builder_create("guard", NULL);
    wits_chart_set(builder, wits_chart_top(builder), WITS_KEY_USES, "agent");
    wits_chart_set(builder, wits_chart_add_state(builder, "patrolling", NULL), WITS_KEY_DURING, "patrol(1.0)");
    wits_chart_set(builder, wits_chart_add_state(builder, "attacking", NULL), WITS_KEY_DURING, "attack()");
    wits_chart_add_transition(builder, "patrolling", NULL, "target_distance < 2", "attacking");
    wits_chart* chart = wits_chart_compile(builder, NULL, NULL);
    wits_chart_builder_destroy(builder);
    return chart;
}

static void furnish(wits_world* world, const wits_chart* chart) {
    wits_weapon weapon;
    wits_weapon_init(&weapon);
    weapon.range = 3;
    weapon.is_animated = true;
    wits_kind_options kind;
    wits_kind_options_init(&kind);
    kind.chart = chart;
    kind.weapon = &weapon;
    EXPECT(wits_world_add_kind(world, "guard", &kind, NULL) == GUARDS);
    EXPECT(wits_world_add_kind(world, "thief", NULL, NULL) == THIEVES);
    EXPECT_OK(wits_world_set_prey(world, GUARDS, THIEVES));
    EXPECT(wits_world_kind_count(world) == 2 && wits_world_find_kind(world, "thief", NULL) == THIEVES);
    EXPECT_TEXT(wits_world_kind_name(world, GUARDS), "guard");

    wits_vec3 point;
    EXPECT(wits_world_add_route(world, "rounds", (wits_vec3[]){at(2, 5), at(18, 5)}, 2, NULL) == 0);
    EXPECT_OK(wits_world_set_place(world, (wits_agent_id){0}, "well", at(9, 9), NULL));
    EXPECT(wits_world_place(world, (wits_agent_id){0}, "well", &point) && point.x == 9);
}

static bool steps_bring(wits_world* world, wits_world_event_kind kind) {
    for (int tick = 0; tick < 300; tick++) {
        EXPECT_OK(wits_world_step(world, TICK, NULL));
        int count = 0;
        const wits_world_event* events = wits_world_events(world, &count);
        for (int i = 0; i < count; i++) {
            if (events[i].kind == kind) {
                return true;
            }
        }
    }
    return false;
}

static void fight(wits_world* world, wits_agent_id guard, wits_agent_id thief) {
    wits_world_trace_transitions(world, true);
    EXPECT(steps_bring(world, WITS_WORLD_SWING));
    EXPECT(wits_world_time(world) > 0 && wits_world_target(world, guard).index == thief.index);
    EXPECT(wits_senses_nearest(wits_world_senses(world), guard, NULL).index == thief.index);
    wits_instance_id id;
    const wits_instances* instances = wits_world_instance(world, guard, &id);
    EXPECT(wits_instances_state(instances, id) == 1);
    EXPECT_OK(wits_world_set_zone(world, guard, true));
    EXPECT(steps_bring(world, WITS_WORLD_HIT));
    EXPECT(wits_world_is_zone_live(world, guard) && wits_world_health(world, thief) == 90);

    int shapes;
    wits_draw draw = counting_draw(&shapes);
    EXPECT(wits_world_draw_states(world, guard, &draw) == WITS_OK && shapes == 1);
    EXPECT(wits_world_draw_radii(world, guard, &draw) == WITS_OK && shapes == 2);
    EXPECT(wits_world_draw_activity(world, guard, &draw) == WITS_OK && shapes > 2);
    EXPECT_OK(wits_world_draw_routes(world, &draw));

    EXPECT_OK(wits_world_pause(world, thief, true));
    EXPECT_OK(wits_world_hurt(world, thief, 100, guard));
    EXPECT(steps_bring(world, WITS_WORLD_DIED) && !wits_world_is_alive(world, thief));
    EXPECT_OK(wits_world_remove(world, thief));
    EXPECT(!wits_crowd_holds(wits_world_crowd(world), thief));
}

void use_worlds(void) {
    wits_level* level = make_hall();
    wits_chart* chart = make_guard();
    wits_chart* edited = make_guard();
    wits_world_options options;
    wits_world_options_init(&options);
    options.seed = 7;
    wits_world* world = wits_world_create(level, &options, NULL);
    furnish(world, chart);

    wits_spawn_options spawn;
    wits_spawn_options_init(&spawn);
    spawn.route = wits_world_find_route(world, "rounds", NULL);
    wits_agent_id guard = wits_world_spawn(world, GUARDS, at(2, 5), &spawn, NULL);
    wits_vec3 room;
    EXPECT_OK(wits_world_find_room(world, THIEVES, at(9, 4), at(11, 6), &room, 1, NULL));
    wits_agent_id thief = wits_world_spawn(world, THIEVES, room, NULL, NULL);
    EXPECT(wits_world_index_count(world) == 2 && wits_world_kind_of(world, wits_world_agent_at(world, 1)) == THIEVES);
    fight(world, guard, thief);
    wits_weapon weapon;
    wits_weapon_init(&weapon);
    EXPECT(wits_world_kind_weapon(world, GUARDS, &weapon) && weapon.range == 3);

    EXPECT(wits_world_reload(world, GUARDS, edited, NULL) == WITS_OK && wits_world_kind_chart(world, GUARDS) == edited);
    wits_world_destroy(world);
    wits_chart_destroy(edited);
    wits_chart_destroy(chart);
    wits_level_destroy(level);
}

static int add_archers(wits_world* world, const wits_chart* chart) {
    wits_weapon knife;
    wits_weapon_init(&knife);
    knife.name = "knife";
    wits_weapon bow = knife;
    bow.name = "bow";
    bow.hits = WITS_HITS_TARGET;
    bow.range = 20;
    bow.speed = 30;
    bow.magazine = 3;
    const wits_weapon* weapons[] = {&knife, &bow};
    wits_kind_options kind;
    wits_kind_options_init(&kind);
    kind.chart = chart;
    kind.weapons = weapons;
    kind.weapon_count = 2;
    return wits_world_add_kind(world, "archer", &kind, NULL);
}

void use_weapons(void) {
    wits_chart* chart = wits_load_chart(
        write_text("archer.yaml", "chart: archer\nuses: agent\nstates: {firing: {during: attack()}}\n"), NULL, NULL);
    wits_level* level = make_hall();
    wits_world* world = wits_world_create(level, NULL, NULL);
    int archers = add_archers(world, chart);
    int deer = wits_world_add_kind(world, "deer", NULL, NULL);
    EXPECT_OK(wits_world_set_prey(world, archers, deer));
    wits_agent_id archer = wits_world_spawn(world, archers, at(2, 5), NULL, NULL);
    wits_agent_id stag = wits_world_spawn(world, deer, at(18, 5), NULL, NULL);
    EXPECT_OK(wits_world_equip(world, archer, 1));
    EXPECT_OK(wits_world_step(world, TICK, NULL));

    wits_weapon held;
    wits_weapon_init(&held);
    EXPECT(wits_world_kind_weapon_at(world, archers, wits_world_weapon(world, archer), &held));
    EXPECT_TEXT(held.name, "bow");
    EXPECT(wits_world_rounds(world, archer) == 2);
    int count = 0;
    const wits_shot_event* shots = wits_world_shots(world, &count);
    EXPECT(count == 1 && shots[0].kind == WITS_SHOT_FIRED);
    wits_projectile arrow;
    EXPECT(wits_world_projectiles(world, &arrow, 1) == 1 && arrow.id == shots[0].projectile.id);
    EXPECT_NEAR(arrow.position.x, 3);
    wits_draw draw = counting_draw(&count);
    EXPECT(wits_world_draw_projectiles(world, &draw) == WITS_OK && count > 0);
    EXPECT(wits_world_set_health(world, stag, 0) == WITS_OK && !wits_world_is_alive(world, stag));
    wits_world_destroy(world);
    wits_level_destroy(level);
    wits_chart_destroy(chart);
}
