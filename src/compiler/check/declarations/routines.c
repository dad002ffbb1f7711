/* Procedures and functions: their headings, overloads and bodies. */
#include "compiler/check/checker.h"

/* An overload may have two headings: one in the interface or `forward`, and one above its body. */
enum { OVERLOAD_LIMIT = 200 };

void routine_declare(Checker *checker, const DeclNode *declaration, bool is_exported) {
    if (!declaration->name.name) return;
    Symbol *symbol = symbol_create(checker, SYMBOL_ROUTINE, declaration->name, checker->types.error);
    symbol->state = SYMBOL_UNRESOLVED;
    symbol->declaration = declaration;
    symbol->is_exported = is_exported;
    Symbol *last = scope_find(checker->at.scope, symbol->name);
    int count = 1;
    for (; last && last->next_overload; count++) last = last->next_overload;
    if (count >= OVERLOAD_LIMIT) {
        diag_remedy(report(checker, DIAG_DUPLICATE_NAME, symbol->span, "'%s' has over %d headings in one block",
                           symbol->name->text, OVERLOAD_LIMIT),
                    "give some of them another name");
        return;
    }
    if (!last || last->kind != SYMBOL_ROUTINE) {
        scope_add(checker, checker->at.scope, symbol);
        return;
    }
    last->next_overload = symbol;
    ARRAY_PUSH(checker->arena, &checker->at.scope->symbols, symbol);
}

static Routine *create_routine(Checker *checker, Symbol *symbol) {
    Routine *routine = symbol->routine = ARENA_NEW(checker->arena, Routine);
    *routine = (Routine){.id = checker->program->routines.count, .symbol = symbol, .parent = symbol->owner};
    ARRAY_PUSH(checker->arena, &checker->program->routines, routine);
    return routine;
}

Routine *routine_for_block(Checker *checker, const char *name, Span span) {
    Routine *routine =
        create_routine(checker, symbol_create(checker, SYMBOL_ROUTINE, (Identifier){name_of(checker, name), span},
                                              checker->types.none));
    routine->scope = checker->at.scope;
    return routine;
}

static bool same_parameters(const Type *a, const Type *b) {
    if (a->members.count != b->members.count) return false;
    for (uint32_t i = 0; i < a->members.count; i++)
        if (!type_same(a->members.items[i]->type, b->members.items[i]->type)) return false;
    return true;
}

/* The earlier heading that `symbol` repeats, if any. A body may leave out the parameters of its only heading. */
static Symbol *find_heading(Symbol *first, const Symbol *symbol) {
    for (Symbol *earlier = first; earlier != symbol; earlier = earlier->next_overload)
        if (same_parameters(earlier->type, symbol->type)) return earlier;
    bool is_bare = !symbol->declaration->type->members.count && !symbol->declaration->type->element;
    bool is_alone = first != symbol && first->next_overload == symbol && !symbol->next_overload;
    bool is_faulty = first->type->kind == TYPE_ERROR || symbol->type->kind == TYPE_ERROR;
    return is_alone && !first->routine->declaration && (is_bare || is_faulty || symbol->declaration->body) &&
                   !symbol_attribute(symbol, ATTRIBUTE_OVERLOAD)
               ? first
               : NULL;
}

static void join_heading(Checker *checker, Symbol *heading, Symbol *symbol) {
    const DeclNode *declaration = symbol->declaration;
    bool is_bare = !declaration->type->members.count && !declaration->type->element;
    if (heading->routine->declaration || !declaration->body) {
        Diag *diag = report(checker, DIAG_DUPLICATE_NAME, symbol->span, "'%s' is declared twice", symbol->name->text);
        diag_note(diag, heading->span, "first declared here");
        diag_remedy(diag, "rename one of them");
        return;
    }
    symbol->routine = heading->routine;
    symbol->routine->declaration = declaration;
    symbol->is_used = true;
    ARRAY_FOR (attribute, &symbol->attributes) ARRAY_PUSH(checker->arena, &heading->attributes, *attribute);
    if (is_bare || symbol->type->kind == TYPE_ERROR || heading->type->kind == TYPE_ERROR) return;
    if (!type_same(heading->type, symbol->type)) {
        Diag *diag = report(checker, DIAG_BAD_HEADING, symbol->span, "'%s' does not match its earlier heading",
                            symbol->name->text);
        diag_note(diag, heading->span, "declared here as %s", describe(checker, heading->type));
        diag_remedy(diag, "give both the same parameters and result");
        heading->type = checker->types.error;
        return;
    }
    for (uint32_t i = 0; i < heading->type->members.count; i++) {
        Symbol *parameter = heading->type->members.items[i];
        const Symbol *repeated = symbol->type->members.items[i];
        if (parameter->name->key == repeated->name->key) continue;
        parameter->name = repeated->name;
        parameter->span = repeated->span;
    }
}

static void add_self(Checker *checker, Symbol *method) {
    symbol_resolve(checker, method->scope->type);
    Symbol *self = method->routine->self = symbol_create(
        checker, SYMBOL_VARIABLE, (Identifier){name_of(checker, "Self"), method->span}, method->scope->type->type);
    self->is_parameter = true;
    self->passing = PASS_VAR;
    self->owner = method->routine;
}

static void add_overload(Checker *checker, const Symbol *first, Symbol *symbol) {
    const DeclNode *declaration = symbol->declaration;
    create_routine(checker, symbol)->declaration = declaration->body ? declaration : NULL;
    if (symbol_record(symbol) && !declaration->is_static) add_self(checker, symbol);
    if (declaration->record.name) {
        diag_remedy(report(checker, DIAG_BAD_HEADING, symbol->span, "'%s' has no heading with these parameters in '%s'",
                           symbol->name->text, declaration->record.name->text),
                    "give the body and one of the headings the same parameters");
    }
    if (declaration->is_function && symbol->type->kind == TYPE_ROUTINE && !declaration->type->element) {
        diag_remedy(
            report(checker, DIAG_SYNTAX, symbol->span, "the function '%s' has no result type", symbol->name->text),
            "add one, as in 'function %s: byte;', or make it a procedure", symbol->name->text);
        symbol->type = checker->types.error;
    }
    if (symbol != first && declaration->switches.is_nsp && !symbol_attribute(symbol, ATTRIBUTE_OVERLOAD)) {
        Diag *diag = report(checker, DIAG_DUPLICATE_NAME, symbol->span, "'%s' is declared twice", symbol->name->text);
        diag_note(diag, first->span, "first declared here");
        diag_remedy(diag, "rename one of them, or mark both with 'overload;'");
    }
}

/* Resolves all that share the name. Afterwards the chain holds one symbol for each routine. */
void routine_resolve(Checker *checker, Symbol *symbol) {
    Symbol *first = scope_find(symbol->scope, symbol->name);
    if (first->kind != SYMBOL_ROUTINE || first->state == SYMBOL_RESOLVED) first = symbol;
    for (Symbol **link = &first; *link;) {
        Symbol *next = *link;
        checker->at.order = next->declaration->order;
        if (next != symbol) attributes_attach(checker, next, &next->declaration->attributes);
        if (next->declaration->record.name) symbol_use(checker, next->scope->type, next->declaration->record.span);
        next->type = check_type(checker, next->declaration->type);
        resolve_open_pointers(checker);
        next->state = SYMBOL_RESOLVED;
        Symbol *heading = find_heading(first, next);
        if (heading) {
            join_heading(checker, heading, next);
            *link = next->next_overload;
        } else {
            add_overload(checker, first, next);
            link = &next->next_overload;
        }
    }
    for (const Symbol *next = first; next; next = next->next_overload)
        if (!next->routine->declaration && !next->module->node->has_syntax_error)
            diag_remedy(
                report(checker, DIAG_BAD_HEADING, next->span, "'%s' is announced, but has no body", next->name->text),
                "%s",
                symbol_record(next) ? string_format(checker->arena, "write it below the type, as '%s.%s'",
                                                    symbol_record(next)->name->text, next->name->text)
                                    : "write it further down, with the same heading");
}

void routine_reach(Checker *checker, Routine *routine) {
    /* The proof reads a routine's meter even if no code does. */
    const Attribute *metered = symbol_attribute(routine->symbol, ATTRIBUTE_METERED);
    if (metered)
        symbol_resolve(checker, scope_find(routine->symbol->module->scope, metered->arguments.items[0]->name.name));
    if (routine->is_reached) return;
    routine->is_reached = true;
    ARRAY_PUSH(checker->arena, &checker->pending, routine);
}

void routines_check_pending(Checker *checker) {
    while (checker->pending.count) routine_check(checker, ARRAY_POP(&checker->pending));
}

/* A method's body stands as if inside `with Self do`. */
static Scope *scope_around(Checker *checker, const Symbol *routine) {
    if (!symbol_record(routine)) return routine->scope;
    Type *record = routine->scope->type->type;
    Scope *scope = scope_create(checker, SCOPE_WITH, routine->scope->parent);
    scope->record = expr_create(checker, EXPR_TYPE, record, routine->span);
    return scope;
}

static void open_scope(Checker *checker, Routine *routine) {
    const Symbol *symbol = routine->symbol;
    checker->at.scope = routine->scope = scope_create(checker, SCOPE_ROUTINE, scope_around(checker, symbol));
    routine->scope->routine = routine;
    routine->parameters = symbol->type->members;
    ARRAY_FOR (parameter, &routine->parameters) {
        (*parameter)->owner = routine;
        scope_add(checker, routine->scope, *parameter);
    }
    if (symbol->type->element->kind != TYPE_VOID) {
        routine->result = symbol_create(checker, SYMBOL_VARIABLE,
                                        (Identifier){name_of(checker, "Result"), symbol->span}, symbol->type->element);
        routine->result->is_result = true;
    }
    if (routine->self) scope_add(checker, routine->scope, routine->self);
    if (routine->result && routine->declaration->result_name.name)
        routine->result->name = routine->declaration->result_name.name;
    uint32_t first_local = routine->scope->symbols.count;
    declare_all(checker, &routine->declaration->locals, 0);
    for (uint32_t i = first_local; i < routine->scope->symbols.count; i++) {
        Symbol *local = routine->scope->symbols.items[i];
        symbol_resolve(checker, local);
        if (local->kind == SYMBOL_VARIABLE && local->owner && !local->is_read_only)
            ARRAY_PUSH(checker->arena, &routine->locals, local);
        if (local->routine && local->routine->declaration == local->declaration) routine_check(checker, local->routine);
    }
}

void routine_check(Checker *checker, Routine *routine) {
    Module *module = routine->symbol->module;
    const DeclNode *declaration = routine->declaration;
    const StmtNode *body = declaration                       ? declaration->body
                           : routine == module->body         ? module->node->body
                           : routine == module->finalization ? module->node->finalization
                                                             : NULL;
    if (routine->body || !body || routine->symbol->type->kind == TYPE_ERROR) return;
    if (symbol_record(routine->symbol)) symbol_resolve(checker, routine->symbol->scope->type);
    if (symbol_record(routine->symbol) && symbol_record(routine->symbol)->type->kind != TYPE_RECORD) return;
    Context outer = checker->at;
    uint32_t errors = checker->diags->error_count + checker->muted_errors;
    checker->at = (Context){.module = module, .scope = routine->scope, .routine = routine};
    routine->is_reached = true;
    if (declaration) open_scope(checker, routine);
    checker->at.order = declaration ? declaration->body_order : UINT32_MAX;
    routine->body = check_statement(checker, body);
    bool has_syntax_error = declaration ? declaration->has_syntax_error : module->node->has_syntax_error;
    if (!module->is_library && !has_syntax_error && errors == checker->diags->error_count + checker->muted_errors)
        check_flow(checker, routine);
    checker->at = outer;
}
