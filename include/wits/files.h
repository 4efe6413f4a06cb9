// Where the loaders get files, for a game that keeps them in memory or in its own archives.
//
//     wits_files files = {open_in_archive, close_in_archive, archive};
//     wits_scene_options options;
//     wits_scene_options_init(&options);
//     options.files = &files;
//     wits_scene* scene = wits_load_scene("scenes/keep.yaml", &options, &error);
#ifndef WITS_FILES_H
#define WITS_FILES_H

#include "base.h"

/// A virtual file system. Wherever one is asked for, NULL means the disk. A loader that is given one never reads the
/// disk: it asks for its own file, and for every include, chart, level, tileset, template and pack that the file names.
///
/// A name within a file is joined to that file's folder. Each "." and "folder/.." is then removed from the path, so an
/// archive can look it up as it is. A loader may ask for a file more than once, and only on the calling thread. A scene
/// copies this struct to reload its charts, so the context must outlive the scene.
typedef struct wits_files {
    /// Gives a whole file, which needs no closing NUL and must last until `close`. Returns WITS_OK, or else the status
    /// for the loader to report, which is WITS_IO if there is no such file.
    wits_status (*open)(const char* path, const void** bytes, size_t* size, void* context);
    /// Called after each `open` that succeeds, and before the next. May be NULL.
    void (*close)(const void* bytes, size_t size, void* context);
    void* context;
} wits_files;

#endif
