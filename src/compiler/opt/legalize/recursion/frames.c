/* Gives each recursive routine a frame, and moves there those of its locals that are still in memory. */
#include "compiler/ir/edit.h"
#include "compiler/opt/legalize/recursion/recursion.h"

typedef struct {
    IrValue *address; /* Of the frame, in the routine itself. */
    IrObject *latest; /* If nested routines name its locals: the variable that tells them where the frame is. */
    bool is_captured;
} Frame;

typedef struct {
    Frame *of_routine;
    uint32_t *offsets; /* By object. */
} Frames;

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
        ir_expect(entry->last, IR_NEARLY_ALWAYS);
        builder.block = overflows;
        IrRoutine *on_overflow = user->program->recursion_stacks[user->context].on_overflow;
        if (on_overflow) ir_call(&builder, on_overflow, NULL);
        ir_stop(&builder);
        builder = (IrBuilder){routine, fits, NULL, builder.origin};
    }
    ir_return(&builder, NULL);
    return routine;
}

static void make_stack(const IrRoutine *user) {
    IrProgram *program = user->program;
    IrRecursionStack *stack = &program->recursion_stacks[user->context];
    stack->memory = ir_object_create(program, "recursion_stack", IR_GLOBAL, 1, user->span);
    stack->top = ir_object_create(program, "recursion_stack_end", IR_GLOBAL, 1, user->span);
    stack->pointer = ir_object_create(program, "recursion_top", IR_GLOBAL, 2, user->span);
    stack->pointer->needs_zero_page = true;
    stack->reserve = make_mover(user, stack->pointer, stack->memory);
    stack->release = make_mover(user, stack->pointer, NULL);
    IrRoutine *main = program->entries[IR_CONTEXT_MAIN];
    IrBuilder builder = ir_builder_before(main, main->blocks.items[0]->first);
    ir_store_element(&builder, stack->pointer, 0, NULL, ir_address(main, stack->top, 0))->is_volatile = true;
}

static void open_and_close(IrRoutine *routine, Frame *frame, Arena scratch) {
    IrProgram *program = routine->program;
    const IrRecursionStack *stack = &program->recursion_stacks[routine->context];
    if (!stack->memory) make_stack(routine);
    FrameSpan span = recursion_find_span(routine, frame->is_captured, NULL, &scratch);
    IrBuilder builder = ir_builder_before(routine, ir_block_body(span.first));
    IrValue *size = ir_constant(routine, 16, routine->frame_bytes), *outer = NULL;
    ir_call(&builder, stack->reserve, &size);
    frame->address = load(&builder, stack->pointer);
    if (frame->is_captured) {
        frame->latest = ir_object_create(program, string_format(program->arena, "%s_frame", routine->name), IR_GLOBAL,
                                         2, routine->span);
        outer = load(&builder, frame->latest);
        ir_store_element(&builder, frame->latest, 0, NULL, frame->address);
    }
    ARRAY_FOR (end, &span.ends) {
        builder = ir_builder_before(routine, *end);
        if (outer) ir_store_element(&builder, frame->latest, 0, NULL, outer);
        ir_call(&builder, stack->release, &size);
    }
}

static IrValue *address_of(const Frames *frames, IrBuilder *builder, const IrObject *local, int32_t offset) {
    const Frame *frame = &frames->of_routine[local->owner->id];
    IrValue *start = local->owner == builder->routine ? frame->address : load(builder, frame->latest);
    return ir_binary_constant(builder, IR_ADD, start, frames->offsets[local->id] + (uint32_t)offset);
}

static void rewrite_value(const Frames *frames, IrRoutine *routine, IrValue *value) {
    IrBuilder builder = ir_builder_before(routine, value);
    for (uint32_t i = 0; i < value->arg_count; i++) {
        const IrValue *arg = value->args[i];
        if (arg->op != IR_ADDRESS || !recursion_keeps_in_frame(arg->object)) continue;
        IrBuilder place =
            value->op == IR_PHI ? ir_builder_before(routine, value->block->predecessors.items[i]->last) : builder;
        IrValue *address = address_of(frames, &place, arg->object, arg->offset);
        value->args[i] = arg->width == 8 ? ir_byte(&place, address, arg->constant) : address;
    }
    if (ir_is_access(value) && recursion_keeps_in_frame(value->object)) {
        if (!ir_is_indirect(value))
            ir_set_pointer(routine, value, address_of(frames, &builder, value->object, 0), ir_index(value));
        value->object = NULL;
    }
    if (value->op == IR_PHI && recursion_keeps_in_frame(value->object)) value->object = NULL;
}

static void note_captures(const Frames *frames, const IrRoutine *routine, const IrValue *value) {
    for (uint32_t i = 0; i <= value->arg_count; i++) {
        const IrValue *named = i < value->arg_count ? value->args[i] : value;
        if ((named == value ? ir_is_access(value) : named->op == IR_ADDRESS) && recursion_keeps_in_frame(named->object))
            frames->of_routine[named->object->owner->id].is_captured |= named->object->owner != routine;
    }
}

void opt_give_recursion_frames(Optimizer *optimizer, Arena scratch) {
    IrProgram *program = optimizer->program;
    Frames frames = {.of_routine = ARENA_ARRAY(&scratch, Frame, program->routine_count),
                     .offsets = ARENA_ARRAY(&scratch, uint32_t, program->object_count)};
    IrRoutines routines = program->routines;
    bool has_recursion = false;
    ARRAY_FOR (routine, &routines) has_recursion |= (*routine)->is_recursive;
    ARRAY_FOR (object, &program->objects) {
        if (!recursion_keeps_in_frame(*object)) continue;
        frames.offsets[(*object)->id] = (*object)->owner->frame_bytes;
        (*object)->owner->frame_bytes += (*object)->size;
    }
    for (uint32_t i = 0; has_recursion && i < routines.count; i++)
        IR_FOR_BLOCKS (block, routines.items[i])
            IR_FOR_VALUES (value, block) note_captures(&frames, routines.items[i], value);
    ARRAY_FOR (routine, &routines)
        if ((*routine)->is_recursive) open_and_close(*routine, &frames.of_routine[(*routine)->id], scratch);
    for (uint32_t i = 0; has_recursion && i < routines.count; i++)
        IR_FOR_BLOCKS (block, routines.items[i])
            IR_FOR_VALUES (value, block) rewrite_value(&frames, routines.items[i], value);
    if (has_recursion) recursion_pass_arguments(program, scratch);
    for (IrContext context = 0; context < IR_CONTEXT_COUNT; context++)
        if (!program->recursion_stacks[context].memory) program->recursion_stacks[context].on_overflow = NULL;
}
