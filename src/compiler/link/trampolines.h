/* The code that bridges a call between banks. far_calls.c chooses which kind each call gets. */
#pragma once

#include "compiler/link/steps.h"

typedef struct {
    IrRoutine *routine, *quick, *stub, *one_way;
    IrRoutine **directs; /* By the caller's bank, with the fixed one last; or NULL. */
    float weight;
    uint8_t stub_bank;
} Callee;

/* The calls of one routine from one bank. */
typedef struct {
    IrRoutine *callee;
    uint8_t bank;
    float weight;
} Route;

/* Each is made on first use. */
typedef struct {
    IrRoutine *select, *leave, *enter[MOST_BANKS], *reenter[MOST_BANKS];
} Shared;

typedef struct {
    Image *image;
    IrProgram *program;
    Diags *diags;
    Callee *callees; /* By routine. */
    Shared shared[IR_CONTEXT_COUNT];
    IrRoutine *small_call;
} Bridge;

static inline bool is_instruction(const IrAsmLine *line, Mnemonic mnemonic) {
    return line->kind == IR_ASM_INSTRUCTION && line->mnemonic == mnemonic;
}

/* That must be in view while it runs. */
static inline uint8_t bank_of(const Image *image, const IrRoutine *routine) {
    const IrProgram *program = image->program;
    return routine->is_beside_saves && ir_saves_to(program, SAVES_TO_FLASH) ? program->board->saves->flash_bank
                                                                            : image->of_routine[routine->id]->bank;
}

/* Each of these makes a routine to call in place of the callee. */
IrRoutine *trampoline_direct(Bridge *bridge, Route route);
IrRoutine *trampoline_quick(Bridge *bridge, IrRoutine *callee);
IrRoutine *trampoline_one_way(Bridge *bridge, IrRoutine *callee);
IrRoutine *trampoline_stub(Bridge *bridge, IrRoutine *callee, uint8_t own_bank);
/* Sends the call at that line through one. */
void trampoline_within_cycle(Bridge *bridge, const Fragment *caller, uint32_t at);
/* Makes the context's handler end by selecting the bank that it found. */
void trampoline_end_interrupt(Bridge *bridge, IrContext context);
