/* Warns of a routine that calls itself on every path, which must overflow the stack. */
#include "compiler/check/checker.h"

typedef struct {
    const Routine *routine;
    const Expr *call; /* The first that was found. */
    bool may_escape;  /* A statement so far may leave the routine or skip what follows. */
} Search;

static bool expr_recurses(Search *search, const Expr *expr) {
    if (!expr || !expr->has_call) return false;
    if (expr->kind == EXPR_CALL && expr->symbol && expr->symbol->routine == search->routine) {
        if (!search->call) search->call = expr;
        return true;
    }
    ARRAY_FOR (item, &expr->items)
        if (expr_recurses(search, *item)) return true;
    return expr_recurses(search, expr->left) || (!expr_may_skip_right(expr) && expr_recurses(search, expr->right));
}

/* Whether the statement, once started, is sure to make the call. It may be NULL. */
static bool recurses(Search *search, const Stmt *statement) {
    if (!statement || search->may_escape) return false;
    const Expr *value = statement->value;
    bool is_assert = value && value->kind == EXPR_INTRINSIC && value->intrinsic == INTRINSIC_ASSERT;
    if (statement->kind != STMT_REPEAT && !is_assert && expr_recurses(search, value)) return true;
    switch (statement->kind) {
    case STMT_BLOCK:
        ARRAY_FOR (inner, &statement->statements)
            if (recurses(search, *inner)) return true;
        return false;
    case STMT_IF:
    case STMT_CASE: {
        bool always = statement->kind == STMT_CASE || recurses(search, statement->body);
        ARRAY_FOR (arm, &statement->statements) always &= recurses(search, *arm);
        return recurses(search, statement->otherwise) && always;
    }
    case STMT_WHILE:
    case STMT_FOR:
    case STMT_FOR_IN: recurses(search, statement->body); return false;
    case STMT_REPEAT:
    case STMT_WITH:
    case STMT_LABEL: return recurses(search, statement->body);
    case STMT_CALL: search->may_escape |= value->kind == EXPR_INTRINSIC && value->intrinsic == INTRINSIC_HALT; break;
    case STMT_EXIT:
    case STMT_GOTO:
    case STMT_BREAK:
    case STMT_CONTINUE:
    case STMT_ASM: {
        bool is_sure = recurses(search, statement->body);
        search->may_escape |= !is_sure;
        return is_sure;
    }
    case STMT_ASSIGN:
    case STMT_UPDATE: break;
    }
    return false;
}

void warn_of_endless_recursion(Checker *checker, const Routine *routine) {
    Search search = {.routine = routine};
    if (!recurses(&search, routine->body)) return;
    diag_remedy(warn(checker, routine->body->switches, DIAG_ENDLESS_RECURSION, search.call->span,
                     "'%s' calls itself on every path, so the stack will overflow", routine->symbol->name->text),
                "add a case that ends without the call; to start again, use a loop");
}
