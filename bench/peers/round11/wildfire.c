/* A forest fire spreads with the wind across a wide map while a helicopter douses the nearest flames. */
#include "../port.h"
#define W 32
#define H 20
#define MAX_FIRES 60
#define BURNING 8
static const s8 around[4] = {-W, 1, W, -1};
static u8 land[W * H], fire_life[MAX_FIRES], fires, wind, heli_x, heli_y;
static STRIPED u16 fire_at[MAX_FIRES];
static u16 burnt;
static INLINE u8 gap(u8 a, u8 b) { return a > b ? a - b : b - a; }
static void ignite(u16 spot) {
    u8 fuel = land[spot];
    if (fires == MAX_FIRES || fuel < 1 || fuel > 7) return;
    fire_at[fires] = spot;
    fire_life[fires] = fuel + 2;
    ++fires;
    land[spot] = BURNING;
}
static void put_out(u8 f) {
    land[fire_at[f]] = 0;
    --fires;
    fire_at[f] = fire_at[fires];
    fire_life[f] = fire_life[fires];
    ++burnt;
}
static void spread(void) {
    for (u8 f = fires; f;) {
        --f;
        u8 side = rnd() & 3;
        u16 spot = fire_at[f] + around[side], chance = (u8)(land[spot] * 24);
        if (side == wind)
            chance <<= 1;
        else if (side == ((wind + 2) & 3))
            chance >>= 1;
        if (rnd() < chance) ignite(spot);
        if (!--fire_life[f]) put_out(f);
    }
}
static void patrol(void) {
    if (!fires) return;
    u8 least = 100, nearest = 0;
    for (u8 f = 0; f < fires; ++f) {
        u8 away = gap(fire_at[f] & 31, heli_x) + gap(fire_at[f] >> 5, heli_y);
        if (away < least) {
            least = away;
            nearest = f;
        }
    }
    u8 x = fire_at[nearest] & 31, y = fire_at[nearest] >> 5;
    if (x > heli_x)
        ++heli_x;
    else if (x < heli_x)
        --heli_x;
    if (y > heli_y)
        ++heli_y;
    else if (y < heli_y)
        --heli_y;
    if (least <= 1) put_out(nearest);
}
NOINLINE void update(u8 minute) {
    if (!(minute & 3)) ignite(64 + rnd() * 2);
    spread();
    patrol();
}
int main(void) {
    for (u16 k = W; k < W * (H - 1); ++k)
        if (k & 31) land[k] = rnd() % 6 + 2;
    for (u8 minute = 0; minute < 64; ++minute) {
        if (!(minute & 15)) wind = rnd() & 3;
        start_count();
        update(minute);
        stop_count();
        mix(fires);
        mix(heli_x + heli_y);
    }
    mix_word(burnt);
    for (u16 k = 0; k < W * H; ++k) mix(land[k]);
    finish();
    return 0;
}
