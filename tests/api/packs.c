#include "api.h"

#include "../fixtures/pack_format_1.inc"

void use_packs(void) {
    wits_pack* pack = wits_pack_open(format_1, sizeof format_1, NULL, NULL);
    EXPECT(wits_pack_count(pack) == 7 && wits_pack_kind(pack, 1) == WITS_ENTRY_CHART);
    EXPECT_TEXT(wits_pack_name(pack, 1), "walker");
    wits_chart* chart = wits_pack_chart(pack, "walker", NULL, NULL);
    wits_chart_builder* builder = wits_pack_chart_builder(pack, NULL, NULL, NULL);
    wits_puzzle* puzzle = wits_pack_puzzle(pack, NULL, NULL, NULL);
    wits_waves* waves = wits_pack_waves(pack, NULL, NULL, NULL);
    wits_level* level = wits_pack_level(pack, "cell", NULL, NULL);
    wits_scene* scene = wits_pack_scene(pack, "room", NULL, NULL);
    wits_pack_destroy(pack);

    EXPECT_TEXT(wits_chart_title(chart), "walker");
    EXPECT_OK(wits_chart_builder_status(builder, NULL));
    EXPECT_TEXT(wits_puzzle_title(puzzle), "count");
    EXPECT_TEXT(wits_waves_title(waves), "rocks");
    EXPECT(wits_level_mesh(level, 0, NULL) != NULL);
    EXPECT_OK(wits_world_step(wits_scene_world(scene), TICK, NULL));
    wits_scene_destroy(scene);
    wits_level_destroy(level);
    wits_waves_destroy(waves);
    wits_puzzle_destroy(puzzle);
    wits_chart_builder_destroy(builder);
    wits_chart_destroy(chart);
}
