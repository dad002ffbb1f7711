/* One build of a game, in memory of its own, so that --watch can make the next while this one plays. */
#pragma once

#include "tools/cli/play/game.h"

typedef struct {
    Arena arena;
    Sources sources;
    Diags diags;
    Invocation invocation; /* The command's. With --watch, it has this arena and these diagnostics. */
    Game game;
    int status; /* Of loading. What went wrong has been printed. */
} Edition;

/* The edition must not move afterwards. */
void edition_load(Edition *edition, const Invocation *invocation);
/* A zeroed edition may be released too. */
void edition_release(Edition *edition);
