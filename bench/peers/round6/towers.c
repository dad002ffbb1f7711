/* Tower defence: creeps walk a path of waypoints while arrow, frost and cannon towers pick targets and fire. */
#include "../port.h"
#define CREEPS 14
#define TOWERS 6
#define LAST 7
enum { SLOWED = 1, BURNING = 2, ARMOURED = 4 };
enum { ARROW, FROST, CANNON };
enum { FOREMOST, WEAKEST, NEAREST };
static const u8 path_x[8] = {0, 80, 80, 32, 32, 160, 160, 248}, path_y[8] = {40, 40, 120, 120, 176, 176, 80, 80};
static const u8 site_x[TOWERS] = {56, 104, 56, 120, 136, 192}, site_y[TOWERS] = {64, 96, 148, 152, 104, 104};
static const u8 range[3] = {56, 40, 48}, power[3] = {14, 4, 30}, delay[3] = {4, 7, 12};
static u8 alive[CREEPS], x[CREEPS], y[CREEPS], heading[CREEPS], chill[CREEPS], effects[CREEPS];
static STRIPED s16 walked[CREEPS];
static STRIPED s16 health[CREEPS];
static u8 kind[TOWERS], policy[TOWERS], tx[TOWERS], ty[TOWERS], cooldown[TOWERS], kills[TOWERS], leaks, tick, luck;
static u16 gold;
static INLINE u8 gap(u8 a, u8 b) { return a > b ? a - b : b - a; }
static INLINE u16 distance(u8 c, u8 px, u8 py) {
    u8 dx = gap(x[c], px), dy = gap(y[c], py);
    return dx > dy ? dx + (dy >> 1) : dy + (dx >> 1);
}
static INLINE u8 toward(u8 from, u8 to, u8 speed) { return to > from ? from + speed : to < from ? from - speed : from; }
static void spawn(void) {
    for (u8 c = 0; c < CREEPS; ++c)
        if (!alive[c]) {
            alive[c] = 1;
            x[c] = path_x[0];
            y[c] = path_y[0];
            heading[c] = 1;
            walked[c] = 0;
            health[c] = 60 + tick + luck;
            chill[c] = 0;
            effects[c] = luck & 3 ? 0 : ARMOURED;
            return;
        }
}
static void walk(u8 c) {
    u8 speed = 4, px = path_x[heading[c]], py = path_y[heading[c]];
    if (effects[c] & SLOWED) {
        speed = 2;
        if (--chill[c] == 0) effects[c] &= ~SLOWED;
    }
    if ((effects[c] & BURNING) && health[c] > 1) health[c] -= 1;
    walked[c] += speed;
    if (distance(c, px, py) > speed) {
        x[c] = toward(x[c], px, speed);
        y[c] = toward(y[c], py, speed);
    } else if (heading[c] == LAST) {
        alive[c] = 0;
        ++leaks;
    } else {
        x[c] = px;
        y[c] = py;
        ++heading[c];
    }
}
static u8 choose(u8 t) {
    u8 found = 255, px = tx[t], py = ty[t], reach = range[kind[t]];
    s16 best = -1;
    for (u8 c = 0; c < CREEPS; ++c)
        if (alive[c]) {
            u16 away = distance(c, px, py);
            if (away <= reach) {
                s16 merit;
                if (policy[t] == FOREMOST)
                    merit = walked[c];
                else if (policy[t] == WEAKEST)
                    merit = 1000 - health[c];
                else
                    merit = 100 - away;
                if (merit > best) {
                    best = merit;
                    found = c;
                }
            }
        }
    return found;
}
static void wound(u8 t, u8 c) {
    u8 blow = power[kind[t]];
    if (effects[c] & ARMOURED) blow = (u8)(blow * 2) / 3;
    health[c] -= blow;
    if (health[c] <= 0) {
        alive[c] = 0;
        ++kills[t];
        gold += 5 + heading[c];
    }
}
static void operate(u8 t) {
    if (cooldown[t]) {
        --cooldown[t];
        return;
    }
    u8 target = choose(t);
    if (target == 255) return;
    cooldown[t] = delay[kind[t]];
    if (kind[t] == ARROW)
        wound(t, target);
    else if (kind[t] == FROST) {
        effects[target] = (effects[target] | SLOWED) & ~BURNING;
        chill[target] = 12;
        wound(t, target);
    } else
        for (u8 c = 0; c < CREEPS; ++c)
            if (alive[c] && distance(c, x[target], y[target]) < 24) {
                effects[c] |= BURNING;
                wound(t, c);
            }
}
NOINLINE void update(void) {
    if ((tick & 7) == 1) spawn();
    for (u8 c = 0; c < CREEPS; ++c)
        if (alive[c]) walk(c);
    for (u8 t = 0; t < TOWERS; ++t) operate(t);
}
int main(void) {
    u8 i;
    for (i = 0; i < TOWERS; ++i) {
        kind[i] = (i + 1) % 3;
        policy[i] = rnd() % 3;
        tx[i] = site_x[i];
        ty[i] = site_y[i];
    }
    for (tick = 1; tick <= 150; ++tick) {
        luck = rnd();
        start_count();
        update();
        stop_count();
        mix_word(gold + leaks);
        for (i = 0; i < CREEPS; ++i)
            if (alive[i]) mix_word(health[i] + x[i] + y[i]);
    }
    for (i = 0; i < TOWERS; ++i) mix(kills[i]);
    finish();
    return 0;
}
