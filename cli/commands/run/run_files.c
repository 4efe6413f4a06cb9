// Loads and writes the saves and recordings of `wits run`.
#include "commands/run/run_files.h"

#include "common/output.h"

#include <wits/load_pack.h>

#include <errno.h>
#include <libgen.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define KEYFRAME_PERIOD (30 * WITS_SECOND)
#define MOST_MOVES_TOLD 10

static exit_status report_in(const char* path, wits_error* error) {
    blame_file(error, path);
    return report(error);
}

static void tell_who_moved(const char* path, wits_world* world) {
    int count = 0;
    const wits_displacement* moves = wits_crowd_displacements(wits_world_crowd(world), &count);
    for (int i = 0; i < count && i < MOST_MOVES_TOLD; i++) {
        const wits_displacement* move = &moves[i];
        fprintf(stderr,
                "%s: note: agent %u (%s) has moved to the nearest floor, from %.6g, %.6g, %.6g to %.6g, %.6g, %.6g\n",
                path, (unsigned)move->agent.index, wits_world_kind_name(world, wits_world_kind_of(world, move->agent)),
                move->from.x, move->from.y, move->from.z, move->to.x, move->to.y, move->to.z);
    }
    if (count > MOST_MOVES_TOLD) {
        fprintf(stderr, "%s: note: %d agents have moved in all, and --json lists them\n", path, count);
    }
}

static exit_status load_save(run_files* files, wits_world* world) {
    wits_error error;
    wits_status status = wits_buffer_read_as(files->bytes, files->load, WITS_SAVE_FILE, &error);
    const void* bytes = wits_buffer_bytes(files->bytes);
    size_t size = wits_buffer_size(files->bytes);
    status = status
                 ? status
                 : wits_world_load(world, bytes, size, files->allows_edits ? WITS_FIT_EDITED : WITS_FIT_EXACT, &error);
    exit_status outcome = status ? report_in(files->load, &error) : EXIT_DONE;
    if (status == WITS_INVALID && !files->allows_edits && !wits_world_load(world, bytes, size, WITS_FIT_EDITED, NULL)) {
        fputs("wits: note: it can be loaded with --edited\n", stderr);
    }
    if (!status) {
        tell_who_moved(files->load, world);
    }
    return outcome;
}

// A replay always allows edits, since its purpose is to find what an edit has changed.
static exit_status start_replay(run_files* files, wits_world* world) {
    wits_error error;
    if (!wits_buffer_read_as(files->bytes, files->replay, WITS_RECORDING_FILE, &error)) {
        files->player = wits_replay_open(wits_buffer_bytes(files->bytes), wits_buffer_size(files->bytes), NULL, &error);
    }
    if (!files->player || !wits_replay_seek(files->player, world, 0, WITS_FIT_EDITED, &error)) {
        return report_in(files->replay, &error);
    }
    if (wits_replay_is_cut_short(files->player)) {
        fprintf(stderr, "%s: warning: the recording was cut short after tick %d, and the rest of its run is lost\n",
                files->replay, wits_replay_tick_count(files->player));
    }
    return EXIT_DONE;
}

static bool is_same_file(const char* path, const char* other) {
    struct stat a, b;
    return other && (strcmp(path, other) == 0 ||
                     (stat(path, &a) == 0 && stat(other, &b) == 0 && a.st_dev == b.st_dev && a.st_ino == b.st_ino));
}

// Why a save or a recording cannot be written to a path, or NULL. It is checked early, since a run may be long.
static const char* why_unwritable(const char* path) {
    char folder[FILENAME_MAX];
    snprintf(folder, sizeof folder, "%s", path);
    struct stat found;
    if (strcmp(path, "-") == 0) {
        return "a save or a recording is written to a file";
    }
    if (stat(path, &found) != 0) {
        return access(dirname(folder), W_OK) == 0 ? NULL : strerror(errno);
    }
    return S_ISDIR(found.st_mode)                                     ? strerror(EISDIR)
           : wits_file_format_of(NULL, path) == WITS_FILE_FORMAT_PACK ? "that is a pack; choose another name"
                                                                      : NULL;
}

// For a save, `other_file` is the run's recording, and for a recording its save. It may be NULL.
static exit_status check_output(const char* path, const char* other_file) {
    const char* fault = !path                            ? NULL
                        : is_same_file(path, other_file) ? "one file cannot be both a save and a recording"
                                                         : why_unwritable(path);
    return fault ? refuse_output(&(output){.path = path}, fault) : check_output_name(path);
}

exit_status run_files_open(run_files* files, wits_world* world) {
    if (files->replay && (files->load || files->record)) {
        return refuse("--replay starts where its recording does, and cannot go with --load or --record");
    }
    if (files->allows_edits && !files->load && !files->replay) {
        return refuse("--edited is for a save; name one with --load");
    }
    wits_error error;
    files->bytes = wits_buffer_create(NULL, &error);
    exit_status status =
        files->bytes ? check_output(files->save, files->replay ? files->replay : files->record) : report(&error);
    status = status ? status : check_output(files->record, files->load);
    status = status || !files->load ? status : load_save(files, world);
    status = status || !files->replay ? status : start_replay(files, world);
    if (!status && files->record) {
        files->recorder = wits_recorder_create(files->record, NULL, &error);
        status = files->recorder ? EXIT_DONE : report(&error);
    }
    return status;
}

void run_files_release(run_files* files) {
    wits_recorder_destroy(files->recorder);
    wits_replay_destroy(files->player);
    wits_buffer_destroy(files->bytes);
}

exit_status run_files_after_step(run_files* files, wits_world* world, bool is_tick) {
    if (files->player && is_tick && !files->desync.status) {
        files->desync_tick++;
        wits_replay_check(files->player, world, &files->desync_agent, &files->desync);
        blame_file(&files->desync, files->replay);
    }
    wits_error error;
    wits_status status =
        files->recorder && is_tick ? wits_recorder_tick(files->recorder, world, NULL, 0, &error) : WITS_OK;
    if (!status && files->recorder && wits_world_time(world) >= files->keyframe_at) {
        files->keyframe_at = wits_world_time(world) + KEYFRAME_PERIOD;
        status = wits_recorder_keyframe(files->recorder, world, NULL, 0, &error);
    }
    return status ? report(&error) : EXIT_DONE;
}

exit_status run_files_save(run_files* files, wits_world* world) {
    wits_error error;
    wits_buffer* save = files->save ? wits_buffer_create(NULL, &error) : NULL;
    bool has_failed = files->save && (!save || wits_world_save(world, save, &error) ||
                                      wits_buffer_write_file(save, files->save, &error));
    wits_buffer_destroy(save);
    return has_failed ? report(&error) : EXIT_DONE;
}
