// tinyobjloader, as a C call. It opens no file.
#pragma once

#include <wits/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/// Each callback returns false to stop.
typedef struct wits_obj_listener {
    void* context;
    bool (*vertex)(wits_vec3 point, void* context);
    /// One corner of a face, by its number as it is written. `place` counts the face's corners from 0.
    bool (*corner)(int vertex, int place, void* context);
} wits_obj_listener;

/// False if a callback stopped it, or there is no memory. A word that is not a number is read as 0, with no complaint.
bool wits_obj_parse(char* text, size_t length, const wits_obj_listener* listener);

#ifdef __cplusplus
}
#endif
