#include "base/path.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "platform/paths.h"

static bool is_separator(char character) { return character && strchr(platform_separators, character); }

const char *path_name(const char *path) {
    const char *name = path + strlen(path), *earliest = path + platform_root_length(path);
    while (name > earliest && !is_separator(name[-1])) name--;
    return name;
}

const char *path_folder(Arena *arena, const char *path) {
    return string_format(arena, "%.*s", (int)(path_name(path) - path), path);
}

const char *path_trimmed(Arena *arena, const char *path) {
    size_t length = strlen(path);
    while (length > platform_root_length(path) && is_separator(path[length - 1])) length--;
    return string_format(arena, "%.*s", (int)length, path);
}

const char *path_join(Arena *arena, const char *folder, const char *name) {
    return string_format(arena, "%s%s%s", folder, *path_name(folder) ? "/" : "", name);
}

bool path_is_absolute(const char *path) { return platform_root_length(path) != 0; }

const char *path_beside(Arena *arena, const char *neighbour, const char *name) {
    char *slashed = (char *)string_format(arena, "%s", name);
    for (char *at = slashed; (at = strchr(at, '\\'));) *at = '/';
    return path_is_absolute(slashed) ? slashed : string_format(arena, "%s%s", path_folder(arena, neighbour), slashed);
}

const char *path_normal(Arena *arena, const char *path) {
    size_t root = platform_root_length(path), length = 0;
    if (!root) return path;
    char *normal = arena_alloc(arena, strlen(path) + 1, 1);
    for (; length < root; length++) normal[length] = is_separator(path[length]) ? '/' : path[length];
    for (path += root; *(path += strspn(path, platform_separators));) {
        size_t size = strcspn(path, platform_separators);
        if (size == 2 && !strncmp(path, "..", size)) {
            while (length > root && normal[--length] != '/') continue;
        } else if (size != 1 || *path != '.') {
            if (length > root) normal[length++] = '/';
            memcpy(normal + length, path, size);
            length += size;
        }
        path += size;
    }
    normal[length] = 0;
    return normal;
}

static int folded(char character) { return platform_ignores_case ? tolower((unsigned char)character) : character; }

size_t path_shared_length(const char *first, const char *second) {
    size_t length = 0;
    while (first[length] && folded(first[length]) == folded(second[length])) length++;
    return length;
}

bool path_equals(const char *first, const char *second) {
    size_t length = path_shared_length(first, second);
    return !first[length] && !second[length];
}

const char *path_extension(const char *path) {
    const char *dot = strrchr(path_name(path), '.');
    return dot ? dot : path + strlen(path);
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
