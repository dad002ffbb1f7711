/* Simulates baseball games pitch by pitch for a season mode, moving the runners and keeping the batting averages. */
#include "../port.h"
#define NOBODY 255
enum { STRIKE_OUT, WALK, FLY_OUT, GROUND_OUT, BASE_HIT, TWO_BAGGER, HOME_RUN };
static u8 eye[18], contact[18], muscle[18], legs[18], at_bats[18], hits[18], batted_in[18];
static STRIPED u16 average[18], pitches[2];
static u8 up[2], runs[2], wins[2], control[2], on_base[4], batting, fielding, outs, man;
static u8 face_pitcher(u8 b) {
    u8 balls = 0, strikes = 0;
    do {
        ++pitches[fielding];
        bool in_zone = rnd() + (pitches[fielding] >> 2) < control[fielding], swings;
        if (in_zone)
            swings = rnd() < (u8)(150 + strikes * 40);
        else
            swings = rnd() > eye[b];
        if (swings && rnd() < contact[b]) {
            u8 carry = (u16)rnd() * (u8)(muscle[b] >> 1) >> 7;
            if (carry < 60) return GROUND_OUT;
            if (carry < 95) return BASE_HIT;
            if (carry < 155) return FLY_OUT;
            return carry < 185 ? TWO_BAGGER : HOME_RUN;
        }
        if (swings || in_zone)
            ++strikes;
        else
            ++balls;
    } while (balls != 4 && strikes != 3);
    return balls == 4 ? WALK : STRIKE_OUT;
}
static INLINE void score(void) {
    ++runs[batting];
    ++batted_in[man];
}
static void advance(u8 bases) {
    for (u8 from = 3; from; --from) {
        u8 runner = on_base[from], to = from + bases;
        if (runner == NOBODY) continue;
        if (to > 3 || (to == 3 && rnd() < legs[runner]))
            score();
        else
            on_base[to] = runner;
        on_base[from] = NOBODY;
    }
}
static void force_runners(void) {
    u8 open = 1;
    while (open < 3 && on_base[open] != NOBODY) ++open;
    if (on_base[open] != NOBODY) score();
    for (; open > 1; --open) on_base[open] = on_base[open - 1];
    on_base[1] = man;
}
static void plate_appearance(void) {
    u8 slot = up[batting] % 9;
    up[batting] = slot + 1;
    man = batting * 9 + slot;
    u8 outcome = face_pitcher(man);
    if (outcome == STRIKE_OUT || outcome == FLY_OUT || outcome == GROUND_OUT) ++outs;
    switch (outcome) {
    case WALK: force_runners(); break;
    case GROUND_OUT:
        if (on_base[1] != NOBODY && rnd() > legs[man]) {
            on_base[1] = NOBODY;
            ++outs;
        } else if (outs < 3)
            advance(1);
        break;
    case BASE_HIT:
    case TWO_BAGGER:
        advance(outcome - GROUND_OUT);
        on_base[outcome - GROUND_OUT] = man;
        break;
    case HOME_RUN:
        advance(4);
        score();
        break;
    }
    if (outcome != WALK) {
        ++at_bats[man];
        if (outcome >= BASE_HIT) ++hits[man];
        average[man] = (u16)hits[man] * 1000 / at_bats[man];
    }
}
NOINLINE void play_game(void) {
    for (u8 t = 0; t < 2; ++t) {
        runs[t] = 0;
        pitches[t] = 0;
        up[t] = 0;
    }
    for (u8 inning = 0; inning < 9; ++inning)
        for (u8 t = 0; t < 2; ++t) {
            batting = t;
            fielding = t ^ 1;
            outs = 0;
            for (u8 base = 1; base <= 3; ++base) on_base[base] = NOBODY;
            while (outs < 3) plate_appearance();
        }
    ++wins[runs[1] >= runs[0] ? 1 : 0];
}
int main(void) {
    for (u8 t = 0; t < 2; ++t) {
        control[t] = 140 + (rnd() & 31);
        for (u8 n = 0; n < 9; ++n) {
            u8 b = t * 9 + n;
            eye[b] = 150 + (rnd() & 63);
            contact[b] = 100 + (rnd() & 63);
            muscle[b] = 150 + (rnd() & 63);
            legs[b] = 60 + (rnd() & 127);
        }
    }
    for (u8 game = 0; game < 5; ++game) {
        start_count();
        play_game();
        stop_count();
        for (u8 t = 0; t < 2; ++t) {
            mix(runs[t]);
            mix(wins[t]);
            for (u8 n = 0; n < 9; ++n) {
                u8 b = t * 9 + n;
                mix_word(average[b] + batted_in[b]);
            }
        }
    }
    finish();
    return 0;
}
