/* What may stand before nes.run, what must, and what cannot. */
#include "compiler/nes/rules.h"

static const char *name(const NesCall *call) { return call->callee->name->text; }
static bool has(const NesCall *call, AttributeKind kind) { return symbol_attribute(call->callee, kind); }

static bool stands_directly_in_main(Checker *checker, const NesCall *call) {
    const CallSite *site = call->site;
    bool in_routine = site->caller != checker->program->main->body || site->expr->kind != EXPR_CALL;
    if (!in_routine && !site->in_loop && !site->in_conditional) return true;
    DiagKind kind = call->when & WHEN_IN_VBLANK ? DIAG_UNSAFE_IN_VBLANK
                    : in_routine                ? DIAG_SETUP_CALL_IN_ROUTINE
                    : site->in_loop             ? DIAG_SETUP_CALL_IN_LOOP
                                                : DIAG_SETUP_CALL_IN_CONDITIONAL;
    Diag *diag = report(checker, attribute_code(call->callee, ATTRIBUTE_SETUP_ONLY, kind), site->expr->span,
                        "nes.%s cannot stand %s", name(call),
                        in_routine      ? "outside the main block"
                        : site->in_loop ? "in a loop"
                                        : "under a condition");
    diag_remedy(diag, "move it to the main block, outside any 'if' or loop%s",
                has(call, ATTRIBUTE_STARTS_PICTURE) ? "" : ", and before nes.run");
    return false;
}

static bool comes_before_run(Checker *checker, const NesCall *call) {
    if (call->when & WHEN_IN_SETUP || !has(call, ATTRIBUTE_BEFORE_RUN)) return true;
    Diag *diag = report(checker, attribute_code(call->callee, ATTRIBUTE_BEFORE_RUN, DIAG_LOAD_BACKGROUND_AFTER_RUN),
                        call->site->expr->span, "nes.%s comes after nes.run", name(call));
    diag_note(diag, checker->rules->run->site->expr->span, "the setup ends here");
    diag_remedy(diag, "move it above nes.run");
    return false;
}

static void check_setup_only(Checker *checker) {
    const NesCall **first_calls = ARENA_ARRAY(checker->arena, const NesCall *, checker->program->routines.count);
    ARRAY_FOR (call, &checker->rules->calls) {
        if (!has(call, ATTRIBUTE_SETUP_ONLY)) continue;
        if (!stands_directly_in_main(checker, call) || !comes_before_run(checker, call)) continue;
        const NesCall **first = &first_calls[call->site->callee->id];
        if (*first && has(call, ATTRIBUTE_ONCE)) {
            Diag *diag = report(checker, attribute_code(call->callee, ATTRIBUTE_ONCE, DIAG_RUN_TWICE),
                                call->site->expr->span, "nes.%s is called a second time", name(call));
            diag_note(diag, (*first)->site->expr->span, "the first is here");
            diag_remedy(diag, "%s",
                        has(call, ATTRIBUTE_HOOK) ? "register one procedure that calls both" : "remove one of them");
        }
        if (!*first) *first = call;
    }
}

static void require_run(Checker *checker) {
    const NesCall *drawing = NULL;
    ARRAY_FOR (call, &checker->rules->calls) {
        if (has(call, ATTRIBUTE_STARTS_PICTURE)) return;
        if (!drawing && !has(call, ATTRIBUTE_NO_PICTURE)) drawing = call;
    }
    if (!drawing) return;
    Diag *diag = report(checker, DIAG_MISSING_RUN, checker->program->main->node->end,
                        "the program never calls nes.run, so the picture stays off");
    diag_note(diag, drawing->site->expr->span, "this call needs the picture");
    diag_remedy(diag, "add 'nes.run;' to the main block, after the setup");
}

static void check_waits(Checker *checker) {
    const NesCall *wait = NULL, *animation = NULL;
    bool has_update = false;
    ARRAY_FOR (call, &checker->rules->calls) {
        has_update |= attribute_says(call->callee, ATTRIBUTE_HOOK, "update");
        if (has(call, ATTRIBUTE_ANIMATES) && !animation) animation = call;
        if (!has(call, ATTRIBUTE_WAITS)) continue;
        if (!wait && call->site->in_loop) wait = call;
        if (!(call->when & WHEN_IN_SETUP)) continue;
        Diag *diag = report(checker, DIAG_WAIT_BEFORE_RUN, call->site->expr->span,
                            "nes.%s comes before nes.run, when there are no frames yet", name(call));
        diag_note(diag, checker->rules->run->site->expr->span, "frames start here");
        diag_remedy(diag, "move it, with any loop around it, below nes.run");
    }
    if (!wait || !animation || has_update) return;
    Diag *diag = warn(checker, wait->site->expr->switches, DIAG_STILL_ANIMATION, wait->site->expr->span,
                      "animations stand still in this loop: they advance only after the main block has ended");
    diag_note(diag, animation->site->expr->span, "one is chosen here");
    diag_remedy(diag, "move the loop's body to a procedure, and pass that to nes.on_update");
}

/* Follows each statement of the setup whose routine asks for it with a second call. */
static void extend_setup(Checker *checker, Stmt *statement, const Table *setup_calls) {
    if (!statement) return;
    extend_setup(checker, statement->body, setup_calls);
    extend_setup(checker, statement->otherwise, setup_calls);
    ARRAY_FOR (inner, &statement->statements) extend_setup(checker, *inner, setup_calls);
    const NesCall *call =
        statement->kind == STMT_CALL ? table_find(setup_calls, &statement->value, sizeof(Expr *)) : NULL;
    if (!call) return;
    const Name *follower = symbol_attribute(call->callee, ATTRIBUTE_IN_SETUP)->arguments.items[0]->name.name;
    Stmt *first = arena_copy(checker->arena, statement, 1, sizeof(Stmt));
    Stmt *second = arena_copy(checker->arena, statement, 1, sizeof(Stmt));
    second->value = make_call(checker, nes_find_in_parts(call->callee, follower), statement->value->span);
    *statement = (Stmt){.kind = STMT_BLOCK, .span = first->span, .switches = first->switches};
    ARRAY_PUSH(checker->arena, &statement->statements, first);
    ARRAY_PUSH(checker->arena, &statement->statements, second);
}

void nes_check_setup(Checker *checker) {
    check_setup_only(checker);
    /* A faulty statement may be the one that was meant to call nes.run. */
    if (!checker->diags->error_count) require_run(checker);
    if (!checker->rules->run) return;
    check_waits(checker);
    if (checker->diags->error_count) return;
    Table setup_calls = {0};
    ARRAY_FOR (call, &checker->rules->calls) {
        if (call->when & WHEN_IN_SETUP && has(call, ATTRIBUTE_IN_SETUP))
            table_add(checker->arena, &setup_calls, &call->site->expr, sizeof(Expr *), call);
    }
    Routine *main = checker->program->main->body;
    Context outer = checker->at;
    checker->at = (Context){.module = main->symbol->module, .scope = main->scope, .routine = main};
    extend_setup(checker, main->body, &setup_calls);
    checker->at = outer;
}
