/* Which declaration a name means. */
#include <string.h>

#include "compiler/check/checker.h"

Scope *scope_create(Checker *checker, ScopeKind kind, Scope *parent) {
    Scope *scope = ARENA_NEW(checker->arena, Scope);
    scope->kind = kind;
    scope->parent = parent;
    return scope;
}

Symbol *scope_find(const Scope *scope, const Name *name) {
    return table_find(&scope->table, &name->key, sizeof name->key);
}

void scope_add(Checker *checker, Scope *scope, Symbol *symbol) {
    const Symbol *earlier = scope_find(scope, symbol->name);
    symbol->scope = scope;
    ARRAY_PUSH(checker->arena, &scope->symbols, symbol);
    if (!earlier) {
        table_add(checker->arena, &scope->table, &symbol->name->key, sizeof symbol->name->key, symbol);
        return;
    }
    DiagKind kind = scope->kind == SCOPE_RECORD                                          ? DIAG_DUPLICATE_FIELD
                    : symbol->enumeration && symbol->enumeration == earlier->enumeration ? DIAG_DUPLICATE_MEMBER
                                                                                         : DIAG_DUPLICATE_NAME;
    Diag *diag = report(checker, kind, symbol->span, "'%s' is declared twice", symbol->name->text);
    diag_note(diag, earlier->span, "first declared here");
    diag_remedy(diag, "rename one of them%s",
                symbol->name == earlier->name ? "" : ": letter case does not tell names apart");
}

const Name *name_of(Checker *checker, const char *text) {
    return names_intern(&checker->syntax->names, text, strlen(text));
}

Symbol *symbol_create(Checker *checker, SymbolKind kind, Identifier name, Type *type) {
    Symbol *symbol = ARENA_NEW(checker->arena, Symbol);
    *symbol = (Symbol){.kind = kind,
                       .state = SYMBOL_RESOLVED,
                       .id = checker->program->symbol_count++,
                       .span = name.span,
                       .type = type};
    symbol->name = name.name ? name.name : name_of(checker, "?");
    symbol->scope = checker->at.scope;
    symbol->module = checker->at.module;
    symbol->owner = checker->at.routine;
    if (checker->syntax->is_editing) ARRAY_PUSH(checker->arena, &checker->program->notes.symbols, symbol);
    return symbol;
}

static Symbol *find_kind(const Scope *scope, const Name *name, LookupKind kind) {
    Symbol *symbol = scope_find(scope, name);
    return symbol && (kind == LOOKUP_ANY || symbol->kind == SYMBOL_TYPE) ? symbol : NULL;
}

static Symbol *find_exported(const Module *unit, const Name *name, LookupKind kind) {
    Symbol *symbol = unit ? find_kind(unit->scope, name, kind) : NULL;
    return symbol && symbol->is_exported ? symbol : NULL;
}

static Symbol *find_outside(Checker *checker, const Name *name, LookupKind kind) {
    const Module *module = checker->at.module;
    for (uint32_t i = module->uses.count; i--;) {
        Symbol *symbol = find_exported(module->uses.items[i], name, kind);
        if (symbol) return symbol;
    }
    Symbol *symbol = find_exported(checker->program->system, name, kind);
    if (!symbol) symbol = find_kind(checker->universe, name, kind);
    return symbol && type_is_any_integer(symbol->type) && !module->is_library ? NULL : symbol;
}

static Symbol *find_unit(Checker *checker, const Name *name) {
    const Module *module = checker->at.module;
    ARRAY_FOR (unit, &module->uses)
        if ((*unit)->symbol->name->key == name->key) return (*unit)->symbol;
    if (name_is(name, checker->extension->unit_name) || name_is(name, "system"))
        module = module_load(checker, (Identifier){.name = name}, true);
    return module && module->symbol->name->key == name->key ? module->symbol : NULL;
}

static void add_overloads(Checker *checker, Symbols *list, Symbol *first) {
    if (!first || first->kind != SYMBOL_ROUTINE || (list->count && first == list->items[0])) return;
    symbol_resolve(checker, first);
    for (; first; first = first->next_overload) ARRAY_PUSH(checker->arena, list, first);
}

Symbols lookup_overloads(Checker *checker, Symbol *first) {
    Symbols list = {0};
    Expr *with;
    add_overloads(checker, &list, first);
    const Symbol *record = symbol_record(first);
    for (const Type *parent = record ? record->type->parent : NULL;
         parent && symbol_attribute(first, ATTRIBUTE_OVERLOAD); parent = parent->parent)
        add_overloads(checker, &list, scope_find(parent->fields, first->name));
    if (record || !symbol_attribute(first, ATTRIBUTE_OVERLOAD) ||
        lookup(checker, first->name, LOOKUP_ANY, (Switches){0}, &with) != first)
        return list;
    for (const Scope *scope = checker->at.scope; scope; scope = scope->parent)
        if (scope->kind != SCOPE_WITH) add_overloads(checker, &list, scope_find(scope, first->name));
    const Module *module = checker->at.module;
    for (uint32_t i = module->uses.count; i--;)
        add_overloads(checker, &list, find_exported(module->uses.items[i], first->name, LOOKUP_ANY));
    add_overloads(checker, &list, find_exported(checker->program->system, first->name, LOOKUP_ANY));
    return list;
}

/* `Floor`, `Round` and `Power` are also a game's words, so one that the program declares wins, even from below. */
static bool is_fraction_word(const Symbol *symbol) {
    if (!symbol || symbol->declaration) return false;
    return symbol->kind == SYMBOL_INTRINSIC ? symbol->intrinsic >= INTRINSIC_TRUNC && symbol->intrinsic <= INTRINSIC_PI
                                            : symbol->kind == SYMBOL_TYPE && symbol->type->kind == TYPE_FIXED;
}

/* As in any Pascal, a name means what is declared above it. Where nothing is, it may mean what is declared below. */
Symbol *lookup(Checker *checker, const Name *name, LookupKind kind, Switches switches, Expr **with) {
    Symbol *below = NULL, *result = NULL;
    for (const Scope *scope = checker->at.scope; scope; scope = scope->parent) {
        Symbol *symbol = find_kind(scope->kind == SCOPE_WITH ? scope->record->type->fields : scope, name, kind);
        bool is_out_of_sight =
            symbol && (scope->kind == SCOPE_WITH ? !member_is_visible(checker, symbol)
                                                 : scope->kind == SCOPE_RECORD && symbol->kind != SYMBOL_CONSTANT &&
                                                       symbol->kind != SYMBOL_TYPE);
        if (is_out_of_sight) continue;
        if (symbol && scope->kind == SCOPE_WITH) {
            *with = scope->record;
            return symbol;
        }
        if (symbol &&
            (symbol->is_parameter || kind == LOOKUP_POINTER_TARGET || symbol->declaration->order < checker->at.order))
            return symbol;
        if (!below) below = symbol;
        const Routine *routine = scope->routine;
        if (!result && kind == LOOKUP_ANY && routine && routine->result &&
            (name_is(name, "result") || name->key == routine->result->name->key))
            result = routine->result;
        if (result && !switches.is_nsp) return result;
    }
    /* A routine declared below beats one of the library's. In nsp mode any name does, since 0.5 had no `Move` or
     * `Result`. */
    if (below && (switches.is_nsp || below->kind == SYMBOL_ROUTINE) && below->state != SYMBOL_RESOLVING) return below;
    Symbol *outside = result ? result : find_outside(checker, name, kind);
    if (below && below->state != SYMBOL_RESOLVING && is_fraction_word(outside)) return below;
    return outside ? outside : below ? below : kind == LOOKUP_ANY ? find_unit(checker, name) : NULL;
}

void symbol_use(Checker *checker, Symbol *symbol, Span span) {
    symbol_resolve(checker, symbol);
    const Routine *routine = checker->at.routine;
    if (!routine || symbol != routine->symbol) symbol->is_used = true;
    if (!checker->at.module->is_library && span.file)
        ARRAY_PUSH(checker->arena, &checker->program->references, (Reference){span, symbol});
}
