/* The whole front end: source files to IR. */
#pragma once

#include "assets/catalog/options.h"
#include "base/diagnostics/diag.h"
#include "base/file_reader.h"
#include "compiler/lower/stops/stops.h"

typedef struct {
    const char *source_path;
    const AssetOptions *assets; /* May be NULL. */
    FileReader reader;
    bool accepts_unit; /* A unit is then checked, and gives no IR and no error. */
} FrontEndOptions;

typedef struct Checker Checker;

/* NULL after errors. Everything lives in `arena`, and the files read are in `diags->sources`. */
Checker *front_end_check(Arena *arena, Diags *diags, const FrontEndOptions *options);
/* Each call makes the same IR anew, in `arena`. NULL after errors, which go where those of the check went.
 * It fills in `stops`, of which only the request is set. */
IrProgram *front_end_lower(Checker *checker, StopPlan *stops, Arena *arena);
