/* Pascal expressions over a stopped game, for the debugger and for game tests. They cannot call the game's routines.
 *
 *     Actors[2].X > 100        Mode in [OnTitle, Paused]        Mem[$0300] and $80 <> 0
 *
 * Arithmetic has 64 bits, and any ordinal compares with a number. */
#pragma once

#include "examine/values/value.h"

enum { EXPRESSION_MOST_BYTES = 4096, EXPRESSION_MOST_DEPTH = 100 };

typedef enum {
    TERM_NUMBER,
    TERM_REAL,
    TERM_STRING, /* `text` has `number` bytes. */
    TERM_NAME,
    TERM_FIELD,  /* left.text */
    TERM_INDEX,  /* left[right] */
    TERM_TARGET, /* left^ */
    TERM_CALL,   /* left(right): a function of the language, or a cast. `next` has the next argument as its `right`. */
    TERM_SET,    /* The members `left`..`right`, or `left` alone, or none, joined to those of `next`. */
    TERM_UNARY,  /* text left */
    TERM_BINARY, /* left text right */
} TermKind;

typedef struct Term {
    TermKind kind;
    const char *text; /* An operator is in lower case. */
    int64_t number;
    double real;
    const struct Term *left, *right, *next;
    uint32_t start, end; /* In the text that was parsed. */
} Term;

/* After a mistake, gives NULL and sets `*error`. */
const Term *expression_parse(Arena *arena, const char *text, const char **error);
Value expression_evaluate(const Vantage *view, const Term *term);
/* Both. */
Value expression_value(const Vantage *view, const char *text);
/* A condition must be true or false. */
Value expression_test(const Vantage *view, const Term *term);
/* Whether it names the same bytes for as long as the game runs: no pointer and no variable index leads there. */
bool expression_is_fixed_place(const Vantage *view, const char *text);
bool term_is_comparison(const Term *term);

/* functions.c. Those of the language that need only their arguments' values. */
enum { MOST_FUNCTION_ARGUMENTS = 3 };
Value apply_function(const Vantage *view, const char *name, const Value *arguments, uint32_t count);

/* operators.c */
Value apply_unary(const Vantage *view, const char *operator_text, const Value *operand);
Value apply_binary(const Vantage *view, const char *operator_text, const Value *left, const Value *right);
