/* The arcade board that a command's operand names, with the colours of the dumps that --prom gives. */
#pragma once

#include "assets/color/board_file.h"
#include "tools/cli/command.h"

typedef struct {
    const char *name;
    ColorBoard board;
    Rgb *colors; /* One for each entry. */
} LoadedBoard;

extern const Option prom_options[];

/* Returns an exit status, having printed what went wrong. */
int load_board(Invocation *invocation, LoadedBoard *loaded);
