/* The routines and tables that multiplication, division and shifts need, made on first use. */
#pragma once

#include "compiler/ir/build.h"
#include "compiler/opt/facts/facts.h"
#include "compiler/opt/passes.h"

/* An operand or a result, and how many of its bytes matter. */
typedef struct {
    IrValue *value;
    unsigned bytes;
    bool is_signed; /* Those bytes extend to the whole with their sign, and not with zeros. */
} Term;

/* A fast helper is larger. Once a caller has paid for it, all callers have it. */
bool helpers_have_fast_product(const Optimizer *optimizer, const IrRoutine *caller, Term left, Term right,
                               unsigned bytes);
bool helpers_have_fast_division(const Optimizer *optimizer, const IrRoutine *caller, Term dividend, Term divisor);

/* The low `bytes` of the product, zero-extended to the operands' width. The operands have 1, 2 or 4 bytes. */
IrValue *helpers_multiply(Optimizer *optimizer, IrBuilder *builder, Term left, Term right, unsigned bytes,
                          bool is_fast);

typedef struct {
    Term dividend, divisor;   /* Of 1, 2 or 4 bytes. The divisor has no more than the dividend. */
    Term quotient, remainder; /* One that is not wanted has no bytes. */
    bool has_large_divisor;   /* Its magnitude may be over 128. */
    bool is_fast;
} Division;

/* Sets the values of the results that are wanted. */
void helpers_divide(Optimizer *optimizer, IrBuilder *builder, Division *division);

/* A table that starts with these bytes, or NULL if there is none yet. */
IrObject *helpers_find_table(const Optimizer *optimizer, Bytes bytes);
IrObject *helpers_table(Optimizer *optimizer, const char *name, Bytes bytes);
