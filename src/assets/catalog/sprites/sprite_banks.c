/* The sprites' tiles on a board that switches them in ROM. Each window of the pattern table shows a bank. A window with
 * a stream in it has a row of banks, one for each load, and they all repeat the window's other tiles. Sets share a
 * bank, or a row, whose tiles they have in common. */
#include <string.h>

#include "assets/catalog/sprites/sprite_tables.h"
#include "base/table.h"

enum { KIB = 1024 };

static const Stream *stream_in_window(const Catalog *catalog, const PlannedSet *set, uint32_t window) {
    ARRAY_FOR (stream, &catalog->sprite_plan.streams)
        if (set->outfits[stream->sheet] != NO_OUTFIT &&
            stream->first_tile / catalog->sprite_hardware.window_tiles == window)
            return stream;
    return NULL;
}

static Bytes draw_banks(const Catalog *catalog, const PlannedSet *set, uint32_t window) {
    uint32_t size = catalog->sprite_hardware.window_tiles;
    const Stream *stream = stream_in_window(catalog, set, window);
    uint32_t count = stream ? stream->loads.count : 1;
    Pattern *banks = ARENA_ARRAY(catalog->files.arena, Pattern, (size_t)count * size);
    for (uint32_t bank = 0; bank < count; bank++) {
        Pattern *tiles = banks + (size_t)bank * size;
        memcpy(tiles, set->table.tiles + (size_t)window * size, size * sizeof(Pattern));
        const Patterns *load = stream ? &stream->loads.items[bank] : NULL;
        if (load && load->count) memcpy(tiles + stream->first_tile % size, load->items, load->count * sizeof(Pattern));
    }
    return (Bytes){(const uint8_t *)banks, (size_t)count * size * sizeof(Pattern)};
}

static void report_size(const Catalog *catalog, size_t others, size_t total, size_t most) {
    const CatalogEntry *blamed = NULL;
    ARRAY_FOR (entry, &catalog->entries)
        if (entry->art.kind == ART_SPRITES && (!blamed || entry->count > blamed->count)) blamed = entry;
    Diag *diag = diag_add(catalog->files.diags, DIAG_SPRITE_SET_TOO_LARGE, blamed ? blamed->art.span : (Span){0},
                          "the sprites' sets and streams take %zu KiB of tile ROM, and the board has %zu left",
                          (total - others) / KIB, (most - MIN(most, others)) / KIB);
    diag_remedy(diag, "use fewer frames; a streamed sheet also takes less where its sets leave %u tiles free",
                catalog->sprite_hardware.window_tiles);
}

bool sprite_banks_append(Catalog *catalog, Text *chr) {
    uint32_t window_tiles = catalog->sprite_hardware.window_tiles;
    if (!catalog->sprite_plan.changes_tiles || !window_tiles) return true;
    Arena *arena = catalog->files.arena;
    size_t bank_bytes = (size_t)window_tiles * TILE_BYTES, start = chr->length;
    /* The sprites' own page holds the first banks. */
    size_t next_in_page = (size_t)SPRITE_PAGE * TABLE_BYTES, page_end = next_in_page + TABLE_BYTES;
    while (chr->length % bank_bytes) text_append(chr, "", 1);
    Table known = {0};
    ARRAY_FOR (set, &catalog->sprite_plan.sets) {
        for (uint32_t window = 0; window < TABLE_TILES / window_tiles; window++) {
            Bytes banks = draw_banks(catalog, set, window);
            size_t *place = table_find(&known, banks.data, banks.size);
            if (!place) {
                table_add(arena, &known, banks.data, banks.size, place = ARENA_NEW(arena, size_t));
                bool fits_page = next_in_page + banks.size <= page_end;
                *place = fits_page ? next_in_page : chr->length;
                next_in_page += fits_page ? banks.size : 0;
                if (fits_page)
                    memcpy(chr->chars + *place, banks.data, banks.size);
                else
                    text_append(chr, banks.data, banks.size);
            }
            ARRAY_PUSH(arena, &catalog->set_banks, (uint32_t)(*place / KIB));
        }
    }
    size_t most = (size_t)(catalog->spare_pages + 2) * TABLE_BYTES;
    if (chr->length > most) report_size(catalog, start, chr->length, most);
    return chr->length <= most;
}
