/* The log of a frame, which gauge_log.c writes and gauge_replay.c plays. */
#pragma once

#include "console/probe.h"
#include "examine/doctor/gauge.h"

_Static_assert(RULE_COUNT <= 64, "a set of rules is one word");
#define RULE_BIT(rule) ((uint64_t)1 << (rule))

typedef enum {
    STEP_READ,
    STEP_WRITE,
    /* The rest are only supposed. */
    STEP_STORE, /* `value` to video memory at `address`, disturbing nothing. */
    STEP_SET_ADDRESS,
    STEP_SET_SCROLL,
    STEP_JUNK_IN_OAM, /* At `address`. */
    STEP_JUNK_IN_VIDEO,
    STEP_JUNK_IN_BOARD,
} StepKind;

typedef struct {
    int64_t cycle;
    int64_t free_at;  /* The last cycle up to this one in which the PPU was not drawing. */
    uint64_t seen_by; /* The rules whose shadows take this step. */
    uint32_t order;   /* Among the steps of one cycle. */
    StepKind kind;
    uint16_t address;
    uint8_t value;
    bool is_timed, is_instant;
} Step;

/* An access that came while the PPU was drawing. */
typedef struct {
    RuleKind rule;
    uint32_t step;
    uint16_t address;
    uint16_t scroll, meant_scroll; /* As the access left it; as $2000 and $2005 had set it. */
} LateAccess;

typedef struct {
    Console *console;
    bool is_live; /* Its memory still differs from the real console's, so it goes on into the next frame. */
} Shadow;

struct Gauge {
    Arena *arena;
    Console *console;
    const Console *origin;
    Probe probe;
    ARRAY(Step) accesses, supposed;
    ARRAY(LateAccess) late;
    uint64_t amended, lasting; /* Rules that supposed something in this frame; and something that changes memory. */
    int64_t frame_start, vblank_end, drawing_since;
    uint32_t transfer_start; /* The first step of the last OAM DMA, while it is logged as one copy. Else NO_STEP. */
    const uint32_t *written_in;
    const int64_t *window_written_at;
    Shadow shadows[RULE_COUNT];
};

#define NO_STEP UINT32_MAX

/* Turns `late` into supposed steps. */
void gauge_hasten_late_accesses(Gauge *gauge);
void gauge_start_log(Gauge *gauge);
