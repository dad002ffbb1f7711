/* Sound effects share four channels by priority; each runs a small script of tones, sweeps, fades and repeats,
   and only the registers that changed are sent. */
#include "../port.h"
enum { END, TONE, LEVEL, SWEEP, DECAY, DUTY, LOOP, WAIT = 0x80 };
static const u8 coin[] = {DUTY, 2, LEVEL, 200, TONE, 0x70, 0, WAIT + 4, TONE, 0x54, 0, DECAY, 12, WAIT + 16, END};
static const u8 jump[] = {DUTY, 1, LEVEL, 160, TONE, 0xA0, 1, SWEEP, 244, DECAY, 6, WAIT + 18, END};
static const u8 alarm[] = {LEVEL, 255,      TONE, 0xC0, 0, SWEEP, 9,  WAIT + 3, SWEEP,
                           247,   WAIT + 3, LOOP, 5,    9, DECAY, 60, END};
static const u8 thud[] = {LEVEL, 240, TONE, 0x40, 3, SWEEP, 90, WAIT + 9, END};
static const u8 boom[] = {LEVEL, 255, TONE, 8, 0, DECAY, 7, SWEEP, 1, WAIT + 1, SWEEP, 0, WAIT + 3, LOOP, 6, 9, END};
static const u8 *const scripts[5] = {coin, jump, alarm, thud, boom};
static const u8 allowed[5] = {3, 3, 6, 4, 8}, rank[5] = {2, 1, 4, 2, 3};
static STRIPED const u8 *next[4];
static STRIPED u16 period[4];
static s8 sweep[4];
static u8 priority[4], delay[4], level[4], decay[4], duty[4], loops[4], sent[16], out_reg[12], out_value[12], out_count;
NOINLINE void play(u8 e) {
    u8 best = 255, lowest = rank[e] + 1, mask = allowed[e];
    for (u8 c = 0; c < 4; ++c, mask >>= 1)
        if ((mask & 1) && priority[c] < lowest) {
            best = c;
            lowest = priority[c];
        }
    if (best == 255) return;
    period[best] = 0;
    sweep[best] = 0;
    delay[best] = 0;
    level[best] = 0;
    decay[best] = 0;
    duty[best] = 0;
    loops[best] = 0;
    next[best] = scripts[e];
    priority[best] = rank[e];
}
static void interpret(u8 c) {
    const u8 *p = next[c];
    u8 op;
    do {
        op = *p++;
        switch (op) {
        case END:
            priority[c] = 0;
            level[c] = 0;
            return;
        case TONE:
            period[c] = p[0] | p[1] << 8;
            p += 2;
            break;
        case LEVEL: level[c] = *p++; break;
        case SWEEP: sweep[c] = *p++; break;
        case DECAY: decay[c] = *p++; break;
        case DUTY: duty[c] = *p++ << 6; break;
        case LOOP: {
            u8 times = p[0], back = p[1];
            p += 2;
            if (++loops[c] < times)
                p -= back;
            else
                loops[c] = 0;
            break;
        }
        }
    } while (op < WAIT);
    next[c] = p;
    delay[c] = op - WAIT;
}
static INLINE void send(u8 reg, u8 value) {
    if (sent[reg] == value) return;
    sent[reg] = value;
    out_reg[out_count] = reg;
    out_value[out_count] = value;
    ++out_count;
}
NOINLINE void update(void) {
    out_count = 0;
    for (u8 c = 0; c < 4; ++c)
        if (priority[c]) {
            if (!delay[c])
                interpret(c);
            else {
                --delay[c];
                period[c] = (period[c] + sweep[c]) & 0x7FF;
                level[c] = level[c] > decay[c] ? level[c] - decay[c] : 0;
            }
            send(c * 4, duty[c] | 0x30 | level[c] >> 4);
            send(c * 4 + 2, (u8)period[c]);
            send(c * 4 + 3, HI(period[c]));
        }
}
int main(void) {
    for (u16 frame = 0; frame < 500; ++frame) {
        u8 request = rnd() & 15;
        start_count();
        if (request < 5) play(request);
        update();
        stop_count();
        for (u8 n = 0; n < out_count; ++n) {
            mix(out_reg[n]);
            mix(out_value[n]);
        }
    }
    finish();
    return 0;
}
