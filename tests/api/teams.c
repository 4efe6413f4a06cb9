#include "api.h"

#include <wits/load_scene.h>

void use_teams(void) {
    wits_scene* scene = wits_load_scene(write_text("teams.yaml", "scene: teams\n"
                                                                 "level: {rows: [..........]}\n"
                                                                 "teams: {red: {}, blue: {}}\n"
                                                                 "kinds: {a: {team: red}, b: {team: blue}}\n"
                                                                 "agents:\n"
                                                                 "  - {kind: a, at: [1, 0.5]}\n"
                                                                 "  - {kind: b, at: [4, 0.5]}\n"
                                                                 "  - {kind: b, at: [9, 0.5]}\n"),
                                        NULL, NULL);
    wits_world* world = wits_scene_world(scene);
    wits_senses* senses = wits_world_senses(world);
    wits_agent_id own = wits_world_agent_at(world, 0);
    wits_agent_id nearer = wits_world_agent_at(world, 1);
    wits_agent_id farther = wits_world_agent_at(world, 2);
    int blue = wits_world_find_team(world, "blue", NULL);
    EXPECT_TEXT(wits_world_team_name(world, blue), "blue");
    EXPECT_OK(wits_senses_set_hostile(senses, wits_senses_team(senses, own), blue, true));
    EXPECT(wits_senses_is_hostile(senses, own, nearer) && !wits_senses_is_hostile(senses, nearer, own));
    EXPECT_OK(wits_world_score_targets(world, 0, "distance", NULL));
    EXPECT_OK(wits_world_step(world, TICK, NULL));
    EXPECT(wits_senses_target(senses, own, NULL).index == farther.index);

    wits_target_reason reason;
    EXPECT_OK(wits_senses_set_target(senses, own, nearer));
    EXPECT(wits_senses_target(senses, own, &reason).index == nearer.index && reason == WITS_TARGET_SET);
    EXPECT_OK(wits_senses_set_grudge(senses, nearer, farther, true));
    EXPECT_OK(wits_senses_set_hunts(senses, 1, 0, true));
    EXPECT(wits_senses_is_hostile(senses, nearer, farther) && wits_senses_is_hostile(senses, nearer, own));
    EXPECT_OK(wits_senses_set_team(senses, own, blue));
    EXPECT(!wits_senses_is_hostile(senses, own, farther));
    wits_scene_destroy(scene);
}
