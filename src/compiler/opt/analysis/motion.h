/* What the passes that move values between blocks share. */
#pragma once

#include "compiler/ir/ir.h"

/* Flags stay beside their users. */
static inline bool value_is_movable(const IrValue *value) {
    if (value->width <= 1 || value->is_volatile || ir_carry_out(value) ||
        !(ir_has(value, IR_TRAIT_PURE) || value->op == IR_LOAD))
        return false;
    for (uint32_t i = 0; i < value->arg_count; i++)
        if (value->args[i]->width == 1 && value->args[i]->block) return false;
    return true;
}
