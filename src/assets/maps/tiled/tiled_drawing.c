/* The map's drawing is a column that has each different cell once, so finding palettes and tiles takes no longer for a
 * larger map. The frames of animated cells are matched with the console's colours in the same column, and then cut off.
 */
#include <string.h>

#include "assets/maps/tiled/tiled_pictures.h"

enum { MOST_CELL_PICTURES = PICTURE_MOST_PIXELS / CELL_PIXELS };

typedef struct {
    Arena *arena;
    Interner shown; /* The old numbers. */
    ARRAY(Corner) corners;
} Numbering;

static void renumber(Numbering *numbering, MapCell *cell, Corner place) {
    CellLook *looks[] = {&cell->whole, &cell->removed};
    for (size_t i = 0; i < COUNT_OF(looks); i++) {
        looks[i]->picture = interner_add(&numbering->shown, &looks[i]->picture);
        if (looks[i]->picture == numbering->corners.count) ARRAY_PUSH(numbering->arena, &numbering->corners, place);
    }
}

static Corner corner_of(const Map *map, uint32_t cell) {
    return (Corner){cell % map->columns * CELL_SIDE, cell / map->columns * CELL_SIDE};
}

/* Where no tile is, the map's background colour shows. */
static Picture stack(const CellPictures *pictures, const Ids *stills, const Picture *numbering, Rgba background) {
    Arena *arena = pictures->tiled->arena;
    Picture picture = {.width = CELL_SIDE, .height = stills->count * CELL_SIDE};
    size_t count = picture_area(&picture);
    if (numbering) {
        picture.palette_count = numbering->palette_count;
        picture.palette = arena_copy(arena, numbering->palette, picture.palette_count, sizeof(Rgba));
        picture.numbers = ARENA_ARRAY(arena, uint8_t, count);
        if (!rgba_is_clear(background)) picture.palette[0] = background;
    }
    picture.pixels = ARENA_ARRAY(arena, Rgba, count);
    for (size_t i = 0; i < count; i++) {
        Ink ink = pictures_still(pictures, stills->items[i / CELL_PIXELS])[i % CELL_PIXELS];
        picture.pixels[i] = ink ? rgba_make(rgba_color(ink), OPAQUE_ALPHA) : rgba_color(background);
        if (picture.numbers) picture.numbers[i] = (uint8_t)((ink >> INK_ENTRY_SHIFT) % PALETTE_ENTRIES);
    }
    return picture;
}

/* The first frame of each cell, then all the frames of those that move. */
static Ids list_stills(const CellPictures *pictures, const Ids *shown) {
    Tiled *tiled = pictures->tiled;
    Ids stills = {0};
    ARRAY_FOR (picture, shown) ARRAY_PUSH(tiled->arena, &stills, pictures_reel(pictures, *picture).pictures[0]);
    for (uint32_t cell = 0; cell < shown->count; cell++) {
        if (!(shown->items[cell] & PICTURE_MOVES)) continue;
        Reel reel = pictures_reel(pictures, shown->items[cell]);
        AnimatedCell animated = {.cell = cell};
        for (uint32_t frame = 0; frame < reel.count; frame++) {
            ARRAY_PUSH(tiled->arena, &animated.ticks, reel.ticks[frame]);
            ARRAY_PUSH(tiled->arena, &stills, reel.pictures[frame]);
        }
        ARRAY_PUSH(tiled->arena, &tiled->map->animated, animated);
    }
    return stills;
}

static void cut_off_frames(Map *map, uint32_t cell_count) {
    Drawing *drawing = &map->drawing;
    size_t at = (size_t)cell_count * CELL_PIXELS;
    drawing->height = cell_count * CELL_SIDE;
    ARRAY_FOR (cell, &map->animated) {
        cell->colors = drawing->colors + at;
        cell->entries = drawing->entries ? drawing->entries + at : NULL;
        at += (size_t)cell->ticks.count * CELL_PIXELS;
    }
}

void tiled_make_drawing(const CellPictures *pictures, const Picture *numbering) {
    Tiled *tiled = pictures->tiled;
    Map *map = tiled->map;
    Numbering cells = {tiled->arena, {.arena = tiled->arena, .key_bytes = sizeof(uint32_t)}, {0}};
    for (uint32_t i = 0; i < map->columns * map->rows; i++) renumber(&cells, &map->cells[i], corner_of(map, i));
    ARRAY_FOR (named, &map->named)
        if (named->is_there) renumber(&cells, &named->cell, (Corner){0, 0});
    Ids stills = list_stills(pictures, &cells.shown.words);
    Rgba background = tiled_color(tiled, tiled->root, "backgroundcolor");
    if (stills.count > 2 * MOST_CELL_PICTURES)
        xml_refuse(&tiled->xml, tiled->root->span, "repeat more, or split the map",
                   "the map's cells and their frames are over %d pictures", 2 * MOST_CELL_PICTURES);
    if (tiled->xml.has_failed) return;
    if (rgba_is_clear(background)) background = 0;
    Picture picture = stack(pictures, &stills, numbering, background);
    ColorMatcher *matcher = &tiled->xml.files->matcher;
    Drawing *drawing = &map->drawing;
    *drawing = drawing_from_picture(tiled->arena, map->path, &picture, matcher);
    drawing->corners = cells.corners.items;
    cut_off_frames(map, cells.corners.count);
    /* The background colour becomes the backdrop. */
    if (drawing->entries)
        drawing->clear_color = drawing->palettes.colors[0];
    else if (!color_is_known(matcher, rgba_color(background)))
        color_match(matcher, &(Rgb){rgba_color(background)}, 1, 0, &drawing->clear_color);
}

static void add_inks(const CellPictures *pictures, uint32_t picture, Interner *inks) {
    Reel reel = pictures_reel(pictures, picture);
    for (uint32_t i = 0; i < reel.count * CELL_PIXELS; i++) {
        const Ink *ink = &pictures_still(pictures, reel.pictures[i / CELL_PIXELS])[i % CELL_PIXELS];
        if (*ink) interner_add(inks, ink);
    }
}

bool tiled_has_colors(const CellPictures *pictures, uint32_t picture) {
    const Map *map = pictures->tiled->map;
    Arena scratch = *pictures->tiled->arena;
    Interner tried = {.arena = &scratch, .key_bytes = sizeof(uint32_t)};
    for (uint32_t i = 0; i < 2 * map->columns * map->rows; i++) {
        const MapCell *cell = &map->cells[i / 2];
        uint32_t other = (i % 2 ? cell->removed : cell->whole).picture, tried_count = interner_count(&tried);
        if (interner_add(&tried, &other) < tried_count) continue;
        Arena brief = scratch;
        Interner inks = {.arena = &brief, .key_bytes = sizeof(Ink)};
        add_inks(pictures, other, &inks);
        uint32_t its_own = interner_count(&inks);
        add_inks(pictures, picture, &inks);
        if (interner_count(&inks) == its_own) return true;
    }
    return false;
}
