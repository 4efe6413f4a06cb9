// All that libwits asks of a file system. A game that keeps its bytes elsewhere links none of it.
#if !defined(_WIN32) && !defined(_XOPEN_SOURCE)
#define _XOPEN_SOURCE 700 // NOLINT(bugprone-reserved-identifier): for fsync and realpath
#endif

#include "base/file.h"

#include "base/error.h"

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
#include <unistd.h>
#endif

enum {
    LONGEST_PATH = 4096,
    READ_SIZE = 1 << 16,
    // A pipe tells no size, so all this is held before an endless one is refused. A save of a million agents fits.
    MOST_PIPED_BYTES = 400000000,
    MOST_DRAFT_NAMES = 1000,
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

static void remove_file(const char* path) {
    wchar_t wide[LONGEST_PATH];
    if (widen_path(path, wide)) {
        _wremove(wide);
    }
}

static bool wait_for_disk(FILE* file) {
    return _commit(_fileno(file)) == 0;
}

static bool replace_file(const char* draft, const char* path) {
    wchar_t wide_draft[LONGEST_PATH];
    wchar_t wide_path[LONGEST_PATH];
    errno = EACCES;
    return widen_path(draft, wide_draft) && widen_path(path, wide_path) &&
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

static void remove_file(const char* path) {
    remove(path);
}

static bool wait_for_disk(FILE* file) {
    return fsync(fileno(file)) == 0;
}

static bool replace_file(const char* draft, const char* path) {
    return rename(draft, path) == 0;
}

static const char* follow_links(const char* path, char* room) {
    return realpath(path, room) ? room : path;
}

static FILE* create_new_file(const char* path, int mode) {
    int number = open(path, O_WRONLY | O_CREAT | O_EXCL, mode);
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

wits_status wits_buffer_read_file(wits_buffer* buffer, const char* path, wits_error* error) {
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
    wits_status status = wits_read_to_end(buffer, file, path, facts.size, most, error);
    if (status == WITS_TOO_LARGE) {
        wits_fail_at(error, status, (wits_source){.file = path}, "it is over %d bytes%s", most,
                     facts.is_regular ? "" : ", the most from a pipe; put it in a file");
    }
    buffer->bytes.count = status ? 0 : buffer->bytes.count;
    fclose(file);
    return status;
}

// Keeps the errno of the first call to fail.
static bool fill_and_close(FILE* file, const wits_buffer* buffer, bool waits) {
    size_t size = (size_t)buffer->bytes.count;
    bool is_filled = (size == 0 || fwrite(buffer->bytes.items, 1, size, file) == size) && fflush(file) == 0 &&
                     (!waits || wait_for_disk(file));
    int cause = errno;
    bool is_closed = fclose(file) == 0;
    errno = is_filled ? errno : cause;
    return is_filled && is_closed;
}

// A draft that a crash left behind, or that another program is writing, is left alone.
static FILE* open_draft(const char* path, int mode, char* draft) {
    FILE* file = NULL;
    errno = EEXIST;
    for (int i = 0; !file && errno == EEXIST && i < MOST_DRAFT_NAMES; i++) {
        errno = ENAMETOOLONG;
        file =
            snprintf(draft, LONGEST_PATH, "%s.%d.part", path, i) < LONGEST_PATH ? create_new_file(draft, mode) : NULL;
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
        FILE* device = wits_open_to_write(path); // A pipe or a device must not be replaced by a file.
        return device && fill_and_close(device, buffer, false) ? WITS_OK : refuse_file(error, path, "write");
    }
    char real[LONGEST_PATH];
    char draft[LONGEST_PATH];
    const char* target = follow_links(path, real);
    FILE* file = open_draft(target, old.exists ? old.mode : 0666, draft);
    if (file && fill_and_close(file, buffer, true) && replace_file(draft, target)) {
        return WITS_OK;
    }
    wits_status status = refuse_file(error, path, "write");
    if (file) {
        remove_file(draft);
    }
    return status;
}
