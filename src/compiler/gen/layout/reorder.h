#pragma once

#include "compiler/gen/work.h"

/* The first run stays first. Leaves each run's offset set, which the other two need. */
void gen_reorder(Work *work, Runs runs);
/* Whether a branch at the end of one run reaches the other. */
bool run_reaches(const Run *from, const Run *to);
/* Whether the run should branch to `otherwise`, given what follows it. */
bool run_is_better_inverted(const Run *run, const Run *next);
