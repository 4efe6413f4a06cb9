// The functions of cells_simd.h, for one backend.

// As wits_cells_column and wits_cells_row, but as floats.
WITS_KERNEL_INLINE wits_v8 WITS_FOR_BACKEND(cell_of)(const wits_cells* cells, wits_v8 point) {
    wits_v8 offset = v8_sub(point, v8_splat(cells->origin));
    wits_f8 column =
        f8_min(f8_max(f8_mul(offset.x, f8_splat(cells->density.x)), f8_splat(0)), f8_splat((float)cells->last_column));
    wits_f8 row =
        f8_min(f8_max(f8_mul(offset.z, f8_splat(cells->density.z)), f8_splat(0)), f8_splat((float)cells->last_row));
    return (wits_v8){f8_from_int(f8_to_int(column)), f8_from_int(f8_to_int(row))};
}

WITS_KERNEL_INLINE wits_f8 WITS_FOR_BACKEND(wrap)(wits_f8 number, int mask) {
    return f8_from_int(f8_and(f8_to_int(number), f8_splat(wits_float_of_bits(mask & 0xFFFFFF))));
}

// Returns the squares that have two runs at most. For those it writes four columns of ints, `stride` apart: the indexes
// in `starts` of where the first run begins and ends, and of the same for the second, which may be empty.
WITS_KERNEL_INLINE wits_f8 WITS_FOR_BACKEND(cells_around)(const wits_cells* cells, wits_v8 centre, wits_f8 reach,
                                                          float* indexes, int stride) {
    wits_v8 low = WITS_FOR_BACKEND(cell_of)(cells, v8_sub(centre, (wits_v8){reach, reach}));
    wits_v8 high = WITS_FOR_BACKEND(cell_of)(cells, v8_add(centre, (wits_v8){reach, reach}));
    wits_v8 extent = v8_sub(high, low);
    wits_f8 columns = f8_splat((float)cells->columns);
    wits_f8 column = WITS_FOR_BACKEND(wrap)(low.x, cells->column_mask);
    wits_f8 width = f8_add(extent.x, f8_splat(1));
    wits_f8 first = f8_add(f8_mul(WITS_FOR_BACKEND(wrap)(low.z, cells->row_mask), columns), column);
    wits_f8 second = f8_add(f8_mul(WITS_FOR_BACKEND(wrap)(high.z, cells->row_mask), columns), column);
    f8_store(indexes, f8_to_int(first));
    f8_store(indexes + stride, f8_to_int(f8_add(first, width)));
    f8_store(indexes + 2 * stride, f8_to_int(second));
    f8_store(indexes + 3 * stride, f8_to_int(f8_add(second, f8_and_not(width, f8_equal(first, second)))));
    return f8_and(f8_less_equal(extent.z, f8_splat(1)), f8_less_equal(f8_add(column, width), columns));
}
