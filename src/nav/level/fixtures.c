// Adds, changes and removes fixtures. Each call edits a fixture's record, notes the box that changed, and updates the
// meshes. If that fails, it restores the record.
#include "nav/level/level.h"

#include "base/error.h"
#include "base/hash.h"
#include "base/options.h"
#include "nav/build/terrain_bake.h"
#include "nav/level/shape.h"
#include "nav/update/tile_update.h"

static const wits_link_options default_link = {.is_two_way = true, .cost = 1, .capacity = WITS_AUTO};

void wits_link_options_fill(wits_link_options* options, size_t size) {
    wits_options_give(options, size, &default_link, sizeof default_link);
}

wits_status wits_check_area(int area, float cost, float least_cost, wits_error* error) {
    if (area < 0 || area >= WITS_MAX_AREAS) {
        return wits_fail(error, WITS_INVALID, "an area's number must be from 0 to %d, not %d", WITS_MAX_AREAS - 1,
                         area);
    }
    return cost >= least_cost && cost <= WITS_MOST_COST
               ? WITS_OK
               : wits_fail(error, WITS_INVALID, "a cost must be from %g to %g, not %g", (double)least_cost,
                           (double)WITS_MOST_COST, (double)cost);
}

void wits_fixture_release(wits_fixture* fixture, const wits_allocator* allocator) {
    wits_release(allocator, (wits_vec3*)fixture->shape.points);
    wits_outlines_release(&fixture->outlines, allocator);
    *fixture = (wits_fixture){0};
}

void wits_fixtures_release(wits_fixtures* fixtures, const wits_allocator* allocator) {
    for (int slot = 0; slot < fixtures->slots.generations.count; slot++) {
        wits_fixture_release(&fixtures->by_slot.items[slot], allocator);
    }
    wits_slots_release(&fixtures->slots, allocator);
    wits_release(allocator, fixtures->by_slot.items);
    wits_release(allocator, fixtures->boxes.items);
    wits_release(allocator, fixtures->obstacles.nodes.items);
    wits_release(allocator, fixtures->links.items);
    wits_release(allocator, fixtures->pending.items);
}

void wits_fixtures_store(wits_fixtures* fixtures, int slot, wits_fixture fixture) {
    wits_box_trie_remove(&fixtures->obstacles, (uint64_t)slot, fixtures->boxes.items[slot]);
    fixtures->by_slot.items[slot] = fixture;
    fixtures->boxes.items[slot] = fixture.is_on ? fixture.box : WITS_EMPTY_BOX;
    if (fixture.kind == WITS_FIXTURE_OBSTACLE) {
        wits_box_trie_insert(&fixtures->obstacles, (uint64_t)slot, fixtures->boxes.items[slot]);
    }
}

// Replaces the fixture in a slot. If there is no memory, the slot keeps the old one.
static wits_status change_fixture(wits_level* level, int slot, wits_fixture changed, wits_error* error) {
    wits_fixtures* fixtures = &level->fixtures;
    int pending_count = fixtures->pending.count;
    if (!WITS_RESERVE(&level->allocator, fixtures->pending, (int64_t)pending_count + 2)) {
        return wits_fail_memory(error);
    }
    wits_fixture before = fixtures->by_slot.items[slot];
    if (before.is_on) {
        fixtures->pending.items[fixtures->pending.count++] = before.box;
    }
    if (changed.is_on) {
        fixtures->pending.items[fixtures->pending.count++] = changed.box;
    }
    fixtures->are_links_pending |= changed.kind == WITS_FIXTURE_LINK;
    wits_fixtures_store(fixtures, slot, changed);
    if (fixtures->open_batches == 0 && !wits_update_meshes(level)) {
        wits_fixtures_store(fixtures, slot, before);
        fixtures->pending.count = pending_count;
        return wits_fail_update(level, error);
    }
    return WITS_OK;
}

void wits_fixtures_vacate(wits_fixtures* fixtures, const wits_allocator* allocator, int slot) {
    if (fixtures->by_slot.items[slot].kind == WITS_FIXTURE_LINK) {
        int kept = 0;
        for (int i = 0; i < fixtures->links.count; i++) {
            fixtures->links.items[kept] = fixtures->links.items[i];
            kept += fixtures->links.items[i] != slot;
        }
        fixtures->links.count = kept;
    }
    wits_fixture_release(&fixtures->by_slot.items[slot], allocator);
    wits_fixtures_store(fixtures, slot, (wits_fixture){0});
    wits_slots_vacate(&fixtures->slots, slot, allocator);
}

int wits_fixtures_add(wits_fixtures* fixtures, const wits_allocator* allocator, wits_fixture fixture) {
    int count = wits_slots_next(&fixtures->slots) + 1;
    bool has_room = WITS_RESERVE(allocator, fixtures->by_slot, count) &&
                    WITS_RESERVE(allocator, fixtures->boxes, count) &&
                    wits_box_trie_reserve(&fixtures->obstacles, allocator, count) &&
                    WITS_RESERVE(allocator, fixtures->links, fixtures->links.count + 1);
    int slot = has_room ? wits_slots_take(&fixtures->slots, allocator) : -1;
    if (slot < 0) {
        wits_fixture_release(&fixture, allocator);
        return -1;
    }
    if (fixture.kind == WITS_FIXTURE_LINK) {
        fixtures->links.items[fixtures->links.count++] = slot;
    }
    fixture.serial = ++fixtures->added_count;
    wits_fixtures_store(fixtures, slot, fixture);
    return slot;
}

// Takes ownership of the fixture's memory.
static wits_fixture_id add_fixture(wits_level* level, wits_fixture fixture, wits_error* error) {
    wits_fixtures* fixtures = &level->fixtures;
    int slot = wits_fixtures_add(fixtures, &level->allocator, fixture);
    if (slot < 0) {
        wits_fail_memory(error);
        return (wits_fixture_id){0};
    }
    fixture = fixtures->by_slot.items[slot];
    fixture.is_on = true;
    if (change_fixture(level, slot, fixture, error)) {
        wits_fixtures_vacate(&level->fixtures, &level->allocator, slot);
        return (wits_fixture_id){0};
    }
    return (wits_fixture_id){(uint32_t)slot, fixtures->slots.generations.items[slot]};
}

wits_status wits_fixtures_check_room(const wits_fixtures* fixtures, wits_fixture_kind kind, wits_error* error) {
    if (kind == WITS_FIXTURE_LINK && fixtures->links.count == WITS_MAX_LINKS) {
        return wits_fail(error, WITS_TOO_LARGE, "a level holds at most %d links", WITS_MAX_LINKS);
    }
    return fixtures->slots.live_count < WITS_MAX_FIXTURES
               ? WITS_OK
               : wits_fail(error, WITS_TOO_LARGE, "a level holds at most %d fixtures", WITS_MAX_FIXTURES);
}

static wits_status check_room_for(const wits_level* level, wits_fixture_kind kind, wits_error* error) {
    return level ? wits_fixtures_check_room(&level->fixtures, kind, error)
                 : wits_fail(error, WITS_INVALID, "there is no level to add to");
}

bool wits_fixture_detach(wits_fixture* fixture, const wits_allocator* allocator) {
    int count = fixture->shape.kind == WITS_SHAPE_POLYGON ? fixture->shape.point_count : 0;
    wits_vec3* points = count ? WITS_NEW(allocator, wits_vec3, count) : NULL;
    fixture->shape.points = points ? memcpy(points, fixture->shape.points, (size_t)count * sizeof *points) : NULL;
    fixture->outlines = (wits_outlines){0};
    return points || !count;
}

bool wits_outline_fixture(wits_level* level, wits_fixture* fixture) {
    fixture->outlines = (wits_outlines){0};
    bool has_room = wits_outline_shapes(&level->tile_builder.classifier, &fixture->shape, 1, level->step, false,
                                        &fixture->outlines);
    fixture->box = wits_outlines_box(&fixture->outlines);
    return has_room;
}

static wits_fixture_id add_shaped_fixture(wits_level* level, wits_fixture fixture, wits_error* error) {
    const char* what = fixture.kind == WITS_FIXTURE_AREA ? "an area" : "an obstacle";
    if (check_room_for(level, fixture.kind, error) || wits_check_shape(&fixture.shape, what, error)) {
        return (wits_fixture_id){0};
    }
    if (!wits_fixture_detach(&fixture, &level->allocator) || !wits_outline_fixture(level, &fixture)) {
        wits_fixture_release(&fixture, &level->allocator);
        wits_fail_memory(error);
        return (wits_fixture_id){0};
    }
    return add_fixture(level, fixture, error);
}

wits_fixture_id wits_level_add_obstacle(wits_level* level, wits_shape shape, wits_error* error) {
    return add_shaped_fixture(level, (wits_fixture){WITS_FIXTURE_OBSTACLE, .shape = shape}, error);
}

wits_fixture_id wits_level_add_cover(wits_level* level, wits_shape shape, wits_cover cover, wits_error* error) {
    wits_fixture obstacle = {WITS_FIXTURE_OBSTACLE, .shape = shape, .has_cover = !wits_is_opaque(cover),
                             .cover = cover};
    return wits_check_cover(cover, error) ? (wits_fixture_id){0} : add_shaped_fixture(level, obstacle, error);
}

wits_fixture_id wits_level_add_area(wits_level* level, wits_shape shape, int area, float cost, wits_error* error) {
    return wits_check_area(area, cost, WITS_LEAST_COST, error)
               ? (wits_fixture_id){0}
               : add_shaped_fixture(level, (wits_fixture){WITS_FIXTURE_AREA, area, cost, .shape = shape}, error);
}

wits_fixture_id wits_level_add_link(wits_level* level, wits_vec3 from, wits_vec3 to, const wits_link_options* options,
                                    wits_error* error) {
    wits_link_options given = default_link;
    if (check_room_for(level, WITS_FIXTURE_LINK, error) ||
        wits_options_take(&given, sizeof given, options, "wits_link_options", error) ||
        wits_check_area(given.area, given.cost, 0, error)) {
        return (wits_fixture_id){0};
    }
    if (!wits_is_finite(from) || !wits_is_finite(to)) {
        wits_fail(error, WITS_INVALID, "the ends of a link must be finite");
        return (wits_fixture_id){0};
    }
    if (given.capacity != WITS_AUTO && (given.capacity < 1 || given.capacity > WITS_MAX_AGENTS)) {
        wits_fail(error, WITS_INVALID, "a link's capacity must be from 1 to %d, or WITS_AUTO", WITS_MAX_AGENTS);
        return (wits_fixture_id){0};
    }
    wits_fixture link = {WITS_FIXTURE_LINK, given.area, given.cost, .box = WITS_EMPTY_BOX, .ends = {from, to}};
    link.capacity = wits_maxi(given.capacity, 0);
    link.is_two_way = given.is_two_way;
    link.is_crossed_by_game = given.is_crossed_by_game;
    return add_fixture(level, link, error);
}

const wits_fixture* wits_level_fixture(const wits_level* level, wits_fixture_id id, wits_error* error) {
    if (!level || !wits_slots_holds(&level->fixtures.slots, id.index, id.generation)) {
        wits_fail(error, WITS_STALE_ID, "the level holds no such obstacle, area or link");
        return NULL;
    }
    return &level->fixtures.by_slot.items[id.index];
}

wits_status wits_level_move(wits_level* level, wits_fixture_id fixture, wits_vec3 position, float angle,
                            wits_error* error) {
    const wits_fixture* found = wits_level_fixture(level, fixture, error);
    if (!found) {
        return WITS_STALE_ID;
    }
    if (found->kind == WITS_FIXTURE_LINK) {
        return wits_fail(error, WITS_INVALID, "a link cannot be moved; remove it, and add another");
    }
    wits_fixture before = *found;
    if (wits_same_point(wits_ground(position), wits_ground(before.shape.position)) &&
        position.y == before.shape.position.y && angle == before.shape.angle) {
        return WITS_OK;
    }
    wits_fixture moved = before;
    moved.shape.position = position;
    moved.shape.angle = angle;
    wits_status status = wits_check_shape(&moved.shape, "a moved shape", error);
    if (!status) {
        status = wits_outline_fixture(level, &moved) ? change_fixture(level, (int)fixture.index, moved, error)
                                                     : wits_fail_memory(error);
        wits_outlines_release(status ? &moved.outlines : &before.outlines, &level->allocator);
    }
    return status;
}

wits_status wits_level_switch(wits_level* level, wits_fixture_id fixture, bool is_on, wits_error* error) {
    const wits_fixture* found = wits_level_fixture(level, fixture, error);
    if (!found || found->is_on == is_on) {
        return found ? WITS_OK : WITS_STALE_ID;
    }
    wits_fixture switched = *found;
    switched.is_on = is_on;
    return change_fixture(level, (int)fixture.index, switched, error);
}

bool wits_level_is_on(const wits_level* level, wits_fixture_id fixture) {
    const wits_fixture* found = wits_level_fixture(level, fixture, NULL);
    return found && found->is_on;
}

wits_status wits_level_remove(wits_level* level, wits_fixture_id fixture, wits_error* error) {
    wits_status status = wits_level_switch(level, fixture, false, error);
    if (!status) {
        wits_fixtures_vacate(&level->fixtures, &level->allocator, (int)fixture.index);
    }
    return status;
}

void wits_level_begin_changes(wits_level* level) {
    if (level) {
        level->fixtures.open_batches++;
    }
}

wits_status wits_level_end_changes(wits_level* level, wits_error* error) {
    if (!level || level->fixtures.open_batches == 0) {
        return wits_fail(error, WITS_INVALID, "wits_level_end_changes needs a wits_level_begin_changes before it");
    }
    return --level->fixtures.open_batches > 0 || wits_update_meshes(level) ? WITS_OK : wits_fail_update(level, error);
}

bool wits_fixtures_changed_in(const wits_fixtures* fixtures, uint64_t since, wits_lattice_box box) {
    bool has_changed = fixtures->version - since > WITS_REMEMBERED_CHANGES;
    for (uint64_t change = since; !has_changed && change < fixtures->version; change++) {
        has_changed = wits_lattice_boxes_touch(fixtures->changes[change % WITS_REMEMBERED_CHANGES], box);
    }
    return has_changed;
}

static float distance_to_box(wits_lattice_box box, float step, wits_vec2 point) {
    wits_vec2 low = wits_from_lattice(box.low, step);
    wits_vec2 high = wits_from_lattice(box.high, step);
    return wits_distance(point, (wits_vec2){wits_clampf(point.x, low.x, high.x), wits_clampf(point.z, low.z, high.z)});
}

bool wits_fixtures_changed_near(const wits_fixtures* fixtures, uint64_t since, float step, wits_vec2 start,
                                wits_vec2 end, float length) {
    bool has_changed = fixtures->version - since > WITS_REMEMBERED_CHANGES;
    for (uint64_t change = since; !has_changed && change < fixtures->version; change++) {
        wits_lattice_box box = fixtures->changes[change % WITS_REMEMBERED_CHANGES];
        has_changed =
            box.low.x > box.high.x || distance_to_box(box, step, start) + distance_to_box(box, step, end) < length;
    }
    return has_changed;
}

uint64_t wits_fixture_hash(const wits_fixture* f, uint64_t hash) {
    const float numbers[] = {f->cost,      f->shape.position.y, f->shape.height, f->ends[0].x, f->ends[0].y,
                             f->ends[0].z, f->ends[1].x,        f->ends[1].y,    f->ends[1].z};
    const int64_t counts[] = {f->kind, f->area, f->is_on, f->is_two_way, f->is_crossed_by_game, (int64_t)f->serial};
    hash = f->has_cover ? wits_cover_hash(f->cover, hash) : hash;
    hash = f->capacity ? wits_hash_int(hash, f->capacity) : hash;
    return wits_outlines_hash(&f->outlines, WITS_HASH_NUMBERS(hash, counts, numbers));
}

uint64_t wits_fixtures_hash(const wits_fixtures* fixtures, uint64_t hash) {
    for (int slot = 0; slot < fixtures->slots.generations.count; slot++) {
        hash = wits_fixture_hash(&fixtures->by_slot.items[slot], hash);
    }
    return hash;
}
