/* A picture-logic puzzle: makes the clues from a bitmap, and gives hints by sliding each line's runs left and right. */
#include "../port.h"
#define SIZE 12
enum { OPEN, INKED, CROSSED };
static STRIPED u16 picture[SIZE];
static u8 clue_count[2 * SIZE], clue_runs[2 * SIZE * 6], grid[SIZE * SIZE], line[SIZE], starts[6], earliest[6];
static u8 runs[6], count, found, first, stride;
static INLINE void make_clue(u8 l, u8 n, bool across) {
    u8 *list = clue_runs + l * 6, length = 0, run = 0;
    for (u8 i = 0; i < SIZE; ++i) {
        u16 ink = across ? picture[n] & 1u << i : picture[i] & 1u << n;
        if (ink)
            ++run;
        else if (run) {
            list[length++] = run;
            run = 0;
        }
    }
    if (run) list[length++] = run;
    clue_count[l] = length;
}
NOINLINE void make_clues(void) {
    for (u8 n = 0; n < SIZE; ++n) make_clue(n, n, true);
    for (u8 n = 0; n < SIZE; ++n) make_clue(SIZE + n, n, false);
}
static bool place(u8 k, u8 from) {
    u8 i;
    if (k == count) {
        for (i = from; i < SIZE; ++i)
            if (line[i] == INKED) return false;
        return true;
    }
    for (u8 stop = from + runs[k]; stop <= SIZE; ++stop) {
        i = from;
        while (i < stop && line[i] != CROSSED) ++i;
        if (i == stop && (stop == SIZE || line[stop] != INKED) && place(k + 1, stop + 1)) {
            starts[k] = from;
            return true;
        }
        if (line[from] == INKED) break;
        ++from;
    }
    return false;
}
static INLINE void reverse(u8 *items, u8 n) {
    for (u8 i = 0; (u8)(i + 1) < n; ++i) {
        --n;
        u8 kept = items[i];
        items[i] = items[n];
        items[n] = kept;
    }
}
static void mark(u8 from, u8 stop, u8 value) {
    for (; from < stop; ++from) {
        u8 cell = first + from * stride;
        if (grid[cell] == OPEN) ++found;
        grid[cell] = value;
    }
}
static void hint(u8 l) {
    u8 i, at, clear = 0;
    if (l < SIZE) {
        first = l * SIZE;
        stride = 1;
    } else {
        first = l - SIZE;
        stride = SIZE;
    }
    at = first;
    for (i = 0; i < SIZE; ++i) {
        line[i] = grid[at];
        at += stride;
    }
    count = clue_count[l];
    at = l * 6;
    for (i = 0; i < 6; ++i) runs[i] = clue_runs[at++];
    place(0, 0);
    for (i = 0; i < 6; ++i) earliest[i] = starts[i];
    reverse(line, SIZE);
    reverse(runs, count);
    place(0, 0);
    for (i = 0; i < count; ++i) {
        u8 back = count - 1 - i, run = runs[back], latest = SIZE - starts[back] - run;
        mark(clear, earliest[i], CROSSED);
        mark(latest, earliest[i] + run, INKED);
        clear = latest + run;
    }
    mark(clear, SIZE, CROSSED);
}
NOINLINE void hint_all(void) {
    for (u8 l = 0; l < 2 * SIZE; ++l) hint(l);
}
int main(void) {
    u8 n;
    for (u8 puzzle = 0; puzzle < 2; ++puzzle) {
        for (n = 0; n < SIZE; ++n) {
            u16 bits = rnd_word();
            picture[n] = (bits | rnd_word()) & 0x0FFF;
        }
        for (n = 0; n < SIZE * SIZE; ++n) grid[n] = OPEN;
        start_count();
        make_clues();
        stop_count();
        for (u8 sweep = 0; sweep < 2; ++sweep) {
            found = 0;
            start_count();
            hint_all();
            stop_count();
            mix(found);
            for (n = 0; n < SIZE * SIZE; ++n) mix(grid[n]);
        }
    }
    finish();
    return 0;
}
