/* Gives every fragment a bank. What must lie together forms a unit: a routine with the large tables that it reads, or
 * routines that call each other in a cycle. The units that are called most for their size fill the fixed bank. Then
 * callers are joined with their callees, busiest calls first, as Pettis and Hansen order procedures. The units that
 * result are packed largest first, each where it needs fewest copies of small tables. No choice here can be wrong, only
 * slow: far_calls.c bridges whatever ends up apart. */
#include <stdlib.h>

#include "base/numbers.h"
#include "compiler/ir/build.h"
#include "compiler/link/steps.h"

enum {
    UNPLACED = FIXED_BANK - 1,
    SMALL_UNIT_BYTES = 4096,
    ROOMY_UNIT_BYTES = BANK_BYTES - 1024,
    USUAL_QUICK_CALLS = 80,
    FEWEST_READERS_TO_FIX = 4,
    FIXED_MATE_BYTES = 2048,
    PADDING_BYTES = 256, /* Kept free in the fixed bank, to keep its loops within pages. */
};
static const float INTERRUPT_URGENCY = 1e9f;

typedef struct Unit {
    struct Unit *parent;
    Fragment *fragment;
    IrObjects tables; /* Near ones, of which its bank needs a copy. */
    uint32_t bytes, table_bytes, order;
    uint32_t part_bytes; /* Of those bytes, the ones that must lie in the first part of the bank. */
    float weight;
    uint8_t bank;
    bool must_be_fixed, prefers_bank_0;
} Unit;

typedef ARRAY(Unit *) Units;

typedef struct {
    Unit *caller, *callee;
    float frequency;
    uint32_t order;
} Call;

typedef struct {
    uint32_t banks; /* A bit for each that has a copy. */
    uint32_t readers, stamp;
    bool is_fixed, is_unique;
    Unit *unit;
} Table;

typedef struct {
    Image *image;
    IrProgram *program;
    Diags *diags;
    Arena *arena;
    Units units;
    Unit **of_routine;
    Table *tables; /* By object. */
    ARRAY(Call) calls;
    uint32_t stamp;
    uint8_t bank_count;
    bool minds_speed;
    int32_t rooms[MOST_BANKS], part_rooms[MOST_BANKS], fixed_room;
} Packer;

static Unit *root_of(Unit *unit) {
    while (unit->parent) unit = unit->parent = unit->parent->parent ? unit->parent->parent : unit->parent;
    return unit;
}

static void join(Packer *packer, Unit *first, Unit *second) {
    Unit *root = root_of(first), *other = root_of(second);
    if (root == other) return;
    other->parent = root;
    root->bytes += other->bytes;
    root->part_bytes += other->part_bytes;
    root->table_bytes += other->table_bytes;
    root->weight += other->weight;
    root->must_be_fixed |= other->must_be_fixed;
    root->prefers_bank_0 |= other->prefers_bank_0;
    ARRAY_FOR (table, &other->tables) ARRAY_PUSH(packer->arena, &root->tables, *table);
}

static uint32_t table_bytes(const IrObject *table) {
    uint32_t alignment = table->is_page_aligned ? PAGE : table->is_dmc_sample ? DMC_SAMPLE_ALIGNMENT : 1;
    return (table->size + alignment - 1) / alignment * alignment;
}

static Unit *add_unit(Packer *packer, Fragment *fragment, uint32_t bytes) {
    Unit unit = {.fragment = fragment, .bytes = bytes, .order = packer->units.count, .bank = UNPLACED};
    ARRAY_PUSH(packer->arena, &packer->units, arena_copy(packer->arena, &unit, 1, sizeof unit));
    return ARRAY_LAST(&packer->units);
}

/* A table that the optimiser made late can be copied only if no pointer leads to it. */
static void find_unique_tables(Packer *packer) {
    ARRAY_FOR (fragment, &packer->image->fragments) {
        const IrObject *table = (*fragment)->table;
        if (table) {
            packer->tables[table->id].is_unique |= table->placement != IR_NEAR && table->placement != IR_UNPLANNED;
            ARRAY_FOR (relocation, &table->relocations) packer->tables[relocation->target->id].is_unique = true;
            continue;
        }
        ARRAY_FOR (line, &(*fragment)->code->lines)
            if (line->object && line->part != IR_ASM_WHOLE && line->object->placement == IR_UNPLANNED)
                packer->tables[line->object->id].is_unique = true;
    }
}

static void make_units(Packer *packer) {
    find_unique_tables(packer);
    ARRAY_FOR (each, &packer->image->fragments) {
        Fragment *fragment = *each;
        const IrObject *table = fragment->table;
        if (table && packer->tables[table->id].is_unique) {
            Unit *unit = packer->tables[table->id].unit = add_unit(packer, fragment, table_bytes(table));
            unit->part_bytes = table->lies_in_part ? unit->bytes : 0;
            unit->prefers_bank_0 = table->placement == IR_IN_BANK_0;
            unit->must_be_fixed = table->placement != IR_FAR && !unit->prefers_bank_0;
        } else if (!table && fragment != packer->image->reset) {
            const IrRoutine *routine = fragment->code->routine;
            Unit *unit = packer->of_routine[routine->id] = add_unit(packer, fragment, fragment->size);
            unit->must_be_fixed =
                routine->is_resident || (routine->is_beside_saves && ir_saves_to(packer->program, SAVES_TO_FLASH));
            unit->weight = routine->context == IR_CONTEXT_MAIN ? 0 : INTERRUPT_URGENCY;
        }
    }
}

/* Lists the routine's tables and calls, and keeps room for what its far calls may need. */
static void survey_routine(Packer *packer, Unit *unit, uint32_t *last_callers) {
    const Code *code = unit->fragment->code;
    bool is_timed = false;
    packer->stamp++;
    ARRAY_FOR (line, &code->lines) {
        is_timed |= line->is_timed;
        Table *table = line->object && line->object->storage == IR_ROM && line->object->placement != IR_NOWHERE
                           ? &packer->tables[line->object->id]
                           : NULL;
        if (table && !table->is_unique && table->stamp != packer->stamp) {
            table->stamp = packer->stamp;
            table->readers++;
            unit->table_bytes += table_bytes(line->object);
            ARRAY_PUSH(packer->arena, &unit->tables, line->object);
        }
        if (!line->routine) continue;
        Unit *callee = packer->of_routine[line->routine->id];
        callee->weight += 1 + line->frequency;
        ARRAY_PUSH(packer->arena, &packer->calls, (Call){unit, callee, line->frequency, packer->calls.count});
        if (callee->fragment->code->host) join(packer, unit, callee);
        if (callee->fragment->code->host || line->routine->is_resident ||
            last_callers[line->routine->id] == packer->stamp)
            continue;
        last_callers[line->routine->id] = packer->stamp;
        if (link_needs_quick_call(line)) {
            packer->fixed_room -= QUICK_CALL_BYTES;
        } else if (unit->bytes < ROOMY_UNIT_BYTES) {
            unit->bytes += SMALL_CALL_BYTES;
            unit->fragment->stub_count++;
        } else {
            packer->fixed_room -= SMALL_CALL_BYTES;
        }
    }
    if (is_timed) unit->bytes += PAGE;
}

/* Calls within a cycle are dear to make far, so a cycle stays together if it can. */
static void join_cycles(Packer *packer) {
    const IrRoutines *routines = &packer->program->routines;
    uint32_t entries_left = packer->bank_count;
    for (uint32_t first = 0, last; first < routines->count; first = last) {
        uint32_t bytes = 0, calls = 0, component = routines->items[first]->component;
        last = ir_component_end(packer->program, first);
        for (uint32_t i = first; i < last; i++) {
            Unit *unit = packer->of_routine[routines->items[i]->id], *root = root_of(unit);
            bytes += root->must_be_fixed ? BANK_BYTES : root->bytes + root->table_bytes;
            ARRAY_FOR (line, &unit->fragment->code->lines)
                calls += line->routine && line->routine->component == component;
        }
        if (last == first + 1) continue;
        for (uint32_t i = first; i < last && bytes <= ROOMY_UNIT_BYTES; i++)
            join(packer, packer->of_routine[routines->items[first]->id], packer->of_routine[routines->items[i]->id]);
        if (bytes <= ROOMY_UNIT_BYTES) continue;
        uint32_t entries = MIN(last - first, entries_left);
        entries_left -= entries;
        packer->fixed_room -= (int32_t)(calls * CYCLE_CALL_BYTES + entries * BANK_ENTRY_BYTES);
    }
}

static uint32_t mates_bytes(const Packer *packer, const IrRoutine *routine) {
    uint32_t bytes = 0;
    ARRAY_FOR (mate, &routine->bank_mates) {
        const Unit *unit = packer->tables[(*mate)->id].unit;
        if (unit && !unit->must_be_fixed) bytes += unit->bytes;
    }
    return bytes;
}

/* A routine lies with the large tables that it reads, and so with all their other readers. If it is among the most
 * called, the tables are fixed instead, so that it can be too. */
static void join_readers_and_tables(Packer *packer) {
    float all_calls = 0;
    IR_FOR_ROUTINES (routine, packer->program)
        if (routine->context == IR_CONTEXT_MAIN) all_calls += packer->of_routine[routine->id]->weight;
    uint32_t room = packer->minds_speed ? FIXED_MATE_BYTES : 0;
    IR_FOR_ROUTINES (routine, packer->program) {
        const Unit *reader = packer->of_routine[routine->id];
        uint32_t bytes = mates_bytes(packer, routine);
        if (routine->context != IR_CONTEXT_MAIN || bytes > room ||
            reader->weight * BANK_BYTES < all_calls * (float)(bytes + reader->bytes + reader->table_bytes))
            continue;
        room -= bytes;
        ARRAY_FOR (mate, &routine->bank_mates)
            if (packer->tables[(*mate)->id].unit) packer->tables[(*mate)->id].unit->must_be_fixed = true;
    }
    IR_FOR_ROUTINES (routine, packer->program)
        ARRAY_FOR (mate, &routine->bank_mates) {
            Unit *table = packer->tables[(*mate)->id].unit;
            if (table && !table->must_be_fixed) join(packer, packer->of_routine[routine->id], table);
        }
}

/* Of the tables that the bank lacks, and that have not been counted since the stamp was changed. */
static uint32_t new_table_bytes(Packer *packer, const Unit *unit, uint8_t bank) {
    uint32_t bytes = 0;
    ARRAY_FOR (each, &unit->tables) {
        Table *table = &packer->tables[(*each)->id];
        if (table->is_fixed || table->stamp == packer->stamp || (bank != FIXED_BANK && table->banks >> bank & 1))
            continue;
        table->stamp = packer->stamp;
        bytes += table_bytes(*each);
    }
    return bytes;
}

static int32_t cost_in(Packer *packer, const Unit *unit, uint8_t bank) {
    packer->stamp++;
    return (int32_t)(unit->bytes + new_table_bytes(packer, unit, bank));
}

static int32_t *room_in(Packer *packer, uint8_t bank) {
    return bank == FIXED_BANK ? &packer->fixed_room : &packer->rooms[bank];
}

static bool fits(Packer *packer, const Unit *unit, uint8_t bank) {
    return cost_in(packer, unit, bank) <= *room_in(packer, bank) &&
           (bank == FIXED_BANK || (int32_t)unit->part_bytes <= packer->part_rooms[bank]);
}

static void put(Packer *packer, Unit *unit, uint8_t bank) {
    *room_in(packer, bank) -= cost_in(packer, unit, bank);
    if (bank != FIXED_BANK) packer->part_rooms[bank] -= (int32_t)unit->part_bytes;
    unit->bank = bank;
    ARRAY_FOR (table, &unit->tables) {
        if (bank == FIXED_BANK)
            packer->tables[(*table)->id].is_fixed = true;
        else
            packer->tables[(*table)->id].banks |= 1u << bank;
    }
}

static Units unplaced_units(Packer *packer, int (*compare)(const void *, const void *)) {
    Units units = {0};
    ARRAY_FOR (unit, &packer->units)
        if (!(*unit)->parent && (*unit)->bank == UNPLACED) ARRAY_PUSH(packer->arena, &units, *unit);
    if (units.count) sort_stably(units.items, units.count, sizeof *units.items, compare);
    return units;
}

static int compare_densities(const void *left, const void *right) {
    const Unit *a = *(Unit *const *)left, *b = *(Unit *const *)right;
    float first = a->weight / (float)(a->bytes + a->table_bytes + 1),
          second = b->weight / (float)(b->bytes + b->table_bytes + 1);
    return heavier_first(first, second, a->order, b->order);
}

static int compare_sizes(const void *left, const void *right) {
    const Unit *a = *(Unit *const *)left, *b = *(Unit *const *)right;
    /* Those that must lie in the first part of a bank have the least choice. */
    if (!a->part_bytes != !b->part_bytes) return a->part_bytes ? -1 : 1;
    int difference = (int)(b->bytes + b->table_bytes) - (int)(a->bytes + a->table_bytes);
    return difference ? difference : (int)a->order - (int)b->order;
}

static int compare_frequencies(const void *left, const void *right) {
    const Call *a = left, *b = right;
    return heavier_first(a->frequency, b->frequency, a->order, b->order);
}

/* Its notes name the largest of those that have the same root as `unit`, or without one, the same bank. */
static Diag *report(Packer *packer, const Unit *unit, uint8_t bank, const char *message) {
    ARRAY(LinkItem) items = {0};
    packer->stamp++;
    ARRAY_FOR (each, &packer->units) {
        const Unit *root = root_of(*each);
        if (root != unit && (bank == UNPLACED || root->bank != bank)) continue;
        ARRAY_PUSH(packer->arena, &items, link_item((*each)->fragment));
        ARRAY_FOR (table, &root->tables) {
            if (root != *each || packer->tables[(*table)->id].stamp == packer->stamp) continue;
            packer->tables[(*table)->id].stamp = packer->stamp;
            ARRAY_PUSH(packer->arena, &items, (LinkItem){(*table)->name, (*table)->span, (*table)->size});
        }
    }
    Diag *diag = diag_add(packer->diags, DIAG_BANK_FULL, (Span){0}, "%s", message);
    link_note_largest(diag, items.items, items.count);
    diag->span = link_user_span(packer->image, packer->diags, items.count ? items.items[0].span : (Span){0});
    return diag;
}

/* If a pointer with no bank is to blame, the error goes where that is followed. */
static void blame_pointer(const Packer *packer, Diag *diag, uint32_t least_bytes) {
    const IrObject *largest = NULL;
    uint32_t bytes = 0;
    ARRAY_FOR (fragment, &packer->image->fragments) {
        const IrObject *table = (*fragment)->table;
        if (!table || !table->fixing_origin) continue;
        bytes += table->size;
        if (!largest || table->size > largest->size) largest = table;
    }
    uint32_t origin = largest ? image_user_origin(packer->image, packer->diags->sources, largest->fixing_origin) : 0;
    if (!origin || bytes < least_bytes) return;
    diag->span = packer->program->origins.items[origin].span;
    diag_note(diag, largest->span,
              "the pointer here has no bank, so all that it may reach stays in the fixed one: '%s', for example",
              largest->name);
    diag_remedy(
        diag,
        "keep an index, or a pointer that is only copied, added to, masked and compared; a bank does not follow an "
        "address through other arithmetic, through assembly, or through RAM at a fixed address");
}

static bool place_what_has_no_choice(Packer *packer) {
    Units units = unplaced_units(packer, compare_sizes);
    ARRAY_FOR (unit, &units)
        if ((*unit)->must_be_fixed) put(packer, *unit, FIXED_BANK);
    if (packer->fixed_room < 0) {
        packer->image->missing_bytes = (uint32_t)-packer->fixed_room;
        Diag *diag =
            report(packer, NULL, FIXED_BANK,
                   string_format(packer->arena, "what has to stay in the fixed bank is %d bytes too large for it",
                                 -packer->fixed_room));
        diag_remedy(diag, "it holds the NMI and any sound samples; make those smaller");
        blame_pointer(packer, diag, packer->image->missing_bytes);
        return false;
    }
    ARRAY_FOR (unit, &units) {
        if (!(*unit)->prefers_bank_0) continue;
        uint8_t bank = fits(packer, *unit, 0) ? 0 : FIXED_BANK;
        if (fits(packer, *unit, bank)) {
            put(packer, *unit, bank);
            continue;
        }
        diag_remedy(
            report(packer, *unit, 0,
                   "these constants have to share a bank, since the pointers to them are kept where there is no "
                   "room for a bank's number, and they do not fit"),
            "keep the pointers in variables or arrays of their own, not in large records that are reached "
            "through pointers or copied with Move");
        return false;
    }
    return true;
}

static bool place_own_banks(Packer *packer) {
    ARRAY_FOR (unit, &packer->units) {
        uint32_t bank = (*unit)->fragment->table ? (*unit)->fragment->table->own_bank : 0;
        if (!bank) continue;
        if (bank >= packer->bank_count || link_bank_start(packer->image, bank) != PRG_START) return false;
        put(packer, *unit, (uint8_t)bank);
        packer->part_rooms[bank] -= MIN((int32_t)(*unit)->bytes, packer->part_rooms[bank]);
    }
    return true;
}

static void fill_fixed_bank(Packer *packer) {
    Units units = unplaced_units(packer, compare_densities);
    ARRAY_FOR (unit, &units)
        if ((*unit)->weight >= INTERRUPT_URGENCY && fits(packer, *unit, FIXED_BANK)) put(packer, *unit, FIXED_BANK);
    int32_t kept = MIN(packer->fixed_room, USUAL_QUICK_CALLS * QUICK_CALL_BYTES + PADDING_BYTES);
    packer->fixed_room -= kept;
    int32_t floor = packer->fixed_room * 2 / 3;
    ARRAY_FOR (object, &packer->program->objects) {
        Table *table = &packer->tables[(*object)->id];
        int32_t bytes = (int32_t)table_bytes(*object);
        if (table->readers < FEWEST_READERS_TO_FIX || table->is_fixed || packer->fixed_room - bytes < floor) continue;
        table->is_fixed = true;
        packer->fixed_room -= bytes;
    }
    ARRAY_FOR (unit, &units)
        if ((*unit)->bank == UNPLACED && fits(packer, *unit, FIXED_BANK)) put(packer, *unit, FIXED_BANK);
    packer->fixed_room += kept - PADDING_BYTES;
}

/* In an empty bank. Tables that both read count once, and fixed ones not at all. */
static uint32_t bytes_together(Packer *packer, const Unit *first, const Unit *second) {
    packer->stamp++;
    return first->bytes + new_table_bytes(packer, first, FIXED_BANK) + second->bytes +
           new_table_bytes(packer, second, FIXED_BANK);
}

static bool is_rare(const Unit *unit) { return unit->fragment->code->routine->frequency == 0; }

static void join_if_small(Packer *packer, const Call *call, uint32_t limit) {
    Unit *caller = root_of(call->caller), *callee = root_of(call->callee);
    if (caller != callee && caller->bank == UNPLACED && callee->bank == UNPLACED &&
        caller->part_bytes + callee->part_bytes <= packer->program->board->banks->selector_bytes &&
        bytes_together(packer, caller, callee) <= limit)
        join(packer, caller, callee);
}

/* Large units pack badly, so they are made only where the ROM has room to spare. Rare work, such as a save, counts as
 * never done, but its loops are as long as any. So its routines are joined first, and the one far call is that to it.
 */
static void join_callers_and_callees(Packer *packer) {
    uint32_t limit = 3 * link_total_bytes(packer->image) < (uint32_t)packer->bank_count * BANK_BYTES ? ROOMY_UNIT_BYTES
                                                                                                     : SMALL_UNIT_BYTES;
    if (packer->calls.count) sort_stably(packer->calls.items, packer->calls.count, sizeof(Call), compare_frequencies);
    ARRAY_FOR (call, &packer->calls)
        if (is_rare(call->caller) && is_rare(call->callee)) join_if_small(packer, call, SMALL_UNIT_BYTES);
    ARRAY_FOR (call, &packer->calls) join_if_small(packer, call, limit);
}

static LinkResult pack(Packer *packer) {
    Units units = unplaced_units(packer, compare_sizes);
    ARRAY_FOR (each, &units) {
        Unit *unit = *each;
        uint8_t best = UNPLACED;
        for (uint8_t bank = 0; bank < packer->bank_count; bank++)
            if (fits(packer, unit, bank) &&
                (best == UNPLACED || cost_in(packer, unit, bank) < cost_in(packer, unit, best)))
                best = bank;
        if (best != UNPLACED) {
            put(packer, unit, best);
            continue;
        }
        for (; each != units.items + units.count; each++) packer->image->missing_bytes += (*each)->bytes;
        if (cost_in(packer, unit, FIXED_BANK) <= BANK_BYTES) {
            link_report_full_rom(packer->image, packer->diags, *packer->arena);
            return LINK_BANK_FULL;
        }
        diag_remedy(report(packer, unit, UNPLACED,
                           string_format(packer->arena, "these have to share a bank, and need more than its %d bytes",
                                         BANK_BYTES)),
                    "split the largest into smaller routines or constants");
        return LINK_BANK_FULL;
    }
    return LINK_DONE;
}

static bool fragments_fit_banks(Packer *packer) {
    ARRAY_FOR (fragment, &packer->image->fragments) {
        LinkItem item = link_item(*fragment);
        if (item.size <= BANK_BYTES) continue;
        packer->image->missing_bytes = item.size - BANK_BYTES;
        Diag *diag = diag_add(packer->diags, DIAG_BANK_FULL, link_user_span(packer->image, packer->diags, item.span),
                              "'%s' takes %u bytes, and a bank has %d", item.name, item.size, BANK_BYTES);
        diag_remedy(diag, (*fragment)->code ? "move parts of it to routines of their own"
                                            : "split it; only a constant that holds no pointers can span banks");
        if ((*fragment)->table && (*fragment)->table->fixing_origin) blame_pointer(packer, diag, 0);
        return false;
    }
    return true;
}

static void copy_tables_into(Packer *packer, uint8_t bank, Fragment **fragments) {
    Arena scratch = *packer->arena;
    IrObject **copies = ARENA_ARRAY(&scratch, IrObject *, packer->program->object_count);
    ARRAY_FOR (unit, &packer->units) {
        if (!(*unit)->fragment->code || (*unit)->fragment->bank != bank) continue;
        ARRAY_FOR (line, &(*unit)->fragment->code->lines) {
            IrObject *original = line->object;
            const Table *table = original ? &packer->tables[original->id] : NULL;
            if (!table || !table->readers || table->is_fixed || fragments[original->id]->bank == bank) continue;
            IrObject **copy = &copies[original->id];
            if (!*copy) {
                *copy = ir_object_clone(packer->program, original);
                link_add_fragment(
                    packer->image,
                    (Fragment){.name = original->name, .table = *copy, .size = original->size, .bank = bank});
            }
            line->object = *copy;
        }
    }
}

static void give_banks_to_fragments(Packer *packer) {
    Fragment **fragments = ARENA_ARRAY(packer->arena, Fragment *, packer->program->object_count);
    ARRAY_FOR (each, &packer->image->fragments) {
        const Table *table = (*each)->table ? &packer->tables[(*each)->table->id] : NULL;
        if (table) fragments[(*each)->table->id] = *each;
        (*each)->bank = !table || table->is_fixed || !table->banks ? FIXED_BANK : (uint8_t)__builtin_ctz(table->banks);
    }
    ARRAY_FOR (unit, &packer->units) {
        Fragment *fragment = (*unit)->fragment;
        fragment->bank = root_of(*unit)->bank;
        if (fragment->table && fragment->table->bank_number && fragment->bank != FIXED_BANK)
            fragment->table->bank_number->address = board_selector(packer->program->board, fragment->bank);
    }
    for (uint8_t bank = 0; bank < packer->bank_count; bank++) copy_tables_into(packer, bank, fragments);
}

LinkResult link_assign_banks(Image *image, bool minds_speed, int32_t *fixed_room, Diags *diags, Arena scratch) {
    IrProgram *program = image->program;
    Packer packer = {.image = image,
                     .program = program,
                     .diags = diags,
                     .minds_speed = minds_speed,
                     .arena = &scratch,
                     .of_routine = ARENA_ARRAY(&scratch, Unit *, program->routine_count),
                     .tables = ARENA_ARRAY(&scratch, Table, program->object_count),
                     .bank_count = (uint8_t)board_bank_count(program->board),
                     .fixed_room = (int32_t)link_reset_address(image) - FIXED_START - FAR_RUNTIME_BYTES};
    image->prg_bytes = link_total_bytes(image);
    if (image->prg_bytes > board_room_bytes(program->board)) {
        image->missing_bytes = image->prg_bytes - board_room_bytes(program->board);
        link_report_full_rom(image, diags, scratch);
        return LINK_ROM_FULL;
    }
    if (!fragments_fit_banks(&packer)) return LINK_BANK_FULL;
    for (uint32_t bank = 0; bank < packer.bank_count; bank++) {
        packer.rooms[bank] = (int32_t)link_bank_end(image, bank) - (int32_t)link_bank_start(image, bank);
        packer.part_rooms[bank] = (int32_t)program->board->banks->selector_bytes;
    }
    make_units(&packer);
    uint32_t *last_callers = ARENA_ARRAY(&scratch, uint32_t, program->routine_count);
    IR_FOR_ROUTINES (routine, program) survey_routine(&packer, packer.of_routine[routine->id], last_callers);
    join_readers_and_tables(&packer);
    join_cycles(&packer);
    if (!place_own_banks(&packer)) {
        link_report_full_rom(image, diags, scratch);
        return LINK_FAILED;
    }
    if (!place_what_has_no_choice(&packer)) return LINK_BANK_FULL;
    fill_fixed_bank(&packer);
    join_callers_and_callees(&packer);
    LinkResult result = pack(&packer);
    if (result == LINK_DONE) give_banks_to_fragments(&packer);
    *fixed_room = packer.fixed_room;
    return result;
}
