// A three-way merge of fixtures. Its base is how they were authored at the save. One side is the save's fixtures, with
// the game's changes, and the other is how they are authored today. Where both changed the same thing, the game wins.
#include "nav/save/authored.h"

#include "base/sort.h"
#include "nav/level/level.h"

#include <stdio.h>

typedef struct fixture_merge {
    wits_serializer* stream;
    wits_level* level;
    wits_fixture_origins* origins; // The base.
    wits_fixtures* saved;
    wits_sorter base_by_label, authored_by_label, scratch;
    bool has_edits;
} fixture_merge;

static void add_key(fixture_merge* self, wits_sorter* sorter, uint64_t key, int value) {
    wits_serializer_had_memory(self->stream,
                               WITS_PUSH(self->stream->allocator, sorter->list, (wits_keyed){key, value}));
}

static bool sort_keys(fixture_merge* self, wits_sorter* sorter) {
    return wits_serializer_had_memory(self->stream, wits_sort(sorter, self->stream->allocator));
}

static const wits_authored_fixture* authored_with(const fixture_merge* self, const wits_sorter* keys, uint64_t key) {
    int number = wits_sorted_value(keys, key);
    return number < 0 ? NULL : &self->level->authored.items[number];
}

static bool is_posed_as(const wits_fixture_origin* a, const wits_fixture_origin* b) {
    return wits_same_point(wits_ground(a->position), wits_ground(b->position)) && a->position.y == b->position.y &&
           a->angle == b->angle;
}

// Returns whether the edit is to be applied.
static bool note_edit(fixture_merge* self, const wits_fixture* fixture, const char* name, const char* edit) {
    static const char* const kinds[] = {"obstacle", "area", "link"};
    wits_serializer* stream = self->stream;
    self->has_edits = true;
    if (stream->takes_other_level) {
        return !stream->status;
    }
    const wits_shape* shape = &fixture->shape;
    wits_vec2 at = wits_ground(fixture->kind == WITS_FIXTURE_LINK ? fixture->ends[0] : shape->position);
    at = shape->points ? wits_add(at, wits_ground(shape->points[0])) : at;
    char place[64];
    snprintf(place, sizeof place, "at %g, %g", (double)at.x, (double)at.z);
    const char* quote = name ? "'" : "";
    return wits_serializer_fail(stream, WITS_INVALID, "the %s %s%s%s has been %s since this %s", kinds[fixture->kind],
                                quote, name ? name : place, quote, edit, stream->name);
}

// Gives a fixture that is copied from an authored one its own points and outlines. It is released on failure.
static bool complete_copy(fixture_merge* self, wits_fixture* copy) {
    bool has_room = wits_fixture_detach(copy, &self->level->allocator) &&
                    (copy->kind == WITS_FIXTURE_LINK || wits_outline_fixture(self->level, copy));
    if (!has_room) {
        wits_fixture_release(copy, &self->level->allocator);
    }
    wits_serializer_had_memory(self->stream, has_room);
    return has_room;
}

static void merge_fixture(fixture_merge* self, int slot, const wits_fixture_origin* base,
                          const wits_authored_fixture* authored) {
    wits_fixture* saved = &self->saved->by_slot.items[slot];
    const wits_fixture_origin* today = &authored->origin;
    wits_fixture_origin played = wits_origin_of(saved);
    bool is_moved = !is_posed_as(base, today);
    bool is_edited = base->definition != today->definition || base->is_on != today->is_on;
    if ((!is_moved && !is_edited) || !note_edit(self, saved, today->name, is_edited ? "edited" : "moved")) {
        return;
    }
    wits_fixture merged = authored->fixture;
    merged.is_on = played.is_on == base->is_on ? today->is_on : played.is_on;
    if (!is_posed_as(&played, base)) {
        merged.shape.position = played.position;
        merged.shape.angle = played.angle;
    }
    if (complete_copy(self, &merged)) {
        wits_fixture_release(saved, &self->level->allocator);
        wits_fixtures_store(self->saved, slot, merged);
    }
}

static void merge_saved_fixtures(fixture_merge* self) {
    for (int slot = 0; !self->stream->status && slot < self->saved->slots.generations.count; slot++) {
        const wits_fixture* saved = &self->saved->by_slot.items[slot];
        int number = saved->label ? wits_sorted_value(&self->base_by_label, saved->label) : -1;
        if (number < 0) {
            continue;
        }
        const wits_fixture_origin* base = &self->origins->items[number];
        const wits_authored_fixture* authored = authored_with(self, &self->authored_by_label, saved->label);
        if (authored && authored->fixture.kind == saved->kind) {
            merge_fixture(self, slot, base, authored);
        } else if (note_edit(self, saved, base->name, base->name ? "removed" : "moved, edited or removed")) {
            wits_fixtures_vacate(self->saved, &self->level->allocator, slot);
        }
    }
}

static void add_new_fixtures(fixture_merge* self) {
    for (int i = 0; !self->stream->status && i < self->level->authored.count; i++) {
        const wits_authored_fixture* authored = &self->level->authored.items[i];
        wits_fixture copy = authored->fixture;
        if (wits_sorted_value(&self->base_by_label, copy.label) < 0 &&
            note_edit(self, &copy, authored->origin.name, "added") &&
            wits_serializer_note(self->stream, wits_fixtures_check_room(self->saved, copy.kind, self->stream->error)) &&
            complete_copy(self, &copy)) {
            wits_serializer_had_memory(self->stream,
                                       wits_fixtures_add(self->saved, &self->level->allocator, copy) >= 0);
        }
    }
}

// The area that was added last wins. So the authored fixtures take today's order, and the game's own follow them.
static void renumber_fixtures(fixture_merge* self) {
    wits_fixtures* fixtures = self->saved;
    self->scratch.list.count = 0;
    for (int slot = 0; slot < fixtures->slots.generations.count; slot++) {
        const wits_fixture* fixture = &fixtures->by_slot.items[slot];
        int number = wits_sorted_value(&self->authored_by_label, fixture->label);
        if (wits_slots_is_live(&fixtures->slots, slot)) {
            add_key(self, &self->scratch, number < 0 ? INT32_MAX + fixture->serial : (uint64_t)number, slot);
        }
    }
    if (!sort_keys(self, &self->scratch)) {
        return;
    }
    fixtures->added_count = 0;
    fixtures->links.count = 0;
    for (int i = 0; i < self->scratch.list.count; i++) {
        int slot = self->scratch.list.items[i].value;
        fixtures->by_slot.items[slot].serial = ++fixtures->added_count;
        if (fixtures->by_slot.items[slot].kind == WITS_FIXTURE_LINK) {
            fixtures->links.items[fixtures->links.count++] = slot;
        }
    }
}

static bool is_as_authored(const wits_fixture* saved, const wits_authored_fixture* authored) {
    return wits_origin_digest(wits_origin_of(saved)) == wits_origin_digest(authored->origin);
}

// The authored fixture that was added in the same turn, or NULL.
static const wits_authored_fixture* authored_in_turn(const fixture_merge* self, const wits_fixture* saved) {
    const wits_authored_fixtures* all = &self->level->authored;
    return saved->serial - 1 < (uint64_t)all->count ? &all->items[saved->serial - 1] : NULL;
}

static bool was_removed_by_game(const fixture_merge* self, const wits_authored_fixture* authored) {
    const wits_slots* slots = &self->saved->slots;
    return authored->slot < slots->generations.count && slots->generations.items[authored->slot] > 1;
}

// A patch may have changed a fixture's turn. But if the original is accounted for, this is the game's copy of it.
static const wits_authored_fixture* find_same_authored(const fixture_merge* self, const wits_fixture* saved) {
    const wits_authored_fixture* same = authored_in_turn(self, saved);
    if (same && is_as_authored(saved, same)) {
        return same;
    }
    same = authored_with(self, &self->scratch, wits_origin_digest(wits_origin_of(saved)));
    bool is_copy = same && same->slot < self->saved->slots.generations.count &&
                   (was_removed_by_game(self, same) || is_as_authored(&self->saved->by_slot.items[same->slot], same));
    return is_copy ? NULL : same;
}

// Format 1 has no origins, and labels only doors. Any other fixture is known by being just as it is authored today.
// Returns the highest serial of those that are known.
static uint64_t label_known_fixtures(fixture_merge* self) {
    for (int i = 0; i < self->level->authored.count; i++) {
        add_key(self, &self->scratch, wits_origin_digest(self->level->authored.items[i].origin), i);
    }
    uint64_t last = 0;
    sort_keys(self, &self->scratch);
    for (int slot = 0; !self->stream->status && slot < self->saved->slots.generations.count; slot++) {
        wits_fixture* saved = &self->saved->by_slot.items[slot];
        const wits_authored_fixture* same = saved->label ? NULL : find_same_authored(self, saved);
        saved->label = same ? same->origin.label : saved->label;
        last = saved->label && saved->serial > last ? saved->serial : last;
    }
    return last;
}

// A scene adds its fixtures before the game can, so all up to the last known one were authored. A later one was too if
// it has the turn and the definition of one that is authored today: it has only been moved.
static void infer_origin(fixture_merge* self, wits_fixture* saved, uint64_t last_known) {
    const wits_authored_fixture* in_turn = authored_in_turn(self, saved);
    const wits_authored_fixture* authored = authored_with(self, &self->authored_by_label, saved->label);
    wits_fixture_origin origin = wits_origin_of(saved);
    if (saved->serial > last_known && !(in_turn && in_turn->origin.definition == origin.definition)) {
        return;
    }
    saved->label = origin.label = saved->label ? saved->label : wits_origin_digest(origin);
    if (authored) {
        // With no other sign of a patch, a door that is elsewhere was moved by the game.
        bool is_patched = self->stream->has_other_level || origin.definition != authored->origin.definition;
        origin = is_patched ? origin : authored->origin;
        origin.is_on = authored->origin.is_on;
    }
    wits_serializer_had_memory(self->stream, WITS_PUSH(self->stream->allocator, *self->origins, origin));
}

static void infer_origins(fixture_merge* self) {
    const wits_slots* slots = &self->saved->slots;
    uint64_t last_known = label_known_fixtures(self);
    for (int slot = 0; slot < slots->generations.count; slot++) {
        if (wits_slots_is_live(slots, slot)) {
            infer_origin(self, &self->saved->by_slot.items[slot], last_known);
        }
    }
    for (int i = 0; i < self->level->authored.count; i++) {
        const wits_authored_fixture* authored = &self->level->authored.items[i];
        if (was_removed_by_game(self, authored)) {
            wits_serializer_had_memory(self->stream,
                                       WITS_PUSH(self->stream->allocator, *self->origins, authored->origin));
        }
    }
}

void wits_merge_fixtures(wits_serializer* stream, wits_level* level, wits_fixture_origins* origins,
                         wits_fixtures* saved) {
    fixture_merge self = {stream, level, origins, .saved = saved};
    for (int i = 0; i < level->authored.count; i++) {
        add_key(&self, &self.authored_by_label, level->authored.items[i].origin.label, i);
    }
    if (sort_keys(&self, &self.authored_by_label) && stream->version == 1) {
        infer_origins(&self);
    }
    for (int i = 0; i < origins->count; i++) {
        add_key(&self, &self.base_by_label, origins->items[i].label, i);
    }
    sort_keys(&self, &self.base_by_label);
    merge_saved_fixtures(&self);
    add_new_fixtures(&self);
    if (self.has_edits && !stream->status) {
        renumber_fixtures(&self);
        stream->has_other_level = stream->has_other_mesh = true;
    }
    wits_sorter_release(&self.base_by_label, stream->allocator);
    wits_sorter_release(&self.authored_by_label, stream->allocator);
    wits_sorter_release(&self.scratch, stream->allocator);
}
