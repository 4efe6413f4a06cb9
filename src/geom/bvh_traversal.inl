// The two traversals of a BVH, each of which tests a node's eight boxes at once. See simd.h.

WITS_KERNEL_INLINE wits_f8 WITS_FOR_BACKEND(spans_touch)(const float* lows, const float* highs, wits_f8 low,
                                                         wits_f8 high) {
    return f8_and(f8_less_equal(f8_load(lows), high), f8_less_equal(low, f8_load(highs)));
}

WITS_KERNEL bool WITS_FOR_BACKEND(query_bvh)(const wits_bvh* bvh, const wits_aabb* box, const wits_allocator* allocator,
                                             wits_indexes* found) {
    wits_f8 low[] = {f8_splat(box->low.x), f8_splat(box->low.y), f8_splat(box->low.z)};
    wits_f8 high[] = {f8_splat(box->high.x), f8_splat(box->high.y), f8_splat(box->high.z)};
    int stack[BVH_STACK_SIZE];
    stack[0] = 0;
    for (int depth = bvh->nodes.count > 0; depth > 0;) {
        if (!WITS_RESERVE(allocator, *found, (int64_t)found->count + WITS_BVH_WIDTH)) {
            return false;
        }
        const wits_bvh_node* node = &bvh->nodes.items[stack[--depth]];
        unsigned touched =
            f8_bits(f8_and(f8_and(WITS_FOR_BACKEND(spans_touch)(node->low[0], node->high[0], low[0], high[0]),
                                  WITS_FOR_BACKEND(spans_touch)(node->low[1], node->high[1], low[1], high[1])),
                           WITS_FOR_BACKEND(spans_touch)(node->low[2], node->high[2], low[2], high[2])));
        for (unsigned bits = touched & node->branches; bits; bits &= bits - 1) {
            stack[depth++] = node->children[wits_lowest_bit(bits)];
        }
        int* next = found->items + found->count;
        for (unsigned bits = touched & node->leaves; bits; bits &= bits - 1) {
            *next++ = node->children[wits_lowest_bit(bits)];
        }
        found->count = (int)(next - found->items);
    }
    return true;
}

WITS_KERNEL void WITS_FOR_BACKEND(cast_bvh)(const wits_bvh* bvh, const bvh_ray* ray, wits_bvh_cast_fn* visit,
                                            void* context) {
    double limit = 1;
    int stack[BVH_STACK_SIZE];
    stack[0] = 0;
    for (int depth = bvh->nodes.count > 0; depth > 0 && limit >= 0;) {
        const wits_bvh_node* node = &bvh->nodes.items[stack[--depth]];
        wits_f8 enter = f8_splat(0);
        wits_f8 leave = f8_splat((float)limit);
        for (int axis = 0; axis < 3; axis++) {
            bool is_falling = ray->inverse[axis] < 0;
            wits_f8 inverse = f8_splat(ray->inverse[axis]);
            wits_f8 near =
                f8_sub(f8_load(is_falling ? node->high[axis] : node->low[axis]), f8_splat(ray->leading[axis]));
            wits_f8 far =
                f8_sub(f8_load(is_falling ? node->low[axis] : node->high[axis]), f8_splat(ray->trailing[axis]));
            // A ray that lies in a box's side gives NaN, which narrows nothing as the first operand.
            enter = f8_max(f8_mul(near, inverse), enter);
            leave = f8_min(f8_mul(far, inverse), leave);
        }
        // Each fraction has been rounded three times (Ize 2013, "Robust BVH ray traversal").
        unsigned met = f8_bits(f8_less_equal(enter, f8_mul(leave, f8_splat(1.000001f))));
        for (unsigned bits = met & node->branches; bits; bits &= bits - 1) {
            stack[depth++] = node->children[wits_lowest_bit(bits)];
        }
        for (unsigned bits = met & node->leaves; bits && limit >= 0; bits &= bits - 1) {
            limit = visit(context, node->children[wits_lowest_bit(bits)]);
        }
    }
}
