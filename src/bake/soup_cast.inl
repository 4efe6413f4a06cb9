// Casts a ray through the BVH of a soup. The time goes on waiting for each node's result, so the chains of arithmetic
// are kept short. Sorting children by distance costs more than it saves. See simd.h.

/// A ray along one axis.
typedef struct WITS_FOR_BACKEND(slab) {
    wits_f8 start, inverse, wider_inverse; // The last errs towards leaving a box late.
    size_t near, far;                      // Where a node has the sides that it meets first and last, in bytes.
} WITS_FOR_BACKEND(slab);

WITS_KERNEL_INLINE WITS_FOR_BACKEND(slab) WITS_FOR_BACKEND(slab_of)(float from, float to, int axis) {
    float along = to - from;
    size_t low = offsetof(wits_bvh_node, low) + (size_t)axis * sizeof(float[WITS_BVH_WIDTH]);
    size_t swap = (signbit(along) != 0) * offsetof(wits_bvh_node, high);
    return (WITS_FOR_BACKEND(slab)){f8_splat(from), f8_splat(1 / along), f8_splat(WITS_BVH_ROUNDING / along),
                                    low + swap, low + offsetof(wits_bvh_node, high) - swap};
}

WITS_KERNEL_INLINE wits_f8 WITS_FOR_BACKEND(entering)(const char* node, const WITS_FOR_BACKEND(slab) * slab) {
    return f8_mul(f8_sub(f8_load((const float*)(node + slab->near)), slab->start), slab->inverse);
}

WITS_KERNEL_INLINE wits_f8 WITS_FOR_BACKEND(leaving)(const char* node, const WITS_FOR_BACKEND(slab) * slab) {
    return f8_mul(f8_sub(f8_load((const float*)(node + slab->far)), slab->start), slab->wider_inverse);
}

// A ray that lies in a box's side gives NaN, which narrows nothing as the first operand.
WITS_KERNEL_INLINE unsigned WITS_FOR_BACKEND(children_met)(const void* node, const WITS_FOR_BACKEND(slab) * slabs,
                                                           wits_f8 limit) {
    wits_f8 enter =
        f8_max(f8_max(WITS_FOR_BACKEND(entering)(node, &slabs[0]), WITS_FOR_BACKEND(entering)(node, &slabs[2])),
               f8_max(WITS_FOR_BACKEND(entering)(node, &slabs[1]), f8_splat(0)));
    wits_f8 leave =
        f8_min(f8_min(WITS_FOR_BACKEND(leaving)(node, &slabs[0]), WITS_FOR_BACKEND(leaving)(node, &slabs[2])),
               f8_min(WITS_FOR_BACKEND(leaving)(node, &slabs[1]), limit));
    return f8_bits(f8_less_equal(enter, leave));
}

// Returns the corners of any triangle that is hit, or with `nearest`, of the first that is nearer than that.
WITS_KERNEL_INLINE const wits_vec3* WITS_FOR_BACKEND(traverse_soup)(const wits_soup* soup, wits_vec3 from, wits_vec3 to,
                                                                    double* nearest) {
    const WITS_FOR_BACKEND(slab)
        slabs[] = {WITS_FOR_BACKEND(slab_of)(from.x, to.x, 0), WITS_FOR_BACKEND(slab_of)(from.y, to.y, 1),
                   WITS_FOR_BACKEND(slab_of)(from.z, to.z, 2)};
    precise_vector along = precise_offset(from, to);
    wits_f8 limit = f8_splat(WITS_BVH_ROUNDING * (nearest && *nearest < 1 ? (float)*nearest : 1));
    const wits_vec3* hit = NULL;
    const wits_bvh_node* nodes = soup->bvh.nodes.items;
    const wits_bvh_node* stack[WITS_BVH_STACK_SIZE];
    int depth = 0;
    for (const wits_bvh_node* node = nodes;;) {
        unsigned met = WITS_FOR_BACKEND(children_met)(node, slabs, limit);
        for (unsigned bits = met & node->leaves; bits; bits &= bits - 1) {
            const wits_vec3* corners = &soup->corners[3 * node->children[wits_lowest_bit(bits)]];
            if (meets_triangle(corners, from, along, nearest)) {
                if (!nearest) {
                    return corners;
                }
                hit = corners;
                limit = f8_splat(WITS_BVH_ROUNDING * (float)*nearest);
            }
        }
        unsigned bits = met & node->branches;
        if (bits) {
            const int* children = node->children;
            node = &nodes[children[wits_lowest_bit(bits)]];
            while (bits &= bits - 1) {
                stack[depth++] = node;
                node = &nodes[children[wits_lowest_bit(bits)]];
            }
        } else if (depth > 0) {
            node = stack[--depth];
        } else {
            return hit;
        }
    }
}

WITS_KERNEL const wits_vec3* WITS_FOR_BACKEND(find_any_triangle)(const wits_soup* soup, wits_vec3 from, wits_vec3 to) {
    return WITS_FOR_BACKEND(traverse_soup)(soup, from, to, NULL);
}

WITS_KERNEL const wits_vec3* WITS_FOR_BACKEND(find_first_triangle)(const wits_soup* soup, wits_soup_ray* ray) {
    return WITS_FOR_BACKEND(traverse_soup)(soup, ray->from, ray->to, &ray->fraction);
}
