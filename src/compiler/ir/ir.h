/* The intermediate representation: a whole program as objects in memory and routines in SSA form.
 * One IR serves before and after values are split into bytes. Everything lives in the program's arena.
 * Ids are small and dense, so that a pass can keep its notes in an array. build.h makes it; edit.h changes it. */
#pragma once

#include "base/bitset.h"
#include "base/debug_info.h"
#include "hardware/boards.h"
#include "hardware/opcodes.h"

typedef enum {
#define IR_OP(name, spelling, args, traits) IR_##name,
#include "compiler/ir/ops.def"
#undef IR_OP
    IR_OP_COUNT
} IrOp;

enum {
    IR_TRAIT_FLOATING = 1,
    IR_TRAIT_PURE = 2, /* Depends on its arguments alone, and can run anywhere. */
    IR_TRAIT_COMMUTES = 4,
    IR_TRAIT_COMPARES = 8,
    IR_TRAIT_CARRIES = 16,
    IR_TRAIT_EFFECT = 32,
    IR_TRAIT_TERMINATES = 64,
};

typedef struct {
    const char *spelling;
    int8_t arg_count; /* -1 if it varies. */
    uint8_t traits;
} IrOpInfo;

extern const IrOpInfo ir_ops[IR_OP_COUNT];

/* In rising priority: each can interrupt those before it. */
typedef enum { IR_CONTEXT_MAIN, IR_CONTEXT_IRQ, IR_CONTEXT_NMI, IR_CONTEXT_COUNT } IrContext;

typedef struct IrObject IrObject;
typedef struct IrValue IrValue;
typedef struct IrBlock IrBlock;
typedef struct IrLoop IrLoop;
typedef struct IrRoutine IrRoutine;
typedef struct IrProgram IrProgram;
typedef ARRAY(IrObject *) IrObjects;
typedef ARRAY(IrValue *) IrValues;
typedef ARRAY(IrBlock *) IrBlocks;
typedef ARRAY(IrRoutine *) IrRoutines;

typedef enum {
    IR_GLOBAL,   /* RAM. Starts as `data`, or zero. */
    IR_LOCAL,    /* RAM that lasts for one call of `owner`. Starts as anything. */
    IR_ROM,      /* Always `data`. */
    IR_HARDWARE, /* At `address`. Every access happens, once, in order. */
    IR_SLOT,     /* A byte or a pointer in the static frame of `owner`. Only the code generator makes these. */
} IrStorage;

/* Where a constant may lie in a ROM with banks. */
typedef enum {
    IR_UNPLANNED, /* Made after opt_use_banks. It is near if no pointer leads to it, and otherwise fixed. */
    IR_NEAR,      /* In view of each routine that names it, as a copy if need be. */
    IR_FIXED,     /* In the bank that is always in view. */
    IR_FAR,       /* In any one bank. */
    IR_IN_BANK_0, /* Or in the fixed bank. */
    IR_NOWHERE,   /* It only lends its address. */
} IrPlacement;

/* Bytes of an object's data that hold another object's address. Only tables of rows hold half of one. */
typedef struct {
    uint32_t offset;
    IrObject *target;
    int32_t addend;
    enum { IR_WHOLE_ADDRESS, IR_LOW_HALF, IR_HIGH_HALF } part;
} IrRelocation;

/* Where an access may begin in its object: at `first`, plus each size times a number below its count. A count of 0
 * allows any whole number. `Teams[T].Scores[I]` has two such steps, and so is known to miss `Teams[U].Lives`. */
enum { IR_FOOTPRINT_STEPS = 3 };
typedef struct {
    int32_t first;
    uint32_t sizes[IR_FOOTPRINT_STEPS], counts[IR_FOOTPRINT_STEPS];
    unsigned step_count;
    unsigned bytes; /* From each place. They still count once the access is split into bytes. */
} IrFootprint;

/* The scalars that a block of memory is made of. They repeat every `period` bytes. */
enum { IR_LONGEST_LAYOUT = 48 };
typedef struct {
    uint32_t period;
    uint8_t sizes[IR_LONGEST_LAYOUT]; /* Of the scalar that starts at each byte. */
} IrLayout;

/* A variable or a table. Reaching outside it is undefined. */
struct IrObject {
    uint32_t id;
    const char *name;
    Span span;
    IrStorage storage;
    uint32_t size;
    const uint8_t *data;
    ARRAY(IrRelocation) relocations;
    IrRoutine *owner;
    uint16_t address;
    bool is_captured;          /* A local that a routine other than its owner names. */
    bool is_observed;          /* A user's global: it keeps its storage and its name, and OBSERVE reads it. */
    bool is_library;           /* An `absolute` variable that the library declares. */
    bool is_number, is_signed; /* For debuggers: an ordinal, and one that can be negative. */
    bool is_exposed; /* A debugger may read or write any byte at an OBSERVE. It can be split, but not changed otherwise.
                      */
    bool is_page_aligned;
    bool is_dmc_sample;  /* A constant that the APU reads: at a multiple of 64 bytes from $C000, and always in view. */
    bool is_per_context; /* A global of which main and each interrupt have their own. */

    bool is_counter;     /* A global that counts some `for` loop. */
    bool hides_warnings; /* It was declared under {$warnings off}. */
    bool needs_zero_page;
    bool needs_console_ram; /* It cannot lie in the RAM at $6000. */
    /* If not 0, a constant that starts this bank. The library selects that itself, and reads by plain numbers. */
    uint32_t own_bank;

    /* The rest is the optimiser's. */
    bool is_used;
    bool is_read;
    bool is_laid_out;     /* It is too late to split it into planes. */
    bool is_only_indexed; /* Its address is taken only to reach its elements, by accesses that name it. */
    bool escapes;         /* A pointer of unknown origin may reach it. */
    bool is_pinned;       /* Assembly or hardware knows its layout. */
    float weight;         /* The cycles that a place in zero page would save. */
    float indexed_weight; /* The cycles that crossing a page could cost. */
    IrPlacement placement;
    bool lies_in_part;      /* A far constant within the part of a bank that the board can switch alone. */
    uint32_t fixing_origin; /* If not 0, the code whose pointers have no banks, and so keep this in the fixed one. */
    IrObject *bank_number;  /* If set, the linker makes its address the number that selects this one's bank. */
    int32_t least_offset;   /* Of the indexed instructions that name it. */
    struct IrStorageChanges *changes; /* How it has come to differ from its declaration, or NULL: see storage.h. */
};

/* One line of inline assembly. */
typedef struct {
    enum { IR_ASM_INSTRUCTION, IR_ASM_LABEL, IR_ASM_BYTE } kind;
    Mnemonic mnemonic;
    AddressMode mode; /* The linker shortens an absolute mode to zero page where it can. */
    /* The operand is `number` plus the address of at most one of these three. */
    IrObject *object;
    IrRoutine *routine; /* It takes no parameters and gives no result. */
    uint32_t label;     /* From 1, within the block. Also the label that IR_ASM_LABEL defines. */
    int32_t number;
    enum { IR_ASM_WHOLE, IR_ASM_LOW, IR_ASM_HIGH } part;
    uint32_t loop_bound; /* On a label: the most times that it is reached each time its loop is entered, or 0. */
    uint32_t origin;
    float frequency;  /* The code generator's estimate, for a run of the program. */
    bool is_verbatim; /* Set by the code generator: no pass may alter it. */
    bool is_volatile; /* Set by the code generator: its access has to happen. */
    bool is_timed;    /* Set by the code generator: a run of such lines stays within one page. */
} IrAsmLine;

/* It reads and writes the objects that it names, and may change any register. */
typedef struct {
    ARRAY(IrAsmLine) lines;
    uint32_t label_count;
    bool is_timed; /* The linker keeps it within one page. */
} IrAssembly;

/* Both ends are included and compared as unsigned. Cases are sorted and do not overlap. */
typedef struct {
    uint32_t low, high, successor;
} IrCase;

typedef ARRAY(IrCase) IrCases;

struct IrValue {
    uint32_t id;
    IrOp op;
    uint8_t width;         /* 1, 8, 16 or 32 bits; 0 if it gives nothing. */
    bool is_volatile;      /* An access that happens once, in order with the other volatile ones. */
    bool may_be_register;  /* An access through a pointer of unknown origin, which may lead to one. */
    bool is_legal;         /* An access in a form that the 6502 has, which must stay. */
    uint8_t percent_set;   /* How often a branch's flag is set, or 0 if there is no telling. See ir_expect. */
    bool is_counted;       /* The branch that ends a `for` loop: see ir_branch_counted. */
    uint8_t low_zero_bits; /* With `least` and `span`. */
    uint32_t arg_count;
    IrValue **args;
    uint32_t constant;
    int32_t offset;
    uint32_t scale;
    uint32_t origin;
    IrObject *object;
    union {
        IrRoutine *callee;
        IrAssembly *assembly;
        IrCases *cases;
        const IrLayout *layout; /* Of a move or a fill. NULL stands for bytes. */
        struct {
            /* A phi, parameter, result or load lies in least..least + span, unless span is 0. */
            uint32_t least, span;
        };
    };
    const IrFootprint *footprint; /* Of a direct access, or NULL. */
    const char *name;             /* The variable that it came from, for listings. */
    IrBlock *block;
    IrValue *previous, *next;
    IrValue *replacement; /* See ir_replace. */
};

struct IrBlock {
    uint32_t id;
    IrValue *first, *last;
    IrBlocks predecessors, successors; /* Neither holds a block twice. */
    uint32_t loop_bound; /* At the top of a loop: the most times that it runs each time the loop is entered, or 0. */

    /* Set by the analyses of flow.h. */
    uint32_t order, tree_first, tree_last;
    IrBlock *dominator;
    IrLoop *loop;
    float loop_trips;    /* At the top of a loop: the usual number of trips, or 0. */
    float waiting_trips; /* The same, if each trip waits for a frame. */
    float frequency;     /* Runs for each call of the routine. */
    float first_share;   /* How often it goes on to its first successor. The others share the rest. */
};

typedef ARRAY(uint8_t) IrWidths;

typedef enum { IR_INLINE_IF_IT_PAYS, IR_INLINE_ALWAYS, IR_INLINE_NEVER, IR_INLINE_AT_ANY_PRICE } IrInlining;

struct IrRoutine {
    uint32_t id;
    const char *name;
    Span span;
    IrProgram *program;
    IrWidths parameters, results;
    IrInlining inlining;
    bool is_library;
    bool is_beside_saves; /* If they go to flash, it lies in the fixed bank and is called with theirs selected. */
    /* If any constant has an `own_bank`, this routine and its tables lie in the fixed bank. */
    bool selects_own_banks;
    bool is_idle;           /* It only waits, so the profiler does not count it as work. */
    bool is_cold;           /* It seldom runs, so no ROM is spent on its speed. */
    bool starts_interrupts; /* Before the main block calls it, there are none. */
    bool shows_failure;     /* It never returns, so its cycles do not matter, nor do its callers' variables. */
    /* Two words in ROM. The program lets no call take more cycles than the first, which the VBlank proof may raise as
     * far as the second. May be NULL. */
    IrObject *meter;
    uint32_t handle;                   /* See ir_routine_handle. */
    IrBlocks blocks;                   /* The first is the entry, which has no predecessor. */
    uint32_t value_count, block_count; /* Above every id. */
    /* If set, this is its code, which takes bytes in A and Y. The blocks only say what it computes. */
    IrAssembly *native;

    /* The rest is the optimiser's. */
    struct {
        IrValue **slots;
        uint32_t count, capacity;
    } floating;
    ARRAY(IrLoop *) loops; /* Inner loops come before those around them. */
    bool flow_is_current;
    IrContext context;
    bool is_recursive;
    bool may_stop;        /* A call of it may never return. */
    uint32_t frame_bytes; /* Of a recursive routine: its locals on the stack for recursion. */
    uint32_t component;   /* Routines that can call each other share one. Callees have lower ones. */
    uint32_t call_count;  /* Of its call sites. */
    bool is_called_by_assembly;
    Bitset reads, writes;      /* By object, callees included. */
    IrRoutines source_callees; /* Before inlining. */
    uint32_t source_component;
    float frequency;      /* Calls in a run of the program, as estimated. */
    bool is_resident;     /* It lies in the fixed bank. */
    bool switches_banks;  /* It may return with another bank selected, and expects as much of callees that say so. */
    IrObjects bank_mates; /* Far constants that lie in its bank. */
};

/* A raster split, and its price in every frame. */
typedef struct {
    Span span;
    uint32_t line, blank_lines;
    uint32_t last_line; /* In whose HBlank it writes. */
    uint32_t cpu_cycles;
    bool is_alone; /* Its cycles are counted from a clock, not from the split above. */
} IrSplit;

typedef enum {
    IR_RACE_TOO_LARGE,
    IR_RACE_IN_LIBRARY,
    IR_RACE_LOST_UPDATE,
    IR_RACE_NO_TIME,
    IR_RACE_COUNTER
} IrRaceKind;

/* An operation of main's on a variable that the NMI shares, which could not be made whole. */
typedef struct {
    IrRaceKind kind;
    const IrObject *object;
    uint32_t origin, nmi_origin;
    bool nmi_writes;
} IrRace;

/* RAM that the program reaches by its address, so that the linker must put nothing there. */
typedef struct {
    uint32_t first, size;
    Span span;
    bool is_written;
} IrRamClaim;

/* The stack for recursive routines. The linker gives it the RAM that is left, and sets the size of `memory`. */
typedef struct {
    IrObject *memory;
    IrObject *top;          /* One byte, just above `memory`. The stack grows down from it. */
    IrObject *pointer;      /* To the latest frame. */
    IrRoutine *on_overflow; /* It is kept although nothing calls it, unless the context turns out to have no stack. */
    IrRoutine *reserve, *release; /* Calls of these mark where a frame opens and closes, until its size is known. */
} IrRecursionStack;

/* An array that the linker makes smaller if RAM is short: what windows keep. The optimiser sees its largest size. */
typedef struct {
    IrObject *array;
    IrObject *end; /* It takes no room. Its address is the first after the array. */
    uint32_t least_size;
} IrShrinking;

struct IrProgram {
    Arena *arena;
    IrObjects objects;
    IrRoutines routines;
    IrRoutines source_routines; /* Before inlining, callees first: it decides which locals share RAM. */
    /* Private objects are the locals that no call can see.  */
    Bitset escaped_objects, observed_objects, private_objects;
    uint32_t object_count, routine_count, handle_count;
    Origins origins;
    /* Main runs after reset, with the stack set up, interrupts disabled and RAM cleared. It ends with STOP.
     * The others may be NULL; they return as ordinary procedures do, and the back end saves the registers. */
    IrRoutine *entries[IR_CONTEXT_COUNT];

    IrRecursionStack recursion_stacks[IR_CONTEXT_COUNT];
    IrRoutine *on_nil_call; /* Stops the program with a message. NULL if there is no procedure variable. */
    ARRAY(IrRamClaim) ram_claims;
    ARRAY(IrRace) races;
    ARRAY(IrSplit) splits;
    const BoardSpec *board;
    uint32_t save_area_bytes; /* At the end of battery RAM, or at the start of the flash bank; or 0. */
    /* With saves to a battery. The routine runs at reset while the battery's RAM is still as it was found, so it keeps
     * its variables in the console's. The linker puts the object above all else that it has put in the battery's. */
    IrRoutine *rescue_save;
    IrObject *free_ram;
    IrShrinking shrinking;
    float byte_price; /* The cycles of a run that a byte of main has to save, as the optimiser has set it, or 0. */
    bool has_banks;   /* It is too large to be in view all at once. */
    bool hurries_interrupts; /* They are compiled for speed at every level. */
    bool skips_journal;      /* VBlank has no time for the NMI to finish main's stores: see opt/interrupts/commits.c. */
    bool has_journal;
    IrObject *current_banks[2]; /* See ir_current_bank. */
    /* If only part of a bank is ever switched, main's variable tells that part, and this one the rest. Otherwise NULL.
     */
    IrObject *current_rest;
    Bytes chr; /* Padded with zeros to 8 KiB. */
    bool mirrors_vertically;
    bool casts_to_registers; /* A pointer that was made of a number may lead to a register. */
    bool is_console_program; /* It draws nothing, and may use the RAM at $6000. */
};

static inline bool ir_saves_to(const IrProgram *program, SaveMedium medium) {
    return program->save_area_bytes && program->board->saves->medium == medium;
}

static inline bool ir_has_own_banks(const IrProgram *program) {
    ARRAY_FOR (object, &program->objects)
        if ((*object)->own_bank) return true;
    return false;
}

static inline bool ir_is_handler(const IrRoutine *routine) {
    return routine->context != IR_CONTEXT_MAIN && routine->program->entries[routine->context] == routine;
}

/* After the routines, from the one at `first` on, that can call each other. */
static inline uint32_t ir_component_end(const IrProgram *program, uint32_t first) {
    uint32_t end = first + 1;
    while (end < program->routines.count &&
           program->routines.items[end]->component == program->routines.items[first]->component)
        end++;
    return end;
}

#define IR_FOR_ROUTINES(routine, program)                                                                              \
    for (uint32_t routine##_at = 0, routine##_go = 1; routine##_go && routine##_at < (program)->routines.count;        \
         routine##_at++)                                                                                               \
        for (IrRoutine *routine = (routine##_go = 0, (program)->routines.items[routine##_at]); !routine##_go;          \
             routine##_go = 1)

/* Blocks added meanwhile are visited too. */
#define IR_FOR_BLOCKS(block, routine)                                                                                  \
    for (uint32_t block##_at = 0, block##_go = 1; block##_go && block##_at < (routine)->blocks.count; block##_at++)    \
        for (IrBlock *block = (block##_go = 0, (routine)->blocks.items[block##_at]); !block##_go; block##_go = 1)

/* The current value may be removed meanwhile. Values inserted right after it are skipped. */
#define IR_FOR_VALUES(value, block)                                                                                    \
    for (IrValue *value = (block)->first, *value##_next; value && (value##_next = value->next, true);                  \
         value = value##_next)

static inline bool ir_has(const IrValue *value, unsigned traits) { return ir_ops[value->op].traits & traits; }
static inline bool ir_op_shifts(IrOp op) { return op == IR_SHL || op == IR_SHR || op == IR_SAR; }
static inline uint32_t ir_mask(unsigned width) { return width >= 32 ? UINT32_MAX : (UINT32_C(1) << width) - 1; }
static inline uint32_t ir_sign_bit(unsigned width) { return ir_mask(width) ^ ir_mask(width) >> 1; }
static inline int32_t ir_signed(uint32_t bits, unsigned width) {
    return (int32_t)(bits & ir_sign_bit(width) ? bits | ~ir_mask(width) : bits & ir_mask(width));
}
static inline bool ir_is_constant(const IrValue *value) { return value->op == IR_CONSTANT; }
static inline bool ir_is(const IrValue *value, uint32_t constant) {
    return ir_is_constant(value) && value->constant == constant;
}

/* What the block branches on, or NULL if it ends in another way. */
static inline IrValue *ir_branch_flag(const IrBlock *block) {
    return block->last->op == IR_BRANCH ? block->last->args[0] : NULL;
}

/* Its terminator aside. */
static inline bool ir_block_has_effect(const IrBlock *block) {
    for (const IrValue *value = block->first; value != block->last; value = value->next)
        if (ir_has(value, IR_TRAIT_EFFECT) || value->is_volatile) return true;
    return false;
}

#define IR_SELDOM 0.02f
#define IR_NEARLY_ALWAYS 0.96f
static inline void ir_expect(IrValue *branch, float share_set) {
    branch->percent_set = (uint8_t)MIN(MAX(100 * share_set + 0.5f, 1), 99);
}
/* Whoever made the branch knew its way, which is better than any guess. */
static inline bool ir_is_lopsided(const IrValue *branch) {
    return branch->percent_set && (branch->percent_set < 5 || branch->percent_set > 95);
}

static inline IrValue *ir_carry_out(const IrValue *value) {
    return value->next && value->next->op == IR_CARRY ? value->next : NULL;
}

/* Whether its subscript is known to fit a byte. */
static inline bool ir_stride_is_short(const IrValue *stride) { return stride->args[2]->constant - 1 < 256; }

/* Loads and stores. */
static inline bool ir_is_access(const IrValue *value) { return value->op == IR_LOAD || value->op == IR_STORE; }
static inline IrValue **ir_address_args(const IrValue *access) { return access->args + (access->op == IR_STORE); }
static inline IrValue *ir_index(const IrValue *access) { return ir_address_args(access)[0]; }
static inline bool ir_is_indirect(const IrValue *access) {
    return access->arg_count > (access->op == IR_STORE ? 2u : 1u);
}
static inline bool ir_is_fixed(const IrValue *access) { return !ir_is_indirect(access) && ir_is(ir_index(access), 0); }
static inline unsigned ir_access_bytes(const IrValue *access) {
    return (access->op == IR_STORE ? access->args[0] : access)->width / 8u;
}

/* Makes up for an index that has become smaller by `steps`. The offset stays within 32768 steps of the object. */
static inline void ir_step_offset(IrValue *access, int32_t steps) {
    int32_t scale = (int32_t)access->scale;
    access->offset = ir_signed((uint32_t)(access->offset / scale + steps), 16) * scale + access->offset % scale;
}

/* An indexed store first reads its target, which a register notices. Only (zp,X) does not. */
static inline bool ir_stores_to_hardware(const IrValue *access) {
    return access->op == IR_STORE &&
           (access->object ? access->object->storage == IR_HARDWARE : access->may_be_register);
}
