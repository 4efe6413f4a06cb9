// The height profile of a line: the planes that it crosses, simplified so that a point is emitted only when no single
// straight segment passes near them all.
#include "nav/query/height.h"

#include "nav/query/raycast.h"

// As fractions of the headroom.
#define PROFILE_TOLERANCE (1 / 40.0f)
#define STEP_APPROACH (1 / 32.0f) // A step becomes a ramp this long, on its lower side, so that no leg is upright.

typedef struct height_sample {
    float fraction, height;
} height_sample;

typedef struct height_profile {
    wits_vec2 from, to;
    wits_height_point_fn* give;
    void* context;
    float tolerance;
    float approach; // As a fraction of the line.
    height_sample anchor, last;
    float least_slope, most_slope; // Of a segment from the anchor that passes near every sample since.
    height_sample pending;         // The end of the latest plane, which a step up would move back.
    float pending_rate;
} height_profile;

WITS_INLINE void take_sample(height_profile* self, height_sample sample) {
    if (!(sample.fraction > self->last.fraction)) {
        return;
    }
    float run = sample.fraction - self->anchor.fraction;
    float rise = sample.height - self->anchor.height;
    if (self->last.fraction > self->anchor.fraction &&
        (rise < self->least_slope * run || rise > self->most_slope * run)) {
        self->give(self->context,
                   wits_lift(wits_point_along(self->from, self->to, self->last.fraction), self->last.height));
        self->anchor = self->last;
        self->least_slope = -INFINITY;
        self->most_slope = INFINITY;
        run = sample.fraction - self->anchor.fraction;
        rise = sample.height - self->anchor.height;
    }
    float scale = 1 / run;
    self->least_slope = wits_maxf(self->least_slope, (rise - self->tolerance) * scale);
    self->most_slope = wits_minf(self->most_slope, (rise + self->tolerance) * scale);
    self->last = sample;
}

// From the pending sample to `end`, the height is `start + rate * fraction`.
WITS_INLINE void follow_plane(height_profile* self, float start, float rate, float end) {
    height_sample before = self->pending;
    float begin = before.fraction;
    float step = start + rate * begin - before.height;
    if (fabsf(step) <= self->tolerance) {
        take_sample(self, before);
    } else {
        float back = step > 0 ? wits_minf(self->approach, (begin - self->last.fraction) / 2) : 0;
        float after = step > 0 && back > 0 ? begin : begin + wits_minf(self->approach, (end - begin) / 2);
        take_sample(self, (height_sample){begin - back, before.height - back * self->pending_rate});
        take_sample(self, (height_sample){after, start + rate * after});
    }
    self->pending = (height_sample){end, start + rate * end};
    self->pending_rate = rate;
}

// Visits in order the leaves of a layer's tree that the line passes through, from the pending sample to `end`.
static void follow_layer(height_profile* self, const wits_terrain* terrain, int layer, float end) {
    const wits_height_tree* tree = wits_terrain_heights(terrain, layer);
    wits_vec2 start = wits_sub(self->from, tree->origin);
    wits_vec2 along = wits_sub(self->to, self->from);
    struct {
        int subtree;
        float end;
    } stack[WITS_MAX_HEIGHT_DEPTH + 1];
    stack[0].subtree = tree->roots.items[wits_local_layer(layer)];
    stack[0].end = end;
    for (int depth = 1; depth > 0;) {
        int subtree = stack[--depth].subtree;
        float begin = self->pending.fraction;
        end = stack[depth].end;
        while (subtree >= 0) {
            wits_linear line = wits_split_line(tree->nodes.items[subtree].split);
            float value = wits_linear_at(line, start);
            float rate = line.x * along.x + line.z * along.z;
            bool near = value + rate * begin >= 0;
            if (near != (value + rate * end >= 0)) {
                stack[depth].subtree = wits_height_child(tree, subtree, !near);
                stack[depth++].end = end;
                end = wits_clampf(-value / rate, begin, end);
            }
            subtree = wits_height_child(tree, subtree, near);
        }
        wits_linear plane = tree->nodes.items[~subtree].plane;
        if (end > begin) {
            follow_plane(self, wits_linear_at(plane, start), plane.x * along.x + plane.z * along.z, end);
        }
    }
}

void wits_follow_heights(const wits_mesh* mesh, wits_location* at, float* height, wits_vec2 to,
                         wits_height_point_fn* give, void* context) {
    float headroom = mesh->terrain->headroom;
    height_sample start = {0, *height};
    height_profile self = {at->point,
                           to,
                           give,
                           context,
                           PROFILE_TOLERANCE * headroom,
                           STEP_APPROACH * headroom / wits_maxf(wits_distance(at->point, to), 1e-20f),
                           start,
                           start,
                           -INFINITY,
                           INFINITY,
                           start,
                           0};
    for (wits_layer_run run = wits_layer_run_from(*at, to); wits_layer_run_next(mesh, &run);) {
        follow_layer(&self, mesh->terrain, run.layer, (float)run.end);
        *at = (wits_location){run.trace.polygon, to, run.layer};
    }
    take_sample(&self, self.pending);
    *height = self.pending.height;
}
