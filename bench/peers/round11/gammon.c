/* Two computer players play backgammon, trying every legal move for each die and weighing blots against made points. */
#include "../port.h"
#define BAR 25
#define OFF 0
typedef struct {
    u8 men[BAR + 1];
    u16 pips;
    u8 hits;
} Side;
static Side red, ivory;
static void set_out(Side *s) {
    s->men[24] = 2;
    s->men[13] = 5;
    s->men[8] = 3;
    s->men[6] = 5;
    s->pips = 167;
}
static INLINE u8 rearmost(const Side *s) {
    u8 p = BAR;
    while (p && !s->men[p]) --p;
    return p;
}
static INLINE u8 landing(u8 from, u8 die) { return from > die ? from - die : OFF; }
static INLINE bool legal(const Side *us, const Side *them, u8 from, u8 die, u8 back) {
    if (!us->men[from]) return false;
    if (back == BAR && from != BAR) return false;
    if (from > die) return them->men[(u8)(BAR - from + die)] < 2;
    return back <= 6 && (from == die || from == back);
}
static INLINE s16 safety(const Side *us, u8 danger) {
    s16 sum = us->men[OFF] * 10;
    u8 run = 0;
    for (u8 p = 1; p <= 24; ++p) {
        u8 men = us->men[p];
        if (!men)
            run = 0;
        else if (men == 1) {
            run = 0;
            if (p > danger) sum -= (u8)(30 - p) >> 1;
        } else if (men <= 4) {
            ++run;
            sum += (u8)(4 + run * 2);
        } else {
            ++run;
            sum += run;
        }
    }
    return sum;
}
static void play_die(Side *us, Side *them, u8 die) {
    u8 back = rearmost(us), danger = BAR - rearmost(them), choice = OFF, dest;
    s16 best = -32767;
    for (u8 from = back; from; --from)
        if (legal(us, them, from, die, back)) {
            dest = landing(from, die);
            --us->men[from];
            ++us->men[dest];
            s16 value = safety(us, danger) + (from >> 2);
            if (dest && them->men[(u8)(BAR - dest)] == 1) value += dest;
            ++us->men[from];
            --us->men[dest];
            if (value > best) {
                best = value;
                choice = from;
            }
        }
    if (!choice) return;
    dest = landing(choice, die);
    --us->men[choice];
    ++us->men[dest];
    us->pips -= (u8)(choice - dest);
    if (dest && them->men[(u8)(BAR - dest)] == 1) {
        them->men[(u8)(BAR - dest)] = 0;
        ++them->men[BAR];
        them->pips += dest;
        ++us->hits;
    }
}
NOINLINE void roll(Side *us, Side *them) {
    u8 first = rnd() % 6 + 1, second = rnd() % 6 + 1;
    for (u8 pairs = first == second ? 2 : 1; pairs; --pairs) {
        play_die(us, them, first);
        play_die(us, them, second);
    }
}
static void report(const Side *s) {
    for (u8 p = 0; p <= BAR; ++p) mix(s->men[p]);
    mix_word(s->pips);
    mix(s->hits);
}
int main(void) {
    set_out(&red);
    set_out(&ivory);
    for (u8 turn = 0; turn < 20; ++turn) {
        start_count();
        roll(&red, &ivory);
        roll(&ivory, &red);
        stop_count();
        report(&red);
        report(&ivory);
    }
    finish();
    return 0;
}
