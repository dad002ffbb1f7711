/* Finds the loads that can be operands of their users. Such a value needs no home: memory already has it.
 *
 *     t = load Speed[i];  u = add x, t          adc Speed,x
 *
 * The read then happens at each use, so nothing that may write the byte can come between. A volatile one has one use.
 */
#include "compiler/gen/work.h"
#include "compiler/ir/build.h"
#include "compiler/ir/edit.h"
#include "compiler/ir/flow.h"
#include "compiler/opt/analysis/memory.h"

/* Keeping an index past its own step would need a second register. */
static bool steps_index(const IrValue *value, const IrValue *load) {
    return value->op == IR_ADC && value->args[0] == ir_index(load) && value->args[0]->op == IR_PHI &&
           ir_is_constant(value->args[1]);
}

static bool stops_deferral(const IrValue *value, const IrValue *load) {
    return memory_blocks_motion(value, load) || steps_index(value, load) ||
           (value->op == IR_CALL && !ir_is_fixed(load));
}

typedef struct {
    Work *work;
    IrUses uses;
} Deferrer;

static bool is_used_outside_its_block(const Deferrer *deferrer, const IrValue *value) {
    ARRAY_FOR (use, ir_uses_of(deferrer->uses, value))
        if (use->user->block != value->block) return true;
    return !value->block || value->op == IR_PHI;
}

/* `start` is where memory is known to hold the value. A deferred user reads it again at each of its own uses. */
static bool lasts_until(const Deferrer *deferrer, const IrValue *load, const IrValue *start, IrUse use) {
    const IrValue *user = use.user;
    bool is_index = ir_use_is_index(use);
    if (user->op == IR_PHI || (is_index && (ir_is_indirect(load) || load->is_volatile))) return false;
    if (!ir_is_fixed(load)) {
        if ((user->op == IR_CALL || user->op == IR_RETURN) && user->arg_count > 1) return false;
        if (user->block != start->block && (user->block->loop != start->block->loop || ir_is_indirect(load) ||
                                            !is_used_outside_its_block(deferrer, ir_index(load))))
            return false;
        /* Loading an index this way takes both X and Y. */
        if (is_index && work_note(deferrer->work, user)->is_deferred)
            ARRAY_FOR (further, ir_uses_of(deferrer->uses, user))
                if (further->user->op == IR_ADD_SIGN || ir_use_is_index(*further)) return false;
    }
    if (!memory_path_is_clear(start, user, stops_deferral, load)) return false;
    if (work_note(deferrer->work, user)->is_deferred)
        ARRAY_FOR (further, ir_uses_of(deferrer->uses, user))
            if (further->user->block != user->block ||
                !memory_path_is_clear(user, further->user, stops_deferral, load) ||
                work_note(deferrer->work, further->user)->is_deferred)
                return false;
    return true;
}

static bool can_defer(const Deferrer *deferrer, const IrValue *load) {
    const IrUseList *uses = ir_uses_of(deferrer->uses, load);
    if ((load->is_volatile || ir_is_indirect(load)) && (uses->count != 1 || uses->items[0].user->block != load->block))
        return false;
    ARRAY_FOR (use, uses)
        if (!lasts_until(deferrer, load, load, *use)) return false;
    return true;
}

static bool follows(const IrValue *later, const IrValue *earlier) {
    if (later->block != earlier->block) return ir_dominates(earlier->block, later->block);
    while (earlier && earlier != later) earlier = earlier->next;
    return earlier != NULL;
}

/* After a store, later users of the value can read it back from there, and it needs no other home. */
static void reload_after(Deferrer *deferrer, IrValue *store) {
    IrValue *value = store->args[0], place = *store;
    if (store->is_volatile || ir_is_indirect(store) || store->object->storage == IR_SLOT ||
        !has_home(deferrer->work, value) || value->block != store->block || value->op == IR_PHI)
        return;
    if (work_note(deferrer->work, ir_index(store))->is_deferred || ir_index(store) == value ||
        ir_uses_of(deferrer->uses, value)->count > 16)
        return;
    place.op = IR_LOAD;
    place.width = 8;
    place.args = store->args + 1;
    place.arg_count = 1;
    bool has_later_use = false;
    ARRAY_FOR (use, ir_uses_of(deferrer->uses, value)) {
        if (use->user == store) continue;
        if (use->user->op == IR_PHI || work_note(deferrer->work, use->user)->is_deferred) return;
        if (!follows(use->user, store)) continue;
        if (!lasts_until(deferrer, &place, store, *use)) return;
        has_later_use = true;
    }
    if (!has_later_use) return;
    IrValue *reload = ir_value_clone(deferrer->work->routine, &place);
    ir_insert(store->block, store->next, reload);
    work_note(deferrer->work, reload)->is_deferred = true;
    work_note(deferrer->work, store)->reload = reload;
    ARRAY_FOR (use, ir_uses_of(deferrer->uses, value))
        if (use->user != store && follows(use->user, store)) use->user->args[use->position] = reload;
}

/* Gives each other block that uses the load one of its own, if they all can have one. */
static void repeat_in_other_blocks(Deferrer *deferrer, IrValue *load) {
    enum { MOST_USES = 8 };
    const IrUseList *uses = ir_uses_of(deferrer->uses, load);
    if (load->is_volatile || ir_is_indirect(load) || uses->count > MOST_USES ||
        !(ir_is_fixed(load) || is_used_outside_its_block(deferrer, ir_index(load))))
        return;
    ARRAY_FOR (use, uses) {
        const IrBlock *block = use->user->block;
        if (use->user->op == IR_PHI || block->loop != load->block->loop) return;
        if (block == load->block ? !lasts_until(deferrer, load, load, *use)
                                 : !memory_path_is_clear(load, ir_block_body(block), stops_deferral, load))
            return;
    }
    ARRAY_FOR (use, uses) {
        IrBlock *block = use->user->block;
        if (block == load->block || use->user->args[use->position] != load) continue;
        IrValue *own = ir_value_clone(deferrer->work->routine, load);
        ir_insert(block, ir_block_body(block), own);
        ARRAY_FOR (other, uses)
            if (other->user->block == block) other->user->args[other->position] = own;
    }
}

void gen_defer_loads(Work *work) {
    IrRoutine *routine = work->routine;
    Deferrer deferrer = {work, ir_find_uses(routine, work->arena)};
    Cells cells = cells_find(routine, work->arena);
    Bitset homes = work_cells_for_homes(&cells, work->arena);
    IR_FOR_BLOCKS (block, routine)
        IR_FOR_VALUES (value, block)
            if (value->op == IR_LOAD && !bitset_has(homes, cells_of(&cells, value)) && !can_defer(&deferrer, value))
                repeat_in_other_blocks(&deferrer, value);
    deferrer.uses = ir_find_uses(routine, work->arena);
    /* Users first, since what is deferred to a deferred load must last as long as that does. */
    for (uint32_t order = routine->blocks.count; order-- > 0;)
        for (IrValue *value = routine->blocks.items[order]->last; value; value = value->previous)
            if (value->op == IR_LOAD && !bitset_has(homes, cells_of(&cells, value)) && can_defer(&deferrer, value))
                work_note(work, value)->is_deferred = true;
    IR_FOR_BLOCKS (block, routine)
        IR_FOR_VALUES (value, block)
            if (value->op == IR_STORE && !bitset_has(homes, cells_of(&cells, value))) reload_after(&deferrer, value);
}
