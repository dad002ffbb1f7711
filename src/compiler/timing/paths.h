/* The longest paths through linked code. A result is an upper bound in CPU cycles: a loop counts as its bound times its
 * longest trip, and a branch or an index that can cross a page is taken to do so. */
#pragma once

#include "compiler/link/link.h"

/* What a path costs if nothing bounds it. Sums and products stop here. */
#define PATH_UNBOUNDED (UINT64_C(1) << 40)

typedef enum {
    PATH_TO_RETURN,
    PATH_TO_PPU_ACCESS, /* Through the last one, other than those of timed code. */
    PATH_GOAL_COUNT
} PathGoal;

typedef enum { OBSTACLE_NONE, OBSTACLE_LOOP, OBSTACLE_TANGLE, OBSTACLE_RECURSION, OBSTACLE_OPAQUE } Obstacle;

/* What one instruction adds to a path, over all the times that it runs there. */
typedef struct {
    uint32_t origin;
    uint64_t cycles;
    Obstacle obstacle;
} PathShare;

typedef ARRAY(PathShare) PathShares;
typedef struct PathFinder PathFinder;

PathFinder *paths_create(const Image *image, const Sources *sources, Arena *arena);
/* From the routine's first cycle; 0 if no path gets there. */
uint64_t paths_longest(PathFinder *paths, const IrRoutine *routine, PathGoal goal);
/* The parts of that path. A library routine that the user's code calls counts as part of the call. */
PathShares paths_explain(PathFinder *paths, const IrRoutine *routine, PathGoal goal);
/* Whether a line stores to an address in this range. */
bool line_stores_within(const Image *image, const Fragment *fragment, const IrAsmLine *line, int32_t low, int32_t high);
