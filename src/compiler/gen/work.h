/* One routine on its way through the code generator. gen.c lists the steps in order. */
#pragma once

#include "compiler/gen/gen.h"
#include "compiler/ir/uses.h"
#include "compiler/opt/analysis/cells.h"

typedef enum { REG_A, REG_X, REG_Y, REG_COUNT, IN_MEMORY = REG_COUNT, NOT_PASSED } Register;

/* One byte of an object. */
typedef struct {
    IrObject *object;
    int32_t offset;
} Place;

/* How to call a routine. Results come back in A, X and Y. */
typedef struct {
    struct Passing {
        Register how;
        Place place;
    } * parameters;
    uint8_t clobbers;  /* CPU_A, CPU_X and CPU_Y. */
    bool tests_result; /* N and Z describe A on return. */
    int32_t testers;   /* How many more of its callers want that than do not. */
} Convention;

/* Values that share a home in memory. */
typedef struct Web {
    struct Web *parent;
    IrValue *first_member;
    uint32_t member_count;
    struct Web *partner; /* The other half of a pointer. */
    bool is_high_half, needs_slot;
    uint32_t cell;
    Bitset cell_conflicts;
    Place home; /* Until slots are assigned, a slot's object is a stand-in. */
} Web;

/* After gen_prepare, `constant` tells when a branch goes to its first successor, and what its arguments are. */
typedef enum {
    TEST_CARRY,           /* A carry: it is set. */
    TEST_EQUAL,           /* Two bytes. */
    TEST_NEGATIVE,        /* A byte. */
    TEST_AT_LEAST_SIGNED, /* Two bytes: the first is not the less. */
    TEST_OVERFLOW,        /* A carry: the sum that made it overflowed. */
    TEST_TRULY_POSITIVE,  /* A sum and its carry: were there a ninth bit, the sum would not be negative. */
} Test;
typedef enum { CARRY_UNKNOWN, CARRY_IS_CLEAR, CARRY_IS_SET } KnownCarry;

typedef struct {
    Web *web;
    IrValue *next_member;
    IrValues neighbours;  /* Live at the same time. */
    IrValue *reload;      /* Of a store: the deferred load that names the value from then on. */
    bool is_deferred;     /* A load that is an operand of its users, not an instruction. */
    bool is_tested;       /* N or Z is wanted of it. */
    bool is_used;         /* By more than its CARRY. */
    bool sets_overflow;   /* A sum whose V is tested, so that it must be a true ADC or SBC. */
    bool sides_are_close; /* A signed test of bytes that differ by less than 128, so that N compares them. */
    KnownCarry carry_out; /* For a test of equality: what CMP leaves when they differ. */
} Note;

enum { MOST_SEARCH_ROUNDS = 3 };

typedef struct {
    uint32_t beam, entries, exits, rounds;
} Effort;

typedef struct {
    GenOptions options;
    Convention *conventions;  /* By routine. */
    IrObject **jump_pointers; /* By context, made on first use: where a jump by a table puts its target. */
    float warm_frequency, hot_frequency;
    float byte_price; /* In cycles of a run. */
} Generator;

typedef struct {
    const Generator *generator;
    IrRoutine *routine;
    Arena *arena;
    ARRAY(Note) notes; /* By value; see work_note. */
    IrValues *live_in; /* By block order, without the block's phis. */
    uint32_t label_count;
    bool lends_pointers; /* See ZERO_PAGE_LENT. */
} Work;

/* Straight-line code, and where it goes next. */
typedef struct Run {
    Lines lines;
    struct Run *taken, *otherwise; /* With no `taken` it goes to `otherwise`, and with neither it ends. */
    Mnemonic branch;
    /* Or it jumps by a table of these, which its lines have read under the label `table_label` and the next. */
    struct Run **table;
    uint32_t table_length, table_label;
    float frequency, taken_frequency;
    const IrBlock *block; /* Whose loop it is in. */
    uint32_t loop_bound, origin, id;
    uint32_t rank;         /* Rises along every edge that does not go back round a loop. */
    int32_t offset, bytes; /* As estimated, without any jump at its end. */
    float cycle_prices[2]; /* On the way to `taken`, and to `otherwise`. */
} Run;

typedef ARRAY(Run *) Runs;

/* The ways out of a run: its table's entries, or else `otherwise` and then `taken`. */
static inline uint32_t run_way_count(const Run *run) {
    return run->table ? run->table_length : run->taken ? 2 : run->otherwise != NULL;
}
static inline Run **run_way_at(Run *run, uint32_t way) {
    return run->table ? &run->table[way] : way ? &run->taken : &run->otherwise;
}
static inline Run *run_way(const Run *run, uint32_t way) { return *run_way_at((Run *)run, way); }
static inline float run_way_frequency(const Run *run, uint32_t way) {
    if (run->table) return run->frequency / (float)run->table_length;
    return way ? run->taken_frequency : run->frequency - (run->taken ? run->taken_frequency : 0);
}

void gen_place_zero_page(IrProgram *program, GenOptions options, Arena scratch);
void gen_demote_phis(Work *work);
void gen_prepare(Work *work);
void gen_pin_pointers(Work *work);
void gen_schedule(Work *work);
void gen_use_overflow_flag(Work *work);
void gen_copy_early(Work *work);
void gen_defer_loads(Work *work);
void gen_find_liveness(Work *work);
void gen_assign_homes(Work *work);
Runs gen_select(Work *work);
void gen_polish(Work *work, Runs runs);
void gen_lay_out(Work *work, Runs runs, Code *code);
/* For a routine whose code is given, in place of all the other steps. */
void gen_copy_native(Work *work, Code *code);
void gen_finish(Work *work, Code *code);
void gen_assign_slots(Work *work, Code *code);

/* The pointer is good until a value is next made. */
static inline Note *work_note(Work *work, const IrValue *value) {
    if (value->id >= work->notes.count) {
        ARRAY_RESERVE(work->arena, &work->notes, work->routine->value_count);
        work->notes.count = work->routine->value_count;
    }
    return &work->notes.items[value->id];
}

static inline Web *work_web(Work *work, const IrValue *value) {
    Web **web = &work_note(work, value)->web;
    while ((*web)->parent) *web = (*web)->parent;
    return *web;
}

/* Until slots are assigned, each home that is not a global has an object of its own. */
static inline bool is_stand_in(const IrObject *object) {
    return object && object->storage == IR_SLOT && !object->owner;
}
/* A pin is a COPY that puts half of a pointer in zero page. Its `constant` is 2 * pointer + half + 1. */
static inline bool is_pin(const IrValue *value) { return value->op == IR_COPY && value->constant; }
static inline bool has_home(Work *work, const IrValue *value) {
    return value->block && value->width == 8 && !work_note(work, value)->is_deferred;
}
/* After gen_prepare, a call's arguments are those in registers, and `constant` has two bits for each. */
static inline Register argument_register(const IrValue *call, uint32_t position) {
    return call->op == IR_RETURN ? position : call->constant >> 2 * position & 3;
}

/* Calls `visit` for each byte that the value reads, and for what its deferred loads read. */
void work_for_operands(Work *work, const IrValue *value, void (*visit)(void *context, IrValue *operand), void *context);
/* The same for each value that is live on the edge, by its name before the edge. */
void work_for_live_on_edge(Work *work, const IrBlock *from, const IrBlock *to,
                           void (*visit)(void *context, IrValue *value), void *context);
/* Drops the values that have lost their users. */
void work_remove_unused(Work *work);
/* The cells that may serve as homes. */
Bitset work_cells_for_homes(const Cells *cells, Arena *arena);
void work_find_interference(Work *work);
Place work_home(Work *work, const IrValue *value);
Effort work_effort(const Work *work, const IrBlock *block);
/* The price of a cycle in that block. */
float work_cycle_price(const Work *work, const IrBlock *block);
/* What a cycle of code with that frequency costs, where a byte costs 1. */
float generator_cycle_price(const Generator *generator, float frequency);
float gen_byte_price(const IrProgram *program);
