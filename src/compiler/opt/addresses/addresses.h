/* What the files of opt_legalize_addresses share. Each kind of access is planned for a whole routine and only then
 * rewritten, so that neighbours such as A[Y, X - 1] and A[Y + 1, X] can share an index or a pointer. */
#pragma once

#include "compiler/opt/facts/linear.h"
#include "compiler/opt/passes.h"

typedef struct {
    Optimizer *optimizer;
    IrRoutine *routine;
    Facts facts;
    Arena *arena;
} Addresser;

/* In bytes from the access's offset. */
Range address_reach(const Addresser *addresser, const IrValue *access);

/* For direct accesses whose reach is at most 256 bytes. */
void address_by_index(const Addresser *addresser, IrValues accesses);
/* For the other direct ones, and for those through pointers. */
void address_by_pointer(const Addresser *addresser, IrValues accesses);

/* The address of byte `row * size + offset` of the object, read from a table; or NULL if no table pays. The row is a
 * byte, and at least `first_row`. */
IrValue *address_of_row(Optimizer *optimizer, IrBuilder *builder, IrObject *object, IrValue *row, int64_t first_row,
                        uint32_t size, int32_t offset, float frequency);
