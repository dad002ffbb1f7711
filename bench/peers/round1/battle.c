#include "../port.h"

enum { POISON = 1, SLEEP = 2, BLIND = 4, SHIELD = 8 };
enum { FIGHTER, MAGE, HEALER, ROGUE };
enum { ATTACK, SPELL, HEAL, HEX, GUARD };
#define NOBODY 255

typedef struct {
    u16 hp, max_hp;
    u8 mp, attack, defence, speed, role, element, ailments;
} fighter;
static STRIPED fighter party[8];
static u8 order[8], target;
static u16 seed;
static const u8 effect[16] = {100, 100, 100, 100, 100, 50, 150, 100, 100, 100, 50, 150, 100, 150, 100, 50};
static const u8 hexes[3] = {POISON, SLEEP, BLIND};

static u8 next(void) {
    seed = seed * 5 + 13849;
    return HI(seed);
}
#define dice(sides) ((u8)(next() % (sides)))

static u8 weakest(u8 first) {
    u8 best = NOBODY, end = first + 4;
    for (u8 i = first; i != end; ++i)
        if (party[i].hp && (best == NOBODY || party[i].hp < party[best].hp)) best = i;
    return best;
}

static void sort_turns(void) {
    u8 roll[8];
    for (u8 i = 0; i < 8; ++i) {
        u8 r = party[i].speed + dice(8), j = i;
        roll[i] = r;
        while (j && roll[order[j - 1]] < r) {
            order[j] = order[j - 1];
            --j;
        }
        order[j] = i;
    }
}

static u8 choose(u8 who) {
    target = weakest((who & 4) ^ 4);
    switch (party[who].role) {
    case MAGE:
        if (party[who].mp >= 5) return SPELL;
        break;
    case HEALER: {
        u8 ally = weakest(who & 4);
        if (party[who].mp >= 4 && party[ally].hp < party[ally].max_hp >> 1) {
            target = ally;
            return HEAL;
        }
        break;
    }
    case ROGUE:
        if (dice(3) == 0) return HEX;
        break;
    default:
        if (party[who].hp < party[who].max_hp >> 2 && !(party[who].ailments & SHIELD)) return GUARD;
    }
    return ATTACK;
}

static void wound(u8 i, s8 amount) {
    if (party[i].ailments & SHIELD) amount >>= 1;
    if (amount < 1) amount = 1;
    if (party[i].hp <= (u8)amount) {
        party[i].hp = 0;
        party[i].ailments = 0;
    } else {
        party[i].hp -= (u8)amount;
        party[i].ailments &= ~SLEEP;
    }
}

static s8 blow(u8 a, u8 d) {
    s8 damage = party[a].attack * 2 - party[d].defence + dice(8);
    if (dice(16) == 0) damage += party[a].attack;
    return damage;
}

static void take_turn(u8 who) {
    if (party[who].ailments & SLEEP) {
        if (dice(3) == 0) party[who].ailments &= ~SLEEP;
        return;
    }
    u8 move = choose(who), t = target;
    if (t == NOBODY) return;
    switch (move) {
    case ATTACK:
        if (!(party[who].ailments & BLIND) || dice(2) == 0) wound(t, blow(who, t));
        break;
    case SPELL: {
        party[who].mp -= 5;
        u8 first = (who & 4) ^ 4, end = first + 4, row = party[who].element * 4;
        for (u8 i = first; i != end; ++i)
            if (party[i].hp) {
                u8 power = party[who].attack + dice(10);
                wound(i, (u16)power * effect[row + party[i].element] / 100);
            }
        break;
    }
    case HEAL:
        party[who].mp -= 4;
        party[t].hp += (u8)(40 + dice(20));
        if (party[t].hp > party[t].max_hp) party[t].hp = party[t].max_hp;
        party[t].ailments &= ~(POISON | BLIND);
        break;
    case HEX: party[t].ailments |= hexes[dice(3)]; break;
    default: party[who].ailments |= SHIELD;
    }
}

NOINLINE void play_round(void) {
    sort_turns();
    for (u8 i = 0; i < 8; ++i)
        if (party[order[i]].hp) take_turn(order[i]);
    for (u8 i = 0; i < 8; ++i)
        if (party[i].ailments & POISON) wound(i, party[i].max_hp / 12);
}

int main(void) {
    seed = rnd_word();
    for (u8 fight = 0; fight < 4; ++fight) {
        for (u8 n = 0; n < 8; ++n) {
            party[n].max_hp = 150 + rnd();
            party[n].hp = party[n].max_hp;
            party[n].mp = 10 + (rnd() & 15);
            party[n].attack = 18 + (rnd() & 15);
            party[n].defence = 8 + (rnd() & 31);
            party[n].speed = 5 + (rnd() & 15);
            party[n].role = (n + 1) & 3;
            party[n].element = rnd() & 3;
            party[n].ailments = 0;
        }
        u8 rounds = 0;
        do {
            start_count();
            play_round();
            stop_count();
            ++rounds;
            for (u8 n = 0; n < 8; ++n) mix_word(party[n].hp);
        } while (weakest(0) != NOBODY && weakest(4) != NOBODY && rounds != 20);
    }
    finish();
    return 0;
}
