#include "compiler/ir/uses.h"

IrUses ir_find_uses(const IrRoutine *routine, Arena *arena) {
    IrUses uses = {ARENA_ARRAY(arena, IrUseList, routine->value_count + 1), routine->value_count};
    uint32_t total = 0;
    IR_FOR_BLOCKS (block, routine)
        for (IrValue *value = block->first; value; value = value->next) {
            for (uint32_t i = 0; i < value->arg_count; i++) uses.lists[value->args[i]->id].count++;
            total += value->arg_count;
        }
    IrUse *free_use = ARENA_ARRAY(arena, IrUse, total);
    for (uint32_t id = 0; id < routine->value_count; id++) {
        uses.lists[id].items = free_use;
        free_use += uses.lists[id].count;
        uses.lists[id].count = 0;
    }
    IR_FOR_BLOCKS (block, routine)
        for (IrValue *value = block->first; value; value = value->next)
            for (uint32_t i = 0; i < value->arg_count; i++) {
                IrUseList *list = &uses.lists[value->args[i]->id];
                list->items[list->count++] = (IrUse){value, i};
            }
    return uses;
}
