#include "compiler/ir/ssa.h"

#include "compiler/ir/build.h"

/* Each field counts only while its stamp equals the variable's number. */
struct IrSsaBlock {
    IrBlocks frontier;
    IrValue *at_start, *at_end;
    uint32_t start_stamp, end_stamp, phi_stamp;
};

IrSsa ir_ssa_create(IrRoutine *routine, Arena *arena) {
    IrSsa ssa = {
        .routine = routine, .arena = arena, .blocks = ARENA_ARRAY(arena, struct IrSsaBlock, routine->blocks.count)};
    IR_FOR_BLOCKS (join, routine)
        ARRAY_FOR (predecessor, &join->predecessors)
            for (IrBlock *block = *predecessor; block != join->dominator; block = block->dominator) {
                IrBlocks *frontier = &ssa.blocks[block->order].frontier;
                if (frontier->count && ARRAY_LAST(frontier) == join) break;
                ARRAY_PUSH(arena, frontier, join);
            }
    return ssa;
}

void ir_ssa_begin(IrSsa *ssa, IrValue model) {
    ssa->variable++;
    ssa->model = model;
    ssa->defining.count = 0;
}

void ir_ssa_define(IrSsa *ssa, IrBlock *block, IrValue *value) {
    struct IrSsaBlock *notes = &ssa->blocks[block->order];
    if (notes->end_stamp != ssa->variable) ARRAY_PUSH(ssa->arena, &ssa->defining, block);
    notes->end_stamp = ssa->variable;
    notes->at_end = value;
}

static void mark_joins(IrSsa *ssa) {
    while (ssa->defining.count) {
        const IrBlocks *frontier = &ssa->blocks[ARRAY_POP(&ssa->defining)->order].frontier;
        ARRAY_FOR (join, frontier) {
            if (ssa->blocks[(*join)->order].phi_stamp == ssa->variable) continue;
            ssa->blocks[(*join)->order].phi_stamp = ssa->variable;
            ARRAY_PUSH(ssa->arena, &ssa->defining, *join);
        }
    }
}

IrValue *ir_ssa_at_start(IrSsa *ssa, IrBlock *block) {
    mark_joins(ssa);
    struct IrSsaBlock *notes = &ssa->blocks[block->order];
    if (notes->start_stamp == ssa->variable) return notes->at_start;
    if (notes->phi_stamp != ssa->variable) {
        notes->at_start =
            block->dominator ? ir_ssa_at_end(ssa, block->dominator) : ir_constant(ssa->routine, ssa->model.width, 0);
        notes->start_stamp = ssa->variable;
        return notes->at_start;
    }
    notes->start_stamp = ssa->variable;
    IrValue *phi = notes->at_start = ir_phi(ssa->routine, block, ssa->model.width, ssa->model.origin);
    phi->name = ssa->model.name;
    phi->object = ssa->model.object;
    phi->offset = ssa->model.offset;
    for (uint32_t i = 0; i < phi->arg_count; i++) phi->args[i] = ir_ssa_at_end(ssa, block->predecessors.items[i]);
    return phi;
}

IrValue *ir_ssa_at_end(IrSsa *ssa, IrBlock *block) {
    const struct IrSsaBlock *notes = &ssa->blocks[block->order];
    return notes->end_stamp == ssa->variable ? notes->at_end : ir_ssa_at_start(ssa, block);
}
