#include "assets/art/formats/screen_tool/likeness.h"

static uint8_t slot_on_side(const Pattern *tile, Side side, unsigned along) {
    unsigned across = side == SIDE_RIGHT || side == SIDE_BOTTOM ? TILE_SIDE - 1 : 0;
    return side == SIDE_RIGHT || side == SIDE_LEFT ? pattern_slot(tile, across, along)
                                                   : pattern_slot(tile, along, across);
}

void likeness_add_seam(Likeness *likeness, const Pattern *tile, Side side, const Pattern *neighbour) {
    Side opposite = (side + SIDE_COUNT / 2) % SIDE_COUNT;
    for (unsigned i = 0; i < TILE_SIDE; i++)
        likeness->seams[slot_on_side(tile, side, i)][slot_on_side(neighbour, opposite, i)]++;
}

void likeness_add_rim(Likeness *likeness, const Pattern *tile, Side side) {
    likeness->rim_pixels += TILE_SIDE;
    for (unsigned i = 0; i < TILE_SIDE; i++) likeness->clear_rim_pixels += !slot_on_side(tile, side, i);
}

int likeness_of_seams(const Likeness *likeness) {
    int64_t total = 0, equal = 0, by_chance = 0;
    for (unsigned slot = 0; slot < PALETTE_SLOTS; slot++) {
        int64_t before = 0, after = 0;
        for (unsigned other = 0; other < PALETTE_SLOTS; other++) {
            before += likeness->seams[slot][other];
            after += likeness->seams[other][slot];
        }
        total += before;
        equal += likeness->seams[slot][slot];
        by_chance += before * after;
    }
    return total * total == by_chance ? 0 : (int)(100 * (equal * total - by_chance) / (total * total - by_chance));
}

int likeness_of_rim(const Likeness *likeness) {
    return likeness->rim_pixels ? (int)(100 * likeness->clear_rim_pixels / likeness->rim_pixels) : 0;
}

int likeness_of_variety(const Pattern *tiles, const bool *is_used, bool for_sprites) {
    PatternTable distinct = {0};
    int used = 0;
    for (unsigned tile = 0; tile < TABLE_TILES; tile++) {
        used += is_used[tile];
        if (is_used[tile] && !(for_sprites && pattern_is_blank(&tiles[tile])))
            pattern_table_add(&distinct, &tiles[tile]);
    }
    return used ? 100 * (int)pattern_table_count(&distinct, TILE_USED) / used : 0;
}
