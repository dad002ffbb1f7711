/* For the code that the linker adds by itself. */
#pragma once

#include "compiler/link/link.h"

typedef struct {
    Code *code;
    uint32_t origin;
} Writer;

Writer writer_open(IrRoutine *routine, const char *name);
/* The line is good until the next is added. */
IrAsmLine *writer_add(const Writer *writer, Mnemonic mnemonic, AddressMode mode, int32_t number);
void writer_label(const Writer *writer, uint32_t label);
/* Makes the board's writes for a known operand. They change A, N and Z. `in_a` is what A holds, or -1. */
void writer_tell_board(const Writer *writer, BoardWrites writes, uint8_t operand, int32_t in_a);
/* The same for the operand in a variable, which A may hold already. X is kept in the byte `spare_at` of `spare`. */
void writer_pass_to_board(const Writer *writer, BoardWrites writes, IrObject *variable, bool is_in_a, IrObject *spare,
                          int32_t spare_at);
