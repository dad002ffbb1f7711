/* The arithmetic of the IR, shared by the interpreter and by constant folding. */
#pragma once

#include "compiler/ir/ir.h"

/* A pure operation other than CARRY, whose first operand has `operand_width` bits. The result is not masked:
 * for the byte operations, bit 8 is the carry out. */
uint32_t ir_evaluate(IrOp op, unsigned operand_width, uint32_t first, uint32_t second, uint32_t third);

/* The comparison that holds exactly when this one does not. */
IrOp ir_opposite(IrOp comparison);
/* The successor that a switch takes. */
IrBlock *ir_switch_target(const IrValue *terminator, uint32_t bits);
