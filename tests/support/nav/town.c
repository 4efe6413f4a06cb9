#include "support/nav/town.h"

wits_level* make_town(uint64_t seed, const wits_level_options* options) {
    static bool walls[TOWN_SIDE][TOWN_SIDE];
    wits_random random = wits_random_stream(seed, 77);
    int room = random_int(&random, 6, 16);
    int sealed = seed % 3 == 0 ? TOWN_SIDE / 2 : -1;
    for (int z = 0; z < TOWN_SIDE; z++) {
        for (int x = 0; x < TOWN_SIDE; x++) {
            bool is_room_wall = x % room == 0 || z % room == 0;
            walls[z][x] = x == sealed || random_int(&random, 0, 99) < (is_room_wall ? 88 : 1);
        }
    }
    return wits_level_from_tiles(walls, sizeof(bool), TOWN_SIDE, TOWN_SIDE, options, NULL);
}

wits_vec3 place_in_town(wits_random* random) {
    float x = random_between(random, 0, TOWN_SIDE);
    float z = random_between(random, 0, TOWN_SIDE);
    return random_int(random, 0, 2) ? at(x, z) : at(roundf(2 * x) / 2, roundf(2 * z) / 2);
}

wits_shape shape_in_town(wits_random* random, float size) {
    wits_vec3 place = place_in_town(random);
    float width = ceilf(random_between(random, 0.01f, size));
    int sort = random_int(random, 0, 3);
    wits_shape shape =
        sort == 0 ? wits_disc_shape(place, width / 2) : wits_box_shape(place, width, sort == 1 ? width : 1);
    shape.angle = sort == 2 ? random_between(random, 0, 3) : 0;
    return shape;
}
