/* Constants, types and variables. All of a block's names are entered first; each is worked out when first needed. */
#include "compiler/check/checker.h"
#include "hardware/memory_map.h"

static Symbol *declare(Checker *checker, SymbolKind kind, const DeclNode *declaration, const TypeNode *enumeration,
                       bool is_exported) {
    Symbol *symbol = symbol_create(checker, kind, declaration->name, checker->types.error);
    symbol->state = kind == SYMBOL_LABEL ? SYMBOL_RESOLVED : SYMBOL_UNRESOLVED;
    symbol->declaration = declaration;
    symbol->enumeration = enumeration;
    symbol->is_exported = is_exported;
    if (declaration->name.name) scope_add(checker, checker->at.scope, symbol);
    return symbol;
}

static void declare_members(Checker *checker, const TypeNode *type, bool is_exported);

static void declare_members_of_fields(Checker *checker, const FieldList *list, bool is_exported) {
    for (uint32_t i = 0; i < list->fields.count; i++)
        if (!i || list->fields.items[i]->type != list->fields.items[i - 1]->type)
            declare_members(checker, list->fields.items[i]->type, is_exported);
    ARRAY_FOR (variant, &list->variants) declare_members_of_fields(checker, variant, is_exported);
}

/* An enumeration's members belong to the block, however deep in a type it stands. */
static void declare_members(Checker *checker, const TypeNode *type, bool is_exported) {
    for (; type; type = type->element) {
        if (type->kind == TYPE_NODE_ENUM) {
            ARRAY_FOR (member, &type->members)
                if (!(*member)->switches.scopes_enums) declare(checker, SYMBOL_CONSTANT, *member, type, is_exported);
        }
        declare_members(checker, type->index, is_exported);
        declare_members_of_fields(checker, &type->fields, is_exported);
    }
}

void declare_all(Checker *checker, const DeclNodes *declarations, uint32_t exported_count) {
    for (uint32_t i = 0; i < declarations->count; i++) {
        const DeclNode *declaration = declarations->items[i];
        bool is_exported = i < exported_count;
        if (declaration->kind == DECL_ROUTINE) {
            if (declaration->record.name)
                record_declare_body(checker, declaration);
            else
                routine_declare(checker, declaration, is_exported);
            continue;
        }
        SymbolKind kind = declaration->kind == DECL_CONSTANT   ? SYMBOL_CONSTANT
                          : declaration->kind == DECL_TYPE     ? SYMBOL_TYPE
                          : declaration->kind == DECL_LABEL    ? SYMBOL_LABEL
                          : declaration->kind == DECL_PROPERTY ? SYMBOL_PROPERTY
                                                               : SYMBOL_VARIABLE;
        Symbol *symbol = declare(checker, kind, declaration, NULL, is_exported);
        if (kind == SYMBOL_TYPE) record_declare_members(checker, symbol);
        if (!i || declaration->type != declarations->items[i - 1]->type)
            declare_members(checker, declaration->type, is_exported);
    }
}

static Type *check_declared_type(Checker *checker, TypeNode *node) {
    Type *type = check_type(checker, node);
    resolve_open_pointers(checker);
    return type;
}

/* A constant may be declared with one of the types that no variable can have. */
static bool names_real(Checker *checker, const TypeNode *node) {
    const ExprNode *name = node && node->kind == TYPE_NODE_NAME && node->low->kind == NODE_NAME ? node->low : NULL;
    Expr *with;
    return name && name_is_among(name->name.name, "real single double extended") &&
           !lookup(checker, name->name.name, LOOKUP_TYPE, name->switches, &with);
}

/* In `A: array of byte = (1, 2, 3)`, the list gives the bounds. */
static Type *check_constant_type(Checker *checker, const DeclNode *declaration) {
    const ExprNode *list = declaration->value;
    if (declaration->type->kind != TYPE_NODE_OPEN_ARRAY || list->kind != NODE_LIST || !list->items.count)
        return check_declared_type(checker, declaration->type);
    Type *element = check_declared_type(checker, declaration->type->element);
    if (element->kind == TYPE_ERROR) return element;
    if ((uint64_t)list->items.count * element->size > TYPE_SIZE_LIMIT)
        return refuse_type_size(checker, list->span, (int64_t)list->items.count * element->size);
    return type_array_of(checker->arena, (Range){0, list->items.count - 1}, element);
}

static void resolve_constant(Checker *checker, Symbol *symbol) {
    const ExprNode *node = symbol->declaration->value;
    bool is_real = names_real(checker, symbol->declaration->type);
    Type *type = symbol->declaration->type && !is_real ? check_constant_type(checker, symbol->declaration) : NULL;
    bool may_change = type && symbol->declaration->switches.writes_constants;
    if (type && type->kind != TYPE_ERROR &&
        (may_change || (!type_is_ordinal(type) && type->kind != TYPE_SET && type->kind != TYPE_FIXED))) {
        symbol->kind = SYMBOL_VARIABLE;
        symbol->is_read_only = !may_change;
        /* In a routine too, it keeps its value from call to call. */
        if (may_change) symbol->owner = NULL;
        symbol->type = type;
        symbol->state = SYMBOL_RESOLVED; /* It may hold its own address. */
        symbol->data = check_initializer(checker, node, type);
        return;
    }
    if (type && type->kind == TYPE_ERROR) return;
    while (node->kind == NODE_LIST && node->items.count == 1) node = node->items.items[0];
    Expr *value = type ? check_as(checker, node, type) : (is_real ? check_any_number : check_value)(checker, node);
    double real;
    if (is_real && real_value_of(value, &real)) value = expr_real(checker, real, node->span);
    if (checker->extension->define_constant(checker, symbol, value)) return;
    if (!expr_failed(value) && !expr_is_constant(value)) {
        diag_remedy(report(checker, DIAG_NOT_CONSTANT, node->span, "this is not known until the program runs"),
                    "a constant is made of literals and other constants: declare '%s' under 'var' instead",
                    symbol->name->text);
        return;
    }
    value->is_untyped &= !type;
    symbol->value = value;
    symbol->type = value->type;
}

static void resolve_type(Checker *checker, Symbol *symbol) {
    checker->resolving_types++;
    Type *type = check_type(checker, symbol->declaration->type);
    checker->resolving_types--;
    if (type_is_ordinal(type) &&
        (symbol_attribute(symbol, ATTRIBUTE_DISTINCT) || symbol_attribute(symbol, ATTRIBUTE_OPAQUE)))
        type = type_ordinal(checker->arena, TYPE_DISTINCT, NULL, type_range(type));
    if (!type->name) {
        type->name = symbol->name->text;
        type->named = symbol;
    }
    symbol->type = type;
    symbol->state = SYMBOL_RESOLVED;
    resolve_open_pointers(checker);
}

static void place_variable(Checker *checker, Symbol *symbol, const ExprNode *node) {
    Expr *address = check_use(checker, node, USE_PLACE, NULL);
    if (expr_failed(address)) return;
    Symbol *root = expr_fixed_root(address, &(int64_t){0});
    if (root && root->state == SYMBOL_RESOLVING) return; /* It stands on itself, which has been reported. */
    if (root && (!root->is_read_only || root->is_parameter)) {
        symbol->alias = address;
        symbol->is_written = root->is_written = true;
        note_address_taken(address);
    } else if (address->kind == EXPR_CONSTANT && address->type->kind == TYPE_INTEGER && address->value >= 0 &&
               address->value + symbol->type->size <= UINT16_MAX + 1) {
        symbol->is_absolute = true;
        symbol->offset = (uint32_t)address->value;
        if (!symbol->module->is_library && symbol->offset < PRG_START)
            ARRAY_PUSH(checker->arena, &checker->absolute_variables, symbol);
    } else {
        diag_remedy(
            report(checker, DIAG_NOT_CONSTANT, node->span, "'%s' cannot stand at this address", symbol->name->text),
            "give a constant that puts all of it within $0000..$FFFF, or the name of another variable");
    }
}

static void resolve_variable(Checker *checker, Symbol *symbol) {
    const DeclNode *declaration = symbol->declaration;
    symbol->type = check_declared_type(checker, declaration->type);
    const Attribute *zero_page = symbol_attribute(symbol, ATTRIBUTE_ZERO_PAGE);
    symbol->needs_zero_page = zero_page && check_ordinal_constant(checker, zero_page->arguments.items[0])->value;
    if (declaration->address) place_variable(checker, symbol, declaration->address);
    symbol->state = SYMBOL_RESOLVED;
    if (declaration->value) symbol->data = check_initializer(checker, declaration->value, symbol->type);
}

static void report_circle(Checker *checker, const Symbol *symbol) {
    bool is_type = symbol->kind == SYMBOL_TYPE;
    Diag *diag = report(checker, is_type ? DIAG_RECURSIVE_TYPE : DIAG_CIRCULAR_DECLARATION, symbol->span,
                        is_type ? "'%s' contains itself" : "'%s' is defined in terms of itself", symbol->name->text);
    if (is_type)
        diag_remedy(diag, "to link values, use a pointer (^%s) or an index into an array", symbol->name->text);
    else
        diag_remedy(diag, "give it a value that does not depend on it");
}

void symbol_resolve(Checker *checker, Symbol *symbol) {
    if (symbol->state == SYMBOL_RESOLVING) report_circle(checker, symbol);
    if (symbol->state != SYMBOL_UNRESOLVED) return;
    Context outer = checker->at;
    checker->at = (Context){.module = symbol->module,
                            .scope = symbol->scope,
                            .routine = symbol->owner,
                            .order = symbol->declaration->order};
    symbol->state = SYMBOL_RESOLVING;
    if (enter_level(checker, symbol->span)) {
        attributes_attach(checker, symbol, &symbol->declaration->attributes);
        if (symbol->enumeration)
            check_type(checker, (TypeNode *)symbol->enumeration);
        else if (symbol->kind == SYMBOL_CONSTANT)
            resolve_constant(checker, symbol);
        else if (symbol->kind == SYMBOL_TYPE)
            resolve_type(checker, symbol);
        else if (symbol->kind == SYMBOL_VARIABLE)
            resolve_variable(checker, symbol);
        else if (symbol->kind == SYMBOL_PROPERTY)
            property_resolve(checker, symbol);
        else
            routine_resolve(checker, symbol);
    }
    checker->depth--;
    symbol->state = SYMBOL_RESOLVED;
    checker->at = outer;
}
