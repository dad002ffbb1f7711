#include "tools/lsp/uri.h"

#include <string.h>
#include <strings.h>
#include <uriparser/Uri.h>

#include "base/path.h"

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
    return string_format(arena, "/dev/null/%s%s", path, path_has_extension(path, ".nsp") ? "" : ".pas");
}

const char *path_to_uri(Arena *arena, const char *path) {
    char *uri = arena_alloc(arena, sizeof "file://" + 3 * strlen(path), 1);
    uriUnixFilenameToUriStringA(path, uri);
    return uri;
}
