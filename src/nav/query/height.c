// Simplifies the height profile of a line.
//
// Heights are sampled along the line, and a point is emitted only when no single straight segment passes near them all.
#include "nav/query/height.h"

#include "nav/query/raycast.h"

#define SAMPLES_IN_A_HEADROOM 16.0
#define MOST_SAMPLES 65536.0

typedef struct height_sample {
    double fraction;
    float height;
} height_sample;

typedef struct height_sampler {
    wits_vec2 from, to;
    wits_height_point_fn* give;
    void* context;
    double tolerance;
    height_sample anchor, last;
    double least_slope, most_slope; // Of a segment from the anchor that passes near every sample since.
} height_sampler;

static void take_sample(height_sampler* self, height_sample sample) {
    double slope = (sample.height - self->anchor.height) / (sample.fraction - self->anchor.fraction);
    if (slope < self->least_slope || slope > self->most_slope) {
        self->give(self->context,
                   wits_lift(wits_point_along(self->from, self->to, self->last.fraction), self->last.height));
        self->anchor = self->last;
        self->least_slope = -INFINITY;
        self->most_slope = INFINITY;
    }
    double run = sample.fraction - self->anchor.fraction;
    double rise = sample.height - self->anchor.height;
    self->least_slope = fmax(self->least_slope, (rise - self->tolerance) / run);
    self->most_slope = fmin(self->most_slope, (rise + self->tolerance) / run);
    self->last = sample;
}

wits_location wits_follow_heights(const wits_mesh* mesh, wits_location from, wits_vec2 to, wits_height_point_fn* give,
                                  void* context) {
    if (!mesh->terrain) {
        return (wits_location){WITS_NO_POLYGON, to, 0};
    }
    double headroom = mesh->terrain->headroom;
    height_sample start = {0, wits_location_height(mesh, from)};
    height_sampler self = {from.point, to, give, context, headroom / 40, start, start, -INFINITY, INFINITY};
    int count = 1 + (int)fmin(wits_exact_distance(from.point, to) * SAMPLES_IN_A_HEADROOM / headroom, MOST_SAMPLES);
    wits_trace_step trace_step = wits_trace_step_from(from, to);
    for (int i = 1; wits_trace_step_next(mesh, &trace_step);) {
        int layer = mesh->polygons.items[trace_step.trace.polygon].layer;
        for (; i <= count && (double)i / count <= trace_step.end; i++) {
            double fraction = (double)i / count;
            take_sample(&self, (height_sample){fraction, wits_layer_height(
                                                             mesh, layer, wits_point_along(from.point, to, fraction))});
        }
    }
    return wits_location_in(mesh, trace_step.trace.polygon, to);
}
