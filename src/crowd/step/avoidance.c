// Local avoidance: each agent steers round those that it would hit, and queues behind those that go first.
#include "crowd/step/bodies.h"
#include "crowd/step/rank.h"
#include "spatial/cells_simd.h"

#include <float.h>

#define AVOID_HORIZON 1.5f        // Seconds.
#define LEAST_COLLISION_TIME 0.2f // Seconds. A sooner collision is avoided no harder.
#define AVOIDANCE_EASING 0.08f    // Seconds.
#define PASSING_ROOM 1.1f         // Times the sum of the radii.
#define KEEP_RIGHT 0.3f           // Of that room.
#define KEEP_FAR_RIGHT 0.8f       // When the agent is slowed.
#define SLOWED 0.7f               // Of its preferred speed.
#define QUEUE_ROOM 1.15f          // Times the sum of the radii, behind the agent in front.
#define LANE_WIDTH 0.7f           // Of that sum. An agent farther to the side is passed, not queued behind.
#define QUEUE_TIME 0.4f           // Seconds in which an agent closes a gap.
#define SAME_WAY 0.7f             // The least cosine between two headings.
#define CREEP 0.3f                // Of its speed.

enum {
    SCANS_AT_ONCE = 64
};

typedef float scan_column[SCANS_AT_ONCE];

/// One agent's scan in each lane.
typedef struct scan_batch {
    const int* bodies;
    float floor_separation;
    uint64_t looking, in_two_runs;
    scan_column x, z, radius, rank_bits, preferred_x, preferred_z;
    scan_column horizon;                  // At first the distance left to walk, and then the seconds to look ahead.
    scan_column avoidance_x, avoidance_z; // The old, and then the new.
    scan_column speed;                    // The preferred, and then the limit.
    scan_column keep_right;               // At first the dot product of its velocity and its preferred one.
    scan_column heading_x, heading_z, creep;
    scan_column centre_x, centre_z, sight; // The disc that it watches, to the surfaces of others.
    float runs[4 * SCANS_AT_ONCE];
    float advice[SCANS_AT_ONCE][3 * 8]; // Before its lanes are added up.
} scan_batch;

#define WITS_KERNEL_FILE "crowd/step/avoidance.inl"
#include "base/platform/simd_kernels.inl"

static void load_scans(scan_batch* batch, const wits_crowd* crowd, int count) {
    const wits_body_columns columns = crowd->pass.columns;
    for (int k = 0; k < (count + 7) / 8 * 8; k++) {
        int i = batch->bodies[wits_mini(k, count - 1)];
        batch->x[k] = columns.x[i];
        batch->z[k] = columns.z[i];
        batch->radius[k] = columns.radius[i];
        batch->rank_bits[k] = columns.rank_bits[i];
        batch->preferred_x[k] = columns.preferred_x[i];
        batch->preferred_z[k] = columns.preferred_z[i];
        batch->keep_right[k] =
            columns.velocity_x[i] * columns.preferred_x[i] + columns.velocity_z[i] * columns.preferred_z[i];
        batch->horizon[k] = columns.remaining[i] * (float)(k < count);
        batch->avoidance_x[k] = wits_agent_of_body(crowd, i)->avoidance.x;
        batch->avoidance_z[k] = wits_agent_of_body(crowd, i)->avoidance.z;
    }
}

void wits_bodies_dodge(const wits_crowd* crowd, const int* bodies, int count) {
    scan_batch batch;
    batch.floor_separation = crowd->floor_separation;
    for (int first = 0; first < count; first += SCANS_AT_ONCE) {
        int own = wits_mini(count - first, SCANS_AT_ONCE);
        batch.bodies = bodies + first;
        load_scans(&batch, crowd, own);
        WITS_BEST_KERNEL(run_scans)(&batch, &crowd->pass, own);
        for (int k = 0; k < own; k++) {
            wits_crowd_agent* agent = wits_agent_of_body(crowd, batch.bodies[k]);
            if (!(crowd->pass.traits[batch.bodies[k]] & WITS_BODY_SPILLS)) {
                agent->avoidance = (wits_vec2){batch.avoidance_x[k], batch.avoidance_z[k]};
                agent->speed_limit = batch.speed[k];
            }
        }
    }
}
