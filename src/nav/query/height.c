// Heights are sampled along the line, and a point is given only when one straight piece can no longer pass near them
// all.
#include "nav/query/height.h"

#include "nav/query/raycast.h"

#define SAMPLES_IN_A_HEADROOM 16.0
#define MOST_SAMPLES 65536.0

typedef struct drape_sample {
    double share;
    float height;
} drape_sample;

typedef struct draper {
    wits_vec2 from, to;
    wits_drape_fn* give;
    void* context;
    double tolerance;
    drape_sample anchor, last;
    double least_slope, most_slope; // Of a piece from the anchor that passes near every sample since.
} draper;

static void take_sample(draper* self, drape_sample sample) {
    double slope = (sample.height - self->anchor.height) / (sample.share - self->anchor.share);
    if (slope < self->least_slope || slope > self->most_slope) {
        self->give(self->context,
                   wits_lift(wits_share_of_the_way(self->from, self->to, self->last.share), self->last.height));
        self->anchor = self->last;
        self->least_slope = -INFINITY;
        self->most_slope = INFINITY;
    }
    double run = sample.share - self->anchor.share;
    double rise = sample.height - self->anchor.height;
    self->least_slope = fmax(self->least_slope, (rise - self->tolerance) / run);
    self->most_slope = fmin(self->most_slope, (rise + self->tolerance) / run);
    self->last = sample;
}

wits_location wits_drape(const wits_mesh* mesh, wits_location from, wits_vec2 to, wits_drape_fn* give, void* context) {
    if (!mesh->terrain) {
        return (wits_location){WITS_NO_POLYGON, to, 0};
    }
    double headroom = mesh->terrain->headroom;
    drape_sample start = {0, wits_location_height(mesh, from)};
    draper self = {from.point, to, give, context, headroom / 40, start, start, -INFINITY, INFINITY};
    int count = 1 + (int)fmin(wits_exact_distance(from.point, to) * SAMPLES_IN_A_HEADROOM / headroom, MOST_SAMPLES);
    wits_stretch stretch = wits_stretch_from(from, to);
    for (int i = 1; wits_stretch_on(mesh, &stretch);) {
        int layer = mesh->polygons.items[stretch.trace.polygon].layer;
        for (; i <= count && (double)i / count <= stretch.end; i++) {
            double share = (double)i / count;
            take_sample(&self, (drape_sample){share, wits_layer_height(mesh, layer,
                                                                       wits_share_of_the_way(from.point, to, share))});
        }
    }
    return wits_location_in(mesh, stretch.trace.polygon, to);
}
