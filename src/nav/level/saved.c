// Saves and loads a level's fixtures, and references to its meshes and polygons.
#include "nav/level/saved.h"

#include "base/serialize/save.h"
#include "nav/level/shape.h"
#include "nav/query/locate.h"
#include "nav/update/tile_update.h"

enum {
    TILES_AT_A_POINT = 4,
    OBSTACLE_WITH_COVER = WITS_FIXTURE_LINK + 1, // It is stored in place of the kind, and the cover follows it.
};

void wits_serialize_shape(wits_serializer* stream, wits_shape* shape) {
    WITS_SERIALIZE_WHOLE(stream, wits_shape_kind, shape->kind, 0, WITS_SHAPE_POLYGON);
    wits_serialize_vec3(stream, &shape->position);
    float* numbers[] = {&shape->angle, &shape->width, &shape->depth, &shape->height};
    for (int i = 0; i < WITS_COUNT_OF(numbers); i++) {
        wits_serialize_cell(stream, numbers[i]);
    }
    int count = shape->points ? shape->point_count : 0;
    wits_serialize_count(stream, &count, WITS_MAX_SHAPE_POINTS);
    if (wits_is_reading(stream) && count > 0) {
        shape->points = WITS_NEW(stream->allocator, wits_vec3, count);
        shape->point_count = count = wits_serializer_had_memory(stream, shape->points != NULL) ? count : 0;
    }
    for (wits_vec3* point = (wits_vec3*)shape->points; count-- > 0; point++) {
        wits_serialize_finite(stream, &point->x);
        wits_serialize_finite(stream, &point->z);
    }
}

void wits_serialize_cover(wits_serializer* stream, wits_cover* cover) {
    wits_serialize_finite(stream, &cover->sight);
    wits_serialize_finite(stream, &cover->shots);
    wits_serializer_require(stream, !wits_check_cover(*cover, NULL), "a cover is invalid");
}

static void serialize_link_rules(wits_serializer* stream, wits_fixture* link) {
    uint8_t flags = (uint8_t)(link->is_crossed_by_game | (link->capacity > 0) << 1);
    wits_serialize_byte(stream, &flags, 3);
    link->is_crossed_by_game = flags & 1;
    if (flags >> 1) {
        wits_serialize_int(stream, &link->capacity, 1, WITS_MAX_AGENTS);
    }
}

static void serialize_fixture(wits_serializer* stream, wits_level* level, wits_fixture* fixture) {
    int kind = fixture->has_cover ? OBSTACLE_WITH_COVER : (int)fixture->kind;
    WITS_SERIALIZE_WHOLE(stream, int, kind, 0, OBSTACLE_WITH_COVER);
    fixture->has_cover = kind == OBSTACLE_WITH_COVER;
    fixture->kind = fixture->has_cover ? WITS_FIXTURE_OBSTACLE : (wits_fixture_kind)kind;
    if (fixture->has_cover) {
        wits_serialize_cover(stream, &fixture->cover);
    }
    wits_serialize_u64(stream, &fixture->serial);
    wits_serialize_u64(stream, &fixture->label);
    wits_serialize_bool(stream, &fixture->is_on);
    if (fixture->kind != WITS_FIXTURE_OBSTACLE) {
        wits_serialize_int(stream, &fixture->area, 0, WITS_MAX_AREAS - 1);
        wits_serialize_float(stream, &fixture->cost, fixture->kind == WITS_FIXTURE_LINK ? 0 : WITS_LEAST_COST,
                             WITS_MOST_COST);
    }
    if (fixture->kind == WITS_FIXTURE_LINK) {
        wits_serialize_vec3(stream, &fixture->ends[0]);
        wits_serialize_vec3(stream, &fixture->ends[1]);
        wits_serialize_bool(stream, &fixture->is_two_way);
        serialize_link_rules(stream, fixture);
        fixture->box = WITS_EMPTY_BOX;
        return;
    }
    wits_serialize_shape(stream, &fixture->shape);
    if (wits_is_reading(stream) &&
        wits_serializer_require(stream, !wits_check_shape(&fixture->shape, "", NULL), "a fixture has no shape")) {
        wits_serializer_had_memory(stream, wits_outline_fixture(level, fixture));
    }
}

static void serialize_links(wits_serializer* stream, wits_fixtures* fixtures, int link_count) {
    WITS_SERIALIZE_ARRAY(stream, fixtures->links, WITS_MAX_LINKS);
    wits_serializer_require(stream, fixtures->links.count == link_count, "a link is not listed");
    uint64_t serial = 0;
    for (int i = 0; !stream->status && i < fixtures->links.count; i++) {
        wits_serialize_int(stream, &fixtures->links.items[i], 0, fixtures->slots.generations.count - 1);
        const wits_fixture* link = &fixtures->by_slot.items[fixtures->links.items[i]];
        wits_serializer_require(stream, link->kind == WITS_FIXTURE_LINK && link->serial > serial,
                                "the links are out of order");
        serial = link->serial;
    }
}

static void serialize_fixtures(wits_serializer* stream, wits_level* level, wits_fixtures* fixtures) {
    wits_serialize_u64(stream, &fixtures->added_count);
    wits_serialize_slots(stream, &fixtures->slots, WITS_MAX_FIXTURES + 1);
    int count = fixtures->slots.generations.count;
    if (!wits_serializer_had_memory(stream,
                                    WITS_RESERVE(stream->allocator, fixtures->by_slot, count) &&
                                        WITS_RESERVE(stream->allocator, fixtures->boxes, count) &&
                                        wits_box_trie_reserve(&fixtures->obstacles, stream->allocator, count))) {
        fixtures->slots.generations.count = wits_is_reading(stream) ? 0 : count;
        return;
    }
    int link_count = 0;
    for (int slot = 0; slot < count; slot++) {
        wits_fixture* fixture = &fixtures->by_slot.items[slot];
        if (wits_slots_is_live(&fixtures->slots, slot) && !stream->status) {
            serialize_fixture(stream, level, fixture);
        }
        link_count += fixture->kind == WITS_FIXTURE_LINK;
        if (wits_is_reading(stream)) {
            wits_fixtures_store(fixtures, slot, *fixture);
        }
    }
    serialize_links(stream, fixtures, link_count);
}

static void serialize_level_digest(wits_serializer* stream, wits_level* level) {
    uint64_t saved = wits_level_digest(level);
    wits_serialize_bits(stream, &saved);
    if (saved == wits_level_digest(level) || (stream->version == 1 && wits_level_had_format_1_digest(level, saved))) {
        return;
    }
    stream->has_other_level = stream->has_other_mesh = true;
    if (!stream->takes_other_level) {
        wits_serializer_fail(stream, WITS_INVALID, "this %s is of another level: the level's shape%s differs",
                             stream->name, wits_is_baked(&level->geometry) ? ", or a setting for baking it," : "");
    }
}

void wits_serialize_level(wits_serializer* stream, wits_level* level, wits_fixtures* staged) {
    if (level->fixtures.open_batches > 0) {
        wits_serializer_fail(stream, WITS_INVALID, "the level's changes have been begun, and not ended");
    }
    wits_serializer_had_memory(stream, stream->status || wits_update_meshes(level));
    serialize_level_digest(stream, level);
    const wits_allocator* allocator = stream->allocator;
    stream->allocator = &level->allocator;
    serialize_fixtures(stream, level, wits_is_reading(stream) ? staged : &level->fixtures);
    stream->allocator = allocator;
}

static bool note_difference(wits_fixtures* staged, const wits_fixtures* of, int slot, const wits_allocator* allocator) {
    const wits_fixture* fixture = slot < of->slots.generations.count ? &of->by_slot.items[slot] : NULL;
    if (!fixture || !fixture->is_on) {
        return true;
    }
    staged->are_links_pending |= fixture->kind == WITS_FIXTURE_LINK;
    return WITS_PUSH(allocator, staged->pending, fixture->box);
}

static uint64_t digest_of_slot(const wits_fixtures* fixtures, int slot) {
    return slot < fixtures->slots.generations.count
               ? wits_fixture_hash(&fixtures->by_slot.items[slot], fixtures->slots.generations.items[slot])
               : 0;
}

bool wits_level_adopt_fixtures(wits_level* level, wits_fixtures* staged) {
    const wits_fixtures* present = &level->fixtures;
    bool has_room = true;
    for (int slot = 0; slot < wits_maxi(present->slots.generations.count, staged->slots.generations.count); slot++) {
        if (digest_of_slot(present, slot) != digest_of_slot(staged, slot)) {
            has_room = has_room && note_difference(staged, present, slot, &level->allocator) &&
                       note_difference(staged, staged, slot, &level->allocator);
        }
    }
    staged->version = present->version;
    memcpy(staged->changes, present->changes, sizeof staged->changes);
    WITS_SWAP(level->fixtures, *staged);
    if (!has_room || !wits_update_meshes(level)) {
        WITS_SWAP(level->fixtures, *staged);
        return false;
    }
    return true;
}

// The bit above the mask says that the limits of drops and jumps follow the costs.
static void serialize_area_rules(wits_serializer* stream, wits_area_rules* rules) {
    uint64_t bits = rules->mask | (uint64_t)wits_asks_for_jumps(rules) << WITS_MAX_AREAS;
    wits_serialize_u64(stream, &bits);
    wits_serializer_require(stream, bits >> WITS_MAX_AREAS <= 1, "a mesh has unknown rules");
    rules->mask = (uint32_t)bits;
    for (int area = 0; area < WITS_MAX_AREAS; area++) {
        wits_serialize_float(stream, &rules->costs[area], WITS_LEAST_COST, WITS_MOST_COST);
    }
    if (bits >> WITS_MAX_AREAS) {
        wits_serialize_finite(stream, &rules->drop);
        wits_serialize_finite(stream, &rules->jump_height);
        wits_serialize_finite(stream, &rules->jump_distance);
        wits_serialize_bool(stream, &rules->are_jumps_crossed_by_game);
    }
}

void wits_serialize_mesh(wits_serializer* stream, wits_level* level, const wits_mesh** mesh) {
    float radius = stream->out ? (*mesh)->radius : 0;
    wits_area_rules rules;
    wits_area_rules_init(&rules);
    rules = stream->out ? (*mesh)->rules : rules;
    wits_serialize_finite(stream, &radius);
    serialize_area_rules(stream, &rules);
    if (wits_is_reading(stream)) {
        wits_error cause = {0};
        *mesh = stream->status ? NULL : wits_level_mesh_for(level, radius, &rules, &cause);
        if (cause.status) {
            wits_serializer_fail(stream, cause.status, "%s", cause.message);
        }
    }
    // Another baker makes another mesh of the same level.
    uint64_t digest = *mesh ? (*mesh)->eroded->digest : 0;
    uint64_t saved = digest;
    wits_serialize_bits(stream, &saved);
    stream->has_other_mesh |= saved != digest;
    *mesh = stream->status && !stream->out ? NULL : *mesh;
}

// One of the tiles that a point may be in.
static const wits_tile* tile_near(const wits_mesh* mesh, wits_vec2 point, int corner) {
    wits_lattice_point rounded = wits_to_lattice(point, mesh->step);
    rounded.x += corner & 1 ? 1 : -1;
    rounded.z += corner & 2 ? 1 : -1;
    return &mesh->tiles[wits_tile_at(mesh->eroded, rounded)];
}

// A hint counts through the polygons of a tile's patches in turn.
int wits_hint_of(const wits_mesh* mesh, wits_location location) {
    for (int corner = 0; corner < TILES_AT_A_POINT; corner++) {
        const wits_tile* tile = tile_near(mesh, location.point, corner);
        int passed = 0;
        WITS_EACH_PATCH (patch, tile) {
            if (wits_span_holds(patch->polygons, location.polygon)) {
                return WITS_NO_POLYGON - 1 -
                       ((passed + location.polygon - patch->polygons.first) * TILES_AT_A_POINT + corner);
            }
            passed += patch->polygons.count;
        }
    }
    return WITS_NO_POLYGON;
}

static int polygon_of_hint(const wits_mesh* mesh, wits_vec2 point, int hint) {
    const wits_tile* tile = tile_near(mesh, point, hint % TILES_AT_A_POINT);
    int left = hint / TILES_AT_A_POINT;
    WITS_EACH_PATCH (patch, tile) {
        if (left < patch->polygons.count) {
            return patch->polygons.first + left;
        }
        left -= patch->polygons.count;
    }
    return WITS_NO_POLYGON;
}

bool wits_follow_hint(const wits_mesh* mesh, wits_location* location) {
    int hint = WITS_NO_POLYGON - 1 - location->polygon;
    int polygon = location->polygon = hint >= 0 ? polygon_of_hint(mesh, location->point, hint) : WITS_NO_POLYGON;
    return (polygon != WITS_NO_POLYGON && wits_is_in_use(mesh, polygon) &&
            mesh->polygons.items[polygon].layer == location->layer &&
            wits_polygon_holds(mesh, polygon, location->point)) ||
           wits_mesh_find_again(mesh, location);
}

int wits_last_layer(const wits_serializer* stream, const wits_mesh* mesh) {
    return stream->has_other_mesh ? INT32_MAX : wits_layer_of(mesh->eroded, mesh->eroded->tile_count - 1, INT16_MAX);
}

void wits_serialize_location(wits_serializer* stream, const wits_mesh* mesh, wits_location* location) {
    wits_serialize_vec2(stream, &location->point);
    wits_serialize_int(stream, &location->layer, 0, wits_last_layer(stream, mesh));
    WITS_UNHASHED(stream, wits_serialize_int(stream, &location->polygon, -INT32_MAX, WITS_NO_POLYGON));
}
