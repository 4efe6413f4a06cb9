#include "nav/level/saved.h"

#include "base/serialize/save.h"
#include "nav/query/locate.h"
#include "geom/shape.h"
#include "nav/build/tile_update.h"

enum {
    TILES_AT_A_POINT = 4
};

static void code_shape(wits_coder* coder, wits_shape* shape) {
    WITS_CODE_WHOLE(coder, wits_shape_kind, shape->kind, 0, WITS_SHAPE_POLYGON);
    wits_code_vec3(coder, &shape->position);
    float* numbers[] = {&shape->angle, &shape->width, &shape->depth, &shape->height};
    for (int i = 0; i < WITS_COUNT_OF(numbers); i++) {
        wits_code_cell(coder, numbers[i]);
    }
    int count = shape->points ? shape->point_count : 0;
    wits_code_count(coder, &count, WITS_MAX_SHAPE_POINTS);
    if (wits_is_reading(coder) && count > 0) {
        shape->points = WITS_NEW(coder->allocator, wits_vec3, count);
        shape->point_count = count = wits_coder_had_memory(coder, shape->points != NULL) ? count : 0;
    }
    for (wits_vec3* point = (wits_vec3*)shape->points; count-- > 0; point++) {
        wits_code_finite(coder, &point->x);
        wits_code_finite(coder, &point->z);
    }
}

static void code_fixture(wits_coder* coder, wits_level* level, wits_fixture* fixture) {
    WITS_CODE_WHOLE(coder, wits_fixture_kind, fixture->kind, 0, WITS_FIXTURE_LINK);
    wits_code_u64(coder, &fixture->serial);
    wits_code_u64(coder, &fixture->label);
    wits_code_bool(coder, &fixture->is_on);
    if (fixture->kind != WITS_FIXTURE_OBSTACLE) {
        wits_code_int(coder, &fixture->area, 0, WITS_MAX_AREAS - 1);
        wits_code_float(coder, &fixture->cost, fixture->kind == WITS_FIXTURE_LINK ? 1 : WITS_LEAST_COST,
                        WITS_MOST_COST);
    }
    if (fixture->kind == WITS_FIXTURE_LINK) {
        wits_code_vec3(coder, &fixture->ends[0]);
        wits_code_vec3(coder, &fixture->ends[1]);
        wits_code_bool(coder, &fixture->is_two_way);
        wits_code_bool(coder, &fixture->is_crossed_by_game);
        fixture->box = WITS_EMPTY_BOX;
        return;
    }
    code_shape(coder, &fixture->shape);
    if (wits_is_reading(coder) &&
        wits_coder_require(coder, !wits_check_shape(&fixture->shape, "", NULL), "a fixture has no shape")) {
        wits_coder_had_memory(coder, wits_outline_fixture(level, fixture));
    }
}

static void code_links(wits_coder* coder, wits_fixtures* fixtures, int link_count) {
    WITS_CODE_ARRAY(coder, fixtures->links, WITS_MAX_LINKS);
    wits_coder_require(coder, fixtures->links.count == link_count, "a link is not listed");
    uint64_t serial = 0;
    for (int i = 0; !coder->status && i < fixtures->links.count; i++) {
        wits_code_int(coder, &fixtures->links.items[i], 0, fixtures->slots.generations.count - 1);
        const wits_fixture* link = &fixtures->by_slot.items[fixtures->links.items[i]];
        wits_coder_require(coder, link->kind == WITS_FIXTURE_LINK && link->serial > serial,
                           "the links are out of order");
        serial = link->serial;
    }
}

static void code_fixtures(wits_coder* coder, wits_level* level, wits_fixtures* fixtures) {
    wits_code_u64(coder, &fixtures->added_count);
    wits_code_slots(coder, &fixtures->slots, WITS_MAX_FIXTURES + 1);
    int count = fixtures->slots.generations.count;
    if (!wits_coder_had_memory(coder, WITS_RESERVE(coder->allocator, fixtures->by_slot, count) &&
                                          WITS_RESERVE(coder->allocator, fixtures->boxes, count))) {
        fixtures->slots.generations.count = wits_is_reading(coder) ? 0 : count;
        return;
    }
    int link_count = 0;
    for (int slot = 0; slot < count; slot++) {
        wits_fixture* fixture = &fixtures->by_slot.items[slot];
        if (wits_slots_is_live(&fixtures->slots, slot) && !coder->status) {
            code_fixture(coder, level, fixture);
        }
        link_count += fixture->kind == WITS_FIXTURE_LINK;
        fixtures->boxes.items[slot] = fixture->is_on ? fixture->box : WITS_EMPTY_BOX;
    }
    code_links(coder, fixtures, link_count);
}

static void code_digest(wits_coder* coder, uint64_t digest) {
    uint64_t saved = digest;
    wits_code_bits(coder, &saved);
    if (saved != digest && coder->takes_other_level) {
        coder->has_other_level = true;
    } else if (saved != digest) {
        wits_coder_fail(coder, WITS_INVALID, "this %s is of another level", coder->name);
    }
}

void wits_code_level(wits_coder* coder, wits_level* level, wits_fixtures* staged) {
    if (level->fixtures.open_batches > 0) {
        wits_coder_fail(coder, WITS_INVALID, "the level's changes have been begun, and not ended");
    }
    wits_coder_had_memory(coder, coder->status || wits_update_meshes(level));
    code_digest(coder, wits_level_digest(level));
    const wits_allocator* allocator = coder->allocator;
    coder->allocator = &level->allocator;
    code_fixtures(coder, level, wits_is_reading(coder) ? staged : &level->fixtures);
    coder->allocator = allocator;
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

void wits_code_mesh(wits_coder* coder, wits_level* level, const wits_mesh** mesh) {
    float radius = coder->out ? (*mesh)->radius : 0;
    wits_area_rules rules;
    wits_area_rules_init(&rules);
    rules = coder->out ? (*mesh)->rules : rules;
    wits_code_finite(coder, &radius);
    wits_code_u32(coder, &rules.mask);
    for (int area = 0; area < WITS_MAX_AREAS; area++) {
        wits_code_float(coder, &rules.costs[area], WITS_LEAST_COST, WITS_MOST_COST);
    }
    if (wits_is_reading(coder)) {
        wits_error cause = {0};
        *mesh = coder->status ? NULL : wits_level_mesh_for(level, radius, &rules, &cause);
        if (cause.status) {
            wits_coder_fail(coder, cause.status, "%s", cause.message);
        }
    }
    // A baked level is known only by what it bakes to.
    code_digest(coder, *mesh ? (*mesh)->plan->digest : 0);
    *mesh = coder->status && !coder->out ? NULL : *mesh;
}

// The patch of one of the tiles that a point may be in.
static const wits_patch* patch_near(const wits_mesh* mesh, wits_vec2 point, int corner) {
    wits_lattice_point rounded = wits_to_lattice(point, mesh->step);
    rounded.x += corner & 1 ? 1 : -1;
    rounded.z += corner & 2 ? 1 : -1;
    return wits_mesh_patch(mesh,
                           wits_buckets_number(&mesh->plan->tiles, wits_buckets_square(&mesh->plan->tiles, rounded)));
}

int wits_hint_of(const wits_mesh* mesh, wits_location location) {
    for (int corner = 0; corner < TILES_AT_A_POINT; corner++) {
        wits_span polygons = patch_near(mesh, location.point, corner)->polygons;
        if (wits_span_holds(polygons, location.polygon)) {
            return WITS_NO_POLYGON - 1 - ((location.polygon - polygons.first) * TILES_AT_A_POINT + corner);
        }
    }
    return WITS_NO_POLYGON;
}

bool wits_follow_hint(const wits_mesh* mesh, wits_location* location) {
    int number = WITS_NO_POLYGON - 1 - location->polygon;
    if (number >= 0) {
        wits_span polygons = patch_near(mesh, location->point, number % TILES_AT_A_POINT)->polygons;
        location->polygon = polygons.first + number / TILES_AT_A_POINT;
        if (wits_span_holds(polygons, location->polygon) &&
            mesh->polygons.items[location->polygon].layer == location->layer &&
            wits_polygon_holds(mesh, location->polygon, location->point)) {
            return true;
        }
    }
    return wits_mesh_find_again(mesh, location);
}

int wits_last_layer(const wits_coder* coder, const wits_mesh* mesh) {
    return coder->has_other_level ? INT16_MAX : mesh->plan->layer_count - 1;
}

void wits_code_location(wits_coder* coder, const wits_mesh* mesh, wits_location* location) {
    wits_code_vec2(coder, &location->point);
    wits_code_int(coder, &location->layer, 0, wits_last_layer(coder, mesh));
    wits_code_int(coder, &location->polygon, -INT32_MAX, WITS_NO_POLYGON);
}
