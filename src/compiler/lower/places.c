/* Addresses, and storing a value of any type at one. */
#include "compiler/lower/lowerer.h"

/* Whether its bound came with it, as a parameter. */
static bool has_passed_bound(const Expr *expr) {
    return expr->type->kind == TYPE_OPEN_ARRAY || (expr->kind == EXPR_VARIABLE && bound_width(expr->symbol));
}

IrValue *lower_high(Lowerer *lowerer, const Expr *expr) {
    const Type *type = expr->type;
    if (expr->kind == EXPR_ARRAY) return constant(lowerer, 16, (int64_t)expr->items.count - 1);
    if (!has_passed_bound(expr)) return constant(lowerer, type->kind == TYPE_STRING ? 8 : 16, type->high - type->low);
    IrObject *bound = lower_variable(lowerer, expr_root(expr))->bound;
    return ir_load(lowerer->builder, bound->size * 8, address_of(lowerer, bound));
}

static IrValue *lower_index(Lowerer *lowerer, const Expr *expr) {
    IrBuilder *builder = lowerer->builder;
    const Expr *index = expr->right;
    const Type *type = expr->left->type;
    bool is_open = has_passed_bound(expr->left);
    if (!expr->is_checked || (!is_open && range_within(index->range, type_range(type))))
        return lower_value(lowerer, index, 16);
    IrValue *value, *fits;
    if (is_wide(index->range)) {
        WideValue wide = lower_wide(lowerer, index);
        fail_unless(lowerer, wide_fits_32_bits(lowerer, wide, !is_open && type->low < 0), index->span, FAILURE_INDEX);
        value = wide.bits;
    } else {
        value = lower_value(lowerer, index, is_open ? 32 : natural_width(index));
    }
    if (is_open) {
        IrValue *bound = ir_resize(builder, lower_high(lowerer, expr->left), 32, type->kind != TYPE_STRING);
        fits = ir_binary(builder, IR_ULT, value, offset_by(lowerer, bound, 1));
    } else {
        fits = lies_within(lowerer, value, index->range, type_range(type));
    }
    fail_unless(lowerer, fits, index->span, FAILURE_INDEX);
    return ir_resize(builder, value, 16, index->range.low < 0);
}

/* How many elements a subscript can choose among, or 0 where programs go past the declared end by habit: in an
 * `array[0..0]` or another that is laid over something longer, and in `Grid[0, I]` with I running on through the later
 * rows. */
static uint32_t subscript_count(const Expr *array) {
    bool runs_on = array->kind == EXPR_DEREF || array->kind == EXPR_VIEW ||
                   (array->kind == EXPR_INDEX && array->right->kind == EXPR_CONSTANT);
    if (array->type->kind == TYPE_STRING)
        return runs_on || has_passed_bound(array) ? 256 : (uint32_t)array->type->high + 1;
    if (array->type->kind != TYPE_ARRAY || runs_on || array->type->high == array->type->low) return 0;
    return (uint32_t)(array->type->high - array->type->low + 1);
}

/* `is_reached` is false under `@`, which may point just past the end. */
static IrValue *lower_element(Lowerer *lowerer, const Expr *expr, bool is_reached) {
    const Type *type = expr->left->type;
    IrValue *base =
        type->kind == TYPE_POINTER ? lower_value(lowerer, expr->left, 16) : lower_address(lowerer, expr->left);
    IrValue *subscript = offset_by(lowerer, lower_index(lowerer, expr), -type->low);
    uint32_t count = is_reached ? subscript_count(expr->left) : 0;
    /* One step past either end is allowed for, so that `while (A[J] > V) and (J >= 0)` still ends. */
    if (count) ir_assume(lowerer->builder, subscript, type->kind == TYPE_STRING ? 0 : -1, count);
    return ir_element(lowerer->builder, base, subscript, expr->type->size, count);
}

IrValue *lower_pointer_to(Lowerer *lowerer, const Expr *place) {
    IrValue *address = place->kind == EXPR_INDEX ? lower_element(lowerer, place, false) : lower_address(lowerer, place);
    return address->op == IR_CONFINE ? address->args[0] : address;
}

static IrValue *lower_field(Lowerer *lowerer, const Expr *expr) {
    IrValue *address = offset_by(lowerer, lower_address(lowerer, expr->left), expr->symbol->offset);
    const Symbol *root = expr_root(expr);
    if (expr->type->kind != TYPE_STRING || (root && (root->is_shared || (root->is_read_only && !root->is_parameter))))
        return address;
    return ir_binary_constant(lowerer->builder, IR_CONFINE, address, expr->type->size);
}

static IrValue *lower_array_literal(Lowerer *lowerer, const Expr *expr) {
    const Type *element = expr->type->element;
    uint32_t size = expr->items.count * element->size;
    bool is_constant = size;
    ARRAY_FOR (item, &expr->items) is_constant &= (*item)->kind == EXPR_CONSTANT;
    if (is_constant) {
        uint8_t *bytes = ARENA_ARRAY(lowerer->arena, uint8_t, size);
        for (uint32_t at = 0; at < size; at++)
            bytes[at] = (uint8_t)((uint64_t)expr->items.items[at / element->size]->value >> at % element->size * 8);
        return rom_bytes(lowerer, (Bytes){bytes, size});
    }
    IrValue *address = temporary(lowerer, size);
    for (uint32_t i = 0; i < expr->items.count; i++)
        lower_store(lowerer, offset_by(lowerer, address, i * element->size), element, NULL, expr->items.items[i]);
    return address;
}

IrValue *lower_address(Lowerer *lowerer, const Expr *expr) {
    switch (expr->kind) {
    case EXPR_VARIABLE: {
        const Variable *variable = lower_variable(lowerer, expr->symbol);
        IrValue *address = address_of(lowerer, variable->object);
        return variable->is_reference ? ir_load(lowerer->builder, 16, address) : address;
    }
    case EXPR_WITH: {
        const Binding *binding = lowerer->frame.bindings;
        while (binding->place != expr->left) binding = binding->outer;
        return held_value(lowerer, binding->address);
    }
    case EXPR_FIELD: return lower_field(lowerer, expr);
    case EXPR_INDEX: return lower_element(lowerer, expr, true);
    case EXPR_DEREF: return lower_value(lowerer, expr->left, 16);
    case EXPR_VIEW: return lower_pointer_to(lowerer, expr->left);
    case EXPR_STRING: return rom_string(lowerer, expr->bytes);
    case EXPR_ARRAY: return lower_array_literal(lowerer, expr);
    default: break;
    }
    if (type_is_scalar(expr->type)) return spill(lowerer, lower_value(lowerer, expr, expr->type->size * 8));
    if (expr->kind == EXPR_CALL) return lower_call(lowerer, expr, NULL);
    if (expr->type->kind == TYPE_SET) return lower_large_set(lowerer, expr);
    return lower_copy_of(lowerer, expr);
}

bool variable_is_private(const Lowerer *lowerer, const Symbol *symbol) {
    return symbol && symbol->owner == lowerer->frame.routine && !symbol->is_captured && !symbol->is_address_taken &&
           (!symbol->is_parameter || !parameter_is_address(symbol) ||
            (symbol->passing == PASS_VALUE && symbol->is_written));
}

/* Whether both give the same place or number, if nothing is assigned in between. */
static bool is_same(const Expr *a, const Expr *b) {
    if (!a || !b) return a == b;
    if (a->kind != b->kind || a->has_call || b->has_call) return false;
    switch (a->kind) {
    case EXPR_CONSTANT: return a->value == b->value;
    case EXPR_VARIABLE: return a->symbol == b->symbol && !a->symbol->is_absolute && !a->symbol->is_changed_by_interrupt;
    case EXPR_WITH: return a->left == b->left;
    case EXPR_FIELD: return a->symbol == b->symbol && is_same(a->left, b->left);
    case EXPR_BINARY: return a->operation == b->operation && is_same(a->left, b->left) && is_same(a->right, b->right);
    case EXPR_CONVERT: return a->type == b->type && is_same(a->left, b->left);
    case EXPR_INDEX:
    case EXPR_DEREF: return is_same(a->left, b->left) && is_same(a->right, b->right);
    default: return false;
    }
}

bool is_target(const Expr *part, const Expr *target) {
    return target &&
           ((part->kind == EXPR_WITH && part->left == target) ||
            (part->kind == EXPR_VARIABLE && target->kind == EXPR_VARIABLE && part->symbol == target->symbol) ||
            is_same(part, target));
}

bool may_see(const Lowerer *lowerer, const Expr *value, const Expr *target) {
    if (!value || !target) return false;
    const Symbol *root = expr_root(target);
    if (value->kind == EXPR_VARIABLE && value->symbol == root) return true;
    if (!variable_is_private(lowerer, root)) {
        bool is_plain = root && !root->is_parameter;
        if ((value->kind == EXPR_CALL && callee_may_see(lowerer, value, target)) || type_is_pchar(value->type) ||
            (expr_is_place(value) && !expr_root(value)))
            return true;
        if (value->kind == EXPR_VARIABLE && !variable_is_private(lowerer, value->symbol) &&
            (!is_plain || value->symbol->is_parameter))
            return true;
    }
    ARRAY_FOR (item, &value->items)
        if (may_see(lowerer, *item, target)) return true;
    return may_see(lowerer, value->left, target) || may_see(lowerer, value->right, target);
}

void lower_store(Lowerer *lowerer, IrValue *address, const Type *type, const Expr *target, const Expr *value) {
    bool is_exact = value->type->size == type->size && !(target && has_passed_bound(target));
    if (type_is_scalar(type)) {
        ir_store(lowerer->builder, address, lower_value(lowerer, value, type->size * 8));
    } else if (value->kind == EXPR_CALL && is_exact && !may_see(lowerer, value, target)) {
        lower_call(lowerer, value, address);
    } else if (type->kind == TYPE_STRING) {
        lower_string_store(lowerer, address, target ? lower_high(lowerer, target) : constant(lowerer, 8, type->high),
                           target, value);
    } else if (type->kind == TYPE_SET) {
        lower_set_store(lowerer, address, type, target, value);
    } else if (type_is_any_integer(type)) {
        store_any_integer(lowerer, address, value->left);
    } else if (value->kind == EXPR_CONVERT) {
        Chars chars = lower_chars(lowerer, value->left);
        CALL_SYSTEM(lowerer, "CharsAssign", address, constant(lowerer, 16, type->size), chars.address, chars.count);
    } else {
        IrValue *from = lower_address(lowerer, value);
        describe_layout(lowerer, ir_move(lowerer->builder, address, from, type->size), type);
    }
}
