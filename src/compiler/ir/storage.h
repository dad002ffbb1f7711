/* Where the bytes of a declared variable are, once the optimiser has pooled, cut up, split or narrowed it. For
 * debuggers. */
#pragma once

#include "compiler/ir/ir.h"

typedef enum {
    IR_BYTE_STORED,
    IR_BYTE_ZERO, /* A high byte that is always 0, and is not kept. */
    IR_BYTE_SIGN, /* A high byte that is not kept: 255 if the byte before it is 128 or more, and otherwise 0. */
} IrByteKind;

/* Pointers that are kept as the number of an element. Number 0 is nil, and any other stands for the address of byte
 * `offset + number * stride` of `target`. If that is in a pool, it may be another member's. */
typedef struct {
    uint32_t place, period; /* They lie at `place` and every `period` bytes on, or only there if that is 0. */
    IrObject *target;
    int32_t offset;
    uint32_t stride;
    bool may_be_nil; /* Otherwise number 0 is an element too. */
} IrNumberedPointers;

/* Of every `period` bytes of a variable, the `length` from `start` on have become an element of `object`. */
typedef struct {
    uint32_t period, start, length;
    IrObject *object;
} IrPiece;

typedef struct IrStorageChanges {
    uint8_t *byte_kinds; /* An IrByteKind for each byte before splitting, or NULL. */
    ARRAY(IrNumberedPointers) pointers;
    /* A variable that has become part of a pool, or is cut into pieces, leaves the program's list of objects. It is
     * found in the `members` of the pool, or of its first piece. */
    IrObject *pool;
    uint32_t pool_offset;
    ARRAY(IrPiece) pieces; /* The first that has a byte holds it. */
    IrObjects members;
    IrObjects planes; /* Byte i is byte i / count of plane i % count. The first plane is the object itself. */
} IrStorageChanges;

IrStorageChanges *ir_storage_changes(IrProgram *program, IrObject *object);

/* The object has an address only if it `is_used`. */
typedef struct {
    IrByteKind kind;
    const IrObject *object;
    uint32_t offset;
} IrBytePlace;

/* `offset` counts in the variable as it was declared. */
IrBytePlace ir_locate_byte(const IrObject *variable, uint32_t offset);
