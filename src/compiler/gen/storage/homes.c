/* Gives each value a home in memory for whenever no register holds it. Values that flow into each other share one,
 * and a value on its way from or to a global uses that global, so that most copies cost nothing:
 *
 *     a = load Score;  b = add a, 1;  store Score, b          all in Score, which leaves `inc Score`
 *
 * This is coalescing. Wishes to share are granted, the most frequent first, unless two of the values would be live at
 * once, or the global's own content would still be wanted. What a phi cannot share is copied on the edge. */
#include <stdlib.h>

#include "base/numbers.h"
#include "compiler/gen/prepare/live_set.h"
#include "compiler/ir/build.h"
#include "compiler/ir/edit.h"
#include "compiler/ir/flow.h"

typedef struct {
    IrValue *value, *other; /* Without `other`, the value would like to live in `cell`. */
    uint32_t cell, order;
    float weight;
} Affinity;

typedef struct {
    Work *work;
    Cells cells;
    Bitset usable;
    Web **cell_webs;
    ARRAY(Affinity) affinities;
} Homes;

Bitset work_cells_for_homes(const Cells *cells, Arena *arena) {
    Bitset usable = bitset_create(arena, cells->list.count);
    for (uint32_t cell = 0; cell < cells->list.count; cell++)
        if (cells->list.items[cell].place.object->storage == IR_GLOBAL && !cells->list.items[cell].is_volatile)
            bitset_add(usable, cell);
    return usable;
}

static Web *create_web(Work *work, IrValue *value) {
    Web *web = ARENA_NEW(work->arena, Web);
    *web = (Web){.first_member = value,
                 .member_count = 1,
                 .cell = NO_CELL,
                 .needs_slot = value->op == IR_PARAMETER || is_pin(value)};
    return work_note(work, value)->web = web;
}

static void wish(Homes *homes, IrValue *value, IrValue *other, uint32_t cell, float weight) {
    if (has_home(homes->work, value) && (other ? has_home(homes->work, other) : bitset_has(homes->usable, cell)))
        ARRAY_PUSH(homes->work->arena, &homes->affinities,
                   (Affinity){value, other, cell, homes->affinities.count, weight});
}

static bool can_work_in_place(const IrValue *value) {
    if (value->op == IR_ROL || value->op == IR_ROR || value->op == IR_ADD_SIGN) return true;
    return (value->op == IR_ADC || value->op == IR_SBC) && ir_is_constant(value->args[1]) &&
           (uint8_t)(value->args[1]->constant + 1) <= 2;
}

static bool is_in_zero_page_global(const IrValue *value) {
    return value->op == IR_LOAD && ir_is_fixed(value) && value->object->needs_zero_page && !value->is_volatile;
}

static void list_wishes(Homes *homes, IrValue *value) {
    float frequency = value->block->frequency;
    for (uint32_t i = 0; value->op == IR_PHI && i < value->arg_count; i++)
        wish(homes, value, value->args[i], NO_CELL,
             1.2f * ir_edge_frequency(value->block->predecessors.items[i], value->block));
    if (ir_is_access(value))
        wish(homes, value->op == IR_LOAD ? value : value->args[0], NULL, cells_of(&homes->cells, value), frequency);
    if (is_pin(value) && !homes->work->lends_pointers && !is_in_zero_page_global(value->args[0]))
        wish(homes, value, value->args[0], NO_CELL, 0.9f * frequency);
    if (can_work_in_place(value)) wish(homes, value, value->args[0], NO_CELL, 0.3f * frequency);
}

typedef struct {
    Homes *homes;
    Bitset cells;
} Reader;

/* A deferred load reads its cells wherever it is live. */
static void read_if_deferred(void *context, IrValue *value) {
    Reader *reader = context;
    if (work_note(reader->homes->work, value)->is_deferred)
        cells_add_reads(&reader->homes->cells, value, reader->cells);
}

/* A value cannot live in a cell whose content is wanted when it is made, or that is written while it lives. */
static void find_cell_conflicts(Homes *homes) {
    Work *work = homes->work;
    uint32_t cell_count = homes->cells.list.count;
    Bitset *live_cells = cells_live_at_ends(&homes->cells, work->arena),
           written = bitset_create(work->arena, cell_count);
    IR_FOR_BLOCKS (block, work->routine)
        for (IrValue *value = block->first; value; value = value->next)
            if (has_home(work, value)) work_web(work, value)->cell_conflicts = bitset_create(work->arena, cell_count);
    LiveSet live = live_set_create(work);
    IR_FOR_BLOCKS (block, work->routine) {
        live_set_at_end(&live, block);
        Reader reader = {homes, live_cells[block->order]};
        ARRAY_FOR (successor, &block->successors)
            work_for_live_on_edge(work, block, *successor, read_if_deferred, &reader);
        for (IrValue *value = block->last; value; value = value->previous) {
            live_set_remove(&live, value);
            uint32_t cell = cells_of(&homes->cells, value);
            if (has_home(work, value)) {
                Bitset conflicts = work_web(work, value)->cell_conflicts;
                if (cell != NO_CELL) bitset_remove(live_cells[block->order], cell);
                /* A pin gets a cell only by joining its source there, and then it writes nothing new. */
                if (!is_pin(value)) bitset_union(conflicts, live_cells[block->order]);
            }
            if (ir_has(value, IR_TRAIT_EFFECT)) {
                bitset_clear(written);
                cells_add_writes(&homes->cells, value, written);
                ARRAY_FOR (other, &live.members)
                    if (cell == NO_CELL || (is_pin(*other) ? (*other)->args[0] : *other) != value->args[0])
                        bitset_union(work_web(work, *other)->cell_conflicts, written);
            }
            cells_step_back(&homes->cells, value, live_cells[block->order]);
            work_for_operands(work, value, read_if_deferred, &reader);
            live_set_add_operands(&live, value);
        }
    }
}

static bool interfere(Work *work, Web *a, Web *b) {
    if (a->member_count > b->member_count) return interfere(work, b, a);
    for (const IrValue *member = a->first_member; member; member = work_note(work, member)->next_member)
        ARRAY_FOR (neighbour, &work_note(work, member)->neighbours)
            if (work_web(work, *neighbour) == b) return true;
    return false;
}

static bool admits_cell(const Web *web, uint32_t cell) {
    return cell == NO_CELL || (!web->needs_slot && web->cell == NO_CELL && !bitset_has(web->cell_conflicts, cell));
}

static Web *merge(Homes *homes, Web *a, Web *b) {
    if (a->member_count < b->member_count) return merge(homes, b, a);
    IrValue *last = b->first_member;
    while (work_note(homes->work, last)->next_member) last = work_note(homes->work, last)->next_member;
    work_note(homes->work, last)->next_member = a->first_member;
    a->first_member = b->first_member;
    a->member_count += b->member_count;
    a->needs_slot |= b->needs_slot;
    a->cell = MIN(a->cell, b->cell);
    if (a->cell != NO_CELL) homes->cell_webs[a->cell] = a;
    bitset_union(a->cell_conflicts, b->cell_conflicts);
    if (!a->partner && b->partner) {
        a->partner = b->partner;
        a->is_high_half = b->is_high_half;
    }
    if (a->partner) a->partner->partner = a;
    return b->parent = a;
}

static void try_to_merge(Homes *homes, Web *a, Web *b) {
    if (a == b || !admits_cell(a, b->cell) || !admits_cell(b, a->cell) || interfere(homes->work, a, b)) return;
    if (a->partner && b->partner) {
        Web *first = a->partner, *second = b->partner;
        if (a->is_high_half != b->is_high_half || interfere(homes->work, first, second)) return;
        Web *halves[] = {merge(homes, a, b), merge(homes, first, second)};
        halves[0]->partner = halves[1];
        halves[1]->partner = halves[0];
    } else {
        merge(homes, a, b);
    }
}

static void grant(Homes *homes, const Affinity *affinity) {
    Web *web = work_web(homes->work, affinity->value);
    if (affinity->other) {
        try_to_merge(homes, web, work_web(homes->work, affinity->other));
    } else if (homes->cell_webs[affinity->cell]) {
        try_to_merge(homes, web, homes->cell_webs[affinity->cell]);
    } else if (admits_cell(web, affinity->cell)) {
        web->cell = affinity->cell;
        homes->cell_webs[web->cell] = web;
    }
}

/* A pointer that lies in a global in zero page can be followed from there. */
static void follow_in_place(Homes *homes, const IrValue *access) {
    Work *work = homes->work;
    Web *pins[2], *sources[2];
    const IrValue *places[2];
    for (unsigned half = 0; half < 2; half++) {
        const IrValue *pin = ir_address_args(access)[1 + half];
        if (!has_home(work, pin->args[0])) return;
        pins[half] = work_web(work, pin);
        sources[half] = work_web(work, pin->args[0]);
        uint32_t cell = sources[half]->cell;
        if (cell == NO_CELL || pins[half]->member_count > 1 || bitset_has(pins[half]->cell_conflicts, cell) ||
            interfere(work, pins[half], sources[half]))
            return;
        places[half] = &homes->cells.list.items[cell].place;
    }
    if (places[0]->object != places[1]->object || places[0]->offset + 1 != places[1]->offset ||
        !places[0]->object->needs_zero_page)
        return;
    for (unsigned half = 0; half < 2; half++) {
        *pins[half] = (Web){.first_member = pins[half]->first_member,
                            .member_count = 1,
                            .cell = NO_CELL,
                            .cell_conflicts = pins[half]->cell_conflicts};
        merge(homes, sources[half], pins[half]);
    }
}

static int compare_affinities(const void *left, const void *right) {
    const Affinity *a = left, *b = right;
    return heavier_first(a->weight, b->weight, a->order, b->order);
}

static bool reads_home(Work *work, const IrValue *phi, uint32_t position, const Web *web) {
    return has_home(work, phi->args[position]) && work_web(work, phi->args[position]) == web;
}

/* The copies of one edge happen at once, so each waits until nothing still has to read its target. */
static void copy_on_edge(Work *work, IrBlock *block, uint32_t position) {
    IrValues pending = {0};
    for (IrValue *phi = block->first; phi->op == IR_PHI; phi = phi->next)
        if (!reads_home(work, phi, position, work_web(work, phi))) ARRAY_PUSH(work->arena, &pending, phi);
    if (!pending.count) return;
    IrBlock *from = block->predecessors.items[position];
    if (from->successors.count > 1) {
        float frequency = ir_edge_frequency(from, block);
        from = ir_split_edge(work->routine, from, block);
        from->frequency = frequency;
        from->first_share = 1;
    }
    IrBuilder builder = ir_builder_before(work->routine, from->last);
    while (pending.count) {
        uint32_t chosen = 0;
        for (uint32_t other = 0; chosen < pending.count && other < pending.count;)
            if (reads_home(work, pending.items[other++], position, work_web(work, pending.items[chosen])))
                chosen++, other = 0;
        bool is_cycle = chosen == pending.count;
        /* Then every copy is part of a cycle, which a temporary breaks. */
        if (is_cycle) chosen = 0;
        IrValue *phi = pending.items[chosen],
                *copy = phi->args[position] = IR_EMIT(&builder, IR_COPY, 8, phi->args[position]);
        if (is_cycle) {
            create_web(work, copy);
            continue;
        }
        Web *web = work_web(work, phi);
        *work_note(work, copy) = (Note){.web = web, .next_member = web->first_member};
        web->first_member = copy;
        pending.items[chosen] = ARRAY_POP(&pending);
    }
}

static void pair_pointers(Work *work, const IrValue *access) {
    Web *low = work_web(work, ir_address_args(access)[1]), *high = work_web(work, ir_address_args(access)[2]);
    low->partner = high;
    high->partner = low;
    high->is_high_half = true;
}

void gen_assign_homes(Work *work) {
    IrRoutine *routine = work->routine;
    gen_find_liveness(work);
    work_find_interference(work);
    Homes homes = {.work = work, .cells = cells_find(routine, work->arena)};
    homes.usable = work_cells_for_homes(&homes.cells, work->arena);
    homes.cell_webs = ARENA_ARRAY(work->arena, Web *, homes.cells.list.count);
    IR_FOR_BLOCKS (block, routine)
        for (IrValue *value = block->first; value; value = value->next) {
            if (has_home(work, value)) create_web(work, value);
            if (ir_is_access(value) && ir_is_indirect(value)) pair_pointers(work, value);
            list_wishes(&homes, value);
        }
    find_cell_conflicts(&homes);
    if (homes.affinities.count)
        sort_stably(homes.affinities.items, homes.affinities.count, sizeof(Affinity), compare_affinities);
    ARRAY_FOR (affinity, &homes.affinities) grant(&homes, affinity);
    IR_FOR_BLOCKS (block, routine)
        for (const IrValue *value = block->first; value; value = value->next)
            if (ir_is_access(value) && ir_is_indirect(value)) follow_in_place(&homes, value);
    for (uint32_t cell = 0; cell < homes.cells.list.count; cell++)
        if (homes.cell_webs[cell])
            homes.cell_webs[cell]->home =
                (Place){homes.cells.list.items[cell].place.object, homes.cells.list.items[cell].place.offset};

    for (uint32_t order = 0, count = routine->blocks.count; order < count; order++)
        for (uint32_t i = 0;
             routine->blocks.items[order]->first->op == IR_PHI && i < routine->blocks.items[order]->predecessors.count;
             i++)
            copy_on_edge(work, routine->blocks.items[order], i);
    ir_analyze_flow(routine, *work->arena);
    gen_find_liveness(work);
}

Place work_home(Work *work, const IrValue *value) {
    Web *web = work_web(work, value);
    if (web->home.object) return web->home;
    IrObject *stand_in = ARENA_NEW(work->arena, IrObject);
    *stand_in = (IrObject){.storage = IR_SLOT, .size = web->partner ? 2 : 1, .id = value->id};
    if (web->partner) web->partner->home = (Place){stand_in, !web->is_high_half};
    return web->home = (Place){stand_in, web->is_high_half};
}
