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

typedef struct Facts {
    Fact *of_value;
    struct Condition **conditions;
    bool *is_reached; /* By block order. */
    uint32_t value_count;
} Facts;

/* Numbers that a value is compared with, at which it may well stop growing. */
enum { MOST_THRESHOLDS = 12 };
typedef struct {
    uint32_t bits[MOST_THRESHOLDS];
    unsigned count;
} Thresholds;

Facts facts_analyze(IrRoutine *routine, Arena *arena);
/* `given` says more of loads, parameters and results, by value, where it is not NULL. */
Facts facts_analyze_given(IrRoutine *routine, const Fact *const *given, Arena *arena);
/* Of a value made since the analysis, it knows what one step of reasoning gives. */
Fact facts_at(const Facts *facts, const IrValue *value, const IrBlock *block);
Fact facts_on_edge(const Facts *facts, const IrValue *value, const IrBlock *from, const IrBlock *to);
/* False if it can never run. Both need the flow as it was. */
static inline bool facts_reach(const Facts *facts, const IrBlock *block) { return facts->is_reached[block->order]; }
bool facts_allow_edge(const Facts *facts, const IrBlock *from, const IrBlock *to);
void facts_add_thresholds(const Facts *facts, const IrValue *value, Thresholds *thresholds);

/* A phi, load, parameter or result can carry a fact from one analysis to later ones. */
void fact_annotate(IrValue *value, Fact fact);
Fact fact_of_annotation(const IrValue *value);

/* The arithmetic of facts. */
Fact fact_unknown(unsigned width);
Fact fact_exactly(uint32_t bits, unsigned width);
Fact fact_between(int64_t low, int64_t high, unsigned width);
Fact fact_either(Fact a, Fact b);
/* Where they contradict each other the code cannot run, and this gives the first. */
Fact fact_both(Fact a, Fact b, unsigned width);
bool fact_includes(Fact outer, Fact inner);
/* Includes both. A bound that has to move goes on to the next threshold, or a neighbour of one, or else to its limit.
 */
Fact fact_widen(Fact old, Fact new, const Thresholds *thresholds, unsigned width);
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
static inline Range range_hull(Range a, Range b) { return (Range){MIN(a.low, b.low), MAX(a.high, b.high)}; }
static inline Range fact_narrowest_range(Fact fact) {
    return fact.as_unsigned.high - fact.as_unsigned.low <= fact.as_signed.high - fact.as_signed.low ? fact.as_unsigned
                                                                                                    : fact.as_signed;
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
