#include "compiler/ir/ir.h"

enum {
    FLOATING = IR_TRAIT_FLOATING,
    PURE = IR_TRAIT_PURE,
    COMMUTES = IR_TRAIT_COMMUTES,
    COMPARES = IR_TRAIT_COMPARES,
    CARRIES = IR_TRAIT_CARRIES,
    EFFECT = IR_TRAIT_EFFECT,
    TERMINATES = IR_TRAIT_TERMINATES,
};

const IrOpInfo ir_ops[IR_OP_COUNT] = {
#define IR_OP(name, spelling, args, traits) {spelling, args, traits},
#include "compiler/ir/ops.def"
#undef IR_OP
};
