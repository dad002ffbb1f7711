/* The IR as text. */
#pragma once

#include "ir/ir.h"

void ir_print_program(Text *out, const IrProgram *program);
void ir_print_routine(Text *out, const IrRoutine *routine);
