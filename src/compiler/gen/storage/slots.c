/* Packs the homes that the code really uses into the routine's frame. Two share a slot if none of their values are live
 * at once: a greedy colouring, with the busiest first. */
#include <stdlib.h>

#include "base/numbers.h"
#include "compiler/gen/work.h"
#include "compiler/ir/build.h"

typedef struct {
    IrObject *stand_in;
    Web *halves[2];
} Need;

static int compare_needs(const void *left, const void *right) {
    const IrObject *a = ((const Need *)left)->stand_in, *b = ((const Need *)right)->stand_in;
    return heavier_first(a->weight, b->weight, a->id, b->id);
}

static IrObject *choose_slot(Work *work, Code *code, const Need *need, IrObject *const *chosen) {
    Arena scratch = *work->arena;
    Bitset taken = bitset_create(&scratch, code->slots.count);
    for (uint32_t half = 0; half < need->stand_in->size; half++)
        for (const IrValue *member = need->halves[half]->first_member; member;
             member = work->notes.items[member->id].next_member)
            ARRAY_FOR (neighbour, &work->notes.items[member->id].neighbours) {
                const IrObject *other = work_web(work, *neighbour)->home.object;
                if (is_stand_in(other) && chosen[other->id]) bitset_add(taken, chosen[other->id]->address);
            }
    for (uint32_t i = 0; i < code->slots.count; i++)
        if (!bitset_has(taken, i) && code->slots.items[i]->size == need->stand_in->size) return code->slots.items[i];
    IrProgram *program = work->routine->program;
    const char *name = need->stand_in->size == 2 ? "pointer" : "temporary";
    for (const IrValue *member = need->halves[0]->first_member; member;
         member = work->notes.items[member->id].next_member)
        if (member->name) name = member->name;
    IrObject *slot = ir_object_create(program, string_format(program->arena, "%s_%s", work->routine->name, name),
                                      IR_SLOT, need->stand_in->size, work->routine->span);
    slot->owner = work->routine;
    slot->needs_zero_page = slot->size == 2;
    slot->address = (uint16_t)code->slots.count; /* Its number, until the linker places it. */
    ARRAY_PUSH(program->arena, &code->slots, slot);
    return slot;
}

void gen_assign_slots(Work *work, Code *code) {
    IrRoutine *routine = work->routine;
    Convention *convention = &work->generator->conventions[routine->id];
    work_find_interference(work);
    ARRAY_FOR (line, &code->lines)
        if (is_stand_in(line->object))
            line->object->weight += 1 + generator_cycle_price(work->generator, line->frequency);
    for (uint32_t i = 0; i < routine->parameters.count; i++)
        if (convention->parameters[i].how == IN_MEMORY)
            convention->parameters[i].place.object->weight +=
                1 + generator_cycle_price(work->generator, routine->frequency);

    ARRAY(Need) needs = {0};
    IR_FOR_BLOCKS (block, routine)
        for (IrValue *value = block->first; value; value = value->next) {
            Web *web = has_home(work, value) ? work_web(work, value) : NULL;
            if (web && is_stand_in(web->home.object) && web->home.object->id == value->id &&
                web->home.object->weight > 0)
                ARRAY_PUSH(work->arena, &needs, (Need){web->home.object, {web, web->partner}});
        }
    if (needs.count) sort_stably(needs.items, needs.count, sizeof(Need), compare_needs);
    IrObject **chosen = ARENA_ARRAY(work->arena, IrObject *, routine->value_count);
    ARRAY_FOR (need, &needs) {
        IrObject *slot = chosen[need->stand_in->id] = choose_slot(work, code, need, chosen);
        slot->weight += need->stand_in->weight;
    }
    ARRAY_FOR (line, &code->lines)
        if (is_stand_in(line->object)) line->object = chosen[line->object->id];
    for (uint32_t i = 0; i < routine->parameters.count; i++)
        if (convention->parameters[i].how == IN_MEMORY)
            convention->parameters[i].place.object = chosen[convention->parameters[i].place.object->id];
}
