#include "../port.h"
#define W 20
#define H 15
#define CELLS 300
#define HEAP 120
static const s8 step_x[4] = {1, -1, 0, 0}, step_y[4] = {0, 0, 1, -1};
static u8 cost[CELLS], best[CELLS], from[CELLS], hf[HEAP + 1], hx[HEAP + 1], hy[HEAP + 1], size;
static void push(u8 f, u8 x, u8 y) {
    u8 i, p;
    if (size == HEAP) return;
    i = ++size;
    while (i > 1 && hf[p = i >> 1] > f) {
        hf[i] = hf[p];
        hx[i] = hx[p];
        hy[i] = hy[p];
        i = p;
    }
    hf[i] = f;
    hx[i] = x;
    hy[i] = y;
}
static void pop(void) {
    u8 last = size, f = hf[last], i = 1, c;
    --size;
    while ((c = i << 1) <= size) {
        if (c < size && hf[c + 1] < hf[c]) ++c;
        if (hf[c] >= f) break;
        hf[i] = hf[c];
        hx[i] = hx[c];
        hy[i] = hy[c];
        i = c;
    }
    hf[i] = f;
    hx[i] = hx[last];
    hy[i] = hy[last];
}
static INLINE u8 gap(u8 a, u8 b) { return a > b ? a - b : b - a; }
NOINLINE u8 search(u8 sx, u8 sy, u8 gx, u8 gy) {
    u8 x, y, nx, ny, d, g, c;
    u16 cell;
    memset(best, 255, sizeof(best));
    size = 0;
    best[sy * W + sx] = 0;
    push(0, sx, sy);
    while (size) {
        x = hx[1];
        y = hy[1];
        pop();
        g = best[y * W + x];
        if (x == gx && y == gy) return g;

#ifndef __CC65__
#pragma unroll(full)
#endif
        for (d = 0; d < 4; ++d) {
            nx = x + step_x[d];
            ny = y + step_y[d];
            if (nx >= W || ny >= H) continue;
            cell = ny * W + nx;
            c = cost[cell];
            if (c && g + c < best[cell]) {
                c += g;
                best[cell] = c;
                from[cell] = d;
                push(c + gap(nx, gx) + gap(ny, gy), nx, ny);
            }
        }
    }
    return 255;
}
int main(void) {
    u8 pass, sy, gy, found;
    u16 n;
    for (pass = 0; pass < 4; ++pass) {
        for (n = 0; n < CELLS; ++n)
            if (rnd() < 40)
                cost[n] = 0;
            else
                cost[n] = (rnd() & 3) + 1;
        sy = (rnd() & 7) + 3;
        gy = (rnd() & 7) + 3;
        start_count();
        found = search(1, sy, 18, gy);
        stop_count();
        mix(found);
        for (n = 0; n < CELLS; ++n) mix(from[n]);
    }
    finish();
    return 0;
}
