/* nespas art sprites. */
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "assets/art/formats/sprite_file.h"
#include "base/path.h"
#include "tools/cli/art/art_options.h"

static bool read_size(const char *text, uint32_t *width, uint32_t *height) {
    char *end;
    long first = strtol(text, &end, 10), second = *end == 'x' || *end == 'X' ? strtol(end + 1, &end, 10) : 0;
    *width = (uint32_t)first;
    *height = (uint32_t)second;
    return !*end && MIN(first, second) > 0 && MAX(first, second) <= PICTURE_MOST_SIDE;
}

static int read_format(const Invocation *invocation, SheetFormat *format, Rgb *clear) {
    const char *path = invocation->operands.items[0], *frame = option_value(invocation, "frame", NULL),
               *key = option_value(invocation, "clear", NULL);
    if (frame && !read_size(frame, &format->frame_width, &format->frame_height))
        return command_misuse(invocation, "'--frame' takes a size such as 16x24, not '%s'", frame);
    if (!frame && path_has_extension(path, ".png")) return command_misuse(invocation, "a PNG needs '--frame WxH'");
    long scale = 1;
    if (!option_integer(invocation, "scale", 1, 32, &scale)) return STATUS_MISUSE;
    format->scale = (uint32_t)scale;
    if (!key) return STATUS_DONE;
    format->clear = clear;
    *clear = UINT32_MAX;
    if (!strcasecmp(key, "none")) return STATUS_DONE;
    const char *digits = key + (*key == '#');
    *clear = (Rgb)strtoul(digits, NULL, 16);
    return strlen(digits) == 6 && strspn(digits, "0123456789abcdefABCDEF") == 6
               ? STATUS_DONE
               : command_misuse(invocation, "'--clear' takes RRGGBB or none, not '%s'", key);
}

static void report(const Invocation *invocation, const Sheet *sheet, const ImportedSprites *set) {
    uint32_t most_sprites = 0, most_on_a_line = 0;
    for (uint32_t i = 0; i < sheet->frames.count; i++) {
        most_sprites = MAX(most_sprites, set->frames[0][i].sprites.count);
        most_on_a_line = MAX(most_on_a_line, set->frames[0][i].most_on_a_line);
    }
    if (option_given(invocation, "json")) {
        json_t *object = json_pack("{si si si si}", "frames", (int)sheet->frames.count, "tiles", (int)set->tile_count,
                                   "most_sprites", (int)most_sprites, "most_on_a_line", (int)most_on_a_line);
        art_add_colors(object, &set->palettes, &sheet->drawing);
        command_print_json(object, 1);
        return;
    }
    printf("%s: %u frames of %ux%u, %u tiles; at most %u sprites in a frame and %u on a line\n",
           invocation->operands.items[0], sheet->frames.count, sheet->frame_width, sheet->frame_height, set->tile_count,
           most_sprites, most_on_a_line);
    art_print_colors(&set->palettes, &sheet->drawing);
    if (sheet->likely_scale > 1)
        printf("Every pixel is a square of %u; if the sheet was scaled up, add '--scale %u'.\n", sheet->likely_scale,
               sheet->likely_scale);
}

static int run(Invocation *invocation) {
    Arena *arena = invocation->arena;
    SheetFormat format = {0};
    Rgb clear;
    const char *size = option_value(invocation, "size", "8x8");
    bool is_tall = !strcasecmp(size, "8x16");
    if (!is_tall && strcasecmp(size, "8x8") != 0)
        return command_misuse(invocation, "'--size' is 8x8 or 8x16, not '%s'", size);
    ArtImport *import = ARENA_NEW(arena, ArtImport);
    int status = read_format(invocation, &format, &clear);
    if (!status) status = art_import_start(invocation, import);
    if (status) return status;

    Sheet sheet;
    ImportedSprites set;
    SpriteRequest request = {
        .sheets = &sheet, .sheet_count = 1, .is_tall = is_tall, .fixed = import->fixed, .tables = import->tables};
    if (!sheet_read(&import->files, invocation->operands.items[0], format, &sheet) ||
        !sprites_import(arena, invocation->diags, &request, &set))
        return command_report(invocation->diags);
    drawing_warn_of_merging(invocation->diags, &sheet.drawing);
    palettes_finish(&set.palettes);
    Text chr = {.arena = arena};
    text_append(&chr, import->tables[0].tiles, TABLE_BYTES);
    if (pattern_table_count(&import->tables[1], TILE_USED)) text_append(&chr, import->tables[1].tiles, TABLE_BYTES);
    OutputFile outputs[] = {
        art_output(import, ".chr", text_bytes(&chr)),
        art_output(import, ".pal", (Bytes){set.palettes.colors, PALETTE_ENTRIES}),
        art_output(import, ".sprites.json", sprite_file_encode(arena, &sheet, set.frames[0], is_tall)),
    };
    status = art_write(invocation, outputs, COUNT_OF(outputs));
    if (!status) report(invocation, &sheet, &set);
    return status;
}

static const Option options[] = {
    {"frame", 0, "WxH", "the size of one frame of a sheet"},
    {"size", 0, "8x8|8x16", "the size of the hardware sprites (default 8x8)"},
    {"scale", 0, "N", "the sheet is scaled up N times; '--frame' is the unscaled size"},
    {"clear", 0, "RRGGBB|none", "the colour that stands for transparent, in a sheet without alpha"},
    {0}};

const Command art_sprites_command = {
    .name = "art sprites",
    .operands = "IMAGE",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Turn a sheet into tiles (.chr), palettes (.pal) and metasprites (.sprites.json)",
    .example = "nespas art sprites hero.png --frame 16x24 -o build/hero\n\n"
               "IMAGE is a picture, an Aseprite file or its exported JSON, or a .nss or .msb file.",
    .options = {options, art_import_options},
    .run = run,
};
