/* Making IR. Lowering needs nothing else.
 *
 * Lowering stays plain, and leaves the rest to the optimiser:
 * - Every variable, parameter and hidden temporary is an object, reached by ir_load and ir_store. It makes no phi.
 *   A value may be used anywhere that it dominates.
 * - An address is 16-bit arithmetic on ir_address: `A[I].X` is ir_element(address(A), I - low, …) + offset.
 *   A `var` parameter or a `with` is such an address.
 * - Integer arithmetic may be done at 32 bits throughout, though a width that holds the true result is quicker to
 * compile.
 * - A boolean is a byte, 0 or 1, and `and` and `or` are branches.
 * - Locals of different routines share RAM. Those of one routine do not, so large temporaries are best reused.
 * - Recursion, nested routines (set is_captured) and routines that two contexts reach need nothing special. */
#pragma once

#include "compiler/ir/ir.h"

typedef struct {
    IrRoutine *routine;
    IrBlock *block;
    IrValue *before; /* New values go before this one, or at the block's end if it is NULL. */
    uint32_t origin;
} IrBuilder;

IrProgram *ir_program_create(Arena *arena);
/* Names are not copied, and need not be unique. */
IrObject *ir_object_create(IrProgram *program, const char *name, IrStorage storage, uint32_t size, Span span);
/* A constant in ROM. The data is not copied. */
IrObject *ir_table_create(IrProgram *program, const char *name, const uint8_t *data, uint32_t size, Span span);
/* Alike in all but its id. */
IrObject *ir_object_clone(IrProgram *program, const IrObject *object);
/* It has an empty entry block. Push the widths of its parameters and results before building any call of it. */
IrRoutine *ir_routine_create(IrProgram *program, const char *name, Span span);
/* What a procedure variable holds: a 16-bit number, never 0, which can also stand in an object's data. */
uint32_t ir_routine_handle(IrRoutine *routine);
/* The variable that tells which bank a context has selected. Main and the IRQ share one. */
IrObject *ir_current_bank(IrProgram *program, IrContext context);
IrBlock *ir_block_create(IrRoutine *routine);
uint32_t ir_origin_create(IrProgram *program, Span span, const char *routine_name, uint32_t caller);

/* Builds at the end of the entry block, with the routine's own span. Set `block` to build elsewhere. */
IrBuilder ir_builder(IrRoutine *routine);
IrBuilder ir_builder_before(IrRoutine *routine, IrValue *value);
/* The source of what is built from now on. */
void ir_set_span(IrBuilder *builder, Span span);

/* The bits are masked to the width. Equal constants and addresses are one value. */
IrValue *ir_constant(IrRoutine *routine, unsigned width, uint32_t bits);
IrValue *ir_address(IrRoutine *routine, IrObject *object, int32_t offset);
IrValue *ir_address_byte(IrRoutine *routine, IrObject *object, int32_t offset, bool is_high);
/* Can be asked for at any time, once for each parameter. */
IrValue *ir_parameter(IrBuilder *builder, uint32_t number);

/* Any two-operand row of ops.def, comparisons included. Constants fold. */
IrValue *ir_binary(IrBuilder *builder, IrOp op, IrValue *left, IrValue *right);
IrValue *ir_binary_constant(IrBuilder *builder, IrOp op, IrValue *left, uint32_t right);
/* Extends, truncates or does nothing. A flag becomes 0 or 1. */
IrValue *ir_resize(IrBuilder *builder, IrValue *value, unsigned width, bool is_signed);
/* Both count bytes from the lowest. */
IrValue *ir_byte(IrBuilder *builder, IrValue *value, unsigned position);
IrValue *ir_join_bytes(IrBuilder *builder, IrValue *const *bytes, unsigned count);

/* The address of an element, counted from 0, among `count` of that size; a count of 0 promises nothing. */
IrValue *ir_element(IrBuilder *builder, IrValue *base, IrValue *subscript, uint32_t size, uint32_t count);

IrValue *ir_load(IrBuilder *builder, unsigned width, IrValue *address);
IrValue *ir_store(IrBuilder *builder, IrValue *address, IrValue *value);
/* Assignment of a whole record or array, and `fillchar` with a constant size. NULL if that is 0. */
IrValue *ir_move(IrBuilder *builder, IrValue *to, IrValue *from, uint32_t size);
IrValue *ir_fill(IrBuilder *builder, IrValue *to, IrValue *byte, uint32_t size);
/* The ends are numbers, whose bits the value has. */
void ir_assume(IrBuilder *builder, IrValue *value, int64_t least, int64_t most);

/* These return the first result, or the call if there is none. A result over 32 bits goes through an address argument.
 */
IrValue *ir_call(IrBuilder *builder, IrRoutine *callee, IrValue *const *arguments);
IrValue *ir_call_handle(IrBuilder *builder, IrValue *handle, IrValue *const *arguments, uint32_t count,
                        unsigned result_width);
void ir_assembly(IrBuilder *builder, IrAssembly *assembly);
/* With NULL, where the program waits for a frame or ends. With an object, where hardware reads it, as OAM DMA does. */
void ir_observe(IrBuilder *builder, IrObject *object);

/* Every block ends with one of these. After it the builder is in a new block that nothing reaches, so statements
 * after `exit` need no care; blocks that nothing reaches may be left unfinished. */
void ir_jump(IrBuilder *builder, IrBlock *target);
void ir_branch(IrBuilder *builder, IrValue *flag, IrBlock *if_set, IrBlock *if_clear);
/* The test at the bottom of a `for` loop, which must have this shape:
 *     counter := first;  if first > limit goto done
 *     top:  body;  ir_branch_counted(counter < limit, step, done)      (downto: limit < counter)
 *     step: counter := counter + 1;  goto top
 * It promises that the counter, if nothing else changes it, never passes the limit. */
void ir_branch_counted(IrBuilder *builder, IrValue *flag, IrBlock *step, IrBlock *done);

typedef struct {
    int64_t low, high; /* Negative numbers stand for their bits. */
    IrBlock *target;
} IrCaseTarget;

/* The cases must not overlap, and must fit the value's width. */
void ir_switch(IrBuilder *builder, IrValue *value, const IrCaseTarget *cases, uint32_t count, IrBlock *otherwise);
/* One result, or NULL. */
void ir_return(IrBuilder *builder, IrValue *result);
void ir_return_all(IrBuilder *builder, IrValue *const *results, uint32_t count);
void ir_stop(IrBuilder *builder);

/* For passes: any operation, unfolded. */
IrValue *ir_emit(IrBuilder *builder, IrOp op, unsigned width, uint32_t arg_count, IrValue *const *args);
#define IR_EMIT(builder, op, width, ...)                                                                               \
    ir_emit(builder, op, width, sizeof((IrValue *[]){__VA_ARGS__}) / sizeof(IrValue *), (IrValue *[]){__VA_ARGS__})
IrValue *ir_result(IrBuilder *builder, IrValue *call, uint32_t number, unsigned width);
IrValue *ir_load_element(IrBuilder *builder, unsigned width, IrObject *object, int32_t offset, IrValue *index);
IrValue *ir_store_element(IrBuilder *builder, IrObject *object, int32_t offset, IrValue *index, IrValue *value);
/* A phi at the top of `block`, with a NULL argument for each predecessor. */
IrValue *ir_phi(IrRoutine *routine, IrBlock *block, unsigned width, uint32_t origin);
