#include "../port.h"

enum { COUNT = 40 };

static u8 order[COUNT], y[COUNT];

NOINLINE void sort_by_y(void) {
    u8 i, j, item, key;
    for (i = 1; i < COUNT; ++i) {
        item = order[i];
        key = y[item];
        for (j = i; j > 0 && y[order[j - 1]] > key; --j) order[j] = order[j - 1];
        order[j] = item;
    }
}

int main(void) {
    u8 n, pass;
    for (n = 0; n < COUNT; ++n) {
        order[n] = n;
        y[n] = rnd();
    }
    for (pass = 0; pass < 12; ++pass) {
        start_count();
        sort_by_y();
        stop_count();
        for (n = 0; n < COUNT; ++n) {
            mix(order[n]);
            y[n] += rnd() >> 2;
        }
    }
    finish();
    return 0;
}
