/* The map's element and its tree of layers. */
#include "assets/maps/tiled/tiled.h"

#include <string.h>

#include "assets/maps/tiled/tiled_parts.h"

enum { MOST_LAYER_NAMES = 64 };

typedef struct {
    const XmlNode *node;
    LayerStyle style;
} ObjectLayer;
typedef ARRAY(ObjectLayer) ObjectLayers;

static LayerStyle style_of(Tiled *tiled, const XmlNode *node, LayerStyle outer) {
    XmlReader *xml = &tiled->xml;
    LayerStyle style = outer;
    style.x += xml_integer(xml, node, "offsetx", -MOST_COORDINATE, MOST_COORDINATE, 0);
    style.y += xml_integer(xml, node, "offsety", -MOST_COORDINATE, MOST_COORDINATE, 0);
    double opacity = xml_number(xml, node, "opacity", 1);
    style.is_visible &= xml_integer(xml, node, "visible", 0, 1, 1) && opacity > 0;
    Rgba tint = tiled_color(tiled, node, "tintcolor");
    if (opacity < 1 || (tint && rgba_alpha(tint) != OPAQUE_ALPHA)) style.fader = node;
    if ((tint && tint != UINT32_MAX) || strcmp(xml_text(node, "mode", "normal"), "normal") != 0) style.blender = node;
    if (style.is_visible && !xml_is(node, "objectgroup") &&
        (xml_number(xml, node, "parallaxx", 1) != 1 || xml_number(xml, node, "parallaxy", 1) != 1))
        diag_remedy(
            diag_add(xml->files->diags, DIAG_LAYER_CHANGED, node->span,
                     "the console has one background, so this layer scrolls with the rest, without its parallax"),
            "set its Parallax Factor to 1, or hide it; a split can scroll a band of the picture at another speed");
    style.number = ++tiled->numbers_given;
    ArtNames *names = ARENA_NEW(tiled->arena, ArtNames);
    style.names = names;
    ARRAY_FOR (name, outer.names) ARRAY_PUSH(tiled->arena, names, *name);
    tiled_add_names(tiled, node, names);
    if (style.names->count > MOST_LAYER_NAMES)
        xml_refuse(xml, node->span, "remove some", "a layer and its groups can have %d properties that are true",
                   MOST_LAYER_NAMES);
    return style;
}

static void add_tiles(Tiled *tiled, const XmlNode *data, const XmlNode *holder, LayerStyle style) {
    XmlReader *xml = &tiled->xml;
    const XmlNode *sized = holder == data ? data->parent : holder;
    Layer layer = {.node = data->parent, .style = style};
    layer.column = xml_integer(xml, sized, "x", -MOST_COORDINATE, MOST_COORDINATE, 0);
    layer.row = xml_integer(xml, sized, "y", -MOST_COORDINATE, MOST_COORDINATE, 0);
    layer.columns = xml_integer(xml, sized, "width", 1, MOST_COORDINATE, 0);
    layer.rows = xml_integer(xml, sized, "height", 1, MOST_COORDINATE, 0);
    layer.tiles = tiled_decode_tiles(tiled, data, holder, (size_t)(layer.columns * layer.rows));
    if (layer.tiles) ARRAY_PUSH(tiled->arena, &tiled->layers, layer);
}

static bool is_infinite(Tiled *tiled) { return xml_integer(&tiled->xml, tiled->root, "infinite", 0, 1, 0); }

static void add_tile_layer(Tiled *tiled, const XmlNode *node, LayerStyle style) {
    const XmlNode *data = xml_child(node, "data");
    if (!data) return;
    if (!is_infinite(tiled) && !xml_child(data, "chunk")) add_tiles(tiled, data, data, style);
    XML_CHILDREN (chunk, data)
        if (xml_is(chunk, "chunk")) add_tiles(tiled, data, chunk, style);
}

/* Elements that it does not know are skipped, as the format asks. */
static void add_layers(Tiled *tiled, const XmlNode *group, LayerStyle outer, ObjectLayers *object_layers) {
    XML_CHILDREN (node, group) {
        if (tiled->xml.has_failed) return;
        if (xml_is(node, "group"))
            add_layers(tiled, node, style_of(tiled, node, outer), object_layers);
        else if (xml_is(node, "layer"))
            add_tile_layer(tiled, node, style_of(tiled, node, outer));
        else if (xml_is(node, "imagelayer"))
            ARRAY_PUSH(tiled->arena, &tiled->layers, (Layer){.node = node, .style = style_of(tiled, node, outer)});
        else if (xml_is(node, "objectgroup"))
            ARRAY_PUSH(tiled->arena, object_layers, (ObjectLayer){node, style_of(tiled, node, outer)});
    }
}

/* An infinite map becomes the least rectangle that holds its tiles. */
static bool fit_to_tiles(Tiled *tiled, int64_t *columns, int64_t *rows) {
    int64_t left = INT32_MAX, top = INT32_MAX, right = INT32_MIN, bottom = INT32_MIN;
    ARRAY_FOR (layer, &tiled->layers) {
        for (int64_t i = 0; i < layer->columns * layer->rows; i++) {
            if (!(layer->tiles[i] & MOST_TILE_ID)) continue;
            int64_t column = layer->column + i % layer->columns, row = layer->row + i / layer->columns;
            left = MIN(left, column);
            right = MAX(right, column);
            top = MIN(top, row);
            bottom = MAX(bottom, row);
        }
    }
    if (left > right)
        return xml_refuse(&tiled->xml, tiled->root->span, "draw something", "this infinite map has no tiles");
    tiled->left = left * tiled->tile_width;
    tiled->top = top * tiled->tile_height;
    *columns = right - left + 1;
    *rows = bottom - top + 1;
    return true;
}

static bool find_size(Tiled *tiled) {
    int64_t columns = 0, rows = 0;
    if (is_infinite(tiled)) {
        fit_to_tiles(tiled, &columns, &rows);
    } else {
        columns = xml_integer(&tiled->xml, tiled->root, "width", 1, MOST_COORDINATE, 0);
        rows = xml_integer(&tiled->xml, tiled->root, "height", 1, MOST_COORDINATE, 0);
    }
    return !tiled->xml.has_failed && map_set_size(tiled->xml.files, tiled->map, columns * tiled->tile_width,
                                                  rows * tiled->tile_height, tiled->root->span);
}

bool tiled_read(ArtFiles *files, Map *map) {
    Tiled tiled = {.xml = {.files = files}, .arena = files->arena, .map = map};
    const XmlNode *root = tiled.root = xml_read(&tiled.xml, map->path, "map", NULL);
    if (!root) return false;
    const char *orientation = xml_text(root, "orientation", "orthogonal");
    if (strcmp(orientation, "orthogonal") != 0)
        return xml_refuse(&tiled.xml, root->span, "export it as a PNG, or redraw it as an orthogonal map",
                          "the map is %.40s, and the console's grid is square", orientation);
    tiled.tile_width = xml_integer(&tiled.xml, root, "tilewidth", 1, PICTURE_MOST_SIDE, 0);
    tiled.tile_height = xml_integer(&tiled.xml, root, "tileheight", 1, PICTURE_MOST_SIDE, 0);
    tiled.tilesets = tiled_read_tilesets(&tiled, root);
    ObjectLayers object_layers = {0};
    add_layers(&tiled, root, (LayerStyle){.is_visible = true, .names = &(ArtNames){0}}, &object_layers);
    if (tiled.xml.has_failed || !find_size(&tiled)) return false;
    ARRAY_FOR (layer, &object_layers) {
        XML_CHILDREN (node, layer->node)
            if (xml_is(node, "object")) tiled_read_object(&tiled, node, &layer->style);
    }
    if (!tiled.xml.has_failed) tiled_paint(&tiled);
    return !tiled.xml.has_failed;
}
