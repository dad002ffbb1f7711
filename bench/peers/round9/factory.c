/* A little factory floor: drills dig ore, belts carry it, splitters share it out, and machines turn it into gears. */
#include "../port.h"
#define WIDE 12
#define DEEP 8
enum { BARE, BELT, DRILL, SPLITTER, FURNACE, PRESS, BIN };
enum { NONE, COAL, ORE, PLATE, GEAR };
static const char plan[] = "D>>v..D>v..."
                           "...v....v..."
                           "D>>S>F>>>>v."
                           "...v......v."
                           "...F>>>v.vS."
                           ".......v.vv."
                           "D>>F>>>>>Pv."
                           "....B<<<<<<.";
static const u8 worth[5] = {0, 1, 2, 7, 20};
static u8 kind[WIDE * DEEP], holds[WIDE * DEEP], progress[WIDE * DEEP], toggle[WIDE * DEEP];
static s8 dx[WIDE * DEEP], dy[WIDE * DEEP];
static STRIPED u16 shipped[5];
static u16 money, jams;
static void build(u8 c, u8 k, s8 x, s8 y) {
    kind[c] = k;
    dx[c] = x;
    dy[c] = y;
}
static INLINE bool offer(u8 row, u8 col, u8 what) {
    if (row >= DEEP || col >= WIDE) return false;
    u8 c = row * WIDE + col;
    if (kind[c] == BIN) {
        ++shipped[what];
        money += worth[what];
        return true;
    }
    if (holds[c] != NONE || kind[c] == BARE || kind[c] == DRILL) return false;
    holds[c] = what;
    progress[c] = 0;
    return true;
}
static bool pass(u8 c, u8 row, u8 col) {
    if (offer(row, col, holds[c])) {
        holds[c] = NONE;
        progress[c] = 0;
        return true;
    }
    ++jams;
    return false;
}
static INLINE bool busy(u8 c, u8 time) {
    if (progress[c] >= time) return false;
    ++progress[c];
    return true;
}
static void run_cell(u8 c, u8 row, u8 col) {
    switch (kind[c]) {
    case BELT:
        if (holds[c] && !busy(c, 1)) pass(c, row + dy[c], col + dx[c]);
        break;
    case DRILL:
        if (!busy(c, 4)) {
            if (!holds[c]) holds[c] = rnd() < 60 ? COAL : ORE;
            pass(c, row + dy[c], col + dx[c]);
        }
        break;
    case SPLITTER:
        if (holds[c] && !busy(c, 1)) {
            if (toggle[c])
                pass(c, row + dy[c], col + dx[c]);
            else
                pass(c, row + 1, col);
            toggle[c] ^= 1;
        }
        break;
    case FURNACE:
        if (holds[c] == COAL) {
            holds[c] = NONE;
            toggle[c] = 1;
        } else if (holds[c] && !busy(c, toggle[c] ? 3 : 6)) {
            holds[c] = PLATE;
            if (pass(c, row + dy[c], col + dx[c])) toggle[c] = 0;
        }
        break;
    case PRESS:
        if (holds[c] && !busy(c, 3)) {
            if (holds[c] == PLATE) holds[c] = GEAR;
            pass(c, row + dy[c], col + dx[c]);
        }
        break;
    }
}
NOINLINE void run_floor(void) {
    u8 c = WIDE * DEEP;
    for (s8 row = DEEP - 1; row >= 0; --row)
        for (s8 col = WIDE - 1; col >= 0; --col) {
            --c;
            if (kind[c] != BARE) run_cell(c, row, col);
        }
}
int main(void) {
    for (u8 c = 0; c < WIDE * DEEP; ++c) {
        switch (plan[c]) {
        case '>': build(c, BELT, 1, 0); break;
        case '<': build(c, BELT, -1, 0); break;
        case 'v': build(c, BELT, 0, 1); break;
        case 'D': build(c, DRILL, 1, 0); break;
        case 'S': build(c, SPLITTER, c % WIDE < 5 ? 1 : -1, 0); break;
        case 'F': build(c, FURNACE, 1, 0); break;
        case 'P': build(c, PRESS, 0, 1); break;
        case 'B': build(c, BIN, 0, 0); break;
        }
        if (kind[c] == BELT && rnd() < 100) holds[c] = ORE;
    }
    for (u8 tick = 0; tick < 70; ++tick) {
        start_count();
        run_floor();
        stop_count();
        for (u8 c = 0; c < WIDE * DEEP; ++c) mix(holds[c]);
        mix_word(money);
    }
    mix_word(jams);
    mix_word(shipped[GEAR]);
    finish();
    return 0;
}
