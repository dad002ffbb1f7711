#include "compiler/opt/interrupts/sharing.h"

#include "base/numbers.h"
#include "compiler/ir/flow.h"
#include "compiler/opt/analysis/calls.h"
#include "hardware/memory_map.h"

enum { DEEPEST_CONDITION = 6, DEEPEST_CALLER = 8 };

/* The library looks after its own variables. */
static bool is_users_ram(const IrObject *object) {
    bool is_ram =
        object->address < REGISTERS_START || (object->address >= WORK_RAM_START && object->address < PRG_START);
    return object->is_observed || (object->storage == IR_HARDWARE && is_ram);
}

uint32_t sharing_bytes(const IrValue *value) { return ir_is_access(value) ? ir_access_bytes(value) : value->constant; }

Reach sharing_reach(const Sharing *sharing, const IrRoutine *routine, const IrValue *value, bool is_write) {
    if (ir_is_access(value)) return pointer_reach(&sharing->flow, routine, value);
    return pointer_reach_of_address(&sharing->flow, routine, value->args[!is_write]);
}

bool sharing_overlap(Grid a, uint32_t a_bytes, Grid b, uint32_t b_bytes) {
    int64_t distance = (int64_t)b.offset - a.offset;
    uint32_t period = greatest_common_divisor(a.stride, b.stride);
    if (!period) return distance < a_bytes && -distance < b_bytes;
    distance = floor_modulo(distance, period);
    return distance < a_bytes || period - distance < b_bytes;
}

static bool add_touches(Sharing *sharing, Reach reach, Touch touch) {
    bool is_any = false;
    touch.start = reach.grid;
    for (const IrObject *object; (object = reach_next(&reach));) {
        if (is_users_ram(object)) ARRAY_PUSH(sharing->arena, &sharing->touches[object->id], touch);
        is_any |= is_users_ram(object);
    }
    return is_any;
}

static bool note_value(Sharing *sharing, const IrRoutine *routine, const IrValue *value) {
    bool is_any = false;
    if (value->op == IR_LOAD || value->op == IR_MOVE)
        is_any |= add_touches(sharing, sharing_reach(sharing, routine, value, false),
                              (Touch){routine, value, .bytes = sharing_bytes(value)});
    if (value->op == IR_STORE || value->op == IR_MOVE || value->op == IR_FILL)
        is_any |= add_touches(sharing, sharing_reach(sharing, routine, value, true),
                              (Touch){routine, value, .bytes = sharing_bytes(value), .is_write = true});
    if (value->op != IR_ASSEMBLY) return is_any;
    ARRAY_FOR (line, &value->assembly->lines) {
        if (!line->object || line->kind != IR_ASM_INSTRUCTION) continue;
        Touch touch = {routine, value, .bytes = line->object->size};
        is_any |= add_touches(sharing, (Reach){.only = line->object}, touch);
        touch.is_write = isa_opcodes[isa_encode(line->mnemonic, line->mode)].writes & CPU_MEMORY;
        if (touch.is_write) add_touches(sharing, (Reach){.only = line->object}, touch);
    }
    return is_any;
}

bool sharing_is_live(const Sharing *sharing, const IrRoutine *routine, const IrValue *value) {
    if (routine != sharing->program->entries[IR_CONTEXT_MAIN]) return sharing->runs_live[routine->id];
    if (!sharing->start || sharing->follows_start[value->block->id]) return true;
    while (value && value != sharing->start) value = value->previous;
    return value;
}

static void find_start(Sharing *sharing, const IrRoutine *main) {
    IR_FOR_BLOCKS (block, main)
        for (const IrValue *value = block->first; value; value = value->next)
            if (value->op == IR_CALL && value->callee->starts_interrupts) sharing->start = value;
    sharing->follows_start = ARENA_ARRAY(sharing->arena, bool, main->block_count);
    IrBlocks waiting = {0};
    if (sharing->start) ARRAY_PUSH(sharing->arena, &waiting, sharing->start->block);
    while (waiting.count) {
        const IrBlock *block = ARRAY_POP(&waiting);
        ARRAY_FOR (next, &block->successors) {
            if (!sharing->follows_start[(*next)->id]) ARRAY_PUSH(sharing->arena, &waiting, *next);
            sharing->follows_start[(*next)->id] = true;
        }
    }
}

static void find_live_routines(Sharing *sharing, const IrRoutine *main) {
    sharing->runs_live = ARENA_ARRAY(sharing->arena, bool, sharing->program->routine_count);
    IrRoutines waiting = {0};
    IR_FOR_BLOCKS (block, main)
        for (const IrValue *value = block->first; value; value = value->next) {
            if (value->op == IR_CALL && sharing_is_live(sharing, main, value))
                ARRAY_PUSH(sharing->arena, &waiting, value->callee);
            for (uint32_t i = 0; value->op == IR_ASSEMBLY && i < value->assembly->lines.count; i++)
                if (value->assembly->lines.items[i].routine)
                    ARRAY_PUSH(sharing->arena, &waiting, value->assembly->lines.items[i].routine);
        }
    while (waiting.count) {
        const IrRoutine *routine = ARRAY_POP(&waiting);
        if (!sharing->runs_live[routine->id]) calls_list(routine, &waiting, sharing->arena);
        sharing->runs_live[routine->id] = true;
    }
}

bool sharing_analyze(Sharing *sharing, IrProgram *program, Arena *arena) {
    bool has_callback = false, is_any = false;
    IR_FOR_ROUTINES (routine, program) has_callback |= routine->context == IR_CONTEXT_NMI && !routine->is_library;
    if (!has_callback) return false;
    *sharing = (Sharing){program, arena, pointer_flow_analyze(program, arena),
                         .touches = ARENA_ARRAY(arena, Touches, program->object_count)};
    IR_FOR_ROUTINES (routine, program) {
        if (routine->context != IR_CONTEXT_NMI) continue;
        IR_FOR_BLOCKS (block, routine)
            for (const IrValue *value = block->first; value; value = value->next)
                is_any |= note_value(sharing, routine, value);
    }
    find_start(sharing, program->entries[IR_CONTEXT_MAIN]);
    find_live_routines(sharing, program->entries[IR_CONTEXT_MAIN]);
    return is_any;
}

Conflict sharing_conflict(const Sharing *sharing, Reach reach, uint32_t bytes) {
    Conflict conflict = {0};
    for (IrObject *object; (object = reach_next(&reach));)
        ARRAY_FOR (touch, &sharing->touches[object->id]) {
            const Touch **found = touch->is_write ? &conflict.write : &conflict.read;
            if (*found || !sharing_overlap(reach.grid, bytes, touch->start, touch->bytes)) continue;
            *found = touch;
            if (touch->is_write || !conflict.object) conflict.object = object;
        }
    return conflict;
}

static bool tests(const IrValue *condition, const IrObject *flag, unsigned depth) {
    if (condition->op == IR_LOAD) return condition->object == flag;
    for (uint32_t i = 0; depth < DEEPEST_CONDITION && ir_has(condition, IR_TRAIT_PURE) && i < condition->arg_count; i++)
        if (tests(condition->args[i], flag, depth + 1)) return true;
    return false;
}

/* Whether the NMI reaches the block only by one side of a test of the flag. */
static bool is_behind(const IrRoutine *routine, const IrBlock *block, const IrObject *flag, unsigned depth) {
    for (; block->predecessors.count; block = block->dominator) {
        const IrValue *branch = block->predecessors.items[0]->last;
        if (block->predecessors.count == 1 && branch->arg_count && tests(branch->args[0], flag, 0)) return true;
    }
    if (ir_is_handler(routine) || depth == DEEPEST_CALLER) return false;
    IR_FOR_ROUTINES (caller, routine->program) {
        if (caller->context != IR_CONTEXT_NMI) continue;
        IR_FOR_BLOCKS (each, caller)
            for (const IrValue *call = each->first; call; call = call->next)
                if (call->op == IR_CALL && call->callee == routine && !is_behind(caller, each, flag, depth + 1))
                    return false;
    }
    return true;
}

static bool guards(const Sharing *sharing, const IrObject *flag, const IrObject *object) {
    ARRAY_FOR (touch, &sharing->touches[object->id])
        if (!is_behind(touch->routine, touch->value->block, flag, 0)) return false;
    return true;
}

bool sharing_is_guarded(const Sharing *sharing, const IrRoutine *routine, const IrValue *value,
                        const IrObject *object) {
    for (const IrBlock *block = value->block; block; block = block->predecessors.count ? block->dominator : NULL)
        for (const IrValue *store = block->first; store; store = store->next) {
            bool sets_flag = store->op == IR_STORE && ir_is_fixed(store) && ir_is_constant(store->args[0]) &&
                             store->object->size == 1;
            if (sets_flag && store->object->is_observed && sharing_is_live(sharing, routine, store) &&
                guards(sharing, store->object, object))
                return true;
        }
    return false;
}

void sharing_report(const Sharing *sharing, IrRaceKind kind, const IrValue *value, Conflict conflict) {
    IrProgram *program = sharing->program;
    ARRAY_FOR (race, &program->races)
        if (race->object == conflict.object) return;
    const Touch *touch = conflict.write ? conflict.write : conflict.read;
    if (!conflict.object->hides_warnings)
        ARRAY_PUSH(program->arena, &program->races,
                   (IrRace){kind, conflict.object, value->origin, touch->value->origin, touch->is_write});
}
