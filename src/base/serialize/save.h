// What every kind of save shares: its frame, and the optional sections that follow its fixed part.
#pragma once

#include "base/serialize/serializer.h"

typedef enum wits_save_kind {
    WITS_SAVE_OF_WORLD,
    WITS_SAVE_OF_INSTANCES,
    WITS_SAVE_OF_CROWD,
    WITS_SAVE_OF_SENSES,
} wits_save_kind;

/// `object` is only tested for NULL, which is a fault.
wits_serializer wits_save_begin(const void* object, wits_save_kind kind, wits_buffer* save, wits_error* error);

/// The allocator is the object's, or NULL if there is none or it is a world's part. Both are faults.
wits_serializer wits_save_open(const wits_allocator* allocator, wits_save_kind kind, const void* bytes, size_t size,
                               wits_error* error);

/// The tags of sections, which are stored and so never change. Sections are coded in this order.
typedef enum wits_section {
    WITS_SECTION_LEVEL_CHANGES = 1, // Those that a crowd has yet to catch up with.
    WITS_SECTION_UNSTARTED = 2,     // The world has had no step. It is empty.
    WITS_SECTION_END,
} wits_section;

typedef void wits_section_fn(wits_serializer* stream, void* context);

/// Writes a section through `code` if it has content, or reads it if the save has it. State whose section is absent
/// stays zeroed, so zero must mean what a save from before that section meant.
void wits_serialize_section(wits_serializer* stream, wits_section tag, bool has_content, wits_section_fn* code,
                            void* context);

/// Fails unless all has been read. A section from a later release is refused, since passing over it would lose state.
wits_status wits_save_close(wits_serializer* stream);
