// Source files, all the way to the ROM and its assembly.
// Seed: tests/language/run/*/*.pas
// Seed: tests/compat/cases/*/*.nsp
#include "compiler/driver/compile.h"
#include "compiler/emit/emit.h"
#include "fuzz.h"

void fuzz_one(const Fuzz *fuzz) {
    static const OptLevel levels[] = {OPT_NONE, OPT_SIZE, OPT_SPEED};
    CompileOptions options = {
        .source_path = fuzz->path, .reader = fuzz->reader, .level = levels[fuzz->content.size % COUNT_OF(levels)]};
    Compiled compiled;
    bool is_built = compile(fuzz->arena, fuzz->diags, &options, &compiled);
    assert(is_built == !fuzz->diags->error_count);
    if (!is_built) return;
    Arena scratch = arena_split(fuzz->arena);
    Text text = {.arena = fuzz->arena};
    emit_rom(&text, &compiled.image);
    emit_assembly(&text, &compiled.image, fuzz->diags->sources, scratch);
}
