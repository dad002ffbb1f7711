/* A hockey manager's season: fixtures, simulated matches, a sorted league table and its lines of text. */
#include "../port.h"
#define TEAMS 8
enum { WON, DRAWN, LOST };
static const char *const names[TEAMS] = {"OTTERS",   "COMETS",   "IRONSIDES", "YETIS",
                                         "HARRIERS", "MAMMOTHS", "FOXES",     "PILOTS"};
static u8 id[TEAMS], attack[TEAMS], defence[TEAMS], results[3][TEAMS], scored[TEAMS], conceded[TEAMS];
static u8 form_length[TEAMS], form[4][TEAMS];
static s8 morale[TEAMS];
static u8 screen[TEAMS * 30], line_end[TEAMS], cursor, week;
static u16 seed;
static INLINE u8 roll(u8 limit) {
    seed = (seed * 9 + 43) & 2047;
    return (seed >> 2) % limit;
}
static INLINE u8 points(u8 t) { return 2 * results[WON][t] + results[DRAWN][t]; }
static INLINE s8 difference(u8 t) { return scored[t] - conceded[t]; }
static u8 find(u8 wanted) {
    u8 t = 0;
    while (id[t] != wanted) ++t;
    return t;
}
static u8 goals(u8 forwards, u8 backs, u8 bonus) {
    s8 lead = attack[forwards] + morale[forwards] + bonus - defence[backs], edge = 25 + lead / 3;
    u8 total = 0;
    for (u8 attempt = 0; attempt < 8; ++attempt)
        if ((s8)roll(100) < edge) ++total;
    return total;
}
static void note(u8 t, u8 own, u8 against) {
    u8 outcome = own > against ? WON : own == against ? DRAWN : LOST;
    ++results[outcome][t];
    scored[t] += own;
    conceded[t] += against;
    morale[t] = morale[t] / 2 + 2 * (own - against);
    if (form_length[t] == 4) {
        for (u8 i = 0; i < 3; ++i) form[i][t] = form[i + 1][t];
        form_length[t] = 3;
    }
    form[form_length[t]][t] = "WDL"[outcome];
    ++form_length[t];
}
static void play_match(u8 home, u8 away) {
    u8 home_goals = goals(home, away, 10), away_goals = goals(away, home, 0);
    note(home, home_goals, away_goals);
    note(away, away_goals, home_goals);
}
static void play_week(void) {
    for (u8 match = 0; match < TEAMS / 2; ++match) {
        u8 a = find((u8)(week + match) % (TEAMS - 1));
        u8 b = find(match ? (u8)(week + TEAMS - 1 - match) % (TEAMS - 1) : TEAMS - 1);
        if (week & 1)
            play_match(a, b);
        else
            play_match(b, a);
    }
}
static bool above(u8 a, u8 b) {
    if (points(a) != points(b)) return points(a) > points(b);
    if (difference(a) != difference(b)) return difference(a) > difference(b);
    return strcmp(names[id[a]], names[id[b]]) < 0;
}
static INLINE void swap(u8 *field, u8 a, u8 b) {
    u8 kept = field[a];
    field[a] = field[b];
    field[b] = kept;
}
static void swap_teams(u8 a, u8 b) {
    swap(id, a, b);
    swap(attack, a, b);
    swap(defence, a, b);
    swap((u8 *)morale, a, b);
    swap(results[WON], a, b);
    swap(results[DRAWN], a, b);
    swap(results[LOST], a, b);
    swap(scored, a, b);
    swap(conceded, a, b);
    swap(form_length, a, b);
    swap(form[0], a, b);
    swap(form[1], a, b);
    swap(form[2], a, b);
    swap(form[3], a, b);
}
static void sort_table(void) {
    for (u8 i = 0; i < TEAMS - 1; ++i) {
        u8 best = i;
        for (u8 j = i + 1; j < TEAMS; ++j)
            if (above(j, best)) best = j;
        if (best != i) swap_teams(i, best);
    }
}
static void put_number(s8 value, u8 width) {
    u8 start = cursor, at = start + width, rest = value < 0 ? -value : value;
    cursor = at;
    do {
        screen[--at] = '0' + rest % 10;
        rest /= 10;
    } while (rest);
    if (value < 0) screen[--at] = '-';
    while (at != start) screen[--at] = ' ';
}
static void write_line(u8 t) {
    cursor = t * 30;
    u8 stop = cursor + 12;
    put_number(t + 1, 1);
    screen[cursor++] = ' ';
    const char *name = names[id[t]];
    for (u8 i = 0; name[i]; ++i) screen[cursor++] = name[i];
    while (cursor < stop) screen[cursor++] = '.';
    put_number(difference(t), 4);
    put_number(points(t), 3);
    screen[cursor++] = ' ';
    for (u8 i = 0; i < form_length[t]; ++i) screen[cursor++] = form[i][t];
    line_end[t] = cursor;
}
NOINLINE void update(void) {
    play_week();
    sort_table();
    for (u8 t = 0; t < TEAMS; ++t) write_line(t);
}
NOINLINE u8 strength(void) { return 40 + rnd() % 50; }
int main(void) {
    u8 t;
    seed = rnd() * 8;
    for (t = 0; t < TEAMS; ++t) id[t] = t;
    for (t = 0; t < TEAMS; ++t) {
        attack[t] = strength();
        defence[t] = strength();
    }
    for (week = 0; week < 10; ++week) {
        start_count();
        update();
        stop_count();
        for (t = 0; t < TEAMS; ++t)
            for (u8 at = t * 30; at < line_end[t]; ++at) mix(screen[at]);
    }
    finish();
    return 0;
}
