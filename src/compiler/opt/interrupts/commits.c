/* Makes main's reads and writes whole, although the NMI cannot be masked and must not be delayed.
 *
 * A read is tried again if an NMI came meanwhile. Each NMI counts `ticks`:
 *
 *     repeat T := ticks;  V := X until T = ticks
 *
 * A write goes through a journal, and an NMI that finds it half done finishes it first. Where the NMI only reads X:
 *
 *     main:  value := V;  which := 3;  X := V;  which := 0
 *     NMI:   if which = 3 then X := value;  the rest of the NMI
 *
 * Where the NMI also writes X, main must not go on to store the rest of a stale value. So while `state` is above 0 the
 * true value is the journal's, and main copies it until it has done so undisturbed:
 *
 *     main:  value := V;  which := 3;  state := 1
 *            repeat X := value;  dec(state) until state <= 0
 *     NMI:   if state > 0 then X := value
 *            the rest of the NMI
 *            if state > 0 then begin value := X;  state := 2 end else state := -128
 *
 * For `X := X + 5`, main sets `state := 0` before it reads X, and `inc(state)` in place of `state := 1`. If an NMI came
 * between, `state` is negative, and main starts again. `inc` and `dec` are single instructions, which no NMI can part.
 */
#include "compiler/ir/build.h"
#include "compiler/ir/edit.h"
#include "compiler/opt/interrupts/sharing.h"

enum { MOST_ENTRIES = 255, MOST_ADDRESS_ARGS = 2, DISTURBED = 2, ABORTED = 0x80 };

/* One kind of store: the same place, or the same array at an index that is journalled too. */
typedef struct Entry {
    IrValue model;
    IrObject *value;
    IrValue *args[MOST_ADDRESS_ARGS];   /* Of the model's address. */
    IrObject *homes[MOST_ADDRESS_ARGS]; /* For those that are not constant. */
} Entry;

typedef struct Journal Journal;

static IrObject *variable(Commits *commits, const char *name, uint32_t size) {
    return ir_object_create(commits->program, name, IR_GLOBAL, size, (Span){0});
}

static IrValue *get(IrBuilder *builder, IrObject *object) {
    IrValue *load = ir_load_element(builder, object->size * 8, object, 0, NULL);
    load->is_volatile = true;
    return load;
}

static void set(IrBuilder *builder, IrObject *object, IrValue *value) {
    ir_store_element(builder, object, 0, NULL, value)->is_volatile = true;
}
static void set_byte(IrBuilder *builder, IrObject *object, uint32_t byte) {
    set(builder, object, ir_constant(builder->routine, 8, byte));
}

static void step(IrBuilder *builder, IrObject *state, Mnemonic mnemonic) {
    Arena *arena = builder->routine->program->arena;
    IrAssembly *assembly = ARENA_NEW(arena, IrAssembly);
    ARRAY_PUSH(arena, &assembly->lines,
               (IrAsmLine){.mnemonic = mnemonic, .mode = MODE_ABS, .object = state, .origin = builder->origin});
    ir_assembly(builder, assembly);
}

/* Makes `first` begin a block, to which a retry can go back. */
static IrBlock *open_retry(IrRoutine *routine, IrValue *first) {
    IrBuilder builder = {routine, first->block, NULL, first->origin};
    IrBlock *top = ir_split_block(routine, first);
    ir_jump(&builder, top);
    top->loop_trips = 1;
    return top;
}

/* The flag is the last value before the builder's place. */
static void retry_if(IrBuilder *builder, IrValue *flag, IrBlock *top) {
    IrBuilder end = {builder->routine, builder->before->block, NULL, builder->origin};
    IrBlock *rest = ir_split_block(builder->routine, builder->before);
    ir_branch(&end, flag, top, rest);
    ir_expect(flag->block->last, IR_SELDOM);
    builder->block = rest;
}

void commit_whole_read(Commits *commits, IrRoutine *routine, IrValue *read) {
    if (!commits->ticks) commits->ticks = variable(commits, "nmi_ticks", 1);
    IrBuilder builder = ir_builder_before(routine, read);
    IrValue *before = get(&builder, commits->ticks);
    IrBlock *top = open_retry(routine, before);
    builder = ir_builder_before(routine, read->next);
    builder.origin = read->origin;
    IrValue *after = get(&builder, commits->ticks);
    retry_if(&builder, ir_binary(&builder, IR_NE, after, before), top);
}

static IrValue **address_args(const IrValue *write) {
    return write->op == IR_STORE ? ir_address_args(write) : write->args;
}
static uint32_t address_arg_count(const IrValue *write) { return write->op == IR_STORE ? write->arg_count - 1 : 1; }

static bool args_agree(const IrValue *a, const IrValue *b) {
    if (a->width != b->width || !a->block != !b->block) return false;
    return a->block ||
           (a->op == b->op && a->constant == b->constant && a->object == b->object && a->offset == b->offset);
}

static bool suits(const Entry *entry, const IrValue *write) {
    const IrValue *model = &entry->model;
    if (model->op != write->op || model->object != write->object || model->offset != write->offset ||
        model->scale != write->scale || model->arg_count != write->arg_count ||
        entry->value->size != sharing_bytes(write))
        return false;
    for (uint32_t i = 0; i < address_arg_count(write); i++)
        if (!args_agree(entry->args[i], address_args(write)[i])) return false;
    return true;
}

/* NULL if the journal is full. */
static const Entry *entry_for(Commits *commits, Journal *journal, const IrValue *write) {
    ARRAY_FOR (entry, &journal->entries)
        if (suits(entry, write)) return entry;
    if (journal->entries.count == MOST_ENTRIES) return NULL;
    if (!journal->which) journal->which = variable(commits, "journal_entry", 1);
    Entry entry = {.model = *write, .value = variable(commits, "journal_value", sharing_bytes(write))};
    for (uint32_t i = 0; i < address_arg_count(write); i++) {
        entry.args[i] = address_args(write)[i];
        if (entry.args[i]->block) entry.homes[i] = variable(commits, "journal_place", entry.args[i]->width / 8U);
    }
    ARRAY_PUSH(commits->arena, &journal->entries, entry);
    return &ARRAY_LAST(&journal->entries);
}

/* Copies between the journal and the variable, whose address is made of `args`. */
static void transfer(IrBuilder *builder, const Entry *entry, IrValue *const *args, bool to_variable) {
    const IrValue *model = &entry->model;
    IrValue *value = ir_address(builder->routine, entry->value, 0), *copy;
    if (model->op != IR_STORE && builder->routine->context != IR_CONTEXT_MAIN) {
        /* This counts against VBlank, so there is no loop at any level. */
        for (uint32_t at = 0; at < entry->value->size; at++) {
            IrValue *ends[] = {ir_binary_constant(builder, IR_ADD, value, at),
                               ir_binary_constant(builder, IR_ADD, args[0], at)};
            ir_store(builder, ends[to_variable], ir_load(builder, 8, ends[!to_variable]));
        }
        return;
    }
    if (model->op != IR_STORE) {
        copy = IR_EMIT(builder, IR_MOVE, 0, to_variable ? args[0] : value, to_variable ? value : args[0]);
        copy->constant = entry->value->size;
    } else {
        IrValue *all[] = {to_variable ? get(builder, entry->value) : NULL, args[0],
                          model->arg_count > 2 ? args[1] : NULL};
        copy = to_variable ? ir_emit(builder, IR_STORE, 0, model->arg_count, all)
                           : ir_emit(builder, IR_LOAD, entry->value->size * 8, model->arg_count - 1, all + 1);
        copy->object = model->object;
        copy->offset = model->offset;
        copy->scale = model->scale;
        if (!to_variable) set(builder, entry->value, copy);
    }
    copy->is_volatile = builder->routine->context == IR_CONTEXT_MAIN;
}

/* Puts the value and the place in the journal. A move or a fill now goes there, and no longer to the variable. */
static void record(IrBuilder *builder, const Entry *entry, IrValue *write) {
    for (uint32_t i = 0; i < address_arg_count(write); i++)
        if (entry->homes[i]) set(builder, entry->homes[i], address_args(write)[i]);
    if (write->op == IR_STORE) {
        set(builder, entry->value, write->args[0]);
        return;
    }
    IrValue *copy = IR_EMIT(builder, write->op, 0, ir_address(builder->routine, entry->value, 0), write->args[1]);
    copy->constant = write->constant;
    copy->is_volatile = true;
}

bool commit_whole_write(Commits *commits, IrRoutine *routine, IrValue *write, bool nmi_writes, IrValue *first_read) {
    Journal *journal = nmi_writes ? &commits->for_writers : &commits->for_readers;
    const Entry *entry = entry_for(commits, journal, write);
    if (!entry) return false;
    if (nmi_writes && !journal->state) journal->state = variable(commits, "journal_state", 1);
    IrBlock *again = NULL;
    if (first_read) {
        IrBuilder arming = ir_builder_before(routine, first_read);
        set_byte(&arming, journal->state, 0);
        again = open_retry(routine, first_read->previous);
    }
    IrBuilder builder = ir_builder_before(routine, write);
    record(&builder, entry, write);
    set_byte(&builder, journal->which, (uint32_t)(entry - journal->entries.items) + 1);
    if (again) {
        step(&builder, journal->state, M_INC);
        retry_if(&builder, ir_binary_constant(&builder, IR_SLT, get(&builder, journal->state), 0), again);
    } else if (nmi_writes) {
        set_byte(&builder, journal->state, 1);
    }
    if (nmi_writes) {
        IrBlock *top = open_retry(routine, write);
        builder = ir_builder_before(routine, write);
        transfer(&builder, entry, address_args(write), true);
        step(&builder, journal->state, M_DEC);
        retry_if(&builder, ir_binary_constant(&builder, IR_SGE, get(&builder, journal->state), 1), top);
    } else {
        transfer(&builder, entry, address_args(write), true);
        set_byte(&builder, journal->which, 0);
    }
    ir_remove(write);
    return true;
}

/* In the NMI: transfers for whichever entry main was storing. */
static void transfer_any(IrBuilder *builder, const Journal *journal, bool to_variable, IrBlock *done, Arena *arena) {
    IrRoutine *routine = builder->routine;
    IrBlock *choice = builder->block;
    ARRAY(IrCaseTarget) cases = {0};
    ARRAY_FOR (entry, &journal->entries) {
        builder->block = ir_block_create(routine);
        ARRAY_PUSH(arena, &cases, (IrCaseTarget){cases.count + 1, cases.count + 1, builder->block});
        IrValue *args[MOST_ADDRESS_ARGS] = {0};
        for (uint32_t i = 0; i < MOST_ADDRESS_ARGS && entry->args[i]; i++) {
            const IrValue *arg = entry->args[i];
            args[i] = entry->homes[i]       ? get(builder, entry->homes[i])
                      : ir_is_constant(arg) ? ir_constant(routine, arg->width, arg->constant)
                                            : ir_address(routine, arg->object, arg->offset);
        }
        transfer(builder, entry, args, to_variable);
        ir_jump(builder, done);
    }
    builder->block = choice;
    if (cases.count == 1)
        ir_jump(builder, cases.items[0].target);
    else
        ir_switch(builder, get(builder, journal->which), cases.items, cases.count - 1, ARRAY_LAST(&cases).target);
    builder->block = done;
}

static void continue_if(IrBuilder *builder, IrValue *flag, IrBlock *otherwise) {
    IrBlock *next = ir_block_create(builder->routine);
    ir_branch(builder, flag, next, otherwise);
    ir_expect(flag->block->last, IR_SELDOM);
    builder->block = next;
}

static IrValue *is_storing(IrBuilder *builder, const Journal *journal) {
    if (!journal->state) return ir_binary_constant(builder, IR_NE, get(builder, journal->which), 0);
    return ir_binary_constant(builder, IR_SGE, get(builder, journal->state), 1);
}

/* What is built there must end by going to the block of `next`. */
static IrBuilder open_gap(IrRoutine *routine, IrValue *next) {
    IrBuilder builder = {routine, next->block, NULL, next->origin};
    ir_split_block(routine, next);
    return builder;
}

static void begin_nmi(Commits *commits, IrRoutine *nmi, const Journal *journal) {
    if (!journal->entries.count) return;
    IrValue *next = nmi->blocks.items[0]->first;
    IrBuilder builder = open_gap(nmi, next);
    continue_if(&builder, is_storing(&builder, journal), next->block);
    transfer_any(&builder, journal, true, next->block, commits->arena);
}

static void end_nmi(Commits *commits, IrRoutine *nmi, IrValue *leave) {
    const Journal *journal = &commits->for_writers;
    IrBuilder builder = open_gap(nmi, leave);
    if (commits->ticks) step(&builder, commits->ticks, M_INC);
    if (journal->entries.count) {
        IrBlock *idle = ir_block_create(nmi);
        continue_if(&builder, is_storing(&builder, journal), idle);
        transfer_any(&builder, journal, false, ir_block_create(nmi), commits->arena);
        set_byte(&builder, journal->state, DISTURBED);
        ir_jump(&builder, leave->block);
        builder.block = idle;
        set_byte(&builder, journal->state, ABORTED);
    }
    ir_jump(&builder, leave->block);
}

void commit_finish(Commits *commits) {
    IrRoutine *nmi = commits->program->entries[IR_CONTEXT_NMI];
    IrValues returns = {0};
    IR_FOR_BLOCKS (block, nmi)
        if (block->last->op == IR_RETURN && (commits->ticks || commits->for_writers.entries.count))
            ARRAY_PUSH(commits->arena, &returns, block->last);
    ARRAY_FOR (leave, &returns) end_nmi(commits, nmi, *leave);
    begin_nmi(commits, nmi, &commits->for_readers);
    begin_nmi(commits, nmi, &commits->for_writers);
}
