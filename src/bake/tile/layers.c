// A layer grows from the lowest sheet into the sheets that continue it, lowest first, so that a storey tends to stay
// whole and seams fall on the stairs. It takes no sheet whose floor or halo would lie over or under its own.
#include "bake/tile/tile_baker.h"

typedef enum sheet_state {
    SHEET_APART,
    SHEET_BESIDE, // It continues the layer.
    SHEET_TRIED,
} sheet_state;

static wits_rect halo_of_sheet(const wits_tile_baker* baker, const wits_sheet* sheet) {
    return wits_rect_grow(wits_local_rect(baker, sheet->box), baker->limits.halo);
}

static bool is_box_free(const wits_tile_baker* baker, wits_lattice_box box) {
    for (int i = 0; i < baker->layer.sheets.count; i++) {
        if (wits_lattice_boxes_touch(wits_lattice_box_grow(box, -1),
                                     baker->sheets.items[baker->layer.sheets.items[i]].box)) {
            return false;
        }
    }
    return true;
}

static void mark_pieces_of(wits_tile_baker* baker, const wits_sheet* sheet, int mark) {
    for (int i = sheet->pieces.first; i < wits_span_end(sheet->pieces); i++) {
        baker->marks.items[baker->sheet_pieces.items[i]] = mark;
    }
}

// The sheet's pieces have `mark`.
static bool would_overlap_layer(const wits_tile_baker* baker, const wits_sheet* sheet, int mark) {
    const wits_rect* held = baker->layer.held.items;
    wits_rect halo = halo_of_sheet(baker, sheet);
    for (int i = sheet->pieces.first; i < wits_span_end(sheet->pieces); i++) {
        int piece = baker->sheet_pieces.items[i];
        wits_rect own = wits_rect_join(held[piece], halo);
        wits_span overlaps = baker->pieces.items[piece].overlaps;
        for (int j = overlaps.first; j < wits_span_end(overlaps); j++) {
            int other = baker->overlaps.items[j];
            wits_rect theirs = baker->marks.items[other] == mark ? wits_rect_join(held[other], halo) : held[other];
            if (wits_pieces_overlap_in(baker, piece, other, wits_rect_meet(own, theirs))) {
                return true;
            }
        }
    }
    return false;
}

static bool has_marked_piece(const wits_tile_baker* baker, const wits_sheet* sheet, int mark) {
    for (int i = sheet->pieces.first; i < wits_span_end(sheet->pieces); i++) {
        if (baker->marks.items[baker->sheet_pieces.items[i]] == mark) {
            return true;
        }
    }
    return false;
}

// Takes the sheet if it fits, and notes which others then lie beside the layer.
static bool try_sheet(wits_tile_baker* baker, int index, uint8_t* states) {
    wits_layer* layer = &baker->layer;
    wits_sheet* sheet = &baker->sheets.items[index];
    int mark = -1 - index; // Splitting into sheets left none below 0.
    states[index] = SHEET_TRIED;
    mark_pieces_of(baker, sheet, mark);
    if (layer->sheets.count > 0 && (!is_box_free(baker, sheet->box) || would_overlap_layer(baker, sheet, mark))) {
        return true;
    }
    sheet->is_taken = true;
    bool has_room = WITS_PUSH(baker->allocator, layer->sheets, index);
    for (int i = sheet->pieces.first; has_room && i < wits_span_end(sheet->pieces); i++) {
        int piece = baker->sheet_pieces.items[i];
        wits_rect* held = &layer->held.items[piece];
        has_room = held->low.x <= held->high.x || WITS_PUSH(baker->allocator, layer->pieces, piece);
        *held = wits_rect_join(*held, halo_of_sheet(baker, sheet));
    }
    for (int i = 0; !sheet->is_whole && i < baker->sheets.count; i++) {
        const wits_sheet* other = &baker->sheets.items[i];
        if (states[i] == SHEET_APART && !other->is_taken && wits_lattice_boxes_touch(sheet->box, other->box) &&
            has_marked_piece(baker, other, mark)) {
            states[i] = SHEET_BESIDE;
        }
    }
    return has_room;
}

// -1 if there is none.
static int lowest_sheet(const wits_tile_baker* baker, const uint8_t* states, sheet_state state) {
    const wits_sheet* sheets = baker->sheets.items;
    int lowest = -1;
    for (int i = 0; i < baker->sheets.count; i++) {
        if (!sheets[i].is_taken && states[i] == state && (lowest < 0 || sheets[i].lowest < sheets[lowest].lowest)) {
            lowest = i;
        }
    }
    return lowest;
}

bool wits_gather_layer(wits_tile_baker* baker) {
    wits_layer* layer = &baker->layer;
    for (int i = 0; i < layer->pieces.count; i++) {
        layer->held.items[layer->pieces.items[i]] = WITS_EMPTY_RECT;
    }
    layer->sheets.count = layer->pieces.count = 0;
    uint8_t* states = WITS_NEW(baker->allocator, uint8_t, baker->sheets.count);
    bool has_room = states != NULL;
    for (int next = states ? lowest_sheet(baker, states, SHEET_APART) : -1; has_room && next >= 0;
         next = lowest_sheet(baker, states, SHEET_BESIDE)) {
        has_room = try_sheet(baker, next, states);
    }
    // A sheet that continues no other needs no seam wherever it goes, and fewer layers are less work.
    for (int i = 0; has_room && i < baker->sheets.count; i++) {
        has_room = baker->sheets.items[i].is_taken || !baker->sheets.items[i].is_whole || try_sheet(baker, i, states);
    }
    wits_release(baker->allocator, states);
    return has_room;
}
