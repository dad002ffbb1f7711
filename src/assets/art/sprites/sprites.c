#include "assets/art/sprites/sprites.h"

#include <string.h>

enum {
    MOST_SHAPES = 8 * TABLE_TILES, /* With more, cutting the rest only wastes time. */
    MOST_FRAMES_SEARCHED = 512,    /* With more, only the artist's grid can share enough tiles. */
};

/* Returns the sprite's tile byte, or NO_TILE. A tall sprite's tiles are a pair, and bit 0 names their table. */
static int place_shape(const SpriteRequest *request, PatternTable *tables, Shape shape) {
    unsigned size = request->is_tall ? 2 : 1;
    Pattern halves[2] = {shape_pattern(shape, 0), shape_pattern(shape, 1)};
    for (unsigned step = 0; step < 2 * TABLE_TILES * size; step += size) {
        bool seeks_free = step >= TABLE_TILES * size;
        unsigned number = request->home_table ^ (step / TABLE_TILES % size), tile = step % TABLE_TILES;
        if (request->fills_downward) tile = TABLE_TILES - size - tile;
        PatternTable *table = &tables[number];
        bool suits = true;
        for (unsigned i = 0; i < size; i++)
            suits &= seeks_free
                         ? table->states[tile + i] == TILE_FREE
                         : table->states[tile + i] == TILE_USED && pattern_equal(&table->tiles[tile + i], &halves[i]);
        if (!suits) continue;
        memcpy(&table->tiles[tile], halves, size * sizeof(Pattern));
        memset(&table->states[tile], TILE_USED, size);
        return (int)(request->is_tall ? tile | number : tile);
    }
    return NO_TILE;
}

/* On a failure, `sheet` and `number` name the first frame that does not fit. */
static bool place_frames(Arena *arena, const SpriteRequest *request, const SheetCuts *cuts, ImportedSprites *imported,
                         uint32_t *sheet, uint32_t *number) {
    PatternTable tables[2] = {request->tables[0], request->tables[1]};
    for (*sheet = 0; *sheet < request->sheet_count; ++*sheet) {
        uint32_t count = request->sheets[*sheet].frames.count;
        Metasprite *frames = imported->frames[*sheet] = ARENA_ARRAY(arena, Metasprite, count);
        for (*number = 0; *number < count; ++*number) {
            const ShapedFrame *shaped = &cuts->frames[*sheet][*number];
            frames[*number].most_on_a_line = shaped->most_on_a_line;
            ARRAY_FOR (piece, &shaped->pieces) {
                int tile = place_shape(request, tables, piece->shape);
                if (tile == NO_TILE) return false;
                ARRAY_PUSH(arena, &frames[*number].sprites,
                           (Sprite){piece->x, piece->y, (uint8_t)tile, piece->attributes});
            }
        }
    }
    memcpy(request->tables, tables, sizeof tables);
    return true;
}

static void report_room(Diags *diags, const SpriteRequest *request, uint32_t sheet, uint32_t number, uint32_t fewest) {
    uint32_t room = pattern_table_count(&request->tables[request->home_table], TILE_FREE);
    if (request->is_tall) room += pattern_table_count(&request->tables[!request->home_table], TILE_FREE);
    Diag *diag = sheet_report_frame(diags, &request->sheets[sheet], number, DIAG_TOO_MANY_TILES,
                                    "is the first that finds no room for its tiles");
    diag_note(diag, (Span){0}, "the best cuts found need %s%u tiles, but there is room for %u",
              fewest > MOST_SHAPES ? "more than " : "", MIN(fewest, (uint32_t)MOST_SHAPES), room);
    diag_remedy(diag, "repeat parts from frame to frame, or in a program use nes.sprite_set or nes.streamed%s",
                request->is_tall ? "" : "; 8x16 sprites can use both pattern tables");
}

static uint32_t count_used_frames(const SpriteRequest *request) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < request->sheet_count; i++)
        ARRAY_FOR (frame, &request->sheets[i].frames) count += !frame->is_unused;
    return count;
}

bool sprites_import(Arena *arena, Diags *diags, const SpriteRequest *request, ImportedSprites *imported) {
    *imported = (ImportedSprites){.frames = ARENA_ARRAY(arena, Metasprite *, request->sheet_count)};
    CutRequest cutting = {.sheets = request->sheets,
                          .sheet_count = request->sheet_count,
                          .is_tall = request->is_tall,
                          .is_thrifty = count_used_frames(request) > MOST_FRAMES_SEARCHED,
                          .keeps_spare_colors = true,
                          .fixed = request->fixed,
                          .most_shapes = MOST_SHAPES};
    SheetCuts cuts;
    for (uint32_t fewest = UINT32_MAX, sheet, number;; cutting.is_thrifty = true) {
        if (!sheets_cut(arena, diags, &cutting, &cuts)) return false;
        imported->tile_count = cuts.shape_count * (request->is_tall ? 2 : 1);
        fewest = MIN(fewest, imported->tile_count);
        if (place_frames(arena, request, &cuts, imported, &sheet, &number)) break;
        if (!cutting.is_thrifty) continue;
        report_room(diags, request, sheet, number, fewest);
        return false;
    }
    imported->palettes = cuts.palettes;
    for (uint32_t i = 0; i < request->sheet_count; i++) {
        if (cuts.is_numbered[i]) palettes_fill(&imported->palettes, &request->sheets[i].drawing.palettes);
        sheet_warn_of_full_lines(diags, &request->sheets[i], cuts.frames[i]);
    }
    imported->palettes.colors[0] = NO_COLOR;
    return true;
}
