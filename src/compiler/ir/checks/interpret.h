/* Runs a program's main routine directly, at any stage of optimisation. It defines what the IR means.
 * Interrupts and inline assembly are not run. */
#pragma once

#include "compiler/ir/ir.h"

typedef struct {
    enum { IR_RUN_ENDED, IR_RUN_TOO_LONG, IR_RUN_FAULT } outcome;
    const char *fault; /* What went wrong, for IR_RUN_FAULT. */
    uint32_t fault_origin;
    uint8_t exit_status;
    Bytes output;           /* What was stored to PORT_TEXT. */
    uint64_t hardware_hash; /* Of every hardware access, in order. Reads give a fixed pseudo-random stream. */
} IrRun;

IrRun ir_interpret(const IrProgram *program, uint64_t step_limit, Arena *arena);

/* For the debugger's test. Assembly, which marks a stop there, is shown to it and otherwise skipped. */
typedef struct {
    void *context;
    void (*see_assembly)(void *context, const IrAssembly *assembly, uint8_t *memory, const uint32_t *addresses);
    uint8_t junk; /* What a routine's locals hold at each call. */
} IrOnlooker;

IrRun ir_interpret_with(const IrProgram *program, uint64_t step_limit, const IrOnlooker *onlooker, Arena *arena);
