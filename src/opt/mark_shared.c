/* Accesses that an interrupt can tell apart become volatile. */
#include "opt/memory.h"
#include "opt/passes.h"

static bool is_among(const IrProgram *program, Bitset objects, const IrObject *object) {
    return object ? bitset_has(objects, object->id) : bitset_intersects(objects, program->escaped_objects);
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
        IR_FOR_ROUTINES (routine, program) {
            if (routine->context != context) continue;
            IR_FOR_BLOCKS (block, routine)
                for (IrValue *value = block->first; value; value = value->next) {
                    if (ir_is_access(value))
                        value->is_volatile |= is_among(program, value->op == IR_LOAD ? changed : seen, value->object);
                    if (value->op == IR_MOVE || value->op == IR_FILL)
                        value->is_volatile = is_among(program, seen, memory_pointee(value->args[0]));
                    if (value->op == IR_MOVE)
                        value->is_volatile |= is_among(program, changed, memory_pointee(value->args[1]));
                }
        }
        if (!program->entries[context]) continue;
        bitset_union(changed, program->entries[context]->writes);
        bitset_union(seen, program->entries[context]->reads);
    }
    optimizer->knows_sharing = true;
}
