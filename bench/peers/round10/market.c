/* A trading voyage: harbour prices follow their stocks, a captain picks the best cargo, and the price board is printed.
 */
#include "../port.h"
#define PORTS 5
#define GOODS 6
#define HOLD 20
#define AT(p, g) ((u8)((p)*8 + (g)))
static const char names[GOODS][8] = {"RICE", "TIMBER", "WOOL", "PEPPER", "SILK", "AMBER"};
static const u8 name_length[GOODS] = {4, 6, 4, 6, 4, 5}, base_price[GOODS] = {12, 20, 35, 60, 110, 150};
static u8 stock[PORTS * 8], price[PORTS * 8], port_x[PORTS], port_y[PORTS], board[GOODS * 16], here, cargo, amount,
    target;
static s8 output[PORTS * 8];
static s16 cash;
static INLINE s16 clamp(s16 v, s16 least, s16 most) { return v < least ? least : v > most ? most : v; }
static INLINE u8 gap(u8 a, u8 b) { return a > b ? a - b : b - a; }
static void produce(void) {
    for (u8 p = 0; p < PORTS; ++p)
        for (u8 g = 0; g < GOODS; ++g) {
            u8 at = AT(p, g), held = clamp(stock[at] + output[at], 0, 99);
            stock[at] = held;
            u8 fair = (u16)base_price[g] * (u8)(180 - held) >> 7;
            price[at] = ((u16)price[at] * 3 + fair) >> 2;
        }
}
static void storm(void) {
    if (rnd() > 60) return;
    u8 p = rnd() % PORTS;
    for (u8 g = 0; g < GOODS; ++g) stock[AT(p, g)] >>= 1;
}
static u8 days(u8 p, u8 q) { return (((u16)gap(port_x[p], port_x[q]) + gap(port_y[p], port_y[q])) >> 4) + 1; }
static u8 affordable(u8 g) {
    u16 n = (u16)cash / price[AT(here, g)];
    if (n > HOLD) n = HOLD;
    if (n > stock[AT(here, g)]) n = stock[AT(here, g)];
    return n;
}
static void plan(void) {
    s16 best = 0;
    amount = 0;
    cargo = 0;
    target = (u8)(here + 1) % PORTS;
    for (u8 g = 0; g < GOODS; ++g) {
        u8 n = affordable(g), cost = price[AT(here, g)];
        for (u8 p = 0, at = g; p < PORTS; ++p, at += 8)
            if (price[at] > cost) {
                s16 gain = (u8)(price[at] - cost) * n - days(here, p) * 5;
                if (gain > best) {
                    best = gain;
                    cargo = g;
                    amount = n;
                    target = p;
                }
            }
    }
}
static void sail(void) {
    cash -= amount * price[AT(here, cargo)];
    stock[AT(here, cargo)] -= amount;
    cash -= days(here, target) * 5;
    here = target;
    cash = clamp(cash + amount * price[AT(here, cargo)], 50, 20000);
    stock[AT(here, cargo)] += amount;
}
static void number(u8 at, u8 v) {
    do {
        board[at--] = '0' + v % 10;
        v /= 10;
    } while (v);
}
static void print_board(void) {
    for (u8 g = 0; g < GOODS; ++g) {
        u8 row = g * 16;
        const char *name = names[g];
        u8 i, length = name_length[g];
        for (i = 0; i < length; ++i) board[(u8)(row + i)] = name[i];
        for (; i < 16; ++i) board[(u8)(row + i)] = '.';
        number(row + 10, price[AT(here, g)]);
        number(row + 14, stock[AT(here, g)]);
        board[row + 15] = price[AT(here, g)] > base_price[g] ? '+' : '-';
    }
}
NOINLINE void update(void) {
    storm();
    produce();
    plan();
    sail();
    print_board();
}
int main(void) {
    for (u8 p = 0; p < PORTS; ++p) {
        port_x[p] = rnd();
        port_y[p] = rnd();
        for (u8 g = 0; g < GOODS; ++g) {
            stock[AT(p, g)] = rnd() % 100;
            output[AT(p, g)] = rnd() % 9 - 4;
            price[AT(p, g)] = base_price[g];
        }
    }
    cash = 300;
    for (u8 week = 0; week < 20; ++week) {
        start_count();
        update();
        stop_count();
        mix_word(cash);
        for (u8 i = 0; i < GOODS * 16; ++i) mix(board[i]);
    }
    finish();
    return 0;
}
