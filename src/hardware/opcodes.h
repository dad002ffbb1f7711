/* The 2A03's instruction set: what each opcode is, costs and touches. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum {
#define MNEMONIC(name, spelling) M_##name,
#include "hardware/mnemonics.def"
#undef MNEMONIC
    MNEMONIC_COUNT
} Mnemonic;

typedef enum {
    MODE_IMPLIED,
    MODE_ACCUMULATOR,
    MODE_IMMEDIATE,
    MODE_ZP,
    MODE_ZP_X,
    MODE_ZP_Y,
    MODE_ABS,
    MODE_ABS_X,
    MODE_ABS_Y,
    MODE_INDIRECT,
    MODE_INDIRECT_X,
    MODE_INDIRECT_Y,
    MODE_RELATIVE,
    MODE_COUNT
} AddressMode;

typedef enum { OPCODE_OFFICIAL, OPCODE_STABLE, OPCODE_UNSTABLE } OpcodeStatus;

/* What an instruction reads or writes. */
enum { CPU_A = 1, CPU_X = 2, CPU_Y = 4, CPU_C = 8, CPU_NZ = 16, CPU_V = 32, CPU_S = 64, CPU_MEMORY = 128 };

typedef struct {
    uint8_t mnemonic, mode; /* Mnemonic, AddressMode */
    uint8_t cycles;         /* A taken branch adds one. */
    uint8_t page_cycles;
    uint8_t status;        /* OpcodeStatus */
    uint8_t reads, writes; /* CPU_ bits */
} Opcode;

extern const Opcode isa_opcodes[256];

enum { ISA_NO_OPCODE = -1 };
enum { JUMP_BYTES = 3, JUMP_CYCLES = 3 };

/* The opcode byte, the official one if there are several, or ISA_NO_OPCODE. */
int isa_encode(Mnemonic mnemonic, AddressMode mode);
Mnemonic isa_opposite_branch(Mnemonic branch);
/* In lower case. */
const char *isa_mnemonic_name(Mnemonic mnemonic);
/* The bytes of an instruction, its opcode included. */
unsigned isa_size(AddressMode mode);
/* Writes an instruction in assembly syntax, around an operand that is already text. */
void isa_format(char *out, size_t size, uint8_t opcode, const char *operand);
/* Writes the instruction whose bytes are given, as it would be at `address`. */
void isa_disassemble(char *out, size_t size, const uint8_t bytes[3], uint16_t address);
