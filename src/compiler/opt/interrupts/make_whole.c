/* Finds where the NMI could see half of what main does to one of the user's variables, or where main could undo what
 * the NMI has done:
 *
 *     Scroll := Scroll + 1      The NMI reads $01FF or $0000 between the two bytes of $00FF + 1.
 *     Pending := Pending + 5    The NMI adds 3 after main has read Pending, and main's store loses that.
 *
 * commits.c makes each such operation whole. An update is made whole by running it again from its read, which is safe
 * only if nothing between the read and the write has an effect. What cannot be made whole is noted for a warning. */
#include "compiler/ir/build.h"
#include "compiler/ir/edit.h"
#include "compiler/ir/flow.h"
#include "compiler/opt/analysis/memory.h"
#include "compiler/opt/interrupts/sharing.h"
#include "compiler/opt/passes.h"
#include "hardware/memory_map.h"

enum {
    LARGEST_WRITE = 32, /* The NMI may have to finish it, in VBlank. */
    LARGEST_READ = 256, /* It must fit between two NMIs. */
    LARGEST_NUMBER = 4,
    DEEPEST_SEARCH = 24,
    LONGEST_STATEMENT = 200,
};

typedef struct {
    IrRoutine *routine;
    IrValue *value;
    Conflict conflict;
    IrValue *first_read; /* Of an update. */
} Site;

typedef ARRAY(Site) Sites;

typedef struct {
    Sharing sharing;
    Arena *arena;
    IrRoutine *routine;
    IrUses uses;
    Sites reads, writes;
} Finder;

static bool is_read(const IrValue *value) { return value->op == IR_LOAD || value->op == IR_MOVE; }
static bool is_write(const IrValue *value) {
    return value->op == IR_STORE || value->op == IR_MOVE || value->op == IR_FILL;
}

static Conflict conflict_of(const Finder *finder, const IrValue *value, bool of_write) {
    return sharing_conflict(&finder->sharing, sharing_reach(&finder->sharing, finder->routine, value, of_write),
                            sharing_bytes(value));
}

static bool reads_register(const IrValue *value) {
    return value->op == IR_LOAD && value->object && value->object->storage == IR_HARDWARE &&
           value->object->address >= REGISTERS_START && value->object->address < WORK_RAM_START;
}

/* Whether a second call does no harm, and one is sure to fit between two NMIs. */
static bool can_repeat(const IrRoutine *routine, unsigned depth) {
    if (routine->is_recursive || routine->loops.count || depth > DEEPEST_SEARCH ||
        bitset_next(routine->writes, 0) != BITSET_END)
        return false;
    IR_FOR_BLOCKS (block, routine)
        for (const IrValue *value = block->first; value; value = value->next)
            if (reads_register(value) || value->op == IR_ASSEMBLY ||
                (value->op == IR_CALL && !can_repeat(value->callee, depth + 1)))
                return false;
    return true;
}

static bool stops_retry(const IrValue *value, const IrValue *read) {
    if (value->block->loop != read->block->loop || reads_register(value)) return true;
    if (value->op == IR_CALL) return !can_repeat(value->callee, 0);
    /* In `Taken := Pending; Pending := 0`, the second try overwrites the first. */
    if (value->op == IR_STORE && !value->is_volatile && value->block == read->block && ir_is_fixed(value))
        return !memory_path_is_clear(read, value, memory_may_read, value);
    return value->op != IR_LOAD && memory_touches(value);
}

static bool comes_before(const IrValue *first, const IrValue *second) {
    if (first->block != second->block) return ir_dominates(first->block, second->block);
    while (first && first != second) first = first->next;
    return first;
}

/* Whether `read` takes bytes that `write` stores, and that the NMI may change. */
static bool reads_target(const Finder *finder, const IrValue *read, const IrValue *write) {
    if (!is_read(read) || read == write) return false;
    Conflict conflict = conflict_of(finder, read, false);
    Reach from = sharing_reach(&finder->sharing, finder->routine, read, false),
          to = sharing_reach(&finder->sharing, finder->routine, write, true);
    if (!conflict.write || !sharing_overlap(from.grid, sharing_bytes(read), to.grid, sharing_bytes(write)))
        return false;
    for (const IrObject *object; (object = reach_next(&to));)
        if (object == conflict.object) return true;
    return false;
}

static void add_once(Arena *arena, IrValues *values, IrValue *value) {
    ARRAY_FOR (each, values)
        if (*each == value) return;
    ARRAY_PUSH(arena, values, value);
}

/* The reads of its own target that a write is made from, or that stand in its statement. */
static IrValues own_reads(Finder *finder, IrValue *write) {
    IrValues reads = {0}, inputs = {0};
    ARRAY_PUSH(finder->arena, &inputs, write->args[write->op != IR_STORE]);
    for (uint32_t i = 0; i < inputs.count && i < LONGEST_STATEMENT; i++) {
        IrValue *input = inputs.items[i];
        if (input->block && reads_target(finder, input, write)) add_once(finder->arena, &reads, input);
        for (uint32_t arg = 0; arg < input->arg_count; arg++) add_once(finder->arena, &inputs, input->args[arg]);
    }
    uint32_t steps = 0;
    for (IrValue *value = write->previous, *last = write; steps++ < LONGEST_STATEMENT;
         last = value, value = value->previous) {
        if (!value && !last->block->predecessors.count) break;
        if (!value) value = last->block->dominator->last;
        if (value->origin == write->origin && reads_target(finder, value, write))
            add_once(finder->arena, &reads, value);
    }
    return reads;
}

/* For `N := Pending; Pending := 0`, where the NMI adds to Pending. NULL if there is no such read. */
static IrValue *read_before_clearing(const Finder *finder, const IrValue *write) {
    uint32_t steps = 0;
    for (IrValue *value = write->previous; value && steps++ < LONGEST_STATEMENT; value = value->previous)
        if (reads_target(finder, value, write))
            return memory_path_is_clear(value, write, stops_retry, value) ? value : NULL;
    return NULL;
}

static bool is_among(const IrValues *values, const IrValue *value) {
    ARRAY_FOR (each, values)
        if (*each == value) return true;
    return false;
}

static bool writes_object_of(const IrValue *value, const IrValue *load) {
    return memory_may_write_object(value, load->object);
}

/* Whether what `load` reads is the same at `write`. Through a pointer, that is each object that it may lead to. */
static bool waits_safely(const Finder *finder, const IrValue *load, const IrValue *write) {
    if (load->object) return memory_path_is_clear(load, write, memory_may_write, load);
    Reach reach = sharing_reach(&finder->sharing, finder->routine, load, false);
    IrValue whole = {.op = IR_LOAD};
    bool is_known = false;
    for (; (whole.object = reach_next(&reach)); is_known = true)
        if (!memory_path_is_clear(load, write, writes_object_of, &whole)) return false;
    return is_known;
}

/* In `X := X + Roll()`, the read and the sum can wait until Roll is done, if that leaves X alone. */
static void sink_to(Finder *finder, IrValue *read, IrValue *write) {
    IrValues slice = {0};
    ARRAY_PUSH(finder->arena, &slice, read);
    for (uint32_t i = 0; i < slice.count; i++) {
        IrValue *value = slice.items[i];
        bool can_move = value->op == IR_LOAD
                            ? !reads_register(value) && comes_before(value, write) && waits_safely(finder, value, write)
                            : ir_has(value, IR_TRAIT_PURE) && comes_before(value, write);
        if (!can_move || value->block->loop != write->block->loop || slice.count > LONGEST_STATEMENT) return;
        ARRAY_FOR (use, ir_uses_of(finder->uses, value))
            if (use->user != write) add_once(finder->arena, &slice, use->user);
    }
    /* They keep their order: each goes once all that it takes from the slice has gone. */
    while (slice.count) {
        IrValue **next = slice.items;
        for (uint32_t arg = 0; arg < (*next)->arg_count;)
            if (is_among(&slice, (*next)->args[arg])) {
                next++;
                arg = 0;
            } else {
                arg++;
            }
        ir_move_before(*next, write);
        *next = ARRAY_POP(&slice);
    }
}

static bool can_retry_from(const IrValue *read, const IrValue *write) {
    return comes_before(read, write) && read->op == IR_LOAD && read->block->loop == write->block->loop &&
           memory_path_is_clear(read, write, stops_retry, read);
}

/* The code generator does this with one instruction. */
static bool is_single_step(const Finder *finder, const IrValue *write) {
    const IrValue *sum = write->args[0];
    if (write->op != IR_STORE || sum->width != 8 || (sum->op != IR_ADD && sum->op != IR_SUB) || !ir_is_fixed(write) ||
        !write->object->is_observed)
        return false;
    const IrValue *load = sum->args[0];
    return (ir_is(sum->args[1], 1) || ir_is(sum->args[1], UINT8_MAX)) && load->op == IR_LOAD && load->next == sum &&
           sum->next == write && memory_same_place(load, write) && ir_uses_of(finder->uses, load)->count == 1 &&
           ir_uses_of(finder->uses, sum)->count == 1;
}

static void warn_unless_guarded(const Finder *finder, IrRaceKind kind, const IrValue *value, Conflict conflict) {
    if (!sharing_is_guarded(&finder->sharing, finder->routine, value, conflict.object))
        sharing_report(&finder->sharing, kind, value, conflict);
}

/* The read from which an update starts again, or NULL. */
static IrValue *find_first_read(Finder *finder, IrValue *write, Conflict conflict) {
    IrValues reads = own_reads(finder, write);
    if (!reads.count) return conflict.read && write->op == IR_STORE ? read_before_clearing(finder, write) : NULL;
    ARRAY_FOR (read, &reads)
        if ((*read)->op == IR_LOAD && (*read)->origin == write->origin && !can_retry_from(*read, write))
            sink_to(finder, *read, write);
    IrValue *first = reads.items[0];
    ARRAY_FOR (read, &reads)
        if (comes_before(*read, first)) first = *read;
    bool covers_all = can_retry_from(first, write);
    ARRAY_FOR (read, &reads) covers_all = covers_all && comes_before(first, *read);
    if (!covers_all) warn_unless_guarded(finder, IR_RACE_LOST_UPDATE, write, conflict);
    return covers_all ? first : NULL;
}

static void find_write(Finder *finder, IrValue *write) {
    Conflict conflict = conflict_of(finder, write, true);
    uint32_t bytes = sharing_bytes(write);
    if (conflict.write && conflict.object->is_counter) warn_unless_guarded(finder, IR_RACE_COUNTER, write, conflict);
    if (!conflict.object || is_single_step(finder, write)) return;
    if (bytes > LARGEST_NUMBER && sharing_is_guarded(&finder->sharing, finder->routine, write, conflict.object)) return;
    if (bytes > LARGEST_WRITE) {
        sharing_report(&finder->sharing, IR_RACE_TOO_LARGE, write, conflict);
        return;
    }
    IrValue *first_read = conflict.write ? find_first_read(finder, write, conflict) : NULL;
    if (bytes == 1 && !first_read) return;
    if (finder->sharing.program->skips_journal)
        warn_unless_guarded(finder, IR_RACE_NO_TIME, write, conflict);
    else
        ARRAY_PUSH(finder->arena, &finder->writes, (Site){finder->routine, write, conflict, first_read});
}

static void find_read(Finder *finder, IrValue *read) {
    Conflict conflict = conflict_of(finder, read, false);
    if (!conflict.write || sharing_bytes(read) == 1) return;
    if (sharing_bytes(read) > LARGEST_READ)
        warn_unless_guarded(finder, IR_RACE_TOO_LARGE, read, conflict);
    else
        ARRAY_PUSH(finder->arena, &finder->reads, (Site){finder->routine, read, conflict, NULL});
}

typedef struct {
    bool reads, writes;
} PointerUse;

/* What a routine of the library, and those that it calls, do through a parameter. */
static void follow_parameter(const IrRoutine *routine, uint32_t number, PointerUse *found, unsigned depth,
                             Arena scratch) {
    IrUses uses = ir_find_uses(routine, &scratch);
    IrValues pointers = {0};
    for (IrValue *value = routine->blocks.items[0]->first; value->op == IR_PARAMETER; value = value->next)
        if (value->constant == number) ARRAY_PUSH(&scratch, &pointers, value);
    for (uint32_t i = 0; i < pointers.count; i++)
        ARRAY_FOR (use, ir_uses_of(uses, pointers.items[i])) {
            const IrValue *user = use->user;
            found->reads |= user->op == IR_LOAD || (user->op == IR_MOVE && use->position == 1);
            found->writes |= is_write(user) && (use->position == 0) == (user->op != IR_STORE);
            if (pointer_passes(user, use->position)) add_once(&scratch, &pointers, use->user);
            if (user->op == IR_CALL && depth < DEEPEST_SEARCH && !user->callee->is_recursive)
                follow_parameter(user->callee, use->position, found, depth + 1, scratch);
        }
}

/* The library works through a pointer a byte at a time, so nothing that it does there is whole. */
static void find_library_call(Finder *finder, const IrValue *call) {
    for (uint32_t i = 0; i < call->arg_count; i++) {
        Reach reach = pointer_reach_of_address(&finder->sharing.flow, finder->routine, call->args[i]);
        for (IrObject *object; (object = reach_next(&reach));) {
            Conflict conflict =
                sharing_conflict(&finder->sharing, (Reach){.only = object, .grid = {MAX(reach.grid.offset, 0), 0}},
                                 reach.grid.stride ? object->size : 2);
            PointerUse use = {0};
            if (conflict.object && object->size > 1) follow_parameter(call->callee, i, &use, 0, *finder->arena);
            if (use.writes || (use.reads && conflict.write))
                warn_unless_guarded(finder, IR_RACE_IN_LIBRARY, call, conflict);
        }
    }
}

static void find_sites(Finder *finder, IrRoutine *routine) {
    finder->routine = routine;
    finder->uses = ir_find_uses(routine, finder->arena);
    IrValues values = {0};
    IR_FOR_BLOCKS (block, routine)
        for (IrValue *value = block->first; value; value = value->next)
            if ((value->is_volatile || value->op == IR_CALL) && sharing_is_live(&finder->sharing, routine, value))
                ARRAY_PUSH(finder->arena, &values, value);
    ARRAY_FOR (value, &values) {
        if (is_read(*value)) find_read(finder, *value);
        if (is_write(*value)) find_write(finder, *value);
        if ((*value)->op == IR_CALL && (*value)->callee->is_library) find_library_call(finder, *value);
    }
}

/* A move that is tried again must not be seen meanwhile, so it goes to a temporary first. Returns that first move. */
static IrValue *move_through_temporary(IrRoutine *routine, IrValue *move) {
    IrObject *temporary = ir_object_create(routine->program, "temporary", IR_LOCAL, move->constant, routine->span);
    temporary->owner = routine;
    IrValue *first = ir_value_clone(routine, move);
    ir_insert(move->block, move, first);
    first->args[0] = move->args[1] = ir_address(routine, temporary, 0);
    return first;
}

void opt_make_whole(Optimizer *optimizer, Arena scratch) {
    IrProgram *program = optimizer->program;
    Finder finder = {.arena = &scratch};
    IR_FOR_ROUTINES (routine, program) ir_analyze_flow(routine, scratch);
    if (!sharing_analyze(&finder.sharing, program, &scratch)) return;
    IR_FOR_ROUTINES (routine, program)
        if (routine->context == IR_CONTEXT_MAIN && !routine->is_library) find_sites(&finder, routine);
    ARRAY_FOR (site, &finder.reads) {
        finder.routine = site->routine;
        if (site->value->op == IR_MOVE && conflict_of(&finder, site->value, true).object)
            site->value = move_through_temporary(site->routine, site->value);
    }
    program->has_journal = finder.writes.count;
    Commits commits = {.program = program, .arena = &scratch};
    ARRAY_FOR (site, &finder.writes)
        if (!commit_whole_write(&commits, site->routine, site->value, site->conflict.write, site->first_read))
            sharing_report(&finder.sharing, IR_RACE_TOO_LARGE, site->value, site->conflict);
    ARRAY_FOR (site, &finder.reads) commit_whole_read(&commits, site->routine, site->value);
    commit_finish(&commits);
}
