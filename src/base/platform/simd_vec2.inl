// The functions of simd_vec2.h, for one backend.

typedef struct WITS_FOR_BACKEND(vectors) {
    wits_f8 x, z;
} wits_v8;

WITS_KERNEL_INLINE wits_v8 v8_load(const float* x, const float* z) {
    return (wits_v8){f8_load(x), f8_load(z)};
}

WITS_KERNEL_INLINE void v8_store(float* x, float* z, wits_v8 v) {
    f8_store(x, v.x);
    f8_store(z, v.z);
}

WITS_KERNEL_INLINE wits_v8 v8_splat(wits_vec2 v) {
    return (wits_v8){f8_splat(v.x), f8_splat(v.z)};
}

WITS_KERNEL_INLINE wits_v8 v8_add(wits_v8 a, wits_v8 b) {
    return (wits_v8){f8_add(a.x, b.x), f8_add(a.z, b.z)};
}

WITS_KERNEL_INLINE wits_v8 v8_sub(wits_v8 a, wits_v8 b) {
    return (wits_v8){f8_sub(a.x, b.x), f8_sub(a.z, b.z)};
}

WITS_KERNEL_INLINE wits_v8 v8_scale(wits_v8 v, wits_f8 factor) {
    return (wits_v8){f8_mul(v.x, factor), f8_mul(v.z, factor)};
}

WITS_KERNEL_INLINE wits_f8 v8_dot(wits_v8 a, wits_v8 b) {
    return f8_add(f8_mul(a.x, b.x), f8_mul(a.z, b.z));
}

WITS_KERNEL_INLINE wits_f8 v8_cross(wits_v8 a, wits_v8 b) {
    return f8_sub(f8_mul(a.x, b.z), f8_mul(a.z, b.x));
}

WITS_KERNEL_INLINE wits_f8 v8_length(wits_v8 v) {
    return f8_sqrt(v8_dot(v, v));
}

WITS_KERNEL_INLINE wits_v8 v8_rotate(wits_v8 v, wits_v8 rotation) {
    return (wits_v8){f8_sub(f8_mul(v.x, rotation.x), f8_mul(v.z, rotation.z)),
                     f8_add(f8_mul(v.x, rotation.z), f8_mul(v.z, rotation.x))};
}

WITS_KERNEL_INLINE wits_v8 v8_select(wits_f8 mask, wits_v8 yes, wits_v8 no) {
    return (wits_v8){f8_select(mask, yes.x, no.x), f8_select(mask, yes.z, no.z)};
}

// The minimum of NaN and 1 is 1, so zero may be clamped to zero.
WITS_KERNEL_INLINE wits_v8 v8_clamp_length(wits_v8 v, wits_f8 most) {
    return v8_scale(v, f8_min(f8_div(most, v8_length(v)), f8_splat(1)));
}

WITS_KERNEL_INLINE wits_f8 v8_manhattan_length(wits_v8 v) {
    return f8_add(f8_and_not(v.x, f8_splat(-0.0f)), f8_and_not(v.z, f8_splat(-0.0f)));
}

// The mask whose f8_bits these are.
WITS_KERNEL_INLINE wits_f8 f8_mask(unsigned bits) {
    static const int32_t lane_bits[8] = {1, 2, 4, 8, 16, 32, 64, 128};
    wits_f8 each = f8_load_halves((const void*)lane_bits, (const void*)(lane_bits + 4));
    return f8_int_equal(f8_and(f8_splat(wits_float_of_bits((int32_t)(bits & 255))), each), each);
}

// Four fields of four bytes that lie together at `offset`, from each of eight records.
WITS_KERNEL_INLINE void f8_load_fields(void* const records[8], size_t offset, wits_f8 fields[4]) {
    wits_f8 rows[4];
    for (int i = 0; i < 4; i++) {
        rows[i] = f8_load_halves((const void*)((const char*)records[i] + offset),
                                 (const void*)((const char*)records[i + 4] + offset));
    }
    wits_f8 low[] = {f8_zip_low(rows[0], rows[2]), f8_zip_low(rows[1], rows[3])};
    wits_f8 high[] = {f8_zip_high(rows[0], rows[2]), f8_zip_high(rows[1], rows[3])};
    fields[0] = f8_zip_low(low[0], low[1]);
    fields[1] = f8_zip_high(low[0], low[1]);
    fields[2] = f8_zip_low(high[0], high[1]);
    fields[3] = f8_zip_high(high[0], high[1]);
}
