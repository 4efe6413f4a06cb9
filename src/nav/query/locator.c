// Scores each polygon near a point. Only one that would be the best so far is tested against the level's walls.
#include "nav/query/locator.h"

static bool keeps_to_side(const wits_locator* self, int polygon) {
    const wits_mesh* mesh = self->rings.mesh;
    const wits_level* level = mesh->eroded->level;
    if (self->side == WITS_SIDE_ANY || polygon == self->known_polygon) {
        return true;
    }
    wits_vec2 point = wits_ground(self->footing.point);
    wits_location at = wits_closest_location(mesh, wits_polygon_closest(mesh, polygon, point), point);
    if (self->side == WITS_SIDE_WITHIN_OUTLINE) {
        return !wits_eroded_outline_blocks_line(mesh->eroded, point, at.point);
    }
    wits_vec3 position = wits_location_position(mesh, at);
    bool is_clear = self->side == WITS_SIDE_JOINED ? wits_floor_joins(level, position, self->footing.point)
                                                   : wits_footing_sees(level, self->footing, position);
    return is_clear && (self->passes_obstacles || mesh->overlay_count == 0 ||
                        !wits_obstacle_parts(level, position, self->footing.point));
}

static void consider_polygon(wits_ring_search* rings, int polygon) {
    wits_locator* self = (wits_locator*)rings;
    const wits_mesh* mesh = rings->mesh;
    wits_closest nearest = wits_polygon_closest(mesh, polygon, rings->point);
    double score = nearest.distance_squared;
    double gap = 0;
    if (score <= rings->limit && mesh->terrain) {
        wits_location at = wits_closest_location(mesh, nearest, rings->point);
        gap = wits_terrain_gap(mesh->terrain, wits_location_height(mesh, at), self->height);
        if (self->rule == WITS_FLOOR_SAME && at.layer != self->layer && gap > 0) {
            return;
        }
        score += self->rule == WITS_FLOOR_NEAREST ? gap * gap : 0;
    }
    if ((score < rings->limit || (score == rings->limit && gap < self->best_gap)) && keeps_to_side(self, polygon)) {
        rings->limit = score;
        self->best = nearest;
        self->best_gap = gap;
    }
}

wits_locator wits_locator_for(const wits_mesh* mesh, wits_vec3 point, double within, int island, wits_floor_rule rule) {
    return (wits_locator){{mesh, wits_ground(point), island, .visit = consider_polygon, .limit = within * within},
                          rule,
                          point.y,
                          .known_polygon = WITS_NO_POLYGON,
                          .best.polygon = WITS_NO_POLYGON,
                          .best_gap = INFINITY};
}

bool wits_locator_run(wits_locator self, wits_location* found) {
    wits_visit_rings(&self.rings);
    if (self.best.polygon != WITS_NO_POLYGON) {
        *found = wits_closest_location(self.rings.mesh, self.best, self.rings.point);
    }
    return self.best.polygon != WITS_NO_POLYGON;
}
