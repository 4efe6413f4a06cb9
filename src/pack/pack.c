// A pack's list of entries: adding, finding, writing and opening.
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
    *pack = (wits_pack){.allocator = chosen, .version = wits_formats[WITS_PACK_FILE].version};
    return pack;
}

void wits_pack_destroy(wits_pack* pack) {
    if (!pack) {
        return;
    }
    for (int i = 0; i < pack->blocks.count; i++) {
        wits_release(&pack->allocator, pack->blocks.items[i]);
    }
    for (int kind = 0; kind < WITS_COUNT_OF(pack->by_kind); kind++) {
        wits_names_release(&pack->by_kind[kind].names, &pack->allocator);
        wits_release(&pack->allocator, pack->by_kind[kind].entries.items);
    }
    wits_release(&pack->allocator, pack->blocks.items);
    wits_release(&pack->allocator, pack->entries.items);
    wits_release(&pack->allocator, pack);
}

const wits_pack_entry* wits_pack_find(const wits_pack* pack, wits_entry_kind kind, const char* name) {
    int number = wits_names_find(&pack->by_kind[kind].names, name, strlen(name));
    return number < 0 ? NULL : &pack->entries.items[pack->by_kind[kind].entries.items[number]];
}

wits_status wits_pack_add(wits_pack* pack, wits_pack_entry entry, wits_error* error) {
    if (pack->entries.count == WITS_MAX_ENTRIES) {
        return wits_fail(error, WITS_TOO_LARGE, "a pack holds at most %d entries", WITS_MAX_ENTRIES);
    }
    size_t name_size = strlen(entry.name) + 1;
    char* block = WITS_NEW(&pack->allocator, char, name_size + entry.size);
    if (!block || !WITS_PUSH(&pack->allocator, pack->blocks, block)) {
        wits_release(&pack->allocator, block);
        return wits_fail_memory(error);
    }
    entry.name = memcpy(block, entry.name, name_size);
    entry.bytes = memcpy(block + name_size, entry.bytes, entry.size);
    wits_names* names = &pack->by_kind[entry.kind].names;
    if (!WITS_RESERVE(&pack->allocator, pack->entries, pack->entries.count + 1) ||
        !WITS_RESERVE(&pack->allocator, pack->by_kind[entry.kind].entries, names->list.count + 1) ||
        wits_names_add(names, &pack->allocator, entry.name, name_size - 1) < 0) {
        return wits_fail_memory(error);
    }
    pack->by_kind[entry.kind].entries.items[pack->by_kind[entry.kind].entries.count++] = pack->entries.count;
    pack->entries.items[pack->entries.count++] = entry;
    return WITS_OK;
}

static void serialize_entry(wits_serializer* stream, wits_pack_entry* entry) {
    WITS_SERIALIZE_WHOLE(stream, wits_entry_kind, entry->kind, 0, WITS_ENTRY_SCENE);
    wits_serialize_name(stream, &entry->name);
    wits_serialize_blob(stream, &entry->bytes, &entry->size);
}

wits_status wits_pack_write(const wits_pack* pack, wits_buffer* buffer, wits_error* error) {
    wits_serializer stream = wits_serializer_begin(buffer, &wits_formats[WITS_PACK_FILE], error);
    wits_serialize_count(&stream, &(int){pack->entries.count}, WITS_MAX_ENTRIES);
    for (int i = 0; i < pack->entries.count; i++) {
        wits_pack_entry entry = pack->entries.items[i];
        serialize_entry(&stream, &entry);
    }
    return wits_serializer_end(&stream);
}

wits_pack* wits_pack_open(const void* bytes, size_t size, const wits_allocator* allocator, wits_error* error) {
    wits_pack* pack = wits_pack_create(allocator, error);
    if (!pack) {
        return NULL;
    }
    wits_serializer stream =
        wits_serializer_open(bytes, size, NULL, &wits_formats[WITS_PACK_FILE], &pack->allocator, error);
    pack->version = stream.version;
    int count = 0;
    wits_serialize_count(&stream, &count, WITS_MAX_ENTRIES);
    for (int i = 0; !stream.status && i < count; i++) {
        wits_pack_entry entry = {0};
        serialize_entry(&stream, &entry);
        if (!stream.status && wits_serializer_require(&stream, !wits_pack_find(pack, entry.kind, entry.name),
                                                      "two entries have one name")) {
            wits_serializer_note(&stream, wits_pack_add(pack, entry, error));
        }
    }
    if (wits_serializer_close(&stream)) {
        wits_pack_destroy(pack);
        return NULL;
    }
    return pack;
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

wits_serializer wits_pack_read_entry(const wits_pack* pack, wits_entry_kind kind, const char* name,
                                     const wits_allocator* allocator, wits_error* error) {
    const wits_pack_entry* entry = choose_entry(pack, kind, name, error);
    wits_serializer stream = wits_serializer_from(entry ? entry->bytes : NULL, entry ? entry->size : 0,
                                                  wits_formats[WITS_PACK_FILE].name, allocator, error);
    stream.status = entry ? WITS_OK : WITS_INVALID;
    stream.version = entry ? pack->version : 0;
    return stream;
}

void wits_serialize_line_column(wits_serializer* stream, wits_source* source, const char* file) {
    wits_serialize_int(stream, &source->line, 0, INT32_MAX);
    wits_serialize_int(stream, &source->column, 0, INT32_MAX);
    source->file = source->line > 0 ? file : NULL;
}
