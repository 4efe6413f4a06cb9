// A pack's bytes: a frame with the table of contents, and then the entries. In format 1 the entries are in the frame.
#include "pack/pack.h"

#include "base/error.h"

enum {
    PACK_HEAD_SIZE = 16,
    PACK_FRAME_SIZE_AT = 12,
};

typedef struct contents_reader {
    wits_pack* pack;
    wits_serializer stream;
    const uint8_t* bytes;  // Of the whole pack, or NULL if its entries are read on demand.
    uint64_t offset, size; // Of the next entry, and of the whole pack.
    wits_pack_blocks blocks;
} contents_reader;

static void serialize_entry_name(wits_serializer* stream, wits_pack_entry* entry) {
    WITS_SERIALIZE_WHOLE(stream, wits_entry_kind, entry->kind, 0, WITS_ENTRY_SCENE);
    wits_serialize_name(stream, &entry->name);
}

static void serialize_blocks(wits_serializer* stream, wits_pack_blocks* blocks) {
    WITS_SERIALIZE_ARRAY(stream, *blocks, INT32_MAX);
    for (int i = 0, start = 0; i < blocks->count; i++) {
        wits_pack_block* block = &blocks->items[i];
        wits_serialize_int(stream, &block->size, 0, WITS_MAX_BUFFER_SIZE - start);
        wits_serialize_bits(stream, &block->checksum);
        wits_serialize_int(stream, &block->tile, WITS_NO_TILE, INT32_MAX);
        block->start = start;
        start += block->size;
    }
    wits_serializer_require(stream, blocks->count > 0, "an entry has no bytes");
}

wits_status wits_pack_write(const wits_pack* pack, wits_buffer* buffer, wits_error* error) {
    wits_serializer stream = wits_serializer_begin(buffer, &wits_formats[WITS_PACK_FILE], error);
    wits_serialize_count(&stream, &(int){pack->entries.count}, WITS_MAX_ENTRIES);
    for (int i = 0; i < pack->entries.count; i++) {
        wits_pack_entry entry = pack->entries.items[i];
        serialize_entry_name(&stream, &entry);
        serialize_blocks(&stream, &entry.blocks);
    }
    wits_serializer_end(&stream);
    for (int i = 0; !stream.status && i < pack->entries.count; i++) {
        wits_serialize_bytes(&stream, (void*)pack->entries.items[i].bytes, pack->entries.items[i].size);
    }
    if (stream.status && buffer) {
        buffer->bytes.count = 0;
    }
    return stream.status;
}

// Finds the bytes of an entry of the table, and checks them if they are at hand.
static void place_pack_entry(contents_reader* self, wits_pack_entry* entry) {
    serialize_blocks(&self->stream, &self->blocks);
    if (self->stream.status) {
        return;
    }
    wits_pack_block last = self->blocks.items[self->blocks.count - 1];
    entry->blocks = self->blocks;
    entry->size = (size_t)last.start + (size_t)last.size;
    entry->offset = self->offset;
    self->offset += entry->size;
    if (wits_serializer_require(&self->stream, self->offset <= self->size, "it has been cut short") && self->bytes) {
        entry->bytes = self->bytes + entry->offset;
        for (int i = 0; i < entry->blocks.count; i++) {
            wits_check_block(&self->stream, &entry->blocks.items[i],
                             self->bytes + entry->offset + entry->blocks.items[i].start);
        }
    }
}

// `start` has the first `known` bytes of the pack, which should hold its frame. Destroys the pack if it fails.
static wits_pack* read_contents(contents_reader self, const void* start, size_t known, wits_error* error) {
    wits_pack* pack = self.pack;
    wits_serializer* stream = &self.stream;
    size_t rest = 0;
    *stream = wits_serializer_open(start, known, &rest, &wits_formats[WITS_PACK_FILE], &pack->allocator, error);
    self.offset = known - rest;
    int count = 0;
    wits_serialize_count(stream, &count, WITS_MAX_ENTRIES);
    for (int i = 0; !stream->status && i < count; i++) {
        wits_pack_entry entry = {0};
        serialize_entry_name(stream, &entry);
        if (stream->version == 1) {
            wits_serialize_blob(stream, &entry.bytes, &entry.size);
        } else {
            place_pack_entry(&self, &entry);
        }
        if (!stream->status && wits_serializer_require(stream, !wits_pack_find(pack, entry.kind, entry.name),
                                                       "two entries have one name")) {
            wits_serializer_note(stream, wits_pack_add(pack, entry, error));
        }
    }
    wits_serializer_require(stream, self.offset == self.size, "something follows its end");
    wits_release(&pack->allocator, self.blocks.items);
    if (wits_serializer_close(stream)) {
        wits_pack_destroy(pack);
        return NULL;
    }
    return pack;
}

wits_pack* wits_pack_open(const void* bytes, size_t size, const wits_allocator* allocator, wits_error* error) {
    wits_pack* pack = wits_pack_create(allocator, error);
    return pack ? read_contents((contents_reader){pack, .bytes = bytes, .size = size}, bytes, size, error) : NULL;
}

// How much of a pack to read for its frame to be checked. `head` has its first `known` bytes.
static size_t size_to_check(const uint8_t* head, size_t known, uint64_t size) {
    if (known < PACK_HEAD_SIZE || !wits_has_magic(head, known, &wits_formats[WITS_PACK_FILE])) {
        return known;
    }
    wits_serializer stream = wits_serializer_from(head + PACK_FRAME_SIZE_AT, 4, "pack", NULL, NULL);
    uint32_t framed = 0;
    wits_serialize_cell(&stream, &framed);
    return framed >= known && framed <= size ? framed : known;
}

wits_pack* wits_pack_open_from(wits_read_fn* read, void* context, uint64_t size, const wits_allocator* allocator,
                               wits_error* error) {
    if (!read) {
        wits_fail(error, WITS_INVALID, "wits_pack_open_from needs a function that reads");
        return NULL;
    }
    wits_pack* pack = wits_pack_create(allocator, error);
    if (!pack) {
        return NULL;
    }
    pack->read = read;
    pack->context = context;
    wits_allocator chosen = pack->allocator;
    size_t known = size < PACK_HEAD_SIZE ? (size_t)size : PACK_HEAD_SIZE;
    uint8_t* head = wits_pack_fetch(pack, 0, known, &chosen, error);
    known = head ? size_to_check(head, known, size) : 0;
    uint8_t* frame = head ? wits_pack_fetch(pack, 0, known, &chosen, error) : NULL;
    if (!frame) {
        wits_pack_destroy(pack);
    }
    pack = frame ? read_contents((contents_reader){pack, .size = size}, frame, known, error) : NULL;
    wits_release(&chosen, head);
    wits_release(&chosen, frame);
    return pack;
}
