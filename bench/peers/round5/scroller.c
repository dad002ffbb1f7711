/* Builds a side-scroller's columns from a list of level objects as the camera moves, with tiles and attributes. */
#include "../port.h"
#define ROWS 13
#define SLOTS 4
#define OBJECTS 60
enum { SKY, SOIL, TURF, BRICK, COIN, PIPE_LEFT, PIPE_RIGHT, ROCK };
enum { LEDGE, COINS, PIPE, STAIRS, PIT, TOWER };
static const u8 corners[32] = {0x00, 0x10, 0x12, 0x20, 0x30, 0x40, 0x42, 0x50, 0x00, 0x11, 0x10,
                               0x21, 0x31, 0x40, 0x42, 0x51, 0x00, 0x11, 0x13, 0x20, 0x32, 0x41,
                               0x43, 0x52, 0x00, 0x10, 0x11, 0x21, 0x33, 0x41, 0x43, 0x53};
static const u8 colours[8] = {0, 1, 2, 1, 3, 2, 2, 1};
static u8 level[2 * OBJECTS + 1], shape[SLOTS], row[SLOTS], left[SLOTS], done[SLOTS], column[ROWS];
static u8 attributes[128], strip[2 * ROWS], wait;
static STRIPED u16 solid[32];
static const u8 *cursor;
static u16 strip_address, camera, built;
static void start_objects(void) {
    while (!wait && cursor[0] != 0xFF) {
        u8 head = cursor[0], body = cursor[1];
        wait = head & 3;
        for (u8 s = 0; s < SLOTS; ++s)
            if (!left[s]) {
                row[s] = head >> 4;
                shape[s] = body >> 4;
                left[s] = body & 15;
                done[s] = 0;
                break;
            }
        cursor += 2;
    }
    if (wait) --wait;
}
static INLINE void fill(u8 top, u8 bottom, u8 block) {
    for (u8 r = top; r <= bottom; ++r) column[r] = block;
}
static void build_column(void) {
    fill(0, ROWS - 3, SKY);
    column[ROWS - 2] = TURF;
    column[ROWS - 1] = SOIL;
    start_objects();
    for (u8 s = 0; s < SLOTS; ++s)
        if (left[s]) {
            switch (shape[s]) {
            case LEDGE: column[row[s]] = BRICK; break;
            case COINS:
                if (column[row[s]] == SKY) column[row[s]] = COIN;
                break;
            case PIPE:
                if (!done[s]) {
                    fill(row[s], ROWS - 3, PIPE_LEFT);
                    left[s] = 2;
                } else
                    fill(row[s], ROWS - 3, PIPE_RIGHT);
                break;
            case STAIRS: fill(ROWS - 3 - done[s], ROWS - 3, ROCK); break;
            case PIT: fill(ROWS - 2, ROWS - 1, SKY); break;
            case TOWER: fill(row[s] + (done[s] & 1), ROWS - 3, BRICK); break;
            }
            ++done[s];
            --left[s];
        }
}
static void record_column(u8 x) {
    u16 bits = 0;
    u8 base = ((x & 16) << 2) + ((x & 15) >> 1) + 8, side = (x & 1) << 1;
    for (u8 r = 0; r < ROWS; ++r) {
        u8 block = column[r], at = base + ((r & 14) << 2), shift = ((r & 1) << 2) + side;
        bits <<= 1;
        if (block != SKY && block != COIN) bits |= 1;
        attributes[at] = (attributes[at] & ~(u8)(3 << shift)) | (u8)(colours[block] << shift);
    }
    solid[x] = bits;
}
static void build_strip(void) {
    u8 x = built & 63, half = (x & 1) << 4;
    if (!half) {
        build_column();
        record_column(x >> 1);
    }
    for (u8 r = 0; r < ROWS; ++r) {
        u8 at = half + column[r];
        strip[2 * r] = corners[at];
        strip[2 * r + 1] = corners[at + 8];
    }
    strip_address = (x & 32 ? 0x2480 : 0x2080) + (x & 31);
    ++built;
}
NOINLINE void update(void) {
    if (camera >> 3 >= built) build_strip();
}
int main(void) {
    u8 n;
    for (n = 0; n < 2 * OBJECTS; n += 2) {
        level[n] = 0x20 + (rnd() & 0x73);
        u8 kind = rnd() % 6 << 4;
        level[n + 1] = kind + 1 + (rnd() & 7);
    }
    level[2 * OBJECTS] = 0xFF;
    cursor = level;
    while (built < 170) {
        camera += 4 + (rnd() & 3);
        start_count();
        update();
        stop_count();
        mix_word(strip_address);
        for (n = 0; n < 2 * ROWS; ++n) mix(strip[n]);
    }
    for (n = 0; n < 128; ++n) mix(attributes[n]);
    for (n = 0; n < 32; ++n) mix_word(solid[n]);
    finish();
    return 0;
}
