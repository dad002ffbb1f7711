#include "../port.h"

static u8 level[15][32];
static u8 meta_tl[32], meta_tr[32], meta_bl[32], meta_br[32], meta_pal[32];
static u8 left[30], right[30], attrs[64];

NOINLINE void build_column(u8 col) {
    u8 row, t, mask, cell, at;
#ifndef __clang__
#pragma unroll(full)
#endif
    for (row = 0; row < 15; ++row) {
        t = level[row][col];
        at = row * 2;
        left[at] = meta_tl[t];
        (left + 1)[at] = meta_bl[t];
        right[at] = meta_tr[t];
        (right + 1)[at] = meta_br[t];
        mask = col & 1 ? 0x0C : 0x03;
        if (row & 1) mask <<= 4;
        cell = (row >> 1) * 8 + (col >> 1 & 7);
        attrs[cell] = (attrs[cell] & (mask ^ 0xFF)) | (meta_pal[t] & mask);
    }
}

int main(void) {
    u8 n, m, pass;
    for (n = 0; n < 32; ++n) {
        meta_tl[n] = rnd();
        meta_tr[n] = rnd();
        meta_bl[n] = rnd();
        meta_br[n] = rnd();
        meta_pal[n] = (rnd() & 3) * 0x55;
    }
    for (n = 0; n < 15; ++n)
        for (m = 0; m < 32; ++m) level[n][m] = rnd() >> 3;
    for (pass = 0; pass < 32; ++pass) {
        m = rnd() >> 3;
        start_count();
        build_column(m);
        stop_count();
        for (n = 0; n < 30; ++n) {
            mix(left[n]);
            mix(right[n]);
        }
        for (n = 0; n < 64; ++n) mix(attrs[n]);
    }
    finish();
    return 0;
}
