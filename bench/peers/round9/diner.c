/* A busy diner: guests sit down, order, wait and pay, while two waiters take the most pressing job and the
   kitchen cooks from a queue of tickets. */
#include "../port.h"
#define TABLES 8
#define HATCH_X 16
#define HATCH_Y 32
#define NO_JOB 255
#define COFFEE 16
enum { EMPTY, READING, CALLING, WAITING, READY, EATING, PAYING };
static const u8 price[5] = {4, 9, 6, 5, 2}, cook_time[5] = {2, 6, 3, 4, 1};
static u8 table_x[TABLES], table_y[TABLES], stage[TABLES], order[TABLES], timer[TABLES], claimed[TABLES];
static STRIPED u16 patience[TABLES];
static u8 at_x[2], at_y[2], goal_x[2], goal_y[2], job[2], fetching[2], tickets[TABLES], ticket_count, cooking;
static u16 till;
static INLINE u8 gap(u8 a, u8 b) { return a > b ? a - b : b - a; }
static u8 bill(u8 dishes) {
    u8 sum = 0;
    for (u8 d = 0; d < 5; ++d, dishes >>= 1)
        if (dishes & 1) sum += price[d];
    return sum;
}
static void run_table(u8 t) {
    switch (stage[t]) {
    case EMPTY:
        if (rnd() < 10) {
            stage[t] = READING;
            timer[t] = 12;
            patience[t] = 300;
        }
        break;
    case READING:
    case EATING:
        if (--timer[t] == 0) {
            if (stage[t] == READING) {
                u8 dishes = COFFEE, bit = 1;
                for (u8 d = 0; d < 4; ++d, bit <<= 1)
                    if (rnd() < 100) dishes |= bit;
                order[t] = dishes;
            }
            ++stage[t];
        }
        break;
    default:
        if (patience[t]) --patience[t];
    }
}
static void run_kitchen(void) {
    if (!ticket_count) return;
    if (!cooking) {
        u8 dishes = order[tickets[0]], time = 0;
        for (u8 d = 0; d < 5; ++d, dishes >>= 1)
            if (dishes & 1) time += cook_time[d];
        cooking = time;
    }
    --cooking;
    if (!cooking) {
        stage[tickets[0]] = READY;
        --ticket_count;
        for (u8 k = 0; k < ticket_count; ++k) tickets[k] = tickets[k + 1];
    }
}
static INLINE u8 approach(u8 v, u8 to) { return to > (u8)(v + 6) ? v + 6 : to < (u8)(v - 6) ? v - 6 : to; }
static void find_job(u8 w) {
    u16 best = 30000;
    u8 t = NO_JOB;
    for (u8 k = 0; k < TABLES; ++k)
        if ((stage[k] == CALLING || stage[k] == READY || stage[k] == PAYING) && !claimed[k]) {
            u8 walk = gap(table_x[k], at_x[w]) + gap(table_y[k], at_y[w]);
            u16 cost = patience[k] + walk;
            if (cost < best) {
                best = cost;
                t = k;
            }
        }
    if (t == NO_JOB) return;
    job[w] = t;
    claimed[t] = 1;
    if (stage[t] == READY) {
        fetching[w] = 1;
        goal_x[w] = HATCH_X;
        goal_y[w] = HATCH_Y;
    } else {
        fetching[w] = 0;
        goal_x[w] = table_x[t];
        goal_y[w] = table_y[t];
    }
}
static void serve(u8 t) {
    switch (stage[t]) {
    case CALLING:
        tickets[ticket_count++] = t;
        stage[t] = WAITING;
        break;
    case READY:
        stage[t] = EATING;
        timer[t] = bill(order[t]) * 2;
        break;
    case PAYING: {
        u8 due = bill(order[t]);
        till += due + due * patience[t] / 1000;
        stage[t] = EMPTY;
        break;
    }
    }
    claimed[t] = 0;
}
static void run_waiter(u8 w) {
    u8 t = job[w];
    if (t == NO_JOB)
        find_job(w);
    else if (at_x[w] != goal_x[w])
        at_x[w] = approach(at_x[w], goal_x[w]);
    else if (at_y[w] != goal_y[w])
        at_y[w] = approach(at_y[w], goal_y[w]);
    else if (fetching[w]) {
        fetching[w] = 0;
        goal_x[w] = table_x[t];
        goal_y[w] = table_y[t];
    } else {
        serve(t);
        job[w] = NO_JOB;
    }
}
NOINLINE void update(void) {
    for (u8 t = 0; t < TABLES; ++t) run_table(t);
    run_kitchen();
    for (u8 w = 0; w < 2; ++w) run_waiter(w);
}
/* Oscar64 miscompiles this when it optimises it; it runs outside the count. */
#pragma optimize(push)
#pragma optimize(0)
NOINLINE void set_up(void) {
    for (u8 t = 0; t < TABLES; ++t) {
        table_x[t] = 40 + (t & 3) * 32;
        table_y[t] = 56 + (t >> 2) * 40;
    }
    for (u8 w = 0; w < 2; ++w) {
        at_x[w] = HATCH_X;
        at_y[w] = HATCH_Y;
        job[w] = NO_JOB;
    }
}
#pragma optimize(pop)
int main(void) {
    set_up();
    for (u16 frame = 0; frame < 700; ++frame) {
        start_count();
        update();
        stop_count();
        for (u8 w = 0; w < 2; ++w) mix(at_x[w] + at_y[w]);
        mix_word(till);
    }
    finish();
    return 0;
}
