/* The compiler as one call: source files to a linked image. It makes no system calls. */
#pragma once

#include "assets/catalog/options.h"
#include "base/file_reader.h"
#include "compiler/driver/back_end.h"

typedef struct {
    const char *source_path;
    AssetOptions assets;
    FileReader reader;
    OptLevel level;
    bool allows_unofficial_opcodes;
    bool keeps_ir;
    bool accepts_unit; /* A unit is then checked, and gives no image and no error. */
    DebugRequest debug;
} CompileOptions;

/* Returns false after errors. The result lives in `arena` and a split of it, and the files read are in
 * `diags->sources`. */
bool compile(Arena *arena, Diags *diags, const CompileOptions *options, Compiled *compiled);
/* Only as far as the IR, which no pass has touched. NULL after errors. */
IrProgram *compile_to_ir(Arena *arena, Diags *diags, const CompileOptions *options);
