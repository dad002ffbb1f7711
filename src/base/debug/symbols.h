/* A program's names, types and statements as plain data, for the debugger and for game tests. */
#pragma once

#include "base/source.h"

typedef enum {
    DEBUG_UNTYPED,
    DEBUG_INTEGER,
    DEBUG_FIXED, /* Counts 256ths. */
    DEBUG_REAL,  /* The bits of a double. Only a constant has it. */
    DEBUG_BOOLEAN,
    DEBUG_CHAR,
    DEBUG_ENUM,
    DEBUG_POINTER,
    DEBUG_ROUTINE,
    DEBUG_SET,    /* Bit N of the bytes is member N. */
    DEBUG_STRING, /* A length byte, then `high` characters. */
    DEBUG_ARRAY,
    DEBUG_OPEN_ARRAY,
    DEBUG_RECORD,
} DebugTypeKind;

typedef struct DebugType DebugType;

typedef struct {
    const char *name;
    uint32_t offset;
    const DebugType *type;
} DebugField;

typedef struct {
    const char *name;
    int64_t value;
} DebugMember;

/* Everything is little-endian, with no padding. */
struct DebugType {
    DebugTypeKind kind;
    const char *name;
    uint32_t size;
    int64_t low, high;        /* An ordinal's values, an array's indexes, a set's members. */
    const DebugType *element; /* Of an array or a set; a pointer's target. */
    const DebugType *index;
    ARRAY(DebugField) fields;
    const struct DebugScope *others; /* What a record has beside its fields, or NULL. */
    ARRAY(DebugMember) members;      /* Of an enumeration. */
    bool is_hex;                     /* A number that people write so, such as a colour. */
};

/* Main, the IRQ and the NMI each have their own copy of a routine that they share. */
enum { DEBUG_CONTEXTS = 3, NO_DEBUG_SLOT = -1 };

/* Where a variable is: the address of each byte, since an array may be split. NULL if it is not kept. In a recursive
 * routine, each call has its own at the address that it leaves in a slot of DebugSymbols.slots. */
typedef struct {
    const uint16_t *addresses[DEBUG_CONTEXTS];
    int slot;
} DebugHome;

typedef enum {
    DEBUG_VARIABLE,
    DEBUG_PARAMETER,
    DEBUG_RESULT,
    DEBUG_CONSTANT,
    DEBUG_TYPE,
    DEBUG_PROPERTY, /* That reads the field at `offset`. */
    DEBUG_CODE,     /* A routine, or a property that calls one. It hides other meanings of its name. */
} DebugNameKind;

typedef struct {
    DebugNameKind kind;
    const char *name;
    const DebugType *type;
    Bytes constant;
    uint32_t offset;
    DebugHome home;
    bool is_reference;     /* `home` holds the variable's address. */
    DebugHome bound;       /* An open array's highest index, or a `var` string's capacity. */
    uint32_t bound_size;   /* Or 0. */
    const char *why_fixed; /* Why it may not be set, or NULL. */
} DebugName;

/* A unit, the program, or a routine. */
typedef struct DebugScope {
    const char *name;
    const struct DebugScope *parent; /* NULL for a unit or the program. */
    ARRAY(DebugName) names;
    const DebugType *record; /* Of a method. */
    bool is_library;
    bool has_self;          /* A method: the fields of its first name are in sight. */
    bool rereads_variables; /* Its statements take every variable afresh, so one may be changed between them. */
    uint32_t slot_count;
} DebugScope;

typedef enum {
    STOP_ENTRY, /* The parameters are in place. Nobody sees this one. */
    STOP_STATEMENT,
    STOP_WITH, /* `record` is its record. */
    STOP_END,
} DebugStopKind;

/* A place at which every variable is in memory, and which has an instruction of its own. */
typedef struct {
    DebugStopKind kind;
    Span span, record;
    const DebugScope *scope;
    uint32_t with_depth; /* How many `with` statements it is inside. */
} DebugStop;

/* Inlining and unrolling give a stop several. */
typedef struct {
    uint32_t prg_offset, stop;
    uint8_t context;
} DebugSite;

/* One of the user's routines that has no stops. */
typedef struct {
    uint32_t heading; /* Where it starts, in the file of its statements. */
    Span body;
    bool is_used, is_innermost;
} StoplessRoutine;

typedef struct {
    const Sources *sources;
    ARRAY(const DebugScope *) units; /* The program first, and the library last. */
    ARRAY(DebugStop) stops;
    ARRAY(DebugSite) sites;
    ARRAY(StoplessRoutine) stopless;
    ARRAY(DebugMember) routines;    /* What procedure variables can hold. */
    uint16_t slots[DEBUG_CONTEXTS]; /* The address of an array of words. */
    bool has_banks;
    uint32_t repeated_bytes; /* As in DebugInfo. */
} DebugSymbols;

/* The copy of a repeated byte of PRG ROM that is 32 KiB before it, or a negative number. */
static inline int32_t debug_earlier_copy(const DebugSymbols *symbols, uint32_t prg_offset) {
    return 0x8000 - prg_offset % 0x8000 <= symbols->repeated_bytes ? (int32_t)prg_offset - 0x8000 : -1;
}
