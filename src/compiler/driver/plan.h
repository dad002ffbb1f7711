/* Making a program fit. A plan holds every choice that trades one resource for another, and an attempt builds the
 * program by it. After a failure, the table in plan.c gives the next plan. */
#pragma once

#include "compiler/gen/gen.h"
#include "compiler/opt/pipeline.h"

/* To start with, set only the level. */
typedef struct {
    OptLevel level;
    bool hurries_interrupts; /* They are compiled for speed, whatever the level. */
    OptBudget budget;
    OptBanks banks;
    unsigned bank_caution; /* See OptOptions. */
    ZeroPageUse zero_page;
    bool has_hurried;   /* VBlank has had its turn, and will get no other. */
    bool skips_journal; /* Main's stores to what the NMI shares get a warning, in place of the NMI's help. */
} Plan;

typedef enum {
    ATTEMPT_FITS,
    ATTEMPT_ROM_FULL,
    ATTEMPT_BANK_FULL, /* The ROM may have room, but not where it is needed. */
    ATTEMPT_RAM_FULL,
    ATTEMPT_ZERO_PAGE_FULL,
    ATTEMPT_LATE,   /* It is linked, but the NMI may overrun VBlank or the frame. */
    ATTEMPT_FAILED, /* No other plan would help. */
} AttemptResult;

typedef struct {
    AttemptResult result;
    uint32_t missing_bytes; /* Of whatever is full. */
    uint32_t prg_bytes;     /* That the program needs, if the attempt got as far as to know. */
    const BoardSpec *board;
    bool has_banks, has_interrupts, has_splits, has_journal;
    bool is_unbounded; /* It is late since a loop in the NMI has no known bound. */
} Outcome;

/* Changes the plan so that it may do better. Returns false if there is nothing left to try. */
bool plan_revise(Plan *plan, const Outcome *outcome);
