/* What the rule files of opt_simplify share. A rule returns a replacement, the value itself after
 * changing it in place, or NULL. */
#pragma once

#include "compiler/ir/build.h"

typedef struct {
    IrBuilder builder; /* Stands before the value being simplified. */
    IrValue **table;   /* Value numbering. */
    uint32_t table_mask, table_count;
    Arena *scratch;
    bool minds_speed, changed;
} Simplifier;

/* These build a value and simplify it. */
IrValue *simplify_make(Simplifier *simplifier, IrOp op, unsigned width, IrValue *first, IrValue *second);
IrValue *simplify_with_constant(Simplifier *simplifier, IrOp op, IrValue *left, uint32_t right);
IrValue *simplify_resize(Simplifier *simplifier, IrValue *value, unsigned width, bool is_signed);

IrValue *simplify_arithmetic(Simplifier *simplifier, IrValue *value);
IrValue *simplify_cast(Simplifier *simplifier, IrValue *value);
IrValue *simplify_comparison(Simplifier *simplifier, IrValue *value);
IrValue *simplify_carrying(Simplifier *simplifier, IrValue *value);
IrValue *simplify_assumption(Simplifier *simplifier, IrValue *assumption);
IrValue *simplify_access(Simplifier *simplifier, IrValue *access);
