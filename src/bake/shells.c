// Welds equal corners, and unites the triangles on each edge. An edge is a hole unless as many triangles run along it
// one way as the other.
#include "bake/shells.h"

#include "base/maths.h"

/// An entry of an open-addressed table of edges.
typedef struct shell_edge {
    int corner;  // The first corner that starts it, from 1, or 0 for an empty entry.
    int balance; // How many triangles run along it as that one does, less those that run the other way.
} shell_edge;

static bool is_welded(wits_vec3 a, wits_vec3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static int corner_after(int corner) {
    return corner % 3 == 2 ? corner - 2 : corner + 1;
}

static uint64_t hash_corner(wits_vec3 corner) {
    uint32_t bits[3];
    memcpy(bits, &(wits_vec3){corner.x + 0.0f, corner.y + 0.0f, corner.z + 0.0f}, sizeof bits); // No minus zero.
    uint64_t hash = bits[0] * 0x9E3779B97F4A7C15U + bits[1] * 0xC2B2AE3D27D4EB4FU + bits[2] * 0x165667B19E3779F9U;
    return (hash ^ hash >> 32) * 0x9E3779B97F4A7C15U;
}

static int find_shell(int* parents, int triangle) {
    while (parents[triangle] != triangle) {
        triangle = parents[triangle] = parents[parents[triangle]];
    }
    return triangle;
}

static void add_shell_edge(shell_edge* table, size_t mask, const wits_vec3* corners, int corner, int* parents) {
    wits_vec3 from = corners[corner];
    wits_vec3 to = corners[corner_after(corner)];
    size_t slot = (size_t)((hash_corner(from) + hash_corner(to)) >> 32) & mask;
    for (; table[slot].corner; slot = (slot + 1) & mask) {
        int first = table[slot].corner - 1;
        wits_vec3 a = corners[first];
        wits_vec3 b = corners[corner_after(first)];
        int direction = (is_welded(a, from) && is_welded(b, to)) - (is_welded(a, to) && is_welded(b, from));
        if (direction) {
            table[slot].balance += direction;
            int shell = find_shell(parents, first / 3);
            parents[find_shell(parents, corner / 3)] = shell;
            return;
        }
    }
    table[slot] = (shell_edge){corner + 1, 1};
}

// Turns the height of each shell's highest hole into INFINITY, unless that hole is the shell's level base.
static bool open_shells_with_high_holes(const wits_vec3* corners, int triangle_count, const wits_allocator* allocator,
                                        int* parents, float* rims) {
    struct {
        float low, high;
    }* extents = wits_allocate(allocator, (size_t)triangle_count, sizeof *extents);
    for (int i = 0; extents && i < triangle_count; i++) {
        extents[i].low = extents[i].high = corners[3 * i].y;
    }
    for (int i = 0; extents && i < 3 * triangle_count; i++) {
        int shell = find_shell(parents, i / 3);
        extents[shell].low = wits_minf(extents[shell].low, corners[i].y);
        extents[shell].high = wits_maxf(extents[shell].high, corners[i].y);
    }
    for (int i = 0; extents && i < triangle_count; i++) {
        rims[i] = rims[i] < extents[i].low + (extents[i].high - extents[i].low) / 1000 ? rims[i] : INFINITY;
    }
    bool has_room = extents != NULL;
    wits_release(allocator, extents);
    return has_room;
}

bool wits_find_shell_rims(const wits_vec3* corners, int triangle_count, const wits_allocator* allocator, float* rims) {
    size_t size = 4;
    while (size < 4 * (size_t)triangle_count) {
        size *= 2;
    }
    shell_edge* table = WITS_NEW(allocator, shell_edge, size);
    int* parents = WITS_NEW(allocator, int, triangle_count);
    bool has_room = table && parents;
    for (int i = 0; has_room && i < triangle_count; i++) {
        parents[i] = i;
        rims[i] = -INFINITY;
        for (int corner = 3 * i; corner < 3 * i + 3; corner++) {
            add_shell_edge(table, size - 1, corners, corner, parents);
        }
    }
    for (size_t slot = 0; has_room && slot < size; slot++) {
        if (table[slot].balance) {
            int corner = table[slot].corner - 1;
            float* rim = &rims[find_shell(parents, corner / 3)];
            *rim = wits_maxf(*rim, wits_maxf(corners[corner].y, corners[corner_after(corner)].y));
        }
    }
    has_room = has_room && open_shells_with_high_holes(corners, triangle_count, allocator, parents, rims);
    for (int i = 0; has_room && i < triangle_count; i++) {
        rims[i] = rims[find_shell(parents, i)];
    }
    wits_release(allocator, table);
    wits_release(allocator, parents);
    return has_room;
}
