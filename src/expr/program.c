#include "expr/program.h"

#include "base/error.h"

#include <float.h>
#include <math.h>

void wits_program_release(wits_program* program) {
    wits_names_release(&program->names, &program->allocator);
    wits_release(&program->allocator, program->symbols.items);
    wits_release(&program->allocator, program->values.items);
    wits_release(&program->allocator, program->nodes.items);
}

const char* wits_type_text(wits_type type) {
    return type == WITS_BOOL ? "a bool" : type == WITS_INT ? "an int" : "a float";
}

bool wits_cell_from_number(double number, wits_type type, wits_cell* cell) {
    if (type == WITS_FLOAT) {
        bool fits = fabs(number) <= FLT_MAX;
        cell->f = fits ? (float)number : 0;
        return fits;
    }
    bool fits = type == WITS_BOOL ? number >= 0 && number <= 1 : number >= INT32_MIN && number <= INT32_MAX;
    cell->i = fits ? (int32_t)number : 0;
    return fits && cell->i == number;
}

bool wits_symbol_admits(const wits_symbol* symbol, wits_cell value) {
    if (symbol->type == WITS_FLOAT) {
        return symbol->has_range ? value.f >= symbol->low.f && value.f <= symbol->high.f : isfinite(value.f);
    }
    return !symbol->has_range || (value.i >= symbol->low.i && value.i <= symbol->high.i);
}

wits_status wits_fail_range(const wits_program* program, int symbol, double value, wits_status status,
                            wits_source source, wits_error* error) {
    const wits_symbol* declared = &program->symbols.items[symbol];
    const char* name = program->names.list.items[symbol];
    if (!isfinite(value)) {
        return wits_fail_at(error, status, source, "'%s' cannot be %s", name, isnan(value) ? "NaN" : "infinite");
    }
    int digits = declared->type == WITS_FLOAT ? 7 : 10;
    return wits_fail_at(error, status, source, "'%s' cannot be %.*g, which is outside its range of %.*g to %.*g", name,
                        digits, value, digits, wits_cell_number(declared->low, declared->type), digits,
                        wits_cell_number(declared->high, declared->type));
}
