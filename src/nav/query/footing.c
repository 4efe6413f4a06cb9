// Finds a point's floor with upright probes, and follows a floor along a short line in small strides.
#include "nav/query/footing.h"

#include "nav/level/level.h"
#include "nav/query/column.h"

#define STRIDE 0.05f     // Of the headroom. No wider crack is crossed by a mesh.
#define TOUCHING_STEPS 4 // A point that is this near a wall, in steps of the lattice, may be on either side of it.

enum {
    MOST_STRIDES = 64,
    MOST_STOREYS = 64,
};

static float foot_tolerance(const wits_level* level) {
    return WITS_FOOT_TOLERANCE * level->geometry.settings.height;
}

static wits_column column_over(const wits_level* level, wits_vec3 point) {
    return wits_column_through(level, wits_lift(wits_ground(point), point.y + foot_tolerance(level)));
}

static wits_stance stance_in(const wits_level* level, wits_column column, float y) {
    float headroom = level->geometry.settings.height;
    float drop = column.underside > column.floor + foot_tolerance(level) ? INFINITY : y - column.floor;
    if (column.is_in_solid) {
        return drop < headroom ? WITS_STANCE_ENCLOSED : WITS_STANCE_BURIED;
    }
    if (drop < headroom) {
        float room = wits_minf(column.ceiling, column.cover) - column.floor;
        return room < headroom - foot_tolerance(level) ? WITS_STANCE_CRAMPED : WITS_STANCE_STANDING;
    }
    // Ground that has only a top is seen from behind by a point that is under it, however much lies far below.
    bool is_underground = column.cover < column.ceiling && column.cover - y < drop - 2 * headroom;
    return isinf(drop) || is_underground ? WITS_STANCE_ADRIFT : WITS_STANCE_AIRBORNE;
}

static wits_vec2 compass_offset(wits_vec2 point, int eighths, float distance) {
    return wits_add_scaled(point, wits_rotation((float)(eighths - 4) * (WITS_PI / 4)), distance);
}

// Whether a point that is over a crack, or on the very edge of a ledge, has floor at its own height beside it.
static bool is_on_brink(const wits_level* level, wits_vec3 point) {
    for (int i = 0; i < 8; i++) {
        float distance = i < 4 ? TOUCHING_STEPS * level->step : STRIDE * level->geometry.settings.height;
        wits_column column =
            column_over(level, wits_lift(compass_offset(wits_ground(point), i % 4 * 2, distance), point.y));
        if (!column.is_in_solid && point.y - column.floor <= foot_tolerance(level)) {
            return true;
        }
    }
    return false;
}

wits_footing wits_footing_at(const wits_level* level, wits_vec3 point) {
    if (!wits_is_baked(&level->geometry)) {
        return (wits_footing){WITS_STANCE_STANDING, wits_lift(wits_ground(point), level->height)};
    }
    wits_column column = column_over(level, point);
    wits_footing footing = {stance_in(level, column, point.y), point};
    if (footing.stance != WITS_STANCE_STANDING &&
        column.cover - point.y <= WITS_MOST_SUNK * level->geometry.settings.height &&
        !(footing.stance == WITS_STANCE_AIRBORNE && column.ceiling <= column.cover)) {
        footing.point.y = column.cover;
        column = column_over(level, footing.point);
        footing.stance = stance_in(level, column, footing.point.y);
    }
    if (!column.is_in_solid && footing.point.y - column.floor > foot_tolerance(level) && is_on_brink(level, point)) {
        return (wits_footing){WITS_STANCE_STANDING, point};
    }
    footing.point.y = wits_has_floor(footing) ? column.floor : point.y;
    return footing;
}

// Moves a point towards another by enough that it is clear of a wall which it touches.
static wits_vec3 clear_of_wall(const wits_level* level, wits_vec3 point, wits_vec3 other) {
    wits_vec2 half = wits_scale(wits_sub(wits_ground(other), wits_ground(point)), 0.5f);
    return wits_lift(wits_add(wits_ground(point), wits_clamp_length(half, TOUCHING_STEPS * level->step)), point.y);
}

static bool is_clear_between(const wits_level* level, wits_vec3 from, wits_vec3 to) {
    return isinf(wits_static_raycast(level, from, to));
}

// The height up to which rails are looked for. What hangs over a footing is no rail, but the wall that it is near.
static float roof_over(const wits_level* level, wits_vec3 footing) {
    wits_column column = column_over(level, footing);
    return wits_minf(column.ceiling, column.cover);
}

static bool has_rail(const wits_level* level, wits_vec2 from, wits_vec2 to, float low, float high) {
    return wits_geometry_cuts_rectangle(&level->geometry, from, to, low, high - foot_tolerance(level));
}

/// The last place on a line where there was a face to stand on.
typedef struct foothold {
    float y, gradient;
    int strides_since;
} foothold;

// Takes one stride, which ends on `landing` if the floor there is known. False if something is in the way.
static bool take_stride(const wits_level* level, foothold* hold, wits_vec2 from, wits_vec2 to, const float* landing) {
    const wits_bake_settings* settings = &level->geometry.settings;
    float upness = wits_maxf(settings->least_upness, 0.01f);
    float steepest = sqrtf(1 - upness * upness) / upness;
    float stride = wits_distance(from, to);
    float step = settings->climb + foot_tolerance(level);
    float knee = hold->y + step + steepest * stride;
    wits_column column = wits_column_through(level, wits_lift(to, knee));
    bool is_walkable = column.gradient <= 1.01f * steepest;
    float gradient = wits_maxf(hold->gradient, is_walkable ? column.gradient : 0);
    float y = landing ? *landing : column.floor;
    if (!is_clear_between(level, wits_lift(from, knee), wits_lift(to, knee))) {
        return false;
    }
    if (fabsf(y - hold->y) > step + gradient * stride) {
        return y < hold->y && !landing && hold->strides_since++ == 0; // One stride may end in a crack.
    }
    *hold = is_walkable ? (foothold){y, column.gradient, 0} : *hold;
    return true;
}

// Whether a rail crosses a stretch of floor. `rise` is that of a step in it, from whose top the headroom counts.
static bool has_rail_over(const wits_level* level, wits_vec3 from, wits_vec3 to, float rise, float roof) {
    const wits_bake_settings* settings = &level->geometry.settings;
    return has_rail(level, wits_ground(from), wits_ground(to),
                    wits_maxf(from.y, to.y) + settings->climb + 2 * foot_tolerance(level),
                    wits_minf(wits_minf(from.y, to.y) + rise + settings->height - foot_tolerance(level), roof));
}

static bool baked_floor_joins(const wits_level* level, wits_vec3 from, wits_vec3 footing) {
    wits_vec3 to = clear_of_wall(level, footing, from);
    const wits_bake_settings* settings = &level->geometry.settings;
    float length = wits_distance(wits_ground(from), wits_ground(to));
    int count = 1 + (int)wits_minf(length / (STRIDE * settings->height), MOST_STRIDES);
    foothold hold = {from.y, 0, 0};
    // A footing that touches the far side of a rail is not under it.
    float roof = wits_maxf(roof_over(level, to), roof_over(level, footing));
    wits_vec2 here = wits_ground(from);
    wits_vec3 run = from; // Where the floor was last at another height. Rails are looked for run by run.
    for (int i = 1; i <= count; i++) {
        wits_vec2 next = wits_point_along(wits_ground(from), wits_ground(to), (double)i / count);
        foothold last = hold;
        if (!take_stride(level, &hold, here, next, i == count ? &to.y : NULL)) {
            return false;
        }
        wits_vec3 end = wits_lift(next, hold.y);
        float rise = fabsf(hold.y - last.y) - wits_maxf(last.gradient, hold.gradient) * length / (float)count;
        if (rise > foot_tolerance(level)) {
            wits_vec3 brink = wits_lift(here, last.y);
            if (has_rail_over(level, run, brink, 0, roof) || has_rail_over(level, brink, end, rise, roof)) {
                return false;
            }
            run = end;
        } else if (i == count || fabsf(hold.y - run.y) > foot_tolerance(level)) {
            if (has_rail_over(level, run, end, 0, roof)) {
                return false;
            }
            run = end;
        }
        here = next;
    }
    return true;
}

bool wits_floor_joins(const wits_level* level, wits_vec3 from, wits_vec3 footing) {
    wits_vec3 start = clear_of_wall(level, from, footing);
    return wits_is_baked(&level->geometry) ? baked_floor_joins(level, start, footing)
                                           : is_clear_between(level, footing, start);
}

static bool is_clear_up_to(const wits_level* level, wits_vec3 point, float y) {
    return is_clear_between(level, wits_lift(wits_ground(point), point.y + foot_tolerance(level)),
                            wits_lift(wits_ground(point), y));
}

bool wits_footing_sees(const wits_level* level, wits_footing footing, wits_vec3 to) {
    const wits_bake_settings* settings = &level->geometry.settings;
    wits_vec3 from = clear_of_wall(level, footing.point, to);
    wits_vec3 end = clear_of_wall(level, to, footing.point);
    float y = wits_maxf(from.y, end.y) + STRIDE * settings->height;
    if (end.y - from.y > wits_maxf(settings->climb, WITS_MOST_SUNK * settings->height) ||
        !is_clear_up_to(level, end, y)) {
        return false;
    }
    end.y = y;
    double first = wits_static_raycast(level, wits_lift(wits_ground(from), y), end);
    if (footing.stance != WITS_STANCE_ENCLOSED && footing.stance != WITS_STANCE_BURIED) {
        return isinf(first) && is_clear_up_to(level, from, y) &&
               !has_rail(level, wits_ground(from), wits_ground(end), y,
                         wits_minf(wits_minf(from.y, to.y) + settings->height, roof_over(level, from)));
    }
    wits_vec3 surface = wits_lift(wits_point_along(wits_ground(from), wits_ground(end), fmin(first, 1)), y);
    return isinf(first) || is_clear_between(level, clear_of_wall(level, surface, end), end);
}

bool wits_obstacle_parts(const wits_level* level, wits_vec3 from, wits_vec3 footing) {
    return !isinf(wits_obstacle_floor_cast(level, footing, clear_of_wall(level, from, footing)));
}

static bool has_room_at_zero(const wits_level* level, wits_vec2 point) {
    wits_stance stance = wits_footing_at(level, wits_lift(point, 0)).stance;
    return stance == WITS_STANCE_STANDING || stance == WITS_STANCE_AIRBORNE;
}

float wits_default_height(const wits_level* level, wits_vec2 point) {
    wits_footing footing = wits_footing_at(level, wits_lift(point, 0));
    if (footing.stance != WITS_STANCE_CRAMPED && footing.stance != WITS_STANCE_ENCLOSED) {
        return 0;
    }
    float y = 0;
    for (int i = 0; i < MOST_STOREYS && !isinf(y) && footing.stance != WITS_STANCE_STANDING; i++) {
        y = column_over(level, wits_lift(point, y)).cover;
        footing = isinf(y) ? footing : wits_footing_at(level, wits_lift(point, y));
    }
    // A point that is a little into a wall, or under a table, is meant for the floor beside that.
    float beside = wits_minf(y, level->geometry.settings.height) / 2;
    bool is_near_room = isinf(y);
    for (int eighths = 0; !is_near_room && eighths < 8; eighths++) {
        is_near_room = has_room_at_zero(level, compass_offset(point, eighths, beside));
    }
    return is_near_room ? 0 : y;
}
