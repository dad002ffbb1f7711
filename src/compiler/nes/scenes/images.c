/* The scenes at each call, and the images that may be drawn over them. */
#include "compiler/nes/scenes/flow.h"
#include "compiler/nes/scenes/scenes.h"

static bool shows_scene(Checker *checker, const Expr *call, Bitset stages) {
    const Catalog *catalog = checker->rules->catalog;
    bool is_map = attribute_says(call->symbol, ATTRIBUTE_SHOWS, "map");
    if (!is_map && !attribute_says(call->symbol, ATTRIBUTE_SHOWS, "screen")) return false;
    ArtKind kind = is_map ? ART_MAP : ART_SCREEN;
    flow_add_assets(call->items.items[0], catalog->totals[kind], catalog_stage(catalog, kind, 0), stages);
    return true;
}

const Bitset *scenes_at_calls(Checker *checker) {
    return flow_of_setting(checker, (Setting){catalog_stage_count(checker->rules->catalog), shows_scene});
}

/* The sheets that a call's last argument may be from. None if the call takes no image. */
static Ids sheets_of(Checker *checker, const NesCall *call) {
    const Catalog *catalog = checker->rules->catalog;
    const Expr *expr = call->site->expr;
    Ids sheets = {0};
    if (!attribute_says(call->callee, ATTRIBUTE_SHOWS, "image") &&
        !attribute_says(call->callee, ATTRIBUTE_SHOWS, "tile"))
        return sheets;
    Bitset images = bitset_create(checker->arena, CATALOG_MOST_OF_A_KIND);
    flow_add_assets(expr->kind == EXPR_CALL ? ARRAY_LAST(&expr->items) : NULL, catalog->totals[ART_IMAGES], 0, images);
    ARRAY_FOR (entry, &catalog->entries)
        if (entry->art.kind == ART_IMAGES && bitset_next(images, entry->first) < entry->first + entry->count)
            ARRAY_PUSH(checker->arena, &sheets, (uint32_t)(entry - catalog->entries.items));
    return sheets;
}

void scenes_note_images(Checker *checker, const Bitset *stages) {
    Catalog *catalog = checker->rules->catalog;
    ARRAY_FOR (entry, &catalog->entries)
        if (entry->art.kind == ART_IMAGES) entry->art.stages = bitset_create(checker->arena, CATALOG_MOST_STAGES + 1);
    ARRAY_FOR (call, &checker->rules->calls) {
        Ids sheets = sheets_of(checker, call);
        ARRAY_FOR (sheet, &sheets) {
            Bitset *drawn_at = &catalog->entries.items[*sheet].art.stages;
            /* A tile's number is a plain byte, which can be kept for any later scene. */
            if (attribute_says(call->callee, ATTRIBUTE_SHOWS, "tile")) *drawn_at = (Bitset){0};
            if (drawn_at->word_count) bitset_union(*drawn_at, stages[call - checker->rules->calls.items]);
        }
    }
}

/* The first scene among the stages, if none of them has the images' palettes. */
static const ArtAsset *only_unsuited(const Catalog *catalog, Bitset stages) {
    const ArtAsset *first = NULL;
    if (bitset_has(stages, NO_SCENE_STAGE)) return NULL;
    ARRAY_FOR (entry, &catalog->entries) {
        if (!art_is_scene(&entry->art) || !bitset_has(stages, entry->art.stage)) continue;
        if (entry->art.suits_images) return NULL;
        if (!first) first = &entry->art;
    }
    return first;
}

void scenes_check_images(Checker *checker, const Bitset *stages) {
    const Catalog *catalog = checker->rules->catalog;
    Bitset warned = bitset_create(checker->arena, catalog->entries.count);
    ARRAY_FOR (call, &checker->rules->calls) {
        Ids sheets = sheets_of(checker, call);
        bool draws = attribute_says(call->callee, ATTRIBUTE_SHOWS, "image");
        const ArtAsset *scene =
            sheets.count ? only_unsuited(catalog, stages[call - checker->rules->calls.items]) : NULL;
        if (!draws || !scene || bitset_has(warned, sheets.items[0])) continue;
        bitset_add(warned, sheets.items[0]);
        diag_remedy(
            report(checker, DIAG_IMAGE_PALETTES, call->site->expr->span,
                   "%s has no room in its four palettes for the colours of the program's images, so on it %s will "
                   "show in its colours",
                   scene->path, catalog->entries.items[sheets.items[0]].art.path),
            "draw the images with the background's colours, or leave one of its palettes unused");
    }
}
