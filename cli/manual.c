// The manual page is made from the tables that --help prints, so that the two cannot differ.
#include "manual.h"

#include <stdio.h>
#include <string.h>

static const char opening[] =
    ".TH WITS 1 \"\" \"Wits " WITS_VERSION "\" \"User Commands\"\n"
    ".nh\n.ad l\n"
    ".SH NAME\n"
    "wits \\- try, check and pack the charts, scenes, puzzles and waves of a game\n"
    ".SH SYNOPSIS\n"
    ".B wits\n.I COMMAND FILE\n.RI [ OPTION ...]\n.br\n"
    ".B wits help\n.RI [ COMMAND ]\n.br\n"
    ".B wits \\-\\-version\n"
    ".SH DESCRIPTION\n"
    "Wits is a game AI library for C: statecharts, shortest paths, crowds, puzzles and waves.\n"
    "This command runs the same files as a game does, with no game.\n"
    ".PP\n"
    "Each command has\n.BR \\-\\-help .\n"
    "It prints for people, or JSON with\n.BR \\-\\-json .\n"
    "A fault in a file goes to the standard error as\n"
    ".IR FILE : LINE : COLUMN \": error: \" reason .\n"
    "Times are in seconds of game time, and an option's default is in parentheses.\n"
    "The examples run in the folder that holds\n.IR content/ .\n"
    ".SH COMMANDS\n";

static const char closing[] =
    ".SH EXIT STATUS\n"
    ".TP\n.B 0\nDone.\n"
    ".TP\n.B 1\nThe answer is no: there are findings, a puzzle cannot be won, a chart or a rule failed while running,\n"
    "or a replay differs.\n"
    ".TP\n.B 2\nBad input or usage, input past a stated limit, or a failed write. A closed pipe ends it by SIGPIPE.\n"
    ".TP\n.B 3\nA budget ran out, so the answer is unknown.\n"
    ".SH FILES\n"
    "Text is UTF\\-8. A file that is named in another is found relative to that one.\n"
    ".TP\n.I *.yaml\nA chart, a scene, a puzzle or waves, by which of the keys\n"
    ".BR chart \", \" scene \", \" puzzle \" and \" waves\nit has.\n"
    ".TP\n.IR *.csv \", \" *.tsv \", \" *.scxml\nA chart, as a table or as SCXML.\n"
    ".TP\n.IR *.map \", \" *.obj \", \" *.gltf \", \" *.glb \", \" *.tmx \", \" *.tmj \", \" *.json\n"
    "A level: a grid, a model, or a Tiled map.\n"
    ".TP\n.I content/\nThe charts, scenes, puzzles and waves that come with Wits.\n"
    ".TP\n.I schemas/*.schema.json\nJSON Schemas, which give an editor completion in the YAML files.\n"
    ".TP\n.I $XDG_DATA_HOME/wits/\nWhat the games of\n.B wits play\nkeep between runs. The default is\n"
    ".IR \\(ti/.local/share/wits/ .\n"
    ".SH SEE ALSO\n"
    ".BR dot (1),\n.BR parallel (1)\n"
    ".PP\n"
    "The pages under\n.I docs/\nin Wits's source describe the files and the library.\n";

// Unescaped, roff would turn these into typographic marks, which a shell does not accept.
static void print_escaped(const char* text, size_t length) {
    static const char marks[] = "\\-'`\"^~";
    static const char* const escapes[] = {"\\e", "\\-", "\\(aq", "\\(ga", "\\(dq", "\\(ha", "\\(ti"};
    fputs(text[0] == '.' ? "\\&" : "", stdout);
    for (size_t i = 0; i < length; i++) {
        const char* mark = strchr(marks, text[i]);
        if (mark) {
            fputs(escapes[mark - marks], stdout);
        } else {
            putchar(text[i]);
        }
    }
}

static void print_between(const char* before, const char* text, const char* after) {
    fputs(before, stdout);
    print_escaped(text, strlen(text));
    fputs(after, stdout);
}

// An empty line separates paragraphs, and indented lines are kept as they are.
static void print_details(const char* text) {
    bool was_indented = false;
    fputs(".PP\n", stdout);
    while (*text) {
        size_t length = strcspn(text, "\n");
        bool is_indented = text[0] == ' ';
        fputs(is_indented == was_indented ? "" : is_indented ? ".EX\n" : ".EE\n", stdout);
        was_indented = is_indented;
        print_escaped(text, length);
        fputs(length ? "\n" : ".PP\n", stdout);
        text += length + (text[length] == '\n');
    }
    fputs(was_indented ? ".EE\n" : "", stdout);
}

static void print_command(const command* self) {
    print_between(".SS wits ", self->name, " ");
    print_between("\\fI", self->words, "\\fR\n");
    print_between("", self->summary, ".\n");
    for (const command_option* option = self->options; option->name; option++) {
        print_between(".TP\n\\fB\\-\\-", option->name, "\\fR");
        if (option->value) {
            print_between(" \\fI", option->value, "\\fR");
        }
        print_between("\n", option->help, ".\n");
    }
    print_details(self->details);
}

void print_manual(const command* const* commands, int count) {
    fputs(opening, stdout);
    for (int i = 0; i < count; i++) {
        print_command(commands[i]);
    }
    fputs(closing, stdout);
}
