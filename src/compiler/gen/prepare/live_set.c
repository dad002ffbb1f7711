#include "compiler/gen/prepare/live_set.h"

#include <assert.h>

#include "compiler/opt/legalize/recursion/recursion.h"

LiveSet live_set_create(Work *work) {
    return (LiveSet){.work = work, .positions = ARENA_ARRAY(work->arena, uint32_t, work->routine->value_count)};
}

static void add(void *context, IrValue *value) {
    LiveSet *set = context;
    if (set->positions[value->id] || !has_home(set->work, value)) return;
    ARRAY_PUSH(set->work->arena, &set->members, value);
    set->positions[value->id] = set->members.count;
}

void live_set_at_end(LiveSet *set, const IrBlock *block) {
    while (set->members.count) set->positions[ARRAY_POP(&set->members)->id] = 0;
    ARRAY_FOR (successor, &block->successors) work_for_live_on_edge(set->work, block, *successor, add, set);
}

void live_set_remove(LiveSet *set, const IrValue *value) {
    uint32_t position = set->positions[value->id];
    if (!position) return;
    IrValue *last = set->members.items[position - 1] = ARRAY_POP(&set->members);
    set->positions[last->id] = position;
    set->positions[value->id] = 0;
}

void live_set_add_operands(LiveSet *set, const IrValue *value) {
    if (!work_note(set->work, value)->is_deferred) work_for_operands(set->work, value, add, set);
}

void work_find_interference(Work *work) {
    LiveSet live = live_set_create(work);
    ARRAY_FOR (note, &work->notes) note->neighbours.count = 0;
    IR_FOR_BLOCKS (block, work->routine) {
        live_set_at_end(&live, block);
        for (IrValue *value = block->last; value; value = value->previous) {
            live_set_remove(&live, value);
            assert(!live.members.count || !recursion_may_come_back(work->routine, value));
            for (uint32_t i = 0; has_home(work, value) && i < live.members.count; i++) {
                IrValue *other = live.members.items[i];
                if (is_pin(value) && other == value->args[0]) continue;
                ARRAY_PUSH(work->arena, &work_note(work, value)->neighbours, other);
                ARRAY_PUSH(work->arena, &work_note(work, other)->neighbours, value);
            }
            live_set_add_operands(&live, value);
        }
    }
}
