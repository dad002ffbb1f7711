/* Naming a record's members, and calling its methods. A method is a routine with a hidden `var` parameter:
 *
 *     Ball.Step(2)   =>   TBall.Step(Ball, 2)
 *
 * Pascal does not say whether a method changes its record. That is worked out from its body, so that one which does not
 * can be called on a constant, and one which does cannot. */
#include "compiler/check/checker.h"

/* The innermost method around here whose record is `type` or inherits from it. Any will do if `type` is NULL. */
static const Routine *method_around(const Checker *checker, const Type *type) {
    for (const Routine *routine = checker->at.routine; routine; routine = routine->parent) {
        const Symbol *record = symbol_record(routine->symbol);
        if (record && (!type || type_descends(record->type, type))) return routine;
    }
    return NULL;
}

static bool is_inside(const Checker *checker, const Scope *record) {
    for (const Scope *scope = checker->at.scope; scope; scope = scope->parent)
        if (scope == record ||
            (scope->kind == SCOPE_WITH && scope->record->kind == EXPR_TYPE && scope->record->type->fields == record))
            return true;
    return false;
}

bool member_is_visible(const Checker *checker, const Symbol *member) {
    Visibility visibility = member->declaration ? member->declaration->visibility : VISIBLE_PUBLIC;
    if (visibility == VISIBLE_STRICT_PRIVATE) return is_inside(checker, member->scope);
    if (visibility == VISIBLE_PUBLIC || member->module == checker->at.module) return true;
    return visibility == VISIBLE_PROTECTED && symbol_record(member) &&
           method_around(checker, symbol_record(member)->type);
}

/* Inside a method, its type stands for Self. */
static Expr *instance_of(Checker *checker, Expr *owner, const Symbol *member, Span span) {
    /* As in sizeof(TBall.X). */
    if (owner->kind != EXPR_TYPE || (checker->at.is_unevaluated && member->kind == SYMBOL_FIELD)) return owner;
    const Routine *method = method_around(checker, owner->type);
    if (method && method->self) return expr_variable(checker, method->self, span);
    diag_remedy(report(checker, DIAG_NOT_A_VALUE, span, "'%s' belongs to a variable of type %s, and there is none here",
                       member->name->text, describe(checker, owner->type)),
                method ? "a 'class' method has no Self: pass the record as a parameter"
                       : "write a variable before the dot, in place of the type");
    return expr_error(checker, span);
}

static Expr *make_field(Checker *checker, Expr *record, Symbol *field, Span span) {
    if (expr_failed(record)) return record;
    Expr *expr = expr_create(checker, EXPR_FIELD, field->type, span);
    expr->left = record;
    expr->symbol = field;
    expr->has_call = record->has_call;
    return expr;
}

Expr *make_member(Checker *checker, Expr *owner, Symbol *member, Span span) {
    if (member->kind == SYMBOL_FIELD)
        return make_field(checker, instance_of(checker, owner, member, span), member, span);
    Expr *expr =
        expr_create(checker, member->kind == SYMBOL_PROPERTY ? EXPR_PROPERTY : EXPR_ROUTINE, member->type, span);
    expr->left = owner;
    expr->symbol = member;
    return expr_failed(expr) ? expr_error(checker, span) : expr;
}

Expr *check_member(Checker *checker, Expr *owner, const ExprNode *node, Use use) {
    Symbol *member = scope_find(owner->type->fields, node->name.name);
    if (!member) {
        bool has_only_fields = owner->type->fields->symbols.count == owner->type->members.count;
        report_unknown(checker, DIAG_UNKNOWN_FIELD, has_only_fields ? "field" : "field or method", node->name,
                       owner->type->fields);
        return expr_error(checker, node->span);
    }
    if (!member_is_visible(checker, member)) {
        Diag *diag = report(checker, DIAG_PRIVATE_MEMBER, node->name.span, "'%s' is %s", member->name->text,
                            member->declaration->visibility == VISIBLE_PROTECTED ? "protected" : "private");
        diag_note(diag, member->span, "declared here");
        diag_remedy(diag, "move it under 'public', or go through a method or a property");
    }
    /* Only inside the function itself may its bare name be its result. */
    bool is_own_name = node->kind == NODE_NAME && owner->kind == EXPR_TYPE;
    if (member->kind == SYMBOL_FIELD || member->kind == SYMBOL_PROPERTY ||
        (member->kind == SYMBOL_ROUTINE && !is_own_name)) {
        symbol_use(checker, member, node->name.span);
        return make_member(checker, owner, member, node->span);
    }
    Expr *expr = symbol_named(checker, member, node, use);
    if (expr->kind == EXPR_ROUTINE) expr->left = owner;
    return expr;
}

Expr *check_inherited(Checker *checker, const ExprNode *node) {
    const Routine *method = name_is(node->name.name, "inherited") ? method_around(checker, NULL) : NULL;
    if (!method) return NULL;
    const Symbol *record = symbol_record(method->symbol);
    if (record->type->parent) return expr_create(checker, EXPR_TYPE, record->type->parent, node->span);
    diag_remedy(report(checker, DIAG_UNKNOWN_FIELD, node->span, "'%s' inherits from nothing", record->name->text),
                "remove this, or name a parent: object(TParent)");
    return expr_error(checker, node->span);
}

Expr *call_inherited(Checker *checker, Expr *parent, const ExprNode *node) {
    const Routine *method = method_around(checker, NULL);
    ExprNodes arguments = {0};
    ARRAY_FOR (parameter, &method->parameters) {
        ExprNode name = {
            .kind = NODE_NAME, .span = node->span, .switches = node->switches, .name = {.name = (*parameter)->name}};
        ARRAY_PUSH(checker->arena, &arguments, arena_copy(checker->arena, &name, 1, sizeof name));
    }
    ExprNode name = {.kind = NODE_FIELD, .span = node->span, .name = {method->symbol->name, node->span}};
    return check_call(checker, check_member(checker, parent, &name, USE_CALLEE), &arguments, node->span, USE_STATEMENT);
}

bool call_constructs(const Symbol *routine, const Expr *owner, Use use) {
    return routine && routine->declaration->is_constructor && owner && owner->kind == EXPR_TYPE && use != USE_STATEMENT;
}

bool bind_method(Checker *checker, Expr *call, Expr *owner) {
    call->left = instance_of(checker, owner, call->symbol, call->span);
    if (expr_failed(call->left)) return false;
    if (!checker->at.is_unevaluated)
        ARRAY_PUSH(checker->arena, &checker->method_calls, (MethodCall){call, checker->at.routine, false});
    return true;
}

static void note_change(Checker *checker, const MethodCall *site) {
    const Expr *record = site->call->left;
    const Symbol *root = expr_root(record);
    if (root && root->is_read_only) {
        Diag *diag = report(checker, DIAG_ASSIGN_TO_CONSTANT, site->call->span,
                            "'%s' changes its record, and '%s' is a %s", site->call->symbol->name->text,
                            root->name->text, root->is_parameter ? "'const' parameter" : "constant");
        diag_note(diag, root->span, "declared here");
        diag_remedy(diag, root->is_parameter
                              ? "remove 'const' to change a copy, or write 'var' to change the caller's variable"
                              : "copy it to a variable first");
    } else if (expr_is_place(record)) {
        Context outer = checker->at;
        checker->at = (Context){.module = outer.module, .routine = site->caller};
        require_writable(checker, record);
        checker->at = outer;
    }
}

/* A method also changes Self if it calls one that does, so this goes on until nothing more is found. */
void settle_method_calls(Checker *checker) {
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        ARRAY_FOR (site, &checker->method_calls) {
            const Symbol *self = site->call->symbol->routine->self, *root = expr_root(site->call->left);
            if (self->is_address_taken && root && !root->is_address_taken) {
                note_address_taken(site->call->left);
                has_changed = true;
            }
            if (site->is_settled || !self->is_written) continue;
            note_change(checker, site);
            site->is_settled = has_changed = true;
        }
    }
}
