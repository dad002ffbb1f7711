/* What is sure about the registers and flags at a point in the chosen instructions. */
#pragma once

#include "compiler/gen/work.h"

/* A number, or a byte of memory, as an instruction names it. */
typedef struct {
    IrObject *object;
    int32_t number;
    uint8_t mode, part; /* The mode is MODE_IMPLIED for none. */
    /* Another home has been written since. If this one is dead, the two may turn out to share a slot. */
    bool may_be_overwritten;
} Source;

typedef enum { FLAG_UNKNOWN, FLAG_CLEAR, FLAG_SET } FlagValue;
enum { SOURCES_KEPT = 3 };

typedef struct {
    bool is_reached;
    Source sources[REG_COUNT][SOURCES_KEPT]; /* What each register equals. */
    uint8_t twins[REG_COUNT];                /* A bit for each other register that equals it. */
    uint8_t described;                       /* A bit for each register whose value N and Z describe. */
    uint8_t carry, zero, negative;           /* FlagValue */
    /* N, Z and C are still those of comparing that register with `compared_with`, unless that is none. */
    uint8_t compared;
    Source compared_with;
} Knowledge;

/* The register that the instruction loads, stores or compares with its operand; or else REG_COUNT. */
Register line_loads(const IrAsmLine *line);
Register line_stores(const IrAsmLine *line);
Register line_compares(const IrAsmLine *line);
/* Whether it copies one register to another. */
bool line_transfers(const IrAsmLine *line, Register *to, Register *from);

/* The register's record of the line's operand, if it is known to equal that. */
const Source *knowledge_find(const Knowledge *knowledge, Register reg, const IrAsmLine *line);
bool knowledge_number(const Knowledge *knowledge, Register reg, uint8_t *number);
bool knowledge_has_compared(const Knowledge *knowledge, const IrAsmLine *line);
/* FLAG_SET if the branch is sure to be taken, and FLAG_CLEAR if it is sure not to be. */
FlagValue knowledge_of_branch(const Knowledge *knowledge, Mnemonic branch);

/* Takes it past an instruction that is not a branch. */
void knowledge_step(Knowledge *knowledge, const IrAsmLine *line);
void knowledge_assume(Knowledge *knowledge, Mnemonic branch, bool is_taken);
void knowledge_forget_flags(Knowledge *knowledge);
/* Keeps what holds on another way in too. Returns whether that changed it. */
bool knowledge_meet(Knowledge *knowledge, const Knowledge *other);
