/* Fades and cycles the palette, and queues what changed, with the status bar's gauges, as packets for VBlank. */
#include "../port.h"
#define GAUGE_TILE 0xE0
static const u8 first[3] = {1, 9, 21}, last[3] = {3, 11, 23}, period[3] = {3, 5, 2};
static const u16 gauge_at[3] = {0x2044, 0x2064, 0x2054};
static u8 base[32], wanted[32], shown[32], wait[3], gauge[3], gauge_goal[3], queue[128], queue_end, length_at, frame;
static s8 level, level_goal;
static INLINE void open_packet(u16 address) {
    queue[queue_end] = HI(address);
    queue[queue_end + 1] = (u8)address;
    length_at = queue_end + 2;
    queue_end += 3;
}
static INLINE void put(u8 value) { queue[queue_end++] = value; }
static INLINE void close_packet(void) { queue[length_at] = queue_end - length_at - 1; }
static INLINE u8 shade(u8 colour, s8 steps) {
    s8 row;
    if ((colour & 15) >= 13) {
        row = steps - 1;
        colour = 0;
    } else
        row = (colour >> 4) + steps;
    if (row < 0) return 0x0F;
    if (row > 3) return 0x30;
    return (u8)row << 4 | (colour & 15);
}
static void run_cycles(void) {
    for (u8 c = 0; c < 3; ++c) {
        if (++wait[c] < period[c]) continue;
        wait[c] = 0;
        u8 saved = base[first[c]], end = last[c];
        for (u8 i = first[c]; i < end; ++i) base[i] = base[i + 1];
        base[end] = saved;
    }
}
static void run_fade(void) {
    u8 i;
    if (!(frame & 1)) {
        if (level < level_goal)
            ++level;
        else if (level > level_goal)
            --level;
    }
    if (level == 0)
        for (i = 0; i < 32; ++i) wanted[i] = base[i];
    else
        for (i = 0; i < 32; ++i) wanted[i] = shade(base[i], level);
    for (i = 4; i < 32; i += 4) wanted[i] = wanted[0];
}
static void queue_palette(void) {
    u8 i = 0;
    while (i < 32)
        if (wanted[i] == shown[i])
            ++i;
        else {
            open_packet(0x3F00 + i);
            do {
                put(wanted[i]);
                shown[i] = wanted[i];
                ++i;
            } while (i != 32 && wanted[i] != shown[i]);
            close_packet();
        }
}
static void queue_gauge(u8 g) {
    if (gauge[g] == gauge_goal[g]) return;
    if (gauge[g] < gauge_goal[g])
        ++gauge[g];
    else
        --gauge[g];
    u8 left = gauge[g];
    open_packet(gauge_at[g]);
    for (u8 cell = 0; cell < 8; ++cell)
        if (left >= 8) {
            put(GAUGE_TILE + 8);
            left -= 8;
        } else {
            put(GAUGE_TILE + left);
            left = 0;
        }
    close_packet();
}
NOINLINE void update(void) {
    queue_end = 0;
    run_cycles();
    run_fade();
    queue_palette();
    for (u8 g = 0; g < 3; ++g) queue_gauge(g);
    put(0xFF);
}
int main(void) {
    u8 n;
    for (n = 0; n < 32; ++n) base[n] = rnd() & 0x3F;
    for (frame = 0; frame < 80; ++frame) {
        if (!(frame & 7)) level_goal = (rnd() & 7) - 4;
        if (!(frame & 15))
            for (n = 0; n < 3; ++n) gauge_goal[n] = rnd() & 63;
        start_count();
        update();
        stop_count();
        for (n = 0; n < queue_end; ++n) mix(queue[n]);
    }
    finish();
    return 0;
}
