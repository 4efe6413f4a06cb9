#include "api.h"

static wits_level* make_hall_with_crate(float x) {
    wits_level* level = make_hall();
    wits_fixture_id crate = wits_level_add_obstacle(level, wits_box_shape(at(x, 5), 2, 2), NULL);
    EXPECT_OK(wits_level_mark_authored(level, crate, "crate", NULL));
    return level;
}

void use_patches(void) {
    wits_level* level = make_hall_with_crate(15);
    wits_crowd* crowd = wits_crowd_create(level, NULL, NULL);
    wits_agent_id agent = wits_crowd_add(crowd, at(5, 5), NULL, NULL);
    wits_buffer* save = wits_buffer_create(NULL, NULL);
    EXPECT_OK(wits_crowd_save(crowd, save, NULL));
    wits_crowd_destroy(crowd);
    wits_level_destroy(level);

    level = make_hall_with_crate(5);
    crowd = wits_crowd_create(level, NULL, NULL);
    EXPECT_OK(wits_crowd_load_with_fit(crowd, wits_buffer_bytes(save), wits_buffer_size(save), WITS_FIT_EDITED, NULL));
    EXPECT(wits_level_is_on(level, wits_level_find_fixture(level, "crate")));
    int count = 0;
    const wits_displacement* moved = wits_crowd_displacements(crowd, &count);
    EXPECT(count == 1 && moved->agent.index == agent.index && moved->from.x == 5);
    wits_buffer_destroy(save);
    wits_crowd_destroy(crowd);
    wits_level_destroy(level);
}
