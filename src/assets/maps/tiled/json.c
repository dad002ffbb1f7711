/* Most of the JSON is the XML with its attributes as members:
 *
 *     {"type": "tilelayer", "width": 2, "data": [1, 2]}      <layer width="2"><data encoding="csv">1,2</data></layer>
 *
 * The rest follows Tiled's varianttomapconverter.cpp, which also reads the layouts from before Tiled 1.2. */
#include "assets/maps/tiled/json.h"

#include <string.h>

#include "assets/art/formats/art_json.h"
#include "base/table.h"

typedef struct {
    XmlReader *reader;
    Arena *arena;
    const SourceFile *text;
    uint32_t file, scanned; /* How far the text has been searched for objects. */
    Table places;           /* From each object to its Span. */
} Converter;

typedef ARRAY(const char *) Attributes;

typedef struct {
    const json_t *object;
    Span span;
} Place;

static uint32_t next_brace(Converter *converter) {
    const char *chars = converter->text->chars;
    uint32_t at = converter->scanned;
    for (bool is_in_string = false; at < converter->text->length && (is_in_string || chars[at] != '{'); at++) {
        if (chars[at] == '"') is_in_string = !is_in_string;
        at += chars[at] == '\\';
    }
    converter->scanned = at + 1;
    return at;
}

/* jansson keeps no places, but it keeps the order of the text. So the Nth object met is at the Nth brace. */
static void find_places(Converter *converter, json_t *value) {
    if (json_is_object(value)) {
        uint32_t at = next_brace(converter);
        Place *place = arena_copy(converter->arena, &(Place){value, {converter->file, at, at + 1}}, 1, sizeof(Place));
        table_add(converter->arena, &converter->places, &place->object, sizeof(json_t *), place);
    }
    for (void *member = json_object_iter(value); member; member = json_object_iter_next(value, member))
        find_places(converter, json_object_iter_value(member));
    for (size_t i = 0; i < json_array_size(value); i++) find_places(converter, json_array_get(value, i));
}

static Span span_of(const Converter *converter, const json_t *object, const XmlNode *parent) {
    const Place *place = table_find(&converter->places, &object, sizeof(json_t *));
    return place ? place->span : parent->span;
}

/* NULL for an object, a list or null. A truth value is "true" or "false" in a property, and elsewhere "1" or "0". */
static const char *scalar_text(Arena *arena, const json_t *value, bool is_property) {
    if (json_is_string(value)) return string_format(arena, "%s", json_string_value(value));
    if (json_is_number(value)) return string_format(arena, "%.17g", json_number_value(value));
    if (!json_is_boolean(value)) return NULL;
    return is_property ? (json_is_true(value) ? "true" : "false") : (json_is_true(value) ? "1" : "0");
}

static void set_attribute(Arena *arena, XmlNode *node, const char *name, const char *value) {
    if (!value) return;
    size_t count = 0;
    while (node->attributes[count]) count++;
    const char **attributes = ARENA_ARRAY(arena, const char *, count + 3);
    attributes[0] = name;
    attributes[1] = value;
    memcpy(attributes + 2, node->attributes, count * sizeof *attributes);
    node->attributes = attributes;
}

static void copy_member(const Converter *converter, const json_t *object, const char *key, XmlNode *node,
                        const char *name) {
    set_attribute(converter->arena, node, name, scalar_text(converter->arena, json_object_get(object, key), false));
}

static void add_properties(const Converter *converter, XmlNode *parent, json_t *list, const json_t *old_types);

/* An element with the object's plain members as its attributes, and with its properties. "type" says what a layer or a
 * file is, but on anything else it is the class, as in XML. */
static XmlNode *add_element(const Converter *converter, XmlNode *parent, const char *name, json_t *object,
                            bool keeps_type) {
    Arena *arena = converter->arena;
    XmlNode *node = xml_add_node(arena, parent, name, span_of(converter, object, parent));
    Attributes attributes = {0};
    for (void *member = json_object_iter(object); member; member = json_object_iter_next(object, member)) {
        const char *key = json_object_iter_key(member);
        const char *value = scalar_text(arena, json_object_iter_value(member), !strcmp(key, "value"));
        if (!value || (!keeps_type && !strcmp(key, "type"))) continue;
        ARRAY_PUSH(arena, &attributes, string_format(arena, "%s", key));
        ARRAY_PUSH(arena, &attributes, value);
    }
    ARRAY_PUSH(arena, &attributes, NULL);
    node->attributes = attributes.items;
    add_properties(converter, node, json_object_get(object, "properties"), json_object_get(object, "propertytypes"));
    return node;
}

static void add_elements(const Converter *converter, XmlNode *parent, const char *name, const json_t *list) {
    for (size_t i = 0; i < json_array_size(list); i++)
        add_element(converter, parent, name, json_array_get(list, i), true);
}

/* A list of {name, type, value}, or before Tiled 1.2 one object of values and another of types. */
static void add_properties(const Converter *converter, XmlNode *parent, json_t *list, const json_t *old_types) {
    if (!list) return;
    Arena *arena = converter->arena;
    XmlNode *properties = xml_add_node(arena, parent, "properties", parent->span);
    add_elements(converter, properties, "property", list);
    for (void *member = json_object_iter(list); member; member = json_object_iter_next(list, member)) {
        const char *name = string_format(arena, "%s", json_object_iter_key(member));
        XmlNode *property = xml_add_node(arena, properties, "property", span_of(converter, list, parent));
        set_attribute(arena, property, "name", name);
        set_attribute(arena, property, "value", scalar_text(arena, json_object_iter_value(member), true));
        copy_member(converter, old_types, name, property, "type");
    }
}

static void add_image(const Converter *converter, XmlNode *parent, const json_t *object) {
    if (!json_string_length(json_object_get(object, "image"))) return;
    XmlNode *image = xml_add_node(converter->arena, parent, "image", parent->span);
    copy_member(converter, object, "image", image, "source");
    copy_member(converter, object, "transparentcolor", image, "trans");
}

static XmlNode *add_tile(const Converter *converter, XmlNode *tileset, json_t *object) {
    XmlNode *tile = add_element(converter, tileset, "tile", object, true);
    const json_t *frames = json_object_get(object, "animation");
    const json_t *shapes = json_object_get(json_object_get(object, "objectgroup"), "objects");
    add_image(converter, tile, object);
    if (shapes)
        add_elements(converter, xml_add_node(converter->arena, tile, "objectgroup", tile->span), "object", shapes);
    if (frames) add_elements(converter, xml_add_node(converter->arena, tile, "animation", tile->span), "frame", frames);
    return tile;
}

/* Before Tiled 1.2, "tiles" and "tileproperties" were objects with the tiles' ids as keys. */
static void add_old_tiles(const Converter *converter, XmlNode *tileset, const json_t *object) {
    json_t *tiles = json_object_get(object, "tiles"), *properties = json_object_get(object, "tileproperties");
    json_t *lists[] = {tiles, properties};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        for (void *member = json_object_iter(lists[i]); member; member = json_object_iter_next(lists[i], member)) {
            const char *id = string_format(converter->arena, "%s", json_object_iter_key(member));
            if (i && json_object_get(tiles, id)) continue;
            XmlNode *tile = add_tile(converter, tileset, json_object_get(tiles, id));
            set_attribute(converter->arena, tile, "id", id);
            add_properties(converter, tile, json_object_get(properties, id),
                           json_object_get(json_object_get(object, "tilepropertytypes"), id));
        }
}

static XmlNode *add_tileset(const Converter *converter, XmlNode *parent, json_t *object) {
    XmlNode *tileset = add_element(converter, parent, "tileset", object, false);
    json_t *offset = json_object_get(object, "tileoffset"), *tiles = json_object_get(object, "tiles");
    add_image(converter, tileset, object);
    if (offset) add_element(converter, tileset, "tileoffset", offset, false);
    for (size_t i = 0; i < json_array_size(tiles); i++) add_tile(converter, tileset, json_array_get(tiles, i));
    add_old_tiles(converter, tileset, object);
    return tileset;
}

static void add_object(const Converter *converter, XmlNode *parent, json_t *object) {
    XmlNode *node = add_element(converter, parent, "object", object, true);
    const json_t *polygon = json_object_get(object, "polygon");
    const json_t *points = polygon ? polygon : json_object_get(object, "polyline");
    if (!json_array_size(points)) return;
    Text text = {.arena = converter->arena};
    for (size_t i = 0; i < json_array_size(points); i++) {
        const json_t *point = json_array_get(points, i);
        text_printf(&text, "%.17g,%.17g ", json_number_value(json_object_get(point, "x")),
                    json_number_value(json_object_get(point, "y")));
    }
    set_attribute(converter->arena, xml_add_node(converter->arena, node, "polygon", node->span), "points",
                  text_string(&text));
}

/* Base64 as it is, or a list of numbers as CSV. What is no whole number is left for the reader of CSV to refuse. */
static void add_tile_numbers(XmlNode *holder, const json_t *data) {
    if (json_is_string(data)) text_append(&holder->text, json_string_value(data), json_string_length(data));
    for (size_t i = 0; i < json_array_size(data); i++) {
        const json_t *number = json_array_get(data, i);
        if (json_is_integer(number))
            text_printf(&holder->text, "%lld,", (long long)json_integer_value(number));
        else
            text_printf(&holder->text, json_is_real(number) ? "%.17g," : "?,", json_number_value(number));
    }
}

static void add_data(const Converter *converter, XmlNode *layer, const json_t *object) {
    XmlNode *data = xml_add_node(converter->arena, layer, "data", layer->span);
    const json_t *chunks = json_object_get(object, "chunks");
    set_attribute(converter->arena, data, "encoding", xml_text(layer, "encoding", "csv"));
    copy_member(converter, object, "compression", data, "compression");
    add_tile_numbers(data, json_object_get(object, "data"));
    for (size_t i = 0; i < json_array_size(chunks); i++) {
        json_t *chunk = json_array_get(chunks, i);
        add_tile_numbers(add_element(converter, data, "chunk", chunk, false), json_object_get(chunk, "data"));
    }
}

static void add_layers(const Converter *converter, XmlNode *parent, const json_t *layers, unsigned depth) {
    if (json_array_size(layers) && depth > XML_MOST_DEPTH)
        xml_refuse(converter->reader, parent->span, "put fewer groups inside each other",
                   "groups nest over %d deep here", XML_MOST_DEPTH);
    for (size_t i = 0; i < json_array_size(layers) && !converter->reader->has_failed; i++) {
        json_t *object = json_array_get(layers, i), *objects = json_object_get(object, "objects");
        const char *type = scalar_text(converter->arena, json_object_get(object, "type"), false);
        bool has_tiles = !type || !strcmp(type, "tilelayer");
        XmlNode *layer = add_element(converter, parent, has_tiles ? "layer" : type, object, false);
        if (has_tiles) add_data(converter, layer, object);
        add_image(converter, layer, object);
        for (size_t k = 0; k < json_array_size(objects); k++) add_object(converter, layer, json_array_get(objects, k));
        add_layers(converter, layer, json_object_get(object, "layers"), depth + 1);
    }
}

static void add_map(const Converter *converter, XmlNode *document, json_t *object) {
    XmlNode *map = add_element(converter, document, "map", object, false);
    const json_t *tilesets = json_object_get(object, "tilesets"), *layers = json_object_get(object, "layers");
    if (!json_is_array(layers) || !json_object_get(object, "tilewidth"))
        xml_refuse(converter->reader, map->span, "name a map that Tiled has saved or exported",
                   "this JSON is not a map of Tiled: it has no \"%s\"", json_is_array(layers) ? "tilewidth" : "layers");
    for (size_t i = 0; i < json_array_size(tilesets); i++) add_tileset(converter, map, json_array_get(tilesets, i));
    add_layers(converter, map, layers, 1);
}

static void add_template(const Converter *converter, XmlNode *document, json_t *object) {
    XmlNode *template = add_element(converter, document, "template", object, false);
    json_t *tileset = json_object_get(object, "tileset"), *content = json_object_get(object, "object");
    if (tileset) add_tileset(converter, template, tileset);
    if (content) add_object(converter, template, content);
}

/* A project's enumerations are left out: a property holds its value as it is. */
static void add_project(const Converter *converter, XmlNode *document, json_t *object) {
    XmlNode *project = add_element(converter, document, "project", object, false);
    const json_t *types = json_object_get(object, "propertyTypes");
    for (size_t i = 0; i < json_array_size(types); i++) {
        json_t *type = json_array_get(types, i), *members = json_object_get(type, "members");
        if (members)
            add_elements(converter, add_element(converter, project, "class", type, false), "property", members);
    }
}

static void add_object_types(const Converter *converter, XmlNode *document, const json_t *list) {
    XmlNode *types = xml_add_node(converter->arena, document, "objecttypes", document->span);
    for (size_t i = 0; i < json_array_size(list); i++) {
        json_t *type = json_array_get(list, i);
        XmlNode *node = xml_add_node(converter->arena, types, "objecttype", span_of(converter, type, types));
        copy_member(converter, type, "name", node, "name");
        add_elements(converter, node, "property", json_object_get(type, "properties"));
    }
}

static void convert(const Converter *converter, XmlNode *document, json_t *root, const char *expected) {
    const char *type = json_string_value(json_object_get(root, "type"));
    const char *kind = type ? type : expected;
    if (!strcmp(kind, "tileset"))
        add_tileset(converter, document, root);
    else if (!strcmp(kind, "template"))
        add_template(converter, document, root);
    else if (!strcmp(kind, "project"))
        add_project(converter, document, root);
    else if (!strcmp(kind, "objecttypes"))
        add_object_types(converter, document, root);
    else
        add_map(converter, document, root);
}

const XmlNode *tiled_json_read(XmlReader *reader, uint32_t file, const char *expected) {
    Arena *arena = reader->files->arena;
    const Sources *sources = reader->files->diags->sources;
    Converter converter = {.reader = reader, .arena = arena, .text = sources_file(sources, file), .file = file};
    XmlNode *document = xml_add_node(arena, NULL, "", (Span){file, 0, 0});
    if (converter.text->length > JSON_FILE_LIMIT_BYTES) {
        xml_refuse(reader, document->span, "save it as XML, or with its layers compressed",
                   "the file is larger than the limit for JSON of %d bytes", JSON_FILE_LIMIT_BYTES);
        return NULL;
    }
    JsonFault fault;
    json_t *root = art_parse_json(sources, file, false, &fault);
    if (!root) {
        xml_refuse(reader, fault.span, "save it again from Tiled", "this is not valid JSON: %s", fault.text);
        return NULL;
    }
    find_places(&converter, root);
    convert(&converter, document, root, expected);
    json_decref(root);
    return document->first_child;
}
