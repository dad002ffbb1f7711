/* A dancing game: arrows come off a chart and scroll up four lanes, presses are judged, and the sprites are built. */
#include "../port.h"
#define RING 8
#define LEAD 48
#define CHART 96
enum { PERFECT, GREAT, GOOD, MISS };
static const u8 worth[4] = {50, 30, 10, 0};
static const s8 life_change[4] = {4, 2, 0, -5};
static u8 chart[CHART], head[4], tail[4], flash[4], oam[256], tally[4];
static STRIPED u16 due[4 * RING];
static u16 now;
static unsigned long score;
static u8 chart_at, chart_wait, held, pad, combo, life, used, last_used;
static void read_chart(void) {
    if (chart_wait) {
        --chart_wait;
        return;
    }
    u8 entry = chart[chart_at];
    if (++chart_at == CHART) chart_at = 0;
    chart_wait = 7 + (entry >> 6);
    for (u8 l = 0; l < 4; ++l) {
        if (entry & 1) {
            due[(u8)(l * RING + tail[l])] = now + LEAD;
            tail[l] = (tail[l] + 1) & (RING - 1);
        }
        entry >>= 1;
    }
}
static void award(u8 grade) {
    ++tally[grade];
    if (grade == MISS)
        combo = 0;
    else if (combo < 99)
        ++combo;
    score += (u16)worth[grade] * (u8)(1 + (combo >> 1));
    s16 new_life = (s16)life + life_change[grade];
    life = new_life < 0 ? 0 : new_life > 200 ? 200 : new_life;
}
static void judge(u8 l, u8 pressed) {
    if (flash[l]) --flash[l];
    if (head[l] == tail[l]) return;
    s8 early = due[(u8)(l * RING + head[l])] - now;
    if (early < -5)
        award(MISS);
    else if (pressed && early <= 5) {
        u8 off = early < 0 ? -early : early;
        award(off < 2 ? PERFECT : off < 4 ? GREAT : GOOD);
        flash[l] = 6;
    } else
        return;
    head[l] = (head[l] + 1) & (RING - 1);
}
static INLINE void add_sprite(u8 x, u8 y, u8 tile, u8 attr) {
    u8 at = used;
    oam[at] = y;
    oam[at + 1] = tile;
    oam[at + 2] = attr;
    oam[at + 3] = x;
    used = at + 4;
}
static void draw(void) {
    used = 0;
    for (u8 l = 0; l < 4; ++l) {
        u8 x = 80 + l * 24;
        add_sprite(x, 40, 0x10 + l, flash[l] >> 1);
        for (u8 i = head[l]; i != tail[l]; i = (i + 1) & (RING - 1)) {
            u8 when = due[(u8)(l * RING + i)], ahead = when + 6 - (u8)now;
            add_sprite(x, 22 + ahead * 3, 0x20 + l, when >> 2 & 3);
        }
    }
    if (combo >= 2) {
        add_sprite(200, 100, 0x30 + combo / 10, 0);
        add_sprite(208, 100, 0x30 + combo % 10, 0);
    }
    for (u8 i = used; i < last_used; i += 4) oam[i] = 0xF0;
    last_used = used;
}
NOINLINE void tick(void) {
    ++now;
    u8 fresh = pad & ~held;
    held = pad;
    read_chart();
    for (u8 l = 0; l < 4; ++l) {
        judge(l, fresh & 1);
        fresh >>= 1;
    }
    draw();
}
int main(void) {
    u8 n;
    for (n = 0; n < CHART; ++n) chart[n] = rnd();
    life = 100;
    for (u8 frame = 0; frame < 200; ++frame) {
        pad = rnd();
        start_count();
        tick();
        stop_count();
        for (n = 0; n < 96; n += 4) mix(oam[n] ^ oam[n + 1] ^ oam[n + 2] ^ oam[n + 3]);
        mix(life);
    }
    mix_word((u16)score);
    mix_word((u16)(score >> 16));
    for (n = 0; n < 4; ++n) mix(tally[n]);
    finish();
    return 0;
}
