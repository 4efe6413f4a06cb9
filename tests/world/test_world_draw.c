// What a world tells a game's renderer.
#include "support/support.h"
#include "support/world/scene_run.h"

#include <math.h>

typedef struct tally {
    float lengths[WITS_DRAW_COVER + 1], areas[WITS_DRAW_COVER + 1], radii[WITS_DRAW_COVER + 1];
    const char* label;
} tally;

static void count_line(wits_vec3 from, wits_vec3 to, wits_draw_role role, void* context) {
    ((tally*)context)->lengths[role] += hypotf(to.x - from.x, to.z - from.z);
}

static void count_polygon(const wits_vec3* c, int count, wits_draw_role role, void* context) {
    assert_int_equal(count, 3);
    ((tally*)context)->areas[role] +=
        fabsf((c[1].x - c[0].x) * (c[2].z - c[0].z) - (c[2].x - c[0].x) * (c[1].z - c[0].z)) / 2;
}

static void count_circle(wits_vec3 centre, float radius, wits_draw_role role, void* context) {
    (void)centre;
    ((tally*)context)->radii[role] = radius;
}

static void count_label(wits_vec3 position, const char* text, int line, wits_draw_role role, void* context) {
    assert_true(position.x > 0 && line == 0 && role == WITS_DRAW_STATE);
    ((tally*)context)->label = text;
}

static tally draw_agent(const stage* play, int index) {
    tally counts = {0};
    wits_draw draw;
    wits_draw_init(&draw);
    for (int has_callbacks = 0; has_callbacks < 2; has_callbacks++) {
        assert_int_equal(wits_world_draw_routes(play->world, &draw), WITS_OK);
        assert_int_equal(wits_world_draw_radii(play->world, agent_at(play, index), &draw), WITS_OK);
        assert_int_equal(wits_world_draw_activity(play->world, agent_at(play, index), &draw), WITS_OK);
        assert_int_equal(wits_world_draw_states(play->world, agent_at(play, index), &draw), WITS_OK);
        assert_int_equal(wits_senses_draw(wits_world_senses(play->world), agent_at(play, index), &draw), WITS_OK);
        draw = (wits_draw){draw.size, &counts, count_line, count_polygon, count_circle, count_label, NULL};
    }
    assert_int_equal(wits_world_draw_states(play->world, (wits_agent_id){0}, &draw), WITS_STALE_ID);
    return counts;
}

TEST(a_guard_has_its_route_its_radii_its_cone_its_state_and_the_zone_of_its_swing) {
    stage play = open_stage(
        "kinds:\n  guard: {" GUARD_CHART ", hunts: post, sight: {range: 4, lose_range: 4, angle: 180},\n"
        "          weapon: {range: 3, arc: 90, windup: 0.2, active: 0.2}}\n  post: {speed: 0}\n"
        "routes: {r: [[1, 1], [4, 1], [4, 5]]}\nagents: [{kind: guard, at: [10, 10]}, {kind: post, at: [10, 12]}]\n");
    const float quarter = 3.1416f * 9 / 4;
    step_stage(&play, 3);
    tally counts = draw_agent(&play, 0);
    assert_near(counts.lengths[WITS_DRAW_ROUTE], 12, 1e-4);
    assert_true(counts.radii[WITS_DRAW_CHASE_RADIUS] == 10 && counts.radii[WITS_DRAW_ATTACK_RADIUS] == 3);
    assert_near(counts.areas[WITS_DRAW_SIGHT], 3.1416 * 16 / 2, 0.3);
    assert_string_equal(counts.label, "attacking");
    assert_near(counts.areas[WITS_DRAW_CLOSED_ZONE], quarter, 0.02);
    assert_near(counts.areas[WITS_DRAW_DAMAGE_ZONE], 0, 0);
    step_stage(&play, 6);
    assert_near(draw_agent(&play, 0).areas[WITS_DRAW_DAMAGE_ZONE], quarter, 0.02);
    assert_null(draw_agent(&play, 1).label);
    close_stage(&play);
}

TEST(a_wander_area_is_round_home_and_ends_with_the_level) {
    write_file("c.yaml", "chart: c\nuses: agent\nstates: {roaming: {during: \"wander(0.1, 5, 2)\"}}\n");
    stage play = open_stage("kinds: {k: {chart: c.yaml}}\nagents: [{kind: k, at: [10, 10]}, {kind: k, at: [1, 10]}]\n");
    step_stage(&play, 1);
    assert_near(draw_agent(&play, 0).lengths[WITS_DRAW_WANDER_AREA], 28, 1e-4);
    assert_near(draw_agent(&play, 1).lengths[WITS_DRAW_WANDER_AREA], 20, 1e-4);
    close_stage(&play);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_guard_has_its_route_its_radii_its_cone_its_state_and_the_zone_of_its_swing),
        cmocka_unit_test(a_wander_area_is_round_home_and_ends_with_the_level),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
