/* By RFC 8089: file:///home/a.pas, file:///C:/a.pas, and file://server/share/a.pas. */
#include "tools/lsp/uri.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/path.h"
#include "platform/paths.h"

static const char scheme[] = "file:", own_host[] = "//localhost/", no_host[] = "///";

static const char *unescaped(Arena *arena, const char *at) {
    Text text = {.arena = arena};
    for (; *at; at++) {
        char byte = *at;
        if (byte == '%' && isxdigit((unsigned char)at[1]) && isxdigit((unsigned char)at[2])) {
            byte = (char)strtol((char[]){at[1], at[2], 0}, NULL, 16);
            at += 2;
        }
        text_append(&text, &byte, 1);
    }
    return text_string(&text);
}

static const char *escaped(Arena *arena, const char *at, const char *kept) {
    Text text = {.arena = arena};
    for (; *at; at++) {
        unsigned char byte = (unsigned char)*at;
        text_printf(&text, isalnum(byte) || strchr("-._~", byte) || strchr(kept, byte) ? "%c" : "%%%02X", byte);
    }
    return text_string(&text);
}

static bool starts_with_drive(const char *path) { return isalpha((unsigned char)*path) && platform_root_length(path); }

const char *uri_to_path(Arena *arena, const char *uri) {
    const char *rest = strncasecmp(uri, scheme, strlen(scheme)) ? "" : uri + strlen(scheme);
    if (!strncasecmp(rest, own_host, strlen(own_host))) rest += strlen(own_host) - 1;
    if (!strncmp(rest, no_host, strlen(no_host))) rest += strlen(no_host) - 1;
    if (*rest == '/') {
        const char *path = unescaped(arena, rest);
        return path_normal(arena, path + starts_with_drive(path + 1));
    }
    const char *name = escaped(arena, uri, "");
    return string_format(arena, "/dev/null/%s%s", name, path_has_extension(name, ".nsp") ? "" : ".pas");
}

const char *path_to_uri(Arena *arena, const char *path) {
    if (starts_with_drive(path)) return string_format(arena, "file:///%.2s%s", path, escaped(arena, path + 2, "/"));
    return string_format(arena, "file:%s%s", strncmp(path, "//", 2) ? "//" : "", escaped(arena, path, "/"));
}
