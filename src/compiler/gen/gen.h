/* The code generator: byte IR to 6502 instructions whose operands are still symbolic. */
#pragma once

#include "compiler/opt/passes.h"

typedef ARRAY(IrAsmLine) Lines;

/* One routine's instructions. Its labels count from 1. */
typedef struct {
    IrRoutine *routine;
    Lines lines;
    uint32_t label_count;
    IrObjects slots;       /* Its static frame: bytes, and pointers of two bytes. */
    const IrRoutine *host; /* If set, it must lie in the same bank as that. */
    bool lends_pointers;   /* None of its pointers holds anything during a call. */
} Code;

/* Copies lines that were put together in scratch memory, over the old ones if they fit. */
void code_keep_lines(Code *code, Lines lines);

/* What to give up when pointers, which can lie nowhere else, overfill zero page. Each includes the one before. */
typedef enum {
    ZERO_PAGE_SHARED,
    ZERO_PAGE_FOR_POINTERS, /* No global gets it first. */
    ZERO_PAGE_LENT,         /* In main, a pointer is copied there for each access. */
} ZeroPageUse;

typedef struct {
    OptLevel level;
    bool allows_unofficial_opcodes;
    ZeroPageUse zero_page;
    bool spares_fixed_bank; /* It has no room for code that the other banks share. */
} GenOptions;

/* The generator about doubles them, and names each in 16 bits. */
enum { GEN_MOST_VALUES = 30000 };

/* Returns a Code for each of the program's routines, in their order, or NULL if one has more than
 * GEN_MOST_VALUES values, which no ROM could hold. It uses up the IR. */
Code *gen_program(IrProgram *program, GenOptions options, Arena scratch);
