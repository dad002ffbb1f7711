/* The backgrounds of a built catalog, as the Pascal constants that lib/nes/tiles reads. */
#include "assets/art/background/screen.h"
#include "assets/catalog/catalog.h"
#include "assets/catalog/table_text.h"
#include "assets/catalog/text_tables.h"

enum {
    LONGEST_PACKET = 0x7F,
    PACKET_REPEATS = 0x80,
    SHORTEST_REPEAT = 3,
    ANY_PALETTE = 4,
};

#define FOR_ENTRIES(entry, catalog, wanted)                                                                            \
    ARRAY_FOR (entry, &(catalog)->entries)                                                                             \
        if (entry->art.kind == (wanted))

static void append(Arena *arena, Ids *values, const uint8_t *bytes, size_t count) {
    for (size_t i = 0; i < count; i++) ARRAY_PUSH(arena, values, bytes[i]);
}

static uint32_t repeats_at(Bytes bytes, size_t at) {
    uint32_t count = 1;
    while (count < LONGEST_PACKET && at + count < bytes.size && bytes.data[at + count] == bytes.data[at]) count++;
    return count;
}

/* The format is described above UnpackScreen. */
static void pack(Arena *arena, Ids *packed, Bytes bytes) {
    for (size_t at = 0, count; at < bytes.size; at += count) {
        count = repeats_at(bytes, at);
        bool repeats = count >= SHORTEST_REPEAT;
        while (!repeats && count < LONGEST_PACKET && at + count < bytes.size &&
               repeats_at(bytes, at + count) < SHORTEST_REPEAT)
            count++;
        ARRAY_PUSH(arena, packed, (uint32_t)count | (repeats ? PACKET_REPEATS : 0));
        append(arena, packed, bytes.data + at, repeats ? 1 : count);
    }
    ARRAY_PUSH(arena, packed, 0);
}

/* A screen is its 16 colours, then its packed nametable. */
static void write_screens(Text *text, const Catalog *catalog) {
    Ids tables = {0};
    bool use_both = false;
    FOR_ENTRIES (entry, catalog, ART_SCREEN) {
        Ids data = {0};
        append(text->arena, &data, entry->art.palettes.colors, PALETTE_ENTRIES);
        pack(text->arena, &data, screen_encode(text->arena, &entry->art.map));
        write_table(text, string_format(text->arena, "Screen%u", entry->first), "byte", &data);
        ARRAY_PUSH(text->arena, &tables, entry->art.page);
        use_both |= entry->art.page != 0;
    }
    write_pointers(text, "ScreenData", "Screen", NULL, tables.count);
    write_table(text, "ScreenTilePage", "byte", &tables);
    write_flag(text, "ScreensUseBothTables", use_both);
}

typedef struct {
    Ids starts, widths, heights, tiles, palettes;
} ImageTables;

static void add_image(const Catalog *catalog, ImageTables *tables, const ArtAsset *art, uint32_t number) {
    Arena *arena = catalog->files.arena;
    uint32_t width = art->width / TILE_SIDE, height = art->height / TILE_SIDE, across = art->map.columns / width;
    ARRAY_PUSH(arena, &tables->starts, tables->tiles.count);
    ARRAY_PUSH(arena, &tables->widths, width);
    ARRAY_PUSH(arena, &tables->heights, height);
    for (uint32_t i = 0; i < width * height; i++) {
        uint32_t at = (number / across * height + i / width) * art->map.columns + number % across * width + i % width;
        ARRAY_PUSH(arena, &tables->tiles, art->map.tiles[at]);
        ARRAY_PUSH(arena, &tables->palettes, art->is_blank[at] ? ANY_PALETTE : art->map.palettes[at]);
    }
}

static void write_images(Text *text, const Catalog *catalog) {
    ImageTables tables = {0};
    FOR_ENTRIES (entry, catalog, ART_IMAGES)
        for (uint32_t number = 0; number < entry->count; number++) add_image(catalog, &tables, &entry->art, number);
    write_flag(text, "HasImages", tables.starts.count);
    write_table(text, "ImageStart", type_holding(tables.tiles.count), &tables.starts);
    write_table(text, "ImageWidth", "byte", &tables.widths);
    write_table(text, "ImageHeight", "byte", &tables.heights);
    write_table(text, "ImageTiles", "byte", &tables.tiles);
    write_table(text, "ImagePalettes", "byte", &tables.palettes);
    write_bytes(text, "ImageColors", (Bytes){catalog->image_palettes.colors, PALETTE_ENTRIES});
}

Bytes catalog_tables(const Catalog *catalog, bool mirrors_vertically) {
    Text text = {.arena = catalog->files.arena};
    start_unit(&text, "nes_catalog");
    write_flag(&text, "MirrorsVertically", mirrors_vertically);
    write_screens(&text, catalog);
    write_images(&text, catalog);
    text_write_tables(&text, catalog);
    return finish_unit(&text);
}
