/* The strides that are left lead through pointers whose object is unknown. They become plain products.
 *
 *     stride(I, 4, 20)      ->      zext(trunc8(I)) * 4
 *
 * In an address that is used the subscript is below the count, so here its low byte is all of it. */
#include "compiler/ir/build.h"
#include "compiler/ir/edit.h"
#include "compiler/opt/passes.h"

static IrValue *product_for(IrBuilder *builder, const IrValue *stride) {
    IrValue *subscript = ir_resolved(stride->args[0]);
    uint32_t size = stride->args[1]->constant, count = stride->args[2]->constant;
    if (!ir_stride_is_short(stride)) return ir_binary_constant(builder, IR_MUL, subscript, size);
    subscript = ir_resize(builder, ir_resize(builder, subscript, 8, false), size * count <= 256 ? 8 : 16, false);
    return ir_resize(builder, ir_binary_constant(builder, IR_MUL, subscript, size), 16, false);
}

bool opt_expand_strides(Optimizer *optimizer, IrRoutine *routine, Arena scratch) {
    (void)optimizer, (void)scratch;
    bool changed = false;
    IR_FOR_BLOCKS (block, routine)
        IR_FOR_VALUES (value, block) {
            if (value->op != IR_STRIDE) continue;
            IrBuilder builder = ir_builder_before(routine, value);
            ir_replace(value, product_for(&builder, value));
            changed = true;
        }
    if (changed) ir_resolve_all(routine);
    return changed;
}
