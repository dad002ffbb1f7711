#include "../port.h"

#define COLUMNS 24
#define ROWS 8
static char speech[120];
static u8 speech_length, box[ROWS * COLUMNS];

static INLINE u8 tile_of(char c) {
    if (c >= 'a' && c <= 'z') return c - 'a' + 36;
    if (c >= 'A' && c <= 'Z') return c - 'A' + 10;
    if (c >= '0' && c <= '9') return c - '0';
    if (c == '.') return 62;
    if (c == '!') return 63;
    return 64;
}

NOINLINE void wrap(const char *text, u8 length) {
    u8 row = 0, column = 0, at = 0;
    for (u8 i = 0; i < COLUMNS; ++i) {
#pragma unroll(full)
        for (u8 r = 0; r < ROWS; ++r) box[r * COLUMNS + i] = 0xFF;
    }
    while (at < length) {
        u8 stop = at;
        while (stop < length && text[stop] != ' ') ++stop;
        if ((u8)(column + stop - at) > COLUMNS) {
            row += COLUMNS;
            column = 0;
            if (row == ROWS * COLUMNS) return;
        }
        u8 to = row + column;
        column += stop - at + 1;
        while (at < stop) box[to++] = tile_of(text[at++]);
        ++at;
    }
}

int main(void) {
    for (u8 pass = 0; pass < 8; ++pass) {
        speech_length = 0;
        for (u8 n = 1; n <= 120; ++n) {
            u8 m = rnd();
            char c;
            if (m < 32 || n % 10 == 0)
                c = ' ';
            else if (m < 64)
                c = m + 12;
            else
                c = 'a' + m % 26;
            speech[speech_length++] = c;
        }
        start_count();
        wrap(speech, speech_length);
        stop_count();
        for (u8 n = 0; n < ROWS * COLUMNS; ++n) mix(box[n]);
    }
    finish();
    return 0;
}
