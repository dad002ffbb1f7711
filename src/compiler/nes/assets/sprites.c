/* nes.sprites, the tags of a sheet, and nes.animation. */
#include <strings.h>

#include "compiler/nes/rules.h"

static Expr *make_sprites(Checker *checker, const Expr *call) { return asset_make_art(checker, call, ART_SPRITES); }

static Expr *find_tag(Checker *checker, const Expr *sheet, Identifier name, Span span) {
    const AssetArray *array = asset_find_array(checker, sheet);
    if (!array || array->entry == NO_ENTRY) return NULL;
    const Catalog *catalog = checker->rules->catalog;
    const ArtAsset *art = &catalog->entries.items[array->entry].art;
    Text known = {.arena = checker->arena};
    ARRAY_FOR (clip, &catalog->clips) {
        if (!clip->name || clip->entry != array->entry) continue;
        if (!strcasecmp(clip->name, name.name->text))
            return expr_constant(checker, nes_member_type(checker, "tags", span), clip - catalog->clips.items, span);
        text_printf(&known, "%s%s", known.length ? ", " : "", clip->name);
    }
    Diag *diag =
        report(checker, DIAG_UNKNOWN_FIELD, name.span, "%s has no animation called '%s'", art->path, name.name->text);
    if (known.length)
        diag_remedy(diag, "it has %s", text_string(&known));
    else if (art->kind == ART_SPRITES)
        diag_remedy(diag, "tag the frames in Aseprite and name its .json, or declare one with nes.animation");
    else
        diag_remedy(diag, "choose an image by its number, as in %s[0]", source_text(checker, sheet->span));
    return expr_error(checker, span);
}

static void list_tags(Checker *checker, const Expr *sheet, Symbols *members) {
    const AssetArray *array = asset_find_array(checker, sheet);
    ARRAY_FOR (clip, &checker->rules->catalog->clips)
        if (array && clip->name && clip->entry == array->entry)
            query_add_member(checker, members, clip->name, nes_member_type(checker, "tags", (Span){0}));
}

const AssetKind sprites_kind = {.make = make_sprites, .member = find_tag, .list_members = list_tags};

static Expr *make_animation(Checker *checker, const Expr *call) {
    Expr **arguments = call->items.items;
    int clip = catalog_add_clip(checker->rules->catalog, (uint8_t)arguments[0]->value, (uint8_t)arguments[1]->value,
                                (uint8_t)arguments[2]->value, arguments[3]->value, call->span);
    return clip < 0 ? expr_error(checker, call->span) : expr_constant(checker, call->type, clip, call->span);
}

const AssetKind animation_kind = {.make = make_animation};
