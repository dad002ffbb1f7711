#include "compiler/check/query.h"

#include <string.h>

#include "compiler/check/checker.h"

Symbol *query_resolve(Checker *checker, Symbol *symbol) {
    if (symbol) symbol_resolve(checker, symbol);
    return symbol;
}

Symbol *query_name(Checker *checker, Viewpoint viewpoint, const Name *name) {
    Context outer = checker->at;
    checker->at = (Context){.module = viewpoint.module,
                            .scope = viewpoint.scope,
                            .order = (uint32_t)(viewpoint.token - viewpoint.module->node->tokens)};
    Expr *with;
    Symbol *symbol = query_resolve(checker, lookup(checker, name, LOOKUP_ANY, viewpoint.token->switches, &with));
    checker->at = outer;
    return symbol;
}

typedef struct {
    Checker *checker;
    Viewpoint viewpoint;
    Table seen;
    Symbols found;
} Survey;

/* A name is offered as what lookup makes of it here, since an inner declaration may hide the one that was met. */
static void survey_name(Survey *survey, const Name *name) {
    /* The name of an operator has a space. */
    if (table_find(&survey->seen, &name->key, sizeof name->key) || strchr(name->text, ' ')) return;
    table_add(survey->checker->arena, &survey->seen, &name->key, sizeof name->key, survey);
    Symbol *symbol = query_name(survey->checker, survey->viewpoint, name);
    if (symbol) ARRAY_PUSH(survey->checker->arena, &survey->found, symbol);
}

static void survey_scope(Survey *survey, const Scope *scope) {
    for (uint32_t i = 0; i < scope->symbols.count; i++) survey_name(survey, scope->symbols.items[i]->name);
    if (scope->routine && scope->routine->result) survey_name(survey, scope->routine->result->name);
}

Symbols query_visible(Checker *checker, Viewpoint viewpoint) {
    Survey survey = {.checker = checker, .viewpoint = viewpoint};
    for (const Scope *scope = viewpoint.scope; scope; scope = scope->parent)
        survey_scope(&survey, scope->kind == SCOPE_WITH ? scope->record->type->fields : scope);
    survey_name(&survey, name_of(checker, checker->extension->unit_name));
    ARRAY_FOR (unit, &viewpoint.module->uses) {
        survey_name(&survey, (*unit)->symbol->name);
        survey_scope(&survey, (*unit)->scope);
    }
    survey_scope(&survey, checker->universe);
    survey_scope(&survey, checker->program->system->scope);
    return survey.found;
}

static Symbols exports_of(Checker *checker, const Module *unit) {
    Symbols exports = {0};
    ARRAY_FOR (symbol, &unit->symbols)
        if ((*symbol)->is_exported && scope_find(unit->scope, (*symbol)->name) == *symbol)
            ARRAY_PUSH(checker->arena, &exports, *symbol);
    return exports;
}

void query_add_member(Checker *checker, Symbols *members, const char *name, Type *type) {
    Symbol *member = symbol_create(checker, SYMBOL_CONSTANT, (Identifier){.name = name_of(checker, name)}, type);
    ARRAY_PUSH(checker->arena, members, member);
}

Symbols query_undeclared_members(Checker *checker, const Name *name) {
    return checker->extension->list_members(checker, name, NULL);
}

static Symbols members_of(Checker *checker, const Type *record, Viewpoint viewpoint) {
    Context outer = checker->at;
    checker->at = (Context){.module = viewpoint.module, .scope = viewpoint.scope};
    for (const Scope *scope = viewpoint.scope; scope && !checker->at.routine; scope = scope->parent)
        checker->at.routine = scope->routine;
    Symbols members = {0};
    ARRAY_FOR (member, &record->fields->symbols)
        if (scope_find(record->fields, (*member)->name) == *member && member_is_visible(checker, *member) &&
            !strchr((*member)->name->text, ' '))
            ARRAY_PUSH(checker->arena, &members, query_resolve(checker, *member));
    checker->at = outer;
    return members;
}

Symbols query_members(Checker *checker, Viewpoint viewpoint, Symbol *symbol, const Type *type) {
    if (symbol && symbol->kind == SYMBOL_UNIT) return exports_of(checker, symbol->module);
    if (!type) return (Symbols){0};
    if (symbol && symbol->kind == SYMBOL_TYPE && type->kind != TYPE_RECORD)
        return type->kind == TYPE_ENUM ? type->base->members : (Symbols){0};
    if (type->kind == TYPE_POINTER) type = type->element;
    if (type->fields) {
        Symbols members = members_of(checker, type, viewpoint);
        if (!type->named) return members;
        Symbols more = checker->extension->list_members(checker, type->named->name, type->named);
        ARRAY_FOR (member, &more) ARRAY_PUSH(checker->arena, &members, *member);
        return members;
    }
    return symbol ? checker->extension->list_members(checker, symbol->name, symbol) : (Symbols){0};
}

const Symbol *query_first_overload(const Symbol *routine) {
    const Symbol *first = routine->scope ? scope_find(routine->scope, routine->name) : NULL;
    return first && first->kind == SYMBOL_ROUTINE ? first : routine;
}
