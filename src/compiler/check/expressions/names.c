/* Names in expressions, plain and qualified. */
#include "compiler/check/checker.h"

Symbol *find_export(Checker *checker, const Module *unit, Identifier name, DiagKind unknown) {
    Symbol *symbol = scope_find(unit->scope, name.name);
    if (symbol && (symbol->is_exported || unit == checker->at.module)) return symbol;
    if ((unit == checker->program->system || name_is(unit->symbol->name, "math")) &&
        (symbol = scope_find(checker->universe, name.name)))
        return symbol;
    if (unit->is_library && (unknown == DIAG_UNKNOWN_PROCEDURE || unknown == DIAG_UNKNOWN_FUNCTION))
        unknown = DIAG_UNKNOWN_COMMAND;
    if (symbol && !unit->is_library) {
        Diag *diag = report(checker, unknown, name.span, "'%s' is private to its unit", name.name->text);
        diag_note(diag, symbol->span, "declared here");
        diag_remedy(diag, "declare it in the unit's 'interface' part");
    } else {
        report_unknown(checker, unknown, string_format(checker->arena, "name in '%s' spelt", unit->symbol->name->text),
                       name, unit->scope);
    }
    return NULL;
}

/* Inside a function, its bare name is its result. */
static Symbol *result_named(const Checker *checker, const Symbol *symbol) {
    for (const Routine *routine = checker->at.routine; routine; routine = routine->parent)
        if (routine->symbol->scope == symbol->scope && routine->symbol->name->key == symbol->name->key &&
            routine->result)
            return routine->result;
    return NULL;
}

static Expr *constant_named(Checker *checker, Symbol *symbol, Span span) {
    if (!symbol->value) return expr_error(checker, span);
    Expr *expr = arena_copy(checker->arena, symbol->value, 1, sizeof *expr);
    expr->span = span;
    expr->symbol = symbol;
    expr->is_folded = false;
    return expr;
}

Expr *symbol_named(Checker *checker, Symbol *symbol, const ExprNode *node, Use use) {
    /* Turbo Pascal cannot read a result, so there the name in an expression is a call. */
    bool is_call = use == USE_CALLEE || use == USE_STATEMENT ||
                   (use == USE_VALUE && node->switches.is_turbo && symbol->routine && !symbol->type->members.count);
    bool may_be_result = symbol->kind == SYMBOL_ROUTINE && !is_call;
    Symbol *result = may_be_result && node->kind == NODE_NAME ? result_named(checker, symbol) : NULL;
    if (result) symbol = result;
    symbol_use(checker, symbol, node->name.span);
    if (symbol->kind != SYMBOL_LABEL && symbol->type->kind == TYPE_ERROR) return expr_error(checker, node->span);
    ExprKind kind = EXPR_ERROR;
    switch (symbol->kind) {
    case SYMBOL_CONSTANT: return constant_named(checker, symbol, node->span);
    case SYMBOL_VARIABLE: return expr_variable(checker, symbol, node->span);
    case SYMBOL_TYPE: kind = EXPR_TYPE; break;
    case SYMBOL_ROUTINE: kind = EXPR_ROUTINE; break;
    case SYMBOL_INTRINSIC: kind = EXPR_INTRINSIC; break;
    case SYMBOL_UNIT: kind = EXPR_UNIT; break;
    case SYMBOL_FIELD:
    case SYMBOL_PROPERTY:
    case SYMBOL_LABEL:
        diag_remedy(report(checker, DIAG_NOT_A_VALUE, node->span, "'%s' is a label, not a value", symbol->name->text),
                    "jump to it with 'goto'");
        return expr_error(checker, node->span);
    }
    Expr *expr = expr_create(checker, kind, symbol->type->is_open ? checker->types.string : symbol->type, node->span);
    expr->symbol = symbol;
    return expr;
}

static const char *what_is_missing(DiagKind unknown) {
    switch (unknown) {
    case DIAG_UNKNOWN_TARGET: return "variable";
    case DIAG_UNKNOWN_COMMAND: return "unit or record";
    case DIAG_UNKNOWN_PROCEDURE: return "procedure";
    case DIAG_UNKNOWN_FUNCTION: return "function";
    case DIAG_UNKNOWN_MEMBER: return "member or variable";
    default: return "variable or constant";
    }
}

/* 0.5 lets anything have the library's name. Before a dot it still means the library, unless it has such a field. */
static bool means_library(Checker *checker, const ExprNode *node, Use use) {
    if (node->left->kind != NODE_NAME || !name_is(node->left->name.name, checker->extension->unit_name)) return false;
    Expr *with = NULL;
    Symbol *symbol = lookup(checker, node->left->name.name, LOOKUP_ANY, node->switches, &with);
    if (!symbol || (symbol->kind == SYMBOL_UNIT && symbol->module->is_library)) return false;
    symbol_resolve(checker, symbol);
    return use == USE_STATEMENT || use == USE_CALLEE || symbol->type->kind != TYPE_RECORD ||
           !scope_find(symbol->type->fields, node->name.name);
}

static Expr *check_qualified(Checker *checker, const ExprNode *node, Use use, DiagKind unknown) {
    Expr *claimed = checker->extension->check_qualified(checker, node);
    if (claimed) return claimed;
    if (means_library(checker, node, use)) {
        Symbol *symbol = find_export(checker, module_load(checker, node->left->name, true), node->name, unknown);
        return symbol ? symbol_named(checker, symbol, node, use) : expr_error(checker, node->span);
    }
    Expr *left = node->left->kind == NODE_NAME ? check_name(checker, node->left, USE_ANY,
                                                            use == USE_TARGET                   ? unknown
                                                            : unknown == DIAG_UNKNOWN_PROCEDURE ? DIAG_UNKNOWN_COMMAND
                                                                                                : DIAG_UNKNOWN_NAME)
                                               : NULL;
    if (left && left->kind == EXPR_TYPE && left->type->kind == TYPE_ENUM) {
        ARRAY_FOR (member, &left->type->base->members)
            if ((*member)->name->key == node->name.name->key) return symbol_named(checker, *member, node, use);
    }
    if (left && left->kind == EXPR_UNIT) {
        Symbol *symbol = find_export(checker, left->symbol->module, node->name, unknown);
        return symbol ? symbol_named(checker, symbol, node, use) : expr_error(checker, node->span);
    }
    if (!left || left->kind == EXPR_ROUTINE || (left->kind == EXPR_TYPE && left->type->kind != TYPE_RECORD) ||
        left->kind == EXPR_INTRINSIC)
        left = check_use(checker, node->left, use == USE_TARGET ? use : USE_CALLEE, NULL);
    return check_field(checker, left, node, use);
}

Expr *check_name(Checker *checker, const ExprNode *node, Use use, DiagKind unknown) {
    if (!node->name.name) return expr_error(checker, node->span);
    if (node->kind == NODE_FIELD) return check_qualified(checker, node, use, unknown);
    Expr *record = NULL;
    Symbol *symbol = lookup(checker, node->name.name, LOOKUP_ANY, node->switches, &record);
    Expr *parent = symbol ? NULL : check_inherited(checker, node);
    if (parent) return use == USE_STATEMENT && !expr_failed(parent) ? call_inherited(checker, parent, node) : parent;
    if (!symbol) {
        report_unknown(checker, unknown, what_is_missing(unknown), node->name, NULL);
        return expr_error(checker, node->span);
    }
    if (!record) return symbol_named(checker, symbol, node, use);
    if (record->kind == EXPR_TYPE) return check_member(checker, record, node, use);
    Expr *with = expr_create(checker, EXPR_WITH, record->type, node->span);
    with->left = record;
    return check_field(checker, with, node, use);
}
