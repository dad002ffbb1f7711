// Board files, and the colours and addresses that follow from them.
#include "assets/color/board_file.h"
#include "fuzz.h"

void fuzz_one(const Fuzz *fuzz) {
    ColorBoard board = {0};
    if (!color_board_parse(fuzz->diags, fuzz->path, fuzz->content, &board)) return;
    uint8_t *prom = arena_alloc(fuzz->arena, board.entry_count, 1);
    for (uint32_t i = 0; i < board.entry_count; i++) prom[i] = (uint8_t)(i * 37);
    Bytes *proms = ARENA_ARRAY(fuzz->arena, Bytes, board.proms.count);
    for (uint32_t i = 0; i < board.proms.count; i++) proms[i] = (Bytes){prom, board.entry_count};
    const Rgb *colors = color_board_colors(fuzz->arena, &board, proms);
    ColorBoardCensus census = color_board_census(&board, colors, *fuzz->arena);
    assert(census.blanked + census.in_copied_rows + census.unreachable + census.repeated + census.visible ==
           board.entry_count);
    static const uint8_t outputs[COLOR_BOARD_MOST_LAYERS] = {15, 0, 7, 15, 3};
    for (uint32_t line = 0; board.layers.count && line < 300; line += 13)
        assert(color_board_address(&board, outputs, line, line) < board.entry_count);
}
