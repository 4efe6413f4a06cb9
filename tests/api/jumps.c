#include "api.h"

void use_jumps(void) {
    wits_level* level = make_hall();
    wits_fixture_id link = wits_level_add_link(level, at(2, 5), at(8, 5), NULL, NULL);
    wits_vec3 arc[WITS_MAX_ARC_POINTS];
    EXPECT(wits_link_kind_of(link) == WITS_LINK_ADDED);
    EXPECT(wits_mesh_link_arc(wits_level_mesh(level, 0.4f, NULL), link, at(9, 5), arc, WITS_MAX_ARC_POINTS) == 2);
    EXPECT_NEAR(arc[0].x, 8);
    wits_crowd* crowd = wits_crowd_create(level, NULL, NULL);
    EXPECT(wits_crowd_link_arc(crowd, wits_crowd_add(crowd, at(2, 5), NULL, NULL), arc, WITS_MAX_ARC_POINTS) == 0);
    wits_crowd_destroy(crowd);
    wits_level_destroy(level);
}
