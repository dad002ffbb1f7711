#include "compiler/opt/analysis/memory.h"

#include "base/numbers.h"

enum { LONGEST_PATH_VALUES = 400, LONGEST_PATH_BLOCKS = 48, DEEPEST_POINTER = 6 };

static IrObject *pointee_within(const IrValue *pointer, unsigned depth) {
    if (pointer->op == IR_ADDRESS) return pointer->object;
    if (pointer->op == IR_CONFINE) return pointee_within(pointer->args[0], depth);
    if (pointer->op != IR_ADD || depth == DEEPEST_POINTER) return NULL;
    IrObject *left = pointee_within(pointer->args[0], depth + 1);
    return left ? left : pointee_within(pointer->args[1], depth + 1);
}

IrObject *memory_pointee(const IrValue *pointer) { return pointee_within(pointer, 0); }

bool memory_touches(const IrValue *value) {
    return value->op == IR_LOAD || (ir_has(value, IR_TRAIT_EFFECT) && !ir_has(value, IR_TRAIT_TERMINATES));
}

static bool reaches(const IrObject *known, const IrObject *object) { return known ? known == object : object->escapes; }

static bool may_touch_object(const IrValue *value, const IrObject *object, bool is_write) {
    if (is_write && object->storage == IR_ROM) return false;
    switch (value->op) {
    case IR_LOAD: return !is_write && reaches(value->object, object);
    case IR_STORE: return is_write && reaches(value->object, object);
    case IR_MOVE: return reaches(memory_pointee(value->args[!is_write]), object);
    case IR_FILL: return is_write && reaches(memory_pointee(value->args[0]), object);
    case IR_CALL:
        return object->storage == IR_SLOT ||
               bitset_has(is_write ? value->callee->writes : value->callee->reads, object->id);
    case IR_OBSERVE: return !is_write && (value->object ? value->object == object : object->is_observed);
    case IR_ASSEMBLY:
        ARRAY_FOR (line, &value->assembly->lines)
            if (line->object == object ||
                (line->routine && bitset_has(is_write ? line->routine->writes : line->routine->reads, object->id)))
                return true;
        return object->escapes || object->storage == IR_SLOT;
    default: return false;
    }
}

bool memory_may_read_object(const IrValue *value, const IrObject *object) {
    return may_touch_object(value, object, false);
}
bool memory_may_write_object(const IrValue *value, const IrObject *object) {
    return may_touch_object(value, object, true);
}

static bool same_base(const IrValue *first, const IrValue *second) {
    uint32_t count = first->arg_count - (first->op == IR_STORE);
    if (count != second->arg_count - (second->op == IR_STORE)) return false;
    for (uint32_t i = 1; i < count; i++)
        if (ir_address_args(first)[i] != ir_address_args(second)[i]) return false;
    return count > 1 || first->object == second->object;
}

static bool has_exact_index(const IrValue *access) {
    return ir_is_constant(ir_index(access)) && ir_index(access)->width == 8;
}

int64_t memory_extent_within(const IrFootprint *footprint, uint32_t period) {
    int64_t extent = 0;
    for (unsigned i = 0; i < footprint->step_count; i++) {
        if (period && footprint->sizes[i] % period == 0) continue;
        if (!footprint->counts[i]) return INT32_MAX;
        extent += (int64_t)footprint->sizes[i] * (footprint->counts[i] - 1);
    }
    return extent;
}

IrFootprint memory_footprint(const IrValue *access) {
    if (ir_is_fixed(access)) return (IrFootprint){.first = access->offset, .bytes = ir_access_bytes(access)};
    return access->footprint ? *access->footprint
                             : (IrFootprint){access->offset, {access->scale}, {0}, 1, ir_access_bytes(access)};
}

static bool footprints_are_apart(const IrValue *first, const IrValue *second) {
    if (ir_is_indirect(first) || (!first->footprint && !second->footprint)) return false;
    IrFootprint a = memory_footprint(first), b = memory_footprint(second);
    for (unsigned i = 0; i <= a.step_count + b.step_count; i++) {
        uint32_t period = !i ? 0 : i <= a.step_count ? a.sizes[i - 1] : b.sizes[i - 1 - a.step_count];
        int64_t a_bytes = memory_extent_within(&a, period), b_bytes = memory_extent_within(&b, period),
                gap = b.first - a.first;
        if (a_bytes == INT32_MAX || b_bytes == INT32_MAX) continue;
        a_bytes += a.bytes;
        b_bytes += b.bytes;
        if (period ? floor_modulo(gap, period) >= a_bytes && period - floor_modulo(gap, period) >= b_bytes
                   : gap >= a_bytes || -gap >= b_bytes)
            return true;
    }
    return false;
}

static bool may_alias(const IrValue *first, const IrValue *second) {
    if (first->object && second->object && first->object != second->object) return false;
    if (!first->object != !second->object) return (first->object ? first : second)->object->escapes;
    if (!same_base(first, second)) return true;
    if (first->object && first->object->size <= INT16_MAX && footprints_are_apart(first, second)) return false;
    /* The distance between them is known, or known modulo the strides. */
    int64_t distance = (int64_t)second->offset - first->offset;
    uint32_t period = 0;
    if (ir_index(first) != ir_index(second) || first->scale != second->scale) {
        if (has_exact_index(first))
            distance -= (int64_t)ir_index(first)->constant * first->scale;
        else
            period = first->scale;
        if (has_exact_index(second))
            distance += (int64_t)ir_index(second)->constant * second->scale;
        else
            period = greatest_common_divisor(period, second->scale);
    }
    if (!period) distance = ir_signed((uint32_t)distance, 16);
    if (!period) return distance < ir_access_bytes(first) && -distance < ir_access_bytes(second);
    distance = floor_modulo(distance, period);
    return distance < ir_access_bytes(first) || period - distance < ir_access_bytes(second);
}

static bool may_touch(const IrValue *value, const IrValue *access, bool is_write) {
    if (ir_is_access(value))
        return is_write == (value->op == IR_STORE) && may_alias(value, access) &&
               !(is_write && access->object && access->object->storage == IR_ROM);
    if (access->object) return may_touch_object(value, access->object, is_write);
    return memory_touches(value) && (!is_write || value->op != IR_OBSERVE);
}

bool memory_may_read(const IrValue *value, const IrValue *access) { return may_touch(value, access, false); }
bool memory_may_write(const IrValue *value, const IrValue *access) { return may_touch(value, access, true); }

static bool may_be_local(const IrObject *object) { return !object || object->storage == IR_LOCAL; }

bool memory_blocks_motion(const IrValue *value, const IrValue *access) {
    if (!memory_touches(value)) return false;
    if (access->is_volatile && (value->is_volatile || !ir_is_access(value))) return true;
    if (memory_may_write(value, access) || (access->op == IR_STORE && memory_may_read(value, access))) return true;
    if (!may_be_local(access->object) || (value->op == IR_LOAD && access->op == IR_LOAD)) return false;
    if (!ir_is_access(value)) return true;
    return may_be_local(value->object) && (value->object != access->object) &&
           (!value->object || !access->object || value->object->owner != access->object->owner);
}

bool memory_same_place(const IrValue *first, const IrValue *second) {
    return same_base(first, second) && first->offset == second->offset && ir_index(first) == ir_index(second) &&
           (first->scale == second->scale || ir_is(ir_index(first), 0)) &&
           ir_access_bytes(first) == ir_access_bytes(second);
}

bool memory_path_is_clear(const IrValue *first, const IrValue *last, bool (*stops)(const IrValue *, const IrValue *),
                          const IrValue *access) {
    const IrBlock *blocks[LONGEST_PATH_BLOCKS];
    uint32_t count = 0, done = 0, steps = 0;
    const IrBlock *block = last->block;
    for (const IrValue *value = last->previous;; value = (block = blocks[done++])->last) {
        for (; value && value != first; value = value->previous)
            if (++steps > LONGEST_PATH_VALUES || stops(value, access)) return false;
        for (uint32_t i = 0; !value && i < block->predecessors.count; i++) {
            uint32_t at = 0;
            while (at < count && blocks[at] != block->predecessors.items[i]) at++;
            if (at == LONGEST_PATH_BLOCKS) return false;
            if (at == count) blocks[count++] = block->predecessors.items[i];
        }
        if (done == count) return true;
    }
}
