// Tries arcs from the roundest to the squarest, and sweeps the body along each.
#include "nav/jumps/arc_fit.h"

#define HEIGHT_STEP 0.04f // Between the heights that are tried, as a share of the body's.

enum {
    MOST_PASSES = 64,
    HALF_ARC_SHAPES = 8,
    ARC_TOPS = 3,
};

typedef enum body_part {
    WHOLE_BODY,
    BODY_AXIS,
} body_part;

wits_cylinder_sweep wits_body_sweep(float radius, float height, const wits_vec3 feet[2], float sole) {
    float skin = WITS_BODY_SKIN * height;
    wits_cylinder_sweep sweep = {.radius = (1 - WITS_BODY_SKIN) * radius};
    for (int end = 0; end < 2; end++) {
        sweep.ends[end] =
            (wits_upright){wits_ground(feet[end]), wits_maxf(feet[end].y, sole) + skin, feet[end].y + height - skin};
    }
    return sweep;
}

static wits_cylinder_sweep body_sweep(const wits_arc_fitter* self, body_part part, const wits_vec3 feet[2],
                                      float sole) {
    return wits_body_sweep(part == WHOLE_BODY ? self->radius : 0, self->geometry->settings.height, feet, sole);
}

static bool touches_blocker(const wits_arc_fitter* self, wits_cylinder_sweep sweep) {
    return self->blocker && wits_sweep_touches(&sweep, self->blocker);
}

static bool touches_level(wits_arc_fitter* self, wits_cylinder_sweep sweep) {
    wits_aabb box = wits_aabb_of_sweep(&sweep);
    for (const wits_soup* soup = NULL; (soup = wits_next_soup_in(self->geometry, box, soup));) {
        const wits_vec3* triangle = wits_sweep_find_triangle(&sweep, &soup->bvh, soup->corners);
        if (triangle) {
            self->blocker = triangle;
            return true;
        }
    }
    return false;
}

static bool is_polyline_clear(wits_arc_fitter* self, const wits_arc_line* line, body_part part, float sole) {
    for (int leg = 0; leg + 1 < line->count; leg++) {
        if (touches_blocker(self, body_sweep(self, part, &line->points[leg], sole))) {
            return false;
        }
    }
    for (int leg = 0; leg + 1 < line->count; leg++) {
        if (touches_level(self, body_sweep(self, part, &line->points[leg], sole))) {
            return false;
        }
    }
    return true;
}

// Where the body does not fit at all, this is the floor's own height, and no arc will be clear.
static float find_sole(wits_arc_fitter* self, body_part part, wits_vec3 feet) {
    const wits_bake_settings* settings = &self->geometry->settings;
    float most = wits_minf(settings->climb + self->radius, 0.9f * settings->height);
    float step = HEIGHT_STEP * settings->height;
    for (int i = 0; (float)i * step <= most; i++) {
        float sole = feet.y + (float)i * step;
        wits_cylinder_sweep standing = body_sweep(self, part, (wits_vec3[]){feet, feet}, sole);
        if (!touches_blocker(self, standing) && !touches_level(self, standing)) {
            return sole;
        }
    }
    return feet.y;
}

void wits_arc_fitter_aim(wits_arc_fitter* fitter, wits_vec3 from, wits_vec3 to) {
    fitter->ends[0] = from;
    fitter->ends[1] = to;
}

static wits_cylinder_sweep level_pass(const wits_arc_fitter* self, float y) {
    wits_vec3 feet[] = {wits_lift(wits_ground(self->ends[0]), y), wits_lift(wits_ground(self->ends[1]), y)};
    return body_sweep(self, WHOLE_BODY, feet, y);
}

float wits_lowest_pass(wits_arc_fitter* fitter, float highest) {
    float lowest = wits_maxf(fitter->ends[0].y, fitter->ends[1].y);
    highest = wits_maxf(highest, lowest);
    float step = wits_maxf(HEIGHT_STEP * fitter->geometry->settings.height, (highest - lowest) / MOST_PASSES);
    float y = lowest;
    for (int i = 0; i <= MOST_PASSES && (i == 0 || y < highest); i++) {
        y = wits_minf(lowest + (float)i * step, highest);
        wits_cylinder_sweep pass = level_pass(fitter, y);
        if (!touches_blocker(fitter, pass) && !touches_level(fitter, pass)) {
            return y;
        }
        // A triangle is convex, so one that blocks two passes blocks all between them.
        if (touches_blocker(fitter, level_pass(fitter, highest))) {
            break;
        }
    }
    return INFINITY;
}

// Makes a half of the arc steeper until it is clear.
static bool fit_half(wits_arc_fitter* self, wits_link_arc* arc, int half) {
    float* share = half ? &arc->fall : &arc->rise;
    float roundest = *share;
    const float* soles = self->soles[half];
    for (int i = roundest > 0 ? HALF_ARC_SHAPES : 0; i >= 0; i--) {
        *share = roundest * (float)i / HALF_ARC_SHAPES;
        wits_arc_line line = {0};
        wits_arc_line_add_half(&line, arc, half);
        if (is_polyline_clear(self, &line, WHOLE_BODY, soles[WHOLE_BODY]) &&
            (soles[BODY_AXIS] == soles[WHOLE_BODY] || is_polyline_clear(self, &line, BODY_AXIS, soles[BODY_AXIS]))) {
            return true;
        }
    }
    return false;
}

// The first arc that is tried is one parabola.
static bool fit_at_top(wits_arc_fitter* self, float top, wits_link_arc* arc) {
    float up = sqrtf(top - self->ends[0].y);
    float down = sqrtf(top - self->ends[1].y);
    float rise = up > 0 ? up / (up + down) : 0;
    *arc = (wits_link_arc){self->ends[0], self->ends[1], top, rise, down > 0 ? 1 - rise : 0, true};
    if (!fit_half(self, arc, 0) || !fit_half(self, arc, 1)) {
        return false;
    }
    wits_arc_line run = {{wits_arc_shoulder(arc, 0), wits_arc_shoulder(arc, 1)}, 2};
    return is_polyline_clear(self, &run, WHOLE_BODY, top);
}

wits_link_arc wits_fit_arc(wits_arc_fitter* fitter, float pass, float highest) {
    const wits_vec3* ends = fitter->ends;
    for (int end = 0; end < 2; end++) {
        float* soles = fitter->soles[end];
        soles[WHOLE_BODY] = find_sole(fitter, WHOLE_BODY, ends[end]);
        soles[BODY_AXIS] = soles[WHOLE_BODY] > ends[end].y ? find_sole(fitter, BODY_AXIS, ends[end]) : ends[end].y;
        pass = wits_maxf(pass, soles[WHOLE_BODY]);
    }
    float span = wits_distance(wits_ground(ends[0]), wits_ground(ends[1]));
    float bulge = wits_minf(wits_minf(span / 4, fitter->geometry->settings.height / 2), highest - pass);
    wits_link_arc arc;
    for (int i = bulge > 0 ? ARC_TOPS - 1 : 0; i >= 0; i--) {
        if (fit_at_top(fitter, pass + bulge * (float)i / (ARC_TOPS - 1), &arc)) {
            return arc;
        }
    }
    return (wits_link_arc){ends[0], .to = ends[1]};
}

wits_link_arc wits_fit_any_arc(const wits_geometry* geometry, float radius, wits_vec3 from, wits_vec3 to) {
    if (!wits_is_baked(geometry)) {
        return (wits_link_arc){from, .to = to};
    }
    wits_arc_fitter fitter = {geometry, .radius = radius};
    wits_arc_fitter_aim(&fitter, from, to);
    float higher_end = wits_maxf(from.y, to.y);
    float highest = higher_end + 2 * geometry->settings.height;
    float pass = wits_lowest_pass(&fitter, highest);
    // An arc may still fit under something that hangs over an end.
    pass = pass < INFINITY ? pass : higher_end;
    bool is_drop = from.y - to.y > geometry->settings.climb && pass == from.y;
    return wits_fit_arc(&fitter, pass, is_drop ? pass : highest);
}
