/* Writes to the board's registers, as IR. */
#pragma once

#include "compiler/ir/build.h"

/* A new object that stands for all of the board's registers. */
IrObject *ir_board_registers(IrProgram *program);
/* `object` may be NULL. */
bool ir_is_board_registers(const IrObject *object);
/* The operand is a byte. It may be NULL if no write needs it. */
void ir_write_board(IrBuilder *builder, IrObject *registers, BoardWrites writes, IrValue *operand);
