#include "chart/reload.h"

#include <string.h>

// False if the old value means nothing in the new type. One that is outside the new range is brought into it.
static bool convert(const wits_reload* reload, const wits_symbol* symbol, const wits_symbol* old, wits_cell* value) {
    double number = wits_cell_number(*value, old->type);
    if (symbol->has_range) {
        wits_limits range = wits_frame_range(&reload->now->run.frame, symbol);
        double low = wits_cell_number(range.low, symbol->type);
        double high = wits_cell_number(range.high, symbol->type);
        number = number < low ? low : number > high ? high : number;
    }
    return (symbol->type == WITS_BOOL) == (old->type == WITS_BOOL) &&
           wits_cell_from_number(number, symbol->type, value);
}

// What an old cell would hold had the game not written it.
static wits_cell unwritten_value(const wits_reload* reload, int cell) {
    const wits_program* program = &reload->kin.before->program;
    for (int i = 0; i < program->derivations.count; i++) {
        if (program->derivations.items[i].cell == cell) {
            wits_frame frame = reload->old->run.frame;
            frame.locals[0] = program->derivations.items[i].index;
            return wits_evaluate(&frame, program->derivations.items[i].node);
        }
    }
    return program->starts.items[cell];
}

// A param that the game never set takes the edited value, and so does all of an instance that has not started.
static void carry_symbol(const wits_reload* reload, const wits_symbol* symbol, const wits_symbol* old) {
    bool is_param = symbol->reads == WITS_READS_PARAM;
    bool follows_edit = is_param || reload->old->run.life == WITS_LIFE_NEW;
    for (int i = 0; i < wits_symbol_cells(symbol) && i < wits_symbol_cells(old); i++) {
        wits_cell value = *wits_frame_cell(&reload->old->run.frame, old->cell + i);
        if ((follows_edit && value.i == unwritten_value(reload, old->cell + i).i) ||
            !convert(reload, symbol, old, &value)) {
            continue;
        }
        if (is_param) {
            wits_instances_put_param(reload->now->instances, reload->now->index, symbol->cell + i, value, NULL);
        } else {
            *wits_frame_cell(&reload->now->run.frame, symbol->cell + i) = value;
        }
    }
}

// What has gone is forgotten, and so is entered by default.
static void carry_history(const wits_reload* reload, int history, int old) {
    const wits_kinship* kin = &reload->kin;
    int count = 0;
    for (int i = 0; i < wits_memory_size(kin->before, old) && count < wits_memory_size(kin->after, history); i++) {
        int state = wits_frame_cell(&reload->old->run.frame, kin->before->states[old].memory + i)->i;
        while (state > kin->before->states[old].parent && wits_recalled_as(kin, history, state) == WITS_NONE) {
            state = kin->before->states[state].parent;
        }
        if (state > kin->before->states[old].parent) {
            wits_frame_cell(&reload->now->run.frame, kin->after->states[history].memory + count++)->i =
                kin->new_states[state];
        }
    }
}

static void carry_chance(const wits_reload* reload) {
    const wits_random* old = reload->old->instances->columns.randoms;
    const wits_instances* instances = reload->now->instances;
    wits_instance_id id = reload->now->run.id;
    if (instances->columns.randoms) {
        // A chart with no chance kept no streams, so the id stands in for the one that the game gave.
        instances->columns.randoms[id.index] =
            old ? old[id.index] : wits_random_stream(instances->seed, (uint64_t)id.generation << 32 | id.index);
    }
}

void wits_carry_values(const wits_reload* reload) {
    const wits_kinship* kin = &reload->kin;
    for (int i = 0; i < kin->after->program.symbols.count; i++) {
        const wits_symbol* symbol = &kin->after->program.symbols.items[i];
        const wits_symbol* old =
            kin->old_symbols[i] < 0 ? NULL : &kin->before->program.symbols.items[kin->old_symbols[i]];
        if (old && old->reads && symbol->reads &&
            (old->reads == WITS_READS_PARAM) == (symbol->reads == WITS_READS_PARAM)) {
            carry_symbol(reload, symbol, old);
        }
    }
    for (int state = 0; kin->after->has_history && state < kin->after->states[WITS_TOP].end; state++) {
        int old = kin->old_states[state];
        if (wits_is_history(kin->after, state) && old != WITS_NONE &&
            kin->before->states[old].kind == kin->after->states[state].kind) {
            carry_history(reload, state, old);
        }
    }
    if (kin->before->token_counter >= 0 && kin->after->token_counter >= 0) {
        *wits_frame_cell(&reload->now->run.frame, kin->after->token_counter) =
            *wits_frame_cell(&reload->old->run.frame, kin->before->token_counter);
    }
    carry_chance(reload);
}

static int renumber(const wits_names* old_names, int old, const wits_names* names) {
    return old < 0 ? -1 : wits_names_find(names, old_names->list.items[old], strlen(old_names->list.items[old]));
}

void wits_carry_outbox(const wits_reload* reload) {
    const wits_kinship* kin = &reload->kin;
    if (!kin->before->has_sends || !kin->after->has_sends) {
        return;
    }
    wits_outbox** old = &reload->old->instances->columns.outboxes[reload->old->index];
    wits_outbox* outbox = reload->now->instances->columns.outboxes[reload->now->index] = *old;
    *old = NULL;
    int count = outbox ? outbox->count : 0;
    for (int i = 0, kept = 0; i < count; i++) {
        wits_letter letter = outbox->letters[i];
        letter.event =
            wits_chart_find(kin->after, WITS_EVENT, wits_chart_name(kin->before, WITS_EVENT, letter.event), NULL);
        letter.id = renumber(&kin->before->send_ids, letter.id, &kin->after->send_ids);
        outbox->letters[kept] = letter;
        kept += letter.event >= 0;
        outbox->count = kept;
    }
}

// Its time can be worked out again at any moment, with the same result.
static bool is_fixed(const wits_run* run, const wits_timer* timer) {
    return !(run->chart->program.nodes.items[timer->time.node].reads & ~WITS_READS_PARAM);
}

static wits_time length_of(const wits_run* run, const wits_timer* timer) {
    wits_frame frame = run->frame;
    float seconds = wits_evaluate(&frame, timer->time.node).f;
    return wits_time_meant_by(seconds > 0 ? seconds : 0) + timer->is_strict;
}

// The time that has been waited counts towards an edited time. One that came of chance or of variables cannot be told
// from what is left, so it runs on if its text is the same, and otherwise starts again.
static void carry_timer(const wits_reload* reload, const wits_timer* timer, const wits_timer* old) {
    wits_run* run = &reload->now->run;
    const wits_run* old_run = &reload->old->run;
    wits_time due = old ? *wits_driver_due(reload->old, old) : 0;
    if (old && is_fixed(run, timer) && is_fixed(old_run, old)) {
        wits_run_start_timer(run, timer);
        bool has_started = due != WITS_NEVER && due != WITS_LONG_AGO;
        *wits_driver_due(reload->now, timer) =
            has_started ? due - length_of(old_run, old) + length_of(run, timer) : due;
    } else if (old && strcmp(timer->time.phrase.text, old->time.phrase.text) == 0) {
        *wits_driver_due(reload->now, timer) = due;
        if (timer->cell >= 0) {
            wits_frame_cell(&run->frame, timer->cell)->f = wits_kept_time(&old_run->frame, old);
        }
    } else {
        wits_run_start_timer(run, timer);
    }
}

void wits_carry_timers(const wits_reload* reload, int state) {
    const wits_kinship* kin = &reload->kin;
    // The timers of an instance that failed stopped with it.
    bool were_running = wits_life_of(&reload->old->instances->columns, reload->old->index) != WITS_LIFE_FAILED;
    for (int i = kin->after->states[state].timers.first; i < kin->after->states[state].timers.end; i++) {
        bool has_old = were_running && kin->old_timers[i] >= 0;
        carry_timer(reload, &kin->after->timers.items[i],
                    has_old ? &kin->before->timers.items[kin->old_timers[i]] : NULL);
    }
}

void wits_carry_clocks(const wits_reload* reload) {
    const wits_kinship* kin = &reload->kin;
    const wits_run* run = &reload->now->run;
    for (int i = 0; i < kin->after->clocks.count; i++) {
        const wits_timer* clock = &kin->after->clocks.items[i];
        if (kin->old_clocks[i] >= 0) {
            carry_timer(reload, clock, &kin->before->clocks.items[kin->old_clocks[i]]);
        } else if (run->active[wits_slot_of(run->chart, clock->state)] == clock->state) {
            carry_timer(reload, clock, NULL);
        }
    }
}
