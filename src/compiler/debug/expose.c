/* The optimiser keeps variables in registers, and reasons from what the program stores in them. A debugger must find
 * them in memory, and may store anything. So its variables keep their layout, but that a global array may be split into
 * an array for each byte of an element, and the accesses to them are volatile:
 *
 *     Lives := 3; Show(Lives);        Show(3) in a release, but a store and then a load here
 *
 * Loads stay ordinary wherever nothing may be set: for counters, in interrupts, and if the request does not ask. */
#include <strings.h>

#include "compiler/debug/debug.h"
#include "compiler/gen/lines.h"
#include "compiler/ir/build.h"
#include "compiler/opt/analysis/memory.h"

typedef enum { HIDDEN, SHOWN, SETTABLE } Exposure;

static Exposure exposure_of(const DebugRequest *request, const PlannedVariable *variable) {
    if (request->has_stops)
        return request->allows_setting && !variable->is_counter && !variable->is_reference &&
                       !variable->symbol->is_read_only
                   ? SETTABLE
                   : SHOWN;
    Exposure exposure = HIDDEN;
    for (uint32_t i = 0; i < request->variable_count; i++)
        if (!strcasecmp(request->variables[i].name, variable->symbol->name->text))
            exposure = MAX(exposure, request->variables[i].is_set ? SETTABLE : SHOWN);
    /* A global number is whole in any build. */
    return exposure == SHOWN && variable->object->is_number ? HIDDEN : exposure;
}

static void make_volatile(IrRoutine *routine, const Exposure *exposures, Exposure of_unknown, Exposure most) {
    IR_FOR_BLOCKS (block, routine)
        IR_FOR_VALUES (value, block) {
            if (!ir_is_access(value)) continue;
            const IrObject *object = value->object ? value->object : memory_pointee(ir_address_args(value)[1]);
            Exposure exposure = MIN(object ? exposures[object->id] : of_unknown, most);
            value->is_volatile |= exposure == SETTABLE || (exposure == SHOWN && value->op == IR_STORE);
        }
}

void debug_expose_variables(IrProgram *program, const StopPlan *plan) {
    const DebugRequest *request = &plan->request;
    if (!request->has_stops && !request->variable_count) return;
    Exposure *exposures = ARENA_ARRAY(program->arena, Exposure, program->object_count);
    IrRoutine *main = program->entries[IR_CONTEXT_MAIN];
    IrBuilder builder = ir_builder_before(main, main->blocks.items[0]->first);
    for (uint32_t id = 0; id < plan->program->symbol_count; id++) {
        const PlannedVariable *variable = plan->variables[id];
        if (!variable || variable->object->storage == IR_HARDWARE) continue;
        Exposure exposure = exposure_of(request, variable);
        if (exposure && variable->object->storage == IR_GLOBAL) {
            variable->object->is_exposed = true;
            if (variable->symbol->type->kind != TYPE_ARRAY) ir_observe(&builder, variable->object);
        }
        exposures[variable->object->id] = request->has_stops || exposure == SETTABLE ? exposure : HIDDEN;
        if (variable->bound) exposures[variable->bound->id] = SHOWN;
    }
    for (uint32_t id = 0; id < plan->program->routines.count; id++) {
        const PlannedRoutine *routine = &plan->routines[id];
        if (!routine->code || routine->code->is_library) continue;
        if (routine->has_stops)
            make_volatile(routine->code, exposures, SETTABLE,
                          request->allows_setting && !routine->is_in_interrupt ? SETTABLE : SHOWN);
        else if (!request->has_stops)
            make_volatile(routine->code, exposures, HIDDEN, SETTABLE);
    }
}

/* A label takes no time, and still gives the stop an address. But two stops cannot share one, and nor can a stop and a
 * label that other code jumps to. */
void debug_drop_nops(IrProgram *program, Code *codes) {
    for (Code *code = codes; code < codes + program->routines.count; code++) {
        for (uint32_t i = 0; i + 1 < code->lines.count; i++) {
            IrAsmLine *line = &code->lines.items[i];
            const IrAsmLine *next = line + 1;
            if (stop_marked_by(line) < 0 || next->kind != IR_ASM_INSTRUCTION || next->is_verbatim) continue;
            line->kind = IR_ASM_LABEL;
            line->label = ++code->label_count;
        }
    }
}
