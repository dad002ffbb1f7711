/* The ROM's file: an NES 2.0 header, PRG ROM, then any CHR ROM. */
#include "base/numbers.h"
#include "compiler/emit/emit.h"

enum { KEEPS_DATA = 0x02, FOUR_SCREENS = 0x08, NES_2_MARK = 0x08, SHIFT_FOR_8_KIB = 7, ANY_REGION = 2 };

enum { TILE_PAGE_BYTES = CHR_BYTES / 2 };

uint32_t emit_chr_bytes(const Image *image) {
    const IrProgram *program = image->program;
    size_t needed = program->chr.size;
    if (board_pairs_tile_pages(program->board) && needed > CHR_BYTES) needed = 2 * (needed - TILE_PAGE_BYTES);
    uint32_t size = CHR_BYTES;
    while (size < needed) size *= 2;
    return board_has_tile_ram(program->board) ? 0 : size;
}

/* In pairs, the pages come as 0 1, 2 1, 3 1 and so on. */
static void emit_tiles(Text *out, const Image *image) {
    Bytes chr = image->program->chr;
    for (size_t place = 0; place < emit_chr_bytes(image) / TILE_PAGE_BYTES; place++) {
        size_t page = place < 2 || !board_pairs_tile_pages(image->program->board) ? place
                      : place % 2                                                 ? 1
                                                                                  : place / 2 + 1;
        size_t start = MIN(page * TILE_PAGE_BYTES, chr.size), size = MIN(chr.size - start, (size_t)TILE_PAGE_BYTES);
        if (size) text_append(out, chr.data + start, size);
        text_append(out, (const uint8_t[TILE_PAGE_BYTES]){0}, TILE_PAGE_BYTES - size);
    }
}

/* A board that has none is given it if the program counts on it: a console program, or one that names such RAM. */
static bool has_work_ram(const Image *image) {
    bool is_named = false;
    ARRAY_FOR (claim, &image->program->ram_claims) is_named |= claim->first + claim->size > WORK_RAM_START;
    const BoardSpec *board = image->program->board;
    return board->rom->has_work_ram ||
           (board_has_room_for_work_ram(board) && (image->program->is_console_program || is_named));
}

void emit_rom(Text *out, const Image *image) {
    const IrProgram *program = image->program;
    const BoardSpec *board = program->board;
    uint8_t header[INES_HEADER_BYTES] = {'N', 'E', 'S', 0x1A};
    header[4] = (uint8_t)(image->prg_size / BANK_BYTES);
    header[5] = (uint8_t)(emit_chr_bytes(image) / CHR_BYTES);
    header[6] = (uint8_t)(board->rom->mapper << 4 | (program->save_area_bytes ? KEEPS_DATA : 0) |
                          (board->mirroring->has_four_screens ? FOUR_SCREENS : program->mirrors_vertically));
    header[7] = (board->rom->mapper & 0xF0) | NES_2_MARK;
    header[8] = (uint8_t)(board->rom->submapper << 4);
    if (has_work_ram(image))
        header[10] = ir_saves_to(program, SAVES_TO_BATTERY) ? SHIFT_FOR_8_KIB << 4 : SHIFT_FOR_8_KIB;
    header[11] = board_has_tile_ram(board) ? (uint8_t)trailing_zeros(board->tiles->ram_bytes / 64) : 0;
    header[12] = ANY_REGION;
    text_append(out, header, sizeof header);
    text_append(out, image->prg, image->prg_size);
    emit_tiles(out, image);
}
