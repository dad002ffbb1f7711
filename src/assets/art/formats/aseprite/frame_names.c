#include "assets/art/formats/aseprite/frame_names.h"

#include <stdlib.h>
#include <string.h>

#include "base/path.h"
#include "base/table.h"

enum { LONGEST_NAME = 256, MOST_LAYERS = 256 };

static const char *name_in(const json_t *object, const char *key) {
    const char *name = json_string_value(json_object_get(object, key));
    return name ? name : "";
}

static const char *without(Arena *arena, const char *name, const char *part, size_t length) {
    return string_format(arena, "%.*s%s", (int)(part - name), name, part + length);
}

/* The export lists its layers unless told not to, and then a name of any pattern can be understood. */
static const char *without_layer(Arena *arena, const char *name, const json_t *layers) {
    const char *open = strstr(name, " ("), *close = strrchr(name, ')'), *found = NULL;
    if (!json_array_size(layers)) {
        bool is_from_aseprite = path_has_extension(name, ".aseprite") || path_has_extension(name, ".ase");
        return is_from_aseprite && open && close > open ? without(arena, name, open, (size_t)(close + 1 - open)) : name;
    }
    size_t longest = 0;
    for (size_t i = 0; i < MIN(json_array_size(layers), (size_t)MOST_LAYERS); i++) {
        const char *layer = name_in(json_array_get(layers, i), "name"), *at = strstr(name, layer);
        size_t length = strlen(layer);
        const char *bracketed = open ? strstr(open, layer) : NULL;
        if (bracketed && bracketed[-1] == '(' && bracketed[length] == ')') {
            at = bracketed - 1;
            length += 2;
        } else if (strspn(layer, "0123456789") == length) {
            continue; /* It cannot be told from a frame's number. */
        }
        if (!at || length <= longest) continue;
        found = at;
        longest = length;
    }
    return found ? without(arena, name, found, longest) : name;
}

/* The 12 of "hero 12.aseprite". */
static int number_in(const char *name) {
    const char *space = strrchr(name, ' ');
    char *end = NULL;
    long number = space ? strtol(space + 1, &end, 10) : NO_FRAME_NUMBER;
    return space && end != space + 1 && *end == '.' && number >= 0 && number <= UINT16_MAX ? (int)number
                                                                                           : NO_FRAME_NUMBER;
}

/* Whether the name ends in "#TAG NUMBER.aseprite", or in "#TAG.aseprite". */
static bool is_of_tag(const FrameName *frame, const char *tag) {
    const char *end = frame->number == NO_FRAME_NUMBER ? path_extension(frame->key) : strrchr(frame->key, ' ');
    size_t length = strlen(tag);
    return (size_t)(end - frame->key) > length && *(end - length - 1) == '#' && !memcmp(end - length, tag, length);
}

bool frame_names_find_tag(const FrameNames *names, const char *name, FilmTag *tag) {
    const FrameName *frames = names->frames.items;
    for (tag->first = 0; tag->first < names->frames.count && !is_of_tag(&frames[tag->first], name);) tag->first++;
    for (tag->last = tag->first; tag->last + 1 < names->frames.count && is_of_tag(&frames[tag->last + 1], name);)
        tag->last++;
    return tag->first < names->frames.count;
}

FrameNames frame_names_read(Arena *arena, json_t *items, const json_t *meta) {
    size_t count = json_array_size(items) + json_object_size(items);
    FrameNames names = {.frame_of_item = ARENA_ARRAY(arena, uint32_t, count)};
    Table layered = {0};
    void *member = json_object_iter(items);
    for (size_t i = 0; i < count; i++, member = json_object_iter_next(items, member)) {
        const char *name = member ? json_object_iter_key(member) : name_in(json_array_get(items, i), "filename");
        name = string_printable(arena, name, MIN(strlen(name), (size_t)LONGEST_NAME));
        const char *key = without_layer(arena, name, json_object_get(meta, "layers"));
        /* Items of the very same name are not layers of one frame. */
        bool has_layer = key != name && !table_find(&layered, name, strlen(name));
        const uint32_t *earlier = has_layer ? table_find(&layered, key, strlen(key)) : NULL;
        names.frame_of_item[i] = earlier ? *earlier : names.frames.count;
        if (has_layer) table_add(arena, &layered, name, strlen(name), &names.frame_of_item[i]);
        if (earlier) continue;
        if (has_layer) table_add(arena, &layered, key, strlen(key), &names.frame_of_item[i]);
        ARRAY_PUSH(arena, &names.frames, (FrameName){key, number_in(key)});
    }
    const json_t *tags = json_object_get(meta, "frameTags");
    for (size_t i = 0; i < json_array_size(tags); i++)
        names.has_split_tags |= frame_names_find_tag(&names, name_in(json_array_get(tags, i), "name"), &(FilmTag){0});
    return names;
}
