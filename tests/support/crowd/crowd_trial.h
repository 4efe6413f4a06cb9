// Walks agents across a grid, and measures from their positions alone how well it went.
#pragma once

#include <wits/crowd.h>

enum {
    MOST_TRIPS = 1024,
    MOST_TRIAL_SIDE = 140,
};

typedef struct trip {
    wits_vec3 start, goal;
    bool is_idle; ///< It is given no goal.
    float radius; ///< With 0, the trial's.
    float speed;  ///< The same.
    int priority; ///< With 0, the default.
    bool is_paused;
    bool is_moved_by_game; ///< The trial then moves it just as it desires.
} trip;

typedef struct trial {
    int width, depth;
    bool (*is_wall)(int x, int z); ///< NULL for an open field.
    const char* const* rows;       ///< In place of `is_wall`, with '#' for a wall.
    float radius, speed;
    float unit; ///< The game's units to a cell; all else here is in cells. With 0, it is 1.
    int hz;     ///< With 0, it is 30.
    wits_detail detail;
    float grace; ///< Seconds before overlap counts.
    int trip_count;
    trip trips[MOST_TRIPS];
} trial;

typedef struct outcome {
    double seconds;   ///< When the last one arrived for good, or infinity.
    bool is_at_rest;  ///< Nobody moved at all for two seconds after that.
    double overlap;   ///< The worst, as a share of the two radii.
    double clearance; ///< The least from a wall, in radii.
    double stride;    ///< The longest, as a share of a tick at full speed.
    double shoved;    ///< The farthest that an idle one ever was from its start.
    double miss;      ///< The farthest that one ended from its goal, or an idle one from its start.
    double walked;    ///< By all together.
    double shaking;   ///< The share of steps that went against the one before.
    double spinning;  ///< Whole turns that an agent made, on average.
    wits_vec3 centre; ///< Of where they all ended.
    int arrivals;     ///< Events.
    int stuck_count;  ///< Events.
} outcome;

trip* add_trip(trial* setup, double start_x, double start_z, double goal_x, double goal_z);
trip* add_idler(trial* setup, double x, double z);

/// The caller destroys it.
wits_level* make_trial_level(const trial* setup);

/// Stops once all are at rest, or after `most_seconds`.
outcome run_trial(const trial* setup, int most_seconds);

/// Fails unless all arrived in time and came to rest near their goals, clear of walls and of each other.
#define assert_all_arrive(result, most_seconds, most_miss) \
    do {                                                   \
        assert_between((result).seconds, 0, most_seconds); \
        assert_true((result).is_at_rest);                  \
        assert_between((result).overlap, 0, 0.08);         \
        assert_true((result).clearance > 0.99);            \
        assert_between((result).stride, 0, 1.3);           \
        assert_between((result).miss, 0, most_miss);       \
    } while (0)

/// A level of `width` by `depth` cells, each `unit` wide.
wits_level* make_level(int width, int depth, bool (*is_wall)(int x, int z), float unit);
