/* Set constructors and set operators. */
#include <string.h>

#include "compiler/check/checker.h"

static bool members_agree(const Type *a, const Type *b) {
    if (a->kind == TYPE_ERROR || b->kind == TYPE_ERROR) return true;
    return a->kind == b->kind && (a->kind == TYPE_INTEGER || a->base == b->base);
}

bool sets_agree(const Type *a, const Type *b) {
    return a->kind == TYPE_SET && b->kind == TYPE_SET && members_agree(a->element, b->element);
}

static Expr *check_set_member(Checker *checker, const ExprNode *node, Type **element) {
    Expr *member = check_use(checker, node, USE_VALUE, *element);
    if (expr_failed(member)) return member;
    if (!type_is_ordinal(member->type) || !members_agree(*element, member->type)) {
        diag_remedy(report(checker, DIAG_TYPE_MISMATCH, node->span, "this set cannot hold a value of type %s",
                           describe(checker, member->type)),
                    "its members are all numbers, all characters, or all of one enumeration");
        return expr_error(checker, node->span);
    }
    *element = member->type->kind == TYPE_INTEGER ? checker->types.byte : member->type->base;
    return member;
}

static bool is_small_constant(const Expr *member) {
    return member->kind == EXPR_CONSTANT && range_within(member->range, (Range){0, UINT8_MAX});
}

Expr *check_set(Checker *checker, const ExprNode *node) {
    Expr *set = expr_create(checker, EXPR_SET, checker->types.empty_set, node->span);
    uint8_t *bits = ARENA_ARRAY(checker->arena, uint8_t, SET_SIZE_LIMIT);
    set->bytes = (Bytes){bits, SET_SIZE_LIMIT};
    Type *element = checker->types.error;
    int64_t highest = 0;
    ARRAY_FOR (item, &node->items) {
        bool is_range = (*item)->kind == NODE_RANGE;
        Expr *low = check_set_member(checker, is_range ? (*item)->left : *item, &element);
        Expr *high = is_range ? check_set_member(checker, (*item)->right, &element) : low;
        if (expr_failed(low) || expr_failed(high)) return expr_error(checker, node->span);
        highest = MAX(highest, MIN(MIN(high->range.high, high->type->high), UINT8_MAX));
        if (is_small_constant(low) && is_small_constant(high)) {
            for (int64_t member = low->value; member <= high->value; member++)
                bits[member / 8] |= (uint8_t)(1 << member % 8);
            continue;
        }
        Expr *member = low;
        if (is_range) {
            member = expr_create(checker, EXPR_RANGE, element, (*item)->span);
            member->left = low;
            member->right = high;
            member->has_call = low->has_call || high->has_call;
        }
        expr_add_item(checker, set, member);
    }
    if (node->items.count) set->type = type_set(checker->arena, element, (Range){0, highest});
    return set;
}

static Expr *fold_sets(Checker *checker, Expr *result) {
    uint8_t *bits = ARENA_ARRAY(checker->arena, uint8_t, SET_SIZE_LIMIT);
    for (int i = 0; i < SET_SIZE_LIMIT; i++) {
        int a = result->left->bytes.data[i], b = result->right->bytes.data[i];
        TokenKind operation = result->operation;
        bits[i] = (uint8_t)(operation == TOKEN_PLUS    ? a | b
                            : operation == TOKEN_STAR  ? a & b
                            : operation == TOKEN_MINUS ? a & ~b
                                                       : a ^ b);
    }
    Expr *set = expr_create(checker, EXPR_SET, result->type, result->span);
    set->bytes = (Bytes){bits, SET_SIZE_LIMIT};
    return set;
}

static bool lies_within(const Expr *part, const Expr *whole) {
    for (int i = 0; i < SET_SIZE_LIMIT; i++)
        if (part->bytes.data[i] & ~whole->bytes.data[i]) return false;
    return true;
}

static bool compare_sets(TokenKind operation, const Expr *left, const Expr *right) {
    if (operation == TOKEN_LESS_EQUAL) return lies_within(left, right);
    if (operation == TOKEN_GREATER_EQUAL) return lies_within(right, left);
    return (lies_within(left, right) && lies_within(right, left)) == (operation == TOKEN_EQUAL);
}

static Type *operation_type(Checker *checker, TokenKind operation, const Type *left, const Type *right) {
    if (operation == TOKEN_IN)
        return type_is_ordinal(left) && members_agree(left, right->element) ? checker->types.boolean : NULL;
    if (!sets_agree(left, right)) return NULL;
    Type *element = left->element->kind == TYPE_ERROR ? right->element : left->element;
    switch (operation) {
    case TOKEN_EQUAL:
    case TOKEN_NOT_EQUAL:
    case TOKEN_LESS_EQUAL:
    case TOKEN_GREATER_EQUAL: return checker->types.boolean;
    case TOKEN_PLUS:
    case TOKEN_SYMMETRIC_DIFFERENCE: return type_set(checker->arena, element, (Range){0, MAX(left->high, right->high)});
    case TOKEN_STAR: return type_set(checker->arena, element, (Range){0, MIN(left->high, right->high)});
    case TOKEN_MINUS: return type_set(checker->arena, element, (Range){0, left->high});
    default: return NULL;
    }
}

Expr *make_set_operation(Checker *checker, TokenKind operation, Expr *left, Expr *right, Span span) {
    Type *type = operation_type(checker, operation, left->type, right->type);
    if (!type) return NULL;
    if (operation == TOKEN_IN && is_small_constant(left) && expr_is_constant(right))
        return expr_constant(checker, type, right->bytes.data[left->value / 8] >> left->value % 8 & 1, span);
    Expr *expr = expr_create(checker, EXPR_BINARY, type, span);
    expr->operation = operation;
    expr->left = left;
    expr->right = right;
    expr->has_call = left->has_call || right->has_call;
    if (!expr_is_constant(left) || !expr_is_constant(right)) return expr;
    return type->kind == TYPE_SET ? fold_sets(checker, expr)
                                  : expr_constant(checker, type, compare_sets(operation, left, right), span);
}
