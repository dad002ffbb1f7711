/* A soundtrack as the Pascal constants that lib/nes_sound*.inc read. */
#pragma once

#include "audio/soundtrack.h"

/* The text of a unit. If there is one album, `addresses` receives the offsets in Album0 of the words to which the
 * caller must add that array's address. */
Bytes sound_tables(const Soundtrack *soundtrack, Ids *addresses);
