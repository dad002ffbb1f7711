/* The state of lowering, and what its files share. Outside this folder, use front_end.h.
 *
 * Only a program with no errors is lowered, and only the routines that it reaches. Every variable becomes an object
 * that is loaded and stored; the optimiser makes values of them. Code goes to the end of `builder->block`. A `width`
 * counts bits. */
#pragma once

#include "compiler/ir/build.h"
#include "compiler/lower/stops/stops.h"
#include "compiler/nes/nes.h"

/* Where a variable lives. */
typedef struct {
    IrObject *object;
    IrObject *bound;   /* An open array's highest index, or an open string's capacity. */
    bool is_reference; /* `object` holds the variable's address. */
} Variable;

/* A value that later statements need. Where a `goto` could pass over its computation, it is kept in memory. */
typedef struct {
    IrValue *value, *home;
} Held;

/* The address that an EXPR_WITH stands for. */
typedef struct Binding {
    const struct Binding *outer;
    const Expr *place;
    Held address;
} Binding;

typedef struct {
    IrObject *object;
    uint32_t statement_depth; /* Of the statement that is using it, or 0. */
} Temporary;

/* The routine that is being lowered. */
typedef struct {
    const Routine *routine;
    ARRAY(Temporary) temporaries;
    uint32_t statement_depth;
    const Binding *bindings;
    IrBlock *on_break, *on_continue, *on_exit;
} Frame;

typedef struct {
    Arena *arena;
    const Sources *sources;

    const Program *program;
    const NesGame *game;
    IrProgram *ir;
    IrBuilder *builder;
    Frame frame;
    Table lowered;   /* A symbol's id to its Variable, IrRoutine or IrBlock. */
    Table constants; /* Bytes to the IrObject in ROM that holds them. */
    ARRAY(const Routine *) pending;
    bool shows_failures;     /* The routine that puts a failure on the screen is in the program. */
    IrObject *started_units; /* How many modules are initialised and not yet finalised. NULL if none cares. */
    StopPlan *stops;
} Lowerer;

/* Characters with no length byte before them. */
typedef struct {
    IrValue *address, *count;
} Chars;

/* A number of 33 bits. */
typedef struct {
    IrValue *bits;
    IrValue *is_negative; /* A byte, 0 or 1. */
} WideValue;

static inline IrValue *constant(Lowerer *lowerer, unsigned width, int64_t value) {
    return ir_constant(lowerer->builder->routine, width, (uint32_t)value);
}
static inline IrValue *address_of(Lowerer *lowerer, IrObject *object) {
    return ir_address(lowerer->builder->routine, object, 0);
}
static inline IrValue *offset_by(Lowerer *lowerer, IrValue *address, int64_t offset) {
    return offset ? ir_binary_constant(lowerer->builder, IR_ADD, address, (uint32_t)offset) : address;
}
static inline IrValue *is_nonzero(Lowerer *lowerer, IrValue *value) {
    return ir_binary_constant(lowerer->builder, IR_NE, value, 0);
}
static inline IrBlock *new_block(Lowerer *lowerer) { return ir_block_create(lowerer->builder->routine); }
/* Jumps to `block`, and builds there from now on. */
static inline void continue_in(Lowerer *lowerer, IrBlock *block) {
    ir_jump(lowerer->builder, block);
    lowerer->builder->block = block;
}
/* Goes on only if the flag is set. */
static inline void continue_if(Lowerer *lowerer, IrValue *flag, IrBlock *otherwise) {
    IrBlock *next = new_block(lowerer);
    ir_branch(lowerer->builder, flag, next, otherwise);
    lowerer->builder->block = next;
}

/* units.c */
void lower_initializations(Lowerer *lowerer);
/* Of the user's units that have started and not ended, last first. */
void lower_finalizations(Lowerer *lowerer);
/* These may never return. */
void lower_library_finalizations(Lowerer *lowerer);

/* storage.c */
/* NULL if the symbol has not been lowered. */
void *lowered_find(const Lowerer *lowerer, const Symbol *symbol);
void lowered_add(Lowerer *lowerer, const Symbol *symbol, void *result);
/* Makes its objects when it is first asked for. */
const Variable *lower_variable(Lowerer *lowerer, const Symbol *symbol);
/* A new object that holds the symbol's first value. */
IrObject *lower_data(Lowerer *lowerer, const Symbol *symbol, IrStorage storage);
/* Their address. Equal bytes are kept once. */
IrValue *rom_bytes(Lowerer *lowerer, Bytes bytes);
/* Room for any array of these elements that the program passes to anything. */
uint32_t largest_argument(const Lowerer *lowerer, const Type *element);
/* Memory that lasts until the current statement ends. */
IrValue *temporary(Lowerer *lowerer, uint32_t size);
/* Temporaries that are taken between these two are free afterwards. */
void enter_statement(Lowerer *lowerer);
void leave_statement(Lowerer *lowerer);
/* The address of a temporary that holds the value. */
IrValue *spill(Lowerer *lowerer, IrValue *value);
Held hold(Lowerer *lowerer, IrValue *value);
IrValue *held_value(Lowerer *lowerer, Held held);

/* routines.c */
/* Its body is lowered by lower_pending. */
IrRoutine *lower_routine(Lowerer *lowerer, const Routine *routine);
void lower_pending(Lowerer *lowerer);
void lower_body(Lowerer *lowerer, const Routine *routine);

/* calls.c */
/* In bits, or 0 if there is no result or it is large. */
unsigned result_width(const Type *signature);
bool has_large_result(const Type *signature);
/* Of the bound that is passed beside it, or 0. */
unsigned bound_width(const Symbol *parameter);
/* Gives the result, or its address if it is no scalar. `into` may offer a place for that, which nothing else sees. */
IrValue *lower_call(Lowerer *lowerer, const Expr *call, IrValue *into);
/* A routine of lib/rtl/system.pas, whose arguments are lowered already. */
IrValue *call_system(Lowerer *lowerer, const char *name, IrValue *const *arguments);
#define CALL_SYSTEM(lowerer, name, ...) call_system(lowerer, name, (IrValue *[]){__VA_ARGS__})

/* places.c */
/* A value that is in no variable is put in a temporary. */
IrValue *lower_address(Lowerer *lowerer, const Expr *expr);
/* The same, for code that may go beyond the place: after `@`, or through an untyped parameter. */
IrValue *lower_pointer_to(Lowerer *lowerer, const Expr *place);
/* How a small record is passed, as a parameter or the result of that routine; with none, it goes by its address. */
enum { MOST_PASSED_SCALARS = 4 };
typedef struct {
    uint8_t offsets[MOST_PASSED_SCALARS], widths[MOST_PASSED_SCALARS];
    unsigned count;
} Scalars;
/* Either may be NULL. */
Scalars passed_scalars(const Routine *routine, const Symbol *symbol);
IrValue *scalar_address(Lowerer *lowerer, IrValue *record, const Scalars *scalars, unsigned number);
/* Of a move or a fill, which may be NULL, over variables of that type. */
void describe_layout(Lowerer *lowerer, IrValue *operation, const Type *type);
/* An array's highest index, counted from 0, in 16 bits; or a string's capacity, in 8. */
IrValue *lower_high(Lowerer *lowerer, const Expr *expr);
/* `target` may be NULL if `address` is a temporary. */
void lower_store(Lowerer *lowerer, IrValue *address, const Type *type, const Expr *target, const Expr *value);
/* Whether evaluating `value` may look at `target`. */
bool may_see(const Lowerer *lowerer, const Expr *value, const Expr *target);

/* Whether nothing but its own name, in the routine that is being lowered, reaches a variable. It may be NULL. */
bool variable_is_private(const Lowerer *lowerer, const Symbol *symbol);

/* order.c */
/* Whether evaluating `later` may change the memory that `operand` lies in. */
bool may_change(const Lowerer *lowerer, const Expr *later, const Expr *operand);
/* The same, for an argument and those after it. */
bool may_change_item(const Lowerer *lowerer, const Expr *call, uint32_t index);
/* Whether an operand, read before anything is assigned, is the place that is assigned to. */
bool is_target(const Expr *part, const Expr *target);
/* Whether the routine can read or write the place, other than through its arguments. */
bool callee_may_see(const Lowerer *lowerer, const Expr *call, const Expr *place);
/* The address of a temporary that holds its value. */
IrValue *lower_copy_of(Lowerer *lowerer, const Expr *expr);
IrValue *lower_operand(Lowerer *lowerer, const Expr *expr, bool needs_copy);
Chars lower_string_operand(Lowerer *lowerer, const Expr *expr, bool needs_copy);
/* Whether an interrupt shares a large value, so that main must work on a copy and move that. `target` may be NULL. */
bool is_written_whole(const Lowerer *lowerer, const Expr *target);
bool is_read_whole(const Lowerer *lowerer, const Expr *value);

/* values.c */
/* The fewest bits, of 8, 16 and 32, that hold every value that it can have. */
unsigned natural_width(const Expr *expr);
/* A scalar's low bits, or the scalar extended. */
IrValue *lower_value(Lowerer *lowerer, const Expr *expr, unsigned width);
/* Both operands, in the order of the mode. */
void lower_operands(Lowerer *lowerer, const Expr *expr, unsigned left_width, unsigned right_width, IrValue *values[2]);
/* A number, brought within 0..255. */
IrValue *lower_clamped(Lowerer *lowerer, const Expr *expr, int64_t addend);
/* A number in as many bits as `range` needs. Above that range it gives the highest, and below it `if_below`. */
IrValue *lower_saturated(Lowerer *lowerer, const Expr *expr, Range range, int64_t if_below);

/* wide.c */
static inline bool is_wide(Range range) { return range.low < INT32_MIN || (range.low < 0 && range.high > INT32_MAX); }
WideValue lower_wide(Lowerer *lowerer, const Expr *expr);
IrValue *wide_magnitude(Lowerer *lowerer, WideValue value);
/* A flag: whether it is a longint, or a longword. */
IrValue *wide_fits_32_bits(Lowerer *lowerer, WideValue value, bool is_signed);
/* Stores a number as an `anyinteger`. */
void store_any_integer(Lowerer *lowerer, IrValue *address, const Expr *number);
WideValue lower_wide_division(Lowerer *lowerer, const Expr *expr);
IrValue *lower_wide_comparison(Lowerer *lowerer, const Expr *expr);

/* fixed.c */
IrValue *lower_fixed_operation(Lowerer *lowerer, const Expr *expr);
/* `floor`, `round`, `sqrt`, and `sqr` of a fixed-point number. */
IrValue *lower_fixed_function(Lowerer *lowerer, const Expr *call);

/* conditions.c */
void lower_branch(Lowerer *lowerer, const Expr *condition, IrBlock *if_true, IrBlock *if_false);
/* 0 or 1, as a flag or a byte. */
IrValue *lower_boolean(Lowerer *lowerer, const Expr *condition);
IrValue *compare_values(Lowerer *lowerer, TokenKind operation, IrValue *left, IrValue *right, bool is_signed);
/* A flag: whether a value, of which `known` is known, lies in `range`. */
IrValue *lies_within(Lowerer *lowerer, IrValue *value, Range known, Range range);

/* strings.c */
/* The most characters that it can have in this program. */
uint8_t string_room(const Lowerer *lowerer, const Expr *expr);
/* Of the string at that address. */
Chars chars_at(Lowerer *lowerer, IrValue *string);
/* A string that is made of a single char, and that char. */
bool is_one_char(const Expr *expr);
IrValue *lower_letter(Lowerer *lowerer, const Expr *expr);
Chars lower_chars(Lowerer *lowerer, const Expr *expr);
/* Its address, which is that of its length byte. */
IrValue *rom_string(Lowerer *lowerer, Bytes text);
void lower_string_store(Lowerer *lowerer, IrValue *address, IrValue *capacity, const Expr *target, const Expr *value);
IrValue *lower_string_comparison(Lowerer *lowerer, const Expr *expr);

/* string_stack.c */
bool goes_on_string_stack(const Lowerer *lowerer, const Expr *call, uint32_t index);
IrValue *string_stack_push(Lowerer *lowerer, const Type *type, const Expr *value);
/* Drops that string and all above it. */
void string_stack_pop(Lowerer *lowerer, IrValue *first);

/* sets.c */
IrValue *lower_small_set(Lowerer *lowerer, const Expr *expr, unsigned width);
/* The address of a constructor's or an operator's result. */
IrValue *lower_large_set(Lowerer *lowerer, const Expr *expr);
void lower_set_store(Lowerer *lowerer, IrValue *address, const Type *type, const Expr *target, const Expr *value);
IrValue *lower_set_comparison(Lowerer *lowerer, const Expr *expr);
void lower_membership(Lowerer *lowerer, const Expr *expr, IrBlock *if_true, IrBlock *if_false);
/* `include` or `exclude`. */
void lower_set_change(Lowerer *lowerer, const Expr *call);

/* output.c */
/* One argument of `write`. */
void write_item(Lowerer *lowerer, const Expr *item);
void end_line(Lowerer *lowerer);
void lower_write(Lowerer *lowerer, const Expr *call);
void lower_str(Lowerer *lowerer, const Expr *call);

/* failures.c */
typedef enum {
    FAILURE_INDEX,
    FAILURE_RANGE,
    FAILURE_DIVISION,
    FAILURE_ASSERTION,
    FAILURE_NIL_CALL,
    FAILURE_OVERFLOW
} Failure;
void lower_halt(Lowerer *lowerer, IrValue *status);
/* Ends the program unless the flag is set. */
void fail_unless(Lowerer *lowerer, IrValue *flag, Span span, Failure failure);
/* Makes the routines that the optimiser calls when nil is called or recursion overflows its stack. */
void lower_failure_routines(Lowerer *lowerer);
/* Once all is lowered: makes sure that a failure has a tile to be written with. */
void provide_failure_tile(Lowerer *lowerer);
void lower_assert(Lowerer *lowerer, const Expr *call);

/* intrinsics.c */
IrValue *lower_intrinsic_value(Lowerer *lowerer, const Expr *call);
void lower_intrinsic_statement(Lowerer *lowerer, const Expr *call);

/* statements.c */
void lower_statement(Lowerer *lowerer, const Stmt *statement);

/* loops.c */
void lower_loop(Lowerer *lowerer, const Stmt *loop);

/* splits.c */
/* The body of a routine that has `writes_board`. */
void lower_board_writes(Lowerer *lowerer, const Symbol *routine);
/* The body of the routine that has `plays_splits`, and any IRQ handler that it needs. */
void lower_splits(Lowerer *lowerer);

/* assembly.c */
void lower_assembly(Lowerer *lowerer, const Stmt *statement);

/* stops/stops.c. Without a request for stops, they add no code. */
void stops_begin(Lowerer *lowerer, StopPlan *plan);
void stops_end(Lowerer *lowerer);
/* Gives false, having done nothing, unless this is the body of a routine with stops. */
bool lower_body_with_stops(Lowerer *lowerer, const Stmt *body);
void stop_before(Lowerer *lowerer, const Stmt *statement);
void stop_after(Lowerer *lowerer, const Stmt *statement);
void stop_at(Lowerer *lowerer, Span span);
