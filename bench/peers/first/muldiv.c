#include "../port.h"

enum { COUNT = 16 };

static u8 speed[COUNT], time[COUNT], tens[COUNT], ones[COUNT];
static s8 sine[COUNT];
static STRIPED u16 range[COUNT];
static STRIPED u16 travel[COUNT];
static STRIPED u16 scaled[COUNT];
static STRIPED u16 step[COUNT];
static STRIPED s16 velocity[COUNT];

NOINLINE void compute(void) {
    u8 i;
    for (i = 0; i < COUNT; ++i) {
        travel[i] = (u16)speed[i] * time[i];
        velocity[i] = (s16)sine[i] * (s16)speed[i];
        scaled[i] = (unsigned long)range[i] * speed[i] >> 8;
        step[i] = range[i] / time[i];
        tens[i] = time[i] / 10;
        ones[i] = time[i] % 10;
    }
}

int main(void) {
    u8 n, pass;
    for (pass = 0; pass < 6; ++pass) {
        for (n = 0; n < COUNT; ++n) {
            speed[n] = rnd();
            time[n] = rnd() | 1;
            sine[n] = rnd();
            range[n] = rnd_word();
        }
        start_count();
        compute();
        stop_count();
        for (n = 0; n < COUNT; ++n) {
            mix_word(travel[n]);
            mix_word(velocity[n]);
            mix_word(scaled[n]);
            mix_word(step[n]);
            mix(tens[n]);
            mix(ones[n]);
        }
    }
    finish();
    return 0;
}
