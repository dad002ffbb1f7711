/* A sandbox toy: sand sinks, water spreads and fire eats wood; changed cells go on a list for redrawing. */
#include "../port.h"
#define W 32
#define H 20
#define MAX_DIRTY 60
enum { AIR, WATER, GRAIN, FIRE, WOOD, STONE };
static u8 world[W * H], dirty_count, noise;
static STRIPED u16 dirty[MAX_DIRTY];
static INLINE u8 coin(void) {
    u8 bit = noise & 1;
    noise >>= 1;
    if (bit) noise ^= 0xB8;
    return bit;
}
static INLINE void change(u16 where, u8 stuff) {
    world[where] = stuff;
    if (dirty_count < MAX_DIRTY) {
        dirty[dirty_count] = 0x2080 + where;
        ++dirty_count;
    }
}
static INLINE bool sink(u16 from, u16 into) {
    u8 heavy = world[from], light = world[into];
    if (light >= heavy) return false;
    change(into, heavy);
    change(from, light);
    return true;
}
static void burn(u16 here) {
    static const s8 around[4] = {-W, -1, 1, W};
    for (u8 i = 0; i < 4; ++i) {
        u16 there = here + around[i];
        if (world[there] == WOOD && coin()) change(there, FIRE);
    }
    if (coin()) change(here, AIR);
}
NOINLINE void settle(void) {
    dirty_count = 0;
    for (u8 y = H - 2; y; --y) {
        u16 start = y * W;
        const u8 *row = world + start;
        for (u8 x = 1; x < W - 1; ++x) {
            u8 stuff = row[x];
            if (stuff == WATER || stuff == GRAIN) {
                u16 here = start + x;
                if (!sink(here, here + W)) {
                    u16 side = coin() ? here + 1 : here - 1;
                    if (!sink(here, side + W) && stuff == WATER) sink(here, side);
                }
            } else if (stuff == FIRE)
                burn(start + x);
        }
    }
}
NOINLINE u8 first_stuff(u16 at) {
    u8 n = rnd();
    if (at < W || at >= W * (H - 1) || (at + 1) % W < 2) return STONE;
    if (at >> 5 == 12 && n < 200) return WOOD;
    return n < 40 ? 1 + (n & 3) : AIR;
}
int main(void) {
    u16 at;
    noise = rnd() | 1;
    for (at = 0; at < W * H; ++at) world[at] = first_stuff(at);
    for (u8 step = 0; step < 12; ++step) {
        world[W + 8 + (rnd() & 15)] = GRAIN;
        start_count();
        settle();
        stop_count();
        for (u8 n = 0; n < dirty_count; ++n) mix_word(dirty[n]);
    }
    for (at = 0; at < W * H; ++at) mix(world[at]);
    finish();
    return 0;
}
