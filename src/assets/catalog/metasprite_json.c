/* PNG2CHR Studio's animation metadata, version 2. Reading stops at a file's first fault. */
#include <ctype.h>
#include <limits.h>
#include <string.h>

#include "assets/art/formats/art_json.h"
#include "assets/catalog/loader.h"

#define FORMAT_NAME "png2chr-studio-animation"
enum { FORMAT_VERSION = 2, SPRITE_PIXELS = 8, SPRITE_TILES = 256, FLIP_X = 0x40, FLIP_Y = 0x80, PALETTE_BITS = 3 };

typedef struct {
    AssetLoader *loader;
    const char *path;
    uint32_t sheet;
    json_int_t tile_count;
    bool has_failed; /* Every getter then returns a harmless value. */
} Reader;

/* A value, and the way to it from the root, which is spelt out only for a message. */
typedef struct Node {
    json_t *json;
    const struct Node *parent;
    const char *key; /* NULL for an item of an array. */
    size_t index;
} Node;

static const char *node_path(Arena *arena, const Node *node) {
    if (!node->parent) return "$";
    const char *above = node_path(arena, node->parent);
    if (!node->key) return string_format(arena, "%s[%zu]", above, node->index);
    return string_format(arena, "%s.%s", above, string_printable(arena, node->key, strlen(node->key)));
}

PRINTF_LIKE(4, 5) static void fail(Reader *reader, DiagKind kind, const Node *node, const char *format, ...) {
    if (reader->has_failed) return;
    reader->has_failed = true;
    Arena *arena = reader->loader->arena;
    va_list arguments;
    va_start(arguments, format);
    const char *fault = string_vformat(arena, format, arguments);
    va_end(arguments);
    Diag *diag = diag_add_file(reader->loader->diags, kind, reader->path, "%s %s", node_path(arena, node), fault);
    diag_remedy(diag, "%s",
                kind == DIAG_METASPRITE_FLAGS
                    ? "leave out a --metasprite file, or change this one"
                    : "correct it, or export the animation and its CHR again from PNG2CHR Studio");
}

static Node member(const Node *object, const char *key) {
    return (Node){json_object_get(object->json, key), object, key, 0};
}

static Node item(const Node *array, size_t index) {
    return (Node){json_array_get(array->json, index), array, NULL, index};
}

static Node expect(Reader *reader, Node node, bool is_right, const char *wanted) {
    if (!is_right) fail(reader, DIAG_METASPRITE_FIELD, &node, "%s %s", node.json ? "must be" : "is missing:", wanted);
    return node;
}

static Node as_object(Reader *reader, Node node) {
    return expect(reader, node, json_is_object(node.json), "an object");
}

static Node as_list(Reader *reader, Node node, size_t fewest, size_t most) {
    size_t size = json_array_size(expect(reader, node, json_is_array(node.json), "an array").json);
    if (size < fewest || size > most)
        fail(reader, DIAG_METASPRITE_FIELD, &node, "has %zu items, and must have %zu to %zu", size, fewest, most);
    return node;
}

static bool as_boolean(Reader *reader, Node node) {
    return json_is_true(expect(reader, node, json_is_boolean(node.json), "true or false").json);
}

static json_int_t as_integer(Reader *reader, Node node) {
    return json_integer_value(expect(reader, node, json_is_integer(node.json), "a whole number").json);
}

static int in_range(Reader *reader, DiagKind kind, Node node, json_int_t low, json_int_t high) {
    json_int_t value = as_integer(reader, node);
    if (value >= low && value <= high) return (int)value;
    if (low == high)
        fail(reader, kind, &node, "is %lld, and must be %lld", value, low);
    else
        fail(reader, kind, &node, "is %lld, and must be %lld to %lld", value, low, high);
    return (int)low;
}

static int as_number(Reader *reader, Node node, int low, int high) {
    return in_range(reader, DIAG_METASPRITE_FIELD, node, low, high);
}

static uint8_t as_positive_byte(Reader *reader, Node node) { return (uint8_t)as_number(reader, node, 1, UINT8_MAX); }

static const char *as_text(Reader *reader, Node node) {
    expect(reader, node, json_string_length(node.json) > 0, "a string that is not empty");
    return reader->has_failed ? "" : json_string_value(node.json);
}

/* In lower case. */
static const char *as_name(Reader *reader, Node node) {
    char *name = (char *)string_format(reader->loader->arena, "%s", as_text(reader, node));
    bool is_name = isalpha((unsigned char)name[0]) && strlen(name) == json_string_length(node.json);
    for (char *at = name; *at; at++) {
        is_name &= isalnum((unsigned char)*at) || *at == '_';
        *at = (char)tolower((unsigned char)*at);
    }
    expect(reader, node, is_name, "a Pascal name: a letter, then letters, digits and '_'");
    return name;
}

/* `known` ends with NULL. */
static void refuse_other_members(Reader *reader, const Node *object, const char *const *known) {
    for (void *at = json_object_iter(object->json); at; at = json_object_iter_next(object->json, at)) {
        Node node = member(object, json_object_iter_key(at));
        const char *const *key = known;
        while (*key && strcmp(*key, node.key) != 0) key++;
        if (!*key) fail(reader, DIAG_METASPRITE_FIELD, &node, "is not a field of this format");
    }
}

/* An offset must fit a signed byte both as it is and flipped about the anchor. */
static int highest_offset(int size) { return -INT8_MIN - size; }

static int8_t as_offset(Reader *reader, Node node, int size) {
    return (int8_t)as_number(reader, node, INT8_MIN, highest_offset(size));
}

static void agree(Reader *reader, Node node, bool agrees) {
    if (!agrees) fail(reader, DIAG_METASPRITE_FIELD, &node, "disagrees with 'attributes' beside it");
}

static MetaspritePart read_part(Reader *reader, const Node *node) {
    MetaspritePart part;
    part.x = as_offset(reader, member(node, "x"), SPRITE_PIXELS);
    part.y = as_offset(reader, member(node, "y"), SPRITE_PIXELS);
    part.tile = (uint8_t)in_range(reader, DIAG_METASPRITE_CHR, member(node, "tile"), 0, reader->tile_count - 1);
    part.attributes = (uint8_t)as_number(reader, member(node, "attributes"), 0, UINT8_MAX);
    Node palette = member(node, "palette"), flip_x = member(node, "horizontal_flip"),
         flip_y = member(node, "vertical_flip");
    agree(reader, palette, as_number(reader, palette, 0, PALETTE_BITS) == (part.attributes & PALETTE_BITS));
    agree(reader, flip_x, as_boolean(reader, flip_x) == !!(part.attributes & FLIP_X));
    agree(reader, flip_y, as_boolean(reader, flip_y) == !!(part.attributes & FLIP_Y));
    return part;
}

static MetaspriteBox read_box(Reader *reader, Node node) {
    as_object(reader, node);
    refuse_other_members(reader, &node, (const char *const[]){"x", "y", "width", "height", NULL});
    MetaspriteBox box;
    box.width = as_positive_byte(reader, member(&node, "width"));
    box.height = as_positive_byte(reader, member(&node, "height"));
    box.x = as_offset(reader, member(&node, "x"), box.width);
    box.y = as_offset(reader, member(&node, "y"), box.height);
    return box;
}

static MetaspriteBox box_around_parts(Reader *reader, const Node *node, const MetaspriteFrame *frame) {
    if (!frame->part_count) return (MetaspriteBox){0};
    int left = INT_MAX, top = INT_MAX, right = INT_MIN, bottom = INT_MIN;
    for (const MetaspritePart *part = frame->parts; part != frame->parts + frame->part_count; part++) {
        left = MIN(left, part->x);
        top = MIN(top, part->y);
        right = MAX(right, part->x + SPRITE_PIXELS);
        bottom = MAX(bottom, part->y + SPRITE_PIXELS);
    }
    if (right - left > UINT8_MAX || bottom - top > UINT8_MAX)
        fail(reader, DIAG_METASPRITE_FIELD, node, "spans more than 255 pixels, so it needs a 'collision_box'");
    return (MetaspriteBox){(int8_t)left, (int8_t)top, (uint8_t)(right - left), (uint8_t)(bottom - top)};
}

static void read_frame(Reader *reader, const Node *node, const char *animation_name, uint8_t default_duration) {
    Assets *assets = reader->loader->assets;
    Arena *arena = reader->loader->arena;
    if (assets->frames.count == ASSETS_MAX_FRAMES)
        fail(reader, DIAG_METASPRITE_FLAGS, node, "is one too many: a program holds %d frames", ASSETS_MAX_FRAMES);
    Node duration = member(node, "duration");
    MetaspriteFrame frame = {.name = string_format(arena, "%s_%zu", animation_name, node->index),
                             .sheet = reader->sheet,
                             .duration_frames = duration.json ? as_positive_byte(reader, duration) : default_duration};
    as_positive_byte(reader, member(node, "width"));
    as_positive_byte(reader, member(node, "height"));
    Node sprites = as_list(reader, member(node, "sprites"), 0, ASSETS_OAM_SLOTS);
    if (reader->has_failed) return;

    frame.part_count = (uint32_t)json_array_size(sprites.json);
    MetaspritePart *parts = ARENA_ARRAY(arena, MetaspritePart, frame.part_count);
    frame.parts = parts;
    for (uint32_t index = 0; index < frame.part_count; index++) {
        Node part = as_object(reader, item(&sprites, index));
        parts[index] = read_part(reader, &part);
    }
    Node box = member(node, "collision_box");
    frame.box = box.json ? read_box(reader, box) : box_around_parts(reader, node, &frame);
    MetaspriteSheet *sheet = &assets->sheets.items[reader->sheet];
    sheet->most_parts = MAX(sheet->most_parts, frame.part_count);
    ARRAY_PUSH(arena, &assets->frames, frame);
}

static void read_animation(Reader *reader, const Node *node) {
    Assets *assets = reader->loader->assets;
    refuse_other_members(reader, node,
                         (const char *const[]){"name", "type", "direction", "generated_by_horizontal_flip",
                                               "default_frame_duration", "width", "height", "width_tiles",
                                               "height_tiles", "frames", "loop", NULL});
    Node name = member(node, "name"), duration = member(node, "default_frame_duration"), loop = member(node, "loop");
    MetaspriteAnimation animation = {
        .name = as_name(reader, name), .sheet = reader->sheet, .first_frame = assets->frames.count};
    ARRAY_FOR (other, &assets->animations) {
        if (other->sheet == reader->sheet && !strcmp(other->name, animation.name))
            fail(reader, DIAG_METASPRITE_FIELD, &name, "is '%s' for the second time", animation.name);
    }
    uint8_t default_duration = duration.json ? as_positive_byte(reader, duration) : 1;
    animation.loops = !loop.json || as_boolean(reader, loop);
    Node frames = as_list(reader, member(node, "frames"), 1, UINT8_MAX);
    for (size_t index = 0; index < json_array_size(frames.json) && !reader->has_failed; index++) {
        Node frame = as_object(reader, item(&frames, index));
        read_frame(reader, &frame, animation.name, default_duration);
    }
    animation.last_frame = assets->frames.count - 1;
    if (!reader->has_failed) ARRAY_PUSH(reader->loader->arena, &assets->animations, animation);
}

static void read_hardware(Reader *reader, const Node *root) {
    Node source = as_object(reader, member(root, "source"));
    as_number(reader, member(&source, "tile_width"), SPRITE_PIXELS, SPRITE_PIXELS);
    as_number(reader, member(&source, "tile_height"), SPRITE_PIXELS, SPRITE_PIXELS);
    Node chr = as_object(reader, member(root, "chr"));
    in_range(reader, DIAG_METASPRITE_CHR, member(&chr, "capacity_tiles"), SPRITE_TILES, SPRITE_TILES);
    in_range(reader, DIAG_METASPRITE_CHR, member(&chr, "final_size_bytes"), ASSETS_CHR_BYTES, ASSETS_CHR_BYTES);
    reader->tile_count = in_range(reader, DIAG_METASPRITE_CHR, member(&chr, "final_tile_count"), 0, SPRITE_TILES);
    Node flags = as_object(reader, member(root, "attribute_flags"));
    as_number(reader, member(&flags, "flip_horizontal"), FLIP_X, FLIP_X);
    as_number(reader, member(&flags, "flip_vertical"), FLIP_Y, FLIP_Y);
    as_number(reader, member(&flags, "palette_mask"), PALETTE_BITS, PALETTE_BITS);
    /* The exporter has already taken the origin off each sprite's offset. */
    Node origin = as_object(reader, member(root, "origin"));
    as_integer(reader, member(&origin, "x"));
    as_integer(reader, member(&origin, "y"));
}

static void read_sheet(Reader *reader, const Node *root) {
    Assets *assets = reader->loader->assets;
    Node format = member(root, "format"), name = member(root, "name");
    if (strcmp(as_text(reader, format), FORMAT_NAME) != 0)
        fail(reader, DIAG_METASPRITE_FORMAT, &format, "must be \"" FORMAT_NAME "\"");
    in_range(reader, DIAG_METASPRITE_VERSION, member(root, "version"), FORMAT_VERSION, FORMAT_VERSION);
    MetaspriteSheet sheet = {.name = as_name(reader, name), .path = reader->path};
    ARRAY_FOR (other, &assets->sheets) {
        if (!strcmp(other->name, sheet.name))
            fail(reader, DIAG_METASPRITE_FLAGS, &name, "is '%s', as it is in %s", sheet.name, other->path);
    }
    read_hardware(reader, root);
    Node animations = as_list(reader, member(root, "animations"), 1, UINT32_MAX);
    if (reader->has_failed) return;
    reader->sheet = assets->sheets.count;
    ARRAY_PUSH(reader->loader->arena, &assets->sheets, sheet);
    for (size_t index = 0; index < json_array_size(animations.json) && !reader->has_failed; index++) {
        Node animation = as_object(reader, item(&animations, index));
        read_animation(reader, &animation);
    }
}

void asset_load_metasprites(AssetLoader *loader, const char *name) {
    AssetFlag flag = {"--metasprite", DIAG_METASPRITE_NOT_FOUND, DIAG_METASPRITE_UNREADABLE};
    uint32_t number = asset_read_text(loader, flag, name);
    if (!number) return;
    const SourceFile *file = sources_file(loader->diags->sources, number);
    JsonFault fault;
    json_t *json = art_parse_json(loader->diags->sources, number, true, &fault);
    if (!json) {
        bool is_encoding = fault.code == json_error_invalid_utf8;
        Diag *diag = diag_add(loader->diags, is_encoding ? DIAG_METASPRITE_UNREADABLE : DIAG_METASPRITE_JSON,
                              fault.span, "this is not JSON: %s", fault.text);
        diag_remedy(diag, "%s",
                    is_encoding ? "save it as UTF-8" : "--metasprite takes the .json that PNG2CHR Studio exports");
        return;
    }
    Reader reader = {.loader = loader, .path = file->path};
    Node root = as_object(&reader, (Node){.json = json});
    read_sheet(&reader, &root);
    json_decref(json);
}
