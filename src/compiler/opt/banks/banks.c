/* The steps in order, and the two that come first: which constants stay in the fixed bank, and which are cut up.
 *
 * A constant that no bank can hold is cut into pieces of 4 KiB. The program goes on with made-up addresses that count
 * from 1, and each read looks up its piece: byte 5000 has the address 5001, which is in piece 1. */
#include "compiler/opt/banks/banks.h"
#include "base/numbers.h"
#include "hardware/memory_map.h"

#include <stdlib.h>

enum { FIXED_TABLE_BYTES = 2500, PIECE_BYTES = 1 << PIECE_BITS, PIECE_ENTRY_BYTES = 4 };

IrObject *banks_stand_in(IrProgram *program, IrObject *object) {
    if (object->bank_number) return object->bank_number;
    object->bank_number =
        ir_object_create(program, string_format(program->arena, "%s_bank", object->name), IR_ROM, 0, object->span);
    object->bank_number->placement = IR_NOWHERE;
    return object->bank_number;
}

IrValue *banks_companion_of(Banks *banks, IrRoutine *routine, IrObject *object) {
    if (banks->cuts[object->id] || object->placement != IR_FAR) return ir_constant(routine, 8, banks->cuts[object->id]);
    return ir_address_byte(routine, banks_stand_in(banks->program, object), 0, false);
}

static void fix_reach(Reach reach) {
    for (IrObject *object; (object = reach_next(&reach));) object->placement = IR_FIXED;
}

static void fix_all_deeply(Banks *banks, const Targets *targets, uint32_t origin) {
    Reach reach = pointer_reach_of(&banks->flow, targets);
    for (IrObject *object; (object = reach_next(&reach));) banks_fix_deeply(banks, object, origin);
}

/* What the pointers at that place in an object lead to. */
static void fix_contents(Banks *banks, const IrObject *holder, Grid place, uint32_t origin) {
    ARRAY_FOR (relocation, &holder->relocations)
        if (grids_meet(place, (Grid){(int32_t)relocation->offset, 0}))
            banks_fix_deeply(banks, relocation->target, origin);
    ARRAY_FOR (held, &banks->flow.contents[holder->id])
        if (grids_meet(place, held->place)) fix_all_deeply(banks, &held->targets, origin);
}

void banks_fix_deeply(Banks *banks, IrObject *object, uint32_t origin) {
    if (banks->is_fixed_deeply[object->id]) return;
    banks->is_fixed_deeply[object->id] = true;
    object->placement = IR_FIXED;
    object->fixing_origin = origin;
    fix_contents(banks, object, (Grid){0, 1}, origin);
}

static bool follows_pointers(const IrAssembly *assembly) {
    ARRAY_FOR (line, &assembly->lines)
        if (line->mode == MODE_INDIRECT_X || line->mode == MODE_INDIRECT_Y) return true;
    return false;
}

/* Assembly follows and copies pointers with no thought of banks. */
static void fix_what_assembly_sees(Banks *banks, const IrValue *value) {
    bool is_indirect = follows_pointers(value->assembly);
    ARRAY_FOR (line, &value->assembly->lines) {
        if (!line->object) continue;
        if (line->object->escapes) {
            line->object->placement = IR_FIXED;
            line->object->fixing_origin = value->origin;
        }
        bool is_one_byte =
            !is_indirect && line->part == IR_ASM_WHOLE && (line->mode == MODE_ABS || line->mode == MODE_ZP);
        fix_contents(banks, line->object, (Grid){line->number, !is_one_byte}, value->origin);
    }
}

static bool is_memory_by_number(const IrObject *object) {
    return object->storage == IR_HARDWARE && (object->address < REGISTERS_START || object->address >= WORK_RAM_START);
}

/* A pointer that is stored at a plain address may be read back under another name. */
static void fix_what_is_stored_out_of_sight(Banks *banks, const IrRoutine *routine, const IrValue *store) {
    Reach places = pointer_reach(&banks->flow, routine, store);
    const IrObject *place = reach_next(&places);
    bool is_out_of_sight = !place;
    for (; place; place = reach_next(&places)) is_out_of_sight |= is_memory_by_number(place);
    if (is_out_of_sight) fix_all_deeply(banks, pointer_targets(&banks->flow, routine, store->args[0]), store->origin);
}

typedef struct {
    Reach reach;
    float frequency;
    uint32_t order;
} PointerLoad;

static int compare_frequencies(const void *left, const void *right) {
    const PointerLoad *a = left, *b = right;
    return heavier_first(a->frequency, b->frequency, a->order, b->order);
}

/* A busy load that can read only a few small constants needs no bank if they are all fixed. */
static void fix_small_targets(PointerLoad *loads, uint32_t count, uint32_t room) {
    if (count) sort_stably(loads, count, sizeof *loads, compare_frequencies);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t bytes = 0;
        Reach reach = loads[i].reach;
        for (const IrObject *object; bytes <= room && (object = reach_next(&reach));)
            bytes += is_banked(object) ? object->size : 0;
        if (bytes > room) continue;
        room -= bytes;
        fix_reach(loads[i].reach);
    }
}

/* A far call or a far load would put another bank in place of the one that the routine has selected. */
static void fix_with_all_it_uses(IrRoutine *routine) {
    if (routine->is_resident) return;
    routine->is_resident = true;
    IR_FOR_BLOCKS (block, routine)
        for (const IrValue *value = block->first; value; value = value->next) {
            if (value->op == IR_CALL) fix_with_all_it_uses(value->callee);
            if (value->op == IR_LOAD && value->object && value->object->storage == IR_ROM)
                value->object->placement = IR_FIXED;
        }
}

/* The end of the interrupt gives back the bank that it found, so nothing before that has to. */
static void fix_selectors_of_own_banks(IrProgram *program) {
    IR_FOR_ROUTINES (routine, program)
        if (routine->selects_own_banks) fix_with_all_it_uses(routine);
}

/* Samples can lie nowhere else, and the busiest routines have the first claim on what they leave. */
static uint32_t room_for_tables(const Banks *banks) {
    uint32_t room = FIXED_TABLE_BYTES >> banks->optimizer->bank_caution;
    ARRAY_FOR (object, &banks->program->objects)
        if ((*object)->is_dmc_sample) room -= MIN(room, (*object)->size / 2);
    return room;
}

static void choose_fixed_tables(Banks *banks) {
    ARRAY(PointerLoad) loads = {0};
    IR_FOR_ROUTINES (routine, banks->program) {
        if (routine->meter) routine->meter->placement = IR_FIXED;
        IR_FOR_BLOCKS (block, routine)
            for (const IrValue *value = block->first; value; value = value->next) {
                if (value->op == IR_ASSEMBLY) fix_what_assembly_sees(banks, value);
                if (value->op == IR_STORE) fix_what_is_stored_out_of_sight(banks, routine, value);
                if (value->op == IR_LOAD && !value->object)
                    ARRAY_PUSH(banks->arena, &loads,
                               (PointerLoad){pointer_reach(&banks->flow, routine, value),
                                             routine->frequency * block->frequency, loads.count});
            }
    }
    fix_small_targets(loads.items, loads.count, room_for_tables(banks));
}

static void cut_into_pieces(Banks *banks, IrObject *whole) {
    IrProgram *program = banks->program;
    if (!banks->pieces) {
        banks->pieces = ir_object_create(program, "pieces", IR_ROM, 0, whole->span);
        banks->pieces->placement = IR_FIXED;
        banks->pieces->data = ARENA_ARRAY(program->arena, uint8_t, CUT_MARK * PIECE_ENTRY_BYTES);
    }
    IrObject *table = banks->pieces;
    banks->cuts[whole->id] = (uint8_t)(CUT_MARK + table->size / PIECE_ENTRY_BYTES);
    for (uint32_t address = 1, end; address <= whole->size; address = end) {
        end = MIN((address | (PIECE_BYTES - 1)) + 1, whole->size + 1);
        IrObject *piece = ir_table_create(program, whole->name, whole->data ? whole->data + address - 1 : NULL,
                                          end - address, whole->span);
        piece->placement = IR_FAR;
        ARRAY_PUSH(program->arena, &table->relocations,
                   (IrRelocation){table->size, piece, -(int32_t)address, IR_WHOLE_ADDRESS});
        ARRAY_PUSH(program->arena, &table->relocations,
                   (IrRelocation){table->size + 2, banks_stand_in(program, piece), 0, IR_WHOLE_ADDRESS});
        table->size += PIECE_ENTRY_BYTES;
    }
    whole->placement = IR_FAR;
    whole->address = 1;
}

/* No two tables of over half a bank can share one. */
static bool tables_pack_badly(const Banks *banks) {
    uint32_t count = 0;
    ARRAY_FOR (object, &banks->program->objects)
        count += (*object)->storage == IR_ROM && (*object)->size > BANK_BYTES / 2 && (*object)->size <= BANK_BYTES;
    return banks->optimizer->bank_caution == MOST_BANK_CAUTION || count > board_bank_count(banks->program->board);
}

static void cut_large_tables(Banks *banks) {
    uint32_t largest = tables_pack_badly(banks) ? PIECE_BYTES : BANK_BYTES;
    for (uint32_t i = 0, count = banks->program->objects.count; i < count; i++) {
        IrObject *object = banks->program->objects.items[i];
        uint32_t pieces = (banks->pieces ? banks->pieces->size / PIECE_ENTRY_BYTES : 0) + object->size / PIECE_BYTES;
        if (object->storage == IR_ROM && object->size > largest && object->placement != IR_FIXED &&
            !object->relocations.count && !object->is_pinned && !object->own_bank && pieces < CUT_MARK)
            cut_into_pieces(banks, object);
    }
}

void opt_use_banks(Optimizer *optimizer, Arena scratch) {
    IrProgram *program = optimizer->program;
    uint32_t object_count = program->object_count;
    Banks banks = {.optimizer = optimizer,
                   .program = program,
                   .arena = &scratch,
                   .loads = ARENA_ARRAY(&scratch, FarLoads, program->routine_count),
                   .is_fixed_deeply = ARENA_ARRAY(&scratch, bool, object_count),
                   .cuts = ARENA_ARRAY(&scratch, uint8_t, object_count)};
    banks.flow = pointer_flow_analyze(program, &scratch);
    ARRAY_FOR (object, &program->objects)
        (*object)->placement = (*object)->is_dmc_sample ? IR_FIXED : (*object)->escapes ? IR_FAR : IR_NEAR;
    if (ir_has_own_banks(program)) fix_selectors_of_own_banks(program);
    banks_fix_lost_targets(&banks);
    choose_fixed_tables(&banks);
    cut_large_tables(&banks);
    banks_add_companions(&banks);
    banks_choose_homes(&banks);
    if (board_switches_parts(program->board) && !optimizer->bank_caution) banks_choose_parts(&banks);
    banks_make_loads(&banks);
    ARRAY_FOR (object, &program->objects)
        if ((*object)->id < object_count && banks.cuts[(*object)->id]) (*object)->placement = IR_NOWHERE;
}
