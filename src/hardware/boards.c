#include "hardware/boards.h"

#include "hardware/memory_map.h"

#define BOARD(name) extern const BoardSpec board_spec_##name;
#include "hardware/boards/boards.def"
#undef BOARD

const BoardSpec *const board_specs[] = {
#define BOARD(name) &board_spec_##name,
#include "hardware/boards/boards.def"
#undef BOARD
    NULL};

enum { TABLE_KIB = 4, TILES_IN_KIB = 64 };

bool board_has_banks(const BoardSpec *board) { return board->banks->selector_bytes; }
bool board_switches_parts(const BoardSpec *board) { return board->banks->select_part.count; }
bool board_has_room_for_work_ram(const BoardSpec *board) {
    return !board_has_banks(board) || board->banks->shared.first >= PRG_START;
}
bool board_has_tile_ram(const BoardSpec *board) { return !board->tiles->most_rom_bytes; }
bool board_counts_lines(const BoardSpec *board) { return board->line_counter->start.count; }
bool board_can_save(const BoardSpec *board) { return board->saves->medium != SAVES_NOTHING; }
bool board_pairs_tile_pages(const BoardSpec *board) { return board->tiles->window_count == 1; }

const char *board_choices(Arena *arena, BoardTest *suits) {
    Text text = {.arena = arena};
    uint32_t left = 0;
    for (const BoardSpec *const *board = board_specs; *board; board++) left += suits(*board);
    for (const BoardSpec *const *board = board_specs; *board; board++) {
        if (!suits(*board)) continue;
        left--;
        text_printf(&text, "{$board %s}%s", (*board)->name, left > 1 ? ", " : left ? " or " : "");
    }
    return text_string(&text);
}

static bool repeats_fixed_bank(const BoardSpec *board) { return board->rom->repeats == BOARD_REPEATS_FIXED_BANK; }

uint32_t board_bank_count(const BoardSpec *board) {
    return repeats_fixed_bank(board) ? board->rom->most_bytes / FLAT_BYTES : board->rom->most_bytes / BANK_BYTES - 1;
}

uint32_t board_room_bytes(const BoardSpec *board) { return (board_bank_count(board) + 1) * BANK_BYTES; }

uint32_t board_bank_place(const BoardSpec *board, uint32_t bank) { return repeats_fixed_bank(board) ? 2 * bank : bank; }

uint8_t board_selector(const BoardSpec *board, uint32_t bank) {
    return (uint8_t)(board_has_banks(board) ? board_bank_place(board, bank) * BANK_BYTES / board->banks->selector_bytes
                                            : bank);
}

uint32_t board_window_tiles(const BoardSpec *board, unsigned table) {
    for (uint32_t i = 0; i < board->tiles->window_count; i++) {
        const BoardTileWindow *window = &board->tiles->windows[i];
        if (window->first_kib == table * TABLE_KIB && window->kib <= TABLE_KIB) return window->kib * TILES_IN_KIB;
    }
    return 0;
}

bool board_writes_shift(BoardWrites writes) {
    for (uint32_t i = 0; i < writes.count; i++)
        if (writes.items[i].shift) return true;
    return false;
}

uint8_t board_write_byte(const BoardWrite *write, uint8_t operand) {
    return (uint8_t)(write->kind == BOARD_WRITES_BITS ? write->bits : operand >> write->shift | write->bits);
}

uint16_t board_write_address(const BoardWrite *write, uint8_t operand) {
    return (uint16_t)(write->address +
                      (write->kind == BOARD_WRITES_OVER_NUMBER ? board_write_byte(write, operand) : 0));
}
