/* What the linker says when something does not fit, or cannot work. */
#include <stdlib.h>
#include <string.h>

#include "compiler/ir/board.h"
#include "compiler/link/steps.h"

enum { LARGEST_ITEMS_SHOWN = 5 };

static int compare_items(const void *left, const void *right) {
    const LinkItem *a = left, *b = right;
    return a->size != b->size ? (a->size < b->size) - (a->size > b->size) : strcmp(a->name, b->name);
}

void link_note_largest(Diag *diag, LinkItem *items, uint32_t count) {
    if (count) sort_stably(items, count, sizeof *items, compare_items);
    for (uint32_t i = 0; i < MIN(count, (uint32_t)LARGEST_ITEMS_SHOWN); i++)
        diag_note(diag, (Span){0}, "'%s' takes %u bytes", items[i].name, items[i].size);
}

Span link_line_span(const Image *image, const IrAsmLine *line) {
    return image->program->origins.items[line->origin].span;
}

LinkItem link_item(const Fragment *fragment) {
    return (LinkItem){fragment->name, fragment->table ? fragment->table->span : fragment->code->routine->span,
                      fragment->size};
}

Span link_user_span(const Image *image, const Diags *diags, Span span) {
    return sources_is_users(diags->sources, span) ? span : image->program->entries[IR_CONTEXT_MAIN]->span;
}

bool link_writes_bank_register(const Image *image, const IrAsmLine *line) {
    const BoardSpec *board = image->program->board;
    if (line->kind != IR_ASM_INSTRUCTION || line->routine || line->label || !board_has_banks(board) ||
        (line->object && line->object->storage != IR_HARDWARE))
        return false;
    int32_t address = line->number + (line->object ? line->object->address : 0);
    bool stores =
        line->mnemonic == M_STA || line->mnemonic == M_STX || line->mnemonic == M_STY || line->mnemonic == M_SAX;
    return stores && address >= board->banks->shared.first && address <= board->banks->shared.last;
}

/* Where a selection takes several writes, those registers serve for tiles too. That is safe in an interrupt, which ends
 * by selecting the bank again, and in a program that selects none. */
void link_warn_of_bank_writes(const Image *image, const Code *codes, Diags *diags) {
    const IrProgram *program = image->program;
    for (uint32_t i = 0; i < program->routines.count; i++) {
        bool is_safe = program->board->banks->select.count > 1 &&
                       (!program->has_banks || codes[i].routine->context != IR_CONTEXT_MAIN);
        ARRAY_FOR (line, &codes[i].lines) {
            if (is_safe || !link_writes_bank_register(image, line) || ir_is_board_registers(line->object) ||
                !sources_is_users(diags->sources, link_line_span(image, line)))
                continue;
            diag_remedy(
                diag_add(diags, DIAG_BANK_REGISTER_WRITTEN, link_line_span(image, line),
                         "this writes to the board's bank registers, and can take the program's code out of view"),
                "remove it: the compiler selects banks by itself");
            return;
        }
    }
}

/* Banks cannot be filled to the last byte, and a board with CHR RAM keeps the tiles in the same ROM. */
static bool would_fit(const Image *image, const BoardSpec *board) {
    const BoardSpec *own = image->program->board;
    uint32_t needed = image->prg_bytes + (board_has_tile_ram(board) && !board_has_tile_ram(own) ? BANK_BYTES / 2 : 0);
    return board_room_bytes(board) > board_room_bytes(own) && needed + needed / 10 <= board_room_bytes(board);
}

void link_report_full_rom(Image *image, Diags *diags, Arena scratch) {
    const BoardSpec *own = image->program->board;
    ARRAY(LinkItem) items = {0};
    ARRAY_FOR (fragment, &image->fragments) ARRAY_PUSH(&scratch, &items, link_item(*fragment));
    image->prg_bytes = MAX(image->prg_bytes, link_total_bytes(image));
    Diag *diag =
        diag_add(diags, DIAG_ROM_FULL, image->program->entries[IR_CONTEXT_MAIN]->span,
                 image->prg_bytes > board_room_bytes(own)
                     ? "the code and constants need %u bytes of ROM, and the board '%s' has %u"
                     : "the code and constants take %u bytes, but do not fit the banks into which the board '%s' "
                       "divides its %u",
                 image->prg_bytes, own->name, board_room_bytes(own));
    link_note_largest(diag, items.items, items.count);
    Text boards = {.arena = &scratch};
    for (const BoardSpec *const *board = board_specs; *board; board++)
        if (would_fit(image, *board))
            text_printf(&boards, "%s{$board %s} (%u KiB)", boards.length ? " or " : "write ", (*board)->name,
                        board_room_bytes(*board) / 1024);
    diag_remedy(diag, "%s%sshrink the largest of them; a routine's size includes the routines that only it calls",
                text_string(&boards), boards.length ? ", or " : "");
}
