/* Rough costs of IR, in 6502 bytes and cycles, for deciding what is worth copying. */
#pragma once

#include "compiler/ir/ir.h"

float size_of_value(const IrValue *value);
float size_of_block(const IrBlock *block);
float size_of_blocks(IrBlocks blocks);
/* How often a byte of main's code runs on average. One very deep loop counts as only a few times the busiest quarter,
 * so that it does not starve the rest. Needs calls_estimate_frequencies. */
float mean_frequency(const IrProgram *program);
float cycles_of_value(const IrValue *value);
/* For each call of the routine, callees aside. Needs frequencies. */
float cycles_of_blocks(IrBlocks blocks);
