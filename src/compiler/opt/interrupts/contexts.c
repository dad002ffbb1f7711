/* Gives each routine to one of main, IRQ and NMI. Locals have fixed addresses, so an interrupt that ran a routine which
 * main was in the middle of would overwrite them. A routine that two contexts reach is therefore cloned, with its
 * locals and with any scratch memory of the library's that it names. So is a global that only counts `for` loops.
 * Main keeps the original. */
#include "compiler/ir/build.h"
#include "compiler/ir/clone.h"
#include "compiler/opt/analysis/calls.h"
#include "compiler/opt/passes.h"

typedef struct {
    IrProgram *program;
    IrContext context;
    bool *is_claimed;     /* By routine: an earlier context has it. */
    IrRoutine **routines; /* From an original to this context's. */
    IrObject **objects;

    bool *is_mains; /* By object: a user's global that main names. */
    IrRoutines pending;
    Arena *scratch;
} Claim;

static IrRoutine *claim_routine(Claim *claim, IrRoutine *routine) {
    IrRoutine **own = &claim->routines[routine->id];
    if (*own) return *own;
    *own = claim->is_claimed[routine->id] ? ir_clone_routine(routine, *claim->scratch) : routine;
    (*own)->context = claim->context;
    ARRAY_PUSH(claim->scratch, &claim->pending, *own);
    return *own;
}

static IrObject *claim_object(Claim *claim, IrObject *object) {
    if (!object) return NULL;
    bool is_taken = object->storage == IR_LOCAL ? claim->is_claimed[object->owner->id]
                                                : object->is_per_context && claim->context != IR_CONTEXT_MAIN;
    if (object->is_observed && claim->context == IR_CONTEXT_MAIN) claim->is_mains[object->id] = true;
    if (!is_taken || (object->is_observed && !claim->is_mains[object->id])) return object;
    IrObject **own = &claim->objects[object->id];
    if (*own) return *own;
    *own = ir_object_clone(claim->program, object);
    (*own)->is_observed = false;
    if (object->owner) (*own)->owner = claim_routine(claim, object->owner);
    return *own;
}

static void claim_value(Claim *claim, IrRoutine *routine, IrValue *value) {
    value->object = claim_object(claim, value->object);
    for (uint32_t i = 0; i < value->arg_count; i++)
        if (value->args[i]->op == IR_ADDRESS && value->args[i]->width == 16)
            value->args[i] = ir_address(routine, claim_object(claim, value->args[i]->object), value->args[i]->offset);
        else if (value->args[i]->op == IR_ADDRESS)
            value->args[i] = ir_address_byte(routine, claim_object(claim, value->args[i]->object),
                                             value->args[i]->offset, value->args[i]->constant);
    if (value->op == IR_CALL) value->callee = claim_routine(claim, value->callee);
    if (value->op != IR_ASSEMBLY) return;
    IrAssembly *own = value->assembly = arena_copy(claim->program->arena, value->assembly, 1, sizeof *own);
    own->lines.items = arena_copy(claim->program->arena, own->lines.items, own->lines.count, sizeof *own->lines.items);
    own->lines.capacity = own->lines.count;
    ARRAY_FOR (line, &own->lines) {
        line->object = claim_object(claim, line->object);
        if (line->routine) line->routine = claim_routine(claim, line->routine);
    }
}

void opt_separate_contexts(Optimizer *optimizer, Arena scratch) {
    IrProgram *program = optimizer->program;
    IrRoutines claimed = {0};

    bool *is_mains = ARENA_ARRAY(&scratch, bool, program->object_count);
    for (IrContext context = 0; context < IR_CONTEXT_COUNT; context++) {
        if (!program->entries[context]) continue;
        Claim claim = {.program = program,
                       .context = context,
                       .is_claimed = ARENA_ARRAY(&scratch, bool, program->routine_count),
                       .routines = ARENA_ARRAY(&scratch, IrRoutine *, program->routine_count),
                       .objects = ARENA_ARRAY(&scratch, IrObject *, program->object_count),
                       .is_mains = is_mains,
                       .scratch = &scratch};
        ARRAY_FOR (routine, &claimed) claim.is_claimed[(*routine)->id] = true;
        program->entries[context] = claim_routine(&claim, program->entries[context]);
        IrRoutine **on_overflow = &program->recursion_stacks[context].on_overflow;
        if (*on_overflow) *on_overflow = claim_routine(&claim, *on_overflow);
        if (context == IR_CONTEXT_MAIN && program->rescue_save) claim_routine(&claim, program->rescue_save);
        while (claim.pending.count) {
            IrRoutine *routine = ARRAY_POP(&claim.pending);
            ARRAY_PUSH(&scratch, &claimed, routine);
            IR_FOR_BLOCKS (block, routine)
                for (IrValue *value = block->first; value; value = value->next) claim_value(&claim, routine, value);
        }
    }
    calls_analyze(program, &scratch);
    IR_FOR_ROUTINES (routine, program) {
        routine->source_component = routine->component;
        calls_list(routine, &routine->source_callees, program->arena);
        ARRAY_PUSH(program->arena, &program->source_routines, routine);
    }
}
