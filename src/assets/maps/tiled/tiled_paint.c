/* Paints the layers over each other as Tiled does, one cell at a time.
 *
 * A cell starts empty. Grass from the first layer turns it into "grass", and a fence from the second into "fence on
 * grass". Each such step, a stroke, is painted once and then looked up, so the work grows with the different cells and
 * not with the map's pixels. A cell's flags are gathered in the same way, as marks. */
#include <string.h>

#include "assets/maps/tiled/tiled_pictures.h"

enum { MOST_TOUCHES = 1 << 23, MOST_STROKES = 1 << 16, MOST_MARKS = 1 << 20 };

typedef struct {
    Tiled *tiled;
    Map *map;
    CellPictures pictures;
    Interner marks;
    bool is_numbered;
    const Picture *numbering; /* The indexed picture whose entries every other has too. */
    int64_t touches;
    const XmlNode *last_warned;
} Painter;

/* Where a patch goes, and what it gives to the cells there. */
typedef struct {
    const Layer *layer;
    DescribedTile *tile;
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

static void change_look(Painter *painter, const Stamp *stamp, Stroke stroke, CellLook *look) {
    const LayerStyle *style = &stamp->layer->style;
    look->mark = add_mark(painter, look->mark, style->number, style->names);
    if (stamp->tile) look->mark = add_mark(painter, look->mark, stamp->tile->number, &stamp->tile->names);
    stroke.under = look->picture;
    if (is_drawn(style)) look->picture = pictures_paint(&painter->pictures, &stroke, stamp->tile);
}

static bool is_within_limits(Painter *painter, const Layer *layer, int64_t touches) {
    painter->touches += touches;
    return (painter->touches <= MOST_TOUCHES && painter->pictures.stroke_results.count <= MOST_STROKES &&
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
static void warn_if_art_is_lost(Painter *painter, const Stamp *stamp, bool is_a_mark) {
    const LayerStyle *style = &stamp->layer->style;
    if (!style->is_visible || !style->fader || style->fader == painter->last_warned) return;
    if (is_a_mark && painter->pictures.stroke_results.count) return;
    painter->last_warned = style->fader;
    diag_remedy(diag_add(painter->tiled->xml.files->diags, DIAG_LAYER_CHANGED, style->fader->span,
                         "'%.40s' is translucent, and the console cannot blend colours, so it is not drawn",
                         art_name(painter->tiled->arena, xml_text(style->fader, "name", "")).title),
                "make it opaque to draw it, hide it, or give it a class such as Solid if it only marks cells");
}

static bool gives_flags(const Stamp *stamp) {
    return stamp->layer->style.names->count || (stamp->tile && stamp->tile->names.count);
}

/* `place` is the cell's, and `extent` how much of it lies on the map. */
static void paint_cell(Painter *painter, const Stamp *stamp, Patch patch, MapCell *cell, Corner place, Corner extent) {
    const LayerStyle *style = &stamp->layer->style;
    Stroke stroke = {.inks = patch_inks(patch),
                     .stride = patch.image->picture.width,
                     .flips = stamp->flips & ~(uint32_t)MOST_TILE_ID,
                     .x = stamp->x - place.x,
                     .y = stamp->y - place.y,
                     .width = stamp->width,
                     .height = stamp->height,
                     .right = extent.x,
                     .bottom = extent.y,
                     .skips_faint = gives_flags(stamp)};
    if (stamp->tile && !stamp->tile->first_layer && is_drawn(style)) {
        stamp->tile->first_layer = stamp->layer;
        stamp->tile->first_ground = *cell;
    }
    bool has_two_looks = cell_is_removable(cell);
    change_look(painter, stamp, stroke, &cell->whole);
    if (says_removable(style->names) || (stamp->tile && says_removable(&stamp->tile->names))) return;
    if (has_two_looks)
        change_look(painter, stamp, stroke, &cell->removed);
    else
        cell->removed = cell->whole;
}

static void note_numberings(Painter *painter, const DescribedTile *tile, Patch patch) {
    note_numbering(painter, &patch.image->picture);
    for (uint32_t i = 1; tile && i < tile->frames.count; i++)
        note_numbering(painter, &tile->frames.items[i].patch.image->picture);
}

static void apply(Painter *painter, const Stamp *stamp, Patch patch) {
    const LayerStyle *style = &stamp->layer->style;
    const Map *map = painter->map;
    if (!is_within_limits(painter, stamp->layer, stamp->tile ? stamp->tile->names.count / 8 : 0)) return;
    warn_if_art_is_lost(painter, stamp, gives_flags(stamp));
    if (is_drawn(style) && style->blender)
        xml_refuse(&painter->tiled->xml, style->blender->span,
                   "make it plain, or hide it: a hidden layer still gives its flags",
                   "'%.40s' is tinted or blended, and the console cannot mix colours",
                   xml_text(style->blender, "name", ""));
    if (is_drawn(style)) note_numberings(painter, stamp->tile, patch);
    int64_t right = MIN(stamp->x + stamp->width, map->width), left = MAX(stamp->x, 0);
    int64_t bottom = MIN(stamp->y + stamp->height, map->height), top = MAX(stamp->y, 0);
    if (left >= right || top >= bottom) return;
    for (int64_t y = top - top % CELL_SIDE; y < bottom; y += CELL_SIDE)
        for (int64_t x = left - left % CELL_SIDE; x < right && is_within_limits(painter, stamp->layer, 1);
             x += CELL_SIDE)
            paint_cell(painter, stamp, patch, &map->cells[y / CELL_SIDE * map->columns + x / CELL_SIDE],
                       (Corner){(uint32_t)x, (uint32_t)y},
                       (Corner){(uint32_t)MIN(map->width - x, CELL_SIDE), (uint32_t)MIN(map->height - y, CELL_SIDE)});
}

/* A tile stands on the bottom left corner of its place. */
static void paint_tile(Painter *painter, const Layer *layer, int64_t column, int64_t row, uint32_t number) {
    Tiled *tiled = painter->tiled;
    uint32_t id = 0;
    Tileset *tileset = tiled_find_tileset(&tiled->tilesets, number, &id);
    Patch patch = tileset ? tiled_shown_patch(tiled, tileset, id) : (Patch){0};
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

/* The first tile with that class, or failing that with such a property. */
static DescribedTile *find_named(const Tiled *tiled, ArtName name, Tileset **tileset) {
    for (int wants_class = 1; wants_class >= 0; wants_class--)
        ARRAY_FOR (use, &tiled->tilesets)
            ARRAY_FOR (tile, &use->tileset->tiles) {
                bool has_class = *tiled_class(tile->node) && art_name_equals(tile->names.items[0], name);
                *tileset = use->tileset;
                if (wants_class ? has_class : art_names_have(&tile->names, name)) return tile;
            }
    return NULL;
}

/* A named cell is its tile as the map first draws it, with the ground beneath; or by itself if the map never does.
 * Tiles that are smaller than a cell bring their neighbours in the tileset. */
static void paint_named(Painter *painter, NamedCell *named) {
    Tiled *tiled = painter->tiled;
    Tileset *tileset;
    const DescribedTile *tile = find_named(tiled, named->name, &tileset);
    Patch patch = tile ? tiled_shown_patch(tiled, tileset, tile->id) : (Patch){0};
    if (!patch.image) return;
    Layer alone = {.node = tile->node, .style = {.is_visible = true, .names = painter->map->marks.items->names}};
    const Layer *layer = tile->first_layer ? tile->first_layer : &alone;
    bool was_numbered = painter->is_numbered,
         fills_cell = CELL_SIDE % patch.width == 0 && CELL_SIDE % patch.height == 0;
    named->cell = tile->first_ground;
    for (int64_t y = 0; y < CELL_SIDE && fills_cell; y += patch.height)
        for (int64_t x = 0; x < CELL_SIDE && fills_cell; x += patch.width) {
            uint32_t id;
            fills_cell = tiled_neighbour(tileset, tile->id, x / patch.width, y / patch.height, &id);
            Patch part = fills_cell ? tiled_shown_patch(tiled, tileset, id) : (Patch){0};
            fills_cell = part.image;
            if (!fills_cell) break;
            Stamp stamp = {layer, tiled_find_tile(tileset, id), x, y, part.width, part.height, 0};
            const Layer *first_layer = stamp.tile ? stamp.tile->first_layer : NULL;
            note_numberings(painter, stamp.tile, part);
            paint_cell(painter, &stamp, part, &named->cell, (Corner){0, 0}, (Corner){CELL_SIDE, CELL_SIDE});
            if (stamp.tile) stamp.tile->first_layer = first_layer;
        }
    if (!fills_cell && named->is_required)
        xml_refuse(&tiled->xml, tile->node->span, "name a tile of 16x16, or the top left one of four tiles of 8x8",
                   "the program takes this tile for a cell, but it is %lldx%lld and does not make one",
                   (long long)patch.width, (long long)patch.height);
    named->is_there =
        fills_cell && (named->is_required || tiled_has_colors(&painter->pictures, named->cell.whole.picture));
    if (!named->is_there) painter->is_numbered = was_numbered;
}

void tiled_paint(Tiled *tiled) {
    Painter painter = {.tiled = tiled,
                       .map = tiled->map,
                       .pictures = pictures_create(tiled),
                       .marks = {.arena = tiled->arena, .key_bytes = 2 * sizeof(uint32_t)},
                       .is_numbered = true};
    ARRAY_FOR (layer, &tiled->layers) {
        if (layer->tiles)
            paint_tiles(&painter, layer);
        else
            paint_image(&painter, layer);
    }
    ARRAY_FOR (named, &tiled->map->named)
        if (!tiled->xml.has_failed) paint_named(&painter, named);
    if (!tiled->xml.has_failed) tiled_make_drawing(&painter.pictures, painter.is_numbered ? painter.numbering : NULL);
}
