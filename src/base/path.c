#include "base/path.h"

#include <string.h>
#include <strings.h>

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_folder(Arena *arena, const char *path) {
    return string_format(arena, "%.*s", (int)(path_name(path) - path), path);
}

const char *path_beside(Arena *arena, const char *neighbour, const char *name) {
    return string_format(arena, "%s%s", *name == '/' ? "" : path_folder(arena, neighbour), name);
}

const char *path_normal(Arena *arena, const char *path) {
    if (*path != '/') return path;
    char *normal = arena_alloc(arena, strlen(path) + 1, 1);
    size_t length = 0;
    while (*(path += strspn(path, "/"))) {
        size_t size = strcspn(path, "/");
        if (size == 2 && !strncmp(path, "..", size)) {
            while (length && normal[--length] != '/') continue;
        } else if (size != 1 || *path != '.') {
            normal[length++] = '/';
            memcpy(normal + length, path, size);
            length += size;
        }
        path += size;
    }
    normal[length] = 0;
    return length ? normal : "/";
}

const char *path_extension(const char *path) {
    const char *dot = strrchr(path, '.');
    return dot && !strchr(dot, '/') ? dot : path + strlen(path);
}

const char *path_with_extension(Arena *arena, const char *path, const char *extension) {
    return string_format(arena, "%.*s%s", (int)(path_extension(path) - path), path, extension);
}

bool path_has_extension(const char *path, const char *extension) {
    return !strcasecmp(path_extension(path), extension);
}

bool path_is_module(const char *path) {
    return path_has_extension(path, ".pas") || path_has_extension(path, ".nsp") || path_has_extension(path, ".pp");
}

bool path_is_source(const char *path) { return path_is_module(path) || path_has_extension(path, ".inc"); }
