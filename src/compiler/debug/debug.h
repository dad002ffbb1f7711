/* The steps of a build for the debugger or a game test. lower/stops/stops.h says what lowering adds. */
#pragma once

#include "compiler/link/link.h"
#include "compiler/lower/stops/stops.h"

/* Before the optimiser: keeps the variables that were asked for whole and in memory. */
void debug_expose_variables(IrProgram *program, const StopPlan *plan);
/* Before the linker: a stop that has an instruction after it needs no NOP. */
void debug_drop_nops(IrProgram *program, Code *codes);
/* The result lives in the image's arena. */
const DebugSymbols *debug_symbols(const Image *image, const StopPlan *plan);
/* Marks the code of routines that the compiler made, such as a multiplication, which belongs to no one line. */
void debug_mark_helpers(DebugInfo *info, const Image *image, const StopPlan *plan);
