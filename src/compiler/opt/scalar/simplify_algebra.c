/* Local rules for arithmetic, casts and comparisons. Constants are on the right by now. */
#include "base/numbers.h"
#include "compiler/ir/edit.h"
#include "compiler/ir/evaluate.h"
#include "compiler/opt/scalar/simplify.h"

static IrValue *constant(Simplifier *simplifier, unsigned width, uint32_t bits) {
    return ir_constant(simplifier->builder.routine, width, bits);
}

static bool has_constant(const IrValue *value, IrOp op) { return value->op == op && ir_is_constant(value->args[1]); }

static IrValue *shift_by_constant(Simplifier *simplifier, IrValue *value, uint32_t count) {
    IrValue *left = value->args[0];
    if (count == 0) return left;
    if (count >= value->width)
        return value->op == IR_SAR ? simplify_with_constant(simplifier, IR_SAR, left, value->width - 1u)
                                   : constant(simplifier, value->width, 0);
    if (has_constant(left, value->op))
        return simplify_with_constant(simplifier, value->op, left->args[0], count + left->args[1]->constant);
    if (value->op == IR_SHL && has_constant(left, IR_SHR) && left->args[1]->constant <= count) {
        IrValue *kept = simplify_with_constant(simplifier, IR_AND, left->args[0], ~ir_mask(left->args[1]->constant));
        return simplify_with_constant(simplifier, IR_SHL, kept, count - left->args[1]->constant);
    }
    return NULL;
}

static IrValue *with_constant(Simplifier *simplifier, IrValue *value, uint32_t bits) {
    IrValue *left = value->args[0];
    uint32_t mask = ir_mask(value->width);
    if (ir_has(value, IR_TRAIT_COMMUTES) && has_constant(left, value->op))
        return simplify_with_constant(simplifier, value->op, left->args[0],
                                      ir_evaluate(value->op, value->width, left->args[1]->constant, bits, 0));
    switch (value->op) {
    case IR_ADD:
        if (left->op == IR_ADDRESS && value->width == 16)
            return ir_address(simplifier->builder.routine, left->object, left->offset + (int32_t)bits);
        for (unsigned side = 0; side < 2 && left->op == IR_ADD; side++) {
            if (!has_constant(left->args[side], IR_ADD) || ((left->args[side]->args[1]->constant + bits) & mask))
                continue;
            return simplify_make(simplifier, IR_ADD, value->width, left->args[side]->args[0], left->args[!side]);
        }
        if (left->op == IR_SUB && ir_is_constant(left->args[0]))
            return simplify_make(simplifier, IR_SUB, value->width,
                                 constant(simplifier, value->width, left->args[0]->constant + bits), left->args[1]);
        return bits ? NULL : left;
    case IR_SUB: return simplify_with_constant(simplifier, IR_ADD, left, 0 - bits);
    case IR_MUL:
        return !bits                   ? value->args[1]
               : is_power_of_two(bits) ? simplify_with_constant(simplifier, IR_SHL, left, trailing_zeros(bits))
                                       : NULL;
    case IR_UDIV:
        return is_power_of_two(bits) ? simplify_with_constant(simplifier, IR_SHR, left, trailing_zeros(bits)) : NULL;
    case IR_UMOD: return is_power_of_two(bits) ? simplify_with_constant(simplifier, IR_AND, left, bits - 1) : NULL;
    case IR_SDIV: return bits == 1 ? left : NULL;
    case IR_AND: return !bits ? value->args[1] : bits == mask ? left : NULL;
    case IR_OR: return !bits ? left : bits == mask ? value->args[1] : NULL;
    case IR_XOR: return bits ? NULL : left;
    case IR_SHL:
    case IR_SHR:
    case IR_SAR: return shift_by_constant(simplifier, value, bits);
    case IR_ADD_SIGN: return simplify_with_constant(simplifier, IR_SUB, left, bits >> 7);
    default: return NULL;
    }
}

static IrValue *simplify_difference(Simplifier *simplifier, IrValue *left, IrValue *right) {
    if (left == right) return constant(simplifier, left->width, 0);
    /* From another block, the term would have to be kept on every path, not just on this one. */
    bool is_near = left->block == simplifier->builder.block || !simplifier->minds_speed;
    if (left->op == IR_ADD && is_near && (left->args[0] == right || left->args[1] == right))
        return left->args[left->args[0] == right];
    const IrValue *inner = has_constant(left, IR_ADD) ? left->args[0] : left;
    if (inner != left && inner->op == IR_ADD && (inner->args[0] == right || inner->args[1] == right))
        return simplify_make(simplifier, IR_ADD, left->width, inner->args[inner->args[0] == right], left->args[1]);
    if (right->op == IR_SUB && ir_is(right->args[0], 0))
        return simplify_make(simplifier, IR_ADD, left->width, left, right->args[1]);
    if (right->op == IR_ADDRESS && right->width == 16 && has_constant(left, IR_ADD))
        return simplify_make(simplifier, IR_SUB, 16, left->args[0],
                             ir_address(simplifier->builder.routine, right->object,
                                        right->offset - ir_signed(left->args[1]->constant, 16)));
    if (ir_is_constant(left) && has_constant(right, IR_ADD))
        return simplify_make(simplifier, IR_SUB, left->width,
                             constant(simplifier, left->width, left->constant - right->args[1]->constant),
                             right->args[0]);
    return NULL;
}

static bool is_complement(const IrValue *value, const IrValue *of) {
    return has_constant(value, IR_XOR) && value->args[0] == of && value->args[1]->constant == ir_mask(value->width);
}

/* (a and not m) or (b and m) is ((b xor a) and m) xor a, which needs no temporary. */
static IrValue *simplify_blend(Simplifier *simplifier, const IrValue *first, const IrValue *second) {
    for (unsigned i = 0; i < 4 && first->op == IR_AND && second->op == IR_AND; i++) {
        IrValue *kept = first->args[i & 1], *inverse = first->args[!(i & 1)], *taken = second->args[i >> 1],
                *mask = second->args[!(i >> 1)];
        if (!is_complement(inverse, mask) &&
            !(ir_is_constant(mask) && ir_is(inverse, ~mask->constant & ir_mask(mask->width))))
            continue;
        IrValue *difference = simplify_make(simplifier, IR_XOR, mask->width, taken, kept);
        return simplify_make(simplifier, IR_XOR, mask->width,
                             simplify_make(simplifier, IR_AND, mask->width, difference, mask), kept);
    }
    return NULL;
}

/* X shl 1, plus a bit that came out of the carry, is one rotation. It is made where that carry is at hand. */
static IrValue *rotate_in(Simplifier *simplifier, const IrValue *doubled, IrValue *bit) {
    if (doubled->op != IR_ROL || !ir_is(doubled->args[1], 0) || ir_carry_out(doubled) || bit->op != IR_ROL ||
        !ir_is(bit->args[0], 0) || ir_carry_out(bit) || bit->block != simplifier->builder.block)
        return NULL;
    IrValue *number = doubled->args[0];
    for (const IrValue *later = bit; later && number->block == bit->block; later = later->next)
        if (later == number) return NULL;
    IrBuilder builder = ir_builder_before(simplifier->builder.routine, bit);
    return IR_EMIT(&builder, IR_ROL, 8, number, bit->args[1]);
}

IrValue *simplify_arithmetic(Simplifier *simplifier, IrValue *value) {
    IrValue *left = value->args[0], *right = value->args[1];
    if (ir_is_constant(right)) return with_constant(simplifier, value, right->constant);
    if (value->op == IR_SUB) return simplify_difference(simplifier, left, right);
    if (left == right && (value->op == IR_AND || value->op == IR_OR)) return left;
    for (unsigned side = 0; side < 2 && (value->op == IR_OR || value->op == IR_ADD); side++) {
        IrValue *rotated = rotate_in(simplifier, value->args[side], value->args[!side]);
        if (rotated) return rotated;
    }
    if (value->op == IR_OR && value->width == 8) {
        IrValue *blend = simplify_blend(simplifier, left, right);
        return blend ? blend : simplify_blend(simplifier, right, left);
    }
    if (left == right && value->op == IR_XOR) return constant(simplifier, value->width, 0);
    if (left == right && value->op == IR_ADD && value->width > 8)
        return simplify_with_constant(simplifier, IR_SHL, left, 1);
    for (unsigned side = 0; side < 2 && value->op == IR_ADD; side++)
        if (value->args[side]->op == IR_SUB && ir_is(value->args[side]->args[0], 0))
            return simplify_make(simplifier, IR_SUB, value->width, value->args[!side], value->args[side]->args[1]);
    return NULL;
}

IrValue *simplify_cast(Simplifier *simplifier, IrValue *value) {
    IrValue *inner = value->args[0];
    if (value->op == IR_ZEXT && inner->width == 1 && value->width > 8)
        return simplify_resize(simplifier, simplify_resize(simplifier, inner, 8, false), value->width, false);
    if (inner->op == IR_ADDRESS && value->op == IR_TRUNC)
        return ir_address_byte(simplifier->builder.routine, inner->object, inner->offset, false);
    bool is_extension = (inner->op == IR_ZEXT || inner->op == IR_SEXT) && inner->args[0]->width > 1;
    if (is_extension && (value->op != IR_ZEXT || inner->op == IR_ZEXT))
        return simplify_resize(simplifier, inner->args[0], value->width, inner->op == IR_SEXT);
    if (value->op == IR_TRUNC && inner->op == IR_TRUNC)
        return simplify_resize(simplifier, inner->args[0], value->width, false);
    return NULL;
}

static IrValue *equality_with_constant(Simplifier *simplifier, IrValue *value, uint32_t bits) {
    IrValue *left = value->args[0];
    if (left->op == IR_ZEXT && ir_has(left->args[0], IR_TRAIT_COMPARES) && bits <= 1) {
        IrValue *flag = left->args[0];
        return simplify_make(simplifier, (value->op == IR_EQ) == bits ? flag->op : ir_opposite(flag->op), 1,
                             flag->args[0], flag->args[1]);
    }
    if (has_constant(left, IR_XOR) && left->args[0]->op == IR_ZEXT)
        return simplify_with_constant(simplifier, value->op, left->args[0], bits ^ left->args[1]->constant);
    if (has_constant(left, IR_AND) && is_power_of_two(bits) && bits == left->args[1]->constant)
        return simplify_with_constant(simplifier, ir_opposite(value->op), left, 0);
    if (bits == 0 && has_constant(left, IR_AND) && left->args[1]->constant == ir_sign_bit(left->width))
        return simplify_with_constant(simplifier, value->op == IR_EQ ? IR_SGE : IR_SLT, left->args[0], 0);
    if (bits == 0 && left->op == IR_XOR && left->width > 8)
        return simplify_make(simplifier, value->op, 1, left->args[0], left->args[1]);
    return NULL;
}

IrValue *simplify_comparison(Simplifier *simplifier, IrValue *value) {
    IrValue *left = value->args[0], *right = value->args[1];
    IrOp op = value->op;
    if (left == right) return constant(simplifier, 1, ir_evaluate(op, left->width, 0, 0, 0));
    if (op == IR_EQ || op == IR_NE)
        return ir_is_constant(right) ? equality_with_constant(simplifier, value, right->constant) : NULL;
    bool is_signed = op == IR_SLT || op == IR_SGE, is_less = op == IR_ULT || op == IR_SLT;
    uint32_t least = is_signed ? ir_sign_bit(left->width) : 0, greatest = (least - 1) & ir_mask(left->width);
    if (ir_is_constant(left))
        return left->constant == greatest
                   ? constant(simplifier, 1, !is_less)
                   : simplify_with_constant(simplifier, ir_opposite(op), right, left->constant + 1);
    if (!is_signed && has_constant(left, IR_UDIV) && ir_is_constant(right) && left->args[1]->constant &&
        (uint64_t)left->args[1]->constant * right->constant <= greatest)
        return simplify_with_constant(simplifier, op, left->args[0], left->args[1]->constant * right->constant);
    if (ir_is(right, least)) return constant(simplifier, 1, !is_less);
    if (!is_signed && ir_is(right, 1)) return simplify_with_constant(simplifier, is_less ? IR_EQ : IR_NE, left, 0);
    return NULL;
}

static void settle_carry(Simplifier *simplifier, IrValue *value, IrValue *known) {
    if (!ir_carry_out(value)) return;
    ir_replace(ir_carry_out(value), known);
    simplifier->changed = true;
}

IrValue *simplify_carrying(Simplifier *simplifier, IrValue *value) {
    IrValue *left = value->args[0], *right = value->args[1], *carry_in = value->args[value->arg_count - 1];
    if (value->op == IR_ROL || value->op == IR_ROR) {
        if (ir_is_constant(left))
            settle_carry(simplifier, value,
                         constant(simplifier, 1, value->op == IR_ROL ? left->constant >> 7 : left->constant));
        return NULL;
    }
    /* Subtracting is adding the complement, which one EOR can make along with another. */
    if (value->op == IR_SBC && ir_is_constant(left) && has_constant(right, IR_XOR)) {
        value->op = IR_ADC;
        value->args[0] = simplify_with_constant(simplifier, IR_XOR, right, 0xFF);
        value->args[1] = left;
        return value;
    }
    if (value->op == IR_SBC && left == right) settle_carry(simplifier, value, carry_in);
    if (!ir_is_constant(carry_in)) return NULL;
    /* Subtracting is adding the complement. */
    uint32_t addend = (value->op == IR_SBC ? right->constant ^ 0xFF : right->constant) + carry_in->constant;
    if (ir_is_constant(right) && addend % 256 == 0)
        settle_carry(simplifier, value, constant(simplifier, 1, addend >> 8));
    if (ir_carry_out(value)) return NULL;
    if (ir_is_constant(right)) return simplify_with_constant(simplifier, IR_ADD, left, addend);
    return carry_in->constant == (value->op == IR_SBC)
               ? simplify_make(simplifier, value->op == IR_SBC ? IR_SUB : IR_ADD, 8, left, right)
               : NULL;
}

/* An assumption moves from a sum or an extension to what that is made of, which other values may share. */
IrValue *simplify_assumption(Simplifier *simplifier, IrValue *assumption) {
    IrValue *subject = assumption->args[0], *gone = constant(simplifier, 0, 0);
    if (!subject->block) return gone;
    if (has_constant(subject, IR_ADD)) {
        assumption->least = (assumption->least - subject->args[1]->constant) & ir_mask(subject->width);
    } else if (subject->op == IR_ZEXT || subject->op == IR_SEXT) {
        unsigned width = subject->args[0]->width;
        int64_t lowest = subject->op == IR_SEXT ? -(int64_t)ir_sign_bit(width) : 0,
                least = ir_signed(assumption->least, subject->width), most = least + assumption->span;
        if (most >= ir_sign_bit(subject->width)) return gone;
        least = MAX(least, lowest);
        most = MIN(most, lowest + ir_mask(width));
        if (width == 1 || most < least || most - least == ir_mask(width)) return gone;
        assumption->least = (uint32_t)least & ir_mask(width);
        assumption->span = (uint32_t)(most - least);
    } else {
        return NULL;
    }
    assumption->args[0] = subject->args[0];
    return assumption;
}
