/* Finds statements that can never run, and locals that are read before they have a value. A local is faulty only where
 * no path at all has assigned it, so a correct program is never refused:
 *
 *     if Ready then N := 1;  writeln(N)         accepted
 *     repeat writeln(N);  N := 1 until Done     accepted, since the second round has a value; but warned of
 *     repeat N := N + 1 until Done              the same
 *
 * The first walk gives the errors, and counts every assignment in a loop as coming before every read in it. A second,
 * strict walk gives the warnings: it ignores an assignment that comes only after a read with no value. */
#include "compiler/check/checker.h"

typedef enum {
    LOCAL_UNASSIGNED,
    LOCAL_ASSIGNED,
    LOCAL_MISREAD, /* The strict walk has passed a read of it with no value, so what assigns it now comes too late. */
} LocalState;

typedef struct {
    LocalState *local;
    LocalState state;
} Change;

typedef struct {
    Checker *checker;
    Routine *routine;
    bool is_strict;
    Table locals;       /* A symbol's id to its LocalState. */
    ARRAY(Change) log;  /* Each is from LOCAL_UNASSIGNED. */
    bool only_collects; /* A first pass over a loop, which reports nothing. */
    bool in_loop;
} Flow;

/* NULL if the symbol is not followed. */
static LocalState *state_of(Flow *flow, const Symbol *symbol) {
    if (!symbol || symbol->owner != flow->routine || symbol->is_parameter || symbol->data || symbol->is_absolute)
        return NULL;
    if (symbol->is_captured || symbol->is_address_taken || (!symbol->declaration && !symbol->is_result)) return NULL;
    /* A string starts empty. */
    if (flow->is_strict && symbol->type->kind == TYPE_STRING) return NULL;
    LocalState *local = table_find(&flow->locals, &symbol->id, sizeof symbol->id);
    if (!local)
        table_add(flow->checker->arena, &flow->locals, &symbol->id, sizeof symbol->id,
                  local = ARENA_NEW(flow->checker->arena, LocalState));
    return local;
}

static void change(Flow *flow, LocalState *local, LocalState state) {
    if (!local || *local != LOCAL_UNASSIGNED) return;
    *local = state;
    ARRAY_PUSH(flow->checker->arena, &flow->log, (Change){local, state});
}

static void mark_assigned(Flow *flow, const Symbol *symbol) { change(flow, state_of(flow, symbol), LOCAL_ASSIGNED); }

/* Sets aside the changes from `start` on, as if their statements had not run. */
static void undo(Flow *flow, uint32_t start) {
    for (uint32_t i = start; i < flow->log.count; i++) *flow->log.items[i].local = LOCAL_UNASSIGNED;
}

/* The statements that made those changes may or may not have run. Their assignments count, and their reads do not. */
static void keep_assignments(Flow *flow, uint32_t start) {
    undo(flow, start);
    uint32_t end = flow->log.count;
    flow->log.count = start;
    for (uint32_t i = start; i < end; i++)
        if (flow->log.items[i].state == LOCAL_ASSIGNED) change(flow, flow->log.items[i].local, LOCAL_ASSIGNED);
}

static void read_variable(Flow *flow, const Expr *read) {
    const Symbol *symbol = expr_root(read);
    LocalState *local = state_of(flow, symbol);
    if (!local || *local != LOCAL_UNASSIGNED) return;
    if (flow->only_collects) {
        if (flow->is_strict) change(flow, local, LOCAL_MISREAD);
        return;
    }
    const char *name = source_text(flow->checker, read->span);
    if (flow->is_strict)
        diag_remedy(warn(flow->checker, flow->routine->body->switches, DIAG_READ_IN_FIRST_ROUND, read->span,
                         "'%s' has no value yet when the loop first reads it", name),
                    "assign it before the loop: a local variable does not start at zero");
    else
        diag_remedy(report(flow->checker, DIAG_READ_BEFORE_ASSIGNMENT, read->span,
                           "'%s' is read before anything gives it a value", name),
                    symbol->is_result ? "assign the result first; to call the function again, write () after its name"
                                      : "assign it first: a local variable does not start at zero");
    change(flow, local, LOCAL_ASSIGNED);
}

static void visit(Flow *flow, const Expr *expr);

/* Evaluates what leads to a place, but not the place. */
static void visit_address(Flow *flow, const Expr *place) {
    for (; place->kind == EXPR_FIELD || place->kind == EXPR_VIEW || place->kind == EXPR_INDEX ||
           place->kind == EXPR_SLICE;
         place = place->left) {
        if (place->right) visit(flow, place->right);
        if (place->kind == EXPR_INDEX && place->left->type->kind == TYPE_POINTER) visit(flow, place->left);
    }
    if (place->kind != EXPR_VARIABLE && place->kind != EXPR_WITH) visit(flow, place);
}

static bool may_be_written(const Expr *call, uint32_t index) {
    if (call->kind == EXPR_CALL) return call_signature(call)->members.items[index]->passing >= PASS_VAR;
    if (call->kind != EXPR_INTRINSIC) return false;
    return call->intrinsic == INTRINSIC_FILLCHAR
               ? index == 0
               : (call->intrinsic == INTRINSIC_STR || call->intrinsic == INTRINSIC_VAL) && index > 0;
}

static void visit(Flow *flow, const Expr *expr) {
    if (expr->kind == EXPR_VARIABLE || expr->kind == EXPR_WITH) {
        read_variable(flow, expr);
        return;
    }
    /* Either operand of a binary operator may go first, so one with a call is taken to. */
    bool right_first = expr->right && expr->right->has_call;
    if (expr->kind == EXPR_CALL && expr->symbol && expr->left) {
        /* A method may be what gives its record a value. */
        visit_address(flow, expr->left);
        mark_assigned(flow, expr_root(expr->left));
    } else if (expr->left && !right_first) {
        visit(flow, expr->left);
    }
    uint32_t start = flow->log.count;
    if (expr->right) visit(flow, expr->right);
    if (expr_may_skip_right(expr)) keep_assignments(flow, start);
    if (expr->left && right_first) visit(flow, expr->left);
    for (uint32_t i = 0; i < expr->items.count; i++) {
        if (!may_be_written(expr, i)) continue;
        visit_address(flow, expr->items.items[i]);
        mark_assigned(flow, expr_root(expr->items.items[i]));
    }
    for (uint32_t i = 0; i < expr->items.count; i++)
        if (!may_be_written(expr, i)) visit(flow, expr->items.items[i]);
}

/* Returns whether the statement after it can be reached from it. */
static bool run(Flow *flow, const Stmt *statement);

/* Runs one of several alternatives, and then forgets what it assigned. */
static bool run_alternative(Flow *flow, const Stmt *statement) {
    uint32_t start = flow->log.count;
    bool goes_on = !statement || run(flow, statement);
    undo(flow, start);
    return goes_on;
}

static bool run_choice(Flow *flow, const Stmt *statement) {
    visit(flow, statement->value);
    uint32_t start = flow->log.count;
    bool goes_on = statement->body && run_alternative(flow, statement->body);
    ARRAY_FOR (arm, &statement->statements) goes_on |= run_alternative(flow, *arm);
    goes_on |= run_alternative(flow, statement->otherwise);
    keep_assignments(flow, start);
    return goes_on;
}

static void run_round(Flow *flow, const Stmt *body, const Expr *condition) {
    uint32_t start = flow->log.count;
    run(flow, body);
    if (condition) visit(flow, condition);
    keep_assignments(flow, start);
}

static void run_repeatedly(Flow *flow, const Stmt *body, const Expr *condition) {
    bool was_in_loop = flow->in_loop;
    flow->in_loop = true;
    if (!was_in_loop) {
        flow->only_collects = true;
        run_round(flow, body, condition);
        flow->only_collects = false;
    }
    run_round(flow, body, condition);
    flow->in_loop = was_in_loop;
}

static bool run_block(Flow *flow, const Stmt *block) {
    bool goes_on = true;
    const Stmt *before = NULL;
    ARRAY_FOR (inner, &block->statements) {
        const Stmt *statement = *inner;
        if (!goes_on && !flow->only_collects && !flow->is_strict && statement->kind != STMT_LABEL &&
            (statement->kind != STMT_BLOCK || statement->statements.count)) {
            Diag *diag = warn(flow->checker, statement->switches, DIAG_UNREACHABLE, statement->span,
                              "this statement can never run");
            diag_note(diag, before->span, "nothing goes on from here");
            diag_remedy(diag, "remove it, or move it up");
        }
        goes_on = run(flow, statement);
        before = statement;
    }
    return goes_on;
}

static bool run(Flow *flow, const Stmt *statement) {
    switch (statement->kind) {
    case STMT_BLOCK: return run_block(flow, statement);
    case STMT_IF:
    case STMT_CASE: return run_choice(flow, statement);
    case STMT_CALL:
        visit(flow, statement->value);
        return statement->value->kind != EXPR_INTRINSIC || statement->value->intrinsic != INTRINSIC_HALT;
    case STMT_WHILE: visit(flow, statement->value); /* fall through */
    case STMT_REPEAT: run_repeatedly(flow, statement->body, statement->value); break;
    case STMT_ASSIGN:
    case STMT_UPDATE:
    case STMT_FOR:
    case STMT_FOR_IN:
        visit(flow, statement->value);
        if (statement->limit) visit(flow, statement->limit);
        visit_address(flow, statement->target);
        mark_assigned(flow, expr_root(statement->target));
        if (statement->body) run_repeatedly(flow, statement->body, NULL);
        break;
    case STMT_WITH: visit_address(flow, statement->target); /* fall through */
    case STMT_LABEL: return run(flow, statement->body);
    case STMT_EXIT:
        if (statement->body) run(flow, statement->body);
        return false;
    case STMT_GOTO:
    case STMT_BREAK:
    case STMT_CONTINUE: return false;
    case STMT_ASM: break;
    }
    return true;
}

void check_flow(Checker *checker, Routine *routine) {
    ARRAY_FOR (entry, &routine->scope->symbols) {
        const Symbol *label = *entry;
        if (label->kind == SYMBOL_LABEL && label->first_read.file && !label->is_placed)
            diag_remedy(
                report(checker, DIAG_BAD_LABEL, label->first_read, "'%s' marks no statement", label->name->text),
                "write '%s:' before the statement to jump to", label->name->text);
    }
    if (routine->result && !routine->result->is_written && !routine->result->is_address_taken) {
        diag_remedy(report(checker, DIAG_RESULT_NEVER_SET, routine->declaration->name.span,
                           "the function '%s' never sets its result", routine->symbol->name->text),
                    "assign it, as in: %s := ...", routine->symbol->name->text);
        return;
    }
    warn_of_endless_recursion(checker, routine);
    Flow flow = {.checker = checker, .routine = routine};
    if (routine->has_labels) {
        run_repeatedly(&flow, routine->body, NULL);
        return;
    }
    uint32_t errors = checker->diags->error_count;
    run(&flow, routine->body);
    if (checker->diags->error_count == errors)
        run(&(Flow){.checker = checker, .routine = routine, .is_strict = true}, routine->body);
}
