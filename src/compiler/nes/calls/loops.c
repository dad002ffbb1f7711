/* Loops that keep a game from going on: one that never lets a frame pass, and one that the update callback waits for.
 */
#include "compiler/nes/rules.h"

/* Whether a condition has one value for as long as no frame passes. */
static bool is_frozen(const Expr *expr) {
    if (!expr || expr->kind == EXPR_CONSTANT) return true;
    if (expr->kind == EXPR_UNARY || expr->kind == EXPR_BINARY || expr->kind == EXPR_CONVERT)
        return is_frozen(expr->left) && is_frozen(expr->right);
    if (expr->kind != EXPR_CALL || !expr->symbol || !symbol_attribute(expr->symbol, ATTRIBUTE_PER_FRAME)) return false;
    ARRAY_FOR (argument, &expr->items)
        if (!is_frozen(*argument)) return false;
    return true;
}

static bool may_wait(const Symbol *callee) {
    if (symbol_attribute(callee, ATTRIBUTE_WAITS)) return true;
    return callee->type->element->kind == TYPE_VOID && !symbol_attribute(callee, ATTRIBUTE_PER_FRAME) &&
           !symbol_attribute(callee, ATTRIBUTE_IN_VBLANK);
}

static void check_waiting(Checker *checker, const ClosedLoop *loop) {
    NesCalls calls = nes_calls_in_loop(checker, loop);
    const NesCall *stuck = NULL;
    ARRAY_FOR (call, &calls) {
        if (may_wait(call->callee)) return;
        if (!stuck && symbol_attribute(call->callee, ATTRIBUTE_PER_FRAME)) stuck = call;
    }
    if (!stuck) return;
    Diag *diag = warn(checker, loop->statement->switches, DIAG_LOOP_NEVER_WAITS, loop->statement->span,
                      "this loop never waits for a frame, so the game stands still in it");
    diag_note(diag, stuck->site->expr->span, "nes.%s works frame by frame", stuck->callee->name->text);
    diag_remedy(diag, "call nes.wait_frame in the loop");
}

static void check_update(Checker *checker, const ClosedLoop *loop) {
    ARRAY_FOR (hook, &checker->rules->hooks) {
        if (!attribute_says(hook->registrar, ATTRIBUTE_HOOK, "update")) continue;
        Diag *diag = warn(checker, loop->statement->switches, DIAG_UPDATE_NEVER_RUNS, loop->statement->span,
                          "this loop never ends, so the update callback never starts");
        diag_note(diag, hook->span, "this one waits for the main block to end");
        diag_remedy(diag, "remove the loop, or call '%s' in it and drop nes.on_update",
                    hook->callback->symbol->name->text);
    }
}

void nes_check_loops(Checker *checker) {
    ARRAY_FOR (loop, &checker->closed_loops) {
        const Expr *condition = loop->statement->value;
        bool is_constant = condition->kind == EXPR_CONSTANT;
        if (is_constant ? condition->value != (loop->statement->kind == STMT_WHILE) : !is_frozen(condition)) continue;
        check_waiting(checker, loop);
        if (is_constant && !loop->is_nested && loop->routine == checker->program->main->body)
            check_update(checker, loop);
    }
}
