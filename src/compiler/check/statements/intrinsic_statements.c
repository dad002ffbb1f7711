/* The built-in procedures. */
#include <string.h>

#include "compiler/check/checker.h"
#include "compiler/syntax/real.h"

enum { MOST_DECIMALS = 20 };

static Expr *check_variable(Checker *checker, const ExprNode *node, Use use) {
    Expr *target = check_use(checker, node, use, NULL);
    return require_writable(checker, target) ? target : expr_error(checker, node->span);
}

static Expr *check_variable_of(Checker *checker, const ExprNode *node, TypeKind kind, const char *wanted) {
    Expr *target = check_variable(checker, node, USE_PLACE);
    return require_kind(checker, target, target->type->kind == kind, wanted);
}

static Expr *check_number_variable(Checker *checker, const ExprNode *node) {
    Expr *target = check_variable(checker, node, USE_PLACE);
    return require_kind(checker, target, type_is_number(target->type), "a number");
}

static Stmt *check_step(Checker *checker, TokenKind operation, const ExprNodes *arguments, const StmtNode *node) {
    Expr *target = check_variable(checker, arguments->items[0], USE_PLACE);
    TypeKind kind = target->type->kind;
    target = require_kind(checker, target,
                          (type_is_ordinal(target->type) && kind != TYPE_DISTINCT) || kind == TYPE_POINTER ||
                              kind == TYPE_FIXED,
                          "a variable that counts");
    Expr *amount = arguments->count > 1
                       ? (kind == TYPE_FIXED ? check_any_number : check_integer)(checker, arguments->items[1])
                       : expr_constant(checker, checker->types.byte, 1, node->span);
    Stmt *update = make_update(checker, target, operation, amount, node);
    /* As in Free Pascal, the amount is evaluated before the variable is read. */
    for (Expr *expr = update->value; expr && expr != amount && expr->kind != EXPR_WITH; expr = expr->left)
        expr->switches.right_first = true;
    return update;
}

/* The compiler writes a real constant itself, since it has more digits than a fixed-point number. */
static Expr *printable_fraction(Checker *checker, Expr *value, const Expr *decimals) {
    if (value->kind != EXPR_REAL) return value;
    if (decimals && decimals->kind != EXPR_CONSTANT) return make_fixed(checker, count_256ths(checker, value));
    const char *text =
        real_format(checker->arena, value->real, decimals ? (int)MIN(decimals->value, MOST_DECIMALS) : -1);
    return expr_string(checker, (Bytes){(const uint8_t *)text, strlen(text)}, value->span);
}

static Expr *check_printable(Checker *checker, const ExprNode *node) {
    const ExprNode *decimals_node = node->kind == NODE_WIDTH && node->left->kind == NODE_WIDTH ? node->right : NULL;
    if (decimals_node) node = node->left;
    Expr *value = check_value(checker, node->kind == NODE_WIDTH ? node->left : node);
    if (type_is_char_array(value->type) || type_is_pchar(value->type)) value = as_string(checker, value);
    value =
        require_kind(checker, value,
                     type_is_ordinal(value->type) || value->type->kind == TYPE_STRING || type_has_fraction(value->type),
                     "a number, a string, a character, a boolean or a member of an enumeration");
    if (node->kind != NODE_WIDTH || expr_failed(value)) return printable_fraction(checker, value, NULL);
    Expr *padded = expr_create(checker, EXPR_WIDTH, value->type, node->span);
    padded->right = check_integer(checker, node->right);
    Expr *decimals = decimals_node ? check_integer(checker, decimals_node) : NULL;
    if (decimals && !type_has_fraction(value->type)) {
        diag_remedy(
            report(checker, DIAG_TYPE_MISMATCH, decimals->span, "only a number with a fraction has decimals to show"),
            "give only a width, as in X:4");
        return expr_error(checker, node->span);
    }
    padded->left = printable_fraction(checker, value, decimals);
    padded->has_call = value->has_call || padded->right->has_call;
    if (decimals) expr_add_item(checker, padded, decimals);
    return padded;
}

/* `output`, which standard Pascal lets a program name. There is one stream, so `stderr` is the same. */
static bool names_output(Checker *checker, const ExprNode *node) {
    Expr *with;
    return node->kind == NODE_NAME && name_is_among(node->name.name, "output stdout stderr erroutput") &&
           !lookup(checker, node->name.name, LOOKUP_ANY, node->switches, &with);
}

static void check_arguments(Checker *checker, Expr *call, const ExprNodes *arguments) {
    ExprNode *const *nodes = arguments->items;
    switch (call->intrinsic) {
    case INTRINSIC_INCLUDE:
    case INTRINSIC_EXCLUDE:
        expr_add_item(checker, call, check_variable_of(checker, nodes[0], TYPE_SET, "a set"));
        expr_add_item(checker, call, check_as(checker, nodes[1], call->items.items[0]->type->element));
        break;
    case INTRINSIC_FILLCHAR: {
        expr_add_item(checker, call, check_variable(checker, nodes[0], USE_PLACE));
        expr_add_item(checker, call, check_integer(checker, nodes[1]));
        Expr *value = check_value(checker, nodes[2]);
        value = make_conversion(checker,
                                require_kind(checker, value, type_is_ordinal(value->type), "a byte or a character"),
                                checker->types.byte);
        const Type *filled = call->items.items[0]->type;
        while (filled->kind == TYPE_ARRAY || filled->kind == TYPE_OPEN_ARRAY) filled = filled->element;
        /* `fillchar(Flags, sizeof(Flags), $FF)` means true, which is 1. */
        expr_add_item(checker, call,
                      filled->kind == TYPE_BOOLEAN ? make_conversion(checker, value, checker->types.boolean) : value);
        break;
    }
    case INTRINSIC_STR:
        expr_add_item(checker, call, check_printable(checker, nodes[0]));
        expr_add_item(checker, call, check_variable_of(checker, nodes[1], TYPE_STRING, "a string"));
        break;
    case INTRINSIC_VAL:
        expr_add_item(checker, call, check_string(checker, nodes[0]));
        expr_add_item(checker, call, check_number_variable(checker, nodes[1]));
        if (arguments->count > 2)
            expr_add_item(checker, call, check_variable_of(checker, nodes[2], TYPE_INTEGER, "a number"));
        break;
    case INTRINSIC_ASSERT:
        expr_add_item(checker, call, check_as(checker, nodes[0], checker->types.boolean));
        if (arguments->count > 1) expr_add_item(checker, call, check_string(checker, nodes[1]));
        break;
    case INTRINSIC_HALT:
        expr_add_item(checker, call,
                      arguments->count ? check_integer(checker, nodes[0]) : expr_number(checker, 0, call->span));
        break;
    default:
        for (uint32_t i = arguments->count && names_output(checker, nodes[0]); i < arguments->count; i++)
            expr_add_item(checker, call, check_printable(checker, nodes[i]));
    }
}

static Stmt *check_exit(Checker *checker, const ExprNodes *arguments, const StmtNode *node) {
    Stmt *exit = stmt_create(checker, STMT_EXIT, node);
    Symbol *result = checker->at.routine->result;
    if (arguments->count && result)
        exit->body = make_assignment(checker, expr_variable(checker, result, node->span), arguments->items[0], node);
    else if (arguments->count)
        diag_remedy(
            report(checker, DIAG_BUILTIN_ARITY, arguments->items[0]->span, "only a function can exit with a value"),
            "write 'exit' alone, or halt(Status) to end the program");
    return exit;
}

Stmt *check_intrinsic_statement(Checker *checker, Intrinsic intrinsic, const ExprNodes *arguments,
                                const StmtNode *node) {
    if (!intrinsic_takes(checker, intrinsic, arguments, node->span)) return stmt_create(checker, STMT_BLOCK, node);
    if (intrinsic == INTRINSIC_EXIT || intrinsic == INTRINSIC_HALT) leave_loops(checker);
    if (intrinsic == INTRINSIC_BREAK && checker->at.loop) checker->at.loop->is_left = true;
    switch (intrinsic) {
    case INTRINSIC_INC: return check_step(checker, TOKEN_PLUS, arguments, node);
    case INTRINSIC_DEC: return check_step(checker, TOKEN_MINUS, arguments, node);
    case INTRINSIC_EXIT: return check_exit(checker, arguments, node);
    case INTRINSIC_BREAK:
    case INTRINSIC_CONTINUE:
        if (!checker->at.loop)
            diag_remedy(report(checker, DIAG_OUTSIDE_LOOP, node->span, "'%s' stands outside any loop",
                               intrinsic_name(intrinsic)),
                        "it must be in the same routine as its loop; 'exit' leaves a routine");
        return stmt_create(checker, intrinsic == INTRINSIC_BREAK ? STMT_BREAK : STMT_CONTINUE, node);
    case INTRINSIC_FLUSH:
        if (!names_output(checker, arguments->items[0]))
            require_kind(checker, check_value(checker, arguments->items[0]), false, "'output'");
        return stmt_create(checker, STMT_BLOCK, node);
    case INTRINSIC_READLN:
        /* Alone, it only keeps a window open on other systems. */
        if (arguments->count)
            diag_remedy(report(checker, DIAG_NOT_SUPPORTED, node->span, "there is no keyboard to read from"),
                        "assign the value, or read a controller with nes.controller_down");
        return stmt_create(checker, STMT_BLOCK, node);
    default: {
        Stmt *statement = stmt_create(checker, STMT_CALL, node);
        statement->value = make_intrinsic(checker, intrinsic, checker->types.none, node->span);
        statement->value->switches = node->switches;
        check_arguments(checker, statement->value, arguments);
        return statement;
    }
    }
}
