#include "assets/art/formats/sprite_file.h"

#include <string.h>

#include "assets/art/formats/art_json.h"
#include "base/path.h"

#define FORMAT_NAME "nespas-sprites"
enum { FORMAT_VERSION = 1 };

static json_t *encode_frame(const SheetFrame *frame, const Metasprite *metasprite) {
    json_t *sprites = json_array();
    ARRAY_FOR (sprite, &metasprite->sprites)
        json_array_append_new(sprites, json_pack("{si si si si}", "x", sprite->x, "y", sprite->y, "tile", sprite->tile,
                                                 "attributes", sprite->attributes));
    return json_pack("{si si so}", "ticks", (int)frame->ticks, "most_on_a_line", (int)metasprite->most_on_a_line,
                     "sprites", sprites);
}

static int append(const char *chars, size_t size, void *text) {
    text_append(text, chars, size);
    return 0;
}

Bytes sprite_file_encode(Arena *arena, const Sheet *sheet, const Metasprite *frames, bool is_tall) {
    json_t *frame_list = json_array(), *animations = json_array();
    for (uint32_t i = 0; i < sheet->frames.count; i++)
        json_array_append_new(frame_list, encode_frame(&sheet->frames.items[i], &frames[i]));
    ARRAY_FOR (animation, &sheet->animations) {
        json_t *numbers = json_array();
        ARRAY_FOR (number, &animation->frames) json_array_append_new(numbers, json_integer(*number));
        json_array_append_new(animations, json_pack("{ss so si}", "name", animation->name, "frames", numbers, "rounds",
                                                    (int)animation->rounds));
    }
    uint32_t columns = MAX(1, MIN(sheet->frames.count, sheet->drawing.width / MAX(1, sheet->frame_width)));
    json_t *root =
        json_pack("{ss si si si si si si si so so}", "format", FORMAT_NAME, "version", FORMAT_VERSION, "sprite_height",
                  is_tall ? 16 : 8, "frame_width", (int)sheet->frame_width, "frame_height", (int)sheet->frame_height,
                  "anchor_x", (int)sheet->anchor_x, "anchor_y", (int)sheet->anchor_y, "columns", (int)columns, "frames",
                  frame_list, "animations", animations);
    Text out = {.arena = arena};
    json_dump_callback(root, append, &out, JSON_INDENT(1));
    json_decref(root);
    text_append(&out, "\n", 1);
    return text_bytes(&out);
}

static bool draw_sprite(const json_t *sprite, const Pattern *tiles, unsigned is_tall, int left, int top,
                        Drawing *drawing) {
    int x, y, tile, attributes;
    if (!art_json_integer(sprite, "x", INT8_MIN, INT8_MAX, &x) ||
        !art_json_integer(sprite, "y", INT8_MIN, INT8_MAX, &y) ||
        !art_json_integer(sprite, "tile", 0, UINT8_MAX, &tile) ||
        !art_json_integer(sprite, "attributes", 0, UINT8_MAX, &attributes))
        return false;
    drawing_draw_sprite(drawing, (uint32_t)(left + x), (uint32_t)(top + y), tiles, (unsigned)tile, (unsigned)attributes,
                        is_tall);
    return true;
}

static bool draw_frames(ArtFiles *files, const char *path, const json_t *root, Drawing *drawing) {
    const char *remedy = "give the JSON that 'nespas art sprites' writes",
               *format = json_string_value(json_object_get(root, "format"));
    const json_t *frames = json_object_get(root, "frames");
    int sprite_height, width, height, anchor_x, anchor_y, columns,
        count = (int)MIN(json_array_size(frames), SHEET_MOST_FRAMES + 1U);
    if (!format || strcmp(format, FORMAT_NAME) != 0 ||
        !art_json_integer(root, "version", FORMAT_VERSION, FORMAT_VERSION, &(int){0}))
        return art_refuse(files, path, remedy, "this is not version %d of the format \"" FORMAT_NAME "\"",
                          FORMAT_VERSION);
    if (!art_json_integer(root, "sprite_height", 8, 16, &sprite_height) ||
        !art_json_integer(root, "frame_width", 1, FRAME_MOST_SIDE, &width) ||
        !art_json_integer(root, "frame_height", 1, FRAME_MOST_SIDE, &height) ||
        !art_json_integer(root, "anchor_x", 0, width, &anchor_x) ||
        !art_json_integer(root, "anchor_y", 0, height, &anchor_y) ||
        !art_json_integer(root, "columns", 1, count, &columns) || count > SHEET_MOST_FRAMES ||
        count * width * height > PICTURE_MOST_PIXELS)
        return art_refuse(files, path, remedy, "a size, the anchor or the list of frames is missing or out of range");
    Bytes chr;
    const char *stem = art_sibling(files->arena, path, ""), *base = path_has_extension(stem, ".sprites") ? stem : path;
    Palettes palettes;
    if (!art_read_tiles(
            files, files->sources.chr_path ? files->sources.chr_path : art_sibling(files->arena, base, ".chr"), &chr) ||
        !art_read_palettes(
            files, files->sources.palette_path ? files->sources.palette_path : art_sibling(files->arena, base, ".pal"),
            true, &palettes))
        return false;
    Pattern tiles[2 * TABLE_TILES] = {0};
    size_t start = MIN(chr.size, (size_t)(MAX(files->sources.tileset, 1) - 1) * TABLE_BYTES);
    memcpy(tiles, chr.data + start, MIN(chr.size - start, sizeof tiles));
    *drawing = drawing_create(files->arena, path, (uint32_t)(columns * width),
                              (uint32_t)((count + columns - 1) / columns * height), &palettes);
    for (int i = 0; i < count; i++) {
        const json_t *sprites = json_object_get(json_array_get(frames, (size_t)i), "sprites");
        for (size_t k = json_array_size(sprites); k-- > 0;)
            if (!draw_sprite(json_array_get(sprites, k), tiles, sprite_height > TILE_SIDE,
                             i % columns * width + anchor_x, i / columns * height + anchor_y, drawing))
                return art_refuse(files, path, remedy,
                                  "sprite %zu of frame %d needs x, y, tile and attributes, each within a byte", k, i);
    }
    drawing_color_entries(drawing, true);
    return true;
}

bool sprite_file_draw(ArtFiles *files, const char *path, Drawing *drawing) {
    json_t *root = art_read_json(files, path);
    bool is_drawn = root && draw_frames(files, path, root, drawing);
    json_decref(root);
    return is_drawn;
}
