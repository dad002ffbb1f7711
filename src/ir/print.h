/* The IR as text. */
#pragma once

#include "ir/ir.h"

void ir_print_program(Text *out, const IrProgram *program);
