/* The text that describes a board. docs/color.md gives its statements. */
#pragma once

#include "assets/color/board.h"

enum { COLOR_BOARD_FILE_LIMIT_BYTES = 1 << 20 };

/* The description of a built-in board, in any letter case, or no bytes. */
Bytes color_board_built_in(const char *name);
/* Their names, as a message lists them. */
#define COLOR_BOARD_BUILT_IN_NAMES "polepos, pacman or galaxian"

/* Allocates in the diagnostics' arena. Each faulty line adds a diagnostic. */
bool color_board_parse(Diags *diags, const char *path, Bytes content, ColorBoard *board);
