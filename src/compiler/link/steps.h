/* The linker's steps, in the order that link.c takes them. */
#pragma once

#include "compiler/link/link.h"

/* Until the ROM's size is known. */
enum { FIXED_BANK = UINT8_MAX };
/* The most that each kind of far call takes, and what they share. */
enum {
    QUICK_CALL_BYTES = 20,
    SMALL_CALL_BYTES = 6,
    CYCLE_CALL_BYTES = 12,
    BANK_ENTRY_BYTES = 48,
    FAR_RUNTIME_BYTES = 340
};
enum { CONSOLE_MARK = 0xFFF2 };

static inline uint32_t link_bank_start(const Image *image, uint32_t bank) {
    const IrProgram *program = image->program;
    bool holds_saves = ir_saves_to(program, SAVES_TO_FLASH) && bank == program->board->saves->flash_bank;
    return PRG_START + (holds_saves ? program->save_area_bytes : 0);
}

void link_add_bank_variables(Image *image);
/* Sets stack_bytes. Before banks are assigned, it takes every call to be far and refuses nothing. */
bool link_measure_stack(Image *image, const Code *codes, Diags *diags, Arena scratch);
LinkResult link_place_ram(Image *image, const Code *codes, Diags *diags, Arena scratch);
/* The code that runs at reset. At IGNORE_LABEL is an RTI for interrupts that the program does not handle. */
enum { IGNORE_LABEL = 5 };
Code *link_make_startup(Image *image);
/* Chooses the final modes and branch forms, and sets the size and the offsets. */
bool link_size_code(Image *image, Fragment *fragment, Diags *diags);
/* With banks. `fixed_room` is what the fixed bank has left for quick calls. */
LinkResult link_assign_banks(Image *image, bool minds_speed, int32_t *fixed_room, Diags *diags, Arena scratch);
void link_find_split_cycles(Image *image);
void link_find_careless_callers(Image *image, Arena scratch);
void link_add_far_calls(Image *image, int32_t fixed_room, Diags *diags, Arena scratch);
LinkResult link_place_rom(Image *image, bool may_pad, Diags *diags, Arena scratch);
bool link_encode(Image *image, Diags *diags);

typedef struct {
    const char *name;
    Span span;
    uint32_t size;
} LinkItem;

Fragment *link_add_fragment(Image *image, Fragment fragment);
/* Brings `of_routine` up to date. */
void link_index_routines(Image *image);
uint32_t link_reset_address(const Image *image);
/* The address after the last that a bank has room at. */
uint32_t link_bank_end(const Image *image, uint32_t bank);
uint32_t link_total_bytes(const Image *image);
/* For a call that is not within a cycle. Without a caller, from anywhere. */
bool link_is_far_call(const Image *image, const IrRoutine *caller, const IrRoutine *callee);
/* Whether a line that names a routine can go only through a trampoline in the fixed bank. */
bool link_needs_quick_call(const IrAsmLine *line);

/* Whether it stores to a register that a selection of a bank depends on. */
bool link_writes_bank_register(const Image *image, const IrAsmLine *line);
/* Of the user's own such stores. */
void link_warn_of_bank_writes(const Image *image, const Code *codes, Diags *diags);

LinkItem link_item(const Fragment *fragment);
/* The span itself if it is in the user's source, or else the program's heading. */
Span link_user_span(const Image *image, const Diags *diags, Span span);
void link_report_full_rom(Image *image, Diags *diags, Arena scratch);
/* Adds a note for each of the largest few. It sorts `items`. */
void link_note_largest(Diag *diag, LinkItem *items, uint32_t count);
Span link_line_span(const Image *image, const IrAsmLine *line);
