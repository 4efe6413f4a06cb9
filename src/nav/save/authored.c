// Marks fixtures as authored, finds them by name, and saves how they were authored.
#include "nav/save/authored.h"

#include "base/error.h"
#include "base/text/names.h"
#include "nav/level/level.h"

wits_fixture_origin wits_origin_of(const wits_fixture* fixture) {
    const wits_shape* shape = &fixture->shape;
    const wits_vec3* ends = fixture->ends;
    const int64_t counts[] = {fixture->kind, fixture->area, fixture->is_two_way, fixture->is_crossed_by_game,
                              shape->kind};
    const float numbers[] = {fixture->cost, shape->width, shape->depth, shape->height, ends[0].x,
                             ends[0].y,     ends[0].z,    ends[1].x,    ends[1].y,     ends[1].z};
    uint64_t digest = WITS_HASH_NUMBERS(
        fixture->has_cover ? wits_cover_hash(fixture->cover, 0) : (uint64_t)fixture->capacity, counts, numbers);
    for (int i = 0; shape->points && i < shape->point_count; i++) {
        digest = wits_hash_float(wits_hash_float(digest, shape->points[i].x), shape->points[i].z);
    }
    return (wits_fixture_origin){fixture->label, NULL, digest, shape->position, shape->angle, fixture->is_on};
}

uint64_t wits_origin_digest(wits_fixture_origin origin) {
    const float pose[] = {origin.position.x, origin.position.y, origin.position.z, origin.angle};
    return wits_hash_numbers(origin.definition, NULL, 0, pose, WITS_COUNT_OF(pose)) | 1;
}

// Never 0.
static uint64_t label_of_name(wits_fixture_kind kind, const char* name, int part) {
    return wits_hash_text((uint64_t)part << 2 | kind, name, strlen(name)) | 1;
}

wits_fixture_id wits_level_find_of_kind(const wits_level* level, wits_fixture_kind kind, const char* name) {
    const wits_fixtures* fixtures = &level->fixtures;
    uint64_t label = label_of_name(kind, name, 0);
    for (int slot = 0; slot < fixtures->slots.generations.count; slot++) {
        if (fixtures->by_slot.items[slot].label == label) {
            return (wits_fixture_id){(uint32_t)slot, fixtures->slots.generations.items[slot]};
        }
    }
    return (wits_fixture_id){0};
}

wits_fixture_id wits_level_find_fixture(const wits_level* level, const char* name) {
    wits_fixture_id found = {0};
    for (int kind = 0; level && name && !found.generation && kind <= WITS_FIXTURE_LINK; kind++) {
        found = wits_level_find_of_kind(level, (wits_fixture_kind)kind, name);
    }
    return found;
}

static void release_authored(wits_authored_fixture* authored, const wits_allocator* allocator) {
    wits_release(allocator, (char*)authored->origin.name);
    wits_fixture_release(&authored->fixture, allocator);
}

void wits_authored_fixtures_release(wits_authored_fixtures* authored, const wits_allocator* allocator) {
    for (int i = 0; i < authored->count; i++) {
        release_authored(&authored->items[i], allocator);
    }
    wits_release(allocator, authored->items);
}

wits_status wits_level_mark_part(wits_level* level, wits_fixture_id id, const char* name, int part, wits_error* error) {
    const wits_allocator* allocator = &level->allocator;
    wits_fixture* fixture = &level->fixtures.by_slot.items[id.index];
    wits_authored_fixture authored = {wits_origin_of(fixture), *fixture, (int)id.index};
    authored.origin.label = name ? label_of_name(fixture->kind, name, part) : wits_origin_digest(authored.origin);
    authored.fixture.label = authored.origin.label;
    authored.origin.name = name ? wits_copy_text(allocator, name, strlen(name)) : NULL;
    if (!wits_fixture_detach(&authored.fixture, allocator) || (name && !authored.origin.name) ||
        !WITS_PUSH(allocator, level->authored, authored)) {
        release_authored(&authored, allocator);
        return wits_fail_memory(error);
    }
    fixture->label = authored.origin.label;
    return WITS_OK;
}

static bool is_name_taken(const wits_level* level, const char* name) {
    for (int i = 0; i < level->authored.count; i++) {
        const char* taken = level->authored.items[i].origin.name;
        if (taken && strcmp(taken, name) == 0) {
            return true;
        }
    }
    return false;
}

wits_status wits_level_mark_authored(wits_level* level, wits_fixture_id fixture, const char* name, wits_error* error) {
    const wits_fixture* found = wits_level_fixture(level, fixture, error);
    if (!found) {
        return WITS_STALE_ID;
    }
    if (found->label) {
        return wits_fail(error, WITS_INVALID, "this fixture is marked as authored already");
    }
    if (name && is_name_taken(level, name)) {
        return wits_fail(error, WITS_INVALID, "the level already has a fixture called '%s'", name);
    }
    return wits_level_mark_part(level, fixture, name, 0, error);
}

static void serialize_origin(wits_serializer* stream, wits_fixture_origin* origin) {
    wits_serialize_bits(stream, &origin->label);
    wits_serialize_text(stream, &origin->name);
    wits_serialize_bits(stream, &origin->definition);
    wits_serialize_vec3(stream, &origin->position);
    wits_serialize_finite(stream, &origin->angle);
    wits_serialize_bool(stream, &origin->is_on);
}

void wits_serialize_origins(wits_serializer* stream, const wits_level* level, wits_fixture_origins* origins) {
    bool is_reading = wits_is_reading(stream);
    int count = level->authored.count;
    wits_serialize_count(stream, &count, INT32_MAX);
    for (int i = 0; !stream->status && i < count; i++) {
        wits_fixture_origin origin = is_reading ? (wits_fixture_origin){0} : level->authored.items[i].origin;
        serialize_origin(stream, &origin);
        wits_serializer_had_memory(stream, !is_reading || WITS_PUSH(stream->allocator, *origins, origin));
    }
}
