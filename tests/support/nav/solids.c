#include "support/nav/solids.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

void add_triangle(solids* self, wits_vec3 a, wits_vec3 b, wits_vec3 c) {
    int triangles = self->count / 3;
    if ((triangles & (triangles - 1)) == 0) {
        wits_vec3* grown = realloc(self->corners, (size_t)(2 * self->count + 3) * sizeof a);
        if (!grown) {
            abort();
        }
        self->corners = grown;
    }
    self->corners[self->count++] = a;
    self->corners[self->count++] = b;
    self->corners[self->count++] = c;
}

void add_quad(solids* self, wits_vec3 a, wits_vec3 b, wits_vec3 c, wits_vec3 d) {
    add_triangle(self, a, b, c);
    add_triangle(self, a, c, d);
}

void add_slope(solids* self, wits_vec3 low, wits_vec3 high) {
    add_quad(self, low, xyz(low.x, low.y, high.z), high, xyz(high.x, high.y, low.z));
}

void add_box(solids* self, wits_vec3 low, wits_vec3 high) {
    static const int faces[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    wits_vec3 c[8];
    for (int i = 0; i < 8; i++) {
        c[i] = xyz(i & 1 ? high.x : low.x, i & 2 ? high.y : low.y, i & 4 ? high.z : low.z);
    }
    for (int i = 0; i < 6; i++) {
        add_quad(self, c[faces[i][0]], c[faces[i][1]], c[faces[i][2]], c[faces[i][3]]);
    }
}

void add_stairs(solids* self, wits_vec3 low, wits_vec3 high, int steps) {
    float run = (high.x - low.x) / (float)steps;
    float rise = (high.y - low.y) / (float)steps;
    for (int i = 0; i < steps; i++) {
        add_box(self, xyz(low.x + run * (float)i, low.y + rise * (float)i, low.z),
                xyz(high.x, low.y + rise * (float)(i + 1), high.z));
    }
}

static wits_vec3 on_spiral(float radius, float rise_a_turn, float turns) {
    return xyz(radius * cosf(6.2831853f * turns), rise_a_turn * turns, radius * sinf(6.2831853f * turns));
}

void add_spiral(solids* self, float inner, float outer, float rise_a_turn, int turns) {
    for (int i = 0; i < 32 * turns; i++) {
        float from = (float)i / 32;
        float to = (float)(i + 1) / 32;
        add_quad(self, on_spiral(inner, rise_a_turn, from), on_spiral(inner, rise_a_turn, to),
                 on_spiral(outer, rise_a_turn, to), on_spiral(outer, rise_a_turn, from));
    }
}

solids two_storeys(void) {
    solids made = {0};
    add_slope(&made, xyz(0, 0, 0), xyz(20, 0, 10));
    add_slope(&made, xyz(0, 3, 0), xyz(10, 3, 10));
    add_slope(&made, xyz(10, 3, 0), xyz(17, 0, 3));
    return made;
}

wits_triangles triangles_of(const solids* self) {
    return (wits_triangles){.vertices = self->corners, .vertex_count = self->count};
}

void solids_release(solids* self) {
    free(self->corners);
    *self = (solids){0};
}

static double area_from_above(wits_vec3 a, wits_vec3 b, wits_vec3 c) {
    return ((double)b.z - a.z) * ((double)c.x - a.x) - ((double)b.x - a.x) * ((double)c.z - a.z);
}

float face_under(const wits_vec3* corners, int count, wits_vec3 point) {
    float highest = -INFINITY;
    for (const wits_vec3* c = corners; c < corners + count; c += 3) {
        double u = area_from_above(point, c[1], c[2]);
        double v = area_from_above(c[0], point, c[2]);
        double w = area_from_above(c[0], c[1], point);
        if (u >= 0 && v >= 0 && w >= 0 && u + v + w > 0) {
            float height = (float)((u * c[0].y + v * c[1].y + w * c[2].y) / (u + v + w));
            highest = height <= point.y && height > highest ? height : highest;
        }
    }
    return highest;
}

const char* write_solids(const solids* self, const char* name) {
    FILE* file = fopen(name, "w");
    assert_non_null(file);
    for (int i = 0; i < self->count; i++) {
        wits_vec3 corner = self->corners[i];
        fprintf(file, "v %.9g %.9g %.9g\n%s", corner.x, corner.y, corner.z, i % 3 == 2 ? "f -3 -2 -1\n" : "");
    }
    assert_int_equal(fclose(file), 0);
    return name;
}
