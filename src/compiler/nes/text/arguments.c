/* What the arguments of the window calls may be. */
#include <string.h>

#include "compiler/nes/scenes/flow.h"
#include "compiler/nes/text/text.h"

bool window_call_waits(const Symbol *callee) { return strncmp(callee->name->key->text, "start", strlen("start")) != 0; }

const Expr *window_argument(const NesCall *call, uint32_t number) {
    const Expr *expr = call->site->expr;
    return expr->kind == EXPR_CALL ? expr->items.items[number] : NULL;
}

int window_text_parameter(const Symbol *callee) {
    if (window_call_is(callee, "say") || window_call_is(callee, "ask") || window_call_is(callee, "choose")) return 0;
    return window_call_is(callee, "value") ? 1 : window_call_is(callee, "print") ? 2 : -1;
}

bool type_is_passage(const Type *type) {
    return type->named && attribute_says(type->named, ATTRIBUTE_NAMES, "passages");
}

static void add_number(Checker *checker, Passages *passages, int64_t number) {
    if (number < nes_texts(checker)->set.texts.count) ARRAY_PUSH(checker->arena, &passages->numbers, (uint32_t)number);
}

/* Those in a constant, wherever its arrays and records have one. */
static void add_data(Checker *checker, Passages *passages, const Type *type, const uint8_t *bytes) {
    if (type_is_passage(type)) add_number(checker, passages, bytes[0] | bytes[1] << 8);
    if (type->kind == TYPE_RECORD)
        ARRAY_FOR (field, &type->members) add_data(checker, passages, (*field)->type, bytes + (*field)->offset);
    for (uint32_t at = 0; type->kind == TYPE_ARRAY && at < type->size; at += type->element->size)
        add_data(checker, passages, type->element, bytes + at);
}

static void add_value(Checker *checker, Passages *passages, const Expr *value) {
    if (value && value->kind == EXPR_SLICE) value = value->left;
    const Symbol *root = value && expr_is_place(value) ? expr_root(value) : NULL;
    if (value && value->kind == EXPR_CONSTANT) {
        add_number(checker, passages, value->value);
    } else if (value && value->kind == EXPR_ARRAY) {
        ARRAY_FOR (item, &value->items) add_value(checker, passages, *item);
    } else if (root && root->is_read_only && !root->is_parameter && root->data && value->kind != EXPR_VIEW) {
        add_data(checker, passages, root->type, root->data->bytes);
    } else {
        passages->is_open = true;
    }
}

Passages window_passages_of(Checker *checker, const Expr *value) {
    Passages passages = {0};
    add_value(checker, &passages, value);
    if (!passages.is_open) return passages;
    const TextSet *set = &nes_texts(checker)->set;
    for (uint32_t i = 0; i < set->texts.count; i++)
        if (set->texts.items[i].title) add_number(checker, &passages, i);
    return passages;
}

static void widen(Range *range, int64_t value) { *range = (Range){MIN(range->low, value), MAX(range->high, value)}; }

ImageSizes window_image_sizes(Checker *checker, const NesCall *call) {
    Catalog *catalog = checker->rules->catalog;
    Bitset images = bitset_create(checker->arena, CATALOG_MOST_OF_A_KIND);
    flow_add_assets(window_argument(call, call->callee->type->members.count - 1), catalog->totals[ART_IMAGES], 0,
                    images);
    ImageSizes sizes = {{SCREEN_COLUMNS, 0}, {SCREEN_ROWS, 0}};
    ARRAY_FOR (entry, &catalog->entries) {
        if (entry->art.kind != ART_IMAGES || bitset_next(images, entry->first) >= entry->first + entry->count) continue;
        ArtAsset sized = entry->art;
        art_size_images(&catalog->files, &sized);
        widen(&sizes.width, sized.width / TILE_SIDE);
        widen(&sizes.height, sized.height / TILE_SIDE);
    }
    return sizes.width.high ? sizes : (ImageSizes){0};
}
