#include "assets/art/drawing.h"

#include <string.h>

enum { MOST_EXACT_COLORS = 1 << 16, COARSE_BITS = 0xF8F8F8, COARSE_MIDDLE = 0x040404 };

/* A photograph's colours are rounded, so that its table of distinct ones stays small. */
static Rgb color_key(Rgba pixel, bool is_coarse) {
    return is_coarse ? (pixel & COARSE_BITS) | COARSE_MIDDLE : rgba_color(pixel);
}

static bool collect_colors(const Picture *picture, bool is_coarse, Interner *colors) {
    for (size_t i = 0; i < (size_t)picture->width * picture->height; i++) {
        Rgba pixel = picture->pixels[i];
        if (rgba_is_clear(pixel) || (i && pixel == picture->pixels[i - 1])) continue;
        if (interner_add(colors, &(Rgb){color_key(pixel, is_coarse)}) >= MOST_EXACT_COLORS) return false;
    }
    return true;
}

/* The colour stored under the transparent pixels, if they agree on one. Most programs store black. */
static Rgb color_under_clear(const Picture *picture) {
    const Rgba *first = NULL;
    for (const Rgba *pixel = picture->pixels; pixel < picture->pixels + (size_t)picture->width * picture->height;
         pixel++) {
        if (!rgba_is_clear(*pixel)) continue;
        if (first && *first != *pixel) return 0;
        first = pixel;
    }
    return first ? rgba_color(*first) : 0;
}

static void keep_entries(Drawing *drawing, const Picture *picture, const Interner *colors, const uint8_t *nes) {
    for (uint32_t i = 0; i < picture->palette_count; i++)
        if (i == 0 || (i % PALETTE_SLOTS && !rgba_is_clear(picture->palette[i])))
            drawing->palettes.colors[i] = nes[interner_find(colors, &(Rgb){rgba_color(picture->palette[i])})];
    if (rgba_is_clear(picture->palette[0])) drawing->palettes.colors[0] = drawing->clear_color;
    for (size_t i = 0; i < (size_t)drawing->width * drawing->height; i++) {
        uint8_t entry = picture->numbers[i], color = drawing->colors[i];
        if (entry % PALETTE_SLOTS ? color == CLEAR : color != CLEAR && color != drawing->palettes.colors[0]) return;
    }
    drawing->entries = picture->numbers;
}

Drawing drawing_from_picture(Arena *arena, const char *path, const Picture *picture, ColorMatcher *matcher) {
    size_t count = (size_t)picture->width * picture->height;
    Drawing drawing = {.path = path,
                       .width = picture->width,
                       .height = picture->height,
                       .scale = 1,
                       .colors = ARENA_ARRAY(arena, uint8_t, count),
                       .palettes = palettes_empty()};
    Interner colors = {.arena = arena, .key_bytes = sizeof(Rgb)};
    bool is_coarse = !collect_colors(picture, false, &colors);
    if (is_coarse) {
        colors = (Interner){.arena = arena, .key_bytes = sizeof(Rgb)};
        collect_colors(picture, true, &colors);
    }
    uint32_t shown = interner_count(&colors);
    bool is_numbered = picture->palette_count && picture->palette_count <= PALETTE_ENTRIES;
    for (uint32_t i = 0; i < picture->palette_count && is_numbered; i++)
        interner_add(&colors, &(Rgb){rgba_color(picture->palette[i])});
    uint32_t under_clear = interner_add(&colors, &(Rgb){color_under_clear(picture)}), total = interner_count(&colors);
    uint8_t *nes = ARENA_ARRAY(arena, uint8_t, total);
    drawing.match = color_match(matcher, colors.words.items, total, total - shown, nes);
    /* A key such as pure magenta is no NES colour, and is not meant to be seen. */
    drawing.clear_color = color_is_known(matcher, colors.words.items[under_clear]) ? nes[under_clear] : NES_BLACK;

    for (size_t i = 0; i < count; i++) {
        Rgba pixel = picture->pixels[i];
        if (i && pixel == picture->pixels[i - 1])
            drawing.colors[i] = drawing.colors[i - 1];
        else
            drawing.colors[i] =
                rgba_is_clear(pixel) ? CLEAR : nes[interner_find(&colors, &(Rgb){color_key(pixel, is_coarse)})];
    }
    if (drawing.match.merged_count) drawing.pixels = picture->pixels;
    if (is_numbered) keep_entries(&drawing, picture, &colors, nes);
    return drawing;
}

Drawing drawing_create(Arena *arena, const char *path, uint32_t width, uint32_t height, const Palettes *palettes) {
    size_t count = (size_t)width * height;
    return (Drawing){.path = path,
                     .width = width,
                     .height = height,
                     .scale = 1,
                     .colors = ARENA_ARRAY(arena, uint8_t, count),
                     .clear_color = palettes->colors[0],
                     .entries = ARENA_ARRAY(arena, uint8_t, count),
                     .palettes = palettes_from_bytes(palettes->colors)};
}

void drawing_draw_tile(Drawing *drawing, uint32_t left, uint32_t top, const Pattern *pattern, unsigned attributes) {
    unsigned flip_x = attributes & 0x40 ? 7 : 0, flip_y = attributes & 0x80 ? 7 : 0;
    for (unsigned y = 0; y < TILE_SIDE; y++)
        for (unsigned x = 0; x < TILE_SIDE; x++) {
            uint8_t slot = pattern_slot(pattern, x ^ flip_x, y ^ flip_y);
            /* A corner above or left of the drawing has wrapped round, and adding to it wraps back. */
            if (slot && left + x < drawing->width && top + y < drawing->height)
                drawing->entries[(size_t)(top + y) * drawing->width + (left + x)] =
                    (uint8_t)(attributes % PALETTE_COUNT * PALETTE_SLOTS + slot);
        }
}

void drawing_draw_sprite(Drawing *drawing, uint32_t left, uint32_t top, const Pattern *tiles, unsigned tile,
                         unsigned attributes, bool is_tall) {
    if (is_tall) tile = (tile & 1) * TABLE_TILES + (tile & 0xFE) + (attributes >> 7);
    drawing_draw_tile(drawing, left, top, &tiles[tile], attributes);
    if (is_tall) drawing_draw_tile(drawing, left, top + TILE_SIDE, &tiles[tile ^ 1], attributes);
}

void drawing_color_entries(Drawing *drawing, bool zero_is_clear) {
    for (size_t i = 0; i < (size_t)drawing->width * drawing->height; i++)
        drawing->colors[i] =
            zero_is_clear && !drawing->entries[i] ? CLEAR : drawing->palettes.colors[drawing->entries[i]];
}

Drawing drawing_from_tiles(Arena *arena, const char *path, const TileMap *map, const Pattern *tiles,
                           const Palettes *palettes) {
    Drawing drawing = drawing_create(arena, path, map->columns * TILE_SIDE, map->rows * TILE_SIDE, palettes);
    for (uint32_t i = 0; i < map->columns * map->rows; i++)
        drawing_draw_tile(&drawing, i % map->columns * TILE_SIDE, i / map->columns * TILE_SIDE, &tiles[map->tiles[i]],
                          map->palettes[i]);
    drawing_color_entries(&drawing, false);
    return drawing;
}

Palettes drawing_used_entries(const Drawing *drawing) {
    Palettes used = palettes_empty();
    for (size_t i = 0; i < (size_t)drawing->width * drawing->height; i++)
        if (drawing->colors[i] != CLEAR)
            used.colors[drawing->entries[i] % PALETTE_SLOTS ? drawing->entries[i] : 0] = drawing->colors[i];
    return used;
}

void drawing_warn_of_merging(Diags *diags, const Drawing *drawing) {
    if (!drawing->match.merged_count) return;
    diag_remedy(diag_add_file(diags, DIAG_PICTURE_CHANGED, drawing->path,
                              "%u of the picture's colours share their nearest NES colour with another",
                              drawing->match.merged_count),
                "draw with the palette from 'nespas color palette -o nes.gpl'");
}

Bytes drawing_png(Arena *arena, const Drawing *drawing, const MasterPalette *master, uint32_t scale,
                  bool zero_is_clear) {
    Palettes palettes = drawing->palettes;
    palettes_finish(&palettes);
    Rgb colors[PALETTE_ENTRIES];
    for (unsigned i = 0; i < PALETTE_ENTRIES; i++) colors[i] = master->colors[palettes.colors[i]];
    uint32_t width = drawing->width * scale, height = drawing->height * scale;
    uint8_t *numbers = ARENA_ARRAY(arena, uint8_t, (size_t)width * height);
    for (uint32_t y = 0; y < height; y++)
        for (uint32_t x = 0; x < width; x++)
            numbers[(size_t)y * width + x] = drawing->entries[(size_t)(y / scale) * drawing->width + x / scale];
    return png_encode_indexed(arena, width, height, numbers, colors, PALETTE_ENTRIES, zero_is_clear);
}
