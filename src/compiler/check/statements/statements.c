/* Statements: the simple ones, and the way to the file that checks each other kind. */
#include "compiler/check/checker.h"

Stmt *stmt_create(Checker *checker, StmtKind kind, const StmtNode *node) {
    Stmt *statement = ARENA_NEW(checker->arena, Stmt);
    statement->kind = kind;
    statement->span = node->span;
    statement->switches = node->switches;
    statement->loop_bound = node->loop_bound;
    return statement;
}

Stmt *make_assignment(Checker *checker, Expr *target, const ExprNode *value, const StmtNode *node) {
    Stmt *statement = stmt_create(checker, STMT_ASSIGN, node);
    bool is_first_write = target->kind == EXPR_VARIABLE && !target->symbol->is_written;
    statement->target = target;
    statement->value =
        check_as(checker, value, require_writable(checker, target) ? target->type : checker->types.error);
    if (is_first_write) target->symbol->sole_value = statement->value;
    return statement;
}

Stmt *make_update(Checker *checker, Expr *target, TokenKind operation, Expr *amount, const StmtNode *node) {
    Stmt *statement = stmt_create(checker, STMT_UPDATE, node);
    Type *type = target->type;
    Expr *old = expr_create(checker, EXPR_WITH, type, target->span);
    old->left = statement->target = target;
    note_read(checker, target);
    bool is_stepped = node->kind == STMT_NODE_CALL && type_is_ordinal(type) && type->kind != TYPE_INTEGER;
    Expr *value = make_binary(checker, operation, is_stepped ? make_ordinal_number(checker, old) : old, amount,
                              node->span, node->switches);
    statement->value = is_stepped ? make_conversion(checker, value, type) : convert(checker, value, type, NULL);
    if (is_stepped) statement->value->is_checked = node->switches.checks_ranges;
    return statement;
}

static Stmt *check_assignment(Checker *checker, const StmtNode *node) {
    Expr *target = check_use(checker, node->target, USE_TARGET, NULL);
    if (node->operation == TOKEN_ASSIGN && target->kind == EXPR_PROPERTY) return assign_property(checker, target, node);
    target = property_as_place(checker, target);
    if (node->operation == TOKEN_ASSIGN) return make_assignment(checker, target, node->value, node);
    TokenKind operation = node->operation == TOKEN_PLUS_ASSIGN    ? TOKEN_PLUS
                          : node->operation == TOKEN_MINUS_ASSIGN ? TOKEN_MINUS
                          : node->operation == TOKEN_STAR_ASSIGN  ? TOKEN_STAR
                                                                  : TOKEN_SLASH;
    if (!require_writable(checker, target)) target = expr_error(checker, target->span);
    return make_update(checker, target, operation, check_value(checker, node->value), node);
}

/* The built-in procedure that a statement names, if it does. */
static const Symbol *intrinsic_named(Checker *checker, const ExprNode *name) {
    Expr *with;
    if (!name->name.name) return NULL;
    const Symbol *symbol = NULL;
    if (name->kind == NODE_NAME)
        symbol = lookup(checker, name->name.name, LOOKUP_ANY, name->switches, &with);
    else if (name->kind == NODE_FIELD && name->left->kind == NODE_NAME && name_is(name->left->name.name, "system"))
        symbol = scope_find(checker->universe, name->name.name);
    return symbol && symbol->kind == SYMBOL_INTRINSIC && !intrinsic_gives_value(symbol->intrinsic) ? symbol : NULL;
}

static Stmt *check_call_statement(Checker *checker, const StmtNode *node) {
    const ExprNode *call = node->value;
    const ExprNodes none = {0};
    const Symbol *intrinsic = intrinsic_named(checker, call->kind == NODE_CALL ? call->left : call);
    if (intrinsic)
        return check_intrinsic_statement(checker, intrinsic->intrinsic, call->kind == NODE_CALL ? &call->items : &none,
                                         node);
    Stmt *statement = stmt_create(checker, STMT_CALL, node);
    Expr *value = check_use(checker, call, USE_STATEMENT, NULL);
    if (value->kind != EXPR_CALL && (call->kind != NODE_CALL || value->type->kind == TYPE_ROUTINE)) {
        note_read(checker, value);
        value = check_call(checker, value, &none, node->span, USE_STATEMENT);
    } else if (value->kind != EXPR_CALL && !expr_failed(value)) {
        diag_remedy(
            report(checker, DIAG_NOT_A_STATEMENT, node->span, "this gives a value, and nothing is done with it"),
            "assign it, as in: X := %s", source_text(checker, node->span));
    }
    statement->value = value;
    return statement;
}

static Stmt *check_branch(Checker *checker, const StmtNode *node) {
    bool was_conditional = checker->at.in_conditional;
    checker->at.in_conditional = true;
    Stmt *statement = check_statement(checker, node);
    checker->at.in_conditional = was_conditional;
    return statement;
}

static bool is_lone_semicolon(const StmtNode *body) {
    return body->kind == STMT_NODE_BLOCK && body->operation == TOKEN_SEMICOLON;
}

/* `false and X` is `false`, and `true or X` is `true`. */
static const Expr *deciding_part(const Expr *condition) {
    if (condition->kind != EXPR_BINARY || (condition->operation != TOKEN_AND && condition->operation != TOKEN_OR))
        return condition;
    const Expr *first = deciding_part(condition->left);
    return first->kind == EXPR_CONSTANT && first->value == (condition->operation == TOKEN_OR) ? first : condition;
}

static Stmt *check_if(Checker *checker, const StmtNode *node) {
    Stmt *statement = stmt_create(checker, STMT_IF, node);
    statement->value = check_as(checker, node->value, checker->types.boolean);
    if (is_lone_semicolon(node->body) && !statement->value->has_call)
        diag_remedy(warn(checker, node->switches, DIAG_EMPTY_BODY, node->body->span,
                         "this ';' ends the 'if', so what follows always runs"),
                    "remove it");
    /* Most of the library is under conditions on what the program uses, and need not even be checked. */
    const Expr *decider = checker->at.module->is_library ? deciding_part(statement->value) : NULL;
    if (decider && decider->kind == EXPR_CONSTANT) {
        const StmtNode *taken = decider->value ? node->body : node->otherwise;
        return taken ? check_statement(checker, taken) : stmt_create(checker, STMT_BLOCK, node);
    }
    statement->body = check_branch(checker, node->body);
    if (node->otherwise) statement->otherwise = check_branch(checker, node->otherwise);
    return statement;
}

static Stmt *check_with(Checker *checker, const StmtNode *node) {
    Expr *record = check_use(checker, node->value, USE_CALLEE, NULL);
    record = require_kind(
        checker, record,
        record->type->kind == TYPE_RECORD && record->kind != EXPR_TYPE && record->kind != EXPR_PROPERTY, "a record");
    if (expr_failed(record)) return stmt_create(checker, STMT_BLOCK, node);
    Stmt *statement = stmt_create(checker, STMT_WITH, node);
    Scope *scope = checker->at.scope = scope_create(checker, SCOPE_WITH, checker->at.scope);
    scope->record = statement->target = record;
    if (checker->syntax->is_editing)
        ARRAY_PUSH(checker->arena, &checker->program->notes.withs, (WithScope){node->reach, scope});
    statement->body = check_statement(checker, node->body);
    checker->at.scope = scope->parent;
    return statement;
}

static Stmt *check_label_use(Checker *checker, const StmtNode *node) {
    Routine *routine = checker->at.routine;
    Symbol *label = node->label.name ? scope_find(routine->scope, node->label.name) : NULL;
    Stmt *statement = stmt_create(checker, node->kind == STMT_NODE_GOTO ? STMT_GOTO : STMT_LABEL, node);
    if (statement->kind == STMT_GOTO) leave_loops(checker);
    if (label && label->kind == SYMBOL_LABEL) {
        symbol_use(checker, label, node->label.span);
        if (statement->kind == STMT_LABEL && label->is_placed)
            diag_remedy(
                report(checker, DIAG_BAD_LABEL, node->label.span, "'%s' marks two statements", label->name->text),
                "declare another label for this one");
        label->is_placed |= statement->kind == STMT_LABEL;
        if (statement->kind == STMT_GOTO && !label->first_read.file) label->first_read = node->label.span;
        statement->label = label;
        routine->has_labels = true;
    } else if (node->label.name) {
        diag_remedy(report(checker, DIAG_BAD_LABEL, node->label.span, "there is no label '%s' in this routine",
                           node->label.name->text),
                    "declare it above this routine's 'begin': label %s;", node->label.name->text);
    }
    if (node->body) statement->body = check_statement(checker, node->body);
    return statement;
}

Stmt *check_statement(Checker *checker, const StmtNode *node) {
    switch (node->kind) {
    case STMT_NODE_ERROR: break;
    case STMT_NODE_BLOCK: {
        Stmt *block = stmt_create(checker, STMT_BLOCK, node);
        ARRAY_FOR (inner, &node->statements)
            ARRAY_PUSH(checker->arena, &block->statements, check_statement(checker, *inner));
        return block;
    }
    case STMT_NODE_ASSIGN: return check_assignment(checker, node);
    case STMT_NODE_CALL: return check_call_statement(checker, node);
    case STMT_NODE_IF: return check_if(checker, node);
    case STMT_NODE_WHILE:
    case STMT_NODE_REPEAT: return check_loop(checker, node);
    case STMT_NODE_FOR:
    case STMT_NODE_FOR_IN: return check_for(checker, node);
    case STMT_NODE_CASE: return check_case(checker, node);
    case STMT_NODE_WITH: return check_with(checker, node);
    case STMT_NODE_GOTO:
    case STMT_NODE_LABEL: return check_label_use(checker, node);
    case STMT_NODE_ASM: return check_assembly(checker, node);
    }
    return stmt_create(checker, STMT_BLOCK, node);
}
