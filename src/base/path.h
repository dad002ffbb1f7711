/* File names as text. Nothing here looks at a disk. An extension includes its dot, and matches in any letter case. */
#pragma once

#include "base/text.h"

/* What follows the last slash. */
const char *path_name(const char *path);
/* Up to the last slash, which it keeps; or "". */
const char *path_folder(Arena *arena, const char *path);
/* `name` as a file in the folder of `neighbour` means it: an absolute one stays as it is. */
const char *path_beside(Arena *arena, const char *neighbour, const char *name);
/* An absolute path without `.`, `..` and doubled slashes, so that one file has one name. Any other stays as it is. */
const char *path_normal(Arena *arena, const char *path);

/* Points into the path: at the last dot of its name, or else at its end. */
const char *path_extension(const char *path);
bool path_has_extension(const char *path, const char *extension);
const char *path_with_extension(Arena *arena, const char *path, const char *extension);
/* By its extension: a program or a unit; and that or an include file. */
bool path_is_module(const char *path);
bool path_is_source(const char *path);
