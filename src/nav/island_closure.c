// Islands that lead to each other form a strongly connected component (Tarjan 1972, "Depth-first search and linear
// graph algorithms"). A component is complete after all those that it leads to, so its row is the union of theirs, and
// has bits only for lower numbers.
#include "nav/island_closure.h"

#include "base/invariant.h"
#include "nav/level/level.h"
#include "nav/links.h"

#define NO_COMPONENT (-1)

bool wits_reserve_closure(wits_mesh* mesh, int link_count) {
    const wits_allocator* allocator = &mesh->eroded->level->allocator;
    wits_closure* closure = &mesh->closure;
    int64_t count = 2 * (int64_t)link_count < mesh->part_spans.end ? 2 * link_count : mesh->part_spans.end;
    return WITS_RESERVE(allocator, closure->nodes, count) && WITS_RESERVE(allocator, closure->arcs, link_count) &&
           WITS_RESERVE(allocator, closure->words, count * (count / 128 + 1));
}

static int add_island_node(wits_mesh* mesh, wits_location location) {
    wits_closure* closure = &mesh->closure;
    int island = wits_location_island(mesh, location);
    if (!wits_island_node(mesh, island)) {
        WITS_ASSERT(closure->nodes.count < closure->nodes.capacity);
        mesh->parts.items[island].node = closure->nodes.count;
        closure->nodes.items[closure->nodes.count++] = (wits_closure_node){island, .component = NO_COMPONENT};
    }
    return mesh->parts.items[island].node;
}

static void list_island_arcs(wits_mesh* mesh) {
    wits_closure* closure = &mesh->closure;
    closure->nodes.count = closure->arcs.count = closure->words.count = 0;
    for (int i = 0; i < mesh->links.count; i++) {
        const wits_link* link = &mesh->links.items[i];
        if (wits_link_is_open(link)) {
            wits_closure_node* from = &closure->nodes.items[add_island_node(mesh, link->ends[0])];
            int to = add_island_node(mesh, link->ends[1]);
            if (!from->first_arc || closure->arcs.items[from->first_arc - 1].to != to) {
                closure->arcs.items[closure->arcs.count++] = (wits_closure_arc){to, from->first_arc};
                from->first_arc = closure->arcs.count;
            }
        }
    }
}

typedef struct component_search {
    wits_closure* closure;
    int visit_count, component_count;
    int open; // The latest of the nodes that are visited and in no component yet, or -1.
} component_search;

// The row is the last in `words`, and grows as it needs to.
static void merge_into_row(wits_closure* closure, wits_span* row, const wits_closure_node* target) {
    uint64_t* words = &closure->words.items[row->first];
    int word = target->component / 64;
    uint64_t bit = (uint64_t)1 << target->component % 64;
    while (row->count <= word) {
        words[row->count++] = 0;
    }
    for (int i = 0; !(words[word] & bit) && i < target->row.count; i++) {
        words[i] |= closure->words.items[target->row.first + i];
    }
    words[word] |= bit;
}

static void close_component(component_search* self, int root) {
    wits_closure* closure = self->closure;
    wits_closure_node* nodes = closure->nodes.items;
    int rest = nodes[root].next_open;
    wits_span row = {closure->words.count, 0};
    for (int member = self->open; member != rest; member = nodes[member].next_open) {
        for (int arc = nodes[member].first_arc; arc; arc = closure->arcs.items[arc - 1].next) {
            const wits_closure_node* target = &nodes[closure->arcs.items[arc - 1].to];
            if (target->component != NO_COMPONENT) {
                merge_into_row(closure, &row, target);
            }
        }
    }
    for (; self->open != rest; self->open = nodes[self->open].next_open) {
        nodes[self->open].component = self->component_count;
        nodes[self->open].row = row;
    }
    self->component_count++;
    closure->words.count += row.count;
    WITS_ASSERT(closure->words.count <= closure->words.capacity);
}

static int enter_island_node(component_search* self, int index, int parent) {
    wits_closure_node* node = &self->closure->nodes.items[index];
    node->visit = node->lowest_visit = ++self->visit_count;
    node->parent = parent;
    node->next_arc = node->first_arc;
    node->next_open = self->open;
    self->open = index;
    return index;
}

// An arc is looked at again on the way back from its target.
static void search_components_from(component_search* self, int root) {
    wits_closure_node* nodes = self->closure->nodes.items;
    for (int at = enter_island_node(self, root, -1); at >= 0;) {
        wits_closure_node* node = &nodes[at];
        if (!node->next_arc) {
            if (node->lowest_visit == node->visit) {
                close_component(self, at);
            }
            at = node->parent;
            continue;
        }
        wits_closure_arc arc = self->closure->arcs.items[node->next_arc - 1];
        if (!nodes[arc.to].visit) {
            at = enter_island_node(self, arc.to, at);
            continue;
        }
        if (nodes[arc.to].component == NO_COMPONENT) {
            node->lowest_visit = wits_mini(node->lowest_visit, nodes[arc.to].lowest_visit);
        }
        node->next_arc = arc.next;
    }
}

void wits_find_closure(wits_mesh* mesh) {
    list_island_arcs(mesh);
    component_search search = {&mesh->closure, .open = -1};
    for (int node = 0; node < mesh->closure.nodes.count; node++) {
        if (!mesh->closure.nodes.items[node].visit) {
            search_components_from(&search, node);
        }
    }
}
