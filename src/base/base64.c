#define _DEFAULT_SOURCE /* NOLINT: resolv.h needs BSD's types. */
#include "base/base64.h"

#include <resolv.h>
#include <string.h>

bool base64_decode(Arena *arena, const char *text, Bytes *bytes) {
    size_t room = strlen(text) + 1;
    uint8_t *decoded = ARENA_ARRAY(arena, uint8_t, room);
    int size = b64_pton(text, decoded, room);
    *bytes = (Bytes){decoded, size < 0 ? 0 : (size_t)size};
    return size >= 0;
}
