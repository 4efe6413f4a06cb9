// The height profile of a line: the planes that it crosses, simplified so that a point is emitted only when no single
// straight segment passes near them all.
#include "nav/query/height.h"

#include "nav/query/locate.h"
#include "nav/query/raycast.h"

// As fractions of the headroom.
#define PROFILE_TOLERANCE (1 / 40.0f)
#define STEP_APPROACH (1 / 32.0f) // A step becomes a ramp this long, on its lower side, so that no leg is upright.

enum {
    MOST_SEAMS_TESTED = 24 // Past this, a raycast through the polygons is quicker.
};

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

// False if it is unsure.
static bool stays_on_layer(const wits_mesh* mesh, wits_location from, wits_vec2 to) {
    const wits_boundary_edges* edges = &mesh->terrain->tiles[wits_tile_of_layer(from.layer)].boundaries;
    if (edges->count > MOST_SEAMS_TESTED && edges->items[MOST_SEAMS_TESTED].beyond == WITS_ANY_LAYER) {
        return false;
    }
    float scale = 1 / mesh->step;
    wits_lattice_box box = wits_lattice_box_grow(
        wits_lattice_box_of((wits_lattice_point){(int32_t)(from.point.x * scale), (int32_t)(from.point.z * scale)},
                            (wits_lattice_point){(int32_t)(to.x * scale), (int32_t)(to.z * scale)}),
        1);
    bool may_cross = false;
    for (int i = 0; i < edges->count && edges->items[i].beyond == WITS_ANY_LAYER; i++) {
        wits_lattice_box seam = wits_boundary_edge_box(&edges->items[i]);
        may_cross |= (edges->items[i].layer == wits_local_layer(from.layer)) & (seam.low.x <= box.high.x) &
                     (box.low.x <= seam.high.x) & (seam.low.z <= box.high.z) & (box.low.z <= seam.high.z);
    }
    return !may_cross;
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
    bool is_traced =
        !stays_on_layer(mesh, *at, to) && (at->polygon != WITS_NO_POLYGON || wits_mesh_find_again(mesh, at));
    wits_layer_run run = wits_layer_run_from(*at, to);
    do {
        if (is_traced) {
            wits_layer_run_next(mesh, &run);
        }
        follow_layer(&self, mesh->terrain, run.layer, (float)run.end);
    } while (is_traced && run.next != WITS_NO_POLYGON);
    *at = (wits_location){is_traced ? run.trace.polygon : WITS_NO_POLYGON, to, run.layer};
    take_sample(&self, self.pending);
    *height = self.pending.height;
}
