#include "assets/art/background/screen.h"

enum { CROPPED_ROWS = 28 };

bool screen_is_wide(const Drawing *drawing) {
    return drawing->width == 2 * SCREEN_COLUMNS * TILE_SIDE && drawing->height == SCREEN_ROWS * TILE_SIDE;
}

Bytes screen_encode(Arena *arena, const TileMap *map) {
    Text bytes = {.arena = arena};
    for (uint32_t left = 0; left < map->columns; left += SCREEN_COLUMNS) {
        TileMap half = tile_map_create(arena, SCREEN_COLUMNS, SCREEN_ROWS);
        for (uint32_t at = 0; at < SCREEN_COLUMNS * SCREEN_ROWS; at++) {
            uint32_t from = at / SCREEN_COLUMNS * map->columns + left + at % SCREEN_COLUMNS;
            half.tiles[at] = map->tiles[from];
            half.palettes[at] = map->palettes[from];
        }
        Bytes nametable = tile_map_encode(arena, &half);
        text_append(&bytes, nametable.data, nametable.size);
    }
    return text_bytes(&bytes);
}

bool screen_check_size(Diags *diags, const Drawing *drawing, const char *remedy) {
    if (drawing->width <= SCREEN_COLUMNS * TILE_SIDE && drawing->height <= SCREEN_ROWS * TILE_SIDE) return true;
    Diag *diag = diag_add_file(diags, DIAG_PICTURE_SIZE, drawing->path, "the picture is %ux%u, but a screen is 256x240",
                               drawing->width, drawing->height);
    if (drawing->width % (SCREEN_COLUMNS * TILE_SIDE) == 0 && drawing->width > SCREEN_COLUMNS * TILE_SIDE)
        diag_note(diag, (Span){0}, "a screen may be scaled up, if every pixel becomes a square of one colour");
    diag_remedy(diag, "%s", remedy);
    return false;
}

static uint32_t count_crowded(const Layout *layout, Arena scratch) {
    Cells cells = cells_cut(&scratch, layout, 1, false);
    uint32_t count = 0;
    ARRAY_FOR (need, &cells.needs) count += color_set_size(need->colors) > PALETTE_SLOTS ? need->uses : 0;
    return count;
}

Layout screen_layout(const Drawing *drawing, const Palettes *fixed, Arena scratch) {
    Layout at_top = {.drawing = drawing}, cropped = {.drawing = drawing, .top_row = 1};
    if (drawing->height != CROPPED_ROWS * TILE_SIDE) return at_top;
    if (layout_can_be_numbered(&cropped, scratch)) return cropped;
    BackgroundRequest request = {&cropped, 1, *fixed, ARENA_NEW(&scratch, PatternTable), TABLE_TILES, 0};
    if (!layout_can_be_numbered(&at_top, scratch) && background_has_palettes(&request, false, scratch)) return cropped;
    request.layouts = &at_top;
    return background_has_palettes(&request, false, scratch) ||
                   count_crowded(&at_top, scratch) < count_crowded(&cropped, scratch)
               ? at_top
               : cropped;
}

TileMap screen_from_map(Arena *arena, const TileMap *map, uint32_t top_row, PatternTable *table) {
    if (map->columns % SCREEN_COLUMNS == 0 && map->rows == SCREEN_ROWS) return *map;
    TileMap screen = tile_map_create(arena, SCREEN_COLUMNS, SCREEN_ROWS);
    int blank = pattern_table_add(table, &(Pattern){0});
    for (uint32_t y = 0; y < SCREEN_ROWS; y++)
        for (uint32_t x = 0; x < SCREEN_COLUMNS; x++) {
            /* Outside the picture, the nearest tile's palette keeps a cell that is half outside right. */
            uint32_t row = MIN(MAX(y, top_row) - top_row, map->rows - 1), column = MIN(x, map->columns - 1),
                     at = row * map->columns + column;
            bool is_inside = row + top_row == y && column == x;
            screen.tiles[y * SCREEN_COLUMNS + x] = is_inside || blank == NO_TILE ? map->tiles[at] : (uint8_t)blank;
            screen.palettes[y * SCREEN_COLUMNS + x] = map->palettes[at];
        }
    return screen;
}
