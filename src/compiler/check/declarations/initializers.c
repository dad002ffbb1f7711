/* The bytes of typed constants and of variables with a first value. */
#include <inttypes.h>
#include <string.h>

#include "compiler/check/checker.h"

enum { DATA_SIZE_LIMIT = 16 << 20 };

static void fill(Checker *checker, Data *data, uint32_t offset, const ExprNode *node, Type *type);

/* A local variable has no address that a constant could hold. */
static Symbol *fixed_address(const Expr *place, int64_t *offset) {
    Symbol *symbol = expr_fixed_root(place, offset);
    return symbol && !symbol->is_parameter && (!symbol->owner || symbol->is_read_only) ? symbol : NULL;
}

static void put_number(Data *data, uint32_t offset, int64_t value, uint32_t size) {
    for (uint32_t i = 0; i < size; i++) data->bytes[offset + i] = (uint8_t)((uint64_t)value >> 8 * i);
}

static void fill_simple(Checker *checker, Data *data, uint32_t offset, const ExprNode *node, Type *type) {
    /* A cartridge holds half a million of these, which need no tree. */
    if (node->kind == NODE_NUMBER && type->kind == TYPE_INTEGER && node->number >= type->low &&
        node->number <= type->high) {
        put_number(data, offset, node->number, type->size);
        return;
    }
    const Expr *value = check_as(checker, node, type);
    while (value->kind == EXPR_CONVERT && !type_is_ordinal(type)) value = value->left;
    int64_t addend = 0;
    Symbol *target = value->kind == EXPR_ROUTINE   ? value->symbol
                     : value->kind == EXPR_ADDRESS ? fixed_address(value->left, &addend)
                                                   : NULL;
    if (target) {
        put_number(data, offset, addend, type->size);
        ARRAY_PUSH(checker->arena, &data->addresses, (DataAddress){offset, target});
    } else if (value->kind == EXPR_CONSTANT) {
        put_number(data, offset, value->value, type->size);
    } else if (value->kind == EXPR_SET && !value->items.count) {
        memcpy(data->bytes + offset, value->bytes.data, type->size);
    } else if (value->kind == EXPR_STRING && type->kind != TYPE_POINTER) {
        uint32_t prefix = type->kind == TYPE_STRING, length = MIN((uint32_t)value->bytes.size, type->size - prefix);
        if (prefix) data->bytes[offset] = (uint8_t)length;
        memcpy(data->bytes + offset + prefix, value->bytes.data, length);
    } else if (!expr_failed(value)) {
        diag_remedy(report(checker, DIAG_NOT_CONSTANT, node->span, "this is not known until the program runs"),
                    "use literals and constants here, or assign it in a statement");
    }
}

static void fill_array(Checker *checker, Data *data, uint32_t offset, const ExprNode *node, Type *type) {
    int64_t count = type->high - type->low + 1;
    if (node->items.count != count)
        diag_remedy(report(checker, DIAG_BAD_INITIALIZER,
                           node->items.count > count ? node->items.items[count]->span : node->span,
                           "the array has %" PRId64 " elements, and the list has %u", count, node->items.count),
                    "give one value for each element, or change the bounds");
    for (uint32_t i = 0; i < MIN(node->items.count, count); i++)
        fill(checker, data, offset + i * type->element->size, node->items.items[i], type->element);
}

static void fill_record(Checker *checker, Data *data, uint32_t offset, const ExprNode *node, Type *type) {
    ARRAY_FOR (item, &node->items) {
        if ((*item)->kind != NODE_NAMED) {
            diag_remedy(
                report(checker, DIAG_BAD_INITIALIZER, (*item)->span, "this value does not say which field it is for"),
                "write a record as (X: 1; Y: 2)");
            return;
        }
        Symbol *field = scope_find(type->fields, (*item)->name.name);
        if (!field || field->kind != SYMBOL_FIELD) {
            report_unknown(checker, DIAG_UNKNOWN_FIELD, "field", (*item)->name, type->fields);
            continue;
        }
        symbol_use(checker, field, (*item)->name.span);
        fill(checker, data, offset + field->offset, (*item)->left, field->type);
    }
}

static void fill(Checker *checker, Data *data, uint32_t offset, const ExprNode *node, Type *type) {
    if (type->kind == TYPE_ERROR) return;
    if (node->kind == NODE_STRING && type_is_char_array(type) && node->string.size <= type->size)
        memcpy(data->bytes + offset, node->string.data, node->string.size);
    else if (node->kind != NODE_LIST)
        fill_simple(checker, data, offset, node, type);
    else if (type->kind == TYPE_ARRAY)
        fill_array(checker, data, offset, node, type);
    else if (type->kind == TYPE_RECORD)
        fill_record(checker, data, offset, node, type);
    else
        fill_simple(checker, data, offset, node->items.count == 1 ? node->items.items[0] : node, type);
}

static Data *data_create(Checker *checker, const Type *type, Span span) {
    checker->data_size += type->size;
    if (checker->data_size > DATA_SIZE_LIMIT) {
        diag_remedy(report(checker, DIAG_TYPE_TOO_LARGE, span, "the program's constants take over %d MiB",
                           DATA_SIZE_LIMIT >> 20),
                    "no cartridge holds that much: make them fewer or smaller");
        return NULL;
    }
    Data *data = ARENA_NEW(checker->arena, Data);
    data->bytes = ARENA_ARRAY(checker->arena, uint8_t, type->size + 1);
    return data;
}

Expr *constant_of_zeros(Checker *checker, Type *type, Span span) {
    Symbol *symbol = symbol_create(checker, SYMBOL_VARIABLE, (Identifier){name_of(checker, "constant"), span}, type);
    symbol->is_read_only = true;
    symbol->data = data_create(checker, type, span);
    return expr_variable(checker, symbol, span);
}

Expr *constant_array(Checker *checker, Identifier name, Type *element, Bytes bytes, Span span) {
    Type *array = type_array_of(checker->arena, (Range){0, (int64_t)bytes.size / element->size - 1}, element);
    Symbol *symbol = symbol_create(checker, SYMBOL_VARIABLE, name, array);
    symbol->owner = NULL;
    symbol->is_read_only = true;
    symbol->data = ARENA_NEW(checker->arena, Data);
    symbol->data->bytes = arena_copy(checker->arena, bytes.data, bytes.size, 1);
    return expr_variable(checker, symbol, span);
}

Expr *constant_in_memory(Checker *checker, Expr *value) {
    if (value->kind != EXPR_CONSTANT || !value->symbol || value->is_untyped) return value;
    Expr *place = constant_of_zeros(checker, value->type, value->span);
    if (place->symbol->data) put_number(place->symbol->data, 0, value->value, value->type->size);
    return place;
}

Data *check_initializer(Checker *checker, const ExprNode *node, Type *type) {
    Data *data = data_create(checker, type, node->span);
    if (data) fill(checker, data, 0, node, type);
    return data;
}
