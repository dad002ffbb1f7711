#include <string.h>

#include "assets/art/scenes/builder.h"

int changing_tiles_find(const ChangingTiles *tiles, const Pattern *frames) {
    for (uint32_t tile = 0; tile < tiles->tile_count; tile++)
        if (!memcmp(&tiles->patterns.items[tile * tiles->frame_count], frames, tiles->frame_count * sizeof(Pattern)))
            return (int)tile;
    return NO_TILE;
}

uint32_t changing_tiles_add(Arena *arena, ChangingTiles *tiles, const Pattern *frames) {
    /* Past a whole table they cannot fit, and are only counted. */
    int known = tiles->tile_count <= 2 * TABLE_TILES ? changing_tiles_find(tiles, frames) : NO_TILE;
    if (known != NO_TILE) return (uint32_t)known;
    for (uint32_t frame = 0; frame < tiles->frame_count; frame++) ARRAY_PUSH(arena, &tiles->patterns, frames[frame]);
    return tiles->tile_count++;
}

int changing_tiles_find_room(const PatternTable *table, uint32_t count, bool wants_highest) {
    int found = NO_TILE;
    for (uint32_t tile = 0, run = 0; tile < TABLE_TILES && (wants_highest || found == NO_TILE); tile++) {
        run = table->states[tile] == TILE_FREE ? run + 1 : 0;
        if (run >= count) found = (int)(tile + 1 - count);
    }
    return found;
}

void changing_tiles_claim(const ChangingTiles *tiles, PatternTable *table) {
    for (uint32_t i = 0; i < tiles->tile_count; i++) {
        table->states[tiles->first_tile + i] = TILE_CHANGING;
        table->tiles[tiles->first_tile + i] = tiles->patterns.items[i * tiles->frame_count];
    }
}
