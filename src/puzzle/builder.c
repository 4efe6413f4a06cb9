#include "puzzle/builder.h"

#include "base/error.h"

static bool takes_more(const wits_puzzle_builder* builder) {
    return builder && !builder->fault.status;
}

static const char* keep_puzzle_text(wits_puzzle_builder* builder, const char* text) {
    const char* kept = text ? wits_names_keep(&builder->texts, &builder->allocator, text) : NULL;
    if (text && !kept) {
        wits_fail_memory(&builder->fault);
    }
    return kept;
}

static void add_item(wits_puzzle_builder* builder, wits_item_kind kind, const char* name) {
    if (!takes_more(builder)) {
        return;
    }
    if (!name || !name[0] || (kind > WITS_ITEM_MOVE && !builder->last_move)) {
        wits_fail_at(&builder->fault, WITS_INVALID, builder->source, "%s",
                     name && name[0] ? "an argument or a statement needs a move before it"
                                     : "a name or a statement is missing");
        return;
    }
    wits_item item = {kind, .name = {.text = keep_puzzle_text(builder, name), builder->source}};
    if (!WITS_PUSH(&builder->allocator, builder->items, item)) {
        wits_fail_memory(&builder->fault);
    } else if (kind != WITS_ITEM_STATEMENT) {
        *(kind == WITS_ITEM_MOVE ? &builder->last_move : &builder->last_value) = builder->items.count - 1;
    }
}

wits_puzzle_builder* wits_puzzle_builder_create(const char* title, const wits_allocator* allocator) {
    wits_allocator chosen = wits_allocator_or_default(allocator);
    wits_puzzle_builder* builder = WITS_NEW(&chosen, wits_puzzle_builder, 1);
    if (builder) {
        builder->allocator = chosen;
        add_item(builder, WITS_ITEM_TOP, title);
    }
    return builder;
}

void wits_puzzle_builder_destroy(wits_puzzle_builder* builder) {
    if (builder) {
        wits_names_release(&builder->texts, &builder->allocator);
        wits_release(&builder->allocator, builder->items.items);
        wits_release(&builder->allocator, builder);
    }
}

void wits_puzzle_builder_at(wits_puzzle_builder* builder, wits_source source) {
    if (takes_more(builder)) {
        builder->source = (wits_source){keep_puzzle_text(builder, source.file), source.line, source.column};
        // The top was made before anything could say where it is.
        if (builder->items.count == 1 && !builder->items.items[0].name.source.file) {
            builder->items.items[0].name.source = builder->source;
        }
    }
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
    wits_item_kind last = builder->items.items[builder->last_value].kind;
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
    if (!takes_more(builder) || !text) {
        return;
    }
    int item = item_taking(builder, key);
    if (item < 0) {
        wits_fail_at(&builder->fault, WITS_INVALID, builder->source, "what was added last does not take '%s' as key %d",
                     text, (int)key);
    } else if (key == WITS_PUZZLE_DO) {
        add_item(builder, WITS_ITEM_STATEMENT, text);
    } else {
        builder->items.items[item].keys[key] = (wits_snippet){.text = keep_puzzle_text(builder, text), builder->source};
    }
}
