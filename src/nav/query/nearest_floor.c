// Searches for the nearest floor by storey and by the size of its island.
#include "nav/query/nearest_floor.h"

#include "nav/level/streaming.h"
#include "nav/occlusion.h"
#include "nav/polygon.h"
#include "nav/query/locate.h"
#include "nav/query/nearest_polygon.h"
#include "nav/query/raycast.h"

#define STOREY_SEARCH 128 // How far to look for the point's own storey, in radii.
#define AMPLE_SIDE 50.0   // An island as large as a square of this many radii is no pocket.
#define ROOM_SIDE 10.0    // The same, for one that only obstacles cut off.
#define STOREY_WEIGHT 8   // Where the point's storey is near, the rise to another counts as this many times as far.

typedef struct floor_search {
    wits_ring_search rings;
    float height;
    bool keeps_to_storey;
    int only_island;
    double least_area;
    wits_location best;
} floor_search;

static void consider_floor(wits_ring_search* rings, int polygon) {
    floor_search* self = (floor_search*)rings;
    const wits_mesh* mesh = rings->mesh;
    int island = wits_polygon_island(mesh, polygon);
    if (mesh->parts.items[island].island_area < self->least_area ||
        (self->only_island != WITS_ANY_ISLAND && island != self->only_island)) {
        return;
    }
    wits_closest nearest = wits_polygon_closest(mesh, polygon, rings->point);
    if (nearest.distance_squared > rings->limit) {
        return;
    }
    wits_location at = wits_closest_location(mesh, nearest, rings->point);
    double headroom = mesh->terrain ? mesh->terrain->headroom : INFINITY;
    double rise = mesh->terrain ? fabs((double)wits_location_height(mesh, at) - self->height) : 0;
    bool leaves_storey = rise >= headroom && self->only_island != WITS_ANY_ISLAND;
    double vertical = self->keeps_to_storey ? 0 : leaves_storey ? STOREY_WEIGHT * rise : rise;
    double score = nearest.distance_squared + vertical * vertical;
    if ((!self->keeps_to_storey || rise < headroom / 2) && score < rings->limit) {
        rings->limit = score;
        self->best = at;
    }
}

static bool search_floors(floor_search self, const wits_mesh* mesh, wits_vec3 point, double within,
                          wits_location* found) {
    self.rings = (wits_ring_search){mesh, wits_ground(point), WITS_ANY_ISLAND, .visit = consider_floor,
                                    .limit = within * within};
    self.height = point.y;
    self.best.polygon = WITS_NO_POLYGON;
    wits_visit_rings(&self.rings);
    *found = self.best.polygon != WITS_NO_POLYGON ? self.best : *found;
    return self.best.polygon != WITS_NO_POLYGON;
}

bool wits_mesh_locate_on_storey(const wits_mesh* mesh, wits_vec3 point, float within, wits_location* found) {
    return search_floors((floor_search){.keeps_to_storey = true, .only_island = WITS_ANY_ISLAND}, mesh, point, within,
                         found);
}

// Where only an obstacle covers the point, the room round it is no pocket, even if a shut door makes it a small island.
static bool find_floor_beside_obstacle(const wits_mesh* mesh, wits_vec3 point, double least_area,
                                       wits_location* found) {
    double side = ROOM_SIDE * mesh->radius;
    floor_search search = {
        .keeps_to_storey = true, .only_island = WITS_ANY_ISLAND, .least_area = fmin(least_area, side * side)};
    wits_location under;
    wits_location beside;
    if (!wits_mesh_locate_on_base(mesh, point, &under) || wits_distance(under.point, wits_ground(point)) > mesh->step ||
        !search_floors(search, mesh, point, STOREY_SEARCH * mesh->radius, &beside)) {
        return false;
    }
    float half_height = mesh->terrain ? mesh->terrain->headroom / 2 : 0;
    wits_vec3 from = wits_location_position(mesh, under);
    wits_vec3 to = wits_location_position(mesh, beside);
    bool is_on_storey = !mesh->terrain || fabsf(from.y - point.y) < half_height;
    from.y += half_height;
    to.y += half_height;
    if (!is_on_storey || wits_static_raycast(mesh->eroded->level, from, to) <= 1) {
        return false;
    }
    *found = beside;
    return true;
}

// The storey chooses the island. If a straight walk from there leads to the point, the ground has been raised or
// lowered under it, by however much.
bool wits_mesh_nearest_floor(const wits_mesh* mesh, wits_vec3 point, float former_area, wits_location* found) {
    if (wits_is_unloaded_at(mesh->eroded->level, wits_ground(point))) {
        return false;
    }
    double area = former_area > 0 ? fmin(former_area, mesh->largest_island_area) : mesh->largest_island_area;
    double ample_side = AMPLE_SIDE * mesh->radius;
    floor_search search = {
        .keeps_to_storey = true, .only_island = WITS_ANY_ISLAND, .least_area = fmin(area / 2, ample_side * ample_side)};
    if (find_floor_beside_obstacle(mesh, point, search.least_area, found)) {
        return true;
    }
    if (search_floors(search, mesh, point, STOREY_SEARCH * mesh->radius, found)) {
        search.only_island = wits_location_island(mesh, *found);
        if (wits_mesh_walk(mesh, *found, wits_ground(point), found)) {
            return true;
        }
    }
    search.keeps_to_storey = false;
    return search_floors(search, mesh, point, INFINITY, found);
}
