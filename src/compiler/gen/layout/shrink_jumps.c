/* A branch has two bytes and a jump three, but a branch reaches only 127:
 *
 *     lda #1;  jmp near          lda #1;  bne near
 *     beq far  …  jmp far        beq +  …  +: jmp far        in place of `bne skip; jmp far; skip:` */
#include <stdlib.h>

#include "compiler/gen/layout/shrink.h"
#include "compiler/gen/lines.h"

typedef struct {
    int32_t *of_line, *of_label;
} Offsets;

static bool is_own_branch(const IrAsmLine *line) { return line_is_branch(line) && !line->is_verbatim; }

static bool is_near(const Offsets *offsets, uint32_t at, uint32_t label) {
    return abs(offsets->of_label[label] - offsets->of_line[at]) <= BRANCH_REACH;
}

static Offsets measure(const Code *code, Arena *arena) {
    Offsets offsets = {ARENA_ARRAY(arena, int32_t, code->lines.count),
                       ARENA_ARRAY(arena, int32_t, code->label_count + 1)};
    int32_t offset = 0;
    for (uint32_t i = 0; i < code->lines.count; i++) {
        const IrAsmLine *line = &code->lines.items[i];
        if (line->kind == IR_ASM_LABEL) offsets.of_label[line->label] = offset;
        offsets.of_line[i] = offset;
        offset += line_bytes(line);
    }
    return offsets;
}

/* A branch that is sure to be taken in place of the jump at `at`, or else JMP. */
static Mnemonic sure_branch(const IrAsmLine *lines, uint32_t at) {
    bool knows_zero = true;
    while (at-- > 0 && lines[at].kind == IR_ASM_INSTRUCTION && !lines[at].is_verbatim && !lines[at].routine) {
        const IrAsmLine *line = &lines[at];
        bool tests_carry = line->mnemonic == M_BCC || line->mnemonic == M_BCS;
        if (is_own_branch(line) && (tests_carry || knows_zero)) return isa_opposite_branch(line->mnemonic);
        if (line->mnemonic == M_CLC || line->mnemonic == M_SEC) return line->mnemonic == M_CLC ? M_BCC : M_BCS;
        bool is_load = line->mnemonic == M_LDA || line->mnemonic == M_LDX || line->mnemonic == M_LDY;
        if (knows_zero && line->mode == MODE_IMMEDIATE && !line->object &&
            (is_load || (line->mnemonic == M_ORA && line->number)))
            return line->number ? M_BNE : M_BEQ;
        int opcode = isa_encode(line->mnemonic, line->mode);
        if (opcode == ISA_NO_OPCODE || isa_opcodes[opcode].writes & CPU_C) break;
        knows_zero &= !(isa_opcodes[opcode].writes & CPU_NZ);
    }
    return M_JMP;
}

static bool find_jump_nearby(const Code *code, const Offsets *offsets, uint32_t branch, uint32_t *found) {
    const IrAsmLine *lines = code->lines.items;
    for (int step = -1; step <= 1; step += 2)
        for (uint32_t at = branch;
             at < code->lines.count && abs(offsets->of_line[at] - offsets->of_line[branch]) <= BRANCH_REACH;
             at += (uint32_t)step) {
            *found = at;
            if (line_is(&lines[at], M_JMP) && lines[at].label == lines[branch].label) return true;
        }
    return false;
}

void shrink_jumps(Code *code, Arena scratch) {
    Lines lines = code->lines;
    Offsets offsets = measure(code, &scratch);
    uint32_t *new_labels = ARENA_ARRAY(&scratch, uint32_t, lines.count), jump;
    for (uint32_t i = 0; i < lines.count; i++) {
        if (!is_own_branch(&lines.items[i]) || is_near(&offsets, i, lines.items[i].label) ||
            !find_jump_nearby(code, &offsets, i, &jump))
            continue;
        if (!new_labels[jump]) new_labels[jump] = ++code->label_count;
        lines.items[i].label = new_labels[jump];
    }
    Lines rewritten = {0};
    ARRAY_RESERVE(&scratch, &rewritten, lines.count);
    for (uint32_t i = 0; i < lines.count; i++) {
        IrAsmLine line = lines.items[i];
        if (new_labels[i])
            ARRAY_PUSH(&scratch, &rewritten,
                       (IrAsmLine){.kind = IR_ASM_LABEL, .label = new_labels[i], .origin = line.origin});
        if (line_is(&line, M_JMP) && line.label && is_near(&offsets, i, line.label)) {
            line.mnemonic = sure_branch(rewritten.items, rewritten.count);
            line.mode = line.mnemonic == M_JMP ? MODE_ABS : MODE_RELATIVE;
        }
        ARRAY_PUSH(&scratch, &rewritten, line);
    }
    code_keep_lines(code, rewritten);
}
