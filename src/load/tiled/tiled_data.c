// Decodes and decompresses the tile ids of a Tiled layer.
#include "load/tiled/tiled_data.h"

#include "base/error.h"
#include "load/tiled/base64.h"

#include <math.h>
#include <string.h>
#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

enum {
    GID_BYTES = 4,
    ZLIB_OR_GZIP = MAX_WBITS + 32,
};

typedef struct tile_reader {
    wits_tiled_node region;
    const wits_allocator* allocator;
    int width, height;
    size_t wanted, count;
    uint32_t* tiles;
} tile_reader;

static bool take_tile(tile_reader* self, double gid) {
    if (!(gid >= 0 && gid <= UINT32_MAX && gid == floor(gid))) {
        return wits_tiled_fail(self->region, WITS_INVALID,
                               "the tile in column %zu of row %zu, counting from 0, must be a whole number from 0 to "
                               "4294967295",
                               self->count % (size_t)self->width, self->count / (size_t)self->width);
    }
    if (self->count < self->wanted) {
        self->tiles[self->count] = (uint32_t)gid;
    }
    self->count++;
    return true;
}

static void read_elements(tile_reader* self) {
    for (wits_tiled_node tile = wits_tiled_first(self->region, "tile", ""); tile.file; tile = wits_tiled_next(tile)) {
        take_tile(self, (double)wits_tiled_whole(tile, "gid", 0, UINT32_MAX, 0));
    }
}

static void read_array(tile_reader* self, const json_t* array) {
    bool is_valid = true;
    for (size_t i = 0; is_valid && i < json_array_size(array); i++) {
        const json_t* gid = json_array_get(array, i);
        is_valid = take_tile(self, json_is_number(gid) ? json_number_value(gid) : NAN);
    }
}

// A layer can have millions of numbers, and these are all plain digits.
static void read_csv(tile_reader* self, const char* text) {
    for (bool is_valid = true; is_valid && *text;) {
        double gid = *text >= '0' && *text <= '9' ? 0 : NAN;
        for (; *text >= '0' && *text <= '9'; text++) {
            gid = 10 * gid + (*text - '0');
        }
        size_t gap = strspn(text, WITS_XML_SPACES);
        gap += text[gap] == ',';
        is_valid = take_tile(self, gap || !*text ? gid : NAN);
        text += gap + strspn(text + gap, WITS_XML_SPACES);
    }
}

static bool refuse_excess(const tile_reader* self) {
    return wits_tiled_fail(self->region, WITS_INVALID, "there are more than the %zu tiles that %d by %d needs",
                           self->wanted, self->width, self->height);
}

static bool unpack_zlib(const tile_reader* self, const uint8_t* packed, size_t* size, uint8_t* bytes, size_t room) {
    z_stream stream = {.next_in = packed, .avail_in = (uInt)*size, .next_out = bytes, .avail_out = (uInt)room};
    int result = inflateInit2(&stream, ZLIB_OR_GZIP);
    result = result == Z_OK ? inflate(&stream, Z_FINISH) : result;
    *size = stream.total_out;
    bool is_valid =
        result == Z_STREAM_END ||
        (*size == room
             ? refuse_excess(self)
             : wits_tiled_fail(self->region, result == Z_MEM_ERROR ? WITS_NO_MEMORY : WITS_INVALID,
                               "the compressed tiles are damaged: %s", stream.msg ? stream.msg : "they end too soon"));
    inflateEnd(&stream);
    return is_valid;
}

static bool unpack_zstd(const tile_reader* self, const uint8_t* packed, size_t* size, uint8_t* bytes, size_t room) {
    *size = ZSTD_decompress(bytes, room, packed, *size);
    if (ZSTD_getErrorCode(*size) == ZSTD_error_dstSize_tooSmall) {
        return refuse_excess(self);
    }
    return !ZSTD_isError(*size) || wits_tiled_fail(self->region, WITS_INVALID, "the compressed tiles are damaged: %s",
                                                   ZSTD_getErrorName(*size));
}

static void read_bytes(tile_reader* self, const uint8_t* bytes, size_t size) {
    if (size % GID_BYTES != 0) {
        wits_tiled_fail(self->region, WITS_INVALID, "the tiles take %zu bytes, but %d by %d needs %zu", size,
                        self->width, self->height, self->wanted * GID_BYTES);
        return;
    }
    for (const uint8_t* gid = bytes; gid < bytes + size; gid += GID_BYTES) {
        take_tile(self, gid[0] | (uint32_t)gid[1] << 8 | (uint32_t)gid[2] << 16 | (uint32_t)gid[3] << 24);
    }
}

// There is room for one byte too many, and no more, whatever size the stream claims.
static void read_packed(tile_reader* self, const char* compression, const uint8_t* packed, size_t size) {
    bool is_zstd = strcmp(compression, "zstd") == 0;
    if (!is_zstd && strcmp(compression, "zlib") != 0 && strcmp(compression, "gzip") != 0) {
        wits_tiled_fail(self->region, WITS_INVALID, "unknown compression '%s'; it may be zlib, gzip or zstd",
                        compression);
        return;
    }
    size_t room = self->wanted * GID_BYTES + 1;
    uint8_t* bytes = WITS_NEW(self->allocator, uint8_t, room);
    if (!bytes) {
        wits_fail_memory(self->region.file->error);
    } else if ((is_zstd ? unpack_zstd : unpack_zlib)(self, packed, &size, bytes, room)) {
        read_bytes(self, bytes, size);
    }
    wits_release(self->allocator, bytes);
}

static void read_base64(tile_reader* self, const char* compression, const char* text) {
    size_t size = strlen(text) / 4 * 3 + 3;
    uint8_t* bytes = WITS_NEW(self->allocator, uint8_t, size);
    if (!bytes) {
        wits_fail_memory(self->region.file->error);
    } else if (!wits_base64_decode(text, bytes, &size)) {
        wits_tiled_fail(self->region, WITS_INVALID, "the tiles are not valid base64");
    } else if (compression[0]) {
        read_packed(self, compression, bytes, size);
    } else {
        read_bytes(self, bytes, size);
    }
    wits_release(self->allocator, bytes);
}

static void read_tiles(tile_reader* self, wits_tiled_node data) {
    const char* encoding = wits_tiled_text(data, "encoding");
    const wits_xml* xml = self->region.xml;
    const json_t* json = json_object_get(self->region.json, "data");
    const char* text = xml ? xml->text.items : json_string_value(json);
    if (json_is_array(json)) {
        read_array(self, json);
    } else if (strcmp(encoding, "base64") == 0) {
        read_base64(self, wits_tiled_text(data, "compression"), text ? text : "");
    } else if (strcmp(encoding, "csv") == 0) {
        read_csv(self, text ? text : "");
    } else if (encoding[0]) {
        wits_tiled_fail(data, WITS_INVALID, "unknown encoding '%s'; it may be csv or base64", encoding);
    } else if (text) {
        wits_tiled_fail(data, WITS_INVALID, "these tiles need an 'encoding', which may be csv or base64");
    } else {
        read_elements(self);
    }
}

wits_tiled_node wits_tiled_data(wits_tiled_node layer) {
    return layer.xml ? wits_tiled_part(layer, "data") : layer;
}

uint32_t* wits_tiled_decode(wits_tiled_node data, wits_tiled_node region, int width, int height,
                            const wits_allocator* allocator) {
    tile_reader self = {region, allocator, width, height, .wanted = (size_t)width * (size_t)height};
    self.tiles = WITS_NEW(allocator, uint32_t, self.wanted);
    if (!self.tiles) {
        wits_fail_memory(region.file->error);
        return NULL;
    }
    read_tiles(&self, data);
    if (self.count != self.wanted) {
        wits_tiled_fail(region, WITS_INVALID, "there are %zu tiles, but %d by %d needs %zu", self.count, width, height,
                        self.wanted);
    }
    if (region.file->error->status) {
        wits_release(allocator, self.tiles);
        return NULL;
    }
    return self.tiles;
}
