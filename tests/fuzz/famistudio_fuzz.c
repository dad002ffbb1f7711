// The files that FamiStudio saves, played and packed. A change to deflated bytes seldom means anything, so an input
// that lacks the signature is a byte of version and then the plain stream, and is deflated here.
// Seed: tests/assets/tunes/*.fms
#include <string.h>

#include "tunes.h"

static void append_number(Text *file, size_t number, size_t size) {
    for (size_t i = 0; i < size; i++) text_append(file, &(uint8_t){(uint8_t)(number >> 8 * i)}, 1);
}

void fuzz_one(const Fuzz *fuzz) {
    Bytes input = fuzz->content;
    if (input.size < strlen(FS_SIGNATURE) || !memcmp(input.data, FS_SIGNATURE, strlen(FS_SIGNATURE))) {
        try_tunes(fuzz, input);
        return;
    }
    size_t size = MIN(input.size - 1, (size_t)UINT16_MAX);
    Text file = {.arena = fuzz->arena};
    text_printf(&file, FS_SIGNATURE);
    append_number(&file, *input.data, 4);
    append_number(&file, size, 4);
    /* One last block, stored as it is. */
    append_number(&file, 1, 1);
    append_number(&file, size, 2);
    append_number(&file, ~size, 2);
    text_append(&file, input.data + 1, size);
    try_tunes(fuzz, text_bytes(&file));
}
