/* File names as text, as this system spells them. Nothing here looks at a disk. An extension includes its dot, and
 * matches in any letter case. */
#pragma once

#include "base/text.h"

/* What follows the last separator. */
const char *path_name(const char *path);
/* Up to the last separator, which it keeps; or "". */
const char *path_folder(Arena *arena, const char *path);
/* Without the separators at its end, unless they make it a root. */
const char *path_trimmed(Arena *arena, const char *path);
/* `name` inside `folder`. */
const char *path_join(Arena *arena, const char *folder, const char *name);
/* `name` as a file in the folder of `neighbour` means it: an absolute one stays as it is. That file may come from
 * Windows, so a backslash in `name` is a separator on every system. */
const char *path_beside(Arena *arena, const char *neighbour, const char *name);
bool path_is_absolute(const char *path);
/* An absolute path with '/' for each separator and no `.` or `..`, so that one file has one name. Any other stays as it
 * is. */
const char *path_normal(Arena *arena, const char *path);
/* Of two normal paths: how many characters at the start are the same to this system. */
size_t path_shared_length(const char *first, const char *second);
bool path_equals(const char *first, const char *second);

/* Points into the path: at the last dot of its name, or else at its end. */
const char *path_extension(const char *path);
bool path_has_extension(const char *path, const char *extension);
const char *path_with_extension(Arena *arena, const char *path, const char *extension);
/* By its extension: a program or a unit; and that or an include file. */
bool path_is_module(const char *path);
bool path_is_source(const char *path);
