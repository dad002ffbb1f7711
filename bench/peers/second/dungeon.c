#include "../port.h"
#include <stdint.h>

enum { POISONED = 1, ASLEEP = 2, SHIELDED = 4, HASTED = 8, FALLEN = 16 };
typedef struct {
    u16 health;
    u8 attack, defence, tactic, conditions;
} fighter;
static STRIPED fighter f[8];
static uint32_t seed, experience;

static u8 next(void) {
    seed ^= seed << 13;
    seed ^= seed >> 17;
    seed ^= seed << 5;
    return (u8)seed;
}

static INLINE u8 roll(u8 sides) { return (u16)(next() * sides) >> 8; }

static void hurt(u8 who, u8 damage) {
    if (f[who].conditions & SHIELDED) damage >>= 1;
    f[who].conditions &= ~(ASLEEP | SHIELDED);
    if (damage < f[who].health)
        f[who].health -= damage;
    else
        f[who].conditions |= FALLEN;
    experience += damage;
}

static void strike(u8 me, u8 foe) {
    if ((u8)(roll(20) + f[me].attack) > f[foe].defence) hurt(foe, f[me].attack * 3 + roll(6));
}

static void curse(u8 me, u8 foe) {
    if (roll(4) == 0)
        f[foe].conditions |= ASLEEP;
    else
        f[foe].conditions |= POISONED;
}

static void guard(u8 me, u8 foe) { f[me].conditions = (f[me].conditions | SHIELDED | HASTED) & ~POISONED; }

typedef void (*tactic)(u8 me, u8 foe);
static const tactic tactics[4] = {strike, curse, strike, guard};

NOINLINE void turn(void) {
    for (u8 i = 0; i < 8; ++i)
        if (!(f[i].conditions & (ASLEEP | FALLEN))) {
            u8 foe = roll(4) + (~i & 4);
            tactics[f[i].tactic](i, foe);
            if (f[i].conditions & POISONED) hurt(i, f[i].health >> 4);
            f[i].tactic = (f[i].tactic + (f[i].conditions & HASTED ? 2 : 1)) & 3;
        }
}

int main(void) {
    seed = (uint32_t)rnd_word() + 1;
    for (u8 n = 0; n < 8; ++n) {
        f[n].health = 600 + rnd();
        f[n].attack = 4 + (rnd() >> 4);
        f[n].defence = 10 + (rnd() >> 4);
        f[n].tactic = rnd() >> 6;
    }
    for (u8 pass = 0; pass < 16; ++pass) {
        start_count();
        turn();
        stop_count();
        mix_word((u16)experience);
        for (u8 n = 0; n < 8; ++n) {
            mix_word(f[n].health);
            for (u8 c = 0; c < 5; ++c)
                if ((f[n].conditions >> c) & 1) mix(c);
        }
    }
    finish();
    return 0;
}
