/* How two bytes lie to each other, where their ranges cannot tell. */
#pragma once

#include "compiler/ir/ir.h"

/* Whether the store is sure to reach a later element than the load. The load's index must dominate the store. */
bool order_stores_beyond(const IrValue *store, const IrValue *load);
