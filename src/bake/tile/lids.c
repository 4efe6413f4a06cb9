// Makes a layer's lids from its contacts, and finds what is under them.
#include "bake/tile/lids.h"

static bool add_lid(wits_tile_baker* baker, const wits_contact* contact) {
    wits_layer* layer = &baker->layer;
    double overlap = baker->limits.sliver / 2;
    wits_offset direction = baker->edges.items[contact->edge].direction;
    wits_offset out = {direction.z, -direction.x};
    wits_offset from = wits_contact_point(baker, contact->edge, contact->along.low);
    wits_offset to = wits_contact_point(baker, contact->edge, contact->along.high);
    wits_lid lid = {{wits_offset_along(to, out, -overlap), wits_offset_along(from, out, -overlap),
                     wits_offset_along(from, out, contact->gaps[0] + overlap),
                     wits_offset_along(to, out, contact->gaps[1] + overlap)},
                    wits_rect_meet(layer->held.items[contact->piece], layer->held.items[contact->other]),
                    {contact->piece, contact->other}};
    lid.rect = wits_rect_meet(lid.rect, wits_convex_rect((wits_convex){lid.corners, 4}));
    baker->boxes.count = layer->lids.count;
    return !(wits_rect_shorter_side(lid.rect) > 0) ||
           (WITS_PUSH(baker->allocator, baker->boxes, wits_rect_box(lid.rect, (wits_interval){0})) &&
            WITS_PUSH(baker->allocator, layer->lids, lid));
}

bool wits_list_lids(wits_tile_baker* baker) {
    wits_layer* layer = &baker->layer;
    bool has_room = true;
    layer->lids.count = 0;
    for (int i = 0; i < layer->pieces.count; i++) {
        wits_span contacts = baker->pieces.items[layer->pieces.items[i]].contacts;
        for (int j = contacts.first; has_room && j < wits_span_end(contacts); j++) {
            const wits_contact* contact = &baker->contacts.items[j];
            has_room = contact->gaps[0] + contact->gaps[1] <= baker->limits.sliver || add_lid(baker, contact);
        }
    }
    return has_room && wits_bvh_build(&layer->lid_bvh, baker->allocator, baker->boxes.items, layer->lids.count);
}

// Lists in `found` the lids near a rectangle whose two sides are both above a piece.
static bool find_lids_over(wits_tile_baker* baker, const wits_piece* piece, wits_rect rect) {
    baker->found.count = 0;
    if (!wits_bvh_query(&baker->layer.lid_bvh, wits_rect_box(rect, (wits_interval){0}), baker->allocator,
                        &baker->found)) {
        return false;
    }
    int kept = 0;
    for (int i = 0; i < baker->found.count; i++) {
        const wits_lid* lid = &baker->layer.lids.items[baker->found.items[i]];
        wits_rect both = wits_rect_meet(lid->rect, rect);
        wits_offset middle = {(both.low.x + both.high.x) / 2, (both.low.z + both.high.z) / 2};
        double least = wits_plane_at(piece->plane, middle) + baker->limits.bump;
        baker->found.items[kept] = baker->found.items[i];
        kept += wits_plane_at(baker->pieces.items[lid->sides[0]].plane, middle) > least &&
                wits_plane_at(baker->pieces.items[lid->sides[1]].plane, middle) > least;
    }
    baker->found.count = kept;
    return true;
}

bool wits_find_under_lids(wits_tile_baker* baker, const wits_piece* piece, wits_offset from, wits_offset to,
                          wits_intervals* covered) {
    covered->count = 0;
    bool has_room = find_lids_over(baker, piece, wits_convex_rect((wits_convex){(const wits_offset[]){from, to}, 2}));
    for (int i = 0; has_room && i < baker->found.count; i++) {
        const wits_lid* lid = &baker->layer.lids.items[baker->found.items[i]];
        wits_interval range = wits_segment_in_rect(from, to, lid->rect);
        for (int start = 3, end = 0; end < 4; start = end++) {
            wits_offset side = wits_offset_sub(lid->corners[end], lid->corners[start]);
            range = wits_interval_where(range, wits_offset_cross(side, wits_offset_sub(from, lid->corners[start])),
                                        wits_offset_cross(side, wits_offset_sub(to, from)));
        }
        has_room = range.low >= range.high || wits_insert_interval(covered, baker->allocator, range);
    }
    return has_room;
}

bool wits_test_in_crack(wits_tile_baker* baker, const wits_piece* piece, bool* is_in) {
    *is_in = false;
    if (!piece->is_narrow) {
        return true;
    }
    bool has_room = find_lids_over(baker, piece, piece->rect);
    for (int i = 0; has_room && !*is_in && i < baker->found.count; i++) {
        *is_in = wits_convexes_overlap(wits_piece_polygon(baker, piece),
                                       (wits_convex){baker->layer.lids.items[baker->found.items[i]].corners, 4},
                                       2 * baker->limits.sliver);
    }
    return has_room;
}
