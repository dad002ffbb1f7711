/* Changing IR in place. Anything that changes an edge marks the routine's flow as out of date. */
#pragma once

#include "compiler/ir/ir.h"

/* A value in no block yet. */
IrValue *ir_value_create(IrRoutine *routine, IrOp op, unsigned width, uint32_t arg_count, IrValue *const *args);
/* The same operation and arguments, in no block yet. */
IrValue *ir_value_clone(IrRoutine *routine, const IrValue *value);
void ir_set_args(IrRoutine *routine, IrValue *value, uint32_t count, IrValue *const *args);
/* Sends a load or store through a 16-bit pointer. */
void ir_set_pointer(IrRoutine *routine, IrValue *access, IrValue *pointer, IrValue *index);
/* At the block's end if `before` is NULL. */
void ir_insert(IrBlock *block, IrValue *before, IrValue *value);
void ir_remove(IrValue *value);
void ir_move_before(IrValue *value, IrValue *before);
/* The first value that is not a phi or a parameter. */
IrValue *ir_block_body(const IrBlock *block);
/* The first place where the value can be used. */
IrValue *ir_after(const IrValue *value);

/* Removes `old`. Its users see `replacement` once their arguments are resolved. */
void ir_replace(IrValue *old, IrValue *replacement);
void ir_resolve_all(IrRoutine *routine);

static inline IrValue *ir_resolved(IrValue *value) {
    IrValue *last = value;
    while (last->replacement) last = last->replacement;
    for (IrValue *next; value != last; value = next) {
        next = value->replacement;
        value->replacement = last;
    }
    return last;
}

static inline void ir_resolve_args(IrValue *value) {
    for (uint32_t i = 0; i < value->arg_count; i++)
        if (value->args[i]->replacement) value->args[i] = ir_resolved(value->args[i]);
}

#define IR_NOT_FOUND UINT32_MAX
uint32_t ir_block_position(const IrBlocks *blocks, const IrBlock *block);
/* What a phi takes from that predecessor. */
IrValue **ir_phi_arg(const IrValue *phi, const IrBlock *predecessor);

/* Whether the block's phis take the same values from both. */
bool ir_phis_agree(const IrBlock *block, const IrBlock *first, const IrBlock *second);

/* Adds the next successor. Phis of `to` take the same values as from `like`, or NULL without it. */
void ir_add_edge(IrRoutine *routine, IrBlock *from, IrBlock *to, const IrBlock *like);
/* The same, but the caller mends `from`. */
void ir_add_predecessor(IrRoutine *routine, IrBlock *block, IrBlock *from, const IrBlock *like);
/* Forgets the predecessor and its phi arguments; the caller mends `from`. */
void ir_drop_predecessor(IrRoutine *routine, IrBlock *block, const IrBlock *from);
/* `from` goes to `to`, which is not yet its successor, in place of `old`. */
void ir_redirect(IrRoutine *routine, IrBlock *from, IrBlock *old, IrBlock *to, const IrBlock *like);
/* Makes the block end in a jump to one of its successors. */
void ir_keep_only_successor(IrRoutine *routine, IrBlock *block, IrBlock *kept);
/* The caller inverts the flag. */
void ir_swap_successors(IrBlock *block);
/* Removes the terminator and its edges. */
void ir_remove_terminator(IrRoutine *routine, IrBlock *block);
/* Puts a new empty block on the edge. */
IrBlock *ir_split_edge(IrRoutine *routine, IrBlock *from, IrBlock *to);
/* Moves `first`, what follows it and the outgoing edges to a new block. The old block is left unfinished. */
IrBlock *ir_split_block(IrRoutine *routine, IrValue *first);
/* `to` takes over the outgoing edges of `from`. */
void ir_transfer_successors(IrRoutine *routine, IrBlock *from, IrBlock *to);

/* Makes ids dense again. It invalidates every array indexed by them. */
void ir_renumber(IrRoutine *routine);
