/* Objects, each as the upright box around it. What one does not say comes from its template, then from its tile. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "assets/art/font.h"
#include "assets/maps/tiled/tiled_parts.h"

typedef struct {
    const XmlNode *own, *template, *tile; /* The second is `own` if there is none; the last may be NULL. */
    const Tileset *tileset;
} Object;

typedef struct {
    double left, top, right, bottom;
    double cosine, sine;
} Box;

static const Template *read_template(Tiled *tiled, const XmlNode *node) {
    const char *path = xml_path(&tiled->xml, node, "template");
    ARRAY_FOR (twin, &tiled->templates)
        if (!strcmp(twin->path, path)) return twin;
    const XmlNode *root = xml_read(&tiled->xml, path, "template", node);
    if (!root) return NULL;
    Template template = {path, xml_child(root, "object"), tiled_read_tilesets(tiled, root)};
    if (!template.object) xml_refuse(&tiled->xml, root->span, "save it again from Tiled", "the template has no object");
    ARRAY_PUSH(tiled->arena, &tiled->templates, template);
    return tiled->xml.has_failed ? NULL : &ARRAY_LAST(&tiled->templates);
}

static const XmlNode *giver_of(const Object *object, const char *attribute) {
    return xml_text(object->own, attribute, NULL) ? object->own : object->template;
}

static double number_of(Tiled *tiled, const Object *object, const char *attribute, int64_t otherwise) {
    return xml_number(&tiled->xml, giver_of(object, attribute), attribute, (double)otherwise);
}

static void find_tile(Tiled *tiled, Object *object, const Template *template) {
    const XmlNode *giver = giver_of(object, "gid");
    uint32_t number = (uint32_t)xml_integer(&tiled->xml, giver, "gid", 0, UINT32_MAX, 0), id;
    object->tileset =
        tiled_find_tileset(template && giver != object->own ? &template->tilesets : &tiled->tilesets, number, &id);
    const DescribedTile *tile = object->tileset ? tiled_find_tile(object->tileset, id) : NULL;
    object->tile = tile ? tile->node : NULL;
}

static const char *class_of(const Object *object) {
    const char *name = tiled_class(object->own);
    if (!*name) name = tiled_class(object->template);
    return !*name && object->tile ? tiled_class(object->tile) : name;
}

static ArtName kind_of(Tiled *tiled, const Object *object) {
    return art_name(tiled->arena,
                    *class_of(object) ? class_of(object) : xml_text(giver_of(object, "name"), "name", ""));
}

static PropertyType type_of(const XmlNode *node) {
    static const char *const names[] = {
        [PROPERTY_BOOLEAN] = "bool", [PROPERTY_INTEGER] = "int", [PROPERTY_REAL] = "float",
        [PROPERTY_TEXT] = "string",  [PROPERTY_CHOICE] = "",     [PROPERTY_FILE] = "file",
        [PROPERTY_OBJECT] = "object"};
    PropertyType type = 0;
    while (type < PROPERTY_OTHER && strcmp(names[type], xml_text(node, "type", "string")) != 0) type++;
    return type == PROPERTY_TEXT && *xml_text(node, "propertytype", "") ? PROPERTY_CHOICE : type;
}

/* A text of several lines stands inside its element. */
static void read_properties(Tiled *tiled, const Object *object, MapObject *placed) {
    const XmlNode *givers[] = {object->own, object->template, object->tile};
    Properties properties = tiled_properties(tiled, givers, COUNT_OF(givers), class_of(object));
    ARRAY_FOR (each, &properties) {
        const XmlNode *node = each->node;
        MapProperty property = {
            each->name, type_of(node), xml_text(node, "value", text_string(&node->text)), node->span, {0}};
        property.choice = art_name(tiled->arena, property.type == PROPERTY_CHOICE ? property.text : "");
        if (property.type == PROPERTY_TEXT) property.text = characters_composed(tiled->arena, property.text);
        if (property.type == PROPERTY_FILE && *property.text) property.text = xml_path(&tiled->xml, node, "value");
        if (strcmp(property.name.key, "value") != 0)
            ARRAY_PUSH(tiled->arena, &placed->properties, property);
        else if (property.type == PROPERTY_BOOLEAN)
            placed->value = !strcmp(property.text, "true");
        else
            placed->value = (int32_t)xml_integer(&tiled->xml, node, "value", INT16_MIN, INT16_MAX, 0);
    }
}

/* The point is relative to the object's position, about which it turns. */
static void include(Box *box, double x, double y) {
    double turned_x = x * box->cosine - y * box->sine, turned_y = x * box->sine + y * box->cosine;
    box->left = fmin(box->left, turned_x);
    box->right = fmax(box->right, turned_x);
    box->top = fmin(box->top, turned_y);
    box->bottom = fmax(box->bottom, turned_y);
}

static const XmlNode *outline_of(const XmlNode *node) {
    const XmlNode *polygon = xml_child(node, "polygon");
    return polygon ? polygon : xml_child(node, "polyline");
}

static void include_outline(Tiled *tiled, Box *box, const XmlNode *outline) {
    const char *at = xml_text(outline, "points", "");
    do {
        char *comma, *end = NULL;
        double x = strtod(at, &comma), y = *comma == ',' ? strtod(comma + 1, &end) : 0;
        if (!end || end == comma + 1) {
            xml_refuse(&tiled->xml, outline->span, "save the map again from Tiled", "these points are not pairs X,Y");
            return;
        }
        include(box, x, y);
        at = end + strspn(end, " ");
    } while (*at);
}

/* A tile hangs from the corner or edge that its tileset names, and any other object from its top left. */
static void include_rectangle(Tiled *tiled, Box *box, const Object *object) {
    const Tileset *tileset = object->tileset;
    double width = number_of(tiled, object, "width", tileset ? tileset->tile_width : 0), left = 0;
    double height = number_of(tiled, object, "height", tileset ? tileset->tile_height : 0), top = 0;
    if (tileset) {
        const char *anchor = xml_text(tileset->node, "objectalignment", "unspecified");
        if (!strcmp(anchor, "unspecified")) anchor = "bottomleft";
        left = (double)tileset->offset_x - (strstr(anchor, "left") ? 0 : strstr(anchor, "right") ? width : width / 2);
        top = (double)tileset->offset_y - (strstr(anchor, "top") ? 0 : strstr(anchor, "bottom") ? height : height / 2);
    }
    for (unsigned corner = 0; corner < 4; corner++)
        include(box, corner & 1 ? left + width : left, corner & 2 ? top + height : top);
}

static int32_t to_pixels(Tiled *tiled, const XmlNode *node, double place) {
    if (fabs(place) <= INT16_MAX) return (int32_t)lround(place);
    xml_refuse(&tiled->xml, node->span, "move it onto the map", "this object reaches past pixel %d", INT16_MAX);
    return 0;
}

void tiled_read_object(Tiled *tiled, const XmlNode *node, const LayerStyle *style) {
    if (tiled->map->objects.count == MAP_MOST_OBJECTS)
        xml_refuse(&tiled->xml, node->span, "split the map, or make coins and the like removable tiles",
                   "a map can have %d objects, and this is one more", MAP_MOST_OBJECTS);
    const Template *template = xml_text(node, "template", NULL) ? read_template(tiled, node) : NULL;
    if (tiled->xml.has_failed) return;
    Object object = {.own = node, .template = template ? template->object : node};
    find_tile(tiled, &object, template);
    double angle = number_of(tiled, &object, "rotation", 0) * (acos(-1) / 180);
    Box box = {INFINITY, INFINITY, -INFINITY, -INFINITY, cos(angle), sin(angle)};
    const XmlNode *outline = outline_of(node) ? outline_of(node) : outline_of(object.template);
    if (outline)
        include_outline(tiled, &box, outline);
    else
        include_rectangle(tiled, &box, &object);
    double x = xml_number(&tiled->xml, node, "x", 0) + (double)(style->x - tiled->left);
    double y = xml_number(&tiled->xml, node, "y", 0) + (double)(style->y - tiled->top);
    MapObject placed = {.kind = kind_of(tiled, &object)};
    placed.id = (uint32_t)xml_integer(&tiled->xml, node, "id", 0, UINT32_MAX, 0);
    read_properties(tiled, &object, &placed);
    placed.x = to_pixels(tiled, node, x + box.left);
    placed.y = to_pixels(tiled, node, y + box.top);
    placed.width = to_pixels(tiled, node, x + box.right) - placed.x;
    placed.height = to_pixels(tiled, node, y + box.bottom) - placed.y;
    ARRAY_PUSH(tiled->arena, &tiled->map->objects, placed);
}
