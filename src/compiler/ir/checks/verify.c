#include "compiler/ir/checks/verify.h"

#include "compiler/ir/edit.h"
#include "compiler/ir/flow.h"

static bool widths_agree(const IrRoutine *routine, const IrValue *value) {
    IrValue **args = value->args;
    switch (value->op) {
    case IR_PARAMETER: return value->width == routine->parameters.items[value->constant];
    case IR_SHL:
    case IR_SHR:
    case IR_SAR: return args[0]->width == value->width && args[1]->width == 8;
    case IR_ZEXT:
    case IR_SEXT: return args[0]->width < value->width;
    case IR_TRUNC: return args[0]->width > value->width;
    case IR_CARRY: return value->width == 1 && ir_has(args[0], IR_TRAIT_CARRIES) && args[0]->block == value->block;
    case IR_ASSUME: return args[0]->width >= 8;
    case IR_BRANCH: return args[0]->width == 1;
    case IR_RESULT: return args[0]->op == IR_CALL && (value->previous == args[0] || value->previous->op == IR_RESULT);
    case IR_LOAD:
    case IR_STORE:
        return ir_access_bytes(value) && ir_index(value)->width <= 16 && (value->object || ir_is_indirect(value));
    case IR_CALL:
    case IR_RETURN: {
        if (value->op == IR_CALL && !value->callee) return true;
        const IrWidths *widths = value->op == IR_CALL ? &value->callee->parameters : &routine->results;
        for (uint32_t i = 0; i < value->arg_count && i < widths->count; i++)
            if (args[i]->width != widths->items[i]) return false;
        return value->arg_count == widths->count;
    }
    default: break;
    }
    if (ir_has(value, IR_TRAIT_COMPARES)) return value->width == 1 && args[0]->width == args[1]->width;
    bool takes_carry = ir_has(value, IR_TRAIT_CARRIES);
    for (uint32_t i = 0; i < value->arg_count && !ir_has(value, IR_TRAIT_EFFECT); i++)
        if (args[i]->width != (takes_carry && i == value->arg_count - 1 ? 1 : value->width)) return false;
    return true;
}

static const char *check_value(const IrRoutine *routine, const IrValue *value, const uint32_t *positions) {
    const IrBlock *block = value->block;
    if (!value->origin) return "has no origin";
    if (ir_ops[value->op].arg_count >= 0 && value->arg_count != (uint32_t)ir_ops[value->op].arg_count)
        return "has the wrong number of arguments";
    if (ir_has(value, IR_TRAIT_TERMINATES) != (value == block->last))
        return "must end its block exactly if it is a terminator";
    if (value->op == IR_PHI && (value->arg_count != block->predecessors.count || value->width == 1 ||
                                (value->previous && value->previous->op != IR_PHI)))
        return "is a misplaced or misshapen phi";
    for (uint32_t i = 0; i < value->arg_count; i++) {
        const IrValue *arg = value->args[i];
        if (!arg || arg->replacement) return "has an unresolved argument";
        if (ir_has(arg, IR_TRAIT_FLOATING)) continue;
        if (!arg->block || !positions[arg->id]) return "uses a removed value";
        const IrBlock *where = value->op == IR_PHI ? block->predecessors.items[i] : block;
        if (!ir_dominates(arg->block, where) ||
            (value->op != IR_PHI && arg->block == block && positions[arg->id] >= positions[value->id]))
            return "uses a value that does not dominate it";
        if (arg->op == IR_CARRY && arg->block != block) return "uses a carry from another block";
    }
    return widths_agree(routine, value) ? NULL : "has operands of the wrong kind";
}

static const char *check_edges(const IrBlock *block) {
    if (!block->last) return "is empty";
    IrOp op = block->last->op;
    if (op != IR_SWITCH && block->successors.count != (op == IR_BRANCH ? 2u : op == IR_JUMP))
        return "has the wrong number of successors";
    for (uint32_t i = 0; i < block->successors.count; i++) {
        const IrBlock *successor = block->successors.items[i];
        if (ir_block_position(&block->successors, successor) != i) return "has a successor twice";
        if (ir_block_position(&successor->predecessors, block) == IR_NOT_FOUND) return "is unknown to a successor";
    }
    ARRAY_FOR (predecessor, &block->predecessors)
        if (ir_block_position(&(*predecessor)->successors, block) == IR_NOT_FOUND) return "is unknown to a predecessor";
    return NULL;
}

const char *ir_verify(IrRoutine *routine, Arena scratch) {
    Arena *arena = routine->program->arena;
    ir_analyze_flow(routine, scratch);
    uint32_t *positions = ARENA_ARRAY(&scratch, uint32_t, routine->value_count), count = 0;
    IR_FOR_BLOCKS (block, routine)
        for (IrValue *value = block->first; value; value = value->next) positions[value->id] = ++count;
    IR_FOR_BLOCKS (block, routine) {
        const char *fault = check_edges(block);
        if (fault) return string_format(arena, "%s: b%u %s", routine->name, block->id, fault);
        for (IrValue *value = block->first; value; value = value->next)
            if ((fault = check_value(routine, value, positions)))
                return string_format(arena, "%s: v%u (%s) %s", routine->name, value->id, ir_ops[value->op].spelling,
                                     fault);
    }
    return NULL;
}
