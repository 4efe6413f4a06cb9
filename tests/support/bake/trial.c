#include "support/bake/trial.h"

bake_trial usual_trial(void) {
    return (bake_trial){.radius = 0.4f, .height = 2, .climb = 0.9f, .slope = 0.785398f, .patch_size = WITS_AUTO};
}

void end_piece(bake_trial* trial, bool has_volume, bool is_closed) {
    assert_true(trial->piece_count < MOST_PIECES);
    trial->pieces[trial->piece_count++] = (level_piece){trial->shape.count, has_volume, is_closed};
}

bake_trial trial_without(const bake_trial* trial, int piece) {
    bake_trial less = *trial;
    less.shape = (solids){0};
    less.piece_count = 0;
    const wits_vec3* c = trial->shape.corners;
    for (int i = 0; i < trial->piece_count; i++) {
        if (i == piece) {
            continue;
        }
        for (int corner = i ? trial->pieces[i - 1].end : 0; corner < trial->pieces[i].end; corner += 3) {
            add_triangle(&less.shape, c[corner], c[corner + 1], c[corner + 2]);
        }
        end_piece(&less, trial->pieces[i].has_volume, trial->pieces[i].is_closed);
    }
    return less;
}

wits_vec3 placed_point(wits_vec3 point, float angle, wits_vec3 offset) {
    double cosine = cos((double)angle);
    double sine = sin((double)angle);
    return xyz((float)(point.x * cosine - point.z * sine + offset.x), point.y + offset.y,
               (float)(point.x * sine + point.z * cosine + offset.z));
}

void place_corners(solids* shape, int first, float angle, wits_vec3 offset) {
    for (int i = first; i < shape->count; i++) {
        shape->corners[i] = placed_point(shape->corners[i], angle, offset);
    }
}

wits_level* bake_the_trial(const bake_trial* trial) {
    wits_bake_options bake;
    wits_bake_options_init(&bake);
    bake.height = trial->height;
    bake.climb = trial->climb;
    bake.slope = trial->slope;
    bake.up = WITS_UP_Y;
    wits_level_options options;
    wits_level_options_init(&options);
    options.patch_size = trial->patch_size;
    wits_triangles triangles = triangles_of(&trial->shape);
    return wits_bake_level(&triangles, &bake, &options, NULL);
}

facet facet_of(const wits_vec3* corners) {
    facet triangle = {.count = 3};
    for (int i = 0; i < 3; i++) {
        triangle.corners[i] = (point3){corners[i].x, corners[i].y, corners[i].z};
    }
    return triangle;
}

static double coordinate_of(point3 point, int axis) {
    return axis == 0 ? point.x : axis == 1 ? point.y : point.z;
}

static facet facet_beyond(const facet* whole, int axis, double limit, double sign) {
    facet part;
    part.count = 0;
    for (int i = 0; i < whole->count; i++) {
        point3 a = whole->corners[i];
        point3 b = whole->corners[(i + 1) % whole->count];
        double before = sign * (coordinate_of(a, axis) - limit);
        double after = sign * (coordinate_of(b, axis) - limit);
        if (before >= 0) {
            part.corners[part.count++] = a;
        }
        if (before * after < 0) {
            double t = before / (before - after);
            part.corners[part.count++] = (point3){a.x + t * (b.x - a.x), a.y + t * (b.y - a.y), a.z + t * (b.z - a.z)};
        }
    }
    return part;
}

facet facet_between(const facet* whole, int axis, double low, double high) {
    facet upper = facet_beyond(whole, axis, low, 1);
    return facet_beyond(&upper, axis, high, -1);
}

void facet_bounds(const facet* shape, point3* low, point3* high) {
    *low = (point3){INFINITY, INFINITY, INFINITY};
    *high = (point3){-INFINITY, -INFINITY, -INFINITY};
    for (const point3* c = shape->corners; c < shape->corners + shape->count; c++) {
        *low = (point3){fmin(low->x, c->x), fmin(low->y, c->y), fmin(low->z, c->z)};
        *high = (point3){fmax(high->x, c->x), fmax(high->y, c->y), fmax(high->z, c->z)};
    }
}

// Zero for a triangle with no area.
static point3 normal_of(const facet* triangle) {
    const point3* c = triangle->corners;
    point3 a = {c[1].x - c[0].x, c[1].y - c[0].y, c[1].z - c[0].z};
    point3 b = {c[2].x - c[0].x, c[2].y - c[0].y, c[2].z - c[0].z};
    point3 n = {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
    double length = fmax(sqrt(n.x * n.x + n.y * n.y + n.z * n.z), 1e-300);
    return (point3){n.x / length, n.y / length, n.z / length};
}

double upness_of(const facet* triangle) {
    return normal_of(triangle).y;
}

double height_on(const facet* triangle, point3 point) {
    double weights[3];
    for (int i = 0; i < 3; i++) {
        point3 a = triangle->corners[(i + 1) % 3];
        point3 b = triangle->corners[(i + 2) % 3];
        weights[i] = (a.x - point.x) * (b.z - point.z) - (a.z - point.z) * (b.x - point.x);
    }
    double sum = weights[0] + weights[1] + weights[2];
    if (sum == 0 || weights[0] * sum < 0 || weights[1] * sum < 0 || weights[2] * sum < 0) {
        return NAN;
    }
    const point3* c = triangle->corners;
    return (weights[0] * c[0].y + weights[1] * c[1].y + weights[2] * c[2].y) / sum;
}

bool is_in_piece(const bake_trial* trial, point3 point, double depth, bool only_closed) {
    for (int i = 0; i < trial->piece_count; i++) {
        level_piece piece = trial->pieces[i];
        bool is_inside = only_closed ? piece.is_closed : piece.has_volume;
        for (int corner = i ? trial->pieces[i - 1].end : 0; is_inside && corner < piece.end; corner += 3) {
            facet face = facet_of(&trial->shape.corners[corner]);
            point3 n = normal_of(&face);
            point3 c = face.corners[0];
            is_inside = n.x * (point.x - c.x) + n.y * (point.y - c.y) + n.z * (point.z - c.z) < -depth;
        }
        if (is_inside) {
            return true;
        }
    }
    return false;
}
