#include "platform/paths.h"

#include <ctype.h>
#include <string.h>

const char platform_separators[] = "/\\";
const bool platform_ignores_case = true;
const bool platform_shell_has_single_quotes = false;

static bool is_separator(char character) { return character == '/' || character == '\\'; }

size_t platform_root_length(const char *path) {
    if (isalpha((unsigned char)path[0]) && path[1] == ':') return is_separator(path[2]) ? 3 : 2;
    if (!is_separator(path[0]) || !is_separator(path[1])) return is_separator(path[0]);
    /* \\server\share\, and \\?\C:\ has the same shape. */
    size_t length = 2;
    for (int part = 0; part < 2; part++) {
        length += strcspn(path + length, platform_separators);
        length += is_separator(path[length]);
    }
    return length;
}
