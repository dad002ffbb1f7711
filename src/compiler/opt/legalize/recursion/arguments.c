/* A routine's code decides where it wants its arguments, but a recursive one is called before it has any code. So its
 * first three bytes go in A, X and Y, and the rest in a variable.
 *
 * An argument that a routine only hands on to itself, such as the key of a search, has a variable of its own. Only the
 * outermost caller sets that, and no level has to save it. */
#include "compiler/ir/edit.h"
#include "compiler/opt/legalize/recursion/recursion.h"

enum { REGISTER_BYTES = 3 };

typedef struct {
    bool changes;
    IrObject *object; /* NULL if it stays a parameter. */
    int32_t offset;
} Argument;

static bool calls_recursive(const IrValue *value) { return value->op == IR_CALL && value->callee->is_recursive; }

static void note_changes(const IrRoutine *caller, const IrValue *call, Argument *arguments) {
    for (uint32_t i = 0; i < call->arg_count && call->callee->component == caller->component; i++)
        arguments[i].changes |=
            call->callee != caller || call->args[i]->op != IR_PARAMETER || call->args[i]->constant != i;
}

static void place_arguments(IrRoutine *routine, Argument *arguments) {
    IrObject *objects[2] = {0};
    uint32_t in_registers = 0;
    for (uint32_t i = 0; i < routine->parameters.count; i++) {
        uint32_t bytes = routine->parameters.items[i] / 8u;
        if (arguments[i].changes && in_registers + bytes <= REGISTER_BYTES) {
            in_registers += bytes;
            continue;
        }
        IrObject **object = &objects[arguments[i].changes];
        if (!*object)
            *object = ir_object_create(routine->program,
                                       string_format(routine->program->arena, "%s_%s", routine->name,
                                                     arguments[i].changes ? "arguments" : "constants"),
                                       IR_GLOBAL, 0, routine->span);
        arguments[i].object = *object;
        arguments[i].offset = (int32_t)(*object)->size;
        (*object)->size += bytes;
    }
}

static void store_arguments(IrRoutine *caller, IrValue *call, const Argument *arguments) {
    IrBuilder builder = ir_builder_before(caller, call);
    uint32_t count = 0;
    for (uint32_t i = 0; i < call->arg_count; i++)
        if (!arguments[i].object)
            call->args[count++] = call->args[i];
        else if (arguments[i].changes || call->callee != caller)
            ir_store_element(&builder, arguments[i].object, arguments[i].offset, NULL, call->args[i]);
    call->arg_count = count;
}

static void load_arguments(IrRoutine *routine, const Argument *arguments) {
    IrBlock *entry = routine->blocks.items[0];
    IrBuilder builder = ir_builder_before(routine, ir_block_body(entry));
    IR_FOR_VALUES (value, entry) {
        if (value->op != IR_PARAMETER) break;
        const Argument *argument = &arguments[value->constant];
        for (const Argument *earlier = arguments; earlier < argument; earlier++)
            value->constant -= earlier->object != NULL;
        if (!argument->object) continue;
        IrValue *load = ir_load_element(&builder, value->width, argument->object, argument->offset, NULL);
        load->least = value->least;
        load->span = value->span;
        load->name = value->name;
        ir_replace(value, load);
    }
    uint32_t count = 0;
    for (uint32_t i = 0; i < routine->parameters.count; i++)
        if (!arguments[i].object) routine->parameters.items[count++] = routine->parameters.items[i];
    routine->parameters.count = count;
    ir_resolve_all(routine);
}

void recursion_pass_arguments(IrProgram *program, Arena scratch) {
    Argument **arguments = ARENA_ARRAY(&scratch, Argument *, program->routine_count);
    IR_FOR_ROUTINES (routine, program)
        if (routine->is_recursive) arguments[routine->id] = ARENA_ARRAY(&scratch, Argument, routine->parameters.count);
    IR_FOR_ROUTINES (routine, program)
        IR_FOR_BLOCKS (block, routine)
            IR_FOR_VALUES (value, block)
                if (calls_recursive(value)) note_changes(routine, value, arguments[value->callee->id]);
    IR_FOR_ROUTINES (routine, program)
        if (routine->is_recursive) place_arguments(routine, arguments[routine->id]);
    IR_FOR_ROUTINES (routine, program) {
        IR_FOR_BLOCKS (block, routine)
            IR_FOR_VALUES (value, block)
                if (calls_recursive(value)) store_arguments(routine, value, arguments[value->callee->id]);
        if (routine->is_recursive) load_arguments(routine, arguments[routine->id]);
    }
}
