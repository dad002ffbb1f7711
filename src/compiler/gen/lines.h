/* Single lines of generated code. */
#pragma once

#include "compiler/ir/ir.h"

/* Sizes are estimates, so a branch is given a little less than its true reach. */
enum { BRANCH_REACH = 122 };

static inline bool line_is_branch(const IrAsmLine *line) {
    return line->kind == IR_ASM_INSTRUCTION && line->mode == MODE_RELATIVE;
}

/* An instruction that the compiler chose, and so may change. */
static inline bool line_is(const IrAsmLine *line, Mnemonic mnemonic) {
    return line->kind == IR_ASM_INSTRUCTION && line->mnemonic == mnemonic && !line->is_verbatim;
}

/* A jump by a table is followed by the table: the low bytes of its targets' labels, and then the high ones. */
static inline bool line_jumps_by_table(const IrAsmLine *line) {
    return line_is(line, M_JMP) && line->mode == MODE_INDIRECT;
}
static inline bool line_is_table_entry(const IrAsmLine *line) {
    return line->kind == IR_ASM_BYTE && line->label && !line->is_verbatim;
}

static inline bool line_ends_flow(const IrAsmLine *line) {
    return (line_is(line, M_JMP) && !line_jumps_by_table(line)) || line_is(line, M_RTS);
}

/* If the two are a call and a return, makes the first a jump, and the caller drops the second. */
static inline bool line_absorbs_return(IrAsmLine *line, const IrAsmLine *next) {
    if (!line_is(line, M_JSR) || !line_is(next, M_RTS)) return false;
    line->mnemonic = M_JMP;
    return true;
}

/* It does the same wherever it stands. */
static inline bool line_is_plain(const IrAsmLine *line) {
    return line->kind == IR_ASM_INSTRUCTION && !line->is_verbatim && !line->label && !line_jumps_by_table(line);
}

static inline bool lines_equal(const IrAsmLine *a, const IrAsmLine *b) {
    return a->mnemonic == b->mnemonic && a->mode == b->mode && a->object == b->object && a->routine == b->routine &&
           a->number == b->number && a->part == b->part && a->label == b->label;
}

/* Until the linker settles them, absolute modes stand for zero page too. */
static inline const Opcode *line_opcode(const IrAsmLine *line) {
    int opcode = isa_encode(line->mnemonic, line->mode);
    return &isa_opcodes[opcode != ISA_NO_OPCODE ? opcode : isa_encode(line->mnemonic, line->mode - MODE_ABS + MODE_ZP)];
}

/* An estimate: the linker decides what lies in zero page. */
static inline int32_t line_bytes(const IrAsmLine *line) {
    if (line->kind != IR_ASM_INSTRUCTION) return line->kind == IR_ASM_BYTE;
    return (int32_t)isa_size(line->mode) - ((line->mode == MODE_ABS || line->mode == MODE_ABS_X) && line->object &&
                                            (line->object->storage == IR_SLOT || line->object->needs_zero_page));
}
