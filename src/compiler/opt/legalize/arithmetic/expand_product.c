/* A multiplication becomes shifts and additions, reads of tables of squares, or a call. It is done in as few bytes as
 * the product can need: two bytes' product, made in 32 bits, is made in 16 and then extended. */
#include "compiler/ir/edit.h"
#include "compiler/opt/counted_loop.h"
#include "compiler/opt/legalize/arithmetic/jobs.h"
#include "compiler/opt/legalize/arithmetic/signs.h"
#include "compiler/opt/legalize/arithmetic/squares.h"

/* For each product of two bytes that the whole needs. */
static const float FAST_HELPER_SAVES_CYCLES = 60;
static const float FAST_HELPER_BYTES = 45, FAST_PIECE_BYTES = 22;
enum { DEEPEST_CHAIN = 4 };

/* A way to multiply by a constant, such as x * 10 = (x + (x shl 2)) shl 1. */
typedef struct {
    unsigned cost;
    uint32_t smaller; /* The multiple that this one is made from. */
    enum { STEP_SHIFT, STEP_ADD_ONE, STEP_SUBTRACT_ONE, STEP_ADD_SHIFTED, STEP_SUBTRACT_FROM_SHIFTED } step;
    unsigned shift;
} Chain;

static unsigned shift_cost(unsigned count) { return MIN(count % 8, 10 - count % 8); }

/* The cheapest last step towards `factor`, where an addition costs three shifts. */
static Chain plan_chain(uint64_t factor, unsigned depth) {
    if (factor == 1) return (Chain){0};
    if (factor % 2 == 0) {
        unsigned count = (unsigned)__builtin_ctzll(factor);
        return (Chain){plan_chain(factor >> count, depth).cost + shift_cost(count), (uint32_t)(factor >> count),
                       STEP_SHIFT, count};
    }
    Chain best = {.cost = UINT32_MAX};
    for (int sign = -1; sign <= 1; sign += 2) {
        if (depth >= DEEPEST_CHAIN && (sign > 0) != (factor % 4 == 3 && factor > 3)) continue;
        uint64_t even = sign > 0 ? factor + 1 : factor - 1;
        unsigned cost = plan_chain(even, depth + 1).cost + 3;
        if (cost < best.cost) best = (Chain){cost, (uint32_t)even, sign < 0 ? STEP_ADD_ONE : STEP_SUBTRACT_ONE, 0};
        for (unsigned count = 1; count <= 8 && depth < DEEPEST_CHAIN; count++) {
            uint32_t divisor = (uint32_t)((1 << count) + sign);
            if (divisor == 1 || factor % divisor || factor == divisor) continue;
            cost = plan_chain(factor / divisor, depth + 1).cost + 4 + shift_cost(count);
            if (cost < best.cost)
                best = (Chain){cost, (uint32_t)(factor / divisor),
                               sign > 0 ? STEP_ADD_SHIFTED : STEP_SUBTRACT_FROM_SHIFTED, count};
        }
    }
    return best;
}

static IrValue *build_chain(IrBuilder *builder, IrValue *value, uint32_t factor, unsigned depth) {
    if (factor == 1) return value;
    Chain chain = plan_chain(factor, depth);
    IrValue *smaller = build_chain(builder, value, chain.smaller, depth + (chain.step != STEP_SHIFT)),
            *shifted = ir_binary_constant(builder, IR_SHL, smaller, chain.shift);
    if (chain.step == STEP_SHIFT) return shifted;
    return ir_binary(builder, chain.step == STEP_ADD_ONE || chain.step == STEP_ADD_SHIFTED ? IR_ADD : IR_SUB, shifted,
                     chain.shift ? smaller : value);
}

static IrValue *multiply_by_constant(Optimizer *optimizer, IrBuilder *builder, float frequency, IrValue *value,
                                     uint32_t bits) {
    bool is_negative = bits & ir_sign_bit(value->width);
    uint32_t factor = (is_negative ? 0 - bits : bits) & ir_mask(value->width);
    if (!factor) return ir_constant(builder->routine, value->width, 0);
    float bytes = (float)plan_chain(factor, 0).cost * ((float)value->width / 4 - 1);
    if (!opt_buy(optimizer, frequency * 10 * (float)value->width, bytes - 16 - 2 * (float)value->width)) return NULL;
    IrValue *product = build_chain(builder, value, factor, 0);
    return is_negative ? negated(builder, product) : product;
}

static Term term_of(IrBuilder *builder, IrValue *value, Fact fact, unsigned width) {
    Form form = fact_least_form(fact);
    return (Term){ir_resize(builder, value, width, false), MIN(form.width, width) / 8u,
                  form.is_signed && form.width < width};
}

/* A negative factor was read as 2^n too large, so the product is too large by the other factor times 2^n. */
static IrValue *correct_sign(IrBuilder *builder, IrValue *product, Term factor, IrValue *other) {
    if (!factor.is_signed) return product;
    Fork fork =
        fork_open(builder, ir_binary_constant(builder, IR_SLT, ir_byte(builder, factor.value, factor.bytes - 1), 0));
    return fork_close(builder, fork,
                      ir_binary(builder, IR_SUB, product, ir_binary_constant(builder, IR_SHL, other, 8 * factor.bytes)),
                      product);
}

static IrValue *multiply_by_tables(Optimizer *optimizer, IrBuilder *builder, const Job *job, Term narrow, Term wide) {
    IrValue *product = squares_multiply_bytes(optimizer, builder, job, narrow, wide);
    if (!product) return NULL;
    product = correct_sign(builder, product, wide,
                           ir_binary_constant(builder, IR_AND, narrow.value, ir_mask(8 * narrow.bytes)));
    return correct_sign(builder, product, narrow, wide.value);
}

static bool buys_fast_helper(Optimizer *optimizer, const IrBuilder *builder, const Job *job, Term wide, Term narrow,
                             unsigned bytes) {
    float pieces = (float)(wide.bytes * narrow.bytes);
    return helpers_have_fast_product(optimizer, builder->routine, wide, narrow, bytes) ||
           (bytes > 1 && opt_buy(optimizer, job->frequency * pieces * FAST_HELPER_SAVES_CYCLES,
                                 FAST_HELPER_BYTES + (pieces - 1) * FAST_PIECE_BYTES));
}

/* Such as the difference of two integers. */
static bool has_short_negative(Fact fact) { return fact.as_signed.low < INT16_MIN && fact_fits(fact, 24, true); }

/* Up to 16 bits, signs are mended in place. Beyond that the helper takes magnitudes, whose upper bytes are often zero.
 */
static IrValue *multiply_by_helper(Optimizer *optimizer, IrBuilder *builder, const Job *job, Term wide, Term narrow) {
    unsigned bytes = wide.value->width / 8u;
    bool mends_signs = bytes == 2;
    Term left = wide, right = narrow;
    if (mends_signs) left.is_signed = right.is_signed = false;
    if (bytes == 4 && !ir_is_constant(narrow.value)) {
        bool has_sign = has_short_negative(job->left) || has_short_negative(job->right);
        left.is_signed |= has_sign && left.bytes == 4;
        right.is_signed |= has_sign && right.bytes == 4;
    }
    if (!wide.is_signed && !narrow.is_signed) bytes = MIN(bytes, wide.bytes + narrow.bytes);
    IrValue *product = helpers_multiply(optimizer, builder, left, right, bytes,
                                        buys_fast_helper(optimizer, builder, job, left, right, bytes));
    return mends_signs ? correct_sign(builder, correct_sign(builder, product, wide, narrow.value), narrow, wide.value)
                       : product;
}

/* A direction, which is -1, 0 or 1, only chooses. */
static IrValue *multiply_by_direction(IrBuilder *builder, IrValue *value, IrValue *direction, Range range) {
    IrValue *zero = ir_constant(builder->routine, value->width, 0);
    direction = ir_resize(builder, direction, 8, false);
    Fork moves = fork_open(builder, ir_binary_constant(builder, IR_NE, direction, 0));
    if (range.low < 0) value = negate_if_negative(builder, value, direction);
    return fork_close(builder, moves, value, zero);
}

static IrValue *multiply(Optimizer *optimizer, IrBuilder *builder, const Job *job, unsigned width) {
    IrValue **args = job->value->args;
    Term left = term_of(builder, args[0], job->left, width), right = term_of(builder, args[1], job->right, width);
    IrValue *product = ir_is_constant(args[1])
                           ? multiply_by_constant(optimizer, builder, job->frequency, left.value, args[1]->constant)
                           : NULL;
    if (!product && range_within(job->right.as_signed, -1, 1))
        product = multiply_by_direction(builder, left.value, right.value, job->right.as_signed);
    if (!product && range_within(job->left.as_signed, -1, 1))
        product = multiply_by_direction(builder, right.value, left.value, job->left.as_signed);
    if (!product) product = squares_multiply_small(optimizer, builder, job, width);
    if (product) return product;
    /* A helper's loop ends with the multiplier's bits. That is its right operand, or the left one of two bytes. */
    bool left_is_narrow = left.bytes != right.bytes
                              ? left.bytes < right.bytes
                              : (job->left.as_unsigned.high < job->right.as_unsigned.high) == (width > 8);
    Term narrow = left_is_narrow ? left : right, wide = left_is_narrow ? right : left;
    product = multiply_by_tables(optimizer, builder, job, narrow, wide);
    return product ? product : multiply_by_helper(optimizer, builder, job, wide, narrow);
}

/* A square is that of the magnitude, which has no sign to mend and often fewer bytes. */
static void take_magnitude(IrBuilder *builder, Job *job) {
    IrValue *product = job->value, *value = product->args[0];
    Range range = job->left.as_signed;
    job->left = job->right = fact_between(0, MAX(-range.low, range.high), product->width);
    job->result = fact_of_operation(IR_MUL, product->width, product->width, (Fact[]){job->left, job->right});
    IrValue *narrow = ir_resize(builder, value, MIN(fact_least_width(job->left, false), product->width), false);
    IrValue *magnitude = negate_if_negative(builder, narrow, value);
    product->args[0] = product->args[1] = ir_resize(builder, magnitude, product->width, false);
}

static IrValue *multiply_in_least_width(Optimizer *optimizer, IrBuilder *builder, const Job *job) {
    Form form = fact_least_form(job->result);
    unsigned width = job->value->width;
    return ir_resize(builder, multiply(optimizer, builder, job, MIN(form.width, width)), width, form.is_signed);
}

/* A wide number that is squared is mostly a short distance, whose square can be read from a table. */
static IrValue *expand_square(Optimizer *optimizer, IrBuilder *builder, const Job *job) {
    Job simpler = *job;
    Range range = job->left.as_signed;
    /* Such as `abs(A - B)` after a test of its size: only a difference that wraps leaves it negative. */
    bool is_seldom_negative = range.low <= -INT16_MAX && range.high >= 0 && range.high <= UINT8_MAX;
    if (range.low < 0 && !is_seldom_negative) take_magnitude(builder, &simpler);
    Fork fork;
    uint32_t most = (uint32_t)(is_seldom_negative ? range.high : simpler.left.as_unsigned.high);
    IrValue *small = squares_try_small(optimizer, builder, &simpler, most, &fork);
    if (!small) return multiply_in_least_width(optimizer, builder, &simpler);
    IrBuilder if_large = ir_builder_before(
        builder->routine, ir_split_edge(builder->routine, fork.rest->predecessors.items[0], fork.rest)->last);
    simpler.frequency = simpler.later_products = 0;
    return fork_close(builder, fork, small, multiply_in_least_width(optimizer, &if_large, &simpler));
}

IrValue *expand_product(Optimizer *optimizer, IrBuilder *builder, const Job *job) {
    const IrValue *product = job->value;
    bool is_square = product->args[0] == product->args[1] && product->width > 8;
    return (is_square ? expand_square : multiply_in_least_width)(optimizer, builder, job);
}
