/* nespas art render. */
#include "assets/art/formats/screen_tool/screen_tool.h"
#include "assets/art/formats/sprite_file.h"
#include "base/path.h"
#include "tools/cli/art/art_options.h"

enum { SHEET_COLUMNS = 16, MOST_TABLES_ACROSS = 8 };

/* Pattern tables of 128x128 pixels, side by side. Tall sprites have each pair one above the other. */
static bool draw_tiles(ArtFiles *files, const char *path, unsigned palette, bool is_tall, Drawing *drawing) {
    Bytes chr;
    Palettes palettes = palettes_empty();
    palettes_finish(&palettes);
    if (!art_read_tiles(files, path, &chr) ||
        (files->sources.palette_path && !art_read_palettes(files, files->sources.palette_path, false, &palettes)))
        return false;
    if (files->sources.tileset) {
        size_t start = (size_t)(files->sources.tileset - 1) * TABLE_BYTES;
        if (start >= chr.size)
            return art_refuse(files, path, "choose a lower bank; they count from 0",
                              "there is no bank %u in %zu bytes of tiles", files->sources.tileset - 1, chr.size);
        chr = (Bytes){chr.data + start, MIN(chr.size - start, (size_t)TABLE_BYTES)};
    }
    if (chr.size / TILE_BYTES * TILE_PIXELS > PICTURE_MOST_PIXELS)
        return art_refuse(files, path, "choose one bank with '--bank'",
                          "%zu bytes of tiles are too many for one picture", chr.size);
    uint32_t count = (uint32_t)(chr.size / TILE_BYTES), tables = (count + TABLE_TILES - 1) / TABLE_TILES,
             side = SHEET_COLUMNS * TILE_SIDE;
    uint32_t across = MIN(tables, (uint32_t)MOST_TABLES_ACROSS);
    *drawing = drawing_create(files->arena, path, across * side, (tables + across - 1) / across * side, &palettes);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t table = i / TABLE_TILES, tile = i % TABLE_TILES;
        uint32_t column = (is_tall ? tile / 2 : tile) % SHEET_COLUMNS,
                 row = is_tall ? tile / 32 * 2 + tile % 2 : tile / SHEET_COLUMNS;
        drawing_draw_tile(drawing, table % across * side + column * TILE_SIDE, table / across * side + row * TILE_SIDE,
                          (const Pattern *)chr.data + i, palette);
    }
    return true;
}

/* A prefix stands for what `art background` or `art sprites` wrote under it. */
static const char *find_input(Arena *arena, const char *name) {
    static const char *const extensions[] = {".nam", ".map", ".sprites.json", ".chr"};
    if (*path_extension(name) && file_exists(name)) return name;
    for (size_t i = 0; i < COUNT_OF(extensions); i++) {
        const char *path = string_format(arena, "%s%s", name, extensions[i]);
        if (file_exists(path)) return path;
    }
    return name;
}

static int run(Invocation *invocation) {
    const char *output = option_value(invocation, "output", NULL),
               *path = find_input(invocation->arena, invocation->operands.items[0]);
    long scale = 1, bank = -1, palette = 0;
    if (!output) return command_misuse(invocation, "it needs '-o PNG'");
    if (!option_integer(invocation, "scale", 1, 16, &scale) ||
        !option_integer(invocation, "bank", 0, UINT16_MAX, &bank) ||
        !option_integer(invocation, "palette", 0, PALETTE_COUNT - 1, &palette))
        return STATUS_MISUSE;
    if (path_has_extension(path, ".png") || path_has_extension(path, ".pal"))
        return command_misuse(
            invocation, "'%s' holds no tiles; give a .nam, .map, .rle, .nss, .msb, .sprites.json, .chr or .nes file",
            path);
    ArtFiles files;
    if (!open_art_files(invocation, &files)) return command_report(invocation->diags);
    files.sources.tileset = (uint32_t)(bank + 1);
    Sheet sheet = {0};
    Drawing *drawing = &sheet.drawing;
    bool is_session_sheet =
             path_has_extension(path, ".msb") || (option_given(invocation, "sprites") && screen_tool_has_sprites(path)),
         is_sheet = path_has_extension(path, ".json");
    bool is_drawn = is_session_sheet ? screen_tool_read_sprites(&files, path, &sheet)
                    : is_sheet       ? sprite_file_draw(&files, path, drawing)
                    : screen_tool_owns(path)
                        ? screen_tool_read_background(&files, path, drawing)
                        : draw_tiles(&files, path, (unsigned)palette, option_given(invocation, "tall"), drawing);
    if (!is_drawn) return command_report(invocation->diags);
    if ((int64_t)drawing->width * drawing->height * scale * scale > PICTURE_MOST_PIXELS * (scale > 1 ? 1L : 2L))
        return command_misuse(invocation, "%ux%u scaled %ld times is more than the limit of %d pixels", drawing->width,
                              drawing->height, scale, PICTURE_MOST_PIXELS);
    OutputFile picture = {output, drawing_png(invocation->arena, drawing, &files.matcher.master, (uint32_t)scale,
                                              is_sheet || is_session_sheet)};
    return art_write(invocation, &picture, 1);
}

static const Option options[] = {
    {"output", 'o', "PNG", "the picture to write"},
    {"chr", 0, "FILE", "the tiles, from a .chr file or a ROM (default: the .chr beside FILE)"},
    {"pal", 0, "FILE", "the palettes, 16 or 32 bytes (default: the .pal beside FILE)"},
    {"bank", 0, "N", "which 4 KiB of the tiles to use"},
    {"palette", 0, "N", "for bare tiles: which of the four palettes to draw with"},
    {"tall", 0, NULL, "for bare tiles: pair them as 8x16 sprites"},
    {"sprites", 0, NULL, "for a session: draw its metasprites"},
    {"scale", 0, "N", "make each pixel N by N"},
    MASTER_OPTION,
    {0}};

const Command art_render_command = {
    .name = "art render",
    .operands = "FILE",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Draw a nametable, metasprites, or the tiles of a file or a ROM as a PNG",
    .example = "nespas art render build/title -o title.png\n\n"
               "FILE is an importer's PREFIX, or a .nam, .map, .rle, .nss, .msb, .sprites.json, .chr or .nes file.",
    .options = {options},
    .run = run,
};
