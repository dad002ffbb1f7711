/* Improves an order of runs by moving stretches of it about. Unlike the first order, it knows that a branch reaches
 * only 127 bytes, and that a longer one costs a jump. */
#include "compiler/gen/layout/reorder.h"

#include <stdlib.h>

#include "base/numbers.h"
#include "compiler/gen/lines.h"

/* At the same price, a far branch is better than a jump after a near one. */
static const float TIE_BREAKER = 0.01f;
enum { FARTHEST_MOVE = 32, LONGEST_PART = 3, MOST_PASSES = 3 };
/* How many exits may be priced: so many for a routine, and so many more for each of its runs. */
enum { BASE_EFFORT = 30000, EFFORT_PER_RUN = 150 };

typedef struct {
    Run **runs;
    uint32_t count;
    /* By position: the sums over the runs before it of their exits' prices, and of what far branches add to those. */
    double *prices, *far_prices;
    int64_t effort;
} Order;

bool run_reaches(const Run *from, const Run *to) {
    return abs(to->offset - from->offset - from->bytes) <= BRANCH_REACH;
}

/* The price of branching to one successor and going on to the other, beyond that of a branch not taken. */
static float way_price(const Run *run, const Run *next, bool is_inverted, bool is_all_near) {
    const Run *target = is_inverted ? run->otherwise : run->taken, *rest = is_inverted ? run->taken : run->otherwise;
    float to_target = run->cycle_prices[is_inverted], to_rest = run->cycle_prices[!is_inverted];
    return (is_all_near || run_reaches(run, target) ? to_target : JUMP_CYCLES * to_target + to_rest + JUMP_BYTES) +
           (rest == next ? 0 : JUMP_CYCLES * to_rest + (JUMP_BYTES + TIE_BREAKER));
}

bool run_is_better_inverted(const Run *run, const Run *next) {
    return way_price(run, next, true, false) < way_price(run, next, false, false);
}

static float exit_price(const Run *run, const Run *next, bool is_all_near) {
    if (run->taken) return MIN(way_price(run, next, false, is_all_near), way_price(run, next, true, is_all_near));
    return run->otherwise && run->otherwise != next ? JUMP_CYCLES * run->cycle_prices[1] + JUMP_BYTES : 0;
}

static const Run *after(const Order *order, uint32_t at) { return at + 1 < order->count ? order->runs[at + 1] : NULL; }

static bool falls_through(const Order *order, uint32_t at) {
    const Run *run = order->runs[at], *next = after(order, at);
    return next && (run->otherwise == next || run->taken == next);
}

static void set_offsets(const Order *order, uint32_t first, uint32_t end) {
    for (uint32_t at = MAX(first, 1u); at < end; at++) {
        const Run *before = order->runs[at - 1];
        order->runs[at]->offset =
            before->offset + before->bytes + (before->otherwise && !falls_through(order, at - 1) ? JUMP_BYTES : 0);
    }
}

static void add_up_prices(const Order *order, uint32_t first) {
    for (uint32_t at = first; at < order->count; at++) {
        float price = exit_price(order->runs[at], after(order, at), false);
        order->prices[at + 1] = order->prices[at] + price;
        order->far_prices[at + 1] =
            order->far_prices[at] + (price - exit_price(order->runs[at], after(order, at), true));
    }
}

static bool costs_less_than(Order *order, uint32_t first, uint32_t end, double limit) {
    for (uint32_t at = first; at < end && limit > 0; at++, order->effort--)
        limit -= exit_price(order->runs[at], after(order, at), false);
    return limit > 0;
}

static void reverse(Run **first, Run **end) {
    for (; first + 1 < end; first++) {
        Run *kept = *first;
        *first = *--end;
        *end = kept;
    }
}

static void exchange(const Order *order, uint32_t first, uint32_t middle, uint32_t end) {
    reverse(order->runs + first, order->runs + middle);
    reverse(order->runs + middle, order->runs + end);
    reverse(order->runs + first, order->runs + end);
    set_offsets(order, first, end);
}

/* What the three runs at the seams would gain by an exchange, if every branch reached. */
static float gain_at_seams(const Order *order, uint32_t first, uint32_t middle, uint32_t end) {
    const uint32_t seams[] = {first - 1, end - 1, middle - 1};
    const Run *followers[] = {order->runs[middle], order->runs[first], after(order, end - 1)};
    float gain = 0;
    for (unsigned i = 0; i < COUNT_OF(seams); i++)
        gain += exit_price(order->runs[seams[i]], after(order, seams[i]), true) -
                exit_price(order->runs[seams[i]], followers[i], true);
    return gain;
}

/* Lets two neighbouring stretches change places, if that is cheaper. */
static bool try_exchange(Order *order, uint32_t first, uint32_t middle, uint32_t end) {
    const float LEAST_GAIN = 0.05f;
    uint32_t low = first - 1, high = end;
    while (low && order->runs[first]->offset - order->runs[low]->offset < BRANCH_REACH) low--;
    while (high < order->count && order->runs[high]->offset - order->runs[end]->offset < BRANCH_REACH) high++;
    order->effort -= 4;
    if (gain_at_seams(order, first, middle, end) + order->far_prices[high] - order->far_prices[low] < LEAST_GAIN)
        return false;
    exchange(order, first, middle, end);
    if (costs_less_than(order, low, high, 0.999 * (order->prices[high] - order->prices[low]) - LEAST_GAIN)) {
        set_offsets(order, end, order->count);
        add_up_prices(order, low);
        order->effort -= order->count - low;
        return true;
    }
    exchange(order, first, first + end - middle, end);
    return false;
}

static bool leads_to(const Run *from, const Run *to) { return from->taken == to || from->otherwise == to; }

/* Tries the stretch in every gap nearby, and wherever it would fall through. */
static bool move(Order *order, uint32_t first, uint32_t end) {
    for (uint32_t to = MAX(first, FARTHEST_MOVE + 1u) - FARTHEST_MOVE; to <= MIN(end + FARTHEST_MOVE, order->count);
         to++) {
        if (to >= first && to <= end) continue;
        bool joins = leads_to(order->runs[to - 1], order->runs[first]) ||
                     (to < order->count && leads_to(order->runs[end - 1], order->runs[to]));
        if ((joins || !falls_through(order, to - 1)) &&
            (to < first ? try_exchange(order, to, first, end) : try_exchange(order, first, end, to)))
            return true;
    }
    return false;
}

/* Moves the run, or a stretch that starts with it. */
static bool improve_at(Order *order, uint32_t first) {
    for (uint32_t end = first + 1; end <= MIN(order->count, first + FARTHEST_MOVE) && order->effort > 0; end++) {
        bool is_whole = !falls_through(order, end - 1);
        if ((is_whole || end - first <= LONGEST_PART) && move(order, first, end)) return true;
        if (is_whole) break;
    }
    return false;
}

static int compare_frequencies(const void *left, const void *right) {
    const Run *a = *(Run *const *)left, *b = *(Run *const *)right;
    return heavier_first(a->frequency, b->frequency, a->id, b->id);
}

static bool has_costly_exit(const Run *run, const Run *next) {
    return run->otherwise && (!leads_to(run, next) || !next ||
                              (run->taken && !run_reaches(run, run->taken == next ? run->otherwise : run->taken)));
}

static uint32_t position_of(const Order *order, const Run *run) {
    uint32_t low = 0;
    for (uint32_t high = order->count; low + 1 < high;)
        *(order->runs[(low + high) / 2]->offset < run->offset ? &low : &high) = (low + high) / 2;
    while (order->runs[low] != run) low++;
    return low;
}

/* A jump goes if either of its ends moves, or what lies between them. */
static bool improve_exit(Order *order, const Run *run) {
    uint32_t at = position_of(order, run), start = at;
    if (!has_costly_exit(run, after(order, at))) return false;
    while (start > 1 && falls_through(order, start - 1)) start--;
    uint32_t targets[] = {position_of(order, run->otherwise), run->taken ? position_of(order, run->taken) : 0, start,
                          at, at + 1};
    for (unsigned i = 0; i < COUNT_OF(targets); i++)
        if (targets[i] && improve_at(order, targets[i])) return true;
    uint32_t other = run->taken && run->otherwise == after(order, at) ? targets[1] : targets[0];
    for (uint32_t between = MIN(at, other) + 1; run->taken && between < MAX(at, other); between++)
        if (order->runs[between]->frequency < run->frequency && improve_at(order, between)) return true;
    return false;
}

void gen_reorder(Work *work, Runs runs) {
    Order order = {runs.items, runs.count, ARENA_ARRAY(work->arena, double, runs.count + 1),
                   ARENA_ARRAY(work->arena, double, runs.count + 1),
                   BASE_EFFORT + EFFORT_PER_RUN * (int64_t)runs.count};
    ARRAY_FOR (each, &runs) {
        Run *run = *each;
        float taken = run->taken ? run->taken_frequency : 0;
        run->cycle_prices[0] = generator_cycle_price(work->generator, taken);
        run->cycle_prices[1] = generator_cycle_price(work->generator, run->frequency - taken);
        run->bytes = run->taken ? 2 : 2 * (int32_t)run->table_length;
        ARRAY_FOR (line, &run->lines) run->bytes += line_bytes(line);
    }
    set_offsets(&order, 0, order.count);
    add_up_prices(&order, 0);
    Run **busiest = arena_copy(work->arena, runs.items, runs.count, sizeof *runs.items);
    sort_stably(busiest, runs.count, sizeof *busiest, compare_frequencies);
    bool changed = work->generator->options.level != OPT_NONE;
    for (unsigned pass = 0; changed && pass < MOST_PASSES; pass++) {
        changed = false;
        for (uint32_t i = 0; i < runs.count && order.effort > 0; i++) changed |= improve_exit(&order, busiest[i]);
    }
}
