/* Assets that are arrays, such as the frames of a sheet. */
#include "compiler/nes/rules.h"

Expr *asset_array(Checker *checker, const Expr *call, Bytes bytes, uint32_t entry) {
    Expr *array =
        constant_array(checker, (Identifier){call->symbol->name, call->span}, call->type->element, bytes, call->span);
    ARRAY_PUSH(checker->arena, &checker->rules->arrays, (AssetArray){array->symbol->data, entry});
    return array;
}

const AssetArray *asset_find_array(const Checker *checker, const Expr *expr) {
    if (expr->kind != EXPR_VARIABLE || !expr->symbol->data) return NULL;
    ARRAY_FOR (array, &checker->rules->arrays)
        if (array->data == expr->symbol->data) return array;
    return NULL;
}

bool asset_name_array(const Checker *checker, Symbol *constant, const Expr *value) {
    if (!asset_find_array(checker, value)) return false;
    constant->kind = SYMBOL_VARIABLE;
    constant->is_read_only = true;
    constant->type = value->type;
    constant->data = value->symbol->data;
    return true;
}

uint32_t asset_number_at(const Data *data, uint32_t offset, const Type *type) {
    return data->bytes[offset] | (type->size > 1 ? (uint32_t)data->bytes[offset + 1] << 8 : 0);
}

Expr *asset_array_element(Checker *checker, const Expr *array, const Expr *index, Span span) {
    if (index->kind != EXPR_CONSTANT || !asset_find_array(checker, array)) return NULL;
    /* The bytes of a file stay a place, so that `@Data[0]` and `move` work. */
    if (array->type->element->kind != TYPE_DISTINCT) return NULL;
    return expr_constant(
        checker, array->type->element,
        asset_number_at(array->symbol->data, (uint32_t)index->value * array->type->element->size, array->type->element),
        span);
}
