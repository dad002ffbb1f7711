/* The search sees one block at a time, and knows values only by name. These passes see the whole routine's
 * instructions, and drop those that turn out to do nothing. */
#pragma once

#include "compiler/gen/work.h"

/* A branch that skips the one instruction after it. The label follows that. */
static inline bool line_skips(const IrAsmLine *line) { return line->mode == MODE_RELATIVE && !line->is_verbatim; }

/* Each takes the runs in the order of their ranks. */
/* Also returns, by run, the registers and flags that are still wanted at its end, as CPU_ bits. */
uint8_t *polish_drop_dead(Work *work, Runs runs);
void polish_drop_repeats(Work *work, Runs runs, const uint8_t *live_at_ends);

/* Takes those CPU_ bits from after a line to before it. */
uint8_t polish_live_before(const Work *work, const IrAsmLine *line, uint8_t live, bool may_be_skipped);
uint8_t polish_branch_reads(Mnemonic branch);
