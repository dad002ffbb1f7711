/* For a file that names another, and may be moved with it. */
#pragma once

#include "base/text.h"

/* The way to `path` from the folder of the file `neighbour`. Neither has to exist, so links are not followed. */
const char *path_from_folder_of(Arena *arena, const char *neighbour, const char *path);
