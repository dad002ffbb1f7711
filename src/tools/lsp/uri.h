/* Files as the editor names them, and as the compiler does. */
#pragma once

#include "base/text.h"

/* What is not a file, such as `untitled:Untitled-1`, gets a path that no disk has. */
const char *uri_to_path(Arena *arena, const char *uri);
const char *path_to_uri(Arena *arena, const char *path);
