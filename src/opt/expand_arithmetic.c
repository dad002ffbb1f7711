/* Multiplication, division and shifts by a variable become what the 6502 can do. */
#include "base/numbers.h"
#include "ir/edit.h"
#include "ir/flow.h"
#include "opt/counted_loop.h"
#include "opt/facts.h"
#include "opt/helpers.h"

static const float TABLE_PRODUCT_SAVES_CYCLES = 190, UNROLLED_BIT_SAVES_CYCLES = 5, UNROLLED_BIT_BYTES = 11;
enum { DEEPEST_CHAIN = 4 };

typedef struct {
    IrValue *value;
    Fact left, right;
    float frequency;
    float later_products; /* How often this and the later ones multiply: they will share the tables. */
    IrValue *call;        /* Of the division helper, once there is one. */
} Job;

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

static IrValue *multiply_by_constant(Optimizer *optimizer, IrBuilder *builder, const Job *job) {
    IrValue *value = job->value;
    bool is_negative = value->args[1]->constant & ir_sign_bit(value->width);
    uint32_t factor = (is_negative ? 0 - value->args[1]->constant : value->args[1]->constant) & ir_mask(value->width);
    if (!factor) return value->args[1];
    float bytes = (float)plan_chain(factor, 0).cost * ((float)value->width / 4 - 1);
    if (!opt_buy(optimizer, job->frequency * 10 * (float)value->width, bytes - 16 - 2 * (float)value->width))
        return NULL;
    IrValue *product = build_chain(builder, value->args[0], factor, 0);
    return is_negative ? ir_binary(builder, IR_SUB, ir_constant(builder->routine, value->width, 0), product) : product;
}

/* a * b = (a + b)^2 / 4 - (a - b)^2 / 4. The tables are aligned, so `a` is the low byte of each pointer and `b` is Y.
 */
static IrValue *multiply_bytes(Optimizer *optimizer, IrBuilder *builder, IrValue *a, IrValue *b, unsigned parts) {
    IrValue *squares[2], *bytes[2];
    for (unsigned side = 0; side < 2; side++) {
        IrValue *start = ir_resize(builder, ir_binary_constant(builder, IR_XOR, a, 255 * side), 16, false);
        for (unsigned part = 0; part < parts; part++) {
            IrObject *table = helpers_square_table(optimizer, 255 * side, part);
            bytes[part] = IR_EMIT(builder, IR_LOAD, 8, b,
                                  ir_binary(builder, IR_ADD, start, ir_address(builder->routine, table, 0)));
            bytes[part]->object = table;
            bytes[part]->scale = 1;
        }
        squares[side] = bytes_joined(builder, bytes, parts);
    }
    return ir_binary(builder, IR_SUB, squares[0], squares[1]);
}

typedef struct {
    IrValue *value;
    unsigned bytes;
    bool is_signed; /* It extends its low bytes with a sign. */
} Factor;

static Factor describe(IrValue *value, Fact fact) {
    for (unsigned width = 8; width < value->width; width *= 2)
        for (int is_signed = 0; is_signed < 2; is_signed++)
            if (fact_fits(fact, width, is_signed)) return (Factor){value, width / 8, is_signed};
    return (Factor){value, value->width / 8u, false};
}

/* A negative factor was read as 2^n too large, so the product is too large by the other factor times 2^n. */
static IrValue *correct_sign(IrBuilder *builder, IrValue *product, Factor factor, IrValue *other) {
    if (!factor.is_signed) return product;
    Fork fork =
        fork_open(builder, ir_binary_constant(builder, IR_SLT, byte_of(builder, factor.value, factor.bytes - 1), 0));
    return fork_close(builder, fork,
                      ir_binary(builder, IR_SUB, product, ir_binary_constant(builder, IR_SHL, other, 8 * factor.bytes)),
                      product);
}

static IrValue *multiply_by_tables(Optimizer *optimizer, IrBuilder *builder, Factor narrow, Factor wide) {
    unsigned width = wide.value->width;
    IrValue *product = ir_constant(builder->routine, width, 0);
    for (unsigned i = 0; i < narrow.bytes; i++)
        for (unsigned j = 0; j < wide.bytes && i + j < width / 8; j++) {
            IrValue *part = multiply_bytes(optimizer, builder, byte_of(builder, narrow.value, i),
                                           byte_of(builder, wide.value, j), MIN(2, width / 8 - i - j));
            product =
                ir_binary(builder, IR_ADD, product,
                          ir_binary_constant(builder, IR_SHL, ir_resize(builder, part, width, false), 8 * (i + j)));
        }
    product = correct_sign(builder, product, wide,
                           ir_binary_constant(builder, IR_AND, narrow.value, ir_mask(8 * narrow.bytes)));
    return correct_sign(builder, product, narrow, wide.value);
}

/* The factor that other products share, or that changes less often, is the one to put in the pointers. */
static unsigned steadiness(const Job *jobs, uint32_t count, const IrValue *value, const IrValue *factor) {
    while (factor->op == IR_ZEXT || factor->op == IR_SEXT) factor = factor->args[0];
    unsigned score = factor->block && value->block->loop && !ir_is_invariant(value->block->loop, factor) ? 0 : 100;
    for (uint32_t i = 0; i < MIN(count, 16u); i++)
        for (unsigned side = 0; side < 2 && jobs[i].value->op == IR_MUL; side++) {
            const IrValue *other = jobs[i].value->args[side];
            score += other == factor || (other->arg_count == 1 && other->op != IR_LOAD && other->args[0] == factor);
        }
    return score;
}

static IrValue *multiply(Optimizer *optimizer, IrBuilder *builder, const Job *job, bool prefers_left) {
    IrValue *value = job->value,
            *product = ir_is_constant(value->args[1]) ? multiply_by_constant(optimizer, builder, job) : NULL;
    if (product) return product;
    Factor left = describe(value->args[0], job->left), right = describe(value->args[1], job->right);
    bool left_is_narrow = left.bytes == right.bytes ? prefers_left : left.bytes < right.bytes;
    Factor narrow = left_is_narrow ? left : right, wide = left_is_narrow ? right : left;
    float products = (float)(narrow.bytes * wide.bytes), bytes = 45 * products, frequency = job->frequency;
    for (unsigned part = 0; part < MIN(2u, value->width / 8u); part++)
        bytes += helpers_have_square_table(optimizer, part) ? 0 : 2 * SQUARE_TABLE_BYTES;
    if (bytes > 45 * products) frequency = job->later_products;
    if (products <= 4 && opt_buy(optimizer, frequency * products * TABLE_PRODUCT_SAVES_CYCLES, bytes))
        return multiply_by_tables(optimizer, builder, narrow, wide);
    if (wide.bytes == 1 && value->width == 16) {
        product =
            ir_call(builder, helpers_routine(optimizer, builder, (HelperKind){HELPER_MULTIPLY_BYTES, 8, 8, false}),
                    (IrValue *[]){byte_of(builder, wide.value, 0), byte_of(builder, narrow.value, 0)});
        return correct_sign(builder, correct_sign(builder, product, wide, narrow.value), narrow, wide.value);
    }
    IrRoutine *helper =
        helpers_routine(optimizer, builder, (HelperKind){HELPER_MULTIPLY, value->width, 8 * narrow.bytes, false});
    product =
        ir_call(builder, helper, (IrValue *[]){wide.value, ir_resize(builder, narrow.value, 8 * narrow.bytes, false)});
    return correct_sign(builder, product, narrow, wide.value);
}

static IrValue *divide_signed_by_power(IrBuilder *builder, IrValue *value) {
    IrValue *left = value->args[0];
    uint32_t below = value->args[1]->constant - 1;
    Fork fork = fork_open(builder, ir_binary_constant(builder, IR_SLT, left, 0));
    IrValue *rounded = fork_close(builder, fork, ir_binary_constant(builder, IR_ADD, left, below), left);
    if (value->op == IR_SDIV) return ir_binary_constant(builder, IR_SAR, rounded, bit_length(below));
    return ir_binary(builder, IR_SUB, left, ir_binary_constant(builder, IR_AND, rounded, ~below));
}

static bool is_signed_division(const IrValue *value) { return value->op == IR_SDIV || value->op == IR_SMOD; }

static unsigned width_to_fit(Fact fact, bool is_signed) {
    return fact_fits(fact, 8, is_signed) ? 8 : fact_fits(fact, 16, is_signed) ? 16 : 32;
}

static IrValue *divide(Optimizer *optimizer, IrBuilder *builder, Job *job, const Job *twin) {
    IrValue *value = job->value;
    bool is_signed = is_signed_division(value), wants_remainder = value->op == IR_UMOD || value->op == IR_SMOD;
    if (is_signed && ir_is_constant(value->args[1]) && job->right.as_signed.low > 0 &&
        is_power_of_two(value->args[1]->constant))
        return divide_signed_by_power(builder, value);
    if (twin) {
        job->call = twin->call;
    } else {
        /* The quotient of the least number by -1 needs one more bit than that number. */
        Fact top = is_signed && job->right.as_signed.low < 0
                       ? fact_either(job->left, fact_between(0, -job->left.as_signed.low, value->width))
                       : job->left;
        HelperKind kind = {is_signed ? HELPER_DIVIDE_SIGNED : HELPER_DIVIDE,
                           MIN(width_to_fit(top, is_signed), value->width),
                           MIN(width_to_fit(job->right, is_signed), value->width), false};
        kind.left_width = MAX(kind.left_width, kind.right_width);
        kind.is_unrolled = kind.left_width <= 16 &&
                           opt_buy(optimizer, job->frequency * UNROLLED_BIT_SAVES_CYCLES * (float)kind.left_width,
                                   UNROLLED_BIT_BYTES * (float)(kind.left_width * kind.right_width) / 8);
        IrValue *arguments[] = {ir_resize(builder, value->args[0], kind.left_width, false),
                                ir_resize(builder, value->args[1], kind.right_width, false)};
        job->call = ir_call(builder, helpers_routine(optimizer, builder, kind), arguments)->args[0];
        ir_result(builder, job->call, 1, kind.right_width);
    }
    return ir_resize(builder, wants_remainder ? job->call->next->next : job->call->next, value->width, is_signed);
}

static IrValue *shift_in_loop(IrBuilder *builder, const Job *job) {
    IrValue *value = job->value;
    Fork fork = fork_open(builder, ir_binary_constant(builder, IR_NE, value->args[1], 0));
    CountedLoop loop = counted_loop_open(builder, value->args[1], (uint32_t)MAX(job->right.as_unsigned.high, 1));
    loop.top->loop_trips = 4;
    IrValue *phi = counted_loop_phi(builder, loop, value->args[0]),
            *shifted = ir_binary_constant(builder, value->op, phi, 1);
    IrValue *next = ir_binary_constant(builder, IR_SUB, loop.counter, 1);
    counted_loop_close(builder, loop, next, ir_binary_constant(builder, IR_NE, next, 0));
    phi->args[1] = shifted;
    return fork_close(builder, fork, shifted, value->args[0]);
}

static bool is_shift(const IrValue *value) { return value->op == IR_SHL || value->op == IR_SHR || value->op == IR_SAR; }

static bool needs_expanding(const IrValue *value) {
    return (value->op >= IR_MUL && value->op <= IR_SMOD) || (is_shift(value) && !ir_is_constant(value->args[1]));
}

enum { NEARBY_JOBS = 8 };

/* An earlier division of the same operands, which has both results. */
static uint32_t find_twin(const Job *jobs, uint32_t at) {
    const IrValue *value = jobs[at].value;
    for (uint32_t i = at - MIN(at, (uint32_t)NEARBY_JOBS); i < at; i++) {
        const IrValue *other = jobs[i].value;
        if (other->op > IR_MUL && other->op <= IR_SMOD && is_signed_division(other) == is_signed_division(value) &&
            other->args[0] == value->args[0] && other->args[1] == value->args[1] &&
            ir_dominates(other->block, value->block))
            return i;
    }
    return at;
}

bool opt_expand_arithmetic(Optimizer *optimizer, IrRoutine *routine, Arena scratch) {
    ir_estimate_frequencies(routine, scratch);
    ARRAY(Job) jobs = {0};
    IR_FOR_BLOCKS (block, routine)
        for (IrValue *value = block->first; value; value = value->next)
            if (needs_expanding(value))
                ARRAY_PUSH(&scratch, &jobs, (Job){.value = value, .frequency = routine->frequency * block->frequency});
    if (!jobs.count) return false;
    float products = 0;
    for (Job *job = jobs.items + jobs.count; job-- > jobs.items;)
        job->later_products = products += job->value->op == IR_MUL && job->value->args[1]->block ? job->frequency : 0;
    Facts facts = facts_analyze(routine, &scratch);
    uint32_t *twins = ARENA_ARRAY(&scratch, uint32_t, jobs.count);
    bool *prefers_left = ARENA_ARRAY(&scratch, bool, jobs.count);
    for (uint32_t i = 0; i < jobs.count; i++) {
        Job *job = &jobs.items[i];
        IrValue **args = job->value->args;
        job->left = facts_at(&facts, args[0], job->value->block);
        job->right = facts_at(&facts, args[1], job->value->block);
        twins[i] = find_twin(jobs.items, i);
        uint32_t first = i - MIN(i, (uint32_t)NEARBY_JOBS);
        prefers_left[i] = steadiness(jobs.items + first, jobs.count - first, job->value, args[0]) >
                          steadiness(jobs.items + first, jobs.count - first, job->value, args[1]);
    }
    for (uint32_t i = 0; i < jobs.count; i++) {
        Job *job = &jobs.items[i];
        IrBuilder builder = ir_builder_before(routine, job->value);
        ir_resolve_args(job->value);
        const Job *twin = twins[i] != i && jobs.items[twins[i]].call ? &jobs.items[twins[i]] : NULL;
        ir_replace(job->value, job->value->op == IR_MUL ? multiply(optimizer, &builder, job, prefers_left[i])
                               : is_shift(job->value)   ? shift_in_loop(&builder, job)
                                                        : divide(optimizer, &builder, job, twin));
    }
    ir_resolve_all(routine);
    return true;
}
