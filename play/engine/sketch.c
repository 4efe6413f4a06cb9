#include "engine/sketch.h"

#include "common/vector.h"
#include "engine/painter.h"

#define LEAST_SIZE 1.5f // On the screen. A large mesh has very many edges that are smaller.

#define CASING_WIDTH 2.2f // Both edges together.

#define FILL_NEARNESS 0.985f // Of its distance, so that it shows on a floor that is not quite flat.

enum {
    RING_SIDES = 56
};

sketch sketch_through(const camera* view, ui* screen) {
    sketch made = {screen, .nearest = length_of(minus(view->target, view->eye)) / 30};
    camera_matrix(view, made.matrix);
    made.far_depth = made.matrix[0][2] * made.matrix[0][3] + made.matrix[1][2] * made.matrix[1][3] +
                     made.matrix[2][2] * made.matrix[2][3];
    made.depth_factor = (made.matrix[3][2] - made.far_depth * made.matrix[3][3]) / 2;
    made.far_depth = (made.far_depth + 1) / 2;
    return made;
}

// Across, up and away, before the first two are divided by the third.
static wits_vec3 seen_from_eye(const sketch* self, wits_vec3 p) {
    const float(*m)[4] = self->matrix;
    return xyz(m[0][0] * p.x + m[1][0] * p.y + m[2][0] * p.z + m[3][0],
               m[0][1] * p.x + m[1][1] * p.y + m[2][1] * p.z + m[3][1],
               m[0][3] * p.x + m[1][3] * p.y + m[2][3] * p.z + m[3][3]);
}

static point on_screen(const sketch* self, wits_vec3 seen) {
    return (point){(1 + seen.x / seen.z) * self->screen->size.x / 2, (1 - seen.y / seen.z) * self->screen->size.y / 2};
}

static wits_vec3 cut_at_eye(const sketch* self, wits_vec3 end, wits_vec3 other) {
    return end.z >= self->nearest ? end : between(end, other, (self->nearest - end.z) / (other.z - end.z));
}

static bool is_worth_drawing(const sketch* self, point a, point b, point c) {
    point low = {fminf(a.x, fminf(b.x, c.x)), fminf(a.y, fminf(b.y, c.y))};
    point high = {fmaxf(a.x, fmaxf(b.x, c.x)), fmaxf(a.y, fmaxf(b.y, c.y))};
    return high.x > 0 && high.y > 0 && low.x < self->screen->size.x && low.y < self->screen->size.y &&
           high.x - low.x + high.y - low.y > LEAST_SIZE;
}

bool sketch_place(const sketch* self, wits_vec3 position, point* at) {
    wits_vec3 seen = seen_from_eye(self, position);
    *at = on_screen(self, seen);
    return seen.z >= self->nearest;
}

static void draw_line(const sketch* self, wits_vec3 from, wits_vec3 to, float width, colour paint) {
    from = seen_from_eye(self, from);
    to = seen_from_eye(self, to);
    if (!paint || fmaxf(from.z, to.z) < self->nearest) {
        return;
    }
    point start = on_screen(self, cut_at_eye(self, from, to));
    point end = on_screen(self, cut_at_eye(self, to, from));
    if (is_worth_drawing(self, start, end, end)) {
        ui_line(self->screen, start, end, width, paint);
    }
}

static void draw_ring(const sketch* self, wits_vec3 centre, float radius, float width, colour paint) {
    wits_vec3 seen = seen_from_eye(self, centre);
    int sides = radius > fabsf(seen.z) / 20 ? RING_SIDES : radius > fabsf(seen.z) / 100 ? RING_SIDES / 2 : 8;
    wits_vec3 last = plus(centre, xyz(0, 0, radius));
    for (int i = 1; paint && i <= sides; i++) {
        float angle = 2 * PI * (float)i / (float)sides;
        wits_vec3 next = plus(centre, xyz(radius * sinf(angle), 0, radius * cosf(angle)));
        draw_line(self, last, next, width, paint);
        last = next;
    }
}

void sketch_line(const sketch* self, wits_vec3 from, wits_vec3 to, float width, colour paint) {
    draw_line(self, from, to, width + CASING_WIDTH, self->casing);
    draw_line(self, from, to, width, paint);
}

void sketch_ring(const sketch* self, wits_vec3 centre, float radius, float width, colour paint) {
    draw_ring(self, centre, radius, width + CASING_WIDTH, self->casing);
    draw_ring(self, centre, radius, width, paint);
}

// Each edge is cut as a line is, and those that are left make a fan.
void sketch_polygon(const sketch* self, const wits_vec3* corners, int count, colour paint) {
    wits_vec3 fan[3] = {{0}};
    for (int i = 0, placed = 0; paint && i < count; i++) {
        wits_vec3 ends[] = {seen_from_eye(self, corners[i]), seen_from_eye(self, corners[(i + 1) % count])};
        int added = (ends[0].z >= self->nearest || ends[1].z >= self->nearest) * (1 + (ends[1].z < self->nearest));
        for (int end = 0; end < added; end++, placed++) {
            wits_vec3 seen = cut_at_eye(self, ends[end], ends[!end]);
            point at = on_screen(self, seen);
            fan[1] = fan[2];
            fan[2] = xyz(at.x, at.y, fmaxf(0, self->far_depth + self->depth_factor / (FILL_NEARNESS * seen.z)));
            fan[0] = placed ? fan[0] : fan[2];
            if (placed >= 2 && is_worth_drawing(self, (point){fan[0].x, fan[0].y}, (point){fan[1].x, fan[1].y}, at)) {
                painter_triangle(self->screen->painter, fan, paint);
            }
        }
    }
}
