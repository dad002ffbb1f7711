#include "compiler/opt/legalize/arithmetic/reciprocal.h"

#include "base/numbers.h"

/* Sixteen bits of the reciprocal are always enough for a byte. */
enum { MOST_SHIFTS = 16 };

static unsigned run(Reciprocal plan, unsigned dividend) {
    unsigned term = dividend >> plan.first_shifts, sum = term, last_bit = 0;
    for (unsigned step = 0; step < plan.shifts; step++) {
        if (plan.additions >> step & 1)
            sum += term + (plan.rounding == ADDS_LAST_BIT ? last_bit : plan.rounding == ADDS_ONE);
        last_bit = sum & 1;
        sum >>= 1;
    }
    return sum;
}

/* Errors are largest at the top, so most wrong plans fail at once. */
static bool is_exact(Reciprocal plan, unsigned divisor, unsigned greatest_dividend) {
    for (unsigned dividend = greatest_dividend + 1; dividend-- > 0;)
        if (run(plan, dividend) != dividend / divisor) return false;
    return true;
}

static unsigned count_bytes(Reciprocal plan) {
    unsigned additions = (unsigned)__builtin_popcount(plan.additions);
    return plan.first_shifts + plan.shifts + additions * (plan.rounding == ADDS_LAST_BIT ? 2 : 3) + (additions ? 2 : 0);
}

Reciprocal reciprocal_plan(unsigned divisor, unsigned greatest_dividend) {
    Reciprocal best = {.bytes = UINT32_MAX};
    for (unsigned first = 0; first <= trailing_zeros(divisor); first++)
        for (unsigned shifts = 1; shifts <= MOST_SHIFTS; shifts++)
            for (unsigned variant = 0; variant < 6; variant++) {
                uint32_t factor = (UINT32_C(1) << shifts) / (divisor >> first) + variant % 2;
                /* An even factor was tried with fewer shifts. */
                if (factor % 2 == 0 || factor >> shifts) continue;
                Reciprocal plan = {first, shifts, factor - 1, variant / 2, 0};
                plan.bytes = count_bytes(plan);
                if (plan.bytes < best.bytes && is_exact(plan, divisor, greatest_dividend)) best = plan;
            }
    return best;
}

IrValue *reciprocal_build(IrBuilder *builder, Reciprocal plan, IrValue *dividend) {
    IrValue *clear = ir_constant(builder->routine, 1, 0);
    IrValue *term = ir_binary_constant(builder, IR_SHR, dividend, plan.first_shifts), *sum = term;
    for (unsigned step = 0; step < plan.shifts; step++) {
        IrValue *top_bit = clear;
        if (plan.additions >> step & 1) {
            IrValue *carry = plan.rounding == ADDS_LAST_BIT
                                 ? IR_EMIT(builder, IR_CARRY, 1, sum)
                                 : ir_constant(builder->routine, 1, plan.rounding == ADDS_ONE);
            sum = IR_EMIT(builder, IR_ADC, 8, sum, term, carry);
            top_bit = IR_EMIT(builder, IR_CARRY, 1, sum);
        }
        sum = IR_EMIT(builder, IR_ROR, 8, sum, top_bit);
    }
    return sum;
}
