/* A dice game's computer player: scores five dice in twelve boxes, and picks the dice to keep and the box to fill. */
#include "../port.h"
enum { ONES, TWOS, THREES, FOURS, FIVES, SIXES, FULL_HOUSE, FOUR_ALIKE, SMALL_RUN, LARGE_RUN, CHOICE, YACHT };
static const u8 par[12] = {2, 5, 8, 11, 14, 17, 12, 12, 14, 16, 22, 8};
static STRIPED u16 free_boxes[2];
static STRIPED u16 total[2];
static u8 upper[2], dice[5], cup[15], counts[7], drawn;
static s8 margin;
static void count_faces(void) {
    for (u8 f = 1; f <= 6; ++f) counts[f] = 0;
    for (u8 n = 0; n < 5; ++n) ++counts[dice[n]];
}
static u8 sum(void) {
    u8 s = 0;
    for (u8 n = 0; n < 5; ++n) s += dice[n];
    return s;
}
static u8 commonest(void) {
    u8 best = 6;
    for (u8 f = 5; f; --f)
        if (counts[f] > counts[best]) best = f;
    return best;
}
static bool has_group(u8 size) {
    bool found = false;
    for (u8 f = 1; f <= 6; ++f)
        if (counts[f] == size) found = true;
    return found;
}
static u8 longest_run(void) {
    u8 best = 0, run = 0;
    for (u8 f = 1; f <= 6; ++f) {
        if (counts[f])
            ++run;
        else
            run = 0;
        if (run > best) best = run;
    }
    return best;
}
static u8 points(u8 box) {
    switch (box) {
    case FULL_HOUSE: return has_group(3) && has_group(2) ? 25 : 0;
    case FOUR_ALIKE: return counts[commonest()] >= 4 ? sum() : 0;
    case SMALL_RUN: return longest_run() >= 4 ? 30 : 0;
    case LARGE_RUN: return longest_run() == 5 ? 40 : 0;
    case CHOICE: return sum();
    case YACHT: return has_group(5) ? 50 : 0;
    default: return counts[box + 1] * (u8)(box + 1);
    }
}
static u8 best_box(u16 open) {
    u8 best = ONES;
    margin = -100;
    for (u8 box = ONES; box <= YACHT; ++box) {
        if (open & 1) {
            s8 gain = points(box) - par[box];
            if (gain > margin) {
                margin = gain;
                best = box;
            }
        }
        open >>= 1;
    }
    return best;
}
NOINLINE u8 choose_keep(u16 open) {
    best_box(open);
    if (margin >= 13) return 31;
    u8 keep = 0;
    if (longest_run() >= 3 && (open & (1 << SMALL_RUN | 1 << LARGE_RUN))) {
        u8 seen = 1 << 1 | 1 << 6;
        for (u8 n = 0; n < 5; ++n) {
            u8 bit = 1 << dice[n];
            if (!(seen & bit)) {
                seen |= bit;
                keep |= 1 << n;
            }
        }
    } else {
        u8 face = commonest();
        for (u8 n = 0; n < 5; ++n)
            if (dice[n] == face) keep |= 1 << n;
    }
    return keep;
}
static void throw_dice(u8 keep) {
    for (u8 n = 0; n < 5; ++n) {
        if (!(keep & 1)) dice[n] = cup[drawn++];
        keep >>= 1;
    }
    for (u8 n = 1; n < 5; ++n) {
        u8 held = dice[n], k = n;
        while (k && dice[k - 1] > held) {
            dice[k] = dice[k - 1];
            --k;
        }
        dice[k] = held;
    }
    count_faces();
}
NOINLINE void take_turn(u8 p) {
    u16 open = free_boxes[p];
    drawn = 0;
    throw_dice(0);
    throw_dice(choose_keep(open));
    throw_dice(choose_keep(open));
    u8 box = best_box(open), scored = points(box);
    free_boxes[p] = open & ~(1u << box);
    total[p] += scored;
    if (box <= SIXES) {
        if (upper[p] < 63 && (u8)(upper[p] + scored) >= 63) total[p] += 35;
        upper[p] += scored;
    }
}
int main(void) {
    for (u8 round = 0; round < 24; ++round)
        for (u8 who = 0; who < 2; ++who) {
            if (round % 12 == 0) {
                free_boxes[who] = 0x0FFF;
                upper[who] = 0;
            }
            for (u8 i = 0; i < 15; ++i) cup[i] = rnd() % 6 + 1;
            start_count();
            take_turn(who);
            stop_count();
            mix_word(total[who]);
            for (u8 i = 0; i < 5; ++i) mix(dice[i]);
        }
    finish();
    return 0;
}
