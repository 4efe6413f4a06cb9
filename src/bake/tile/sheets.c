// A k-d subdivision. The connected floor in a box, and in the halo round it, is a sheet if it nowhere lies over itself.
// Otherwise the box is halved for that floor alone. A sheet has every wall that can affect its box, and no wall of
// another storey.
#include "bake/tile/tile_baker.h"

typedef struct sheet_splitter {
    wits_tile_baker* baker;
    wits_indexes lists; // A stack of lists of pieces.
    int last_mark;
} sheet_splitter;

bool wits_pieces_overlap_in(const wits_tile_baker* baker, int piece, int other, wits_rect rect) {
    const wits_piece* pieces = baker->pieces.items;
    if (!(wits_rect_shorter_side(wits_rect_meet(rect, wits_rect_meet(pieces[piece].rect, pieces[other].rect))) > 0)) {
        return false;
    }
    wits_offset corners[WITS_CLIPPED_CORNERS];
    wits_convex part = {corners, wits_convex_clip_to_rect(wits_piece_polygon(baker, &pieces[piece]), rect,
                                                          baker->limits.noise, corners)};
    return part.count >= 3 &&
           wits_convexes_overlap(part, wits_piece_polygon(baker, &pieces[other]), baker->limits.sliver);
}

// Puts each pair of a piece and one that is over it in the sorter, both ways round.
static bool list_pieces_over(wits_tile_baker* baker, int index) {
    const wits_piece* piece = &baker->pieces.items[index];
    double least_gap = (baker->limits.climb + baker->limits.height) / 2;
    bool has_room = wits_find_pieces(baker, piece->rect, (wits_interval){piece->heights.low + least_gap, INFINITY});
    for (int i = 0; has_room && i < baker->found.count; i++) {
        int other = baker->found.items[i];
        const wits_piece* above = &baker->pieces.items[other];
        if (other != index && !above->is_dropped &&
            wits_convexes_overlap(wits_piece_polygon(baker, piece), wits_piece_polygon(baker, above),
                                  baker->limits.sliver)) {
            has_room = WITS_PUSH(baker->allocator, baker->sorter.list, (wits_keyed){(uint64_t)index, other}) &&
                       WITS_PUSH(baker->allocator, baker->sorter.list, (wits_keyed){(uint64_t)other, index});
        }
    }
    return has_room;
}

static bool find_overlaps(wits_tile_baker* baker) {
    bool has_room = true;
    baker->sorter.list.count = 0;
    for (int i = 0; has_room && i < baker->pieces.count; i++) {
        has_room = baker->pieces.items[i].is_dropped || list_pieces_over(baker, i);
    }
    has_room = has_room && wits_sort(&baker->sorter, baker->allocator) &&
               WITS_RESERVE(baker->allocator, baker->overlaps, baker->sorter.list.count);
    for (int i = 0; has_room && i < baker->sorter.list.count; i++) {
        wits_keyed pair = baker->sorter.list.items[i];
        wits_span* span = &baker->pieces.items[pair.key].overlaps;
        *span = (wits_span){span->count ? span->first : i, span->count + 1};
        baker->overlaps.items[i] = pair.value;
    }
    return has_room;
}

static bool is_piece_in_rect(const wits_tile_baker* baker, const wits_piece* piece, wits_rect rect) {
    wits_offset corners[] = {rect.low, {rect.high.x, rect.low.z}, rect.high, {rect.low.x, rect.high.z}};
    return wits_rects_touch(piece->rect, rect) &&
           (wits_rect_holds(rect, piece->rect) ||
            !wits_convex_excludes(wits_piece_polygon(baker, piece), (wits_convex){corners, 4}, 0));
}

// The halo has bevelled corners, so that floor near the core of a spiral stair is not joined the whole way round.
static bool is_contact_in_halo(const wits_tile_baker* baker, const wits_contact* contact, wits_rect rect) {
    wits_offset from = wits_contact_point(baker, contact->edge, contact->along.low);
    wits_offset to = wits_contact_point(baker, contact->edge, contact->along.high);
    if (wits_rect_holds(rect, (wits_rect){from, from})) {
        return true;
    }
    double reach = baker->limits.halo * 1.4143;
    wits_offset along = wits_offset_sub(to, from);
    wits_interval range = wits_segment_in_rect(from, to, wits_rect_grow(rect, baker->limits.halo));
    range = wits_interval_where(range, from.x - rect.low.x + (from.z - rect.low.z) + reach, along.x + along.z);
    range = wits_interval_where(range, from.x - rect.low.x + (rect.high.z - from.z) + reach, along.x - along.z);
    range = wits_interval_where(range, rect.high.x - from.x + (from.z - rect.low.z) + reach, along.z - along.x);
    range = wits_interval_where(range, rect.high.x - from.x + (rect.high.z - from.z) + reach, -along.x - along.z);
    return range.low <= range.high;
}

// Marks and stacks the pieces that are connected to a seed within the halo, of those that have the mark `among`.
static bool flood_pieces(sheet_splitter* self, int seed, int among, wits_rect rect, wits_rect* bounds) {
    const wits_tile_baker* baker = self->baker;
    int* marks = baker->marks.items;
    int next = self->lists.count;
    marks[seed] = ++self->last_mark;
    bool has_room = WITS_PUSH(baker->allocator, self->lists, seed);
    for (; has_room && next < self->lists.count; next++) {
        const wits_piece* piece = &baker->pieces.items[self->lists.items[next]];
        *bounds = wits_rect_join(*bounds, piece->rect);
        for (int i = piece->contacts.first; has_room && i < wits_span_end(piece->contacts); i++) {
            const wits_contact* contact = &baker->contacts.items[i];
            if (marks[contact->other] == among && is_contact_in_halo(baker, contact, rect)) {
                marks[contact->other] = self->last_mark;
                has_room = WITS_PUSH(baker->allocator, self->lists, contact->other);
            }
        }
    }
    return has_room;
}

static bool lies_over_itself(const sheet_splitter* self, wits_span list, wits_rect rect) {
    const wits_tile_baker* baker = self->baker;
    for (int i = list.first; i < wits_span_end(list); i++) {
        int piece = self->lists.items[i];
        wits_span overlaps = baker->pieces.items[piece].overlaps;
        for (int j = overlaps.first; j < wits_span_end(overlaps); j++) {
            int other = baker->overlaps.items[j];
            if (other > piece && baker->marks.items[other] == baker->marks.items[piece] &&
                wits_pieces_overlap_in(baker, piece, other, rect)) {
                return true;
            }
        }
    }
    return false;
}

static bool add_sheet(sheet_splitter* self, wits_lattice_box box, wits_span list, bool is_whole) {
    wits_tile_baker* baker = self->baker;
    wits_sheet sheet = {box, {baker->sheet_pieces.count, list.count}, INFINITY, is_whole, false};
    bool has_room = true;
    for (int i = list.first; has_room && i < wits_span_end(list); i++) {
        sheet.lowest = wits_mind(sheet.lowest, baker->pieces.items[self->lists.items[i]].heights.low);
        has_room = WITS_PUSH(baker->allocator, baker->sheet_pieces, self->lists.items[i]);
    }
    return has_room && WITS_PUSH(baker->allocator, baker->sheets, sheet);
}

static bool split_box(sheet_splitter* self, wits_lattice_box box, wits_span list, bool is_whole);

static bool place_connected_floor(sheet_splitter* self, wits_lattice_box box, wits_span list, bool is_whole) {
    const wits_tile_baker* baker = self->baker;
    wits_rect rect = wits_local_rect(baker, box);
    if (!lies_over_itself(self, list, wits_rect_grow(rect, baker->limits.halo))) {
        return add_sheet(self, box, list, is_whole);
    }
    // Floor that passes over itself this near has a wall about a radius away, so next to none of the box is lost.
    if (wits_rect_longer_side(rect) < baker->limits.radius / 4) {
        return true;
    }
    wits_lattice_box low = box;
    wits_lattice_box high = box;
    if (box.high.x - box.low.x > box.high.z - box.low.z) {
        low.high.x = high.low.x = box.low.x + (box.high.x - box.low.x) / 2;
    } else {
        low.high.z = high.low.z = box.low.z + (box.high.z - box.low.z) / 2;
    }
    return split_box(self, low, list, false) && split_box(self, high, list, false);
}

static bool split_box(sheet_splitter* self, wits_lattice_box box, wits_span list, bool is_whole) {
    wits_tile_baker* baker = self->baker;
    wits_rect rect = wits_local_rect(baker, box);
    int among = ++self->last_mark;
    for (int i = list.first; i < wits_span_end(list); i++) {
        baker->marks.items[self->lists.items[i]] = among;
    }
    bool has_room = true;
    int top = self->lists.count;
    for (int i = list.first; has_room && i < wits_span_end(list); i++, self->lists.count = top) {
        int seed = self->lists.items[i];
        // A box may lie in a crack.
        if (baker->marks.items[seed] != among ||
            !is_piece_in_rect(baker, &baker->pieces.items[seed], wits_rect_grow(rect, baker->limits.crack))) {
            continue;
        }
        wits_rect bounds = WITS_EMPTY_RECT;
        has_room = flood_pieces(self, seed, among, rect, &bounds);
        // An agent's centre is a radius inside the floor. The slack keeps the box's sides off the eroded walls.
        bounds = wits_rect_meet(rect, wits_rect_grow(bounds, -0.9 * baker->limits.radius));
        if (has_room && wits_rect_shorter_side(bounds) > baker->step / 2) {
            wits_lattice_box shrunk = {wits_nearest_lattice_point(baker, bounds.low),
                                       wits_nearest_lattice_point(baker, bounds.high)};
            has_room = shrunk.low.x == shrunk.high.x || shrunk.low.z == shrunk.high.z ||
                       place_connected_floor(self, shrunk, (wits_span){top, self->lists.count - top}, is_whole);
        }
    }
    return has_room;
}

bool wits_split_into_sheets(wits_tile_baker* baker) {
    sheet_splitter self = {.baker = baker};
    int count = baker->pieces.count;
    baker->sheets.count = baker->sheet_pieces.count = baker->layer.pieces.count = 0;
    bool has_room = find_overlaps(baker) && WITS_RESERVE(baker->allocator, baker->marks, count) &&
                    WITS_RESERVE(baker->allocator, baker->layer.held, count);
    for (int i = 0; has_room && i < count; i++) {
        baker->marks.items[i] = 0;
        baker->layer.held.items[i] = WITS_EMPTY_RECT;
        has_room = baker->pieces.items[i].is_dropped || WITS_PUSH(baker->allocator, self.lists, i);
    }
    has_room = has_room && split_box(&self, baker->box, (wits_span){0, self.lists.count}, true);
    wits_release(baker->allocator, self.lists.items);
    return has_room;
}
