/* The ways in which a program stops: `halt`, and the checks that fail with their file and line. */
#include <string.h>

#include "base/path.h"
#include "compiler/lower/lowerer.h"

static const struct {
    const char *text;
    const char *headline; /* For the player: see lib/rtl/failure_screen.inc. */
} failures[] = {
    [FAILURE_INDEX] = {"index out of range", "BAD INDEX"},
    [FAILURE_RANGE] = {"value out of range", "BAD VALUE"},
    [FAILURE_DIVISION] = {"division by zero", "DIVIDE ZERO"},
    [FAILURE_ASSERTION] = {"assertion failed", "ASSERT FAILED"},
    [FAILURE_NIL_CALL] = {"a procedure variable was called that is nil", "NIL CALLED"},
    [FAILURE_OVERFLOW] = {"stack overflow: the recursion is too deep", "STACK FULL"},
};

void lower_halt(Lowerer *lowerer, IrValue *status) {
    ir_observe(lowerer->builder, NULL);
    CALL_SYSTEM(lowerer, "Stop", status);
    ir_stop(lowerer->builder);
}

static IrValue *rom_text(Lowerer *lowerer, const char *text) {
    return rom_string(lowerer, (Bytes){(const uint8_t *)text, MIN(strlen(text), (size_t)STRING_CAPACITY_LIMIT)});
}

static void show_and_halt(Lowerer *lowerer, const char *headline, uint32_t line) {
    IrValue *status = constant(lowerer, 8, 1);
    if (lowerer->ir->is_console_program) {
        lower_halt(lowerer, status);
        return;
    }
    CALL_SYSTEM(lowerer, "ShowFailure", rom_text(lowerer, headline), constant(lowerer, 16, line), status);
    ir_stop(lowerer->builder);
}

/* Only the file's own name goes into the ROM, so that the ROM does not depend on the folder. */
static void fail(Lowerer *lowerer, Span span, Failure failure, const Expr *detail) {
    IrValue *name = rom_text(lowerer, path_name(sources_file(lowerer->sources, span.file)->path));
    IrValue *text =
        rom_text(lowerer, string_format(lowerer->arena, "%s%s", failures[failure].text, detail ? ": " : ""));
    uint32_t line = sources_line_number(lowerer->sources, span);
    CALL_SYSTEM(lowerer, "WritePlace", name, constant(lowerer, 32, line), text);
    if (detail) write_item(lowerer, detail);
    end_line(lowerer);
    show_and_halt(lowerer, string_format(lowerer->arena, "%s LINE", failures[failure].headline), line);
}

void fail_unless(Lowerer *lowerer, IrValue *flag, Span span, Failure failure) {
    if (ir_is(flag, 1)) return;
    IrBlock *passed = new_block(lowerer), *failed = new_block(lowerer);
    ir_branch(lowerer->builder, flag, passed, failed);
    lowerer->builder->block = failed;
    fail(lowerer, span, failure, NULL);
    lowerer->builder->block = passed;
}

void lower_assert(Lowerer *lowerer, const Expr *call) {
    if (call->switches.skips_asserts) return;
    IrBlock *passed = new_block(lowerer), *failed = new_block(lowerer);
    const Expr *detail = call->items.count > 1 ? call->items.items[1] : NULL;
    lower_branch(lowerer, call->items.items[0], passed, failed);
    lowerer->builder->block = failed;
    fail(lowerer, call->span, FAILURE_ASSERTION, detail);
    lowerer->builder->block = passed;
}

static IrRoutine *make_failure_routine(Lowerer *lowerer, const char *name, Failure failure) {
    IrBuilder builder = ir_builder(ir_routine_create(lowerer->ir, name, lowerer->program->system->symbol->span));
    builder.routine->inlining = IR_INLINE_NEVER;
    builder.routine->is_library = builder.routine->shows_failure = true;
    lowerer->builder = &builder;
    Chars text = chars_at(lowerer, rom_text(lowerer, string_format(lowerer->arena, "%s\n", failures[failure].text)));
    CALL_SYSTEM(lowerer, "WriteChars", text.address, text.count);
    show_and_halt(lowerer, failures[failure].headline, 0);
    lowerer->builder = NULL;
    return builder.routine;
}

void lower_failure_routines(Lowerer *lowerer) {
    IrProgram *ir = lowerer->ir;
    if (lowerer->program->indirect_calls.count)
        ir->on_nil_call = make_failure_routine(lowerer, "nil_called", FAILURE_NIL_CALL);
    bool may_recurse = false;
    ARRAY_FOR (routine, &lowerer->program->routines) may_recurse |= (*routine)->cycle != 0;
    IrRoutine *on_overflow = may_recurse ? make_failure_routine(lowerer, "stack_overflow", FAILURE_OVERFLOW) : NULL;
    for (IrContext context = 0; context < IR_CONTEXT_COUNT; context++)
        if (ir->entries[context]) ir->recursion_stacks[context].on_overflow = on_overflow;
}

/* A game with no pictures has only blank tiles. The last of them becomes solid, unless another has some ink. */
void provide_failure_tile(Lowerer *lowerer) {
    enum { PLANE_BYTES = 8, ONE_TILE = 2 * PLANE_BYTES, BOTH_TABLES = 512 * ONE_TILE, ENOUGH_INK = 16 };
    Bytes *chr = &lowerer->ir->chr;
    if (!lowerer->shows_failures) return;
    size_t size = MAX(chr->size, (size_t)BOTH_TABLES);
    uint8_t *tiles = ARENA_ARRAY(lowerer->arena, uint8_t, size);
    if (chr->size) memcpy(tiles, chr->data, chr->size);
    for (const uint8_t *tile = tiles; tile < tiles + BOTH_TABLES; tile += ONE_TILE) {
        int ink = 0;
        for (int row = 0; row < PLANE_BYTES; row++) ink += __builtin_popcount(tile[row] | tile[row + PLANE_BYTES]);
        if (ink >= ENOUGH_INK || (ink && tile + ONE_TILE == tiles + BOTH_TABLES)) return;
    }
    memset(tiles + BOTH_TABLES - ONE_TILE, UINT8_MAX, ONE_TILE);
    *chr = (Bytes){tiles, size};
}
