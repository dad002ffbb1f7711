/* Makes a routine of its lines: a last call becomes a jump, and an interrupt's entry saves what it changes. */

#include "compiler/gen/lines.h"
#include "compiler/gen/work.h"

static unsigned find_clobbers(const Work *work, const Code *code) {
    unsigned clobbers = 0;
    ARRAY_FOR (line, &code->lines) {
        if (line_jumps_by_table(line) || line_is_table_entry(line)) continue;
        if (line->routine) clobbers |= work->generator->conventions[line->routine->id].clobbers;
        int opcode = line->kind == IR_ASM_INSTRUCTION ? isa_encode(line->mnemonic, line->mode) : ISA_NO_OPCODE;
        if (opcode != ISA_NO_OPCODE) clobbers |= isa_opcodes[opcode].writes;
        bool leaves = (line->mnemonic == M_JSR || line->mnemonic == M_JMP) && !line->routine && !line->label;
        if (line->kind == IR_ASM_BYTE || (opcode != ISA_NO_OPCODE && leaves)) clobbers = UINT8_MAX;
    }
    return clobbers & (CPU_A | CPU_X | CPU_Y);
}

/* A handler saves the registers that it changes. X and Y go by way of A. */
static void add_saves(Code *code, unsigned clobbers, bool restores, IrAsmLine model) {
    static const Mnemonic steps[][2][2] = {
        {{M_PHA}, {M_PLA}}, {{M_TXA, M_PHA}, {M_PLA, M_TAX}}, {{M_TYA, M_PHA}, {M_PLA, M_TAY}}};
    for (unsigned i = 0; clobbers && i < REG_COUNT; i++) {
        unsigned reg = restores ? REG_COUNT - 1 - i : i;
        for (unsigned step = 0; (reg == REG_A || clobbers >> reg & CPU_A) && step < (reg == REG_A ? 1u : 2); step++)
            ARRAY_PUSH(code->routine->program->arena, &code->lines,
                       (IrAsmLine){.mnemonic = steps[reg][restores][step],
                                   .mode = MODE_IMPLIED,
                                   .origin = model.origin,
                                   .frequency = model.frequency});
    }
}

void gen_finish(Work *work, Code *code) {
    IrRoutine *routine = work->routine;
    bool is_handler = ir_is_handler(routine);
    unsigned clobbers = work->generator->conventions[routine->id].clobbers = (uint8_t)find_clobbers(work, code);
    bool *is_target = ARENA_ARRAY(work->arena, bool, code->label_count + 1);
    ARRAY_FOR (line, &code->lines) is_target[line->label] |= line->kind != IR_ASM_LABEL;
    Lines lines = code->lines;
    code->lines = is_handler ? (Lines){0} : (Lines){lines.items, 0, lines.capacity};
    if (is_handler) add_saves(code, clobbers, false, lines.items[0]);
    ARRAY_FOR (line, &lines) {
        if (line->kind == IR_ASM_LABEL && !is_target[line->label]) continue;
        IrAsmLine kept = *line, *previous = code->lines.count ? &ARRAY_LAST(&code->lines) : NULL;
        if (line_is(line, M_RTS) && is_handler) {
            add_saves(code, clobbers, true, kept);
            kept.mnemonic = M_RTI;
        } else if (previous && line_absorbs_return(previous, line)) {
            continue;
        }
        ARRAY_PUSH(routine->program->arena, &code->lines, kept);
    }
}

void gen_copy_native(Work *work, Code *code) {
    static const struct Passing IN_A_AND_Y[] = {{REG_A, {0}}, {REG_Y, {0}}};
    IrRoutine *routine = work->routine;
    Arena *arena = routine->program->arena;
    work->generator->conventions[routine->id].parameters =
        arena_copy(arena, IN_A_AND_Y, COUNT_OF(IN_A_AND_Y), sizeof *IN_A_AND_Y);
    code->label_count = routine->native->label_count;
    ARRAY_FOR (line, &routine->native->lines) {
        ARRAY_PUSH(arena, &code->lines, *line);
        ARRAY_LAST(&code->lines).frequency = routine->frequency;
    }
    gen_finish(work, code);
}
