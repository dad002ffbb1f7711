/* nes.sprites, the tags of a sheet, and nes.animation. */
#include "assets/catalog/sprites/sprite_tables.h"
#include "compiler/nes/rules.h"

static Expr *make_sprites(Checker *checker, const Expr *call) { return asset_make_art(checker, call, ART_SPRITES); }

/* Aseprite lets two tags have one name. */
static bool has_twin(Checker *checker, const ArtAsset *art, const ArtNames *tags, const ArtName *tag, Span span) {
    for (const ArtName *other = tag + 1; other < tags->items + tags->count; other++) {
        if (!art_name_equals(*other, *tag)) continue;
        diag_remedy(report(checker, DIAG_AMBIGUOUS_TITLE, span, "%s has an animation '%s' and another called '%s'",
                           art->path, tag->title, other->title),
                    "rename one of them in that file");
        return true;
    }
    return false;
}

static Expr *find_tag(Checker *checker, const Expr *sheet, Identifier name, Span span) {
    const AssetArray *array = asset_find_array(checker, sheet);
    if (!array || array->entry == NO_ENTRY) return NULL;
    const Catalog *catalog = checker->rules->catalog;
    const ArtAsset *art = &catalog->entries.items[array->entry].art;
    ArtNames tags = {0};
    Ids numbers = {0};
    Text known = {.arena = checker->arena};
    ARRAY_FOR (clip, &catalog->clips) {
        if (!clip->name.title || clip->entry != array->entry) continue;
        ARRAY_PUSH(checker->arena, &tags, clip->name);
        ARRAY_PUSH(checker->arena, &numbers, (uint32_t)(clip - catalog->clips.items));
        text_printf(&known, "%s%s", known.length ? ", " : "", art_name_as_written(checker->arena, clip->name));
    }
    bool is_ambiguous;
    const ArtName *tag = art_names_find(checker->diags, &tags, name.name->text, name.span, &is_ambiguous);
    if (is_ambiguous || (tag && has_twin(checker, art, &tags, tag, name.span))) return expr_error(checker, span);
    if (tag)
        return expr_constant(checker, nes_member_type(checker, "tags", span), numbers.items[tag - tags.items], span);
    Diag *diag =
        report(checker, DIAG_UNKNOWN_FIELD, name.span, "%s has no animation called '%s'", art->path, name.name->text);
    if (known.length)
        diag_remedy(diag, "it has %s", text_string(&known));
    else if (art->kind == ART_SPRITES)
        diag_remedy(diag, "tag the frames in Aseprite, or declare one with nes.animation");
    else
        diag_remedy(diag, "choose an image by its number, as in %s[0]", source_text(checker, sheet->span));
    return expr_error(checker, span);
}

static void list_tags(Checker *checker, const Expr *sheet, Symbols *members) {
    const AssetArray *array = asset_find_array(checker, sheet);
    ARRAY_FOR (clip, &checker->rules->catalog->clips)
        if (array && clip->name.title && clip->entry == array->entry)
            query_add_member(checker, members, clip->name.spelling, nes_member_type(checker, "tags", (Span){0}));
}

static bool names_entries(const Symbol *callee) {
    return symbol_attribute(callee, ATTRIBUTE_NAMES_SPRITE_COLORS) ||
           attribute_says(callee, ATTRIBUTE_IN_SPLIT, "sprite") ||
           attribute_says(callee, ATTRIBUTE_IN_SPLIT, "entry") || attribute_says(callee, ATTRIBUTE_IN_SPLIT, "entries");
}

static bool changes_sprite_tiles(const BoardSpec *board) {
    return board_has_tile_ram(board) || board_window_tiles(board, 1);
}

static void arrange_sprites(Checker *checker) {
    const NesRules *nes = checker->rules;
    nes->catalog->sprite_hardware =
        (TileHardware){board_has_tile_ram(nes->game.board), board_window_tiles(nes->game.board, 1),
                       board_choices(checker->arena, changes_sprite_tiles)};
    ARRAY_FOR (call, &nes->calls) nes->catalog->names_sprite_entries |= names_entries(call->callee);
    nes_find_unused_frames(checker);
}

static bool generate_tables(Checker *checker) {
    Bytes tables = sprite_tables(checker->rules->catalog);
    if (!tables.size) return false;
    nes_generate(checker, tables);
    nes_generate(checker, nes_oam_tables(checker));
    if (!sprite_sheets_have_states(checker->rules->catalog)) nes_choose_drawing(checker);
    return true;
}

const AssetKind sprites_kind = {.make = make_sprites,
                                .member = find_tag,
                                .list_members = list_tags,
                                .arrange = arrange_sprites,
                                .generate = generate_tables};

static Expr *make_animation(Checker *checker, const Expr *call) {
    Expr **arguments = call->items.items;
    int clip = catalog_add_clip(checker->rules->catalog, (uint16_t)arguments[0]->value, (uint16_t)arguments[1]->value,
                                (uint8_t)arguments[2]->value, arguments[3]->value, call->span);
    return clip < 0 ? expr_error(checker, call->span) : expr_constant(checker, call->type, clip, call->span);
}

const AssetKind animation_kind = {.make = make_animation};
