/* The linker: gives every object and routine an address, and encodes the instructions. */
#pragma once

#include "base/diagnostics/diag.h"
#include "compiler/gen/gen.h"
#include "hardware/memory_map.h"

/* A routine or a table in ROM. */
typedef struct {
    const char *name;
    Code *code; /* One of these two. */
    IrObject *table;
    uint8_t bank;           /* In the end, its place in the ROM, in units of 16 KiB. */
    uint32_t stub_count;    /* The most stubs for far calls that its bank has room for. Others go in the fixed bank. */
    bool is_in_split_cycle; /* Its recursion may end with another bank selected. */
    bool keeps_no_bank;     /* It lies in the fixed bank, and leaves selected whatever bank its callees needed. */
    uint16_t address;
    uint32_t size;
    /* For code. Its lines have their final modes by now, and a branch that cannot reach has become two. */
    uint16_t *line_offsets;  /* By line, and one more for the end. */
    uint16_t *label_offsets; /* By label. */
} Fragment;

typedef ARRAY(Fragment *) Fragments;

typedef struct {
    IrProgram *program;
    Fragments fragments;   /* By their place in the ROM. */
    Fragment **of_routine; /* By routine. */
    Fragment *reset;
    IrObject *far_scratch[IR_CONTEXT_COUNT];
    uint8_t *prg;
    uint32_t prg_size;
    uint32_t prg_bytes, ram_bytes, zero_page_bytes; /* In use. The stack is not counted. */
    uint32_t stack_bytes;                           /* At the deepest, interrupts included. */
    uint32_t work_ram_bytes;                        /* From $6000 to the last byte in use. */
    uint32_t missing_bytes;                         /* After a failure: of whatever is full. */
} Image;

typedef enum { LINK_DONE, LINK_ROM_FULL, LINK_BANK_FULL, LINK_RAM_FULL, LINK_ZERO_PAGE_FULL, LINK_FAILED } LinkResult;

/* `codes` has one entry for each of the program's routines. If it `minds_speed`, it spends room to keep hot code and
 * tables within a page, and in the fixed bank. A failure adds a diagnostic; if the ROM is full, `prg_bytes` tells what
 * it would need. */
LinkResult link_program(IrProgram *program, Code *codes, bool minds_speed, Image *image, Diags *diags, Arena scratch);

/* How much of the ROM's end is repeated at the end of each 32 KiB. */
uint32_t image_repeated_bytes(const Image *image);
/* Writes those copies. Whoever changes `prg` must call it again. */
void image_repeat_end(const Image *image);
uint32_t fragment_prg_offset(const Fragment *fragment);
/* What a line's operand refers to, before taking a byte of it or making it relative. */
int32_t image_operand(const Image *image, const Fragment *fragment, const IrAsmLine *line);
/* The innermost place in the user's own source among an origin and its callers, or 0, whose span is nowhere. */
uint32_t image_user_origin(const Image *image, const Sources *sources, uint32_t origin);
DebugInfo image_debug_info(const Image *image, const Sources *sources);
