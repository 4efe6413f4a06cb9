// The recorder: writes a recording frame by frame, through the game's callback or to a file.
#include "base/error.h"
#include "base/platform/file.h"
#include "world/save/recording.h"
#include "world/world.h"

#include <errno.h>
#include <stdio.h>

struct wits_recorder {
    wits_buffer frame, contents; // `contents` is a save, or a tick's short digests.
    wits_write_fn* write;
    void* context;
    FILE* file; // NULL unless it writes to a file.
    char* path;
    bool has_keyframe;
    wits_time time;         // The world's, at the last frame.
    wits_error first_error; // The first error. It sticks, since the ticks after a missing one would mislead.
};

static wits_status refuse_recording(wits_error* error, const char* path) {
    return wits_fail_at(error, WITS_IO, (wits_source){.file = path}, "cannot write it: %s", strerror(errno));
}

wits_recorder* wits_recorder_create_with(wits_write_fn* write, void* context, const wits_allocator* allocator,
                                         wits_error* error) {
    if (!write) {
        wits_fail(error, WITS_INVALID, "a recording needs a function to write it");
        return NULL;
    }
    wits_allocator chosen = wits_allocator_or_default(allocator);
    wits_recorder* recorder = WITS_NEW(&chosen, wits_recorder, 1);
    if (!recorder) {
        wits_fail_memory(error);
        return NULL;
    }
    *recorder =
        (wits_recorder){.frame.allocator = chosen, .contents.allocator = chosen, .write = write, .context = context};
    return recorder;
}

static bool write_to_file(const void* bytes, size_t size, void* context) {
    wits_recorder* recorder = context;
    if (fwrite(bytes, 1, size, recorder->file) != size || fflush(recorder->file) != 0) {
        refuse_recording(&recorder->first_error, recorder->path);
    }
    return !recorder->first_error.status;
}

wits_recorder* wits_recorder_create(const char* path, const wits_allocator* allocator, wits_error* error) {
    if (!path) {
        wits_fail(error, WITS_INVALID, "a recording needs a path");
        return NULL;
    }
    wits_recorder* recorder = wits_recorder_create_with(write_to_file, NULL, allocator, error);
    if (!recorder) {
        return NULL;
    }
    recorder->context = recorder;
    recorder->path = wits_copy_text(&recorder->frame.allocator, path, strlen(path));
    recorder->file = recorder->path ? wits_open_to_write(path) : NULL;
    if (!recorder->file) {
        (void)(recorder->path ? refuse_recording(error, path) : wits_fail_memory(error));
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
        wits_serializer_begin(&recorder->frame, &wits_formats[WITS_RECORDING_FILE], &recorder->first_error);
    wits_serialize_recorded_frame(&stream, &frame);
    size_t size = wits_serializer_end(&stream) ? 0 : (size_t)recorder->frame.bytes.count;
    if (size && !recorder->write(recorder->frame.bytes.items, size, recorder->context) &&
        !recorder->first_error.status) {
        wits_fail(&recorder->first_error, WITS_IO, "the game's function could not write the recording");
    }
    recorder->time = world->time;
}

static wits_status return_first_error(const wits_recorder* recorder, wits_error* error) {
    if (error && recorder->first_error.status) {
        *error = recorder->first_error;
    }
    return recorder->first_error.status;
}

wits_status wits_recorder_keyframe(wits_recorder* recorder, wits_world* world, const void* bytes, size_t size,
                                   wits_error* error) {
    if (!recorder || !world || (size && !bytes)) {
        return wits_fail(error, WITS_INVALID, "a keyframe needs a recorder, a world and its bytes");
    }
    if (!recorder->first_error.status && !wits_world_save(world, &recorder->contents, &recorder->first_error)) {
        write_frame(recorder, world,
                    (wits_recorded_frame){true, bytes, size, WITS_VERSION, recorder->contents.bytes.items,
                                          .save_size = (size_t)recorder->contents.bytes.count});
        recorder->has_keyframe = true;
    }
    return return_first_error(recorder, error);
}

wits_status wits_recorder_tick(wits_recorder* recorder, const wits_world* world, const void* input, size_t size,
                               wits_error* error) {
    if (recorder && recorder->first_error.status) {
        return return_first_error(recorder, error);
    }
    if (!recorder || !world || (size && !input) || !recorder->has_keyframe || world->time < recorder->time) {
        return wits_fail(error, WITS_INVALID,
                         "a tick needs a recorder, its input, and a world that has been stepped on from a keyframe");
    }
    wits_recorded_frame frame = {false, input, size, .elapsed = world->time - recorder->time,
                                 .short_digests_size = 2 * (size_t)world->agents.count};
    if (WITS_RESERVE(&recorder->contents.allocator, recorder->contents.bytes, 2 * world->agents.count)) {
        frame.short_digests = recorder->contents.bytes.items;
        frame.digest = wits_tick_digest(world, recorder->contents.bytes.items);
        write_frame(recorder, world, frame);
    } else {
        wits_fail_memory(&recorder->first_error);
    }
    return return_first_error(recorder, error);
}
