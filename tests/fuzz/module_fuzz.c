// The files that FamiTracker and its successors save, played and packed.
#include "tunes.h"

void fuzz_one(const Fuzz *fuzz) { try_tunes(fuzz, fuzz->content); }
