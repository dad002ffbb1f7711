/* Turns a variable with several definitions into SSA values, making phis only where a read needs one.
 * The flow must be current and stay so. One IrSsa serves many variables, one after another. */
#pragma once

#include "compiler/ir/ir.h"

typedef struct {
    IrRoutine *routine;
    Arena *arena;
    struct IrSsaBlock *blocks;
    IrBlocks defining; /* Blocks whose frontiers are still to be marked. */
    uint32_t variable;
    IrValue model;
} IrSsa;

IrSsa ir_ssa_create(IrRoutine *routine, Arena *arena);
/* Starts a variable. Its phis take the model's width, name, origin, object and offset. */
void ir_ssa_begin(IrSsa *ssa, IrValue model);
/* What it holds at the block's end. Give every definition before the first read. */
void ir_ssa_define(IrSsa *ssa, IrBlock *block, IrValue *value);
/* Where no definition reaches, these give zero. */
IrValue *ir_ssa_at_start(IrSsa *ssa, IrBlock *block);
IrValue *ir_ssa_at_end(IrSsa *ssa, IrBlock *block);
