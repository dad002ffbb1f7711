/* Leaves only the addresses that the 6502 has: an object plus a byte, or a pointer plus a byte. */
#include "compiler/ir/edit.h"
#include "compiler/ir/flow.h"
#include "compiler/opt/addresses/addresses.h"
#include "compiler/opt/facts/index_range.h"

Range address_reach(const Addresser *addresser, const IrValue *access) {
    Range range = index_range(access, facts_at(&addresser->facts, ir_index(access), access->block));
    return (Range){range.low * access->scale, range.high * access->scale};
}

/* An indexed store first reads its target, which the PPU's registers notice. */
static bool may_store_to_registers(const IrValue *access) {
    if (!ir_stores_to_hardware(access) || ir_access_bytes(access) > 1) return false;
    return ir_is_indirect(access) ||
           (access->object->address < 0x4000 && access->object->address + access->object->size > 0x2000);
}

static void address_without_index(IrRoutine *routine, IrValue *access) {
    IrBuilder builder = ir_builder_before(routine, access);
    IrValue *base = ir_is_indirect(access) ? ir_address_args(access)[1] : ir_address(routine, access->object, 0),
            *step =
                ir_binary_constant(&builder, IR_MUL, ir_resize(&builder, ir_index(access), 16, false), access->scale);
    ir_set_pointer(
        routine, access,
        ir_binary_constant(&builder, IR_ADD, ir_binary(&builder, IR_ADD, base, step), (uint32_t)access->offset),
        ir_constant(routine, 8, 0));
    access->offset = 0;
    access->scale = 1;
}

bool opt_legalize_addresses(Optimizer *optimizer, IrRoutine *routine, Arena scratch) {
    ir_estimate_frequencies(routine, scratch);
    IrValues accesses = {0}, indexed = {0}, pointed = {0};
    IR_FOR_BLOCKS (block, routine)
        for (IrValue *value = block->first; value; value = value->next)
            if (ir_is_access(value) && !ir_is_fixed(value)) ARRAY_PUSH(&scratch, &accesses, value);
    if (!accesses.count) return false;
    Addresser addresser = {optimizer, routine, facts_analyze(routine, &scratch), &scratch};
    ARRAY_FOR (each, &accesses) {
        IrValue *access = *each;
        access->is_legal = true;
        bool is_plain = ir_index(access)->width == 8 && access->scale == 1;
        if (may_store_to_registers(access)) {
            address_without_index(routine, access);
        } else if (!ir_is_indirect(access)) {
            Range reach = address_reach(&addresser, access);
            ARRAY_PUSH(&scratch, reach.high - reach.low <= 255 ? &indexed : &pointed, access);
        } else if (!is_plain || access->offset || ir_access_bytes(access) > 1 || ir_is(ir_index(access), 0)) {
            ARRAY_PUSH(&scratch, &pointed, access);
        }
    }
    address_by_index(&addresser, indexed);
    address_by_pointer(&addresser, pointed);
    return true;
}
