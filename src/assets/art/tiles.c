#include "assets/art/tiles.h"

#include <string.h>

Pattern pattern_from_slots(const uint8_t *slots) {
    Pattern pattern = {0};
    for (unsigned i = 0; i < TILE_PIXELS; i++) {
        pattern.planes[i / TILE_SIDE] |= (uint8_t)((slots[i] & 1) << (7 - i % TILE_SIDE));
        pattern.planes[i / TILE_SIDE + TILE_SIDE] |= (uint8_t)((slots[i] >> 1 & 1) << (7 - i % TILE_SIDE));
    }
    return pattern;
}

bool pattern_equal(const Pattern *first, const Pattern *second) {
    return !memcmp(first->planes, second->planes, TILE_BYTES);
}

Pattern pattern_flipped(const Pattern *pattern, unsigned attributes) {
    unsigned flip_x = attributes & 0x40 ? 7 : 0, flip_y = attributes & 0x80 ? 7 : 0;
    uint8_t slots[TILE_PIXELS];
    for (unsigned i = 0; i < TILE_PIXELS; i++)
        slots[i] = pattern_slot(pattern, (i % TILE_SIDE) ^ flip_x, (i / TILE_SIDE) ^ flip_y);
    return pattern_from_slots(slots);
}

uint32_t pattern_table_count(const PatternTable *table, TileState state) {
    uint32_t count = 0;
    for (unsigned i = 0; i < TABLE_TILES; i++) count += table->states[i] == state;
    return count;
}

int pattern_table_find(const PatternTable *table, const Pattern *pattern) {
    for (int i = 0; i < TABLE_TILES; i++)
        if (table->states[i] == TILE_USED && pattern_equal(&table->tiles[i], pattern)) return i;
    return NO_TILE;
}

int pattern_table_add(PatternTable *table, const Pattern *pattern) {
    int tile = pattern_table_find(table, pattern);
    const uint8_t *free_state = memchr(table->states, TILE_FREE, TABLE_TILES);
    if (tile != NO_TILE || !free_state) return tile;
    tile = (int)(free_state - table->states);
    table->tiles[tile] = *pattern;
    table->states[tile] = TILE_USED;
    return tile;
}

TileMap tile_map_create(Arena *arena, uint32_t columns, uint32_t rows) {
    size_t count = (size_t)columns * rows;
    return (TileMap){columns, rows, ARENA_ARRAY(arena, uint8_t, count), ARENA_ARRAY(arena, uint8_t, count)};
}

size_t tile_map_attribute_bytes(uint32_t columns, uint32_t rows) {
    return (size_t)((columns + 3) / 4) * ((rows + 3) / 4);
}

static size_t attribute_index(uint32_t columns, uint32_t x, uint32_t y) {
    return (size_t)(y / 4) * ((columns + 3) / 4) + x / 4;
}
static unsigned attribute_shift(uint32_t x, uint32_t y) { return (y & 2) * 2 + (x & 2); }

Bytes tile_map_encode(Arena *arena, const TileMap *map) {
    size_t count = (size_t)map->columns * map->rows, size = count + tile_map_attribute_bytes(map->columns, map->rows);
    uint8_t *bytes = ARENA_ARRAY(arena, uint8_t, size);
    memcpy(bytes, map->tiles, count);
    for (uint32_t y = 0; y < map->rows; y += 2)
        for (uint32_t x = 0; x < map->columns; x += 2)
            bytes[count + attribute_index(map->columns, x, y)] |=
                (uint8_t)(map->palettes[y * map->columns + x] << attribute_shift(x, y));
    return (Bytes){bytes, size};
}

TileMap tile_map_decode(Arena *arena, uint32_t columns, uint32_t rows, const uint8_t *tiles,
                        const uint8_t *attributes) {
    TileMap map = tile_map_create(arena, columns, rows);
    memcpy(map.tiles, tiles, (size_t)columns * rows);
    for (uint32_t y = 0; y < rows && attributes; y++)
        for (uint32_t x = 0; x < columns; x++)
            map.palettes[y * columns + x] = attributes[attribute_index(columns, x, y)] >> attribute_shift(x, y) & 3;
    return map;
}
