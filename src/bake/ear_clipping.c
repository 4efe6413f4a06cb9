// Triangulates a face by ear clipping.
#include "bake/ear_clipping.h"

#include <string.h>

typedef struct ear_face {
    const wits_vec3* vertices;
    uint32_t* corners;
    int count;
    double normal[3];
} ear_face;

static wits_vec3 ear_corner(const ear_face* face, int place) {
    return face->vertices[face->corners[place % face->count]];
}

static void add_turn(double sum[3], wits_vec3 a, wits_vec3 b, wits_vec3 c) {
    double u[3] = {(double)b.x - a.x, (double)b.y - a.y, (double)b.z - a.z};
    double v[3] = {(double)c.x - a.x, (double)c.y - a.y, (double)c.z - a.z};
    for (int i = 0; i < 3; i++) {
        sum[i] += u[(i + 1) % 3] * v[(i + 2) % 3] - u[(i + 2) % 3] * v[(i + 1) % 3];
    }
}

// Positive if a, b and c have the same winding as the face.
static double turn_in_face(const ear_face* face, wits_vec3 a, wits_vec3 b, wits_vec3 c) {
    double turn[3] = {0};
    add_turn(turn, a, b, c);
    return turn[0] * face->normal[0] + turn[1] * face->normal[1] + turn[2] * face->normal[2];
}

static bool is_same_corner(wits_vec3 a, wits_vec3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

// Whether the three corners from `first` can be cut off.
static bool is_ear(const ear_face* face, int first) {
    wits_vec3 a = ear_corner(face, first);
    wits_vec3 b = ear_corner(face, first + 1);
    wits_vec3 c = ear_corner(face, first + 2);
    double turn = turn_in_face(face, a, b, c);
    for (int i = 3; i < face->count && turn > 0; i++) {
        wits_vec3 p = ear_corner(face, first + i);
        if (turn_in_face(face, c, a, p) >= 0 && turn_in_face(face, a, b, p) >= 0 && turn_in_face(face, b, c, p) >= 0 &&
            !is_same_corner(p, a) && !is_same_corner(p, b) && !is_same_corner(p, c)) {
            return false;
        }
    }
    return turn >= 0;
}

void wits_clip_ears(const wits_vec3* vertices, uint32_t* corners, int count, uint32_t* triangles) {
    ear_face face = {vertices, corners, count, {0}};
    for (int i = 2; i < count; i++) {
        add_turn(face.normal, ear_corner(&face, 0), ear_corner(&face, i - 1), ear_corner(&face, i));
    }
    // A face that crosses itself runs out of ears, and then any corner will do.
    bool has_ears = true;
    for (int first = 0; face.count >= 3; face.count--) {
        for (int tried = 0; has_ears && !is_ear(&face, first); first = (first + 1) % face.count) {
            has_ears = ++tried < face.count;
        }
        for (int i = 0; i < 3; i++) {
            *triangles++ = corners[(first + i) % face.count];
        }
        int tip = (first + 1) % face.count;
        memmove(&corners[tip], &corners[tip + 1], (size_t)(face.count - tip - 1) * sizeof *corners);
        first = tip % (face.count - 1);
    }
}
