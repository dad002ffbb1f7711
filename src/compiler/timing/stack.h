/* The stacks that have no proved bound. The linker refuses a program whose calls alone overfill the 6502's. */
#pragma once

#include "compiler/link/link.h"

/* Warns of a loop in assembly that may push too much, and of recursion that has room for only a few levels. */
void timing_check_stacks(const Image *image, Diags *diags, Arena scratch);
