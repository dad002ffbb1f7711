// Source files, as far as the IR, which must be well formed.
// Seed: tests/language/run/*/*.pas
// Seed: tests/language/errors/*.pas
// Seed: tests/language/errors/*/*.pas
// Seed: tests/compat/**/*.nsp
#include <stdio.h>

#include "compiler/driver/compile.h"
#include "compiler/ir/checks/verify.h"
#include "fuzz.h"

void fuzz_one(const Fuzz *fuzz) {
    IrProgram *program =
        compile_to_ir(fuzz->arena, fuzz->diags, &(CompileOptions){.source_path = fuzz->path, .reader = fuzz->reader});
    assert(!program == (fuzz->diags->error_count > 0));
    if (!program) return;
    Arena scratch = arena_split(fuzz->arena);
    ARRAY_FOR (routine, &program->routines) {
        const char *fault = ir_verify(*routine, scratch);
        if (fault) fprintf(stderr, "%s\n", fault);
        assert(!fault);
    }
}
