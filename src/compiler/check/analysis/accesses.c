/* Notes what reads and writes each variable, and refuses a write to what cannot change. */
#include "compiler/check/checker.h"

static const ActiveLoop *loop_counted_by(const Checker *checker, const Symbol *variable) {
    const ActiveLoop *loop = checker->at.loop;
    while (loop && loop->counter != variable) loop = loop->outer;
    return loop;
}

static void note_access(Checker *checker, Symbol *variable, const Expr *place, bool is_write) {
    variable->is_used_freely |= !loop_counted_by(checker, variable);
    Routine *routine = checker->at.routine;
    if (routine && variable->owner != routine && !variable->is_read_only)
        ARRAY_PUSH(checker->arena, &routine->accesses, (Access){variable, place->span, is_write});
}

void note_read(Checker *checker, const Expr *place) {
    Symbol *root = expr_root(place);
    if (!root || checker->at.is_unevaluated) return;
    if (!root->first_read.file) root->first_read = place->span;
    note_access(checker, root, place, false);
}

void note_address_taken(const Expr *place) {
    Symbol *root = expr_root(place);
    if (!root) return;
    root->is_address_taken = true;
    root->overlaps |= KINDS_DISGUISED;
}

static void report_read_only(Checker *checker, const Expr *target, const Symbol *symbol) {
    Diag *diag = report(checker, DIAG_ASSIGN_TO_CONSTANT, target->span, "'%s' is a %s, and cannot change",
                        symbol->name->text, symbol->is_parameter ? "'const' parameter" : "constant");
    if (symbol->span.file) diag_note(diag, symbol->span, "declared here");
    diag_remedy(diag,
                symbol->is_parameter ? "remove 'const' to change a copy, or write 'var' to change the caller's variable"
                : symbol->owner && symbol->declaration && symbol->declaration->type
                    ? "for a value that lasts from call to call, write {$J+} above it, or make it a global variable"
                    : "declare it under 'var' if it has to change, as in: var Count: byte = 0;");
}

static bool is_free_of_loops(Checker *checker, const Expr *target) {
    const ActiveLoop *loop = target->kind == EXPR_VARIABLE ? loop_counted_by(checker, target->symbol) : NULL;
    if (!loop) return true;
    Diag *diag = report(checker, DIAG_COUNTER_CHANGED, target->span,
                        "'%s' counts a 'for' loop, and cannot change inside it", target->symbol->name->text);
    diag_note(diag, loop->span, "the loop is here");
    diag_remedy(diag, "use another variable, leave with 'break', or make it a 'while' loop");
    return false;
}

bool require_writable(Checker *checker, const Expr *target) {
    if (expr_failed(target)) return false;
    Symbol *root = expr_root(target);
    const Symbol *constant = root ? (root->is_read_only ? root : NULL) : target->symbol;
    if (constant && (constant->is_read_only || constant->kind == SYMBOL_CONSTANT)) {
        report_read_only(checker, target, constant);
        return false;
    }
    if (!expr_is_place(target)) {
        bool is_routine = target->kind == EXPR_ROUTINE;
        diag_remedy(report(checker, is_routine ? DIAG_UNKNOWN_TARGET : DIAG_NOT_A_VARIABLE, target->span,
                           "'%s' is not a variable", source_text(checker, target->span)),
                    is_routine ? "only a function has a result, and it is set inside that function"
                               : "put the value in a variable, and name that here");
        return false;
    }
    if (!is_free_of_loops(checker, target)) return false;
    if (root) {
        root->is_written = true;
        root->sole_value = NULL;
        note_access(checker, root, target, true);
    }
    effects_note_write(checker, target);
    return true;
}
