#include "base/base64.h"

#include <b64/cdecode.h>
#include <b64/cencode.h>
#include <string.h>

#define WHITE_SPACE " \t\r\n"

bool base64_decode(Arena *arena, const char *text, Bytes *bytes) {
    size_t length = strspn(text, "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/" WHITE_SPACE);
    char *decoded = ARENA_ARRAY(arena, char, length + 1);
    base64_decodestate state;
    base64_init_decodestate(&state);
    *bytes = (Bytes){(uint8_t *)decoded, (size_t)base64_decode_block(text, (int)length, decoded, &state)};
    /* The decoder passes over anything else, and over a last letter that makes no byte. */
    return !text[length + strspn(text + length, "=" WHITE_SPACE)] && state.step != step_b;
}

void base64_append(Text *text, Bytes bytes) {
    char *letters = ARENA_ARRAY(text->arena, char, 2 * bytes.size + 8);
    base64_encodestate state;
    base64_init_encodestate(&state);
    int count = base64_encode_block((const char *)bytes.data, (int)bytes.size, letters, &state);
    count += base64_encode_blockend(letters + count, &state);
    text_append(text, letters, (size_t)count);
}
