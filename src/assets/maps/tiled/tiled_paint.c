/* Paints the layers over each other as Tiled does, one cell at a time. A tile that falls on the same picture in the
 * same way as before gives the same result, so pixels are touched only for what is new. The map's drawing is a column
 * that has each different cell once, so finding palettes and tiles takes no longer for a larger map either. */
#include <string.h>

#include "assets/maps/tiled/tiled_parts.h"

enum { CELL_PIXELS = CELL_SIDE * CELL_SIDE, MOST_TOUCHES = 1 << 23, MOST_STROKES = 1 << 16, MOST_MARKS = 1 << 20 };

typedef struct {
    Tiled *tiled;
    Map *map;
    Interner pictures, marks, strokes;
    Ids stroke_results;
    uint32_t last_stroke;
    bool is_numbered;
    const Picture *numbering; /* The indexed picture whose entries every other has too. */
    int64_t touches;
    const XmlNode *last_warned;
} Painter;

/* A patch on one cell's picture. Its corner and the map's far edges are relative to the cell. */
typedef struct {
    const Ink *inks;
    int64_t under, stride, flips, x, y, width, height, right, bottom;
    int64_t skips_faint; /* A translucent pixel of a tile that gives flags is a mark for the author's eyes. */
} Stroke;

/* Where a patch goes, and what it gives to the cells there. */
typedef struct {
    const Layer *layer;
    const DescribedTile *tile;
    int64_t x, y, width, height;
    uint32_t flips;
} Stamp;

static bool is_drawn(const LayerStyle *style) { return style->is_visible && !style->fader; }

static uint32_t add_mark(Painter *painter, uint32_t under, uint32_t number, const ArtNames *names) {
    if (!names->count) return under;
    Map *map = painter->map;
    uint32_t key[] = {under, number}, mark = interner_add(&painter->marks, key) + 1;
    if (mark == map->marks.count) ARRAY_PUSH(painter->tiled->arena, &map->marks, (MapMark){under, names});
    return mark;
}

static void note_numbering(Painter *painter, const Picture *picture) {
    const Picture *first = painter->numbering = painter->numbering ? painter->numbering : picture;
    painter->is_numbered &= picture->palette_count && picture->palette_count <= PALETTE_ENTRIES &&
                            picture->palette_count == first->palette_count &&
                            !memcmp(picture->palette, first->palette, first->palette_count * sizeof(Rgba));
}

/* The diagonal flip comes first, so it is undone last. */
static uint32_t paint_stroke(Painter *painter, const Stroke *stroke) {
    /* Most cells repeat their neighbour, and comparing is cheaper than hashing. */
    bool repeats = painter->stroke_results.count &&
                   !memcmp(interner_key(&painter->strokes, painter->last_stroke), stroke, sizeof *stroke);
    uint32_t number = painter->last_stroke = repeats ? painter->last_stroke : interner_add(&painter->strokes, stroke);
    if (number < painter->stroke_results.count) return painter->stroke_results.items[number];
    Ink inks[CELL_PIXELS];
    memcpy(inks, interner_key(&painter->pictures, (uint32_t)stroke->under), sizeof inks);
    bool is_diagonal = stroke->flips & FLIP_DIAGONAL;
    for (int64_t y = MAX(stroke->y, 0); y < MIN(stroke->y + stroke->height, stroke->bottom); y++)
        for (int64_t x = MAX(stroke->x, 0); x < MIN(stroke->x + stroke->width, stroke->right); x++) {
            int64_t across = stroke->flips & FLIP_ACROSS ? stroke->x + stroke->width - 1 - x : x - stroke->x;
            int64_t down = stroke->flips & FLIP_DOWN ? stroke->y + stroke->height - 1 - y : y - stroke->y;
            Ink ink = stroke->inks[is_diagonal ? across * stroke->stride + down : down * stroke->stride + across];
            if (ink && !(ink & INK_FAINT && stroke->skips_faint)) inks[y * CELL_SIDE + x] = ink & ~INK_FAINT;
        }
    ARRAY_PUSH(painter->tiled->arena, &painter->stroke_results, interner_add(&painter->pictures, inks));
    return ARRAY_LAST(&painter->stroke_results);
}

static void change_look(Painter *painter, const Stamp *stamp, Stroke stroke, CellLook *look) {
    const LayerStyle *style = &stamp->layer->style;
    look->mark = add_mark(painter, look->mark, style->number, style->names);
    if (stamp->tile) look->mark = add_mark(painter, look->mark, stamp->tile->number, &stamp->tile->names);
    stroke.under = look->picture;
    if (is_drawn(style)) look->picture = paint_stroke(painter, &stroke);
}

static bool is_within_limits(Painter *painter, const Layer *layer, int64_t touches) {
    painter->touches += touches;
    return (painter->touches <= MOST_TOUCHES && painter->stroke_results.count <= MOST_STROKES &&
            painter->map->marks.count <= MOST_MARKS) ||
           xml_refuse(&painter->tiled->xml, layer->node->span, "merge some layers, repeat more, or split the map",
                      "tiles can fall on cells %d times, in %d different ways, and this layer passes that",
                      MOST_TOUCHES, MOST_STROKES);
}

static bool says_removable(const ArtNames *names) {
    ARRAY_FOR (name, names)
        if (!strcmp(name->key, "removable")) return true;
    return false;
}

/* Authors make a layer of flags translucent so as to see the picture through it. One that is translucent for another
 * reason cannot be shown either, but its absence may surprise. */
static void warn_if_art_is_lost(Painter *painter, const Stamp *stamp, bool gives_flags) {
    const LayerStyle *style = &stamp->layer->style;
    if (!style->is_visible || !style->fader || style->fader == painter->last_warned) return;
    if (gives_flags && painter->stroke_results.count) return;
    painter->last_warned = style->fader;
    diag_remedy(diag_add(painter->tiled->xml.files->diags, DIAG_LAYER_CHANGED, style->fader->span,
                         "'%.40s' is translucent, and the console cannot blend colours, so it is not drawn",
                         art_name(painter->tiled->arena, xml_text(style->fader, "name", "")).title),
                "make it opaque to draw it, hide it, or give it a class such as Solid if it only marks cells");
}

static void apply(Painter *painter, const Stamp *stamp, Patch patch) {
    const LayerStyle *style = &stamp->layer->style;
    const Map *map = painter->map;
    if (!is_within_limits(painter, stamp->layer, stamp->tile ? stamp->tile->names.count / 8 : 0)) return;
    bool gives_flags = style->names->count || (stamp->tile && stamp->tile->names.count);
    warn_if_art_is_lost(painter, stamp, gives_flags);
    if (is_drawn(style) && style->blender)
        xml_refuse(&painter->tiled->xml, style->blender->span,
                   "make it plain, or hide it: a hidden layer still gives its flags",
                   "'%.40s' is tinted or blended, and the console cannot mix colours",
                   xml_text(style->blender, "name", ""));
    if (is_drawn(style)) note_numbering(painter, &patch.image->picture);
    bool is_removable = says_removable(style->names) || (stamp->tile && says_removable(&stamp->tile->names));
    int64_t right = MIN(stamp->x + stamp->width, map->width), left = MAX(stamp->x, 0);
    int64_t bottom = MIN(stamp->y + stamp->height, map->height), top = MAX(stamp->y, 0);
    if (left >= right || top >= bottom) return;
    int64_t stride = patch.image->picture.width;
    for (int64_t y = top - top % CELL_SIDE; y < bottom; y += CELL_SIDE)
        for (int64_t x = left - left % CELL_SIDE; x < right && is_within_limits(painter, stamp->layer, 1);
             x += CELL_SIDE) {
            Stroke stroke = {.inks = patch.image->inks + patch.y * stride + patch.x,
                             .stride = stride,
                             .flips = stamp->flips & ~(uint32_t)MOST_TILE_ID,
                             .x = stamp->x - x,
                             .y = stamp->y - y,
                             .width = stamp->width,
                             .height = stamp->height,
                             .right = MIN(map->width - x, CELL_SIDE),
                             .bottom = MIN(map->height - y, CELL_SIDE),
                             .skips_faint = gives_flags};
            MapCell *cell = &map->cells[y / CELL_SIDE * map->columns + x / CELL_SIDE];
            bool has_two_looks = cell_is_removable(cell);
            change_look(painter, stamp, stroke, &cell->whole);
            if (is_removable) continue;
            if (has_two_looks)
                change_look(painter, stamp, stroke, &cell->removed);
            else
                cell->removed = cell->whole;
        }
}

/* A tile stands on the bottom left corner of its place. */
static void paint_tile(Painter *painter, const Layer *layer, int64_t column, int64_t row, uint32_t number) {
    Tiled *tiled = painter->tiled;
    uint32_t id = 0;
    Tileset *tileset = tiled_find_tileset(&tiled->tilesets, number, &id);
    Patch patch = tileset ? tiled_tile_patch(tiled, tileset, id) : (Patch){0};
    if (!patch.image) {
        xml_refuse(&tiled->xml, layer->node->span, "paint over it, or restore the tileset's image",
                   "column %lld of row %lld has tile number %u, which is in no tileset", (long long)column,
                   (long long)row, number & MOST_TILE_ID);
        return;
    }
    if ((patch.width != tiled->tile_width || patch.height != tiled->tile_height) &&
        !strcmp(xml_text(tileset->node, "tilerendersize", ""), "grid"))
        xml_refuse(&tiled->xml, tileset->node->span, "set its Tile Render Size to Tile Size, or resize the image",
                   "this tileset is stretched to the grid, which would change its pixels");
    Stamp stamp = {.layer = layer, .tile = tiled_find_tile(tileset, id), .flips = number};
    stamp.width = number & FLIP_DIAGONAL ? patch.height : patch.width;
    stamp.height = number & FLIP_DIAGONAL ? patch.width : patch.height;
    stamp.x = column * tiled->tile_width + tileset->offset_x + layer->style.x - tiled->left;
    stamp.y = (row + 1) * tiled->tile_height - stamp.height + tileset->offset_y + layer->style.y - tiled->top;
    apply(painter, &stamp, patch);
}

static void paint_tiles(Painter *painter, const Layer *layer) {
    const char *order = xml_text(painter->tiled->root, "renderorder", "");
    bool goes_left = strstr(order, "left"), goes_up = strstr(order, "up");
    for (int64_t down = 0; down < layer->rows; down++)
        for (int64_t across = 0; across < layer->columns && !painter->tiled->xml.has_failed; across++) {
            int64_t column = goes_left ? layer->columns - 1 - across : across;
            int64_t row = goes_up ? layer->rows - 1 - down : down;
            uint32_t number = layer->tiles[row * layer->columns + column];
            if (number & MOST_TILE_ID) paint_tile(painter, layer, layer->column + column, layer->row + row, number);
        }
}

static void paint_image(Painter *painter, const Layer *layer) {
    Tiled *tiled = painter->tiled;
    XmlReader *xml = &tiled->xml;
    const XmlNode *node = xml_child(layer->node, "image");
    bool is_shown = layer->style.is_visible && node && (*xml_text(node, "source", "") || node->first_child);
    if (is_shown) warn_if_art_is_lost(painter, &(Stamp){.layer = layer}, false);
    const Image *image = is_shown && is_drawn(&layer->style) ? tiled_read_image(tiled, node) : NULL;
    if (!image) return;
    Patch patch = {image, 0, 0, image->picture.width, image->picture.height};
    int64_t left = xml_integer(xml, layer->node, "x", -MOST_COORDINATE, MOST_COORDINATE, 0) + layer->style.x;
    int64_t top = xml_integer(xml, layer->node, "y", -MOST_COORDINATE, MOST_COORDINATE, 0) + layer->style.y;
    left -= tiled->left;
    top -= tiled->top;
    int64_t right = left + 1, bottom = top + 1;
    if (xml_integer(xml, layer->node, "repeatx", 0, 1, 0)) {
        left = left % patch.width - patch.width;
        right = painter->map->width;
    }
    if (xml_integer(xml, layer->node, "repeaty", 0, 1, 0)) {
        top = top % patch.height - patch.height;
        bottom = painter->map->height;
    }
    for (int64_t y = top; y < bottom && !xml->has_failed; y += patch.height)
        for (int64_t x = left; x < right && is_within_limits(painter, layer, 1); x += patch.width)
            apply(painter, &(Stamp){layer, NULL, x, y, patch.width, patch.height, 0}, patch);
}

/* Numbers the pictures that are left on show afresh. Returns their old numbers, and where each first shows. */
static Ids keep_shown(Painter *painter, const Corner **first_places) {
    Arena *arena = painter->tiled->arena;
    const Map *map = painter->map;
    Interner shown = {.arena = arena, .key_bytes = sizeof(uint32_t)};
    ARRAY(Corner) corners = {0};
    for (uint32_t i = 0; i < 2 * map->columns * map->rows; i++) {
        uint32_t at = i / 2;
        CellLook *look = i % 2 ? &map->cells[at].removed : &map->cells[at].whole;
        look->picture = interner_add(&shown, &look->picture);
        if (look->picture == corners.count)
            ARRAY_PUSH(arena, &corners, (Corner){at % map->columns * CELL_SIDE, at / map->columns * CELL_SIDE});
    }
    *first_places = corners.items;
    return shown.words;
}

/* Where no tile is, the map's background colour shows, and that becomes the backdrop. */
static void make_drawing(Painter *painter, Rgba background) {
    Tiled *tiled = painter->tiled;
    const Corner *corners;
    Ids shown = keep_shown(painter, &corners);
    Picture picture = {.width = CELL_SIDE, .height = shown.count * CELL_SIDE};
    size_t count = (size_t)picture.width * picture.height;
    if (painter->is_numbered && painter->numbering) {
        picture.palette_count = painter->numbering->palette_count;
        picture.palette = arena_copy(tiled->arena, painter->numbering->palette, picture.palette_count, sizeof(Rgba));
        picture.numbers = ARENA_ARRAY(tiled->arena, uint8_t, count);
        if (!rgba_is_clear(background)) picture.palette[0] = background;
    }
    picture.pixels = ARENA_ARRAY(tiled->arena, Rgba, count);
    for (size_t i = 0; i < count; i++) {
        Ink ink = ((const Ink *)interner_key(&painter->pictures, shown.items[i / CELL_PIXELS]))[i % CELL_PIXELS];
        picture.pixels[i] = ink ? rgba_color(ink) | 0xFF000000 : rgba_color(background);
        if (picture.numbers) picture.numbers[i] = (uint8_t)((ink >> INK_ENTRY_SHIFT) % PALETTE_ENTRIES);
    }
    ColorMatcher *matcher = &tiled->xml.files->matcher;
    Drawing *drawing = &tiled->map->drawing;
    *drawing = drawing_from_picture(tiled->arena, tiled->map->path, &picture, matcher);
    drawing->corners = corners;
    if (drawing->entries)
        drawing->clear_color = drawing->palettes.colors[0];
    else if (!color_is_known(matcher, rgba_color(background)))
        color_match(matcher, &(Rgb){rgba_color(background)}, 1, 0, &drawing->clear_color);
}

void tiled_paint(Tiled *tiled) {
    Painter painter = {.tiled = tiled,
                       .map = tiled->map,
                       .pictures = {.arena = tiled->arena, .key_bytes = CELL_PIXELS * sizeof(Ink)},
                       .marks = {.arena = tiled->arena, .key_bytes = 2 * sizeof(uint32_t)},
                       .strokes = {.arena = tiled->arena, .key_bytes = sizeof(Stroke)},
                       .is_numbered = true};
    interner_add(&painter.pictures, (Ink[CELL_PIXELS]){0});
    ARRAY_FOR (layer, &tiled->layers) {
        if (layer->tiles)
            paint_tiles(&painter, layer);
        else
            paint_image(&painter, layer);
    }
    Rgba background = tiled_color(tiled, tiled->root, "backgroundcolor");
    if (!tiled->xml.has_failed) make_drawing(&painter, rgba_is_clear(background) ? 0 : background);
}
