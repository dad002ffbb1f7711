/* Reads the text that ir/print.h writes, apart from inline assembly, to show that it says everything. */
#pragma once

#include "ir/ir.h"

/* Returns NULL if a word is unknown. */
IrProgram *ir_parse(const char *text, Arena *arena);
