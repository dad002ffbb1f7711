/* Frames are static, so a recursive routine keeps what must survive on a stack of its own: its return address,
 * the locals that are still in memory, and (added by the code generator) the values live across its calls. */

#include "compiler/ir/build.h"
#include "compiler/ir/edit.h"
#include "compiler/opt/passes.h"

typedef struct {
    IrObject *pointer, *arguments;
    IrRoutine *reserve, *release;
} Stack;

static IrValue *load(IrBuilder *builder, IrObject *word) { return ir_load_element(builder, 16, word, 0, NULL); }

static IrRoutine *make_mover(const IrRoutine *user, IrObject *pointer, IrObject *floor) {
    IrRoutine *routine = ir_routine_create(user->program, floor ? "stack_reserve" : "stack_release", user->span);
    routine->context = user->context;
    ARRAY_PUSH(user->program->arena, &routine->parameters, 16);
    IrBuilder builder = ir_builder(routine);
    IrValue *moved = ir_binary(&builder, floor ? IR_SUB : IR_ADD, load(&builder, pointer), ir_parameter(&builder, 0));
    ir_store_element(&builder, pointer, 0, NULL, moved);
    if (floor) {
        IrBlock *fits = ir_block_create(routine), *overflows = ir_block_create(routine), *entry = builder.block;
        ir_branch(&builder, ir_binary(&builder, IR_SGE, moved, ir_address(routine, floor, 0)), fits, overflows);
        entry->last->expectation = IR_EXPECTS_SET;
        builder.block = overflows;
        IrRoutine *on_overflow = user->program->recursion_stacks[user->context].on_overflow;
        if (on_overflow) ir_call(&builder, on_overflow, NULL);
        ir_stop(&builder);
        builder = (IrBuilder){routine, fits, NULL, builder.origin};
    }
    ir_return(&builder, NULL);
    return routine;
}

static Stack make_stack(const IrRoutine *user) {
    IrProgram *program = user->program;
    IrRecursionStack *room = &program->recursion_stacks[user->context];
    room->memory = ir_object_create(program, "recursion_stack", IR_GLOBAL, 1, user->span);
    room->top = ir_object_create(program, "recursion_stack_end", IR_GLOBAL, 1, user->span);
    Stack stack = {.pointer = ir_object_create(program, "recursion_top", IR_GLOBAL, 2, user->span),
                   .arguments = ir_object_create(program, "recursion_arguments", IR_GLOBAL, 1, user->span)};
    stack.reserve = make_mover(user, stack.pointer, room->memory);
    stack.release = make_mover(user, stack.pointer, NULL);
    program->stack_pointers[user->context] = stack.pointer;
    IrRoutine *main = program->entries[IR_CONTEXT_MAIN];
    IrBuilder builder = ir_builder_before(main, main->blocks.items[0]->first);
    ir_store_element(&builder, stack.pointer, 0, NULL, ir_address(main, room->top, 0))->is_volatile = true;
    return stack;
}

static IrValue *move_top(IrBuilder *builder, IrRoutine *mover, uint32_t bytes) {
    return ir_call(builder, mover, (IrValue *[]){ir_constant(builder->routine, 16, bytes)});
}

static int32_t argument_offset(const IrValue *call, const IrRoutine *routine, uint32_t number) {
    int32_t offset = 0;
    for (uint32_t i = 0; i < number; i++) offset += (call ? call->args[i]->width : routine->parameters.items[i]) / 8;
    return offset;
}

static void open_and_close_frame(IrRoutine *routine, const Stack *stack, IrObject *frame, uint32_t frame_bytes) {
    IrBlock *entry = routine->blocks.items[0];
    IrBuilder builder = ir_builder_before(routine, ir_block_body(entry));
    IrValue *low = ir_emit(&builder, IR_PULL, 8, 0, NULL), *high = ir_emit(&builder, IR_PULL, 8, 0, NULL),
            *outer_frame = NULL;
    if (frame) {
        outer_frame = load(&builder, frame);
        move_top(&builder, stack->reserve, frame_bytes);
        ir_store_element(&builder, frame, 0, NULL, load(&builder, stack->pointer));
    }
    move_top(&builder, stack->reserve, 0)->sizes_frame = true;
    while (entry->first->op == IR_PARAMETER)
        ir_replace(entry->first, ir_load_element(&builder, entry->first->width, stack->arguments,
                                                 argument_offset(NULL, routine, entry->first->constant), NULL));
    stack->arguments->size =
        MAX(stack->arguments->size, (uint32_t)argument_offset(NULL, routine, routine->parameters.count));
    routine->parameters.count = 0;
    IR_FOR_BLOCKS (block, routine) {
        if (block->last->op != IR_RETURN) continue;
        builder = ir_builder_before(routine, block->last);
        move_top(&builder, stack->release, 0)->sizes_frame = true;
        if (frame) {
            move_top(&builder, stack->release, frame_bytes);
            ir_store_element(&builder, frame, 0, NULL, outer_frame);
        }
        IR_EMIT(&builder, IR_PUSH, 0, high);
        IR_EMIT(&builder, IR_PUSH, 0, low);
    }
}

typedef struct {
    IrObject **frames; /* By routine: the variable that points to its latest frame. */
    uint32_t *offsets; /* By object. */
    Stack stacks[IR_CONTEXT_COUNT];
} Frames;

static bool is_in_frame(const IrObject *object) {
    return object && object->storage == IR_LOCAL && object->owner->is_recursive && !object->is_pinned;
}

static IrValue *frame_address(const Frames *frames, IrBuilder *builder, const IrObject *local, int32_t offset) {
    return ir_binary_constant(builder, IR_ADD, load(builder, frames->frames[local->owner->id]),
                              frames->offsets[local->id] + (uint32_t)offset);
}

static void rewrite_value(const Frames *frames, IrRoutine *routine, IrValue *value) {
    IrBuilder builder = ir_builder_before(routine, value);
    for (uint32_t i = 0; i < value->arg_count; i++) {
        const IrValue *arg = value->args[i];
        if (arg->op != IR_ADDRESS || !is_in_frame(arg->object)) continue;
        IrBuilder place =
            value->op == IR_PHI ? ir_builder_before(routine, value->block->predecessors.items[i]->last) : builder;
        value->args[i] = ir_resize(&place, frame_address(frames, &place, arg->object, arg->offset), arg->width, false);
    }
    if (ir_is_access(value) && is_in_frame(value->object)) {
        if (!ir_is_indirect(value))
            ir_set_pointer(routine, value, frame_address(frames, &builder, value->object, 0), ir_index(value));
        value->object = NULL;
    }
    if (value->op == IR_PHI) value->object = NULL;
    if (value->op != IR_CALL || !value->callee->is_recursive) return;
    for (uint32_t i = 0; i < value->arg_count; i++)
        ir_store_element(&builder, frames->stacks[routine->context].arguments, argument_offset(value, NULL, i), NULL,
                         value->args[i]);
    value->arg_count = 0;
}

void opt_give_recursion_frames(Optimizer *optimizer, Arena scratch) {
    IrProgram *program = optimizer->program;
    Frames frames = {.frames = ARENA_ARRAY(&scratch, IrObject *, program->routine_count),
                     .offsets = ARENA_ARRAY(&scratch, uint32_t, program->object_count)};
    uint32_t *frame_bytes = ARENA_ARRAY(&scratch, uint32_t, program->routine_count),
             routine_count = program->routines.count;
    ARRAY_FOR (each, &program->objects) {
        if (!is_in_frame(*each)) continue;
        frames.offsets[(*each)->id] = frame_bytes[(*each)->owner->id];
        frame_bytes[(*each)->owner->id] += (*each)->size;
    }
    bool has_recursion = false;
    for (uint32_t i = 0; i < routine_count; i++) {
        IrRoutine *routine = program->routines.items[i];
        if (!routine->is_recursive) continue;
        has_recursion = true;
        routine->frame_bytes = frame_bytes[routine->id];

        if (!frames.stacks[routine->context].pointer) frames.stacks[routine->context] = make_stack(routine);
        if (frame_bytes[routine->id])
            frames.frames[routine->id] = ir_object_create(
                program, string_format(program->arena, "%s_frame", routine->name), IR_GLOBAL, 2, routine->span);
    }
    for (IrContext context = 0; context < IR_CONTEXT_COUNT; context++)
        program->recursion_stacks[context].on_overflow = NULL;
    for (uint32_t i = 0; has_recursion && i < routine_count; i++) {
        IrRoutine *routine = program->routines.items[i];
        IR_FOR_BLOCKS (block, routine)
            IR_FOR_VALUES (value, block) rewrite_value(&frames, routine, value);
        if (routine->is_recursive)
            open_and_close_frame(routine, &frames.stacks[routine->context], frames.frames[routine->id],
                                 frame_bytes[routine->id]);
        ir_resolve_all(routine);
    }
}
