// A save file's kind, and its tagged optional sections.
#include "base/serialize/save.h"

static const char* const save_kind_names[] = {"a world", "chart instances", "a crowd", "senses"};

wits_serializer wits_save_begin(const void* object, wits_save_kind kind, wits_buffer* save, wits_error* error) {
    wits_serializer stream = wits_serializer_begin(save, &wits_formats[WITS_SAVE_FILE], error);
    if (!object) {
        wits_serializer_fail(&stream, WITS_INVALID, "this save needs %s", save_kind_names[kind]);
    }
    wits_serialize_int(&stream, &(int){(int)kind}, 0, WITS_SAVE_OF_SENSES);
    return stream;
}

wits_serializer wits_save_open(const wits_allocator* allocator, wits_save_kind kind, const void* bytes, size_t size,
                               wits_error* error) {
    wits_serializer stream = wits_serializer_open(bytes, size, NULL, &wits_formats[WITS_SAVE_FILE], allocator, error);
    int saved = 0;
    wits_serialize_int(&stream, &saved, 0, WITS_SAVE_OF_SENSES);
    if (!allocator) {
        wits_serializer_fail(&stream, WITS_INVALID, "loading needs %s%s", save_kind_names[kind],
                             kind == WITS_SAVE_OF_WORLD ? "" : ", and not a world's");
    } else if (saved != (int)kind) {
        wits_serializer_fail(&stream, WITS_INVALID, "this is a save of %s, and not of %s", save_kind_names[saved],
                             save_kind_names[kind]);
    }
    return stream;
}

void wits_take_fit(wits_serializer* stream, wits_fit fit) {
    if (fit != WITS_FIT_EXACT && fit != WITS_FIT_EDITED) {
        wits_serializer_fail(stream, WITS_INVALID, "%d is not a wits_fit", (int)fit);
    }
    stream->takes_other_level = fit == WITS_FIT_EDITED;
}

static void write_section(wits_serializer* stream, uint32_t tag, wits_section_fn* code, void* context) {
    wits_serialize_u32(stream, &tag);
    wits_serialize_cell(stream, &(uint32_t){0});
    int start = stream->out->bytes.count;
    code(stream, context);
    if (!stream->status) {
        wits_patch_size(stream->out, start - 4, stream->out->bytes.count - start);
    }
}

// Of the next section, or 0 if there is none.
static uint32_t peek_at_tag(const wits_serializer* stream) {
    wits_serializer ahead = *stream;
    ahead.error = NULL;
    uint32_t tag = 0;
    wits_serialize_u32(&ahead, &tag);
    return tag;
}

static void read_section(wits_serializer* stream, wits_section_fn* code, void* context) {
    uint32_t size = 0;
    wits_serialize_u32(stream, &(uint32_t){0});
    wits_serialize_cell(stream, &size);
    const uint8_t* start = stream->at;
    code(stream, context);
    wits_serializer_require(stream, (size_t)(stream->at - start) == size, "a section has the wrong size");
}

void wits_serialize_section(wits_serializer* stream, wits_section tag, bool has_content, wits_section_fn* code,
                            void* context) {
    if (wits_is_reading(stream)) {
        if (peek_at_tag(stream) == tag) {
            read_section(stream, code, context);
        }
    } else if (has_content && wits_is_hashing(stream)) {
        wits_serialize_u32(stream, &(uint32_t){tag});
        code(stream, context);
    } else if (has_content && !stream->status) {
        write_section(stream, tag, code, context);
    }
}

typedef struct agent_section_job {
    const wits_agent_section* section;
    void* owner;
    const uint32_t* generations;
    int count;
} agent_section_job;

static bool is_live_in(const agent_section_job* job, int index) {
    return job->section->has_game_ids ? job->generations[index] != 0 : job->generations[index] & 1;
}

// The first agent from `index` on that has content, or the count.
static int next_with_content(const agent_section_job* job, int index) {
    while (index < job->count && !(is_live_in(job, index) && job->section->has_content(job->owner, index))) {
        index++;
    }
    return index;
}

// Each agent's fields follow the gap from the last agent's index. A gap of 0 ends them.
static void serialize_agents_with_content(wits_serializer* stream, void* context) {
    const agent_section_job* job = context;
    for (int index = -1;;) {
        int next = wits_is_reading(stream) ? job->count : next_with_content(job, index + 1);
        int gap = next < job->count ? next - index : 0;
        wits_serialize_int(stream, &gap, 0, job->count - 1 - index);
        index += gap;
        if (gap == 0 || !wits_serializer_require(stream, is_live_in(job, index), "a section names no agent")) {
            return;
        }
        job->section->serialize(stream, job->owner, index);
    }
}

void wits_serialize_agent_section(wits_serializer* stream, const wits_agent_section* section, void* owner,
                                  const uint32_t* generations, int count) {
    if (stream->is_raw && section->is_copied_raw) {
        return;
    }
    agent_section_job job = {section, owner, generations, count};
    bool has_content = !wits_is_reading(stream) && next_with_content(&job, 0) < count;
    wits_serialize_section(stream, section->tag, has_content, serialize_agents_with_content, &job);
}

wits_status wits_save_close(wits_serializer* stream) {
    uint32_t tag = peek_at_tag(stream);
    if (tag >= WITS_SECTION_END && stream->version > 1) {
        wits_serializer_fail(stream, WITS_INVALID, "this save has a section %u, which needs a later Wits than %s",
                             (unsigned)tag, WITS_VERSION);
    }
    return wits_serializer_close(stream);
}
