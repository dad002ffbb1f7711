/* Places fragments in PRG ROM, one after another. A taken branch or an index that crosses a page costs a cycle, so each
 * fragment weighs the 256 offsets that it could have within a page, and a few bytes are left empty before it if that
 * saves more. Timed code must not cross at all. If the padding does not fit, the bank is placed again without it. */
#include <stdlib.h>

#include "compiler/gen/lines.h"
#include "compiler/link/steps.h"

static const float TIMED_WEIGHT = 1e12f, PADDING_CYCLES_PER_BYTE = 1;

/* Adds `weight` to each page offset at which the fragment would put `first` and `last` in different pages. */
static void add_crossing(float *costs, int32_t first, int32_t last, float weight) {
    for (int32_t at = MIN(first, last) + 1; at <= MAX(first, last) && at <= MIN(first, last) + PAGE; at++)
        costs[(uint8_t)-at] += weight;
}

static void weigh_offsets(const Fragment *fragment, bool minds_speed, float *costs) {
    if (fragment->table) {
        for (int offset = 1; fragment->table->is_page_aligned && offset < PAGE; offset++) costs[offset] = TIMED_WEIGHT;
        if (minds_speed && fragment->size && fragment->size <= PAGE)
            add_crossing(costs, fragment->table->least_offset, (int32_t)fragment->size - 1,
                         fragment->table->indexed_weight / 2);
        return;
    }
    const Lines *lines = &fragment->code->lines;
    for (uint32_t i = 0; i < lines->count; i++) {
        const IrAsmLine *line = &lines->items[i];
        if (line_is_branch(line) && (line->is_timed || (minds_speed && line->frequency >= 4)))
            add_crossing(costs, fragment->line_offsets[i + 1], fragment->label_offsets[line->label] + line->number,
                         line->is_timed ? TIMED_WEIGHT : line->frequency);
    }
}

static uint32_t choose_padding(const Fragment *fragment, uint32_t address, bool minds_speed) {
    float costs[PAGE] = {0};
    weigh_offsets(fragment, minds_speed, costs);
    uint32_t best = 0;
    for (uint32_t padding = 1; padding < PAGE; padding++)
        if (costs[(address + padding) % PAGE] + PADDING_CYCLES_PER_BYTE * (float)(padding - best) <
            costs[(address + best) % PAGE])
            best = padding;
    return best;
}

/* The order within a bank. Aligned tables waste least near its start, and samples have to be near its end. */
typedef enum {
    TURN_OF_OWNER,
    TURN_OF_ALIGNED_IN_PART,
    TURN_OF_PART,
    TURN_OF_ALIGNED,
    TURN_OF_MOST,
    TURN_OF_SAMPLES,
    TURN_COUNT
} Turn;

static Turn turn_of(const Fragment *fragment) {
    const IrObject *table = fragment->table;
    if (!table) return TURN_OF_MOST;
    if (table->own_bank) return TURN_OF_OWNER;
    if (table->lies_in_part) return table->is_page_aligned ? TURN_OF_ALIGNED_IN_PART : TURN_OF_PART;
    return table->is_dmc_sample ? TURN_OF_SAMPLES : table->is_page_aligned ? TURN_OF_ALIGNED : TURN_OF_MOST;
}

static uint32_t next_address(const Fragment *fragment, uint32_t address, bool minds_speed) {
    if (turn_of(fragment) != TURN_OF_SAMPLES) return address + choose_padding(fragment, address, minds_speed);
    return MAX((address + DMC_SAMPLE_ALIGNMENT - 1) / DMC_SAMPLE_ALIGNMENT * DMC_SAMPLE_ALIGNMENT,
               (uint32_t)FIXED_START);
}

/* Returns the address after the bank's last fragment. */
static uint32_t place_all(Image *image, uint8_t bank, uint32_t address, bool minds_speed) {
    for (Turn turn = 0; turn < TURN_COUNT; turn++)
        ARRAY_FOR (each, &image->fragments) {
            Fragment *fragment = *each;
            if (fragment == image->reset || fragment->bank != bank || turn_of(fragment) != turn) continue;
            address = next_address(fragment, address, minds_speed);
            fragment->address = (uint16_t)address;
            if (fragment->table) fragment->table->address = fragment->address;
            address += fragment->size;
        }
    return address;
}

static uint32_t bytes_past_part(const Image *image, uint8_t bank) {
    uint32_t limit = PRG_START + image->program->board->banks->selector_bytes, end = limit;
    ARRAY_FOR (fragment, &image->fragments)
        if ((*fragment)->bank == bank && bank != FIXED_BANK && (*fragment)->table && (*fragment)->table->lies_in_part)
            end = MAX(end, (*fragment)->address + (*fragment)->size);
    return end - limit;
}

/* Returns the bytes that do not fit. */
static uint32_t place_bank(Image *image, uint8_t bank, uint32_t start, uint32_t limit, bool may_pad) {
    uint32_t end = place_all(image, bank, start, may_pad),
             excess = end - MIN(end, limit) + bytes_past_part(image, bank);
    return excess && may_pad ? place_bank(image, bank, start, limit, false) : excess;
}

static int compare_places(const void *left, const void *right) {
    const Fragment *a = *(Fragment *const *)left, *b = *(Fragment *const *)right;
    if (a->bank != b->bank) return a->bank - b->bank;
    return a->address != b->address ? a->address - b->address : (int)a->size - (int)b->size;
}

/* The reset code goes last, in the bank that every board has in place at power-on. */
uint32_t link_reset_address(const Image *image) {
    uint32_t end = image->program->board->rom->number_table_bytes ? NUMBER_TABLE
                   : image->program->is_console_program           ? CONSOLE_MARK
                                                                  : VECTORS;
    return end - image->reset->size;
}

uint32_t image_repeated_bytes(const Image *image) {
    BoardRepeat repeats = image->program->board->rom->repeats;
    if (repeats == BOARD_REPEATS_NOTHING) return 0;
    return repeats == BOARD_REPEATS_RESET ? 0x10000 - link_reset_address(image) : BANK_BYTES;
}

uint32_t link_bank_end(const Image *image, uint32_t bank) {
    return FIXED_START - (board_bank_place(image->program->board, bank) % 2 ? image_repeated_bytes(image) : 0);
}

LinkResult link_place_rom(Image *image, bool may_pad, Diags *diags, Arena scratch) {
    bool has_banks = image->program->has_banks;
    uint32_t limit = link_reset_address(image);
    uint32_t excess = has_banks ? place_bank(image, FIXED_BANK, FIXED_START, limit, may_pad)
                                : place_bank(image, 0, PRG_START, limit, may_pad);
    for (uint8_t bank = 0; has_banks && bank < MOST_BANKS; bank++)
        excess += place_bank(image, bank, link_bank_start(image, bank), link_bank_end(image, bank), may_pad);
    image->reset->address = (uint16_t)limit;
    image->prg_bytes = excess && !has_banks ? FLAT_BYTES + excess : link_total_bytes(image);
    if (excess) {
        image->missing_bytes = excess;
        link_report_full_rom(image, diags, scratch);
        return has_banks ? LINK_BANK_FULL : LINK_ROM_FULL;
    }
    ARRAY_FOR (fragment, &image->fragments) {
        if ((*fragment)->bank == FIXED_BANK) continue;
        (*fragment)->bank = (uint8_t)board_bank_place(image->program->board, (*fragment)->bank);
        while (((*fragment)->bank + 2u) * BANK_BYTES > image->prg_size) image->prg_size *= 2;
    }
    /* Without banks, the last two are in view. */
    uint8_t last = (uint8_t)(image->prg_size / BANK_BYTES - 1);
    ARRAY_FOR (fragment, &image->fragments)
        if (!has_banks || (*fragment)->bank == FIXED_BANK)
            (*fragment)->bank = (uint8_t)(last - ((*fragment)->address < FIXED_START));
    sort_stably(image->fragments.items, image->fragments.count, sizeof *image->fragments.items, compare_places);
    return LINK_DONE;
}
