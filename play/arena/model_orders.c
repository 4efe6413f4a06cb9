#include "arena/model_orders.h"

#include "common/vector.h"

#define GOAL_STEPS 256.0f // To a unit.
#define FARTHEST_GOAL 30000.0f

// Where each starts. Numbers have their lowest byte first, and the last three bytes are spare.
enum {
    AT_STEERING = 0, // A bit each for east, west, south and north.
    AT_STRIKES = 1,
    AT_GAIT = 2,
    AT_ERRAND = 3,
    AT_QUARRY = 4,
    AT_GOAL_X = 7,
    AT_GOAL_Z = 10,
    SIGN_BIT = 1 << 23,
};

static void write_number(uint8_t* bytes, int number) {
    for (int i = 0; i < 3; i++) {
        bytes[i] = (uint8_t)((uint32_t)number >> 8 * i);
    }
}

static int read_number(const uint8_t* bytes) {
    return ((bytes[0] | bytes[1] << 8 | bytes[2] << 16) ^ SIGN_BIT) - SIGN_BIT;
}

static int in_steps(float length) {
    return (int)(clamped(length, -FARTHEST_GOAL, FARTHEST_GOAL) * GOAL_STEPS);
}

tick_input arena_orders_write(arena_orders orders) {
    tick_input input = {{0}};
    input.bytes[AT_STEERING] =
        (uint8_t)((orders.east > 0) | (orders.east < 0) << 1 | (orders.south > 0) << 2 | (orders.south < 0) << 3);
    input.bytes[AT_STRIKES] = orders.strikes;
    input.bytes[AT_GAIT] = (uint8_t)orders.gait;
    input.bytes[AT_ERRAND] = (uint8_t)orders.errand;
    write_number(input.bytes + AT_QUARRY, orders.quarry);
    write_number(input.bytes + AT_GOAL_X, in_steps(orders.goal.x));
    write_number(input.bytes + AT_GOAL_Z, in_steps(orders.goal.z));
    return input;
}

arena_orders arena_orders_read(const tick_input* input) {
    const uint8_t* bytes = input->bytes;
    int steering = bytes[AT_STEERING];
    return (arena_orders){
        .east = (steering & 1) - (steering >> 1 & 1),
        .south = (steering >> 2 & 1) - (steering >> 3 & 1),
        .strikes = bytes[AT_STRIKES],
        .gait = bytes[AT_GAIT] <= GAIT_SNEAK ? (arena_gait)bytes[AT_GAIT] : GAIT_SAME,
        .errand = bytes[AT_ERRAND] <= ERRAND_ATTACK ? (arena_errand)bytes[AT_ERRAND] : ERRAND_SAME,
        .quarry = read_number(bytes + AT_QUARRY),
        .goal = {(float)read_number(bytes + AT_GOAL_X) / GOAL_STEPS, 0,
                 (float)read_number(bytes + AT_GOAL_Z) / GOAL_STEPS},
    };
}
