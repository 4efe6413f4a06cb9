// Local avoidance: each agent steers round those that it would hit, and queues behind those that go first.
#include "crowd/path/route.h"
#include "crowd/step/bodies.h"
#include "crowd/step/rank.h"
#include "spatial/cells_simd.h"

#include <float.h>

#define AVOID_HORIZON 1.5f        // Seconds.
#define LEAST_COLLISION_TIME 0.2f // Seconds. A sooner collision is avoided no harder.
#define AVOIDANCE_EASING 0.08f    // Seconds.
#define PASSING_ROOM 1.1f         // Times the sum of the radii.
#define KEEP_RIGHT 0.3f           // Of that room.
#define KEEP_FAR_RIGHT 0.8f       // Against a stream that has slowed the agent.
#define SLOWED 0.7f               // Of its preferred speed.
#define QUEUE_ROOM 1.15f          // Times the sum of the radii, behind the agent in front.
#define LANE_WIDTH 0.7f           // Of that sum. An agent farther to the side is passed, not queued behind.
#define QUEUE_TIME 0.4f           // Seconds in which an agent closes a gap.
#define SAME_WAY 0.7f             // The least cosine between two headings.
#define CREEP 0.3f                // Of its speed.

// In radii.
#define FARTHEST_PROBE 60.0f
#define COUNTERFLOW_SPACING 8.0f

enum {
    SCANS_AT_ONCE = 64,
    BODIES_IN_A_PROBE = 4,
};

typedef float sight_column[SCANS_AT_ONCE];

/// One agent's scan in each lane.
typedef struct scan_batch {
    const int* bodies;
    float floor_separation;
    uint64_t looking, in_two_runs;
    sight_column x, z, radius, rank_bits, preferred_x, preferred_z;
    sight_column horizon;                  // At first the distance left to walk, and then the seconds to look ahead.
    sight_column avoidance_x, avoidance_z; // The old, and then the new.
    sight_column speed;                    // The preferred, and then the limit.
    sight_column keep_right;               // 0 unless it meets a stream.
    sight_column heading_x, heading_z, creep;
    sight_column centre_x, centre_z, sight; // The disc that it watches, to the surfaces of others.
    float runs[4 * SCANS_AT_ONCE];
    float advice[SCANS_AT_ONCE][3 * 8]; // Before its lanes are added up.
} scan_batch;

#define WITS_KERNEL_FILE "crowd/step/avoidance.inl"
#include "base/platform/simd_kernels.inl"

// Samples the cell at a point for a body that comes the other way.
static bool probe_for_counterflow(const wits_crowd* crowd, wits_vec3 point, wits_vec2 heading) {
    const wits_crowd_pass* pass = &crowd->pass;
    wits_runs runs = wits_cells_around(&pass->cells, wits_ground(point), 0);
    wits_runs_next(&pass->cells, &runs);
    bool is_met = false;
    for (int other = runs.begin; other < wits_mini(runs.end, runs.begin + BODIES_IN_A_PROBE); other++) {
        wits_vec2 its_way = wits_body_preferred(pass, other);
        float along = wits_dot(its_way, heading);
        is_met |= (4 * along * fabsf(along) < -wits_dot(its_way, its_way)) &
                  (fabsf(pass->columns.y[other] - point.y) <= crowd->floor_separation);
    }
    return is_met;
}

// Whether an agent is slowed, and others come the other way before its next corner. A queue with nobody to make room
// for would only drift off if it kept right.
static bool meets_counterflow(const wits_crowd* crowd, int i) {
    const wits_crowd_pass* pass = &crowd->pass;
    wits_vec2 preferred = wits_body_preferred(pass, i);
    wits_vec2 velocity = {pass->columns.velocity_x[i], pass->columns.velocity_z[i]};
    if (!(wits_dot(velocity, preferred) < SLOWED * wits_dot(preferred, preferred)) ||
        pass->bodies[i].contact_count == 0) {
        return false;
    }
    const wits_crowd_agent* agent = wits_agent_of_body(crowd, i);
    wits_vec2 stride = wits_scale(preferred, COUNTERFLOW_SPACING * agent->radius / wits_length(preferred));
    float radii = wits_distance(agent->at.point, wits_route_aim(&agent->route, crowd->corners.items)) / agent->radius;
    bool is_met = false;
    for (int k = 0; !is_met && COUNTERFLOW_SPACING * (float)k < wits_minf(radii - 4, FARTHEST_PROBE); k++) {
        wits_vec2 point = wits_add_scaled(agent->at.point, stride, 0.4f + (float)k);
        is_met = probe_for_counterflow(crowd, wits_lift(point, agent->height),
                                       wits_scale(stride, 1 / (COUNTERFLOW_SPACING * agent->radius)));
    }
    return is_met;
}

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
        batch->keep_right[k] = meets_counterflow(crowd, i) ? KEEP_FAR_RIGHT : 0;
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
