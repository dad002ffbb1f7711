/* Gives a catalog's entries their tiles and palettes, around any tiles that --chr has fixed. */
#include <string.h>

#include "assets/catalog/catalog.h"
#include "assets/catalog/changing_tables.h"
#include "assets/catalog/sprites/sprite_tables.h"
#include "assets/catalog/text_tables.h"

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

bool catalog_build(Catalog *catalog, Bytes given_chr) {
    Arena *arena = catalog->files.arena;
    catalog->chr = given_chr;
    if (!catalog->entries.count) return true;
    ArtProject project = {.assets = ARENA_ARRAY(arena, ArtAsset, catalog->entries.count),
                          .has_tall_sprites = catalog->has_tall_sprites,
                          .pages = ARENA_ARRAY(arena, PatternTable, 2 + catalog->spare_pages),
                          .page_count = 2 + catalog->spare_pages};
    project.windows = catalog->windows;
    project.open_text = catalog->open_text;
    project.sprites = sprite_plan_request(catalog);
    keep_given_tiles(catalog, given_chr, project.pages);
    ARRAY_FOR (entry, &catalog->entries) {
        if (entry->art.kind == ART_FONT) text_sort_printed(arena, &entry->art);
        if (art_is_scene(&entry->art)) entry->art.stage = catalog_stage(catalog, entry->art.kind, entry->first);
        if (!entry->has_given_tiles)
            project.assets[project.asset_count++] = entry->art;
        else if (!can_use_given_tiles(catalog, entry, given_chr))
            return false;
    }
    if (!changing_tiles_suit_board(catalog) || !art_project_build(&catalog->files, &project)) return false;
    const ArtAsset *built = project.assets;
    ARRAY_FOR (entry, &catalog->entries)
        if (!entry->has_given_tiles) entry->art = *built++;
    catalog->sprite_palettes = project.sprite_palettes;
    catalog->image_palettes = project.image_palettes;
    Text chr = {.arena = arena};
    for (uint32_t page = 0; page < project.page_count; page++)
        text_append(&chr, project.pages[page].tiles, TABLE_BYTES);
    if (!changing_tables_write(catalog, &project, &chr)) return false;
    catalog->sprite_plan = project.sprite_plan;
    if (!sprite_banks_append(catalog, &chr)) return false;
    catalog->chr = text_bytes(&chr);
    return true;
}
