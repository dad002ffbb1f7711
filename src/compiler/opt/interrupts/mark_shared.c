/* Accesses that an interrupt or the hardware can tell apart become volatile, so that they stay, in their order:
 *
 *     Buffer[I] := X;  IsReady := true     Both stay, in this order, if the NMI reads both.
 *     repeat until IsNewFrame              It is read each time, if the NMI writes it.
 *
 * A load matters if a context of higher priority may write its object, and a store if one may read or write it.
 *
 * The program's pointers never lead to the library's variables, and an interrupt of the library writes through no
 * pointer to the program's unless a callback gives it one. So music does not make every `var` parameter volatile. */
#include "compiler/opt/analysis/memory.h"
#include "compiler/opt/passes.h"
#include "hardware/memory_map.h"

static bool is_among(const IrProgram *program, Bitset objects, const IrObject *object) {
    return object ? bitset_has(objects, object->id) : bitset_intersects(objects, program->escaped_objects);
}

static bool may_be_users(const IrObject *object) {
    if (object->storage == IR_HARDWARE) return !object->is_library;
    return object->is_observed || (object->owner && !object->owner->is_library);
}

static void add_changes(const IrProgram *program, IrContext context, Bitset changed) {
    ARRAY_FOR (object, &program->objects)
        if (!may_be_users(*object) || !(*object)->escapes)
            if (bitset_has(program->entries[context]->writes, (*object)->id)) bitset_add(changed, (*object)->id);
    IR_FOR_ROUTINES (routine, program)
        if (routine->context == context && !routine->is_library) bitset_union(changed, routine->writes);
}

static bool users_pointers_reach(const IrProgram *program, Bitset objects) {
    ARRAY_FOR (object, &program->objects)
        if ((*object)->escapes && may_be_users(*object) && bitset_has(objects, (*object)->id)) return true;
    return false;
}

static bool pointers_reach_registers(const IrProgram *program) {
    ARRAY_FOR (each, &program->objects) {
        const IrObject *object = *each;
        if (object->storage == IR_HARDWARE && object->escapes && object->address < REGISTERS_END &&
            object->address + object->size > REGISTERS_START)
            return true;
    }
    return program->casts_to_registers;
}

/* The library's pointers lead to memory, and its timing depends on their staying quick. */
static void mark_pointers(IrRoutine *routine) {
    if (routine->is_library) return;
    IR_FOR_BLOCKS (block, routine)
        for (IrValue *value = block->first; value; value = value->next)
            if (ir_is_access(value) && !value->object) value->is_volatile = value->may_be_register = true;
}

void opt_mark_shared(Optimizer *optimizer, Arena scratch) {
    IrProgram *program = optimizer->program;
    /* What may change, or be looked at, between two instructions of the context at hand. */
    Bitset changed = bitset_create(&scratch, program->object_count),
           seen = bitset_create(&scratch, program->object_count);
    ARRAY_FOR (object, &program->objects)
        if ((*object)->storage == IR_HARDWARE) bitset_add(changed, (*object)->id);
    for (unsigned context = IR_CONTEXT_COUNT; context-- > 0;) {
        bitset_union(seen, changed);
        bool is_users_target_changed = users_pointers_reach(program, changed);
        IR_FOR_ROUTINES (routine, program) {
            if (routine->context != context) continue;
            IR_FOR_BLOCKS (block, routine)
                for (IrValue *value = block->first; value; value = value->next) {
                    if (value->op == IR_LOAD && !value->object && !routine->is_library)
                        value->is_volatile |= is_users_target_changed;
                    else if (ir_is_access(value))
                        value->is_volatile |= is_among(program, value->op == IR_LOAD ? changed : seen, value->object);
                    if (value->op == IR_MOVE || value->op == IR_FILL)
                        value->is_volatile = is_among(program, seen, memory_pointee(value->args[0]));
                    if (value->op == IR_MOVE)
                        value->is_volatile |= is_among(program, changed, memory_pointee(value->args[1]));
                }
        }
        if (!program->entries[context]) continue;
        add_changes(program, context, changed);
        bitset_union(seen, program->entries[context]->reads);
    }
    if (pointers_reach_registers(program))
        IR_FOR_ROUTINES (routine, program) mark_pointers(routine);
    optimizer->knows_sharing = true;
}
