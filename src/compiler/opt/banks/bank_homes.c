/* Decides, from estimated sizes, which loads need no bank selected, since their table lies in the routine's own bank.
 *
 * If Draw and Move both read the small table Sines, each one's bank gets a copy. If they both read the large table
 * Levels, all three are put in one bank, provided that they fit. A routine that still has far loads is a candidate for
 * the fixed bank. If it gets no place there, it shares a bank with all the tables that one of its pointers can reach,
 * where they fit. A wrong estimate costs only another attempt: the linker refuses a group that does not fit. */
#include <stdlib.h>

#include "base/numbers.h"
#include "compiler/opt/analysis/size.h"
#include "compiler/opt/banks/banks.h"

enum {
    LARGEST_COPIED_BYTES = 1024,
    MOST_BYTES_IN_COPIES = 8192,
    MOST_COPIED_BYTES_IN_A_ROUTINE = 5000,
    LARGEST_POINTED_BYTES = 12000, /* Less than a bank, so that these groups seldom cost another attempt. */
    RESIDENT_BYTES = 11000,        /* The rest of the fixed bank is for far calls, and for what later passes add. */
};
static const float INTERRUPT_URGENCY = 1e6f, CODE_MARGIN = 1.5f;

/* Routines and tables that must share a bank. */
typedef struct Group {
    struct Group *parent;
    float bytes;
    const FarLoad *counted_for;
} Group;

/* A routine's loads of one table. For a resident, all its far loads. With `far`, that load alone. */
typedef struct {
    IrRoutine *routine;
    IrObject *table;
    float weight;
    uint32_t order;
    FarLoad *far;
} Use;

typedef struct {
    Banks *banks;
    ARRAY(Use) uses;
    Group *of_routine, *of_object;
    float *own_bytes; /* By routine: its code, and the tables that it takes copies of. */
    bool *is_large;   /* By object: it is in one place. */
} Planner;

static Group *root_of(Group *group) {
    while (group->parent) group = group->parent = group->parent->parent ? group->parent->parent : group->parent;
    return group;
}

static int compare_weights(const void *left, const void *right) {
    const Use *a = left, *b = right;
    return heavier_first(a->weight, b->weight, a->order, b->order);
}

static float weight_of(const IrRoutine *routine, const FarLoad *far) {
    return (1 + routine->frequency * far->load->block->frequency) *
           (routine->context == IR_CONTEXT_MAIN ? 1 : INTERRUPT_URGENCY);
}

static void list_uses(Planner *planner) {
    Banks *banks = planner->banks;
    uint32_t *latest = ARENA_ARRAY(banks->arena, uint32_t, banks->program->object_count);
    IR_FOR_ROUTINES (routine, banks->program) {
        uint32_t first = planner->uses.count;
        ARRAY_FOR (far, &banks->loads[routine->id]) {
            if (!far->object || far->may_read_pieces) continue;
            if (latest[far->object->id] <= first) {
                ARRAY_PUSH(banks->arena, &planner->uses, (Use){routine, far->object, 0, planner->uses.count, NULL});
                latest[far->object->id] = planner->uses.count;
            }
            planner->uses.items[latest[far->object->id] - 1].weight += weight_of(routine, far);
        }
    }
    if (planner->uses.count) sort_stably(planner->uses.items, planner->uses.count, sizeof(Use), compare_weights);
}

/* A small table whose address goes nowhere is copied into each bank that reads it. */
static void choose_copied_tables(Planner *planner) {
    Banks *banks = planner->banks;
    uint32_t *readers = ARENA_ARRAY(banks->arena, uint32_t, banks->program->object_count),
             *copied = ARENA_ARRAY(banks->arena, uint32_t, banks->program->routine_count);
    unsigned caution = banks->optimizer->bank_caution;
    ARRAY_FOR (use, &planner->uses) readers[use->table->id]++;
    ARRAY_FOR (use, &planner->uses) {
        const IrObject *table = use->table;
        uint32_t *bytes = &copied[use->routine->id], copies = MIN(readers[table->id], (uint32_t)MOST_BANKS) - 1;
        bool is_large = table->size > LARGEST_COPIED_BYTES ||
                        table->size * copies > (uint32_t)MOST_BYTES_IN_COPIES >> 2 * caution ||
                        *bytes + table->size > (uint32_t)MOST_COPIED_BYTES_IN_A_ROUTINE >> caution;
        planner->is_large[table->id] |= is_banked(table) || (is_large && !table->is_pinned);
        if (!planner->is_large[table->id]) *bytes += table->size;
    }
    ARRAY_FOR (use, &planner->uses)
        if (!planner->is_large[use->table->id]) planner->own_bytes[use->routine->id] += (float)use->table->size;
}

static void join(Group *first, Group *second) {
    if (first == second) return;
    first->parent = second;
    second->bytes += first->bytes;
}

static void join_groups(Planner *planner) {
    ARRAY_FOR (use, &planner->uses) {
        if (!planner->is_large[use->table->id] || use->table->placement == IR_IN_BANK_0 || ir_is_handler(use->routine))
            continue;
        Group *first = root_of(&planner->of_routine[use->routine->id]),
              *second = root_of(&planner->of_object[use->table->id]);
        if (first->bytes + second->bytes <= LARGEST_SHARED_BYTES) join(first, second);
    }
}

static bool is_near(Planner *planner, const IrRoutine *routine, const IrObject *table) {
    return !planner->is_large[table->id] || (!routine->is_resident && root_of(&planner->of_routine[routine->id]) ==
                                                                          root_of(&planner->of_object[table->id]));
}

static bool is_near_load(Planner *planner, const IrRoutine *routine, const FarLoad *far) {
    return far->is_beside_targets || (far->object && !far->may_read_pieces && is_near(planner, routine, far->object));
}

static void choose_residents(Planner *planner) {
    Banks *banks = planner->banks;
    float room = (float)(RESIDENT_BYTES >> banks->optimizer->bank_caution);
    ARRAY_FOR (object, &banks->program->objects)
        if ((*object)->storage == IR_ROM && (*object)->placement == IR_FIXED) room -= (float)(*object)->size;
    ARRAY(Use) candidates = {0};
    IR_FOR_ROUTINES (routine, banks->program) {
        float weight = 0, bytes = planner->own_bytes[routine->id];
        ARRAY_FOR (far, &banks->loads[routine->id])
            if (!is_near_load(planner, routine, far) && !far->may_read_pieces) weight += weight_of(routine, far);
        routine->is_resident |= ir_is_handler(routine);
        if (weight > 0 && !routine->is_resident && !routine->is_beside_saves)
            ARRAY_PUSH(banks->arena, &candidates, (Use){routine, NULL, weight / (bytes + 1), candidates.count, NULL});
        else if (routine->context != IR_CONTEXT_MAIN)
            room -= bytes / CODE_MARGIN;
    }
    if (candidates.count) sort_stably(candidates.items, candidates.count, sizeof(Use), compare_weights);
    ARRAY_FOR (candidate, &candidates) {
        float bytes = planner->own_bytes[candidate->routine->id];
        if (bytes > room) continue;
        room -= bytes;
        candidate->routine->is_resident = true;
    }
}

static bool fits_beside_targets(Planner *planner, const IrRoutine *routine, const FarLoad *far) {
    Group *own = root_of(&planner->of_routine[routine->id]);
    float bytes = own->bytes;
    own->counted_for = far;
    Reach reach = far->reach;
    for (const IrObject *table; bytes <= LARGEST_POINTED_BYTES && (table = reach_next(&reach));) {
        if (table->storage != IR_ROM || table->placement == IR_FIXED) continue;
        if (table->placement != IR_FAR || table->own_bank) return false;
        Group *group = root_of(&planner->of_object[table->id]);
        if (group->counted_for != far) bytes += group->bytes;
        group->counted_for = far;
    }
    return bytes <= LARGEST_POINTED_BYTES;
}

static void put_beside_targets(Planner *planner, IrRoutine *routine, FarLoad *far) {
    Reach reach = far->reach;
    for (IrObject *table; (table = reach_next(&reach));) {
        if (!is_banked(table)) continue;
        join(root_of(&planner->of_object[table->id]), root_of(&planner->of_routine[routine->id]));
        bool is_listed = false;
        ARRAY_FOR (mate, &routine->bank_mates) is_listed |= *mate == table;
        if (!is_listed) ARRAY_PUSH(planner->banks->program->arena, &routine->bank_mates, table);
    }
    far->is_beside_targets = true;
}

/* Outside the fixed bank, each load through a pointer would otherwise call a helper. */
static void join_pointers_and_targets(Planner *planner) {
    Banks *banks = planner->banks;
    ARRAY(Use) uses = {0};
    IR_FOR_ROUTINES (routine, banks->program)
        ARRAY_FOR (far, &banks->loads[routine->id])
            if (far->follows_pointer && !far->may_read_pieces && !routine->is_resident && !routine->is_beside_saves)
                ARRAY_PUSH(banks->arena, &uses, (Use){routine, NULL, weight_of(routine, far), uses.count, far});
    if (uses.count) sort_stably(uses.items, uses.count, sizeof(Use), compare_weights);
    ARRAY_FOR (use, &uses)
        if (fits_beside_targets(planner, use->routine, use->far)) put_beside_targets(planner, use->routine, use->far);
}

void banks_choose_homes(Banks *banks) {
    IrProgram *program = banks->program;
    Planner planner = {.banks = banks,
                       .of_routine = ARENA_ARRAY(banks->arena, Group, program->routine_count),
                       .of_object = ARENA_ARRAY(banks->arena, Group, program->object_count),
                       .own_bytes = ARENA_ARRAY(banks->arena, float, program->routine_count),
                       .is_large = ARENA_ARRAY(banks->arena, bool, program->object_count)};
    list_uses(&planner);
    choose_copied_tables(&planner);
    IR_FOR_ROUTINES (routine, program)
        planner.of_routine[routine->id].bytes = planner.own_bytes[routine->id] +=
            size_of_blocks(routine->blocks) * CODE_MARGIN * (float)(1u << banks->optimizer->bank_caution);
    ARRAY_FOR (object, &program->objects) planner.of_object[(*object)->id].bytes = (float)(*object)->size;
    join_groups(&planner);
    choose_residents(&planner);
    if (!banks->optimizer->bank_caution) join_pointers_and_targets(&planner);
    ARRAY_FOR (use, &planner.uses) {
        if (!planner.is_large[use->table->id]) continue;
        if (use->table->placement == IR_NEAR) use->table->placement = IR_FAR;
        if (is_near(&planner, use->routine, use->table))
            ARRAY_PUSH(program->arena, &use->routine->bank_mates, use->table);
    }
    IR_FOR_ROUTINES (routine, program) {
        FarLoads *loads = &banks->loads[routine->id];
        uint32_t kept = 0;
        ARRAY_FOR (far, loads)
            if (!is_near_load(&planner, routine, far)) loads->items[kept++] = *far;
        loads->count = kept;
    }
}
