/* The properties of a program's objects, as further fields of the record nes.map_object. A failure adds a diagnostic.
 */
#pragma once

#include "assets/maps/map_set.h"
#include "base/table.h"

enum { NO_OBJECT = 255, OBJECT_MOST_TEXT_BYTES = 7680 };

typedef struct {
    const char *written; /* By the program. */
    ArtName name;
    PropertyType type;
    uint32_t size; /* In the record. */

    /* A field of text holds a place in `texts`: each is a length and its characters, and place 0 has the empty one. */
    Text texts;
    Table places;
    ARRAY(MapProperty) distinct_texts;
    uint32_t longest;
} ObjectField;

typedef struct ObjectFields {
    ARRAY(ObjectField) list;
    Paths map_paths; /* By the maps' numbers. */
} ObjectFields;

/* Of every object of every map. */
ArtNames object_property_names(const MapSet *set);
/* Finds the one type that suits the property on all objects. `span` is where the program names it. */
bool object_fields_add(const MapSet *set, ObjectFields *fields, const char *written, ArtName name, Span span);
/* Appends the values that an object has in those fields. One that it lacks is zero, or NO_OBJECT. */
bool object_fields_write(MapSet *set, const Map *map, const MapObject *object, Text *bytes);
