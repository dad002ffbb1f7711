#include "hardware/opcodes.h"

#include <stdio.h>

enum { A = CPU_A, X = CPU_X, Y = CPU_Y, C = CPU_C, NZ = CPU_NZ, V = CPU_V, S = CPU_S, MEM = CPU_MEMORY };

const Opcode isa_opcodes[256] = {
#define OPCODE(name, mode, byte, cycles, page, status, reads, writes)                                                  \
    [byte] = {M_##name, MODE_##mode, cycles, page, OPCODE_##status, reads, writes},
#include "hardware/opcodes.def"
#undef OPCODE
};

int isa_encode(Mnemonic mnemonic, AddressMode mode) {
    /* Each holds the byte plus one. Unofficial opcodes repeat a name and a mode, and any of them will do. */
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Woverride-init"
    static const uint16_t bytes[2][MNEMONIC_COUNT][MODE_COUNT] = {
#define OPCODE(name, mode, byte, cycles, page, status, reads, writes)                                                  \
    [OPCODE_##status != OPCODE_OFFICIAL][M_##name][MODE_##mode] = byte + 1,
#include "hardware/opcodes.def"
#undef OPCODE
    };
#pragma GCC diagnostic pop
    return bytes[!bytes[0][mnemonic][mode]][mnemonic][mode] - 1;
}

Mnemonic isa_opposite_branch(Mnemonic branch) { return isa_opcodes[isa_encode(branch, MODE_RELATIVE) ^ 0x20].mnemonic; }

const char *isa_mnemonic_name(Mnemonic mnemonic) {
    static const char *const names[] = {
#define MNEMONIC(name, spelling) spelling,
#include "hardware/mnemonics.def"
#undef MNEMONIC
    };
    return names[mnemonic];
}

static const struct {
    uint8_t size;
    const char *before, *after;
} modes[MODE_COUNT] = {
    [MODE_IMPLIED] = {1, "", ""},     [MODE_ACCUMULATOR] = {1, " a", ""},   [MODE_IMMEDIATE] = {2, " #", ""},
    [MODE_ZP] = {2, " ", ""},         [MODE_ZP_X] = {2, " ", ",x"},         [MODE_ZP_Y] = {2, " ", ",y"},
    [MODE_ABS] = {3, " ", ""},        [MODE_ABS_X] = {3, " ", ",x"},        [MODE_ABS_Y] = {3, " ", ",y"},
    [MODE_INDIRECT] = {3, " (", ")"}, [MODE_INDIRECT_X] = {2, " (", ",x)"}, [MODE_INDIRECT_Y] = {2, " (", "),y"},
    [MODE_RELATIVE] = {2, " ", ""},
};

unsigned isa_size(AddressMode mode) { return modes[mode].size; }

void isa_format(char *out, size_t size, uint8_t opcode, const char *operand) {
    const Opcode *info = &isa_opcodes[opcode];
    snprintf(out, size, "%s%s%s%s", isa_mnemonic_name(info->mnemonic), modes[info->mode].before,
             modes[info->mode].size > 1 ? operand : "", modes[info->mode].after);
}

void isa_disassemble(char *out, size_t size, const uint8_t bytes[3], uint16_t address) {
    AddressMode mode = isa_opcodes[bytes[0]].mode;
    char operand[8];
    if (mode == MODE_RELATIVE)
        snprintf(operand, sizeof operand, "$%04X", (uint16_t)(address + 2 + (int8_t)bytes[1]));
    else if (isa_size(mode) == 3)
        snprintf(operand, sizeof operand, "$%02X%02X", bytes[2], bytes[1]);
    else
        snprintf(operand, sizeof operand, "$%02X", bytes[1]);
    isa_format(out, size, bytes[0], operand);
}
