/* What a record has beside its fields. Each such member is in the record's own scope, and also in the list of the block
 * around it, which has it resolved and checked like any other declaration. */
#include "compiler/check/checker.h"

const Symbol *symbol_record(const Symbol *symbol) {
    return symbol->scope && symbol->scope->kind == SCOPE_RECORD ? symbol->scope->type : NULL;
}

/* Declares them in `scope`, and lists them in the current one too. */
static void declare_within(Checker *checker, Scope *scope, const DeclNodes *declarations) {
    Scope *block = checker->at.scope;
    uint32_t first = scope->symbols.count;
    checker->at.scope = scope;
    declare_all(checker, declarations, 0);
    checker->at.scope = block;
    for (uint32_t i = first; i < scope->symbols.count; i++)
        ARRAY_PUSH(checker->arena, &block->symbols, scope->symbols.items[i]);
}

void record_declare_members(Checker *checker, Symbol *type) {
    TypeNode *node = type->declaration->type;
    if (node->kind != TYPE_NODE_RECORD) return;
    node->scope = scope_create(checker, SCOPE_RECORD, checker->at.scope);
    node->scope->type = type;
    declare_within(checker, node->scope, &node->members);
}

void record_declare_body(Checker *checker, const DeclNode *declaration) {
    const Symbol *type = scope_find(checker->at.scope, declaration->record.name);
    Scope *scope = type && type->kind == SYMBOL_TYPE ? type->declaration->type->scope : NULL;
    const Symbol *heading = scope && declaration->name.name ? scope_find(scope, declaration->name.name) : NULL;
    const char *record = declaration->record.name->text;
    if (heading && heading->kind == SYMBOL_ROUTINE && checker->at.scope->kind != SCOPE_RECORD) {
        Scope *block = checker->at.scope;
        checker->at.scope = scope;
        uint32_t count = scope->symbols.count;
        routine_declare(checker, declaration, false);
        checker->at.scope = block;
        /* It is no further member. */
        if (scope->symbols.count > count) ARRAY_PUSH(checker->arena, &block->symbols, ARRAY_POP(&scope->symbols));
    } else if (!scope) {
        diag_remedy(report(checker, DIAG_UNKNOWN_TYPE, declaration->record.span,
                           "there is no record or object '%s' in this block", record),
                    "a method's body stands in the same program, unit or routine as its type");
    } else if (declaration->name.name) {
        diag_remedy(report(checker, DIAG_BAD_HEADING, declaration->name.span, "'%s' has no method '%s'", record,
                           declaration->name.name->text),
                    "add its heading to the type, after the fields");
    }
}

void record_inherit(Checker *checker, Type *record, TypeNode *parent_node) {
    Type *parent = check_type(checker, parent_node);
    if (parent->kind != TYPE_RECORD && parent->kind != TYPE_ERROR)
        diag_remedy(report(checker, DIAG_BAD_TYPE, parent_node->span, "an object cannot inherit from %s",
                           describe(checker, parent)),
                    "name another object");
    if (parent->kind != TYPE_RECORD) return;
    record->parent = parent;
    record->size = parent->size;
    record->has_variants = parent->has_variants;
    ARRAY_FOR (each, &parent->fields->symbols) {
        Symbol *member = *each;
        bool is_hidden = scope_find(record->fields, member->name);
        if (!is_hidden)
            table_add(checker->arena, &record->fields->table, &member->name->key, sizeof member->name->key, member);
        if (member->kind == SYMBOL_FIELD) ARRAY_PUSH(checker->arena, &record->field_group->fields, member);
        if (!is_hidden || member->kind == SYMBOL_FIELD) ARRAY_PUSH(checker->arena, &record->fields->symbols, member);
    }
}

static bool suits_property(const Symbol *accessor, const Type *signature, bool writes) {
    if (accessor->kind == SYMBOL_FIELD)
        return !signature->members.count && type_same(accessor->type, signature->element);
    for (; accessor && accessor->kind == SYMBOL_ROUTINE; accessor = accessor->next_overload) {
        const Type *type = accessor->type;
        if (type->kind == TYPE_ERROR) return true;
        if (type->members.count == signature->members.count + writes &&
            type_same(writes ? ARRAY_LAST(&type->members)->type : type->element, signature->element))
            return true;
    }
    return false;
}

static Symbol *find_accessor(Checker *checker, Symbol *property, const ExprNode *node, const Type *signature,
                             bool writes) {
    if (!node || !node->name.name) return NULL;
    Symbol *accessor = scope_find(property->scope, node->name.name);
    if (accessor) symbol_use(checker, accessor, node->span);
    if (accessor && suits_property(accessor, signature, writes)) return accessor;
    property->type = checker->types.error;
    if (!accessor)
        report_unknown(checker, DIAG_UNKNOWN_FIELD, "field or method", node->name, property->scope);
    else
        diag_remedy(report(checker, DIAG_TYPE_MISMATCH, node->span, "'%s' does not suit the property '%s'",
                           accessor->name->text, property->name->text),
                    writes ? "name a field of its type, or a procedure that takes its indexes and then its value"
                           : "name a field of its type, or a function that takes its indexes and gives its value");
    return NULL;
}

void property_resolve(Checker *checker, Symbol *property) {
    const DeclNode *declaration = property->declaration;
    symbol_resolve(checker, property->scope->type);
    const Type *signature = check_type(checker, declaration->type);
    resolve_open_pointers(checker);
    if (signature->kind == TYPE_ERROR) return;
    property->type = signature->element;
    property->reader = find_accessor(checker, property, declaration->value, signature, false);
    property->writer = find_accessor(checker, property, declaration->address, signature, true);
}
