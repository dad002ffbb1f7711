/* Save files. console/saved_game.h gives their format. */
#pragma once

#include "console/saved_game.h"

/* A missing file is a new game. One that does not fit the cartridge adds a diagnostic and changes nothing. */
bool save_load(Diags *diags, const char *path, Console *console);
