#include "assets/art/tiles.h"
#include "assets/catalog/assets.h"

enum { FIRST_TILE = 1 };

/* A gem and a star. A digit is a colour. */
static const char *const TILES[][TILE_SIDE] = {
    {"00111100", "01332210", "13322221", "13222221", "01222210", "00122100", "00011000", "00000000"},
    {"00022000", "00233200", "22233222", "12333321", "01233210", "02222220", "22100122", "11000011"},
};

Bytes assets_stock_chr(Arena *arena) {
    Pattern *chr = ARENA_ARRAY(arena, Pattern, ASSETS_CHR_BYTES / TILE_BYTES);
    for (size_t tile = 0; tile < COUNT_OF(TILES); tile++) {
        uint8_t slots[TILE_PIXELS];
        for (size_t i = 0; i < TILE_PIXELS; i++) slots[i] = (uint8_t)(TILES[tile][i / TILE_SIDE][i % TILE_SIDE] - '0');
        chr[FIRST_TILE + tile] = pattern_from_slots(slots);
    }
    return (Bytes){(const uint8_t *)chr, ASSETS_CHR_BYTES};
}
