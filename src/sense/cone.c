// Draws an agent's field of view: the floor on which it would see another of its kind.
#include "nav/level/level.h"
#include "sense/senses.h"

enum {
    CONE_RAYS = 48,
    CONE_SAMPLES = 24, // Along each ray of a baked level, where the view can open again beyond a ledge.
    CONE_FLOORS = 16,  // That are drawn above each other.
    CONE_HALVINGS = 18,
    CONE_HALVINGS_BETWEEN_SAMPLES = 8,
};

#define FLOOR_SKIN 0.01f // Of the headroom. Faces that are closer together are one floor.

typedef struct cone_ray {
    const wits_senses* senses;
    int index;
    const wits_draw* callbacks;
    wits_vec2 along;     // To the end of its range.
    wits_vec2 half_turn; // To the side of its wedge.
    float headroom;      // That a floor needs. It is 0 on a flat level.
} cone_ray;

typedef struct cone_sample {
    float share;
    wits_vec3 feet;
    bool is_seen;
} cone_sample;

/// The floors that are seen at one place along a ray, and that no stretch has taken yet.
typedef struct cone_column {
    cone_sample floors[CONE_FLOORS];
    int count;
} cone_column;

static wits_vec2 point_along(const cone_ray* ray, float share) {
    return wits_add_scaled(wits_ground(ray->senses->positions[ray->index]), ray->along, share);
}

// The height of the first face under a point, or -INFINITY.
static float face_under(const wits_level* level, wits_vec3 point) {
    wits_ray down = {point, .to = wits_lift(wits_ground(point), wits_minf(point.y, level->geometry.bounds.low.y) - 1)};
    down.fraction = wits_static_raycast(level, down.from, down.to);
    return down.fraction <= 1 ? wits_ray_point(&down).y : -INFINITY;
}

static cone_sample sample_at(const cone_ray* ray, float share, float y) {
    wits_vec3 feet = wits_lift(point_along(ray, share), y);
    float rise = y - ray->senses->positions[ray->index].y;
    bool is_in_range = rise * rise <= (1 - share * share) * wits_dot(ray->along, ray->along);
    return (cone_sample){share, feet, is_in_range && wits_senses_would_show(ray->senses, ray->index, feet)};
}

// On the floor that goes on from one at `floor_y`.
static cone_sample sample_cone(const cone_ray* ray, float share, float floor_y) {
    wits_vec3 head = wits_lift(point_along(ray, share), floor_y + ray->headroom);
    return sample_at(ray, share, ray->headroom > 0 ? face_under(ray->senses->level, head) : floor_y);
}

static void scan_column(const cone_ray* ray, float share, cone_column* column) {
    const wits_level* level = ray->senses->level;
    wits_vec2 point = point_along(ray, share);
    float lowest = ray->senses->positions[ray->index].y - wits_length(ray->along);
    float ceiling = INFINITY;
    float y = face_under(level, wits_lift(point, level->geometry.bounds.high.y + 1));
    for (column->count = 0; y >= lowest && y < ceiling && column->count < CONE_FLOORS;) {
        if (ceiling - y >= (1 - FLOOR_SKIN) * ray->headroom) {
            column->floors[column->count] = sample_at(ray, share, y);
            column->count += column->floors[column->count].is_seen;
        }
        ceiling = y;
        y = face_under(level, wits_lift(point, y - FLOOR_SKIN * ray->headroom));
    }
}

static bool continues_view(const cone_ray* ray, cone_sample seen, cone_sample next) {
    return next.is_seen && fabsf(next.feet.y - seen.feet.y) <= (1 - FLOOR_SKIN) * ray->headroom;
}

// The last that is seen on the way from a sample that is.
static cone_sample find_edge_of_view(const cone_ray* ray, cone_sample seen, float beyond) {
    for (int i = ray->headroom > 0 ? CONE_HALVINGS_BETWEEN_SAMPLES : CONE_HALVINGS; i > 0; i--) {
        cone_sample middle = sample_cone(ray, (seen.share + beyond) / 2, seen.feet.y);
        bool goes_on = continues_view(ray, seen, middle);
        beyond = goes_on ? beyond : middle.share;
        seen = goes_on ? middle : seen;
    }
    return seen;
}

static void draw_far_stretch(const cone_ray* ray, cone_sample first, cone_sample last) {
    wits_vec2 apex = wits_ground(ray->senses->positions[ray->index]);
    wits_vec2 left = wits_rotate(ray->along, (wits_vec2){ray->half_turn.x, -ray->half_turn.z});
    wits_vec2 right = wits_rotate(ray->along, ray->half_turn);
    wits_vec3 corners[] = {wits_lift(wits_add(apex, wits_scale(left, first.share)), first.feet.y),
                           wits_lift(wits_add(apex, wits_scale(left, last.share)), last.feet.y),
                           wits_lift(wits_add(apex, wits_scale(right, last.share)), last.feet.y),
                           wits_lift(wits_add(apex, wits_scale(right, first.share)), first.feet.y)};
    if (ray->callbacks->polygon) {
        ray->callbacks->polygon(corners, 4, WITS_DRAW_SIGHT, ray->callbacks->context);
    }
}

// Moves a sample on to the floor of the next column that continues it, and takes that floor from the column.
static bool step_to_column(const cone_ray* ray, cone_column* column, cone_sample* sample) {
    for (int i = 0; i < column->count; i++) {
        if (continues_view(ray, *sample, column->floors[i])) {
            *sample = column->floors[i];
            column->floors[i] = column->floors[--column->count];
            return true;
        }
    }
    return false;
}

// Where the view ends of the floor that is seen at column `at`.
static cone_sample follow_floor(const cone_ray* ray, cone_column* columns, int at, cone_sample sample) {
    while (at < CONE_SAMPLES && step_to_column(ray, &columns[at + 1], &sample)) {
        at++;
    }
    return at < CONE_SAMPLES ? find_edge_of_view(ray, sample, (float)(at + 1) / CONE_SAMPLES) : sample;
}

// Draws each stretch of floor that is seen beyond a gap, above or below. Returns where the agent's own stretch ends.
static wits_vec3 trace_cone_ray(const cone_ray* ray) {
    cone_sample own = {0, ray->senses->positions[ray->index], true};
    if (ray->headroom == 0) {
        cone_sample end = sample_cone(ray, 1, own.feet.y);
        return (end.is_seen ? end : find_edge_of_view(ray, own, 1)).feet;
    }
    cone_column columns[CONE_SAMPLES + 1];
    for (int i = 1; i <= CONE_SAMPLES; i++) {
        scan_column(ray, (float)i / CONE_SAMPLES, &columns[i]);
    }
    wits_vec3 near_end = follow_floor(ray, columns, 0, own).feet;
    for (int i = 1; i <= CONE_SAMPLES; i++) {
        for (const cone_sample* floor = columns[i].floors; floor < columns[i].floors + columns[i].count; floor++) {
            draw_far_stretch(ray, find_edge_of_view(ray, *floor, (float)(i - 1) / CONE_SAMPLES),
                             follow_floor(ray, columns, i, *floor));
        }
    }
    return near_end;
}

// No farther than the level reaches, so that the samples fall on it.
static float drawn_range(const wits_senses* senses, int index) {
    const wits_sense_kind* kind = wits_senses_kind_at(senses, index);
    float range = wits_senses_seen_at(senses, index).generation ? kind->lose_range : kind->sight_range;
    wits_vec3 low;
    wits_vec3 high;
    wits_level_bounds(senses->level, &low, &high);
    return senses->level ? wits_minf(range, sqrtf(wits_distance_squared_3d(low, high))) : range;
}

void wits_senses_draw_cone(const wits_senses* senses, int index, const wits_draw* callbacks) {
    wits_vec3 apex = senses->positions[index];
    float half = wits_minf(wits_senses_kind_at(senses, index)->given.sight_angle / 2, WITS_PI);
    wits_vec2 ahead = wits_scale(senses->poses[index].facing, drawn_range(senses, index));
    cone_ray ray = {senses, index, callbacks, .half_turn = wits_rotation(half / CONE_RAYS)};
    if (senses->level && wits_is_baked(&senses->level->geometry)) {
        ray.headroom = wits_minf(wits_senses_kind_at(senses, index)->height, senses->level->geometry.settings.height);
    }
    wits_vec3 last = apex;
    for (int i = 0; i <= CONE_RAYS; i++) {
        ray.along = wits_rotate(ahead, wits_rotation(half * (float)(2 * i - CONE_RAYS) / CONE_RAYS));
        wits_vec3 end = trace_cone_ray(&ray);
        if (callbacks->polygon && i > 0) {
            callbacks->polygon((const wits_vec3[]){apex, last, end}, 3, WITS_DRAW_SIGHT, callbacks->context);
        }
        if (callbacks->line && (i > 0 || half < WITS_PI)) {
            callbacks->line(last, end, WITS_DRAW_SIGHT, callbacks->context);
        }
        last = end;
    }
    if (callbacks->line && half < WITS_PI) {
        callbacks->line(last, apex, WITS_DRAW_SIGHT, callbacks->context);
    }
}
