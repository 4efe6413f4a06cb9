// Triangulates a layer's boxes and the strokes of its walls together. What no stroke covers falls into connected areas
// that are each wholly floor or wholly not, so one point of each is tested against the pieces.
#include "bake/tile/tile_baker.h"
#include "geom/erode.h"

enum {
    STROKE_REGION = 1,
    FIRST_SHEET_REGION = 2,
};

// What the classifier's unit costs become. Before that, a face that no stroke covers has its sheet's number, from 1.
#define FLOOR_FACE (-1.0f)
#define TRACED_EDGE (-2.0f)
#define FLOODED_FACE (-3.0f)

static bool add_box_region(wits_face_classifier* classifier, wits_lattice_box box, int sheet) {
    wits_lattice_point corners[] = {box.low, {box.high.x, box.low.z}, box.high, {box.low.x, box.high.z}, box.low};
    bool has_room = true;
    for (int i = 0; has_room && i < 4; i++) {
        has_room = WITS_PUSH(classifier->allocator, classifier->snapper.boundaries,
                             (wits_boundary_edge){{corners[i], corners[i + 1]}, .region = classifier->regions.count});
    }
    return has_room && WITS_PUSH(classifier->allocator, classifier->regions,
                                 (wits_region){.kind = WITS_REGION_AREA, .unit_cost = (float)(sheet + 1)});
}

static bool classify_layer(wits_tile_baker* baker) {
    wits_face_classifier* classifier = &baker->classifier;
    wits_boundary_edges* boundaries = &classifier->snapper.boundaries;
    boundaries->count = classifier->regions.count = 0;
    int radius = (int)ceil(baker->limits.radius / baker->step);
    bool has_room =
        WITS_PUSH(baker->allocator, classifier->regions, (wits_region){.kind = WITS_REGION_FILL, .winding = 1}) &&
        WITS_PUSH(baker->allocator, classifier->regions, (wits_region){.kind = WITS_REGION_OBSTACLE}) &&
        wits_erode(&baker->layer.chains, radius, (wits_boundary_edge){.region = STROKE_REGION}, baker->allocator,
                   boundaries);
    wits_lattice_box all = WITS_EMPTY_BOX;
    for (int i = 0; has_room && i < baker->layer.sheets.count; i++) {
        wits_lattice_box box = baker->sheets.items[baker->layer.sheets.items[i]].box;
        all = wits_lattice_box_join(all, box);
        has_room = add_box_region(classifier, box, i);
    }
    // The margin guarantees one thick face to start classifying from, however thin the boxes are.
    all = wits_lattice_box_grow(all, 64);
    int kept = 0;
    for (int i = 0; has_room && i < boundaries->count; i++) {
        wits_boundary_edge boundary = boundaries->items[kept] = boundaries->items[i];
        classifier->regions.items[boundary.region].winding +=
            wits_winding_change(boundary.segment, wits_ray_from_outside(all.low));
        kept += wits_lattice_boxes_touch(wits_boundary_edge_box(&boundary), all);
    }
    boundaries->count = kept;
    return has_room && wits_snap(&classifier->snapper, all) && wits_classify_faces(classifier, 0);
}

static void label_face(wits_face_classifier* classifier, int edge, float label) {
    const wits_half_edge* edges = classifier->triangulation.edges.items;
    float* labels = classifier->unit_costs.items;
    labels[edge] = labels[edges[edge].next] = labels[edges[edge].previous] = label;
}

static wits_convex face_triangle(const wits_tile_baker* baker, int edge, wits_offset corners[3]) {
    const wits_triangulation* triangulation = &baker->classifier.triangulation;
    for (int i = 0; i < 3; i++, edge = triangulation->edges.items[edge].next) {
        corners[i] = wits_local_lattice_point(baker, wits_half_edge_start(triangulation, edge));
    }
    return (wits_convex){corners, 3};
}

// Lists one edge of each face that is connected to the first within its sheet, and finds a point well inside them.
static bool flood_faces(wits_tile_baker* baker, int first, wits_indexes* faces, wits_offset* inside) {
    wits_face_classifier* classifier = &baker->classifier;
    const wits_half_edge* edges = classifier->triangulation.edges.items;
    float sheet = classifier->unit_costs.items[first];
    double largest = -1;
    faces->count = 0;
    label_face(classifier, first, FLOODED_FACE);
    bool has_room = WITS_PUSH(baker->allocator, *faces, first);
    for (int next = 0; has_room && next < faces->count; next++) {
        int edge = faces->items[next];
        wits_offset corners[3];
        double area = wits_convex_area(face_triangle(baker, edge, corners));
        *inside = area > largest ? wits_convex_inner_point((wits_convex){corners, 3}) : *inside;
        largest = wits_maxd(largest, area);
        for (int i = 0; has_room && i < 3; i++, edge = edges[edge].next) {
            if (classifier->unit_costs.items[edge ^ 1] == sheet) {
                label_face(classifier, edge ^ 1, FLOODED_FACE);
                has_room = WITS_PUSH(baker->allocator, *faces, edge ^ 1);
            }
        }
    }
    return has_room;
}

static bool sheet_has_piece(const wits_tile_baker* baker, const wits_sheet* sheet, int piece) {
    bool has_it = false;
    for (int i = sheet->pieces.first; !has_it && i < wits_span_end(sheet->pieces); i++) {
        has_it = baker->sheet_pieces.items[i] == piece;
    }
    return has_it;
}

// The point is a radius from every wall, so any piece within a crack's width of it is under it, or beside that crack.
static bool test_on_floor(wits_tile_baker* baker, const wits_sheet* sheet, wits_offset point, bool* is_floor) {
    double crack = baker->limits.crack;
    bool has_room =
        wits_find_pieces(baker, wits_rect_grow((wits_rect){point, point}, crack), (wits_interval){-INFINITY, INFINITY});
    *is_floor = false;
    for (int i = 0; has_room && !*is_floor && i < baker->found.count; i++) {
        int piece = baker->found.items[i];
        wits_convex polygon = wits_piece_polygon(baker, &baker->pieces.items[piece]);
        bool is_near = !wits_convex_excludes(polygon, (wits_convex){&point, 1}, 0);
        for (int from = polygon.count - 1, to = 0; to < polygon.count; from = to++) {
            is_near |= wits_segment_gap_squared(polygon.corners[from], polygon.corners[to], point) <= crack * crack;
        }
        *is_floor = is_near && sheet_has_piece(baker, sheet, piece);
    }
    return has_room;
}

static bool find_floor_faces(wits_tile_baker* baker) {
    wits_face_classifier* classifier = &baker->classifier;
    wits_layer* layer = &baker->layer;
    wits_indexes faces = {0};
    bool has_room = true;
    for (int edge = 0; has_room && edge < classifier->triangulation.edges.count; edge++) {
        int sheet = (int)classifier->unit_costs.items[edge] - 1;
        wits_offset inside = {0};
        bool is_floor = false;
        has_room =
            sheet < 0 || (flood_faces(baker, edge, &faces, &inside) &&
                          test_on_floor(baker, &baker->sheets.items[layer->sheets.items[sheet]], inside, &is_floor) &&
                          WITS_RESERVE(baker->allocator, layer->triangles, layer->triangles.count + 3 * faces.count));
        for (int i = 0; has_room && sheet >= 0 && i < faces.count; i++) {
            label_face(classifier, faces.items[i], is_floor ? FLOOR_FACE : 0);
            face_triangle(baker, faces.items[i], &layer->triangles.items[layer->triangles.count]);
            layer->triangles.count += is_floor ? 3 : 0;
        }
    }
    wits_release(baker->allocator, faces.items);
    return has_room;
}

static bool is_on_a_stroke(const wits_face_classifier* classifier, int edge) {
    const wits_triangulation* triangulation = &classifier->triangulation;
    bool is_on = false;
    for (int side = 0; side < 2; side++) {
        for (const wits_constraint* constraint =
                 wits_constraint_at(triangulation, triangulation->edges.items[edge ^ side].constraint);
             constraint; constraint = wits_constraint_at(triangulation, constraint->next)) {
            is_on |= classifier->snapper.boundaries.items[constraint->boundary].region == STROKE_REGION;
        }
    }
    return is_on;
}

static bool trace_floor_loop(wits_tile_baker* baker, int first) {
    wits_face_classifier* classifier = &baker->classifier;
    const wits_triangulation* triangulation = &classifier->triangulation;
    int edge = first;
    do {
        wits_boundary_edge boundary = {
            {wits_half_edge_start(triangulation, edge), wits_half_edge_end(triangulation, edge)},
            .beyond = is_on_a_stroke(classifier, edge) ? WITS_NO_LAYER : WITS_ANY_LAYER};
        if (!WITS_PUSH(baker->allocator, baker->layer.outline, boundary)) {
            return false;
        }
        classifier->unit_costs.items[edge] = TRACED_EDGE;
        edge = wits_next_outline_edge(classifier, edge);
    } while (edge != first);
    return WITS_PUSH(baker->allocator, baker->layer.loop_ends, baker->layer.outline.count);
}

bool wits_erode_layer(wits_tile_baker* baker) {
    const wits_face_classifier* classifier = &baker->classifier;
    baker->layer.outline.count = baker->layer.loop_ends.count = baker->layer.triangles.count = 0;
    bool has_room = classify_layer(baker) && find_floor_faces(baker);
    for (int edge = 0; has_room && edge < classifier->triangulation.edges.count; edge++) {
        if (classifier->unit_costs.items[edge] == FLOOR_FACE && classifier->unit_costs.items[edge ^ 1] == 0) {
            has_room = trace_floor_loop(baker, edge);
        }
    }
    return has_room;
}
