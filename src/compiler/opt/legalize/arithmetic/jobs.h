/* The operations that the 6502 lacks. Each function builds what replaces one, and returns that. */
#pragma once

#include "compiler/opt/legalize/arithmetic/helpers.h"

/* An operation, with what was known before any was expanded. */
typedef struct Job {
    IrValue *value;
    Fact left, right, result;
    float frequency;

    /* Of a product. */
    float later_products; /* How often this and the later ones run: they will share the tables of squares. */
    bool prefers_left;    /* The left factor changes less often, or other products share it. */

    /* Of a division. */
    struct Job *twin;    /* A later one of the same operands that gives the other result. */
    IrValue *ready;      /* What an earlier twin has already worked out. */
    uint32_t like_count; /* How many in the routine, from this one on, divide by the same constant in the same way. */
    bool is_only_tested; /* Its users ask only whether it is zero. */
} Job;

IrValue *expand_product(Optimizer *optimizer, IrBuilder *builder, const Job *job);
IrValue *expand_division(Optimizer *optimizer, IrBuilder *builder, const Job *job);
IrValue *expand_shift(Optimizer *optimizer, IrBuilder *builder, const Job *job);

static inline bool op_divides_signed(IrOp op) { return op == IR_SDIV || op == IR_SMOD; }
static inline bool op_gives_remainder(IrOp op) { return op == IR_UMOD || op == IR_SMOD; }
