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
/* By way of A. */
void writer_store(const Writer *writer, int32_t address, int32_t byte);
