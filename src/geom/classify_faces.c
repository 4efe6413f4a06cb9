// Flood-fills a triangulation with winding numbers.
//
// Winding numbers are counted exactly for one face, and carried from there across each edge in turn.
#include "geom/classify_faces.h"

#define UNCLASSIFIED (-1.0f)

void wits_face_classifier_init(wits_face_classifier* classifier, const wits_allocator* allocator) {
    *classifier =
        (wits_face_classifier){allocator, .snapper.allocator = allocator, .triangulation.allocator = allocator};
}

void wits_face_classifier_release(wits_face_classifier* classifier) {
    wits_snapper_release(&classifier->snapper);
    wits_triangulation_release(&classifier->triangulation);
    wits_release(classifier->allocator, classifier->regions.items);
    wits_release(classifier->allocator, classifier->unit_costs.items);
    wits_release(classifier->allocator, classifier->enclosing.items);
    wits_release(classifier->allocator, classifier->visits.items);
}

static void set_face_unit_cost(wits_face_classifier* self, int first, float unit_cost) {
    int edge = first;
    do {
        self->unit_costs.items[edge] = unit_cost;
        edge = self->triangulation.edges.items[edge].next;
    } while (edge != first);
}

static wits_lattice_point middle_of_face(const wits_triangulation* triangulation, int edge) {
    wits_lattice_point a = wits_half_edge_start(triangulation, edge);
    wits_lattice_point b = wits_half_edge_end(triangulation, edge);
    wits_lattice_point c = wits_half_edge_start(triangulation, triangulation->edges.items[edge].previous);
    return (wits_lattice_point){(a.x + b.x + c.x) / 3, (a.z + b.z + c.z) / 3};
}

// Snap rounding moves no edge as far as the middle of this face, so the unrounded edges give its winding numbers.
static int find_thickest_face(const wits_face_classifier* self) {
    const wits_triangulation* triangulation = &self->triangulation;
    int thickest = 0;
    double most = -1;
    for (int edge = 0; edge < triangulation->edges.count; edge++) {
        wits_half_edge side = triangulation->edges.items[edge];
        if (self->unit_costs.items[edge] != UNCLASSIFIED || side.next < edge || side.previous < edge) {
            continue;
        }
        wits_lattice_point a = wits_half_edge_start(triangulation, edge);
        wits_lattice_point b = wits_half_edge_end(triangulation, edge);
        wits_lattice_point c = wits_half_edge_start(triangulation, side.previous);
        wits_lattice_box box = wits_lattice_box_add(wits_lattice_box_of(a, b), c);
        double thickness = (double)wits_lattice_side(a, b, c) / (box.high.x - box.low.x + box.high.z - box.low.z);
        thickest = thickness > most ? edge : thickest;
        most = thickness > most ? thickness : most;
    }
    return thickest;
}

static void add_winding(wits_face_classifier* self, int index, int change) {
    wits_region* region = &self->regions.items[index];
    bool was_enclosing = region->winding != 0;
    region->winding += change;
    if (!was_enclosing && region->winding) {
        region->place = self->enclosing.count++;
        self->enclosing.items[region->place] = index;
    } else if (was_enclosing && !region->winding) {
        int last = self->enclosing.items[--self->enclosing.count];
        self->enclosing.items[region->place] = last;
        self->regions.items[last].place = region->place;
    }
}

static void count_windings_at(wits_face_classifier* self, int layer, wits_lattice_point point) {
    self->enclosing.count = 0;
    for (int i = 0; i < self->regions.count; i++) {
        int winding = self->regions.items[i].winding;
        self->regions.items[i].winding = 0;
        add_winding(self, i, winding);
    }
    wits_segment line = {self->snapper.box.low, point};
    for (int i = 0; i < self->snapper.boundaries.count; i++) {
        const wits_boundary_edge* boundary = &self->snapper.boundaries.items[i];
        if (boundary->layer == layer) {
            add_winding(self, boundary->region, wits_winding_change(boundary->segment, line));
        }
    }
}

// Goes from the face on the right of a half edge to the one on its left.
static void cross_into(wits_face_classifier* self, int edge) {
    const wits_triangulation* triangulation = &self->triangulation;
    for (int side = 0; side < 2; side++) {
        for (const wits_constraint* constraint =
                 wits_constraint_at(triangulation, triangulation->edges.items[edge ^ side].constraint);
             constraint; constraint = wits_constraint_at(triangulation, constraint->next)) {
            add_winding(self, self->snapper.boundaries.items[constraint->boundary].region, side ? -1 : 1);
        }
    }
}

static float unit_cost_of_face(const wits_face_classifier* self, int layer, int edge) {
    bool is_floor = false;
    int area = -1;
    for (int i = 0; i < self->enclosing.count; i++) {
        int index = self->enclosing.items[i];
        const wits_region* region = &self->regions.items[index];
        if (region->kind == WITS_REGION_FLOOR || region->kind == WITS_REGION_FILL) {
            is_floor |= region->kind == WITS_REGION_FILL || region->winding > 0;
        } else if (!self->reaches ||
                   self->reaches(self->context, region, layer, middle_of_face(&self->triangulation, edge))) {
            if (region->kind == WITS_REGION_OBSTACLE) {
                return 0;
            }
            area = wits_maxi(area, index);
        }
    }
    return !is_floor ? 0 : area < 0 ? self->default_unit_cost : self->regions.items[area].unit_cost;
}

static void classify_from(wits_face_classifier* self, int layer, int first) {
    const wits_half_edge* edges = self->triangulation.edges.items;
    wits_face_visit* visit = self->visits.items;
    *visit = (wits_face_visit){first, 0};
    set_face_unit_cost(self, first, unit_cost_of_face(self, layer, first));
    while (visit > self->visits.items || visit->sides_tried < 3) {
        if (visit->sides_tried == 3) {
            cross_into(self, visit->entry ^ 1);
            visit--;
            continue;
        }
        int sides[] = {edges[visit->entry].next, edges[visit->entry].previous, visit->entry};
        int entry = sides[visit->sides_tried++] ^ 1;
        if (self->unit_costs.items[entry] == UNCLASSIFIED) {
            cross_into(self, entry);
            set_face_unit_cost(self, entry, unit_cost_of_face(self, layer, entry));
            *++visit = (wits_face_visit){entry, 0};
        }
    }
}

bool wits_classify_faces(wits_face_classifier* classifier, int layer) {
    wits_triangulation* triangulation = &classifier->triangulation;
    if (!wits_triangulate(triangulation, &classifier->snapper, layer) ||
        !WITS_RESERVE(classifier->allocator, classifier->unit_costs, triangulation->edges.count) ||
        !WITS_RESERVE(classifier->allocator, classifier->visits, triangulation->edges.count / 3) ||
        !WITS_RESERVE(classifier->allocator, classifier->enclosing, classifier->regions.count)) {
        return false;
    }
    for (int edge = 0; edge < triangulation->edges.count; edge++) {
        classifier->unit_costs.items[edge] = UNCLASSIFIED;
    }
    for (int edge = 0; edge < triangulation->edges.count; edge++) {
        if (!wits_lattice_box_holds(classifier->snapper.box, wits_half_edge_start(triangulation, edge))) {
            set_face_unit_cost(classifier, edge, 0);
        }
    }
    int first = find_thickest_face(classifier);
    count_windings_at(classifier, layer, middle_of_face(triangulation, first));
    classify_from(classifier, layer, first);
    return true;
}
