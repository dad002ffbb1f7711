/* The IR as text. */
#pragma once

#include "compiler/ir/ir.h"

void ir_print_program(Text *out, const IrProgram *program);
