/* Arithmetic on values that have been split into bytes, with the carry as a value. */
#pragma once

#include "compiler/ir/build.h"
#include "compiler/opt/facts/facts.h"

/* A value's bytes, lowest first, with room for one more. */
typedef struct {
    IrValue *at[5];
} Parts;

/* An operand, with what is known of it as a whole. */
typedef struct {
    Parts parts;
    unsigned count;
    Fact fact;
} Number;

/* Emits a byte operation, and turns `*carry` from its carry in into its carry out. ROL and ROR have no `second`. */
IrValue *parts_carrying(IrBuilder *builder, IrOp op, IrValue *first, IrValue *second, IrValue **carry);
/* $FF if the byte is negative, and else 0. */
IrValue *parts_sign(IrBuilder *builder, IrValue *top);
/* How many of its bytes are more than the extension of those below. */
unsigned parts_significant(Number number, bool is_signed);

/* With ADC or SBC. */
Parts parts_add(IrBuilder *builder, IrOp op, Number left, Number right, bool carry);
Parts parts_shift(IrBuilder *builder, IrOp op, Number number, unsigned distance);
/* Returns a flag that is the comparison's result, or its opposite if `*is_inverted`. It is a carry if one is wanted. */
IrValue *parts_compare(IrBuilder *builder, IrOp op, Number left, Number right, bool wants_carry, bool *is_inverted);
