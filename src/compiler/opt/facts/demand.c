#include "compiler/opt/facts/demand.h"

#include "base/numbers.h"

static uint32_t needed_from(const IrValue *value, uint32_t demanded, uint32_t position) {
    if (ir_has(value, IR_TRAIT_EFFECT) || value->is_volatile || ir_has(value, IR_TRAIT_CARRIES) ||
        value->op == IR_ASSUME)
        return UINT32_MAX;
    if (!demanded) return 0;
    const IrValue *other = value->arg_count == 2 ? value->args[!position] : value;
    bool is_by_constant = position == 0 && ir_is_constant(other) && other->constant < value->width;
    uint32_t at_or_below = ir_mask(bit_length(demanded));
    switch (value->op) {
    case IR_PHI:
    case IR_XOR:
    case IR_TRUNC:
    case IR_ZEXT: return demanded;
    case IR_ADD:
    case IR_SUB:
    case IR_MUL:
    case IR_STRIDE: return at_or_below;
    case IR_AND: return ir_is_constant(other) ? demanded & other->constant : demanded;
    case IR_OR: return ir_is_constant(other) ? demanded & ~other->constant : demanded;
    case IR_SEXT:
        return demanded > ir_mask(value->args[0]->width) ? demanded | ir_sign_bit(value->args[0]->width) : demanded;
    case IR_SHL: return position ? UINT32_MAX : is_by_constant ? demanded >> other->constant : at_or_below;
    case IR_SHR: return is_by_constant ? demanded << other->constant : UINT32_MAX;
    case IR_SAR:
        if (!is_by_constant) return UINT32_MAX;
        return demanded << other->constant |
               (bit_length(demanded) + other->constant > value->width ? ir_sign_bit(value->width) : 0);
    default: return UINT32_MAX;
    }
}

uint32_t *demand_analyze(const IrRoutine *routine, Arena *arena) {
    uint32_t *demand = ARENA_ARRAY(arena, uint32_t, routine->value_count);
    for (bool again = true; again;) {
        again = false;
        for (uint32_t order = routine->blocks.count; order-- > 0;)
            for (const IrValue *value = routine->blocks.items[order]->last; value; value = value->previous)
                for (uint32_t i = 0; i < value->arg_count; i++) {
                    const IrValue *arg = value->args[i];
                    uint32_t added = needed_from(value, demand[value->id], i) & ir_mask(arg->width) & ~demand[arg->id];
                    demand[arg->id] |= added;
                    again |= added && value->op == IR_PHI && arg->block && arg->block->order >= order;
                }
    }
    return demand;
}

void demand_forget_annotations(const IrRoutine *routine, const uint32_t *demand) {
    IR_FOR_BLOCKS (block, routine)
        for (IrValue *phi = block->first; phi->op == IR_PHI; phi = phi->next)
            if (demand[phi->id] != ir_mask(phi->width)) phi->span = 0;
}
