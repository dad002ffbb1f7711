#include "compiler/opt/analysis/size.h"

#include "base/numbers.h"

static float bytes_in(const IrValue *value) { return (float)MAX(value->width / 8, 1); }

float size_of_value(const IrValue *value) {
    float bytes = bytes_in(value->arg_count && value->op != IR_LOAD && value->op != IR_PHI ? value->args[0] : value);
    switch (value->op) {
    case IR_PARAMETER:
    case IR_PHI:
    case IR_ZEXT:
    case IR_TRUNC:
    case IR_CARRY:
    case IR_RESULT:
    case IR_OBSERVE:
    case IR_ASSUME:
    case IR_CONFINE:
    case IR_JUMP: return 0;
    case IR_RETURN: return 1;
    case IR_BRANCH: return 2;
    case IR_LOAD:
    case IR_STORE:
        return bytes * (ir_is_indirect(value) ? 4.5f : 3) + (ir_index(value)->width > 8 ? 10.0f : 0) +
               (value->op == IR_STORE && !value->args[0]->block ? bytes : 0);
    case IR_SHL:
    case IR_SHR:
    case IR_SAR:
        return ir_is_constant(value->args[1])
                   ? (float)MIN(value->args[1]->constant % 8, 4u) * (2 * bytes - 1) + 2 * (bytes - 1)
                   : 12;
    case IR_STRIDE: return ir_is(value->args[1], 1) ? 0 : 12;
    case IR_MUL:
    case IR_UDIV:
    case IR_SDIV:
    case IR_UMOD:
    case IR_SMOD: return bytes > 1 ? 12 + 6 * bytes : 12;
    case IR_CALL: return 3 + 2.5f * (float)value->arg_count;
    case IR_SWITCH: return 5 * (float)value->cases->count;
    case IR_ASSEMBLY: return 2.5f * (float)value->assembly->lines.count;
    case IR_MOVE:
    case IR_FILL: return 14;
    default:
        if (ir_has(value, IR_TRAIT_COMPARES) && ir_is(value->args[1], 0))
            return value->op == IR_EQ || value->op == IR_NE ? 2 * bytes - 1 : 1;
        return bytes > 1 ? 4.5f * bytes : 2.5f;
    }
}

float cycles_of_value(const IrValue *value) {
    switch (value->op) {
    case IR_STRIDE: return 2.5f * size_of_value(value);
    case IR_MUL: return (ir_is_constant(value->args[1]) ? 20 : 80) * bytes_in(value);
    case IR_UDIV:
    case IR_SDIV:
    case IR_UMOD:
    case IR_SMOD: return 150 * bytes_in(value);
    case IR_MOVE:
    case IR_FILL: return 10 * (float)value->constant;
    case IR_CALL: return 40 + size_of_value(value);
    case IR_SWITCH: return 4 * (float)bit_length(value->cases->count);
    case IR_SHL:
    case IR_SHR:
    case IR_SAR: return ir_is_constant(value->args[1]) ? 2.2f * size_of_value(value) : 30 * bytes_in(value);
    default: return 1.4f * size_of_value(value);
    }
}

float size_of_block(const IrBlock *block) {
    float size = 0;
    for (const IrValue *value = block->first; value; value = value->next) size += size_of_value(value);
    return size;
}

float size_of_blocks(IrBlocks blocks) {
    float size = 0;
    ARRAY_FOR (block, &blocks) size += size_of_block(*block);
    return size;
}

float cycles_of_blocks(IrBlocks blocks) {
    float cycles = 0;
    ARRAY_FOR (block, &blocks)
        for (const IrValue *value = (*block)->first; value; value = value->next)
            cycles += cycles_of_value(value) * (*block)->frequency;
    return cycles;
}

float mean_frequency(const IrProgram *program) {
    enum { CLASSES = 160 };
    static const float STEP = 1.1892071f, BUSY_SHARE = 0.25f, MOST_TIMES_BUSY = 8;
    float bytes[CLASSES] = {0}, floors[CLASSES] = {1}, total = 0;
    for (unsigned class = 1; class < CLASSES; class ++) floors[class] = floors[class - 1] * STEP;
    IR_FOR_ROUTINES (routine, program)
        IR_FOR_BLOCKS (block, routine) {
            if (routine->context != IR_CONTEXT_MAIN) continue;
            unsigned class = 0;
            while (class + 1 < CLASSES && floors[class + 1] <= routine->frequency * block->frequency) class ++;
            bytes[class] += size_of_block(block);
            total += size_of_block(block);
        }
    unsigned class = CLASSES - 1;
    for (float busier = bytes[class]; class && busier < BUSY_SHARE * total; busier += bytes[class]) class --;
    float sum = 0;
    for (unsigned i = 0; i < CLASSES; i++) sum += bytes[i] * MIN(floors[i], MOST_TIMES_BUSY * floors[class]);
    return sum / MAX(total, 1);
}
