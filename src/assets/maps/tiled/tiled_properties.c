/* Classes and properties. Tiled writes into a map only the values that differ from their class's defaults. The classes
 * are in the project file, or before Tiled 1.9 in a file of object types that the project names. */
#include <string.h>

#include "assets/maps/tiled/tiled_parts.h"
#include "base/path.h"
#include "base/table.h"

enum { MOST_FOLDERS_UP = 3, MOST_CLASSES = 1024, MOST_MEMBERS = 256 };

/* Only Tiled 1.9 writes "class" on tiles and objects. */
const char *tiled_class(const XmlNode *node) { return xml_text(node, "class", xml_text(node, "type", "")); }

static const XmlNode *find_class(const XmlNode *classes, const char *name) {
    XML_CHILDREN (known, classes)
        if (!strcmp(xml_text(known, "name", ""), name)) return known;
    return NULL;
}

/* Copies the classes, each with its members as <property> elements, to the end of the list. */
static void add_classes(Tiled *tiled, XmlNode *classes, const XmlNode *file, uint32_t *count) {
    XML_CHILDREN (node, file) {
        const XmlNode *twin = find_class(classes, xml_text(node, "name", ""));
        if (twin && twin->span.file != node->span.file && xml_is(twin, node->name))
            xml_refuse(&tiled->xml, node->span, "keep one Tiled project in the folder",
                       "another project there also has a class '%.40s'", xml_text(node, "name", ""));
        if (++*count > MOST_CLASSES)
            xml_refuse(&tiled->xml, node->span, "remove some", "a project can have %d classes", MOST_CLASSES);
        if (tiled->xml.has_failed) return;
        XmlNode *copy = xml_add_node(tiled->arena, classes, node->name, node->span);
        copy->attributes = node->attributes;
        uint32_t member_count = 0;
        XML_CHILDREN (member, node) {
            if (++member_count > MOST_MEMBERS)
                xml_refuse(&tiled->xml, node->span, "remove some", "a class can have %d members", MOST_MEMBERS);
            const char *value = xml_text(member, "value", xml_text(member, "default", ""));
            const char *attributes[] = {"name",
                                        xml_text(member, "name", ""),
                                        "type",
                                        xml_text(member, "type", "string"),
                                        "propertytype",
                                        xml_text(member, "propertyType", ""),
                                        "value",
                                        value,
                                        NULL};
            xml_add_node(tiled->arena, copy, "property", member->span)->attributes =
                arena_copy(tiled->arena, attributes, COUNT_OF(attributes), sizeof *attributes);
        }
    }
}

/* The project is in the map's folder, or in the nearest above it that has one. */
static const XmlNode *read_classes(Tiled *tiled) {
    XmlNode *classes = xml_add_node(tiled->arena, NULL, "classes", (Span){0});
    const char *neighbour = tiled->map->path;
    Paths projects = {0};
    for (unsigned level = 0; level <= MOST_FOLDERS_UP && !projects.count; level++) {
        projects = art_files_beside(tiled->xml.files, neighbour, ".tiled-project");
        neighbour = path_beside(tiled->arena, neighbour, "../any");
    }
    uint32_t count = 0;
    ARRAY_FOR (path, &projects) {
        const XmlNode *project = xml_read(&tiled->xml, *path, "project", NULL), *old_types = NULL;
        if (project) add_classes(tiled, classes, project, &count);
        if (project && *xml_text(project, "objectTypesFile", ""))
            old_types =
                xml_read(&tiled->xml, xml_path(&tiled->xml, project, "objectTypesFile"), "objecttypes", project);
        if (old_types) add_classes(tiled, classes, old_types, &count);
    }
    return classes;
}

static void add_new(Arena *arena, const XmlNode *list, Table *keys, Properties *properties) {
    XML_CHILDREN (node, list) {
        ArtName name = art_name(arena, xml_text(node, "name", ""));
        if (!*name.key || table_find(keys, name.key, strlen(name.key))) continue;
        table_add(arena, keys, name.key, strlen(name.key), properties);
        ARRAY_PUSH(arena, properties, (Property){name, node});
    }
}

Properties tiled_properties(Tiled *tiled, const XmlNode *const *nodes, size_t count, const char *class_name) {
    Properties properties = {0};
    Table keys = {0};
    for (size_t i = 0; i < count; i++) {
        const XmlNode *list = nodes[i] ? xml_child(nodes[i], "properties") : NULL;
        if (list) add_new(tiled->arena, list, &keys, &properties);
    }
    if (*class_name && !tiled->classes) tiled->classes = read_classes(tiled);
    const XmlNode *defaults = *class_name ? find_class(tiled->classes, class_name) : NULL;
    if (defaults) add_new(tiled->arena, defaults, &keys, &properties);
    return properties;
}

void tiled_add_names(Tiled *tiled, const XmlNode *node, ArtNames *names) {
    const char *class_name = tiled_class(node);
    if (*class_name) ARRAY_PUSH(tiled->arena, names, art_name(tiled->arena, class_name));
    Properties properties = tiled_properties(tiled, &node, 1, class_name);
    ARRAY_FOR (property, &properties)
        if (!strcmp(xml_text(property->node, "value", ""), "true")) ARRAY_PUSH(tiled->arena, names, property->name);
}
