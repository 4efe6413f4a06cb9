// Finds a mesh's dead ends.
//
// The branches are the subtrees under the articulation points of a depth-first search (Hopcroft and Tarjan 1973).
#include "nav/dead_ends/ranks.h"

#include "nav/level/level.h"

typedef struct polygon_visit {
    int order;  // From 1, or 0 before it is visited.
    int lowest; // The lowest order that its subtree has an edge to, or 0 if it reaches an open polygon.
    int parent; // Or WITS_NO_POLYGON.
    int edges_tried;
    int size;     // Of its subtree.
    int free_end; // The ranks of its subtree that are not yet given out end here.
    bool is_open;
} polygon_visit;

typedef struct ranker {
    wits_mesh* mesh;
    int first;
    polygon_visit* visits;
    int* in_order;
    int visited_count;
} ranker;

static polygon_visit* visit_of(const ranker* self, int polygon) {
    return &self->visits[polygon - self->first];
}

static void visit_from(ranker* self, int root) {
    for (int polygon = root, parent = WITS_NO_POLYGON; polygon != WITS_NO_POLYGON;) {
        polygon_visit* visit = visit_of(self, polygon);
        const wits_polygon* shape = &self->mesh->polygons.items[polygon];
        if (!visit->order) {
            self->in_order[self->visited_count++] = polygon;
            int order = self->visited_count;
            *visit = (polygon_visit){order, visit->is_open ? 0 : order, parent, .size = 1};
        }
        if (visit->edges_tried < shape->edge_count) {
            int next = self->mesh->edges.items[shape->first_edge + visit->edges_tried++].neighbour;
            if (next != WITS_NO_POLYGON && visit_of(self, next)->order) {
                visit->lowest = wits_mini(visit->lowest, visit_of(self, next)->order);
            } else if (next != WITS_NO_POLYGON) {
                parent = polygon;
                polygon = next;
            }
            continue;
        }
        polygon = visit->parent;
        if (polygon != WITS_NO_POLYGON) {
            visit_of(self, polygon)->lowest = wits_mini(visit_of(self, polygon)->lowest, visit->lowest);
            visit_of(self, polygon)->size += visit->size;
        }
    }
}

// Each subtree has a range of ranks. Its root takes the first, the root's branches the next, and the rest the last.
static void rank_polygon(ranker* self, int place) {
    wits_exits* exits = self->mesh->exits.items;
    int polygon = self->in_order[place];
    polygon_visit* visit = visit_of(self, polygon);
    int rank = self->first + place;
    int branch = rank;
    if (visit->parent != WITS_NO_POLYGON && visit->lowest >= visit_of(self, visit->parent)->order) {
        branch = rank = wits_span_end(exits[visit->parent].own);
        exits[visit->parent].own.count += visit->size;
    } else if (visit->parent != WITS_NO_POLYGON) {
        rank = visit_of(self, visit->parent)->free_end -= visit->size;
        branch = exits[visit->parent].branch;
    }
    exits[polygon] = (wits_exits){.own = {rank, 1}, .branch = branch, .base_rank = rank};
    visit->free_end = rank + visit->size;
}

bool wits_rank_polygons(wits_mesh* mesh, wits_span polygons, const int* open, int open_count) {
    const wits_allocator* allocator = &mesh->eroded->level->allocator;
    ranker self = {mesh, polygons.first, WITS_NEW(allocator, polygon_visit, polygons.count),
                   WITS_NEW(allocator, int, polygons.count), 0};
    bool has_room = self.visits && self.in_order;
    for (int i = 0; has_room && i < open_count; i++) {
        visit_of(&self, open[i])->is_open = true;
    }
    // Whatever is on the root's side of a polygon is never a branch of it, so roots are taken from the open ones first.
    for (int i = 0; has_room && i < open_count + polygons.count; i++) {
        int root = i < open_count ? open[i] : polygons.first + i - open_count;
        if (!visit_of(&self, root)->order) {
            visit_from(&self, root);
        }
    }
    for (int place = 0; has_room && place < polygons.count; place++) {
        rank_polygon(&self, place);
    }
    wits_release(allocator, self.visits);
    wits_release(allocator, self.in_order);
    return has_room;
}
