/* Any other access goes through a pointer in zero page, plus Y. Setting the pointer is the dear part, so Y takes the
 * terms that change most often, and neighbours share a pointer where Y can make up the difference.
 *
 *     Map[R, C - 1] + Map[R + 1, C]          ->          P := &Map + R * 48 - 1;  P[C] + P[C + 49]
 *
 * The pointer wraps at 16 bits, as an address does. Y does not, so its terms must be known to stay within a byte. */
#include "base/numbers.h"
#include "compiler/ir/edit.h"
#include "compiler/ir/flow.h"
#include "compiler/opt/addresses/addresses.h"

enum { MOST_NEIGHBOURS = 64 };

/* The address is the object's, unless `has_base`, plus `pointer` plus `y`. */
typedef struct {
    IrValue *access;
    Linear pointer, y;
    Range y_range;   /* Of its terms, without its constant. */
    Range row_range; /* Of the pointer's first term. */
    bool has_base;   /* The pointer needs no object added to it. */
    bool is_done;
} Site;

static Range range_of_term(const Addresser *addresser, const IrValue *value, const IrBlock *block) {
    Fact fact = facts_at(&addresser->facts, value, block);
    return value->width == 8 ? fact.as_unsigned : fact_narrowest_range(fact);
}

static bool changes_in(const IrLoop *loop, const IrValue *value) {
    while (value->op == IR_ZEXT || value->op == IR_SEXT || value->op == IR_TRUNC) value = value->args[0];
    return loop && !ir_is_invariant(loop, value);
}

static bool changes_pointer(const Site *site) {
    for (unsigned i = 0; i < site->pointer.term_count; i++)
        if (changes_in(site->access->block->loop, site->pointer.terms[i].value)) return true;
    return !site->access->block->loop;
}

/* Moves to Y the best term that still fits, and returns whether there was one. */
static bool take_term(const Addresser *addresser, Site *site) {
    const IrValue *access = site->access;
    unsigned best = LINEAR_MOST_TERMS;
    int64_t best_rank = INT64_MAX;
    Range best_range = {0};
    for (unsigned i = 0; i < site->pointer.term_count; i++) {
        LinearTerm term = site->pointer.terms[i];
        Range range = range_of_term(addresser, term.value, access->block);
        range = (Range){site->y_range.low + MIN(range.low * term.factor, range.high * term.factor),
                        site->y_range.high + MAX(range.low * term.factor, range.high * term.factor)};
        int64_t rank = (changes_in(access->block->loop, term.value) ? 0 : 0x10000) + MAX(term.factor, -term.factor);
        if (range.high - range.low + ir_access_bytes(access) > 256 || rank >= best_rank) continue;
        best = i;
        best_rank = rank;
        best_range = range;
    }
    /* What the loop does not change is better off in a pointer that is set before it. */
    if (best == LINEAR_MOST_TERMS || (site->y.term_count && !changes_pointer(site))) return false;
    LinearTerm term = site->pointer.terms[best];
    linear_add_whole(&site->y, term.value, term.factor);
    linear_add_whole(&site->pointer, term.value, -term.factor);
    /* A longint's range may lie far beyond any address. Only its place modulo 65536 matters. */
    int64_t excess = best_range.low / 0x10000 * 0x10000;
    site->y_range = (Range){best_range.low - excess, best_range.high - excess};
    return true;
}

/* An index that opt_walk_pointers has made of a pointer is that pointer again. */
static void cancel_address(Site *site) {
    for (unsigned i = 0; !ir_is_indirect(site->access) && i < site->pointer.term_count; i++) {
        LinearTerm term = site->pointer.terms[i];
        if (term.value->op != IR_ADDRESS || term.value->object != site->access->object || term.factor != -1) continue;
        site->pointer.constant -= term.value->offset;
        linear_add_whole(&site->pointer, term.value, 1);
        site->has_base = true;
        return;
    }
}

static Site site_of(const Addresser *addresser, IrValue *access) {
    Site site = {.access = access, .has_base = ir_is_indirect(access)};
    linear_add_knowing(&site.pointer, ir_index(access), &addresser->facts, access->block);
    linear_multiply(&site.pointer, (int32_t)access->scale);
    if (ir_is_indirect(access))
        linear_add_knowing(&site.pointer, ir_address_args(access)[1], &addresser->facts, access->block);
    if (site.pointer.is_too_long) {
        site.pointer = (Linear){0};
        linear_add_whole(&site.pointer, ir_index(access), (int32_t)access->scale);
        if (ir_is_indirect(access)) linear_add_whole(&site.pointer, ir_address_args(access)[1], 1);
    }
    cancel_address(&site);
    site.pointer.constant = ir_signed((uint32_t)(site.pointer.constant + access->offset), 16);
    while (take_term(addresser, &site)) continue;
    linear_sort(&site.pointer, access->block->loop);
    linear_sort(&site.y, access->block->loop);
    if (site.pointer.term_count) site.row_range = range_of_term(addresser, site.pointer.terms[0].value, access->block);
    return site;
}

/* Whether Y can make up the rest, if the pointer has that constant. */
static bool can_have(const Site *site, int32_t constant) {
    int64_t rest = site->pointer.constant - constant;
    return site->y_range.low + rest >= 0 && site->y_range.high + rest + ir_access_bytes(site->access) <= 256;
}

static int32_t own_constant(const Site *site) {
    return site->pointer.constant + (can_have(site, site->pointer.constant) ? 0 : (int32_t)site->y_range.low);
}

/* The constant is known only modulo 65536. This finds the one reading by which some row lies in the array. */
static bool make_exact(const Site *site, int32_t *constant) {
    int64_t size = site->pointer.terms[0].factor, last = site->row_range.high * size + 255 + *constant,
            exact = floor_modulo(last, 0x10000) - last + *constant;
    int64_t start = exact + site->row_range.low * size;
    *constant = (int32_t)exact;
    return start + 0x10000 >= site->access->object->size;
}

static IrValue *row_pointer(const Addresser *addresser, IrBuilder *builder, const Site *site, int32_t constant) {
    LinearTerm row = site->pointer.terms[0];
    if (site->pointer.term_count != 1 || row.factor < 3 || row.factor % 256 == 0 || !row.value->block ||
        !range_within(site->row_range, 0, 255) || !make_exact(site, &constant))
        return NULL;
    float frequency = addresser->routine->frequency * MIN(row.value->block->frequency, site->access->block->frequency);
    return address_of_row(addresser->optimizer, builder, site->access->object, ir_resize(builder, row.value, 8, false),
                          site->row_range.low, (uint32_t)row.factor, constant, frequency);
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

/* With the low byte of a wide index in Y, the CPU does half of the addition. A lone pointer walks quicker there too. */
static bool puts_low_byte_in_y(const Site *site) {
    const IrValue *access = site->access;
    if (site->y.term_count || ir_access_bytes(access) != 1 || !site->pointer.term_count) return false;
    if (!site->has_base) return access->scale == 1;
    return site->pointer.term_count == 1 && !site->pointer.constant &&
           is_alone_in_its_loop(site->pointer.terms[0].value, access);
}

static void rewrite(const Addresser *addresser, Site *site, int32_t constant, bool is_shared) {
    IrValue *access = site->access;
    IrBuilder builder = ir_builder_before(addresser->routine, access);
    IrObject *object = site->has_base ? NULL : access->object;
    if (object) object->is_only_indexed = !object->escapes;
    site->y.constant = site->pointer.constant - constant;
    IrValue *y = linear_build(&builder, &site->y, 8),
            *pointer = object ? row_pointer(addresser, &builder, site, constant) : NULL;
    if (!pointer) {
        Linear terms = site->pointer;
        terms.constant = 0;
        pointer = linear_build(&builder, &terms, 16);
        if (!is_shared && puts_low_byte_in_y(site)) {
            y = ir_resize(&builder, pointer, 8, false);
            pointer = ir_binary_constant(&builder, IR_AND, pointer, 0xFF00);
            constant = site->pointer.constant;
        }
        pointer = ir_binary(&builder, IR_ADD, pointer,
                            object ? ir_address(addresser->routine, object, constant)
                                   : ir_constant(addresser->routine, 16, (uint32_t)constant));
    }
    ir_set_pointer(addresser->routine, access, pointer, y);
    access->offset = 0;
    access->scale = 1;
    site->is_done = true;
}

static bool are_neighbours(const Site *a, const Site *b) {
    return !b->is_done && a->access->object == b->access->object && a->has_base == b->has_base &&
           linear_same_terms(&a->pointer, &b->pointer);
}

/* The least constant of the first site's neighbours that it can share. */
static int32_t shared_constant(const Site *sites, uint32_t count) {
    int32_t constant = own_constant(sites);
    /* A pointer that is at hand needs no sum, unless a loop is spared one by it. */
    bool is_at_hand = sites->has_base && (!sites->y.term_count || changes_pointer(sites));
    if (is_at_hand && can_have(sites, 0)) return 0;
    for (uint32_t i = 1; i < count; i++)
        if (are_neighbours(sites, &sites[i]) && can_have(sites, own_constant(&sites[i])))
            constant = MIN(constant, own_constant(&sites[i]));
    return constant;
}

void address_by_pointer(const Addresser *addresser, IrValues accesses) {
    Site *sites = ARENA_ARRAY(addresser->arena, Site, accesses.count);
    for (uint32_t i = 0; i < accesses.count; i++) sites[i] = site_of(addresser, accesses.items[i]);
    for (uint32_t first = 0; first < accesses.count; first++) {
        if (sites[first].is_done) continue;
        uint32_t count = MIN(accesses.count - first, (uint32_t)MOST_NEIGHBOURS);
        int32_t constant = shared_constant(sites + first, count);
        bool is_shared = false;
        for (uint32_t i = first + 1; i < first + count; i++)
            is_shared |= are_neighbours(&sites[first], &sites[i]) && can_have(&sites[i], constant) &&
                         sites[i].pointer.constant != sites[first].pointer.constant;
        /* The first goes last, since it is compared with the others as it was. */
        for (uint32_t i = first + count; i-- > first;)
            if (are_neighbours(&sites[first], &sites[i]) && can_have(&sites[i], constant))
                rewrite(addresser, &sites[i], constant, is_shared);
    }
}
