/* `nespas run` in a window. */
#pragma once

#include "tools/cli/play/edition.h"

/* Plays the first edition until the player quits; --watch takes turns with the second. The caller releases both.
 * Returns the exit status. */
int play_in_window(Invocation *invocation, Edition editions[2]);
