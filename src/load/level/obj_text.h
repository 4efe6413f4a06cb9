// The text of an .obj file, made fit for a parser that reads a bad number as 0 and knows no continued lines.
#pragma once

#include "load/text/text_file.h"

#define WITS_MAX_FACE_CORNERS 4096
#define WITS_MAX_OBJ_VERTICES 12000000 // Three for each triangle that can be baked.

/// Copies a file's vertices and faces to `plain`, which has room for the whole text, each to the offset that it has in
/// the file. Everything else but the ends of statements becomes blanks. Refuses a vertex or a face that is malformed.
wits_status wits_obj_text_clean(const wits_text_file* file, char* plain, wits_error* error);

/// The offset in a cleaned text of one corner of a face, both counted from 0.
size_t wits_obj_text_corner(const char* plain, int face, int corner);
