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
    wits_pack_destroy(pack);
    EXPECT(!wits_pack_open_file("absent.pack", NULL, NULL));
}
