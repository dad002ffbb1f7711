/* The call graph. */
#pragma once

#include "compiler/ir/ir.h"

/* Adds to `callees` the routine of each call site, in assembly too. */
void calls_list(const IrRoutine *routine, IrRoutines *callees, Arena *arena);

/* By routine: its calls, and its values that may stop the program. In a large program a walk over all values misses the
 * processor's cache at each one, so the walk that finds the callees notes these too. */
typedef ARRAY(const IrValue *) CallSites;

/* Drops the routines that no entry reaches, sorts the rest with callees first,
 * and sets each one's component, call_count, is_recursive and may_stop. */
const CallSites *calls_analyze(IrProgram *program, Arena *arena);
/* Sets the frequency of every routine and block. */
void calls_estimate_frequencies(IrProgram *program, const CallSites *sites, Arena scratch);
