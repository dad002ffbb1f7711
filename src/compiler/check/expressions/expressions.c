/* Expressions: literals, and the way to the file that checks each other kind. */
#include "compiler/check/checker.h"

Expr *expr_create(Checker *checker, ExprKind kind, Type *type, Span span) {
    Expr *expr = ARENA_NEW(checker->arena, Expr);
    expr->kind = kind;
    expr->type = type;
    expr->span = span;
    expr->range = type_storage_range(type);
    return expr;
}

Expr *expr_error(Checker *checker, Span span) {
    checker->muted_errors++;
    return expr_create(checker, EXPR_ERROR, checker->types.error, span);
}

Expr *expr_constant(Checker *checker, Type *type, int64_t value, Span span) {
    Expr *expr = expr_create(checker, EXPR_CONSTANT, type, span);
    expr->value = value;
    expr->range = (Range){value, value};
    return expr;
}

Expr *expr_number(Checker *checker, int64_t value, Span span) {
    Expr *expr =
        expr_constant(checker, value > INT32_MAX ? checker->types.longword : checker->types.longint, value, span);
    expr->is_untyped = true;
    return expr;
}

Expr *expr_string(Checker *checker, Bytes bytes, Span span) {
    if (bytes.size > STRING_CAPACITY_LIMIT) {
        diag_remedy(report(checker, DIAG_VALUE_RANGE, span, "this string has %zu characters, and a string holds 255",
                           bytes.size),
                    "split it, or make it a constant array of char");
        return expr_error(checker, span);
    }
    Expr *expr =
        expr_create(checker, EXPR_STRING, type_string(checker->arena, &checker->types, (int64_t)bytes.size), span);
    expr->bytes = bytes;
    return expr;
}

/* A copy of a place, whose variable is named from here. */
static Expr *name_again(Checker *checker, const Expr *place, Span span) {
    if (place->kind == EXPR_VARIABLE) return expr_variable(checker, place->symbol, span);
    Expr *copy = arena_copy(checker->arena, place, 1, sizeof *place);
    copy->left = name_again(checker, place->left, span);
    return copy;
}

Expr *expr_variable(Checker *checker, Symbol *symbol, Span span) {
    if (symbol->alias) {
        Expr *view = expr_create(checker, EXPR_VIEW, symbol->type, span);
        view->left = name_again(checker, symbol->alias, span);
        return view;
    }
    Expr *expr = expr_create(checker, EXPR_VARIABLE, symbol->type, span);
    expr->symbol = symbol;
    if (symbol->owner && symbol->owner != checker->at.routine) symbol->is_captured = true;
    return expr;
}

static Expr *check_number(Checker *checker, const ExprNode *node) {
    Expr *expr = expr_number(checker, node->number, node->span);
    expr->is_hex = node->is_hex;
    if (node->is_hex && node->switches.is_nsp && node->number <= UINT8_MAX) expr->type = checker->types.byte;
    return expr;
}

static Expr *check_intrinsic_use(Checker *checker, const Expr *callee, const ExprNodes *arguments,
                                 const ExprNode *node) {
    Intrinsic intrinsic = callee->symbol->intrinsic;
    if (intrinsic_gives_value(intrinsic))
        return check_intrinsic(checker, intrinsic, arguments, node->span, node->switches);
    diag_remedy(report(checker, DIAG_PROCEDURE_AS_VALUE, callee->span, "'%s' is a procedure, and gives no value",
                       intrinsic_name(intrinsic)),
                "use it as a statement of its own");
    return expr_error(checker, node->span);
}

static bool is_named(const ExprNode *node) { return node->kind == NODE_NAME || node->kind == NODE_FIELD; }

static Expr *check_call_node(Checker *checker, const ExprNode *node, Use use, const Type *hint) {
    DiagKind unknown = use == USE_STATEMENT ? DIAG_UNKNOWN_PROCEDURE : DIAG_UNKNOWN_FUNCTION;
    Expr *callee =
        is_named(node->left) ? check_name(checker, node->left, USE_CALLEE, unknown) : check_value(checker, node->left);
    callee = read_property(checker, callee);
    /* An untyped parameter takes the variable itself, even as `const`. */
    bool is_untyped = use == USE_VALUE && hint && hint->kind == TYPE_VOID;
    Expr *made = callee->kind == EXPR_TYPE && callee->symbol
                     ? checker->extension->check_call(checker, callee->symbol, &node->items, node->span)
                     : NULL;
    if (made) return made;
    if (callee->kind == EXPR_TYPE) return check_cast(checker, callee->type, node, is_untyped ? USE_ANY : use);
    if (callee->kind == EXPR_INTRINSIC && callee->symbol)
        return check_intrinsic_use(checker, callee, &node->items, node);
    note_read(checker, callee);
    return check_call(checker, callee, &node->items, node->span, use);
}

/* A routine's name with no arguments is a call, unless the routine itself is what is wanted. */
static Expr *check_bare_name(Checker *checker, const ExprNode *node, Use use, const Type *hint) {
    DiagKind unknown = use == USE_TARGET                 ? DIAG_UNKNOWN_TARGET
                       : use == USE_STATEMENT            ? DIAG_UNKNOWN_PROCEDURE
                       : hint && hint->kind == TYPE_ENUM ? DIAG_UNKNOWN_MEMBER
                                                         : DIAG_UNKNOWN_NAME;
    Expr *expr = check_name(checker, node, use, unknown);
    const ExprNodes none = {0};
    if (expr->kind == EXPR_INTRINSIC) return check_intrinsic_use(checker, expr, &none, node);
    if (expr->kind != EXPR_ROUTINE || use == USE_PLACE || use == USE_TARGET) return expr;
    if (hint && hint->kind == TYPE_ROUTINE && expr->type->element->kind != TYPE_ROUTINE)
        return take_routine_address(checker, expr, hint);
    return check_call(checker, expr, &none, node->span, use);
}

static Expr *refuse(Checker *checker, const ExprNode *node, const char *message, const char *remedy) {
    diag_remedy(report(checker, DIAG_SYNTAX, node->span, "%s", message), "%s", remedy);
    return expr_error(checker, node->span);
}

static Expr *check_node(Checker *checker, const ExprNode *node, Use use, Type *hint) {
    switch (node->kind) {
    case NODE_ERROR: break;
    case NODE_NUMBER: return check_number(checker, node);
    case NODE_REAL: return expr_real(checker, node->real, node->span);
    case NODE_STRING:
        return node->string.size == 1
                   ? expr_constant(checker, checker->types.character, node->string.data[0], node->span)
                   : expr_string(checker, node->string, node->span);
    case NODE_NAME:
    case NODE_FIELD: return check_bare_name(checker, node, use, hint);
    case NODE_INDEX:
        return check_index(checker, check_use(checker, node->left, use == USE_TARGET ? use : USE_CALLEE, NULL), node);
    case NODE_CALL: return check_call_node(checker, node, use, hint);
    case NODE_DEREF: return check_deref(checker, check_value(checker, node->left), node->span);
    case NODE_ADDRESS: {
        Expr *address = check_address(checker, node->left, node->span);
        return address->kind == EXPR_ROUTINE ? take_routine_address(checker, address, hint) : address;
    }
    case NODE_UNARY: return check_unary(checker, node);
    case NODE_BINARY: return check_binary(checker, node);
    case NODE_SET:
        if (hint && hint->kind == TYPE_ARRAY && node->items.count == hint->high - hint->low + 1)
            return check_array_literal(checker, node, hint);
        return check_set(checker, node);
    case NODE_RANGE: return refuse(checker, node, "a range cannot stand here", "list the values one by one");
    case NODE_WIDTH:
        return refuse(checker, node, "only write, writeln and str take a width", "separate arguments with ','");
    case NODE_LIST:
    case NODE_NAMED:
        return refuse(checker, node, "a list stands where one value is wanted",
                      "a list is the value of an array or a record");
    }
    return expr_error(checker, node->span);
}

Expr *check_use(Checker *checker, const ExprNode *node, Use use, Type *hint) {
    /* The start of `A[I]` or `A.X`: as a value, but only the whole counts as read. */
    bool is_prefix = use == USE_CALLEE;
    Expr *expr = enter_level(checker, node->span) ? check_node(checker, node, is_prefix ? USE_ANY : use, hint)
                                                  : expr_error(checker, node->span);
    checker->depth--;
    if (use == USE_PLACE) expr = property_as_place(checker, expr);
    if (use != USE_TARGET && !(is_prefix && property_lacks_index(expr))) expr = read_property(checker, expr);
    if ((expr->kind == EXPR_TYPE || expr->kind == EXPR_UNIT) && use != USE_ANY &&
        !(is_prefix && (expr->kind == EXPR_UNIT || expr->type->kind == TYPE_RECORD))) {
        if (!expr_failed(expr))
            diag_remedy(report(checker, DIAG_NOT_A_VALUE, node->span, "'%s' is a %s, not a value",
                               source_text(checker, node->span), expr->kind == EXPR_TYPE ? "type" : "unit or program"),
                        "name a variable or a constant here");
        return expr_error(checker, node->span);
    }
    expr->switches = node->switches;
    expr->span = node->span;
    if (use == USE_VALUE || use == USE_ANY) note_read(checker, expr);
    return use == USE_VALUE ? read_any_integer(checker, expr) : expr;
}

Expr *check_value(Checker *checker, const ExprNode *node) { return check_use(checker, node, USE_VALUE, NULL); }

Expr *check_as(Checker *checker, const ExprNode *node, Type *type) {
    return note_value(checker, convert(checker, check_use(checker, node, USE_VALUE, type), type, NULL));
}

Expr *check_ordinal_constant(Checker *checker, const ExprNode *node) {
    Expr *value = check_value(checker, node);
    if (expr_failed(value) || (value->kind == EXPR_CONSTANT && type_is_ordinal(value->type))) return value;
    diag_remedy(report(checker, DIAG_NOT_CONSTANT, node->span,
                       "this must be a constant number, character or member of an enumeration"),
                "use a literal, or a name declared under 'const'");
    return expr_error(checker, node->span);
}

void expr_add_item(Checker *checker, Expr *expr, Expr *item) {
    ARRAY_PUSH(checker->arena, &expr->items, item);
    expr->has_call |= item->has_call;
    if (expr_failed(item)) expr->type = checker->types.error;
}

Expr *require_kind(Checker *checker, Expr *value, bool is_right, const char *wanted) {
    if (is_right || expr_failed(value)) return value;
    diag_remedy(report(checker, DIAG_TYPE_MISMATCH, value->span, "expected %s, found %s", wanted,
                       describe(checker, value->type)),
                "give %s here", wanted);
    return expr_error(checker, value->span);
}

Expr *check_integer(Checker *checker, const ExprNode *node) {
    Expr *value = check_value(checker, node);
    if (type_has_fraction(value->type)) return convert(checker, value, checker->types.longint, NULL);
    return require_kind(checker, value, value->type->kind == TYPE_INTEGER, "a number");
}

Expr *check_any_number(Checker *checker, const ExprNode *node) {
    Expr *value = check_value(checker, node);
    return require_kind(checker, value, type_is_number(value->type), "a number");
}

Expr *check_string(Checker *checker, const ExprNode *node) {
    Expr *value = check_value(checker, node), *string = as_string(checker, value);
    return string ? string : require_kind(checker, value, false, "a string");
}
