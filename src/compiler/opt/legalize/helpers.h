/* The routines and tables that multiplication and division need, made on first use. */
#pragma once

#include "compiler/ir/build.h"
#include "compiler/opt/passes.h"

typedef struct {
    enum { HELPER_MULTIPLY, HELPER_MULTIPLY_BYTES, HELPER_DIVIDE, HELPER_DIVIDE_SIGNED } operation;
    unsigned left_width, right_width;
    bool is_unrolled;
} HelperKind;

/* Multiplication gives one result, as wide as the left operand, or a word from two bytes. Division gives a quotient as
 * wide as the left operand and a remainder as wide as the right. */
IrRoutine *helpers_routine(Optimizer *optimizer, const IrBuilder *caller, HelperKind kind);

enum { SQUARE_TABLE_BYTES = 512 };
/* Byte `part` of floor(n * n / 4), where n is the index less `bias`, which is 0 or 255. */
IrObject *helpers_square_table(Optimizer *optimizer, unsigned bias, unsigned part);
bool helpers_have_square_table(const Optimizer *optimizer, unsigned part);
