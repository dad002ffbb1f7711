#include "compiler/check/program.h"

const Attribute *symbol_attribute(const Symbol *symbol, AttributeKind kind) {
    ARRAY_FOR (attribute, &symbol->attributes)
        if (attribute->kind == kind) return attribute;
    return NULL;
}

/* The variable or dereference that a place starts from; or, if it is no place, what stands there instead. */
static const Expr *base_of(const Expr *expr) {
    while (expr->kind == EXPR_FIELD || expr->kind == EXPR_VIEW || expr->kind == EXPR_WITH || expr->kind == EXPR_SLICE ||
           (expr->kind == EXPR_INDEX && expr->left->type->kind != TYPE_POINTER))
        expr = expr->left;
    return expr;
}

bool expr_is_place(const Expr *expr) {
    ExprKind kind = base_of(expr)->kind;
    return kind == EXPR_VARIABLE || kind == EXPR_DEREF || kind == EXPR_INDEX;
}

Symbol *expr_root(const Expr *expr) {
    const Expr *base = base_of(expr);
    return base->kind == EXPR_VARIABLE ? base->symbol : NULL;
}

bool expr_may_skip_right(const Expr *expr) {
    return expr->kind == EXPR_BINARY && expr->type->kind == TYPE_BOOLEAN &&
           (expr->operation == TOKEN_AND || expr->operation == TOKEN_OR);
}

const Type *call_signature(const Expr *call) { return call->symbol ? call->symbol->type : call->left->type; }

bool parameter_is_address(const Symbol *parameter) {
    return parameter->passing >= PASS_VAR || !type_is_scalar(parameter->type);
}

bool parameter_needs_copy(const Symbol *parameter) {
    Kinds writes = parameter->owner->outer_writes | parameter->owner->parameter_writes;
    Kinds own = type_kind_bit(parameter->type) | (parameter->overlaps & KINDS_DISGUISED);
    return parameter->passing == PASS_VALUE && (parameter->is_written || parameter->is_address_taken || writes & own);
}

Symbol *expr_fixed_root(const Expr *place, int64_t *offset) {
    for (; place->kind != EXPR_VARIABLE; place = place->left) {
        if (place->kind == EXPR_FIELD)
            *offset += place->symbol->offset;
        else if (place->kind == EXPR_INDEX && place->right->kind == EXPR_CONSTANT &&
                 place->left->type->kind != TYPE_POINTER)
            *offset += (place->right->value - place->left->type->low) * place->type->size;
        else if (place->kind != EXPR_VIEW)
            return NULL;
    }
    return place->symbol;
}

bool expr_is_constant(const Expr *expr) {
    return expr->kind == EXPR_CONSTANT || expr->kind == EXPR_REAL || expr->kind == EXPR_STRING ||
           (expr->kind == EXPR_SET && !expr->items.count);
}

bool parameter_is_reference(const Symbol *parameter) {
    return parameter_is_address(parameter) && !parameter_needs_copy(parameter);
}

bool expr_is_lent_string(const Expr *expr) {
    while (expr->kind == EXPR_WITH && expr->left->type == expr->type) expr = expr->left;
    return expr->kind == EXPR_VARIABLE && expr->type->kind == TYPE_STRING && expr->symbol->passing >= PASS_VAR;
}

bool symbol_is_on_stack(const Symbol *symbol) {
    return symbol->kind == SYMBOL_VARIABLE && symbol->owner && symbol->owner->cycle && !symbol->is_absolute &&
           (symbol->is_parameter || !symbol->is_read_only);
}

int64_t expr_most_characters(const Expr *expr) {
    return expr_is_lent_string(expr) ? STRING_CAPACITY_LIMIT : expr->type->high;
}
