/* Rough costs of IR, in 6502 bytes and cycles, for deciding what is worth copying. */
#pragma once

#include "compiler/ir/ir.h"

float size_of_value(const IrValue *value);
float size_of_block(const IrBlock *block);
float size_of_blocks(IrBlocks blocks);
/* How often the busiest `share` of main's code runs, at the least. Needs calls_estimate_frequencies. */
float frequency_of_busiest(const IrProgram *program, float share);
float cycles_of_value(const IrValue *value);
/* For each call of the routine, callees aside. Needs frequencies. */
float cycles_of_blocks(IrBlocks blocks);
