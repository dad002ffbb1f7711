#include "assets/assets.h"

enum { TILE_ROWS = 8, TILE_BYTES = 16, FIRST_TILE = 1 };

/* A gem and a star. A digit is a colour. */
static const char *const TILES[][TILE_ROWS] = {
    {"00111100", "01332210", "13322221", "13222221", "01222210", "00122100", "00011000", "00000000"},
    {"00022000", "00233200", "22233222", "12333321", "01233210", "02222220", "22100122", "11000011"},
};

Bytes assets_stock_chr(Arena *arena) {
    uint8_t *chr = ARENA_ARRAY(arena, uint8_t, ASSETS_CHR_BYTES);
    for (size_t tile = 0; tile < COUNT_OF(TILES); tile++) {
        for (size_t row = 0; row < TILE_ROWS; row++) {
            uint8_t *low_plane = &chr[(FIRST_TILE + tile) * TILE_BYTES + row], *high_plane = low_plane + TILE_ROWS;
            for (const char *digit = TILES[tile][row]; *digit; digit++) {
                *low_plane = (uint8_t)(*low_plane << 1 | (*digit & 1));
                *high_plane = (uint8_t)(*high_plane << 1 | (*digit >> 1 & 1));
            }
        }
    }
    return (Bytes){chr, ASSETS_CHR_BYTES};
}
