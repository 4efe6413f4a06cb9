// A command of `wits`: its help, its options, and what runs it.
#pragma once

#include <wits/chart.h>
#include <wits/level.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

typedef enum exit_status {
    EXIT_DONE = 0,
    EXIT_ANSWER_IS_NO = 1,
    EXIT_BAD_INPUT = 2,
    EXIT_UNKNOWN = 3, ///< A budget ran out.
} exit_status;

typedef struct command_option {
    const char* name;  ///< Without its dashes. NULL ends a list.
    const char* value; ///< What the help calls its value, or NULL if it takes none.
    const char* help;
} command_option;

/// For a command that uses no random numbers, so that a script can pass --seed to every command.
#define SEED_OPTION \
    { "seed", "N", "Ignored, since this command uses no random numbers" }

#define SOLID_OPTION \
    { "solid", "LAYER", "A Tiled layer or group that blocks; repeat it for more (else all marked tiles do)" }

typedef struct given_option {
    const char* name;
    const char* value;
} given_option;

/// A parsed command line.
typedef struct arguments {
    char** words; ///< The positional arguments.
    int word_count;
    given_option* options; ///< In the order given.
    int option_count;
    const char** values; ///< Scratch space for option_list.
} arguments;

typedef struct command {
    const char* name;
    const char* words; ///< Such as "CHART [STEP...]". There is always a first word, and more only with "...".
    const char* summary;
    const char* details; ///< The rest of the help. It ends with examples, each a line that opens "  wits ".
    const command_option* options;
    exit_status (*run)(const arguments* args); ///< NULL for `play`, whose arguments wits-play parses.
} command;

/// Parses a command line, whose first word is the command's name, and runs the command or prints its help.
exit_status run_command(const command* self, int argc, char** argv);

exit_status print_help(const command* self);

/// The last value of an option, "" if it takes none, or NULL if it was not given.
const char* option_text(const arguments* args, const char* name);

/// Every value of an option that may be repeated. The list lasts until the next call.
const char* const* option_list(const arguments* args, const char* name, int* count);

// These leave `value` as it is if the option was not given. They are false after printing an error.
bool option_number(const arguments* args, const char* name, double low, double high, double* value);
bool option_int(const arguments* args, const char* name, int low, int high, int* value);
bool option_mebibytes(const arguments* args, const char* name, size_t* bytes);
bool option_seed(const arguments* args, uint64_t* value);

/// Prints "wits: error: ..." and returns EXIT_BAD_INPUT.
__attribute__((format(printf, 1, 2))) exit_status refuse(const char* format, ...);

/// Flushes the standard output, and reports once any write to it that has failed.
exit_status flush_output(void);

/// Prints "FILE:LINE:COLUMN: error: ..." and returns the exit status that the error calls for.
exit_status report(const wits_error* error);

/// Names the file in an error that has no place yet.
void blame_file(wits_error* error, const char* path);

// These print "FILE:LINE:COLUMN: warning: ...". A chart or a level may be NULL.
void report_warning(const wits_error* warning);
void report_chart_warnings(const wits_chart* chart);
void report_level_warnings(const wits_level* level);
