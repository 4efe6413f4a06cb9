#include "support/nav/arcs.h"

#include "geom/bvh.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    RAYS_ROUND = 12,
    RAYS_UP = 5,
};

wits_level* level_of_solids(solids* made, float patch_size, const wits_allocator* allocator) {
    wits_level_options options;
    wits_level_options_init(&options);
    options.patch_size = patch_size;
    options.allocator = allocator;
    wits_triangles triangles = triangles_of(made);
    wits_level* level = NULL;
    PERSIST((level = wits_bake_level(&triangles, NULL, &options, &starved)));
    solids_release(made);
    return level;
}

wits_area_rules jumping_rules(float drop, float height, float distance) {
    wits_area_rules rules;
    wits_area_rules_init(&rules);
    rules.drop = drop;
    rules.jump_height = height;
    rules.jump_distance = distance;
    return rules;
}

const wits_mesh* jumping_mesh(wits_level* level, float drop, float height, float distance) {
    wits_area_rules rules = jumping_rules(drop, height, distance);
    const wits_mesh* mesh = NULL;
    PERSIST((mesh = wits_level_mesh_for(level, 0.4f, &rules, &starved)));
    return mesh;
}

static void take_arc(const wits_vec3* points, int count, wits_draw_role role, void* context) {
    test_arcs* arcs = context;
    assert_int_equal(role, WITS_DRAW_LINK);
    assert_in_range(count, 2, WITS_MAX_ARC_POINTS);
    test_arc* items = realloc(arcs->items, (size_t)(arcs->count + 1) * sizeof *items);
    if (!items) {
        abort();
    }
    arcs->items = items;
    items[arcs->count] = (test_arc){.count = count};
    memcpy(items[arcs->count++].points, points, (size_t)count * sizeof *points);
}

test_arcs list_arcs(const wits_mesh* mesh) {
    test_arcs arcs = {0};
    assert_int_equal(wits_mesh_draw(mesh, &(wits_draw){sizeof(wits_draw), &arcs, .arc = take_arc}), WITS_OK);
    return arcs;
}

int count_arcs(const wits_mesh* mesh) {
    test_arcs arcs = list_arcs(mesh);
    free(arcs.items);
    return arcs.count;
}

float top_of_arc(const test_arc* arc) {
    float top = -INFINITY;
    for (int i = 0; i < arc->count; i++) {
        top = fmaxf(top, arc->points[i].y);
    }
    return top;
}

static double signed_volume(wits_vec3 at, wits_vec3 a, wits_vec3 b, wits_vec3 c) {
    double u[] = {a.x - at.x, a.y - at.y, a.z - at.z};
    double v[] = {b.x - at.x, b.y - at.y, b.z - at.z};
    double w[] = {c.x - at.x, c.y - at.y, c.z - at.z};
    return u[0] * (v[1] * w[2] - v[2] * w[1]) + u[1] * (v[2] * w[0] - v[0] * w[2]) + u[2] * (v[0] * w[1] - v[1] * w[0]);
}

static bool ray_hits(const wits_vec3 c[3], wits_vec3 from, wits_vec3 to) {
    if (signed_volume(from, c[0], c[1], c[2]) * signed_volume(to, c[0], c[1], c[2]) >= 0) {
        return false;
    }
    double side = signed_volume(from, to, c[0], c[1]);
    return side * signed_volume(from, to, c[1], c[2]) > 0 && side * signed_volume(from, to, c[2], c[0]) > 0;
}

static wits_vec3 moved_by(wits_vec3 point, wits_vec3 offset) {
    return xyz(point.x + offset.x, point.y + offset.y, point.z + offset.z);
}

static bool clears_triangle(const wits_vec3 triangle[3], const test_arc* arc, float radius, float ankles) {
    for (int ray = 0; ray < (RAYS_ROUND + 1) * RAYS_UP; ray++) {
        int round = ray / RAYS_UP;
        float out = round < RAYS_ROUND ? 0.98f * radius : 0;
        float angle = 6.2831853f * (float)round / RAYS_ROUND;
        float lowest = 0.03f + (out > 0 ? ankles : 0);
        float up = lowest + (1.97f - lowest) * (float)(ray % RAYS_UP) / (RAYS_UP - 1);
        wits_vec3 offset = {out * cosf(angle), up, out * sinf(angle)};
        for (int i = 1; i < arc->count; i++) {
            if (ray_hits(triangle, moved_by(arc->points[i - 1], offset), moved_by(arc->points[i], offset))) {
                return false;
            }
        }
    }
    return true;
}

bool is_arc_clear(const wits_level* level, const test_arc* arc, float radius, float ankles) {
    wits_aabb near = WITS_EMPTY_AABB;
    for (int i = 0; i < arc->count; i++) {
        near = wits_aabb_add(near, moved_by(arc->points[i], xyz(-radius, 0, -radius)));
        near = wits_aabb_add(near, moved_by(arc->points[i], xyz(radius, 2, radius)));
    }
    int count = 0;
    const wits_vec3* corners = wits_level_triangles(level, &count);
    for (const wits_vec3* c = corners; c < corners + count; c += 3) {
        wits_aabb box = wits_aabb_add(wits_aabb_add((wits_aabb){c[0], c[0]}, c[1]), c[2]);
        if (wits_aabbs_touch(&box, &near) && !clears_triangle(c, arc, radius, ankles)) {
            return false;
        }
    }
    return true;
}
