/* The program-wide half of memory.h: how each object is used, and what each routine touches. */
#include "compiler/opt/analysis/memory.h"

static void mark_used(IrObject *object, bool is_read, bool escapes) {
    bool is_new = !object->is_used;
    object->is_used = true;
    object->is_read |= is_read || escapes;
    object->escapes |= escapes;
    if (is_new)
        ARRAY_FOR (relocation, &object->relocations)
            mark_used(relocation->target, true,
                      relocation->part == IR_WHOLE_ADDRESS || !relocation->target->is_only_indexed);
}

static void mark_assembly(const IrAssembly *assembly) {
    ARRAY_FOR (line, &assembly->lines) {
        if (!line->object) continue;
        mark_used(line->object, true,
                  line->part != IR_ASM_WHOLE || line->mode == MODE_IMMEDIATE || line->kind == IR_ASM_BYTE);
        line->object->is_pinned = true;
    }
}

static void mark_value(IrRoutine *routine, const IrValue *value, bool *is_named_elsewhere) {
    if (value->op == IR_ASSEMBLY) mark_assembly(value->assembly);
    if (value->op == IR_OBSERVE && value->object) value->object->is_pinned = true;
    if (value->object && (ir_is_access(value) || value->op == IR_OBSERVE)) {
        mark_used(value->object, value->op != IR_STORE, false);
        is_named_elsewhere[value->object->id] |= value->object->owner != routine;
    }
    for (uint32_t i = 0; i < value->arg_count; i++) {
        if (value->args[i]->op != IR_ADDRESS) continue;
        IrObject *object = value->args[i]->object;
        bool is_direct = value->op == IR_MOVE || value->op == IR_FILL;
        /* An access that knows its object may still get there through a pointer, which goes nowhere else. */
        mark_used(object, !is_direct || i == 1, !is_direct && !object->is_only_indexed);
        is_named_elsewhere[object->id] |= object->owner != routine;
    }
}

/* Without an object, whatever a pointer can reach. */
static void add_object(const IrProgram *program, Bitset set, const IrObject *object) {
    if (object)
        bitset_add(set, object->id);
    else
        bitset_union(set, program->escaped_objects);
}

static void add_callee(IrRoutine *routine, const IrRoutine *callee) {
    bitset_union(routine->reads, callee->reads);
    bitset_union(routine->writes, callee->writes);
}

static void add_assembly_line(IrRoutine *routine, const IrAsmLine *line) {
    bool jumps_to_number = (line->mnemonic == M_JSR || line->mnemonic == M_JMP) && !line->routine && !line->label;
    bool follows_pointer = line->mode == MODE_INDIRECT_X || line->mode == MODE_INDIRECT_Y;
    if (line->kind == IR_ASM_BYTE || (line->kind == IR_ASM_INSTRUCTION && (jumps_to_number || follows_pointer))) {
        add_object(routine->program, routine->reads, NULL);
        add_object(routine->program, routine->writes, NULL);
    }
    if (line->object) {
        add_object(routine->program, routine->reads, line->object);
        add_object(routine->program, routine->writes, line->object);
    }
    if (line->routine) add_callee(routine, line->routine);
}

static void add_value(IrRoutine *routine, const IrValue *value) {
    const IrProgram *program = routine->program;
    switch (value->op) {
    case IR_LOAD:
    case IR_STORE: add_object(program, value->op == IR_LOAD ? routine->reads : routine->writes, value->object); break;
    case IR_MOVE:
    case IR_FILL:
        if (value->op == IR_MOVE) add_object(program, routine->reads, memory_pointee(value->args[1]));
        add_object(program, routine->writes, memory_pointee(value->args[0]));
        break;
    case IR_CALL: add_callee(routine, value->callee); break;
    case IR_OBSERVE:
        if (value->object)
            add_object(program, routine->reads, value->object);
        else
            bitset_union(routine->reads, program->observed_objects);
        break;
    case IR_ASSEMBLY: ARRAY_FOR (line, &value->assembly->lines) { add_assembly_line(routine, line);
        }
        break;
    case IR_STOP: bitset_union(routine->reads, program->observed_objects); break;
    default: break;
    }
}

static void drop_private_objects(IrRoutine *routine) {
    bitset_subtract(routine->reads, routine->program->private_objects);
    bitset_subtract(routine->writes, routine->program->private_objects);
}

static void reset_effects(IrRoutine *routine) {
    if (routine->reads.word_count * 64 <= routine->program->object_count) {
        routine->reads = bitset_create(routine->program->arena, routine->program->object_count);
        routine->writes = bitset_create(routine->program->arena, routine->program->object_count);
    }
    bitset_clear(routine->reads);
    bitset_clear(routine->writes);
}

void memory_update_effects(IrRoutine *routine) {
    reset_effects(routine);
    IR_FOR_BLOCKS (block, routine)
        for (const IrValue *value = block->first; value; value = value->next) add_value(routine, value);
    drop_private_objects(routine);
}

typedef ARRAY(const IrValue *) Waiting;

/* Adds the accesses that name their object. Returns the effects that wait for the callees' and for what escapes. */
static Waiting survey(IrRoutine *routine, bool *is_named_elsewhere, Arena *arena) {
    Waiting waiting = {0};
    reset_effects(routine);
    IR_FOR_BLOCKS (block, routine)
        for (const IrValue *value = block->first; value; value = value->next) {
            mark_value(routine, value, is_named_elsewhere);
            if (ir_is_access(value) && value->object)
                add_value(routine, value);
            else if (memory_touches(value) || value->op == IR_STOP)
                ARRAY_PUSH(arena, &waiting, value);
        }
    return waiting;
}

static void sort_objects(IrProgram *program, const bool *is_named_elsewhere) {
    Bitset *groups[] = {&program->escaped_objects, &program->observed_objects, &program->private_objects};
    for (size_t i = 0; i < COUNT_OF(groups); i++) *groups[i] = bitset_create(program->arena, program->object_count);
    uint32_t kept = 0;
    ARRAY_FOR (each, &program->objects) {
        IrObject *object = *each;
        if (!object->is_used) continue;
        program->objects.items[kept++] = object;
        object->is_captured &= is_named_elsewhere[object->id] || object->is_pinned;
        if (object->escapes) bitset_add(program->escaped_objects, object->id);
        if (object->is_observed) bitset_add(program->observed_objects, object->id);
        if (object_is_private(object)) bitset_add(program->private_objects, object->id);
    }
    program->objects.count = kept;
}

void memory_analyze(IrProgram *program, Arena scratch) {
    bool *is_named_elsewhere = ARENA_ARRAY(&scratch, bool, program->object_count);
    ARRAY_FOR (object, &program->objects)
        (*object)->is_used = (*object)->is_read = (*object)->escapes = (*object)->is_pinned = false;
    ARRAY_FOR (object, &program->objects)
        if ((*object)->is_observed) mark_used(*object, true, false);
    Waiting *waiting = ARENA_ARRAY(&scratch, Waiting, program->routine_count);
    IR_FOR_ROUTINES (routine, program) waiting[routine->id] = survey(routine, is_named_elsewhere, &scratch);
    sort_objects(program, is_named_elsewhere);

    for (uint32_t first = 0, last; first < program->routines.count; first = last) {
        IrRoutine **routines = program->routines.items;
        last = ir_component_end(program, first);
        for (uint32_t i = first; i < last; i++) {
            ARRAY_FOR (value, &waiting[routines[i]->id]) add_value(routines[i], *value);
            drop_private_objects(routines[i]);
        }
        for (uint32_t i = first + 1; i < last; i++) add_callee(routines[first], routines[i]);
        for (uint32_t i = first + 1; i < last; i++) add_callee(routines[i], routines[first]);
    }
}
