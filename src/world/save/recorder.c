// Writes a recording to a file.
#include "base/error.h"
#include "base/platform/file.h"
#include "world/save/recording.h"
#include "world/world.h"

#include <errno.h>
#include <stdio.h>

struct wits_recorder {
    wits_buffer frame, contents; // The second is a save, or a tick's marks.
    FILE* file;
    char* path;
    bool has_keyframe;
    wits_time time;   // The world's, at the last frame.
    wits_error fault; // The first. The ticks after one that is missing would mislead.
};

static wits_status refuse_recording(wits_error* error, const char* path) {
    return wits_fail_at(error, WITS_IO, (wits_source){.file = path}, "cannot write it: %s", strerror(errno));
}

wits_recorder* wits_recorder_create(const char* path, const wits_allocator* allocator, wits_error* error) {
    if (!path) {
        wits_fail(error, WITS_INVALID, "a recording needs a path");
        return NULL;
    }
    wits_allocator chosen = wits_allocator_or_default(allocator);
    wits_recorder* recorder = WITS_NEW(&chosen, wits_recorder, 1);
    if (recorder) {
        recorder->frame.allocator = recorder->contents.allocator = chosen;
        recorder->path = wits_copy_text(&chosen, path, strlen(path));
        recorder->file = recorder->path ? wits_open_to_write(path) : NULL;
    }
    if (!recorder || !recorder->file) {
        (void)(recorder && recorder->path ? refuse_recording(error, path) : wits_fail_memory(error));
        wits_recorder_destroy(recorder);
        return NULL;
    }
    return recorder;
}

void wits_recorder_destroy(wits_recorder* recorder) {
    if (!recorder) {
        return;
    }
    if (recorder->file) {
        fclose(recorder->file);
    }
    void* blocks[] = {recorder->frame.bytes.items, recorder->contents.bytes.items, recorder->path, recorder};
    for (int i = 0; i < WITS_COUNT_OF(blocks); i++) {
        wits_release(&recorder->frame.allocator, blocks[i]);
    }
}

static void write_frame(wits_recorder* recorder, const wits_world* world, wits_recorded_frame frame) {
    wits_serializer stream =
        wits_serializer_begin(&recorder->frame, &wits_formats[WITS_RECORDING_FILE], &recorder->fault);
    wits_serialize_recorded_frame(&stream, &frame);
    size_t size = wits_serializer_end(&stream) ? 0 : (size_t)recorder->frame.bytes.count;
    if (size && (fwrite(recorder->frame.bytes.items, 1, size, recorder->file) != size || fflush(recorder->file) != 0)) {
        refuse_recording(&recorder->fault, recorder->path);
    }
    recorder->time = world->time;
}

static wits_status tell_fault(const wits_recorder* recorder, wits_error* error) {
    if (error && recorder->fault.status) {
        *error = recorder->fault;
    }
    return recorder->fault.status;
}

wits_status wits_recorder_keyframe(wits_recorder* recorder, wits_world* world, const void* bytes, size_t size,
                                   wits_error* error) {
    if (!recorder || !world || (size && !bytes)) {
        return wits_fail(error, WITS_INVALID, "a keyframe needs a recorder, a world and its bytes");
    }
    if (!recorder->fault.status && !wits_world_save(world, &recorder->contents, &recorder->fault)) {
        write_frame(recorder, world,
                    (wits_recorded_frame){true, bytes, size, WITS_VERSION, recorder->contents.bytes.items,
                                          .save_size = (size_t)recorder->contents.bytes.count});
        recorder->has_keyframe = true;
    }
    return tell_fault(recorder, error);
}

wits_status wits_recorder_tick(wits_recorder* recorder, const wits_world* world, const void* input, size_t size,
                               wits_error* error) {
    if (recorder && recorder->fault.status) {
        return tell_fault(recorder, error);
    }
    if (!recorder || !world || (size && !input) || !recorder->has_keyframe || world->time < recorder->time) {
        return wits_fail(error, WITS_INVALID,
                         "a tick needs a recorder, its input, and a world that has been stepped on from a keyframe");
    }
    wits_recorded_frame frame = {false, input, size, .elapsed = world->time - recorder->time,
                                 .marks_size = 2 * (size_t)world->agents.count};
    if (WITS_RESERVE(&recorder->contents.allocator, recorder->contents.bytes, 2 * world->agents.count)) {
        frame.marks = recorder->contents.bytes.items;
        frame.digest = wits_world_mark_agents(world, recorder->contents.bytes.items);
        write_frame(recorder, world, frame);
    } else {
        wits_fail_memory(&recorder->fault);
    }
    return tell_fault(recorder, error);
}
