/* Who uses each value, as things stood when it was asked. */
#pragma once

#include "compiler/ir/ir.h"

typedef struct {
    IrValue *user;
    uint32_t position; /* Among its arguments. */
} IrUse;

typedef struct {
    IrUse *items;
    uint32_t count;
} IrUseList;

typedef struct {
    IrUseList *lists;
    uint32_t value_count;
} IrUses;

IrUses ir_find_uses(const IrRoutine *routine, Arena *arena);

/* Values made since have no uses here. */
static inline const IrUseList *ir_uses_of(IrUses uses, const IrValue *value) {
    return &uses.lists[MIN(value->id, uses.value_count)];
}

/* A phi uses its argument at the end of the predecessor. */
static inline IrBlock *ir_use_block(IrUse use) {
    return use.user->op == IR_PHI ? use.user->block->predecessors.items[use.position] : use.user->block;
}

static inline bool ir_use_is_index(IrUse use) {
    return ir_is_access(use.user) && use.position == (use.user->op == IR_STORE);
}
