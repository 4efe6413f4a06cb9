// Prints a series of runs as a table.
#include "commands/run/run_table.h"

#include "commands/run/run_summary.h"

#include <glib.h>
#include <inttypes.h>
#include <math.h>

enum {
    SEED_WIDTH = 6,
    HEALTH_WIDTH = 9,
    MIN_WIDTH = 7 + HEALTH_WIDTH,
};

static void print_title(const run* loaded) {
    printf("%s: %g s (%lld ticks at %g Hz)", wits_scene_title(loaded->scene), loaded->seconds,
           llround(loaded->seconds * loaded->hz), loaded->hz);
    for (int i = 0; i < loaded->params.count; i++) {
        if (is_last_setting(&loaded->params, i)) {
            printf(", %s=%s", loaded->params.items[i].name, loaded->params.items[i].text);
        }
    }
    fputs("\n\n", stdout);
}

void run_table_start(run_table* table, const run* loaded) {
    int count = wits_world_kind_count(loaded->world);
    *table = (run_table){.columns = g_new0(table_column, (gsize)count), .column_count = count};
    print_title(loaded);
    printf("%*s", SEED_WIDTH, "");
    for (int k = 0; k < count; k++) {
        const char* name = wits_world_kind_name(loaded->world, k);
        int length = (int)g_utf8_strlen(name, -1);
        table->columns[k].width = MAX(length + 2, MIN_WIDTH);
        printf("%*s%s", table->columns[k].width - length, "", name);
    }
    printf("\n%*s", SEED_WIDTH, "seed");
    for (int k = 0; k < count; k++) {
        printf("%*s%*s", table->columns[k].width - HEALTH_WIDTH, "alive", HEALTH_WIDTH, "health");
    }
    puts("  hash");
}

static void print_cell(const table_column* column, int decimals, double alive, double health) {
    printf(" %*.*f %*.1f", column->width - HEALTH_WIDTH - 1, decimals, alive, HEALTH_WIDTH - 1, health);
}

void run_table_add(run_table* table, const run* ended) {
    table->row_count++;
    printf("%*" PRIu64, SEED_WIDTH, ended->seed);
    for (int k = 0; k < table->column_count; k++) {
        survivors left = survivors_of(ended->world, k);
        table->columns[k].alive += left.count;
        table->columns[k].health += left.health;
        print_cell(&table->columns[k], 0, left.count, left.health);
    }
    printf("  %016" PRIx64 "%s\n", wits_world_hash(ended->world), ended->failure.status ? "  a chart failed" : "");
}

void run_table_end(run_table* table) {
    if (table->row_count > 1) {
        double rows = (double)table->row_count;
        printf("%*s", SEED_WIDTH, "mean");
        for (int k = 0; k < table->column_count; k++) {
            const table_column* column = &table->columns[k];
            print_cell(column, 2, column->alive / rows, column->health / rows);
        }
        putchar('\n');
    }
    g_free(table->columns);
}
