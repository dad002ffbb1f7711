/* Parts of variables, and their addresses. */
#include "compiler/check/checker.h"

static Expr *part_of(Checker *checker, ExprKind kind, Expr *whole, Type *type, Span span) {
    Expr *expr = expr_create(checker, kind, type, span);
    expr->left = whole;
    expr->has_call = whole->has_call;
    return expr;
}

Expr *check_field(Checker *checker, Expr *record, const ExprNode *node, Use use) {
    Identifier name = node->name;
    Span span = node->span;
    record = read_property(checker, record);
    if (expr_failed(record)) return record;
    Expr *member = checker->extension->check_member(checker, record, name, span);
    if (member) return member;
    if (record->type->kind == TYPE_POINTER && record->type->element->kind == TYPE_RECORD) {
        note_read(checker, record);
        record = check_deref(checker, record, record->span);
    }
    if (record->type->kind != TYPE_RECORD) {
        diag_remedy(report(checker, DIAG_NOT_A_RECORD, record->span, "'%s' is not a record: its type is %s",
                           source_text(checker, record->span), describe(checker, record->type)),
                    record->type->kind == TYPE_ARRAY ? "choose an element first, as in A[I].%s" : "remove '.%s'",
                    name.name->text);
        return expr_error(checker, span);
    }
    return check_member(checker, record, node, use);
}

static bool index_fits(Checker *checker, const Expr *array, const Expr *index) {
    const Type *type = array->type, *wanted = type->kind == TYPE_ARRAY ? type->index : checker->types.longint;
    if (index->type->kind != wanted->kind && !(wanted->kind == TYPE_DISTINCT && index->is_untyped)) wanted = NULL;
    if (!wanted || (wanted->kind == TYPE_ENUM && wanted->base != index->type->base)) {
        bool is_number = type->kind != TYPE_ARRAY || type->index->kind == TYPE_INTEGER;
        diag_remedy(report(checker, DIAG_INDEX_TYPE, index->span, "the index must be %s, and this is %s",
                           is_number ? (type_has_fraction(index->type) ? "a whole number" : "a number")
                                     : describe(checker, type->index),
                           index->is_untyped && index->type->kind == TYPE_INTEGER ? "a number"
                                                                                  : describe(checker, index->type)),
                    is_number && type_has_fraction(index->type)
                        ? "make it a whole number with floor(X), round(X) or trunc(X)"
                    : is_number && type_is_ordinal(index->type) ? "ord(X) gives the number behind a value"
                                                                : "use a value of the index's type");
        return false;
    }
    if (index->kind != EXPR_CONSTANT || type->kind == TYPE_POINTER || range_within(index->range, type_range(type)))
        return true;
    diag_remedy(report(checker, DIAG_INDEX_RANGE, index->span, "'%s' has no element %s",
                       source_text(checker, array->span),
                       describe_value(checker, index->type, index->value, index->is_hex)),
                "its indexes run from %s to %s", describe_value(checker, wanted, type->low, index->is_hex),
                describe_value(checker, wanted, type->high, index->is_hex));
    return false;
}

/* `World['Big door']`: a library's member, by a title that need not be an identifier. NULL if the owner has none. */
static Expr *check_title(Checker *checker, const Expr *owner, Expr *title, Span span) {
    if (title->kind != EXPR_STRING && !(title->kind == EXPR_CONSTANT && title->type->kind == TYPE_CHAR)) return NULL;
    Bytes text = as_string(checker, title)->bytes;
    Identifier name = {names_intern(&checker->syntax->names, (const char *)text.data, text.size), title->span};
    return checker->extension->check_member(checker, owner, name, span);
}

Expr *check_index(Checker *checker, Expr *array, const ExprNode *node) {
    if (!property_lacks_index(array)) array = read_property(checker, array);
    Expr *property = index_property(checker, array, node);
    if (property) return property;
    const Type *type = array->type;
    Expr *index = check_use(checker, node->right, USE_VALUE, type->kind == TYPE_ARRAY ? type->index : NULL);
    if (expr_failed(array) || expr_failed(index)) return expr_error(checker, node->span);
    Expr *titled = check_title(checker, array, index, node->span);
    if (titled) return titled;
    if (type->kind == TYPE_CHAR && array->kind == EXPR_CONSTANT) type = (array = as_string(checker, array))->type;
    bool is_pointer = type->kind == TYPE_POINTER && type->element->kind != TYPE_VOID;
    if (!is_pointer && type->kind != TYPE_ARRAY && type->kind != TYPE_OPEN_ARRAY && type->kind != TYPE_STRING) {
        diag_remedy(report(checker, DIAG_ARRAY_USAGE, array->span, "'%s' is not an array: its type is %s",
                           source_text(checker, array->span), describe(checker, type)),
                    array->kind == EXPR_INDEX ? "there is an index too many" : "remove the index");
        return expr_error(checker, node->span);
    }
    if (!index_fits(checker, array, index)) return expr_error(checker, node->span);
    Expr *element = checker->extension->check_element(checker, array, index, node->span);
    if (element) return element;
    if (is_pointer) {
        note_read(checker, array);
        note_pointer_followed(checker, array, index->range);
    }
    if (array->kind == EXPR_STRING && index->kind == EXPR_CONSTANT && index->value)
        return expr_constant(checker, type->element, array->bytes.data[index->value - 1], node->span);
    Expr *expr = part_of(checker, EXPR_INDEX, array, type->element, node->span);
    expr->right = index;
    expr->has_call |= index->has_call;
    expr->is_checked = node->switches.checks_ranges && !is_pointer;
    return expr;
}

Expr *check_slice(Checker *checker, const ExprNode *node) {
    Expr *array = check_value(checker, node->left);
    const Type *type = array->type;
    array = require_kind(checker, array, type->kind == TYPE_ARRAY || type->kind == TYPE_OPEN_ARRAY, "an array");
    if (expr_failed(array)) return array;
    Type *index = type->index->kind == TYPE_INTEGER ? checker->types.longint : type->index->base;
    Expr *range = part_of(checker, EXPR_RANGE, check_as(checker, node->right->left, index), index, node->right->span);
    range->right = check_as(checker, node->right->right, index);
    Type open = {.kind = TYPE_OPEN_ARRAY, .index = checker->types.smallint, .element = type->element};
    Expr *slice = part_of(checker, EXPR_SLICE, array, arena_copy(checker->arena, &open, 1, sizeof open), node->span);
    slice->right = range;
    slice->has_call |= range->has_call || range->right->has_call;
    return slice;
}

Expr *check_deref(Checker *checker, Expr *pointer, Span span) {
    if (expr_failed(pointer)) return pointer;
    if (pointer->type->kind == TYPE_POINTER) {
        note_pointer_followed(checker, pointer, (Range){0, 0});
        return part_of(checker, EXPR_DEREF, pointer, pointer->type->element, span);
    }
    diag_remedy(report(checker, DIAG_TYPE_MISMATCH, pointer->span, "'%s' is not a pointer: its type is %s",
                       source_text(checker, pointer->span), describe(checker, pointer->type)),
                "remove the '^'; for \"exclusive or\", write 'xor'");
    return expr_error(checker, span);
}

Expr *check_address(Checker *checker, const ExprNode *operand, Span span) {
    Expr *place = constant_in_memory(checker, check_use(checker, operand, USE_PLACE, NULL));
    if (expr_failed(place) || place->kind == EXPR_ROUTINE) return place;
    if (!expr_is_place(place)) {
        diag_remedy(report(checker, DIAG_NOT_A_VARIABLE, operand->span, "this has no address"),
                    "name a variable, a part of one, or a routine");
        return expr_error(checker, span);
    }
    note_address_taken(place);
    if (expr_root(place)) expr_root(place)->is_pointed_to = true;
    return part_of(checker, EXPR_ADDRESS, place, type_pointer(checker->arena, place->type), span);
}
