/* The state of the 6502 during the search, and the ways to move values about in it.
 *
 * Every live value is in its home, or dirty in a register, or needs no home: a constant or a deferred load.
 * A dirty value is stored only when its last register is wanted for something else. */
#pragma once

#include "compiler/gen/work.h"

/* A value's id plus one, or 0 for nothing known. */
typedef uint16_t Name;
enum { NAME_CLEAR_IF_UNEQUAL = 0xFFFD, NAME_CLEAR = 0xFFFE, NAME_SET = 0xFFFF };

/* What one operation's rule leaves for the next one's to know. */
typedef enum {
    HANDOVER_NOTHING,
    HANDOVER_STORE_DONE,     /* The result was changed in place, where the store would put it. */
    HANDOVER_OPPOSITE_CARRY, /* The branch must go where it would if the carry were the other way. */
    HANDOVER_SWAPPED_SIDES,  /* The branch's comparison was made the other way round. */
} Handover;

/* A comparison that was made the other way round takes two branches, the second a BEQ. */
typedef enum { IF_EQUAL_NO_MATTER, IF_EQUAL_TAKEN, IF_EQUAL_NOT_TAKEN } IfEqual;

/* It has no padding, so that memcmp compares it. */
typedef struct {
    Name registers[REG_COUNT];
    Name carry;
    Name flags;    /* What N and Z describe. For a carry, Z is that carry. */
    uint8_t dirty; /* A bit for each register. */
    uint8_t handover;
    uint8_t done_ahead; /* How many of the next operations an earlier rule has already done. */
    /* These are set only at a block's end. */
    uint8_t branch;    /* The Mnemonic that goes to the first successor. */
    uint8_t if_equal;  /* An IfEqual. */
    bool tests_result; /* At a return: N and Z describe A. */
} Cpu;

typedef struct {
    Cpu cpu;
    float cost;
    uint32_t trail; /* The last line, when recording. */
} State;

enum { MOST_STATES = 24 };

typedef struct {
    uint32_t count;
    State items[MOST_STATES];
} States;

typedef struct {
    AddressMode mode; /* Absolute stands for zero page too. */
    IrObject *object;
    int32_t number;
    uint32_t label;
    uint8_t part;
    bool is_zero_page, is_volatile;
} Operand;

typedef struct {
    uint32_t count;
    struct Addressed {
        State state;
        Operand operand;
    } items[MOST_STATES];
} Addressings;

typedef struct {
    IrValue *value;
    Operand operand; /* Where it is found, without any index. */
    uint32_t until;  /* The position of its last use, if `stamp` is current. */
    uint32_t stamp;
    bool is_read_twice_there; /* That last use reads it in more than one way. */
    bool is_deferred, is_tested;
} Known;

typedef struct {
    IrAsmLine line;
    uint32_t previous;
} TrailStep;

typedef struct {
    Work *work;
    Known *known; /* By name. */
    uint32_t stamp, position, origin;
    float cycle_price, frequency;
    bool is_recording;
    ARRAY(TrailStep) trail;
    uint32_t label_count;
} Machine;

static inline Name name_of(const IrValue *value) { return (Name)(value->id + 1); }
/* By the current operation or a later one. */
static inline bool machine_needs(const Machine *machine, Name name) {
    return machine->known[name].stamp == machine->stamp && machine->known[name].until >= machine->position;
}
static inline bool machine_needs_later(const Machine *machine, Name name) {
    return machine->known[name].stamp == machine->stamp && machine->known[name].until > machine->position;
}

static inline void states_add(States *states, State state) {
    if (states->count < MOST_STATES) states->items[states->count++] = state;
}

/* Declares an empty list without clearing its items, which would take longer than using it. */
#define EMPTY(Type, name)                                                                                              \
    Type name;                                                                                                         \
    name.count = 0

Machine machine_create(Work *work);
/* Starts a block or an edge. Nothing is live until machine_keep says so. */
void machine_begin(Machine *machine, float frequency);
void machine_keep(Machine *machine, const IrValue *value, uint32_t until);

/* By register. */
static const Mnemonic loads[] = {M_LDA, M_LDX, M_LDY}, stores[] = {M_STA, M_STX, M_STY},
                      compares[] = {M_CMP, M_CPX, M_CPY};

Operand operand_immediate(uint32_t number);
static const Operand IMPLIED = {.mode = MODE_IMPLIED}, ACCUMULATOR = {.mode = MODE_ACCUMULATOR};
/* Adds the instruction's cost, and forgets what it overwrites. */
void machine_emit(Machine *machine, State *state, Mnemonic mnemonic, Operand operand);
/* A branch over one instruction, which runs that share of the time. */
void machine_emit_skipped(Machine *machine, State *state, Mnemonic branch, Mnemonic mnemonic, Operand operand,
                          float share);
void machine_record(Machine *machine, State *state, IrAsmLine line);
/* Appends the state's trail. */
void machine_lines(const Machine *machine, State state, Lines *lines);

bool machine_has_opcode(Mnemonic mnemonic, Operand operand);
/* The register now holds the value, which is not yet in its home, and N and Z describe it. */
void machine_define(State *state, Register reg, const IrValue *value);
/* Stores the value if it is dirty. */
void machine_clean(Machine *machine, State *state, Name name);
void machine_set_carry(Machine *machine, State *state, bool is_set);

/* MOVE_INDEX also tries an index in the other register when one already holds it. A_IS_FREE lets an index pass through
 * A, for an instruction that is about to overwrite that. */
enum {
    KEEP_A = 1 << REG_A,
    KEEP_X = 1 << REG_X,
    KEEP_Y = 1 << REG_Y,
    MOVE_INDEX = 1 << REG_COUNT,
    A_IS_FREE = MOVE_INDEX << 1
};
static inline unsigned registers_in_use(Operand operand) {
    return operand.mode == MODE_ABS_X || operand.mode == MODE_INDIRECT_X   ? KEEP_X
           : operand.mode == MODE_ABS_Y || operand.mode == MODE_INDIRECT_Y ? KEEP_Y
                                                                           : 0;
}

/* Each of these appends the ways to do it that leave the registers in `keep` alone. */
/* Makes it safe to overwrite the register with the current operation's result. */
void machine_release(Machine *machine, State state, Register reg, unsigned keep, States *out);
void machine_load(Machine *machine, State state, Register reg, const IrValue *value, unsigned keep, States *out);
/* The same for X or Y, but it also goes by way of A, unless that is kept. */
void machine_load_index(Machine *machine, State state, Register reg, const IrValue *value, unsigned keep, States *out);
/* Makes the value, or the target of a load or store, addressable. It changes A only if `keep` has A_IS_FREE. */
void machine_address_value(Machine *machine, State state, const IrValue *value, unsigned keep, Addressings *out);
void machine_address_access(Machine *machine, State state, const IrValue *access, unsigned keep, Addressings *out);
/* The cheapest way to have those values (0 for any) in A, X and Y. Returns false if there is none. */
bool machine_arrange(Machine *machine, State *state, const Name *wanted);
