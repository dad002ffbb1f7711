/* Which bits of each value can affect what the routine does. */
#pragma once

#include "compiler/ir/ir.h"

/* By value id. The flow must be current. */
uint32_t *demand_analyze(const IrRoutine *routine, Arena *arena);
