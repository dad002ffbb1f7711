#include "compiler/ir/board.h"

#include "hardware/memory_map.h"

static const char REGISTERS_NAME[] = "board";

bool ir_is_board_registers(const IrObject *object) { return object && object->name == REGISTERS_NAME; }

IrObject *ir_board_registers(IrProgram *program) {
    IrObject *registers =
        ir_object_create(program, REGISTERS_NAME, IR_HARDWARE, 0x10000 - BOARD_REGISTERS_START, (Span){0});
    registers->address = BOARD_REGISTERS_START;
    return registers;
}

void ir_write_board(IrBuilder *builder, IrObject *registers, BoardWrites writes, IrValue *operand) {
    IrValue *byte = ir_constant(builder->routine, 8, 0), *shifted = operand;
    uint8_t shift = 0;
    ARRAY_FOR (write, &writes) {
        if (write->kind == BOARD_WRITES_BITS) {
            byte = ir_constant(builder->routine, 8, write->bits);
        } else if (write->kind != BOARD_WRITES_ANYTHING) {
            if (write->shift > shift) shifted = ir_binary_constant(builder, IR_SHR, shifted, write->shift - shift);
            shift = write->shift;
            byte = write->bits ? ir_binary_constant(builder, IR_OR, shifted, write->bits) : shifted;
        }
        IrValue *index = write->kind == BOARD_WRITES_OVER_NUMBER ? byte : NULL;
        ir_store_element(builder, registers, write->address - registers->address, index, byte)->is_volatile = true;
    }
}
