/* The indexes that keep a direct access inside its object. Any other is undefined, so they are as good as known. */
#pragma once

#include "base/numbers.h"
#include "compiler/opt/analysis/facts.h"

static inline Range index_range_allowed(const IrValue *access) {
    return (Range){
        -floor_divide(access->offset, access->scale),
        floor_divide((int64_t)access->object->size - ir_access_bytes(access) - access->offset, access->scale)};
}

/* A 16-bit index counts as signed, so what is known of it tells nothing in an object that goes beyond that. */
static inline Range index_range(const IrValue *access, Fact index) {
    Range allowed = index_range_allowed(access),
          known = ir_index(access)->width == 8 ? index.as_unsigned : index.as_signed;
    if (ir_index(access)->width > 8 && allowed.high > INT16_MAX) return allowed;
    return (Range){MAX(allowed.low, known.low), MIN(allowed.high, known.high)};
}
