/* Multiplication, division and shifts by a variable become what the 6502 can do. */
#include "base/numbers.h"
#include "compiler/ir/edit.h"
#include "compiler/ir/flow.h"
#include "compiler/opt/counted_loop.h"
#include "compiler/opt/facts/facts.h"
#include "compiler/opt/legalize/expand_product.h"
#include "compiler/opt/legalize/helpers.h"

static const float UNROLLED_BIT_SAVES_CYCLES = 5, UNROLLED_BIT_BYTES = 11;

static IrValue *divide_signed_by_power(IrBuilder *builder, IrValue *value) {
    IrValue *left = value->args[0];
    uint32_t below = value->args[1]->constant - 1;
    Fork fork = fork_open(builder, ir_binary_constant(builder, IR_SLT, left, 0));
    IrValue *rounded = fork_close(builder, fork, ir_binary_constant(builder, IR_ADD, left, below), left);
    if (value->op == IR_SDIV) return ir_binary_constant(builder, IR_SAR, rounded, bit_length(below));
    return ir_binary(builder, IR_SUB, left, ir_binary_constant(builder, IR_AND, rounded, ~below));
}

static bool is_signed_division(const IrValue *value) { return value->op == IR_SDIV || value->op == IR_SMOD; }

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
                           MIN(fact_least_width(top, is_signed), value->width),
                           MIN(fact_least_width(job->right, is_signed), value->width), false};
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

static bool needs_expanding(const IrValue *value) {
    return (value->op >= IR_MUL && value->op <= IR_SMOD) ||
           (ir_op_shifts(value->op) && !ir_is_constant(value->args[1]));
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
        ir_replace(job->value, job->value->op == IR_MUL ? expand_product(optimizer, &builder, job, prefers_left[i])
                               : ir_op_shifts(job->value->op) ? shift_in_loop(&builder, job)
                                                              : divide(optimizer, &builder, job, twin));
    }
    ir_resolve_all(routine);
    return true;
}
