/* Gives zero page to the globals that gain most by it, before selection, so that its costs are true.
 * The linker shares out what is left. */
#include <stdlib.h>

#include "base/numbers.h"
#include "compiler/gen/work.h"
#include "hardware/memory_map.h"

enum { KEPT_FOR_FRAMES = 32, LARGEST_ARRAY_BYTES = 96, MOST_POINTERS_AT_ONCE = 6 };

static int compare_density(const void *left, const void *right) {
    const IrObject *a = *(IrObject *const *)left, *b = *(IrObject *const *)right;
    float first = a->weight / (float)a->size, second = b->weight / (float)b->size;
    return heavier_first(first, second, a->id, b->id);
}

/* Returns about how many pointers the deepest chain of calls from here needs. */
static uint32_t weigh_routine(const Generator *generator, const IrRoutine *routine, const uint32_t *pointers) {
    uint32_t own = 0, below = 0;
    if (routine->native)
        ARRAY_FOR (line, &routine->native->lines)
            if (line->object) line->object->weight += 1 + generator_cycle_price(generator, routine->frequency);
    IR_FOR_BLOCKS (block, routine)
        for (const IrValue *value = block->first; value; value = value->next) {
            if (value->op == IR_CALL) below = MAX(below, pointers[value->callee->id]);
            if (!ir_is_access(value)) continue;
            own += ir_is_indirect(value);
            const IrValue *pointer = ir_address_args(value)[ir_is_indirect(value)];
            /* There it needs no copy. */
            if (ir_is_indirect(value) && pointer->op == IR_LOAD && ir_is_fixed(pointer))
                pointer->object->weight +=
                    4 + 6 * generator_cycle_price(generator, routine->frequency * pointer->block->frequency);
            bool saves_cycle = value->op == IR_STORE || ir_is_fixed(value);
            if (!ir_is_indirect(value))
                value->object->weight +=
                    (ir_is_fixed(value) ? 1 : 0.6f) +
                    (saves_cycle ? generator_cycle_price(generator, routine->frequency * block->frequency) : 0);
        }
    return below + MIN(own, (uint32_t)MOST_POINTERS_AT_ONCE);
}

void gen_place_zero_page(IrProgram *program, GenOptions options, Arena scratch) {
    uint32_t *pointers = ARENA_ARRAY(&scratch, uint32_t, program->routine_count);
    Generator generator = {.options = options, .byte_price = gen_byte_price(program)};
    IR_FOR_ROUTINES (routine, program) pointers[routine->id] = weigh_routine(&generator, routine, pointers);
    int32_t room = options.zero_page != ZERO_PAGE_SHARED ? 0 : PAGE - KEPT_FOR_FRAMES;
    for (unsigned context = 0; context < IR_CONTEXT_COUNT; context++)
        if (program->entries[context]) room -= 2 * (int32_t)pointers[program->entries[context]->id];
    IrObjects candidates = {0};
    ARRAY_FOR (each, &program->objects) {
        IrObject *object = *each;
        if (object->needs_zero_page)
            room -= (int32_t)object->size;
        else if (object->storage == IR_GLOBAL && object->weight > 0 && object->size &&
                 object->size <= LARGEST_ARRAY_BYTES && !object->is_page_aligned)
            ARRAY_PUSH(&scratch, &candidates, object);
    }
    sort_stably(candidates.items, candidates.count, sizeof *candidates.items, compare_density);
    ARRAY_FOR (object, &candidates) {
        if ((int32_t)(*object)->size > room) continue;
        room -= (int32_t)(*object)->size;
        (*object)->needs_zero_page = true;
    }
}
