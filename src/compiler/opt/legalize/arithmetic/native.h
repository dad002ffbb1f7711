/* Writing the arithmetic routines that the compiler supplies. They are in assembly, because the best ones keep a bit in
 * the carry from one block to the next, which the IR cannot say. Each has an IR body too, which only says what it
 * computes, for the analyses and the interpreter. */
#pragma once

#include "compiler/ir/build.h"

/* The routines of one context pass their operands in these variables, of up to four bytes each. */
typedef enum { VARIABLE_LEFT, VARIABLE_RIGHT, VARIABLE_REST, VARIABLE_SPARE, VARIABLE_SIGN, VARIABLE_COUNT } Variable;

/* A byte of a variable gets its place in the object when it is first named, so that small programs need little RAM. */
typedef struct {
    IrObject *object;
    uint8_t places[VARIABLE_COUNT][4]; /* The offset plus one, or 0. */
} Variables;

int32_t variables_offset(Variables *variables, Variable variable, unsigned byte);

enum { LOCAL_LABELS = 10 };

typedef struct {
    IrRoutine *routine;
    Variables *variables;
    uint32_t origin;
    uint32_t behind[LOCAL_LABELS], ahead[LOCAL_LABELS];
} NativeWriter;

/* Drops any code that the routine has. */
NativeWriter native_begin(IrRoutine *routine, Variables *variables);
/* Adds instructions, which semicolons separate: "lda left+1; beq 1f; asl a; 1: ldy #8". An operand is a variable's
 * name in lower case, a decimal number, or the nearest label with that digit, forwards (1f) or backwards (1b). */
__attribute__((format(printf, 2, 3))) void native_write(NativeWriter *writer, const char *format, ...);
/* Defines the label as the top of a loop, which runs at most that many times. */
void native_loop(NativeWriter *writer, unsigned digit, uint32_t bound);
/* With JSR or JMP. */
void native_call(NativeWriter *writer, Mnemonic mnemonic, IrRoutine *callee);
/* Changes the sign of the variable's low bytes, by way of A. */
void native_negate(NativeWriter *writer, const char *variable, unsigned bytes);
