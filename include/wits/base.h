// What every module shares: errors, memory, time, points and worker threads.
//
// Conventions, kept by all of Wits:
// - A call that makes an object returns it, or NULL. Other calls that can fail return a wits_status. A call that can
//   explain a failure takes a wits_error last, which may be NULL. Read the error only after a failure. Wits never
//   prints, exits or aborts.
// - Options are filled by their _init macro and then changed. They are copied, so they may live on the stack.
// - An id (a handle) is an index and a generation. A zeroed id is null, and the id of a removed thing is refused for
//   ever. Indexes are small and reused, so a game may keep its own arrays by them. An id is valid only for the object
//   that issued it: another object may mistake it for one of its own.
// - The caller destroys what a call makes, and destroying NULL does nothing. Any other pointer that Wits returns
//   belongs to its object, and lasts until the object is destroyed unless the call says otherwise. Wits keeps no
//   pointer to a text or an array that it is given, unless the call says so. Texts are UTF-8.
// - Any pointer may be NULL, any id stale, and any number NaN or infinite. The call is then refused, or gives 0, false,
//   -1 or NULL.
// - Objects are independent. Any number of threads may make calls that take an object as const; any other call needs
//   the object to itself. Adding an agent of a new radius changes the level, which other crowds may share. Call
//   wits_level_mesh first to make that change beforehand.
// - Lengths are in the game's own unit, angles in radians, and a float or a double of time in seconds. y is up, and the
//   ground is x, z.
// - A later release may add values to any enum, and fields to a struct that starts with a `size` or whose comment says
//   so. All other structs stay as they are.
#ifndef WITS_BASE_H
#define WITS_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define WITS_VERSION "0.1.0"

#ifdef __cplusplus
#define WITS_LINKAGE extern "C"
#else
#define WITS_LINKAGE extern
#endif

#if defined(__GNUC__) && !defined(_WIN32)
#define WITS_API WITS_LINKAGE __attribute__((visibility("default")))
#else
#define WITS_API WITS_LINKAGE
#endif

/// The library's WITS_VERSION. A shared library may be newer than these headers.
WITS_API const char* wits_version(void);

/// The size of a struct without its tail padding. A struct that starts with a `size` only grows at its end, so the size
/// tells a newer library which fields an older program has.
#define WITS_END_OF(type, last_field) (offsetof(type, last_field) + sizeof(((type*)0)->last_field))

/// Asks Wits to derive a setting from the others, so that the setting suits a game in any unit.
#define WITS_AUTO (-1)

typedef enum wits_status {
    WITS_OK = 0,
    WITS_INVALID = 1,   ///< An argument or a file is wrong.
    WITS_NO_MEMORY = 2, ///< The allocator refused.
    WITS_STALE_ID = 3,  ///< The id is null, or what it named was removed.
    WITS_TOO_LARGE = 4, ///< The input is past a stated limit.
    WITS_IO = 5,        ///< The system refused a file or a thread.
    WITS_FAILED = 6,    ///< A chart or an expression failed while running.
    WITS_CANCELLED = 7, ///< The game cancelled the work.
} wits_status;

/// A few words for a status, such as "out of memory".
WITS_API const char* wits_status_text(wits_status status);

/// The one of `names` that the first `length` bytes of `text` are most likely a misspelling of, by the rule behind the
/// library's own "did you mean". NULL if none is near.
WITS_API const char* wits_nearest_name(const char* text, size_t length, const char* const* names, int count);

/// A source position, for errors to point at. All zeros means no position.
typedef struct wits_source {
    const char* file;
    int line;   ///< From 1.
    int column; ///< From 1.
} wits_source;

typedef struct wits_error {
    wits_status status;
    int line;           ///< From 1, or 0 if the error has no line.
    int column;         ///< From 1, or 0.
    char file[1024];    ///< Empty if the error is in no file.
    char message[1024]; ///< The cause, in UTF-8.
} wits_error;

/// Where an object gets its memory. Wherever one is asked for, NULL means malloc and free. It is copied, and its
/// context must outlive the object. An object that was given workers may call its allocator from any of them.
typedef struct wits_allocator {
    void* (*allocate)(size_t size, void* context); ///< Aligned as malloc does, or NULL.
    void (*release)(void* memory, size_t size, void* context);
    void* context;
} wits_allocator;

typedef struct wits_vec3 {
    float x, y, z;
} wits_vec3;

/// An agent of a crowd, of a set of senses, or of a world, which has one id for all three.
typedef struct wits_agent_id {
    uint32_t index;
    uint32_t generation;
} wits_agent_id;

#define WITS_MAX_AGENTS 4000000

/// Game time. Milliseconds and ticks at 30, 60, 144 and 240 Hz are whole numbers of it, so time never drifts. C
/// silently converts seconds such as 0.016 to a wits_time of 0, so pass seconds through wits_time_from_seconds.
typedef int64_t wits_time;
#define WITS_SECOND ((wits_time)705600000)

/// The nearest time, clamped to 100 years either way. NaN gives 0.
WITS_API wits_time wits_time_from_seconds(double seconds);
WITS_API double wits_time_to_seconds(wits_time time);

/// A thread pool (job system) that objects may spread a step over. Results are the same with any number of threads, or
/// none. Several objects may share one pool if they are stepped in turn. The pool must outlive those objects.
typedef struct wits_workers wits_workers;

#define WITS_MAX_WORKERS 64

typedef void wits_task_fn(void* task);

typedef struct wits_workers_options {
    size_t size;
    const wits_allocator* allocator;
    int count; ///< Threads that work, the calling one included. Default 1.
    /// The game's own task system, in place of Wits's threads. `start_task` must arrange for `run(task)` to be called
    /// once, on any thread, before `finish_task` returns. `finish_task` gets the handle that `start_task` returned, and
    /// waits for that task. Both are called on the stepping thread, for up to `count` - 1 tasks at a time. No task
    /// waits for another.
    void* (*start_task)(wits_task_fn* run, void* task, void* context);
    void (*finish_task)(void* handle, void* context);
    void* context;
} wits_workers_options;

WITS_API void wits_workers_options_fill(wits_workers_options* options, size_t size);
#define wits_workers_options_init(options) \
    wits_workers_options_fill(options, WITS_END_OF(wits_workers_options, context))

WITS_API wits_workers* wits_workers_create(const wits_workers_options* options, wits_error* error);
WITS_API void wits_workers_destroy(wits_workers* workers);

#endif
