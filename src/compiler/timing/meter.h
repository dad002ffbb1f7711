/* The routine whose cycles the program counts as it runs, against a limit in ROM: see IrRoutine.meter. */
#pragma once

#include "compiler/link/link.h"

uint32_t meter_cycles(const IrObject *meter);
/* Adds up to `spare_cycles` to the limit. False if there is no such routine. */
bool meter_raise(const Image *image, uint32_t spare_cycles);
