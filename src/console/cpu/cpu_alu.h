/* What each instruction computes, apart from its bus cycles. */
#pragma once

#include "hardware/opcodes.h"

/* Instrumented builds take minutes over code that is inlined hundreds of times. */
#ifdef __SANITIZE_ADDRESS__
#define FORCE_INLINE static inline
#else
#define FORCE_INLINE static inline __attribute__((always_inline))
#endif

typedef struct {
    uint8_t a, x, y, s;
    bool carry, overflow, masks_irq, decimal;
    uint16_t result; /* Z is set when the low byte is 0, and N when bit 7 or 15 is. */
    uint16_t pc;
} Registers;

enum { FLAG_C = 1, FLAG_Z = 2, FLAG_I = 4, FLAG_D = 8, FLAG_B = 16, FLAG_UNUSED = 32, FLAG_V = 64, FLAG_N = 128 };
enum { STACK_PAGE = 0x100 };

typedef enum { OPERAND_READ, OPERAND_WRITTEN, OPERAND_MODIFIED } OperandUse;

FORCE_INLINE OperandUse alu_operand_use(Mnemonic mnemonic) {
    switch (mnemonic) {
    case M_STA:
    case M_STX:
    case M_STY:
    case M_SAX:
    case M_SHA:
    case M_SHX:
    case M_SHY:
    case M_TAS: return OPERAND_WRITTEN;
    case M_ASL:
    case M_LSR:
    case M_ROL:
    case M_ROR:
    case M_INC:
    case M_DEC:
    case M_SLO:
    case M_SRE:
    case M_RLA:
    case M_RRA:
    case M_ISC:
    case M_DCP: return OPERAND_MODIFIED;
    default: return OPERAND_READ;
    }
}

FORCE_INLINE uint8_t alu_flags(const Registers *cpu) {
    return (uint8_t)(cpu->carry * FLAG_C | !(cpu->result & 0xFF) * FLAG_Z | cpu->masks_irq * FLAG_I |
                     cpu->decimal * FLAG_D | FLAG_UNUSED | cpu->overflow * FLAG_V | !!(cpu->result & 0x8080) * FLAG_N);
}

FORCE_INLINE void alu_set_flags(Registers *cpu, uint8_t flags) {
    cpu->carry = flags & FLAG_C;
    cpu->masks_irq = flags & FLAG_I;
    cpu->decimal = flags & FLAG_D;
    cpu->overflow = flags & FLAG_V;
    cpu->result = (uint16_t)((flags & FLAG_N) << 8 | !(flags & FLAG_Z));
}

FORCE_INLINE uint8_t alu_result(Registers *cpu, int value) {
    cpu->result = (uint8_t)value;
    return (uint8_t)value;
}

FORCE_INLINE void alu_add(Registers *cpu, uint8_t value) {
    int sum = cpu->a + value + cpu->carry;
    cpu->overflow = (cpu->a ^ sum) & (value ^ sum) & 0x80;
    cpu->carry = sum > 0xFF;
    cpu->a = alu_result(cpu, sum);
}

FORCE_INLINE uint8_t alu_compare(Registers *cpu, uint8_t left, uint8_t right) {
    cpu->carry = left >= right;
    return alu_result(cpu, left - right);
}

FORCE_INLINE uint8_t alu_modify(Registers *cpu, Mnemonic mnemonic, uint8_t value) {
    int carry = cpu->carry;
    switch (mnemonic) {
    case M_ASL:
    case M_SLO: cpu->carry = value >> 7; return alu_result(cpu, value << 1);
    case M_ROL:
    case M_RLA: cpu->carry = value >> 7; return alu_result(cpu, value << 1 | carry);
    case M_LSR:
    case M_SRE: cpu->carry = value & 1; return alu_result(cpu, value >> 1);
    case M_ROR:
    case M_RRA: cpu->carry = value & 1; return alu_result(cpu, value >> 1 | carry << 7);
    case M_INC:
    case M_ISC: return alu_result(cpu, value + 1);
    default: return alu_result(cpu, value - 1);
    }
}

/* An unofficial read-modify-write instruction also consumes the value that it stored. */
FORCE_INLINE void alu_consume(Registers *cpu, Mnemonic mnemonic, uint8_t value) {
    switch (mnemonic) {
    case M_LDA: cpu->a = alu_result(cpu, value); break;
    case M_LDX: cpu->x = alu_result(cpu, value); break;
    case M_LDY: cpu->y = alu_result(cpu, value); break;
    case M_LAX:
    case M_LXA: cpu->a = cpu->x = alu_result(cpu, value); break;
    case M_AND:
    case M_RLA: cpu->a = alu_result(cpu, cpu->a & value); break;
    case M_ORA:
    case M_SLO: cpu->a = alu_result(cpu, cpu->a | value); break;
    case M_EOR:
    case M_SRE: cpu->a = alu_result(cpu, cpu->a ^ value); break;
    case M_ADC:
    case M_RRA: alu_add(cpu, value); break;
    case M_SBC:
    case M_ISC: alu_add(cpu, (uint8_t)~value); break;
    case M_CMP:
    case M_DCP: alu_compare(cpu, cpu->a, value); break;
    case M_CPX: alu_compare(cpu, cpu->x, value); break;
    case M_CPY: alu_compare(cpu, cpu->y, value); break;
    case M_AXS: cpu->x = alu_compare(cpu, cpu->a & cpu->x, value); break;
    case M_ALR: cpu->a = alu_modify(cpu, M_LSR, cpu->a & value); break;
    case M_ANE: cpu->a = alu_result(cpu, cpu->x & value); break;
    case M_LAS: cpu->a = cpu->x = cpu->s = alu_result(cpu, cpu->s & value); break;
    case M_BIT:
        cpu->overflow = value & FLAG_V;
        cpu->result = (uint16_t)(value << 8 | (value & cpu->a));
        break;
    case M_ANC:
        cpu->a = alu_result(cpu, cpu->a & value);
        cpu->carry = cpu->a >> 7;
        break;
    case M_ARR:
        cpu->a = alu_modify(cpu, M_ROR, cpu->a & value);
        cpu->carry = cpu->a & 0x40;
        cpu->overflow = (cpu->a ^ cpu->a << 1) & 0x40;
        break;
    default: break;
    }
}

FORCE_INLINE uint8_t alu_stored(const Registers *cpu, Mnemonic mnemonic) {
    switch (mnemonic) {
    case M_STA: return cpu->a;
    case M_STX:
    case M_SHX: return cpu->x;
    case M_STY:
    case M_SHY: return cpu->y;
    default: return cpu->a & cpu->x;
    }
}

FORCE_INLINE void alu_implied(Registers *cpu, Mnemonic mnemonic) {
    switch (mnemonic) {
    case M_TAX: cpu->x = alu_result(cpu, cpu->a); break;
    case M_TAY: cpu->y = alu_result(cpu, cpu->a); break;
    case M_TXA: cpu->a = alu_result(cpu, cpu->x); break;
    case M_TYA: cpu->a = alu_result(cpu, cpu->y); break;
    case M_TSX: cpu->x = alu_result(cpu, cpu->s); break;
    case M_TXS: cpu->s = cpu->x; break;
    case M_INX: cpu->x = alu_result(cpu, cpu->x + 1); break;
    case M_INY: cpu->y = alu_result(cpu, cpu->y + 1); break;
    case M_DEX: cpu->x = alu_result(cpu, cpu->x - 1); break;
    case M_DEY: cpu->y = alu_result(cpu, cpu->y - 1); break;
    case M_CLC:
    case M_SEC: cpu->carry = mnemonic == M_SEC; break;
    case M_CLI:
    case M_SEI: cpu->masks_irq = mnemonic == M_SEI; break;
    case M_CLD:
    case M_SED: cpu->decimal = mnemonic == M_SED; break;
    case M_CLV: cpu->overflow = false; break;
    default: break;
    }
}

FORCE_INLINE bool alu_branch_taken(const Registers *cpu, Mnemonic mnemonic) {
    switch (mnemonic) {
    case M_BPL: return !(cpu->result & 0x8080);
    case M_BMI: return cpu->result & 0x8080;
    case M_BVC: return !cpu->overflow;
    case M_BVS: return cpu->overflow;
    case M_BCC: return !cpu->carry;
    case M_BCS: return cpu->carry;
    case M_BNE: return cpu->result & 0xFF;
    default: return !(cpu->result & 0xFF);
    }
}

static inline int alu_signed(uint8_t byte) { return byte - (byte & 0x80) * 2; }
