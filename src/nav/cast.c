// The public ray cast.
#include "geom/shadow.h"
#include "nav/level/level.h"

static wits_vec3 normal_of_hit(const wits_ray* ray) {
    wits_bounding_plane plane = ray->corner_count > 0 ? wits_plane_of_points(ray->face[0], ray->face[1], ray->face[2])
                                                      : (wits_bounding_plane){0};
    plane.y = plane.x == 0 && plane.z == 0 ? 1 : plane.y;
    double length = sqrt(plane.x * plane.x + plane.y * plane.y + plane.z * plane.z);
    length = wits_side_of_plane(plane, ray->from) < wits_side_of_plane(plane, ray->to) ? -length : length;
    return (wits_vec3){(float)(plane.x / length), (float)(plane.y / length), (float)(plane.z / length)};
}

static bool cast_in_full(const wits_level* level, wits_ray_kind kind, wits_vec3 from, wits_vec3 to,
                         wits_level_hit* hit) {
    wits_ray ray = {from, to, kind, .takes_any = !hit};
    bool is_hit = level && wits_is_finite(from) && wits_is_finite(to) && wits_level_trace(level, &ray);
    if (hit) {
        *hit = is_hit ? (wits_level_hit){wits_ray_point(&ray), normal_of_hit(&ray), .fraction = (float)ray.fraction}
                      : (wits_level_hit){to, .fraction = 1};
    }
    if (hit && is_hit && ray.slot >= 0) {
        hit->fixture = (wits_fixture_id){(uint32_t)ray.slot, level->fixtures.slots.generations.items[ray.slot]};
    }
    return is_hit;
}

// A line of sight on a level of one soup is the common case, and takes less time than the general one takes to set up.
bool wits_level_cast(const wits_level* level, wits_ray_kind kind, wits_vec3 from, wits_vec3 to, wits_level_hit* hit) {
    if (hit || !level || level->geometry.soups.count != 1 ||
        !isfinite(from.x + from.y + from.z + (to.x + to.y + to.z))) {
        return cast_in_full(level, kind, from, to, hit);
    }
    return wits_soup_find_any(level->geometry.soups.items, from, to) ||
           (level->fixtures.obstacles.root &&
            wits_obstacles_trace(level, &(wits_ray){from, to, kind, .takes_any = true, .fraction = INFINITY}));
}
