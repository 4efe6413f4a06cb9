// A world that is loaded a region at a time, and a bridge that falls, while an agent walks.
#include <stdio.h>
#include <wits/wits.h>

enum {
    WEST_BANK,
    BRIDGE,
    EAST_BANK,
};

static wits_error error;

static wits_status load_floor(wits_level* level, int region, float west, float east) {
    const wits_vec3 corners[] = {{west, 0, 0}, {west, 0, 10}, {east, 0, 10}, {east, 0, 0}};
    wits_triangles triangles = {corners, .vertex_count = 4, .indexes = (uint32_t[]){0, 1, 2, 0, 2, 3},
                                .index_count = 6};
    return wits_level_set_region(level, region, &triangles, &error);
}

static wits_status walk(wits_crowd* crowd, wits_agent_id agent, float x) {
    wits_status status = wits_crowd_set_goal(crowd, agent, (wits_vec3){x, 0, 5});
    for (int tick = 0; !status && tick < 60 * 30; tick++) {
        status = wits_crowd_step(crowd, wits_time_from_seconds(1.0 / 30), &error);
    }
    printf("It wants to be at %g, and gets to %.0f.\n", x, wits_crowd_position(crowd, agent).x);
    return status;
}

int main(void) {
    wits_bake_options options;
    wits_bake_options_init(&options);
    options.high = (wits_vec3){1000, 0, 1000}; // The whole world, which starts with no triangles.
    wits_level* level = wits_bake_level(NULL, &options, NULL, &error);
    wits_crowd* crowd =
        level && !load_floor(level, WEST_BANK, 0, 40.4f) ? wits_crowd_create(level, NULL, &error) : NULL;
    wits_agent_id agent = crowd ? wits_crowd_add(crowd, (wits_vec3){5, 0, 5}, NULL, &error) : (wits_agent_id){0};
    bool has_failed = !agent.generation || walk(crowd, agent, 90);

    has_failed = has_failed || load_floor(level, BRIDGE, 40.4f, 59.6f) || load_floor(level, EAST_BANK, 59.6f, 100);
    has_failed = has_failed || walk(crowd, agent, 90);

    has_failed = has_failed || wits_level_set_region(level, BRIDGE, NULL, &error) || walk(crowd, agent, 5);
    if (has_failed) {
        puts(error.message);
    }
    wits_crowd_destroy(crowd);
    wits_level_destroy(level);
    return has_failed;
}

// It prints:
//     It wants to be at 90, and gets to 40.
//     It wants to be at 90, and gets to 90.
//     It wants to be at 5, and gets to 60.
