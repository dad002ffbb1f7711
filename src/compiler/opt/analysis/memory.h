/* What may read or write what. */
#pragma once

#include "compiler/ir/ir.h"

/* Recomputes every object's is_used, is_read, escapes and is_pinned, then every routine's effects.
 * Routines must be sorted with callees first. */
void memory_analyze(IrProgram *program, Arena scratch);
/* Recomputes the effects of one routine, which is not recursive, after it has changed. */
void memory_update_effects(IrRoutine *routine);

/* The object that a pointer is known to point into, or NULL. */
IrObject *memory_pointee(const IrValue *pointer);

/* Of a direct access. */
IrFootprint memory_footprint(const IrValue *access);
/* How far past its first place it can begin, once whole periods are left out; INT32_MAX if there is no telling. A
 * period of 0 leaves out nothing. */
int64_t memory_extent_within(const IrFootprint *footprint, uint32_t period);

bool memory_touches(const IrValue *value);
bool memory_may_read_object(const IrValue *value, const IrObject *object);
bool memory_may_write_object(const IrValue *value, const IrObject *object);
/* Whether `value` may read or write the bytes of a load or store. */
bool memory_may_read(const IrValue *value, const IrValue *access);
bool memory_may_write(const IrValue *value, const IrValue *access);
/* The same for moving an access past `value`, where it also counts that locals share RAM and volatiles keep their
 * order. */
bool memory_blocks_motion(const IrValue *value, const IrValue *access);
bool memory_same_place(const IrValue *first, const IrValue *second);

/* Whether `stops` is false for all that can run between `first` and `last`, which `first` dominates.
 * It gives up, with false, on a long way. */
bool memory_path_is_clear(const IrValue *first, const IrValue *last,
                          bool (*stops)(const IrValue *value, const IrValue *access), const IrValue *access);

/* A local that no other routine can see. It holds nothing before or after a call. */
static inline bool object_is_private(const IrObject *object) {
    return object->storage == IR_LOCAL && !object->escapes && !object->is_captured;
}
