// Artists' files: sessions, nametables and maps, Aseprite's JSON, our own sprite lists, fonts and tiles.
// Seed: docs/images/art-robot.png
#include <string.h>

#include "assets/art/font.h"
#include "assets/art/formats/screen_tool/screen_tool.h"
#include "assets/art/formats/sprite_file.h"
#include "base/path.h"
#include "fuzz.h"

enum { MOST_PIXELS_IMPORTED = 64 * 64 };

static void import_sheet(const Fuzz *fuzz, ArtFiles *files) {
    Sheet sheet;
    if (!sheet_read(files, fuzz->path, (SheetFormat){0}, &sheet) ||
        (uint64_t)sheet.frame_width * sheet.frame_height * sheet.frames.count > MOST_PIXELS_IMPORTED)
        return;
    SpriteRequest request = {.sheets = &sheet,
                             .sheet_count = 1,
                             .is_tall = fuzz->content.size % 2,
                             .fixed = palettes_empty(),
                             .tables = ARENA_ARRAY(fuzz->arena, PatternTable, 2)};
    ImportedSprites set;
    if (sprites_import(fuzz->arena, fuzz->diags, &request, &set))
        sprite_file_encode(fuzz->arena, &sheet, set.frames[0], request.is_tall);
}

void fuzz_one(const Fuzz *fuzz) {
    /* Computing the colours anew would be most of each run. */
    static MasterPalette master;
    if (!master.colors[NES_WHITE]) master = master_palette(PPU_2C02);
    ArtFiles files = art_files(fuzz->arena, fuzz->diags, fuzz->reader, &master);
    Drawing drawing;
    if (strstr(fuzz->path, ".sprites.json")) {
        sprite_file_draw(&files, fuzz->path, &drawing);
    } else if (path_has_extension(fuzz->path, ".nes")) {
        art_read_tiles(&files, fuzz->path, &(Bytes){0});
    } else {
        art_read_background(&files, fuzz->path, true, &drawing);
        font_read(&files, fuzz->path, fuzz->content.size % 2 ? "Aé あ" : NULL, &(Font){0});
        import_sheet(fuzz, &files);
    }
}
