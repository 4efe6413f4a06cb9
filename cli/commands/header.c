// wits header: a chart's names as C enums, so that a typo in a game's code fails to compile.
#include "common/command.h"
#include "common/json.h"
#include "common/output.h"
#include "common/params.h"

#include <wits/load_chart.h>

#include <glib.h>
#include <inttypes.h>
#include <string.h>

typedef struct header {
    FILE* out;
    const wits_chart* chart;
    char* prefix;
    GHashTable* taken; // The identifiers so far, each with how many names map to it.
} header;

// Letters and digits of any script stay, and each run of anything else becomes '_'. Free it.
static char* identifier_from(const char* text, gunichar (*change_case)(gunichar)) {
    GString* name = g_string_new("");
    char* valid = g_utf8_make_valid(text, -1);
    for (const char* at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar letter = g_utf8_get_char(at);
        if (g_unichar_isalnum(letter) || (name->len && g_unichar_ismark(letter))) {
            g_string_append_unichar(name, change_case(letter));
        } else if (name->len && name->str[name->len - 1] != '_') {
            g_string_append_c(name, '_');
        }
    }
    g_free(valid);
    return g_string_free(name, FALSE);
}

// Two names may map to the same identifier. The later one then gets a number, and a comment gives its real name.
static const char* unique_identifier(header* self, const char* group, const char* name,
                                     gunichar (*change_case)(gunichar)) {
    char* text = g_strjoin("_", self->prefix, group, name, NULL);
    char* plain = identifier_from(text, change_case);
    char* unique = g_strdup(plain);
    int* claims = g_hash_table_lookup(self->taken, plain);
    while (claims && g_hash_table_contains(self->taken, unique)) {
        g_free(unique);
        unique = g_strdup_printf("%s_%d", plain, ++*claims);
    }
    g_hash_table_insert(self->taken, unique, g_memdup2(&(int){1}, sizeof(int)));
    g_free(text);
    g_free(plain);
    return unique;
}

// Within quotes and on one line, no name can end its comment or carry it on to the next line. Compilers warn of
// the marks that change the direction of text, so those go with the other characters that cannot be seen.
static void print_quoted(FILE* out, const char* text) {
    char* valid = g_utf8_make_valid(text, -1);
    fputc('"', out);
    for (const char* at = valid; *at; at = g_utf8_next_char(at)) {
        bool is_seen = g_unichar_isprint(g_utf8_get_char(at));
        fprintf(out, "%.*s", (int)(g_utf8_next_char(at) - at), is_seen ? at : " ");
    }
    fputc('"', out);
    g_free(valid);
}

static void print_constant(header* self, const char* group, const char* name, int value) {
    const char* identifier = unique_identifier(self, group, name, g_unichar_toupper);
    char* upper = g_utf8_strup(name, -1);
    fprintf(self->out, "    %s = %d,", identifier, value);
    if (!g_str_has_suffix(identifier, upper)) {
        fputs(" // ", self->out);
        print_quoted(self->out, name);
    }
    fputc('\n', self->out);
    g_free(upper);
}

// Numbers `first` up to `end` of a kind, with values from 0. C has no empty enum.
static void print_enum(header* self, const char* group, wits_name_kind kind, int first, int end) {
    if (first == end) {
        return;
    }
    const char* type = unique_identifier(self, group, NULL, g_unichar_tolower);
    fprintf(self->out, "\ntypedef enum %s {\n", type);
    for (int number = first; number < end; number++) {
        const char* name = wits_chart_name(self->chart, kind, number);
        print_constant(self, group, kind == WITS_EVENT && strcmp(name, "*") == 0 ? "any other" : name, number - first);
    }
    fprintf(self->out, "} %s;\n", type);
}

static const struct {
    wits_name_kind kind;
    const char* group;
} groups[] = {{WITS_STATE, "state"}, {WITS_EVENT, "event"},   {WITS_INPUT, "input"}, {WITS_VAR, "var"},
              {WITS_PARAM, "param"}, {WITS_ACTION, "action"}, {WITS_PLACE, "place"}};

static void print_names_json(const header* self) {
    fprintf(self->out, "{\"hash\": \"%016" PRIx64 "\"", wits_chart_names_hash(self->chart));
    for (size_t i = 0; i < G_N_ELEMENTS(groups); i++) {
        fprintf(self->out, ", \"%ss\": [", groups[i].group);
        for (int number = 0; number < wits_chart_count(self->chart, groups[i].kind); number++) {
            fputs(number ? ", " : "", self->out);
            print_json_text(self->out, wits_chart_name(self->chart, groups[i].kind, number));
        }
        fputc(']', self->out);
    }
    fputs("}\n", self->out);
}

static void print_header(header* self) {
    const char* guard = unique_identifier(self, "chart", "h", g_unichar_toupper);
    fputs("// The names of the chart ", self->out);
    print_quoted(self->out, wits_chart_title(self->chart));
    fprintf(self->out, ". Written by wits header; write it again when they change.\n#ifndef %s\n#define %s\n\n", guard,
            guard);
    fprintf(self->out,
            "// These numbers fit a chart for which wits_chart_names_hash gives this.\n#define %s 0x%016" PRIx64
            "ULL\n",
            unique_identifier(self, "names", "hash", g_unichar_toupper), wits_chart_names_hash(self->chart));
    for (size_t i = 0; i < G_N_ELEMENTS(groups); i++) {
        print_enum(self, groups[i].group, groups[i].kind, 0, wits_chart_count(self->chart, groups[i].kind));
    }
    for (int i = 0, first = 0; i < wits_chart_count(self->chart, WITS_ENUM); i++) {
        int end = first + wits_chart_length(self->chart, WITS_ENUM, i);
        print_enum(self, wits_chart_name(self->chart, WITS_ENUM, i), WITS_MEMBER, first, end);
        first = end;
    }
    fputs("\n#endif\n", self->out);
}

static exit_status write_header(const arguments* args, const wits_chart* chart) {
    const char* prefix = option_text(args, "prefix") ? option_text(args, "prefix") : wits_chart_title(chart);
    char* plain = identifier_from(prefix, g_unichar_tolower);
    output out = {option_text(args, "output"), stdout};
    exit_status status = open_output(&out);
    header self = {out.file, chart, g_strconcat(g_unichar_isalpha(g_utf8_get_char(plain)) ? "" : "chart_", plain, NULL),
                   g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
    if (!status && option_text(args, "json")) {
        print_names_json(&self);
    } else if (!status) {
        print_header(&self);
    }
    g_hash_table_destroy(self.taken);
    g_free(self.prefix);
    g_free(plain);
    return close_output(&out, status);
}

static exit_status run_header(const arguments* args) {
    return with_chart(args, write_header);
}

const command header_command = {
    .name = "header",
    .words = "CHART",
    .summary = "Write a chart's states, events, inputs and actions as C enums",
    .details = "Each constant is the number that wits_chart_find gives for that name.\n\n"
               "Example:\n  wits header content/door.yaml --output door.h\n",
    .options =
        (const command_option[]){
            {"prefix", "NAME", "What every identifier starts with (the chart's name)"},
            {"output", "FILE", "Write to this file in place of the standard output"},
            SET_OPTION,
            SEED_OPTION,
            {"json", NULL, "List the names in the order of their numbers, in place of C"},
            {0},
        },
    .run = run_header,
};
