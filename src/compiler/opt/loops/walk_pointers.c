/* A loop variable that indexes an array larger than a page becomes a pointer into it, so that the array's address is
 * added once and not at every access.
 *
 *     while A[I] <> 0 do inc(I)          ->          P := @A[I];  while P^ <> 0 do inc(P)
 *
 * The pointer is the index plus a constant, modulo 65536, so any other use gets the index back by subtracting.
 * Pointers are compared by order only where that sum cannot wrap. */
#include "compiler/ir/build.h"
#include "compiler/ir/edit.h"
#include "compiler/ir/flow.h"
#include "compiler/ir/uses.h"
#include "compiler/opt/facts/facts.h"
#include "compiler/opt/passes.h"

static const float ACCESS_SAVES_CYCLES = 9, CONVERSION_CYCLES = 14;

/* The phis and sums that make up one variable. */
typedef struct {
    IrRoutine *routine;
    IrUses uses;
    const Facts *facts;
    uint32_t *marks, mark; /* By value: `mark` for a member. */
    IrValue **pointers;    /* By member. */
    IrValues members;
    IrObject *object;
    int32_t offset; /* What the pointer is ahead of the index by, beyond the object's address. */
    Arena *arena;
} Walk;

static bool is_member(const Walk *walk, const IrValue *value) {
    return value->id < walk->uses.value_count && walk->marks[value->id] == walk->mark;
}

static IrValue *phi_below(IrValue *value, unsigned depth) {
    if (value->op == IR_PHI) return value;
    return value->op == IR_ADD && depth < 6 ? phi_below(value->args[value->args[0]->op == IR_ZEXT], depth + 1) : NULL;
}

static void add_member(Walk *walk, IrValue *value) {
    if (is_member(walk, value)) return;
    walk->marks[value->id] = walk->mark;
    ARRAY_PUSH(walk->arena, &walk->members, value);
    ARRAY_FOR (use, ir_uses_of(walk->uses, value))
        if (!walk->marks[use->user->id] &&
            (use->user->op == IR_PHI ||
             (use->user->op == IR_ADD && use->position == (use->user->args[0]->op == IR_ZEXT))))
            add_member(walk, use->user);
    for (uint32_t i = 0; value->op == IR_PHI && i < value->arg_count; i++) {
        IrValue *phi = phi_below(value->args[i], 0);
        if (phi && !walk->marks[phi->id]) add_member(walk, phi);
    }
}

static bool indexes_large_array(IrUse use) {
    const IrValue *access = use.user;
    return ir_use_is_index(use) && !ir_is_indirect(access) && access->scale == 1 && access->object->size > 256 &&
           access->object->storage != IR_HARDWARE;
}

static bool can_compare_pointers(const Walk *walk, IrUse use) {
    const IrValue *flag = use.user, *other = ir_has(flag, IR_TRAIT_COMPARES) ? flag->args[!use.position] : NULL;
    if (!other || is_member(walk, other) || (flag->block->loop && !ir_is_invariant(flag->block->loop, other)))
        return false;
    if (flag->op == IR_EQ || flag->op == IR_NE) return true;
    /* Adding the address must not wrap. RAM ends below $8000. */
    int64_t room = (walk->object->storage == IR_ROM ? (int64_t)walk->object->size : 0x7F00) - walk->offset;
    return walk->offset >= 0 &&
           facts_at(walk->facts, flag->args[0], flag->block).as_unsigned.high <= MIN(room, 0x7FFF) &&
           facts_at(walk->facts, flag->args[1], flag->block).as_unsigned.high <= MIN(room, 0x7FFF);
}

static bool continues(const Walk *walk, IrUse use) {
    return is_member(walk, use.user) && (use.user->op == IR_PHI || use.position == (use.user->args[0]->op == IR_ZEXT));
}

static bool pays(Walk *walk) {
    float hottest = 0, gain = 0;
    ARRAY_FOR (member, &walk->members)
        ARRAY_FOR (use, ir_uses_of(walk->uses, *member))
            if (indexes_large_array(*use) && use->user->block->frequency > hottest) {
                hottest = use->user->block->frequency;
                walk->object = use->user->object;
                walk->offset = use->user->offset;
            }
    ARRAY_FOR (member, &walk->members) {
        ARRAY_FOR (use, ir_uses_of(walk->uses, *member))
            if (walk->object && indexes_large_array(*use) && use->user->object == walk->object)
                gain += ACCESS_SAVES_CYCLES * (*member)->block->frequency;
            else if (walk->object && !continues(walk, *use) && !can_compare_pointers(walk, *use))
                gain -= CONVERSION_CYCLES * ir_use_block(*use)->frequency;
        for (uint32_t i = 0; (*member)->op == IR_PHI && i < (*member)->arg_count; i++)
            if (!is_member(walk, (*member)->args[i]) && (*member)->args[i]->block)
                gain -= CONVERSION_CYCLES * (*member)->block->predecessors.items[i]->frequency;
    }
    return gain > 0;
}

static IrValue *pointer_for(Walk *walk, IrValue *value, IrValue *before) {
    IrBuilder builder = ir_builder_before(walk->routine, is_member(walk, value) ? value : before);
    if (!is_member(walk, value))
        return ir_binary(&builder, IR_ADD, ir_address(walk->routine, walk->object, walk->offset), value);
    IrValue **pointer = &walk->pointers[value->id];
    if (*pointer) return *pointer;
    if (value->op == IR_ADD) {
        unsigned side = value->args[0]->op == IR_ZEXT;
        return *pointer = ir_binary(&builder, IR_ADD, pointer_for(walk, value->args[side], value), value->args[!side]);
    }
    *pointer = ir_phi(walk->routine, value->block, 16, value->origin);
    (*pointer)->name = value->name;
    for (uint32_t i = 0; i < value->arg_count; i++)
        (*pointer)->args[i] = pointer_for(walk, value->args[i], value->block->predecessors.items[i]->last);
    return *pointer;
}

static void convert_use(Walk *walk, IrValue *member, IrUse use) {
    IrValue *user = use.user, *pointer = pointer_for(walk, member, NULL);
    IrBuilder builder = ir_builder_before(walk->routine, user->op == IR_PHI ? ir_use_block(use)->last : user);
    if (indexes_large_array(use) && user->object == walk->object) {
        ir_set_pointer(walk->routine, user, pointer, ir_constant(walk->routine, 8, 0));
        user->offset -= walk->offset;
    } else if (can_compare_pointers(walk, use)) {
        user->args[!use.position] = pointer_for(walk, user->args[!use.position], user);
        user->args[use.position] = pointer;
        user->op = user->op == IR_SLT ? IR_ULT : user->op == IR_SGE ? IR_UGE : user->op;
    } else {
        user->args[use.position] =
            ir_binary(&builder, IR_SUB, pointer, ir_address(walk->routine, walk->object, walk->offset));
    }
}

static bool convert_one(IrRoutine *routine, Arena scratch) {
    IrValues starts = {0};
    IR_FOR_BLOCKS (block, routine)
        for (IrValue *value = block->first; block->loop && value; value = value->next)
            if (ir_is_access(value) && ir_index(value)->width == 16 &&
                indexes_large_array((IrUse){value, value->op == IR_STORE}) && phi_below(ir_index(value), 0))
                ARRAY_PUSH(&scratch, &starts, phi_below(ir_index(value), 0));
    if (!starts.count) return false;
    Facts facts = facts_analyze(routine, &scratch);
    Walk walk = {.routine = routine,
                 .uses = ir_find_uses(routine, &scratch),
                 .facts = &facts,
                 .marks = ARENA_ARRAY(&scratch, uint32_t, routine->value_count),
                 .pointers = ARENA_ARRAY(&scratch, IrValue *, routine->value_count),
                 .arena = &scratch};
    ARRAY_FOR (start, &starts) {
        if (walk.marks[(*start)->id]) continue;
        walk.mark++;
        walk.members.count = 0;
        walk.object = NULL;
        add_member(&walk, *start);
        if (!pays(&walk)) continue;
        walk.object->is_only_indexed = !walk.object->escapes;
        ARRAY_FOR (member, &walk.members)
            ARRAY_FOR (use, ir_uses_of(walk.uses, *member))
                if (!continues(&walk, *use)) convert_use(&walk, *member, *use);
        return true;
    }
    return false;
}

enum { MOST_POINTERS = 24 };

bool opt_walk_pointers(Optimizer *optimizer, IrRoutine *routine, Arena scratch) {
    ir_estimate_frequencies(routine, scratch);
    unsigned count = 0;
    for (; count < MOST_POINTERS && convert_one(routine, scratch); count++)
        opt_remove_dead_values(optimizer, routine, scratch);
    return count;
}
