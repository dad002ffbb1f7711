/* Which operators apply to which types. */
#include <string.h>

#include "compiler/check/checker.h"

static bool is_logical(TokenKind operation) {
    return operation == TOKEN_AND || operation == TOKEN_OR || operation == TOKEN_XOR;
}

static Expr *combine(Checker *checker, TokenKind operation, Expr *left, Expr *right, Type *type, Span span) {
    if (expr_failed(left) || expr_failed(right)) return expr_error(checker, span);
    Expr *expr = expr_create(checker, EXPR_BINARY, type, span);
    expr->operation = operation;
    expr->left = left;
    expr->right = right;
    expr->has_call = left->has_call || right->has_call;
    return expr;
}

static Expr *truth(Checker *checker, bool value, Span span) {
    Expr *expr = expr_constant(checker, checker->types.boolean, value, span);
    expr->is_folded = true;
    return expr;
}

static bool compare(TokenKind operation, int64_t a, int64_t b) {
    switch (operation) {
    case TOKEN_EQUAL: return a == b;
    case TOKEN_NOT_EQUAL: return a != b;
    case TOKEN_LESS: return a < b;
    case TOKEN_LESS_EQUAL: return a <= b;
    case TOKEN_GREATER: return a > b;
    default: return a >= b;
    }
}

static Expr *make_string_operation(Checker *checker, TokenKind operation, Expr *left, Expr *right, Span span) {
    bool is_constant = left->kind == EXPR_STRING && right->kind == EXPR_STRING;
    if (is_constant && operation == TOKEN_PLUS) {
        Text text = {.arena = checker->arena};
        text_append(&text, left->bytes.data, left->bytes.size);
        text_append(&text, right->bytes.data, right->bytes.size);
        return expr_string(checker, text_bytes(&text), span);
    }
    if (is_constant) {
        int order = memcmp(left->bytes.data, right->bytes.data, MIN(left->bytes.size, right->bytes.size));
        return truth(checker,
                     compare(operation, order ? order : (int64_t)left->bytes.size - (int64_t)right->bytes.size, 0),
                     span);
    }
    Type *type = operation == TOKEN_PLUS ? type_string(checker->arena, &checker->types,
                                                       expr_most_characters(left) + expr_most_characters(right))
                                         : checker->types.boolean;
    return combine(checker, operation, left, right, type, span);
}

static bool is_address(const Expr *expr) {
    return expr->type->kind == TYPE_POINTER || expr->type->kind == TYPE_ROUTINE;
}

/* NULL if they cannot be compared. */
static Expr *make_comparison(Checker *checker, TokenKind operation, Expr *left, Expr *right, Span span) {
    if (left->type->kind == TYPE_DISTINCT && right->is_untyped) right = convert(checker, right, left->type, NULL);
    if (right->type->kind == TYPE_DISTINCT && left->is_untyped) left = convert(checker, left, right->type, NULL);
    if (expr_failed(left) || expr_failed(right)) return expr_error(checker, span);
    const Type *a = left->type, *b = right->type;
    bool agree = type_is_ordinal(a) && a->kind == b->kind && (a->kind == TYPE_INTEGER || a->base == b->base);
    if (!agree && !(is_address(left) && is_address(right))) return NULL;
    if (left->kind == EXPR_CONSTANT && right->kind == EXPR_CONSTANT)
        return truth(checker, compare(operation, left->value, right->value), span);
    return combine(checker, operation, left, right, checker->types.boolean, span);
}

static Expr *make_logical(Checker *checker, TokenKind operation, Expr *left, Expr *right, Span span) {
    if (operation == TOKEN_XOR) return make_comparison(checker, TOKEN_NOT_EQUAL, left, right, span);
    if (left->kind != EXPR_CONSTANT || right->kind != EXPR_CONSTANT)
        return combine(checker, operation, left, right, checker->types.boolean, span);
    return truth(checker, operation == TOKEN_AND ? left->value && right->value : left->value || right->value, span);
}

/* A pointer moves by whole elements. NULL if this is no such step. */
static Expr *make_pointer_step(Checker *checker, TokenKind operation, Expr *left, Expr *right, Span span,
                               Switches switches) {
    if (operation != TOKEN_PLUS && operation != TOKEN_MINUS) return NULL;
    Expr *size = expr_number(checker, MAX(left->type->element->size, 1U), span);
    Expr *address = make_conversion(checker, left, checker->types.word);
    if (right->type->kind == TYPE_INTEGER) {
        Expr *bytes = make_arithmetic(checker, TOKEN_STAR, right, size, span, switches);
        return make_conversion(checker, make_arithmetic(checker, operation, address, bytes, span, switches),
                               left->type);
    }
    if (operation != TOKEN_MINUS || !type_same(left->type, right->type)) return NULL;
    Expr *bytes = make_arithmetic(checker, operation, address, make_conversion(checker, right, checker->types.word),
                                  span, switches);
    return make_arithmetic(checker, TOKEN_DIV, bytes, size, span, switches);
}

static Expr *make_fitting(Checker *checker, TokenKind operation, Expr *left, Expr *right, Span span,
                          Switches switches) {
    TypeKind a = left->type->kind, b = right->type->kind;
    if (b == TYPE_SET) return make_set_operation(checker, operation, left, right, span);
    if (operation == TOKEN_IN || operation == TOKEN_SYMMETRIC_DIFFERENCE) return NULL;
    bool has_fraction = operation == TOKEN_SLASH || type_has_fraction(left->type) || type_has_fraction(right->type);
    if (has_fraction)
        return type_is_number(left->type) && type_is_number(right->type)
                   ? make_fraction_operation(checker, operation, left, right, span, switches)
                   : NULL;
    if (token_compares(operation) && type_is_scalar(left->type) && type_is_scalar(right->type))
        return make_comparison(checker, operation, left, right, span);
    if (a == TYPE_INTEGER && b == TYPE_INTEGER) return make_arithmetic(checker, operation, left, right, span, switches);
    if (a == TYPE_BOOLEAN && b == TYPE_BOOLEAN && is_logical(operation))
        return make_logical(checker, operation, left, right, span);
    if (a == TYPE_INTEGER && b == TYPE_POINTER && operation == TOKEN_PLUS && !left->has_call && !right->has_call)
        return make_pointer_step(checker, operation, right, left, span, switches);
    if (a == TYPE_POINTER) return make_pointer_step(checker, operation, left, right, span, switches);
    if (operation != TOKEN_PLUS && !token_compares(operation)) return NULL;
    left = as_string(checker, left);
    right = as_string(checker, right);
    return left && right ? make_string_operation(checker, operation, left, right, span) : NULL;
}

static const char *describe_operand(Checker *checker, const Expr *operand) {
    return operand->is_arithmetic || (operand->is_untyped && operand->type->kind == TYPE_INTEGER)
               ? "a number"
               : describe(checker, operand->type);
}

static void report_operands(Checker *checker, TokenKind operation, const Expr *left, const Expr *right, Span span) {
    TypeKind a = left->type->kind, b = right->type->kind;
    DiagKind kind = a == TYPE_RECORD || b == TYPE_RECORD ? DIAG_RECORD_USAGE
                    : a == TYPE_ARRAY || b == TYPE_ARRAY ? DIAG_ARRAY_USAGE
                                                         : DIAG_TYPE_MISMATCH;
    Diag *diag = report(checker, kind, span, "'%s' does not apply to %s and %s", token_text(operation),
                        describe_operand(checker, left), describe_operand(checker, right));
    if (kind != DIAG_TYPE_MISMATCH)
        diag_remedy(diag, "apply it to single %s", kind == DIAG_RECORD_USAGE ? "fields" : "elements");
    else if (type_is_number(left->type) && type_is_number(right->type) && operation != TOKEN_IN)
        diag_remedy(diag, operation == TOKEN_DIV
                              ? "write '/', or take the whole part first with trunc(X)"
                              : "multiply or divide instead, or take the whole part first with floor(X)");
    else if (operation == TOKEN_IN)
        diag_remedy(diag, "put a set of such values after 'in', as in: X in [1, 2, 5..9]");
    else if (a == TYPE_BOOLEAN || b == TYPE_BOOLEAN)
        diag_remedy(diag, "'X <> 0' makes a boolean of a number, and ord(B) a number of a boolean");
    else if (a == TYPE_STRING || b == TYPE_STRING)
        diag_remedy(diag, "str(X, S) makes a string of a number");
    else if (operation == TOKEN_PLUS && a == TYPE_CHAR && b == TYPE_INTEGER)
        diag_remedy(diag, "str(X, S) makes a string of a number, and chr(ord(C) + N) a later character");
    else if (a == TYPE_DISTINCT || b == TYPE_DISTINCT)
        diag_remedy(diag, "byte(X) gives the number, and %s(N) turns it back",
                    describe(checker, a == TYPE_DISTINCT ? left->type : right->type));
    else
        diag_remedy(
            diag,
            "give both the same type: ord(X) is the number behind a character or a member, and succ(X) the next one");
}

Expr *make_binary(Checker *checker, TokenKind operation, Expr *left, Expr *right, Span span, Switches switches) {
    if (expr_failed(left) || expr_failed(right)) return expr_error(checker, span);
    Expr *expr = make_fitting(checker, operation, left, right, span, switches);
    if (!expr) expr = call_operator(checker, operation, left, right, span);
    if (!expr && operation == TOKEN_NOT_EQUAL && (expr = call_operator(checker, TOKEN_EQUAL, left, right, span)))
        expr = make_binary(checker, TOKEN_EQUAL, expr, truth(checker, false, span), span, switches);
    if (!expr) report_operands(checker, operation, left, right, span);
    if (!expr) return expr_error(checker, span);
    expr->switches = switches;
    return expr;
}

static bool is_bare(const ExprNode *node, bool (*is_of_kind)(TokenKind)) {
    return node->kind == NODE_BINARY && !node->is_parenthesized && is_of_kind(node->operation);
}

/* `A < B and C < D` reads as `A < (B and C) < D`, which nobody means. */
static bool lacks_parentheses(Checker *checker, const ExprNode *node) {
    if (!token_compares(node->operation) || !is_bare(node->left, token_compares) ||
        !is_bare(node->left->right, is_logical))
        return false;
    const ExprNode *middle = node->left->right;
    diag_remedy(report(checker, DIAG_NEEDS_PARENTHESES, middle->name.span,
                       "'%s' binds more tightly than the comparisons around it", token_text(middle->operation)),
                "write (%s) %s (%s)", source_text(checker, span_join(node->left->left->span, middle->left->span)),
                token_text(middle->operation), source_text(checker, span_join(middle->right->span, node->right->span)));
    return true;
}

Expr *check_binary(Checker *checker, const ExprNode *node) {
    if (lacks_parentheses(checker, node)) return expr_error(checker, node->span);
    Expr *left = check_value(checker, node->left);
    Expr *right = check_use(checker, node->right, USE_VALUE, left->type);
    bool mixes = left->type->kind != right->type->kind &&
                 (left->type->kind == TYPE_BOOLEAN || right->type->kind == TYPE_BOOLEAN);
    uint32_t first = checker->diags->list.count;
    Expr *expr = make_binary(checker, node->operation, left, right, node->span, node->switches);
    if (expr_failed(expr) && mixes && is_logical(node->operation) && checker->diags->list.count > first &&
        !node->switches.is_nsp)
        diag_remedy(ARRAY_LAST(&checker->diags->list),
                    "'%s' binds more tightly than a comparison: put each one in parentheses, as in (A < B) %s Done",
                    token_text(node->operation), token_text(node->operation));
    if (expr->kind == EXPR_BINARY && token_compares(node->operation)) warn_of_comparison(checker, expr);
    return expr;
}

Expr *check_unary(Checker *checker, const ExprNode *node) {
    Expr *operand = check_value(checker, node->left);
    if (expr_failed(operand)) return operand;
    if (operand->type->kind == TYPE_INTEGER)
        return make_integer_unary(checker, node->operation, operand, node->span, node->switches);
    if (type_has_fraction(operand->type) && node->operation != TOKEN_NOT)
        return node->operation == TOKEN_PLUS ? operand
                                             : make_binary(checker, TOKEN_MINUS, expr_number(checker, 0, node->span),
                                                           operand, node->span, node->switches);
    if (operand->type->kind != TYPE_BOOLEAN || node->operation != TOKEN_NOT) {
        Expr *call = call_operator(checker, node->operation, operand, NULL, node->span);
        if (call) return call;
        diag_remedy(report(checker, DIAG_TYPE_MISMATCH, node->span, "'%s' does not apply to %s",
                           token_text(node->operation), describe(checker, operand->type)),
                    node->operation == TOKEN_NOT ? "'not' binds tightly: to negate a test, write not (A = B)"
                                                 : "ord(X) gives the number behind a value");
        return expr_error(checker, node->span);
    }
    if (operand->kind == EXPR_CONSTANT) return truth(checker, !operand->value, node->span);
    Expr *expr = expr_create(checker, EXPR_UNARY, checker->types.boolean, node->span);
    expr->operation = TOKEN_NOT;
    expr->left = operand;
    expr->has_call = operand->has_call;
    return expr;
}
