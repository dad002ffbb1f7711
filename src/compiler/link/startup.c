/* The reset code: it sets up the CPU and the board, clears RAM and jumps to main. */
#include "compiler/link/steps.h"
#include "compiler/link/writer.h"

enum { RAM_LABELS = 1, WORK_RAM_LABELS = 3, FIRST_RAM_LABELS = IGNORE_LABEL + 1 };

/* The first 8 KiB of tiles come into view. So does bank 0, or without banks the last 32 KiB. */
static void set_up_board(const Writer *writer, const Image *image) {
    const IrProgram *program = image->program;
    const BoardSpec *board = program->board;
    writer_tell_board(writer, board->reset->writes, 0, -1);
    writer_tell_board(writer, program->mirrors_vertically ? board->mirroring->vertical : board->mirroring->horizontal,
                      0, -1);
    for (uint32_t i = 0; i < board->tiles->window_count; i++)
        writer_tell_board(writer, board->tiles->windows[i].select, board->tiles->windows[i].first_kib, -1);
    if (board_has_banks(board))
        writer_tell_board(
            writer, board->banks->select,
            (uint8_t)(program->has_banks ? 0 : (image->prg_size - FLAT_BYTES) / board->banks->selector_bytes), -1);
}

/* A must be 0. The pages are cleared from the last down, so that zero page, which holds the pointer, comes last. After
 * page 0, X is $FF, which suits the stack pointer. */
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
    set_up_board(&writer, image);
    writer_add(&writer, M_LDA, MODE_IMMEDIATE, 0);
    /* The reset button of some consoles leaves the PPU running, with its NMI on. */
    if (!program->is_console_program) writer_add(&writer, M_STA, MODE_ABS, 0x2000);
    if (program->rescue_save) {
        clear_pages(&writer, 0, 7, FIRST_RAM_LABELS);
        writer_add(&writer, M_TXS, MODE_IMPLIED, 0);
        writer_add(&writer, M_JSR, MODE_ABS, 0)->routine = program->rescue_save;
        writer_add(&writer, M_LDA, MODE_IMMEDIATE, 0);
    }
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
