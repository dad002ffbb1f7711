/* Reads special moves for two fighters out of their recent joypad history, with charge times and a power meter. */
#include "../port.h"
enum { FWD = 1, BACK = 2, DOWN = 4, UP = 8, KICK = 0x40, PUNCH = 0x80, NO_MOVE = 255 };
static const u8 button[6] = {PUNCH, PUNCH, PUNCH, KICK, KICK, KICK}, steps[6] = {4, 3, 3, 3, 2, 2};
static const u8 window[6] = {24, 14, 12, 12, 8, 10}, charge[6] = {0, 0, 0, 0, 6, 0};
static const u8 cost[6] = {120, 20, 10, 10, 0, 0}, recovery[6] = {9, 6, 5, 5, 4, 3};
/* Each motion is listed from its last direction to its first. */
static const u8 motion[24] = {FWD,  DOWN,        FWD,  DOWN, DOWN + FWD, DOWN, FWD, 0, FWD, DOWN + FWD, DOWN, 0,
                              BACK, DOWN + BACK, DOWN, 0,    FWD,        BACK, 0,   0, UP,  DOWN,       0,    0};
static const u8 stick[8] = {DOWN, DOWN + FWD, FWD, BACK, DOWN + BACK, DOWN, UP, 0};
static u8 held[32], age[32], newest[2], last_pad[2], charged[2], busy[2], current[2], facing_left[2], pads[2];
static STRIPED u16 meter[2];
static INLINE u8 direction(u8 pad, u8 mirrored) {
    u8 dir = pad & 15;
    if (mirrored && (pad & (FWD | BACK))) dir ^= FWD | BACK;
    return dir;
}
static void remember(u8 f, u8 dir) {
    u8 base = f << 4, at = base | newest[f];
    if (dir != held[at]) {
        newest[f] = (newest[f] + 1) & 15;
        at = base | newest[f];
        held[at] = dir;
        age[at] = 1;
    } else if (age[at] < 100)
        ++age[at];
    if (dir & BACK) {
        if (charged[f] < 30) charged[f] += 2;
    } else if (charged[f])
        --charged[f];
}
static bool matches(u8 f, u8 m) {
    u8 base = f << 4, at = base | newest[f], step = m << 2, end = step + steps[m], spent = 0;
    for (u8 looked = 0; looked < 16; ++looked) {
        if (held[at] == motion[step]) {
            ++step;
            if (step == end) return true;
        }
        spent += age[at];
        if (spent > window[m]) break;
        at = ((at - 1) & 15) | base;
    }
    return false;
}
static u8 choose(u8 f, u8 pressed) {
    for (u8 m = 0; m < 6; ++m)
        if ((pressed & button[m]) && meter[f] >= cost[m] && charged[f] >= charge[m] && matches(f, m)) return m;
    return NO_MOVE;
}
static void control(u8 f, u8 pad) {
    u8 pressed = pad & ~last_pad[f] & (PUNCH | KICK);
    last_pad[f] = pad;
    remember(f, direction(pad, facing_left[f]));
    if (busy[f]) {
        --busy[f];
        return;
    }
    current[f] = NO_MOVE;
    if (!pressed) return;
    u8 m = choose(f, pressed);
    current[f] = m;
    if (m == NO_MOVE) {
        if (meter[f] < 1000) meter[f] += 12;
    } else {
        meter[f] -= cost[m];
        busy[f] = recovery[m];
    }
}
NOINLINE void control_both(void) {
    for (u8 p = 0; p < 2; ++p) control(p, pads[p]);
}
int main(void) {
    facing_left[1] = 1;
    for (u16 frame = 1; frame <= 500; ++frame) {
        for (u8 p = 0; p < 2; ++p) {
            u8 r = rnd();
            if (r & 8) pads[p] = stick[r & 7];
            pads[p] = (pads[p] & 15) | (r & 0xC0);
        }
        start_count();
        control_both();
        stop_count();
        for (u8 p = 0; p < 2; ++p) {
            mix(current[p]);
            mix_word(meter[p]);
            if (!(frame & 127)) facing_left[p] ^= 1;
        }
    }
    finish();
    return 0;
}
