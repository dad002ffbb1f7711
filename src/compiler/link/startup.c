/* The reset code: it sets up the CPU and the board, clears RAM and jumps to main. */
#include "compiler/link/steps.h"
#include "compiler/link/writer.h"

enum { RAM_LABELS = 1, WORK_RAM_LABELS = 3 };
enum { MMC3_MIRRORING = 0xA000, MMC3_RAM = 0xA001, MMC3_IRQ_OFF = 0xE000 };

/* The first 8 KiB of CHR and the first two PRG banks, in order. The last two PRG banks are fixed. */
static void set_up_mmc3(const Writer *writer, const IrProgram *program) {
    static const uint8_t banks[] = {0, 2, 4, 5, 6, 7, 0, 1};
    writer_add(writer, M_STA, MODE_ABS, MMC3_IRQ_OFF);
    for (int32_t i = 0; i < (int32_t)COUNT_OF(banks); i++) {
        writer_store(writer, MMC3_SELECT, i);
        writer_store(writer, MMC3_BANK, banks[i]);
    }
    writer_store(writer, MMC3_MIRRORING, !program->mirrors_vertically);
    writer_store(writer, MMC3_RAM, 0x80);
}

/* With A zero. It counts X down through the pages, so zero page and the pointer in it come last. */
static void clear_pages(const Writer *writer, int32_t first, int32_t last, uint32_t label) {
    writer_add(writer, M_TAY, MODE_IMPLIED, 0);
    writer_add(writer, M_STA, MODE_ZP, 0);
    writer_add(writer, M_LDX, MODE_IMMEDIATE, last);
    writer_label(writer, label);
    writer_add(writer, M_STX, MODE_ZP, 1);
    writer_label(writer, label + 1);
    writer_add(writer, M_STA, MODE_INDIRECT_Y, 0);
    writer_add(writer, M_INY, MODE_IMPLIED, 0);
    writer_add(writer, M_BNE, MODE_RELATIVE, 0)->label = label + 1;
    writer_add(writer, M_DEX, MODE_IMPLIED, 0);
    if (first) writer_add(writer, M_CPX, MODE_IMMEDIATE, first);
    writer_add(writer, first ? M_BCS : M_BPL, MODE_RELATIVE, 0)->label = label;
}

Code *link_make_startup(Image *image) {
    IrProgram *program = image->program;
    IrRoutine *main = program->entries[IR_CONTEXT_MAIN];
    Writer writer = writer_open(main, "reset");
    writer_add(&writer, M_SEI, MODE_IMPLIED, 0);
    writer_add(&writer, M_CLD, MODE_IMPLIED, 0);
    if (program->board == BOARD_MMC3) set_up_mmc3(&writer, program);
    int32_t bank = program->has_banks ? 0 : (int32_t)(image->prg_size / BANK_BYTES) - 2;
    if (link_has_bank_table(image)) writer_store(&writer, UNROM_BANK_TABLE + bank, bank);
    writer_add(&writer, M_LDA, MODE_IMMEDIATE, 0);
    /* The reset button of some consoles leaves the PPU running, with its NMI on. */
    if (!program->is_console_program) writer_add(&writer, M_STA, MODE_ABS, 0x2000);
    if (image->work_ram_bytes)
        clear_pages(&writer, WORK_RAM_START >> 8, (int32_t)(WORK_RAM_START + image->work_ram_bytes - 1) >> 8,
                    WORK_RAM_LABELS);
    clear_pages(&writer, 0, 7, RAM_LABELS);
    writer_add(&writer, M_TXS, MODE_IMPLIED, 0);
    writer_add(&writer, M_JMP, MODE_ABS, 0)->routine = main;
    writer_label(&writer, IGNORE_LABEL);
    writer_add(&writer, M_RTI, MODE_IMPLIED, 0);
    return writer.code;
}
