/* What is known of each value's bits: an unsigned range, a signed range, and bits that never change.
 * Branches narrow it in the blocks that they guard. It is out of date as soon as a value moves. */
#pragma once

#include "compiler/ir/ir.h"

typedef struct {
    int64_t low, high;
} Range;

typedef struct {
    Range as_unsigned, as_signed;
    uint32_t zeros, ones;
} Fact;

typedef struct {
    Fact *of_value;
    struct Condition **conditions;
    uint32_t value_count;
} Facts;

Facts facts_analyze(IrRoutine *routine, Arena *arena);
/* Of a value made since the analysis, it knows what one step of reasoning gives. */
Fact facts_at(const Facts *facts, const IrValue *value, const IrBlock *block);
Fact facts_on_edge(const Facts *facts, const IrValue *value, const IrBlock *from, const IrBlock *to);

/* The arithmetic of facts. */
Fact fact_unknown(unsigned width);
Fact fact_exactly(uint32_t bits, unsigned width);
Fact fact_between(int64_t low, int64_t high, unsigned width);
Fact fact_either(Fact a, Fact b);
/* Makes the three views agree. */
Fact fact_tighten(Fact fact, unsigned width);
/* The result of a pure operation other than CARRY. */
Fact fact_of_operation(IrOp op, unsigned width, unsigned operand_width, const Fact *args);
Fact fact_of_carry(IrOp op, const Fact *args);
/* What `subject comparison other` adds to the subject's fact. */
Fact fact_assume(Fact subject, IrOp comparison, bool subject_is_left, Fact other, unsigned width);

static inline bool fact_is_constant(Fact fact) { return fact.as_unsigned.low == fact.as_unsigned.high; }
static inline bool range_within(Range range, int64_t low, int64_t high) {
    return range.low >= low && range.high <= high;
}
static inline bool fact_fits(Fact fact, unsigned width, bool is_signed) {
    return is_signed ? range_within(fact.as_signed, -(int64_t)ir_sign_bit(width), ir_sign_bit(width) - 1)
                     : fact.as_unsigned.high <= ir_mask(width);
}

static inline unsigned fact_least_width(Fact fact, bool is_signed) {
    return fact_fits(fact, 8, is_signed) ? 8 : fact_fits(fact, 16, is_signed) ? 16 : 32;
}

/* How a value can be kept in fewer bits. */
typedef struct {
    unsigned width;
    bool is_signed; /* How the narrow value extends to the whole. */
} Form;

static inline Form fact_least_form(Fact fact) {
    bool is_signed = fact_least_width(fact, true) < fact_least_width(fact, false);
    return (Form){fact_least_width(fact, is_signed), is_signed};
}
