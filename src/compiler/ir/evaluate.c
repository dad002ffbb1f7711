#include "compiler/ir/evaluate.h"

#include <stdlib.h>

uint32_t ir_evaluate(IrOp op, unsigned operand_width, uint32_t first, uint32_t second, uint32_t third) {
    int64_t left = ir_signed(first, operand_width), right = ir_signed(second, operand_width);
    switch (op) {
    case IR_ADD: return first + second;
    case IR_SUB: return first - second;
    case IR_MUL:
    case IR_STRIDE: return first * second;
    case IR_UDIV: return second ? first / second : 0;
    case IR_SDIV: return second ? (uint32_t)(left / right) : 0;
    case IR_UMOD: return second ? first % second : 0;
    case IR_SMOD: return second ? (uint32_t)(left % right) : 0;
    case IR_AND: return first & second;
    case IR_OR: return first | second;
    case IR_XOR: return first ^ second;
    case IR_SHL: return second < 32 ? first << second : 0;
    case IR_SHR: return second < 32 ? first >> second : 0;
    case IR_SAR: return (uint32_t)((uint64_t)left >> MIN(second, 32u));
    case IR_ZEXT:
    case IR_TRUNC:
    case IR_CONFINE:
    case IR_COPY: return first;
    case IR_SEXT: return (uint32_t)left;
    case IR_EQ: return first == second;
    case IR_NE: return first != second;
    case IR_ULT: return first < second;
    case IR_UGE: return first >= second;
    case IR_SLT: return left < right;
    case IR_SGE: return left >= right;
    case IR_ADC: return first + second + third;
    case IR_SBC: return first + (second ^ 0xFF) + third;
    case IR_ROL: return first << 1 | second;
    case IR_ROR: return first >> 1 | second << 7 | (first & 1) << 8;
    case IR_ADD_SIGN: return first - (second >> 7);
    default: abort();
    }
}

IrOp ir_opposite(IrOp comparison) {
    static const IrOp opposites[IR_OP_COUNT] = {
        [IR_EQ] = IR_NE, [IR_NE] = IR_EQ, [IR_ULT] = IR_UGE, [IR_UGE] = IR_ULT, [IR_SLT] = IR_SGE, [IR_SGE] = IR_SLT};
    return opposites[comparison];
}

IrBlock *ir_switch_target(const IrValue *terminator, uint32_t bits) {
    ARRAY_FOR (each, terminator->cases)
        if (bits >= each->low && bits <= each->high) return terminator->block->successors.items[each->successor];
    return terminator->block->successors.items[0];
}
