/* What helpers.c shares with the two files that write the helpers' code.
 *
 * Every helper takes the top byte of its left operand in A and the low byte of its right one in Y. The other bytes are
 * in the variables `left` and `right`.
 * - A product's top byte comes back in A, and its other bytes in `rest`.
 * - A quotient comes back in `left`. The remainder's low byte is in A, and its other bytes in `rest`. */
#pragma once

#include "compiler/opt/legalize/arithmetic/native.h"
#include "compiler/opt/passes.h"

typedef enum {
    HELPER_MULTIPLY,
    HELPER_DIVIDE,
    HELPER_DIVIDE_DIGIT, /* Only for other helpers: see write_digit. */
} HelperOperation;

/* A program has one routine of each kind in each context. */
typedef struct {
    HelperOperation operation;
    uint8_t left_bytes, right_bytes, product_bytes;
    bool left_is_signed, right_is_signed;
} HelperKind;

/* A helper does all that any of its callers needs. */
typedef struct {
    bool is_fast;
    bool has_large_divisor;                  /* One of a single byte may be over 128. */
    uint8_t quotient_bytes, remainder_bytes; /* Of a signed division: how many must be right. */
} HelperNeeds;

typedef struct {
    Optimizer *optimizer;
    NativeWriter code;
    HelperKind kind;
    HelperNeeds needs;
} HelperWriter;

/* Goes to another helper, with JSR or JMP. That one gets the same needs. */
void helper_call(HelperWriter *writer, Mnemonic mnemonic, HelperKind kind);

/* Both take unsigned operands. */
void helper_write_product(HelperWriter *writer);
void helper_write_division(HelperWriter *writer);
void helper_write_signed(HelperWriter *writer);
