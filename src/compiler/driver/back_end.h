/* From lowered IR to a linked image. */
#pragma once

#include "compiler/link/link.h"
#include "compiler/opt/pipeline.h"

typedef struct {
    OptOptions opt;
    bool allows_unofficial_opcodes;
    ZeroPageUse zero_page;
    Text *optimized_ir; /* If set, it receives the IR that the code generator takes. */
} BackEndOptions;

/* It uses up the program. A failure adds a diagnostic. */
LinkResult back_end_run(IrProgram *program, BackEndOptions options, Image *image, Diags *diags, Arena scratch);
