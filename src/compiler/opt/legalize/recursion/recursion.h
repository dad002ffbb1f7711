/* Every routine's variables have fixed addresses, so a recursive one keeps what must outlast its own calls in a frame,
 * on a stack in RAM. Its return address goes there too, since the 6502's stack has room for few levels.
 *
 *     the stack's pointer ->  locals that are still in memory | return address | saved values
 *
 * opt_give_recursion_frames decides where the frame opens and closes, and marks those places with calls of the stack's
 * `reserve` and `release`. opt_save_across_recursion comes last of all passes, when it is known which bytes are live.
 * It saves those, and replaces the marks. */
#pragma once

#include "compiler/ir/build.h"
#include "compiler/opt/passes.h"

/* Whether the routine may be entered again before the value is done. */
static inline bool recursion_may_come_back(const IrRoutine *routine, const IrValue *value) {
    if (value->op == IR_CALL) return value->callee->component == routine->component;
    if (value->op == IR_ASSEMBLY)
        ARRAY_FOR (line, &value->assembly->lines)
            if (line->routine && line->routine->component == routine->component) return true;
    return false;
}

static inline bool recursion_keeps_in_frame(const IrObject *object) {
    return object && object->storage == IR_LOCAL && object->owner->is_recursive && !object->is_pinned;
}

/* Where a frame is open: in `first`, and in all the blocks that it dominates. */
typedef struct {
    IrBlock *first;
    IrValues ends; /* It closes before each of these. */
} FrameSpan;

/* It may add blocks, so that the span has few ends. `is_captured` says that nested routines name some of the locals. */
FrameSpan recursion_find_span(IrRoutine *routine, bool is_captured, Arena *arena);
/* Leaves each recursive routine with at most three bytes of parameters. The rest pass through variables. */
void recursion_pass_arguments(IrProgram *program, Arena scratch);
