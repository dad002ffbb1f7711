/* A map's animated cells. On the console a cell keeps its tile numbers and its palette, and the tiles' pixels change.
 *
 * So all frames of a cell need one palette. To get that from the ordinary search, each animated tile is first replaced
 * by a stand-in that has every colour of its frames. The frames are then drawn in the palette that its cell was given.
 */
#include <string.h>

#include "assets/art/scenes/builder.h"

enum { CELL_PIXELS = CELL_SIDE * CELL_SIDE, CELL_CORNERS = 4 };

/* Within a cell, or within a frame of one. */
static uint32_t pixel_at(unsigned corner, unsigned pixel) {
    return (corner / 2 * TILE_SIDE + pixel / TILE_SIDE) * CELL_SIDE + corner % 2 * TILE_SIDE + pixel % TILE_SIDE;
}

static bool corner_moves(const AnimatedCell *cell, unsigned corner) {
    for (uint32_t frame = 1; frame < cell->ticks.count; frame++)
        for (unsigned pixel = 0; pixel < TILE_PIXELS; pixel++) {
            uint32_t first = pixel_at(corner, pixel), at = frame * CELL_PIXELS + first;
            if (cell->colors[at] != cell->colors[first] || (cell->entries && cell->entries[at] != cell->entries[first]))
                return true;
        }
    return false;
}

/* The first frame stays, but for its last pixels, which take one of each colour. */
static void paint_stand_in(const AnimatedCell *cell, unsigned corner, uint8_t *colors, uint8_t *entries) {
    bool is_painted[CLEAR + 1][PALETTE_ENTRIES] = {0};
    unsigned next = TILE_PIXELS;
    for (uint32_t i = 0; i < cell->ticks.count * TILE_PIXELS && next; i++) {
        uint32_t at = i / TILE_PIXELS * CELL_PIXELS + pixel_at(corner, i % TILE_PIXELS);
        uint8_t color = cell->colors[at], entry = entries ? cell->entries[at] : 0;
        if (is_painted[color][entry]) continue;
        is_painted[color][entry] = true;
        uint32_t to = pixel_at(corner, --next);
        colors[to] = color;
        if (entries) entries[to] = entry;
    }
}

const Drawing *animation_stand_in(Arena *arena, const ArtAsset *map) {
    Drawing *drawing = arena_copy(arena, map->drawing, 1, sizeof(Drawing));
    size_t area = (size_t)drawing->width * drawing->height;
    drawing->colors = arena_copy(arena, drawing->colors, area, 1);
    if (drawing->entries) drawing->entries = arena_copy(arena, drawing->entries, area, 1);
    ARRAY_FOR (cell, &map->animated) {
        size_t start = (size_t)cell->cell * CELL_PIXELS;
        for (unsigned corner = 0; corner < CELL_CORNERS; corner++)
            if (corner_moves(cell, corner))
                paint_stand_in(cell, corner, drawing->colors + start,
                               drawing->entries ? drawing->entries + start : NULL);
    }
    return drawing;
}

/* A pixel keeps the slot of its entry where that has its colour, since a palette may hold a colour twice. */
static Pattern draw_frame(const AnimatedCell *cell, uint32_t frame, unsigned corner, const Palettes *palettes,
                          unsigned palette) {
    uint8_t slots[TILE_PIXELS];
    for (unsigned pixel = 0; pixel < TILE_PIXELS; pixel++) {
        uint32_t at = frame * CELL_PIXELS + pixel_at(corner, pixel);
        uint8_t color = cell->colors[at], slot = cell->entries ? cell->entries[at] % PALETTE_SLOTS : 0;
        if (color != CLEAR && palettes->colors[palette * PALETTE_SLOTS + slot] != color)
            slot = palette_slot(palettes, palette, color);
        slots[pixel] = color == CLEAR ? 0 : slot;
    }
    return pattern_from_slots(slots);
}

static bool has_pace(const ChangingTiles *tiles, const Ids *ticks) {
    return tiles->ticks.count == ticks->count &&
           !memcmp(tiles->ticks.items, ticks->items, ticks->count * sizeof(uint32_t));
}

static uint32_t pace_of(Arena *arena, MapAnimation *animation, const Ids *ticks) {
    ARRAY_FOR (pace, &animation->paces)
        if (has_pace(pace, ticks)) return (uint32_t)(pace - animation->paces.items);
    ARRAY_PUSH(arena, &animation->paces, (ChangingTiles){.frame_count = ticks->count, .ticks = *ticks});
    return animation->paces.count - 1;
}

MapAnimation animation_take(Arena *arena, const ArtAsset *map, Tiling *tiling, const Palettes *palettes) {
    MapAnimation animation = {0};
    if (!map->animated.count) return animation;
    uint32_t count = tiling->columns * tiling->rows;
    bool *is_taken = ARENA_ARRAY(arena, bool, count + 1);
    ARRAY_FOR (cell, &map->animated) {
        Pattern *frames = ARENA_ARRAY(arena, Pattern, cell->ticks.count);
        for (unsigned corner = 0; corner < CELL_CORNERS; corner++) {
            if (!corner_moves(cell, corner)) continue;
            uint32_t place = cell->cell * CELL_CORNERS + corner, pace = pace_of(arena, &animation, &cell->ticks);
            for (uint32_t frame = 0; frame < cell->ticks.count; frame++)
                frames[frame] = draw_frame(cell, frame, corner, palettes, tiling->palettes[place]);
            is_taken[place] = true;
            ARRAY_PUSH(arena, &animation.places, place);
            ARRAY_PUSH(arena, &animation.pace_numbers, pace);
            ARRAY_PUSH(arena, &animation.tile_numbers, changing_tiles_add(arena, &animation.paces.items[pace], frames));
        }
    }
    ARRAY_FOR (pace, &animation.paces) animation.tile_count += pace->tile_count;
    /* A tile that the map has anyway fills their places, and so costs nothing. */
    uint32_t still = 0;
    while (is_taken[still]) still++;
    Pattern filler = still < count ? tiling->patterns[still] : (Pattern){0};
    tiling->patterns = arena_copy(arena, tiling->patterns, count, sizeof(Pattern));
    ARRAY_FOR (place, &animation.places) tiling->patterns[*place] = filler;
    return animation;
}

/* Maps of one tileset have mostly the same animated tiles. An earlier map's run grows downwards to take the rest. */
static bool join(Arena *arena, ChangingTiles *earlier, const ChangingTiles *pace, const PatternTable *page) {
    ChangingTiles grown = {.frame_count = pace->frame_count, .ticks = pace->ticks, .page = earlier->page};
    for (uint32_t tile = 0; tile < pace->tile_count; tile++) {
        const Pattern *frames = &pace->patterns.items[tile * pace->frame_count];
        if (changing_tiles_find(earlier, frames) == NO_TILE) changing_tiles_add(arena, &grown, frames);
    }
    if (grown.tile_count == pace->tile_count || grown.tile_count > earlier->first_tile) return false;
    grown.first_tile = earlier->first_tile - grown.tile_count;
    for (uint32_t tile = grown.first_tile; tile < earlier->first_tile; tile++)
        if (page->states[tile] != TILE_FREE) return false;
    ARRAY_FOR (pattern, &earlier->patterns) ARRAY_PUSH(arena, &grown.patterns, *pattern);
    grown.tile_count += earlier->tile_count;
    *earlier = grown;
    return true;
}

/* Returns its number among the changes, or NO_TILE. */
static int place_pace(Arena *arena, ArtProject *project, ChangingTiles pace, const PatternTable *page) {
    ARRAY_FOR (earlier, &project->changes)
        if (earlier->page == pace.page && has_pace(earlier, &pace.ticks) && join(arena, earlier, &pace, page))
            return (int)(earlier - project->changes.items);
    int first = changing_tiles_find_room(page, pace.tile_count, true);
    if (first == NO_TILE) return NO_TILE;
    pace.first_tile = (uint32_t)first;
    ARRAY_PUSH(arena, &project->changes, pace);
    return (int)project->changes.count - 1;
}

bool animation_place(Builder *builder, const MapAnimation *animation, ArtAsset *map, PatternTable *page) {
    Arena *arena = builder->files->arena;
    if (!animation->paces.count) return true;
    ArtProject trial = {0};
    ARRAY_FOR (earlier, &builder->project->changes) ARRAY_PUSH(arena, &trial.changes, *earlier);
    map->changes = (Ids){0};
    ARRAY_FOR (each, &animation->paces) {
        ChangingTiles pace = *each;
        pace.page = map->page;
        int number = place_pace(arena, &trial, pace, page);
        if (number == NO_TILE) return false;
        changing_tiles_claim(&trial.changes.items[number], page);
        ARRAY_PUSH(arena, &map->changes, (uint32_t)number);
    }
    for (uint32_t i = 0; i < animation->places.count; i++) {
        const ChangingTiles *pace = &animation->paces.items[animation->pace_numbers.items[i]];
        const ChangingTiles *placed = &trial.changes.items[map->changes.items[animation->pace_numbers.items[i]]];
        int tile =
            changing_tiles_find(placed, &pace->patterns.items[animation->tile_numbers.items[i] * pace->frame_count]);
        map->map.tiles[animation->places.items[i]] = (uint8_t)(placed->first_tile + (uint32_t)tile);
    }
    builder->project->changes = trial.changes;
    return true;
}
