/* nes.screen, nes.images and nes.font. */
#include "assets/art/background/screen.h"
#include "compiler/nes/rules.h"

const char *asset_text(Checker *checker, const Expr *argument) {
    return string_format(checker->arena, "%.*s", (int)argument->bytes.size, argument->bytes.data);
}

static bool join_literals(const ExprNode *node, Text *text) {
    if (node->kind == NODE_STRING) text_append(text, node->string.data, node->string.size);
    return node->kind == NODE_STRING || (node->kind == NODE_BINARY && node->operation == TOKEN_PLUS &&
                                         join_literals(node->left, text) && join_literals(node->right, text));
}

Expr *asset_long_literal(Checker *checker, const ExprNode *node) {
    Text text = {.arena = checker->arena};
    if (!join_literals(node, &text)) return NULL;
    Expr *literal = expr_string(checker, (Bytes){0}, node->span);
    literal->bytes = text_bytes(&text);
    return literal;
}

TileSources asset_tile_sources(Checker *checker, const Expr *call) {
    Expr **arguments = call->items.items;
    if (call->items.count < 3 || arguments[1]->kind != EXPR_STRING) return (TileSources){0};
    const char *tiles = asset_text(checker, arguments[1]), *palettes = asset_text(checker, arguments[2]);
    return tile_sources_parse(checker->arena, sources_file(checker->diags->sources, arguments[0]->span.file)->path,
                              tiles, palettes);
}

Expr *asset_make_art(Checker *checker, const Expr *call, ArtKind kind) {
    Catalog *catalog = checker->rules->catalog;
    /* The program is going to be checked again. */
    if (catalog->too_many.frames || catalog->too_many.clips) return expr_error(checker, call->span);
    Expr **arguments = call->items.items;
    ArtAsset wanted = {.kind = kind, .path = asset_path(checker, call), .span = call->span};
    wanted.sources = asset_tile_sources(checker, call);
    bool is_sheet = kind == ART_SPRITES || kind == ART_IMAGES;
    uint32_t size_at = call->items.count > 1 && arguments[1]->kind == EXPR_STRING ? 3 : 1;
    if (call->items.count > size_at + 1) {
        wanted.width = (uint32_t)arguments[size_at]->value;
        wanted.height = (uint32_t)arguments[size_at + 1]->value;
    }
    if (kind == ART_FONT && arguments[1]->bytes.size) wanted.characters = asset_text(checker, arguments[1]);
    wanted.is_streamed = ARRAY_LAST(&call->items)->type->kind == TYPE_ENUM && ARRAY_LAST(&call->items)->value;
    const CatalogEntry *entry = catalog_add(catalog, wanted);
    if (!entry) return expr_error(checker, call->span);
    if (wanted.kind == ART_SCREEN && screen_is_wide(entry->art.drawing))
        checker->rules->assets.is_mirroring_vertical = true;
    if (!is_sheet) return expr_constant(checker, call->type, entry->first, call->span);
    Text numbers = {.arena = checker->arena};
    for (uint32_t number = entry->first; number < entry->first + entry->count; number++)
        text_append(&numbers, (uint8_t[]){(uint8_t)number, (uint8_t)(number >> 8)}, call->type->element->size);
    return asset_array(checker, call, text_bytes(&numbers), (uint32_t)(entry - catalog->entries.items));
}

static Expr *make_screen(Checker *checker, const Expr *call) { return asset_make_art(checker, call, ART_SCREEN); }
static Expr *make_images(Checker *checker, const Expr *call) { return asset_make_art(checker, call, ART_IMAGES); }
static Expr *make_font(Checker *checker, const Expr *call) { return asset_make_art(checker, call, ART_FONT); }

static bool generate_changing_tiles(Checker *checker) {
    Bytes text = checker->rules->catalog->changing_tables;
    if (text.size) nes_generate(checker, text);
    return true;
}

const AssetKind screen_kind = {.make = make_screen};
const AssetKind images_kind = {.make = make_images, .generate = generate_changing_tiles};
const AssetKind font_kind = {.make = make_font};
