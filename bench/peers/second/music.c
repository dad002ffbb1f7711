#include "../port.h"

#define NEW_LENGTH 0x80
#define NEW_ENVELOPE 0xC0
#define AGAIN 0xFF
static STRIPED const u16 periods[12] = {1709, 1613, 1522, 1437, 1356, 1280, 1208, 1140, 1076, 1016, 959, 905};
static const u8 envelopes[32] = {15, 13, 11, 9, 7, 5, 3, 1, 4, 8, 12, 15, 12, 10, 8, 8,
                                 15, 8,  4,  2, 1, 0, 0, 0, 9, 9, 9,  9,  8,  8,  7, 6};
static const s8 vibrato[8] = {0, 2, 3, 2, 0, -2, -3, -2};

/* envelope is the offset of its row in envelopes[]. */
typedef struct {
    const u8 *start, *next;
    u16 period;
    u8 wait, duration, envelope, age;
} voice;
static STRIPED voice v[4];
static u8 song[4][40], registers[16];

static void read_note(u8 i) {
    const u8 *p = v[i].next;
    u8 code;
    while ((code = *p++) >= NEW_LENGTH) {
        if (code == AGAIN)
            p = v[i].start;
        else if (code >= NEW_ENVELOPE)
            v[i].envelope = (code & 3) * 8;
        else
            v[i].duration = (code & 3) + 1;
    }
    v[i].next = p;
    v[i].period = periods[code & 15] >> (code >> 4);
    v[i].wait = v[i].duration;
    v[i].age = 0;
}

NOINLINE void tick(void) {
#pragma unroll(full)
    for (u8 i = 0; i < 4; ++i) {
        if (!--v[i].wait) read_note(i);
        u8 age = v[i].age;
        u16 pitch = v[i].period + vibrato[age & 7];
        registers[i * 4] = 0x30 | envelopes[(u8)(v[i].envelope + age)];
        registers[i * 4 + 2] = (u8)pitch;
        registers[i * 4 + 3] = HI(pitch);
        if (age < 7) ++v[i].age;
    }
}

int main(void) {
    for (u8 n = 0; n < 4; ++n) {
        for (u8 m = 0; m < 39; ++m)
            if (m > 0 && rnd() < 80)
                song[n][m] = NEW_LENGTH + (rnd() >> 1);
            else {
                song[n][m] = rnd() % 12;
                song[n][m] += rnd() & 0x30;
            }
        song[n][39] = AGAIN;
        v[n].start = song[n];
        v[n].next = song[n];
        v[n].wait = 1;
        v[n].duration = 3;
    }
    for (u8 pass = 0; pass < 160; ++pass) {
        start_count();
        tick();
        stop_count();
        for (u8 n = 0; n < 16; ++n) mix(registers[n]);
    }
    finish();
    return 0;
}
