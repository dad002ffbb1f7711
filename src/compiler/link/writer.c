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

void writer_tell_board(const Writer *writer, BoardWrites writes, uint8_t operand, int32_t in_a) {
    ARRAY_FOR (write, &writes) {
        uint8_t byte = board_write_byte(write, operand);
        if (write->kind != BOARD_WRITES_ANYTHING && byte != in_a)
            writer_add(writer, M_LDA, MODE_IMMEDIATE, in_a = byte);
        writer_add(writer, M_STA, MODE_ABS, board_write_address(write, operand));
    }
}

static void use_object(const Writer *writer, Mnemonic mnemonic, IrObject *object, int32_t offset) {
    writer_add(writer, mnemonic, MODE_ABS, offset)->object = object;
}

void writer_pass_to_board(const Writer *writer, BoardWrites writes, IrObject *variable, bool is_in_a, IrObject *spare,
                          int32_t spare_at) {
    bool changes_carry = board_writes_shift(writes);
    if (changes_carry) writer_add(writer, M_PHP, MODE_IMPLIED, 0);
    uint8_t shift = 0;
    ARRAY_FOR (write, &writes) {
        if (write->kind == BOARD_WRITES_BITS) {
            writer_add(writer, M_LDA, MODE_IMMEDIATE, write->bits);
            is_in_a = false;
        } else if (write->kind != BOARD_WRITES_ANYTHING) {
            if (!is_in_a) use_object(writer, M_LDA, variable, shift = 0);
            for (; shift < write->shift; shift++) writer_add(writer, M_LSR, MODE_ACCUMULATOR, 0);
            if (write->bits) writer_add(writer, M_ORA, MODE_IMMEDIATE, write->bits);
            is_in_a = !write->bits;
        }
        if (write->kind != BOARD_WRITES_OVER_NUMBER) {
            writer_add(writer, M_STA, MODE_ABS, write->address);
            continue;
        }
        use_object(writer, M_STX, spare, spare_at);
        writer_add(writer, M_TAX, MODE_IMPLIED, 0);
        writer_add(writer, M_STA, MODE_ABS_X, write->address);
        use_object(writer, M_LDX, spare, spare_at);
    }
    if (changes_carry) writer_add(writer, M_PLP, MODE_IMPLIED, 0);
}
