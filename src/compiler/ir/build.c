#include "compiler/ir/build.h"

#include <assert.h>
#include <stdlib.h>

#include "compiler/ir/edit.h"
#include "compiler/ir/evaluate.h"

IrProgram *ir_program_create(Arena *arena) {
    IrProgram *program = ARENA_NEW(arena, IrProgram);
    program->arena = arena;
    program->board = board_specs[0];
    ARRAY_PUSH(arena, &program->origins, (Origin){.routine = ""});
    return program;
}

IrObject *ir_object_create(IrProgram *program, const char *name, IrStorage storage, uint32_t size, Span span) {
    IrObject *object = ARENA_NEW(program->arena, IrObject);
    *object = (IrObject){
        .id = program->object_count++, .name = name, .span = span, .storage = storage, .size = size, .is_used = true};
    ARRAY_PUSH(program->arena, &program->objects, object);
    return object;
}

IrObject *ir_table_create(IrProgram *program, const char *name, const uint8_t *data, uint32_t size, Span span) {
    IrObject *table = ir_object_create(program, name, IR_ROM, size, span);
    table->data = data;
    return table;
}

IrObject *ir_object_clone(IrProgram *program, const IrObject *object) {
    IrObject *clone = arena_copy(program->arena, object, 1, sizeof *object);
    clone->id = program->object_count++;
    ARRAY_PUSH(program->arena, &program->objects, clone);
    return clone;
}

IrObject *ir_current_bank(IrProgram *program, IrContext context) {
    IrObject **variable = &program->current_banks[context == IR_CONTEXT_NMI];
    if (*variable) return *variable;
    *variable =
        ir_object_create(program, context == IR_CONTEXT_NMI ? "nmi_bank" : "current_bank", IR_GLOBAL, 1, (Span){0});
    (*variable)->needs_zero_page = true;
    return *variable;
}

IrRoutine *ir_routine_create(IrProgram *program, const char *name, Span span) {
    IrRoutine *routine = ARENA_NEW(program->arena, IrRoutine);
    *routine =
        (IrRoutine){.id = program->routine_count++, .name = name, .span = span, .program = program, .frequency = 1};
    ir_block_create(routine);
    ARRAY_PUSH(program->arena, &program->routines, routine);
    return routine;
}

uint32_t ir_routine_handle(IrRoutine *routine) {
    if (!routine->handle) routine->handle = ++routine->program->handle_count;
    return routine->handle;
}

IrBlock *ir_block_create(IrRoutine *routine) {
    IrBlock *block = ARENA_NEW(routine->program->arena, IrBlock);
    block->id = routine->block_count++;
    ARRAY_PUSH(routine->program->arena, &routine->blocks, block);
    routine->flow_is_current = false;
    return block;
}

uint32_t ir_origin_create(IrProgram *program, Span span, const char *routine_name, uint32_t caller) {
    ARRAY_PUSH(program->arena, &program->origins, (Origin){span, routine_name, caller});
    return program->origins.count - 1;
}

IrBuilder ir_builder(IrRoutine *routine) {
    return (IrBuilder){routine, routine->blocks.items[0], NULL,
                       ir_origin_create(routine->program, routine->span, routine->name, 0)};
}

IrBuilder ir_builder_before(IrRoutine *routine, IrValue *value) {
    return (IrBuilder){routine, value->block, value, value->origin};
}

void ir_set_span(IrBuilder *builder, Span span) {
    Span current = builder->routine->program->origins.items[builder->origin].span;
    if (current.file != span.file || current.start != span.start || current.end != span.end)
        builder->origin = ir_origin_create(builder->routine->program, span, builder->routine->name, 0);
}

static IrValue **floating_slot(const IrRoutine *routine, const IrValue *key) {
    uint32_t hash =
        (key->constant + (uint32_t)key->offset * 31 + (key->object ? key->object->id + 1 : 0) * 977) * 64 + key->width;
    for (uint32_t at = hash * 2654435761u >> 12;; at++) {
        IrValue **slot = &routine->floating.slots[at & (routine->floating.capacity - 1)];
        if (!*slot || ((*slot)->constant == key->constant && (*slot)->width == key->width &&
                       (*slot)->object == key->object && (*slot)->offset == key->offset))
            return slot;
    }
}

static IrValue *intern(IrRoutine *routine, IrValue key) {
    if (routine->floating.count * 2 >= routine->floating.capacity) {
        IrValue **old = routine->floating.slots;
        uint32_t old_capacity = routine->floating.capacity;
        routine->floating.capacity = MAX(16u, old_capacity * 2);
        routine->floating.slots = ARENA_ARRAY(routine->program->arena, IrValue *, routine->floating.capacity);
        for (uint32_t i = 0; i < old_capacity; i++)
            if (old[i]) *floating_slot(routine, old[i]) = old[i];
    }
    IrValue **slot = floating_slot(routine, &key);
    if (!*slot) {
        *slot = ir_value_clone(routine, &key);
        routine->floating.count++;
    }
    return *slot;
}

IrValue *ir_constant(IrRoutine *routine, unsigned width, uint32_t bits) {
    return intern(routine, (IrValue){.op = IR_CONSTANT, .width = (uint8_t)width, .constant = bits & ir_mask(width)});
}

IrValue *ir_address(IrRoutine *routine, IrObject *object, int32_t offset) {
    return intern(
        routine, (IrValue){.op = IR_ADDRESS, .width = 16, .object = object, .offset = ir_signed((uint32_t)offset, 16)});
}

IrValue *ir_address_byte(IrRoutine *routine, IrObject *object, int32_t offset, bool is_high) {
    if (object->storage == IR_HARDWARE)
        return ir_constant(routine, 8, (uint32_t)(object->address + offset) >> (is_high ? 8 : 0));
    if (object->is_page_aligned && !is_high) return ir_constant(routine, 8, (uint32_t)offset);
    return intern(routine,
                  (IrValue){.op = IR_ADDRESS, .width = 8, .constant = is_high, .object = object, .offset = offset});
}

IrValue *ir_emit(IrBuilder *builder, IrOp op, unsigned width, uint32_t arg_count, IrValue *const *args) {
    IrValue *value = ir_value_create(builder->routine, op, width, arg_count, args);
    value->origin = builder->origin;
    ir_insert(builder->block, builder->before, value);
    return value;
}

IrValue *ir_parameter(IrBuilder *builder, uint32_t number) {
    IrBlock *entry = builder->routine->blocks.items[0];
    IrBuilder top = {builder->routine, entry, ir_block_body(entry), builder->origin};
    IrValue *parameter = ir_emit(&top, IR_PARAMETER, builder->routine->parameters.items[number], 0, NULL);
    parameter->constant = number;
    return parameter;
}

IrValue *ir_phi(IrRoutine *routine, IrBlock *block, unsigned width, uint32_t origin) {
    return ir_emit(&(IrBuilder){routine, block, block->first, origin}, IR_PHI, width, block->predecessors.count, NULL);
}

IrValue *ir_binary(IrBuilder *builder, IrOp op, IrValue *left, IrValue *right) {
    bool is_shift = ir_op_shifts(op);
    assert(right->width == (is_shift ? 8 : left->width) && left->width >= 8);
    unsigned width = ir_ops[op].traits & IR_TRAIT_COMPARES ? 1 : left->width;
    if (ir_is_constant(left) && ir_is_constant(right))
        return ir_constant(builder->routine, width, ir_evaluate(op, left->width, left->constant, right->constant, 0));
    if (ir_ops[op].traits & IR_TRAIT_COMMUTES && ir_is_constant(left)) return ir_binary(builder, op, right, left);
    if (ir_is(right, 0) && (op == IR_ADD || op == IR_SUB || op == IR_OR || op == IR_XOR || is_shift)) return left;
    if (ir_is(right, 1) && op == IR_MUL) return left;
    if (op == IR_ADD && left->op == IR_ADDRESS && width == 16 && ir_is_constant(right))
        return ir_address(builder->routine, left->object, left->offset + (int32_t)right->constant);
    return IR_EMIT(builder, op, width, left, right);
}

IrValue *ir_binary_constant(IrBuilder *builder, IrOp op, IrValue *left, uint32_t right) {
    return ir_binary(builder, op, left, ir_constant(builder->routine, ir_op_shifts(op) ? 8 : left->width, right));
}

IrValue *ir_resize(IrBuilder *builder, IrValue *value, unsigned width, bool is_signed) {
    if (value->width == width) return value;
    IrOp op = width < value->width ? IR_TRUNC : is_signed && value->width > 1 ? IR_SEXT : IR_ZEXT;
    if (ir_is_constant(value))
        return ir_constant(builder->routine, width, ir_evaluate(op, value->width, value->constant, 0, 0));
    bool is_extension = value->op == IR_ZEXT || value->op == IR_SEXT;
    if ((is_extension && (op != IR_ZEXT || value->op == IR_ZEXT)) || (value->op == IR_TRUNC && op == IR_TRUNC))
        return ir_resize(builder, ir_resolved(value->args[0]), width, value->op == IR_SEXT);
    return IR_EMIT(builder, op, width, value);
}

IrValue *ir_byte(IrBuilder *builder, IrValue *value, unsigned position) {
    return ir_resize(builder, ir_binary_constant(builder, IR_SHR, value, 8 * position), 8, false);
}

IrValue *ir_join_bytes(IrBuilder *builder, IrValue *const *bytes, unsigned count) {
    IrValue *whole = ir_constant(builder->routine, count * 8, 0);
    for (unsigned i = 0; i < count; i++)
        whole = ir_binary(builder, IR_OR, whole,
                          ir_binary_constant(builder, IR_SHL, ir_resize(builder, bytes[i], count * 8, false), 8 * i));
    return whole;
}

IrValue *ir_element(IrBuilder *builder, IrValue *base, IrValue *subscript, uint32_t size, uint32_t count) {
    bool is_plain = ir_is_constant(subscript) || !size || size > INT16_MAX || (size == 1 && !count);
    return ir_binary(builder, IR_ADD, base,
                     is_plain ? ir_binary_constant(builder, IR_MUL, subscript, size)
                              : IR_EMIT(builder, IR_STRIDE, 16, subscript, ir_constant(builder->routine, 16, size),
                                        ir_constant(builder->routine, 16, count > UINT16_MAX ? 0 : count)));
}

static IrValue *place_access(IrValue *access, IrObject *object, int32_t offset) {
    access->object = object;
    access->offset = offset;
    access->scale = 1;
    access->is_volatile = object && object->storage == IR_HARDWARE;
    return access;
}

IrValue *ir_load_element(IrBuilder *builder, unsigned width, IrObject *object, int32_t offset, IrValue *index) {
    return place_access(IR_EMIT(builder, IR_LOAD, width, index ? index : ir_constant(builder->routine, 8, 0)), object,
                        offset);
}

IrValue *ir_store_element(IrBuilder *builder, IrObject *object, int32_t offset, IrValue *index, IrValue *value) {
    return place_access(IR_EMIT(builder, IR_STORE, 0, value, index ? index : ir_constant(builder->routine, 8, 0)),
                        object, offset);
}

IrValue *ir_load(IrBuilder *builder, unsigned width, IrValue *address) {
    assert(address->width == 16 && width >= 8);
    if (address->op == IR_ADDRESS) return ir_load_element(builder, width, address->object, address->offset, NULL);
    return place_access(IR_EMIT(builder, IR_LOAD, width, ir_constant(builder->routine, 8, 0), address), NULL, 0);
}

IrValue *ir_store(IrBuilder *builder, IrValue *address, IrValue *value) {
    assert(address->width == 16 && value->width >= 8);
    if (address->op == IR_ADDRESS) return ir_store_element(builder, address->object, address->offset, NULL, value);
    return place_access(IR_EMIT(builder, IR_STORE, 0, value, ir_constant(builder->routine, 8, 0), address), NULL, 0);
}

static IrValue *block_operation(IrBuilder *builder, IrOp op, IrValue *to, IrValue *source, uint32_t size) {
    IrValue *operation = size ? IR_EMIT(builder, op, 0, to, source) : NULL;
    if (operation) operation->constant = size;
    return operation;
}

IrValue *ir_move(IrBuilder *builder, IrValue *to, IrValue *from, uint32_t size) {
    return block_operation(builder, IR_MOVE, to, from, size);
}

IrValue *ir_fill(IrBuilder *builder, IrValue *to, IrValue *byte, uint32_t size) {
    return block_operation(builder, IR_FILL, to, byte, size);
}

void ir_assume(IrBuilder *builder, IrValue *value, int64_t least, int64_t most) {
    if (ir_has(value, IR_TRAIT_FLOATING) || most - least >= ir_mask(value->width)) return;
    IrValue *assumption = IR_EMIT(builder, IR_ASSUME, 0, value);
    assumption->least = (uint32_t)least & ir_mask(value->width);
    assumption->span = (uint32_t)(most - least);
}

IrValue *ir_result(IrBuilder *builder, IrValue *call, uint32_t number, unsigned width) {
    IrValue *result = IR_EMIT(builder, IR_RESULT, width, call);
    result->constant = number;
    return result;
}

IrValue *ir_call(IrBuilder *builder, IrRoutine *callee, IrValue *const *arguments) {
    IrValue *call = ir_emit(builder, IR_CALL, 0, callee->parameters.count, arguments);
    call->callee = callee;
    return callee->results.count ? ir_result(builder, call, 0, callee->results.items[0]) : call;
}

IrValue *ir_call_handle(IrBuilder *builder, IrValue *handle, IrValue *const *arguments, uint32_t count,
                        unsigned result_width) {
    IrValue *call = ir_emit(builder, IR_CALL, 0, count + 1, NULL);
    call->args[0] = handle;
    for (uint32_t i = 0; i < count; i++) call->args[i + 1] = arguments[i];
    call->constant = result_width;
    return result_width ? ir_result(builder, call, 0, result_width) : call;
}

void ir_assembly(IrBuilder *builder, IrAssembly *assembly) {
    ir_emit(builder, IR_ASSEMBLY, 0, 0, NULL)->assembly = assembly;
}

void ir_observe(IrBuilder *builder, IrObject *object) { ir_emit(builder, IR_OBSERVE, 0, 0, NULL)->object = object; }

static void leave_block(IrBuilder *builder) {
    builder->block = ir_block_create(builder->routine);
    builder->before = NULL;
}

void ir_jump(IrBuilder *builder, IrBlock *target) {
    ir_emit(builder, IR_JUMP, 0, 0, NULL);
    ir_add_edge(builder->routine, builder->block, target, NULL);
    leave_block(builder);
}

void ir_branch(IrBuilder *builder, IrValue *flag, IrBlock *if_set, IrBlock *if_clear) {
    assert(flag->width == 1);
    if (if_set == if_clear) {
        ir_jump(builder, if_set);
        return;
    }
    IR_EMIT(builder, IR_BRANCH, 0, flag);
    ir_add_edge(builder->routine, builder->block, if_set, NULL);
    ir_add_edge(builder->routine, builder->block, if_clear, NULL);
    leave_block(builder);
}

void ir_branch_counted(IrBuilder *builder, IrValue *flag, IrBlock *step, IrBlock *done) {
    IrBlock *block = builder->block;
    ir_branch(builder, flag, step, done);
    block->last->is_counted = true;
}

static int compare_cases(const void *left, const void *right) {
    uint32_t a = ((const IrCase *)left)->low, b = ((const IrCase *)right)->low;
    return (a > b) - (a < b);
}

void ir_switch(IrBuilder *builder, IrValue *value, const IrCaseTarget *cases, uint32_t count, IrBlock *otherwise) {
    Arena *arena = builder->routine->program->arena;
    IrBlock *block = builder->block;
    IrCases *sorted = IR_EMIT(builder, IR_SWITCH, 0, value)->cases = ARENA_NEW(arena, IrCases);
    ir_add_edge(builder->routine, block, otherwise, NULL);
    for (uint32_t i = 0; i < count; i++) {
        IrBlock *target = cases[i].target;
        if (ir_block_position(&target->predecessors, block) == IR_NOT_FOUND)
            ir_add_edge(builder->routine, block, target, NULL);
        uint32_t successor = block->successors.count - 1, mask = ir_mask(value->width);
        while (block->successors.items[successor] != target) successor--;
        IrCase range = {(uint32_t)cases[i].low & mask, (uint32_t)cases[i].high & mask, successor};
        if (range.low > range.high) {
            ARRAY_PUSH(arena, sorted, (IrCase){range.low, mask, successor});
            range.low = 0;
        }
        ARRAY_PUSH(arena, sorted, range);
    }
    sort_stably(sorted->items, sorted->count, sizeof *sorted->items, compare_cases);
    leave_block(builder);
}

void ir_return_all(IrBuilder *builder, IrValue *const *results, uint32_t count) {
    ir_emit(builder, IR_RETURN, 0, count, results);
    leave_block(builder);
}

void ir_return(IrBuilder *builder, IrValue *result) { ir_return_all(builder, &result, result != NULL); }

void ir_stop(IrBuilder *builder) {
    ir_emit(builder, IR_STOP, 0, 0, NULL);
    leave_block(builder);
}
