/* The whole front end: source files to IR. */
#pragma once

#include "assets/catalog/options.h"
#include "base/diagnostics/diag.h"
#include "base/file_reader.h"
#include "compiler/ir/ir.h"

typedef struct {
    const char *source_path;
    const AssetOptions *assets; /* May be NULL. */
    FileReader reader;
    bool accepts_unit; /* A unit is then checked, and gives no IR and no error. */
} FrontEndOptions;

/* NULL after errors. Everything lives in `arena`, and the files read are in `diags->sources`. */
IrProgram *front_end_compile(Arena *arena, Diags *diags, const FrontEndOptions *options);
