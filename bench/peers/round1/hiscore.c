#include "../port.h"

#define PLACES 8
enum { KEY_UP, KEY_DOWN, KEY_A, KEY_B };
static const char alphabet[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZ.-";

typedef struct {
    char name[3];
    unsigned long points;
    u8 stage;
} entry;
static entry table[PLACES], latest;
static u8 used, keys[10];
static char page[PLACES][25];

static void enter_name(void) {
    u8 n = 0, letter = 0;
    for (u8 i = 0; i < 10; ++i) switch (keys[i]) {
        case KEY_UP:
            if (++letter == 28) letter = 0;
            break;
        case KEY_DOWN: letter = letter ? letter - 1 : 27; break;
        case KEY_A:
            if (n < 3) latest.name[n++] = alphabet[letter];
            break;
        default:
            if (n) --n;
        }
    while (n < 3) latest.name[n++] = '.';
}

static void submit(void) {
    u8 i;
    assume(used <= PLACES);
    for (i = 0; i < used; ++i)
        if (table[i].name[0] == latest.name[0] && table[i].name[1] == latest.name[1] &&
            table[i].name[2] == latest.name[2]) {
            if (table[i].points >= latest.points) return;
            --used;
            for (u8 j = i; j < used; ++j) table[j] = table[j + 1];
            break;
        }
    i = 0;
    while (i < used && table[i].points >= latest.points) ++i;
    if (i >= PLACES) return;
    if (used < PLACES) ++used;
    for (u8 j = used - 1; j > i; --j) table[j] = table[j - 1];
    table[i] = latest;
}

static const char *suffix(u8 place) {
    switch (place) {
    case 0: return "ST";
    case 1: return "ND";
    case 2: return "RD";
    }
    return "TH";
}

/* Six digits, by subtraction: a long division for each would cost far more. */
static void put_points(char *out, unsigned long value) {
    static const u16 powers[3] = {1000, 100, 10};
    char digit = '0';
    while (value >= 100000) {
        value -= 100000;
        ++digit;
    }
    out[0] = digit;
    digit = '0';
    while (value >= 10000) {
        value -= 10000;
        ++digit;
    }
    out[1] = digit;
    u16 rest = value;
#pragma unroll(full)
    for (u8 k = 0; k < 3; ++k) {
        digit = '0';
        while (rest >= powers[k]) {
            rest -= powers[k];
            ++digit;
        }
        out[2 + k] = digit;
    }
    out[5] = '0' + rest;
}

static void lay_out(void) {
    for (u8 i = 0; i < used; ++i) {
        assume(i < PLACES);
        char *line = page[i];
        const char *s = suffix(i);
        line[0] = '1' + i;
        line[1] = s[0];
        line[2] = s[1];
        line[3] = ' ';
        for (u8 k = 0; k < 3; ++k) line[4 + k] = table[i].name[k];
        line[7] = ' ';
        put_points(line + 8, table[i].points);
        line[14] = ' ';
        line[15] = '1' + (table[i].stage >> 2);
        line[16] = '-';
        line[17] = '1' + (table[i].stage & 3);
        line[18] = 0;
    }
}

NOINLINE void game_over(void) {
    enter_name();
    submit();
    lay_out();
}

int main(void) {
    for (u8 game = 0; game < 20; ++game) {
        for (u8 n = 0; n < 10; ++n) keys[n] = rnd() & 3;
        latest.points = (unsigned long)rnd_word() * 5;
        latest.stage = rnd() & 31;
        start_count();
        game_over();
        stop_count();
        for (u8 n = 0; n < used; ++n)
            for (const char *p = page[n]; *p; ++p) mix(*p);
    }
    finish();
    return 0;
}
