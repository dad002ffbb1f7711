#include "assets/catalog/text_tables.h"

#include <stdlib.h>
#include <string.h>

#include "assets/catalog/standard_font.h"
#include "assets/catalog/table_text.h"

enum { FIRST_WIDE_CODE = 0x100, FIRST_CODE_PAST_WORDS = 0x10000 };

ArtAsset *catalog_font(Catalog *catalog, uint32_t number) {
    ARRAY_FOR (entry, &catalog->entries)
        if (entry->art.kind == ART_FONT && entry->first == number) return &entry->art;
    Arena *arena = catalog_files(catalog)->arena;
    ArtAsset font = {.kind = ART_FONT, .path = "the standard font", .font = standard_font(arena)};
    ARRAY_PUSH(arena, &catalog->entries, (CatalogEntry){.art = font, .count = 1});
    return &ARRAY_LAST(&catalog->entries).art;
}

static GlyphUse *use_of(Arena *arena, ArtAsset *font, uint32_t code) {
    ARRAY_FOR (use, &font->printed)
        if (use->code == code) return use;
    ARRAY_PUSH(arena, &font->printed,
               (GlyphUse){.code = code, .stages = bitset_create(arena, CATALOG_MOST_STAGES + 1)});
    return &ARRAY_LAST(&font->printed);
}

bool catalog_note_printed(Catalog *catalog, uint32_t font, uint32_t code, Bitset stages) {
    ArtAsset *art = catalog_font(catalog, font);
    if (!font_find(&art->font, code)) return false;
    bitset_union(use_of(catalog->files.arena, art, code)->stages, stages);
    return true;
}

static int by_code(const void *left, const void *right) {
    uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}

void text_sort_printed(Arena *arena, ArtAsset *font) {
    use_of(arena, font, ' ');
    sort_stably(font->printed.items, font->printed.count, sizeof(GlyphUse), by_code);
}

static uint8_t tile_of(const ArtAsset *font, uint32_t code) {
    const GlyphUse *use = bsearch(&code, font->printed.items, font->printed.count, sizeof(GlyphUse), by_code);
    return (use ? use : font->printed.items)->tile;
}

/* The characters past Latin-1 that any font prints, in order. Returns how many of Latin-1 need a place. */
static uint32_t gather_codes(const Catalog *catalog, Ids *wide) {
    Interner codes = {.arena = catalog->files.arena, .key_bytes = sizeof(uint32_t)};
    uint32_t narrow_count = 1;
    ARRAY_FOR (entry, &catalog->entries)
        ARRAY_FOR (use, &entry->art.printed) {
            if (use->code >= FIRST_WIDE_CODE && catalog->prints_utf8) interner_add(&codes, &use->code);
            if (use->code < FIRST_WIDE_CODE && use->tile != entry->art.printed.items->tile)
                narrow_count = MAX(narrow_count, use->code - FONT_FIRST_CHARACTER + 1);
        }
    *wide = codes.words;
    sort_stably(wide->items, wide->count, sizeof(uint32_t), by_code);
    return narrow_count;
}

/* Each font has a tile for every character from the space to the last of Latin-1 that is printed, then for the others.
 */
void text_write_tables(Text *text, const Catalog *catalog) {
    Ids wide;
    uint32_t narrow_count = gather_codes(catalog, &wide), count = narrow_count + wide.count;
    size_t size = (size_t)catalog->totals[ART_FONT] * count;
    uint8_t *tiles = ARENA_ARRAY(text->arena, uint8_t, size);
    ARRAY_FOR (entry, &catalog->entries)
        for (uint32_t i = 0; entry->art.kind == ART_FONT && i < count; i++)
            tiles[entry->first * count + i] =
                tile_of(&entry->art, i < narrow_count ? FONT_FIRST_CHARACTER + i : wide.items[i - narrow_count]);
    text_printf(text, "  GlyphCount = %u;\n  WideCount = %u;\n", narrow_count, wide.count);
    write_index_type(text, "TGlyphIndex", size);
    write_flag(text, "PrintsUtf8", catalog->prints_utf8);
    write_index_type(text, "TWideIndex", 2 * (size_t)wide.count);
    write_bytes(text, "GlyphTiles", (Bytes){tiles, size});
    text_printf(text, "type TCharacter = %s;\nconst\n",
                wide.count && ARRAY_LAST(&wide) >= FIRST_CODE_PAST_WORDS ? "longword" : "word");
    write_table(text, "WideCodes", "TCharacter", &wide);
}
