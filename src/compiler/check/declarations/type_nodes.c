/* Types as they are written, to types. */
#include <inttypes.h>

#include "compiler/check/checker.h"

enum { DIMENSION_LIMIT = 100 };

static Type *create(Checker *checker, Type value) { return arena_copy(checker->arena, &value, 1, sizeof value); }

static Type *refuse(Checker *checker, DiagKind kind, Span span, const char *message, const char *remedy) {
    diag_remedy(report(checker, kind, span, "%s", message), "%s", remedy);
    return checker->types.error;
}

static Type *check_type_name(Checker *checker, const ExprNode *node, LookupKind kind) {
    Expr *with;
    Symbol *symbol = NULL;
    if (!node->name.name) return checker->types.error;
    if (node->kind == NODE_FIELD) {
        const Expr *unit = check_use(checker, node->left, USE_ANY, NULL);
        if (unit->kind == EXPR_UNIT) symbol = find_export(checker, unit->symbol->module, node->name, DIAG_UNKNOWN_TYPE);
        if (unit->kind == EXPR_TYPE && unit->type->fields) symbol = scope_find(unit->type->fields, node->name.name);
        if (!symbol && (unit->kind == EXPR_UNIT || expr_failed(unit))) return checker->types.error;
    } else {
        symbol = lookup(checker, node->name.name, kind, node->switches, &with);
        if (!symbol && !lookup(checker, node->name.name, LOOKUP_ANY, node->switches, &with)) {
            report_unknown(checker, DIAG_UNKNOWN_TYPE, "type", node->name, NULL);
            return checker->types.error;
        }
    }
    if (!symbol || symbol->kind != SYMBOL_TYPE)
        return refuse(checker, DIAG_UNKNOWN_TYPE, node->span,
                      string_format(checker->arena, "'%s' is not a type", node->name.name->text),
                      "name a type, or give both ends of a range, as in 0..9");
    symbol_use(checker, symbol, node->name.span);
    return node->switches.long_strings && name_is(node->name.name, "string") && symbol->type == checker->types.string
               ? checker->types.long_string
               : symbol->type;
}

static Type *check_subrange(Checker *checker, const TypeNode *node) {
    Expr *low = check_ordinal_constant(checker, node->low), *high = check_ordinal_constant(checker, node->high);
    if (expr_failed(low) || expr_failed(high)) return checker->types.error;
    Type *base = low->type->base;
    if (base->kind != high->type->kind || (base->kind != TYPE_INTEGER && base != high->type->base))
        return refuse(checker, DIAG_BAD_BOUNDS, node->span, "the ends of this range have different types",
                      "give two numbers, two characters, or two members of one enumeration");
    if (low->value > high->value)
        return refuse(checker, DIAG_BAD_BOUNDS, node->span, "this range ends before it starts",
                      "put the lower end first");
    if (low->value < 0 && high->value > INT32_MAX)
        return refuse(checker, DIAG_BAD_BOUNDS, node->span, "this range needs over 32 bits",
                      "keep it within longint or longword");
    return type_ordinal(checker->arena, base->kind, base, (Range){low->value, high->value});
}

static Type *check_enumeration(Checker *checker, TypeNode *node) {
    Type *type = node->checked = type_ordinal(checker->arena, TYPE_ENUM, NULL, (Range){0, 0});
    int64_t value = 0;
    ARRAY_FOR (declaration, &node->members) {
        Identifier name = (*declaration)->name;
        Symbol *member = name.name ? scope_find(checker->at.scope, name.name) : NULL;
        /* That of a field belongs to the block around the record. */
        if (name.name && checker->at.scope->kind == SCOPE_RECORD && (!member || member->declaration != *declaration))
            member = scope_find(checker->at.scope->parent, name.name);
        if (!member || member->declaration != *declaration)
            member = symbol_create(checker, SYMBOL_CONSTANT, name, type);
        if (member->state == SYMBOL_UNRESOLVED) attributes_attach(checker, member, &(*declaration)->attributes);
        member->state = SYMBOL_RESOLVING;
        if ((*declaration)->value) {
            checker->at.order = (*declaration)->order;
            value = check_ordinal_constant(checker, (*declaration)->value)->value;
        }
        if (value > INT32_MAX)
            return refuse(checker, DIAG_BAD_BOUNDS, name.span, "this member's number is too large",
                          "keep it within longint");
        type->low = type->members.count ? MIN(type->low, value) : value;
        type->high = type->members.count ? MAX(type->high, value) : value;
        member->type = type;
        member->value = expr_constant(checker, type, value++, name.span);
        member->state = SYMBOL_RESOLVED;
        ARRAY_PUSH(checker->arena, &type->members, member);
    }
    type->size = range_size(type_range(type));
    return type;
}

static Type *check_string_type(Checker *checker, const TypeNode *node) {
    const Expr *capacity = check_ordinal_constant(checker, node->high);
    if (expr_failed(capacity)) return checker->types.error;
    if (capacity->type->kind != TYPE_INTEGER || capacity->value < 1 || capacity->value > STRING_CAPACITY_LIMIT)
        return refuse(checker, DIAG_BAD_BOUNDS, node->high->span, "a string holds 1 to 255 characters",
                      "for more, use an array of char");
    return type_string(checker->arena, &checker->types, capacity->value);
}

Type *refuse_type_size(Checker *checker, Span span, int64_t size) {
    return refuse(
        checker, DIAG_TYPE_TOO_LARGE, span,
        string_format(checker->arena, "this type takes %" PRId64 " bytes, and the limit is %d", size, TYPE_SIZE_LIMIT),
        "make it smaller: the console has 2,048 bytes of RAM");
}

static Type *check_array(Checker *checker, const TypeNode *node) {
    Type *index = check_type(checker, node->index), *element = check_type(checker, node->element);
    if (index->kind == TYPE_ERROR || element->kind == TYPE_ERROR) return checker->types.error;
    if (!type_is_ordinal(index))
        return refuse(checker, DIAG_BAD_BOUNDS, node->index->span, "an array cannot be indexed by this type",
                      "give a range such as 0..9, an enumeration, char or boolean");
    uint32_t dimensions = 0;
    for (const Type *inner = element; inner->kind == TYPE_ARRAY; inner = inner->element) dimensions++;
    if (dimensions >= DIMENSION_LIMIT)
        return refuse(checker, DIAG_NESTED_TOO_DEEPLY, node->span, "this array has over 100 dimensions", "use fewer");
    int64_t size = (index->high - index->low + 1) * MAX(element->size, 1U);
    return size > TYPE_SIZE_LIMIT ? refuse_type_size(checker, node->span, size)
                                  : type_array(checker->arena, index, element);
}

static void check_variant_labels(Checker *checker, const FieldList *variant, FieldGroup *group) {
    ARRAY_FOR (label, &variant->labels) {
        bool is_range = (*label)->kind == NODE_RANGE;
        int64_t low = check_ordinal_constant(checker, is_range ? (*label)->left : *label)->value;
        ARRAY_PUSH(checker->arena, &group->labels,
                   (Range){low, is_range ? check_ordinal_constant(checker, (*label)->right)->value : low});
    }
}

/* Returns the offset after them. */
static int64_t place_fields(Checker *checker, Type *record, const FieldList *list, FieldGroup *group, int64_t offset) {
    ARRAY_FOR (declaration, &list->fields) {
        Symbol *field =
            symbol_create(checker, SYMBOL_FIELD, (*declaration)->name, check_type(checker, (*declaration)->type));
        field->declaration = *declaration;
        field->offset = (uint32_t)offset;
        offset += field->type->size;
        attributes_attach(checker, field, &(*declaration)->attributes);
        ARRAY_PUSH(checker->arena, &group->fields, field);
        if ((*declaration)->name.name) scope_add(checker, record->fields, field);
    }
    if (list->has_tag) group->tag = ARRAY_LAST(&group->fields);
    int64_t end = offset;
    ARRAY_FOR (variant, &list->variants) {
        FieldGroup inner = {0};
        if (list->has_tag) check_variant_labels(checker, variant, &inner);
        int64_t variant_end = place_fields(checker, record, variant, &inner, offset);
        ARRAY_PUSH(checker->arena, &group->variants, inner);
        end = MAX(end, variant_end);
        record->has_variants = true;
    }
    group->variants_start = (uint32_t)offset;
    group->end = (uint32_t)end;
    return end;
}

static Type *check_record(Checker *checker, const TypeNode *node) {
    Type *type =
        create(checker, (Type){.kind = TYPE_RECORD,
                               .fields = node->scope ? node->scope : scope_create(checker, SCOPE_RECORD, NULL)});
    if (node->members.count && !node->scope)
        return refuse(checker, DIAG_BAD_TYPE, node->members.items[0]->span,
                      "only a record that has a name can have this", "declare the record under 'type'");
    type->field_group = ARENA_NEW(checker->arena, FieldGroup);
    if (node->element) record_inherit(checker, type, node->element);
    Context outer = checker->at;
    /* The fields see the record's own constants and types. */
    if (node->members.count) checker->at.scope = node->scope;

    int64_t size = place_fields(checker, type, &node->fields, type->field_group, type->size);
    checker->at = outer;
    ARRAY_FOR (member, &type->fields->symbols)
        if ((*member)->kind == SYMBOL_FIELD) ARRAY_PUSH(checker->arena, &type->members, *member);
    type->size = (uint32_t)size;
    return size > TYPE_SIZE_LIMIT ? refuse_type_size(checker, node->span, size) : type;
}

static Type *check_set_type(Checker *checker, const TypeNode *node) {
    Type *element = check_type(checker, node->element);
    if (element->kind == TYPE_ERROR) return element;
    if (!type_is_ordinal(element) || !range_within(type_range(element), (Range){0, UINT8_MAX}))
        return refuse(checker, DIAG_BAD_TYPE, node->element->span,
                      "the members of a set are ordinal values from 0 to 255",
                      "use byte, char, an enumeration or a range of one of them");
    return type_set(checker->arena, element, type_range(element));
}

static Type *check_pointer(Checker *checker, const TypeNode *node) {
    if (node->element->kind != TYPE_NODE_NAME) return type_pointer(checker->arena, check_type(checker, node->element));
    Type *type = type_pointer(checker->arena, checker->types.error);
    ARRAY_PUSH(checker->arena, &checker->open_pointers, (OpenPointer){type, node->element, checker->at});
    return type;
}

/* A pointer's target may be the very type that holds the pointer, so it waits until no type is half made. */
void resolve_open_pointers(Checker *checker) {
    Context outer = checker->at;
    while (!checker->resolving_types && checker->open_pointers.count) {
        OpenPointer open = ARRAY_POP(&checker->open_pointers);
        checker->at = open.at;
        checker->resolving_types++;
        Type *target = check_type_name(checker, open.target->low, LOOKUP_POINTER_TARGET);
        open.pointer->element = target->is_open ? checker->types.string : target;
        checker->resolving_types--;
    }
    checker->at = outer;
}

static Type *check_parameter_type(Checker *checker, TypeNode *node) {
    if (!node) return checker->types.none;
    if (node->kind == TYPE_NODE_NAME) return check_type_name(checker, node->low, LOOKUP_TYPE);
    if (node->kind != TYPE_NODE_OPEN_ARRAY) return check_type(checker, node);
    return create(checker, (Type){.kind = TYPE_OPEN_ARRAY,
                                  .high = INT16_MAX,
                                  .index = checker->types.smallint,
                                  .element = check_type(checker, node->element)});
}

static Symbol *check_parameter(Checker *checker, const DeclNode *node, const Symbol *previous) {
    Symbol *parameter = symbol_create(checker, SYMBOL_VARIABLE, node->name, check_parameter_type(checker, node->type));
    parameter->declaration = node;
    parameter->is_parameter = true;
    parameter->passing = node->passing;
    parameter->is_read_only = node->passing == PASS_CONST;
    if (parameter->type->is_open && node->passing < PASS_VAR) parameter->type = checker->types.string;
    attributes_attach(checker, parameter, &node->attributes);
    if (node->value) {
        Expr *value = parameter->value = check_as(checker, node->value, parameter->type);
        if (!expr_failed(value) && (!expr_is_constant(value) || node->passing >= PASS_VAR))
            refuse(checker, DIAG_NOT_CONSTANT, node->value->span,
                   "a default is a constant, for a parameter that is not 'var' or 'out'",
                   "remove it, and pass the value in each call");
    } else if (previous && previous->value) {
        refuse(checker, DIAG_BAD_HEADING, node->name.span, "this parameter follows one with a default, and has none",
               "put the parameters with defaults last");
    }
    return parameter;
}

Type *check_signature(Checker *checker, const TypeNode *node) {
    Type *type =
        create(checker, (Type){.kind = TYPE_ROUTINE, .size = checker->types.pointer->size, .high = UINT16_MAX});
    ARRAY_FOR (parameter, &node->members)
        ARRAY_PUSH(checker->arena, &type->members,
                   check_parameter(checker, *parameter, type->members.count ? ARRAY_LAST(&type->members) : NULL));
    type->element = node->element ? check_type(checker, node->element) : checker->types.none;
    return type;
}

static Type *check_new_type(Checker *checker, TypeNode *node) {
    switch (node->kind) {
    case TYPE_NODE_ERROR: break;
    case TYPE_NODE_NAME: {
        Type *type = check_type_name(checker, node->low, LOOKUP_TYPE);
        return type->is_open ? checker->types.string : type;
    }
    case TYPE_NODE_SUBRANGE: return check_subrange(checker, node);
    case TYPE_NODE_ENUM: return check_enumeration(checker, node);
    case TYPE_NODE_STRING: return check_string_type(checker, node);
    case TYPE_NODE_ARRAY: return check_array(checker, node);
    case TYPE_NODE_RECORD: return check_record(checker, node);
    case TYPE_NODE_SET: return check_set_type(checker, node);
    case TYPE_NODE_POINTER: return check_pointer(checker, node);
    case TYPE_NODE_ROUTINE: return check_signature(checker, node);
    case TYPE_NODE_OPEN_ARRAY:
        return refuse(checker, DIAG_NOT_SUPPORTED, node->span,
                      "there is no heap, so only a parameter can be an array with no bounds",
                      "give it the most that it will need, as in array[0..99], and keep a count beside it");
    }
    return checker->types.error;
}

Type *check_type(Checker *checker, TypeNode *node) {
    if (node->checked) return node->checked;
    Type *type = enter_level(checker, node->span) ? check_new_type(checker, node) : checker->types.error;
    checker->depth--;
    return node->checked = type;
}
