// Winding numbers are counted exactly for one face, and carried from there across each edge in turn.
#include "nav/build/classify_faces.h"

#define UNPAINTED (-1.0f)

void wits_painter_init(wits_painter* painter, const wits_allocator* allocator) {
    *painter = (wits_painter){allocator, .snapper.allocator = allocator, .triangulation.allocator = allocator};
}

void wits_painter_release(wits_painter* painter) {
    wits_snapper_release(&painter->snapper);
    wits_triangulation_release(&painter->triangulation);
    wits_release(painter->allocator, painter->pens.items);
    wits_release(painter->allocator, painter->facets.items);
    wits_release(painter->allocator, painter->rates.items);
    wits_release(painter->allocator, painter->round_face.items);
    wits_release(painter->allocator, painter->visits.items);
}

static void set_face_rate(wits_painter* self, int first, float rate) {
    int edge = first;
    do {
        self->rates.items[edge] = rate;
        edge = self->triangulation.edges.items[edge].next;
    } while (edge != first);
}

static wits_lattice_point middle_of_face(const wits_triangulation* triangulation, int edge) {
    wits_lattice_point a = wits_half_edge_start(triangulation, edge);
    wits_lattice_point b = wits_half_edge_end(triangulation, edge);
    wits_lattice_point c = wits_half_edge_start(triangulation, triangulation->edges.items[edge].previous);
    return (wits_lattice_point){(a.x + b.x + c.x) / 3, (a.z + b.z + c.z) / 3};
}

// Snapping moves no stroke as far as the middle of this face, so the strokes themselves can be counted there.
static int find_stoutest_face(const wits_painter* self) {
    const wits_triangulation* triangulation = &self->triangulation;
    int stoutest = 0;
    double most = -1;
    for (int edge = 0; edge < triangulation->edges.count; edge++) {
        wits_half_edge side = triangulation->edges.items[edge];
        if (self->rates.items[edge] != UNPAINTED || side.next < edge || side.previous < edge) {
            continue;
        }
        wits_lattice_point a = wits_half_edge_start(triangulation, edge);
        wits_lattice_point b = wits_half_edge_end(triangulation, edge);
        wits_lattice_point c = wits_half_edge_start(triangulation, side.previous);
        wits_lattice_box box = wits_lattice_box_add(wits_lattice_box_of(a, b), c);
        double thickness = (double)wits_lattice_side(a, b, c) / (box.high.x - box.low.x + box.high.z - box.low.z);
        stoutest = thickness > most ? edge : stoutest;
        most = thickness > most ? thickness : most;
    }
    return stoutest;
}

static void wind_pen(wits_painter* self, int index, int change) {
    wits_pen* pen = &self->pens.items[index];
    bool was_round = pen->winding != 0;
    pen->winding += change;
    if (!was_round && pen->winding) {
        pen->place = self->round_face.count++;
        self->round_face.items[pen->place] = index;
    } else if (was_round && !pen->winding) {
        int last = self->round_face.items[--self->round_face.count];
        self->round_face.items[pen->place] = last;
        self->pens.items[last].place = pen->place;
    }
}

static void wind_pens_to(wits_painter* self, int layer, wits_lattice_point point) {
    self->round_face.count = 0;
    for (int i = 0; i < self->pens.count; i++) {
        int winding = self->pens.items[i].winding;
        self->pens.items[i].winding = 0;
        wind_pen(self, i, winding);
    }
    wits_segment way = {self->snapper.box.low, point};
    for (int i = 0; i < self->snapper.strokes.count; i++) {
        const wits_stroke* stroke = &self->snapper.strokes.items[i];
        if (stroke->layer == layer) {
            wind_pen(self, stroke->pen, wits_winding_change(stroke->segment, way));
        }
    }
}

// Goes from the face on the right of a half edge to the one on its left.
static void cross_into(wits_painter* self, int edge) {
    const wits_triangulation* triangulation = &self->triangulation;
    for (int side = 0; side < 2; side++) {
        for (const wits_mark* mark = wits_mark_at(triangulation, triangulation->edges.items[edge ^ side].mark); mark;
             mark = wits_mark_at(triangulation, mark->next)) {
            wind_pen(self, self->snapper.strokes.items[mark->stroke].pen, side ? -1 : 1);
        }
    }
}

static bool reaches_face(const wits_painter* self, const wits_pen* pen, int layer, int edge) {
    if (!self->terrain) {
        return true;
    }
    wits_vec2 middle = wits_from_lattice(middle_of_face(&self->triangulation, edge), self->terrain->step);
    float height = wits_terrain_height(self->terrain, layer, middle);
    bool reaches = height >= pen->low && height <= pen->high;
    int facet = reaches ? -1 : wits_terrain_facet(self->terrain, layer, middle);
    for (int i = pen->facets.first; !reaches && i < wits_span_end(pen->facets); i++) {
        reaches = self->facets.items[i] == facet;
    }
    return reaches;
}

static float rate_of_face(const wits_painter* self, int layer, int edge) {
    bool is_floor = false;
    int area = -1;
    for (int i = 0; i < self->round_face.count; i++) {
        int index = self->round_face.items[i];
        const wits_pen* pen = &self->pens.items[index];
        if (pen->kind == WITS_PEN_FLOOR || pen->kind == WITS_PEN_FILL) {
            is_floor |= pen->kind == WITS_PEN_FILL || pen->winding > 0;
        } else if (reaches_face(self, pen, layer, edge)) {
            if (pen->kind == WITS_PEN_OBSTACLE) {
                return 0;
            }
            area = wits_maxi(area, index);
        }
    }
    return !is_floor ? 0 : area < 0 ? self->plain_rate : self->pens.items[area].rate;
}

static void paint_from(wits_painter* self, int layer, int first) {
    const wits_half_edge* edges = self->triangulation.edges.items;
    wits_face_visit* visit = self->visits.items;
    *visit = (wits_face_visit){first, 0};
    set_face_rate(self, first, rate_of_face(self, layer, first));
    while (visit > self->visits.items || visit->sides_tried < 3) {
        if (visit->sides_tried == 3) {
            cross_into(self, visit->entry ^ 1);
            visit--;
            continue;
        }
        int sides[] = {edges[visit->entry].next, edges[visit->entry].previous, visit->entry};
        int entry = sides[visit->sides_tried++] ^ 1;
        if (self->rates.items[entry] == UNPAINTED) {
            cross_into(self, entry);
            set_face_rate(self, entry, rate_of_face(self, layer, entry));
            *++visit = (wits_face_visit){entry, 0};
        }
    }
}

bool wits_paint(wits_painter* painter, int layer) {
    wits_triangulation* triangulation = &painter->triangulation;
    if (!wits_triangulate(triangulation, &painter->snapper, layer) ||
        !WITS_RESERVE(painter->allocator, painter->rates, triangulation->edges.count) ||
        !WITS_RESERVE(painter->allocator, painter->visits, triangulation->edges.count / 3) ||
        !WITS_RESERVE(painter->allocator, painter->round_face, painter->pens.count)) {
        return false;
    }
    for (int edge = 0; edge < triangulation->edges.count; edge++) {
        painter->rates.items[edge] = UNPAINTED;
    }
    for (int edge = 0; edge < triangulation->edges.count; edge++) {
        if (!wits_lattice_box_holds(painter->snapper.box, wits_half_edge_start(triangulation, edge))) {
            set_face_rate(painter, edge, 0);
        }
    }
    int first = find_stoutest_face(painter);
    wind_pens_to(painter, layer, middle_of_face(triangulation, first));
    paint_from(painter, layer, first);
    return true;
}
