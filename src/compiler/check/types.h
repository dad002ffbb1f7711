/* Types. Records and arrays have no padding, and everything is little-endian. */
#pragma once

#include "compiler/syntax/tree.h"

typedef struct Type Type;
typedef struct Symbol Symbol;
typedef struct Scope Scope;
typedef ARRAY(Symbol *) Symbols;

typedef enum {
    TYPE_ERROR, /* Agrees with every type, so that one mistake gives one message. */
    TYPE_VOID,  /* A procedure's result, an untyped parameter, or what `pointer` points to. */
    TYPE_INTEGER,
    TYPE_BOOLEAN,
    TYPE_CHAR,
    TYPE_ENUM,
    TYPE_DISTINCT, /* A number that mixes with no other, such as a colour. */
    TYPE_FIXED,    /* A signed number of 256ths, in 2 or 3 bytes. `low` and `high` count 256ths too. */
    TYPE_REAL,     /* Only a constant has it. */
    TYPE_POINTER,
    TYPE_ROUTINE,
    TYPE_SET,    /* Bit N of the bytes is member N. Sets of up to 32 members take 1, 2 or 4 bytes. */
    TYPE_STRING, /* A length byte, then `high` characters. */
    TYPE_ARRAY,
    TYPE_OPEN_ARRAY,
    TYPE_RECORD,
} TypeKind;

typedef struct {
    int64_t low, high;
} Range;

/* A record's fields as they are declared, or those of one of its variants. */
typedef struct FieldGroup {
    Symbols fields;
    const Symbol *tag; /* The last of the fields, if it tells which of the variants is in use. */
    ARRAY(struct FieldGroup) variants;
    uint32_t variants_start, end; /* Offsets in the record. */
    ARRAY(Range) labels;          /* Of a variant that has a tag. */
} FieldGroup;

struct Type {
    TypeKind kind;
    uint32_t size;
    int64_t low, high;   /* An ordinal's values, an array's indexes, a set's members, 0 to a string's capacity. */
    bool is_open;        /* `openstring`: a parameter that takes a string of any capacity. */
    bool is_long;        /* `ansistring`: `low` and `high` give 1 and its length. It is a string[255] otherwise. */
    const char *name;    /* NULL if it has none. */
    const Symbol *named; /* The declaration that named it, with its attributes. May be NULL. */
    Type *base;          /* Of an ordinal: the type that it is a subrange of, or itself. */
    Type *index;         /* Of an array. */
    Type *element;       /* Of an array, set or string; a pointer's target; a routine's result. */
    Symbols members;     /* Fields, parameters, or an enumeration's members. */
    Scope *fields;
    FieldGroup *field_group;
    Type *parent; /* Of an object that inherits. Its fields come first, and `fields` has its members too. */
    bool has_variants;
};

/* Kinds of aggregate, as far as writes are told apart: see effects.c. */
typedef uint32_t Kinds;
/* Memory that is also reached as another type: through a variant, a cast, `absolute` or its address. */
#define KINDS_DISGUISED (UINT32_C(1) << 31)
#define KINDS_ALL UINT32_MAX
static inline Kinds type_kind_bit(const Type *type) {
    return 1U << (type->kind == TYPE_OPEN_ARRAY ? TYPE_ARRAY : type->kind);
}

/* The types that the compiler itself needs. */
typedef struct {
    Type *error, *none, *boolean, *character, *byte, *shortint, *word, *smallint, *longword, *longint;
    /* What mixing longword with signed numbers gives: 32 bits, and a sign that is worked out when it matters. */
    Type *mixed;
    /* Holds such a number in memory, as four bytes and a sign. Only the library can name it. */
    Type *any_integer;
    Type *fixed, *shortfixed, *real;
    Type *long_fixed;  /* What arithmetic on those gives: 24 bits before the point. */
    Type *fixed_whole; /* The integers that such a number can be. */
    Type *pointer, *string, *open_string, *long_string, *empty_set;
} BasicTypes;

enum { TYPE_SIZE_LIMIT = 65535, STRING_CAPACITY_LIMIT = 255, SET_SIZE_LIMIT = 32, FIXED_ONE = 256 };

BasicTypes types_create(Arena *arena);
/* Takes the fewest bytes that hold the range. `base` is NULL for a new type. */
Type *type_ordinal(Arena *arena, TypeKind kind, Type *base, Range range);
Type *type_string(Arena *arena, const BasicTypes *basic, int64_t capacity);
Type *type_set(Arena *arena, Type *element, Range members);
Type *type_pointer(Arena *arena, Type *target);
Type *type_array(Arena *arena, Type *index, Type *element);
/* One that is indexed by numbers. */
Type *type_array_of(Arena *arena, Range indexes, Type *element);

bool type_is_ordinal(const Type *type);
/* Held as a number of 1 to 4 bytes, not handled through its address. */
bool type_is_scalar(const Type *type);
bool type_is_char_array(const Type *type);
static inline bool type_has_fraction(const Type *type) { return type->kind == TYPE_FIXED || type->kind == TYPE_REAL; }
static inline bool type_is_number(const Type *type) { return type->kind == TYPE_INTEGER || type_has_fraction(type); }
static inline bool type_is_any_integer(const Type *type) { return type->kind == TYPE_RECORD && !type->fields; }
/* It points to characters that end with #0. */
bool type_is_pchar(const Type *type);
/* Whether a variable of one can stand for a variable of the other. */
bool type_same(const Type *a, const Type *b);
/* Whether it is that record, or inherits from it. */
bool type_descends(const Type *type, const Type *ancestor);
/* Every value that its bytes can hold. A declared subrange proves nothing. */
Range type_storage_range(const Type *type);
/* As a message shows it. */
const char *type_describe(Arena *arena, const Type *type);

/* 1, 2 or 4. */
uint32_t range_size(Range range);
static inline bool range_within(Range inner, Range outer) { return inner.low >= outer.low && inner.high <= outer.high; }
static inline Range type_range(const Type *type) { return (Range){type->low, type->high}; }
/* The low `size` bytes of a value, read with or without a sign. */
int64_t value_wrap(int64_t value, uint32_t size, bool is_signed);
