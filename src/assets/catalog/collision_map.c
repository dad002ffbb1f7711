/* A collision map is text: 30 lines of 32 digits, 1 for a solid tile. */
#include <ctype.h>

#include "assets/catalog/loader.h"

#define SHAPE_REMEDY "write 30 lines of 32 digits: 0 for a free tile, 1 for a solid one"

static Span without_trailing_space(const SourceFile *file, Span span) {
    while (span.end > span.start && isspace((unsigned char)file->chars[span.end - 1])) span.end--;
    return span;
}

static bool pack_row(AssetLoader *loader, const SourceFile *file, Span line, uint8_t *bits) {
    for (uint32_t at = line.start; at < line.end; at++) {
        if (file->chars[at] == '0' || file->chars[at] == '1') continue;
        diag_remedy(diag_add(loader->diags, DIAG_COLLISION_MAP_CONTENT, (Span){line.file, at, at + 1},
                             "a collision map holds only 0 and 1"),
                    SHAPE_REMEDY);
        return false;
    }
    if (line.end - line.start != ASSETS_COLUMNS) {
        diag_remedy(diag_add(loader->diags, DIAG_COLLISION_MAP_CONTENT, line, "this row has %u tiles, not %d",
                             line.end - line.start, ASSETS_COLUMNS),
                    SHAPE_REMEDY);
        return false;
    }
    for (uint32_t x = 0; x < ASSETS_COLUMNS; x++)
        bits[x / 8] |= (uint8_t)((file->chars[line.start + x] == '1') << x % 8);
    return true;
}

void asset_load_collision_map(AssetLoader *loader, const char *name) {
    AssetFlag flag = {"--collision-map", DIAG_COLLISION_MAP_NOT_FOUND, DIAG_COLLISION_MAP_UNREADABLE};
    uint32_t number = asset_read_text(loader, flag, name);
    if (!number) return;
    const Sources *sources = loader->diags->sources;
    const SourceFile *file = sources_file(sources, number);
    uint32_t end = without_trailing_space(file, (Span){number, 0, file->length}).end;
    uint32_t rows = end ? sources_position(sources, (Span){number, end - 1, end}).line : 0;

    uint8_t *bits = ARENA_ARRAY(loader->arena, uint8_t, ASSETS_TILE_BYTES / 8);
    for (uint32_t row = 0; row < MIN(rows, (uint32_t)ASSETS_ROWS); row++) {
        Span line = without_trailing_space(file, sources_line(sources, number, row + 1));
        if (!pack_row(loader, file, line, bits + row * ASSETS_COLUMNS / 8)) return;
    }
    if (rows == ASSETS_ROWS)
        loader->assets->collision_map = (Bytes){bits, ASSETS_TILE_BYTES / 8};
    else
        diag_remedy(diag_add_file(loader->diags, DIAG_COLLISION_MAP_CONTENT, file->path,
                                  "the collision map has %u rows, not %d", rows, ASSETS_ROWS),
                    SHAPE_REMEDY);
}
