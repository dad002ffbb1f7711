/* What a cartridge keeps with the power off, as the bytes of a save file. A battery save is the work RAM, byte for
 * byte, as other emulators keep it. A flash save is "NESPASF1" and then, for each sector that the game has changed, its
 * number (a byte) and its 4,096 bytes. Holding only those sectors lets a save outlive a rebuild of the code. */
#pragma once

#include "console/console.h"

enum { SAVE_MOST_BYTES = 1 << 20 };

bool save_is_kept(const Console *console);
/* Empty if the cartridge has nothing to keep. */
Bytes save_extract(Arena *arena, const Console *console);
/* A save that does not fit the cartridge adds a diagnostic that names `path`, and changes nothing. */
bool save_restore(Diags *diags, const char *path, Bytes save, Console *console);
