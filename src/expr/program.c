// A program's symbols: scoped lookup, conversions between cells and numbers, and range checks.
#include "expr/program.h"

#include "base/error.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

void wits_program_release(wits_program* program) {
    wits_names_release(&program->names, &program->allocator);
    wits_release(&program->allocator, program->symbols.items);
    wits_release(&program->allocator, program->values.items);
    wits_release(&program->allocator, program->nodes.items);
    wits_release(&program->allocator, program->starts.items);
    wits_release(&program->allocator, program->derivations.items);
    wits_release(&program->allocator, program->doubles.items);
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

double wits_widen(float value) {
    double scale = 1;
    for (int places = 0; places <= 22; places++, scale *= 10) {
        double decimal = floor(value * scale + 0.5) / scale;
        if ((float)decimal == value) {
            return decimal;
        }
    }
    return value;
}

void wits_write_number(const wits_symbol* symbol, wits_cell* first, size_t stride, double number) {
    if (!symbol->is_wide) {
        wits_cell_from_number(number, symbol->type, first);
        return;
    }
    // No expression can tell -0 from 0, so no hash should.
    uint64_t bits = 0;
    if (number != 0) {
        memcpy(&bits, &number, sizeof bits);
    }
    first[0].i = (int32_t)(uint32_t)bits;
    first[stride].i = (int32_t)(uint32_t)(bits >> 32);
}

bool wits_symbol_can_hold(const wits_symbol* symbol, double number) {
    return symbol->is_wide && symbol->type != WITS_BOOL
               ? isfinite(number) && (symbol->type == WITS_FLOAT || number == floor(number))
               : wits_cell_from_number(number, symbol->type, &(wits_cell){0});
}

int wits_find_symbol(const wits_program* program, const char* scope, const char* name, size_t length) {
    int outer = wits_names_find(&program->names, name, length);
    if (!scope) {
        return outer;
    }
    char whole[WITS_MAX_NAME_BYTES + 1];
    int whole_length = snprintf(whole, sizeof whole, "%s%.*s", scope, (int)length, name);
    int own = whole_length < (int)sizeof whole ? wits_names_find(&program->names, whole, (size_t)whole_length) : -1;
    return own < 0 && outer >= 0 && program->symbols.items[outer].is_shared ? outer : own;
}

const char* wits_symbol_name_in(const wits_program* program, const char* scope, int symbol) {
    const char* name = program->names.list.items[symbol];
    size_t skipped = scope ? strlen(scope) : 0;
    if (program->symbols.items[symbol].is_shared) {
        return name;
    }
    return (!scope || strncmp(name, scope, skipped) == 0) && !strchr(name + skipped, '/') ? name + skipped : NULL;
}

bool wits_symbol_admits(const wits_symbol* symbol, wits_limits range, wits_cell value) {
    if (symbol->type == WITS_FLOAT) {
        return symbol->has_range ? value.f >= range.low.f && value.f <= range.high.f : isfinite(value.f);
    }
    return !symbol->has_range || (value.i >= range.low.i && value.i <= range.high.i);
}

bool wits_symbol_admits_number(const wits_symbol* symbol, wits_limits range, double number) {
    wits_cell cell;
    if (!symbol->is_wide) {
        return wits_cell_from_number(number, symbol->type, &cell) && wits_symbol_admits(symbol, range, cell);
    }
    if (!symbol->has_range) {
        return isfinite(number);
    }
    return symbol->type == WITS_FLOAT ? number >= wits_widen(range.low.f) && number <= wits_widen(range.high.f)
                                      : number >= range.low.i && number <= range.high.i;
}

wits_status wits_fail_range(const wits_program* program, int symbol, wits_limits range, double value,
                            wits_status status, wits_source source, wits_error* error) {
    const wits_symbol* declared = &program->symbols.items[symbol];
    const char* name = program->names.list.items[symbol];
    if (!isfinite(value)) {
        return wits_fail_at(error, status, source, "'%s' cannot be %s", name, isnan(value) ? "NaN" : "infinite");
    }
    int digits = declared->type == WITS_FLOAT && !declared->is_wide ? 7 : 10;
    return wits_fail_at(error, status, source, "'%s' cannot be %.*g, which is outside its range of %.*g to %.*g", name,
                        digits, value, digits, wits_cell_number(range.low, declared->type), digits,
                        wits_cell_number(range.high, declared->type));
}
