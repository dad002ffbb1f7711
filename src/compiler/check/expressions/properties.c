/* A property stands for a field or a call, and which one is known only once its use is:
 *
 *     Map.Cell[X, Y] := Map.Width   =>   Map.SetCell(X, Y, Map.FWidth) */
#include "compiler/check/checker.h"

static uint32_t index_count(const Symbol *property) { return property->declaration->type->members.count; }

bool property_lacks_index(const Expr *expr) {
    return expr->kind == EXPR_PROPERTY && expr->indexes.count < index_count(expr->symbol);
}

/* `value` is what is assigned, or NULL for a read. */
static Expr *reach(Checker *checker, Expr *property, ExprNode *value) {
    const char *name = property->symbol->name->text;
    Symbol *accessor = value ? property->symbol->writer : property->symbol->reader;
    if (property_lacks_index(property)) {
        diag_remedy(report(checker, DIAG_ARRAY_USAGE, property->span, "the property '%s' lacks an index", name),
                    "give all %u, in square brackets", index_count(property->symbol));
        return expr_error(checker, property->span);
    }
    if (!accessor) {
        Diag *diag = report(checker, value ? DIAG_ASSIGN_TO_CONSTANT : DIAG_NOT_A_VALUE, property->span,
                            "the property '%s' cannot be %s", name, value ? "assigned" : "read");
        diag_note(diag, property->symbol->span, "declared here");
        diag_remedy(diag, "give it a '%s' part", value ? "write" : "read");
        return expr_error(checker, property->span);
    }
    Expr *member = make_member(checker, property->left, accessor, property->span);
    if (accessor->kind == SYMBOL_FIELD) return member;
    if (value) ARRAY_PUSH(checker->arena, &property->indexes, value);
    return check_call(checker, member, &property->indexes, property->span, value ? USE_STATEMENT : USE_VALUE);
}

Expr *read_property(Checker *checker, Expr *property) {
    return property->kind == EXPR_PROPERTY ? reach(checker, property, NULL) : property;
}

Expr *property_as_place(Checker *checker, Expr *property) {
    if (property->kind != EXPR_PROPERTY) return property;
    const Symbol *symbol = property->symbol;
    if (symbol->reader && symbol->reader == symbol->writer) return reach(checker, property, NULL);
    const char *text = source_text(checker, property->span);
    diag_remedy(report(checker, DIAG_NOT_A_VARIABLE, property->span, "'%s' is a property, not a variable", text),
                "read it and assign it, as in: %s := %s + 1", text, text);
    return expr_error(checker, property->span);
}

static Symbol *default_property(const Type *type) {
    for (uint32_t i = 0; type->kind == TYPE_RECORD && type->fields && i < type->fields->symbols.count; i++) {
        Symbol *member = type->fields->symbols.items[i];
        if (member->kind == SYMBOL_PROPERTY && member->declaration->is_default && index_count(member)) return member;
    }
    return NULL;
}

Expr *index_property(Checker *checker, Expr *owner, const ExprNode *node) {
    Symbol *property = owner->kind == EXPR_PROPERTY ? NULL : default_property(owner->type);
    if (property) {
        symbol_resolve(checker, property);
        owner = make_member(checker, owner, property, node->span);
    }
    if (!property_lacks_index(owner)) return property ? owner : NULL;
    ARRAY_PUSH(checker->arena, &owner->indexes, node->right);
    return owner;
}

Stmt *assign_property(Checker *checker, Expr *property, const StmtNode *node) {
    Expr *reached = reach(checker, property, node->value);
    if (reached->kind == EXPR_FIELD) return make_assignment(checker, reached, node->value, node);
    Stmt *statement = stmt_create(checker, STMT_CALL, node);
    statement->value = reached;
    return statement;
}
