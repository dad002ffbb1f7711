#include "assets/color/board.h"

#include "base/interner.h"

/* The fraction of the supply that reaches a gun. Without `proms`, every pin is high. */
static double gun_level(const ColorBoard *board, unsigned gun, const Bytes *proms, uint32_t address) {
    double high = 0, all = board->pulldown_ohms > 0 ? 1 / board->pulldown_ohms : 0;
    ARRAY_FOR (pin, &board->guns[gun]) {
        all += 1 / pin->ohms;
        if (!proms || proms[pin->prom].data[address] >> pin->bit & 1) high += 1 / pin->ohms;
    }
    return high / all;
}

Rgb *color_board_colors(Arena *arena, const ColorBoard *board, const Bytes *proms) {
    double strongest = 0;
    for (unsigned gun = 0; gun < COLOR_BOARD_GUN_COUNT; gun++)
        strongest = MAX(strongest, gun_level(board, gun, NULL, 0));
    Rgb *colors = ARENA_ARRAY(arena, Rgb, board->entry_count);
    for (uint32_t address = 0; address < board->entry_count; address++)
        for (unsigned gun = 0; gun < COLOR_BOARD_GUN_COUNT; gun++) {
            double rounded = gun_level(board, gun, proms, address) / strongest * board->maximum + 0.5;
            colors[address] = colors[address] << 8 | (Rgb)rounded;
        }
    return colors;
}

static uint32_t layer_address(const ColorBoard *board, const uint8_t *outputs) {
    uint32_t address = 0, column = outputs[board->layers.count - 1];
    for (uint32_t i = board->layers.count - 1; i-- > 0;)
        if (outputs[i] != board->layers.items[i].clear) {
            address |= board->layers.items[i].address;
            column = outputs[i];
        }
    return address | column;
}

static uint32_t split_address(const ColorBoard *board, uint32_t line) {
    uint32_t address = 0;
    ARRAY_FOR (split, &board->splits)
        if (line >= split->line) address |= split->address;
    return address;
}

uint32_t color_board_address(const ColorBoard *board, const uint8_t *outputs, uint32_t x, uint32_t line) {
    const ColorBoardWindow *window = &board->visible;
    bool is_blanked = x >= window->width || line < window->first_line || line > window->last_line;
    return layer_address(board, outputs) | split_address(board, line) | (is_blanked ? window->address : 0);
}

/* Tries every set of opaque layers, with every output of the foremost one. */
static void mark_reachable_on_line(const ColorBoard *board, uint32_t line, bool *is_reachable) {
    uint32_t front_count = board->layers.count - 1, splits = split_address(board, line);
    for (uint32_t opaque = 0; opaque < 1U << front_count; opaque++) {
        uint8_t outputs[COLOR_BOARD_MOST_LAYERS] = {0};
        for (uint32_t i = 0; i < front_count; i++)
            outputs[i] = (uint8_t)(board->layers.items[i].clear ^ (opaque >> i & 1));
        unsigned foremost = (unsigned)__builtin_ctz(opaque | 1U << front_count);
        for (unsigned output = 0; output < COLOR_BOARD_ROW_ENTRIES; output++) {
            outputs[foremost] = (uint8_t)output;
            is_reachable[layer_address(board, outputs) | splits] = true;
        }
    }
}

static bool *find_reachable(Arena *arena, const ColorBoard *board) {
    bool *is_reachable = ARENA_ARRAY(arena, bool, board->entry_count);
    if (!board->layers.count) {
        for (uint32_t i = 0; i < board->entry_count; i++) is_reachable[i] = true;
        return is_reachable;
    }
    const ColorBoardWindow *window = &board->visible;
    mark_reachable_on_line(board, window->first_line, is_reachable);
    ARRAY_FOR (split, &board->splits)
        if (!window->address || (split->line > window->first_line && split->line <= window->last_line))
            mark_reachable_on_line(board, split->line, is_reachable);
    return is_reachable;
}

ColorBoardCensus color_board_census(const ColorBoard *board, const Rgb *colors, Arena scratch) {
    ColorBoardCensus census = {0};
    bool *is_reachable = find_reachable(&scratch, board), *is_left = ARENA_ARRAY(&scratch, bool, board->entry_count);
    Interner rows = {.arena = &scratch, .key_bytes = COLOR_BOARD_ROW_ENTRIES * sizeof(Rgb)};
    Ids row_starts = {0};
    for (uint32_t start = 0; start < board->entry_count; start += COLOR_BOARD_ROW_ENTRIES) {
        uint32_t length = MIN((uint32_t)COLOR_BOARD_ROW_ENTRIES, board->entry_count - start), original = start;
        if (start & board->visible.address && !is_reachable[start] && !is_reachable[start + length - 1]) {
            census.blanked += length;
            continue;
        }
        if (length == COLOR_BOARD_ROW_ENTRIES) {
            uint32_t row = interner_add(&rows, colors + start);
            if (row == row_starts.count) ARRAY_PUSH(&scratch, &row_starts, start);
            original = row_starts.items[row];
        }
        if (original != start) census.in_copied_rows += length;
        for (uint32_t i = 0; i < length; i++) {
            is_left[original + i] = true;
            is_reachable[original + i] |= is_reachable[start + i];
        }
    }
    Interner all = {.arena = &scratch, .key_bytes = sizeof(Rgb)}, visible = all;
    for (uint32_t i = 0; i < board->entry_count; i++) {
        interner_add(&all, &colors[i]);
        if (!is_left[i]) continue;
        if (!is_reachable[i])
            census.unreachable++;
        else if (interner_add(&visible, &colors[i]) < census.visible)
            census.repeated++;
        census.visible = interner_count(&visible);
    }
    census.distinct = interner_count(&all);
    return census;
}
