#include "api.h"

#include <wits/load_pack.h>
#include <wits/load_queries.h>

void use_packing(void) {
    const char* paths[] = {write_text("door.yaml", "chart: door\nstates: {shut: {}}\n"),
                           write_text("yard.map", "....\n....\n")};
    EXPECT(wits_file_format_of(NULL, paths[0]) == WITS_FILE_FORMAT_OTHER &&
           wits_file_content_of(NULL, paths[0]) == WITS_ENTRY_CHART);
    EXPECT(wits_file_format_of(NULL, paths[1]) == WITS_FILE_FORMAT_MAP &&
           wits_file_content_of(NULL, paths[1]) == WITS_ENTRY_LEVEL);
    wits_pack_options options;
    wits_pack_options_init(&options);
    options.has_index = true;
    wits_buffer* bytes = wits_buffer_create(NULL, NULL);
    EXPECT_OK(wits_pack_files(paths, 2, &options, bytes, NULL));
    wits_pack* pack = wits_pack_open(wits_buffer_bytes(bytes), wits_buffer_size(bytes), NULL, NULL);
    EXPECT(wits_pack_count(pack) == 2 && wits_pack_size(pack, 1) > 0);
    EXPECT_TEXT(wits_entry_kind_text(wits_pack_kind(pack, 1)), "level");
    wits_pack_destroy(pack);

    const char table[] = "sx,sz,gx,gz,length\n1,1,3,1,2\n";
    EXPECT_OK(wits_buffer_assign(bytes, table, strlen(table), NULL));
    EXPECT_OK(wits_buffer_write_file(bytes, "yard.csv", NULL));
    wits_path_queries* queries = wits_load_path_queries(NULL, "yard.csv", true, NULL, NULL);
    EXPECT(queries && queries->count == 1 && queries->items[0].goal.x == 3 && queries->items[0].length == 2);
    wits_path_queries_destroy(queries);
    wits_buffer_destroy(bytes);
}
