/* A warehouse puzzle: finds where the keeper can walk, lists the pushes, spots stuck crates, and undoes moves. */
#include "../port.h"
#define COLS 12
#define ROWS 10
#define UNDO 32
enum { WALL = 1, CRATE = 2, GOAL = 4, REACHED = 8 };
static const s8 step[4] = {-COLS, 1, COLS, -1};
static u8 room[ROWS * COLS], queue[ROWS * COLS], undo_from[UNDO], undo_way[UNDO], option_from[48], option_way[48];
static u8 man, tail, undo_count, option_count, stored, jams, luck;
static INLINE u8 blocked(u8 p) { return room[p] & (WALL | CRATE); }
static INLINE void visit(u8 p) {
    if (blocked(p) || (room[p] & REACHED)) return;
    room[p] |= REACHED;
    queue[tail++] = p;
}
static void find_reach(void) {
    for (u8 p = 0; p < ROWS * COLS; ++p) room[p] &= ~REACHED;
    tail = 0;
    visit(man);
    for (u8 head = 0; head < tail; ++head) {
        u8 p = queue[head];
        visit(p - COLS);
        visit(p + 1);
        visit(p + COLS);
        visit(p - 1);
    }
}
static void list_pushes(void) {
    option_count = 0;
    stored = 0;
    for (u8 row = COLS + 1; row < (ROWS - 1) * COLS; row += COLS) {
        u8 end = row + COLS - 2;
        for (u8 p = row; p < end; ++p)
            if (room[p] & CRATE) {
                if (room[p] & GOAL) ++stored;
                for (u8 w = 0; w < 4; ++w)
                    if ((room[(u8)(p - step[w])] & REACHED) && !blocked(p + step[w])) {
                        option_from[option_count] = p;
                        option_way[option_count] = w;
                        ++option_count;
                    }
            }
    }
}
static bool stuck(u8 p) {
    bool found = false;
    if (room[p] & GOAL) return false;
    for (u8 w = 0; w < 4; ++w) {
        u8 turn = step[(w + 1) & 3], a = p + step[w], b = p + turn;
        if ((room[a] & WALL) && (room[b] & WALL)) found = true;
        if (blocked(a) && blocked(b) && blocked(a + turn)) found = true;
    }
    return found;
}
static void take_back(void) {
    if (!undo_count) return;
    --undo_count;
    u8 p = undo_from[undo_count], d = step[undo_way[undo_count]];
    room[(u8)(p + d)] &= ~CRATE;
    room[p] |= CRATE;
    man = p - d;
}
static void shove(u8 from, u8 way) {
    if (undo_count == UNDO)
        for (u8 n = 0; n < UNDO - 1; ++n) {
            undo_from[n] = undo_from[n + 1];
            undo_way[n] = undo_way[n + 1];
        }
    else
        ++undo_count;
    undo_from[undo_count - 1] = from;
    undo_way[undo_count - 1] = way;
    man = from;
    u8 to = from + step[way];
    room[from] &= ~CRATE;
    room[to] |= CRATE;
    if (stuck(to)) {
        ++jams;
        take_back();
    }
}
NOINLINE void play(void) {
    find_reach();
    list_pushes();
    if (!option_count || luck > 230)
        take_back();
    else {
        u8 n = luck % option_count;
        shove(option_from[n], option_way[n]);
    }
}
NOINLINE void lay_square(u8 x, u8 y) {
    u8 n = rnd(), p = y * COLS + x;
    if (x == 0 || y == 0 || x == COLS - 1 || y == ROWS - 1 || n < 24)
        room[p] = WALL;
    else if (n > 225)
        room[p] = GOAL;
}
int main(void) {
    for (u8 y = 0; y < ROWS; ++y)
        for (u8 x = 0; x < COLS; ++x) lay_square(x, y);
    for (u8 n = 1; n <= 8; ++n) room[(2 + n % 6) * COLS + 2 + (rnd() & 7)] = CRATE;
    man = 4 * COLS + 5;
    room[man] = 0;
    for (u8 move = 0; move < 24; ++move) {
        luck = rnd();
        start_count();
        play();
        stop_count();
        mix((man % COLS + 1) * 16 + man / COLS + 1);
        mix(option_count);
        mix(stored * 16 + jams);
    }
    finish();
    return 0;
}
