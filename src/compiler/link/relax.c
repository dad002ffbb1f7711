/* Settles the size of every instruction. A branch that cannot reach becomes two: `beq Far` is `bne +3; jmp Far`.
 * Branches start short and only grow, so this comes to an end. */
#include "compiler/gen/lines.h"
#include "compiler/link/steps.h"

enum { LONG_BRANCH_BYTES = 5 };

static bool is_in_zero_page(const IrAsmLine *line) {
    if (line->routine || line->label || line->part != IR_ASM_WHOLE) return line->part != IR_ASM_WHOLE;
    if (!line->object) return line->number >= 0 && line->number < 0x100 && line->mode == MODE_ABS;
    if (line->object->storage == IR_ROM || line->object->address + line->object->size > 0x100) return false;
    /* An index wraps within zero page, so it can make up for a base below it. */
    return line->mode != MODE_ABS || (uint32_t)(line->object->address + line->number) < 0x100;
}

static bool choose_mode(Image *image, IrAsmLine *line, Diags *diags) {
    bool is_absolute = line->mode >= MODE_ABS && line->mode <= MODE_ABS_Y;
    AddressMode shorter = line->mode - MODE_ABS + MODE_ZP;
    int opcode = is_absolute ? isa_encode(line->mnemonic, shorter) : ISA_NO_OPCODE;
    if (opcode != ISA_NO_OPCODE && !line->is_timed && is_in_zero_page(line)) line->mode = shorter;
    opcode = isa_encode(line->mnemonic, line->mode);
    bool needs_zero_page = line->mode == MODE_INDIRECT_X || line->mode == MODE_INDIRECT_Y ||
                           (line->mode >= MODE_ZP && line->mode <= MODE_ZP_Y);
    bool is_unstable = opcode != ISA_NO_OPCODE && isa_opcodes[opcode].status == OPCODE_UNSTABLE && !line->is_verbatim;
    if (opcode != ISA_NO_OPCODE && !is_unstable && (!needs_zero_page || !line->object || is_in_zero_page(line)))
        return true;
    Diag *diag = diag_add(diags, DIAG_OPERAND_OUT_OF_REACH, link_line_span(image, line),
                          "'%s' can take this operand only in zero page", isa_mnemonic_name(line->mnemonic));
    diag_remedy(diag, "copy it to a variable that is in zero page, or use another addressing mode");
    return false;
}

static uint32_t line_size(const IrAsmLine *line) {
    return line->kind == IR_ASM_LABEL ? 0 : line->kind == IR_ASM_BYTE ? 1 : isa_size(line->mode);
}

static void measure(Fragment *fragment, const bool *is_long) {
    const Lines *lines = &fragment->code->lines;
    fragment->size = 0;
    for (uint32_t i = 0; i < lines->count; i++) {
        fragment->line_offsets[i] = (uint16_t)fragment->size;
        if (lines->items[i].kind == IR_ASM_LABEL)
            fragment->label_offsets[lines->items[i].label] = (uint16_t)fragment->size;
        fragment->size += is_long && is_long[i] ? LONG_BRANCH_BYTES : line_size(&lines->items[i]);
    }
    fragment->line_offsets[lines->count] = (uint16_t)fragment->size;
}

static uint32_t find_long_branches(Fragment *fragment, bool *is_long) {
    const Lines *lines = &fragment->code->lines;
    uint32_t count = 0;
    for (bool grew = true; grew && fragment->size <= UINT16_MAX;) {
        grew = false;
        measure(fragment, is_long);
        for (uint32_t i = 0; i < lines->count; i++) {
            if (is_long[i] || !line_is_branch(&lines->items[i])) continue;
            int32_t distance = fragment->label_offsets[lines->items[i].label] + lines->items[i].number -
                               (fragment->line_offsets[i] + 2);
            if (lines->items[i].label && distance >= INT8_MIN && distance <= INT8_MAX) continue;
            is_long[i] = grew = true;
            count++;
        }
    }
    return count;
}

static void allocate_offsets(Arena *arena, Fragment *fragment) {
    fragment->line_offsets = ARENA_ARRAY(arena, uint16_t, fragment->code->lines.count + 1);
    fragment->label_offsets = ARENA_ARRAY(arena, uint16_t, fragment->code->label_count + 1);
}

bool link_size_code(Image *image, Fragment *fragment, Diags *diags) {
    Arena *arena = image->program->arena;
    Code *code = fragment->code;
    ARRAY_FOR (line, &code->lines)
        if (line->kind == IR_ASM_INSTRUCTION && !choose_mode(image, line, diags)) return false;
    allocate_offsets(arena, fragment);
    bool *is_long = ARENA_ARRAY(arena, bool, code->lines.count);
    if (!find_long_branches(fragment, is_long)) return true;
    Lines lines = code->lines;
    code->lines = (Lines){0};
    for (uint32_t i = 0; i < lines.count; i++) {
        IrAsmLine line = lines.items[i], skip = {.mode = MODE_RELATIVE,
                                                 .label = code->label_count + 1,
                                                 .origin = line.origin,
                                                 .is_timed = line.is_timed};
        if (is_long[i]) {
            skip.mnemonic = isa_opposite_branch(line.mnemonic);
            ARRAY_PUSH(arena, &code->lines, skip);
            line.mnemonic = M_JMP;
            line.mode = MODE_ABS;
        }
        ARRAY_PUSH(arena, &code->lines, line);
        if (is_long[i])
            ARRAY_PUSH(arena, &code->lines,
                       (IrAsmLine){.kind = IR_ASM_LABEL,
                                   .label = ++code->label_count,
                                   .origin = line.origin,
                                   .is_timed = line.is_timed});
    }
    allocate_offsets(arena, fragment);
    measure(fragment, NULL);
    return true;
}
