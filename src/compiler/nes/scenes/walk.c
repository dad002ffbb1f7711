#include "compiler/nes/scenes/walk.h"

enum { NOTE_KEY_BYTES = offsetof(WalkNote, routine) };

Values values_only(uint32_t value) {
    Values values = {0};
    bitset_add(values_bitset(&values), value);
    return values;
}

const WalkNote *walk_find_note(const Walk *walk, const void *place, const Values *at_end) {
    return table_find(&walk->notes, (const void *[]){place, at_end}, NOTE_KEY_BYTES);
}

WalkNote *walk_note_at(Walk *walk, const void *place, bool *is_new) {
    WalkNote *note = (WalkNote *)walk_find_note(walk, place, walk->at_end);
    if (is_new) *is_new = !note;
    if (note) return note;
    note = ARENA_NEW(walk->checker->arena, WalkNote);
    *note = (WalkNote){.place = place, .visit = walk->at_end, .routine = walk->routine};
    table_add(walk->checker->arena, &walk->notes, note, NOTE_KEY_BYTES, note);
    return note;
}

Values walk_meet_at(Walk *walk, const void *place, Values state) {
    WalkNote *note = walk_note_at(walk, place, NULL);
    walk->has_grown |= values_add(&note->values, state);
    return note->values;
}

bool routine_is_users(const Routine *routine) {
    return routine && routine->body && !routine->symbol->module->is_library;
}

static Values after_any_call(Walk *walk, const Expr *call, Values state) {
    return call->symbol ? walk->after_call(walk, call, state) : walk->after_unknown_call(walk, call, state);
}

/* Any of the calls inside may run or not. */
static void add_calls_inside(Walk *walk, const Expr *expr, Values *state, bool counts_itself) {
    if (!expr) return;
    add_calls_inside(walk, expr->left, state, true);
    add_calls_inside(walk, expr->right, state, true);
    ARRAY_FOR (item, &expr->items) add_calls_inside(walk, *item, state, true);
    if (expr->kind == EXPR_CALL && counts_itself) values_add(state, after_any_call(walk, expr, *state));
}

/* They may also run in any order, so each must see what the others set. */
static Values after_expressions(Walk *walk, const Stmt *stmt, Values state) {
    bool ends_in_call = stmt->value && stmt->value->kind == EXPR_CALL && !stmt->limit &&
                        (!stmt->target || stmt->target->kind == EXPR_VARIABLE);
    for (Values before = {0}; values_add(&before, state);) {
        add_calls_inside(walk, stmt->target, &state, true);
        add_calls_inside(walk, stmt->value, &state, !ends_in_call);
        add_calls_inside(walk, stmt->limit, &state, true);
    }
    return ends_in_call ? after_any_call(walk, stmt->value, state) : state;
}

static Values after(Walk *walk, const Stmt *stmt, Values state);

static Values after_all(Walk *walk, const Stmts *statements, Values state) {
    ARRAY_FOR (each, statements) state = after(walk, *each, state);
    return state;
}

static bool is_always(const Expr *condition, bool value) {
    return condition->kind == EXPR_CONSTANT && !!condition->value == value;
}

static Values after_loop(Walk *walk, const Stmt *loop, Values state) {
    Values *outer_breaks = walk->breaks, *outer_continues = walk->continues, leaving = {0}, again = {0};
    walk->breaks = &leaving;
    walk->continues = &again;
    if (loop->kind == STMT_FOR || loop->kind == STMT_FOR_IN) state = after_expressions(walk, loop, state);
    state = walk_meet_at(walk, loop, state);
    if (loop->kind == STMT_WHILE) state = after_expressions(walk, loop, state);
    if (loop->kind != STMT_REPEAT && !(loop->kind == STMT_WHILE && is_always(loop->value, true))) leaving = state;
    state = after_all(walk, &loop->statements, after(walk, loop->body, state));
    values_add(&state, again);
    if (loop->kind == STMT_REPEAT) state = after_expressions(walk, loop, state);
    if (loop->kind == STMT_REPEAT && !is_always(loop->value, false)) values_add(&leaving, state);
    walk_meet_at(walk, loop, state);
    walk->breaks = outer_breaks;
    walk->continues = outer_continues;
    return leaving;
}

static Values after_choice(Walk *walk, const Stmt *stmt, Values state) {
    state = after_expressions(walk, stmt, state);
    Values joined = after(walk, stmt->otherwise, state);
    if (stmt->kind == STMT_IF) values_add(&joined, after(walk, stmt->body, state));
    ARRAY_FOR (arm, &stmt->statements) values_add(&joined, after(walk, *arm, state));
    return joined;
}

static Values after(Walk *walk, const Stmt *stmt, Values state) {
    if (!stmt) return state;
    switch (stmt->kind) {
    case STMT_BLOCK: return after_all(walk, &stmt->statements, state);
    case STMT_ASSIGN:
    case STMT_UPDATE:
    case STMT_CALL: return after_expressions(walk, stmt, state);
    case STMT_WITH: return after(walk, stmt->body, after_expressions(walk, stmt, state));
    case STMT_IF:
    case STMT_CASE: return after_choice(walk, stmt, state);
    case STMT_WHILE:
    case STMT_REPEAT:
    case STMT_FOR:
    case STMT_FOR_IN: return after_loop(walk, stmt, state);
    case STMT_LABEL: return after(walk, stmt->body, walk_meet_at(walk, stmt->label, state));
    case STMT_GOTO: walk_meet_at(walk, stmt->label, state); break;
    case STMT_BREAK: values_add(walk->breaks, state); break;
    case STMT_CONTINUE: values_add(walk->continues, state); break;
    case STMT_EXIT: walk->has_grown |= values_add(walk->at_end, after(walk, stmt->body, state)); break;
    case STMT_ASM: /* It may make many calls. */
        return walk->after_unknown_call(walk, stmt, walk->after_unknown_call(walk, stmt, state));
    }
    return (Values){0};
}

void walk_routine(Walk *walk, const Routine *routine, Values at_entry, Values *at_end) {
    walk->routine = routine;
    walk->at_end = at_end;
    Values end = after(walk, routine->body, at_entry);
    walk->has_grown |= values_add(at_end, end);
}

void walk_roots(Walk *walk, Values (*run)(Walk *walk, const Routine *routine, Values state)) {
    const Program *program = walk->checker->program;
    Values state = values_only(0);
    ARRAY_FOR (module, &program->modules)
        if (*module != program->main) state = run(walk, (*module)->body, state);
    state = run(walk, program->main->body, state);
    for (Values before = {0}; values_add(&before, state);) {
        ARRAY_FOR (module, &program->modules) values_add(&state, run(walk, (*module)->finalization, state));
        ARRAY_FOR (hook, &walk->checker->rules->hooks)
            if (attribute_says(hook->registrar, ATTRIBUTE_HOOK, "update"))
                values_add(&state, run(walk, hook->callback, state));
    }
}
