/* An access that can reach at most 256 bytes takes a byte index, and neighbours take the same one.
 *
 *     Board[Y, X - 1] + Board[Y + 1, X]          ->          I := Y * 8 + X;  (Board - 1)[I] + (Board + 8)[I]
 *
 * The index is worked out modulo 256, but the CPU adds it to the address without wrapping. So a constant can move from
 * one to the other only if the index then lies in 0..255 for every byte that the access can reach. */
#include "base/numbers.h"
#include "compiler/ir/edit.h"
#include "compiler/opt/addresses/addresses.h"

enum { MOST_NEIGHBOURS = 48, MOST_CONSTANTS_TRIED = 8 };

typedef struct {
    IrValue *access;
    Linear index; /* In bytes, modulo 256. */
    Range reach;
    bool is_done;
} Site;

/* What the offset takes over if the index has that constant. */
static int64_t moved_by(const Site *site, int32_t constant) {
    return site->reach.low - floor_modulo(site->reach.low - (site->index.constant - constant), 256);
}

static bool can_have(const Site *site, int32_t constant) { return site->reach.high - moved_by(site, constant) <= 255; }

static float weight_with(Site *const *group, unsigned count, int32_t constant) {
    float weight = 0;
    for (unsigned i = 0; i < count; i++)
        if (!group[i]->is_done && can_have(group[i], constant)) weight += 1 + group[i]->access->block->frequency;
    return weight;
}

static int32_t best_constant(Site *const *group, unsigned count) {
    int32_t best = 0;
    float most = weight_with(group, count, 0);
    for (unsigned i = 0, tried = 0; i < count && tried < MOST_CONSTANTS_TRIED; i++) {
        if (group[i]->is_done) continue;
        tried++;
        int32_t constants[] = {group[i]->index.constant, group[i]->index.constant - (int32_t)group[i]->reach.low};
        for (size_t j = 0; j < COUNT_OF(constants); j++) {
            float weight = weight_with(group, count, constants[j]);
            if (weight > most) best = constants[j];
            most = MAX(most, weight);
        }
    }
    return best;
}

static void rewrite(const Addresser *addresser, Site *site, int32_t constant, bool is_shared) {
    IrValue *access = site->access, **index = ir_address_args(access);
    IrBuilder builder = ir_builder_before(addresser->routine, access);
    int64_t moved = moved_by(site, constant);
    Linear sum = site->index;
    sum.constant = constant;
    if (is_shared || (constant - site->index.constant) % 256)
        *index = linear_build(&builder, &sum, 8);
    else
        *index = ir_binary_constant(&builder, IR_MUL, ir_resize(&builder, *index, 8, false), access->scale);
    if (moved) access->offset = ir_signed((uint32_t)(access->offset + moved), 16);
    access->scale = 1;
    site->is_done = true;
}

static Site site_of(const Addresser *addresser, IrValue *access) {
    Site site = {.access = access, .reach = address_reach(addresser, access)};
    linear_add_low_byte(&site.index, ir_index(access));
    if (site.index.is_too_long) site.index = (Linear){.terms = {{ir_index(access), 1}}, .term_count = 1};
    linear_multiply(&site.index, (int32_t)access->scale);
    linear_sort(&site.index, access->block->loop);
    /* It cannot be reached. */
    if (site.reach.low > site.reach.high) site.reach = (Range){0, 255};
    return site;
}

void address_by_index(const Addresser *addresser, IrValues accesses) {
    Site *sites = ARENA_ARRAY(addresser->arena, Site, accesses.count);
    for (uint32_t i = 0; i < accesses.count; i++) sites[i] = site_of(addresser, accesses.items[i]);
    for (uint32_t first = 0; first < accesses.count; first++) {
        /* An indexed access may first read another address in the page of its base, which a register would notice. */
        if (sites[first].access->object->storage == IR_HARDWARE && !sites[first].is_done) {
            Site *site = &sites[first];
            int32_t own = site->index.constant;
            rewrite(addresser, site, range_within(site->reach, 0, 255) ? own : own - (int32_t)site->reach.low, false);
        }
        if (sites[first].is_done) continue;
        Site *group[MOST_NEIGHBOURS];
        unsigned count = 0;
        bool is_shared = false;
        for (uint32_t i = first; i < MIN(accesses.count, first + 4 * MOST_NEIGHBOURS) && count < MOST_NEIGHBOURS; i++) {
            if (sites[i].is_done || sites[i].access->object->storage == IR_HARDWARE ||
                !linear_same_terms(&sites[i].index, &sites[first].index))
                continue;
            group[count++] = &sites[i];
            is_shared |= sites[i].index.constant != sites[first].index.constant;
        }
        for (unsigned left = count; left;) {
            int32_t constant = best_constant(group, count);
            for (unsigned i = 0; i < count; i++) {
                if (group[i]->is_done || !can_have(group[i], constant)) continue;
                rewrite(addresser, group[i], constant, is_shared);
                left--;
            }
        }
    }
}
