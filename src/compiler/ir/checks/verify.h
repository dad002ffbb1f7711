/* Checks the rules of ir.h and ops.def. */
#pragma once

#include "compiler/ir/ir.h"

/* Returns the first broken rule, as text in the program's arena, or NULL. */
const char *ir_verify(IrRoutine *routine, Arena scratch);
