/* Every routine's variables have fixed addresses, so a recursive one keeps what must outlast its own calls in a frame,
 * on a stack in RAM. Its return address goes there too, since the 6502's stack has room for few levels.
 *
 *     the stack's pointer ->  locals that are still in memory | return address | saved values
 *
 * opt_give_recursion_frames decides where the frame opens and closes, and marks those places with calls of the stack's
 * `reserve` and `release`. opt_save_across_recursion comes last of all passes, when it is known which bytes are live.
 * It saves those, and replaces the marks. With no locals in the frame, it is free to place it afresh. */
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

/* It may add blocks, so that the span has few ends. `is_captured` says that nested routines name some of the locals.
 * `top` is that of a loop of last calls, or NULL. The span has no first block if nothing needs a frame. */
FrameSpan recursion_find_span(IrRoutine *routine, bool is_captured, const IrBlock *top, Arena *arena);
/* Returns the top of the loop, or NULL if the routine does not end by calling itself. It must have no local in memory.
 */
IrBlock *recursion_loop_tail_calls(IrRoutine *routine, Arena scratch);
/* Leaves each recursive routine with at most three bytes of parameters. The rest pass through variables. */
void recursion_pass_arguments(IrProgram *program, Arena scratch);

enum { RETURN_ADDRESS_BYTES = 2 };

/* Stores the byte in the open frame. Without one, it loads. */
IrValue *recursion_reach_frame(IrRoutine *routine, IrValue *before, uint32_t offset, IrValue *value);
/* Each replaces its mark. Opening stops the program if the stack is full. */
void recursion_open_frame(IrRoutine *routine, IrValue *mark, uint32_t size);
void recursion_close_frame(IrRoutine *routine, IrValue *mark, uint32_t size);
