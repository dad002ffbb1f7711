#include "host/relative_path.h"

#include <limits.h>
#include <string.h>
#include <unistd.h>

#include "base/array.h"

typedef ARRAY(const char *) Steps;

static Steps steps_from_root(Arena *arena, const char *path) {
    char folder[PATH_MAX];
    if (*path != '/' && getcwd(folder, sizeof folder)) path = string_format(arena, "%s/%s", folder, path);
    Steps steps = {0};
    for (size_t length; *(path += strspn(path, "/")); path += length) {
        const char *step = string_format(arena, "%.*s", (int)(length = strcspn(path, "/")), path);
        if (!strcmp(step, ".."))
            steps.count -= steps.count > 0;
        else if (strcmp(step, ".") != 0)
            ARRAY_PUSH(arena, &steps, step);
    }
    return steps;
}

const char *path_from_folder_of(Arena *arena, const char *neighbour, const char *path) {
    Steps from = steps_from_root(arena, neighbour), to = steps_from_root(arena, path);
    uint32_t shared = 0;
    while (shared + 1 < MIN(from.count, to.count) && !strcmp(from.items[shared], to.items[shared])) shared++;
    Text way = {.arena = arena};
    for (uint32_t i = shared + 1; i < from.count; i++) text_printf(&way, "../");
    for (uint32_t i = shared; i < to.count; i++) text_printf(&way, i > shared ? "/%s" : "%s", to.items[i]);
    return text_string(&way);
}
