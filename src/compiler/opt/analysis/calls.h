/* The call graph. */
#pragma once

#include "compiler/ir/ir.h"

/* Adds to `callees` the routine of each call site, in assembly too. */
void calls_list(const IrRoutine *routine, IrRoutines *callees, Arena *arena);
/* Drops the routines that no entry reaches, sorts the rest with callees first,
 * and sets each one's component, call_count, is_recursive and may_stop. */
void calls_analyze(IrProgram *program, Arena scratch);
/* Sets the frequency of every routine and block. Needs calls_analyze. */
void calls_estimate_frequencies(IrProgram *program, Arena scratch);
