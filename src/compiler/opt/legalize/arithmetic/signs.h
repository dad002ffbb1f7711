/* Building the code that tests and turns a number's sign. */
#pragma once

#include "compiler/opt/counted_loop.h"

static inline IrValue *negated(IrBuilder *builder, IrValue *value) {
    return ir_binary(builder, IR_SUB, ir_constant(builder->routine, value->width, 0), value);
}

static inline IrValue *is_negative(IrBuilder *builder, IrValue *value) {
    return ir_binary_constant(builder, IR_SLT, value, 0);
}

/* `value`, negated if `sign` is negative. */
static inline IrValue *negate_if_negative(IrBuilder *builder, IrValue *value, IrValue *sign) {
    Fork fork = fork_open(builder, is_negative(builder, sign));
    return fork_close(builder, fork, negated(builder, value), value);
}
