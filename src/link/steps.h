/* The linker's steps, in the order that link.c takes them. */
#pragma once

#include "link/link.h"

enum { PRG_START = 0x8000, VECTORS = 0xFFFA, CONSOLE_MARK = 0xFFF2, WORK_RAM_START = 0x6000 };

static inline bool link_has_bank_table(const Image *image) {
    return image->program->board == BOARD_UNROM || image->program->board == BOARD_UNROM_512;
}

/* Sets stack_bytes. */
bool link_measure_stack(Image *image, const Code *codes, Diags *diags, Arena scratch);
LinkResult link_place_ram(Image *image, const Code *codes, Diags *diags, Arena scratch);
/* The code that runs at reset. Its second label is an RTI for interrupts that the program does not handle. */
Code *link_make_startup(Image *image);
/* Chooses the final modes and branch forms, and sets the size and the offsets. */
bool link_size_code(Image *image, Fragment *fragment, Diags *diags);
LinkResult link_place_rom(Image *image, bool may_pad, Diags *diags, Arena scratch);
bool link_encode(Image *image, Diags *diags);

typedef struct {
    const char *name;
    Span span;
    uint32_t size;
} LinkItem;

/* Adds a note for each of the largest few. It sorts `items`. */
void link_note_largest(Diag *diag, LinkItem *items, uint32_t count);
Span link_line_span(const Image *image, const IrAsmLine *line);
