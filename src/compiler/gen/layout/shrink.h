/* Making finished code smaller at a small price in cycles. The steps blur which paths the code can take, so they leave
 * alone what the timing analysis reads: interrupts, and routines with timed lines. */
#pragma once

#include "compiler/gen/work.h"

bool shrink_applies_to(const Code *code);
/* Equal lines before jumps to the same place are kept once. */
void shrink_merge_tails(const Generator *generator, Code *code, Arena scratch);
/* Sequences that the program repeats become routines. Returns the codes of all routines, in their new order. */
Code *shrink_outline(const Generator *generator, IrProgram *program, Code *codes, Arena scratch);
/* A far branch goes by way of a jump nearby, and a jump whose flags are known becomes a branch. */
void shrink_jumps(Code *code, Arena scratch);
