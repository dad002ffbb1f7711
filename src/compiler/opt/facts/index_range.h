/* The indexes that keep a direct access inside its object. Any other is undefined, so they are as good as known. */
#pragma once

#include "base/numbers.h"
#include "compiler/opt/facts/facts.h"

/* Of k, as ops.def names it. Any 16-bit index can name an element of a very large object. */
static inline Range index_range_allowed(const IrValue *access) {
    if (access->object->size / access->scale > INT16_MAX) return (Range){-0x10000, 0x1FFFF};
    return (Range){
        -floor_divide(access->offset, access->scale),
        floor_divide((int64_t)access->object->size - ir_access_bytes(access) - access->offset, access->scale)};
}

/* What is known of a 16-bit index tells of k only if the allowed ones all read one way: as signed, or as unsigned. */
static inline Range index_range(const IrValue *access, Fact index) {
    Range range = index_range_allowed(access), allowed = range;
    bool is_byte = ir_index(access)->width == 8;
    if (is_byte || range_within(allowed, 0, UINT16_MAX))
        range = (Range){MAX(range.low, index.as_unsigned.low), MIN(range.high, index.as_unsigned.high)};
    if (!is_byte && range_within(allowed, INT16_MIN, INT16_MAX))
        range = (Range){MAX(range.low, index.as_signed.low), MIN(range.high, index.as_signed.high)};
    return range;
}
