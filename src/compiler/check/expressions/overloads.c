/* Which arguments fit which parameters, and so which of several routines a call means. */
#include "compiler/check/checker.h"

uint32_t required_count(const Type *signature) {
    uint32_t count = 0;
    while (count < signature->members.count && !signature->members.items[count]->value) count++;
    return count;
}

bool takes_count(const Type *signature, uint32_t count) {
    return count >= required_count(signature) && count <= signature->members.count;
}

bool fits_open_array(const Expr *value, const Symbol *parameter) {
    const Type *type = value->type, *element = parameter->type->element;
    if (type_same(type, element) && expr_is_place(value)) return true;
    /* The library's Extension tells its routine the size of the strings. */
    bool takes_any_strings = parameter->module->whole && element->kind == TYPE_STRING;
    if (type->kind == TYPE_ARRAY || type->kind == TYPE_OPEN_ARRAY)
        return type_same(type->element, element) || (takes_any_strings && type->element->kind == TYPE_STRING);
    return element->kind == TYPE_CHAR && parameter->passing < PASS_VAR &&
           (type->kind == TYPE_STRING || type->kind == TYPE_CHAR);
}

bool fits_by_reference(const Type *type, const Type *wanted) {
    if (wanted->kind == TYPE_STRING) return type->kind == TYPE_STRING;
    if (wanted->kind == TYPE_POINTER && wanted->element->kind == TYPE_VOID) return type->kind == TYPE_POINTER;
    if (wanted->kind == TYPE_INTEGER && type->kind == TYPE_INTEGER)
        return type->size == wanted->size && (type->low < 0) == (wanted->low < 0);
    return wanted->kind == TYPE_VOID || type_same(type, wanted) || type_descends(type, wanted);
}

bool is_cast_of_place(const Expr *value) {
    return value->kind == EXPR_CONVERT && value->is_folded && expr_is_place(value->left) &&
           value->left->type->size == value->type->size;
}

/* Of the library's versions, the narrowest that holds every value that the argument can have. */
static uint32_t library_integer_cost(const Expr *value, const Type *type) {
    bool is_signed = type->low < 0;
    if (range_within(value->range, type_range(type))) return 2 * type->size + is_signed;
    return 100 - 2 * type->size - (is_signed == (value->range.low < 0));
}

/* `value` is NULL for a list in brackets, which is checked only once its parameter is known. */
static uint32_t argument_cost(const Expr *value, const Symbol *parameter) {
    const Type *type = parameter->type;
    if (!value) return type->kind == TYPE_SET ? 0 : type->kind == TYPE_OPEN_ARRAY ? 1 : NO_CONVERSION;
    if (value->kind == EXPR_SLICE && type->kind != TYPE_OPEN_ARRAY) return NO_CONVERSION;
    if (type->kind == TYPE_VOID) return expr_is_place(value) ? 50 : NO_CONVERSION;
    if (type->kind == TYPE_OPEN_ARRAY) return fits_open_array(value, parameter) ? 40 : NO_CONVERSION;
    bool takes_number = type->kind == TYPE_INTEGER && value->type->kind == TYPE_INTEGER;
    if (parameter->passing < PASS_VAR && takes_number && parameter->module->is_library)
        return library_integer_cost(value, type);
    if (parameter->passing < PASS_VAR) return conversion_cost(value, type);
    if (!(expr_is_place(value) || is_cast_of_place(value)) || !fits_by_reference(value->type, type))
        return NO_CONVERSION;
    return !type_same(value->type, type);
}

/* To choose between `array of byte` and `array of TKind` for `[Red, Green]`, the type of one item is needed. Only a
 * plain name is tried, since the list is checked again later, and a call in it must be noted only once. */
static Expr *first_name_in(Checker *checker, const ExprNode *list) {
    ARRAY_FOR (item, &list->items) {
        const ExprNode *root = *item;
        while (root->kind == NODE_FIELD) root = root->left;
        if (root->kind != NODE_NAME) continue;
        Context outer = checker->at;
        checker->at.is_unevaluated = true;
        Expr *value = check_value(checker, *item);
        checker->at = outer;
        return value;
    }
    return NULL;
}

bool is_slice(const ExprNode *node) { return node->kind == NODE_INDEX && node->right->kind == NODE_RANGE; }

Symbol *cheapest_overload(Symbols overloads, Expr *const *values, uint32_t count) {
    Symbol *best = NULL;
    uint32_t least = NO_CONVERSION;
    ARRAY_FOR (overload, &overloads) {
        const Symbols *parameters = &(*overload)->type->members;
        uint32_t cost = parameters->count == count ? 0 : NO_CONVERSION;
        for (uint32_t i = 0; i < count && cost < least; i++) cost += argument_cost(values[i], parameters->items[i]);
        if (cost < least) best = *overload;
        least = MIN(least, cost);
    }
    return best;
}

Symbol *choose_overload(Checker *checker, Symbol *first, const ExprNodes *nodes, Expr **values, Span span) {
    if (!first->next_overload && !symbol_attribute(first, ATTRIBUTE_OVERLOAD)) return first;
    Symbols overloads = lookup_overloads(checker, first);
    if (overloads.count == 1) return first;
    Expr **samples = ARENA_ARRAY(checker->arena, Expr *, nodes->count + 1);
    for (uint32_t i = 0; i < nodes->count; i++) {
        const ExprNode *node = nodes->items[i];
        const Expr *value = node->kind == NODE_SET
                                ? (samples[i] = first_name_in(checker, node))
                                : (values[i] = (is_slice(node) ? check_slice : check_value)(checker, node));
        if (value && expr_failed(value)) return NULL;
    }
    Symbol *best = NULL;
    uint32_t least = NO_CONVERSION;
    bool count_fits = false;
    ARRAY_FOR (each, &overloads) {
        Symbol *overload = *each;
        if (overload->type->kind == TYPE_ERROR) return NULL;
        if (!takes_count(overload->type, nodes->count)) continue;
        count_fits = true;
        uint32_t cost = 0;
        for (uint32_t i = 0; i < nodes->count; i++) {
            const Symbol *parameter = overload->type->members.items[i];
            cost += argument_cost(values[i], parameter);
            if (samples[i] && parameter->type->kind == TYPE_OPEN_ARRAY)
                cost += conversion_cost(samples[i], parameter->type->element);
        }
        if (cost >= least) continue;
        least = cost;
        best = overload;
    }
    if (best) return best;
    /* If the count is too high for all of them, or too low for all, the caller reports it against the nearest. */
    Symbol *shortest = first, *longest = first;
    ARRAY_FOR (overload, &overloads) {
        if (required_count((*overload)->type) < required_count(shortest->type)) shortest = *overload;
        if ((*overload)->type->members.count > longest->type->members.count) longest = *overload;
    }
    if (nodes->count < required_count(shortest->type)) return shortest;
    if (nodes->count > longest->type->members.count) return longest;
    Diag *diag = report(checker, DIAG_NO_OVERLOAD, span, "no version of '%s' takes these arguments", first->name->text);
    ARRAY_FOR (overload, &overloads) diag_note(diag, (Span){0}, "there is %s", describe(checker, (*overload)->type));
    diag_remedy(diag,
                count_fits ? "match one of them, with a cast if need be" : "give as many arguments as one of them has");
    return NULL;
}
