// Avoidance with the game's own physics: the crowd says how each body wants to move, and is told where it went.
#include <stdio.h>
#include <wits/wits.h>

typedef struct body {
    wits_vec3 position, velocity;
    wits_agent_id agent;
} body;

// The game's physics, in which a body is slow to answer and a wind blows.
static void move_body(body* self, wits_vec3 desired, float seconds) {
    self->velocity.x += (desired.x - self->velocity.x) * 0.8f;
    self->velocity.z += (desired.z - self->velocity.z) * 0.8f + 0.02f;
    self->position.x += self->velocity.x * seconds;
    self->position.z += self->velocity.z * seconds;
}

int main(void) {
    wits_shape field = wits_box_shape((wits_vec3){0, 0, 0}, 20, 10);
    wits_level* level = wits_level_from_shapes(&field, 1, NULL, NULL);
    wits_error error;
    wits_crowd* crowd = wits_crowd_create(level, NULL, &error);
    if (!crowd) {
        puts(error.message);
        return 1;
    }
    wits_agent_options options;
    wits_agent_options_init(&options);
    options.is_moved_by_game = true;
    options.stopping_distance = 0.2f;
    body bodies[] = {{.position = {-5, 0, 0}}, {.position = {5, 0, 0}}}; // They meet head-on.
    for (body* each = bodies; each < bodies + 2; each++) {
        each->agent = wits_crowd_add(crowd, each->position, &options, NULL);
        wits_crowd_set_goal(crowd, each->agent, (wits_vec3){-each->position.x, 0, 0});
    }

    for (int tick = 1, arrivals = 0; tick <= 600 && arrivals < 2; tick++) {
        wits_crowd_step(crowd, WITS_SECOND / 60, NULL);
        for (body* each = bodies; each < bodies + 2; each++) {
            move_body(each, wits_crowd_desired_velocity(crowd, each->agent), 1.0f / 60);
            wits_crowd_set_position(crowd, each->agent, each->position);
        }
        int count = 0;
        for (const wits_crowd_event* event = wits_crowd_events(crowd, &count); count-- > 0; event++) {
            printf("body %u: %s, near x = %.0f\n", event->agent.index, wits_move_text(event->move),
                   bodies[event->agent.index].position.x);
            arrivals += event->move == WITS_MOVE_ARRIVED;
        }
    }
    wits_crowd_destroy(crowd);
    wits_level_destroy(level);
}

// It prints:
//     body 0: arrived, near x = 5
//     body 1: arrived, near x = -5
