#include "compiler/ir/clone.h"

#include "compiler/ir/build.h"
#include "compiler/ir/edit.h"
#include "compiler/ir/flow.h"
#include "compiler/ir/ssa.h"
#include "compiler/ir/uses.h"

IrCloner ir_cloner_create(IrRoutine *from, IrRoutine *into, Arena *arena) {
    return (IrCloner){.into = into,
                      .values = ARENA_ARRAY(arena, IrValue *, from->value_count),
                      .blocks = ARENA_ARRAY(arena, IrBlock *, from->block_count),
                      .value_count = from->value_count,
                      .block_count = from->block_count,
                      .is_within_routine = from == into,
                      .arena = arena};
}

IrValue *ir_cloned(const IrCloner *cloner, IrValue *value) {
    if (value->op == IR_CONSTANT) return ir_constant(cloner->into, value->width, value->constant);
    if (value->op == IR_ADDRESS && value->width == 16) return ir_address(cloner->into, value->object, value->offset);
    if (value->op == IR_ADDRESS) return ir_address_byte(cloner->into, value->object, value->offset, value->constant);
    return value->id < cloner->value_count && cloner->values[value->id] ? cloner->values[value->id] : value;
}

IrBlock *ir_cloned_block(const IrCloner *cloner, IrBlock *block) {
    return block->id < cloner->block_count && cloner->blocks[block->id] ? cloner->blocks[block->id] : block;
}

static void copy_values(IrCloner *cloner, IrBlock *block) {
    IrBlock *copy = cloner->blocks[block->id] = ir_block_create(cloner->into);
    copy->loop_bound = block->loop_bound;
    copy->loop_trips = block->loop_trips;
    copy->waiting_trips = block->waiting_trips;
    copy->frequency = block->frequency;
    for (IrValue *value = block->first; value; value = value->next) {
        if (!cloner->values[value->id])
            ir_insert(copy, NULL, cloner->values[value->id] = ir_value_clone(cloner->into, value));
        if (cloner->is_within_routine && value->width)
            ARRAY_PUSH(cloner->arena, &cloner->pairs, (struct IrClonePair){value, cloner->values[value->id], copy});
    }
}

static void copy_edges(IrCloner *cloner, IrBlock *block) {
    Arena *arena = cloner->into->program->arena;
    IrBlock *copy = cloner->blocks[block->id];
    for (IrValue *value = copy->first; value; value = value->next)
        for (uint32_t i = 0; i < value->arg_count; i++) value->args[i] = ir_cloned(cloner, value->args[i]);
    for (uint32_t i = 0; i < block->predecessors.count; i++) {
        IrBlock *predecessor = ir_cloned_block(cloner, block->predecessors.items[i]);
        if (predecessor == block->predecessors.items[i]) continue;
        for (IrValue *phi = copy->first; phi->op == IR_PHI; phi = phi->next)
            phi->args[copy->predecessors.count] = phi->args[i];
        ARRAY_PUSH(arena, &copy->predecessors, predecessor);
    }
    for (IrValue *phi = copy->first; phi->op == IR_PHI; phi = phi->next) phi->arg_count = copy->predecessors.count;
    ARRAY_FOR (each, &block->successors) {
        IrBlock *successor = ir_cloned_block(cloner, *each);
        if (successor != *each) {
            ARRAY_PUSH(arena, &copy->successors, successor);
            continue;
        }
        ir_add_edge(cloner->into, copy, successor, block);
        for (IrValue *phi = successor->first; phi->op == IR_PHI; phi = phi->next)
            phi->args[phi->arg_count - 1] = ir_cloned(cloner, phi->args[phi->arg_count - 1]);
    }
}

void ir_clone_blocks(IrCloner *cloner, IrBlocks blocks) {
    ARRAY_FOR (block, &blocks) copy_values(cloner, *block);
    ARRAY_FOR (block, &blocks) copy_edges(cloner, *block);
}

void ir_enter_copy(IrCloner *cloner, IrBlock *from, IrBlock *to) {
    IrBlock *copy = cloner->blocks[to->id];
    from->successors.items[ir_block_position(&from->successors, to)] = copy;
    ir_add_predecessor(cloner->into, copy, from, NULL);
    for (IrValue *phi = to->first; phi->op == IR_PHI; phi = phi->next)
        *ir_phi_arg(cloner->values[phi->id], from) = *ir_phi_arg(phi, from);
    ir_drop_predecessor(cloner->into, to, from);
}

void ir_cloner_forget(IrCloner *cloner, IrBlocks blocks) {
    ARRAY_FOR (block, &blocks) {
        cloner->blocks[(*block)->id] = NULL;
        for (IrValue *value = (*block)->first; value; value = value->next) cloner->values[value->id] = NULL;
    }
}

static bool is_reachable(const IrRoutine *routine, const IrBlock *block) {
    return block->order < routine->blocks.count && routine->blocks.items[block->order] == block;
}

void ir_cloner_repair(IrCloner *cloner, Arena scratch) {
    IrRoutine *routine = cloner->into;
    ir_analyze_flow(routine, scratch);
    IrUses uses = ir_find_uses(routine, &scratch);
    IrSsa ssa = ir_ssa_create(routine, &scratch);
    /* Chains the pairs of each original; 0 ends a chain. */
    uint32_t *first = ARENA_ARRAY(&scratch, uint32_t, cloner->value_count),
             *next = ARENA_ARRAY(&scratch, uint32_t, cloner->pairs.count + 1);
    for (uint32_t i = cloner->pairs.count; i > 0; i--) {
        next[i] = first[cloner->pairs.items[i - 1].original->id];
        first[cloner->pairs.items[i - 1].original->id] = i;
    }
    for (uint32_t i = 1; i <= cloner->pairs.count; i++) {
        IrValue *original = cloner->pairs.items[i - 1].original;
        if (first[original->id] != i) continue;
        ir_ssa_begin(&ssa, (IrValue){.width = original->width, .name = original->name, .origin = original->origin});
        if (is_reachable(routine, original->block)) ir_ssa_define(&ssa, original->block, original);
        for (uint32_t at = i; at; at = next[at]) {
            const struct IrClonePair *pair = &cloner->pairs.items[at - 1];
            if (is_reachable(routine, pair->block)) ir_ssa_define(&ssa, pair->block, pair->copy);
        }
        ARRAY_FOR (use, ir_uses_of(uses, original)) {
            IrBlock *block = ir_use_block(*use);
            if (block == original->block) continue;
            use->user->args[use->position] =
                use->user->op == IR_PHI ? ir_ssa_at_end(&ssa, block) : ir_ssa_at_start(&ssa, block);
        }
    }
}

IrRoutine *ir_clone_routine(IrRoutine *routine, Arena scratch) {
    Arena *arena = routine->program->arena;
    IrRoutine *copy = ir_routine_create(routine->program, routine->name, routine->span);
    ARRAY_FOR (width, &routine->parameters) ARRAY_PUSH(arena, &copy->parameters, *width);
    ARRAY_FOR (width, &routine->results) ARRAY_PUSH(arena, &copy->results, *width);
    copy->inlining = routine->inlining;
    copy->is_library = routine->is_library;
    copy->selects_own_banks = routine->selects_own_banks;
    copy->is_idle = routine->is_idle;
    copy->is_cold = routine->is_cold;
    copy->shows_failure = routine->shows_failure;
    copy->meter = routine->meter;
    copy->blocks.count = 0;
    IrCloner cloner = ir_cloner_create(routine, copy, &scratch);
    ir_clone_blocks(&cloner, routine->blocks);
    return copy;
}
