/* Which bits of each value can affect what the routine does. */
#pragma once

#include "compiler/ir/ir.h"

/* By value id. The flow must be current. */
uint32_t *demand_analyze(const IrRoutine *routine, Arena *arena);
/* A pass that lets unwanted bits be anything calls this, since a phi's annotation speaks of all its bits. */
void demand_forget_annotations(const IrRoutine *routine, const uint32_t *demand);
