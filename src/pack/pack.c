// A pack's list of entries: adding, finding and reading them.
#include "pack/pack.h"

#include "base/error.h"

const char* wits_entry_kind_text(wits_entry_kind kind) {
    static const char* const texts[] = {"chart", "puzzle", "waves", "level", "scene"};
    return (unsigned)kind < (unsigned)WITS_COUNT_OF(texts) ? texts[kind] : "unknown";
}

wits_pack* wits_pack_create(const wits_allocator* allocator, wits_error* error) {
    wits_allocator chosen = wits_allocator_or_default(allocator);
    wits_pack* pack = WITS_NEW(&chosen, wits_pack, 1);
    if (!pack) {
        wits_fail_memory(error);
        return NULL;
    }
    pack->allocator = chosen;
    return pack;
}

void wits_pack_destroy(wits_pack* pack) {
    if (!pack) {
        return;
    }
    if (pack->close) {
        pack->close(pack->context);
    }
    for (int i = 0; i < pack->memory.count; i++) {
        wits_release(&pack->allocator, pack->memory.items[i]);
    }
    for (int kind = 0; kind < WITS_COUNT_OF(pack->by_kind); kind++) {
        wits_names_release(&pack->by_kind[kind].names, &pack->allocator);
        wits_release(&pack->allocator, pack->by_kind[kind].entries.items);
    }
    wits_release(&pack->allocator, pack->memory.items);
    wits_release(&pack->allocator, pack->entries.items);
    wits_release(&pack->allocator, pack);
}

const wits_pack_entry* wits_pack_find(const wits_pack* pack, wits_entry_kind kind, const char* name) {
    int number = wits_names_find(&pack->by_kind[kind].names, name, strlen(name));
    return number < 0 ? NULL : &pack->entries.items[pack->by_kind[kind].entries.items[number]];
}

// Points an entry at copies of its blocks, name and bytes. False if there is no memory.
static bool keep_entry(wits_pack* pack, wits_pack_entry* entry) {
    wits_pack_block whole = {.size = (int)entry->size, .tile = WITS_NO_TILE};
    if (entry->blocks.count == 0) {
        whole.checksum = wits_checksum(entry->bytes, entry->size);
    }
    wits_pack_blocks blocks = entry->blocks.count ? entry->blocks : (wits_pack_blocks){&whole, 1, 1};
    size_t blocks_size = (size_t)blocks.count * sizeof whole;
    size_t name_size = strlen(entry->name) + 1;
    char* memory = WITS_NEW(&pack->allocator, char, blocks_size + name_size + (entry->bytes ? entry->size : 0));
    if (!memory || !WITS_PUSH(&pack->allocator, pack->memory, memory)) {
        wits_release(&pack->allocator, memory);
        return false;
    }
    entry->blocks = (wits_pack_blocks){memcpy(memory, blocks.items, blocks_size), blocks.count, blocks.count};
    entry->name = memcpy(memory + blocks_size, entry->name, name_size);
    entry->bytes = entry->bytes ? memcpy(memory + blocks_size + name_size, entry->bytes, entry->size) : NULL;
    entry->digest = 0;
    for (int i = 0; i < blocks.count; i++) {
        entry->digest = wits_mix(entry->digest ^ blocks.items[i].checksum);
    }
    return true;
}

wits_status wits_pack_add(wits_pack* pack, wits_pack_entry entry, wits_error* error) {
    if (pack->entries.count == WITS_MAX_ENTRIES) {
        return wits_fail(error, WITS_TOO_LARGE, "a pack holds at most %d entries", WITS_MAX_ENTRIES);
    }
    wits_names* names = &pack->by_kind[entry.kind].names;
    if (!keep_entry(pack, &entry) || !WITS_RESERVE(&pack->allocator, pack->entries, pack->entries.count + 1) ||
        !WITS_RESERVE(&pack->allocator, pack->by_kind[entry.kind].entries, names->list.count + 1) ||
        wits_names_add(names, &pack->allocator, entry.name, strlen(entry.name)) < 0) {
        return wits_fail_memory(error);
    }
    pack->by_kind[entry.kind].entries.items[pack->by_kind[entry.kind].entries.count++] = pack->entries.count;
    pack->entries.items[pack->entries.count++] = entry;
    return WITS_OK;
}

int wits_pack_count(const wits_pack* pack) {
    return pack ? pack->entries.count : 0;
}

const char* wits_pack_name(const wits_pack* pack, int entry) {
    return entry >= 0 && entry < wits_pack_count(pack) ? pack->entries.items[entry].name : NULL;
}

size_t wits_pack_size(const wits_pack* pack, int entry) {
    return wits_pack_name(pack, entry) ? pack->entries.items[entry].size : 0;
}

wits_entry_kind wits_pack_kind(const wits_pack* pack, int entry) {
    return wits_pack_name(pack, entry) ? pack->entries.items[entry].kind : WITS_ENTRY_CHART;
}

static const wits_pack_entry* choose_entry(const wits_pack* pack, wits_entry_kind kind, const char* name,
                                           wits_error* error) {
    const char* what = wits_entry_kind_text(kind);
    const wits_pack_entry* chosen = NULL;
    wits_guess guess = {.wrong = name ? name : "", .length = name ? strlen(name) : 0};
    for (int i = 0; i < wits_pack_count(pack); i++) {
        const wits_pack_entry* entry = &pack->entries.items[i];
        if (entry->kind != kind) {
            continue;
        }
        wits_guess_offer(&guess, entry->name);
        if (!name && chosen) {
            wits_fail(error, WITS_INVALID, "this pack has more than one %s entry; name one, such as '%s' or '%s'", what,
                      chosen->name, entry->name);
            return NULL;
        }
        chosen = !name || strcmp(name, entry->name) == 0 ? entry : chosen;
    }
    if (!chosen && guess.best) {
        wits_fail_unknown(error, (wits_source){0}, what, &guess);
    } else if (!chosen) {
        wits_fail(error, WITS_INVALID, pack ? "this pack has no %s" : "there is no pack to take the %s from", what);
    }
    return chosen;
}

uint8_t* wits_pack_fetch(const wits_pack* pack, uint64_t offset, size_t size, const wits_allocator* allocator,
                         wits_error* error) {
    uint8_t* bytes = WITS_NEW(allocator, uint8_t, size);
    wits_status status = !bytes ? wits_fail_memory(error)
                         : size ? pack->read(offset, bytes, size, pack->context)
                                : WITS_OK;
    if (status && bytes) {
        wits_fail(error, status, "cannot read %lu bytes of this pack at byte %.0f", (unsigned long)size,
                  (double)offset);
        wits_release(allocator, bytes);
    }
    return status ? NULL : bytes;
}

void wits_check_block(wits_serializer* stream, const wits_pack_block* block, const uint8_t* bytes) {
    wits_serializer_require(stream, wits_checksum(bytes, (size_t)block->size) == block->checksum,
                            "its checksum is wrong");
}

wits_serializer* wits_pack_read_block(wits_block_reader* reader, const wits_pack* pack, const wits_pack_entry* entry,
                                      int block, const wits_allocator* allocator, wits_error* error) {
    *reader = (wits_block_reader){.entry = entry, .allocator = wits_allocator_or_default(allocator)};
    const wits_pack_block* place = entry ? &entry->blocks.items[block] : &(wits_pack_block){0};
    wits_error unread = {0};
    wits_error* cause = error ? error : &unread;
    if (entry && !entry->bytes) {
        reader->fetched = wits_pack_fetch(pack, entry->offset + (uint64_t)place->start, (size_t)place->size,
                                          &reader->allocator, cause);
    }
    const uint8_t* bytes = entry && entry->bytes ? (const uint8_t*)entry->bytes + place->start : reader->fetched;
    reader->stream =
        wits_serializer_from(bytes, (size_t)place->size, wits_formats[WITS_PACK_FILE].name, &reader->allocator, error);
    reader->stream.status = !entry ? WITS_INVALID : bytes ? WITS_OK : cause->status;
    if (reader->fetched) {
        wits_check_block(&reader->stream, place, bytes);
    }
    return &reader->stream;
}

wits_serializer* wits_pack_read_entry(wits_block_reader* reader, const wits_pack* pack, wits_entry_kind kind,
                                      const char* name, const wits_allocator* allocator, wits_error* error) {
    return wits_pack_read_block(reader, pack, choose_entry(pack, kind, name, error), 0, allocator, error);
}

wits_status wits_block_reader_close(wits_block_reader* reader) {
    wits_status status = wits_serializer_close(&reader->stream);
    wits_release(&reader->allocator, reader->fetched);
    return status;
}

void wits_end_block(wits_serializer* stream, wits_pack_blocks* blocks, int tile) {
    if (stream->status) {
        return;
    }
    int start = blocks->count ? blocks->items[blocks->count - 1].start + blocks->items[blocks->count - 1].size : 0;
    int size = stream->out->bytes.count - start;
    wits_pack_block block = {start, size, wits_checksum(stream->out->bytes.items + start, (size_t)size), tile};
    wits_serializer_had_memory(stream, WITS_PUSH(stream->allocator, *blocks, block));
}

void wits_serialize_line_column(wits_serializer* stream, wits_source* source, const char* file) {
    wits_serialize_int(stream, &source->line, 0, INT32_MAX);
    wits_serialize_int(stream, &source->column, 0, INT32_MAX);
    source->file = source->line > 0 ? file : NULL;
}
