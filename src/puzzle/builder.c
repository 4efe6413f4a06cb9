// The calls that add parts to a puzzle builder, and the part that each key goes to.
#include "puzzle/builder.h"

static void add_item(wits_puzzle_builder* builder, wits_item_kind kind, const char* name) {
    wits_builder* core = WITS_CORE(builder);
    if (!name || !name[0]) {
        wits_builder_fail(core, WITS_INVALID, "a name or a statement is missing");
    } else if (builder && kind > WITS_ITEM_MOVE && !builder->last_move) {
        wits_builder_fail(core, WITS_INVALID, "an argument or a statement needs a move before it");
    }
    int added = wits_builder_add_part(core, (int)kind, name, NULL);
    if (builder && added >= 0 && kind != WITS_ITEM_STATEMENT) {
        *(kind == WITS_ITEM_MOVE ? &builder->last_move : &builder->last_value) = added;
    }
}

wits_puzzle_builder* wits_puzzle_builder_create(const char* title, const wits_allocator* allocator) {
    wits_puzzle_builder* builder = wits_builder_create(sizeof *builder, NULL, allocator);
    add_item(builder, WITS_ITEM_TOP, title);
    return builder;
}

void wits_puzzle_builder_destroy(wits_puzzle_builder* builder) {
    wits_builder_destroy(WITS_CORE(builder));
}

void wits_puzzle_builder_at(wits_puzzle_builder* builder, wits_source source) {
    wits_builder_at(WITS_CORE(builder), source);
}

void wits_puzzle_add_param(wits_puzzle_builder* builder, const char* name, const char* value) {
    add_item(builder, WITS_ITEM_PARAM, name);
    wits_puzzle_say(builder, WITS_PUZZLE_VALUE, value);
}

void wits_puzzle_add_var(wits_puzzle_builder* builder, const char* name, const char* start, const char* low,
                         const char* high) {
    add_item(builder, WITS_ITEM_VAR, name);
    wits_puzzle_say(builder, WITS_PUZZLE_VALUE, start);
    wits_puzzle_say(builder, WITS_PUZZLE_LOW, low);
    wits_puzzle_say(builder, WITS_PUZZLE_HIGH, high);
}

void wits_puzzle_add_move(wits_puzzle_builder* builder, const char* name) {
    add_item(builder, WITS_ITEM_MOVE, name);
}

void wits_puzzle_add_argument(wits_puzzle_builder* builder, const char* name, const char* low, const char* high) {
    add_item(builder, WITS_ITEM_ARGUMENT, name);
    wits_puzzle_say(builder, WITS_PUZZLE_LOW, low);
    wits_puzzle_say(builder, WITS_PUZZLE_HIGH, high);
}

// The item that a key is for, or -1.
static int item_taking(const wits_puzzle_builder* builder, wits_puzzle_key key) {
    int last = builder->core.parts.items[builder->last_value].kind;
    switch (key) {
    case WITS_PUZZLE_WIN:
    case WITS_PUZZLE_LOSE:
    case WITS_PUZZLE_LABEL: return 0;
    case WITS_PUZZLE_VALUE: return last == WITS_ITEM_PARAM || last == WITS_ITEM_VAR ? builder->last_value : -1;
    case WITS_PUZZLE_LOW:
    case WITS_PUZZLE_HIGH: return last == WITS_ITEM_VAR || last == WITS_ITEM_ARGUMENT ? builder->last_value : -1;
    case WITS_PUZZLE_SIZE: return last == WITS_ITEM_VAR ? builder->last_value : -1;
    default: return builder->last_move && (unsigned)key <= WITS_PUZZLE_MOVE_LABEL ? builder->last_move : -1;
    }
}

void wits_puzzle_say(wits_puzzle_builder* builder, wits_puzzle_key key, const char* text) {
    if (!wits_builder_is_sound(WITS_CORE(builder)) || !text) {
        return;
    }
    int item = item_taking(builder, key);
    if (item < 0) {
        wits_builder_fail(&builder->core, WITS_INVALID, "what was added last does not take '%s' as key %d", text,
                          (int)key);
    } else if (key == WITS_PUZZLE_DO) {
        add_item(builder, WITS_ITEM_STATEMENT, text);
    } else {
        wits_builder_set(&builder->core, &builder->core.parts.items[item], (int)key, text);
    }
}
