/* Files as the editor names them, and as the compiler does. */
#pragma once

#include "base/text.h"

/* What is not a file, such as `untitled:Untitled-1`, gets a path that no disk has. */
const char *uri_to_path(Arena *arena, const char *uri);
const char *path_to_uri(Arena *arena, const char *path);
/* Without `.`, `..` and doubled slashes, so that one file has one name. */
const char *path_normal(Arena *arena, const char *path);
/* Up to the last slash, which it keeps. */
const char *path_folder(Arena *arena, const char *path);
/* In any letter case. */
bool path_ends_with(const char *path, const char *ending);
/* By its ending: a program or a unit; and that or an include file. */
bool path_is_module(const char *path);
bool path_is_source(const char *path);
