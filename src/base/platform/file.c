// All that libwits asks of a file system. A game that keeps its bytes elsewhere links none of it.
#if !defined(_WIN32) && !defined(_XOPEN_SOURCE)
#define _XOPEN_SOURCE 700 // NOLINT(bugprone-reserved-identifier): for fsync and realpath
#define _DARWIN_C_SOURCE  // NOLINT(bugprone-reserved-identifier): for flock
#endif

#include "base/platform/file.h"

#include "base/error.h"
#include "base/serialize/serializer.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <io.h>
#include <windows.h>
#else
#include <sys/file.h>
#include <unistd.h>
#endif

enum {
    LONGEST_PATH = 4096,
    READ_SIZE = 1 << 16,
    // A pipe tells no size, so all this is held before an endless one is refused. A save of a million agents fits.
    MOST_PIPED_BYTES = 400000000,
    DRAFT_NAMES_ALWAYS_SWEPT = 8, // As many programs at once are unlikely to have been killed saving one file.
};

#ifdef _WIN32

static bool widen_path(const char* path, wchar_t wide[LONGEST_PATH]) {
    if (MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, wide, LONGEST_PATH) > 0) {
        return true;
    }
    errno = GetLastError() == ERROR_INSUFFICIENT_BUFFER ? ENAMETOOLONG : EILSEQ;
    return false;
}

wits_file_facts wits_look_at_file(const char* path) {
    wchar_t wide[LONGEST_PATH];
    struct _stat64 found;
    return widen_path(path, wide) && _wstat64(wide, &found) == 0
               ? (wits_file_facts){true, (found.st_mode & _S_IFMT) == _S_IFREG, found.st_mode & 0777, found.st_size}
               : (wits_file_facts){0};
}

FILE* wits_open_to_read(const char* path) {
    wchar_t wide[LONGEST_PATH];
    return widen_path(path, wide) ? _wfopen(wide, L"rb") : NULL;
}

FILE* wits_open_to_write(const char* path) {
    wchar_t wide[LONGEST_PATH];
    return widen_path(path, wide) ? _wfopen(wide, L"wb") : NULL;
}

// The system refuses if another program is writing it.
static void remove_if_abandoned(const char* path) {
    wchar_t wide[LONGEST_PATH];
    if (widen_path(path, wide)) {
        _wremove(wide);
    }
}

static bool wait_for_disk(FILE* file) {
    return _commit(_fileno(file)) == 0;
}

// Windows neither moves nor removes a file that is open.
static bool rename_and_close(FILE* file, const char* draft, const char* path) {
    wchar_t wide_draft[LONGEST_PATH];
    wchar_t wide_path[LONGEST_PATH];
    errno = EACCES;
    return fclose(file) == 0 && widen_path(draft, wide_draft) && widen_path(path, wide_path) &&
           MoveFileExW(wide_draft, wide_path, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH);
}

static const char* follow_links(const char* path, char* room) {
    (void)room;
    return path;
}

static FILE* create_new_file(const char* path, int mode) {
    wchar_t wide[LONGEST_PATH];
    int number = widen_path(path, wide)
                     ? _wopen(wide, _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY, mode & (_S_IREAD | _S_IWRITE))
                     : -1;
    return number < 0 ? NULL : _fdopen(number, "wb");
}

#else

wits_file_facts wits_look_at_file(const char* path) {
    struct stat found;
    return stat(path, &found) == 0
               ? (wits_file_facts){true, S_ISREG(found.st_mode), (int)(found.st_mode & 0777), found.st_size}
               : (wits_file_facts){0};
}

FILE* wits_open_to_read(const char* path) {
    return fopen(path, "rb");
}

FILE* wits_open_to_write(const char* path) {
    return fopen(path, "wb");
}

// A draft is locked for as long as it is being written, and the system lets go of the lock if its writer is killed.
// Whoever held the lock before may have renamed or removed the file.
static bool is_file_at(int number, const char* path) {
    struct stat opened, named;
    return fstat(number, &opened) == 0 && stat(path, &named) == 0 && opened.st_dev == named.st_dev &&
           opened.st_ino == named.st_ino;
}

static void remove_if_abandoned(const char* path) {
    int number = open(path, O_RDWR | O_NONBLOCK | O_CLOEXEC);
    number = number < 0 ? open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC) : number; // NFS locks only what it can write.
    if (number >= 0 && flock(number, LOCK_EX | LOCK_NB) == 0 && is_file_at(number, path)) {
        unlink(path);
    }
    if (number >= 0) {
        close(number);
    }
}

static bool wait_for_disk(FILE* file) {
    return fsync(fileno(file)) == 0;
}

static bool rename_and_close(FILE* file, const char* draft, const char* path) {
    bool is_renamed = rename(draft, path) == 0;
    int cause = errno;
    fclose(file);
    errno = cause;
    return is_renamed;
}

static const char* follow_links(const char* path, char* room) {
    return realpath(path, room) ? room : path;
}

static FILE* create_new_file(const char* path, int mode) {
    int number = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    // Before it is locked, another writer may take it for abandoned. A file system with no locks is written anyway.
    if (number >= 0 && (flock(number, LOCK_EX | LOCK_NB) == 0 ? !is_file_at(number, path) : errno == EWOULDBLOCK)) {
        close(number);
        errno = EEXIST;
        return NULL;
    }
    return number < 0 ? NULL : fdopen(number, "wb");
}

#endif

static wits_status refuse_file(wits_error* error, const char* path, const char* verb) {
    return wits_fail_at(error, WITS_IO, (wits_source){.file = path}, "cannot %s it: %s", verb, strerror(errno));
}

wits_status wits_read_to_end(wits_buffer* buffer, FILE* file, const char* path, int64_t told_size, int most,
                             wits_error* error) {
    int64_t size = told_size;
    while (size <= most && !feof(file)) {
        if (!WITS_RESERVE(&buffer->allocator, buffer->bytes, size + READ_SIZE)) {
            return wits_fail_memory(error);
        }
        buffer->bytes.count += (int)fread(buffer->bytes.items + buffer->bytes.count, 1, READ_SIZE, file);
        if (ferror(file)) {
            return refuse_file(error, path, "read");
        }
        size = buffer->bytes.count > size ? buffer->bytes.count : size;
    }
    return size > most ? WITS_TOO_LARGE : WITS_OK;
}

static wits_status read_magic(wits_buffer* buffer, FILE* file, const char* path, const wits_format* format,
                              wits_error* error) {
    if (!WITS_RESERVE(&buffer->allocator, buffer->bytes, WITS_MAGIC_SIZE)) {
        return wits_fail_memory(error);
    }
    buffer->bytes.count = (int)fread(buffer->bytes.items, 1, WITS_MAGIC_SIZE, file);
    return ferror(file) ? refuse_file(error, path, "read")
                        : wits_require_magic(buffer->bytes.items, (size_t)buffer->bytes.count, format,
                                             (wits_source){.file = path}, error);
}

// `format` may be NULL, for any file.
static wits_status read_buffer(wits_buffer* buffer, const char* path, const wits_format* format, wits_error* error) {
    if (!buffer || !path) {
        return wits_fail(error, WITS_INVALID, "reading needs a buffer and a path");
    }
    buffer->bytes.count = 0;
    buffer->is_snapshot = false;
    FILE* file = wits_open_to_read(path);
    if (!file) {
        return refuse_file(error, path, "read");
    }
    wits_file_facts facts = wits_look_at_file(path);
    int most = facts.is_regular ? WITS_MAX_BUFFER_SIZE : MOST_PIPED_BYTES;
    wits_status status = format ? read_magic(buffer, file, path, format, error) : WITS_OK;
    status = status ? status : wits_read_to_end(buffer, file, path, facts.size, most, error);
    if (status == WITS_TOO_LARGE) {
        wits_fail_at(error, status, (wits_source){.file = path}, "it is over %d bytes%s", most,
                     facts.is_regular ? "" : ", the most from a pipe; put it in a file");
    }
    buffer->bytes.count = status ? 0 : buffer->bytes.count;
    fclose(file);
    return status;
}

wits_status wits_buffer_read_file(wits_buffer* buffer, const char* path, wits_error* error) {
    return read_buffer(buffer, path, NULL, error);
}

wits_status wits_buffer_read_as(wits_buffer* buffer, const char* path, wits_file_type type, wits_error* error) {
    return (unsigned)type <= WITS_PACK_FILE ? read_buffer(buffer, path, &wits_formats[type], error)
                                            : wits_fail(error, WITS_INVALID, "%d is not a wits_file_type", (int)type);
}

static bool fill_file(FILE* file, const wits_buffer* buffer) {
    size_t size = (size_t)buffer->bytes.count;
    return fwrite(buffer->bytes.items, 1, size, file) == size && fflush(file) == 0;
}

// A pipe or a device must not be replaced by a file.
static wits_status write_device(const wits_buffer* buffer, const char* path, wits_error* error) {
    FILE* device = wits_open_to_write(path);
    wits_status status = device && fill_file(device, buffer) ? WITS_OK : refuse_file(error, path, "write");
    return device && fclose(device) != 0 && !status ? refuse_file(error, path, "write") : status;
}

static bool name_draft(const char* path, int number, char* draft) {
    errno = ENAMETOOLONG;
    return snprintf(draft, LONGEST_PATH, "%s.%d.part", path, number) < LONGEST_PATH;
}

// Each writer takes the lowest number that is free, so the drafts of those that were killed are in a row.
static void sweep_drafts(const char* path, char* draft) {
    bool exists = true;
    for (int i = 0; (exists || i < DRAFT_NAMES_ALWAYS_SWEPT) && name_draft(path, i, draft); i++) {
        exists = wits_look_at_file(draft).exists;
        if (exists) {
            remove_if_abandoned(draft);
        }
    }
}

static FILE* open_draft(const char* path, int mode, char* draft) {
    sweep_drafts(path, draft);
    FILE* file = NULL;
    errno = EEXIST;
    for (int i = 0; !file && errno == EEXIST && name_draft(path, i, draft); i++) {
        file = create_new_file(draft, mode);
    }
    return file;
}

wits_status wits_buffer_write_file(const wits_buffer* buffer, const char* path, wits_error* error) {
    if (!buffer || !path || buffer->is_snapshot) {
        return wits_fail(error, WITS_INVALID, "writing needs a path, and a buffer that is no snapshot");
    }
    // A save that failed leaves its buffer empty, and that must not take the place of the player's last good one.
    if (buffer->bytes.count == 0) {
        return wits_fail_at(error, WITS_INVALID, (wits_source){.file = path},
                            "there is nothing to write: the buffer is new, or the call that was to fill it failed");
    }
    wits_file_facts old = wits_look_at_file(path);
    if (old.exists && !old.is_regular) {
        return write_device(buffer, path, error);
    }
    char real[LONGEST_PATH];
    char draft[LONGEST_PATH];
    const char* target = follow_links(path, real);
    FILE* file = open_draft(target, old.exists ? old.mode : 0666, draft);
    if (!file) {
        return refuse_file(error, path, "write");
    }
    bool is_filled = fill_file(file, buffer) && wait_for_disk(file);
    if (is_filled && rename_and_close(file, draft, target)) {
        return WITS_OK;
    }
    wits_status status = refuse_file(error, path, "write");
    if (!is_filled) {
        fclose(file);
    }
    remove_if_abandoned(draft);
    return status;
}
