/* Places fragments in PRG ROM. A taken branch or an index that crosses a page costs a cycle, so hot ones are kept from
 * it. */
#include <stdlib.h>

#include "link/steps.h"

enum { PAGE = 0x100 };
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
        if (line->kind == IR_ASM_INSTRUCTION && line->mode == MODE_RELATIVE &&
            (line->is_timed || (minds_speed && line->frequency >= 4)))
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

static bool is_aligned(const Fragment *fragment) { return fragment->table && fragment->table->is_page_aligned; }

/* Returns the address after the last fragment. Aligned tables go first, where they waste least. */
static uint32_t place_all(Image *image, bool minds_speed) {
    uint32_t address = PRG_START;
    for (int aligned = 1; aligned >= 0; aligned--)
        ARRAY_FOR (each, &image->fragments) {
            Fragment *fragment = *each;
            if (fragment == image->reset || is_aligned(fragment) != aligned) continue;
            address += choose_padding(fragment, address, minds_speed);
            fragment->address = (uint16_t)address;
            if (fragment->table) fragment->table->address = fragment->address;
            address += fragment->size;
        }
    return address;
}

static int compare_addresses(const void *left, const void *right) {
    const Fragment *a = *(Fragment *const *)left, *b = *(Fragment *const *)right;
    return a->address != b->address ? a->address - b->address : (int)a->size - (int)b->size;
}

static void report_full(const Image *image, uint32_t needed, Diags *diags, Arena scratch) {
    ARRAY(LinkItem) items = {0};
    ARRAY_FOR (fragment, &image->fragments)
        ARRAY_PUSH(&scratch, &items, (LinkItem){(*fragment)->name, {0}, (*fragment)->size});
    Diag *diag = diag_add(diags, DIAG_ROM_FULL, image->program->entries[IR_CONTEXT_MAIN]->span,
                          "the code and constants need %u bytes of ROM, and the board '%s' has %u", needed,
                          isa_boards[image->program->board].name, image->prg_size);
    link_note_largest(diag, items.items, items.count);
    diag_remedy(diag, "shrink the largest of them; a routine's size includes the routines that only it calls");
}

LinkResult link_place_rom(Image *image, bool may_pad, Diags *diags, Arena scratch) {
    /* The reset code goes last, in the bank that every board has in place at power-on. */
    uint32_t limit = (link_has_bank_table(image)           ? UNROM_BANK_TABLE
                      : image->program->is_console_program ? CONSOLE_MARK
                                                           : VECTORS) -
                     image->reset->size,
             end = place_all(image, may_pad);
    if (end > limit && may_pad) end = place_all(image, false);
    if (end > limit) {
        report_full(image, image->prg_size + end - limit, diags, scratch);
        return LINK_ROM_FULL;
    }
    image->reset->address = (uint16_t)limit;
    qsort(image->fragments.items, image->fragments.count, sizeof *image->fragments.items, compare_addresses);
    image->prg_bytes = 0x10000 - VECTORS;
    ARRAY_FOR (fragment, &image->fragments) image->prg_bytes += (*fragment)->size;
    return LINK_DONE;
}
