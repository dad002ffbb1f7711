/* Some boards can switch the first half of a bank with one write, where all of it takes four. A load needs only that if
 * every constant that it can read lies in the first half of its bank, so the busiest loads' constants are marked to lie
 * there. */
#include "base/numbers.h"
#include "compiler/opt/analysis/size.h"
#include "compiler/opt/banks/banks.h"

/* Up to the first, a larger ROM costs a maker nothing. The second leaves whole banks for large routines. */
static const float SMALL_ROM_BYTES = 0x20000, SHARE_IN_PARTS = 0.3f;

typedef struct {
    FarLoad *far;
    float frequency;
} Candidate;

static int compare_frequencies(const void *left, const void *right) {
    const Candidate *a = left, *b = right;
    return heavier_first(a->frequency, b->frequency, 0, 0);
}

/* Marks all of a load's constants, if they can lie there and have room. */
static bool mark_all(const Banks *banks, Reach reach, float *room) {
    uint32_t part_bytes = banks->program->board->banks->selector_bytes, bytes = 0;
    Reach marked = reach;
    for (const IrObject *object; (object = reach_next(&reach));) {
        if (!is_banked(object) || object->lies_in_part) continue;
        if (object->placement != IR_FAR || object->size > part_bytes || object->own_bank || banks->cuts[object->id])
            return false;
        bytes += object->size;
    }
    if ((float)bytes > *room) return false;
    *room -= (float)bytes;
    for (IrObject *object; (object = reach_next(&marked));) object->lies_in_part |= is_banked(object);
    return true;
}

void banks_choose_parts(Banks *banks) {
    IrProgram *program = banks->program;
    ARRAY(Candidate) candidates = {0};
    float bytes = 0;
    ARRAY_FOR (object, &program->objects) bytes += (*object)->storage == IR_ROM ? (float)(*object)->size : 0;
    IR_FOR_ROUTINES (routine, program) {
        bytes += size_of_blocks(routine->blocks);
        /* An interrupt does not find the board ready. */
        if (routine->context != IR_CONTEXT_MAIN) continue;
        ARRAY_FOR (far, &banks->loads[routine->id])
            ARRAY_PUSH(banks->arena, &candidates, (Candidate){far, routine->frequency * far->load->block->frequency});
    }
    if (candidates.count) sort_stably(candidates.items, candidates.count, sizeof(Candidate), compare_frequencies);
    float rom_bytes = SMALL_ROM_BYTES;
    while (rom_bytes < bytes) rom_bytes *= 2;
    float room = rom_bytes * SHARE_IN_PARTS;
    ARRAY_FOR (candidate, &candidates) {
        candidate->far->needs_only_part = mark_all(banks, candidate->far->reach, &room);
        if (!candidate->far->needs_only_part || program->current_rest) continue;
        program->current_rest = ir_object_create(program, "current_rest", IR_GLOBAL, 1, (Span){0});
        program->current_rest->needs_zero_page = true;
    }
}
