/* Sets. Those of up to 32 members are numbers; the library works on the others. */
#include "compiler/lower/lowerer.h"

/* With more runs of members than this, a constant set is tested as a table. */
enum { COMPARED_RUN_LIMIT = 6 };

static IrValue *size_of(Lowerer *lowerer, const Type *type) { return constant(lowerer, 8, type->size); }
static IrValue *inverse(Lowerer *lowerer, IrValue *value) {
    return ir_binary_constant(lowerer->builder, IR_XOR, value, UINT32_MAX);
}

static IrValue *lower_small_constructor(Lowerer *lowerer, const Expr *expr, unsigned width) {
    IrBuilder *builder = lowerer->builder;
    int64_t bits = 0;
    for (unsigned i = width / 8; i--;) bits = bits << 8 | expr->bytes.data[i];
    IrValue *set = constant(lowerer, width, bits);
    ARRAY_FOR (entry, &expr->items) {
        const Expr *item = *entry;
        bool is_range = item->kind == EXPR_RANGE;
        IrValue *members = ir_binary(builder, IR_SHL, constant(lowerer, width, is_range ? -1 : 1),
                                     lower_value(lowerer, is_range ? item->left : item, 8));
        if (is_range) {
            IrValue *above =
                ir_binary(builder, IR_SHL, constant(lowerer, width, -2), lower_value(lowerer, item->right, 8));
            members = ir_binary(builder, IR_AND, members, inverse(lowerer, above));
        }
        set = ir_binary(builder, IR_OR, set, members);
    }
    return set;
}

IrValue *lower_small_set(Lowerer *lowerer, const Expr *expr, unsigned width) {
    IrBuilder *builder = lowerer->builder;
    if (expr->kind == EXPR_SET) return lower_small_constructor(lowerer, expr, width);
    if (expr->kind == EXPR_BINARY) {
        IrValue *values[2];
        lower_operands(lowerer, expr, width, width, values);
        if (expr->operation == TOKEN_MINUS) values[1] = inverse(lowerer, values[1]);
        IrOp op = expr->operation == TOKEN_PLUS                   ? IR_OR
                  : expr->operation == TOKEN_SYMMETRIC_DIFFERENCE ? IR_XOR
                                                                  : IR_AND;
        return ir_binary(builder, op, values[0], values[1]);
    }
    if (expr->kind == EXPR_CALL && type_is_scalar(expr->type))
        return ir_resize(builder, lower_call(lowerer, expr, NULL), width, false);
    return ir_resize(builder, ir_load(builder, MIN(expr->type->size * 8, width), lower_address(lowerer, expr)), width,
                     false);
}

static void copy_set(Lowerer *lowerer, IrValue *into, const Type *type, IrValue *from, const Type *from_type) {
    if (from_type->size >= type->size)
        ir_move(lowerer->builder, into, from, type->size);
    else
        CALL_SYSTEM(lowerer, "SetCopy", into, size_of(lowerer, type), from, size_of(lowerer, from_type));
}

/* Adds the members that are not constant, or takes them out. */
static void change_members(Lowerer *lowerer, IrValue *set, const Type *type, const Expr *constructor, bool adds) {
    IrValue *flag = constant(lowerer, 8, adds);
    ARRAY_FOR (item, &constructor->items) {
        bool is_range = (*item)->kind == EXPR_RANGE;
        IrValue *first = lower_value(lowerer, is_range ? (*item)->left : *item, 8);
        if (is_range)
            CALL_SYSTEM(lowerer, "SetPutRange", set, size_of(lowerer, type), first,
                        lower_value(lowerer, (*item)->right, 8), flag);
        else
            CALL_SYSTEM(lowerer, "SetPut", set, size_of(lowerer, type), first, flag);
    }
}

static bool has_constant_members(const Expr *constructor) {
    for (uint32_t i = 0; i < constructor->type->size; i++)
        if (constructor->bytes.data[i]) return true;
    return false;
}

static IrValue *constant_members(Lowerer *lowerer, const Expr *constructor, uint32_t size) {
    uint8_t *bytes = ARENA_ARRAY(lowerer->arena, uint8_t, size);
    for (uint32_t i = 0; i < MIN(size, constructor->type->size); i++) bytes[i] = constructor->bytes.data[i];
    return rom_bytes(lowerer, (Bytes){bytes, size});
}

static void combine(Lowerer *lowerer, IrValue *set, const Type *type, TokenKind operation, IrValue *other,
                    uint32_t size) {
    const char *routine = operation == TOKEN_PLUS    ? "SetUnite"
                          : operation == TOKEN_STAR  ? "SetIntersect"
                          : operation == TOKEN_MINUS ? "SetSubtract"
                                                     : "SetToggle";
    CALL_SYSTEM(lowerer, routine, set, size_of(lowerer, type), other, constant(lowerer, 8, size));
}

/* Each byte of a result depends only on the same byte of the operands, so the work is done at the size of `type`.
 * `present` is a first operand that is in place already, or NULL. */
static void build_set(Lowerer *lowerer, IrValue *set, const Type *type, const Expr *expr, const Expr *present) {
    if (expr == present) return;
    if (expr->kind == EXPR_SET) {
        if (has_constant_members(expr))
            ir_move(lowerer->builder, set, constant_members(lowerer, expr, type->size), type->size);
        else
            ir_fill(lowerer->builder, set, constant(lowerer, 8, 0), type->size);
        change_members(lowerer, set, type, expr, true);
        return;
    }
    if (expr->kind != EXPR_BINARY) {
        copy_set(lowerer, set, type, lower_address(lowerer, expr), expr->type);
        return;
    }
    const Expr *other = expr->right;
    IrValue *right = expr->switches.right_first && expr->has_call
                         ? lower_operand(lowerer, other, may_change(lowerer, expr->left, other))
                         : NULL;
    build_set(lowerer, set, type, expr->left, present);
    if (!right && other->kind == EXPR_SET && (expr->operation == TOKEN_PLUS || expr->operation == TOKEN_MINUS)) {
        if (has_constant_members(other))
            combine(lowerer, set, type, expr->operation, constant_members(lowerer, other, type->size), type->size);
        change_members(lowerer, set, type, other, expr->operation == TOKEN_PLUS);
    } else {
        combine(lowerer, set, type, expr->operation, right ? right : lower_address(lowerer, other), other->type->size);
    }
}

IrValue *lower_large_set(Lowerer *lowerer, const Expr *expr) {
    if (expr->kind == EXPR_SET && !expr->items.count) return constant_members(lowerer, expr, expr->type->size);
    IrValue *set = temporary(lowerer, expr->type->size);
    build_set(lowerer, set, expr->type, expr, NULL);
    return set;
}

void lower_set_store(Lowerer *lowerer, IrValue *address, const Type *type, const Expr *target, const Expr *value) {
    const Expr *first = value;
    bool sees_target = false;
    for (; first->kind == EXPR_BINARY; first = first->left) sees_target |= may_see(lowerer, first->right, target);
    bool is_present = first != value && is_target(first, target) && !value->has_call;
    const Symbol *root = target ? expr_root(target) : NULL;
    bool is_whole = value->kind != EXPR_BINARY && (value->kind != EXPR_SET || !value->items.count);
    /* An interrupt must not find it half made. */
    bool needs_temporary = !is_whole && (sees_target || (!is_present && may_see(lowerer, first, target)) ||
                                         (target && (!root || root->is_shared || root->is_absolute)));
    IrValue *set = needs_temporary ? temporary(lowerer, type->size) : address;
    build_set(lowerer, set, type, value, is_present && !needs_temporary ? first : NULL);
    if (needs_temporary) ir_move(lowerer->builder, address, set, type->size);
}

IrValue *lower_set_comparison(Lowerer *lowerer, const Expr *expr) {
    IrBuilder *builder = lowerer->builder;
    const Type *types[] = {expr->left->type, expr->right->type};
    bool is_equality = expr->operation == TOKEN_EQUAL || expr->operation == TOKEN_NOT_EQUAL;
    int part = expr->operation == TOKEN_GREATER_EQUAL;
    IrValue *sides[2];
    if (type_is_scalar(types[0]) && type_is_scalar(types[1])) {
        unsigned width = MAX(types[0]->size, types[1]->size) * 8;
        lower_operands(lowerer, expr, width, width, sides);
        if (is_equality) return compare_values(lowerer, expr->operation, sides[0], sides[1], false);
        return ir_binary_constant(builder, IR_EQ,
                                  ir_binary(builder, IR_AND, sides[part], inverse(lowerer, sides[!part])), 0);
    }
    int first = expr->switches.right_first;
    const Expr *operands[] = {expr->left, expr->right};
    sides[first] = lower_operand(lowerer, operands[first], may_change(lowerer, operands[!first], operands[first]));
    sides[!first] = lower_address(lowerer, operands[!first]);
    uint32_t sizes[2];
    for (int i = 0; i < 2; i++) {
        sizes[i] = types[i]->size;
        while (operands[i]->kind == EXPR_SET && !operands[i]->items.count && sizes[i] &&
               !operands[i]->bytes.data[sizes[i] - 1])
            sizes[i]--;
    }
    if (is_equality) part = sizes[1] > sizes[0];
    IrValue *holds =
        CALL_SYSTEM(lowerer, is_equality ? "SetEqual" : "SetWithin", sides[part],
                    constant(lowerer, 8, MAX(sizes[part], 1U)), sides[!part], constant(lowerer, 8, sizes[!part]));
    return ir_binary_constant(builder, expr->operation == TOKEN_NOT_EQUAL ? IR_EQ : IR_NE, holds, 0);
}

static IrValue *byte_with(Lowerer *lowerer, IrValue *set, IrValue *member) {
    IrBuilder *builder = lowerer->builder;
    return ir_binary(builder, IR_ADD, set,
                     ir_resize(builder, ir_binary(builder, IR_SHR, member, constant(lowerer, 8, 3)), 16, false));
}

/* The member's bit within its byte, or within a whole small set of `width` bits. */
static IrValue *bit_of(Lowerer *lowerer, IrValue *member, unsigned width) {
    if (width == 8)
        return ir_is_constant(member) ? constant(lowerer, 8, 1 << member->constant % 8)
                                      : CALL_SYSTEM(lowerer, "SetBit", member);
    return ir_binary(lowerer->builder, IR_SHL, constant(lowerer, width, 1), member);
}

/* Finding the member's byte is quicker than masking all four. In an array, that would keep the bytes from being split.
 */
static bool is_reached_by_byte(const Expr *set, const Expr *member) {
    return !type_is_scalar(set->type) || (set->type->size == 4 && set->kind == EXPR_VARIABLE &&
                                          !parameter_is_reference(set->symbol) && !expr_is_constant(member));
}

static IrValue *set_has(Lowerer *lowerer, IrValue *address, IrValue *member) {
    IrValue *bits = ir_load(lowerer->builder, 8, byte_with(lowerer, address, member));
    return is_nonzero(lowerer, ir_binary(lowerer->builder, IR_AND, bits, bit_of(lowerer, member, 8)));
}

static uint32_t find_runs(const uint8_t *bits, Range runs[SET_SIZE_LIMIT * 4]) {
    uint32_t count = 0;
    for (int member = 0; member < SET_SIZE_LIMIT * 8; member++) {
        if (!(bits[member / 8] >> member % 8 & 1)) continue;
        if (!count || runs[count - 1].high != member - 1) runs[count++].low = member;
        runs[count - 1].high = member;
    }
    return count;
}

static void leave_if(Lowerer *lowerer, IrValue *flag, IrBlock *target) {
    IrBlock *next = new_block(lowerer);
    ir_branch(lowerer->builder, flag, target, next);
    lowerer->builder->block = next;
}

static IrValue *compare_with(Lowerer *lowerer, TokenKind operation, IrValue *value, Range known, const Expr *other) {
    Range both = {MIN(known.low, other->range.low), MAX(known.high, other->range.high)};
    unsigned width = range_size(both) * 8;
    value = ir_resize(lowerer->builder, value, width, known.low < 0);
    return compare_values(lowerer, operation, value, lower_value(lowerer, other, width), both.low < 0);
}

/* `X in [A, B..C]` builds no set. */
static void compare_with_items(Lowerer *lowerer, IrValue *member, Range known, const Exprs *items, IrBlock *if_true) {
    ARRAY_FOR (item, items) {
        IrBlock *next = new_block(lowerer);
        bool is_range = (*item)->kind == EXPR_RANGE;
        if (is_range)
            continue_if(lowerer, compare_with(lowerer, TOKEN_GREATER_EQUAL, member, known, (*item)->left), next);
        ir_branch(lowerer->builder,
                  compare_with(lowerer, is_range ? TOKEN_LESS_EQUAL : TOKEN_EQUAL, member, known,
                               is_range ? (*item)->right : *item),
                  if_true, next);
        lowerer->builder->block = next;
    }
}

void lower_membership(Lowerer *lowerer, const Expr *expr, IrBlock *if_true, IrBlock *if_false) {
    IrBuilder *builder = lowerer->builder;
    const Expr *set = expr->right;
    Range known = is_wide(expr->left->range) ? (Range){INT32_MIN, INT32_MAX} : expr->left->range,
          runs[SET_SIZE_LIMIT * 4];
    uint32_t run_count = set->kind == EXPR_SET ? find_runs(set->bytes.data, runs) : 0;
    bool is_listed = set->kind == EXPR_SET && !set->has_call && (set->items.count || run_count <= COMPARED_RUN_LIMIT);
    bool is_number = !is_reached_by_byte(set, expr->left) && set->kind != EXPR_SET;
    IrValue *member = expr->switches.right_first ? NULL : lower_saturated(lowerer, expr->left, known, known.low);
    IrValue *members = is_listed   ? NULL
                       : is_number ? lower_value(lowerer, set, set->type->size * 8)
                       : set->kind == EXPR_SET && !set->items.count
                           ? lower_large_set(lowerer, set)
                           : lower_operand(lowerer, set, !member && may_change(lowerer, expr->left, set));
    if (!member) member = lower_saturated(lowerer, expr->left, known, known.low);
    if (is_listed) {
        for (uint32_t i = 0; i < run_count; i++)
            leave_if(lowerer, lies_within(lowerer, member, known, runs[i]), if_true);
        compare_with_items(lowerer, member, known, &set->items, if_true);
        ir_jump(builder, if_false);
        return;
    }
    continue_if(lowerer, lies_within(lowerer, member, known, (Range){0, set->type->size * 8 - 1}), if_false);
    member = ir_resize(builder, member, 8, false);
    IrValue *flag =
        is_number ? is_nonzero(lowerer, ir_binary(builder, IR_AND, members, bit_of(lowerer, member, members->width)))
                  : set_has(lowerer, members, member);
    ir_branch(builder, flag, if_true, if_false);
}

void lower_set_change(Lowerer *lowerer, const Expr *call) {
    IrBuilder *builder = lowerer->builder;
    const Expr *set = call->items.items[0];
    IrValue *address = lower_address(lowerer, set), *member = lower_value(lowerer, call->items.items[1], 8);
    bool is_by_byte = is_reached_by_byte(set, call->items.items[1]);
    unsigned width = is_by_byte ? 8 : set->type->size * 8;
    if (is_by_byte) address = byte_with(lowerer, address, member);
    IrValue *bit = bit_of(lowerer, member, width), *bits = ir_load(builder, width, address);
    ir_store(builder, address,
             call->intrinsic == INTRINSIC_INCLUDE ? ir_binary(builder, IR_OR, bits, bit)
                                                  : ir_binary(builder, IR_AND, bits, inverse(lowerer, bit)));
}
