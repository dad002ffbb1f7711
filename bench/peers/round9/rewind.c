/* Turns time back: each frame's changes to the world are logged in a ring, and undone while a button is held. */
#include "../port.h"
#define WORLD 48
#define RING 1024
static u8 world[WORLD], previous[WORLD], ring[RING];
static u16 head, stored;
static INLINE void push(u8 value) {
    ring[head] = value;
    head = (head + 1) & (RING - 1);
    if (stored < RING) ++stored;
}
static INLINE u8 pop(void) {
    head = (head - 1) & (RING - 1);
    --stored;
    return ring[head];
}
NOINLINE void log_frame(void) {
    u8 changes = 0;
    for (u8 i = 0; i < WORLD; ++i)
        if (world[i] != previous[i]) {
            push(previous[i]);
            push(i);
            previous[i] = world[i];
            ++changes;
        }
    push(changes);
}
NOINLINE void undo(void) {
    if (!stored) return;
    u8 changes = pop();
    if (stored < (u8)(changes * 2)) {
        stored = 0;
        return;
    }
    for (; changes; --changes) {
        u8 i = pop(), v = pop();
        world[i] = v;
        previous[i] = v;
    }
}
int main(void) {
    for (u8 frame = 0; frame < 200; ++frame) {
        if ((frame & 63) < 44) {
            for (u8 n = 0; n < 14; ++n) {
                u8 at = rnd() % WORLD;
                world[at] = rnd();
            }
            start_count();
            log_frame();
            stop_count();
        } else {
            start_count();
            undo();
            stop_count();
            for (u8 n = 0; n < WORLD; ++n) mix(world[n]);
        }
        mix_word(stored);
    }
    finish();
    return 0;
}
