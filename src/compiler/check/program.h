/* The checked tree: every name resolved, every expression typed, every conversion written out. */
#pragma once

#include "compiler/check/types.h"

typedef struct Expr Expr;
typedef struct Stmt Stmt;
typedef struct Routine Routine;
typedef struct Module Module;
typedef ARRAY(Expr *) Exprs;
typedef ARRAY(Stmt *) Stmts;

/* One of these, or one that the Extension adds. */
typedef uint32_t AttributeKind;
enum {
#define ATTRIBUTE(name, spelling, is_library_only) ATTRIBUTE_##name,
#include "compiler/check/declarations/attributes.def"
#undef ATTRIBUTE
    ATTRIBUTE_KIND_COUNT
};

typedef struct {
    AttributeKind kind;
    Span span;
    ExprNodes arguments; /* Unchecked: each attribute reads its own. */
} Attribute;

typedef enum {
#define INTRINSIC(name, spelling, fewest, most, gives_value) INTRINSIC_##name,
#include "compiler/check/expressions/intrinsics.def"
#undef INTRINSIC
    INTRINSIC_COUNT
} Intrinsic;

/* The address of a variable or routine, to be added to the two bytes at `offset`. */
typedef struct {
    uint32_t offset;
    Symbol *target;
} DataAddress;

/* What a typed constant holds, or a variable starts with: as many bytes as its type has. */
typedef struct {
    uint8_t *bytes;
    ARRAY(DataAddress) addresses;
} Data;

typedef enum {
    SYMBOL_CONSTANT, /* value */
    SYMBOL_TYPE,
    SYMBOL_VARIABLE, /* Parameters, results and typed constants that need storage, too. */
    SYMBOL_FIELD,    /* offset */
    SYMBOL_ROUTINE,  /* routine */
    SYMBOL_INTRINSIC,
    SYMBOL_PROPERTY, /* reader, writer */
    SYMBOL_LABEL,
    SYMBOL_UNIT, /* module */
} SymbolKind;

typedef enum { SYMBOL_UNRESOLVED, SYMBOL_RESOLVING, SYMBOL_RESOLVED } SymbolState;

struct Symbol {
    SymbolKind kind;
    SymbolState state; /* A declaration is worked out when first needed: see symbol_resolve. */
    uint32_t id;       /* Below Program.symbol_count. */
    const Name *name;
    Span span; /* Of the name where it is declared. */
    Type *type;
    const DeclNode *declaration; /* NULL if the compiler made it. */
    const char *purpose;         /* Of one that the compiler made: what an editor shows in place of a comment. */
    Scope *scope;
    Module *module;
    Routine *owner; /* NULL at the top level. */
    ARRAY(Attribute) attributes;

    Expr *value; /* A constant's, or a parameter's default. */
    Routine *routine;
    Symbol *next_overload;
    Symbol *reader, *writer; /* A field or a method each, or NULL. */
    Intrinsic intrinsic;
    uint32_t offset; /* Of a field; the address of an `absolute` variable. */
    Data *data;
    Expr *alias;                 /* `absolute Other`: the variable that it stands on. */
    const TypeNode *enumeration; /* Of a member. */

    Passing passing;
    bool is_parameter, is_result, is_absolute, is_exported;
    bool needs_zero_page;
    uint32_t own_bank; /* See IrObject. */
    bool is_read_only; /* A typed constant, in ROM, or a `const` parameter. */

    bool is_used;                            /* Named anywhere. */
    bool is_written;                         /* Assigned, in whole or in part, or handed to something that may do so. */
    bool is_address_taken;                   /* By `@`, an `asm` block, or an untyped or `absolute` view of it. */
    bool is_captured;                        /* A local that a nested routine names. */
    bool is_shared, is_changed_by_interrupt; /* A global that an interrupt names, and one that it writes. */
    bool is_pointed_to;                      /* By `@`. */
    bool is_placed;                          /* A label that marks a statement. */
    bool is_disturbed;                       /* A counter that a routine called from one of its loops changes. */

    bool is_counter, is_used_freely; /* Of a `for`; and named anywhere but in a loop that it counts. */
    Span first_read;
    const Expr *sole_value; /* What is assigned, if one assignment is all that writes it. */
    Kinds overlaps; /* What it may share memory with. For a parameter, that is what its arguments are parts of. */
};

typedef enum {
    EXPR_ERROR,
    EXPR_CONSTANT, /* value: an ordinal, a pointer, or the 256ths of a fixed-point number */
    EXPR_REAL,     /* real. It is converted before anything is done with it at run time. */
    EXPR_STRING,   /* bytes */
    EXPR_SET,      /* bytes: 32 of constant members; items: the other members and EXPR_RANGEs */
    EXPR_RANGE,    /* left..right */
    EXPR_ARRAY,    /* items, for an open array */
    EXPR_VARIABLE, /* symbol */
    EXPR_WITH,     /* left: the record of an enclosing STMT_WITH, already evaluated */
    EXPR_FIELD,    /* left.symbol */
    EXPR_INDEX,    /* left[right], of an array, a string or a pointer */
    EXPR_SLICE,    /* left[right], where right is an EXPR_RANGE, for an open array */
    EXPR_DEREF,    /* left^ */
    EXPR_VIEW,     /* The variable `left`, seen as another type */
    EXPR_ADDRESS,  /* @left */
    EXPR_ROUTINE,  /* The address of `symbol`. Before it is called, a method has its record or type in `left`. */
    EXPR_CONVERT,  /* left, as `type`: the low bits of a number; a char or char array as a string, and back */
    EXPR_UNARY,    /* operation left */
    EXPR_BINARY,   /* left operation right. Where it gives a fixed-point number, it is `*` or `/` on 256ths. */
    EXPR_CALL, /* symbol(items), of the record `left` if it is a method; or left(items) through a variable. Defaults are
                  filled in. A constructor with no `left` gives a new record. */
    EXPR_INTRINSIC, /* intrinsic(items) */
    EXPR_WIDTH,     /* left:right, for write and str; items may hold the decimals */
    EXPR_TYPE,      /* A type's name. Only the checker meets this and the next two. */
    EXPR_PROPERTY,  /* left.symbol[indexes], until it is known whether it is read or written */
    EXPR_UNIT,      /* symbol */
} ExprKind;

struct Expr {
    ExprKind kind;
    TokenKind operation;
    Intrinsic intrinsic;
    Span span;
    Switches switches;
    bool is_untyped;      /* A constant made only of literals and untyped constants. */
    bool is_folded;       /* A constant that was computed: more than a literal or a name. */
    bool is_hex;          /* A hexadecimal literal, or a constant that names one. */
    bool is_arithmetic;   /* Has no width of its own. */
    bool is_checked;      /* A conversion or an index that {$R+} checks. */
    bool is_saturated;    /* A conversion that gives the nearest number, where it would keep the low bits. */
    bool marks_remainder; /* A fixed-point quotient that is made odd unless it is exact, so that it rounds as the exact
                             one. */
    bool has_call;        /* Evaluating it may change variables. */
    Type *type;
    Range range; /* Of an ordinal or a fixed-point number: every value that it can have. */
    union {
        int64_t value;
        double real;
    };
    Symbol *symbol; /* For a constant: its name, if it was written as one. */
    Expr *left, *right;
    union {
        Exprs items;
        ExprNodes indexes;
    };
    Bytes bytes;
};

typedef struct {
    Range values;
    uint32_t arm;
    Span span;
} CaseLabel;

typedef struct {
    const AsmNode *node;
    AddressMode mode; /* Relative for a branch; a zero-page mode only where the instruction has no other. */
    /* The operand is `offset` plus the address of `symbol` or of the line numbered `label_line`, if either is set. */
    Symbol *symbol;
    int32_t label_line; /* -1 if none. */
    int32_t offset;
} AsmLine;

typedef enum {
    STMT_BLOCK,  /* statements */
    STMT_ASSIGN, /* target := value */
    STMT_UPDATE, /* target := value, where value reads the target through an EXPR_WITH: inc, += and the like */
    STMT_CALL,   /* value */
    STMT_IF,     /* if value then body else otherwise */
    STMT_WHILE,
    STMT_REPEAT,
    STMT_FOR,    /* for target := value to limit do body */
    STMT_FOR_IN, /* for target in value do body; `element` is each in turn, read through an EXPR_WITH */
    STMT_CASE,   /* case value of labels, in rising order, choosing among statements; else otherwise */
    STMT_WITH,   /* with target do body */
    STMT_GOTO,   /* label */
    STMT_LABEL,  /* label: body */
    STMT_BREAK,
    STMT_CONTINUE,
    STMT_EXIT, /* body, if any, sets the result first */
    STMT_ASM,  /* lines */
} StmtKind;

struct Stmt {
    StmtKind kind;
    Span span;
    Switches switches;
    bool counts_down;
    uint32_t loop_bound;
    Expr *target, *value, *limit, *element;
    Stmt *body, *otherwise;
    Stmts statements;
    union {
        Symbol *label;
        ARRAY(CaseLabel) labels;
        ARRAY(AsmLine) lines;
    };
};

/* A call of a routine by name, or a use of its address. */
typedef struct {
    Routine *caller; /* NULL for an address in a constant. */
    Routine *callee;
    Expr *expr; /* EXPR_CALL or EXPR_ROUTINE */
    bool in_conditional, in_loop;
} CallSite;
typedef ARRAY(CallSite *) CallSites;

/* A routine's use of a variable that is not its own. */
typedef struct {
    Symbol *variable;
    Span span;
    bool is_write;

} Access;

/* A procedure or function; also the main block and a unit's initialization, which have no declaration. */
struct Routine {
    uint32_t id; /* Its index in Program.routines. */
    Symbol *symbol;
    const DeclNode *declaration; /* The one with the body. */
    Routine *parent;
    Scope *scope;
    Symbols parameters, locals;
    Symbol *result;
    Symbol *self; /* Of a method: a `var` parameter that comes before the others, and is not among them. */
    Stmt *body;   /* NULL until checked. The library's are checked only when reached. */
    CallSites calls;
    ARRAY(Access) accesses;
    bool is_reached, calls_indirectly, has_labels;
    bool is_interrupts_own; /* Main does not call it. */
    uint32_t
        cycle; /* 0, or if it may be recursive, a number that it shares with the routines that it recurses through. */
    Kinds outer_writes;     /* What may change outside it while it runs, */
    Kinds parameter_writes; /* and what it changes through its own `var` parameters. */
};

struct Module {
    const ModuleNode *node;
    Symbol *symbol;
    Scope *scope;
    ARRAY(Module *) uses;
    Symbols symbols; /* Those at its top level, in source order. */
    Routine *body, *finalization;
    /* The Extension's unit is made of parts: the units in its folder. `whole` is set in it and in each of them. */
    Module *whole;
    ARRAY(Module *) parts;
    bool is_library;
};

/* A name in the user's source, and what it means there. */
typedef struct {
    Span span;
    Symbol *symbol;
} Reference;

/* Where the fields of a `with` are in sight. */
typedef struct {
    Span span;
    Scope *scope;
} WithScope;

/* RAM that the program reaches by its address. */
typedef struct {
    uint32_t first, size;
    Span span;
    bool is_written;
} RamClaim;

/* Kept only for an editor. */
typedef struct {
    Symbols symbols;
    ARRAY(WithScope) withs;   /* An outer one comes before those inside it. */
    Exprs distinct_constants; /* The user's numbers that became a value of a distinct type. */
} EditorNotes;

typedef struct {
    BasicTypes types;
    Module *main, *system;
    ARRAY(Module *) modules; /* A unit comes before those that use it. */
    ARRAY(Routine *) routines;
    /* The user's come first: unit by unit, in source order, with a call's arguments before the call. */
    CallSites calls;
    Exprs indirect_calls; /* Those through a variable. */
    ARRAY(Reference) references;
    EditorNotes notes;
    uint32_t symbol_count;
    ARRAY(RamClaim) ram_claims;
    ARRAY(Range) register_uses;   /* The other addresses that the user's pointers and assembly give by number. */
    uint32_t longest_lent_string; /* The largest capacity that is passed to a `var` string of a smaller one, or 0. */
    bool casts_to_registers;      /* The user's code makes a pointer of a number that may be a register's address. */
} Program;

/* NULL if the symbol lacks it. */
const Attribute *symbol_attribute(const Symbol *symbol, AttributeKind kind);
/* Whether it names storage, so that it has an address. */
bool expr_is_place(const Expr *expr);
/* The variable of which a place is a part, or NULL if a pointer leads to it. */
Symbol *expr_root(const Expr *expr);
/* The same, but NULL too if a value of run time chooses the part. Adds the part's place in the variable to `offset`. */
Symbol *expr_fixed_root(const Expr *place, int64_t *offset);
/* An ordinal, a pointer, a string or a set that the compiler knows. */
bool expr_is_constant(const Expr *expr);
/* Whether it is an `and` or `or` that may stop after its left operand. */
bool expr_may_skip_right(const Expr *expr);
/* The type of the routine that an EXPR_CALL calls. */
const Type *call_signature(const Expr *call);
/* Whether the caller passes the argument's address. */
bool parameter_is_address(const Symbol *parameter);
/* Such a value parameter is the caller's own variable, unless one of the two may change during the call. */
bool parameter_needs_copy(const Symbol *parameter);
/* Whether it is a parameter that is the caller's own variable, and so holds only an address. */
bool parameter_is_reference(const Symbol *parameter);
/* Whether it names a `var` string. The caller's string may be longer than the declared one. */
bool expr_is_lent_string(const Expr *expr);
/* Whether it is a variable of which each level of a recursion has its own. */
bool symbol_is_on_stack(const Symbol *symbol);
/* The most characters that a string expression can have, as far as its own routine can tell. */
int64_t expr_most_characters(const Expr *expr);
/* The record whose member it is, or NULL. */
const Symbol *symbol_record(const Symbol *symbol);
