/* Reads the text that print.h writes, apart from inline assembly. It is for tests: the text is trusted. */
#pragma once

#include "ir/ir.h"

/* Returns NULL if a word is unknown. */
IrProgram *ir_parse(const char *text, Arena *arena);
