/* Random IR, with shapes that Pascal seldom gives, must mean the same after every pass, as text, and on the console. */
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "compiler/driver/back_end.h"
#include "compiler/driver/pass_checker.h"
#include "compiler/emit/emit.h"
#include "compiler/ir/build.h"
#include "compiler/ir/print.h"
#include "console/console.h"
#include "hardware/ports.h"
#include "support/ir_parse.h"

#include <cmocka.h>

enum { SCALARS = 6, ARRAYS = 4, ROUTINES = 3, STEP_LIMIT = 400000, QUICK_PROGRAMS = 12 };
enum { FORMULAS = 24, TRIALS = 60 };

typedef struct {
    IrObject *object;
    unsigned width, stride, count;
} Variable;

typedef struct {
    uint32_t seed;
    IrProgram *program;
    IrBuilder builder;
    Variable globals[SCALARS + ARRAYS], locals[4], counters[3];
    unsigned loop_depth, routine_count;
    IrRoutine *routines[ROUTINES];
    IrValue *pointer, *levels; /* Parameters of the routine that is being made. */
    unsigned usual_width;      /* Of the operands of a formula. */
    bool is_usually_signed;
} Maker;

static uint32_t below(Maker *maker, uint32_t limit) {
    maker->seed = maker->seed * 1664525 + 1013904223;
    return (maker->seed >> 8) % limit;
}

static unsigned any_width(Maker *maker) { return (unsigned[]){8, 8, 8, 16, 16, 32}[below(maker, 6)]; }
static IrValue *constant(Maker *maker, unsigned width, uint32_t bits) {
    return ir_constant(maker->builder.routine, width, bits);
}
static IrValue *start_of(Maker *maker, Variable variable) {
    return ir_address(maker->builder.routine, variable.object, 0);
}
static IrValue *expression(Maker *maker, unsigned width, unsigned depth);

static IrValue *place(Maker *maker, unsigned *width, unsigned depth) {
    Variable variable =
        below(maker, 3) ? maker->globals[below(maker, SCALARS + ARRAYS)] : maker->locals[below(maker, 4)];
    IrBuilder *builder = &maker->builder;
    *width = variable.width;
    if (variable.count == 1) return start_of(maker, variable);
    IrValue *index =
        maker->loop_depth && below(maker, 3)
            ? ir_resize(builder, ir_load(builder, 8, start_of(maker, maker->counters[below(maker, maker->loop_depth)])),
                        16, false)
            : ir_binary_constant(builder, IR_AND, expression(maker, 16, depth), variable.count - 1);
    IrValue *element = ir_element(builder, start_of(maker, variable), index, variable.stride, 0);
    return ir_binary_constant(builder, IR_ADD, element,
                              below(maker, variable.stride * 8 / variable.width) * variable.width / 8);
}

static IrValue *comparison(Maker *maker, unsigned depth) {
    unsigned width = any_width(maker);
    IrValue *left = expression(maker, width, depth),
            *right = below(maker, 4) ? expression(maker, width, depth / 2) : constant(maker, width, 0);
    return ir_binary(&maker->builder, IR_EQ + below(maker, 6), left, right);
}

static IrValue *expression(Maker *maker, unsigned width, unsigned depth) {
    IrBuilder *builder = &maker->builder;
    unsigned inner, choice = below(maker, depth ? 16 : 4);
    if (choice == 0)
        return constant(maker, width,
                        below(maker, 2) ? below(maker, 5) - 2
                                        : below(maker, 1 << 24) << below(maker, 9) >> below(maker, 24));
    if (choice < 4) {
        IrValue *address = place(maker, &inner, depth ? depth - 1 : 0);
        return ir_resize(builder, ir_load(builder, inner, address), width, below(maker, 3) == 0);
    }
    if (choice == 4) return ir_resize(builder, comparison(maker, depth - 1), width, false);
    if (choice < 7) {
        IrValue *other = expression(maker, any_width(maker), depth - 1);
        return ir_resize(builder, other, width, below(maker, 2));
    }
    IrOp op = below(maker, 3) ? IR_ADD + below(maker, IR_SAR - IR_ADD + 1) : IR_ADD + below(maker, 2);
    IrValue *left = expression(maker, width, depth - 1),
            *right = below(maker, 2)
                         ? expression(maker, op >= IR_SHL ? 8 : width, depth - 1)
                         : constant(maker, op >= IR_SHL ? 8 : width, below(maker, op >= IR_SHL ? width : 300));
    if (op >= IR_SHL && right->block) right = ir_binary_constant(builder, IR_AND, right, width - 1);
    if (op >= IR_UDIV && op <= IR_SMOD && !(ir_is_constant(right) && right->constant))
        right = ir_binary_constant(builder, IR_OR, right, 1);
    return ir_binary(builder, op, left, right);
}

static void statements(Maker *maker, unsigned depth);

static void continue_in(Maker *maker, IrBlock *from, IrBlock *to, unsigned depth) {
    maker->builder.block = from;
    statements(maker, depth);
    ir_jump(&maker->builder, to);
    maker->builder.block = to;
}

static void loop(Maker *maker, unsigned depth) {
    IrBuilder *builder = &maker->builder;
    IrBlock *top = ir_block_create(builder->routine), *test = ir_block_create(builder->routine),
            *step = ir_block_create(builder->routine), *done = ir_block_create(builder->routine);
    bool goes_down = below(maker, 3) == 0;
    IrValue *low = constant(maker, 8, below(maker, 3)),
            *high = below(maker, 2) ? constant(maker, 8, below(maker, 8))
                                    : ir_binary_constant(builder, IR_AND, expression(maker, 8, 1), 7);
    IrValue *counter = start_of(maker, maker->counters[maker->loop_depth++]);
    ir_store(builder, counter, goes_down ? high : low);
    ir_branch(builder, ir_binary(builder, IR_ULT, high, low), done, top);
    continue_in(maker, top, test, depth);
    IrValue *now = ir_load(builder, 8, counter);
    ir_branch_counted(builder, ir_binary(builder, IR_ULT, goes_down ? low : now, goes_down ? now : high), step, done);
    builder->block = step;
    ir_store(builder, counter,
             ir_binary_constant(builder, goes_down ? IR_SUB : IR_ADD, ir_load(builder, 8, counter), 1));
    ir_jump(builder, top);
    builder->block = done;
    maker->loop_depth--;
}

static void choice(Maker *maker, unsigned depth) {
    IrBuilder *builder = &maker->builder;
    IrBlock *first = ir_block_create(builder->routine), *second = ir_block_create(builder->routine),
            *done = ir_block_create(builder->routine);
    if (below(maker, 4))
        ir_branch(builder, comparison(maker, 2), first, below(maker, 2) ? second : done);
    else
        ir_switch(builder, expression(maker, any_width(maker), 2),
                  (IrCaseTarget[]){{0, 0, first}, {1, 3, second}, {5, 5, first}, {100, 127, second}}, 4, done);
    continue_in(maker, first, done, depth);
    continue_in(maker, second, done, depth);
}

/* Enough cases, close enough together, for a table of jumps. */
static void dense_choice(Maker *maker, unsigned depth) {
    IrBuilder *builder = &maker->builder;
    IrBlock *arms[5];
    IrCaseTarget cases[24];
    for (unsigned i = 0; i < COUNT_OF(arms); i++) arms[i] = ir_block_create(builder->routine);
    unsigned width = any_width(maker), count = 8 + below(maker, 16);
    uint32_t first = below(maker, 2) ? below(maker, 4) : below(maker, width == 8 ? 200 : 300);
    for (uint32_t i = 0, next = first; i < count; next += 1 + (below(maker, 8) == 0), i++)
        cases[i] = (IrCaseTarget){next, next, arms[(i + below(maker, 2)) % COUNT_OF(arms)]};
    IrValue *value = ir_binary_constant(builder, IR_AND, expression(maker, width, 2), below(maker, 2) ? 15 : 31);
    ir_switch(builder, ir_binary_constant(builder, IR_ADD, value, first - below(maker, 2)), cases, count, arms[0]);
    for (unsigned i = COUNT_OF(arms); i-- > 1;) continue_in(maker, arms[i], arms[0], depth / 2);
}

/* A routine calls itself, or one made before it, while a count of levels lasts. */
static IrValue *call(Maker *maker, IrValue *value, IrValue *address) {
    IrBuilder *builder = &maker->builder;
    IrRoutine *callee = maker->routines[below(maker, maker->routine_count)];
    IrValue *arguments[] = {ir_resize(builder, value, callee->parameters.items[0], false),
                            expression(maker, callee->parameters.items[1], 1), address, constant(maker, 8, 2)};
    if (callee != builder->routine) return ir_call(builder, callee, arguments);
    if (below(maker, 2)) arguments[2] = maker->pointer;
    arguments[3] = ir_binary_constant(builder, IR_SUB, maker->levels, 1);
    IrBlock *deeper = ir_block_create(callee), *done = ir_block_create(callee);
    Variable result = maker->locals[below(maker, 4)];
    ir_branch(builder, ir_binary_constant(builder, IR_NE, maker->levels, 0), deeper, done);
    builder->block = deeper;
    IrValue *returned = ir_call(builder, callee, arguments);
    if (below(maker, 4) == 0) {
        ir_return(builder, returned);
    } else {
        ir_store(builder, start_of(maker, result), ir_resize(builder, returned, result.width, false));
        ir_jump(builder, done);
    }
    builder->block = done;
    return ir_load(builder, result.width, start_of(maker, result));
}

static void statements(Maker *maker, unsigned depth) {
    IrBuilder *builder = &maker->builder;
    for (uint32_t count = 1 + below(maker, 4); count > 0; count--) {
        unsigned width, kind = depth ? below(maker, 8) : 4 + below(maker, 4);
        if (kind < 2) {
            (below(maker, 8) ? choice : dense_choice)(maker, depth - 1);
            continue;
        }
        if (kind < 4 && maker->loop_depth < 2) {
            loop(maker, depth - 1);
            continue;
        }
        IrValue *address = place(maker, &width, 1), *value = expression(maker, width, below(maker, 4));
        if (kind == 4)
            value = ir_binary(builder, IR_ADD + below(maker, 2), ir_load(builder, width, address),
                              below(maker, 2) ? value : constant(maker, width, 1));
        if (kind == 5 && maker->routine_count) value = ir_resize(builder, call(maker, value, address), width, false);
        ir_store(builder, address, value);
    }
}

static Variable variable(Maker *maker, IrRoutine *owner, unsigned width, unsigned stride, unsigned count) {
    IrObject *object = ir_object_create(maker->program, "v", owner ? IR_LOCAL : IR_GLOBAL, stride * count, (Span){0});
    object->owner = owner;
    return (Variable){object, width, stride, count};
}

static IrRoutine *open_routine(Maker *maker, bool has_parameters) {
    IrRoutine *routine = ir_routine_create(maker->program, has_parameters ? "helper" : "main", (Span){0});
    maker->builder = ir_builder(routine);
    for (unsigned i = 0; i < 4; i++) {
        unsigned width = any_width(maker);
        maker->locals[i] = variable(maker, routine, width, width / 8, 1);
        if (has_parameters && i < 2) ARRAY_PUSH(maker->program->arena, &routine->parameters, (uint8_t)width);
        ir_store(&maker->builder, start_of(maker, maker->locals[i]),
                 has_parameters && i < 2 ? ir_parameter(&maker->builder, i)
                                         : constant(maker, width, below(maker, 999)));
    }
    for (unsigned i = 0; i < 3; i++) maker->counters[i] = variable(maker, routine, 8, 1, 1);
    return routine;
}

static void add_helper(Maker *maker) {
    IrBuilder *builder = &maker->builder;
    IrRoutine *routine = open_routine(maker, true);
    ARRAY_PUSH(maker->program->arena, &routine->parameters, 16);
    ARRAY_PUSH(maker->program->arena, &routine->results, (uint8_t)any_width(maker));
    ARRAY_PUSH(maker->program->arena, &routine->parameters, 8);
    IrValue *pointer = maker->pointer = ir_parameter(builder, 2);
    maker->levels = ir_parameter(builder, 3);
    bool may_recurse = below(maker, 2);
    maker->routines[maker->routine_count] = routine;
    maker->routine_count += may_recurse;
    statements(maker, 2);
    if (below(maker, 3) == 0)
        ir_store(builder, pointer, ir_binary(builder, IR_XOR, ir_load(builder, 8, pointer), expression(maker, 8, 1)));
    ir_return(builder, expression(maker, routine->results.items[0], 2));
    maker->routine_count += !may_recurse;
}

static IrValue *port(Maker *maker, uint16_t address) {
    IrObject *object = ir_object_create(maker->program, "port", IR_HARDWARE, 1, (Span){0});
    object->address = address;
    return ir_address(maker->builder.routine, object, 0);
}

static IrProgram *make_program(uint32_t seed, Arena *arena) {
    Maker *maker = &(Maker){.seed = seed * 2654435761u, .program = ir_program_create(arena)};
    for (unsigned i = 0; i < SCALARS + ARRAYS; i++) {
        unsigned width = any_width(maker), stride = width / 8 * (i < SCALARS ? 1 : 1 + below(maker, 3));
        Variable *global = &maker->globals[i];
        *global = variable(maker, NULL, width, stride, i < SCALARS ? 1 : i == SCALARS && stride <= 4 ? 512 : 8);
        uint8_t *data = ARENA_ARRAY(arena, uint8_t, global->object->size);
        for (uint32_t at = 0; at < global->object->size; at++) data[at] = (uint8_t)below(maker, 256);
        global->object->data = data;
    }
    for (unsigned i = 0; i < ROUTINES; i++) add_helper(maker);
    maker->program->entries[IR_CONTEXT_MAIN] = open_routine(maker, false);
    maker->program->is_console_program = true;
    statements(maker, 3);
    IrValue *text = port(maker, PORT_TEXT);
    for (unsigned i = 0; i < SCALARS + ARRAYS; i++)
        for (uint32_t at = 0; at < MIN(maker->globals[i].object->size, 24u); at++)
            ir_store(
                &maker->builder, text,
                ir_load(&maker->builder, 8, ir_address(maker->builder.routine, maker->globals[i].object, (int32_t)at)));
    ir_store(&maker->builder, port(maker, PORT_HALT), constant(maker, 8, 0));
    ir_stop(&maker->builder);
    return maker->program;
}

/* Bytes at the edges of carries and signs are the likeliest. */
static IrObject *edgy_numbers(Maker *maker) {
    static const uint8_t EDGES[] = {0, 0, 0, 0, 1, 2, 0x7F, 0x7F, 0x80, 0x80, 0x81, 0xFE, 0xFF, 0xFF};
    IrObject *object = variable(maker, NULL, 32, 4, TRIALS).object;
    uint8_t *data = ARENA_ARRAY(maker->program->arena, uint8_t, object->size);
    for (uint32_t at = 0; at < object->size; at++)
        data[at] = below(maker, at % 4 ? 4 : 2) ? EDGES[below(maker, COUNT_OF(EDGES))] : (uint8_t)below(maker, 256);
    object->data = data;
    return object;
}

static IrValue *edgy_constant(Maker *maker, unsigned width) {
    uint32_t bits =
        below(maker, 3) ? 1 + below(maker, 2u << below(maker, 10)) : (1u << below(maker, 17)) - below(maker, 2);
    return constant(maker, width, below(maker, 6) ? bits : 0 - bits);
}

/* As Pascal has it: a narrow variable, perhaps of a small range, extended to the width of the arithmetic. */
static IrValue *operand(Maker *maker, unsigned width) {
    IrBuilder *builder = &maker->builder;
    IrValue *trial = ir_resize(builder, ir_load(builder, 8, start_of(maker, maker->counters[0])), 16, false);
    IrValue *address = ir_element(builder, start_of(maker, maker->globals[below(maker, 3)]), trial, 4, TRIALS);
    IrValue *value = ir_load(builder, below(maker, 2) ? maker->usual_width : any_width(maker), address);
    if (below(maker, 4) == 0) {
        value = ir_binary_constant(builder, IR_AND, value, ir_mask(2 + below(maker, value->width - 2u)));
        value = ir_binary_constant(builder, IR_SUB, value, below(maker, 2) ? 0 : below(maker, 40));
    }
    return ir_resize(builder, value, width, below(maker, 5) ? maker->is_usually_signed : !maker->is_usually_signed);
}

static IrValue *formula(Maker *maker, unsigned width, unsigned depth) {
    IrBuilder *builder = &maker->builder;
    if (!depth) return operand(maker, width);
    IrOp op = below(maker, 2) ? IR_ADD + below(maker, 2) : IR_ADD + below(maker, IR_SAR - IR_ADD + 1);
    IrValue *left = formula(maker, width, depth - 1), *right;
    if (ir_op_shifts(op)) {
        if (below(maker, 4))
            return ir_binary_constant(builder, op, left, 1 + below(maker, below(maker, 2) ? 7 : width - 1));
        right = ir_binary_constant(builder, IR_AND, operand(maker, 8), below(maker, 2) ? 7 : width - 1);
        return ir_binary(builder, op, below(maker, 2) ? left : edgy_constant(maker, width), right);
    }
    right = below(maker, 2) ? operand(maker, width) : edgy_constant(maker, width);
    if (op >= IR_UDIV && op <= IR_SMOD && !(ir_is_constant(right) && right->constant))
        right = ir_binary_constant(builder, IR_OR, right, 1u << below(maker, 3));
    if (op == IR_SDIV && below(maker, 2))
        return ir_binary(builder, IR_XOR, ir_binary(builder, IR_SMOD, left, right),
                         ir_binary(builder, op, left, right));
    return ir_binary(builder, op, left, right);
}

static void print_formula(Maker *maker, IrValue *text) {
    IrBuilder *builder = &maker->builder;
    maker->usual_width = below(maker, 2) ? 8 : 16;
    maker->is_usually_signed = below(maker, 2);
    unsigned width = below(maker, 4) ? 32 : any_width(maker);
    if (below(maker, 2)) {
        IrValue *value = formula(maker, width, 1 + below(maker, 2));
        for (unsigned i = MIN(any_width(maker) * 2, width) / 8; i-- > 0;)
            ir_store(builder, text, ir_byte(builder, value, i));
        return;
    }
    IrValue *left = formula(maker, width, below(maker, 2)),
            *right = below(maker, 2)   ? formula(maker, width, below(maker, 4) == 0)
                     : below(maker, 4) ? edgy_constant(maker, width)
                                       : constant(maker, width, below(maker, 2));
    IrOp op = below(maker, 2) ? IR_SLT + below(maker, 2) : IR_EQ + below(maker, 6);
    IrBlock *arm = ir_block_create(builder->routine), *done = ir_block_create(builder->routine);
    ir_branch(builder, below(maker, 3) ? ir_binary(builder, op, left, right) : ir_binary(builder, op, right, left), arm,
              done);
    builder->block = arm;
    ir_store(builder, text, ir_byte(builder, below(maker, 2) ? left : right, 0));
    ir_jump(builder, done);
    builder->block = done;
}

/* One loop that prints many sums, products, quotients, shifts and comparisons of numbers from three tables. */
static IrProgram *make_formulas(uint32_t seed, Arena *arena) {
    Maker *maker = &(Maker){.seed = seed * 2654435761u, .program = ir_program_create(arena)};
    IrBuilder *builder = &maker->builder;
    for (unsigned i = 0; i < 3; i++) maker->globals[i].object = edgy_numbers(maker);
    IrRoutine *main = maker->program->entries[IR_CONTEXT_MAIN] = open_routine(maker, false);
    maker->program->is_console_program = true;
    IrBlock *top = ir_block_create(main), *done = ir_block_create(main);
    IrValue *counter = start_of(maker, maker->counters[0]), *text = port(maker, PORT_TEXT);
    ir_store(builder, counter, constant(maker, 8, 0));
    ir_jump(builder, top);
    builder->block = top;
    for (unsigned i = 0; i < FORMULAS; i++) print_formula(maker, text);
    IrValue *next = ir_binary_constant(builder, IR_ADD, ir_load(builder, 8, counter), 1);
    ir_store(builder, counter, next);
    ir_branch(builder, ir_binary_constant(builder, IR_NE, next, TRIALS), top, done);
    builder->block = done;
    ir_store(builder, port(maker, PORT_HALT), constant(maker, 8, 0));
    ir_stop(builder);
    return maker->program;
}

static void collect(void *text, uint8_t byte) { text_append(text, &byte, 1); }

static bool prints(Bytes printed, Bytes expected) {
    return printed.size == expected.size && !memcmp(printed.data, expected.data, expected.size);
}

typedef IrProgram *Make(uint32_t seed, Arena *arena);

static const char *try_program(Make *make, uint32_t seed, OptLevel level, Arena arena, Arena scratch, Arena checking) {
    Sources sources = {.arena = &arena};
    Diags diags = {.arena = &arena, .sources = &sources};
    Text rom = {.arena = &arena}, printed = {.arena = &arena};
    IrProgram *program = make(seed, &arena);
    Plan plan = {.level = level, .zero_page = seed % 5 ? ZERO_PAGE_SHARED : ZERO_PAGE_LENT};
    plan.budget.main.is_lavish = seed % 3 == 0;
    BackEndOptions options = {.allows_unofficial_opcodes = seed % 2, .keeps_ir = true};
    PassChecker checker = {0};
    pass_checker_start(&checker, program, STEP_LIMIT, &options.watcher, &arena, checking);
    if (checker.expected.outcome == IR_RUN_TOO_LONG) return NULL;
    Compiled compiled;
    AttemptResult result = back_end_run(program, &plan, options, &compiled, &diags, scratch).result;
    if (checker.fault || result != ATTEMPT_FITS) return checker.fault ? checker.fault : diags.list.items[0]->message;
    /* The text does not say how large the stack for recursion is. */
    if (!program->recursion_stacks[IR_CONTEXT_MAIN].memory &&
        !prints(ir_interpret(ir_parse((const char *)compiled.optimized_ir.data, &arena), 8 * STEP_LIMIT, &arena).output,
                checker.expected.output))
        return "the IR's text means something else";
    emit_rom(&rom, &compiled.image);
    Cartridge cartridge;
    assert_true(cartridge_parse(&diags, "random", text_bytes(&rom), &cartridge));
    Console *console = console_create(&arena, &cartridge);
    console_observe(console, (Observer){.context = &printed, .text = collect});
    while (console_frames(console) < 2000 && console_run_frame(console) == CONSOLE_RUNNING) continue;
    return prints(text_bytes(&printed), checker.expected.output) ? NULL : "the ROM prints something else";
}

/* PROGRAMS=N runs more of them. */
static void try_programs(Make *make) {
    Arena arenas[] = {arena_create(MEBIBYTES(256)), arena_create(MEBIBYTES(128)), arena_create(MEBIBYTES(32))};
    uint32_t count = getenv("PROGRAMS") ? (uint32_t)strtoul(getenv("PROGRAMS"), NULL, 10) : QUICK_PROGRAMS,
             failures = 0;
    for (uint32_t seed = 1; seed <= count; seed++)
        for (OptLevel level = OPT_NONE; level <= OPT_SPEED; level++) {
            const char *fault = try_program(make, seed, level, arenas[0], arenas[1], arenas[2]);
            if (fault) print_error("seed %u, level %d: %s\n", seed, level, fault);
            failures += fault != NULL;
        }
    for (size_t i = 0; i < COUNT_OF(arenas); i++) arena_destroy(&arenas[i]);
    assert_int_equal(failures, 0);
}

static void test_random_programs(void **state) {
    (void)state;
    try_programs(make_program);
}

static void test_random_formulas(void **state) {
    (void)state;
    try_programs(make_formulas);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(test_random_programs), cmocka_unit_test(test_random_formulas)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
