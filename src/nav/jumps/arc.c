// Turns arcs into polylines, and measures those.
#include "nav/jumps/arc.h"

static wits_vec3 point_between_3d(wits_vec3 a, wits_vec3 b, float share) {
    return (wits_vec3){a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share, a.z + (b.z - a.z) * share};
}

static void add_polyline_point(wits_arc_line* line, wits_vec3 point) {
    if (line->count == 0 || wits_distance_squared_3d(line->points[line->count - 1], point) > 0) {
        line->points[line->count++] = point;
    }
}

// `share` runs from 0 at the half's own end of the arc to 1 at the top.
static wits_vec3 point_of_half(const wits_link_arc* arc, int half, float share) {
    wits_vec3 end = half ? arc->to : arc->from;
    wits_vec3 point = point_between_3d(end, half ? arc->from : arc->to, share * (half ? arc->fall : arc->rise));
    point.y = share > 0 ? arc->top - (arc->top - end.y) * (1 - share) * (1 - share) : end.y;
    return point;
}

wits_vec3 wits_arc_shoulder(const wits_link_arc* arc, int half) {
    return point_of_half(arc, half, 1);
}

void wits_arc_line_add_half(wits_arc_line* line, const wits_link_arc* arc, int half) {
    bool is_bent = (half ? arc->fall : arc->rise) > 0 && arc->top > (half ? arc->to : arc->from).y;
    int steps = is_bent ? WITS_HALF_ARC_POINTS - 1 : 1;
    for (int i = 0; i <= steps; i++) {
        add_polyline_point(line, point_of_half(arc, half, (float)(half ? steps - i : i) / (float)steps));
    }
}

wits_arc_line wits_trace_arc(const wits_link_arc* arc, wits_vec3 start) {
    wits_arc_line line = {{start}, 1};
    if (arc->is_curved) {
        wits_arc_line_add_half(&line, arc, 0);
        line.count -= line.count > 1 && arc->fall >= 1 - arc->rise; // The halves meet, but for rounding.
        wits_arc_line_add_half(&line, arc, 1);
    }
    add_polyline_point(&line, arc->to);
    return line;
}

static float polyline_leg_length(const wits_arc_line* line, int leg) {
    wits_vec3 from = line->points[leg];
    wits_vec3 to = line->points[leg + 1];
    return wits_length((wits_vec2){wits_distance(wits_ground(from), wits_ground(to)), to.y - from.y});
}

float wits_arc_line_length(const wits_arc_line* line) {
    float length = 0;
    for (int leg = 0; leg + 1 < line->count; leg++) {
        length += polyline_leg_length(line, leg);
    }
    return length;
}

wits_vec3 wits_arc_line_at(const wits_arc_line* line, float share) {
    if (line->count <= 2) {
        return point_between_3d(line->points[0], line->points[line->count - 1], share);
    }
    float left = share * wits_arc_line_length(line);
    for (int leg = 0; leg + 1 < line->count; leg++) {
        float length = polyline_leg_length(line, leg);
        if (left < length) {
            return point_between_3d(line->points[leg], line->points[leg + 1], left / length);
        }
        left -= length;
    }
    return line->points[line->count - 1];
}

int wits_arc_line_copy(const wits_arc_line* line, wits_vec3* points, int capacity) {
    for (int i = 0; points && i < line->count && i < capacity; i++) {
        points[i] = line->points[i];
    }
    return line->count;
}
