/* Assets that are constants: nes.screen and its kin, and the members of a sheet. */
#include <string.h>
#include <strings.h>

#include "assets/art/background/screen.h"
#include "base/path.h"
#include "compiler/nes/rules.h"

/* Beside the file that names it, which may be a unit or an included one. */
static const char *path_of(Checker *checker, const Expr *name) {
    char *path = (char *)string_format(checker->arena, "%.*s", (int)name->bytes.size, name->bytes.data);
    for (char *at = strchr(path, '\\'); at; at = strchr(at, '\\')) *at = '/';
    return path_beside(checker->arena, sources_file(checker->diags->sources, name->span.file)->path, path);
}

static Expr *asset_array(Checker *checker, const Expr *call, Bytes bytes, uint32_t entry) {
    Expr *array =
        constant_array(checker, (Identifier){call->symbol->name, call->span}, call->type->element, bytes, call->span);
    ARRAY_PUSH(checker->arena, &checker->nes->arrays, (AssetArray){array->symbol->data, entry});
    return array;
}

static Expr *read_binary(Checker *checker, const Expr *call) {
    const char *path = path_of(checker, call->items.items[0]);
    Bytes content;
    if (!art_read(&checker->nes->catalog->files, path, &content)) {
        diag_note(ARRAY_LAST(&checker->diags->list), call->span, "the program names it here");
    } else if (!content.size || content.size > TYPE_SIZE_LIMIT) {
        diag_remedy(report(checker, DIAG_TYPE_TOO_LARGE, call->span, "%s has %zu bytes, and an array holds 1 to %d",
                           path, content.size, TYPE_SIZE_LIMIT),
                    "check that this is the file you meant");
    } else {
        return asset_array(checker, call, content, NO_ENTRY);
    }
    return expr_error(checker, call->span);
}

static Expr *read_art(Checker *checker, const Expr *call, ArtKind kind) {
    Catalog *catalog = checker->nes->catalog;
    Expr **arguments = call->items.items;
    ArtAsset wanted = {.kind = kind, .path = path_of(checker, arguments[0]), .span = call->span};
    bool is_sheet = call->items.count > 1;
    if (is_sheet) {
        wanted.width = (uint32_t)arguments[1]->value;
        wanted.height = (uint32_t)arguments[2]->value;
    }
    const CatalogEntry *entry = catalog_add(catalog, wanted);
    if (!entry) return expr_error(checker, call->span);
    if (wanted.kind == ART_SCREEN && screen_is_wide(entry->art.drawing))
        checker->nes->assets.is_mirroring_vertical = true;
    if (!is_sheet) return expr_constant(checker, call->type, entry->first, call->span);
    uint8_t numbers[CATALOG_MOST_OF_A_KIND];
    for (uint32_t i = 0; i < entry->count; i++) numbers[i] = (uint8_t)(entry->first + i);
    return asset_array(checker, call, (Bytes){numbers, entry->count}, (uint32_t)(entry - catalog->entries.items));
}

static Expr *make_animation(Checker *checker, const Expr *call) {
    Expr **arguments = call->items.items;
    int clip = catalog_add_clip(checker->nes->catalog, (uint8_t)arguments[0]->value, (uint8_t)arguments[1]->value,
                                (uint8_t)arguments[2]->value, arguments[3]->value, call->span);
    return clip < 0 ? expr_error(checker, call->span) : expr_constant(checker, call->type, clip, call->span);
}

Expr *nes_make_constant(Checker *checker, const Expr *call) {
    ARRAY_FOR (argument, &call->items) {
        if ((*argument)->kind == EXPR_CONSTANT || (*argument)->kind == EXPR_STRING) continue;
        diag_remedy(report(checker, DIAG_NOT_CONSTANT, (*argument)->span,
                           "nes.%s is worked out by the compiler, and this is not known until the program runs",
                           call->symbol->name->text),
                    "give a constant; to choose while running, index a constant array of assets");
        return expr_error(checker, call->span);
    }
    const Symbol *maker = call->symbol;
    if (attribute_says(maker, ATTRIBUTE_ASSET, "animation")) return make_animation(checker, call);
    if (attribute_says(maker, ATTRIBUTE_ASSET, "tone")) return nes_make_tone(checker, call);
    if (attribute_says(maker, ATTRIBUTE_ASSET, "audio"))
        return nes_make_audio(checker, call, path_of(checker, call->items.items[0]));
    if (attribute_says(maker, ATTRIBUTE_ASSET, "map"))
        return nes_make_map(checker, call, path_of(checker, call->items.items[0]));
    if (attribute_says(maker, ATTRIBUTE_ASSET, "binary")) return read_binary(checker, call);
    return read_art(checker, call,
                    attribute_says(maker, ATTRIBUTE_ASSET, "screen")    ? ART_SCREEN
                    : attribute_says(maker, ATTRIBUTE_ASSET, "images")  ? ART_IMAGES
                    : attribute_says(maker, ATTRIBUTE_ASSET, "sprites") ? ART_SPRITES
                                                                        : ART_FONT);
}

static const AssetArray *find_array(const Checker *checker, const Expr *expr) {
    if (expr->kind != EXPR_VARIABLE || !expr->symbol->data) return NULL;
    ARRAY_FOR (array, &checker->nes->arrays)
        if (array->data == expr->symbol->data) return array;
    return NULL;
}

bool nes_name_array(const Checker *checker, Symbol *constant, const Expr *value) {
    if (!find_array(checker, value)) return false;
    constant->kind = SYMBOL_VARIABLE;
    constant->is_read_only = true;
    constant->type = value->type;
    constant->data = value->symbol->data;
    return true;
}

Expr *nes_array_element(Checker *checker, const Expr *array, const Expr *index, Span span) {
    if (index->kind != EXPR_CONSTANT || !find_array(checker, array)) return NULL;
    /* The bytes of a file stay a place, so that `@Data[0]` and `move` work. */
    if (array->type->element->kind != TYPE_DISTINCT) return NULL;
    return expr_constant(checker, array->type->element, array->symbol->data->bytes[index->value], span);
}

Expr *nes_sheet_member(Checker *checker, const Expr *sheet, Identifier name, Span span) {
    const AssetArray *array = find_array(checker, sheet);
    if (!array || array->entry == NO_ENTRY) return NULL;
    const Catalog *catalog = checker->nes->catalog;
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
