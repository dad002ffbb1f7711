#include "tools/host/relative_path.h"

#include <limits.h>
#include <unistd.h>

#include "base/path.h"

static const char *absolute(Arena *arena, const char *path) {
    char folder[PATH_MAX];
    if (*path != '/' && getcwd(folder, sizeof folder)) path = string_format(arena, "%s/%s", folder, path);
    return path_normal(arena, path);
}

const char *path_from_folder_of(Arena *arena, const char *neighbour, const char *path) {
    const char *from = absolute(arena, neighbour), *to = absolute(arena, path);
    size_t shared = 0;
    for (size_t i = 0; from[i] && from[i] == to[i]; i++)
        if (from[i] == '/') shared = i + 1;
    Text way = {.arena = arena};
    for (from += shared; *from; from++)
        if (*from == '/') text_printf(&way, "../");
    text_printf(&way, "%s", to + shared);
    return text_string(&way);
}
