/* The byte operations that open, reach and close a frame. */
#include "compiler/ir/edit.h"
#include "compiler/opt/legalize/recursion/recursion.h"
#include "hardware/memory_map.h"

static const IrRecursionStack *stack_of(const IrRoutine *routine) {
    return &routine->program->recursion_stacks[routine->context];
}

static IrValue *pointer_byte(IrBuilder *builder, const IrRecursionStack *stack, int32_t half) {
    return ir_load_element(builder, 8, stack->pointer, half, NULL);
}

IrValue *recursion_reach_frame(IrRoutine *routine, IrValue *before, uint32_t offset, IrValue *value) {
    IrBuilder builder = ir_builder_before(routine, before);
    IrValue *low = pointer_byte(&builder, stack_of(routine), 0), *high = pointer_byte(&builder, stack_of(routine), 1),
            *index = ir_constant(routine, 8, offset);
    if (offset >= PAGE) high = ir_binary_constant(&builder, IR_ADD, high, offset / PAGE);
    IrValue *access = value ? IR_EMIT(&builder, IR_STORE, 0, value, index, low, high)
                            : IR_EMIT(&builder, IR_LOAD, 8, index, low, high);
    access->scale = 1;
    access->is_legal = true;
    return access;
}

/* With SBC or ADC. Leaves the pointer's new bytes in `halves`. */
static void move_pointer(IrBuilder *builder, const IrRecursionStack *stack, IrOp op, uint32_t bytes, IrValue **halves) {
    IrValue *carry = ir_constant(builder->routine, 1, op == IR_SBC);
    for (int32_t half = 0; half < 2; half++) {
        IrValue *old = pointer_byte(builder, stack, half);
        halves[half] = IR_EMIT(builder, op, 8, old, ir_constant(builder->routine, 8, bytes >> 8 * half), carry);
        carry = IR_EMIT(builder, IR_CARRY, 1, halves[half]);
        ir_store_element(builder, stack->pointer, half, NULL, halves[half]);
    }
}

void recursion_open_frame(IrRoutine *routine, IrValue *mark, uint32_t size) {
    IrBuilder builder = ir_builder_before(routine, mark);
    IrBlock *block = mark->block, *overflow = ir_block_create(routine), *rest;
    IrValue *halves[2], *room = NULL, *carry = ir_constant(routine, 1, 1);
    move_pointer(&builder, stack_of(routine), IR_SBC, size, halves);
    for (unsigned half = 0; half < 2; half++) {
        room = IR_EMIT(&builder, IR_SBC, 8, halves[half], ir_address_byte(routine, stack_of(routine)->memory, 0, half),
                       carry);
        carry = IR_EMIT(&builder, IR_CARRY, 1, room);
    }
    IrValue *is_full = ir_binary_constant(&builder, IR_SLT, room, 0);
    rest = ir_split_block(routine, mark);
    builder.before = NULL;
    ir_branch(&builder, is_full, overflow, rest);
    ir_expect(block->last, IR_SELDOM);
    builder.block = overflow;
    if (stack_of(routine)->on_overflow) ir_call(&builder, stack_of(routine)->on_overflow, NULL);
    ir_stop(&builder);
    builder = ir_builder_before(routine, mark);
    for (uint32_t i = 0; i < RETURN_ADDRESS_BYTES; i++)
        recursion_reach_frame(routine, mark, routine->frame_bytes + i, ir_emit(&builder, IR_PULL, 8, 0, NULL));
    ir_remove(mark);
}

void recursion_close_frame(IrRoutine *routine, IrValue *mark, uint32_t size) {
    IrBuilder builder = ir_builder_before(routine, mark);
    IrValue *halves[2];
    for (uint32_t i = RETURN_ADDRESS_BYTES; i-- > 0;)
        IR_EMIT(&builder, IR_PUSH, 0, recursion_reach_frame(routine, mark, routine->frame_bytes + i, NULL));
    move_pointer(&builder, stack_of(routine), IR_ADC, size, halves);
    ir_remove(mark);
}
