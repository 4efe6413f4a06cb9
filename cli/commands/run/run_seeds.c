// Runs a scene once for each seed in a range.
#include "commands/run/run_seeds.h"

#include "commands/run/run_csv.h"
#include "commands/run/run_summary.h"
#include "commands/run/run_table.h"
#include "commands/run/run_warnings.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef struct series {
    uint64_t first, last;
    bool is_json, is_csv;
    bool has_header, has_rows;
    run_table table;
} series;

bool wants_rows(const arguments* args) {
    return option_text(args, "seeds") || option_text(args, "csv") || option_text(args, "no-header") ||
           option_text(args, "header-only");
}

static exit_status refuse_conflicting_options(const arguments* args, const series* self) {
    static const char* const of_one_run[] = {"trace", "picture", "save", "record", NULL};
    static const char* const with_own_seed[] = {"load", "edited", "replay", NULL};
    const char* rows = option_text(args, "seeds") ? "seeds" : "csv";
    if ((!self->has_header || !self->has_rows) && !self->is_csv) {
        return refuse("--%s is for --csv", self->has_rows ? "no-header" : "header-only");
    }
    if (!self->has_header && !self->has_rows) {
        return refuse("--no-header cannot go with --header-only");
    }
    if (self->is_csv && self->is_json) {
        return refuse("--csv cannot go with --json");
    }
    if (option_text(args, "seeds") && option_text(args, "seed")) {
        return refuse("--seeds cannot go with --seed");
    }
    for (const char* const* name = of_one_run; *name; name++) {
        if (option_text(args, *name)) {
            return refuse("--%s cannot go with --%s; run the one that you want again, with --seed N", rows, *name);
        }
    }
    for (const char* const* name = with_own_seed; *name; name++) {
        if (option_text(args, *name)) {
            return refuse("--%s cannot go with --%s, since a save or a recording has its own random state", rows,
                          *name);
        }
    }
    return EXIT_DONE;
}

// Returns what follows the number, or NULL.
static const char* read_seed(const char* text, uint64_t* seed) {
    char* end = NULL;
    errno = 0;
    *seed = strtoull(text, &end, 10);
    return isdigit((unsigned char)text[0]) && !errno ? end : NULL;
}

static exit_status read_seeds(const char* text, series* self) {
    const char* rest = read_seed(text, &self->first);
    rest = rest && strncmp(rest, "..", 2) == 0 ? read_seed(rest + 2, &self->last) : NULL;
    return rest && !*rest && self->first <= self->last
               ? EXIT_DONE
               : refuse("--seeds takes a range such as 1..20, from 0 up to 2^64 - 1, not '%s'", text);
}

static void print_header(series* self, const run* loaded) {
    if (self->is_csv) {
        print_csv_header(loaded);
    } else if (!self->is_json) {
        run_table_start(&self->table, loaded);
    }
}

// Each row is flushed, so that a long series can be watched, and loses no finished row if it is interrupted.
static exit_status print_row(series* self, const run* ended) {
    if (self->is_csv) {
        print_csv_row(ended);
    } else if (self->is_json) {
        print_summary_json(ended);
    } else {
        run_table_add(&self->table, ended);
    }
    exit_status status = flush_output();
    status = status ? status : run_report_failure(ended);
    if (status == EXIT_ANSWER_IS_NO) {
        fprintf(stderr, "wits: that was with --seed %" PRIu64 "\n", ended->seed);
    }
    return status;
}

static exit_status run_seed(series* self, const run* prototype, uint64_t seed) {
    run current = *prototype;
    current.seed = seed;
    exit_status status = run_load(&current);
    if (!status && seed == self->first) {
        warn_of_likely_mistakes(current.scene);
        if (self->has_header) {
            print_header(self, &current);
        }
    }
    if (!status && self->has_rows) {
        status = run_to_the_end(&current);
        status = status ? status : print_row(self, &current);
    }
    run_release(&current);
    return status;
}

exit_status run_seeds(const run* prototype) {
    const arguments* args = prototype->args;
    series self = {.first = prototype->seed,
                   .last = prototype->seed,
                   .is_json = option_text(args, "json") != NULL,
                   .is_csv = option_text(args, "csv") != NULL,
                   .has_header = !option_text(args, "no-header"),
                   .has_rows = !option_text(args, "header-only")};
    const char* seeds = option_text(args, "seeds");
    if (refuse_conflicting_options(args, &self) || (seeds && read_seeds(seeds, &self))) {
        return EXIT_BAD_INPUT;
    }
    exit_status worst = EXIT_DONE;
    uint64_t seed = self.first;
    do {
        exit_status status = run_seed(&self, prototype, seed);
        worst = status ? status : worst;
    } while (worst != EXIT_BAD_INPUT && self.has_rows && seed++ != self.last);
    run_table_end(&self.table);
    return worst;
}
