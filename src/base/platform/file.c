// The file calls of Windows and of POSIX, behind one interface. A game that uses no files links none of them.
#if !defined(_WIN32) && !defined(_XOPEN_SOURCE)
#define _XOPEN_SOURCE 700 // NOLINT(bugprone-reserved-identifier): for fsync and realpath
#define _DARWIN_C_SOURCE  // NOLINT(bugprone-reserved-identifier): for flock
#endif

#include "base/platform/file.h"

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
#include <sys/file.h>
#include <unistd.h>
#endif

#ifdef _WIN32

static bool widen_path(const char* path, wchar_t wide[WITS_LONGEST_PATH]) {
    if (MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, wide, WITS_LONGEST_PATH) > 0) {
        return true;
    }
    errno = GetLastError() == ERROR_INSUFFICIENT_BUFFER ? ENAMETOOLONG : EILSEQ;
    return false;
}

wits_file_info wits_stat_file(const char* path) {
    wchar_t wide[WITS_LONGEST_PATH];
    struct _stat64 found;
    return widen_path(path, wide) && _wstat64(wide, &found) == 0
               ? (wits_file_info){true, (found.st_mode & _S_IFMT) == _S_IFREG, found.st_mode & 0777, found.st_size}
               : (wits_file_info){0};
}

FILE* wits_open_to_read(const char* path) {
    wchar_t wide[WITS_LONGEST_PATH];
    return widen_path(path, wide) ? _wfopen(wide, L"rb") : NULL;
}

FILE* wits_open_to_write(const char* path) {
    wchar_t wide[WITS_LONGEST_PATH];
    return widen_path(path, wide) ? _wfopen(wide, L"wb") : NULL;
}

bool wits_read_at(FILE* file, uint64_t offset, void* bytes, size_t size) {
    OVERLAPPED place = {.Offset = (DWORD)offset, .OffsetHigh = (DWORD)(offset >> 32)};
    DWORD count = 0;
    return ReadFile((HANDLE)_get_osfhandle(_fileno(file)), bytes, (DWORD)size, &count, &place) && count == size;
}

// Windows refuses to remove a file that another program is writing.
void wits_remove_if_abandoned(const char* path) {
    wchar_t wide[WITS_LONGEST_PATH];
    if (widen_path(path, wide)) {
        _wremove(wide);
    }
}

bool wits_sync_file(FILE* file) {
    return _commit(_fileno(file)) == 0;
}

// Windows neither moves nor removes a file that is open.
bool wits_rename_and_close(FILE* file, const char* temp, const char* path) {
    wchar_t wide_temp[WITS_LONGEST_PATH];
    wchar_t wide_path[WITS_LONGEST_PATH];
    errno = EACCES;
    return fclose(file) == 0 && widen_path(temp, wide_temp) && widen_path(path, wide_path) &&
           MoveFileExW(wide_temp, wide_path, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH);
}

const char* wits_resolve_links(const char* path, char* resolved) {
    (void)resolved;
    return path;
}

FILE* wits_create_exclusive(const char* path, int mode) {
    wchar_t wide[WITS_LONGEST_PATH];
    int descriptor = widen_path(path, wide)
                         ? _wopen(wide, _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY, mode & (_S_IREAD | _S_IWRITE))
                         : -1;
    return descriptor < 0 ? NULL : _fdopen(descriptor, "wb");
}

#else

wits_file_info wits_stat_file(const char* path) {
    struct stat found;
    return stat(path, &found) == 0
               ? (wits_file_info){true, S_ISREG(found.st_mode), (int)(found.st_mode & 0777), found.st_size}
               : (wits_file_info){0};
}

FILE* wits_open_to_read(const char* path) {
    return fopen(path, "rb");
}

FILE* wits_open_to_write(const char* path) {
    return fopen(path, "wb");
}

bool wits_read_at(FILE* file, uint64_t offset, void* bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        ssize_t count = pread(fileno(file), (char*)bytes + done, size - done, (off_t)(offset + done));
        if (count == 0 || (count < 0 && errno != EINTR)) {
            return false;
        }
        done += count > 0 ? (size_t)count : 0;
    }
    return true;
}

// A temporary file is locked while it is being written, and the system releases the lock if the writer is killed. The
// lock's previous holder may have renamed or removed the file, so a new holder checks that the path still leads to it.
static bool is_file_at(int descriptor, const char* path) {
    struct stat opened, named;
    return fstat(descriptor, &opened) == 0 && stat(path, &named) == 0 && opened.st_dev == named.st_dev &&
           opened.st_ino == named.st_ino;
}

void wits_remove_if_abandoned(const char* path) {
    int descriptor = open(path, O_RDWR | O_NONBLOCK | O_CLOEXEC);
    descriptor = descriptor < 0 ? open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC)
                                : descriptor; // NFS locks only what it can write.
    if (descriptor >= 0 && flock(descriptor, LOCK_EX | LOCK_NB) == 0 && is_file_at(descriptor, path)) {
        unlink(path);
    }
    if (descriptor >= 0) {
        close(descriptor);
    }
}

bool wits_sync_file(FILE* file) {
    return fsync(fileno(file)) == 0;
}

bool wits_rename_and_close(FILE* file, const char* temp, const char* path) {
    bool is_renamed = rename(temp, path) == 0;
    int cause = errno;
    fclose(file);
    errno = cause;
    return is_renamed;
}

const char* wits_resolve_links(const char* path, char* resolved) {
    return realpath(path, resolved) ? resolved : path;
}

FILE* wits_create_exclusive(const char* path, int mode) {
    int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    // Until the file is locked, another writer may remove it as abandoned. If the file system has no locks, write
    // anyway.
    if (descriptor >= 0 &&
        (flock(descriptor, LOCK_EX | LOCK_NB) == 0 ? !is_file_at(descriptor, path) : errno == EWOULDBLOCK)) {
        close(descriptor);
        errno = EEXIST;
        return NULL;
    }
    return descriptor < 0 ? NULL : fdopen(descriptor, "wb");
}

#endif

wits_status wits_fail_file(wits_error* error, const char* path, const char* verb) {
    return wits_fail_at(error, WITS_IO, (wits_source){.file = path}, "cannot %s it: %s", verb, strerror(errno));
}
