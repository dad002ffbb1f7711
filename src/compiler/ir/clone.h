/* Copying blocks, for inlining, unrolling and the like. */
#pragma once

#include "compiler/ir/ir.h"

struct IrClonePair {
    IrValue *original, *copy;
    IrBlock *block;
};

/* From an original to its copy, by id. Fill in a value beforehand to have it used in place of a copy. */
typedef struct {
    IrRoutine *into;
    IrValue **values;
    IrBlock **blocks;
    uint32_t value_count, block_count;
    /* Within one routine: the originals and their copies, for ir_cloner_repair. */
    ARRAY(struct IrClonePair) pairs;
    bool is_within_routine;
    Arena *arena;
} IrCloner;

IrCloner ir_cloner_create(IrRoutine *from, IrRoutine *into, Arena *arena);
/* Copies the blocks and the edges among them. An edge that leaves them goes to the same block as the original's.
 * Edges into them are not copied. Arguments must be resolved. */
void ir_clone_blocks(IrCloner *cloner, IrBlocks blocks);
/* The copy of a value, or the value itself if it has none. */
IrValue *ir_cloned(const IrCloner *cloner, IrValue *value);
IrBlock *ir_cloned_block(const IrCloner *cloner, IrBlock *block);
/* Sends the edge between two blocks to the copy of `to` instead. */
void ir_enter_copy(IrCloner *cloner, IrBlock *from, IrBlock *to);
/* Forgets the copies of these blocks, so that they can be copied again or their values mean the originals. */
void ir_cloner_forget(IrCloner *cloner, IrBlocks blocks);
/* Once all edges are in place, makes each use of a copied value see whichever copy reaches it. */
void ir_cloner_repair(IrCloner *cloner, Arena scratch);

IrRoutine *ir_clone_routine(IrRoutine *routine, Arena scratch);
