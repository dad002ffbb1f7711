/* Leaves only the addresses that the 6502 has: an object plus a byte, or a pointer plus a byte. */
#include "compiler/ir/edit.h"
#include "compiler/ir/flow.h"
#include "compiler/opt/facts/index_range.h"
#include "compiler/opt/legalize/helpers.h"

static void set_pointer(IrBuilder *builder, IrValue *access, IrValue *pointer, IrValue *index) {
    ir_set_pointer(builder->routine, access, pointer, index);
    access->offset = 0;
    access->scale = 1;
}

static IrValue *scaled_index(IrBuilder *builder, const IrValue *access, unsigned width) {
    return ir_binary_constant(builder, IR_MUL, ir_resize(builder, ir_index(access), width, false), access->scale);
}

/* Finds a term of the sum that can be Y, with room for the access's other bytes. */
static IrValue *take_byte_term(const Facts *facts, IrBuilder *builder, IrValue **sum, unsigned size) {
    if (!(*sum)->block) return NULL;
    if (facts_at(facts, *sum, builder->block).as_unsigned.high <= 256 - size) {
        IrValue *term = ir_resize(builder, *sum, 8, false);
        *sum = ir_constant(builder->routine, 16, 0);
        return term;
    }
    if ((*sum)->op != IR_ADD) return NULL;
    IrValue *terms[] = {(*sum)->args[0], (*sum)->args[1]};
    /* The term that changes in the loop, so that the pointer can be set outside it. */
    unsigned first = !builder->block->loop || !ir_is_invariant(builder->block->loop, terms[1]);
    for (unsigned i = 0; i < 2; i++) {
        IrValue *term = take_byte_term(facts, builder, &terms[first ^ i], size);
        if (!term) continue;
        *sum = ir_binary(builder, IR_ADD, terms[0], terms[1]);
        return term;
    }
    return NULL;
}

static bool is_alone_in_its_loop(const IrValue *pointer, const IrValue *access) {
    const IrLoop *loop = access->block->loop;
    if (!loop || loop->has_inner_loop || pointer->op != IR_PHI || pointer->block != loop->header) return false;
    ARRAY_FOR (block, &loop->blocks)
        for (const IrValue *value = (*block)->first; value; value = value->next)
            if (value->op == IR_CALL ||
                (ir_is_access(value) && value != access && (ir_is_indirect(value) || ir_index(value)->width > 8)))
                return false;
    return true;
}

static void legalize_indirect(const Facts *facts, IrBuilder *builder, IrValue *access) {
    IrValue *pointer = ir_address_args(access)[1], *index = ir_index(access);
    unsigned size = ir_access_bytes(access);
    if (ir_stores_to_hardware(access) && size == 1) {
        set_pointer(builder, access,
                    ir_binary_constant(builder, IR_ADD,
                                       ir_binary(builder, IR_ADD, pointer, scaled_index(builder, access, 16)),
                                       (uint32_t)access->offset),
                    ir_constant(builder->routine, 8, 0));
        return;
    }
    if (index->width == 8 && access->scale == 1 && !access->offset && size == 1 && !ir_is(index, 0)) return;
    pointer = ir_binary(builder, IR_ADD, pointer, scaled_index(builder, access, 16));
    int32_t offset = access->offset;
    if (!offset && size == 1 && is_alone_in_its_loop(pointer, access)) {
        /* The low byte walks in Y, which is quicker than in memory. */
        set_pointer(builder, access, ir_binary_constant(builder, IR_AND, pointer, 0xFF00),
                    ir_resize(builder, pointer, 8, false));
        return;
    }
    if (!(index = take_byte_term(facts, builder, &pointer, size))) {
        bool fits = offset >= 0 && offset <= 256 - (int32_t)size;
        index = ir_constant(builder->routine, 8, fits ? (uint32_t)offset : 0);
        offset = fits ? 0 : offset;
    }
    set_pointer(builder, access, ir_binary_constant(builder, IR_ADD, pointer, (uint32_t)offset), index);
}

static void legalize_direct(const Facts *facts, IrBuilder *builder, IrValue *access) {
    IrObject *object = access->object;
    Range range = index_range(access, facts_at(facts, ir_index(access), builder->block));
    range = (Range){range.low * access->scale, range.high * access->scale};
    if (ir_index(access)->width == 8 && access->scale == 1) return;
    if (range.high - range.low <= 255) {
        int32_t rebase = range_within(range, 0, 255) ? 0 : (int32_t)range.low;
        ir_address_args(access)[0] =
            ir_binary_constant(builder, IR_SUB, scaled_index(builder, access, 8), (uint32_t)rebase);
        access->offset += rebase;
        access->scale = 1;
        return;
    }
    object->is_only_indexed = !object->escapes;
    unsigned size = ir_access_bytes(access);
    IrValue *sum = scaled_index(builder, access, 16), *index = take_byte_term(facts, builder, &sum, size);
    int32_t offset = access->offset;
    if (!index && size == 1 && access->scale == 1) {
        /* With the low byte in Y, the CPU does half of the addition. */
        index = ir_resize(builder, sum, 8, false);
        sum = ir_binary_constant(builder, IR_AND, sum, 0xFF00);
    } else if (!index) {
        /* The fields of a record share a pointer. */
        uint32_t field = (uint32_t)floor_modulo(offset, access->scale);
        index = ir_constant(builder->routine, 8, field + size <= 256 ? field : 0);
        offset -= (int32_t)index->constant;
    }
    set_pointer(builder, access, ir_binary(builder, IR_ADD, sum, ir_address(builder->routine, object, offset)), index);
}

/* These become stores through a pointer, since an index is not safe for the PPU's registers. */
static bool stores_to_registers(const IrValue *access) {
    return access->op == IR_STORE && !ir_is_indirect(access) && access->object->storage == IR_HARDWARE &&
           ir_access_bytes(access) == 1 && access->object->address < 0x4000 &&
           access->object->address + access->object->size > 0x2000;
}

bool opt_legalize_addresses(Optimizer *optimizer, IrRoutine *routine, Arena scratch) {
    (void)optimizer;
    Facts facts = facts_analyze(routine, &scratch);
    IR_FOR_BLOCKS (block, routine)
        IR_FOR_VALUES (value, block) {
            if (!ir_is_access(value) || ir_is_fixed(value)) continue;
            IrBuilder builder = ir_builder_before(routine, value);
            if (stores_to_registers(value))
                ir_set_pointer(routine, value, ir_address(routine, value->object, 0), ir_index(value));
            (ir_is_indirect(value) ? legalize_indirect : legalize_direct)(&facts, &builder, value);
            value->is_legal = true;
        }
    return true;
}
