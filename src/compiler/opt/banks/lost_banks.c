/* Finds the pointers whose bank cannot follow them, and keeps what they lead to in the fixed bank.
 *
 * A companion follows an address through copies, sums, differences and masks. It cannot follow this one:
 *
 *     Packed := ptruint(P) shr 4;   ...   write(pchar(Packed shl 4)^)
 *
 * So a second analysis follows every other number that is made from an address. Where such a number is used as a
 * pointer, all that it may point to needs no bank. Where it is only added to a true address, it is an index, and
 * harmless. */
#include "compiler/opt/banks/banks.h"

/* What a value may be, beyond what the pointer flow says. */
typedef struct {
    bool is_offset;   /* A difference of two addresses. */
    bool is_low_byte; /* Of an address. */
    Bitset high;      /* The objects of whose addresses it may be the high byte. */
    Bitset lost;      /* Those from whose addresses it may be made in any other way. */
} Trace;

typedef struct {
    Grid place;
    uint32_t bytes;
    Trace trace;
} Cell;

typedef ARRAY(Cell) Cells;

typedef struct {
    Banks *banks;
    const PointerFlow *flow;
    const IrRoutine *routine;                /* At hand. */
    Trace **values, **parameters, **results; /* By routine, then by value or number. */
    Cells *cells;                            /* By object. */
    /* Whether a value is a true address decides what it makes harmless, so that is settled first. */
    bool follows_losses;
    bool has_changed;
} Tracer;

static Trace *trace_of(const Tracer *tracer, const IrValue *value) {
    return &tracer->values[tracer->routine->id][value->id];
}

static Bitset targets_of(const Tracer *tracer, const IrValue *value) {
    const Targets *targets = pointer_targets(tracer->flow, tracer->routine, value);
    return targets ? targets->objects : (Bitset){0};
}

static bool has_targets(const Tracer *tracer, const IrValue *value) { return targets_of(tracer, value).words; }

static bool is_address(const Tracer *tracer, const IrValue *value) {
    const Trace *trace = trace_of(tracer, value);
    return value->op == IR_ADDRESS ? value->width >= 16
                                   : has_targets(tracer, value) && !trace->is_offset && !trace->is_low_byte;
}

static void raise_flag(Tracer *tracer, bool *flag, bool is_raised) {
    tracer->has_changed |= is_raised && !*flag;
    *flag |= is_raised;
}

static void add_objects(Tracer *tracer, Bitset *into, Bitset objects) {
    if (!tracer->follows_losses || !objects.words) return;
    if (!into->words) *into = bitset_create(tracer->banks->arena, tracer->flow->objects.count);
    tracer->has_changed |= bitset_union(*into, objects);
}

static void copy_losses(Tracer *tracer, Trace *into, const Trace *from) {
    add_objects(tracer, &into->high, from->high);
    add_objects(tracer, &into->lost, from->lost);
}

static void copy_trace(Tracer *tracer, Trace *into, const Trace *from) {
    raise_flag(tracer, &into->is_offset, from->is_offset);
    raise_flag(tracer, &into->is_low_byte, from->is_low_byte);
    copy_losses(tracer, into, from);
}

/* One that the optimiser has taken apart. */
static void trace_address(Tracer *tracer, const IrValue *address) {
    Trace *trace = trace_of(tracer, address);
    if (address->width > 8 || !address->object->escapes) return;
    raise_flag(tracer, &trace->is_low_byte, !address->constant);
    if (!address->constant || !tracer->follows_losses || trace->high.words) return;
    trace->high = bitset_create(tracer->banks->arena, tracer->flow->objects.count);
    bitset_add(trace->high, tracer->flow->numbers[address->object->id]);
}

static bool is_sum(const IrValue *value) {
    return value->op == IR_ADD || value->op == IR_SUB || value->op == IR_OR || value->op == IR_XOR;
}

/* Whether the other operand of a sum is an address, or the low byte of the address whose high byte this one is. */
static bool is_only_an_index(const Tracer *tracer, const IrValue *value, uint32_t position) {
    if (!is_sum(value) || (value->op == IR_SUB && !position)) return false;
    const IrValue *own = value->args[position], *other = value->args[!position];
    if (is_address(tracer, own)) return false;
    return is_address(tracer, other) || (has_targets(tracer, other) && pointer_is_high_byte(own));
}

static bool is_midpoint(const Tracer *tracer, const IrValue *half) {
    const IrValue *sum = pointer_halved_sum(half);
    return is_address(tracer, sum->args[0]) && is_address(tracer, sum->args[1]);
}

static void trace_kind(Tracer *tracer, const IrValue *value, uint32_t position) {
    const IrValue *arg = value->args[position], *other = value->args[value->arg_count - 1 - position];
    const Trace *from = trace_of(tracer, arg);
    Trace *trace = trace_of(tracer, value);
    bool joins_two = is_sum(value) && has_targets(tracer, other) && pointer_passes(value, !position);
    bool cancels = joins_two && (value->op == IR_SUB || value->op == IR_XOR);
    raise_flag(tracer, &trace->is_offset,
               cancels || (from->is_offset && (!joins_two || trace_of(tracer, other)->is_offset)));
    raise_flag(tracer, &trace->is_low_byte,
               value->width == 8 || (value->op == IR_AND && ir_is(value->args[1], 0xFF)) ||
                   (from->is_low_byte && !joins_two && !(is_sum(value) && pointer_is_high_byte(other))));
    /* Their companions would be added, though the byte is only an index. */
    if (joins_two && from->is_low_byte && value->width > 8) {
        add_objects(tracer, &trace->lost, targets_of(tracer, arg));
        add_objects(tracer, &trace->lost, targets_of(tracer, other));
    }
}

static void trace_operand(Tracer *tracer, const IrValue *value, uint32_t position) {
    const IrValue *arg = value->args[position];
    const Trace *from = trace_of(tracer, arg);
    Trace *trace = trace_of(tracer, value);
    bool passes = pointer_passes(value, position), is_copy = passes && (value->op == IR_PHI || value->arg_count == 1);
    if (passes && has_targets(tracer, arg)) trace_kind(tracer, value, position);
    if (!tracer->follows_losses || is_only_an_index(tracer, value, position)) return;
    add_objects(tracer, &trace->lost, from->lost);
    add_objects(tracer, is_copy ? &trace->high : &trace->lost, from->high);
    if (passes && (!pointer_halved_sum(value) || is_midpoint(tracer, value))) return;
    bool takes_high_byte = (value->op == IR_SHR || value->op == IR_SAR) && ir_is(value->args[1], 8);
    add_objects(tracer, takes_high_byte ? &trace->high : &trace->lost, targets_of(tracer, arg));
}

/* Whether two accesses may share a byte. */
static bool overlap(Grid a, uint32_t a_bytes, Grid b, uint32_t b_bytes) {
    for (int32_t shift = 1 - (int32_t)a_bytes; shift < (int32_t)b_bytes; shift++)
        if (grids_meet(a, (Grid){b.offset + shift, b.stride})) return true;
    return false;
}

/* The load starts elsewhere than a pointer does, but may take some of its bytes. */
static bool straddles(Grid load, uint32_t bytes, Grid pointer) {
    return !grids_meet(load, pointer) && overlap(load, bytes, pointer, 2);
}

static void trace_load(Tracer *tracer, const IrValue *load) {
    Trace *trace = trace_of(tracer, load);
    uint32_t bytes = ir_access_bytes(load);
    raise_flag(tracer, &trace->is_low_byte, bytes == 1 && has_targets(tracer, load));
    Bitset *part = bytes == 1 ? &trace->high : &trace->lost;
    Reach reach = pointer_reach(tracer->flow, tracer->routine, load);
    for (const IrObject *object; (object = reach_next(&reach));) {
        ARRAY_FOR (cell, &tracer->cells[object->id]) {
            if (!overlap(reach.grid, bytes, cell->place, cell->bytes)) continue;
            if (cell->bytes >= bytes)
                copy_trace(tracer, trace, &cell->trace);
            else
                add_objects(tracer, &trace->lost, cell->trace.lost);
            /* An address that was stored a byte at a time is whole again if its low byte is there. */
            if (cell->bytes < bytes && !has_targets(tracer, load)) add_objects(tracer, &trace->lost, cell->trace.high);
        }
        if (!tracer->follows_losses) continue;
        ARRAY_FOR (held, &tracer->flow->contents[object->id])
            if (straddles(reach.grid, bytes, held->place)) add_objects(tracer, part, held->targets.objects);
        ARRAY_FOR (pointer, &object->relocations) {
            if (!straddles(reach.grid, bytes, (Grid){(int32_t)pointer->offset, 0})) continue;
            if (!part->words) *part = bitset_create(tracer->banks->arena, tracer->flow->objects.count);
            tracer->has_changed |= !bitset_has(*part, tracer->flow->numbers[pointer->target->id]);
            bitset_add(*part, tracer->flow->numbers[pointer->target->id]);
        }
    }
}

static Trace *cell_at(Tracer *tracer, const IrObject *object, Grid place, uint32_t bytes) {
    Cells *cells = &tracer->cells[object->id];
    ARRAY_FOR (cell, cells)
        if (cell->place.offset == place.offset && cell->place.stride == place.stride && cell->bytes == bytes)
            return &cell->trace;
    ARRAY_PUSH(tracer->banks->arena, cells, (Cell){.place = place, .bytes = bytes});
    return &ARRAY_LAST(cells).trace;
}

static void trace_store(Tracer *tracer, const IrValue *store) {
    const Trace *stored = trace_of(tracer, store->args[0]);
    uint32_t bytes = ir_access_bytes(store);
    if (!stored->high.words && !stored->lost.words && !stored->is_offset && (bytes == 1 || !stored->is_low_byte))
        return;
    Reach reach = pointer_reach(tracer->flow, tracer->routine, store);
    for (const IrObject *object; (object = reach_next(&reach));)
        if (object->storage != IR_ROM) copy_trace(tracer, cell_at(tracer, object, reach.grid, bytes), stored);
}

static void trace_value(Tracer *tracer, const IrValue *value) {
    const IrRoutine *routine = tracer->routine;
    for (uint32_t i = 0; i < value->arg_count; i++) {
        const IrValue *arg = value->args[i];
        if (arg->op == IR_ADDRESS) trace_address(tracer, arg);
        if (value->op == IR_CALL) copy_trace(tracer, &tracer->parameters[value->callee->id][i], trace_of(tracer, arg));
        if (value->op == IR_RETURN) copy_trace(tracer, &tracer->results[routine->id][i], trace_of(tracer, arg));
        if (value->width > 1 && (ir_has(value, IR_TRAIT_PURE) || value->op == IR_PHI || value->op == IR_COPY))
            trace_operand(tracer, value, i);
    }
    if (value->op == IR_PARAMETER)
        copy_trace(tracer, trace_of(tracer, value), &tracer->parameters[routine->id][value->constant]);
    if (value->op == IR_RESULT)
        copy_trace(tracer, trace_of(tracer, value), &tracer->results[value->args[0]->callee->id][value->constant]);
    if (value->op == IR_LOAD) trace_load(tracer, value);
    if (value->op == IR_STORE) trace_store(tracer, value);
}

static void trace_program(Tracer *tracer) {
    do {
        tracer->has_changed = false;
        IR_FOR_ROUTINES (routine, tracer->banks->program) {
            tracer->routine = routine;
            IR_FOR_BLOCKS (block, routine)
                for (const IrValue *value = block->first; value; value = value->next) trace_value(tracer, value);
        }
    } while (tracer->has_changed);
}

/* Nothing is known of the pointers that such an access reads or writes either. */
static void fix_what_it_reaches(const Tracer *tracer, const IrValue *access) {
    const Trace *pointer = trace_of(tracer, ir_address_args(access)[1]);
    if (!pointer->lost.words && !pointer->high.words) return;
    Bitset reached[] = {pointer->lost, pointer->high,
                        access->op == IR_STORE ? targets_of(tracer, access->args[0]) : (Bitset){0}};
    for (size_t i = 0; i < COUNT_OF(reached); i++)
        BITSET_FOR (number, reached[i])
            banks_fix_deeply(tracer->banks, tracer->flow->objects.items[number], access->origin);
}

void banks_fix_lost_targets(Banks *banks) {
    IrProgram *program = banks->program;
    Tracer tracer = {.banks = banks,
                     .flow = &banks->flow,
                     .values = ARENA_ARRAY(banks->arena, Trace *, program->routine_count),
                     .parameters = ARENA_ARRAY(banks->arena, Trace *, program->routine_count),
                     .results = ARENA_ARRAY(banks->arena, Trace *, program->routine_count),
                     .cells = ARENA_ARRAY(banks->arena, Cells, program->object_count)};
    IR_FOR_ROUTINES (routine, program) {
        tracer.values[routine->id] = ARENA_ARRAY(banks->arena, Trace, routine->value_count);
        tracer.parameters[routine->id] = ARENA_ARRAY(banks->arena, Trace, routine->parameters.count);
        tracer.results[routine->id] = ARENA_ARRAY(banks->arena, Trace, routine->results.count);
    }
    trace_program(&tracer);
    tracer.follows_losses = true;
    trace_program(&tracer);
    IR_FOR_ROUTINES (routine, program) {
        tracer.routine = routine;
        IR_FOR_BLOCKS (block, routine)
            for (const IrValue *value = block->first; value; value = value->next)
                if (ir_is_access(value) && ir_is_indirect(value) && !value->object) fix_what_it_reaches(&tracer, value);
    }
}
