// What a file describes, for the commands that take more than one kind.
#pragma once

#include <wits/files.h>

typedef enum wits_file_kind {
    WITS_FILE_CHART, ///< Also any file that cannot be read, so that loading it says why.
    WITS_FILE_PUZZLE,
    WITS_FILE_SCENE,
    WITS_FILE_WAVES,
} wits_file_kind;

wits_file_kind wits_kind_of_file(const wits_files* files, const char* path);
