/* Local rules for loads and stores: address arithmetic becomes an object, an offset and a scaled index.
 *
 *     load (&Ships + stride(I + 1, 6) + 4)      ->      load Ships, offset 10, index I, scale 6
 *
 * Sums and products wrap at 16 bits, so they can be rearranged freely within an index. The scale is another matter,
 * since later passes divide by it (see ops.def). It comes only from strides, which cannot wrap in an address that is
 * used, and from products of bytes that are too small to wrap. In `T[Seed * 75]` the 75 stays in the index. */
#include <stdlib.h>

#include "base/numbers.h"
#include "compiler/ir/edit.h"
#include "compiler/ir/flow.h"
#include "compiler/opt/facts/linear.h"
#include "compiler/opt/scalar/simplify.h"

enum { DEEPEST_SUM = 12 };

/* The object's address, if there is one, plus `rest`, whose terms are whole strides or plain numbers of bytes. */
typedef struct {
    IrObject *object;
    Linear rest;
    const IrValue *confinement;
} Address;

static void add_to_address(Address *address, IrValue *value, int32_t sign, unsigned depth) {
    IrValue **args = value->args;
    bool goes_on = depth < DEEPEST_SUM && !address->rest.is_too_long;
    if (value->op == IR_ADDRESS && sign > 0 && !address->object) {
        address->object = value->object;
        address->rest.constant += value->offset;
    } else if (ir_is_constant(value)) {
        linear_add(&address->rest, value, sign);
    } else if (goes_on && value->op == IR_CONFINE && sign > 0) {
        add_to_address(address, args[0], sign, depth + 1);
        address->confinement = value;
    } else if (goes_on && (value->op == IR_ADD || value->op == IR_SUB)) {
        add_to_address(address, args[0], sign, depth + 1);
        add_to_address(address, args[1], value->op == IR_ADD ? sign : -sign, depth + 1);
    } else if (goes_on && (value->op == IR_TRUNC || value->op == IR_ZEXT || value->op == IR_SEXT) &&
               args[0]->width >= 16) {
        add_to_address(address, args[0], sign, depth + 1);
    } else {
        linear_add_whole(&address->rest, value, sign);
    }
}

static IrValue *build_sum(Simplifier *simplifier, const Linear *sum, uint32_t divisor) {
    IrValue *total = ir_constant(simplifier->builder.routine, 16, 0);
    /* What the loop does not change is summed first, so that it can leave the loop. */
    const IrLoop *loop = simplifier->builder.block->loop;
    for (unsigned round = 0; round < 4; round++)
        for (unsigned i = 0; i < sum->term_count; i++) {
            int sign = round % 2 ? -1 : 1;
            const IrValue *source = sum->terms[i].value;
            while (source->op == IR_ZEXT || source->op == IR_SEXT || source->op == IR_TRUNC) source = source->args[0];
            if (sum->terms[i].factor * sign <= 0 || (loop && ir_is_invariant(loop, source)) != (round < 2)) continue;
            IrValue *term =
                simplify_with_constant(simplifier, IR_MUL, simplify_resize(simplifier, sum->terms[i].value, 16, false),
                                       (uint32_t)abs(sum->terms[i].factor) / divisor);
            total = simplify_make(simplifier, sign > 0 ? IR_ADD : IR_SUB, 16, total, term);
        }
    return total;
}

/* By how much the terms can be divided without knowing more of them than their widths. */
static uint32_t factor_that_cannot_wrap(const Linear *sum, const IrValue *access) {
    int64_t reach = access->object->size / access->scale;
    for (unsigned i = 0; i < sum->term_count; i++) {
        const IrValue *value = sum->terms[i].value;
        if (value->width > 8 && (value->op != IR_SEXT || value->args[0]->width > 8)) return 1;
        reach += 255 * abs(sum->terms[i].factor);
    }
    uint32_t factor = MAX(linear_common_factor(sum), 1u);
    return reach <= INT16_MAX && (uint64_t)factor * access->scale <= INT16_MAX ? factor : 1;
}

/* Moves the index's constant to the offset, and its common factor to the scale. */
static IrValue *set_index(Simplifier *simplifier, IrValue *access, const Linear *index) {
    uint32_t factor = factor_that_cannot_wrap(index, access);
    ir_step_offset(access, index->constant);
    access->scale *= factor;
    ir_address_args(access)[0] = build_sum(simplifier, index, factor);
    return access;
}

/* Within a row of at most 256 elements, the low byte of a subscript says all. */
static void add_short_subscript(Simplifier *simplifier, Linear *index, const IrValue *stride, int32_t factor,
                                uint32_t scale) {
    IrValue *subscript = stride->args[0];
    Linear parts = {0};
    linear_add(&parts, subscript, 1);
    if (parts.is_too_long) parts = (Linear){.terms = {{subscript, 1}}, .term_count = 1};
    bool is_byte = parts.term_count == 1 && parts.terms[0].factor == 1 && parts.terms[0].value->width == 8;
    int32_t last = (int32_t)stride->args[2]->constant - 1;
    if (is_byte || (parts.constant <= 0 && last - parts.constant <= 255)) {
        last -= parts.constant;
        linear_add(index, ir_constant(simplifier->builder.routine, 16, (uint32_t)parts.constant), factor);
        subscript = build_sum(simplifier, &parts, 1);
    }
    subscript = simplify_resize(simplifier, subscript, 8, false);
    /* The mask changes nothing, but shows that a whole row of wider elements is within reach of Y. */
    uint32_t size = stride->args[1]->constant, mask = ir_mask(bit_length((uint32_t)MAX(last, 0)));
    if (size > 1 && (mask + 1) * size <= 256 && size == scale)
        subscript = simplify_with_constant(simplifier, IR_AND, subscript, mask);
    linear_add(index, subscript, factor);
}

static uint32_t term_size(LinearTerm term) { return term.value->op == IR_STRIDE ? term.value->args[1]->constant : 1; }

static const IrFootprint *footprint_of(Simplifier *simplifier, const Address *address, unsigned bytes) {
    Address start = {0};
    if (address->confinement) add_to_address(&start, address->confinement->args[0], 1, 0);
    bool is_confined = start.object && !start.rest.is_too_long && start.rest.term_count < IR_FOOTPRINT_STEPS &&
                       start.rest.term_count != address->rest.term_count;
    IrFootprint footprint;
    if (!address->rest.term_count || !linear_footprint(is_confined ? &start.rest : &address->rest, bytes, &footprint))
        return NULL;
    if (is_confined) {
        footprint.sizes[footprint.step_count] = 1;
        footprint.counts[footprint.step_count++] = MAX(address->confinement->args[1]->constant, bytes) - bytes + 1;
    }
    return arena_copy(simplifier->builder.routine->program->arena, &footprint, 1, sizeof footprint);
}

static IrValue *make_direct(Simplifier *simplifier, IrValue *access, const Address *address) {
    const Linear *rest = &address->rest;
    uint32_t scale = 0;
    for (unsigned i = 0; i < rest->term_count; i++) scale = greatest_common_divisor(scale, term_size(rest->terms[i]));
    scale = MAX(scale, 1u);
    Linear index = {0};
    for (unsigned i = 0; i < rest->term_count; i++) {
        IrValue *value = rest->terms[i].value;
        int32_t factor = rest->terms[i].factor * (int32_t)(term_size(rest->terms[i]) / scale);
        if (value->op == IR_STRIDE && ir_stride_is_short(value) && address->object->size / scale > 256)
            add_short_subscript(simplifier, &index, value, factor, scale);
        else
            linear_add(&index, value->op == IR_STRIDE ? value->args[0] : value, factor);
    }
    if (index.is_too_long) return NULL;
    access->object = address->object;
    access->offset = ir_signed((uint32_t)rest->constant, 16);
    access->scale = scale;
    access->footprint = footprint_of(simplifier, address, ir_access_bytes(access));
    access->is_volatile |= address->object->storage == IR_HARDWARE;
    access->arg_count = access->op == IR_STORE ? 2 : 1;
    return set_index(simplifier, access, &index);
}

static IrValue *simplify_pointer(Simplifier *simplifier, IrValue *access) {
    IrValue **args = ir_address_args(access);
    if (access->object || access->is_legal || args[1]->width != 16 || !ir_is(args[0], 0)) return NULL;
    Address address = {.rest.constant = access->offset};
    add_to_address(&address, args[1], 1, 0);
    if (address.rest.is_too_long) return NULL;
    if (!address.object && !address.rest.term_count) {
        address.object = ir_object_create(simplifier->builder.routine->program, "address", IR_HARDWARE,
                                          ir_access_bytes(access), (Span){0});
        address.object->address = (uint16_t)address.rest.constant;
        address.rest.constant = 0;
    }
    if (address.object) return make_direct(simplifier, access, &address);
    if (args[1]->op != IR_ADD || !ir_is_constant(args[1]->args[1])) return NULL;
    access->offset = ir_signed((uint32_t)access->offset + args[1]->args[1]->constant, 16);
    args[1] = args[1]->args[0];
    return access;
}

static IrValue *read_table(Simplifier *simplifier, const IrValue *load) {
    const IrObject *table = load->object;
    uint32_t size = ir_access_bytes(load), start = (uint32_t)load->offset, bits = 0;
    if (table->storage != IR_ROM || !table->data || load->offset < 0 || start + size > table->size) return NULL;
    ARRAY_FOR (relocation, &table->relocations) {
        if (relocation->offset >= start + size || relocation->offset + 1 + !relocation->part <= start) continue;
        if (relocation->part)
            return ir_address_byte(simplifier->builder.routine, relocation->target, relocation->addend,
                                   relocation->part == IR_HIGH_HALF);
        return relocation->offset == start && size == 2
                   ? ir_address(simplifier->builder.routine, relocation->target, relocation->addend)
                   : NULL;
    }
    for (uint32_t i = 0; i < size; i++) bits |= (uint32_t)table->data[start + i] << 8 * i;
    return ir_constant(simplifier->builder.routine, load->width, bits);
}

IrValue *simplify_access(Simplifier *simplifier, IrValue *access) {
    if (ir_is_indirect(access)) return simplify_pointer(simplifier, access);
    IrValue **index = ir_address_args(access), *zero = ir_constant(simplifier->builder.routine, 8, 0);
    if (*index == zero && access->scale == 1) return access->op == IR_LOAD ? read_table(simplifier, access) : NULL;
    if (ir_is_constant(*index)) {
        access->offset = ir_signed((uint32_t)access->offset + (*index)->constant * access->scale, 16);
        access->scale = 1;
        access->footprint = NULL;
        *index = zero;
        return access;
    }
    if ((*index)->width == 8) return NULL;
    if ((*index)->op == IR_ZEXT) {
        *index = simplify_resize(simplifier, (*index)->args[0], 8, false);
        return access;
    }
    Linear sum = {0};
    linear_add(&sum, *index, 1);
    bool is_same = !sum.constant && factor_that_cannot_wrap(&sum, access) == 1;
    return sum.is_too_long || is_same ? NULL : set_index(simplifier, access, &sum);
}
