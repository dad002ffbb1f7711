/* A console's state without its ROM, its picture or its observer: 15 to 60 KB, where a clone takes up to a megabyte. */
#pragma once

#include "console/console.h"

size_t snapshot_size(const Console *console);
/* No snapshot of this cartridge is larger. */
size_t snapshot_most_size(const Console *console);
void snapshot_take(const Console *console, uint8_t *snapshot);
/* `origin` is a copy of the console from before any snapshot was taken. It supplies the flash that has changed since.
 * The picture stays as it was until it is drawn over. */
void snapshot_restore(Console *console, const Console *origin, const uint8_t *snapshot);
