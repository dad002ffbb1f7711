/* What only the linked program can tell about its raster splits. */
#pragma once

#include "compiler/link/link.h"

/* `sample` is a line that sets up a DMC sample, or NULL. `later_cycles` bounds the NMI from the end of its VBlank work
 * to its return, timed code included.
 * Returns false if the NMI does not have the time for them. */
bool timing_check_splits(const Image *image, const IrAsmLine *sample, uint64_t later_cycles, Diags *diags);
