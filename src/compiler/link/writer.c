#include "compiler/link/writer.h"

#include "compiler/ir/build.h"

Writer writer_open(IrRoutine *routine, const char *name) {
    Code *code = arena_copy(routine->program->arena, &(Code){.routine = routine}, 1, sizeof *code);
    return (Writer){code, ir_origin_create(routine->program, routine->span, name, 0)};
}

IrAsmLine *writer_add(const Writer *writer, Mnemonic mnemonic, AddressMode mode, int32_t number) {
    ARRAY_PUSH(writer->code->routine->program->arena, &writer->code->lines,
               (IrAsmLine){.mnemonic = mnemonic, .mode = mode, .number = number, .origin = writer->origin});
    return &ARRAY_LAST(&writer->code->lines);
}

void writer_label(const Writer *writer, uint32_t label) {
    IrAsmLine *line = writer_add(writer, 0, 0, 0);
    line->kind = IR_ASM_LABEL;
    line->label = label;
    writer->code->label_count = MAX(writer->code->label_count, label);
}

void writer_store(const Writer *writer, int32_t address, int32_t byte) {
    writer_add(writer, M_LDA, MODE_IMMEDIATE, byte);
    writer_add(writer, M_STA, MODE_ABS, address);
}
