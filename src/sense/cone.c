// Draws an agent's field of view: the floor on which it would see another of its kind.
#include "nav/level/level.h"
#include "sense/senses.h"

enum {
    CONE_RAYS = 48,
    CONE_SAMPLES = 24, // Along each ray of a baked level, where the view can open again beyond a ledge.
    CONE_HALVINGS = 18,
    CONE_HALVINGS_BETWEEN_SAMPLES = 8,
};

typedef struct cone_ray {
    const wits_senses* senses;
    int index;
    const wits_draw* callbacks;
    wits_vec2 along;     // To the end of its range.
    wits_vec2 half_turn; // To the side of its wedge.
    bool is_baked;
} cone_ray;

typedef struct cone_sample {
    float share;
    wits_vec3 feet;
    bool is_seen;
} cone_sample;

// Its floor is the first below the height of a head at `floor_y`.
static cone_sample sample_cone(const cone_ray* ray, float share, float floor_y) {
    const wits_senses* senses = ray->senses;
    wits_vec2 point = wits_add(wits_ground(senses->positions[ray->index]), wits_scale(ray->along, share));
    cone_sample sample = {share, wits_lift(point, floor_y), true};
    if (ray->is_baked) {
        wits_ray down = {wits_lift(point, floor_y + wits_senses_kind_at(senses, ray->index)->height),
                         .to = wits_lift(point, senses->level->geometry.bounds.low.y - 1)};
        down.fraction = wits_static_raycast(senses->level, down.from, down.to);
        sample.is_seen = down.fraction <= 1;
        sample.feet = sample.is_seen ? wits_ray_point(&down) : sample.feet;
    }
    sample.is_seen = sample.is_seen && wits_senses_would_show(senses, ray->index, sample.feet);
    return sample;
}

static bool continues_view(const cone_ray* ray, cone_sample seen, cone_sample next) {
    return next.is_seen && fabsf(next.feet.y - seen.feet.y) <= wits_senses_kind_at(ray->senses, ray->index)->height;
}

// The last that is seen on the way from a sample that is.
static cone_sample find_edge_of_view(const cone_ray* ray, cone_sample seen, float beyond) {
    for (int i = ray->is_baked ? CONE_HALVINGS_BETWEEN_SAMPLES : CONE_HALVINGS; i > 0; i--) {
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

// Draws each stretch of floor that is seen beyond a gap, and returns where the one that starts at the agent ends.
static wits_vec3 trace_cone_ray(const cone_ray* ray) {
    cone_sample last = {0, ray->senses->positions[ray->index], true};
    cone_sample first = last;
    wits_vec3 near_end = last.feet;
    for (int i = 1, count = ray->is_baked ? CONE_SAMPLES : 1; i <= count + 1; i++) {
        cone_sample next = i <= count ? sample_cone(ray, (float)i / (float)count, last.feet.y) : (cone_sample){0};
        bool goes_on = last.is_seen && continues_view(ray, last, next);
        if (last.is_seen && !goes_on) {
            cone_sample end = i <= count ? find_edge_of_view(ray, last, next.share) : last;
            if (first.share > 0) {
                draw_far_stretch(ray, first, end);
            } else {
                near_end = end.feet;
            }
        }
        first = next.is_seen && !goes_on ? find_edge_of_view(ray, next, last.share) : first;
        next.feet.y = next.is_seen ? next.feet.y : wits_maxf(next.feet.y, ray->senses->positions[ray->index].y);
        last = next;
    }
    return near_end;
}

// No farther than the level reaches, so that the samples fall on it.
static float drawn_range(const wits_senses* senses, int index) {
    const wits_sense_kind* kind = wits_senses_kind_at(senses, index);
    float range = senses->awareness[index].seen.generation ? kind->lose_range : kind->sight_range;
    wits_vec3 low;
    wits_vec3 high;
    wits_level_bounds(senses->level, &low, &high);
    return senses->level ? wits_minf(range, sqrtf(wits_distance_squared_3d(low, high))) : range;
}

void wits_senses_draw_cone(const wits_senses* senses, int index, const wits_draw* callbacks) {
    wits_vec3 apex = senses->positions[index];
    float half = wits_minf(wits_senses_kind_at(senses, index)->given.sight_angle / 2, WITS_PI);
    wits_vec2 ahead = wits_scale(senses->poses[index].facing, drawn_range(senses, index));
    cone_ray ray = {senses, index, callbacks, .half_turn = wits_rotation(half / CONE_RAYS),
                    .is_baked = senses->level && wits_is_baked(&senses->level->geometry)};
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
