/* A division becomes a call of a helper that is only as wide as its operands can be. Where the divisor is a constant
 * and the dividend is small, a few instructions in place do better. */
#include <stdlib.h>

#include "base/numbers.h"
#include "compiler/ir/edit.h"
#include "compiler/opt/counted_loop.h"
#include "compiler/opt/legalize/arithmetic/jobs.h"
#include "compiler/opt/legalize/arithmetic/reciprocal.h"
#include "compiler/opt/legalize/arithmetic/signs.h"

/* A call costs these, with a share of the helper's own bytes. */
static const float CALL_CYCLES = 150, CALL_BYTES = 14;
static const float FAST_DIGIT_SAVES_CYCLES = 45, FAST_DIGIT_BYTES = 70;
/* For each byte that is compared and subtracted. */
static const float SUBTRACTION_CYCLES = 7, SUBTRACTION_BYTES = 7;
/* A dividend that is not negative has a shift of its own, which need not keep a sign. */
static const float OWN_SHIFT_SAVES_CYCLES = 10;
/* Against the call of a shared shift, without the bytes of the shift itself. */
static const float IN_PLACE_SAVES_CYCLES = 26, IN_PLACE_BYTES = 6;
/* How often a dividend that may well be small is, and what it takes to find out. */
static const float SMALL_SHARE = 0.6f, TRY_BYTES = 10;
enum { MOST_SUBTRACTIONS = 6, FEWEST_SHARERS = 3 };

static IrValue *shift_towards_zero(IrBuilder *builder, IrValue *value, unsigned bits) {
    Fork fork = fork_open(builder, is_negative(builder, value));
    IrValue *raised = fork_close(builder, fork, ir_binary_constant(builder, IR_ADD, value, ir_mask(bits)), value);
    return ir_binary_constant(builder, IR_SAR, raised, bits);
}

static IrRoutine *make_shared_quotient(const IrBuilder *caller, unsigned bits) {
    IrProgram *program = caller->routine->program;
    IrRoutine *routine = ir_routine_create(program, string_format(program->arena, "divide_signed_by_%u", 1u << bits),
                                           program->origins.items[caller->origin].span);
    routine->context = caller->routine->context;
    ARRAY_PUSH(program->arena, &routine->parameters, 16);
    ARRAY_PUSH(program->arena, &routine->results, 16);
    IrBuilder builder = ir_builder(routine);
    IrValue *dividend = ir_parameter(&builder, 0), *end = IR_EMIT(&builder, IR_RETURN, 0, dividend);
    builder = ir_builder_before(routine, end);
    IrValue *quotient = shift_towards_zero(&builder, dividend, bits);
    end->args[0] = quotient;
    return routine;
}

/* A game that keeps positions in eighths of a pixel has this quotient all over, so the colder places share one. */
static IrValue *call_shared_quotient(Optimizer *optimizer, IrBuilder *builder, const Job *job, unsigned bits) {
    if (job->value->op != IR_SDIV || job->value->width != 16 || bits < 2 || bits > 7) return NULL;
    IrRoutine **shared = &optimizer->shared_quotients[builder->routine->context][bits];
    if ((!*shared && job->like_count < FEWEST_SHARERS) ||
        opt_buy(optimizer, job->frequency * IN_PLACE_SAVES_CYCLES, IN_PLACE_BYTES + 3 * (float)MIN(bits, 4u)))
        return NULL;
    if (!*shared) *shared = make_shared_quotient(builder, bits);
    IrValue *quotient = ir_call(builder, *shared, job->value->args);
    fact_annotate(quotient, job->result);
    return quotient;
}

/* A shift rounds down, so a negative dividend is first raised by the divisor less one. Its remainder is that of its
 * magnitude, negated. */
static IrValue *divide_signed_by_power(Optimizer *optimizer, IrBuilder *builder, const Job *job) {
    IrValue *value = job->value, *left = value->args[0];
    uint32_t below = value->args[1]->constant - 1;
    unsigned bits = bit_length(below);
    IrValue *shared = call_shared_quotient(optimizer, builder, job, bits);
    if (shared) return shared;
    /* On either side of the test, the byte that holds only a sum's sign is known, and need not be made. */
    bool has_sign_byte =
        !fact_fits(job->left, value->width / 2u, true) && fact_fits(job->left, value->width / 2u + 1, true);
    if (value->op == IR_SDIV && value->width > 8 && (bits % 8 > 1 || has_sign_byte) &&
        opt_buy(optimizer, job->frequency * OWN_SHIFT_SAVES_CYCLES,
                3.0f * (float)(bits % 8) + (has_sign_byte ? -8.0f : 4))) {
        Fork fork = fork_open(builder, is_negative(builder, left));
        IrBlock *if_not = ir_split_edge(builder->routine, fork.rest->predecessors.items[0], fork.rest);
        IrValue *negative = ir_binary_constant(builder, IR_SAR, ir_binary_constant(builder, IR_ADD, left, below), bits);
        *builder = ir_builder_before(builder->routine, if_not->last);
        return fork_close(builder, fork, negative, ir_binary_constant(builder, IR_SHR, left, bits));
    }
    if (value->op == IR_SDIV) return shift_towards_zero(builder, left, bits);
    if (job->is_only_tested) return ir_binary_constant(builder, IR_AND, left, below);
    unsigned width = below < 0x80 ? 8 : below < 0x8000 ? 16 : 32;
    IrValue *low_bits = ir_binary_constant(builder, IR_AND, ir_resize(builder, left, width, false), below);
    Fork fork = fork_open(builder, is_negative(builder, left));
    IrValue *raised = ir_binary_constant(builder, IR_ADD, low_bits, below);
    IrValue *lowered = ir_binary_constant(builder, IR_SUB, ir_binary_constant(builder, IR_AND, raised, below), below);
    return ir_resize(builder, fork_close(builder, fork, lowered, low_bits), value->width, true);
}

/* Long division with a step for each bit that the quotient can have: `if x >= 40 then x -= 40; if x >= 20 then …` */
static void divide_by_subtractions(IrBuilder *builder, IrValue *rest, uint32_t divisor, unsigned steps,
                                   IrValue *quotient_and_remainder[2]) {
    IrValue *quotient = ir_constant(builder->routine, 8, 0);
    for (unsigned bit = steps; bit-- > 0;) {
        Fork fork = fork_open(builder, ir_binary_constant(builder, IR_UGE, rest, divisor << bit));
        IrValue *less = ir_binary_constant(builder, IR_SUB, rest, divisor << bit),
                *more = ir_binary_constant(builder, IR_OR, quotient, 1u << bit);
        quotient = fork_close(builder, fork, more, quotient);
        rest = fork_close(builder, fork, less, rest);
        if (divisor << bit <= 256) rest = ir_resize(builder, rest, 8, false);
    }
    quotient_and_remainder[0] = quotient;
    quotient_and_remainder[1] = rest;
}

static int64_t greatest_magnitude(Fact fact, bool is_signed) {
    return is_signed ? MAX(llabs(fact.as_signed.low), llabs(fact.as_signed.high)) : fact.as_unsigned.high;
}

/* It divides the dividend's magnitude, and gives the result the dividend's sign. Returns NULL if a call is better. */
static IrValue *divide_in_place(Optimizer *optimizer, IrBuilder *builder, const Job *job) {
    IrValue *value = job->value, *dividend = value->args[0];
    bool is_signed = op_divides_signed(value->op), wants_remainder = op_gives_remainder(value->op),
         may_be_negative = is_signed && job->left.as_signed.low < 0;
    uint32_t divisor = value->args[1]->constant, most = (uint32_t)greatest_magnitude(job->left, is_signed);
    unsigned steps = bit_length(most / divisor), width = most <= UINT8_MAX ? 8 : 16;
    bool uses_reciprocal = !wants_remainder && width == 8 && steps > 1;
    if (most > UINT16_MAX || (steps > MOST_SUBTRACTIONS + (width == 8) && !uses_reciprocal)) return NULL;
    Reciprocal plan = uses_reciprocal ? reciprocal_plan(divisor, most) : (Reciprocal){0};
    float work = (float)steps * (width == 8 ? 1 : 2.5f) * (wants_remainder ? 1 : 1.5f),
          bytes = uses_reciprocal ? (float)plan.bytes : work * SUBTRACTION_BYTES,
          cycles = uses_reciprocal ? 2 * bytes : work * SUBTRACTION_CYCLES;
    if (!opt_buy(optimizer, job->frequency * (CALL_CYCLES - cycles), bytes - CALL_BYTES + (may_be_negative ? 8 : 0)))
        return NULL;
    IrValue *magnitude = ir_resize(builder, dividend, width, false);
    if (may_be_negative) magnitude = negate_if_negative(builder, magnitude, dividend);
    IrValue *results[2];
    if (!uses_reciprocal) divide_by_subtractions(builder, magnitude, divisor, steps, results);
    IrValue *result = uses_reciprocal ? reciprocal_build(builder, plan, magnitude) : results[wants_remainder];
    if (!may_be_negative) return ir_resize(builder, result, value->width, false);
    result = ir_resize(builder, result, MIN(fact_least_width(job->result, true), value->width), false);
    return ir_resize(builder, negate_if_negative(builder, result, dividend), value->width, true);
}

static Term term_of(IrValue *value, Fact fact, bool is_signed) {
    is_signed &= fact.as_signed.low < 0;
    return (Term){value, MIN(fact_least_width(fact, is_signed), value->width) / 8u, is_signed};
}

/* An unsigned helper leaves no more bytes than its operands have. */
static void want(Division *division, const Job *job) {
    bool is_signed = division->dividend.is_signed || division->divisor.is_signed,
         is_remainder = op_gives_remainder(job->value->op);
    Term term = term_of(job->value, job->result, is_signed);
    if (!is_signed) term.bytes = MIN(term.bytes, (is_remainder ? division->divisor : division->dividend).bytes);
    *(is_remainder ? &division->remainder : &division->quotient) = term;
}

static IrValue *call_helper(Optimizer *optimizer, IrBuilder *builder, const Job *job) {
    IrValue *value = job->value;
    bool is_signed = op_divides_signed(value->op), wants_remainder = op_gives_remainder(value->op);
    Division division = {.dividend = term_of(value->args[0], job->left, is_signed),
                         .divisor = term_of(value->args[1], job->right, is_signed),
                         .has_large_divisor = greatest_magnitude(job->right, is_signed) > 128};
    division.dividend.bytes = MAX(division.dividend.bytes, division.divisor.bytes);
    want(&division, job);
    if (job->twin) want(&division, job->twin);
    division.is_fast = helpers_have_fast_division(optimizer, builder->routine, division.dividend, division.divisor) ||
                       opt_buy(optimizer, job->frequency * FAST_DIGIT_SAVES_CYCLES, FAST_DIGIT_BYTES);
    helpers_divide(optimizer, builder, &division);
    if (job->twin) job->twin->ready = (wants_remainder ? division.quotient : division.remainder).value;
    return (wants_remainder ? division.remainder : division.quotient).value;
}

/* The difference of two integers needs 32 bits only for its sign. */
static bool has_short_magnitude(const Job *job) {
    return op_divides_signed(job->value->op) && !job->twin && !fact_fits(job->left, 16, true) &&
           job->left.as_signed.low < 0 && greatest_magnitude(job->left, true) <= UINT16_MAX &&
           range_within(job->right.as_signed, 0, UINT16_MAX);
}

static IrValue *divide_magnitude(Optimizer *optimizer, IrBuilder *builder, const Job *job) {
    IrValue *value = job->value, *dividend = value->args[0];
    IrValue *magnitude = negate_if_negative(builder, ir_resize(builder, dividend, 16, false), dividend);
    Job simpler = *job;
    simpler.value = IR_EMIT(builder, op_gives_remainder(value->op) ? IR_UMOD : IR_UDIV, 16, magnitude,
                            ir_resize(builder, value->args[1], 16, false));
    simpler.left = fact_between(0, greatest_magnitude(job->left, true), 16);
    simpler.right = fact_between(job->right.as_signed.low, job->right.as_signed.high, 16);
    simpler.result = fact_between(0, MIN(greatest_magnitude(job->result, true), UINT16_MAX), 16);
    IrValue *result = call_helper(optimizer, builder, &simpler);
    ir_remove(simpler.value);
    result = ir_resize(builder, result, MIN(fact_least_width(job->result, true), value->width), false);
    return ir_resize(builder, negate_if_negative(builder, result, dividend), value->width, true);
}

/* A variable that nothing bounds, such as a count or what is left of a score, is often small all the same. */
static bool may_well_be_small(const Job *job) {
    const IrValue *dividend = job->value->args[0];
    while (dividend->op == IR_ZEXT || dividend->op == IR_SEXT || dividend->op == IR_ADD || dividend->op == IR_SHR)
        dividend = dividend->args[0];
    return (dividend->op == IR_LOAD || dividend->op == IR_PHI || dividend->op == IR_PARAMETER) &&
           job->value->width == 16 && job->left.as_unsigned.low < UINT8_MAX / 4 &&
           job->left.as_unsigned.high > UINT8_MAX;
}

/* Divides in place if the dividend is a byte, and else by the helper. Returns NULL if that does not pay. */
static IrValue *try_byte_first(Optimizer *optimizer, IrBuilder *builder, const Job *job) {
    IrValue *dividend = job->value->args[0], *small[2];
    uint32_t divisor = job->value->args[1]->constant;
    unsigned steps = bit_length(UINT8_MAX / divisor);
    bool wants_remainder = op_gives_remainder(job->value->op);
    float work = (float)steps * (wants_remainder && !job->twin ? 1 : 1.5f);
    if (!steps || steps > MOST_SUBTRACTIONS || !may_well_be_small(job) ||
        !opt_buy(optimizer, job->frequency * SMALL_SHARE * (CALL_CYCLES - work * SUBTRACTION_CYCLES),
                 work * SUBTRACTION_BYTES + TRY_BYTES))
        return NULL;
    Fork fork = fork_open(builder, ir_binary_constant(builder, IR_UGE, dividend, UINT8_MAX + 1));
    IrValue *end_if_small = ir_split_edge(builder->routine, fork.rest->predecessors.items[0], fork.rest)->last,
            *large = call_helper(optimizer, builder, job);
    *builder = ir_builder_before(builder->routine, end_if_small);
    divide_by_subtractions(builder, ir_resize(builder, dividend, 8, false), divisor, steps, small);
    for (unsigned i = 0; i < 2; i++) small[i] = ir_resize(builder, small[i], 16, false);
    if (job->twin) job->twin->ready = fork_close(builder, fork, job->twin->ready, small[!wants_remainder]);
    return fork_close(builder, fork, large, small[wants_remainder]);
}

IrValue *expand_division(Optimizer *optimizer, IrBuilder *builder, const Job *job) {
    if (job->ready) return job->ready;
    const IrValue *divisor = job->value->args[1];
    bool is_signed = op_divides_signed(job->value->op);
    if (ir_is_constant(divisor) && (is_signed ? job->right.as_signed : job->right.as_unsigned).low > 1) {
        if (is_signed && is_power_of_two(divisor->constant)) return divide_signed_by_power(optimizer, builder, job);
        IrValue *result = divide_in_place(optimizer, builder, job);
        if (!result) result = try_byte_first(optimizer, builder, job);
        if (result) return result;
    }
    return (has_short_magnitude(job) ? divide_magnitude : call_helper)(optimizer, builder, job);
}
