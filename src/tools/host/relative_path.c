#include "tools/host/relative_path.h"

#include "base/path.h"
#include "platform/files.h"
#include "platform/paths.h"

static const char *absolute(Arena *arena, const char *path) {
    char folder[PLATFORM_PATH_BYTES];
    if (!path_is_absolute(path) && platform_working_folder(folder)) path = path_join(arena, folder, path);
    return path_normal(arena, path);
}

const char *path_from_folder_of(Arena *arena, const char *neighbour, const char *path) {
    const char *from = absolute(arena, neighbour), *to = absolute(arena, path);
    size_t shared = path_shared_length(from, to);
    /* No relative path leads to another drive. */
    if (shared < platform_root_length(to)) return to;
    while (shared && from[shared - 1] != '/') shared--;
    Text way = {.arena = arena};
    for (from += shared; *from; from++)
        if (*from == '/') text_printf(&way, "../");
    text_printf(&way, "%s", to + shared);
    return text_string(&way);
}
