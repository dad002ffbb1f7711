/* A month in a small town-building game: power spreads along buildings, smoke drifts, zones grow or decay, and
   taxes come in. */
#include "../port.h"
#define W 12
#define H 9
enum { DIRT, PARK, STREET, HOUSE, STORE, FACTORY, PLANT };
static const u8 upkeep[7] = {0, 2, 1, 0, 0, 0, 25};
static const u8 mixture[16] = {DIRT,  DIRT,  PARK,  PARK,  STREET, STREET, STREET,  STREET,
                               HOUSE, HOUSE, HOUSE, HOUSE, STORE,  STORE,  FACTORY, FACTORY};
static u8 zone[W * H], powered[W * H], level[W * H], smoke[W * H];
static STRIPED s16 people[3];
static s8 demand[3];
static s16 funds;
static s8 clamp_demand(s16 v) { return v < -12 ? -12 : v > 12 ? 12 : v; }
static void spread_power(void) {
    bool changed;
    for (u8 c = 0; c < W * H; ++c) powered[c] = zone[c] == PLANT;
    do {
        u8 c = 0;
        changed = false;
        for (u8 y = 0; y < H; ++y)
            for (u8 x = 0; x < W; ++x, ++c)
                if (!powered[c] && zone[c] >= STREET && zone[c] <= FACTORY)
                    if ((x > 0 && powered[c - 1]) || (x < W - 1 && powered[c + 1]) || (y > 0 && powered[c - W]) ||
                        (y < H - 1 && powered[c + W])) {
                        powered[c] = 1;
                        changed = true;
                    }
    } while (changed);
}
static void blow_smoke(void) {
    for (u8 row = 0; row < W * H; row += W)
        for (s8 x = W - 1; x >= 0; --x) {
            u8 c = row + x, s = smoke[c] >> 1;
            if (x > 0) s += smoke[c - 1] / 3;
            switch (zone[c]) {
            case PARK: s = s < 10 ? 0 : s - 10; break;
            case STREET: s += 2; break;
            case FACTORY: s += level[c] * 6; break;
            case PLANT: s += 40; break;
            }
            smoke[c] = s > 99 ? 99 : s;
        }
}
static s8 appeal(u8 cx, u8 cy, u8 centre) {
    u8 sum = 0, c = centre - W - 1, y = cy - 1;
    bool access = false;
    for (u8 j = 0; j < 3; ++j, ++y, c += W - 3) {
        u8 x = cx - 1;
        for (u8 i = 0; i < 3; ++i, ++x, ++c)
            if (x < W && y < H) switch (zone[c]) {
                case STREET: access = true; break;
                case PARK: sum += 4; break;
                case STORE: sum += level[c]; break;
                }
    }
    return access ? sum : -20;
}
static void grow(void) {
    u8 c = 0;
    for (u8 z = 0; z < 3; ++z) people[z] = 0;
    for (u8 y = 0; y < H; ++y)
        for (u8 x = 0; x < W; ++x, ++c) {
            u8 z = zone[c];
            funds -= upkeep[z];
            if (z >= HOUSE && z <= FACTORY) {
                s8 mood = appeal(x, y, c) + demand[z - HOUSE] - level[c] * 3;
                if (z == HOUSE) mood -= smoke[c] >> 2;
                if (!powered[c]) mood = -10;
                if (mood > 2 && level[c] < 5)
                    ++level[c];
                else if (mood < -2 && level[c] > 0)
                    --level[c];
                people[z - HOUSE] += level[c];
            }
        }
}
static void budget(void) {
    demand[0] = clamp_demand(people[1] + people[2] - people[0] + 8);
    demand[1] = clamp_demand((people[0] >> 1) - people[1]);
    demand[2] = clamp_demand(people[0] - people[2] * 2 + 4);
    funds += people[0] + people[1] * 3 + people[2] * 2;
}
NOINLINE void run_month(void) {
    spread_power();
    blow_smoke();
    grow();
    budget();
}
int main(void) {
    for (u8 c = 0; c < W * H; ++c) zone[c] = mixture[rnd() & 15];
    zone[2 * W + 3] = PLANT;
    funds = 2000;
    for (u8 month = 0; month < 7; ++month) {
        u8 x = rnd() % W, y = 3 + (rnd() & 3);
        zone[y * W + x] = STREET;
        start_count();
        run_month();
        stop_count();
        for (u8 c = 0; c < W * H; ++c) mix(level[c] + smoke[c] * 2);
        mix_word(funds);
    }
    finish();
    return 0;
}
