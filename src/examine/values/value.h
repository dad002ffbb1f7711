/* Pascal values in a console's memory. A value is either right, or says why there is none. */
#pragma once

#include "examine/values/calls.h"

#define NO_CALL UINT32_MAX

/* Where names are looked up. What the functions here return lives in `arena`. */
typedef struct {
    Arena *arena;
    const Console *console;
    const DebugSymbols *symbols; /* NULL for a ROM, which has only `Mem`. */
    const CallStack *stack;      /* May be NULL. */
    uint32_t call;               /* In the stack, or NO_CALL for the globals alone. */
} Vantage;

typedef struct {
    const DebugType *type;
    const char *error;   /* If set, nothing else but the type may be. */
    bool is_code;        /* The error is that it is one of the game's routines. */
    bool is_unavailable; /* The error is that the value cannot be known here, and not that the request was wrong. */
    bool has_place;
    bool is_constant;   /* Worked out from constants alone, so that a fraction keeps all its digits. */
    int remainder_sign; /* Of what a quotient of integers lost, so that `round(Sum / Count)` is that of the exact one.
                         */
    Place place;
    int64_t number;        /* Of a scalar. */
    int64_t high;          /* An array's last index, or a string's capacity. */
    const char *why_fixed; /* NULL if it may be set. */
} Value;

extern const DebugType integer_type, fixed_type, real_type, boolean_type, char_type, string_type, set_type,
    pointer_type, memory_type;
enum { FIXED_STEPS = 256, SET_BYTES = 32 };

Value value_error(const Vantage *view, const char *format, ...) PRINTF_LIKE(2, 3);
Value value_unavailable(const DebugType *type, const char *why);
Value value_number(const DebugType *type, int64_t number);
Value value_real(const Vantage *view, double real);
Value value_at(const Vantage *view, const DebugType *type, Place place, const char *why_fixed);
Value value_of_bytes(const Vantage *view, const DebugType *type, Bytes bytes);

bool type_is_debug_ordinal(const DebugType *type);
bool type_is_debug_scalar(const DebugType *type);
bool value_is_number(const Value *value);
/* Of a number: as a double, and as the nearest count of 256ths. */
double value_as_real(const Value *value);
int64_t value_as_steps(const Value *value);
/* A string, a character, or an array of those that serves as a string. */
bool value_is_text(const Value *value);
Bytes value_characters(const Vantage *view, const Value *text);
Value value_string(const Vantage *view, Bytes characters);
/* Of its place: as many as its type has, or for an open array as it was given. */
uint32_t value_size(const Value *value);
uint8_t value_byte(const Vantage *view, const Value *value, uint32_t index);
/* The CPU's address of a byte of it, or -1 for a constant. */
int32_t value_address(const Value *value, uint32_t index);

Value value_field(const Vantage *view, const Value *record, const DebugField *field);
/* Of an array, a string or a pointer. */
Value value_element(const Vantage *view, const Value *array, int64_t index);
Value value_target(const Vantage *view, const Value *pointer);

/* names.c. `call` is that of the name's routine, or NULL for a global. */
Value value_of_name(const Vantage *view, const DebugName *name, const Call *call);
/* As Pascal would look it up at the vantage, and failing that in any unit. `unit` may be NULL. A type's name gives a
 * value of that type with `*is_type` set. */
Value value_named(const Vantage *view, const char *unit, const char *text, bool *is_type);
/* A field, property, constant or class variable of `whole`, or a member of an enumeration. `*is_type` tells whether
 * `whole` stands for its type, and then whether the member does. False if there is none of that name. */
bool value_member(const Vantage *view, const Value *whole, const char *text, Value *member, bool *is_type);
bool vantage_has_unit(const Vantage *view, const char *name);
/* The nearest call of that routine from the vantage outwards, or NULL. */
const Call *vantage_call_of(const Vantage *view, const DebugScope *scope);
/* The records of the `with` statements around the vantage, the outermost first. */
const Note *vantage_records(const Vantage *view, uint32_t *count);

/* format.c. As it would be written in the source. Long arrays and records are cut short. */
const char *value_text(const Vantage *view, const Value *value, bool is_hex);
/* As `write` prints it: text has no quotes. */
const char *value_printed(const Vantage *view, const Value *value);

/* assign.c. The bytes that `target` holds once it is given `source`, or an error. */
Value value_converted(const Vantage *view, const Value *target, const Value *source);
