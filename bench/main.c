// wits-bench: runs the named benchmarks, or all of them.
#include "bench.h"

#include <getopt.h>
#include <stdio.h>
#include <string.h>

static const struct {
    const char* name;
    bool (*run)(const bench* run);
} entries[] = {{"guards", bench_guards},
               {"events", bench_events},
               {"paths", bench_paths},
               {"paths-index", bench_paths_index},
               {"paths-baked", bench_paths_baked},
               {"rays", bench_rays},
               {"rays-baked", bench_rays_baked},
               {"bake", bench_bake},
               {"regions", bench_regions},
               {"paths-costs", bench_paths_costs},
               {"obstacles", bench_obstacles},
               {"orders", bench_orders},
               {"crowd", bench_crowd},
               {"jams", bench_jams},
               {"horde", bench_horde},
               {"battle", bench_battle},
               {"snapshot", bench_snapshot},
               {"solve", bench_solve}};

enum {
    ENTRY_COUNT = sizeof entries / sizeof entries[0]
};

static int print_usage(FILE* out, int status) {
    fputs("Usage: wits-bench [NAME...] [--data DIR] [--level LEVEL] [--json]\n\nNames:", out);
    for (int i = 0; i < ENTRY_COUNT; i++) {
        fprintf(out, " %s", entries[i].name);
    }
    fputs("\nDIR holds grids/, meshes/ and levels/, with a .tsv of queries beside each level.\n"
          "The default is ../shared/data.\n"
          "LEVEL is the one to run on: a file's name without its extension, hills or storeys.\n",
          out);
    return status;
}

static int find_entry(const char* name) {
    int index = ENTRY_COUNT - 1;
    while (index >= 0 && strcmp(entries[index].name, name) != 0) {
        index--;
    }
    return index;
}

int main(int argc, char** argv) {
    static const struct option options[] = {{"data", required_argument, NULL, 'd'},
                                            {"level", required_argument, NULL, 'l'},
                                            {"json", no_argument, NULL, 'j'},
                                            {"help", no_argument, NULL, 'h'},
                                            {0}};
    bench run = {.data = "../shared/data"};
    for (int found = 0; (found = getopt_long(argc, argv, "h", options, NULL)) != -1;) {
        switch (found) {
        case 'd': run.data = optarg; break;
        case 'l': run.level = optarg; break;
        case 'j': run.json = true; break;
        case 'h': return print_usage(stdout, 0);
        default: return print_usage(stderr, 2);
        }
    }
    bool is_named[ENTRY_COUNT] = {false};
    for (int i = optind; i < argc; i++) {
        if (find_entry(argv[i]) < 0) {
            fprintf(stderr, "wits-bench: error: unknown benchmark '%s'\n", argv[i]);
            return print_usage(stderr, 2);
        }
        is_named[find_entry(argv[i])] = true;
    }
    bool all_ran = true;
    for (int i = 0; i < ENTRY_COUNT; i++) {
        if (is_named[i] || optind == argc) {
            run.name = entries[i].name;
            all_ran = entries[i].run(&run) && all_ran;
        }
    }
    return all_ran ? 0 : 1;
}
