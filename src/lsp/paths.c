#include "lsp/paths.h"

#include <string.h>
#include <strings.h>
#include <uriparser/Uri.h>

static const char scheme[] = "file:", own_host[] = "//localhost/";

const char *uri_to_path(Arena *arena, const char *uri) {
    bool is_file = !strncasecmp(uri, scheme, strlen(scheme));
    const char *rest = is_file ? uri + strlen(scheme) : "";
    if (!strncasecmp(rest, own_host, strlen(own_host))) rest += strlen(own_host) - 1;
    char *path = arena_alloc(arena, 3 * strlen(uri) + 1, 1);
    if (*rest == '/') {
        uriUriStringToUnixFilenameA(rest, path);
        return path_normal(arena, path);
    }
    uriEscapeA(uri, path, URI_FALSE, URI_FALSE);
    return string_format(arena, "/dev/null/%s%s", path, path_ends_with(path, ".nsp") ? "" : ".pas");
}

const char *path_to_uri(Arena *arena, const char *path) {
    char *uri = arena_alloc(arena, sizeof "file://" + 3 * strlen(path), 1);
    uriUnixFilenameToUriStringA(path, uri);
    return uri;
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

const char *path_folder(Arena *arena, const char *path) {
    const char *slash = strrchr(path, '/');
    return string_format(arena, "%.*s", slash ? (int)(slash + 1 - path) : 0, path);
}

bool path_ends_with(const char *path, const char *ending) {
    size_t length = strlen(path), size = strlen(ending);
    return length >= size && !strcasecmp(path + length - size, ending);
}

bool path_is_module(const char *path) {
    return path_ends_with(path, ".pas") || path_ends_with(path, ".nsp") || path_ends_with(path, ".pp");
}

bool path_is_source(const char *path) { return path_is_module(path) || path_ends_with(path, ".inc"); }
