/* Gives a catalog's entries their tiles and palettes, around any tiles that --chr has fixed. */
#include <ctype.h>
#include <string.h>

#include "assets/catalog/catalog.h"
#include "assets/catalog/standard_font.h"

/* A blank tile before the last drawn one may be meant, so it is kept too. Sprites with handles take their tiles from
 * the same table as sheets do, so that table starts as a copy of the first. */
static void keep_given_tiles(const Catalog *catalog, Bytes chr, PatternTable *pages) {
    for (size_t page = 0; page < chr.size / TABLE_BYTES; page++) {
        memcpy(pages[page].tiles, chr.data + page * TABLE_BYTES, TABLE_BYTES);
        size_t count = TABLE_TILES;
        while (count && pattern_equal(&pages[page].tiles[count - 1], &(Pattern){0})) count--;
        memset(pages[page].states, TILE_USED, count);
    }
    if (catalog->totals[ART_SPRITES] && !catalog->has_tall_sprites) pages[SPRITE_PAGE] = pages[0];
}

static bool can_use_given_tiles(const Catalog *catalog, const CatalogEntry *entry, Bytes chr) {
    if (chr.size && !catalog->has_tall_sprites) return true;
    diag_remedy(diag_add(catalog->files.diags, DIAG_METASPRITE_CHR, entry->art.span,
                         "%s holds only the numbers of 8x8 tiles", entry->art.path),
                chr.size ? "remove {$sprites 8x16}, or name the PNG that it was made from"
                         : "add --chr with the file that was exported beside it");
    return false;
}

/* A font that stops before the small letters prints them as capitals. */
static const bool *glyphs_needed(const Catalog *catalog, const Font *font) {
    bool *is_needed = arena_copy(catalog->files.arena, catalog->is_printed, CATALOG_CHARACTERS, sizeof(bool));
    for (uint32_t letter = 'a'; letter <= 'z'; letter++)
        if (letter >= FONT_FIRST_CHARACTER + font->count) is_needed[toupper((int)letter)] |= is_needed[letter];
    return is_needed;
}

static void borrow_capitals(ArtAsset *art) {
    for (uint32_t letter = 'a'; letter <= 'z'; letter++)
        if (letter >= FONT_FIRST_CHARACTER + art->font.count)
            art->glyph_tiles[letter] = art->glyph_tiles[toupper((int)letter)];
}

bool catalog_has_glyph(const Catalog *catalog, uint8_t character) {
    uint32_t code = character >= 'a' && character <= 'z' ? (uint32_t)toupper(character) : character;
    ARRAY_FOR (entry, &catalog->entries)
        if (entry->art.kind == ART_FONT && code - FONT_FIRST_CHARACTER < entry->art.font.count) return true;
    return false;
}

bool catalog_build(Catalog *catalog, Bytes given_chr) {
    Arena *arena = catalog->files.arena;
    catalog->chr = given_chr;
    if (catalog->prints && catalog->needs_standard_font) {
        catalog_files(catalog);
        ArtAsset font = {.kind = ART_FONT, .path = "the standard font", .font = standard_font(arena)};
        ARRAY_PUSH(arena, &catalog->entries, (CatalogEntry){.art = font, .count = 1});
    }
    if (!catalog->entries.count) return true;
    ArtProject project = {.assets = ARENA_ARRAY(arena, ArtAsset, catalog->entries.count),
                          .has_tall_sprites = catalog->has_tall_sprites,
                          .pages = ARENA_ARRAY(arena, PatternTable, 2 + catalog->spare_pages),
                          .page_count = 2 + catalog->spare_pages};
    keep_given_tiles(catalog, given_chr, project.pages);
    ARRAY_FOR (entry, &catalog->entries) {
        if (entry->art.kind == ART_FONT) entry->art.is_printed = glyphs_needed(catalog, &entry->art.font);
        if (!entry->has_given_tiles)
            project.assets[project.asset_count++] = entry->art;
        else if (!can_use_given_tiles(catalog, entry, given_chr))
            return false;
    }
    if (!art_project_build(&catalog->files, &project)) return false;
    const ArtAsset *built = project.assets;
    ARRAY_FOR (entry, &catalog->entries) {
        if (!entry->has_given_tiles) entry->art = *built++;
        if (entry->art.kind == ART_FONT) borrow_capitals(&entry->art);
    }
    catalog->sprite_palettes = project.sprite_palettes;
    catalog->image_palettes = project.image_palettes;
    Text chr = {.arena = arena};
    for (uint32_t page = 0; page < project.page_count; page++)
        text_append(&chr, project.pages[page].tiles, TABLE_BYTES);
    catalog->chr = text_bytes(&chr);
    return true;
}
