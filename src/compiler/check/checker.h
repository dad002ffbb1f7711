/* The checker's state, and what its files share. Outside this folder, use check.h.
 *
 * A check_ function takes a node of the syntax tree; a make_ function takes what is checked already. Unless its comment
 * says so, neither returns NULL: after a fault it reports, and gives a result of TYPE_ERROR, which whatever takes it
 * passes on in silence. Everything lives in the checker's arena.
 *
 * lib/rtl/system.pas is visible everywhere. The Extension's unit is loaded when it is first named. */
#pragma once

#include "base/diagnostics/diag.h"
#include "compiler/check/extension.h"
#include "compiler/syntax/parse.h"

typedef enum { SCOPE_MODULE, SCOPE_ROUTINE, SCOPE_RECORD, SCOPE_WITH } ScopeKind;

struct Scope {
    ScopeKind kind;
    Scope *parent;
    Table table;
    Symbols symbols;
    Expr *record;     /* SCOPE_WITH. Around a method there is one that has the record's type here. */
    Symbol *type;     /* SCOPE_RECORD, if it has more than fields. */
    Routine *routine; /* SCOPE_ROUTINE */
};

typedef struct ActiveLoop {
    struct ActiveLoop *outer;
    Symbol *counter; /* Of a `for`. */
    Span span;
    bool is_left; /* By a `break`, `exit`, `goto` or `halt` in it. */
} ActiveLoop;

/* A `while` or `repeat` of the user's that only its condition can end. */
typedef struct {
    const Stmt *statement;
    Routine *routine;
    uint32_t first_call, call_count; /* Among the routine's. */
    bool is_nested;                  /* In a condition or another loop. */
} ClosedLoop;

/* Where in the source the checker is. */
typedef struct {
    Module *module;
    Scope *scope;
    Routine *routine; /* Whose statements or declarations these are. NULL among a module's declarations. */
    uint32_t order;   /* See DeclNode. */
    ActiveLoop *loop;
    bool in_conditional;
    bool is_unevaluated; /* Inside sizeof, low or high. */
} Context;

/* A call inside a `for` loop, kept until it is known what the callee changes. */
typedef struct {
    const CallSite *site;
    Symbol *counter;
} LoopCall;

/* A pointer type whose target is still to be resolved. */
typedef struct {
    Type *pointer;
    TypeNode *target;
    Context at;
} OpenPointer;

/* A number that the program uses as an address in RAM. */
typedef struct {
    Range bytes;
    Span span;
    Switches switches;
    const Expr *pointer; /* That was made of it, unless it is followed at once. From there it may go anywhere. */
    bool is_open_ended;  /* An index may take it past `bytes`. */
} FixedAddress;

/* A call of a method, kept until it is known whether that changes its record. */
typedef struct {
    const Expr *call;
    Routine *caller;
    bool is_settled;
} MethodCall;

/* An `asm` block of the user's. */
typedef struct {
    const Stmt *statement;
    const Routine *routine;
} AsmBlock;

typedef struct {
    Table followers; /* By the address of a set of Kinds: the sets that must hold all that it does. */
    ARRAY(Kinds *) unsettled;
    Kinds indirect_variables, indirect_values; /* What is passed through procedure variables. */
} Effects;

struct Checker {
    Arena *arena;
    Diags *diags;
    Syntax *syntax;
    const Extension *extension;
    LibraryRules *rules;
    Program *program;
    BasicTypes types;
    Context at;
    Scope *universe;
    Table units;              /* By name: every module whose loading has begun. */
    ARRAY(Routine *) pending; /* Reached, with bodies still to check. */
    ARRAY(OpenPointer) open_pointers;
    ARRAY(LoopCall) loop_calls;
    ARRAY(MethodCall) method_calls;
    ARRAY(FixedAddress) fixed_addresses;
    Symbols absolute_variables; /* The user's. */
    ARRAY(AsmBlock) asm_blocks;
    ARRAY(ClosedLoop) closed_loops;
    Effects effects;
    size_t data_size;
    Table unknown_names; /* Reported already. */
    uint32_t depth, resolving_types;
    uint32_t muted_errors; /* Errors that followed from others, and were not shown. */
    bool lacks_a_unit;
};

/* report.c */
/* Adds a diagnostic. Past the limit on errors, or where warnings are off, the result is one that nobody sees. */
Diag *report(Checker *checker, DiagKind kind, Span span, const char *format, ...) PRINTF_LIKE(4, 5);
Diag *warn(Checker *checker, Switches switches, DiagKind kind, Span span, const char *format, ...) PRINTF_LIKE(5, 6);
/* Of a call with too few or too many arguments. */
Diag *report_count(Checker *checker, DiagKind kind, Span span, const char *callee, Range wanted, uint32_t count);
/* Counts a level of nesting, which the caller takes off `depth` again. False after reporting too many. */
bool enter_level(Checker *checker, Span span);
/* For messages: a type, an ordinal value, and the first line of what the user wrote. */
const char *describe(Checker *checker, const Type *type);
const char *describe_value(Checker *checker, const Type *type, int64_t value, bool in_hex);
const char *source_text(Checker *checker, Span span);

/* unknown_names.c */
/* Reports a name that means nothing here, with the nearest one in `within`, or in sight if that is NULL. */
void report_unknown(Checker *checker, DiagKind kind, const char *what, Identifier name, const Scope *within);

/* attributes.c */
void attributes_attach(Checker *checker, Symbol *symbol, const AttributeNodes *nodes);
/* Whether the attribute's first argument is this word. */
bool attribute_says(const Symbol *symbol, AttributeKind kind, const char *word);
/* The diagnostic that the first argument names, or `otherwise` if the symbol (which may be NULL) lacks it. */
DiagKind attribute_code(const Symbol *symbol, AttributeKind kind, DiagKind otherwise);

/* scope.c */
Scope *scope_create(Checker *checker, ScopeKind kind, Scope *parent);
/* In that scope alone. NULL if it lacks the name. */
Symbol *scope_find(const Scope *scope, const Name *name);
/* Reports a name that the scope has already. */
void scope_add(Checker *checker, Scope *scope, Symbol *symbol);
/* A resolved symbol of the current module and routine, in no scope yet. */
Symbol *symbol_create(Checker *checker, SymbolKind kind, Identifier name, Type *type);
const Name *name_of(Checker *checker, const char *text);
typedef enum { LOOKUP_ANY, LOOKUP_TYPE, LOOKUP_POINTER_TARGET } LookupKind;
/* What a name means here, or NULL. `with` receives the record if it is a field's. Does not resolve the symbol. */
Symbol *lookup(Checker *checker, const Name *name, LookupKind kind, Switches switches, Expr **with);
/* The routines that a call of `first` may mean, nearest first. `overload` adds those that it would otherwise hide. */
Symbols lookup_overloads(Checker *checker, Symbol *first);
/* Resolves the symbol, and notes that `span` names it. */
void symbol_use(Checker *checker, Symbol *symbol, Span span);

/* modules.c */
/* Loads a unit, unless it is loaded. NULL after reporting that it cannot be. */
Module *module_load(Checker *checker, Identifier name, bool from_library);
/* Loads the units that it uses and enters its own names. It resolves none. */
Module *module_declare(Checker *checker, const ModuleNode *node, bool is_library);

/* declarations.c */
/* Enters them in the current scope, unresolved. */
void declare_all(Checker *checker, const DeclNodes *declarations, uint32_t exported_count);
/* Works out a symbol's type and value, wherever the checker is. */
void symbol_resolve(Checker *checker, Symbol *symbol);

/* routines.c */
void routine_declare(Checker *checker, const DeclNode *declaration, bool is_exported);
void routine_resolve(Checker *checker, Symbol *symbol);
/* For the main block, or a unit's initialization or finalization. */
Routine *routine_for_block(Checker *checker, const char *name, Span span);
/* Queues a routine's body; routines_check_pending checks all that are queued, and all that those reach. */
void routine_reach(Checker *checker, Routine *routine);
void routines_check_pending(Checker *checker);
void routine_check(Checker *checker, Routine *routine);

/* records.c */
/* Enters the methods, properties and constants of `type = record ... end`, unresolved. */
void record_declare_members(Checker *checker, Symbol *type);
/* Enters `procedure T.Name`. */
void record_declare_body(Checker *checker, const DeclNode *declaration);
/* Gives a record that has no fields yet those of its parent, and its other members. */
void record_inherit(Checker *checker, Type *record, TypeNode *parent);
void property_resolve(Checker *checker, Symbol *property);

/* type_nodes.c */
Type *check_type(Checker *checker, TypeNode *node);
Type *check_signature(Checker *checker, const TypeNode *node);
Type *refuse_type_size(Checker *checker, Span span, int64_t size);
void resolve_open_pointers(Checker *checker);

/* initializers.c */
/* A typed constant with no name. Its data, like the result of the next, is NULL after reporting too much of it. */
Expr *constant_of_zeros(Checker *checker, Type *type, Span span);
Data *check_initializer(Checker *checker, const ExprNode *node, Type *type);
/* A typed constant that holds these elements, indexed from 0. */
Expr *constant_array(Checker *checker, Identifier name, Type *element, Bytes bytes, Span span);
/* A typed ordinal constant has no storage until its address is wanted. Anything else is returned as it is. */
Expr *constant_in_memory(Checker *checker, Expr *value);

/* expressions.c */
Expr *expr_create(Checker *checker, ExprKind kind, Type *type, Span span);
Expr *expr_error(Checker *checker, Span span);
Expr *expr_constant(Checker *checker, Type *type, int64_t value, Span span);
/* An untyped integer constant. */
Expr *expr_number(Checker *checker, int64_t value, Span span);
Expr *expr_string(Checker *checker, Bytes bytes, Span span);
Expr *expr_variable(Checker *checker, Symbol *symbol, Span span);
static inline bool expr_failed(const Expr *expr) { return expr->type->kind == TYPE_ERROR; }
/* Shows the Extension a value that is stored, passed or cast, and returns it. */
static inline Expr *note_value(Checker *checker, Expr *value) {
    checker->extension->note_value(checker, value);
    return value;
}
typedef enum {
    USE_VALUE,
    USE_TARGET,    /* It is assigned, not read. */
    USE_PLACE,     /* Its address is wanted. A routine's name is not a call. */
    USE_CALLEE,    /* Arguments follow. */
    USE_STATEMENT, /* It stands alone. */
    USE_ANY,       /* A value or a type. */
} Use;
/* `hint` is the type that is wanted, or NULL. It guides, and converts nothing. */
Expr *check_use(Checker *checker, const ExprNode *node, Use use, Type *hint);
Expr *check_value(Checker *checker, const ExprNode *node);
/* A value, converted to `type`. */
Expr *check_as(Checker *checker, const ExprNode *node, Type *type);
/* An ordinal constant, or an error. */
Expr *check_ordinal_constant(Checker *checker, const ExprNode *node);
/* Appends to `items`. A faulty item makes the whole an error. */
void expr_add_item(Checker *checker, Expr *expr, Expr *item);
/* These give an error after reporting that the value is of another kind. */
Expr *require_kind(Checker *checker, Expr *value, bool is_right, const char *wanted);
Expr *check_integer(Checker *checker, const ExprNode *node);
Expr *check_any_number(Checker *checker, const ExprNode *node);
Expr *check_string(Checker *checker, const ExprNode *node);

/* names.c */
/* A NODE_NAME or NODE_FIELD. `unknown` is the diagnostic for a name that means nothing. */
Expr *check_name(Checker *checker, const ExprNode *node, Use use, DiagKind unknown);
Expr *symbol_named(Checker *checker, Symbol *symbol, const ExprNode *node, Use use);
/* NULL after reporting that the unit exports no such name. */
Symbol *find_export(Checker *checker, const Module *unit, Identifier name, DiagKind unknown);

/* places.c */
/* `node` is a NODE_FIELD or a NODE_NAME. */
Expr *check_field(Checker *checker, Expr *record, const ExprNode *node, Use use);
Expr *check_index(Checker *checker, Expr *array, const ExprNode *node);
/* `A[First..Last]`, as an argument for an open array. */
Expr *check_slice(Checker *checker, const ExprNode *node);
Expr *check_deref(Checker *checker, Expr *pointer, Span span);
Expr *check_address(Checker *checker, const ExprNode *operand, Span span);

/* members.c */
bool member_is_visible(const Checker *checker, const Symbol *member);
/* `owner` is a record, or an EXPR_TYPE that names one. */
Expr *check_member(Checker *checker, Expr *owner, const ExprNode *node, Use use);
/* Of a field, a method or a property. */
Expr *make_member(Checker *checker, Expr *owner, Symbol *member, Span span);
/* The type that `inherited` means here, or NULL if the name means something else. */
Expr *check_inherited(Checker *checker, const ExprNode *node);
/* `inherited;` */
Expr *call_inherited(Checker *checker, Expr *parent, const ExprNode *node);
/* Whether calling it through `owner` makes a new record. */
bool call_constructs(const Symbol *routine, const Expr *owner, Use use);
/* Gives a call of a method its record. False after reporting that there is none. */
bool bind_method(Checker *checker, Expr *call, Expr *owner);
/* Once bodies are checked: a call of a method that changes Self counts as a write of its record. */
void settle_method_calls(Checker *checker);

/* properties.c */
/* These return anything but a property as it is. */
Expr *read_property(Checker *checker, Expr *property);
/* As a variable, for `inc` or a `var` parameter. */
Expr *property_as_place(Checker *checker, Expr *property);
/* NULL if `owner` neither is a property that lacks an index nor has a default one. */
Expr *index_property(Checker *checker, Expr *owner, const ExprNode *node);
bool property_lacks_index(const Expr *expr);
Stmt *assign_property(Checker *checker, Expr *property, const StmtNode *node);

/* accesses.c */
/* Notes a write to `target`. Returns false after reporting that it cannot change. */
bool require_writable(Checker *checker, const Expr *target);
/* These do nothing for a value that is no part of a variable. */
void note_address_taken(const Expr *place);
void note_read(Checker *checker, const Expr *place);

/* operators.c */
Expr *check_unary(Checker *checker, const ExprNode *node);
Expr *check_binary(Checker *checker, const ExprNode *node);
Expr *make_binary(Checker *checker, TokenKind operation, Expr *left, Expr *right, Span span, Switches switches);

/* arithmetic.c */
Expr *make_arithmetic(Checker *checker, TokenKind operation, Expr *left, Expr *right, Span span, Switches switches);
Expr *make_integer_unary(Checker *checker, TokenKind operation, Expr *operand, Span span, Switches switches);
/* The type whose width `not`, `hi` and `sizeof` see: for an untyped constant, the smallest that holds it. */
Type *integer_own_type(Checker *checker, const Expr *expr);

/* fixed.c */
/* An error if it is not finite. */
Expr *expr_real(Checker *checker, double value, Span span);
/* Of a number of any type. False if it is no constant. */
bool real_value_of(const Expr *value, double *real);
/* A number of any type as a longint that counts 256ths, and such a count as a fixed-point number. */
Expr *count_256ths(Checker *checker, Expr *value);
Expr *make_fixed(Checker *checker, Expr *count);
const char *describe_256ths(Checker *checker, int64_t count);
Expr *convert_to_fixed(Checker *checker, Expr *value, Type *type);
/* It gives the true number in either mode. */
Expr *make_integer_operation(Checker *checker, TokenKind operation, Expr *left, Expr *right, Switches switches);
/* Of two numbers, where one has a fraction or the operator is `/`. NULL if the operator does not apply. */
Expr *make_fraction_operation(Checker *checker, TokenKind operation, Expr *left, Expr *right, Span span,
                              Switches switches);

/* fixed_functions.c */
Expr *check_fraction_function(Checker *checker, Intrinsic intrinsic, const ExprNodes *arguments, Span span);
/* Those, and `abs` and `sqr`. */
Expr *make_fraction_function(Checker *checker, Intrinsic intrinsic, Expr *value);

/* sets.c */
Expr *check_set(Checker *checker, const ExprNode *node);
/* NULL if the operator does not apply. */
Expr *make_set_operation(Checker *checker, TokenKind operation, Expr *left, Expr *right, Span span);
bool sets_agree(const Type *a, const Type *b);

/* conversions.c */
enum { NO_CONVERSION = 1000 };
/* 0 for the same type, more for a looser fit, or NO_CONVERSION. */
uint32_t conversion_cost(const Expr *value, const Type *type);
/* As assignment converts. `parameter` may be NULL; its attributes choose the codes. */
Expr *convert(Checker *checker, Expr *value, Type *type, const Symbol *parameter);
/* Keeps the low bits, with no check. */
Expr *make_conversion(Checker *checker, Expr *value, Type *type);
/* The number behind an ordinal. */
Expr *make_ordinal_number(Checker *checker, Expr *value);
Expr *check_cast(Checker *checker, Type *type, const ExprNode *node, Use use);
/* A char, char array or string as a string; NULL for anything else. */
Expr *as_string(Checker *checker, Expr *value);
/* An `anyinteger` as a number. Anything else is returned as it is. */
Expr *read_any_integer(Checker *checker, Expr *value);

/* calls.c */
/* `callee` is an EXPR_ROUTINE or a value of a routine type. */
Expr *check_call(Checker *checker, Expr *callee, const ExprNodes *arguments, Span span, Use use);
/* A call, written by the compiler, of a routine with no parameters. */
Expr *make_call(Checker *checker, Symbol *routine, Span span);
/* `[A, B]`, for an array of that type. */
Expr *check_array_literal(Checker *checker, const ExprNode *node, Type *type);
/* A call of the user's routine for this operator, or NULL if none takes the operands. `right` is NULL if it is unary.
 */
Expr *call_operator(Checker *checker, TokenKind operation, Expr *left, Expr *right, Span span);
/* Makes an EXPR_ROUTINE a value: the overload that fits `hint`, reached and noted. */
Expr *take_routine_address(Checker *checker, Expr *routine, const Type *hint);

/* overloads.c */
/* Of the parameters that have no default. */
uint32_t required_count(const Type *signature);
bool takes_count(const Type *signature, uint32_t count);
bool fits_open_array(const Expr *value, const Symbol *parameter);
/* Whether a variable of `type` may be passed as `var`. */
bool fits_by_reference(const Type *type, const Type *wanted);
bool is_slice(const ExprNode *node);
/* Such as `byte(Kind)`, which can be passed as `var` too. */
bool is_cast_of_place(const Expr *value);
/* NULL if none takes the values. */
Symbol *cheapest_overload(Symbols overloads, Expr *const *values, uint32_t count);
/* NULL after a fault. Arguments that had to be checked for the choice are left in `values`. */
Symbol *choose_overload(Checker *checker, Symbol *first, const ExprNodes *nodes, Expr **values, Span span);

/* intrinsics.c */
void intrinsics_declare(Checker *checker);
Expr *check_intrinsic(Checker *checker, Intrinsic intrinsic, const ExprNodes *arguments, Span span, Switches switches);
const char *intrinsic_name(Intrinsic intrinsic);
bool intrinsic_gives_value(Intrinsic intrinsic);
/* False after reporting a wrong number of arguments. */
bool intrinsic_takes(Checker *checker, Intrinsic intrinsic, const ExprNodes *arguments, Span span);
Expr *make_intrinsic(Checker *checker, Intrinsic intrinsic, Type *type, Span span);
/* `abs` or `sqr` of an integer. */
Expr *make_magnitude(Checker *checker, Intrinsic intrinsic, Expr *value);

/* intrinsic_statements.c */
Stmt *check_intrinsic_statement(Checker *checker, Intrinsic intrinsic, const ExprNodes *arguments,
                                const StmtNode *node);

/* statements.c */
Stmt *stmt_create(Checker *checker, StmtKind kind, const StmtNode *node);
Stmt *make_assignment(Checker *checker, Expr *target, const ExprNode *value, const StmtNode *node);
/* `target := target operation amount`, where the target is evaluated once. */
Stmt *make_update(Checker *checker, Expr *target, TokenKind operation, Expr *amount, const StmtNode *node);
Stmt *check_statement(Checker *checker, const StmtNode *node);

/* loops.c */
/* `while` or `repeat`. */
Stmt *check_loop(Checker *checker, const StmtNode *node);
Stmt *check_for(Checker *checker, const StmtNode *node);
/* Notes a statement that leaves all the loops around it. */
void leave_loops(Checker *checker);

/* case_statement.c */
Stmt *check_case(Checker *checker, const StmtNode *node);

/* assembly.c */
Stmt *check_assembly(Checker *checker, const StmtNode *node);
/* After find_cycles. Refuses what a block cannot do with the locals of a recursive routine. */
void check_recursive_assembly(Checker *checker);

/* flow.c */
/* Of a body that has no error: labels, the result, unreachable statements, and locals that have no value. */
void check_flow(Checker *checker, Routine *routine);

/* cycles.c */
/* Sets each routine's `cycle`. */
void find_cycles(Checker *checker);

/* fixed_ram.c */
void note_fixed_address(Checker *checker, FixedAddress use);
/* `pointer` is a cast of a number that lies in `addresses`. */
void note_pointer_from_number(Checker *checker, const Expr *pointer, Range addresses);
/* `P^`, or `P[I]` with I in `elements`. */
void note_pointer_followed(Checker *checker, const Expr *pointer, Range elements);
/* Once all bodies are checked: sets Program.ram_claims. */
void settle_fixed_ram(Checker *checker);

/* recursion.c */
void warn_of_endless_recursion(Checker *checker, const Routine *routine);

/* effects.c */
void effects_note_write(Checker *checker, const Expr *place);
/* Of a call that has no fault. */
void effects_note_call(Checker *checker, const Expr *call);
/* Once all bodies are checked: completes every set of Kinds, for parameter_needs_copy. */
void effects_settle(Checker *checker);

/* warnings.c */
void warn_of_comparison(Checker *checker, const Expr *comparison);
void warn_of_wrapping(Checker *checker, const Expr *value, const Type *wider);
/* For a value that is stored or gone through. After `in`, a constructor may list any number. */
void warn_of_lost_members(Checker *checker, const Expr *set);
/* Of what is never used or never assigned, once all bodies are checked. */
void warn_of_declarations(Checker *checker);

/* counters.c */
void find_disturbed_counters(Checker *checker);

/* query.c */
/* Adds a name to those that an editor offers after a dot. */
void query_add_member(Checker *checker, Symbols *members, const char *name, Type *type);
