/* The ways in which a program stops: `halt`, and the checks that fail with their file and line. */
#include <string.h>

#include "base/path.h"
#include "compiler/lower/lowerer.h"

void lower_halt(Lowerer *lowerer, IrValue *status) {
    ir_observe(lowerer->builder, NULL);
    CALL_SYSTEM(lowerer, "Stop", status);
    ir_stop(lowerer->builder);
}

static IrValue *rom_text(Lowerer *lowerer, const char *text) {
    return rom_string(lowerer, (Bytes){(const uint8_t *)text, MIN(strlen(text), (size_t)STRING_CAPACITY_LIMIT)});
}

/* Only the file's own name goes into the ROM, so that the ROM does not depend on the folder. */
static void fail(Lowerer *lowerer, Span span, const char *problem, const Expr *detail) {
    IrValue *name = rom_text(lowerer, path_name(sources_file(lowerer->sources, span.file)->path));
    CALL_SYSTEM(lowerer, "WritePlace", name, constant(lowerer, 16, sources_line_number(lowerer->sources, span)),
                rom_text(lowerer, problem));
    if (detail) write_item(lowerer, detail);
    end_line(lowerer);
    lower_halt(lowerer, constant(lowerer, 8, 1));
}

void fail_unless(Lowerer *lowerer, IrValue *flag, Span span, const char *problem) {
    if (ir_is(flag, 1)) return;
    IrBlock *passed = new_block(lowerer), *failed = new_block(lowerer);
    ir_branch(lowerer->builder, flag, passed, failed);
    lowerer->builder->block = failed;
    fail(lowerer, span, problem, NULL);
    lowerer->builder->block = passed;
}

void lower_assert(Lowerer *lowerer, const Expr *call) {
    if (call->switches.skips_asserts) return;
    IrBlock *passed = new_block(lowerer), *failed = new_block(lowerer);
    const Expr *detail = call->items.count > 1 ? call->items.items[1] : NULL;
    lower_branch(lowerer, call->items.items[0], passed, failed);
    lowerer->builder->block = failed;
    fail(lowerer, call->span, detail ? "assertion failed: " : "assertion failed", detail);
    lowerer->builder->block = passed;
}
