// A steep piece can be crossed if it is part of one step, as a slanted riser, a bevel or a stone is. Its fall line is
// followed up and down to walkable floor, and the piece is dropped if the whole rise is over the climb.
#include "bake/tile/tile_baker.h"

enum {
    MOST_PIECES_IN_A_RISER = 256
};

// The edge by which a ray leaves a piece, or -1. The point moves to there.
static int leave_piece(const wits_tile_baker* baker, const wits_piece* piece, wits_offset* point, wits_offset way) {
    int exit = -1;
    double nearest = INFINITY;
    for (int edge = piece->edges.first; edge < wits_span_end(piece->edges); edge++) {
        wits_offset direction = baker->edges.items[edge].direction;
        double outward = wits_offset_cross(way, direction);
        double distance = wits_offset_cross(wits_offset_sub(baker->corners.items[edge], *point), direction);
        if (outward > 0 && distance < nearest * outward) {
            nearest = distance / outward;
            exit = edge;
        }
    }
    *point = exit < 0 ? *point : wits_offset_along(*point, way, nearest);
    return exit;
}

static const wits_contact* contact_at(const wits_tile_baker* baker, const wits_piece* piece, int edge,
                                      wits_offset point) {
    double along =
        wits_offset_dot(wits_offset_sub(point, baker->corners.items[edge]), baker->edges.items[edge].direction);
    double slack = 2 * baker->limits.sliver;
    for (int i = piece->contacts.first; i < wits_span_end(piece->contacts); i++) {
        const wits_contact* contact = &baker->contacts.items[i];
        if (contact->edge == edge && along >= contact->along.low - slack && along <= contact->along.high + slack) {
            return contact;
        }
    }
    return NULL;
}

typedef struct fall_line {
    wits_interval heights;
    bool meets_cliff; // A piece after the first is too high by itself.
} fall_line;

// Follows a fall line, uphill if `sign` is 1 and downhill if it is -1, until the slope eases or turns.
static void follow_fall_line(const wits_tile_baker* baker, const wits_piece* piece, wits_offset point, double sign,
                             fall_line* line) {
    wits_offset way = {sign * piece->plane.gradient.x, sign * piece->plane.gradient.z};
    double climb = baker->limits.climb;
    for (int i = 0; i < MOST_PIECES_IN_A_RISER && line->heights.high - line->heights.low <= climb; i++) {
        double entry = wits_plane_at(piece->plane, point);
        int edge = leave_piece(baker, piece, &point, way);
        double height = wits_plane_at(piece->plane, point);
        const wits_contact* contact = edge < 0 ? NULL : contact_at(baker, piece, edge, point);
        line->heights = wits_interval_add(line->heights, height);
        line->meets_cliff |= i > 0 && fabs(height - entry) > 1.05 * climb;
        if (!contact) {
            break;
        }
        piece = &baker->pieces.items[contact->other];
        line->heights = wits_interval_add(line->heights, piece->is_steep ? height + contact->rise
                                                                         : wits_plane_at(piece->plane, point));
        if (!piece->is_steep || sign * wits_offset_dot(piece->plane.gradient, way) <= 0) {
            break;
        }
    }
}

// A convex piece's longest fall line passes through one of its corners. A cliff is a wall by itself, so a narrow piece
// that touches one is kept: the rest of its length may be the mere tip of a rock that shows through a floor.
static bool is_taller_than_a_step(const wits_tile_baker* baker, const wits_piece* piece) {
    wits_convex polygon = wits_piece_polygon(baker, piece);
    wits_offset inside = wits_convex_inner_point(polygon);
    bool is_low_strip = piece->is_narrow && piece->heights.high - piece->heights.low <= baker->limits.climb;
    for (int i = 0; i < polygon.count; i++) {
        wits_offset point = wits_offset_along(polygon.corners[i], wits_offset_sub(inside, polygon.corners[i]), 0.01);
        fall_line line = {WITS_EMPTY_INTERVAL, false};
        follow_fall_line(baker, piece, point, 1, &line);
        follow_fall_line(baker, piece, point, -1, &line);
        if (line.heights.high - line.heights.low > baker->limits.climb && !(is_low_strip && line.meets_cliff)) {
            return true;
        }
    }
    return false;
}

void wits_drop_tall_risers(wits_tile_baker* baker) {
    for (int i = 0; i < baker->pieces.count; i++) {
        wits_piece* piece = &baker->pieces.items[i];
        piece->is_dropped = piece->is_steep && is_taller_than_a_step(baker, piece);
    }
}
