/* Types as text. Format 1 tells its own saves by the hash of this, so it may never change. */
#include <ctype.h>
#include <inttypes.h>

#include "compiler/nes/saves/layout.h"

static const uint32_t FNV_BASIS = 2166136261u, FNV_PRIME = 16777619u;

uint32_t saves_hash(const char *text) {
    uint32_t hash = FNV_BASIS;
    for (; *text; text++) hash = (hash ^ (uint32_t)tolower((unsigned char)*text)) * FNV_PRIME;
    return hash;
}

void saves_write_type(Text *text, const Type *type) {
    /* Variants within variants can name more fields than there are bytes. */
    if (text->length > MEBIBYTES(1)) return;
    text_printf(text, "%s%u[%" PRId64 "..%" PRId64 "]",
                type->kind == TYPE_BOOLEAN  ? "boolean"
                : type->kind == TYPE_CHAR   ? "char"
                : type->kind == TYPE_FIXED  ? "fixed"
                : type->kind == TYPE_ENUM   ? "enum"
                : type->kind == TYPE_FIXED  ? "fixed"
                : type->kind == TYPE_SET    ? "set"
                : type->kind == TYPE_STRING ? "string"
                : type->kind == TYPE_ARRAY  ? "array"
                : type->kind == TYPE_RECORD ? "record"
                                            : "integer",
                type->size, type->kind == TYPE_RECORD ? 0 : type->low, type->kind == TYPE_RECORD ? 0 : type->high);
    if (type->kind == TYPE_ENUM) {
        ARRAY_FOR (member, &type->base->members) text_printf(text, "%s,", (*member)->name->text);
    }
    if (type->kind == TYPE_RECORD) {
        ARRAY_FOR (field, &type->members) {
            text_printf(text, "%s@%u:", (*field)->name->text, (*field)->offset);
            saves_write_type(text, (*field)->type);
        }
    }
    if (type->kind == TYPE_ARRAY && type->index->kind == TYPE_ENUM) saves_write_type(text, type->index);
    if (type->kind == TYPE_ARRAY || (type->kind == TYPE_SET && type->element->kind == TYPE_ENUM))
        saves_write_type(text, type->element);
    text_printf(text, ";");
}

uint32_t saves_first_format_hash(const SaveLayout *layout, Arena scratch) {
    Text text = {.arena = &scratch};
    ARRAY_FOR (variable, &layout->variables) {
        text_printf(&text, "%s:", (*variable)->name->text);
        saves_write_type(&text, (*variable)->type);
    }
    return saves_hash(text_string(&text));
}
