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
    enum { STEP_BYTES = 1024 };
    char letters[2 * STEP_BYTES];
    base64_encodestate state;
    base64_init_encodestate(&state);
    for (size_t at = 0; at < bytes.size; at += STEP_BYTES) {
        int size = bytes.size - at < STEP_BYTES ? (int)(bytes.size - at) : STEP_BYTES;
        text_append(text, letters, (size_t)base64_encode_block((const char *)bytes.data + at, size, letters, &state));
    }
    text_append(text, letters, (size_t)base64_encode_blockend(letters, &state));
}
