/* The shape of a routine: block order, dominators, loops, and how often each block runs. */
#pragma once

#include "compiler/ir/ir.h"

/* A natural loop. A cycle with two ways in, which only `goto` can make, is not one. */
struct IrLoop {
    IrBlock *header;
    IrLoop *parent;
    IrBlocks blocks; /* In order, those of inner loops included. */
    uint32_t depth;  /* From 1. */
    bool has_inner_loop;
};

/* Drops unreachable blocks and sorts the rest so that each follows its forward predecessors.
 * Does nothing if the flow is current. */
void ir_analyze_flow(IrRoutine *routine, Arena scratch);
void ir_estimate_frequencies(IrRoutine *routine, Arena scratch);
float ir_edge_frequency(const IrBlock *from, const IrBlock *to);

/* The only block outside the loop that leads into it, if that goes nowhere else. */
IrBlock *ir_preheader(const IrLoop *loop);
/* The only block that goes back to the header, or NULL. */
IrBlock *ir_latch(const IrLoop *loop);
bool ir_loop_has_exit(const IrLoop *loop);

static inline bool ir_dominates(const IrBlock *above, const IrBlock *below) {
    return above->tree_first <= below->tree_first && below->tree_first <= above->tree_last;
}

/* NULL stands for the whole routine. */
static inline bool ir_loop_holds(const IrLoop *loop, const IrBlock *block) {
    const IrLoop *around = block->loop;
    while (loop && around && around->depth > loop->depth) around = around->parent;
    return !loop || around == loop;
}

static inline bool ir_is_invariant(const IrLoop *loop, const IrValue *value) {
    return !value->block || !ir_loop_holds(loop, value->block);
}

static inline bool ir_is_loop_header(const IrBlock *block) { return block->loop && block->loop->header == block; }
