#include "engine/shapes.h"

#include "engine/turn.h"

void shape_triangle(shape* self, wits_vec3 a, wits_vec3 b, wits_vec3 c, colour paint) {
    const wits_vec3 corners[] = {a, b, c};
    for (int i = 0; i < 3; i++) {
        vertex added = {corners[i],
                        self->pivot,
                        {(uint8_t)(paint >> 24), (uint8_t)(paint >> 16), (uint8_t)(paint >> 8)},
                        (uint8_t)self->part};
        arrput(self->vertices, added);
    }
}

// A circle of a solid that is turned about y, within a box of size 1.
typedef struct ring {
    float height, width;
} ring;

typedef struct lathe {
    float rows[12];
    int sides;
    float roughness;
    int seed;
} lathe;

static wits_vec3 lathe_point(const lathe* self, const ring* rings, int level, int side) {
    float angle = 2 * PI * ((float)side + 0.5f) / (float)self->sides;
    int place = self->seed + 64 * level + (rings[level].width > 0 ? side % self->sides : 0);
    wits_vec3 local =
        times(xyz(sinf(angle) * rings[level].width / 2, rings[level].height, cosf(angle) * rings[level].width / 2),
              1 + self->roughness * (scatter(place) - 0.5f));
    return turned_point(self->rows, local);
}

// The rings go upward, and the first and the last have no width.
static void shape_lathe(shape* self, solid where, const ring* rings, int count, int sides, float roughness) {
    lathe tool = {.sides = sides, roughness, (int)(97 * where.centre.x + 389 * where.centre.z + 31 * where.size.x)};
    turn_rows(tool.rows, where.size, where.yaw, where.pitch, where.roll, where.centre);
    for (int i = 0; i < (count - 1) * sides; i++) {
        int level = i / sides;
        int side = i % sides;
        wits_vec3 low = lathe_point(&tool, rings, level, side);
        wits_vec3 high = lathe_point(&tool, rings, level + 1, side + 1);
        if (rings[level].width > 0) {
            shape_triangle(self, low, lathe_point(&tool, rings, level, side + 1), high, where.colour);
        }
        if (rings[level + 1].width > 0) {
            shape_triangle(self, low, high, lathe_point(&tool, rings, level + 1, side), where.colour);
        }
    }
}

void shape_box(shape* self, solid where) {
    static const int faces[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    float rows[12];
    wits_vec3 corners[8];
    turn_rows(rows, where.size, where.yaw, where.pitch, where.roll, where.centre);
    for (int i = 0; i < 8; i++) {
        wits_vec3 local = xyz(i & 1 ? 0.5f : -0.5f, i & 2 ? 0.5f : -0.5f, i & 4 ? 0.5f : -0.5f);
        corners[i] = turned_point(rows, local);
    }
    for (int i = 0; i < 6; i++) {
        shape_triangle(self, corners[faces[i][0]], corners[faces[i][1]], corners[faces[i][2]], where.colour);
        shape_triangle(self, corners[faces[i][0]], corners[faces[i][2]], corners[faces[i][3]], where.colour);
    }
}

void shape_column(shape* self, solid where, int sides, float bottom, float top) {
    shape_lathe(self, where, (const ring[]){{-0.5f, 0}, {-0.5f, bottom}, {0.5f, top}, {0.5f, 0}}, 4, sides, 0);
}

void shape_ball(shape* self, solid where, int sides, float roughness) {
    ring rings[17] = {{0, 0}};
    int bands = CLAMP((sides + 1) / 2, 3, COUNT_OF(rings) - 1);
    for (int level = 0; level <= bands; level++) {
        float angle = PI * (float)level / (float)bands;
        rings[level] = (ring){-cosf(angle) / 2, level % bands ? sinf(angle) : 0};
    }
    shape_lathe(self, where, rings, bands + 1, sides, roughness);
}
