#include "compiler/timing/vblank.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "compiler/timing/meter.h"
#include "compiler/timing/paths.h"
#include "compiler/timing/splits.h"

enum {
    VBLANK_CYCLES = 2273,
    LONGEST_WAIT = 9, /* A taken branch puts an interrupt off until the end of the next instruction. */
    ENTRY_CYCLES = 7,
    DMC_FETCH_CYCLES = 4,
    DMC_SHORTEST_PERIOD = 432,
    DMC_SAMPLE_ADDRESS = 0x4012,
    DMC_SAMPLE_LENGTH = 0x4013,
    COSTS_SHOWN = 8,
};

/* The cycles of one line of the user's source, or of one job of the library. */
typedef struct {
    Span span;
    uint32_t line;
    const char *job;
    uint64_t cycles;
} Cost;

typedef struct {
    const Image *image;
    const IrRoutine *nmi;
    PathFinder *paths;
    Diags *diags;
    Arena *arena;
    const IrAsmLine *sample; /* A line that sets up a DMC sample. */
} Prover;

static const IrAsmLine *find_sample(const Image *image) {
    ARRAY_FOR (fragment, &image->fragments) {
        if (!(*fragment)->code) continue;
        ARRAY_FOR (line, &(*fragment)->code->lines)
            if (line_stores_within(image, *fragment, line, DMC_SAMPLE_ADDRESS, DMC_SAMPLE_LENGTH)) return line;
    }
    return NULL;
}

static uint64_t cycles_to(const Prover *prover, PathGoal goal) {
    uint64_t cycles = ENTRY_CYCLES + paths_longest(prover->paths, prover->nmi, goal);
    if (prover->sample) cycles += DMC_FETCH_CYCLES * (cycles / (DMC_SHORTEST_PERIOD - DMC_FETCH_CYCLES) + 2);
    return cycles;
}

static Cost place_of(const Prover *prover, uint32_t origin) {
    const Origin *origins = prover->image->program->origins.items;
    uint32_t own = image_user_origin(prover->image, prover->diags->sources, origin);
    if (own) return (Cost){origins[own].span, sources_position(prover->diags->sources, origins[own].span).line, "", 0};
    /* The job is the routine that the NMI calls. */
    while (origins[origin].caller && strcmp(origins[origins[origin].caller].routine, prover->nmi->name) != 0)
        origin = origins[origin].caller;
    return (Cost){.job = origins[origin].routine ? origins[origin].routine : prover->nmi->name};
}

static int compare_places(const void *left, const void *right) {
    const Cost *a = left, *b = right;
    if (a->span.file != b->span.file) return a->span.file < b->span.file ? -1 : 1;
    return a->line != b->line ? (a->line < b->line ? -1 : 1) : strcmp(a->job, b->job);
}

static int compare_starts(const void *left, const void *right) {
    const Cost *a = left, *b = right;
    int order = compare_places(a, b);
    return order ? order : (a->span.start > b->span.start) - (a->span.start < b->span.start);
}

static int compare_cycles(const void *left, const void *right) {
    const Cost *a = left, *b = right;
    return a->cycles != b->cycles ? (a->cycles > b->cycles ? -1 : 1) : compare_places(a, b);
}

/* Notes where the cycles go, and puts the diagnostic at the dearest line of the user's. */
static void list_costs(const Prover *prover, Diag *diag) {
    PathShares shares = paths_explain(prover->paths, prover->nmi, PATH_TO_PPU_ACCESS);
    Cost *costs = ARENA_ARRAY(prover->arena, Cost, shares.count + 1);
    for (uint32_t i = 0; i < shares.count; i++) {
        costs[i] = place_of(prover, shares.items[i].origin);
        costs[i].cycles = shares.items[i].cycles;
    }
    sort_stably(costs, shares.count, sizeof *costs, compare_starts);
    uint32_t count = 0;
    for (uint32_t i = 0; i < shares.count; i++) {
        if (count && !compare_places(&costs[count - 1], &costs[i]))
            costs[count - 1].cycles += costs[i].cycles;
        else
            costs[count++] = costs[i];
    }
    sort_stably(costs, count, sizeof *costs, compare_cycles);
    for (uint32_t i = count; i-- > 0;)
        if (costs[i].line) diag->span = costs[i].span;
    uint64_t rest = cycles_to(prover, PATH_TO_PPU_ACCESS);
    for (const Cost *cost = costs; cost < costs + MIN(count, (uint32_t)COSTS_SHOWN) && cost->cycles; cost++) {
        if (cost->line)
            diag_note(diag, cost->span, "%" PRIu64 " cycles in this line", cost->cycles);
        else
            diag_note(diag, cost->span, "%" PRIu64 " cycles in the library's %s", cost->cycles, cost->job);
        rest -= cost->cycles;
    }
    diag_note(diag, (Span){0}, "%" PRIu64 " cycles elsewhere", rest);
}

/* A split is timed from the end of VBlank, so an overrun would wreck it. */
static DiagKind severity(const Prover *prover, DiagKind warning) {
    return prover->image->program->splits.count ? DIAG_SPLIT_IS_LATE : warning;
}

static void warn_unbounded(const Prover *prover) {
    static const char *const texts[][2] = {
        [OBSTACLE_NONE] = {"these loops can run for days", "give them tighter bounds with {$bound N}"},
        [OBSTACLE_LOOP] = {"this loop has no known bound",
                           "write {$bound N} before it, where N is the most times that it runs, or use a 'for' loop"},
        [OBSTACLE_TANGLE] = {"this loop can be entered in more than one place",
                             "write it with 'for', 'while' or 'repeat', and no 'goto' into it"},
        [OBSTACLE_RECURSION] = {"this call is recursive", "use a loop, or move the work to the main program"},
        [OBSTACLE_OPAQUE] = {"the compiler cannot follow this line of assembly",
                             "jump only to labels and procedures, and keep data out of the instructions' way"},
    };
    PathShares shares = paths_explain(prover->paths, prover->nmi, PATH_TO_PPU_ACCESS);
    PathShare found = {0};
    ARRAY_FOR (share, &shares)
        if (share->obstacle &&
            (!found.obstacle || image_user_origin(prover->image, prover->diags->sources, share->origin)))
            found = *share;
    uint32_t own = image_user_origin(prover->image, prover->diags->sources, found.origin);
    Span span = found.obstacle ? prover->image->program->origins.items[own ? own : found.origin].span
                               : prover->image->program->entries[IR_CONTEXT_MAIN]->span;
    diag_remedy(diag_add(prover->diags, severity(prover, DIAG_VBLANK_UNBOUNDED), span,
                         "the VBlank budget cannot be proved: %s", texts[found.obstacle][0]),
                "%s", texts[found.obstacle][1]);
}

VblankProof timing_prove_vblank(const Image *image, Diags *diags, Arena scratch) {
    VblankProof proof = {.is_bounded = true, .budget = VBLANK_CYCLES - LONGEST_WAIT};
    const IrRoutine *nmi = image->program->entries[IR_CONTEXT_NMI];
    if (!nmi) return proof;
    Prover prover = {image, nmi, paths_create(image, diags->sources, &scratch), diags, &scratch, find_sample(image)};
    proof.worst_cycles = cycles_to(&prover, PATH_TO_PPU_ACCESS);
    uint64_t spare = proof.worst_cycles < proof.budget ? proof.budget - proof.worst_cycles : 0;
    /* Samples steal cycles from the time that is given away, too. */
    if (prover.sample) spare -= MIN(spare, DMC_FETCH_CYCLES * (spare / (DMC_SHORTEST_PERIOD - DMC_FETCH_CYCLES) + 1));
    proof.has_queue = meter_raise(image, (uint32_t)spare);
    if (proof.has_queue) {
        prover.paths = paths_create(image, diags->sources, &scratch);
        proof.worst_cycles = cycles_to(&prover, PATH_TO_PPU_ACCESS);
    }
    proof.is_bounded = proof.worst_cycles < PATH_UNBOUNDED;
    if (!proof.is_bounded) {
        warn_unbounded(&prover);
    } else if (proof.worst_cycles > proof.budget) {
        Diag *diag =
            diag_add(diags, severity(&prover, DIAG_VBLANK_OVERRUN), image->program->entries[IR_CONTEXT_MAIN]->span,
                     "the NMI can take %" PRIu64 " cycles to finish with the PPU, and VBlank has %u",
                     proof.worst_cycles, proof.budget);
        list_costs(&prover, diag);
        diag_remedy(diag, "compute in the main program or the update callback, and leave only the writes to the "
                          "VBlank callback and the splits");
    }
    proof.is_late = proof.worst_cycles > proof.budget;
    if (proof.is_bounded)
        proof.is_late |=
            !timing_check_splits(image, prover.sample, cycles_to(&prover, PATH_TO_RETURN) - proof.worst_cycles, diags);
    return proof;
}
