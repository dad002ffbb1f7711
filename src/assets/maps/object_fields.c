#include "assets/maps/object_fields.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/path.h"

enum { FIXED_BYTES = 3, FIXED_ONE = 256 };

static const char *const TYPE_NAMES[] = {
    [PROPERTY_BOOLEAN] = "a bool",   [PROPERTY_INTEGER] = "an int",
    [PROPERTY_REAL] = "a float",     [PROPERTY_TEXT] = "a string",
    [PROPERTY_CHOICE] = "an enum",   [PROPERTY_FILE] = "a file",
    [PROPERTY_OBJECT] = "an object", [PROPERTY_OTHER] = "a colour, a class or a list"};

#define FOR_PROPERTIES(property, set)                                                                                  \
    ARRAY_FOR (listed, &(set)->maps)                                                                                   \
        ARRAY_FOR (object, &listed->map.objects)                                                                       \
            ARRAY_FOR (property, &object->properties)

ArtNames object_property_names(const MapSet *set) {
    Arena *arena = set->catalog->files.arena;
    ArtNames names = {0};
    Table seen = {0};
    FOR_PROPERTIES(property, set) {
        const char *key = property->name.key;
        if (table_find(&seen, key, strlen(key))) continue;
        table_add(arena, &seen, key, strlen(key), property);
        ARRAY_PUSH(arena, &names, property->name);
    }
    return names;
}

static Diag *refuse(const MapSet *set, const MapProperty *property, const char *fault) {
    return diag_add(set->catalog->files.diags, DIAG_OBJECT_PROPERTY, property->span, "'%s' %s", property->name.title,
                    fault);
}

static bool is_number(PropertyType type) { return type == PROPERTY_INTEGER || type == PROPERTY_REAL; }

static bool add_text(const MapSet *set, ObjectField *field, const MapProperty *property) {
    Arena *arena = set->catalog->files.arena;
    size_t length = strlen(property->text);
    if (!length || table_find(&field->places, property->text, length)) return true;
    uint32_t place = (uint32_t)field->texts.length;
    if (length > UINT8_MAX || place + 1 + length > OBJECT_MOST_TEXT_BYTES) {
        diag_remedy(refuse(set, property,
                           length > UINT8_MAX ? string_format(arena, "has %zu bytes, and a string holds 255", length)
                                              : string_format(arena, "passes the limit of %d bytes for all its texts",
                                                              OBJECT_MOST_TEXT_BYTES)),
                    "keep long texts in the program, and give the object the number or the enum of one");
        return false;
    }
    table_add(arena, &field->places, property->text, length, arena_copy(arena, &place, 1, sizeof place));
    text_append(&field->texts, &(uint8_t){(uint8_t)length}, 1);
    text_append(&field->texts, property->text, length);
    ARRAY_PUSH(arena, &field->distinct_texts, *property);
    field->longest = MAX(field->longest, (uint32_t)length);
    return true;
}

static bool widen_for(const MapSet *set, ObjectField *field, const MapProperty *first, const MapProperty *property) {
    Arena *arena = set->catalog->files.arena;
    if (property->type == PROPERTY_OTHER) {
        diag_remedy(refuse(set, property, "is a colour, a class or a list, and a field cannot be"),
                    "make it a bool, an int, a float, a string, an enum, a file or an object");
        return false;
    }
    if (property->type != first->type && !(is_number(property->type) && is_number(first->type))) {
        Diag *diag = refuse(set, property,
                            string_format(arena, "is %s here, but a field has one type", TYPE_NAMES[property->type]));
        diag_note(diag, first->span, "here it is %s", TYPE_NAMES[first->type]);
        diag_remedy(diag, "give it the same type on all objects, or rename one");
        return false;
    }
    if (property->type == PROPERTY_REAL) field->type = PROPERTY_REAL;
    double number = is_number(property->type) ? strtod(property->text, NULL) : 0;
    if (!(number >= INT16_MIN && number <= INT16_MAX)) field->size = sizeof(int32_t);
    return property->type != PROPERTY_TEXT || add_text(set, field, property);
}

bool object_fields_add(const MapSet *set, ObjectFields *fields, const char *written, ArtName name, Span span) {
    Arena *arena = set->catalog->files.arena;
    ObjectField field = {.written = written, .name = name, .size = sizeof(int16_t), .texts = {.arena = arena}};
    text_append(&field.texts, "", 1);
    const MapProperty *first = NULL;
    FOR_PROPERTIES(property, set) {
        if (!art_name_equals(property->name, name)) continue;
        if (!first) field.type = (first = property)->type;
        if (widen_for(set, &field, first, property)) continue;
        diag_note(ARRAY_LAST(&set->catalog->files.diags->list), span, "the program names it here");
        return false;
    }
    if (field.type == PROPERTY_REAL) field.size = FIXED_BYTES;
    if (!is_number(field.type) && field.type != PROPERTY_TEXT) field.size = 1;
    ARRAY_PUSH(arena, &fields->list, field);
    fields->map_paths.count = 0;
    ARRAY_FOR (listed, &set->maps) ARRAY_PUSH(arena, &fields->map_paths, listed->map.path);
    return true;
}

static bool number_of(const MapSet *set, const ObjectField *field, const MapProperty *property, int64_t *value) {
    char *end;
    double number = round(strtod(property->text, &end) * (field->type == PROPERTY_REAL ? FIXED_ONE : 1));
    double most = ldexp(1, 8 * (int)field->size - 1);
    if (!*end && number >= -most && number < most) {
        *value = (int64_t)number;
        return true;
    }
    diag_remedy(
        refuse(set, property,
               field->type == PROPERTY_REAL ? "is not a number from -32768 to 32767" : "is not a number of 32 bits"),
        "correct it in Tiled");
    return false;
}

/* The same file, by what it holds: one path may lead through other folders than another. */
static bool is_same_file(const ArtFiles *files, const char *first, const char *second) {
    if (!path_equals(path_name(first), path_name(second))) return false;
    Arena scratch = *files->arena;
    const char *paths[] = {first, second};
    Bytes contents[2];
    for (size_t i = 0; i < 2; i++)
        if (files->reader.read(files->reader.context, &scratch, paths[i], PICTURE_FILE_LIMIT_BYTES, &contents[i]))
            return false;
    return contents[0].size == contents[1].size && !memcmp(contents[0].data, contents[1].data, contents[0].size);
}

/* A file is one of the program's maps. */
static bool map_named(const MapSet *set, const MapProperty *property, int64_t *value) {
    Arena *arena = set->catalog->files.arena;
    const Paths *paths = &set->fields->map_paths;
    for (int is_exact = 1; is_exact >= 0; is_exact--)
        ARRAY_FOR (path, paths) {
            if (is_exact ? !path_equals(*path, property->text)
                         : !is_same_file(&set->catalog->files, *path, property->text))
                continue;
            *value = path - paths->items;
            return true;
        }
    diag_remedy(refuse(set, property, string_format(arena, "is %s, which is not a map of the program", property->text)),
                "declare it as a constant, with nes.map");
    return false;
}

static bool value_of(MapSet *set, const Map *map, const ObjectField *field, const MapProperty *property,
                     int64_t *value) {
    switch (field->type) {
    case PROPERTY_BOOLEAN: *value = !strcmp(property->text, "true"); break;
    case PROPERTY_INTEGER:
    case PROPERTY_REAL: return number_of(set, field, property, value);
    case PROPERTY_TEXT:
        *value = *(const uint32_t *)table_find(&field->places, property->text, strlen(property->text));
        break;
    case PROPERTY_CHOICE: *value = map_set_number_of(set, property->choice, property->span); return *value != NO_NUMBER;
    case PROPERTY_FILE: return map_named(set, property, value);
    case PROPERTY_OBJECT:
        ARRAY_FOR (other, &map->objects)
            if (other->id && other->id == strtoul(property->text, NULL, 10)) *value = other - map->objects.items;
        break;
    case PROPERTY_OTHER: break;
    }
    return true;
}

bool object_fields_write(MapSet *set, const Map *map, const MapObject *object, Text *bytes) {
    for (uint32_t i = 0; set->fields && i < set->fields->list.count; i++) {
        const ObjectField *field = &set->fields->list.items[i];
        int64_t value = field->type == PROPERTY_OBJECT ? NO_OBJECT : 0;
        ARRAY_FOR (property, &object->properties)
            if (art_name_equals(property->name, field->name) && *property->text &&
                !value_of(set, map, field, property, &value))
                return false;
        for (uint32_t at = 0; at < field->size; at++)
            text_append(bytes, &(uint8_t){(uint8_t)((uint64_t)value >> 8 * at)}, 1);
    }
    return true;
}
