// Matches the edges of pieces by where they lie, since soup shares no vertices: first those that coincide, and then
// those that are left and that face each other across a crack.
#include "bake/tile/passage.h"

// Edges that meet at a wider angle than about 30 degrees are a corner, and not the sides of a crack.
#define MOST_FACING_COSINE (-0.85)

#define NEEDLE_COSINE (-0.9999)

typedef enum contact_pass {
    PASS_COINCIDING,
    PASS_BRIDGING, // Of cracks.
    // Both sides of a needle's tip coincide with the edges that lie on each side of it. Those may have been matched
    // with each other, and left the needle with a wall that is not there.
    PASS_NEEDLES,
    CONTACT_PASSES,
} contact_pass;

typedef struct contact_finder {
    wits_tile_baker* baker;
    contact_pass pass;
    wits_indexes neighbours;
    wits_intervals blocked;
} contact_finder;

// Finds the stretch of a passage's edge along which the other edge is near enough, and within a step.
static bool measure_passage(const contact_finder* self, wits_passage* passage) {
    const wits_tile_baker* baker = self->baker;
    const wits_bake_limits* limits = &baker->limits;
    const wits_piece_edge* own = &baker->edges.items[passage->edge];
    const wits_piece_edge* other = &baker->edges.items[passage->other_edge];
    wits_offset start = baker->corners.items[passage->edge];
    wits_offset other_start = baker->corners.items[passage->other_edge];
    wits_offset offset = wits_offset_sub(other_start, start);
    double cosine = wits_offset_dot(own->direction, other->direction);
    double last = wits_offset_dot(offset, own->direction);
    wits_interval along = {wits_maxd(last + other->length * cosine, 0), wits_mind(last, own->length)};
    if (along.high - along.low <= limits->sliver) {
        return false;
    }
    double gap_rate = wits_offset_cross(other->direction, own->direction) / cosine;
    wits_ramp gap = passage->gap = (wits_ramp){wits_offset_cross(offset, own->direction) - gap_rate * last, gap_rate};
    bool coincides = fabs(wits_ramp_at(gap, along.low)) <= limits->sliver / 2 &&
                     fabs(wits_ramp_at(gap, along.high)) <= limits->sliver / 2;
    if (coincides == (self->pass == PASS_BRIDGING)) {
        return false;
    }
    if (self->pass == PASS_BRIDGING) {
        along = wits_interval_where(along, gap.start + limits->sliver / 2, gap.rate);
        along = wits_interval_where(along, limits->crack - gap.start, -gap.rate);
    }
    wits_plane plane = baker->pieces.items[passage->piece].plane;
    wits_plane beyond = baker->pieces.items[passage->other].plane;
    double beyond_rate = wits_offset_dot(beyond.gradient, other->direction) / cosine;
    passage->height = (wits_ramp){wits_plane_at(plane, start), wits_offset_dot(plane.gradient, own->direction)};
    wits_ramp rise = passage->rise =
        (wits_ramp){wits_plane_at(beyond, other_start) - beyond_rate * last - passage->height.start,
                    beyond_rate - passage->height.rate};
    along = wits_interval_where(along, limits->climb + rise.start, rise.rate);
    passage->along = wits_interval_where(along, limits->climb - rise.start, -rise.rate);
    return passage->along.high - passage->along.low > limits->sliver;
}

static double along_other_edge(const wits_tile_baker* baker, const wits_passage* passage, double along) {
    wits_offset direction = baker->edges.items[passage->edge].direction;
    wits_offset offset =
        wits_offset_sub(wits_contact_point(baker, passage->edge, along), baker->corners.items[passage->other_edge]);
    return wits_offset_dot(offset, direction) /
           wits_offset_dot(baker->edges.items[passage->other_edge].direction, direction);
}

static wits_interval along_twin(const wits_tile_baker* baker, const wits_passage* passage, wits_interval along) {
    return (wits_interval){along_other_edge(baker, passage, along.high), along_other_edge(baker, passage, along.low)};
}

static bool add_contacts(wits_tile_baker* baker, const wits_passage* passage, wits_interval open) {
    if (open.high - open.low <= baker->limits.sliver) {
        return true;
    }
    float rise = (float)wits_ramp_at(passage->rise, (open.low + open.high) / 2);
    wits_interval twin = along_twin(baker, passage, open);
    return WITS_PUSH(baker->allocator, baker->contacts,
                     (wits_contact){
                         passage->piece,
                         passage->edge,
                         passage->other,
                         rise,
                         {(float)wits_ramp_at(passage->gap, open.low), (float)wits_ramp_at(passage->gap, open.high)},
                         open}) &&
           WITS_PUSH(baker->allocator, baker->contacts,
                     (wits_contact){passage->other, passage->other_edge, passage->piece, -rise, {0, 0}, twin});
}

static bool open_passage(contact_finder* self, const wits_passage* passage) {
    bool has_room = wits_find_blocked(self->baker, passage, &self->blocked);
    double from = passage->along.low;
    for (int i = 0; has_room && i < self->blocked.count; i++) {
        has_room = add_contacts(self->baker, passage, (wits_interval){from, self->blocked.items[i].low});
        from = wits_maxd(from, self->blocked.items[i].high);
    }
    return has_room && add_contacts(self->baker, passage, (wits_interval){from, passage->along.high});
}

// A step down to a narrow piece may be into a crack, so the edge must still look for that crack's far side.
static void note_match(wits_tile_baker* baker, int edge, int beyond, wits_interval along, double rises) {
    if (rises >= -baker->limits.bump || !baker->pieces.items[beyond].is_narrow) {
        baker->edges.items[edge].unmatched -= along.high - along.low;
        baker->edges.items[edge].moment -= along.high * along.high - along.low * along.low;
    }
}

// Where the two edges cross in height, each side of the crossing is a passage of its own.
static bool open_both_sides(contact_finder* self, wits_passage passage) {
    wits_interval along = passage.along;
    double first = wits_ramp_at(passage.rise, along.low);
    double last = wits_ramp_at(passage.rise, along.high);
    if (self->pass == PASS_COINCIDING) {
        note_match(self->baker, passage.edge, passage.other, along, first + last);
        note_match(self->baker, passage.other_edge, passage.piece, along_twin(self->baker, &passage, along),
                   -first - last);
    }
    if (first * last < 0 && wits_mind(fabs(first), fabs(last)) > self->baker->limits.sliver) {
        passage.along.high = -passage.rise.start / passage.rise.rate;
        if (!open_passage(self, &passage)) {
            return false;
        }
        passage.along = (wits_interval){passage.along.high, along.high};
    }
    return open_passage(self, &passage);
}

static bool is_unmatched(const wits_tile_baker* baker, int edge) {
    const wits_piece_edge* own = &baker->edges.items[edge];
    return fabs(own->unmatched) > baker->limits.sliver || fabs(own->moment) > 2 * own->length * baker->limits.sliver;
}

static bool match_pieces(contact_finder* self, int piece, int other) {
    const wits_tile_baker* baker = self->baker;
    wits_span edges = baker->pieces.items[piece].edges;
    wits_span other_edges = baker->pieces.items[other].edges;
    for (int edge = edges.first; edge < wits_span_end(edges); edge++) {
        wits_offset direction = baker->edges.items[edge].direction;
        for (int facing = other_edges.first; is_unmatched(baker, edge) && facing < wits_span_end(other_edges);
             facing++) {
            if (wits_offset_dot(direction, baker->edges.items[facing].direction) > MOST_FACING_COSINE ||
                (self->pass != PASS_NEEDLES && !is_unmatched(baker, facing))) {
                continue;
            }
            wits_passage passage = {piece, edge, other, facing, .along = {0}};
            if (measure_passage(self, &passage) && !open_both_sides(self, passage)) {
                return false;
            }
        }
    }
    return true;
}

static bool is_needle(const wits_tile_baker* baker, const wits_piece* piece) {
    const wits_piece_edge* edges = baker->edges.items;
    double sliver = baker->limits.sliver;
    for (int edge = piece->edges.first; piece->is_narrow && edge < wits_span_end(piece->edges); edge++) {
        wits_offset tip = wits_contact_point(baker, edge, edges[edge].length);
        for (int other = piece->edges.first; other < wits_span_end(piece->edges); other++) {
            if (wits_offset_dot(edges[edge].direction, edges[other].direction) < NEEDLE_COSINE &&
                wits_offset_gap_squared(tip, baker->corners.items[other]) < sliver * sliver) {
                return true;
            }
        }
    }
    return false;
}

static bool match_neighbours(contact_finder* self, int index) {
    wits_tile_baker* baker = self->baker;
    const wits_piece* piece = &baker->pieces.items[index];
    wits_rect rect = WITS_EMPTY_RECT;
    for (int edge = piece->edges.first; edge < wits_span_end(piece->edges); edge++) {
        wits_offset ends[] = {baker->corners.items[edge],
                              wits_contact_point(baker, edge, baker->edges.items[edge].length)};
        rect = is_unmatched(baker, edge) ? wits_rect_join(rect, wits_convex_rect((wits_convex){ends, 2})) : rect;
    }
    if (rect.low.x > rect.high.x || (self->pass == PASS_NEEDLES && !is_needle(baker, piece))) {
        return true;
    }
    double climb = baker->limits.climb;
    bool has_room = wits_find_pieces(
        baker, wits_rect_grow(rect, self->pass == PASS_BRIDGING ? baker->limits.crack : baker->limits.sliver),
        (wits_interval){piece->heights.low - climb, piece->heights.high + climb});
    WITS_SWAP(baker->found, self->neighbours); // Testing a passage makes searches of its own.
    for (int i = 0; has_room && i < self->neighbours.count; i++) {
        int other = self->neighbours.items[i];
        has_room = (self->pass == PASS_NEEDLES ? other == index : other <= index) || match_pieces(self, index, other);
    }
    return has_room;
}

static bool sort_contacts(wits_tile_baker* baker) {
    int count = baker->contacts.count;
    wits_contact* sorted = WITS_NEW(baker->allocator, wits_contact, count);
    bool has_room = sorted && WITS_RESERVE(baker->allocator, baker->sorter.list, count);
    baker->sorter.list.count = 0;
    for (int i = 0; has_room && i < count; i++) {
        const wits_contact* contact = &baker->contacts.items[i];
        double share = wits_maxd(contact->along.low / baker->edges.items[contact->edge].length, 0);
        uint64_t key = (uint64_t)contact->edge << 24 | (uint64_t)(wits_mind(share, 1) * 0xFFFFFF);
        baker->sorter.list.items[baker->sorter.list.count++] = (wits_keyed){key, i};
    }
    has_room = has_room && wits_sort(&baker->sorter, baker->allocator);
    for (int i = 0; has_room && i < count; i++) {
        sorted[i] = baker->contacts.items[baker->sorter.list.items[i].value];
        wits_span* span = &baker->pieces.items[sorted[i].piece].contacts;
        *span = (wits_span){span->count ? span->first : i, span->count + 1};
    }
    WITS_SWAP(sorted, baker->contacts.items);
    baker->contacts.count = baker->contacts.capacity = has_room ? count : 0;
    wits_release(baker->allocator, sorted);
    return has_room;
}

bool wits_find_contacts(wits_tile_baker* baker) {
    contact_finder self = {.baker = baker};
    bool has_room = true;
    baker->contacts.count = 0;
    for (; self.pass < CONTACT_PASSES; self.pass++) {
        for (int i = 0; has_room && i < baker->pieces.count; i++) {
            has_room = (self.pass == PASS_NEEDLES && !baker->pieces.items[i].is_narrow) || match_neighbours(&self, i);
        }
    }
    wits_release(baker->allocator, self.neighbours.items);
    wits_release(baker->allocator, self.blocked.items);
    return has_room && sort_contacts(baker);
}
