/* Finds which words of a list can be spelt by a path through touching letter dice, using no die twice. */
#include "../port.h"
static const char faces[] = "EEEAATTSSRRNOILD";
static const char words[16][8] = {"TEA",  "RATE", "STONE",  "LINES", "SEAT", "TREE", "DARTS", "NOTE",
                                  "EAST", "ROAD", "ISLAND", "REST",  "SEA",  "ORE",  "TASTE", "ALERT"};
/* Rows are eight apart, so that one byte names a die. */
static u8 dice[56], used[56], sought[8], length;
static u16 points;
static bool spells(u8 at, u8 next) {
    bool found = next == length;
    used[at] = 1;
    for (u8 row = at - 9; row != (u8)(at + 15) && !found; row += 8)
        for (u8 c = row; c != (u8)(row + 3); ++c)
            if (dice[c] == sought[next] && !used[c] && spells(c, next + 1)) {
                found = true;
                break;
            }
    used[at] = 0;
    return found;
}
static bool present(void) {
    for (u8 row = 8; row <= 40; row += 8)
        for (u8 c = 1; c <= 5; ++c) {
            u8 at = row + c;
            if (dice[at] == sought[0] && spells(at, 1)) return true;
        }
    return false;
}
NOINLINE void search(void) {
    points = 0;
    for (u8 w = 0; w < 16; ++w) {
        const char *text = words[w];
        u8 n;
        for (n = 0; text[n]; ++n) sought[n] = text[n];
        length = n;
        if (present()) points += (u8)(length * 10 + w + 1);
    }
}
int main(void) {
    for (u8 shake = 0; shake < 10; ++shake) {
        for (u8 r = 1; r <= 5; ++r)
            for (u8 c = 1; c <= 5; ++c) dice[r * 8 + c] = faces[rnd() & 15];
        start_count();
        search();
        stop_count();
        mix_word(points);
    }
    finish();
    return 0;
}
