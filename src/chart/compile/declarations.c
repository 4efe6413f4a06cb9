// Compiles a chart's declarations, and those of the charts that it includes.
#include "chart/compile/compile.h"

#include "base/error.h"
#include "expr/declare.h"

#include <stdio.h>
#include <string.h>

static bool is_varying(const wits_compiler* compiler, const char* name) {
    for (int i = 0; i < compiler->options->varying_count; i++) {
        const char* varying = compiler->options->varying_params ? compiler->options->varying_params[i] : NULL;
        if (varying && strcmp(varying, name) == 0) {
            return true;
        }
    }
    return false;
}

// A name that an included chart declares again merges with the first declaration. Returns that name's number, or -1.
static int find_merged(const wits_compiler* compiler, wits_name_kind kind, wits_snippet name) {
    bool is_merged = name.scope && kind != WITS_PARAM && kind != WITS_VAR;
    return is_merged ? wits_names_find(&compiler->chart->names[kind], name.text, strlen(name.text)) : -1;
}

static bool refuse_merge(wits_compiler* compiler, wits_name_kind kind, wits_snippet name, const char* difference) {
    wits_source first = compiler->chart->entries[kind].items[find_merged(compiler, kind, name)].written_at;
    char place[sizeof compiler->error.file + 32] = "the including chart";
    if (first.file) {
        snprintf(place, sizeof place, "%s:%d", first.file, first.line);
    }
    return wits_refuse(compiler, name.source, "the %s '%s' merges with that of %s, but has %s",
                       wits_kind_text((int)kind), name.text, place, difference);
}

static bool merge_input(wits_compiler* compiler, int input, const wits_declaration* declaration) {
    wits_symbol shape;
    const wits_symbol* first = wits_chart_symbol(compiler->chart, WITS_INPUT, input, 0);
    return !wits_read_shape(&compiler->chart->program, declaration, &shape, &compiler->error) &&
           ((shape.type == first->type && shape.length == first->length) ||
            refuse_merge(compiler, WITS_INPUT, declaration->name, "another type or size"));
}

// `text` may be NULL.
static int enum_of_value(const wits_chart* chart, const char* text) {
    int member = text ? wits_names_find(&chart->names[WITS_MEMBER], text, strlen(text)) : -1;
    return member < 0 ? -1 : chart->entries[WITS_MEMBER].items[member].enumeration;
}

static bool declare_value(wits_compiler* compiler, wits_name_kind kind, wits_declaration declaration,
                          wits_entry entry) {
    wits_program* program = &compiler->chart->program;
    const char* name = declaration.name.text;
    declaration.override =
        kind == WITS_PARAM ? wits_find_override(compiler->options->overrides, compiler->options->override_count, name)
                           : NULL;
    declaration.reads = kind == WITS_INPUT                                 ? WITS_READS_OUTSIDE
                        : kind == WITS_VAR                                 ? WITS_READS_STATE
                        : kind == WITS_PARAM && is_varying(compiler, name) ? WITS_READS_PARAM
                                                                           : 0;
    declaration.is_writable = kind == WITS_VAR;
    declaration.is_wide = kind == WITS_VAR && declaration.name.is_script;
    declaration.is_shared = kind != WITS_VAR && kind != WITS_PARAM;
    entry.symbol = program->symbols.count;
    entry.enumeration = kind == WITS_MEMBER ? compiler->chart->entries[WITS_ENUM].count
                                            : enum_of_value(compiler->chart, declaration.value.text);
    return !wits_declare(program, &declaration, &compiler->error) &&
           wits_add_entry(compiler, kind, declaration.name, entry);
}

// A place, or a member of an enum.
static bool declare_number(wits_compiler* compiler, wits_name_kind kind, wits_snippet name, int number) {
    char text[16];
    snprintf(text, sizeof text, "%d", number);
    wits_declaration declaration = {.name = name, .value = {.text = text, name.source}};
    return declare_value(compiler, kind, declaration, (wits_entry){0});
}

// An action's arguments, or an enum's members: names with commas between, perhaps in square brackets.
typedef struct name_list {
    wits_parser parser;
    bool has_brackets;
    int count;
} name_list;

static name_list begin_names(wits_compiler* compiler, const wits_declaration* declaration) {
    wits_snippet text =
        declaration->value.text ? declaration->value : (wits_snippet){.text = "", declaration->name.source};
    name_list list = {.parser = wits_parser_begin(&compiler->chart->program, text, &compiler->error)};
    list.has_brackets = wits_parser_accept(&list.parser, "[");
    return list;
}

static bool take_name(name_list* list, wits_token* name) {
    if (list->parser.token.kind != WITS_TOKEN_NAME) {
        if (list->has_brackets ? !wits_parser_accept(&list->parser, "]") : list->parser.token.kind != WITS_TOKEN_END) {
            wits_parser_fail_expected(&list->parser, "a name");
        }
        return false;
    }
    *name = wits_parser_take(&list->parser);
    list->count++;
    wits_parser_accept(&list->parser, ",");
    return true;
}

static bool declare_action(wits_compiler* compiler, const wits_declaration* declaration, wits_entry entry) {
    wits_snippet name = declaration->name;
    if (!wits_is_identifier(name.text)) {
        return wits_refuse(compiler, name.source,
                           "a statement could not call '%s': an action's name has only letters, digits and '_'",
                           name.text);
    }
    name_list list = begin_names(compiler, declaration);
    entry.first_argument = compiler->chart->numbers.count;
    for (wits_token argument; take_name(&list, &argument); entry.argument_count++) {
        int enumeration = wits_names_find(&compiler->chart->names[WITS_ENUM], argument.text, (size_t)argument.length);
        if (!wits_has_room(compiler, WITS_PUSH(compiler->allocator, compiler->chart->numbers, enumeration))) {
            return false;
        }
    }
    if (entry.argument_count > WITS_MAX_ARGUMENTS) {
        wits_parser_fail(&list.parser, "an action can have up to %d arguments", WITS_MAX_ARGUMENTS);
    }
    int merged = find_merged(compiler, WITS_ACTION, name);
    if (wits_parser_end(&list.parser) || merged < 0) {
        return !list.parser.status && wits_add_entry(compiler, WITS_ACTION, name, entry);
    }
    return entry.argument_count == wits_chart_length(compiler->chart, WITS_ACTION, merged) ||
           refuse_merge(compiler, WITS_ACTION, name, "another number of arguments");
}

static bool merge_enum(wits_compiler* compiler, int merged, const wits_declaration* declaration) {
    const wits_chart* chart = compiler->chart;
    int first = 0;
    for (int i = 0; i < merged; i++) {
        first += wits_chart_length(chart, WITS_ENUM, i);
    }
    bool is_same = true;
    name_list list = begin_names(compiler, declaration);
    for (wits_token member; take_name(&list, &member);) {
        is_same &=
            wits_names_find(&chart->names[WITS_MEMBER], member.text, (size_t)member.length) == first + list.count - 1;
    }
    return !wits_parser_end(&list.parser) && ((is_same && list.count == wits_chart_length(chart, WITS_ENUM, merged)) ||
                                              refuse_merge(compiler, WITS_ENUM, declaration->name, "other members"));
}

static bool declare_enum(wits_compiler* compiler, const wits_declaration* declaration, wits_entry entry) {
    name_list list = begin_names(compiler, declaration);
    for (wits_token member; take_name(&list, &member);) {
        compiler->text.count = 0;
        if (!wits_append_word(compiler, member) ||
            !declare_number(compiler, WITS_MEMBER,
                            (wits_snippet){.text = compiler->text.items, list.parser.snippet.source},
                            entry.argument_count++)) {
            return false;
        }
    }
    return !wits_parser_end(&list.parser) && wits_add_entry(compiler, WITS_ENUM, declaration->name, entry);
}

bool wits_declare_name(wits_compiler* compiler, wits_name_kind kind, wits_declaration declaration, bool is_built_in) {
    wits_entry entry = {.is_built_in = is_built_in, .symbol = -1};
    int merged = find_merged(compiler, kind, declaration.name);
    int count = compiler->chart->entries[kind].count;
    switch (kind) {
    case WITS_EVENT: return merged >= 0 || wits_add_entry(compiler, kind, declaration.name, entry);
    case WITS_PLACE: return merged >= 0 || declare_number(compiler, kind, declaration.name, count);
    case WITS_ACTION: return declare_action(compiler, &declaration, entry);
    case WITS_ENUM:
        return merged >= 0 ? merge_enum(compiler, merged, &declaration) : declare_enum(compiler, &declaration, entry);
    default:
        return merged >= 0 ? merge_input(compiler, merged, &declaration)
                           : declare_value(compiler, kind, declaration, entry);
    }
}

// Declares the names of the chart itself, or those of the charts that it includes.
static bool declare_parts(wits_compiler* compiler, wits_name_kind kind, bool are_included) {
    const wits_builder* builder = compiler->builder;
    for (int i = 0; i < builder->parts.count; i++) {
        const wits_described* part = &builder->parts.items[i];
        if (part->kind != (int)kind || (part->name.scope != NULL) != are_included) {
            continue;
        }
        wits_declaration declaration = {.name = part->name,
                                        .value = wits_setting_snippet(builder, part, WITS_KEY_VALUE),
                                        .low = wits_setting_snippet(builder, part, WITS_KEY_LOW),
                                        .high = wits_setting_snippet(builder, part, WITS_KEY_HIGH),
                                        .size = wits_setting_snippet(builder, part, WITS_KEY_SIZE)};
        if (part->replacement >= 0) {
            declaration.replacement = builder->settings.items[part->replacement].snippet;
        }
        if (!declaration.value.text && kind == WITS_VAR && part->name.is_script) {
            declaration.value = (wits_snippet){.text = "0", part->name.source};
        }
        if (!wits_declare_name(compiler, kind, declaration, false)) {
            return false;
        }
    }
    return true;
}

static bool declare_constants(wits_compiler* compiler, wits_name_kind kind) {
    return declare_parts(compiler, kind, false) && declare_parts(compiler, kind, true);
}

static bool declare_the_rest(wits_compiler* compiler, bool are_included) {
    return declare_parts(compiler, WITS_INPUT, are_included) && declare_parts(compiler, WITS_VAR, are_included) &&
           declare_parts(compiler, WITS_EVENT, are_included) && declare_parts(compiler, WITS_ACTION, are_included);
}

static bool declare_included(wits_compiler* compiler) {
    int first_event = compiler->chart->entries[WITS_EVENT].count;
    if (!declare_the_rest(compiler, true)) {
        return false;
    }
    wits_merge_included_events(compiler, first_event);
    return true;
}

static bool overrides_are_known(wits_compiler* compiler) {
    const wits_chart_options* options = compiler->options;
    for (int i = 0; i < options->varying_count; i++) {
        if (wits_chart_find(compiler->chart, WITS_PARAM, options->varying_params ? options->varying_params[i] : NULL,
                            &compiler->error) < 0) {
            return false;
        }
    }
    return !wits_check_overrides(options->overrides, options->override_count, &compiler->chart->names[WITS_PARAM],
                                 &compiler->error);
}

bool wits_compile_names(wits_compiler* compiler) {
    // Constants come first, for the sizes, ranges and starts of the others. The chart's own names hide built-in ones,
    // but those of an included chart merge with them.
    return declare_constants(compiler, WITS_PLACE) && declare_constants(compiler, WITS_ENUM) &&
           declare_constants(compiler, WITS_PARAM) && overrides_are_known(compiler) &&
           declare_the_rest(compiler, false) && wits_declare_used(compiler) && declare_included(compiler) &&
           wits_declare_chart_events(compiler);
}
