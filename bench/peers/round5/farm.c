/* A farming game's night: weather, soil, growth and pests on every plot, then the farmhand's round and the market. */
#include "../port.h"
#define W 10
#define H 8
enum { SUNNY, CLOUDY, RAIN, STORM };
enum { NOTHING, TURNIP, TOMATO, CORN, PUMPKIN, WEEDS };
enum { TILLED = 1, MANURED = 2, INFESTED = 4, SPRINKLER = 8 };
static const u8 ripe[5] = {0, 30, 45, 60, 70}, thirst[5] = {0, 8, 14, 10, 16}, seed_cost[5] = {0, 4, 7, 9, 12};
static const u8 price[5] = {0, 18, 35, 50, 90}, seasons[5] = {0, 13, 3, 6, 6};
static u8 crop[W * H], growth[W * H], moisture[W * H], flags[W * H], barn[5], demand[5];
static s8 quality[W * H];
static u8 season_bit, weather, energy, x, y;
static u16 money, seed;
static bool chance(u8 percent) {
    seed = (seed * 5 + 17) & 4095;
    return (u8)(seed / 41) < percent;
}
static INLINE u8 least(u8 a, u8 b) { return a < b ? a : b; }
static INLINE bool next_to(u8 p, u8 flag) {
    return (x > 0 && (flags[p - 1] & flag)) || (x < W - 1 && (flags[p + 1] & flag)) ||
           (y > 0 && (flags[p - W] & flag)) || (y < H - 1 && (flags[p + W] & flag));
}
static void soak(u8 p) {
    u8 m = moisture[p];
    switch (weather) {
    case SUNNY: m -= 12; break;
    case CLOUDY: m -= 4; break;
    case RAIN: m += 25; break;
    case STORM: m += 45; break;
    }
    if (next_to(p, SPRINKLER)) m += 20;
    moisture[p] = m >= 240 ? 0 : least(100, m);
}
static void grow(u8 p) {
    u8 c = crop[p];
    if (c == NOTHING) {
        if (!(flags[p] & SPRINKLER) && chance(6)) crop[p] = WEEDS;
    } else if (c != WEEDS) {
        if (moisture[p] >= thirst[c]) {
            moisture[p] -= thirst[c];
            u8 gain = 8 + moisture[p] / 10;
            if (flags[p] & MANURED) gain += gain >> 1;
            growth[p] = least(ripe[c], growth[p] + gain);
        } else
            quality[p] -= 15;
        if (!(seasons[c] & season_bit)) quality[p] -= 25;
        if (flags[p] & INFESTED)
            quality[p] -= 10;
        else if (chance(3) || (next_to(p, INFESTED) && chance(30)))
            flags[p] |= INFESTED;
        if (quality[p] <= 0) crop[p] = WEEDS;
    }
}
static INLINE bool spend(u8 effort) {
    if (energy < effort) return false;
    energy -= effort;
    return true;
}
static void sow(u8 p) {
    u8 best = NOTHING, best_profit = 0;
    for (u8 c = TURNIP; c <= PUMPKIN; ++c)
        if ((seasons[c] & season_bit) && money >= seed_cost[c]) {
            u8 profit = (u16)price[c] * demand[c] / ripe[c];
            if (profit > best_profit) {
                best_profit = profit;
                best = c;
            }
        }
    if (best == NOTHING) return;
    money -= seed_cost[best];
    demand[best] = demand[best] < 23 ? 20 : demand[best] - 3;
    crop[p] = best;
    growth[p] = 0;
    quality[p] = 100;
}
static void tend(u8 p) {
    if (flags[p] & SPRINKLER) return;
    u8 c = crop[p];
    if (c == WEEDS) {
        if (spend(3)) {
            crop[p] = NOTHING;
            flags[p] = MANURED;
        }
    } else if (c == NOTHING) {
        if (!(flags[p] & TILLED)) {
            if (spend(2)) flags[p] |= TILLED;
        } else if (spend(1))
            sow(p);
    } else if (growth[p] == ripe[c] && spend(2)) {
        barn[c] += 1 + (u8)quality[p] / 60;
        crop[p] = NOTHING;
        flags[p] &= TILLED;
    } else if (moisture[p] < 20 && spend(1))
        moisture[p] += 40;
}
static void market(void) {
    for (u8 c = TURNIP; c <= PUMPKIN; ++c) {
        while (barn[c] && demand[c] > 40) {
            money += (u16)price[c] * demand[c] / 100;
            if (money > 9999) money = 9999;
            --barn[c];
            demand[c] -= 4;
        }
        demand[c] = least(150, demand[c] + 15);
    }
}
NOINLINE void night(void) {
    u8 p = 0;
    energy = 120;
    for (y = 0; y < H; ++y)
        for (x = 0; x < W; ++x) {
            soak(p);
            grow(p);
            tend(p);
            ++p;
        }
    market();
}
int main(void) {
    u8 p;
    seed = rnd() * 16;
    money = 600;
    for (p = 1; p <= 4; ++p) demand[p] = 80 + (rnd() & 63);
    for (p = 0; p < W * H; ++p) {
        moisture[p] = rnd() & 63;
        flags[p] = rnd() < 20 ? SPRINKLER : TILLED;
    }
    for (u8 day = 0; day < 8; ++day) {
        season_bit = 1 << day / 2;
        weather = rnd() & 3;
        start_count();
        night();
        stop_count();
        mix_word(money);
        for (p = 0; p < W * H; ++p) mix(growth[p] + moisture[p] + crop[p]);
    }
    finish();
    return 0;
}
