#include "compiler/ir/edit.h"

#include <assert.h>
#include <string.h>

#include "compiler/ir/build.h"

IrValue *ir_value_create(IrRoutine *routine, IrOp op, unsigned width, uint32_t arg_count, IrValue *const *args) {
    IrValue *value = ARENA_NEW(routine->program->arena, IrValue);
    value->id = routine->value_count++;
    value->op = op;
    value->width = (uint8_t)width;
    ir_set_args(routine, value, arg_count, args);
    return value;
}

IrValue *ir_value_clone(IrRoutine *routine, const IrValue *value) {
    Arena *arena = routine->program->arena;
    IrValue *clone = arena_copy(arena, value, 1, sizeof *value);
    clone->id = routine->value_count++;
    clone->args = arena_copy(arena, value->args, value->arg_count, sizeof *value->args);
    clone->block = NULL;
    clone->previous = clone->next = clone->replacement = NULL;
    return clone;
}

void ir_set_args(IrRoutine *routine, IrValue *value, uint32_t count, IrValue *const *args) {
    if (count > value->arg_count) value->args = ARENA_ARRAY(routine->program->arena, IrValue *, count);
    if (args && count) memmove(value->args, args, count * sizeof *args);
    value->arg_count = count;
}

void ir_set_pointer(IrRoutine *routine, IrValue *access, IrValue *pointer, IrValue *index) {
    IrValue *args[] = {access->args[0], index, pointer};
    ir_set_args(routine, access, access->op == IR_STORE ? 3 : 2, args + (access->op == IR_LOAD));
}

void ir_insert(IrBlock *block, IrValue *before, IrValue *value) {
    value->block = block;
    value->next = before;
    value->previous = before ? before->previous : block->last;
    *(value->previous ? &value->previous->next : &block->first) = value;
    *(before ? &before->previous : &block->last) = value;
}

void ir_remove(IrValue *value) {
    *(value->previous ? &value->previous->next : &value->block->first) = value->next;
    *(value->next ? &value->next->previous : &value->block->last) = value->previous;
    value->block = NULL;
}

void ir_move_before(IrValue *value, IrValue *before) {
    ir_remove(value);
    ir_insert(before->block, before, value);
}

IrValue *ir_block_body(const IrBlock *block) {
    IrValue *value = block->first;
    while (value && (value->op == IR_PHI || value->op == IR_PARAMETER)) value = value->next;
    return value;
}

IrValue *ir_after(const IrValue *value) {
    IrValue *next = value->next;
    while (next->op == IR_PHI || next->op == IR_PARAMETER || next->op == IR_RESULT || next->op == IR_CARRY)
        next = next->next;
    return next;
}

void ir_replace(IrValue *old, IrValue *replacement) {
    assert(old != replacement && old->width == replacement->width);
    if (old->block) ir_remove(old);
    old->replacement = replacement;
    if (!replacement->name && replacement->block) replacement->name = old->name;
}

void ir_resolve_all(IrRoutine *routine) {
    IR_FOR_BLOCKS (block, routine)
        for (IrValue *value = block->first; value; value = value->next) ir_resolve_args(value);
}

uint32_t ir_block_position(const IrBlocks *blocks, const IrBlock *block) {
    for (uint32_t i = 0; i < blocks->count; i++)
        if (blocks->items[i] == block) return i;
    return IR_NOT_FOUND;
}

IrValue **ir_phi_arg(const IrValue *phi, const IrBlock *predecessor) {
    return &phi->args[ir_block_position(&phi->block->predecessors, predecessor)];
}

bool ir_phis_agree(const IrBlock *block, const IrBlock *first, const IrBlock *second) {
    for (const IrValue *phi = block->first; phi->op == IR_PHI; phi = phi->next)
        if (ir_resolved(*ir_phi_arg(phi, first)) != ir_resolved(*ir_phi_arg(phi, second))) return false;
    return true;
}

void ir_add_predecessor(IrRoutine *routine, IrBlock *block, IrBlock *from, const IrBlock *like) {
    for (IrValue *phi = block->first; phi && phi->op == IR_PHI; phi = phi->next) {
        IrValue **args = ARENA_ARRAY(routine->program->arena, IrValue *, phi->arg_count + 1);
        if (phi->arg_count) memcpy(args, phi->args, phi->arg_count * sizeof *args);
        if (like) args[phi->arg_count] = *ir_phi_arg(phi, like);
        phi->args = args;
        phi->arg_count++;
    }
    ARRAY_PUSH(routine->program->arena, &block->predecessors, from);
    routine->flow_is_current = false;
}

void ir_add_edge(IrRoutine *routine, IrBlock *from, IrBlock *to, const IrBlock *like) {
    ARRAY_PUSH(routine->program->arena, &from->successors, to);
    ir_add_predecessor(routine, to, from, like);
}

void ir_drop_predecessor(IrRoutine *routine, IrBlock *block, const IrBlock *from) {
    uint32_t at = ir_block_position(&block->predecessors, from);
    block->predecessors.items[at] = ARRAY_POP(&block->predecessors);
    for (IrValue *phi = block->first; phi && phi->op == IR_PHI; phi = phi->next)
        phi->args[at] = phi->args[--phi->arg_count];
    routine->flow_is_current = false;
}

void ir_redirect(IrRoutine *routine, IrBlock *from, IrBlock *old, IrBlock *to, const IrBlock *like) {
    from->successors.items[ir_block_position(&from->successors, old)] = to;
    ir_add_predecessor(routine, to, from, like);
    ir_drop_predecessor(routine, old, from);
}

void ir_keep_only_successor(IrRoutine *routine, IrBlock *block, IrBlock *kept) {
    ARRAY_FOR (successor, &block->successors)
        if (*successor != kept) ir_drop_predecessor(routine, *successor, block);
    block->successors.items[0] = kept;
    block->successors.count = 1;
    block->last->op = IR_JUMP;
    block->last->arg_count = 0;
    block->last->is_counted = false;
}

void ir_swap_successors(IrBlock *block) {
    IrBlock *first = block->successors.items[0];
    block->successors.items[0] = block->successors.items[1];
    block->successors.items[1] = first;
    block->first_share = 1 - block->first_share;
    if (block->last->percent_set) block->last->percent_set = (uint8_t)(100 - block->last->percent_set);
}

void ir_remove_terminator(IrRoutine *routine, IrBlock *block) {
    ARRAY_FOR (successor, &block->successors) ir_drop_predecessor(routine, *successor, block);
    block->successors.count = 0;
    ir_remove(block->last);
}

IrBlock *ir_split_edge(IrRoutine *routine, IrBlock *from, IrBlock *to) {
    Arena *arena = routine->program->arena;
    IrBlock *middle = ir_block_create(routine);
    IrValue *jump = ir_value_create(routine, IR_JUMP, 0, 0, NULL);
    jump->origin = from->last->origin;
    ir_insert(middle, NULL, jump);
    from->successors.items[ir_block_position(&from->successors, to)] = middle;
    to->predecessors.items[ir_block_position(&to->predecessors, from)] = middle;
    ARRAY_PUSH(arena, &middle->predecessors, from);
    ARRAY_PUSH(arena, &middle->successors, to);
    return middle;
}

void ir_transfer_successors(IrRoutine *routine, IrBlock *from, IrBlock *to) {
    to->successors = from->successors;
    from->successors = (IrBlocks){0};
    ARRAY_FOR (successor, &to->successors)
        (*successor)->predecessors.items[ir_block_position(&(*successor)->predecessors, from)] = to;
    routine->flow_is_current = false;
}

IrBlock *ir_split_block(IrRoutine *routine, IrValue *first) {
    IrBlock *old = first->block, *tail = ir_block_create(routine);
    for (IrValue *value = first, *next; value; value = next) {
        next = value->next;
        ir_remove(value);
        ir_insert(tail, NULL, value);
    }
    ir_transfer_successors(routine, old, tail);
    tail->frequency = old->frequency;
    return tail;
}

void ir_renumber(IrRoutine *routine) {
    routine->value_count = routine->block_count = 0;
    for (uint32_t i = 0; i < routine->floating.capacity; i++)
        if (routine->floating.slots[i]) routine->floating.slots[i]->id = routine->value_count++;
    IR_FOR_BLOCKS (block, routine) {
        block->id = routine->block_count++;
        for (IrValue *value = block->first; value; value = value->next) value->id = routine->value_count++;
    }
}
