// The kernels of columns.c. Bits and cells of instances that are not wanted may hold anything.

#define KERNEL(name) WITS_FOR_BACKEND(name)

// Both evaluate `value` for eight instances at a time, with `x` and `y` as the operands.
#define COMPARE_ROWS(value)                      \
    for (int i = 0; i < ROW_LENGTH; i += 8) {    \
        wits_f8 x = f8_load(&a[i].f);            \
        wits_f8 y = b ? f8_load(&b[i].f) : same; \
        bits |= (uint64_t)f8_bits(value) << i;   \
    }
#define COMBINE_ROWS(value)                   \
    for (int i = 0; i < ROW_LENGTH; i += 8) { \
        wits_f8 x = f8_load(&a[i].f);         \
        wits_f8 y = f8_load(&b[i].f);         \
        f8_store(&row->at[i].f, value);       \
    }

WITS_KERNEL uint64_t KERNEL(test_node)(column_pass* pass, int number, uint64_t wanted);
WITS_KERNEL const wits_cell* KERNEL(compute_node)(column_pass* pass, int number, uint64_t wanted, cell_row* row);

// Compares a with b, or with `same` in every lane if b is NULL.
WITS_KERNEL_INLINE uint64_t KERNEL(compare)(wits_op op, const wits_cell* a, const wits_cell* b, wits_f8 same) {
    uint64_t bits = 0;
    switch (op) {
    case WITS_OP_FLOAT_LESS: COMPARE_ROWS(f8_less(x, y)) return bits;
    case WITS_OP_FLOAT_AT_MOST: COMPARE_ROWS(f8_less_equal(x, y)) return bits;
    case WITS_OP_FLOAT_MORE: COMPARE_ROWS(f8_less(y, x)) return bits;
    case WITS_OP_FLOAT_AT_LEAST: COMPARE_ROWS(f8_less_equal(y, x)) return bits;
    case WITS_OP_FLOAT_EQUAL: COMPARE_ROWS(f8_equal(x, y)) return bits;
    case WITS_OP_FLOAT_UNEQUAL: COMPARE_ROWS(f8_equal(x, y)) return ~bits;
    case WITS_OP_INT_LESS: COMPARE_ROWS(f8_int_less(x, y)) return bits;
    case WITS_OP_INT_AT_MOST: COMPARE_ROWS(f8_int_less(y, x)) return ~bits;
    case WITS_OP_INT_MORE: COMPARE_ROWS(f8_int_less(y, x)) return bits;
    case WITS_OP_INT_AT_LEAST: COMPARE_ROWS(f8_int_less(x, y)) return ~bits;
    case WITS_OP_INT_EQUAL: COMPARE_ROWS(f8_int_equal(x, y)) return bits;
    default: COMPARE_ROWS(f8_int_equal(x, y)) return ~bits;
    }
}

WITS_KERNEL_INLINE uint64_t KERNEL(compare_with)(wits_op op, const wits_cell* a, wits_cell b) {
    return KERNEL(compare)(op, a, NULL, f8_splat(b.f));
}

WITS_KERNEL uint64_t KERNEL(test_comparison)(column_pass* pass, const wits_node* node, uint64_t wanted) {
    cell_row left;
    cell_row right;
    const wits_cell* a = KERNEL(compute_node)(pass, node->a, wanted, &left);
    if (pass->nodes[node->b].op == WITS_OP_CONSTANT) {
        return KERNEL(compare_with)(node->op, a, pass->nodes[node->b].value);
    }
    return KERNEL(compare)(node->op, a, KERNEL(compute_node)(pass, node->b, wanted, &right), f8_splat(0));
}

WITS_KERNEL uint64_t KERNEL(test_singly)(column_pass* pass, int number, uint64_t wanted) {
    cell_row row;
    evaluate_singly(pass, number, wanted, &row);
    return KERNEL(compare_with)(WITS_OP_INT_UNEQUAL, row.at, (wits_cell){0});
}

// Which of the wanted instances a bool node is true for.
WITS_KERNEL uint64_t KERNEL(test_node)(column_pass* pass, int number, uint64_t wanted) {
    const wits_node* node = &pass->nodes[number];
    if (!wanted) {
        return 0;
    }
    if (node->op >= WITS_OP_INT_LESS) {
        return wanted & KERNEL(test_comparison)(pass, node, wanted);
    }
    uint64_t first = 0;
    switch (node->op) {
    case WITS_OP_CONSTANT: return node->value.i ? wanted : 0;
    case WITS_OP_CELL: return wanted & KERNEL(compare_with)(WITS_OP_INT_UNEQUAL, column_of(pass, node), (wits_cell){0});
    case WITS_OP_NOT: return wanted & ~KERNEL(test_node)(pass, node->a, wanted);
    case WITS_OP_AND: return KERNEL(test_node)(pass, node->b, KERNEL(test_node)(pass, node->a, wanted));
    case WITS_OP_OR:
        first = KERNEL(test_node)(pass, node->a, wanted);
        return first | KERNEL(test_node)(pass, node->b, wanted & ~first);
    case WITS_OP_IF:
        first = KERNEL(test_node)(pass, node->a, wanted);
        return KERNEL(test_node)(pass, node->b, first) | KERNEL(test_node)(pass, node->c, wanted & ~first);
    default: return KERNEL(test_singly)(pass, number, wanted);
    }
}

WITS_KERNEL void KERNEL(compute_operation)(column_pass* pass, const wits_node* node, uint64_t wanted, cell_row* row) {
    cell_row right;
    const wits_cell* a = KERNEL(compute_node)(pass, node->a, wanted, row);
    const wits_cell* b = node->b < 0 ? a : KERNEL(compute_node)(pass, node->b, wanted, &right);
    switch (node->op) {
    case WITS_OP_FLOAT_ADD: COMBINE_ROWS(f8_add(x, y)) break;
    case WITS_OP_FLOAT_SUBTRACT: COMBINE_ROWS(f8_sub(x, y)) break;
    case WITS_OP_FLOAT_MULTIPLY: COMBINE_ROWS(f8_mul(x, y)) break;
    case WITS_OP_FLOAT_MIN: COMBINE_ROWS(f8_min(x, y)) break;
    case WITS_OP_FLOAT_MAX: COMBINE_ROWS(f8_max(x, y)) break;
    case WITS_OP_FLOAT_DIVIDE:
        pass->faults |= wanted & KERNEL(compare_with)(WITS_OP_FLOAT_EQUAL, b, (wits_cell){.f = 0});
        // Zero divisors are replaced, in case the game has enabled floating-point traps.
        COMBINE_ROWS(f8_div(x, f8_select(f8_equal(y, f8_splat(0)), f8_splat(1), y))) break;
    default: apply_singly(pass, node->op, a, b, wanted, row);
    }
}

WITS_KERNEL void KERNEL(compute_if)(column_pass* pass, const wits_node* node, uint64_t wanted, cell_row* row) {
    cell_row other;
    uint64_t holds = KERNEL(test_node)(pass, node->a, wanted);
    const wits_cell* yes = KERNEL(compute_node)(pass, node->b, holds, row);
    const wits_cell* no = KERNEL(compute_node)(pass, node->c, wanted & ~holds, &other);
    for (int i = 0; i < ROW_LENGTH; i++) {
        row->at[i] = holds >> i & 1 ? yes[i] : no[i];
    }
}

// The values of any node: its own column if it has one, or else `row`, filled.
WITS_KERNEL const wits_cell* KERNEL(compute_node)(column_pass* pass, int number, uint64_t wanted, cell_row* row) {
    const wits_node* node = &pass->nodes[number];
    if (is_number_column(node)) {
        return column_of(pass, node);
    }
    if (node->op == WITS_OP_CONSTANT) {
        for (int i = 0; i < ROW_LENGTH; i++) {
            row->at[i] = node->value;
        }
    } else if (node->type == WITS_BOOL) {
        uint64_t holds = KERNEL(test_node)(pass, number, wanted);
        for (int i = 0; i < ROW_LENGTH; i++) {
            row->at[i].i = (int32_t)(holds >> i & 1);
        }
    } else if (node->op == WITS_OP_IF) {
        KERNEL(compute_if)(pass, node, wanted, row);
    } else if (node->op >= WITS_OP_NOT) {
        KERNEL(compute_operation)(pass, node, wanted, row);
    } else {
        evaluate_singly(pass, number, wanted, row);
    }
    return row->at;
}

// The commonest condition, a column against a constant, has no tree to walk and cannot fail.
WITS_KERNEL void KERNEL(test_threshold)(wits_op op, const wits_cell* column, wits_cell threshold, wits_batch batch) {
    for (int word = 0; word < batch.word_count; word++) {
        if (batch.wanted[word]) {
            batch.holds[word] |= batch.wanted[word] & KERNEL(compare_with)(op, column + word * ROW_LENGTH, threshold);
        }
    }
}

WITS_KERNEL void KERNEL(test_batch)(column_pass* pass, int node, wits_batch batch) {
    const wits_node* top = &pass->nodes[node];
    if (top->op >= WITS_OP_INT_LESS && is_number_column(&pass->nodes[top->a]) &&
        pass->nodes[top->b].op == WITS_OP_CONSTANT) {
        pass->first = batch.first;
        KERNEL(test_threshold)(top->op, column_of(pass, &pass->nodes[top->a]), pass->nodes[top->b].value, batch);
        return;
    }
    for (int word = 0; word < batch.word_count; word++) {
        if (batch.wanted[word]) {
            pass->first = batch.first + word * ROW_LENGTH;
            pass->faults = 0;
            uint64_t holds = KERNEL(test_node)(pass, node, batch.wanted[word]);
            batch.holds[word] |= holds & ~pass->faults;
            batch.faults[word] |= pass->faults;
        }
    }
}

#undef KERNEL
#undef COMPARE_ROWS
#undef COMBINE_ROWS
