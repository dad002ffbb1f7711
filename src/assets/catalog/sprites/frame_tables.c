/* The frames and animations of a built catalog, as the Pascal constants that lib/nes/sprites reads. */
#include "assets/catalog/sprites/sprite_tables.h"
#include "assets/catalog/table_text.h"

enum {
    CONTROL_SPRITE_TABLE = 0x08,
    CONTROL_TALL_SPRITES = 0x20,
    MOST_FEW_PIECES = 256,
    PIECE_BYTES = 4,
    CHUNK_BYTES = 1024,           /* Small, so that the linker can fill its banks with them. */
    REACH_OF_NOTHING = UINT8_MAX, /* It keeps a blank frame away from the code that needs a piece. */
};

static uint32_t reach_of(const Metasprite *frame, int height) {
    int reach = frame->sprites.count ? 0 : REACH_OF_NOTHING;
    ARRAY_FOR (sprite, &frame->sprites) {
        reach = MAX(reach, MAX(-sprite->x, sprite->x + TILE_SIDE));
        reach = MAX(reach, 1 + MAX(-sprite->y, sprite->y + height));
    }
    return (uint32_t)reach;
}

static void write_few_pieces(Text *text, const Looks *frames) {
    ARRAY(Sprite) pieces = {0};
    Ids firsts = {0};
    ARRAY_FOR (frame, frames) {
        ARRAY_PUSH(text->arena, &firsts, (uint8_t)pieces.count);
        ARRAY_FOR (sprite, &(*frame)->sprites) ARRAY_PUSH(text->arena, &pieces, *sprite);
    }
    write_table(text, "FirstPieces", "byte", &firsts);
    WRITE_COLUMN(text, "PieceXs", &pieces, item->x);
    WRITE_COLUMN(text, "PieceYs", &pieces, item->y);
    WRITE_COLUMN(text, "PieceTiles", &pieces, item->tile);
    WRITE_COLUMN(text, "PieceAttributes", &pieces, item->attributes);
}

static void write_many_pieces(Text *text, const Looks *frames) {
    Chunks chunks = chunks_start(text, "Pieces", CHUNK_BYTES);
    ARRAY_FOR (frame, frames) {
        Text bytes = {.arena = text->arena};
        ARRAY_FOR (sprite, &(*frame)->sprites)
            text_append(&bytes, (uint8_t[]){(uint8_t)sprite->y, sprite->tile, sprite->attributes, (uint8_t)sprite->x},
                        PIECE_BYTES);
        chunks_add(&chunks, text_bytes(&bytes));
    }
    chunks_finish(&chunks, "FramePieces");
}

static void write_looks(Text *text, const Catalog *catalog, Looks looks) {
    uint32_t piece_count = 0, most_pieces = 0;
    bool has_colors = false, is_tall = catalog->has_tall_sprites;
    ARRAY_FOR (entry, &catalog->entries) has_colors |= entry->art.kind == ART_SPRITES && !entry->has_given_tiles;
    ARRAY_FOR (look, &looks) {
        piece_count += (*look)->sprites.count;
        most_pieces = MAX(most_pieces, (*look)->sprites.count);
    }
    int height = is_tall ? 2 * TILE_SIDE : TILE_SIDE;
    WRITE_COLUMN(text, "PieceCounts", &looks, (*item)->sprites.count);
    write_index_type(text, "TLook", MAX(looks.count, 1U) - 1);
    WRITE_COLUMN(text, "FrameReaches", &looks, reach_of(*item, height));
    write_flag(text, "HasFewPieces", piece_count <= MOST_FEW_PIECES);
    (piece_count <= MOST_FEW_PIECES ? write_few_pieces : write_many_pieces)(text, &looks);
    write_flag(text, "HasSheetColors", has_colors);
    write_bytes(text, "SheetColors", (Bytes){catalog->sprite_palettes.colors, PALETTE_ENTRIES});
    text_printf(text, "  MostPieces = %u;\n  SpriteHeight = %d;\n  SpriteControl = %d;\n", most_pieces, height,
                is_tall       ? CONTROL_TALL_SPRITES
                : looks.count ? CONTROL_SPRITE_TABLE
                              : 0);
}

static void write_clips(Text *text, const Catalog *catalog) {
    ARRAY(ClipStep) steps = {0};
    Ids starts = {0};
    ARRAY_FOR (clip, &catalog->clips) {
        ARRAY_PUSH(text->arena, &starts, steps.count);
        ARRAY_FOR (step, &clip->steps) ARRAY_PUSH(text->arena, &steps, *step);
    }
    write_index_type(text, "TStepIndex", steps.count);
    write_table(text, "ClipStart", "TStepIndex", &starts);
    WRITE_COLUMN(text, "ClipLastStep", &catalog->clips, item->steps.count - 1);
    WRITE_COLUMN(text, "ClipLoops", &catalog->clips, item->loops);
    Ids frames = {0};
    ARRAY_FOR (step, &steps) ARRAY_PUSH(text->arena, &frames, step->frame);
    write_table(text, "StepFrame", catalog->wide.frames ? "word" : "byte", &frames);
    WRITE_COLUMN(text, "StepTicks", &steps, item->ticks);
}

Bytes sprite_tables(const Catalog *catalog) {
    Text text = {.arena = catalog->files.arena};
    start_unit(&text, "nes_sprites");
    Looks looks = {0};
    if (sprite_sheets_have_states(catalog) && !sprite_sets_write(&text, catalog, &looks)) return (Bytes){0};
    ARRAY_FOR (entry, &catalog->entries)
        for (uint32_t i = 0; i < entry->count && entry->art.kind == ART_SPRITES && !sprite_sheets_have_states(catalog);
             i++)
            ARRAY_PUSH(text.arena, &looks, &entry->art.frames[i]);
    write_looks(&text, catalog, looks);
    write_clips(&text, catalog);
    return finish_unit(&text);
}
