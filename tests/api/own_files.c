#include "api.h"

#include <wits/load_chart.h>
#include <wits/load_puzzle.h>

static wits_status open_text(const char* path, const void** bytes, size_t* size, void* text) {
    *bytes = text;
    *size = strlen(text);
    return is_text(path, "memory.yaml") ? WITS_OK : WITS_IO;
}

void use_own_files(void) {
    wits_files files = {open_text, NULL, "chart: door\nstates: {shut: {}}\n"};
    wits_chart_builder* chart = wits_load_chart_builder_from(&files, "memory.yaml", NULL, NULL);
    EXPECT(wits_chart_find_part(chart, WITS_STATE, "shut").generation != 0);
    wits_chart_builder_destroy(chart);

    files.context = "puzzle: switch\nvars: {lit: false}\nmoves: {flip: {do: [lit = not lit]}}\nwin: lit\n";
    wits_puzzle_builder* puzzle = wits_load_puzzle_builder_from(&files, "memory.yaml", NULL, NULL);
    EXPECT(puzzle != NULL);
    wits_puzzle_builder_destroy(puzzle);
}
