#include "../port.h"

enum { SILENT, ATTACK, DECAY, SUSTAIN, RELEASE };
static const u8 rise[4] = {128, 30, 255, 70}, fall[4] = {20, 6, 40, 12}, hold[4] = {150, 200, 60, 110};
static const u8 fade[4] = {24, 10, 30, 16}, duty[4] = {0x80, 0x40, 0x00, 0xC0}, depth[4] = {2, 3, 0, 1};
static const u8 rate[4] = {20, 14, 0, 33}, glide[4] = {0, 12, 0, 40};
static const u16 octave[12] = {1709, 1613, 1523, 1437, 1356, 1280, 1208, 1140, 1076, 1016, 959, 905};
static const s8 wave[16] = {0, 2, 3, 4, 4, 4, 3, 2, 0, -2, -3, -4, -4, -4, -3, -2};

typedef struct {
    u8 phase, patch, level, gate, wobble;
    u16 period, goal;
} voice;
static STRIPED voice v[4];
static u8 regs[16], master;

NOINLINE void note_on(u8 c, u8 key, u8 patch, u8 frames) {
    v[c].patch = patch;
    v[c].goal = octave[key % 12] >> (key / 12);
    if (v[c].phase == SILENT || !glide[patch]) v[c].period = v[c].goal;
    v[c].phase = ATTACK;
    v[c].gate = frames;
    v[c].wobble = 0;
}

static INLINE void step_envelope(u8 c, u8 p) {
    switch (v[c].phase) {
    case ATTACK:
        if (v[c].level >= (u8)(255 - rise[p])) {
            v[c].level = 255;
            v[c].phase = DECAY;
        } else
            v[c].level += rise[p];
        break;
    case DECAY:
        if ((u8)(v[c].level - hold[p]) <= fall[p]) {
            v[c].level = hold[p];
            v[c].phase = SUSTAIN;
        } else
            v[c].level -= fall[p];
        break;
    case RELEASE:
        if (v[c].level <= fade[p]) {
            v[c].level = 0;
            v[c].phase = SILENT;
        } else
            v[c].level -= fade[p];
        break;
    }
    if (v[c].gate && !--v[c].gate && v[c].phase != SILENT) v[c].phase = RELEASE;
}

static INLINE void step_glide(u8 c, u8 speed) {
    if (v[c].period < v[c].goal) {
        v[c].period += speed;
        if (v[c].period > v[c].goal) v[c].period = v[c].goal;
    } else if (v[c].period > v[c].goal) {
        v[c].period -= speed;
        if (v[c].period < v[c].goal) v[c].period = v[c].goal;
    }
}

NOINLINE void update(void) {
#pragma unroll(full)
    for (u8 c = 0; c < 4; ++c) {
        u8 base = c * 4;
        if (v[c].phase == SILENT)
            regs[base] = 0x30;
        else {
            u8 p = v[c].patch;
            step_envelope(c, p);
            step_glide(c, glide[p]);
            u16 pitch = v[c].period;
            if (v[c].phase >= SUSTAIN) {
                v[c].wobble += rate[p];
                pitch += (s8)((u8)wave[v[c].wobble >> 4] * depth[p]);
            }
            regs[base] = duty[p] | 0x30 | (u8)((v[c].level >> 4) * master) >> 4;
            regs[base + 2] = (u8)pitch;
            regs[base + 3] = HI(pitch) & 7;
        }
    }
}

int main(void) {
    for (u8 frame = 0; frame < 240; ++frame) {
        master = 16 - (frame >> 5);
        u8 note = rnd() & 31, style = rnd();
        start_count();
        if (style < 48) note_on(style & 3, note, (style >> 2) & 3, 8 + (style >> 1));
        update();
        stop_count();
        for (u8 n = 0; n < 16; ++n) mix(regs[n]);
    }
    finish();
    return 0;
}
