#include "api.h"

#include "../fixtures/pack_format_1.inc"

static wits_status read_array(uint64_t offset, void* bytes, size_t size, void* context) {
    (void)context;
    memcpy(bytes, format_1 + offset, size);
    return WITS_OK;
}

void use_streaming(void) {
    wits_pack* pack = wits_pack_open_from(read_array, NULL, sizeof format_1, NULL, NULL);
    EXPECT(wits_pack_count(pack) == 7);
    wits_level* level = wits_pack_streamed_level(pack, "ramp", NULL, NULL);
    const wits_vec3 box[] = {{0, 0, 0}, {4, 0, 4}};
    EXPECT_OK(wits_pack_stream(pack, level, box, 1, NULL));
    EXPECT(wits_level_mesh(level, 0.4f, NULL) != NULL);
    wits_level_destroy(level);
    wits_pack_destroy(pack);
    EXPECT(!wits_pack_open_file("absent.pack", NULL, NULL));
}
