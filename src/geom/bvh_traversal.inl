// The traversals of a BVH, each of which tests a node's eight boxes at once. See simd.h.

WITS_KERNEL_INLINE wits_f8 WITS_FOR_BACKEND(spans_touch)(const wits_bvh_node* node, int axis, float low, float high) {
    return f8_and(f8_less_equal(f8_load(node->low[axis]), f8_splat(high)),
                  f8_less_equal(f8_splat(low), f8_load(node->high[axis])));
}

WITS_KERNEL_INLINE unsigned WITS_FOR_BACKEND(children_in_box)(const wits_bvh_node* node, const wits_aabb* box) {
    return f8_bits(f8_and(f8_and(WITS_FOR_BACKEND(spans_touch)(node, 0, box->low.x, box->high.x),
                                 WITS_FOR_BACKEND(spans_touch)(node, 1, box->low.y, box->high.y)),
                          WITS_FOR_BACKEND(spans_touch)(node, 2, box->low.z, box->high.z)));
}

WITS_KERNEL bool WITS_FOR_BACKEND(query_bvh)(const wits_bvh* bvh, const wits_aabb* box, const wits_allocator* allocator,
                                             wits_indexes* found) {
    int stack[WITS_BVH_STACK_SIZE];
    stack[0] = 0;
    for (int depth = bvh->nodes.count > 0; depth > 0;) {
        if (!WITS_RESERVE(allocator, *found, (int64_t)found->count + WITS_BVH_WIDTH)) {
            return false;
        }
        const wits_bvh_node* node = &bvh->nodes.items[stack[--depth]];
        unsigned touched = WITS_FOR_BACKEND(children_in_box)(node, box);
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

WITS_KERNEL void WITS_FOR_BACKEND(visit_bvh)(const wits_bvh* bvh, const wits_aabb* box,
                                             bool (*visit)(void* context, int index), void* context) {
    int stack[WITS_BVH_STACK_SIZE];
    stack[0] = 0;
    for (int depth = bvh->nodes.count > 0; depth > 0;) {
        const wits_bvh_node* node = &bvh->nodes.items[stack[--depth]];
        unsigned touched = WITS_FOR_BACKEND(children_in_box)(node, box);
        for (unsigned bits = touched & node->branches; bits; bits &= bits - 1) {
            stack[depth++] = node->children[wits_lowest_bit(bits)];
        }
        for (unsigned bits = touched & node->leaves; bits; bits &= bits - 1) {
            if (!visit(context, node->children[wits_lowest_bit(bits)])) {
                return;
            }
        }
    }
}

WITS_KERNEL void WITS_FOR_BACKEND(cast_bvh)(const wits_bvh* bvh, const bvh_ray* ray, wits_bvh_cast_fn* visit,
                                            void* context) {
    double limit = 1;
    int stack[WITS_BVH_STACK_SIZE];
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
        unsigned met = f8_bits(f8_less_equal(enter, f8_mul(leave, f8_splat(WITS_BVH_ROUNDING))));
        for (unsigned bits = met & node->branches; bits; bits &= bits - 1) {
            stack[depth++] = node->children[wits_lowest_bit(bits)];
        }
        for (unsigned bits = met & node->leaves; bits && limit >= 0; bits &= bits - 1) {
            limit = visit(context, node->children[wits_lowest_bit(bits)]);
        }
    }
}
