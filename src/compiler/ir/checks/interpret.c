#include "compiler/ir/checks/interpret.h"

#include <string.h>

#include "compiler/ir/edit.h"
#include "compiler/ir/evaluate.h"
#include "hardware/memory_map.h"
#include "hardware/ports.h"

enum {
    FIRST_ADDRESS = 0x100,

    MEMORY_SIZE = 0x10000,
    DEEPEST_CALL = 2000,
    RECURSION_STACK_BYTES = 0x3000,
    JUNK = 0xA5
};

typedef struct {
    const IrProgram *program;
    const IrOnlooker *onlooker; /* May be NULL. */
    IrRun run;
    bool has_stopped;
    Text output;
    uint8_t *memory;
    uint32_t *addresses;   /* By object. */
    IrObjects *locals;     /* By routine. */
    uint32_t *activations; /* By routine. */
    uint32_t free_address, depth, input;
    uint64_t steps_left;
} Machine;

static void fail(Machine *machine, const IrValue *where, const char *fault) {
    if (machine->has_stopped) return;
    machine->has_stopped = true;
    machine->run.outcome = IR_RUN_FAULT;
    machine->run.fault = fault;
    machine->run.fault_origin = where ? where->origin : 0;
}

static void allocate(Machine *machine, const IrObject *object) {
    uint32_t address = machine->free_address;
    if (address < REGISTERS_END && address + object->size + 256 > REGISTERS_START) address = REGISTERS_END;
    ARRAY_FOR (claim, &machine->program->ram_claims) {
        if (address >= claim->first + claim->size || address + object->size + UINT8_MAX < claim->first) continue;
        machine->free_address = claim->first + claim->size;
        allocate(machine, object);
        return;
    }
    if (object->is_page_aligned) address = (address + 255) & ~255u;
    if (address + object->size >= MEMORY_SIZE) {
        fail(machine, NULL, "out of memory");
        return;
    }
    machine->addresses[object->id] = address;
    machine->free_address = address + object->size;
    if (object->data)
        memcpy(machine->memory + address, object->data, object->size);
    else
        memset(machine->memory + address, object->storage == IR_LOCAL ? JUNK : 0, object->size);
}

/* It gets its size from the linker, so here it takes more than any console has. */
static void allocate_recursion_stack(Machine *machine, const IrRecursionStack *stack) {
    IrObject room = *stack->memory;
    room.size = RECURSION_STACK_BYTES;
    allocate(machine, &room);
    machine->addresses[stack->top->id] = machine->addresses[room.id] + room.size - 1;
}

static bool is_register(uint32_t address) { return address >= REGISTERS_START && address < REGISTERS_END; }

static void note_access(Machine *machine, uint32_t event) {
    machine->run.hardware_hash = (machine->run.hardware_hash ^ event) * UINT64_C(0x100000001B3);
}

static uint8_t read_byte(Machine *machine, uint32_t address) {
    address %= MEMORY_SIZE;
    if (!is_register(address)) return machine->memory[address];
    note_access(machine, address);
    machine->input = machine->input * 1664525 + 1013904223;
    return (uint8_t)(machine->input >> 24);
}

static void write_byte(Machine *machine, uint32_t address, uint8_t byte) {
    address %= MEMORY_SIZE;
    machine->memory[address] = byte;
    if (is_register(address)) note_access(machine, address | (byte + 1u) << 16);
    if (address == PORT_TEXT) text_append(&machine->output, &byte, 1);
    if (address == PORT_HALT) {
        machine->run.exit_status = byte;
        machine->has_stopped = true;
    }
}

static uint32_t operand(const Machine *machine, const uint32_t *values, const IrValue *value) {
    if (value->op == IR_CONSTANT) return value->constant;
    if (value->op != IR_ADDRESS) return values[value->id] & ir_mask(value->width);
    return (machine->addresses[value->object->id] + (uint32_t)value->offset) >> 8 * value->constant &
           ir_mask(value->width);
}

static uint32_t access_memory(Machine *machine, const uint32_t *values, const IrValue *access) {
    IrValue **args = ir_address_args(access);
    uint32_t base = ir_is_indirect(access) ? operand(machine, values, args[1]) : machine->addresses[access->object->id];
    if (ir_is_indirect(access) && args[1]->width == 8) base |= operand(machine, values, args[2]) << 8;
    uint32_t address =
        (base + (uint32_t)access->offset + operand(machine, values, args[0]) * access->scale) % MEMORY_SIZE;
    uint32_t size = ir_access_bytes(access), bits = 0;
    /* Loads are not checked, because the optimiser may hoist one above the test that guards it. */
    if (access->op == IR_STORE && access->object &&
        (address - machine->addresses[access->object->id]) % MEMORY_SIZE + size > access->object->size)
        fail(machine, access, "a store outside its variable");
    for (uint32_t i = 0; i < size; i++)
        if (access->op == IR_STORE)
            write_byte(machine, address + i, (uint8_t)(operand(machine, values, access->args[0]) >> 8 * i));
        else if (access->is_volatile || !access->object)
            bits |= (uint32_t)read_byte(machine, address + i) << 8 * i;
        else
            bits |= (uint32_t)machine->memory[(address + i) % MEMORY_SIZE] << 8 * i;
    return bits;
}

static const uint32_t *run_routine(Machine *machine, const IrRoutine *routine, const uint32_t *arguments, Arena *keep);

static void run_call(Machine *machine, uint32_t *values, const IrValue *call, Arena scratch) {
    uint32_t *arguments = ARENA_ARRAY(&scratch, uint32_t, call->arg_count);
    for (uint32_t i = 0; i < call->arg_count; i++) arguments[i] = operand(machine, values, call->args[i]);
    const IrRoutine *callee = call->callee;
    if (!callee) {
        IR_FOR_ROUTINES (routine, machine->program)
            if (routine->handle && routine->handle == arguments[0]) callee = routine;
        arguments++;
    }
    if (!callee || machine->depth == DEEPEST_CALL) {
        fail(machine, call, callee ? "calls nested too deeply" : "a call of nil");
        return;
    }
    /* A routine that is already running gets fresh locals. */
    const IrObjects *locals = &machine->locals[callee->id];
    uint32_t free_address = machine->free_address, renewed = machine->activations[callee->id]++ ? locals->count : 0;
    uint32_t *old_addresses = ARENA_ARRAY(&scratch, uint32_t, renewed);
    for (uint32_t i = 0; i < renewed; i++) {
        old_addresses[i] = machine->addresses[locals->items[i]->id];
        allocate(machine, locals->items[i]);
    }
    for (uint32_t i = 0; machine->onlooker && i < locals->count; i++)
        memset(machine->memory + machine->addresses[locals->items[i]->id], machine->onlooker->junk,
               locals->items[i]->size);
    machine->depth++;
    const uint32_t *results = run_routine(machine, callee, arguments, &scratch);
    machine->depth--;
    machine->activations[callee->id]--;
    machine->free_address = free_address;
    for (uint32_t i = 0; i < renewed; i++) machine->addresses[locals->items[i]->id] = old_addresses[i];
    for (const IrValue *result = call->next; results && result->op == IR_RESULT; result = result->next)
        values[result->id] = results[result->constant];
}

static void run_value(Machine *machine, uint32_t *values, const IrValue *value, Arena scratch) {
    uint32_t args[3] = {0};
    for (uint32_t i = 0; i < MIN(value->arg_count, 3u); i++) args[i] = operand(machine, values, value->args[i]);
    switch (value->op) {
    case IR_CARRY: values[value->id] = values[value->args[0]->id] >> 8; break;
    case IR_LOAD:
    case IR_STORE: values[value->id] = access_memory(machine, values, value); break;
    case IR_MOVE:
    case IR_FILL:
        for (uint32_t i = 0; i < value->constant; i++)
            write_byte(machine, args[0] + i, value->op == IR_FILL ? (uint8_t)args[1] : read_byte(machine, args[1] + i));
        break;
    case IR_ASSUME:
        if (((args[0] - value->least) & ir_mask(value->args[0]->width)) > value->span)
            fail(machine, value, "an index far outside its array");
        break;
    case IR_CALL: run_call(machine, values, value, scratch); break;
    case IR_ASSEMBLY:
        if (machine->onlooker)
            machine->onlooker->see_assembly(machine->onlooker->context, value->assembly, machine->memory,
                                            machine->addresses);
        else
            fail(machine, value, "the interpreter cannot run assembly");
        break;
    default:
        if (ir_has(value, IR_TRAIT_PURE) || value->op == IR_COPY)
            values[value->id] = ir_evaluate(value->op, value->args[0]->width, args[0], args[1], args[2]);
    }
}

static void enter_block(const Machine *machine, uint32_t *values, const IrBlock *from, const IrBlock *to,
                        Arena scratch) {
    if (to->first->op != IR_PHI) return;
    uint32_t position = ir_block_position(&to->predecessors, from), count = 0;
    Ids incoming = {0};
    for (const IrValue *phi = to->first; phi->op == IR_PHI; phi = phi->next)
        ARRAY_PUSH(&scratch, &incoming, operand(machine, values, phi->args[position]));
    for (const IrValue *phi = to->first; phi->op == IR_PHI; phi = phi->next) values[phi->id] = incoming.items[count++];
}

/* Returns the results, or NULL once the machine has stopped. */
static const uint32_t *run_routine(Machine *machine, const IrRoutine *routine, const uint32_t *arguments, Arena *keep) {
    uint32_t *values = ARENA_ARRAY(keep, uint32_t, routine->value_count),
             *results = ARENA_ARRAY(keep, uint32_t, routine->results.count);
    for (const IrValue *value = routine->blocks.items[0]->first; !machine->has_stopped;) {
        if (!machine->steps_left--) {
            machine->run.outcome = IR_RUN_TOO_LONG;
            machine->has_stopped = true;
        } else if (value->op == IR_STOP) {
            machine->has_stopped = true;
        } else if (value->op == IR_RETURN) {
            for (uint32_t i = 0; i < value->arg_count; i++) results[i] = operand(machine, values, value->args[i]);
            return results;
        } else if (ir_has(value, IR_TRAIT_TERMINATES)) {
            uint32_t bits = value->arg_count ? operand(machine, values, value->args[0]) : 1;
            const IrBlock *next =
                value->op == IR_SWITCH ? ir_switch_target(value, bits) : value->block->successors.items[!bits];
            enter_block(machine, values, value->block, next, *keep);
            value = ir_block_body(next);
        } else {
            if (value->op == IR_PARAMETER)
                values[value->id] = arguments[value->constant];
            else
                run_value(machine, values, value, *keep);
            value = value->next;
        }
    }
    return NULL;
}

IrRun ir_interpret(const IrProgram *program, uint64_t step_limit, Arena *arena) {
    return ir_interpret_with(program, step_limit, NULL, arena);
}

IrRun ir_interpret_with(const IrProgram *program, uint64_t step_limit, const IrOnlooker *onlooker, Arena *arena) {
    Machine machine = {
        .program = program,
        .onlooker = onlooker,
        .output = {.arena = arena},
        .memory = ARENA_ARRAY(arena, uint8_t, MEMORY_SIZE),
        .addresses = ARENA_ARRAY(arena, uint32_t, program->object_count),
        .locals = ARENA_ARRAY(arena, IrObjects, program->routine_count),
        .activations = ARENA_ARRAY(arena, uint32_t, program->routine_count),
        .free_address = FIRST_ADDRESS,
        .input = 1,
        .steps_left = step_limit,
    };
    const IrRecursionStack *stack = &program->recursion_stacks[IR_CONTEXT_MAIN];
    if (stack->memory) allocate_recursion_stack(&machine, stack);
    ARRAY_FOR (each, &program->objects) {
        IrObject *object = *each;
        if (object == stack->memory || object == stack->top) continue;
        if (object->storage == IR_HARDWARE)
            machine.addresses[object->id] = object->address;
        else if (object->is_used)
            allocate(&machine, object);
        if (object->storage == IR_LOCAL && object->is_used)
            ARRAY_PUSH(arena, &machine.locals[object->owner->id], object);
    }
    ARRAY_FOR (object, &program->objects)
        ARRAY_FOR (relocation, &(*object)->relocations) {
            uint32_t at = machine.addresses[(*object)->id] + relocation->offset;
            uint32_t target = machine.addresses[relocation->target->id] + (uint32_t)relocation->addend;
            if (relocation->part == IR_HIGH_HALF) target >>= 8;
            for (uint32_t i = 0; i < (relocation->part == IR_WHOLE_ADDRESS ? 2u : 1u) && (*object)->is_used; i++)
                write_byte(&machine, at + i, (uint8_t)(target >> 8 * i));
        }
    /* Frames come and go while the output grows, so they cannot share an arena. */
    Arena frames = arena_split(arena);
    run_routine(&machine, program->entries[IR_CONTEXT_MAIN], NULL, &frames);
    arena_destroy(&frames);
    machine.run.output = text_bytes(&machine.output);
    return machine.run;
}
