// Writes a counterexample's steps as the text that `wits step` takes.
#include "check/counterexample/counterexample.h"

#include "base/text/number.h"

#include <stdio.h>

typedef struct step_writer {
    const wits_checker* checker;
    wits_check* check;
    WITS_ARRAY(char) text;
} step_writer;

static void append_text(step_writer* self, const char* piece) {
    size_t length = strlen(piece);
    if (!WITS_RESERVE(&self->check->allocator, self->text, self->text.count + (int64_t)length + 1) ||
        !self->text.items) {
        self->check->lacks_memory = true;
        return;
    }
    memcpy(self->text.items + self->text.count, piece, length + 1);
    self->text.count += (int)length;
}

// A game may have set a locale with another decimal point.
static const char* with_point(char* number) {
    char* point = number + strspn(number, "+-0123456789");
    if (*point && *point != 'e') {
        size_t length = strcspn(point, "0123456789");
        *point = '.';
        memmove(point + 1, point + length, strlen(point + length) + 1);
    }
    return number;
}

static void append_float(step_writer* self, float value) {
    char number[48];
    int digits = 6;
    do {
        snprintf(number, sizeof number, "%.*g", digits++, (double)fabsf(value));
    } while (wits_number_read(with_point(number)).real != fabsf(value) && digits <= 9);
    append_text(self, value < 0 ? "-" : "");
    append_text(self, number);
}

// Ten places tell any two times apart.
static void append_time(step_writer* self, wits_time time) {
    char number[48];
    int length = snprintf(number, sizeof number, "+%lld.%010lld", (long long)(time / WITS_SECOND),
                          (long long)((time % WITS_SECOND * 10000000000LL + WITS_SECOND / 2) / WITS_SECOND));
    while (number[length - 1] == '0') {
        length--;
    }
    number[length - (number[length - 1] == '.')] = '\0';
    append_text(self, number);
}

static void append_input(step_writer* self, int cell, wits_cell value) {
    const wits_program* program = &self->checker->chart->program;
    int number = wits_symbol_of_cell(program, cell);
    const wits_symbol* symbol = &program->symbols.items[number];
    char piece[32];
    append_text(self, program->names.list.items[number]);
    snprintf(piece, sizeof piece, "[%d]=", cell - symbol->cell);
    append_text(self, symbol->length ? piece : "=");
    snprintf(piece, sizeof piece, "%d", value.i);
    if (symbol->type == WITS_FLOAT) {
        append_float(self, value.f);
    } else {
        append_text(self, symbol->type == WITS_INT ? piece : value.i ? "true" : "false");
    }
}

static void append_writes(step_writer* self, int before, int after, const char* opening) {
    for (int cell = 0; cell < self->checker->chart->program.starts.count; cell++) {
        wits_cell value = wits_input_at(self->checker, after, cell);
        if (value.i != wits_input_at(self->checker, before, cell).i) {
            append_text(self, self->text.count ? "," : opening);
            append_input(self, cell, value);
        }
    }
}

static void append_step(step_writer* self, const wits_step* step, int inputs) {
    const wits_chart* chart = self->checker->chart;
    if (step->kind <= WITS_STEP_WRITE) {
        append_writes(self, inputs, step->inputs, step->kind == WITS_STEP_START ? WITS_FIRST_STEP : "");
        // A write with no changes is there to draw a guard's random numbers again.
        append_text(self, step->kind == WITS_STEP_WRITE && inputs == step->inputs ? "+0" : "");
    } else if (step->kind == WITS_STEP_WAIT) {
        append_time(self, step->time);
    } else {
        bool names_state = step->kind == WITS_STEP_ENDING && !step->is_innermost;
        append_text(self, wits_chart_name(chart, WITS_EVENT, step->event));
        append_text(self, names_state ? "@" : step->value != 0 ? ":" : "");
        if (names_state) {
            append_text(self, wits_state_name(chart, step->state));
        } else if (step->value != 0) {
            append_float(self, step->value);
        }
    }
}

void wits_write_steps(const wits_checker* checker, wits_check* check, const wits_steps* steps, wits_finding* finding) {
    step_writer self = {checker, check, {0}};
    const char** texts = wits_check_list(check, steps->count);
    finding->steps = texts;
    for (int i = 0, inputs = 0; texts && i < steps->count; i++) {
        self.text.count = 0;
        append_step(&self, &steps->items[i], inputs);
        inputs = steps->items[i].kind <= WITS_STEP_WRITE ? steps->items[i].inputs : inputs;
        if (self.text.count > 0) {
            texts[finding->step_count++] = wits_check_keep(check, self.text.items);
        }
    }
    wits_release(&check->allocator, self.text.items);
}
