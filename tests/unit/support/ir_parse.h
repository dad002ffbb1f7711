/* Reads the text that compiler/ir/print.h writes, apart from inline assembly, to show that it says everything. */
#pragma once

#include "compiler/ir/ir.h"

/* Returns NULL if a word is unknown. */
IrProgram *ir_parse(const char *text, Arena *arena);
