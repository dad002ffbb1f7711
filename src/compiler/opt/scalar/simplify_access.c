/* Local rules for loads and stores: address arithmetic becomes an object, an offset and a scaled index. */
#include <stdlib.h>

#include "base/numbers.h"
#include "compiler/ir/edit.h"
#include "compiler/ir/flow.h"
#include "compiler/opt/scalar/simplify.h"

enum { MOST_TERMS = 6, DEEPEST_SUM = 12, LARGEST_EXACT_OFFSET = 0x4000 };

/* object + constant + the sum of the terms, modulo 65536. */
typedef struct {
    IrObject *object;
    uint32_t constant;
    struct {
        IrValue *value;
        int32_t factor;
    } terms[MOST_TERMS];
    unsigned term_count;
    int64_t magnitude; /* Of the parts of the constant, before any wrapped. */
    bool has_failed;
} Sum;

static void add_constant(Sum *sum, uint32_t bits, uint32_t factor) {
    sum->constant += bits * factor;
    sum->magnitude += llabs((int64_t)ir_signed(bits, 16) * ir_signed(factor, 16));
}

/* Passes take an offset as exact, and divide it by the scale. So a constant that may have wrapped stays in the index.
 */
static bool may_have_wrapped(const Sum *sum) { return sum->term_count && sum->magnitude >= LARGEST_EXACT_OFFSET; }

static void add_term(Sum *sum, IrValue *value, uint32_t factor) {
    unsigned at = 0;
    while (at < sum->term_count && sum->terms[at].value != value) at++;
    if (at == MOST_TERMS) {
        sum->has_failed = true;
        return;
    }
    if (at == sum->term_count) sum->terms[sum->term_count++].value = value;
    sum->terms[at].factor = ir_signed((uint32_t)sum->terms[at].factor + factor, 16);
}

/* Only the low 16 bits of `value` count, and it has at least that many. */
static void add_value(Sum *sum, IrValue *value, uint32_t factor, unsigned depth) {
    IrValue **args = value->args;
    if (value->keeps_index && value->op == IR_ADD) sum->magnitude += LARGEST_EXACT_OFFSET;
    bool goes_on = depth < DEEPEST_SUM && !sum->has_failed;
    if (ir_is_constant(value)) {
        add_constant(sum, value->constant, factor);
    } else if (value->op == IR_ADDRESS && factor == 1 && !sum->object) {
        sum->object = value->object;
        add_constant(sum, (uint32_t)value->offset, 1);
    } else if (goes_on && (value->op == IR_ADD || value->op == IR_SUB)) {
        add_value(sum, args[0], factor, depth + 1);
        add_value(sum, args[1], value->op == IR_ADD ? factor : 0 - factor, depth + 1);
    } else if (goes_on && (value->op == IR_MUL || value->op == IR_SHL) && ir_is_constant(args[1])) {
        add_value(sum, args[0],
                  value->op == IR_MUL ? factor * args[1]->constant : factor << MIN(args[1]->constant, 16u), depth + 1);
    } else if (goes_on && (value->op == IR_TRUNC || value->op == IR_ZEXT || value->op == IR_SEXT) &&
               args[0]->width >= 16) {
        add_value(sum, args[0], factor, depth + 1);
    } else {
        add_term(sum, value, factor);
    }
}

static uint32_t common_factor(const Sum *sum) {
    uint32_t factor = 0;
    for (unsigned i = 0; i < sum->term_count; i++)
        factor = greatest_common_divisor(factor, (uint32_t)abs(sum->terms[i].factor));
    return factor;
}

static IrValue *build_index(Simplifier *simplifier, const Sum *sum, uint32_t scale) {
    IrValue *index = ir_constant(simplifier->builder.routine, 16, 0);
    /* What the loop does not change is summed first, so that it can leave the loop. */
    const IrLoop *loop = simplifier->builder.block->loop;
    for (unsigned round = 0; round < 4; round++)
        for (unsigned i = 0; i < sum->term_count; i++) {
            int sign = round % 2 ? -1 : 1;
            const IrValue *source = sum->terms[i].value;
            while (source->op == IR_ZEXT || source->op == IR_SEXT) source = source->args[0];
            if (sum->terms[i].factor * sign <= 0 || (loop && ir_is_invariant(loop, source)) != (round < 2)) continue;
            IrValue *term =
                simplify_with_constant(simplifier, IR_MUL, simplify_resize(simplifier, sum->terms[i].value, 16, false),
                                       (uint32_t)abs(sum->terms[i].factor) / scale);
            index = simplify_make(simplifier, sign > 0 ? IR_ADD : IR_SUB, 16, index, term);
        }
    return index;
}

static IrValue *make_direct(Simplifier *simplifier, IrValue *access, const Sum *sum) {
    access->keeps_index = may_have_wrapped(sum);
    uint32_t kept = access->keeps_index ? sum->constant : 0;
    access->scale = access->keeps_index ? 1 : MAX(common_factor(sum), 1u);
    access->object = sum->object;
    access->offset = ir_signed(sum->constant - kept, 16);
    access->is_volatile |= sum->object->storage == IR_HARDWARE;
    access->arg_count = access->op == IR_STORE ? 2 : 1;
    IrValue *index = build_index(simplifier, sum, access->scale);
    ir_address_args(access)[0] = kept ? simplify_with_constant(simplifier, IR_ADD, index, kept) : index;
    return access;
}

static IrValue *simplify_pointer(Simplifier *simplifier, IrValue *access) {
    IrValue **args = ir_address_args(access);
    if (access->object || access->is_legal || args[1]->width != 16 || !ir_is(args[0], 0)) return NULL;
    Sum sum = {0};
    add_constant(&sum, (uint32_t)access->offset, 1);
    add_value(&sum, args[1], 1, 0);
    if (sum.has_failed) return NULL;
    if (!sum.object && !sum.term_count) {
        sum.object = ir_object_create(simplifier->builder.routine->program, "address", IR_HARDWARE,
                                      ir_access_bytes(access), (Span){0});
        sum.object->address = (uint16_t)sum.constant;
        sum.constant = 0;
    }
    if (sum.object) return make_direct(simplifier, access, &sum);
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
        if (relocation->offset >= start + size || relocation->offset + 2 <= start) continue;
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
        *index = zero;
        return access;
    }
    if ((*index)->width == 8) return NULL;
    if ((*index)->op == IR_ZEXT) {
        *index = simplify_resize(simplifier, (*index)->args[0], 8, false);
        return access;
    }
    Sum sum = {.object = access->object};
    add_constant(&sum, (uint32_t)access->offset, 1);
    add_value(&sum, *index, access->scale, 0);
    bool is_same = ir_signed(sum.constant, 16) == access->offset && common_factor(&sum) <= access->scale;
    access->keeps_index |= may_have_wrapped(&sum);
    return sum.has_failed || access->keeps_index || is_same ? NULL : make_direct(simplifier, access, &sum);
}
